// Whether a path is in a temporary folder or a cache.
import type { Node } from "web-tree-sitter";
import { type Site, surroundingNames, unitOf, words } from "../syntax/nodes";
import { roleOf } from "../syntax/roles";
import { textWithSources } from "../syntax/variables";
import { holderAt } from "./members";
import { resultsOf } from "./results";
import { argumentsFor, baseOf } from "./storage";
import type { Flow } from "./flow";
import type { Trace } from "./trace";
import { WORDS } from "./vocabulary";

type FolderKind = "temp" | "cache";

const LASTING = /\b(config (path|dir|location)|documents|app data location)\b/;
const TEMP_PART = /(?<=["'`/\\])\.?te?mp(?=["'`/\\])/i;
const FALLS_BACK = /\|\||\?|\b(or|else|if|default)\b|env|\.get\w*\(/i;

/** `data/tmp` is temporary, whatever it is under. Only the first line that tells anything counts. */
function endsInTemp(text: string): boolean {
  const line =
    text.split("\n").find((other) => [WORDS.durable, WORDS.temp].some((sign) => sign.test(words(other)))) ?? "";
  const part = TEMP_PART.exec(line);
  if (!part || FALLS_BACK.test(line)) return false;
  // `DATA = "/tmp"` says where the data is, and has no folder of its own for what is temporary.
  const isRoot = /["'`]\/(var\/)?$/.test(line.slice(0, part.index)) && !/[+,]|\s\/\s/.test(line.slice(0, part.index));
  return !isRoot && !WORDS.durable.test(words(line.slice(part.index)));
}

/** A folder's own name outweighs where it defaults to: `UPLOADS = "/tmp/uploads"` is no temporary folder. */
function folderKind(own: string, sources: string): FolderKind | undefined {
  for (const written of [own, sources]) {
    const text = words(written);
    if (WORDS.cache.test(text)) return "cache";
    if (endsInTemp(written === own ? own.replaceAll("\n", " ") : written)) return "temp";
    if (
      WORDS.durable.test(text) &&
      !(WORDS.temp.test(text) && text === words(own) && /te?mp(orary)?_?(dir|path|folder)/i.test(own))
    )
      return undefined;
    if (WORDS.temp.test(text)) return "temp";
  }
  return undefined;
}

/** What the function or property that gives a folder returns. */
function foldersGivenBy({ workspace }: Trace, joined: Site): Site[] {
  const site = { ...joined, node: baseOf(joined.node) };
  const [write, ...more] = holderAt(workspace, site)?.writes ?? [];
  return resultsOf(workspace, write?.value && more.length === 0 ? { file: write.file, node: write.value } : site);
}

/** What the path's parts call it, then the callers or functions that give its folder, then the code that builds it. */
export function kindOfPath(
  trace: Trace,
  flow: Flow,
  before: Node[],
  own: string,
  sources: string,
): FolderKind | undefined {
  const { workspace } = trace;
  const kind = folderKind(own, sources);
  const returned = before.flatMap((node) => foldersGivenBy(trace, { file: flow.file, node }));
  const given = returned.map((site) => folderKind(site.node.text, textWithSources(workspace, site, 2)));
  // A function may be named for a cache and give a folder among the user's settings, which nobody clears.
  if (returned.length > 0 && returned.every(({ node }, at) => !given[at] && LASTING.test(words(node.text))))
    return undefined;
  if (kind || WORDS.durable.test(words(own))) return kind;
  let role = roleOf(flow.node);
  while (role.kind === "same" || role.kind === "combined") role = roleOf(role.node);
  const target = role.kind === "assigned" ? role.targets.map(({ text }) => text).join(" ") : "";
  const isScratch =
    WORDS.temp.test(words(target)) &&
    /remove|unlink|delete|rename|replace|move|\brm/i.test(unitOf(flow.node).text) &&
    !WORDS.durable.test(words(flow.node.text.replace(/\([^]*/, "")));
  if (before.length === 0) return isScratch ? "temp" : undefined;
  const folders = before.flatMap((node) => holderAt(workspace, { file: flow.file, node })?.writes ?? []);
  const passed = folders
    .flatMap((write) =>
      write.value && !write.parameter ? (holderAt(workspace, { ...write, node: write.value })?.writes ?? []) : [write],
    )
    .flatMap((write) => argumentsFor(workspace, write))
    .filter(({ file }) => !trace.isTest(file))
    .map((site) => folderKind(site.node.text, textWithSources(workspace, site, 2)));
  if (passed[0] && passed.every((other) => other === passed[0])) return passed[0];
  if (given[0] && given.every((other) => other === given[0])) return given[0];
  if (WORDS.cache.test(words(`${target} ${surroundingNames(flow.node).join(" ")}`))) return "cache";
  return isScratch ? "temp" : undefined;
}
