import type { Node } from "web-tree-sitter";
import * as s from "./shape";
import { childOfType, childrenOf, field, fieldText } from "./shape";

const parameter = (node: Node): s.Binding => ({ target: field(node, "name") ?? node, type: field(node, "type") });

function definition(node: Node): s.Shape {
  const [list, body] = [field(node, "parameters"), field(node, "body")];
  const isBlock = body?.type === "block";
  return {
    is: "function",
    name: field(node, "name")?.text,
    parameters: (list?.type === "implicit_parameter" ? [list] : childrenOf(list)).map(parameter),
    results: [{ target: undefined, type: field(node, "returns") ?? field(node, "type") }],
    body: [childOfType(node, /^constructor_initializer$/), ...(isBlock ? childrenOf(body) : [])],
    returns: isBlock ? undefined : body,
    isConstructor: node.type === "constructor_declaration",
  };
}

function property(node: Node): s.Shape {
  const [accessors, type, value] = [field(node, "accessors"), field(node, "type"), field(node, "value")];
  const bodies = childrenOf(accessors).flatMap((accessor) => field(accessor, "body") ?? []);
  const returned = bodies.flatMap((body) =>
    body.type === "block" ? body.descendantsOfType("return_statement").flatMap(childrenOf) : [body],
  );
  const target = field(node, "name");
  const bindings = [value, ...returned].map((item) => ({ target, value: item, type }));
  return { is: "bind", declares: true, bindings, others: bodies };
}

function argumentsOf(list: Node | undefined): s.Argument[] {
  return childrenOf(list).map((item) => ({ node: childrenOf(item).at(-1) ?? item, name: field(item, "name")?.text }));
}

function creation(node: Node): s.Shape {
  const initialised = childrenOf(childOfType(node, /^initializer_expression$/)).map((item) => ({
    node: field(item, "right") ?? item,
    name: field(item, "left")?.text,
  }));
  // `new()` takes the type of what it initialises.
  const type = field(node, "type") ?? field(node.parent, "type") ?? field(node.parent?.parent, "type");
  const args = [...argumentsOf(childOfType(node, /^argument_list$/)), ...initialised];
  return { is: "call", name: s.simpleName(type?.text ?? ""), args, creates: true };
}

function declaration(node: Node): s.Shape {
  const bindings = childrenOf(node)
    .filter(({ type }) => type === "variable_declarator")
    .map((declarator) => {
      const [target, value] = childrenOf(declarator);
      return { target, value, type: field(node, "type") };
    });
  return { is: "bind", declares: true, bindings };
}

const classOf = (node: Node): s.Shape => ({
  is: "class",
  name: fieldText(node, "name"),
  bases: childrenOf(childOfType(node, /^base_list$/)).map(({ text }) => s.simpleName(text)),
  members: childrenOf(field(node, "body")),
  fields: childrenOf(childOfType(node, /^parameter_list$/)).map(parameter),
});

export const csharp: s.Syntax = {
  blocks: ["block", "for_statement", "foreach_statement", "using_statement"],
  hasImplicitSelf: true,
  shapes: {
    identifier: s.name,
    implicit_parameter: s.name,
    generic_name: (node) => ({ is: "name", name: s.simpleName(node.text) }),
    this: s.self,
    base: s.self,
    member_access_expression: s.member("expression", "name"),
    conditional_access_expression: (node) => ({
      is: "member",
      object: field(node, "condition"),
      name: s.simpleName(childrenOf(node).at(-1)?.text ?? ""),
    }),
    invocation_expression: (node) => s.callOf(csharp, field(node, "function"), argumentsOf(field(node, "arguments"))),
    constructor_initializer: (node) => ({
      is: "call",
      name: /\bbase\b/.test(node.text) ? "super" : "Self",
      args: argumentsOf(childOfType(node, /^argument_list$/)),
    }),
    object_creation_expression: creation,
    implicit_object_creation_expression: creation,
    parenthesized_expression: s.sameAsFirst,
    await_expression: s.sameAsFirst,
    arrow_expression_clause: s.sameAsFirst,
    argument: (node) => s.same(childrenOf(node).at(-1)),
    postfix_unary_expression: (node) => (node.text.endsWith("!") ? s.sameAsFirst(node) : undefined),
    cast_expression: s.cast("value"),
    as_expression: s.cast("left", "right"),
    conditional_expression: s.conditional,
    switch_expression(node) {
      const [subject, ...arms] = childrenOf(node);
      const [results, tests] = [
        arms.map((arm) => childrenOf(arm).at(-1)),
        arms.flatMap((arm) => childrenOf(arm).slice(0, -1)),
      ];
      return {
        is: "same",
        inner: results.filter((result) => result?.type !== "throw_expression"),
        others: [subject, ...tests],
      };
    },
    binary_expression: (node) => (fieldText(node, "operator") === "??" ? s.same(...childrenOf(node)) : undefined),
    array_creation_expression: s.emptyArray,
    collection_expression: (node) => ({ is: "holder", parts: childrenOf(node).map((item) => ["*", item]) }),
    collection_element: s.sameAsFirst,
    expression_element: s.sameAsFirst,
    tuple_expression: s.tuple,
    tuple_pattern: s.tuple,
    element_access_expression(node) {
      const [index] = argumentsOf(field(node, "subscript"));
      if (index?.node.type === "range_expression") return undefined;
      return { is: "element", object: field(node, "expression"), index: index?.node };
    },
    assignment_expression: (node) =>
      /^(\?\?)?=$/.test(fieldText(node, "operator"))
        ? { is: "bind", declares: false, bindings: [{ target: field(node, "left"), value: field(node, "right") }] }
        : undefined,
    variable_declaration: declaration,
    declaration_expression: (node) => ({ is: "bind", declares: true, bindings: [parameter(node)] }),
    property_declaration: property,
    foreach_statement: s.forEach("left", "right"),
    return_statement: s.returnFirst,
    method_declaration: definition,
    constructor_declaration: definition,
    local_function_statement: definition,
    lambda_expression: definition,
    class_declaration: classOf,
    struct_declaration: classOf,
    interface_declaration: classOf,
    record_declaration: classOf,
    using_directive: s.nothing,
  },
};
