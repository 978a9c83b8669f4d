import type { DetectionContext } from "../detector";
import type { FileTree } from "./facts/adapter";

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));
export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

function groupPaths(paths: readonly string[], keyOf: (path: string) => string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const path of paths) if (!groups.get(keyOf(path))?.push(path)) groups.set(keyOf(path), [path]);
  return groups;
}

export function createFileTree({ paths, read }: DetectionContext): FileTree {
  const all = new Set(paths);
  const texts = new Map<string, string | undefined>();
  let byFolder: Map<string, string[]> | undefined;
  let byName: Map<string, string[]> | undefined;
  return {
    has: (path) => all.has(path),
    inFolder: (folder) => (byFolder ??= groupPaths(paths, folderOf)).get(folder) ?? [],
    named: (name) => (byName ??= groupPaths(paths, baseName)).get(name) ?? [],
    text: (path) => (texts.has(path) ? texts : texts.set(path, read(path)?.text)).get(path),
  };
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.charCodeAt(length) === b.charCodeAt(length)) length++;
  return a.lastIndexOf("/", length - 1) + 1;
}

/** Those that share most folders with `from` first, since a repository may hold several projects. */
export function nearestFirst(paths: readonly string[], from: string): string[] {
  if (paths.length < 2) return [...paths];
  return paths
    .map((path) => ({ path, shared: sharedLength(path, from) }))
    .sort((a, b) => b.shared - a.shared)
    .map(({ path }) => path);
}

export const stemOf = (path: string): string => baseName(path).replace(/\.\w+$/, "");

/** What importers call a file. */
export function moduleNameOf(path: string): string {
  const stem = stemOf(path);
  return /^(index|__init__|mod|lib)$/.test(stem) ? baseName(folderOf(path)) : stem;
}
