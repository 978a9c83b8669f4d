import type { Adapter, Handler } from "../engine/facts/adapter";
import type { FactsBuilder } from "../engine/facts/builder";
import {
  binary,
  bytes,
  choice,
  constant,
  inert,
  list,
  numberLiteral,
  template,
  unescape,
} from "../engine/facts/expressions";
import { keyName } from "../engine/facts/meanings";
import { type Argument, enclosing, type Expression, type Span, UNKNOWN } from "../engine/facts/model";
import type { Syntax } from "../engine/syntax";
import { hasWord } from "../engine/words";
import {
  classDefinition,
  declareByCall,
  declareParameters,
  localScope,
  mayDeclare,
  methodDefinition,
} from "./ruby-declarations";
import { withWritten } from "./written-options";
import { noteKeyTool } from "./key-tool-runners";

/** The value of code that does not come back, such as `return` and `raise`. */
const NEVER = choice([]);
const MAX_IMPLICIT_BLOCK = 200;
const SENDS = /^(send|public_send|__send__|try)$/;
const YIELDS_ELEMENTS =
  /^(each(_with_index|_with_object|_value)?|(flat_|filter_)?map|collect|select|reject|find|detect|to_h|any\?|all\?)$/;

/** A bare word is a local variable if one has been assigned, and otherwise a call. */
function bareWord(at: Span, name: string, facts: FactsBuilder): Expression {
  const reference = facts.name(at, name);
  return localScope(name, facts.scope) ? reference : facts.call(at, reference, []);
}

function argumentOf(node: Syntax, facts: FactsBuilder): Argument {
  if (node.type !== "pair") return { value: facts.lower(node), spread: node.type.endsWith("splat_argument") };
  const [name, value] = [keyName(inert(facts.lower(node.field("key")))), node.field("value")];
  return { name, value: value ? facts.lower(value) : bareWord(node, name, facts) };
}

/** Only a short block is searched, since blocks nest. A test's `it "…"` is a call. */
function usesImplicit(block: Syntax, name: string, facts: FactsBuilder): boolean {
  return (
    block.type === "block" &&
    block.end - block.start < MAX_IMPLICIT_BLOCK &&
    !localScope(name, facts.scope) &&
    hasWord(block.text, name)
  );
}

/** `"Digest::MD5".constantize` and `Object.const_get("Digest::MD5")`. */
function constantNamed(
  node: Syntax,
  method: string,
  [object, first]: (Expression | undefined)[],
  facts: FactsBuilder,
): Expression | undefined {
  const isGlobal = method === "const_get" && object?.kind === "name" && /^(Object|Kernel)$/.test(object.name);
  const named = isGlobal ? first : /^(safe_)?constantize$/.test(method) ? object : undefined;
  return named?.kind === "constant"
    ? facts.qualified(node, String(named.value).split("::").filter(Boolean))
    : undefined;
}

/** A block runs in place. Its first parameter is the receiver, or one of the receiver's elements. */
function lowerBlock(block: Syntax, method: string, receiver: Expression, facts: FactsBuilder): Expression {
  const yielded = YIELDS_ELEMENTS.test(method)
    ? facts.index(receiver)
    : /^(tap|then)$/.test(method)
      ? receiver
      : UNKNOWN;
  return facts.within(facts.open("block", block), () => {
    const parameters = block.field("parameters")?.children ?? [];
    if (parameters.length === 0) {
      const at = { start: block.start, end: block.start };
      for (const name of ["_1", "it"]) if (usesImplicit(block, name, facts)) facts.declare(name, at, yielded);
    }
    // With two parameters, a hash yields its key and then its value.
    const holder = parameters.length === 2 && !method.startsWith("each_with") ? 1 : 0;
    parameters.forEach((item, position) =>
      facts.declare((item.field("name") ?? item).text, item, position === holder ? yielded : UNKNOWN),
    );
    return facts.fork(block, block.fields("body"))[0] ?? UNKNOWN;
  });
}

function lambda(node: Syntax, block: Syntax | undefined, facts: FactsBuilder): Expression {
  return facts.define("function", node, undefined, () => {
    declareParameters(node.field("parameters") ?? block?.field("parameters"), facts);
    facts.returns(facts.lower(block?.field("body")));
  });
}

