import type { Adapter, Handler } from "~/scanner/engine/facts/adapter";
import type { FactsBuilder } from "~/scanner/engine/facts/builder";
import { choice, constant, inert, typed } from "~/scanner/engine/facts/expressions";
import { UNKNOWN, type Expression } from "~/scanner/engine/facts/model";
import { declareTypeParameters } from "~/scanner/engine/facts/type-parameters";
import { lexicalBinding } from "~/scanner/engine/resolver/names";
import type { Syntax } from "~/scanner/engine/syntax";
import { EXPRESSIONS, inferCallee, nameOf, parsedKey } from "./expressions";
import { bindItem, locate, lowerUse } from "./modules";

/** Items are visible before the line that declares them, so these are lowered first, in this order. */
const HOISTED = ["extern_crate_declaration", "use_declaration", "struct_item", "enum_item"];
const PARSES = /\.parse\(\)/;

const itemName = (node: Syntax): string => node.field("name")?.text ?? "";

function typeOf(node: Syntax | undefined, facts: FactsBuilder): Expression | undefined {
  return node && inert(facts.lower(node));
}

/** A block's value is its last expression, unless a semicolon follows it. */
const items: Handler = (node, facts) => {
  const { children } = node;
  for (const module of children.filter(({ type }) => type === "mod_item")) declareModule(module, facts);
  for (const type of HOISTED) facts.lowerAll(children.filter((child) => child.type === type));
  const rest = children.filter(({ type }) => !HOISTED.includes(type));
  // `let` moves into a new scope, which `within` leaves again.
  const value = facts.within(facts.scope, () => facts.lowerAll(rest).at(-1));
  const last = rest.at(-1);
  if (last?.child("return_expression")) return choice([]);
  return last?.type === "expression_statement" && facts.file.text[last.end - 1] === ";" ? UNKNOWN : value;
};

function declareModule(node: Syntax, facts: FactsBuilder): void {
  const name = itemName(node);
  const scope = node.field("body") && facts.open("namespace", node, name);
  bindItem(name, scope ? { kind: "definition", scope } : facts.module(`./${name}`), facts);
}

const moduleBody: Handler = (node, facts) => {
  const scope = facts.file.namespaces.find(({ start, kind }) => kind === "namespace" && start === node.start);
  return scope && void facts.within(scope, () => facts.lower(node.field("body")));
};

function bindPattern(pattern: Syntax | undefined, at: Syntax, value: Expression, facts: FactsBuilder): void {
  if (!pattern) return;
  const parts = pattern.children.filter(({ role }) => role !== "type");
  if (pattern.type === "identifier" || pattern.type === "shorthand_field_identifier") {
    if (/^[a-z_]/.test(pattern.text)) facts.declare(pattern.text, { start: at.start, end: at.start }, value);
  } else if (pattern.type === "tuple_pattern") {
    parts.forEach((part, index) => bindPattern(part, at, facts.index(value, constant(index)), facts));
  } else if (pattern.type.endsWith("pattern")) {
    const unwraps = /^(Some|Ok|)$/.test(pattern.field("type")?.text ?? "") && pattern.type !== "slice_pattern";
    for (const part of parts) bindPattern(part, at, unwraps ? value : UNKNOWN, facts);
  }
}

/** Each `let` opens a scope, since it may shadow a name that earlier lines of the same block use. */
const letDeclaration: Handler = (node, facts) => {
  const [type, written] = [typeOf(node.field("type"), facts), node.field("value")];
  const lowered = written ? facts.lower(written) : constant(null);
  if (type && written && PARSES.test(written.text.slice(0, 200))) parsedKey(written, type, facts);
  // The system's generator has no constructor. Binding it is what `rand::rng()` is for the others.
  const isGenerator = written && /^(Os|Sys)Rng$/.test(nameOf(lowered));
  const value = isGenerator ? facts.call(written, facts.member(written, lowered, "default"), []) : lowered;
  facts.lower(node.field("alternative"));
  if (type) inferCallee(value, type);
  // `rand::random()` makes what its type says. An array of bytes is given to the rules as an argument.
  if (type?.kind === "bytes" && value.kind === "call" && value.name === "random") value.args.push({ value: type });
  facts.scope = facts.open("block", { start: node.start, end: facts.scope.end });
  return void bindPattern(node.field("pattern"), node, type?.kind === "bytes" ? type : typed(type, value), facts);
};

function declareParameters(parameters: Syntax | undefined, facts: FactsBuilder): void {
  for (const node of parameters?.children ?? []) {
    const pattern = node.field("pattern") ?? node;
    if (node.type === "self_parameter" || node.type === "attribute_item" || pattern.type === "self") continue;
    const type = typeOf(node.field("type"), facts);
    const parameter = facts.parameter(pattern.type === "identifier" ? pattern.text : "", { type });
    if (pattern.type !== "identifier") bindPattern(pattern, node, parameter, facts);
  }
}

const functionItem: Handler = (node, facts) => {
  const definition = facts.define("function", node, node.field("name")?.text, (scope) => {
    declareParameters(node.field("parameters"), facts);
    const generics = node.field("type_parameters")?.children.filter(({ type }) => !type.startsWith("lifetime"));
    declareTypeParameters(generics?.map(itemName) ?? [], facts);
    scope.returnType = typeOf(node.field("return_type"), facts);
    if (!node.field("body")) return;
    const result = facts.lower(node.field("body"));
    if (scope.returnType) inferCallee(result, scope.returnType);
    facts.returns(result);
  });
  return node.type === "closure_expression" ? definition : undefined;
};

