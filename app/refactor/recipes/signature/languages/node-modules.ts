import type { Node } from "web-tree-sitter";
import { importsOf } from "~/refactor/editing/imports";
import { isCommonJs } from "~/refactor/editing/imports/scripts";
import { type Piece, Unsupported } from "~/refactor/keys/code-patch";
import type { Workspace } from "~/refactor/workspace";
import { beside, type Editing, type Migration, relativeTo } from "../dialect";
import { homeFor, moduleOf } from "../home";
import { compositeSource, type Target } from "../target";

export const isTypeScript = (file: string): boolean => /\.[cm]?tsx?$/.test(file);

/** How the file can name one of `node:crypto`'s functions, with an import if it needs one. */
function cryptoName({ patch, program }: Migration, node: Node, name: string): string {
  const file = program.fileOf(node);
  const imports = importsOf(program.workspace, file).filter(
    ({ module, statement }) => /^(node:)?crypto$/.test(module) && !statement.text.startsWith("import type"),
  );
  const [named, whole] = [imports.find((item) => item.name === name), imports.find((item) => !item.name)];
  if (named?.local || whole) return named?.local ?? `${whole?.local}.${name}`;
  const isTaken = program.flowOf(file).references.some((item) => !item.object && item.name === name);
  const alias =
    isTaken || program.flowOf(file).declarations.some((item) => item.name === name) ? `${name}Bytes` : undefined;
  patch.imports.push({ file, module: "node:crypto", name, alias });
  return alias ?? name;
}

export function asCommonJs(source: string): string {
  const names = [...source.matchAll(/^export (?:async )?\w+ (\w+)/gm)].map(([, name]) => name);
  const body = source
    .replace(/^import \* as (\w+) from (".*");/gm, "const $1 = require($2);")
    .replace(/^export /gm, "");
  return `${body}\nmodule.exports = { ${names.join(", ")} };\n`;
}

/** The ending that this project's TypeScript puts on a relative import. */
export function typeScriptEnding({ program: { workspace } }: Pick<Editing, "program">): string {
  const specifiers = workspace
    .sourceFiles("typescript")
    .filter(isTypeScript)
    .slice(0, 50)
    .flatMap((file) => /\bfrom ["']\.\.?\/[^"']*?(\.[jt]s)?["']/.exec(workspace.text(file) ?? "")?.slice(1, 2) ?? []);
  if (specifiers.length > 0) return specifiers[0] ?? "";
  return workspace.paths.some((file) => /(^|\/)tsconfig.*\.json$/.test(file)) ? ".js" : ".ts";
}

/** A helper file, in both languages. */
export interface Script {
  name: string;
  alias: string;
  typescript: string;
  javascript: string;
  /** The helpers that it imports, as `./name`. */
  needs?: Script[];
}

export const compositeScript = (target: Target): Script => ({
  name: "composite-signature",
  alias: "composite",
  typescript: compositeSource("typescript", target),
  javascript: compositeSource("javascript", target),
});

export const compositeAt = (migration: Migration, node: Node): string =>
  scriptAt(migration, node, compositeScript(migration.target));

/**
 * The ending and the kind of module of a JavaScript helper for these files. It takes their own ending where they agree,
 * since a build that compiles `.js` files may rename or leave out any other.
 */
export function scriptKindFor(workspace: Workspace, files: string[]): { ending: string; isCommon: boolean } {
  const kinds = files.map((file) => {
    const root = workspace.syntax(file);
    return !root || isCommonJs(file, root);
  });
  const isCommon = kinds.includes(true);
  const isAlike = files.every((file) => /\.jsx?$/.test(file)) && kinds.every((kind) => kind === isCommon);
  return { ending: isAlike ? ".js" : isCommon ? ".cjs" : ".mjs", isCommon };
}

/** Adds a helper and its import, and gives the name that the file knows it by. */
export function scriptAt(editing: Editing, node: Node, script: Script): string {
  const { patch, program, group } = editing;
  const file = program.fileOf(node);
  const rootOf = (other: string): string => moduleOf(editing, other, "package.json");
  const home = homeFor(editing, file, rootOf);
  if (isTypeScript(file) !== isTypeScript(home))
    throw new Unsupported(node, "is used from both JavaScript and TypeScript, which cannot share one helper file");
  const users = [...group.sites].flatMap((site) => (rootOf(site.file) === rootOf(home) ? site.file : []));
  const { ending, isCommon } = isTypeScript(home)
    ? { ending: ".ts", isCommon: false }
    : scriptKindFor(program.workspace, users);
  const imported = ending === ".ts" ? typeScriptEnding(editing) : ending;
  for (const { name, typescript, javascript } of [script, ...(script.needs ?? [])]) {
    const source = (ending === ".ts" ? typescript : javascript).replace(
      /^(import .* "\.\/[\w-]+)"/gm,
      `$1${imported}"`,
    );
    patch.addFile(beside(home, name) + ending, isCommon ? asCommonJs(source) : source);
  }
  const module = relativeTo(file, beside(home, script.name)).replace(/^(?!\.)/, "./") + imported;
  patch.imports.push({ file, module, alias: script.alias });
  return script.alias;
}

/** With no digest named, Node signs with whatever key it is given, so an old key would pass unnoticed. */
export function guarded(migration: Migration, node: Node, key: Piece): Piece[] {
  const { patch, program, target, isHybrid, mayGetOldKey } = migration;
  if (isHybrid || migration.pairAt || !mayGetOldKey) return [key];
  const file = program.fileOf(node);
  const [name, type] = [
    `require${target.kind === "ml-dsa" ? "MlDsa" : "SlhDsa"}${target.set}`,
    target.name.toLowerCase(),
  ];
  const [signature, cast] = isTypeScript(file) ? ["<Key>(key: Key): Key", " as string"] : ["(key)", ""];
  patch.append(file, `function ${name}`, [
    "/** Node would also accept a key of the old kind here, and use the old algorithm with it. */",
    `function ${name}${signature} {`,
    "\tconst { asymmetricKeyType } = Object(key).key ?? key;",
    `\tconst type = asymmetricKeyType ?? ${cryptoName(migration, node, "createPublicKey")}(key${cast}).asymmetricKeyType;`,
    `\tif (type !== "${type}") throw new Error(\`Expected an ${target.name} key, but got \${type}\`);`,
    "\treturn key;",
    "}",
  ]);
  return [`${name}(`, key, ")"];
}

/** A one-shot call of `sign` or `verify`: its callee, and the arguments ahead of the message. */
export function oneShot(migration: Migration, node: Node, name: string): [callee: string, ...args: string[]] {
  if (migration.pairAt) return [migration.pairAt(node, name)];
  return migration.isHybrid ? [`${compositeAt(migration, node)}.${name}`] : [cryptoName(migration, node, name), "null"];
}

export const chunkListType = (file: string): string => (isTypeScript(file) ? " as Buffer[]" : "");
