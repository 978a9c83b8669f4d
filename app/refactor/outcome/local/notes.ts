// A cache's file may say which digest its content is of.
import type { End } from "~/refactor/flow/ends";
import type { Trace } from "~/refactor/flow/trace";
import { SPEAKS_HTTP, WORDS } from "~/refactor/flow/vocabulary";
import { keyOf, type Site, valueOf, words } from "~/refactor/syntax/nodes";
import { roleOf } from "~/refactor/syntax/roles";
import { textWithSources, variableAt } from "~/refactor/syntax/variables";
import type { Workspace } from "~/refactor/workspace";
import type { Recogniser } from "./recogniser";

const NOTED = "is noted in a cache's file, and not checked against anything";
const SENDS = /\b(upload|push|publish|post|send|sync)[\w]*\(/i;
const WRITES = /^(dump|write_?(text|file|json|string|AllText)?|output(File|Json))(Sync|Async)?$/i;

/** The files, of any kind, that may read a field of this name. */
function readersOf(workspace: Workspace, name: string): string[] {
  const read = new RegExp(`\\.${name}\\b|["']${name}["'](?! ?: )|\\b(const|let|var) \\{[^}]*\\b${name}\\b`);
  const isCode = (path: string): boolean => workspace.language(path) !== undefined || /\.(sh|html?|ps1)$/.test(path);
  return workspace.memo(`readers of ${name}`, () =>
    workspace.paths.filter((path) => isCode(path) && read.test(workspace.text(path) ?? "")),
  );
}

/** The path or the open file that the end's call writes to. */
function destinationOf({ flow }: End): Site | undefined {
  const role = roleOf(flow.node);
  if (role.kind !== "argument" || !WRITES.test(role.call.name)) return undefined;
  const { args, receiver } = role.call;
  const other = args.find((argument, index) => index !== role.index && index < 2 && !argument.text.includes("="));
  const node = other ? valueOf(other) : receiver;
  return node && { file: flow.file, node };
}

/** Whether this digest names the file, directly or where it is opened. */
function isOwnEntry(trace: Trace, site: Site): boolean {
  const opened = variableAt(trace.workspace, site)?.writes.filter(({ node }) => node.startIndex < site.node.startIndex);
  const paths = opened?.at(-1)?.value?.descendantsOfType("identifier") ?? [];
  return [site.node, ...paths].some((node) => trace.reached.get(keyOf({ ...site, node }))?.settled?.kind === "cache");
}

function isNote(trace: Trace, end: End): boolean {
  const { workspace } = trace;
  const { kind, flow } = end;
  const name = /^\.(\w+)$/.exec(flow.slots.at(-1) ?? "")?.[1];
  const destination = kind === "stored" && !flow.guessed ? destinationOf(end) : undefined;
  if (!name || !destination) return false;
  const readers = readersOf(workspace, name).filter((file) => !trace.isTest(file));
  // An entry that is named by the digest agrees with its own note, whichever algorithm made both.
  if (isOwnEntry(trace, destination))
    return (
      readers.every((file) => file === flow.file) &&
      ![SPEAKS_HTTP, SENDS].some((sign) => sign.test(workspace.text(flow.file) ?? ""))
    );
  return (
    readers.length === 0 && Boolean(flow.isCut) && WORDS.cache.test(words(textWithSources(workspace, destination, 1)))
  );
}

/** The field's name, such as `md5`, tells nobody anything either. */
export const cacheNote: Recogniser = ({ trace, ends }, end) => {
  const isNamed = (note: End): boolean => note.flow.slots.at(-1) === `.${end.name}` && isNote(trace, note);
  return (end.kind === "labelled" ? end.how === "field name" && ends.some(isNamed) : isNote(trace, end)) && NOTED;
};