const typeItem: Handler = (node, facts) => {
  facts.define("class", facts.file.root, itemName(node), (scope) => {
    const body = node.field("body");
    if (node.type === "trait_item") facts.lower(body);
    for (const field of body?.childrenOf("field_declaration") ?? []) {
      facts.declare(itemName(field), field, undefined, typeOf(field.field("type"), facts));
    }
    if (body?.type === "ordered_field_declaration_list") {
      body.fields("type").forEach((type, index) => facts.declare(String(index), type, undefined, typeOf(type, facts)));
    }
    for (const variant of body?.childrenOf("enum_variant") ?? []) {
      const call = facts.call(variant, { kind: "definition", scope }, [], "new");
      call.label = itemName(variant);
      facts.declare(call.label, variant, variant.field("value") ? facts.lower(variant.field("value")) : call);
    }
  });
  return undefined;
};

/** Methods join their type where this file declares it. */
const implementation: Handler = (node, facts) => {
  const name = nameOf(typeOf(node.field("type"), facts));
  const known = lexicalBinding({ name, scope: facts.scope })?.assignments[0]?.value;
  const isOwn = known?.kind === "definition" && known.scope.parent === facts.scope;
  const scope = isOwn ? known.scope : facts.open("class", node, name);
  const trait = typeOf(node.field("trait"), facts);
  if (trait) (scope.bases ??= []).push(trait);
  facts.within(scope, () => facts.lower(node.field("body")));
  // `type Hash = Sha512` hands a trait its algorithm.
  for (const item of (trait && node.field("body")?.childrenOf("type_item")) || []) {
    const chosen = scope.bindings?.get(itemName(item))?.assignments.at(-1)?.value;
    if (chosen?.kind === "name" || chosen?.kind === "member") chosen.inert = false;
  }
  return undefined;
};

const constantItem: Handler = (node, facts) => {
  const value = node.field("value");
  return facts.declare(itemName(node), node, value && facts.lower(value), typeOf(node.field("type"), facts));
};

const matchExpression: Handler = (node, facts) => {
  const subject = facts.lower(node.field("value"));
  const lowerArm = (arm: Syntax): Expression => {
    const pattern = arm.field("pattern");
    bindPattern(pattern?.children[0], arm, subject, facts);
    facts.lower(pattern?.field("condition"));
    return facts.lower(arm.field("value"));
  };
  const arms = node.field("body")?.childrenOf("match_arm") ?? [];
  return choice(facts.fork(node, arms, (arm) => facts.within(facts.open("block", arm), () => lowerArm(arm))));
};

export const rust: Adapter = {
  methodsApart: true,
  locate,
  // A project that needs two versions of a crate renames one, as in `rand_08`.
  // A manifest's alias adds a version to a crate's name. Google's crates have their API's version in their own.
  libraryName: (crate) => (crate.startsWith("google_cloud_") ? crate : crate.replace(/(_v?\d+)+$/, "")),
  meanings: { lookup: ".get", either: ".unwrap_or", each: ".for_each", upper: ".to_uppercase", lower: ".to_lowercase" },
  ignored: [
    "attribute_item",
    "inner_attribute_item",
    "type_parameters",
    "where_clause",
    "abstract_type",
    "dynamic_type",
    "tuple_type",
    "function_type",
  ],
  transparent: [
    "parenthesized_expression",
    "expression_statement",
    "reference_expression",
    "try_expression",
    "await_expression",
    "else_clause",
    "unsafe_block",
    "async_block",
    "reference_type",
    "bracketed_type",
  ],
  blocks: ["block", "if_expression", "while_expression", "for_expression"],
  forks: ["while_expression"],
  handlers: {
    ...EXPRESSIONS,
    source_file: items,
    declaration_list: items,
    block: items,
    mod_item: moduleBody,
    use_declaration: (node, facts) => lowerUse(node.field("argument"), facts),
    extern_crate_declaration: (node, facts) =>
      bindItem(node.field("alias")?.text ?? itemName(node), facts.module(itemName(node)), facts),
    type_item: (node, facts) => facts.alias(itemName(node), facts.lower(node.field("type"))),
    struct_item: typeItem,
    enum_item: typeItem,
    trait_item: typeItem,
    impl_item: implementation,
    function_item: functionItem,
    function_signature_item: functionItem,
    closure_expression: functionItem,
    const_item: constantItem,
    static_item: constantItem,
    let_declaration: letDeclaration,
    let_condition: (node, facts) => {
      const value = facts.lower(node.field("value"));
      facts.scope = facts.open("block", { start: node.start, end: facts.scope.end });
      return void bindPattern(node.field("pattern"), node, value, facts);
    },
    for_expression: (node, facts) => {
      const element = facts.index(facts.lower(node.field("value")));
      facts.scope = facts.open("block", node);
      bindPattern(node.field("pattern"), node, element, facts);
      return void facts.fork(node, node.fields("body"));
    },
    if_expression: (node, facts) => choice(facts.fork(node), node.field("condition")?.text),
    match_expression: matchExpression,
    return_expression: (node, facts) => (facts.returns(facts.lower(node.children[0])), choice([])),
  },
};
