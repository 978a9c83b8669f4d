import type { FileTree, Handler } from "../engine/facts/adapter";
import type { FactsBuilder } from "../engine/facts/builder";
import type { Expression, Scope, Span } from "../engine/facts/model";
import type { Syntax } from "../engine/syntax";
import { copiedLibrary } from "./javascript-paths";

/** These are often published again under another owner's scope, with the same interface. */
const FORK =
  /^@(?!node-rs\/)[\w.-]+\/(?=(ssh2|node-forge|jsonwebtoken|bcrypt(js)?|elliptic|tweetnacl|crypto-js|openpgp)$)/;

/** A package that a CDN serves, with its version and the path of its bundle. */
const SERVED =
  /^https:\/\/[^/]+\/(?:npm\/|x\/)?((?:@[\w.-]+\/)?[\w.-]+)(?:@[^/]+)?(?:\/(?:dist\/.*|\+esm|index\.\w+|mod\.ts))?(?=\/|$)/;

/** A package's main file or one of its builds, which has the package's own interface. */
const MAIN_FILE = /^([\w.-]+)\/(?:(?:dist|lib|build)\/)?(?:\1|index|promise|nacl(?:-fast)?)(?:\.min)?$/;

export function jsonAsModule(file: string, text: string): string | undefined {
  return /\.json$/i.test(file) ? `export default (${text})` : undefined;
}

export function scriptLibraryName(specifier: string, from: string, tree: FileTree): string {
  return (copiedLibrary(specifier, from, tree) ?? specifier)
    .replace(/^(node|npm|jsr):/, "")
    .replace(SERVED, "$1")
    .replace(/(?<=.)@[\d^~][^/]*/, "")
    .replace(/^@panva\/(?=jose\b)/, "")
    .replace(FORK, "")
    .replace(/(\/.*)\.[cm]?js$/, "$1")
    .replace(MAIN_FILE, "$1")
    .replaceAll("/", ".");
}

const unquote = (node: Syntax | undefined): string => node?.text.replace(/^["'`]|["'`]$/g, "") ?? "";

function exportsOf({ file }: FactsBuilder): Scope {
  return (file.exports ??= { ...file.root, bindings: undefined, wildcards: undefined });
}

export const importStatement: Handler = (node, facts) => {
  const required = node.child("import_require_clause");
  const module = facts.module(unquote((required ?? node).field("source")));
  if (required) facts.alias(required.children[0]?.text ?? "", module);
  for (const clause of node.child("import_clause")?.children ?? []) {
    if (clause.type === "identifier") facts.alias(clause.text, facts.member(clause, module, "default"));
    if (clause.type === "namespace_import") facts.alias(clause.children[0]?.text ?? "", module);
    for (const item of clause.childrenOf("import_specifier")) {
      const name = unquote(item.field("name"));
      facts.alias(item.field("alias")?.text ?? name, facts.member(item, module, name));
    }
  }
  return undefined;
};

export const exportStatement: Handler = (node, facts) => {
  const [source, declaration, clause] = [node.field("source"), node.field("declaration"), node.child("export_clause")];
  facts.lowerAll(node.childrenOf("decorator"));
  const known = new Set(facts.scope.bindings?.keys());
  const value = facts.lower(declaration ?? node.field("value") ?? (node.child("=") && node.children[0]));
  if (facts.scope.kind !== "file") return undefined;
  const exports = exportsOf(facts);
  // Importers see a variable as it is once the whole file has run.
  const local = (name: string): Expression => facts.name({ start: exports.end, end: exports.end }, name);
  const module = source && facts.module(unquote(source));
  const declared = declaration?.field("name")?.text;
  const names = declared ? [declared] : [...(facts.scope.bindings?.keys() ?? [])].filter((name) => !known.has(name));
  if (node.child("default", "=")) facts.alias("default", declared ? local(declared) : value, exports);
  else for (const name of names) facts.alias(name, local(name), exports);
  for (const item of clause?.children ?? []) {
    const name = unquote(item.field("name"));
    facts.alias(unquote(item.field("alias")) || name, module ? facts.member(item, module, name) : local(name), exports);
  }
  const namespace = node.child("namespace_export")?.children[0];
  if (module && namespace) facts.alias(namespace.text, module, exports);
  else if (module && !clause) facts.wildcard(module, exports);
  return undefined;
};

/** `module.exports = …` and `exports.name = …`. False for any other target. */
export function assignExport(target: string, at: Span, value: Expression, facts: FactsBuilder): boolean {
  const exported = /^(?:module\.exports|exports)(?:\.(\w+))?$/.exec(target);
  if (!exported || target === "exports") return false;
  const exports = exportsOf(facts);
  facts.declare(exported[1] ?? "default", at, value, undefined, exports);
  for (const { name, value: entry } of !exported[1] && value.kind === "record" ? value.entries : []) {
    if (name) facts.declare(name, at, entry, undefined, exports);
  }
  return true;
}
