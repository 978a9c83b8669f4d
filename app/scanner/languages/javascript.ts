import type { Adapter, Handler } from "../engine/facts/adapter";
import type { FactsBuilder } from "../engine/facts/builder";
import {
  binary,
  choice,
  constant,
  inert,
  list,
  numberLiteral,
  operation,
  stringLiteral,
  template,
  unescape,
} from "../engine/facts/expressions";
import { UNKNOWN, type Argument, type Expression, type Scope } from "../engine/facts/model";
import type { Syntax } from "../engine/syntax";
import { call, construction } from "./javascript-calls";
import {
  bindingOf,
  classDefinition,
  destructure,
  enumDeclaration,
  fieldDefinition,
  functionValue,
} from "./javascript-declarations";
import {
  namedFunction,
  namespaceDeclaration,
  propertyName,
  typeAlias,
  unionType,
  variables,
} from "./javascript-declarations";
import { assignExport, exportStatement, importStatement, jsonAsModule, scriptLibraryName } from "./javascript-modules";
import { locateScript } from "./javascript-paths";
import { assignOwnField, notePrototypeMethod, ownField } from "./javascript-prototypes";
import { withWritten } from "./written-options";
import { tlsOptionsEntry } from "./javascript-tls-options";
import { flowGrammar, withoutFlowSyntax } from "./javascript-flow";

const IMPORT_TYPE = /^typeof import\([^()]+\)$/;
const GLOBAL_OBJECT = /^(globalThis|window|self|global)$/;

/** By where each of its methods starts, the object literal that `this` stands for there. */
const owners = new WeakMap<FactsBuilder, Map<number, Expression>>();

function entryOf(node: Syntax, facts: FactsBuilder): Argument {
  if (node.type === "spread_element") return { value: facts.lower(node) };
  if (node.type === "shorthand_property_identifier") return { name: node.text, value: facts.name(node, node.text) };
  const name = propertyName(node.field("key") ?? node.field("name"), facts);
  const written = node.type === "pair" ? node.field("value") : undefined;
  if (name === "alg" && written?.type === "unary_expression") return { name, value: element(written, facts) };
  const value = node.type === "pair" ? facts.lower(written) : functionValue(node, facts);
  if (value.kind === "definition") value.scope.name ??= name;
  return { name, value };
}

const object: Handler = (node, facts) => {
  const entries: Argument[] = [];
  const record = facts.record(entries);
  for (const entry of node.children) {
    const method = entry.type === "pair" ? entry.field("value") : entry;
    if (method?.type === "method_definition" || method?.type === "function_expression") {
      owners.set(facts, (owners.get(facts) ?? new Map<number, Expression>()).set(method.start, record));
    }
    entries.push(entryOf(entry, facts));
  }
  entries.push(
    ...tlsOptionsEntry(node, entries, facts),
    ...withWritten(entries).filter(({ name }) => name === "$written"),
  );
  return record;
};

const self: Handler = (_, facts) => {
  for (let scope: Scope | undefined = facts.scope; scope && scope.kind !== "class"; scope = scope.parent) {
    const owner = scope.kind === "function" && owners.get(facts)?.get(scope.start);
    if (owner) return owner;
  }
  return facts.self();
};

const identifier: Handler = (node, facts) => {
  const name = node.text;
  return GLOBAL_OBJECT.test(name) && !bindingOf(name, facts) ? facts.qualified(node, []) : facts.name(node, name);
};

const assignment: Handler = (node, facts) => {
  const [left = node, written] = [node.field("left"), node.field("right")];
  notePrototypeMethod(left, written, facts);
  const right = facts.lower(written);
  if (left.type === "member_expression" && assignExport(left.text, node, right, facts)) return right;
  if (left.type.endsWith("_pattern")) {
    return void destructure(left, right, facts, (name, value) => facts.assign(facts.name(left, name), node, value));
  }
  const isOnThis = left.field("object")?.type === "this" && left.type === "member_expression";
  const target = isOnThis
    ? facts.member(left, facts.lower(left.field("object")), left.field("property")?.text ?? "")
    : facts.lower(left);
  const operator = node.field("operator")?.text.slice(0, -1);
  assignOwnField(left, node, operator ? UNKNOWN : right, facts);
  // `cached ??= make()` gives a variable its first value.
  const isUnset = target.kind === "name" && bindingOf(target.name, facts)?.assignments.length === 0;
  if (isUnset && (operator === "??" || operator === "||") && facts.assignedSoFar(target.name).length === 0) {
    return facts.assign(target, node, right);
  }
  return facts.assign(target, node, operator ? binary(operator, target, right) : right);
};

const member: Handler = (node, facts) => {
  const field = ownField(node, facts);
  if (field) return field;
  const [owner, name] = [facts.lower(node.field("object")), node.field("property")?.text ?? ""];
  // Whatever holds it, only Web Crypto's `subtle` has the methods that the rules look for.
  if (name === "subtle" || name === "webkitSubtle") return facts.qualified(node, ["crypto", "subtle"]);
  return facts.member(node, owner, name);
};

const subscript: Handler = (node, facts) => {
  const [owner, key] = [facts.lower(node.field("object")), facts.lower(node.field("index"))];
  const isGlobal = owner.kind === "root" && key.kind === "constant";
  return isGlobal ? facts.member(node, owner, String(key.value)) : facts.index(owner, key);
};

function templatePart(node: Syntax, facts: FactsBuilder): Expression {
  return node.type === "template_substitution" ? facts.lower(node.children[0]) : constant(unescape(node.text));
}

