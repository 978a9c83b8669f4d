// Where a name can be seen from.
import path from "node:path";
import type { Node } from "web-tree-sitter";
import type { Workspace } from "../workspace";
import { BLOCKS, CLASSES, FUNCTIONS, MEMBERS } from "./node-types";
import { ancestor, contains, field, occurrences, ownerOf, ownerType, type Site } from "./nodes";
import { isConstruction, structEntry, type Write, writeAt } from "./writes";

function scopeOf({ file, holder, parameter }: Write): Node {
  if (parameter) return parameter.definition;
  const isFunctionWide =
    /\.(py|pyw|php|rb)$/.test(file) ||
    holder.tree.rootNode.type === "module" ||
    (/\.[cm]?[jt]sx?$/.test(file) && holder.parent?.type === "variable_declaration");
  let scope = BLOCKS.has(holder.type) && !isFunctionWide ? holder : holder.parent;
  for (; scope?.parent; scope = scope.parent) {
    // C#'s `out var` in a condition lives on after the statement.
    if (scope.type === "if_statement" && holder.type === "declaration_expression") continue;
    if (FUNCTIONS.has(scope.type) || CLASSES.has(scope.type) || (!isFunctionWide && BLOCKS.has(scope.type))) break;
  }
  return scope ?? holder;
}

/** A bare use of a name, as opposed to a member, a label or a type. */
export function isBare(node: Node): boolean {
  if (node.type === "type_identifier" && isConstruction(node.parent?.parent?.parent)) return true;
  if (ownerOf(node) || structEntry(node) || /^(property|type|package)_identifier$/.test(node.type)) return false;
  const parent = node.parent;
  if (parent?.type === "method_invocation" || FUNCTIONS.has(parent?.type ?? "")) {
    return parent?.type === "property_declaration" || field(parent ?? node, "name")?.id !== node.id;
  }
  return !(/^(keyword_argument|argument)$/.test(parent?.type ?? "") && field(parent ?? node, "name")?.id === node.id);
}

/** In Rust and Go a new variable begins after its declaration, so `let text = text.trim()` reads the outer one. */
function isBefore(use: Node, { file, node, holder, parameter }: Write): boolean {
  const isInOrder = /^(let_(declaration|condition)|short_var_declaration|range_clause)$/.test(holder.type);
  return isInOrder && !parameter && /\.(rs|go)$/.test(file) && !contains(node, use) && use.startIndex < holder.endIndex;
}

/** The innermost scope that declares the name and holds this use. */
export function declaringScope(workspace: Workspace, { file, node }: Site, name: string): Node | undefined {
  const scopes = workspace.memo(`scopes ${file} ${name}`, () =>
    occurrences(workspace, file, name)
      .flatMap((occurrence) => (isBare(occurrence) && writeAt({ file, node: occurrence })) || [])
      .filter(({ declares }) => declares)
      .map((write) => ({ write, scope: scopeOf(write) }))
      .sort(({ scope: a }, { scope: b }) => a.endIndex - a.startIndex - (b.endIndex - b.startIndex)),
  );
  return scopes.find(({ write, scope }) => contains(scope, node) && !isBefore(node, write))?.scope;
}

export function isLocal(workspace: Workspace, site: Site): boolean {
  const scope = declaringScope(workspace, site, site.node.text);
  return Boolean(scope?.parent) && !CLASSES.has(scope?.type ?? "");
}

/** `this`, `self`, or a Go method's receiver. */
export function isSelf(owner: Node): boolean {
  if (/^(\$?this|self|cls)$/.test(owner.text)) return true;
  const receiver = field(ancestor(owner, new Set(["method_declaration"])) ?? owner, "receiver");
  return receiver?.firstNamedChild?.firstNamedChild?.text === owner.text;
}

/** The whole of `object.name`, given the name. */
export function wholeUse(name: Node): Node {
  let node = name;
  if (ownerOf(name)) while (node.parent && !MEMBERS.has(node.type)) node = node.parent;
  return node;
}

/** The files from which a name declared in `file` can be seen. */
export function filesThatSee(
  workspace: Workspace,
  file: string,
  name: string,
  declaration: Node | undefined,
): readonly string[] {
  const language = workspace.language(file) ?? "";
  const files = workspace.filesMentioning(name, language);
  if (language === "go" && /^[a-z_]/.test(name))
    return files.filter((other) => path.dirname(other) === path.dirname(file));
  const head = declaration
    ? workspace
        .text(file)
        ?.slice(declaration.startIndex - declaration.startPosition.column, declaration.startIndex + 80)
        .split(name)[0]
    : "";
  const isPrivate = /^(c|cpp)$/.test(language)
    ? /\bstatic\b/.test(head ?? "") && !/\.h/.test(file)
    : (/\bprivate\b/.test(head ?? "") && !/\bpartial\s+class\b/.test(workspace.text(file) ?? "")) ||
      name.startsWith("#");
  return isPrivate ? [file] : files;
}

export function typeOfMethodAround(node: Node): string | undefined {
  const definition = ancestor(node, FUNCTIONS);
  return definition && ownerType(definition);
}
