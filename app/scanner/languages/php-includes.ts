// A PHP file can return a value, and most files of settings return an array.
import path from "node:path/posix";
import type { FileTree, Handler } from "../engine/facts/adapter";
import type { FactsBuilder } from "../engine/facts/builder";
import { constant, fallback } from "../engine/facts/expressions";
import { enclosing, type Assignment, type Call, type Expression } from "../engine/facts/model";
import { folderOf } from "../engine/file-tree";
import type { Project } from "../engine/project";
import type { Syntax } from "../engine/syntax";

const RETURNED = "return";
/** A specifier that starts with a dot names no library. This one is looked for in every folder above the file. */
const UPWARDS = ".../";
const INCLUDED = /^\(?\s*(?:(?:__DIR__|dirname\(__FILE__\))\s*\.\s*["']\/|["'](?!\/))([\w./-]+\.php)["']\s*\)?$/;
const SETTINGS_FOLDERS = ["config", "app/Config"];
const MAX_PATH_LENGTH = 200;

export const returnStatement: Handler = (node, facts) => {
  const [written] = node.children;
  if (!written) return undefined;
  if (enclosing(facts.scope, "function")) return facts.returns(facts.lower(written));
  return facts.declare(RETURNED, node, facts.lower(written), undefined, facts.file.root);
};

export const include: Handler = (node, facts) => {
  const [written] = node.children;
  facts.lower(written);
  const file = written && written.end - written.start < MAX_PATH_LENGTH ? INCLUDED.exec(written.text)?.[1] : undefined;
  return file ? facts.member(node, facts.module(`./${file}`), RETURNED) : undefined;
};

/** Laravel's `config("tokens.alg")` reads the key `alg` of config/tokens.php. */
export function readSetting(call: Call, node: Syntax, facts: FactsBuilder): void {
  const [setting, otherwise] = call.args.map(({ value }) => value);
  if (setting?.kind !== "constant") return;
  const [file, ...keys] = String(setting.value).split(".");
  const returned = facts.member(node, facts.module(`${UPWARDS}config/${file}.php`), RETURNED);
  const value = keys.reduce<Expression>((table, key) => facts.index(table, constant(key)), returned);
  call.meaning = otherwise ? fallback(value, otherwise) : value;
}

export function locateIncluded(specifier: string, from: string, tree: FileTree): string[] | undefined {
  const isUpwards = specifier.startsWith(UPWARDS);
  for (let folder = folderOf(from); ; folder = folderOf(folder)) {
    const file = path.join(folder, isUpwards ? specifier.slice(UPWARDS.length) : specifier);
    if (tree.has(file)) return [file];
    if (!isUpwards || !folder) return undefined;
  }
}

/** What config/NAME.php returns, in the application that holds the file `from`. */
export function returnedSettings(name: string, from: string, project: Project): Assignment[] {
  const [file] = SETTINGS_FOLDERS.flatMap(
    (folder) => locateIncluded(`${UPWARDS}${folder}/${name}.php`, from, project.tree) ?? [],
  );
  const returned = file ? project.facts(file)?.root.bindings?.get(RETURNED) : undefined;
  return returned?.assignments ?? [];
}
