import type { Handler } from "../engine/facts/adapter";
import type { FactsBuilder } from "../engine/facts/builder";
import { choice, fallback, inert, list } from "../engine/facts/expressions";
import { enclosing, UNKNOWN, type Argument, type Expression } from "../engine/facts/model";
import type { Syntax } from "../engine/syntax";
import { bindingOf, functionGiven } from "./javascript-declarations";
import { fromBase64 } from "./encoded-bytes";
import { noteKeyTool } from "./key-tool-runners";

const LOADER =
  /^(import|((window|globalThis|module|Npm)\.)?_*require|(dynamic|esm|lazy|node|optional|safe|try)(Import|Require)|__non_webpack_require__|process\.getBuiltinModule)$/;
const MAX_LOADER_LENGTH = 24;
/** What compilers wrap around `require`. */
const INTEROP = /^_*(importDefault|importStar|interopRequire\w+|toESM)$/;
const TEXT_ENCODER = /^(new (\w+\.)?TextEncoder(\(\))?|(this\.)?(enc|encoder|textEncoder))$/;
const NO_RECEIVER = ["this", "null", "undefined"];

const isFunction = (node: Syntax | undefined): node is Syntax =>
  node?.type === "arrow_function" || node?.type === "function_expression";

function lowerArguments(written: Syntax[], facts: FactsBuilder): Argument[] {
  return written.map((argument) => ({ value: facts.lower(argument), spread: argument.type === "spread_element" }));
}

function loadsModule(callee: Syntax, facts: FactsBuilder): boolean {
  if (callee.end - callee.start > MAX_LOADER_LENGTH) return false;
  const made = callee.type === "identifier" ? bindingOf(callee.text, facts)?.assignments[0]?.value : undefined;
  return LOADER.test(callee.text) || (made?.kind === "call" && made.name === "createRequire");
}

/** The call that `f.call(this, a)`, `f.apply(this, [a])` or `f.bind(this, a)` stands for. */
function forwarded(node: Syntax, callee: Syntax, written: Syntax[], facts: FactsBuilder): Expression | undefined {
  const method = callee.field("property")?.text;
  if (method !== "call" && method !== "apply" && method !== "bind") return undefined;
  const isReflected = callee.text === "Reflect.apply";
  const target = isReflected ? written[0] : callee.field("object");
  const [receiver, ...rest] = written.slice(isReflected ? 1 : 0);
  // With any other first argument, this is more likely an object's own method, such as an RPC client's `call`.
  const isOwn = receiver && (NO_RECEIVER.includes(receiver.type) || receiver.text === target?.field("object")?.text);
  if (!isOwn || (method === "bind" && rest.length === 0)) return undefined;
  const packed = method === "apply" ? rest[0] : undefined;
  const isSpread = packed !== undefined && packed.type !== "array";
  const args = lowerArguments(packed && !isSpread ? packed.children : rest, facts);
  return facts.call(node, facts.lower(target), isSpread ? args.map(({ value }) => ({ value, spread: true })) : args);
}

/** A function that is handed its modules: by `import(…).then`, by AMD's `define`, or by being called at once. */
function handedOver(node: Syntax, callee: Syntax, written: Syntax[], facts: FactsBuilder): Expression | undefined {
  const [first, last, inner] = [written[0], written.at(-1), callee.children[0]];
  if (callee.type === "parenthesized_expression" && isFunction(inner) && written.length > 0) {
    const args = lowerArguments(written, facts);
    const given = args.some(({ spread }) => spread) ? [] : args.map(({ value }) => value);
    return facts.call(node, functionGiven(inner, given, facts), args);
  }
  if (!isFunction(last)) return undefined;
  if (
    written.length === 1 &&
    callee.field("property")?.text === "then" &&
    inner?.field("function")?.type === "import"
  ) {
    return facts.call(node, functionGiven(last, [facts.lower(inner)], facts), []);
  }
  if (callee.type !== "identifier" || !/^(define|require)$/.test(callee.text) || first?.type !== "array")
    return undefined;
  const modules = first.children.map(({ type, text }) =>
    type === "string" ? facts.module(text.slice(1, -1)) : UNKNOWN,
  );
  return functionGiven(last, modules, facts);
}

/** `Object.assign(this, options)` may replace each field's initial value. */
function overwriteFields(node: Syntax, sources: Argument[], facts: FactsBuilder): void {
  const owner = enclosing(facts.scope, "class");
  for (const { name, assignments, hoisted } of owner?.bindings?.values() ?? []) {
    if (hoisted) continue;
    const initial = assignments.map(({ value }) => value);
    const value = sources.reduce<Expression>(
      (earlier, source) => fallback(inert(facts.member(node, source.value, name)), earlier),
      initial.length > 0 ? choice(initial) : UNKNOWN,
    );
    // A constructor always runs, so its result stands in place of the initial value.
    if (enclosing(facts.scope, "function")?.isConstructor) assignments.length = 0;
    facts.declare(name, node, value, undefined, owner);
  }
}

export const call: Handler = (node, facts) => {
  const [callee, written = []] = [node.field("function"), node.field("arguments")?.children];
  if (!callee) return undefined;
  const indirect = forwarded(node, callee, written, facts) ?? handedOver(node, callee, written, facts);
  if (indirect) return indirect;
  const args = lowerArguments(written, facts);
  const first = args[0]?.value;
  if (first?.kind === "constant" && loadsModule(callee, facts)) return facts.module(String(first.value));
  if (callee.type === "identifier" && INTEROP.test(callee.text)) return first;
  // NestJS makes a subclass of the strategy that it is given.
  if (callee.type === "identifier" && callee.text === "PassportStrategy") return first;
  if (callee.type === "super") {
    const body = enclosing(facts.scope, "function");
    if (body) body.delegate = facts.call(node, facts.self("super"), args, "new");
    return undefined;
  }
  const made = noteKeyTool(facts.call(node, facts.lower(callee), args), facts);
  if (first?.kind === "self" && callee.text === "Object.assign") overwriteFields(node, args.slice(1), facts);
  if (made.name === "encode" && first && TEXT_ENCODER.test(callee.field("object")?.text ?? "")) made.meaning = first;
  if (first && callee.text === "Buffer.from" && /^.base64(url)?.$/.test(written[1]?.text ?? ""))
    made.meaning = fromBase64(first);
  if (made.name === "entries" && first) made.meaning = list([list([UNKNOWN, facts.index(first)])]);
  return made;
};

export const construction: Handler = (node, facts) => {
  const args = lowerArguments(node.field("arguments")?.children ?? [], facts);
  return facts.call(node, facts.lower(node.field("constructor")), args, "new");
};
