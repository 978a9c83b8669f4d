import type { Adapter, Handler } from "~/scanner/engine/facts/adapter";
import type { FactsBuilder } from "~/scanner/engine/facts/builder";
import { count } from "~/scanner/engine/facts/counting";
import { choice, constant, inert } from "~/scanner/engine/facts/expressions";
import { enclosing, UNKNOWN, type Expression, type Scope } from "~/scanner/engine/facts/model";
import type { Syntax } from "~/scanner/engine/syntax";
import { asExclusions } from "../comparisons";
import { preprocessorConditional } from "../conditional";
import { argumentsOf, EXPRESSIONS, lowerAs, typeOf } from "./expressions";
import { withoutGrammarGaps } from "./grammar-gaps";
import { GLOBAL_USINGS, locate, openedFor } from "./global-usings";
import { entryPointOf, nativeFunction } from "./native-calls";

/** A project file can import these for every source file. They are tried last. */
const PROJECT_USINGS = [
  "System.Security.Cryptography",
  "System.Security.Cryptography.X509Certificates",
  "System.Net",
  "System.Net.Security",
  "Microsoft.IdentityModel.Tokens",
  "Microsoft.AspNetCore.DataProtection",
];

const nameOf = (node: Syntax): string => node.field("name")?.text ?? "";
const dotted = (node: Syntax | undefined): string => node?.text.replace(/\s+|global::/g, "") ?? "";

const usingDirective: Handler = (node, facts) => {
  const [alias, target] = [node.field("name"), node.children.at(-1)];
  if (!alias && !node.child("static")) return facts.wildcard(facts.module(dotted(target)));
  const value = facts.qualified(node, dotted(target).replace(/<.*/, "").split("."));
  return alias ? facts.alias(alias.text, value) : facts.wildcard(value);
};

/** Code in `A.B` sees the members of `A` too. */
function openNamespace(node: Syntax, facts: FactsBuilder): Scope {
  return dotted(node.field("name"))
    .split(".")
    .reduce((outer, name) => {
      const scope = facts.within(outer, () => facts.open("namespace", facts.file.root, name));
      scope.namespace = outer.namespace ? `${outer.namespace}.${name}` : name;
      if (!outer.bindings?.has(name)) facts.alias(name, { kind: "definition", scope }, outer);
      return scope;
    }, facts.scope);
}

const compilationUnit: Handler = (node, facts) => {
  const { root } = facts.file;
  root.namespace = "";
  facts.within(root, () => {
    for (const child of node.children) {
      if (child.type === "file_scoped_namespace_declaration") facts.scope = openNamespace(child, facts);
      else facts.lower(child);
    }
  });
  for (const specifier of [GLOBAL_USINGS, ...PROJECT_USINGS]) facts.wildcard(facts.module(specifier), root);
  return undefined;
};

function declareParameters(parameters: Syntax | undefined, facts: FactsBuilder): [Syntax, Expression][] {
  if (parameters?.type === "implicit_parameter") return [[parameters, facts.parameter(parameters.text)]];
  const declared = (parameters?.childrenOf("parameter") ?? []).map((node): [Syntax, Expression] => {
    const last = node.children.at(-1);
    const fallback = last && last.role !== "name" ? facts.lower(last) : undefined;
    return [node, facts.parameter(nameOf(node), { type: typeOf(node.field("type"), facts), fallback })];
  });
  if (parameters?.field("name")) facts.parameter(nameOf(parameters), { rest: "list" });
  return declared;
}

function lowerBody(body: Syntax | undefined, facts: FactsBuilder): void {
  if (body?.type === "block") facts.lower(body);
  else if (body) facts.returns(lowerAs(body, facts.scope.returnType, facts));
}

/** A member named after its type, as in `CipherMode CipherMode`, would hide that type, so it is not bound. */
function declareMember(
  name: string,
  at: Syntax,
  value: Expression | undefined,
  type: Expression | undefined,
  facts: FactsBuilder,
  owner = facts.scope,
): void {
  const hidesType = (type?.kind === "name" || type?.kind === "member") && type.name === name;
  if (!hidesType) facts.declare(name, at, value, type, owner);
}

