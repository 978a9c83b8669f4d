import type { Handler } from "../engine/facts/adapter";
import type { FactsBuilder } from "../engine/facts/builder";
import { inert } from "../engine/facts/expressions";
import { enclosing, type Scope } from "../engine/facts/model";
import type { Syntax } from "../engine/syntax";
import { functionName, isProvided } from "./php-names";
import { docblockOf, documentedType } from "./php-services";

const traits = new WeakSet<Scope>();

function declareParameters(node: Syntax, facts: FactsBuilder): void {
  const docblock = docblockOf(node, facts);
  for (const item of node.field("parameters")?.children ?? []) {
    const name = /\$\w+/.exec(item.field("name")?.text ?? "")?.[0] ?? "";
    const [value, written] = [item.field("default_value"), item.field("type")];
    const type = written ? facts.lower(written) : documentedType(docblock, name, item, facts);
    const rest = item.type === "variadic_parameter" ? "list" : undefined;
    const parameter = facts.parameter(name, { type, fallback: value && facts.lower(value), rest });
    // A named argument, like a property, is written without the dollar sign.
    parameter.name = name.slice(1);
    const owner = enclosing(facts.scope, "class");
    if (item.type === "property_promotion_parameter" && owner)
      facts.declare(parameter.name, item, parameter, type, owner);
  }
}

export const functionDefinition: Handler = (node, facts) => {
  const written = node.field("name")?.text;
  const isGlobal = node.type === "function_definition" && !enclosing(facts.scope, "namespace")?.namespace;
  const name = isGlobal && isProvided(written ?? "", facts.file.path) ? undefined : written;
  const lowerBody = (scope: Scope): void => {
    const returnType = node.field("return_type");
    // A trait's private method is called from the classes that use it.
    const isPrivate = node.child("visibility_modifier")?.text === "private" && !traits.has(scope.parent ?? scope);
    scope.isPrivate = isPrivate && !scope.isConstructor;
    if (returnType?.type === "named_type") scope.returnType = inert(facts.lower(returnType));
    declareParameters(node, facts);
    const result = facts.lower(node.field("body"));
    if (node.type === "arrow_function") facts.returns(result);
  };
  if (name?.toLowerCase() === "__construct") return void facts.defineConstructor(node, lowerBody);
  return facts.define(
    "function",
    node,
    name && node.type === "function_definition" ? functionName(name) : name,
    lowerBody,
  );
};

/** Traits and interfaces lend their members and constants as a base class does. */
export const classDeclaration: Handler = (node, facts) => {
  const body = node.field("body");
  facts.lowerAll(node.child("arguments")?.children);
  const clauses = [
    ...node.childrenOf("base_clause", "class_interface_clause"),
    ...(body?.childrenOf("use_declaration") ?? []),
  ];
  const bases = facts.lowerAll(clauses.flatMap((clause) => clause.childrenOf("name", "qualified_name"))).map(inert);
  return facts.define("class", node, node.field("name")?.text, (scope) => {
    scope.bases = bases;
    if (node.type === "trait_declaration") traits.add(scope);
    facts.lowerAll(body?.children.filter(({ type }) => type !== "use_declaration"));
  });
};

export const constDeclaration: Handler = (node, facts) => {
  for (const element of node.childrenOf("const_element")) {
    const [name, value] = element.children;
    if (name) facts.declare(name.text, element, facts.lower(value));
  }
  return undefined;
};

export const propertyDeclaration: Handler = (node, facts) => {
  const type = node.field("type");
  for (const element of node.childrenOf("property_element")) {
    const value = element.field("default_value");
    const name = element.field("name")?.text ?? "";
    facts.declare(
      name.slice(1),
      element,
      value && facts.lower(value),
      type ? facts.lower(type) : documentedType(docblockOf(node, facts), name, element, facts),
    );
  }
  for (const hook of node.child("property_hook_list")?.children ?? []) {
    facts.define("function", hook, undefined, () => void facts.lower(hook.field("body")));
  }
  return undefined;
};
