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
  stringLiteral,
  typed,
} from "../engine/facts/expressions";
import { enclosing, UNKNOWN, type Argument, type Expression } from "../engine/facts/model";
import type { Syntax } from "../engine/syntax";
import { implicitMembers } from "./java-implicit-members";
import { JAVA_OUTLINE } from "./java-outline";
import { asComparison, asExclusions } from "./comparisons";
import { injected, JVM_MEANINGS } from "./jvm";
import { primitiveWidth, withMeaning } from "./jvm-calls";

const dotted = (node: Syntax | undefined): string[] => node?.text.replace(/\s+/g, "").split(".") ?? [];
const nameOf = (node: Syntax): string => node.field("name")?.text ?? "";

function argumentsOf(node: Syntax, facts: FactsBuilder): Argument[] {
  return facts.lowerAll(node.field("arguments")?.children).map((value) => ({ value }));
}

const importDeclaration: Handler = (node, facts) => {
  const names = dotted(node.child("scoped_identifier", "identifier"));
  const target = facts.qualified(node, names);
  return node.child("asterisk") ? facts.wildcard(target) : facts.alias(names.at(-1) ?? "", target);
};

function declareParameters(parameters: Syntax | undefined, facts: FactsBuilder): Expression[] {
  return (parameters?.childrenOf("formal_parameter", "spread_parameter", "identifier") ?? []).map((parameter) => {
    if (parameter.type === "identifier") return facts.parameter(parameter.text);
    const rest = parameter.child("variable_declarator");
    if (rest) return facts.parameter(nameOf(rest), { rest: "list" });
    const passed = facts.parameter(nameOf(parameter), { type: facts.lower(parameter.field("type")) });
    const setting = injected(parameter.child("modifiers")?.text);
    if (setting) facts.declare(passed.name, parameter, setting);
    return passed;
  });
}

const typeDeclaration: Handler = (node, facts) => {
  const supertypes = node
    .childrenOf("superclass", "super_interfaces", "extends_interfaces")
    .flatMap(({ children }) => children);
  const bases = facts
    .lowerAll(supertypes.flatMap((type) => (type.type === "type_list" ? type.children : type)))
    .map(inert);
  facts.define("class", node, nameOf(node), (scope) => {
    scope.bases = bases;
    implicitMembers(node, facts);
    facts.lowerAll(node.field("body")?.children);
  });
  return undefined;
};

const enumConstant: Handler = (node, facts) => {
  const call = facts.call(node, facts.name(node, facts.scope.name ?? ""), argumentsOf(node, facts), "new");
  call.label = nameOf(node);
  anonymousClass(node, call.callee, facts);
  return facts.declare(call.label, node, call);
};

function anonymousClass(node: Syntax, base: Expression, facts: FactsBuilder): void {
  const body = node.child("class_body");
  if (!body) return;
  facts.define("class", body, undefined, (scope) => {
    scope.bases = [base];
    facts.lowerAll(body.children);
  });
}

const method: Handler = (node, facts) => {
  facts.define("function", node, nameOf(node), (scope) => {
    scope.isPrivate = node.child("modifiers")?.child("private") !== undefined;
    const type = node.field("type");
    if (type?.type !== "void_type") scope.returnType = inert(facts.lower(type));
    declareParameters(node.field("parameters"), facts);
    facts.body(node.field("body"));
  });
  return undefined;
};

const constructor: Handler = (node, facts) => {
  facts.defineConstructor(node, () => {
    declareParameters(node.field("parameters"), facts);
    facts.lowerAll(node.field("body")?.children);
  });
  return undefined;
};

const constructorCall: Handler = (node, facts) => {
  const owner = enclosing(facts.scope, "class");
  const own: Expression = owner ? { kind: "definition", scope: owner } : UNKNOWN;
  const target = node.field("constructor")?.type === "super" ? (owner?.bases?.[0] ?? UNKNOWN) : own;
  facts.scope.delegate = facts.call(node, target, argumentsOf(node, facts), "new");
  return undefined;
};

const variables: Handler = (node, facts) => {
  const written = node.field("type");
  const type = written?.text === "var" ? undefined : facts.lower(written);
  for (const declarator of node.fields("declarator")) {
    const value = declarator.field("value");
    const initial = value
      ? asExclusions(nameOf(declarator), facts.lower(value))
      : injected(node.child("modifiers")?.text);
    facts.declare(nameOf(declarator), declarator, initial, type);
  }
  return undefined;
};

const lambda: Handler = (node, facts) =>
  facts.define("function", node, undefined, () => {
    const [parameters, body] = [node.field("parameters"), node.field("body")];
    if (parameters?.type === "identifier") facts.parameter(parameters.text);
    else declareParameters(parameters, facts);
    const value = facts.lower(body);
    if (body?.type !== "block") facts.returns(value);
  });

const invocation: Handler = (node, facts) => {
  const [object, name = node] = [node.field("object"), node.field("name")];
  const callee = object
    ? facts.member({ start: node.start, end: name.end }, facts.lower(object), name.text)
    : facts.name(name, name.text);
  return asComparison(withMeaning(facts.call(node, callee, argumentsOf(node, facts)), facts));
};

/** `value instanceof Type name` */
const typeTest: Handler = (node, facts) => {
  const [value, type] = [facts.lower(node.field("left")), facts.lower(node.field("right"))];
  // Keys of every other type reach the test too, and none of them reaches the name.
  const isKey = /^(RSA|DSA|DH|EC|Ed|XEC)\w*Key$/.test(node.field("right")?.text ?? "");
  if (node.field("name")) facts.declare(nameOf(node), node, isKey ? UNKNOWN : value, type);
  return UNKNOWN;
};

