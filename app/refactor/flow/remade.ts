// A folder need not be called a cache to be one: the code looks for the file, and makes it when it is not there.
import type { Node } from "web-tree-sitter";
import { branchesOf } from "../syntax/misses";
import { contains, parametersOf, type Site, statementOf, surroundingNames, unitOf, words } from "../syntax/nodes";
import type { End } from "./ends";
import type { Trace } from "./trace";
import { WORDS } from "./vocabulary";

const DERIVED =
  /\b(thumb(nail)?s?|resized?|scaled|render(ed)?|transcoded?|compiled?|previews?|(fav)?icons?|avatars?|artwork|covers?|tts|waveform)\b/;
/** A folder of one of these names holds nothing else, even under one for lasting data. */
const GENERATED = /\b(thumb(nail)?s|resized|rendered|transcoded|compiled|previews|favicons|tts|waveforms)\b/;
/** What these make can be made again from what they are given. A download or a rendered text may be the user's own copy. */
const CONVERTS = /\b(thumbnail|resize|transcode|compile|minify|synthesi[sz]e|tts|rasteri[sz]e)\b/;
const CALLEES = /\b\w+(?=\()/g;
const PUBLISHED = /\b(out(put)?(dir)?|dist|site|dest(ination)?|downloads?|media|keys?|secrets?|tokens?)\b/;
/** What is made from these comes out differently the second time. */
export const UNREPEATABLE =
  /\b(u?random|uuid\w*|guid|secrets?|tokens?|passwords?|credentials?|generate key|login|input|stdin|ask user)\b/;
/** What is passed by keyword, or said in a message, is not what gets written. */
const KEYWORDS_AND_SENTENCES = /\b\w+=[\w.]+|"[^"\n]* [^"\n]*"/g;
const UPLOADED = /\b(upload(ed)?|multipart|form file|(req|request) (files?|body))\b/;
const ASKS_ONLY = /exist|is_?file|stat|access|mtime/i;

export const isWrite = ({ kind, access }: End): boolean => kind === "file" && (access === "write" || access === "both");
/** Unknown code that is given the path of a missing file can only make it. */
export const isHandedOver = ({ kind, note }: End): boolean =>
  /^(unknown|stored)$/.test(kind) && /^is (passed|stored by)/.test(note);

/** A file whose content is the digest's input, or is handed in by the caller, may be the only copy. So is one whose source is then removed. */
function keepsGivenData({ inputs }: Trace, unit: Node, code: string): boolean {
  const given = [...inputs.map(({ node }) => node), ...parametersOf(unit)].map(({ text }) => text);
  const written = [
    ...code.matchAll(/(?:[wW]rite|outputFile|[rR]emove|unlink|[dD]elete)\w*\((?:[\w.]+, )?([\w.]+)[,)]/g),
  ].map(([, name = ""]) => name);
  return (
    UPLOADED.test(words(unit.text)) ||
    written.some((name) => given.includes(name) || given.includes(name.split(".")[0] ?? ""))
  );
}

export function isRemade(trace: Trace, check: End, uses: End[]): boolean {
  const { file, node, joinedAt } = check.flow;
  const branches = check.kind === "file" && check.access === "read" ? branchesOf(node) : undefined;
  if (!branches) return false;
  const isIn = (range: typeof branches.hit, { flow }: End): boolean =>
    [flow, ...flow.stack].some((site: Site) => site.file === file && range && contains(range, site.node));
  const makers = uses.filter((use) => (isWrite(use) || isHandedOver(use)) && isIn(branches.miss, use));
  const isRecorded = uses.some((use) => use.note.startsWith("is stored by") && !makers.includes(use));
  const missed = trace.workspace.text(file)?.slice(branches.miss.startIndex, branches.miss.endIndex) ?? "";
  if (makers.length === 0 || isRecorded || keepsGivenData(trace, unitOf(node), missed)) return false;

  // A default that is drawn on a miss may be replaced elsewhere, by a picture that somebody chose.
  const writes = uses.filter(isWrite);
  if (!writes.every((write) => isIn(unitOf(node), write))) return false;

  const last = trace.folders.filter(({ flow }) => flow.joinedAt === joinedAt);
  // `new FileInfo(path)` adds nothing to the path, and must not hide its folder.
  const isWrapped = last.every(({ text }) => text.trim() === "");
  const joins = isWrapped ? trace.folders.filter(({ flow }) => flow.file === last[0]?.flow.file) : last;
  const folder = words(joins.map(({ text }) => text.split("\n")[0]).join(" "));
  const innermost =
    words(`${folder} ${joins.map(({ flow }) => flow.labels.at(-1)).join(" ")}`)
      .split(WORDS.durable)
      .at(-1) ?? "";
  if ((WORDS.durable.test(folder) && !GENERATED.test(innermost)) || PUBLISHED.test(folder)) return false;
  const names = [check, ...joins].flatMap(({ flow }) => surroundingNames(flow.node));
  const spelled = joins.flatMap(({ flow, text }) => [flow.labels.at(-1), text.match(/"[^"\n]*"|'[^'\n]*'/g)]).join(" ");
  if (DERIVED.test(words(`${spelled} ${folder} ${names.join(" ")}`))) return true;
  if (CONVERTS.test(words(missed.match(CALLEES)?.join(" ") ?? ""))) return true;
  // A saved result: it is read where it is found, and otherwise worked out and written, here and nowhere else.
  const isReadBack = uses.some(
    (use) =>
      use.access === "read" &&
      isIn(branches.hit, use) &&
      !ASKS_ONLY.test(statementOf(use.flow.node).text.split("\n")[0] ?? ""),
  );
  return (
    isReadBack &&
    writes.length > 0 &&
    writes.every((write) => makers.includes(write)) &&
    !UNREPEATABLE.test(words(`${names.join(" ")} ${folder} ${missed.replace(KEYWORDS_AND_SENTENCES, "")}`))
  );
}