const call: Handler = (node, facts) => {
  const [receiver, method, block] = [node.field("receiver"), node.field("method"), node.field("block")];
  const name = method?.text ?? "call";
  if (!receiver && block && (name === "lambda" || name === "proc")) return lambda(node, block, facts);
  const object = receiver ? facts.lower(receiver) : UNKNOWN;
  const written = node.field("arguments");
  const args = (written?.children ?? [])
    .filter(({ type }) => type !== "block_argument")
    .map((item) => argumentOf(item, facts));
  facts.lowerAll(written?.child("block_argument")?.children);
  if (
    !receiver &&
    declareByCall(
      name,
      node,
      args.map(({ value }) => value),
      facts,
    )
  )
    return undefined;
  if (!receiver && (name === "raise" || name === "fail")) return NEVER;
  if (name === "is_a?" || name === "kind_of?" || name === "instance_of?")
    return void args.forEach(({ value }) => inert(value));
  const body = enclosing(facts.scope, "function");
  if (method?.type === "super" && body?.isConstructor)
    return void (body.delegate = facts.call(node, facts.self("super"), args, "new"));

  const owner = enclosing(facts.scope, "class");
  const head = { start: node.start, end: method?.end ?? node.end };
  const first = args[0]?.value;
  const named = constantNamed(node, name, [object, first], facts);
  if (named) return named;
  if (
    receiver &&
    !block &&
    SENDS.test(name) &&
    first?.kind === "constant" &&
    written?.children[0]?.type === "simple_symbol"
  )
    return facts.call(node, facts.member(head, object, String(first.value)), withWritten(args.slice(1)));
  let callee: Expression;
  if (receiver) callee = name === "call" ? object : facts.member(head, object, name);
  else callee = facts.name(head, name === "new" && owner?.name ? owner.name : name);
  const result = facts.call({ start: node.start, end: written?.end ?? head.end }, callee, withWritten(args));
  noteKeyTool(result, facts);
  const blockValue = block && lowerBlock(block, name, object, facts);
  if (blockValue && (name === "map" || name === "then")) return name === "map" ? list([blockValue]) : blockValue;
  if (blockValue && name === "fetch") return choice([result, blockValue]);
  if (name === "merge") result.meaning = facts.record([{ value: object, spread: true }, ...args]);
  return result;
};

function assignTo(target: Syntax | undefined, at: Span, value: Expression, facts: FactsBuilder): Expression {
  const owner = enclosing(facts.scope, "class", "file");
  const attribute = target?.type === "call" ? target.field("method")?.text : undefined;
  if (target?.type === "identifier")
    facts.declare(target.text, at, value, undefined, localScope(target.text, facts.scope));
  else if (target?.type === "constant") facts.declare(target.text, at, value, undefined, owner);
  else if (target?.type.endsWith("_variable"))
    facts.declare(target.text, at, value, undefined, target.text.startsWith("$") ? facts.file.root : owner);
  else if (target?.type === "left_assignment_list") {
    target.children.forEach((item, position) => assignTo(item, at, facts.index(value, constant(position)), facts));
  } else if (target && attribute) {
    const receiver = facts.lower(target.field("receiver"));
    facts.assign(facts.member(target, receiver, receiver.kind === "self" ? `@${attribute}` : attribute), at, value);
  } else facts.assign(facts.lower(target), at, value);
  return value;
}

const instanceVariable: Handler = (node, facts) =>
  enclosing(facts.scope, "class") ? facts.member(node, facts.self(), node.text) : declaredVariable(node, facts);

/** One that this file has not set comes from elsewhere, whatever its name suggests. */
const declaredVariable: Handler = (node, facts) =>
  facts.file.root.bindings?.has(node.text) ? facts.name(node, node.text) : UNKNOWN;

/** The last statement is the value. `rescue` clauses may run instead. */
const statements: Handler = (node, facts) => {
  const values = facts.lowerAll(node.children.filter(({ type }) => type !== "rescue" && type !== "ensure"));
  const rescues = facts.fork(node, node.childrenOf("rescue"));
  facts.lowerAll(node.childrenOf("ensure"));
  const last = values.at(-1) ?? constant(null);
  return rescues.length > 0 ? choice([last, ...rescues]) : last;
};

const branches: Handler = (node, facts) => choice(facts.fork(node), node.field("condition")?.text);
const lastPart: Handler = (node, facts) => facts.lower(node.field("body"));

const text: Handler = (node, facts) =>
  template(
    node.children.map((part) =>
      part.type === "interpolation" ? facts.lower(part.children.at(-1)) : constant(unescape(part.text)),
    ),
  );

const sequence: Handler = (node, facts) => list(facts.lowerAll(node.children));

const elementReference: Handler = (node, facts) => {
  const [object = UNKNOWN, key, length] = facts.lowerAll(node.children);
  const range = /^0(\.\.\.?)(\d+)$/.exec(node.children[1]?.text ?? "");
  if (range) return bytes(constant(Number(range[2]) + (range[1] === ".." ? 1 : 0)));
  return length ? bytes(length) : facts.index(object, key);
};