const creation: Handler = (node, facts) => {
  const call = facts.call(node, facts.lower(node.field("type")), argumentsOf(node, facts), "new");
  anonymousClass(node, call.callee, facts);
  return withMeaning(call, facts);
};

/** `Type::new` and `Type::method` are calls that happen later, with arguments that are not known here. */
const methodReference: Handler = (node, facts) => {
  const [owner, name] = node.children;
  const target = facts.lower(owner);
  const args = [{ value: UNKNOWN, spread: true }];
  return name ? facts.call(node, facts.member(node, target, name.text), args) : facts.call(node, target, args, "new");
};

const switchExpression: Handler = (node, facts) => {
  facts.lower(node.field("condition"));
  const body = node.field("body");
  return body && choice(facts.fork(body));
};

/** An arm's value is its last expression. One that throws has none. */
const switchArm: Handler = (node, facts) => {
  const last = facts.lowerAll(node.children.filter(({ type }) => type !== "switch_label")).at(-1);
  const final = node.children.at(-1);
  if ((final?.type === "block" ? final.children.at(-1) : final)?.type === "throw_statement") return choice([]);
  return last && final?.type === "block" && /\byield\b[^]*\byield\b/.test(final.text) ? choice([last, UNKNOWN]) : last;
};

const identifier: Handler = (node, facts) => facts.name(node, node.text);
const number: Handler = (node) => numberLiteral(node.text);

export const java: Adapter = {
  implicitThis: true,
  overloads: true,
  methodsApart: true,
  meanings: JVM_MEANINGS,
  filesNamedAfterTypes: true,
  outline: JAVA_OUTLINE,
  ignored: ["modifiers", "type_parameters", "module_declaration", "class_literal", "switch_label", "catch_type"],
  transparent: ["block", "parenthesized_expression", "expression_statement", "yield_statement", "annotated_type"],
  blocks: ["block", "for_statement", "enhanced_for_statement", "try_with_resources_statement"],
  forks: ["if_statement", "while_statement", "catch_clause"],
  handlers: {
    program: (node, facts) => {
      facts.scope.namespace = dotted(node.child("package_declaration")?.child("scoped_identifier", "identifier")).join(
        ".",
      );
      return void facts.lowerAll(node.children.filter(({ type }) => type !== "package_declaration"));
    },
    import_declaration: importDeclaration,
    class_declaration: typeDeclaration,
    interface_declaration: typeDeclaration,
    enum_declaration: typeDeclaration,
    record_declaration: typeDeclaration,
    enum_constant: enumConstant,
    method_declaration: method,
    constructor_declaration: constructor,
    explicit_constructor_invocation: constructorCall,
    field_declaration: variables,
    constant_declaration: variables,
    local_variable_declaration: variables,
    resource: (node, facts) =>
      facts.declare(nameOf(node), node, facts.lower(node.field("value")), facts.lower(node.field("type"))),
    enhanced_for_statement: (node, facts) => {
      facts.element(
        nameOf(node),
        node.field("name") ?? node,
        facts.lower(node.field("value")),
        facts.lower(node.field("type")),
      );
      return void facts.fork(node, node.fields("body"));
    },
    lambda_expression: lambda,
    method_invocation: invocation,
    object_creation_expression: creation,
    method_reference: methodReference,
    instanceof_expression: typeTest,
    type_pattern: (node, facts) =>
      facts.declare(node.children[1]?.text ?? "", node, undefined, facts.lower(node.children[0])),
    switch_expression: switchExpression,
    switch_rule: switchArm,
    switch_block_statement_group: switchArm,
    return_statement: (node, facts) => node.children[0] && facts.returns(facts.lower(node.children[0])),
    assignment_expression: (node, facts) => {
      const [target, value] = [facts.lower(node.field("left")), facts.lower(node.field("right"))];
      const operator = node.field("operator")?.text.slice(0, -1);
      return facts.assign(target, node, operator ? binary(operator, target, value) : value);
    },
    field_access: (node, facts) => {
      const [object, name] = [facts.lower(node.field("object")), node.field("field")?.text ?? ""];
      return primitiveWidth(object, name) ?? facts.member(node, object, name);
    },
    array_access: (node, facts) => facts.index(facts.lower(node.field("array")), facts.lower(node.field("index"))),
    array_initializer: (node, facts) => list(facts.lowerAll(node.children)),
    array_creation_expression: (node, facts) => {
      const [value, length] = [node.field("value"), node.field("dimensions")?.children[0]];
      return value ? facts.lower(value) : node.field("type")?.text === "byte" ? bytes(facts.lower(length)) : UNKNOWN;
    },
    ternary_expression: (node, facts) => choice(facts.fork(node), node.field("condition")?.text),
    binary_expression: (node, facts) =>
      binary(node.field("operator")?.text, facts.lower(node.field("left")), facts.lower(node.field("right"))),
    cast_expression: (node, facts) => typed(facts.lower(node.field("type")), facts.lower(node.field("value"))),
    identifier,
    type_identifier: (node, facts) => inert(facts.name(node, node.text)),
    integral_type: (node, facts) => inert(facts.name(node, node.text)),
    scoped_type_identifier: (node, facts) =>
      inert(facts.member(node, facts.lower(node.children[0]), node.children.at(-1)?.text ?? "")),
    generic_type: (node, facts) => facts.lower(node.children[0]),
    array_type: (node) => (node.text.startsWith("byte") ? bytes(UNKNOWN) : list([])),
    this: (_, facts) => facts.self(),
    super: (_, facts) => facts.self("super"),
    string_literal: (node) => stringLiteral(node.text),
    character_literal: (node) => stringLiteral(node.text),
    decimal_integer_literal: number,
    hex_integer_literal: number,
    true: () => constant(true),
    false: () => constant(false),
    null_literal: () => constant(null),
  },
};
