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
  template,
  typed,
  unescape,
} from "../engine/facts/expressions";
import { keyName } from "../engine/facts/meanings";
import { type Argument, enclosing, type Expression, type Span, UNKNOWN } from "../engine/facts/model";
import type { Syntax } from "../engine/syntax";
import { classDeclaration, constDeclaration, functionDefinition, propertyDeclaration } from "./php-declarations";
import { withoutGrammarGaps } from "./php-grammar-gaps";
import { include, locateIncluded, readSetting, returnStatement } from "./php-includes";
import { calleeOf, extract, noteCast } from "./php-indirect";
import {
  classScopeOf,
  functionName,
  mayDeclare,
  nameOf,
  program,
  useDeclaration,
  variable,
  variableScope,
} from "./php-names";
import { docblockOf, documentedType, lookedUp, serviceNamed } from "./php-services";
import { withWritten } from "./written-options";
import { noteKeyTool } from "./key-tool-runners";

/** Functions whose arguments come in an order that the shared meanings do not have. */
const FUNCTION_MEANINGS = new Map<string, (args: Expression[]) => Expression>([
  ["strtolower", (args) => operation("lower", args)],
  ["strtoupper", (args) => operation("upper", args)],
  ["implode", (args) => operation("join", args.toReversed())],
  ["explode", (args) => operation("split", args.slice(0, 2).reverse())],
  ["str_replace", (args) => operation("replace", [...args.slice(2, 3), ...args.slice(0, 2)])],
]);

function argumentsOf(node: Syntax | undefined, facts: FactsBuilder): Argument[] {
  return (node?.childrenOf("argument") ?? []).map((argument) => {
    const value = argument.children.at(-1);
    return {
      name: argument.field("name")?.text,
      value: facts.lower(value),
      spread: value?.type === "variadic_unpacking",
    };
  });
}

/** The start of their first argument names a scheme, though the rest of it is made at run time. */
const OPENS_ADDRESS = /^(p?fsockopen|stream_socket_(client|server)|imap_open)$/;

