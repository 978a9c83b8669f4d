import type { Handler } from "~/scanner/engine/facts/adapter";
import type { FactsBuilder } from "~/scanner/engine/facts/builder";
import {
  binary,
  bytes,
  choice,
  constant,
  generic,
  inert,
  list,
  numberLiteral,
  stringLiteral,
  template,
  typed,
} from "~/scanner/engine/facts/expressions";
import { keyName } from "~/scanner/engine/facts/meanings";
import { UNKNOWN, type Argument, type Expression } from "~/scanner/engine/facts/model";
import { lexicalBinding } from "~/scanner/engine/resolver/names";
import type { Syntax } from "~/scanner/engine/syntax";
import { asComparison } from "../comparisons";
import { fromBase64 } from "../encoded-bytes";
import { assignedKeySize, assignResults, constructTypeArguments } from "./call-effects";
import { tuple, tupleType } from "./tuples";

const IMPLICIT_NEW = "implicit_object_creation_expression";

export function argumentsOf(node: Syntax | undefined, facts: FactsBuilder): Argument[] {
  return (node?.child("argument_list")?.children ?? []).map((argument) => ({
    name: argument.field("name")?.text,
    value: facts.lower(argument.children.at(-1)),
  }));
}

export function typeOf(node: Syntax | undefined, facts: FactsBuilder): Expression | undefined {
  return node && node.type !== "implicit_type" ? inert(facts.lower(node)) : undefined;
}

/** `new()` takes its type from where it stands. */
export function lowerAs(node: Syntax, type: Expression | undefined, facts: FactsBuilder): Expression {
  if (node.type === "arrow_expression_clause") {
    const [result] = node.children;
    // The grammar gives `this` no node.
    return result ? lowerAs(result, type, facts) : facts.self();
  }
  if (node.type === "conditional_expression") return conditional(node, facts, type);
  if (node.type === "switch_expression") return switched(node, facts, type);
  return lowerArm(node, type, facts);
}

/** A choice inside a choice goes back through `facts.lower`, which limits the depth. */
function lowerArm(node: Syntax, type: Expression | undefined, facts: FactsBuilder): Expression {
  const result = node.type === "switch_expression_arm" ? node.children.at(-1) : node;
  if (result?.type !== IMPLICIT_NEW && result?.type !== "tuple_expression") return facts.lower(node);
  if (result !== node) facts.lowerAll(node.children.slice(0, -1));
  return result.type === IMPLICIT_NEW ? creation(result, type ?? UNKNOWN, facts) : tuple(result, facts, type);
}

function conditional(node: Syntax, facts: FactsBuilder, type?: Expression): Expression {
  const arms = facts.fork(node, node.children, (arm) => lowerArm(arm, type, facts));
  return choice(arms, node.field("condition")?.text);
}

function switched(node: Syntax, facts: FactsBuilder, type?: Expression): Expression {
  facts.lower(node.children[0]);
  return choice(facts.fork(node, node.childrenOf("switch_expression_arm"), (arm) => lowerArm(arm, type, facts)));
}

/** Another type's property is most often named after its own type, as `SigningCredentials` is. */
const likelyType = (at: Syntax, property: string, facts: FactsBuilder): Expression => inert(facts.name(at, property));

/** A dictionary's `["a"] = b` or `{ "a", b }`. */
function entryOf(item: Syntax, facts: FactsBuilder): Argument {
  const [key, value] = item.children;
  const written = key?.type === "element_binding_expression" ? key.children[0]?.children[0] : key;
  return { name: keyName(inert(facts.lower(written))), value: facts.lower(value) };
}

function creation(node: Syntax, type: Expression, facts: FactsBuilder): Expression {
  const items = node.child("initializer_expression")?.children ?? [];
  const [first] = items;
  if (first?.type === "initializer_expression" || first?.field("left")?.type === "element_binding_expression") {
    return facts.record(items.map((item) => entryOf(item, facts)));
  }
  const call = facts.call(node, type, argumentsOf(node, facts), "new");
  if (first && first.type !== "assignment_expression") return list(facts.lowerAll(items));
  initialise(call, items, facts);
  return call;
}

function initialise(object: Expression, items: Syntax[], facts: FactsBuilder): void {
  for (const item of items) {
    const [name = item, value] = [item.field("left"), item.field("right")];
    const property = facts.member(name, object, name.text);
    // `Options = { A = 1 }` sets the properties of the object that is already there.
    if (value?.type === "initializer_expression" && value.child("assignment_expression")) {
      initialise(property, value.children, facts);
    } else {
      const isNew = value?.type === IMPLICIT_NEW;
      facts.assign(
        property,
        item,
        isNew ? creation(value, likelyType(name, name.text, facts), facts) : facts.lower(value),
      );
    }
  }
}

