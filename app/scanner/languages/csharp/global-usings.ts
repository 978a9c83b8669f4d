import type { FileTree } from "~/scanner/engine/facts/adapter";
import { folderOf } from "~/scanner/engine/file-tree";

export const GLOBAL_USINGS = "./global usings";
const NAMED_FOR_USINGS = /(using|global|import)[^/]*\.cs$|(^|\/)Program\.cs$/i;
/** Beside the project file, every source file is read for directives, unless the project is flat and large. */
const MAX_PROJECT_ROOT_FILES = 40;

/** The nearest files above `from` that hold the project's `global using` directives. */
export function locate(specifier: string, from: string, tree: FileTree): string[] | undefined {
  if (specifier !== GLOBAL_USINGS) return undefined;
  for (let folder = folderOf(from); ; folder = folderOf(folder)) {
    const paths = [...tree.inFolder(folder), ...tree.inFolder(`${folder}/Properties`)];
    const isProject = paths.some((path) => path.endsWith(".csproj"));
    const likely = isProject && paths.length <= MAX_PROJECT_ROOT_FILES ? /\.cs$/i : NAMED_FOR_USINGS;
    const found = paths.filter((path) => likely.test(path) && tree.text(path)?.includes("global using"));
    if (found.length > 0 || !folder || isProject) return found;
  }
}

const DIRECTIVE = /\bglobal using (?:global::)?([\w.]+);/gm;
const byFolder = new WeakMap<FileTree, Map<string, string[]>>();

export function openedFor(path: string, tree: FileTree): string[] {
  const known = byFolder.get(tree) ?? new Map<string, string[]>();
  const namespaces =
    known.get(folderOf(path)) ??
    (locate(GLOBAL_USINGS, path, tree) ?? []).flatMap((file) =>
      Array.from((tree.text(file) ?? "").matchAll(DIRECTIVE), ([, name = ""]) => name),
    );
  byFolder.set(tree, known.set(folderOf(path), namespaces));
  return namespaces;
}