/** `tls://…` and `{host/imap/ssl}` give rules a further argument, `scheme`. */
function schemeOf(name: string, call: Syntax): Argument[] {
  const written = OPENS_ADDRESS.test(name) ? (call.field("arguments")?.children[0]?.text ?? "") : "";
  const transport = /^["']([\w.]+):\/\//.exec(written)?.[1];
  const scheme = transport ?? (name === "imap_open" && /\/(ssl|tls)\b/.test(written) ? "tls" : undefined);
  return scheme ? [{ name: "scheme", value: constant(scheme) }] : [];
}

function compacted(node: Syntax, names: Expression[], facts: FactsBuilder): Expression {
  if (names.some(({ kind }) => kind !== "constant")) return UNKNOWN;
  return facts.record(
    names.map(keyName).map((name) => ({
      name,
      value: variableScope(`$${name}`, facts.scope) ? facts.name(node, `$${name}`) : UNKNOWN,
    })),
  );
}

const CALLS_FIRST = /^(call_user_func|forward_static_call)(_array)?$/;

const heldCallee = (node: Syntax, held: Expression, facts: FactsBuilder): Expression =>
  calleeOf(node, held, facts) ?? held;

const functionCall: Handler = (node, facts) => {
  const written = node.field("function");
  const callee =
    written && /(^|d_|e_)name$/.test(written.type) && written.type !== "variable_name"
      ? nameOf(written, facts, true)
      : heldCallee(node, facts.lower(written), facts);
  const args = argumentsOf(node.field("arguments"), facts);
  const values = args.map(({ value }) => value);
  const name = callee.kind === "name" || callee.kind === "member" ? callee.name : "";
  const text = values[0]?.kind === "constant" ? String(values[0].value) : undefined;
  if (text && name === "define") return facts.declare(text, node, values[1], undefined, facts.file.root);
  if (text && name === "constant" && /^\w+$/.test(text)) return facts.name(node, text);
  // A function may be named in a string.
  const [first] = values;
  if (first && CALLS_FIRST.test(name)) {
    const passed = name.endsWith("_array") ? [{ value: values[1] ?? UNKNOWN, spread: true }] : args.slice(1);
    const named = calleeOf(node, first, facts);
    if (named) return facts.call(node, named, passed);
  }
  if (text && name === "array_map")
    return list([facts.call(node, facts.name(node, functionName(text)), [{ value: UNKNOWN }])]);
  if (first && name === "extract") extract(node, first, facts);
  if (name === "compact") return compacted(node, values, facts);
  const call = facts.call(node, callee, [...args, ...schemeOf(name, node)]);
  noteKeyTool(call, facts);
  call.meaning ??= FUNCTION_MEANINGS.get(name)?.(values);
  if (name === "array_merge" || name === "array_replace") call.meaning = merged(values, facts);
  if (name === "config") readSetting(call, node, facts);
  if (name === "in_array") values.forEach(inert);
  return lookedUp(call, facts) ?? call;
};

function merged(arrays: Expression[], facts: FactsBuilder): Expression {
  return arrays.some(({ kind }) => kind === "list")
    ? list(arrays)
    : facts.record(arrays.map((value) => ({ value, spread: true })));
}

function memberOf(node: Syntax, object: Expression, facts: FactsBuilder): Expression {
  const name = node.field("name") ?? node.children.at(-1);
  const isStaticProperty = node.type === "scoped_property_access_expression";
  if (name?.type !== "name" && !isStaticProperty) return facts.index(object, facts.lower(name));
  return facts.member({ start: node.start, end: name?.end ?? node.end }, object, name?.text.replace("$", "") ?? "");
}

const instanceMember = (node: Syntax, facts: FactsBuilder): Expression =>
  memberOf(node, facts.lower(node.field("object")), facts);
const staticMember = (node: Syntax, facts: FactsBuilder): Expression =>
  memberOf(node, classScopeOf(node.children[0], facts), facts);
const methodCall: Handler = (node, facts) => {
  const call = facts.call(node, instanceMember(node, facts), argumentsOf(node.field("arguments"), facts));
  return lookedUp(call, facts) ?? noteKeyTool(call, facts);
};

const subscript: Handler = (node, facts) => {
  const [object = UNKNOWN, key] = facts.lowerAll(node.children);
  const isContainer = "name" in object && (object.name === "app" || object.name === "$app");
  return (isContainer && serviceNamed(node, key, facts)) || facts.index(object, key);
};

const staticCall: Handler = (node, facts) => {
  const args = argumentsOf(node.field("arguments"), facts);
  const body = enclosing(facts.scope, "function");
  if (node.field("name")?.text !== "__construct" || !body) {
    const call = facts.call(node, staticMember(node, facts), args);
    if (/^(get|string|integer)$/.test(call.name) && node.children[0]?.text === "Config") readSetting(call, node, facts);
    return lookedUp(call, facts) ?? noteKeyTool(call, facts);
  }
  body.delegate = facts.call(node, facts.self("super"), args, "new");
  return undefined;
};

const arrayLiteral: Handler = (node, facts) => {
  const elements = node.children.map((element) => element.children);
  if (elements.length > 0 && elements.every((parts) => parts.length === 1))
    return list(facts.lowerAll(elements.flat()));
  const entries = elements.map((parts, position): Argument => {
    const [key, value] = parts.length > 1 ? parts : [undefined, parts[0]];
    if (value?.type === "variadic_unpacking") return { value: facts.lower(value), spread: true };
    if (key && value) noteCast(node, value, facts);
    return { name: key ? keyName(inert(facts.lower(key))) : String(position), value: facts.lower(value) };
  });
  return facts.record(withWritten(entries));
};

function destructure(pattern: Syntax, at: Span, value: Expression, facts: FactsBuilder): void {
  const items = pattern.children;
  items.forEach((item, position) => {
    const key = items[position - 1];
    if (item.type === "variable_name")
      assignTo(
        item,
        at,
        facts.index(value, key?.type.endsWith("string") ? facts.lower(key) : constant(position)),
        facts,
      );
  });
}

function assignTo(target: Syntax | undefined, at: Span, value: Expression, facts: FactsBuilder): Expression {
  const owner = enclosing(facts.scope, "class");
  const [inner, key] = target?.children ?? [];
  if (target?.type === "variable_name") {
    const home = enclosing(facts.scope, "function", "namespace", "file");
    facts.declare(target.text, at, value, undefined, variableScope(target.text, facts.scope) ?? home);
  } else if (target?.type === "by_ref") assignTo(inner, at, value, facts);
  else if (target?.type === "list_literal") destructure(target, at, value, facts);
  else if (target?.type === "subscript_expression" && !key)
    assignTo(inner, at, list([facts.lower(inner), value]), facts);
  else if (target?.type === "scoped_property_access_expression" && inner?.type === "relative_scope" && owner) {
    facts.declare(key?.text.slice(1) ?? "", at, value, undefined, owner);
  } else facts.assign(facts.lower(target), at, value);
  return value;
}

const assignment: Handler = (node, facts) => {
  const [left, right] = [node.field("left"), node.field("right")];
  // An empty array is a list if it is appended to, and otherwise gets keys.
  const isEmpty = right?.type === "array_creation_expression" && right.children.length === 0;
  const isList = isEmpty && facts.file.text.slice(node.end, facts.scope.end).includes(`${left?.text}[]`);
  const type = left && documentedType(docblockOf(node, facts), left.text, node, facts);
  return assignTo(left, node, isList ? list([]) : typed(type, facts.lower(right)), facts);
};

function combine(operator: string | undefined, left: Expression, right: Expression, facts: FactsBuilder): Expression {
  // The tree keeps no punctuation, so the dot shows as no operator.
  if (operator === undefined || operator === ".") return operation("concat", [left, right]);
  // Adding arrays keeps the left one's keys.
  if (operator === "+" && (left.kind === "record" || right.kind === "record")) return merged([right, left], facts);
  if (operator === "&" || operator === "^") inert(right);
  return operator === "instanceof" ? binary("is", left, right) : binary(operator, left, right);
}

const sides = (node: Syntax, facts: FactsBuilder): [Expression, Expression] => [
  facts.lower(node.field("left")),
  facts.lower(node.field("right")),
];

const foreach: Handler = (node, facts) => {
  const [collection, target] = node.children;
  const elements = facts.index(facts.lower(collection));
  const [key, item] = target?.type === "pair" ? target.children : [undefined, target];
  if (key) assignTo(key, key, UNKNOWN, facts);
  if (item) assignTo(item, item, elements, facts);
  return void facts.fork(node, node.children.slice(2));
};

const interpolated: Handler = (node, facts) =>
  template(
    node.children.map((part) =>
      part.type === "string_content" || part.type === "escape_sequence"
        ? constant(unescape(part.text))
        : facts.lower(part),
    ),
  );

export const php: Adapter = {
  mayDeclare,
  locateIncluded,
  prepare: withoutGrammarGaps,
  methodsApart: true,
  transparentMembers: ["value", "class"],
  meanings: {
    first: "trim strval array_values array_unique array_filter",
    setting: "getenv env config",
    format: "sprintf",
    length: "strlen",
    substringOfFirst: "substr mb_substr",
    keysOfFirst: "array_keys",
    number: "intval",
  },
  transparent: [
    ...["parenthesized_expression", "cast_expression", "error_suppression_expression", "clone_expression"],
    ...["variadic_unpacking", "by_ref", "named_type", "optional_type", "match_default_expression"],
  ],
  ignored: ["text", "text_interpolation", "attribute_list", "primitive_type", "type_list"],
  forks: ["if_statement", "while_statement", "for_statement", "switch_block", "catch_clause"],
  handlers: {
    program,
    union_type: ({ children: [type, other], text }, facts) =>
      other?.text === "null" && text.endsWith(`${type?.text}|null`) ? facts.lower(type) : undefined,
    namespace_use_declaration: useDeclaration,
    class_declaration: classDeclaration,
    interface_declaration: classDeclaration,
    trait_declaration: classDeclaration,
    enum_declaration: classDeclaration,
    anonymous_class: classDeclaration,
    enum_case: (node, facts) => facts.declare(node.field("name")?.text ?? "", node, facts.lower(node.field("value"))),
    const_declaration: constDeclaration,
    property_declaration: propertyDeclaration,
    function_definition: functionDefinition,
    method_declaration: functionDefinition,
    anonymous_function: functionDefinition,
    arrow_function: functionDefinition,
    global_declaration: (node, facts) =>
      void node.children.forEach(({ text }) => facts.declare(`global ${text}`, node)),
    static_variable_declaration: (node, facts) =>
      assignTo(node.field("name"), node, facts.lower(node.field("value")), facts),
    return_statement: returnStatement,
    ...Object.fromEntries(
      ["require", "require_once", "include", "include_once"].map((name) => [`${name}_expression`, include]),
    ),
    foreach_statement: foreach,
    case_statement: (node, facts) => void facts.lowerAll(node.children).slice(0, 1).forEach(inert),
    assignment_expression: assignment,
    reference_assignment_expression: assignment,
    augmented_assignment_expression: (node, facts) => {
      const value = combine(node.field("operator")?.text.slice(0, -1), ...sides(node, facts), facts);
      return assignTo(node.field("left"), node, value, facts);
    },
    binary_expression: (node, facts) => combine(node.field("operator")?.text, ...sides(node, facts), facts),
    unary_op_expression: (node, facts) => void inert(facts.lower(node.field("argument"))),
    conditional_expression: (node, facts) => {
      const [condition, yes] = [node.field("condition"), node.field("body")];
      const tested = facts.lower(condition);
      const no = node.field("alternative");
      return yes
        ? choice(facts.conditional(node, condition, [yes, no]), condition?.text)
        : choice([tested, facts.lower(no)]);
    },
    match_expression: (node, facts) => {
      facts.lower(node.field("condition"));
      return choice(facts.fork(node, node.field("body")?.children ?? []));
    },
    match_conditional_expression: (node, facts) => {
      facts.lowerAll(node.field("conditional_expressions")?.childrenOf("function_call_expression"));
      return facts.lower(node.field("return_expression"));
    },
    throw_expression: (node, facts) => (facts.lowerAll(node.children), choice([])),
    function_call_expression: functionCall,
    member_call_expression: methodCall,
    nullsafe_member_call_expression: methodCall,
    scoped_call_expression: staticCall,
    object_creation_expression: (node, facts) =>
      noteKeyTool(
        facts.call(node, facts.lower(node.children[0]), argumentsOf(node.child("arguments"), facts), "new"),
        facts,
      ),
    member_access_expression: instanceMember,
    nullsafe_member_access_expression: instanceMember,
    scoped_property_access_expression: staticMember,
    class_constant_access_expression: staticMember,
    subscript_expression: subscript,
    array_creation_expression: arrayLiteral,
    name: (node, facts) => nameOf(node, facts),
    qualified_name: (node, facts) => nameOf(node, facts),
    relative_name: (node, facts) => nameOf(node, facts),
    variable_name: variable,
    dynamic_variable_name: (node, facts) => {
      const name = `$${node.child("name")?.text}`;
      return variableScope(name, facts.scope) && facts.name(node, name);
    },
    string: (node) => constant(node.text.replace(/^b?'|'$/gi, "").replace(/\\(['\\])/g, "$1")),
    encapsed_string: interpolated,
    shell_command_expression: (node, facts) =>
      facts.call(node, facts.name(node, "`"), [{ value: interpolated(node, facts) ?? UNKNOWN }]),
    integer: (node) => numberLiteral(node.text),
    boolean: (node) => constant(node.text.toLowerCase() === "true"),
    null: () => constant(null),
  },
};