const typeDeclaration: Handler = (node, facts) => {
  const [baseList, parameters] = [node.child("base_list"), node.child("parameter_list")];
  const written = baseList?.children.filter(({ type }) => type !== "argument_list") ?? [];
  const bases = facts.lowerAll(written.map((base) => base.field("type") ?? base)).map(inert);
  facts.define("class", node, nameOf(node), (owner) => {
    owner.bases = bases;
    if (parameters) {
      facts.defineConstructor(node, (scope) => {
        for (const [parameter, value] of declareParameters(parameters, facts)) {
          declareMember(
            nameOf(parameter),
            parameter,
            value,
            value.kind === "parameter" ? value.type : undefined,
            facts,
            owner,
          );
        }
        const passed = argumentsOf(baseList?.child("primary_constructor_base_type") ?? baseList, facts);
        if (baseList && passed.length > 0) scope.delegate = facts.call(baseList, bases[0] ?? UNKNOWN, passed, "new");
      });
    }
    // Fields and properties first, so that `field = new()` knows its type.
    const isField = ({ type }: Syntax): number => ["property_declaration", "field_declaration"].indexOf(type);
    facts.lowerAll(node.field("body")?.children.toSorted((a, b) => isField(b) - isField(a)));
  });
  return undefined;
};

/** An asynchronous method returns a `T`, and its callers await one. */
function awaited(type: Syntax | undefined): Syntax | undefined {
  const isTask = type?.type === "generic_name" && /^(Value)?Task</.test(type.text);
  return isTask ? type.child("type_argument_list")?.children[0] : type;
}

const method: Handler = (node, facts) => {
  const entryPoint = node.field("body") ? undefined : entryPointOf(node);
  // Under its own name, a native function is found at each call. Under another, the declaration is its wrapper.
  if (entryPoint === nameOf(node)) return void facts.alias(entryPoint, inert(nativeFunction(node, entryPoint, facts)));
  facts.define("function", node, nameOf(node), (scope) => {
    scope.isPrivate = node.childrenOf("modifier").some(({ text }) => text === "private");
    const type = node.field("returns") ?? node.field("type");
    if (type?.text !== "void") scope.returnType = typeOf(awaited(type), facts);
    const parameters = declareParameters(node.field("parameters"), facts);
    if (parameters[0]?.[0].childrenOf("modifier").some(({ text }) => text === "this")) scope.isExtension = true;
    if (!entryPoint) return lowerBody(node.field("body"), facts);
    const name = node.field("name") ?? node;
    const args = parameters.map(([, value]) => ({ value }));
    facts.returns(facts.call(name, nativeFunction(name, entryPoint, facts), args));
  });
  return undefined;
};

const constructor: Handler = (node, facts) => {
  const owner = enclosing(facts.scope, "class");
  facts.defineConstructor(node, (scope) => {
    declareParameters(node.field("parameters"), facts);
    const chained = node.child("constructor_initializer");
    if (chained && owner) {
      const target: Expression = chained.child("base")
        ? (owner.bases?.[0] ?? UNKNOWN)
        : { kind: "definition", scope: owner };
      scope.delegate = facts.call(chained, target, argumentsOf(chained, facts), "new");
    }
    facts.lower(node.field("body"));
  });
  return undefined;
};

/** A property is read as a field whose values are its initialiser and whatever its getter returns. */
const property: Handler = (node, facts) => {
  const [type, initial] = [typeOf(node.field("type"), facts), node.field("value")];
  const values = initial ? [lowerAs(initial, type, facts)] : [];
  for (const accessor of node.field("accessors")?.children ?? []) {
    if (!accessor.field("body")) continue;
    facts.define("function", accessor, undefined, (scope) => {
      scope.returnType = type;
      facts.declare("value", accessor, undefined, type);
      lowerBody(accessor.field("body"), facts);
      if (accessor.child("get")) values.push(...(scope.returns ?? []));
    });
  }
  declareMember(nameOf(node), node, values.length > 1 ? choice(values) : values[0], type, facts);
  return node.childrenOf("modifier").some(({ text }) => text === "virtual")
    ? facts.overridable(nameOf(node))
    : undefined;
};

const variables: Handler = (node, facts) => {
  const type = typeOf(node.field("type"), facts);
  for (const declarator of node.childrenOf("variable_declarator")) {
    const value = declarator.children.findLast(({ role }) => role !== "name");
    const [name, parts] = [nameOf(declarator), declarator.child("tuple_pattern")?.children];
    if (parts) {
      const tuple = facts.lower(value);
      parts.forEach(({ text }, index) => facts.declare(text, declarator, facts.index(tuple, constant(index))));
      continue;
    }
    declareMember(name, declarator, value && asExclusions(name, lowerAs(value, type, facts)), type, facts);
  }
  return undefined;
};