const unary: Handler = (node, facts) => {
  const [operator, value] = [node.field("operator")?.text, facts.lower(node.field("argument"))];
  return operator === "+" ? operation("number", [value]) : operator === "void" ? constant(null) : undefined;
};

/** A negative number in a list or an `alg` is an id, as COSE's are. Elsewhere it may count from an end, and is left unknown. */
const element = (node: Syntax, facts: FactsBuilder): Expression =>
  node.type === "unary_expression" && /^-\d+$/.test(node.text) ? constant(Number(node.text)) : facts.lower(node);

const firstChild: Handler = (node, facts) => facts.lower(node.children[0]);

/** `as typeof import("jose")` tells which module a loader of the project's own returns. */
const assertion: Handler = (node, facts) => {
  const [value, type] = [facts.lower(node.children[0]), node.children[1]];
  return type && IMPORT_TYPE.test(type.text) ? facts.lower(type) : value;
};

/** Also reads TypeScript, whose grammar is a superset. */
export const javascript: Adapter = {
  grammarFor: flowGrammar,
  prepare: withoutFlowSyntax,
  locate: locateScript,
  importsNameFiles: true,
  dataAsSource: jsonAsModule,
  libraryName: scriptLibraryName,
  transparentMembers: ["default"],
  meanings: {
    receiver: ".trim .toString .bind",
    first:
      "String Object.freeze Object.values Array.from Set promisify pify .promisify .denodeify .promisifyAll Promise.all Promise.resolve structuredClone",
    chain: ".then",
    element: ".find",
    rowsOfFirst: "Object.entries",
    each: ".forEach .map .flatMap .some .every",
    lookup: ".get .at",
    bytes: "Buffer.alloc Buffer.allocUnsafe Uint8Array",
    slice: ".subarray .slice .substring",
    substring: ".substr",
    filtered: ".filter",
    keysOfFirst: "Object.keys",
    decoded: "Buffer.from",
    hex: "Hex.parse hexToBytes",
    upper: ".toUpperCase",
    lower: ".toLowerCase",
    replace: ".replace .replaceAll",
    split: ".split",
    join: ".join",
    number: "Number parseInt Number.parseInt",
    merged: "Object.assign",
    entries: "Map Object.fromEntries",
  },
  transparent: [
    "parenthesized_expression",
    "sequence_expression",
    "await_expression",
    "spread_element",
    "type_annotation",
    "type_assertion",
    "literal_type",
    "parenthesized_type",
  ],
  ignored: [
    "interface_declaration",
    "type_arguments",
    "type_parameters",
    "object_type",
    "function_signature",
    "method_signature",
    "ambient_declaration",
  ],
  blocks: ["statement_block", "for_statement", "for_in_statement"],
  forks: ["if_statement", "while_statement", "switch_body", "catch_clause"],
  handlers: {
    import_statement: importStatement,
    export_statement: exportStatement,
    lexical_declaration: variables,
    variable_declaration: variables,
    function_declaration: namedFunction,
    generator_function_declaration: namedFunction,
    method_definition: namedFunction,
    abstract_method_signature: namedFunction,
    function_expression: functionValue,
    generator_function: functionValue,
    arrow_function: functionValue,
    class_declaration: classDefinition,
    abstract_class_declaration: classDefinition,
    class: classDefinition,
    field_definition: fieldDefinition,
    public_field_definition: fieldDefinition,
    enum_declaration: enumDeclaration,
    internal_module: namespaceDeclaration,
    for_in_statement: (node, facts) => {
      const [left = node, collection] = [node.field("left"), facts.lower(node.field("right"))];
      destructure(
        left,
        facts.index(node.child("of") ? collection : operation("keys", [collection])),
        facts,
        (name, value) => facts.declare(name, left, value),
      );
      return void facts.fork(node, node.fields("body"));
    },
    switch_case: (node, facts) => {
      inert(facts.lower(node.field("value")));
      return void facts.lowerAll(node.fields("body"));
    },
    return_statement: (node, facts) => node.children[0] && facts.returns(facts.lower(node.children[0])),
    assignment_expression: assignment,
    augmented_assignment_expression: assignment,
    call_expression: call,
    new_expression: construction,
    member_expression: member,
    subscript_expression: subscript,
    ternary_expression: (node, facts) => choice(facts.fork(node), node.field("condition")?.text),
    binary_expression: (node, facts) =>
      binary(node.field("operator")?.text, facts.lower(node.field("left")), facts.lower(node.field("right"))),
    unary_expression: unary,
    as_expression: assertion,
    satisfies_expression: firstChild,
    non_null_expression: firstChild,
    generic_type: firstChild,
    type_query: (node, facts) => (IMPORT_TYPE.test(node.text) ? facts.lower(node.children[0]) : undefined),
    union_type: unionType,
    type_alias_declaration: typeAlias,
    object,
    array: (node, facts) => list(node.children.map((item) => element(item, facts))),
    identifier,
    type_identifier: (node, facts) => inert(facts.name(node, node.text)),
    nested_type_identifier: (node, facts) =>
      inert(facts.member(node, facts.lower(node.field("module")), node.field("name")?.text ?? "")),
    this: self,
    super: (_, facts) => facts.self("super"),
    string: (node) => stringLiteral(node.text),
    template_string: (node, facts) => template(node.children.map((part) => templatePart(part, facts))),
    number: (node) => numberLiteral(node.text),
    // Only a pattern that is plain text, as in `replace(/-/g, "")`.
    regex: (node) => (/^\/[\w-]+\/g?$/.test(node.text) ? constant(node.text.split("/")[1] ?? "") : undefined),
    true: () => constant(true),
    false: () => constant(false),
    null: () => constant(null),
    undefined: () => constant(null),
  },
};