/** `options with { Bits = 1024 }` */
const changedCopy: Handler = (node, facts) => {
  const changes = node
    .childrenOf("with_initializer")
    .map(({ children: [name, value] }) => ({ name: name?.text, value: facts.lower(value) }));
  return facts.record([{ value: facts.lower(node.children[0]) }, ...changes]);
};

function memberAccess(node: Syntax, object: Expression, name: Syntax | undefined, facts: FactsBuilder): Expression {
  const identifier = name?.type === "generic_name" ? name.children[0] : name;
  const member = facts.member({ start: node.start, end: identifier?.end ?? node.end }, object, identifier?.text ?? "");
  return withTypeArguments(member, name, facts);
}

function withTypeArguments(base: Expression, name: Syntax | undefined, facts: FactsBuilder): Expression {
  const types = name?.child("type_argument_list")?.children;
  return types ? generic(base, facts.lowerAll(types).map(inert)) : base;
}

const array: Handler = (node, facts) => {
  const [type, items] = [node.field("type"), node.child("initializer_expression")];
  if (items) return facts.lower(items);
  return type?.field("type")?.text === "byte" ? bytes(facts.lower(type.field("rank")?.children[0])) : UNKNOWN;
};

/** `cipher.CreateEncryptor(cipher.Key, cipher.IV)` is the same as the call without arguments. */
function passesOwnKey(node: Syntax): boolean {
  const callee = node.field("function");
  if (!/^Create(En|De)cryptor$/.test(callee?.field("name")?.text ?? "")) return false;
  const [key, iv] = node.child("argument_list")?.children ?? [];
  return key?.text === `${callee?.field("expression")?.text}.Key` && iv?.text.endsWith(".IV") === true;
}

const invocation: Handler = (node, facts) => {
  const callee = node.field("function");
  if (callee?.text === "nameof") return constant(/\w+(?=\s*\)$)/.exec(node.text)?.[0] ?? "");
  const call = facts.call(node, facts.lower(callee), passesOwnKey(node) ? [] : argumentsOf(node, facts));
  assignResults(node, call, facts);
  const [first, length] = call.args.map(({ value }) => value);
  // Part of an array has its own length, not that of the whole.
  if (first && ["AsSpan", "AsMemory", "Slice", "Skip"].includes(call.name)) call.meaning = bytes(length ?? UNKNOWN);
  if (first && length?.kind === "constant" && callee?.text === "Array.Resize") facts.assign(first, node, bytes(length));
  if (/^[Ss]tring\.Concat$/.test(callee?.text ?? "")) call.meaning = template(call.args.map(({ value }) => value));
  if (first && call.name === "FromBase64String") call.meaning = fromBase64(first);
  constructTypeArguments(call, facts);
  return asComparison(call);
};

/** `key[..16]` and `key[16..48]` are new arrays. */
const elementAccess: Handler = (node, facts) => {
  const [object, subscript] = [facts.lower(node.field("expression")), node.field("subscript")?.children[0]];
  const range = subscript?.child("range_expression");
  if (!range) return facts.index(object, facts.lower(subscript));
  const bounds = facts.lowerAll(range.children);
  const [from, to] = range.text.startsWith("..") ? [constant(0), ...bounds] : bounds;
  return bytes(from && to ? binary("-", to, from) : UNKNOWN);
};

/** `(a, b.C, var d) = tuple` */
function deconstruct(node: Syntax, targets: Syntax[], facts: FactsBuilder): Expression {
  const whole = facts.lower(node.field("right"));
  targets.forEach((argument, index) => {
    const value = (whole.kind === "list" && whole.items[index]) || facts.index(whole, constant(index));
    const declared = argument.child("declaration_expression");
    if (declared) facts.declare(declared.field("name")?.text ?? "", node, value, typeOf(declared.field("type"), facts));
    else facts.assign(facts.lower(argument), { start: argument.start, end: node.end }, value);
  });
  return whole;
}

/** Flags are lists of names, so `all & ~some` is the list without those. */
function withoutFlags(all: Expression, some: Expression): Expression {
  const namesIn = (flags: Expression): Expression[] => (flags.kind === "list" ? flags.items.flatMap(namesIn) : [flags]);
  const [kept, removed] = [namesIn(all), namesIn(inert(some))];
  if ([...kept, ...removed].some(({ kind }) => kind !== "member")) return UNKNOWN;
  return list(kept.filter((flag) => !removed.map(keyName).includes(keyName(flag))));
}

const binaryExpression: Handler = (node, facts) => {
  const [operator, left, right] = [node.field("operator")?.text, facts.lower(node.field("left")), node.field("right")];
  if (operator === "&" && left.kind === "list" && right?.child("~"))
    return withoutFlags(left, facts.lower(right.children[0]));
  return binary(operator, left, facts.lower(right));
};

