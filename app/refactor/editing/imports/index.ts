import type { Node } from "web-tree-sitter";
import type { Workspace } from "~/refactor/workspace";
import { applyEdits, type Edit, remove } from "../edits";
import { cImports, csharpImports, goImports, javaImports, rustImports } from "./compiled";
import type { Import, ImportDialect, Imported, ParsedFile } from "./dialect";
import { javascriptImports, pythonImports } from "./scripts";

export type { Import, Imported };

const DIALECTS: Record<string, ImportDialect> = {
  c: cImports,
  cpp: cImports,
  csharp: csharpImports,
  go: goImports,
  java: javaImports,
  javascript: javascriptImports,
  python: pythonImports,
  rust: rustImports,
  typescript: javascriptImports,
};

/** Each name that the file imports, with the name that its code uses. */
export function importsOf(workspace: Workspace, path: string): Imported[] {
  const root = workspace.syntax(path);
  return workspace.memo(`imports ${path}`, () => (root && DIALECTS[workspace.language(path) ?? ""]?.list(root)) ?? []);
}

function isUsed({ path, text, root }: ParsedFile, { local = "" }: Imported, all: Imported[]): boolean {
  return [...text.matchAll(new RegExp(`(?<![\\w$])${local.replace(/\W/g, "\\$&")}(?![\\w$])`, "g"))].some(
    ({ index }) => {
      if (all.some(({ statement }) => statement.startIndex <= index && index < statement.endIndex)) return false;
      // Go names a package only before a dot. Elsewhere the word is a field, or the file's own package.
      if (path.endsWith(".go") && text[index + local.length] !== ".") return false;
      const node = root.descendantForIndex(index, index + local.length);
      // Python names types and `__all__` entries in strings.
      if (node?.type === "string_content") return node.text === local && root.type === "module";
      return (
        node !== null &&
        node.type.includes("identifier") &&
        !/(?<!\.\.)\.$/.test(text.slice(Math.max(0, index - 3), index))
      );
    },
  );
}

/** What goes with a statement: a semicolon that is no part of it, and a comment on its line. */
const TAIL = /^(;[ \t]*)?([ \t]*(\/\/|#)[^\r\n]*)?/;

function removal({ path, text }: ParsedFile, unused: Imported, all: Imported[]): Edit {
  const { statement } = unused;
  if (!all.some((other) => other !== unused && other.statement.id === statement.id)) {
    const tail = TAIL.exec(text.slice(statement.endIndex, statement.endIndex + 400))?.[0] ?? "";
    const edit = remove(path, text, {
      startIndex: statement.startIndex,
      endIndex: statement.endIndex + tail.length,
    });
    // An import that was a group of its own leaves one blank line, not two.
    const isAfterGap = /(^|\n\r?\n)$/.test(text.slice(0, edit.start));
    const gap = isAfterGap ? /^\r?\n/.exec(text.slice(edit.end, edit.end + 2))?.[0] : undefined;
    return { ...edit, end: edit.end + (gap?.length ?? 0) };
  }
  let node: Node = unused.node;
  while (node.parent?.namedChildCount === 1 || node.parent?.type === "scoped_use_list") node = node.parent;
  const [previous, next] = [node.previousNamedSibling, node.nextNamedSibling];
  if (node.nextSibling?.type === "," && next)
    return { file: path, start: node.startIndex, end: next.startIndex, text: "" };
  return { file: path, start: previous?.endIndex ?? node.startIndex, end: node.endIndex, text: "" };
}

function isPresent(wanted: Import, existing: Imported[], language: string): boolean {
  const bare = (module: string): string => module.replace(/^(node:|static )/, "").replace(/^"(.*)"$/, "<$1>");
  return existing.some((other) => {
    if (language === "java" && other.module === wanted.module.replace(/\w+$/, "*")) return true;
    // An import inside a function serves that function alone.
    if (language === "python" && other.statement.parent?.type !== "module") return false;
    return (
      bare(other.module) === bare(wanted.module) &&
      other.name === (wanted.name === "default" ? undefined : wanted.name) &&
      other.alias === wanted.alias
    );
  });
}

/** Adds the wanted imports to patched text, and removes those that the patch left unused. */
export function mendImports(workspace: Workspace, path: string, patched: string, wanted: readonly Import[]): string {
  const language = workspace.language(path) ?? "";
  const dialect = DIALECTS[language];
  const root = workspace.syntax(path);
  if (!dialect || !root) return patched;

  let text = patched;
  /** One edit at a time on a fresh tree, since neighbouring imports share commas and lines. */
  const step = (editOf: (file: ParsedFile, imports: Imported[]) => Edit | undefined): boolean => {
    const edit = workspace.withSyntax(path, text, (tree) => editOf({ path, text, root: tree }, dialect.list(tree)));
    if (edit) text = applyEdits(text, [edit]);
    return edit !== undefined;
  };
  for (const item of wanted) {
    step((file, imports) => (isPresent(item, imports, language) ? undefined : dialect.add(file, item, imports)));
  }

  // Other modules may import from a package's `__init__` what it does not use itself.
  if (path.endsWith("__init__.py")) return text;
  const before = dialect.list(root);
  const original = { path, text: workspace.text(path) ?? "", root };
  const wasUsed = new Set(
    before.filter((item) => item.local && isUsed(original, item, before)).map(({ local }) => local),
  );
  const removeNext = (file: ParsedFile, imports: Imported[]): Edit | undefined => {
    const unused = imports.find(
      (item) => wasUsed.has(item.local) && !isOnlyInBlock(item) && !isUsed(file, item, imports),
    );
    return unused && removal(file, unused, imports);
  };
  while (step(removeNext));
  return text;
}

/** Python allows no empty block. */
function isOnlyInBlock({ statement }: Imported): boolean {
  const block = statement.parent;
  return block?.type === "block" && block.namedChildren.filter(({ type }) => type !== "comment").length === 1;
}
