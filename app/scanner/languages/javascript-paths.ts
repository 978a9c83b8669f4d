// Which of the repository's files an import names.
import path from "node:path/posix";
import { parse } from "jsonc-parser";
import type { FileTree } from "../engine/facts/adapter";
import { folderOf } from "../engine/file-tree";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts"];
const SUFFIXES = ["", ...EXTENSIONS, ".json", ...EXTENSIONS.map((extension) => `/index${extension}`)];
const SOURCE_FOLDERS = ["", "src", "app"];
const USUAL_ALIAS =
  /^(?:[@~#$]\/|[@~#$](?=(?:lib|src|app|utils?|config|common|shared|constants)\b)|(?=src\/|app\/))(.+)/;
const MAX_EXTENDS = 4;

/** Patterns of specifiers, each with the paths from the repository's root that it stands for. */
type Aliases = [pattern: string, targets: string[]][];

const aliasesByTree = new WeakMap<FileTree, Map<string, Aliases>>();
const packagesByTree = new WeakMap<FileTree, Map<string, string>>();

function fileAt(target: string, tree: FileTree): string | undefined {
  // TypeScript imports a file by the name that it has once compiled.
  const stems = [target, target.replace(/\.[cm]?jsx?$/, "")];
  return stems
    .flatMap((stem) => SUFFIXES.map((suffix) => path.normalize(stem + suffix)))
    .find((file) => tree.has(file));
}

const firstFile = (targets: string[], tree: FileTree): string | undefined =>
  targets.map((target) => fileAt(target, tree)).find(Boolean);

const fieldsOf = (value: unknown): Record<string, unknown> => (value && typeof value === "object" ? { ...value } : {});
const textsOf = (value: unknown): string[] => [value].flat().filter((item) => typeof item === "string");

function readJson(file: string, tree: FileTree): Record<string, unknown> {
  try {
    return fieldsOf(parse(tree.text(file) ?? ""));
  } catch {
    // The parser forgives everything but nesting that overflows the stack, and such a file configures nothing.
    return {};
  }
}

function configuredAliases(file: string, tree: FileTree, depth = 0): Aliases {
  const config = readJson(file, tree);
  const { paths, baseUrl } = fieldsOf(config.compilerOptions);
  const base = path.join(folderOf(file), ...textsOf(baseUrl));
  const own = Object.entries({ ...fieldsOf(paths), ...(baseUrl !== undefined && { "*": "*" }) });
  const parents = depth < MAX_EXTENDS ? textsOf(config.extends).slice(0, MAX_EXTENDS) : [];
  return [
    ...own.map(([pattern, to]): Aliases[number] => [pattern, textsOf(to).map((target) => path.join(base, target))]),
    ...parents
      .flatMap((parent) => fileAt(path.join(folderOf(file), parent), tree) ?? [])
      .flatMap((parent) => configuredAliases(parent, tree, depth + 1)),
  ];
}

/** Those of the nearest tsconfig.json or jsconfig.json. */
function aliasesIn(folder: string, tree: FileTree): Aliases {
  const known = aliasesByTree.get(tree) ?? new Map<string, Aliases>();
  let aliases = known.get(folder);
  if (aliases) return aliases;
  const file = ["tsconfig.json", "jsconfig.json"].map((name) => path.join(folder, name)).find((name) => tree.has(name));
  aliases = file ? configuredAliases(file, tree) : folder ? aliasesIn(folderOf(folder), tree) : [];
  aliasesByTree.set(tree, known.set(folder, aliases));
  return aliases;
}

function byConfiguredAlias(specifier: string, from: string, tree: FileTree): string | undefined {
  // `crypto` is Node's module even beside a crypto.ts, and so is any library that an alias only swaps for a shim.
  if (/^[\w.:-]+$/.test(specifier)) return undefined;
  const candidates = aliasesIn(folderOf(from), tree).flatMap(([pattern, targets]) => {
    const [start = "", end] = pattern.split("*");
    if (end === undefined) return pattern === specifier ? targets : [];
    if (!specifier.startsWith(start) || !specifier.endsWith(end)) return [];
    return targets.map((target) => target.replace("*", () => specifier.slice(start.length, -end.length || undefined)));
  });
  return firstFile(candidates, tree);
}

/** Folders by package name. Only scoped names count, since a copy of a library keeps the library's plain name. */
function workspacePackages(tree: FileTree): Map<string, string> {
  let folders = packagesByTree.get(tree);
  if (folders) return folders;
  packagesByTree.set(tree, (folders = new Map()));
  for (const file of tree.named("package.json")) {
    if (/(^|\/)(node_modules|vendor|third[-_]?party)\//.test(file)) continue;
    const [name] = textsOf(readJson(file, tree).name);
    if (name) folders.set(name, folderOf(file));
  }
  return folders;
}

function inWorkspace(specifier: string, tree: FileTree): string | undefined {
  const [, name, rest = "index"] = /^(@[^/]+\/[^/]+)(?:\/(.+))?$/.exec(specifier) ?? [];
  const folder = name && workspacePackages(tree).get(name);
  if (!folder) return undefined;
  const inner = rest.replace(/^(dist|build)\//, "");
  return firstFile([path.join(folder, "src", inner), path.join(folder, rest), path.join(folder, "lib", inner)], tree);
}

/** A bundler's aliases are set in code, so `@/x`, `~/x` and `src/x` are looked for under the usual source folders. */
function byUsualAlias(specifier: string, from: string, tree: FileTree): string | undefined {
  const inner = USUAL_ALIAS.exec(specifier)?.[1];
  for (let folder = folderOf(from); inner; folder = folderOf(folder)) {
    const file = firstFile(
      SOURCE_FOLDERS.map((source) => path.join(folder, source, inner)),
      tree,
    );
    if (file || !folder) return file;
  }
  return undefined;
}

const COPIED =
  /\/(bcryptjs|jsonwebtoken|jws|jwa|crypto-js|tweetnacl|sjcl|spark-md5|jsencrypt|jsrsasign|openpgp|elliptic)(\/index)?(\.min)?(\.[cm]?js)?$/;

/** The library that a relative import names a copy of. A project's own wrapper of that name has no licence beside it. */
export function copiedLibrary(specifier: string, from: string, tree: FileTree): string | undefined {
  const [, name, , minified] = (specifier.startsWith(".") && COPIED.exec(specifier)) || [];
  if (!name) return undefined;
  const folder = path.join(folderOf(from), specifier.replace(COPIED, "/$1"));
  const isCopy = minified ?? (/(^|\/)(vendor|third[-_]?party)\//.test(folder) || tree.has(`${folder}/LICENSE`));
  return isCopy ? name : undefined;
}

export function locateScript(specifier: string, from: string, tree: FileTree): string[] | undefined {
  if (copiedLibrary(specifier, from, tree)) return undefined;
  const file = specifier.startsWith(".")
    ? fileAt(path.join(folderOf(from), specifier), tree)
    : (byConfiguredAlias(specifier, from, tree) ?? inWorkspace(specifier, tree) ?? byUsualAlias(specifier, from, tree));
  return file ? [file] : undefined;
}
