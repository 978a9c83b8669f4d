// PHP's namespaces, imports and variables.
import type { Handler } from "../engine/facts/adapter";
import type { FactsBuilder } from "../engine/facts/builder";
import { enclosing, type Expression, type Scope, type Span, UNKNOWN } from "../engine/facts/model";
import { lexicalBinding } from "../engine/resolver/names";
import type { Syntax } from "../engine/syntax";

const segmentsOf = (text: string): string[] => text.split("\\").filter(Boolean);

/** A function of PHP's own can be declared only as a polyfill, and WordPress's are the same wherever its source is. */
const PROVIDED =
  /^(md5|sha1|m?hash(_(file|init|hmac|pbkdf2|hkdf))?|random_(bytes|int)|password_hash|(openssl|sodium|mcrypt)_\w+|wp_(hash|rand|\w+_password))$/i;

/** Laravel's helpers, too, are the same where a project holds a copy of the framework. */
export const isProvided = (name: string, path: string): boolean =>
  PROVIDED.test(name) || (path.endsWith("Illuminate/Foundation/helpers.php") && /^(bcrypt|(en|de)crypt)$/.test(name));

/** The names of functions ignore case, and old code writes `MD5()` or `Md5()`. */
export const functionName = (text: string): string =>
  text === text.toUpperCase() || PROVIDED.test(text) ? text.toLowerCase() : text;

/** A namespace without braces lasts until the next one. */
export const program: Handler = (node, facts) => {
  const { root } = facts.file;
  root.namespace = "";
  let current = root;
  for (const statement of node.children) {
    const isNamespace = statement.type === "namespace_definition";
    if (isNamespace) {
      current = facts.within(root, () => facts.open("namespace", { start: statement.start, end: node.end }));
      current.namespace = segmentsOf(statement.field("name")?.text ?? "").join(".");
    }
    facts.within(current, () => facts.lower(isNamespace ? statement.field("body") : statement));
  }
  return undefined;
};

export const useDeclaration: Handler = (node, facts) => {
  const prefix = segmentsOf(node.child("namespace_name")?.text ?? "");
  for (const clause of (node.field("body") ?? node).childrenOf("namespace_use_clause")) {
    const names = [...prefix, ...segmentsOf(clause.children[0]?.text ?? "")];
    facts.alias(clause.field("alias")?.text ?? names.at(-1) ?? "", facts.qualified(clause, names));
  }
  return undefined;
};

/** A class, function or constant. `\A\B` starts at the root, and `A\B` at an import or else in this namespace. */
export function nameOf(node: Span & { text: string }, facts: FactsBuilder, isFunction = false): Expression {
  const names = segmentsOf(node.text);
  if (isFunction) names.push(functionName(names.pop() ?? ""));
  const [first = "", ...rest] = names;
  const owner = enclosing(facts.scope, "class");
  if (node.text.startsWith("\\")) return facts.qualified(node, names);
  if (owner && (first === "self" || first === "static")) {
    return owner.name ? facts.name(node, owner.name) : { kind: "definition", scope: owner };
  }
  if (rest.length === 0) return facts.name(node, first);
  if (lexicalBinding({ name: first, scope: facts.scope })) return facts.qualified(node, rest, facts.name(node, first));
  const namespace = enclosing(facts.scope, "namespace")?.namespace?.split(".").filter(Boolean) ?? [];
  return facts.qualified(node, [...namespace, ...(first === "namespace" ? rest : names)]);
}

/** What stands before `::`. */
export function classScopeOf(node: Syntax | undefined, facts: FactsBuilder): Expression {
  if (node?.text === "parent") return facts.self("super");
  if (node?.text === "static") return facts.self();
  return node?.type === "relative_scope" ? nameOf(node, facts) : facts.lower(node);
}

/** A named function sees no outer variable, unless `global` says so. A closure sees those around it. */
export function variableScope(name: string, from: Scope): Scope | undefined {
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    if (scope.bindings?.has(name)) return scope;
    if (scope.kind === "function" && scope.name && !scope.bindings?.has(`global ${name}`)) return undefined;
  }
  return undefined;
}

/** A variable that nothing has set comes from a request, an include or `extract`, whatever its name suggests. */
export const variable: Handler = (node, facts) => {
  if (node.text === "$this") return facts.self();
  return variableScope(node.text, facts.scope) ? facts.name(node, node.text) : UNKNOWN;
};

export function mayDeclare(name: string, _path: string, text: () => string): boolean {
  if (!/^\w+$/.test(name)) return false;
  const declaration = String.raw`(?<!(?:public|private|protected|static|use)\s)\b(?:class|interface|trait|enum|function|const)\s+&?`;
  return new RegExp(String.raw`(?:${declaration}|\bdefine\s*\(\s*['"])${name}\b`).test(text());
}
