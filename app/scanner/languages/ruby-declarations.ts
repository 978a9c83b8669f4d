import type { Handler } from "../engine/facts/adapter";
import type { FactsBuilder } from "../engine/facts/builder";
import { inert } from "../engine/facts/expressions";
import { enclosing, type Expression, type Parameter, type Scope } from "../engine/facts/model";
import type { Syntax } from "../engine/syntax";

const RESTS: Record<string, Parameter["rest"]> = { splat_parameter: "list", hash_splat_parameter: "record" };

/** The scope of a local variable. A block sees the variables around it, and a method or a class does not. */
export function localScope(name: string, from: Scope): Scope | undefined {
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    if (scope.bindings?.get(name)?.isVariable) return scope;
    if (scope.kind === "class" || (scope.kind === "function" && scope.name)) return undefined;
  }
  return undefined;
}

export function declareParameters(parameters: Syntax | undefined, facts: FactsBuilder): void {
  for (const item of parameters?.children ?? []) {
    const [name, value] = [(item.field("name") ?? item).text, item.field("value")];
    const parameter = facts.parameter(name, { fallback: value && facts.lower(value), rest: RESTS[item.type] });
    // Keywords take no position.
    if (item.type === "keyword_parameter") parameter.index = Number.MAX_SAFE_INTEGER;
    if (item.type !== "optional_parameter" || value?.text.replace(/\s/g, "") !== "{}") continue;
    // `options = {}` also collects a caller's keywords.
    const keywords = facts.parameter(`**${name}`, { rest: "record" });
    facts.declare(name, item, facts.record([parameter, keywords].map((source) => ({ value: source, spread: true }))));
  }
}

export const methodDefinition: Handler = (node, facts) => {
  const name = node.field("name")?.text;
  const lowerBody = (): void => {
    declareParameters(node.field("parameters"), facts);
    facts.returns(facts.lower(node.field("body")));
  };
  if (name === "initialize") facts.defineConstructor(node, lowerBody);
  else facts.define("function", node, name, lowerBody);
  return undefined;
};

/** A module is a class too: both hold constants and methods, and either can be opened again in another file. */
export const classDefinition: Handler = (node, facts) => {
  const written = node.field("name")?.text ?? "";
  const names = written.split("::").filter(Boolean);
  const name = names.pop() ?? "";
  const outer = written.startsWith("::") ? "" : (enclosing(facts.scope, "class")?.namespace ?? "");
  const namespace = [outer, ...names].filter(Boolean).join(".");
  const bases = facts.lowerAll(node.field("superclass")?.children).map(inert);
  const home =
    namespace === outer && !written.startsWith("::")
      ? facts.scope
      : Object.assign(facts.open("namespace", node), { namespace });
  facts.within(home, () =>
    facts.define("class", node, name, (scope) => {
      Object.assign(scope, { bases, namespace: namespace ? `${namespace}.${name}` : name });
      facts.lower(node.field("body"));
    }),
  );
  return undefined;
};

/** `include` and `attr_reader` are calls that declare. False for any other call. */
export function declareByCall(name: string, node: Syntax, values: Expression[], facts: FactsBuilder): boolean {
  const { scope } = facts;
  if (name === "include" || name === "extend" || name === "prepend") {
    if (scope.kind !== "class" && scope.kind !== "file") return false;
    for (const module of values) {
      // A module that a call makes, as Rails does for its routes, would claim every constant.
      if (module.kind === "name" || module.kind === "member") facts.wildcard(module);
      scope.bases?.push(module);
    }
    return true;
  }
  if (scope.kind !== "class" || !/^[cm]?attr_(reader|accessor)$/.test(name)) return false;
  for (const attribute of values.flatMap((value) => (value.kind === "constant" ? String(value.value) : []))) {
    facts.define("function", node, attribute, () => facts.returns(facts.member(node, facts.self(), `@${attribute}`)));
  }
  return true;
}

export function mayDeclare(name: string, _path: string, text: () => string): boolean {
  const escaped = name.replace(/\W/g, "\\$&");
  const declaration = /^[A-Z]/.test(name)
    ? String.raw`\b(?:class|module)\s+(?:\w*::)*${escaped}(?![\w:])|\b${escaped}\s*(?:\|\|)?=[^=~>]`
    : String.raw`\bdef\s+(?:self\.)?${escaped}(?!\w)`;
  return new RegExp(declaration).test(text());
}
