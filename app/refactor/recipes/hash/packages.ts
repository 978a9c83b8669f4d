// JavaScript packages in which SHA-256 is missing, or is not chosen by a name.
import path from "node:path";
import type { Node } from "web-tree-sitter";
import { insert } from "~/refactor/editing/edits";
import { type Imported, importsOf } from "~/refactor/editing/imports";
import { resultsOf } from "~/refactor/flow/results";
import { MEMBERS, NAMES } from "~/refactor/syntax/node-types";
import { callOf, field, parts, type Site } from "~/refactor/syntax/nodes";
import { textWithSources } from "~/refactor/syntax/variables";
import type { Workspace } from "~/refactor/workspace";
import { Declined, type Draft } from "./draft";
import { importOf, requireFree } from "./imported";

const NODE_MODULES =
  /^(node[:-]|(fs|fs-extra|os|path|crypto|https?|net|child_process|worker_threads|express|koa|fastify|@nestjs)(\/|$))/;
const TEXT =
  /^[`"']|[`"']$|^JSON\.stringify\(|^String\(|\.(join|toString|trim|to(Lower|Upper)Case)\([^()]*\)$|\breadFile(Sync)?\(/;
const JS_SHA256_VERSION = "0.11.1";

/** The packages that have no SHA-256, and those of their members that give the digest in hex. "" is the import itself. */
const HEX_CALLS: Record<string, string[]> = {
  md5: [""],
  sha1: [""],
  "md5-hex": [""],
  "blueimp-md5": [""],
  "js-md5": ["", "hex"],
  "js-sha1": ["", "hex"],
  "spark-md5": ["hash"],
  "ts-md5": ["hashStr", "hashAsciiStr"],
};
/** These hash the text of whatever they are given, a buffer too. */
const TAKES_TEXT = /^(blueimp|spark|ts)-/;

function manifestOf(workspace: Workspace, file: string): string | undefined {
  const folder = path.posix.dirname(file);
  const manifest = path.posix.join(folder, "package.json");
  if (workspace.has(manifest)) return manifest;
  return folder === "." ? undefined : manifestOf(workspace, folder);
}

const importsNode = (workspace: Workspace, file: string): boolean =>
  importsOf(workspace, file).some(({ module }) => NODE_MODULES.test(module));

function runsOnNode(workspace: Workspace, file: string): boolean {
  if (importsNode(workspace, file)) return true;
  if (/\b(window|document)\./.test(workspace.text(file) ?? "")) return false;
  const manifest = workspace.text(manifestOf(workspace, file) ?? "") ?? "";
  const isServer =
    /"(express|koa|fastify|@nestjs\/core)" *:/.test(manifest) &&
    !/"(react|vue|svelte|@angular\/core|jquery|webpack|vite|browserify|rollup|esbuild)" *:/.test(manifest);
  // What a file loads runs where it does.
  const loadsNode = ({ module, statement }: Imported): boolean =>
    module.startsWith(".") &&
    !/\btype /.test(statement.text) &&
    ["", ".js", "/index.js"]
      .map((ending) => path.posix.join(path.posix.dirname(file), module) + ending)
      .some((other) => workspace.has(other) && importsNode(workspace, other));
  return isServer || importsOf(workspace, file).some(loadsNode);
}

function isText(workspace: Workspace, site: Site): boolean {
  const saysText = (value: Site): boolean =>
    textWithSources(workspace, value, 1)
      .split("\n")
      .some((line) => TEXT.test(line));
  const results = resultsOf(workspace, site);
  return saysText(site) || (results.length > 0 && results.every(saysText));
}

/** The old packages turn any value into text, and the new ones throw on a number or an object. */
function passAsText(draft: Draft, site: Site, keepsBuffers: boolean): void {
  const { file, node } = site;
  if (/\.[cm]?tsx?$/.test(file) || isText(draft.workspace, site)) return;
  if (keepsBuffers && !NAMES.has(node.type) && !(MEMBERS.has(node.type) && !node.text.includes("(")))
    throw new Declined("Node's hash takes only strings and buffers, and this input may be neither", site);
  const buffer = keepsBuffers ? `Buffer.isBuffer(${node.text}) ? ${node.text} : ` : "";
  draft.edits.push(insert(file, node.startIndex, `${buffer}String(`), insert(file, node.endIndex, ")"));
}

/** A browser's own SHA-256 is asynchronous, so its code needs a package. */
function dependOnJsSha256(draft: Draft, site: Site, module: string): void {
  const manifest = manifestOf(draft.workspace, site.file);
  const text = draft.workspace.text(manifest ?? "") ?? "";
  if (text.includes('"js-sha256"')) return;
  const old = new RegExp(`([ \\t]*)"${module}" *: *"[^/"]*"`).exec(text);
  if (!manifest || !old)
    throw new Declined(
      `The ${module} package has no SHA-256, and no package.json lists it for another to replace`,
      site,
    );
  const gap = text[old.index - 1] === "\n" ? "\n" : "";
  draft.edits.push(insert(manifest, old.index, `${old[1]}"js-sha256": "^${JS_SHA256_VERSION}",${gap}`));
  const note = "Run the package manager's install, which updates the lock file.";
  draft.requirements.push({ kind: "dependency", name: "js-sha256", version: JS_SHA256_VERSION, note });
  draft.caution = `${module} has no SHA-256 and this code may run in a browser, so the patch adds js-sha256 to ${manifest}. ${note}`;
}

/** Moves a call of a package that has only MD5 or SHA-1 to Node's own hash, or else to js-sha256. */
export function swapSinglePurposePackage(draft: Draft, site: Site): boolean {
  const { file } = site;
  const language = draft.workspace.language(file) ?? "";
  const call = callOf(site.node);
  const callee = field(site.node, "function", "constructor");
  const module = callee && importOf(draft, { file, node: call?.receiver ?? callee })?.module;
  if (!call || !callee || !module || !Object.hasOwn(HEX_CALLS, module) || !/script$/.test(language)) return false;
  const [input, ...more] = call.args;
  const member = call.receiver && !/^(md5|sha1|default)$/.test(call.name) ? call.name : "";
  if (!input || more.length > 0 || !HEX_CALLS[module]?.includes(member) || input.type === "spread_element")
    throw new Declined(`The ${module} package has no SHA-256, and only a call that gives hex can be moved`, site);
  const isNode = runsOnNode(draft.workspace, file);
  const [name, from] = isNode ? ["createHash", "node:crypto"] : ["sha256", "js-sha256"];
  requireFree(draft, site, name, from.replace("node:", ""));
  if (!isNode) dependOnJsSha256(draft, site, module);
  draft.imports.push({ file, module: from, name });
  draft.replace({ file, node: callee }, isNode ? 'createHash("sha256").update' : name);
  // js-sha256 takes what js-md5 does.
  if (isNode || !module.startsWith("js-")) passAsText(draft, { file, node: input }, isNode && !TAKES_TEXT.test(module));
  if (isNode) draft.edits.push(insert(file, call.node.endIndex, '.digest("hex")'));
  return true;
}

function addAlgorithm(draft: Draft, site: Site, input: Node, options: Node | undefined): void {
  const { file } = site;
  if (!options) return void draft.edits.push(insert(file, input.endIndex, ', { algorithm: "sha256" }'));
  const [first] = options.type === "object" ? parts(options) : [];
  if (!first || parts(options).some(({ type }) => type !== "pair"))
    throw new Declined("object-hash's options are not all written at this call", site);
  draft.edits.push(insert(file, first.startIndex, 'algorithm: "sha256", '));
}

/** object-hash means SHA-1 unless its options say otherwise, and has no `SHA256` beside its `MD5`. */
export function swapObjectHash(draft: Draft, site: Site): boolean {
  const call = callOf(site.node);
  const callee = field(site.node, "function");
  const module = callee && { ...site, node: call?.receiver ?? callee };
  const imported = module && importOf(draft, module);
  const [input, options] = call?.args ?? [];
  if (!call || !callee || !module || imported?.module !== "object-hash" || !input) return false;
  if (/\balgorithm\b/.test(options?.text ?? "")) return false;
  if ((imported.name ?? "default") !== "default" || (call.receiver && !/^(MD5|sha1)$/.test(call.name)))
    throw new Declined(`object-hash has no SHA-256 counterpart of \`${call.name}\``, site);
  if (call.receiver) draft.replace({ ...site, node: callee }, module.node.text);
  addAlgorithm(draft, site, input, options);
  return true;
}