export const ruby: Adapter = {
  mayDeclare,
  implicitThis: true,
  methodsApart: true,
  openClasses: true,
  // Opening a library's module again adds to it.
  libraryGlobalsWin: true,
  constructorMember: "new",
  meanings: {
    receiver: ".freeze .to_s .to_sym .to_i .to_a .dup .clone .strip .b .tap .presence .values .uniq .compact .class",
    first: "Array String Integer",
    lookup: ".fetch .const_get .dig",
    setting: "ENV.fetch",
    bytesOfSecond: ".byteslice",
    format: "format sprintf",
    upper: ".upcase",
    lower: ".downcase",
    replace: ".gsub .tr",
    split: ".split",
    join: ".join",
  },
  transparent: ["splat_argument", "hash_splat_argument", "argument_list", "in"],
  ignored: ["regex", "exceptions", "pattern", "alias", "undef"],
  forks: ["while", "until", "while_modifier", "until_modifier"],
  handlers: {
    program: (node, facts) => {
      facts.file.root.namespace = "";
      return void facts.lowerAll(node.children);
    },
    class: classDefinition,
    module: classDefinition,
    singleton_class: lastPart,
    method: methodDefinition,
    singleton_method: methodDefinition,
    lambda: (node, facts) => lambda(node, node.field("body"), facts),
    return: (node, facts) => (node.children[0] && facts.returns(facts.lower(node.children[0])), NEVER),
    ...Object.fromEntries(
      ["body_statement", "block_body", "then", "else", "begin", "parenthesized_statements"].map((type) => [
        type,
        statements,
      ]),
    ),
    ...Object.fromEntries(
      ["if", "unless", "elsif", "conditional", "case", "if_modifier", "unless_modifier"].map((type) => [
        type,
        branches,
      ]),
    ),
    when: (node, facts) => {
      facts.lowerAll(node.childrenOf("pattern").flatMap((pattern) => pattern.childrenOf("call")));
      return lastPart(node, facts);
    },
    rescue: lastPart,
    for: (node, facts) => {
      const target = node.field("pattern");
      assignTo(target, target ?? node, facts.index(facts.lower(node.field("value"))), facts);
      return void facts.fork(node, node.fields("body"));
    },
    assignment: (node, facts) => assignTo(node.field("left"), node, facts.lower(node.field("right")), facts),
    operator_assignment: (node, facts) => {
      const [left, right, operator] = [
        node.field("left"),
        facts.lower(node.field("right")),
        node.field("operator")?.text.slice(0, -1),
      ];
      // `@key ||= …` is how a value is set once.
      const isFirst = operator === "||" && (left?.type !== "identifier" || !localScope(left.text, facts.scope));
      return assignTo(left, node, isFirst ? right : binary(operator, facts.lower(left), right), facts);
    },
    binary: (node, facts) =>
      binary(node.field("operator")?.text, facts.lower(node.field("left")), facts.lower(node.field("right"))),
    unary: (node, facts) =>
      void facts.lowerAll(node.field("operator")?.text === "defined?" ? [] : node.children).forEach(inert),
    call,
    identifier: (node, facts) => bareWord(node, node.text, facts),
    constant: (node, facts) => facts.name(node, node.text),
    scope_resolution: (node, facts) => {
      const [scope, name] = [node.field("scope"), node.field("name")?.text ?? ""];
      return scope ? facts.member(node, facts.lower(scope), name) : facts.qualified(node, [name]);
    },
    instance_variable: instanceVariable,
    class_variable: instanceVariable,
    global_variable: declaredVariable,
    self: (_node, facts) => facts.self(),
    element_reference: elementReference,
    array: sequence,
    string_array: sequence,
    symbol_array: sequence,
    right_assignment_list: sequence,
    hash: (node, facts) => facts.record(withWritten(node.children.map((entry) => argumentOf(entry, facts)))),
    string: text,
    subshell: (node, facts) => facts.call(node, facts.name(node, "`"), [{ value: text(node, facts) ?? UNKNOWN }]),
    bare_string: text,
    bare_symbol: text,
    delimited_symbol: text,
    chained_string: (node, facts) => template(facts.lowerAll(node.children)),
    simple_symbol: (node) => constant(node.text.slice(1)),
    hash_key_symbol: (node) => constant(node.text),
    integer: (node) => numberLiteral(node.text),
    true: () => constant(true),
    false: () => constant(false),
    nil: () => constant(null),
  },
};
