// The uses of a digest that nothing outside the running program depends on.
import { ELEMENT_IDS } from "../flow/elements";
import { templatesOf } from "../flow/functions";
import { BUCKET_NOTE, type End, ORDER_NOTE } from "../flow/ends";
import { WORDS } from "../flow/vocabulary";
import { contains, type Site, statementOf, surroundingNames, unitOf, words } from "../syntax/nodes";
import { textWithSources } from "../syntax/variables";
import type { Workspace } from "../workspace";
import type { Case } from "./case";
import { documentedCache, expiring, listed } from "./local/caches";
import { randomId } from "./local/ids";
import { invalidation } from "./local/other-keys";
import { cacheNote } from "./local/notes";
import { memo } from "./local/memos";
import { COLUMN, type Recogniser } from "./local/recogniser";
import { stamp } from "./local/stamps";

export const BUSTED = "is a version of static files, which refreshes browsers' caches";
const BUSTER = /\b((cache)?bust(er|ed|ing)?|static (\w+ )?(hash|version)|assets? version|(css|js) (hash|version))\b/;

const TO_SERVICE = /api\b|\b(client|sdk|upload\w*|publish|deploy|release|submit)\b/;
const CHECKED = /\b(integrity|sri|signature)\b/;

const VERSION_SLOT =
  /(?<=\.(?:css|m?js|svg|png|ico)(?:["'] ?\)? ?(?:%\}|\}\}))?\?(?:\w{1,8}=)?)(?:\{\{|<%[=-]|[$#]\{) ?(?:[$\w]{0,30}\.){0,3}(\w{4,})/g;

const plainly: Recogniser = (subject, { kind, note, others }) =>
  kind === "compared"
    ? others?.every(subject.isOurs) && "is compared with another digest made here"
    : ["memory", "temp", "cache", "colour", "version", "log"].includes(kind) && note;

/** The client's side of an ETag that this code gives out. */
const revalidation: Recogniser = ({ trace, groupEnds }, { kind, flow, note, others = [] }) => {
  if (!["compared", "unknown", "stored"].includes(kind) || !groupEnds.some((end) => end.kind === "version"))
    return false;
  const sites = kind === "compared" ? others : [{ file: flow.file, node: flow.node.parent?.parent ?? flow.node }];
  const isAsked = (site: Site): boolean =>
    /if.?none.?match|\bfresh\(req/i.test(statementOf(site.node).text.split("\n", 1)[0] ?? "") ||
    /if.?none.?match|(requested|client)_?etag/i.test(textWithSources(trace.workspace, site, 2));
  if (sites.every(isAsked)) return "is compared with the ETag that a client sends back";
  // An ETag from before the change that is still in a cache goes on naming the response that it came with.
  const isCached = (text: string): boolean => WORDS.cache.test(words(text));
  const isClients = (site: Site): boolean =>
    /e_?tag|entity_?tag/i.test(site.node.text) && /\b(client|request|req|browser)\b/.test(words(site.node.text));
  if (kind === "compared" && others.every(isClients)) return "is compared with the ETag that a client sends back";
  const isRemembered =
    kind === "compared"
      ? others.every((site) => /e_?tag/i.test(site.node.text) && isCached(textWithSources(trace.workspace, site, 1)))
      : note.startsWith("is kept in") && isCached(note);
  return isRemembered && "is kept with a cached response";
};

/** A hash is chosen over a random order for these because it gives each item the same side every time. */
const DIVIDES =
  /\b(split|hold ?out|sampl\w+|train\w*|assign\w*|bucket|cohort|partition|folds?|variant|winners?|draw)\b/;

const shuffle: Recogniser = (_, { note, flow }) =>
  note === ORDER_NOTE &&
  /\b(shuffl|random)/.test(words(surroundingNames(flow.node)[0] ?? "")) &&
  !DIVIDES.test(words(surroundingNames(flow.node).join(" "))) &&
  "shuffles items, into an order that is meant to be arbitrary";

/** The other bits of a digest that picks a colour, in the same function: an identicon's pattern. */
const pattern: Recogniser = ({ ends }, { note, flow }) =>
  note === BUCKET_NOTE &&
  ends.some(
    (end) => end.kind === "colour" && end.flow.file === flow.file && contains(unitOf(end.flow.node), flow.node),
  ) &&
  "picks a colour";

/** One function makes an element and looks for it by this id, in a file that links to none. */
const elementId: Recogniser = ({ trace, ends }, { meeting, flow }) => {
  if (meeting !== ELEMENT_IDS || /\bhref\b|\.hash\b|anchor/i.test(trace.workspace.text(flow.file) ?? "")) return false;
  const uses = ends.filter(
    (end) => end.meeting === meeting && end.flow.file === flow.file && contains(unitOf(flow.node), end.flow.node),
  );
  return (
    new Set(uses.map(({ access }) => access)).size > 1 && "is the id by which the page finds an element that it made"
  );
};

/** The names that templates put in an asset's address as its version, and use for nothing else. */
function versionsInTemplates(workspace: Workspace): ReadonlySet<string> {
  return workspace.memo("versions in templates", () => {
    const texts = templatesOf(workspace).map((file) => workspace.text(file) ?? "");
    const names = new Set(texts.flatMap((text) => [...text.matchAll(VERSION_SLOT)].flatMap(([, name]) => name ?? [])));
    const others = names.size > 0 ? texts.map((text) => text.replace(VERSION_SLOT, "")).join() : "";
    return new Set([...names].filter((name) => !new RegExp(`\\b${name}\\b`).test(others)));
  });
}

/** The code or its templates call the value a version of its assets. Templates and routers take it from there. */
const buster: Recogniser = ({ trace }, { kind, flow, note }) => {
  const isHandedOn = ["unknown", "returned", "response"].includes(kind) || note.startsWith("is kept in");
  const names = flow.labels.filter((label) => /^\w+$/.test(label));
  const isVersion = (name: string): boolean =>
    BUSTER.test(words(name)) ||
    (name === "v" && flow.isCut && /\bstatic\b/.test(words(unitOf(flow.node).text))) ||
    versionsInTemplates(trace.workspace).has(name);
  const isListed = /^is stored by `[^`]*write/i.test(note) && BUSTER.test(words(statementOf(flow.node).text));
  if (TO_SERVICE.test(words(/passed to `([^`]*)`/.exec(note)?.[1] ?? "")) || CHECKED.test(words(names.join(" "))))
    return false;
  return (isListed || (isHandedOn && !COLUMN.test(note) && names.some(isVersion))) && BUSTED;
};

/** What the value does at this end, if that is local. */
export function localUse(subject: Case, end: End): string | undefined {
  for (const recognise of [
    plainly,
    stamp,
    revalidation,
    pattern,
    shuffle,
    documentedCache,
    elementId,
    randomId,
    buster,
    expiring,
    listed,
    memo,
    invalidation,
    cacheNote,
  ]) {
    const use = recognise(subject, end);
    if (use) return use;
  }
  return undefined;
}