const assignment: Handler = (node, facts) => {
  const left = node.field("left");
  if (left?.type === "tuple_expression") return deconstruct(node, left.children, facts);
  const [target, right = node] = [facts.lower(left), node.field("right")];
  const isOwn = target.kind === "name" || (target.kind === "member" && target.object.kind === "self");
  const isOther = !isOwn && target.kind === "member" && right.type === IMPLICIT_NEW;
  const type = isOther ? likelyType(right, target.name, facts) : isOwn ? lexicalBinding(target)?.type : undefined;
  const value = right === node ? UNKNOWN : lowerAs(right, type, facts);
  const operator = node.field("operator")?.text.slice(0, -1);
  // `Protocols |= Tls12` enables what it adds, whatever was there.
  if (operator === "|" && target.kind === "member") return facts.assign(target, node, value);
  if (operator === "&") return inert(target);
  return facts.assign(target, node, operator ? binary(operator, target, value) : value);
};

/** `out var key`, `is RSA key` and `case RSA key`. */
const typedVariable: Handler = (node, facts) =>
  facts.declare(node.field("name")?.text ?? "", node, typed(typeOf(node.field("type"), facts)));

/** `value is Type name`, `is var name` and `is { } name` give the value another name. */
const patternTest: Handler = (node, facts) => {
  const [value, pattern] = [facts.lower(node.field("expression")), node.field("pattern")];
  const name = pattern?.field("name");
  if (!name) return void facts.lower(pattern);
  return facts.declare(name.text, node, typed(typeOf(pattern?.field("type"), facts), value));
};

const identifier: Handler = (node, facts) => facts.name(node, node.text);

export const EXPRESSIONS: Record<string, Handler> = {
  invocation_expression: invocation,
  assignment_expression: assignment,
  object_creation_expression: (node, facts) => creation(node, typeOf(node.field("type"), facts) ?? UNKNOWN, facts),
  implicit_object_creation_expression: (node, facts) => creation(node, UNKNOWN, facts),
  array_creation_expression: array,
  stackalloc_expression: array,
  initializer_expression: (node, facts) => list(facts.lowerAll(node.children)),
  collection_expression: (node, facts) => list(facts.lowerAll(node.children)),
  tuple_expression: (node, facts) => tuple(node, facts),
  tuple_type: tupleType,
  member_access_expression: (node, facts) => {
    const object = node.field("expression");
    if (object?.type === "identifier" && node.text === "IntPtr.Zero") return constant(null);
    const owner =
      object?.type === "this" ? facts.self() : object?.type === "base" ? facts.self("super") : facts.lower(object);
    return assignedKeySize(node, facts) ?? memberAccess(node, owner, node.field("name"), facts);
  },
  qualified_name: (node, facts) => memberAccess(node, facts.lower(node.field("qualifier")), node.field("name"), facts),
  alias_qualified_name: (node, facts) => facts.qualified(node, [node.field("name")?.text ?? ""]),
  conditional_access_expression: (node, facts) =>
    memberAccess(
      node,
      facts.lower(node.field("condition")),
      node.child("member_binding_expression")?.field("name"),
      facts,
    ),
  element_access_expression: elementAccess,
  conditional_expression: conditional,
  switch_expression: switched,
  throw_expression: (node, facts) => (facts.lowerAll(node.children), choice([])),
  binary_expression: binaryExpression,
  with_expression: changedCopy,
  typeof_expression: (node, facts) => typeOf(node.field("type"), facts),
  cast_expression: (node, facts) => typed(typeOf(node.field("type"), facts), facts.lower(node.field("value"))),
  as_expression: (node, facts) => typed(typeOf(node.field("right"), facts), facts.lower(node.field("left"))),
  declaration_expression: typedVariable,
  declaration_pattern: typedVariable,
  is_pattern_expression: patternTest,
  identifier,
  predefined_type: identifier,
  generic_name: (node, facts) => withTypeArguments(facts.lower(node.children[0]), node, facts),
  array_type: () => list([]),
  interpolated_string_expression: (node, facts) =>
    template(facts.lowerAll(node.childrenOf("string_content", "interpolation"))),
  interpolation: (node, facts) => facts.lower(node.children.find(({ type }) => type !== "interpolation_brace")),
  string_content: (node) => constant(node.text),
  string_literal: (node) => stringLiteral(node.text),
  verbatim_string_literal: (node) => stringLiteral(node.text),
  raw_string_literal: (node) => constant(node.child("raw_string_content")?.text.trim() ?? ""),
  integer_literal: (node) => numberLiteral(node.text),
  boolean_literal: (node) => constant(node.text === "true"),
  null_literal: () => constant(null),
};
