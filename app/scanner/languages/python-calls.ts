import type { Handler } from "../engine/facts/adapter";
import type { FactsBuilder } from "../engine/facts/builder";
import { choice, constant, inert, list, operation } from "../engine/facts/expressions";
import { keyName } from "../engine/facts/meanings";
import { enclosing, UNKNOWN, type Argument, type Call, type Expression } from "../engine/facts/model";
import { copiedBy } from "../engine/resolver/fields";
import type { Syntax } from "../engine/syntax";
import { withWritten } from "./written-options";
import { fromBase64 } from "./encoded-bytes";
import { parsedArguments } from "./python-arguments";
import { noteKeyTool } from "./key-tool-runners";

const IMPORTERS = /^(__import__|(importlib\.)?import_module|pytest\.importorskip|(lazy|optional|try)_import)$/;
const BASE64 = /^(urlsafe_|standard_)?b64decode$/;
const PARTIAL = /^(functools\.)?partial$/;
/** Functions that call one of their arguments with those that follow it, by that argument's position. */
const RUNNERS = new Map([
  ...["to_thread", "run_sync", "run_in_threadpool", "deferToThread", "async_add_executor_job", "submit"].map(
    (name) => [name, 0] as const,
  ),
  ["run_in_executor", 1],
  ["defer_to_thread", 1],
]);

export function argumentOf(node: Syntax, facts: FactsBuilder): Argument {
  if (node.type === "keyword_argument")
    return { name: node.field("name")?.text, value: facts.lower(node.field("value")) };
  if (node.type === "pair")
    return { name: keyName(inert(facts.lower(node.field("key")))), value: facts.lower(node.field("value")) };
  return { value: facts.lower(node), spread: node.type.endsWith("_splat") };
}

/** What the standard library's and Pydantic's calls evaluate to, where no general meaning fits. */
function valueOf(made: Call, facts: FactsBuilder): Expression | undefined {
  const { name, callee, args } = made;
  if (name === "items" && callee.kind === "member") return list([list([UNKNOWN, facts.index(callee.object)])]);
  if (name === "split" && callee.kind === "member" && args.length === 0) {
    return operation("split", [callee.object, constant("")]);
  }
  if (BASE64.test(name) && args[0]) return fromBase64(args[0].value);
  if (name === "parse_args" && callee.kind === "member") return parsedArguments(facts);
  const original = copiedBy(made);
  if (original) return facts.record([{ value: original }, ...args.filter((argument) => argument.name)]);
  if (name !== "Field" && name !== "field") return undefined;
  const factory = args.find((argument) => argument.name === "default_factory")?.value;
  if (factory?.kind === "definition") return choice(factory.scope.returns ?? [UNKNOWN]);
  const initial = args.find((argument) => argument.name === "default" || argument.name === undefined)?.value;
  return initial?.kind === "constant" && initial.value === null ? undefined : initial;
}

/** To PyJWT, `algorithm=None` means no signature, where other libraries would apply their default. */
function unsigned(argument: Argument): Argument {
  const { name, value } = argument;
  return name === "algorithm" && value.kind === "constant" && value.value === null
    ? { name, value: constant("none") }
    : argument;
}

/** `namedtuple("Suite", "hash bits")` is a class with those fields, and `defaults` for the last of them. */
function namedTuple(
  node: Syntax,
  [title, listed, ...options]: Argument[],
  facts: FactsBuilder,
): Expression | undefined {
  const items = listed?.value.kind === "list" ? listed.value.items : [listed?.value ?? UNKNOWN];
  const fields = items.flatMap((item) => (item.kind === "constant" && String(item.value).match(/\w+/g)) || [""]);
  const defaults = options.find(({ name }) => name === "defaults")?.value ?? list([]);
  if (title?.value.kind !== "constant" || fields.includes("") || defaults.kind !== "list") return undefined;
  return facts.define("class", node, undefined, () => {
    fields.forEach((field, index) => facts.declare(field, node, defaults.items.at(index - fields.length)));
  });
}

export const call: Handler = (node, facts) => {
  const [callee, written] = [node.field("function"), node.field("arguments")];
  if (callee?.text === "super") return facts.self("super");
  const args = (written?.type === "argument_list" ? written.children : written ? [written] : []).map((item) =>
    argumentOf(item, facts),
  );
  const [first, ...rest] = args;
  if (/^is(instance|subclass)$/.test(callee?.text ?? "")) rest.forEach(({ value }) => inert(value));
  if (IMPORTERS.test(callee?.text ?? "") && first?.value.kind === "constant")
    return facts.module(String(first.value.value));
  // The arguments that a partial binds are the ones that choose an algorithm.
  if (PARTIAL.test(callee?.text ?? "") && first && rest.length > 0) {
    return facts.call(node, first.value, rest);
  }
  const name = (callee?.field("attribute") ?? callee)?.text ?? "";
  const tuple = name === "namedtuple" && namedTuple(node, args, facts);
  if (tuple) return tuple;
  const [attribute, assigned] = name === "setattr" ? rest.map(({ value }) => value) : [];
  if (first && assigned && attribute?.kind === "constant") {
    facts.assign(facts.member(node, first.value, String(attribute.value)), node, assigned);
  }
  const [task, ...passed] = args.slice(RUNNERS.get(name) ?? args.length);
  if (task?.value.kind === "name" || task?.value.kind === "member") facts.call(node, task.value, passed);
  if (!callee || name !== "__init__") {
    const made = facts.call(node, facts.lower(callee), withWritten(name === "encode" ? args.map(unsigned) : args));
    noteKeyTool(made, facts);
    made.meaning = valueOf(made, facts) ?? made.meaning;
    return made;
  }
  const base = facts.lower(callee.field("object"));
  const body = enclosing(facts.scope, "function");
  const delegate = facts.call(node, base, base.kind === "super" ? args : args.slice(1), "new");
  if (body) body.delegate = delegate;
  return undefined;
};