const lambda: Handler = (node, facts) =>
  facts.define("function", node, undefined, () => {
    declareParameters(node.field("parameters"), facts);
    lowerBody(node.field("body") ?? node.child("block"), facts);
  });

/** A member with a number is that number, as in `(int)KeySize.Long`. One without goes by its name. */
const enumMember: Handler = (node, facts) => {
  const value = node.field("value");
  if (value) return facts.declare(nameOf(node), node, facts.lower(value));
  const call = facts.call(node, { kind: "definition", scope: facts.scope }, [], "new");
  call.label = nameOf(node);
  return facts.declare(call.label, node, call);
};

export const csharp: Adapter = {
  implicitThis: true,
  overloads: true,
  methodsApart: true,
  extensionPattern: (name) => new RegExp(`\\b${name}\\s*\\(\\s*this\\s`),
  openClasses: true,
  implicitNamespaces: true,
  locate,
  openedFor,
  prepare: withoutGrammarGaps,
  mayDeclare: (name, _path, text) =>
    /^\w+$/.test(name) &&
    new RegExp(`\\b(?:(?:class|struct|enum|record|interface)\\s+|namespace\\s+(?:\\w+\\.)*)${name}\\b`).test(text()),
  meanings: {
    receiver: ".Trim .ToString .ToArray .ToList .AsSpan .ConfigureAwait .AsReadOnly",
    first:
      "UTF8.GetBytes ASCII.GetBytes SecNamedCurves.GetOid ECNamedCurveTable.GetOid NistNamedCurves.GetOid Task.FromResult CryptoConfig.MapNameToOID DerObjectIdentifier",
    bytes: ".Take",
    substring: ".Substring",
    filtered: ".Where",
    hex: "Convert.FromHexString Hex.Decode",
    lookup: ".GetValueOrDefault",
    setting: ".GetValue",
    element: ".First .FirstOrDefault .Single .SingleOrDefault",
    each: ".ForEach .Select",
    format: "string.Format String.Format",
    upper: ".ToUpper .ToUpperInvariant",
    lower: ".ToLower .ToLowerInvariant",
    replace: ".Replace",
    split: ".Split",
    number: "int.Parse Convert.ToInt32",
  },
  ignored: ["attribute_list", "type_parameter_list", "type_parameter_constraints_clause", "constant_pattern"],
  transparent: [
    "parenthesized_expression",
    "await_expression",
    "argument",
    "switch_expression_arm",
    "nullable_type",
    "implicit_array_creation_expression",
    "collection_element",
    "expression_element",
    "spread_element",
  ],
  blocks: ["block", "for_statement", "foreach_statement", "using_statement", "switch_section"],
  forks: ["if_statement", "while_statement", "catch_clause", "switch_body"],
  handlers: {
    ...EXPRESSIONS,
    compilation_unit: compilationUnit,
    postfix_unary_expression: (node, facts) =>
      node.text.endsWith("!") ? facts.lower(node.children[0]) : count(node, facts),
    preproc_if: preprocessorConditional,
    preproc_elif: preprocessorConditional,
    using_directive: usingDirective,
    namespace_declaration: (node, facts) =>
      void facts.within(openNamespace(node, facts), () => facts.lower(node.field("body"))),
    class_declaration: typeDeclaration,
    struct_declaration: typeDeclaration,
    record_declaration: typeDeclaration,
    interface_declaration: typeDeclaration,
    enum_declaration: typeDeclaration,
    enum_member_declaration: enumMember,
    method_declaration: method,
    local_function_statement: method,
    constructor_declaration: constructor,
    property_declaration: property,
    variable_declaration: variables,
    lambda_expression: lambda,
    anonymous_method_expression: lambda,
    foreach_statement: (node, facts) => {
      const variable = node.field("left") ?? node;
      facts.element(variable.text, variable, facts.lower(node.field("right")), typeOf(node.field("type"), facts));
      return void facts.fork(node, node.fields("body"));
    },
    return_statement: (node, facts) =>
      node.children[0] &&
      facts.returns(lowerAs(node.children[0], enclosing(facts.scope, "function")?.returnType, facts)),
  },
};
