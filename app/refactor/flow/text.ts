// A value that is joined with other text.
import type { Node } from "web-tree-sitter";
import { STRINGS } from "../syntax/node-types";
import { type Call, callOf, field, isBlank, keyOf, surroundingNames, words } from "../syntax/nodes";
import { textWithSources } from "../syntax/variables";
import { endsAsColour } from "./colours";
import { kindOfPath } from "./folders";
import { makesUnique } from "./fresh";
import { type Access, quoted } from "./ends";
import { fileNameOf, type Flow, isAboutCache, withStep, withLabel } from "./flow";
import type { Trace } from "./trace";
import { SENTENCE, SPEAKS_HTTP, WEAK_HASH_NAME, WORDS } from "./vocabulary";

export const SOCKET_NOTE = "names a socket or a process's file, which another process finds by that name";

const URL_TEXT = /\b(https?|wss?):\/\/|[?&][\w-]+=/;
const PATH_TEXT = /\/|\\\\|^["'`]?[^\s"'`]*\.[a-z]{2,7}["'`]?$|[sS]ep(arator)?\b/m;
const CACHE_BUSTER = /^[^:]*(\?(v|ver|rev|_|cb|(cache_?)?bust(er)?)=|\.(css|m?js|png|svg|ico)\?(\w+=)?)/;
const LONE_PARAMETER = /^[^:?&]*\?(h|t|r|hash|version)=[^?&=]*$/;
const ASSETS = /\b(static|assets?|sprites?|css|stylesheets?|bundles?|cache (break|bust)\w*)\b/;
const BUNDLE_NAME = /^["'`]?(\S*[.-](%s|\{\w*\}))?(\.min)?\.(m?js|css)["'`]?$/m;
const FOLDER_NEXT = /\/|\\\\|\bsep(arator)?\b/i;
const CHECKSUM_EXTENSION = /^(%s)?\.(md5|sha1)(sum)?$/i;
const CSS_COLOUR = /^["'`f$]*(#([%{$]|["'`]?$)|(hsl|rgb)a?\()/;

function literalsIn(nodes: Node[]): string {
  return nodes
    .flatMap((node) =>
      /string_(content|fragment|literal_content)/.test(node.type) || STRINGS.has(node.type)
        ? [node]
        : node.descendantsOfType([...STRINGS]),
    )
    .filter((node) => !/^(createHash|getInstance)$/.test(callOf(node.parent?.parent)?.name ?? ""))
    .map(({ text }) => text)
    .join("\n");
}

/** What follows the value in the joined text. Of a format, that is all after its first placeholder. */
function textAfter(whole: Node, value: Node, others: Node[]): string {
  const format = others.find(({ type, endIndex }) => STRINGS.has(type) && endIndex <= value.startIndex)?.text ?? "";
  const outer = whole.parent?.type === whole.type ? whole.parent : whole;
  return format.replace(/^[^%{]*/, "") + outer.text.slice(value.endIndex - outer.startIndex);
}

/** Whether the joined text starts with something else. A format may start with the value's own placeholder. */
function followsText(whole: Node, before: Node[]): boolean {
  const [first] = before.filter(({ type }) => type !== "string_start");
  const isFormat = callOf(whole) !== undefined || field(whole, "operator")?.text === "%";
  if (!isFormat) return first !== undefined && !isBlank(first);
  return /^(Sprintf|format|)$/i.test(callOf(whole)?.name ?? "") && /^["'`]\w/.test(first?.text ?? "");
}

/** Whether a further part of the path follows the value. */
function endsInFolder({ node, isInFolder }: Flow, whole: Node, others: Node[], joinsPath: boolean): boolean {
  const last = others.findLast((other) => other.startIndex > node.startIndex);
  if (others.some(({ text }) => /["'`/]\.\.|^["'`]\.?["'`]$/.test(text))) return false;
  const isArgument = joinsPath && last !== undefined && !/^(Sprintf|format|with_\w+)$/.test(callOf(whole)?.name ?? "");
  return Boolean(isInFolder) || isArgument || (last !== undefined && /^["'`]?\/[\w.-]+["'`]?$/.test(last.text));
}

/** The value is the whole query of an address, in code that is about a page's own files. */
function tagsAsset({ node }: Flow, literals: string, own: string): boolean {
  return LONE_PARAMETER.test(literals) && ASSETS.test(words(`${own} ${surroundingNames(node).join(" ")}`));
}

/** The value is joined with other text: into a path, a URL, a message or a longer key. */
export function combine(trace: Trace, flow: Flow, node: Node, others: Node[], joinsPath = false): void {
  const own = others.map(({ text }) => text.slice(0, 400)).join("\n");
  const literals = literalsIn(others);
  const before = others.filter((other) => other.startIndex < flow.node.startIndex);
  const sources = before
    .map((other) => textWithSources(trace.workspace, { file: flow.file, node: other }, 2))
    .join("\n");
  // A digest that names a folder gathers files from every run, whatever those are called.
  const isFolder = joinsPath || flow.isPath || FOLDER_NEXT.test(textAfter(node, flow.node, others));
  const isUnique =
    flow.isUnique || (!isFolder && others.some((other) => makesUnique(trace.workspace, { ...flow, node: other })));
  const isInFolder = endsInFolder(flow, node, others, joinsPath);
  const hasPrefix = flow.hasPrefix || followsText(node, before);
  const next = withLabel({ ...flow, slots: [], isUnique }, literals);
  const isMessage = flow.isMessage || SENTENCE.test(literals);
  const isCacheKey = /^["'`]?[\w:.-]*cache/i.test(literals) && !literals.includes("/");

  if (CSS_COLOUR.test(literals) && flow.isCut && endsAsColour(trace, flow, "colour")) return;
  const isRemote = /^\W*\w*\b(https?|wss?):\/\//m.test(sources);
  if (
    (CACHE_BUSTER.test(literals) || tagsAsset(flow, literals, own)) &&
    !isRemote &&
    !/\b(api|endpoint)\b/.test(words(own))
  )
    return trace.end(next, "version", "is added to a URL to refresh browsers' caches");
  if (
    flow.isCut &&
    !isRemote &&
    BUNDLE_NAME.test(literals) &&
    !flow.settled &&
    !WORDS.cache.test(words(`${own} ${sources}`))
  )
    return trace.end(next, "version", "is part of a script's or a style sheet's name, to refresh browsers' caches");
  const isUrl = ({ text }: Node): boolean => /^[\w.>-]+$/.test(text) && /\b(url|uri|endpoint)\b/.test(words(text));
  const hasBase =
    /(url|uri|endpoint)\W*$/i.test(before[0]?.text ?? "") ||
    (!joinsPath && before.some(isUrl) && !WORDS.folder.test(words(own)) && !WORDS.cache.test(words(own)));
  const startsWithUrl = isRemote || (hasBase && literals.includes("/"));
  if (!isMessage && (URL_TEXT.test(literals) || (startsWithUrl && !isCacheKey && !flow.settled))) {
    const isSent = isRemote || /:\/\//.test(literals) || SPEAKS_HTTP.test(trace.workspace.text(flow.file) ?? "");
    return trace.end(withLabel(next, sources), isSent ? "request" : "response", "is put in a URL", { how: "url" });
  }
  const label =
    !isMessage &&
    new RegExp(`[^"'\`\n]*(${WEAK_HASH_NAME.source})[^"'\`\n]*`, "i").exec(
      literals.replace(/\{[^}]*\}/g, (field) => (/^\{(MD5|SHA1?)\}$/.test(field) ? field : "")),
    )?.[0];
  if (label && flow.isPath && CHECKSUM_EXTENSION.test(label))
    trace.end(next, "labelled", `is in the name of a ${quoted(label)} file`, { weakSign: "checksum file" });
  else if (label)
    trace.end(next, "labelled", `travels beside the algorithm's name, in ${quoted(label)}`, { name: label });

  // A sentence that mentions a path is no path, and its words name no folder.
  if (flow.isPath && isMessage && !joinsPath && /\b[A-Za-z]{3,} [A-Za-z]{3,} /.test(literals))
    return trace.move(next, node, { isMessage });
  const isPath =
    flow.isPath ||
    joinsPath ||
    (!isMessage &&
      !/\/\*|\/\/ |<\/|\bW\//.test(literals) &&
      (PATH_TEXT.test(literals) ||
        /'\/'\)?$/.test(before.at(-1)?.text ?? "") ||
        WORDS.folder.test(words(before.map(({ text }) => text).join(" ")))));
  const joinedAt = keyOf({ file: flow.file, node });
  const fate = trace.fates.get(joinedAt);
  const isRemade = fate === "cache";
  const isOpen = isPath && !flow.settled;
  const kind = isOpen && (fate ?? kindOfPath(trace, { ...flow, node }, before, own, sources));
  if (isPath && !kind) trace.folders.push({ flow: { ...next, node, joinedAt }, text: `${own}\n${sources}` });
  if (!kind)
    return trace.move(next, node, { isPath, isInFolder, hasPrefix, isMessage, joinedAt, joinedAs: keyOf(flow) });
  if (/\.(sock(et)?|pid)\b/.test(`${own} ${flow.labels.at(-1)}`)) return trace.end(next, "unknown", SOCKET_NOTE);
  // A part's name, as in `request.path`, does not make a cache's key a file's name.
  const isKey =
    kind === "cache" &&
    !(isRemade || flow.isPath || joinsPath || PATH_TEXT.test(literals)) &&
    /\bkey\b/.test(words(surroundingNames(node).join(" ")));
  const settled = {
    kind,
    isRemade,
    isKey,
    step: flow.trail.length,
    folder: words(before[0]?.text ?? own).replace(/^ ?(self|this) /, ""),
  };
  const note = isRemade
    ? "Made into a path"
    : `Made part of a ${kind === "temp" ? "temporary path" : isKey ? "cache's key" : "cache's path"}`;
  const placed = { ...withStep(next, { kind: "placed", name: isKey ? "key" : "path", note }), settled };
  trace.folders.push({ flow: placed, text: `${own}\n${sources}` });
  trace.end(placed, kind, note, { access: fate ? "both" : "none" });
  trace.move(placed, node, { isPath, isInFolder });
}

/** The value, or a path made from it, names a file. */
export function useAsFileName(trace: Trace, flow: Flow, access: Access): void {
  if (flow.settled) return trace.end(flow, "file", "", { access });
  if (isAboutCache(flow)) {
    const meeting = `cache in ${flow.file}`;
    return trace.end(flow, "cache", "names a file of a cache", { access, meeting, presumedStore: "files" });
  }
  trace.end(flow, "file", "names a file that may outlive the program", { access, meeting: `files of ${flow.file}` });
}

export function takeFileName(trace: Trace, flow: Flow, { name, node }: Call): void {
  const change = fileNameOf(flow, name);
  if (change) trace.move(flow, node, change);
}
