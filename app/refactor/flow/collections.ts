// A value as a key or an element of a collection or a cache.
import type { Node } from "web-tree-sitter";
import { keyOf, lastName, type Site, words } from "../syntax/nodes";
import * as syntax from "../syntax/nodes";
import { ITEM, KEY, literalText } from "../syntax/roles";
import { textWithSources } from "../syntax/variables";
import { endsAsColour } from "./colours";
import { fill } from "./holders";
import { endsByName } from "./http";
import { holderAt } from "./members";
import { baseOf, declaredTypeOf, storageOf } from "./storage";
import { type Access, quoted } from "./ends";
import { type Flow, isAboutCache, withLabel } from "./flow";
import type { Trace } from "./trace";
import { classAround } from "./types";
import { WORDS } from "./vocabulary";

/** The client that a class named for a cache keeps its entries in. No HTTP client has a `set`. */
function backsCache({ workspace }: Trace, { file, node }: Site): boolean {
  return (
    /^(self|this|\w)\._?(client|backend|redis)$/.test(node.text) &&
    /Cache(Service|Manager|Store|Backend)?$/.test(classAround(node) ?? "") &&
    [".set(", ".setex(", ".setEx(", ".Set("].some((call) => workspace.text(file)?.includes(node.text + call))
  );
}

const isCache = (trace: Trace, flow: Flow, container: Site): boolean =>
  (/\bcache (key|id)\b/.test(words(flow.labels.join(" "))) && !WORDS.request.test(words(container.node.text))) ||
  isNamedCache(trace, flow, container);

function isNamedCache(trace: Trace, flow: Flow, container: Site): boolean {
  const name = words(textWithSources(trace.workspace, container, 1));
  return (
    WORDS.cache.test(words(container.node.text)) ||
    backsCache(trace, container) ||
    /Cache([<[].*[>\]])?\W*$/.test(declaredTypeOf(trace.workspace, container)) ||
    (WORDS.keyValueServer.test(name) && isAboutCache(flow)) ||
    (/\b(lru|memcached?|caches?)\b/.test(name.replace(/\b(load|read|open|parse)\b.*/, "")) &&
      !/\b(load|read|open|parse)\b/.test(name))
  );
}

export function isKeyed(trace: Trace, flow: Flow, container: Site): boolean {
  const writes = holderAt(trace.workspace, container)?.writes ?? [];
  return (
    storageOf(trace.workspace, container) !== undefined ||
    isCache(trace, flow, container) ||
    (writes.length > 0 && writes.every(({ value }) => value && isGathered(value)))
  );
}

/** A collection that is made in one expression, from other values. */
function isGathered(value: Node): boolean {
  return (
    /_comprehension$/.test(value.type) ||
    /^(set|frozenset|Set|Map|HashSet|collect|ToHashSet|ToDictionary|toSet)$/.test(syntax.callOf(value)?.name ?? "")
  );
}

/** The value is a key of a map, a set or a cache. */
export function useAsKey(trace: Trace, flow: Flow, container: Site, access: Access): void {
  if (endsAsColour(trace, flow, container.node.text)) return;
  const name = quoted(container.node.text);
  const base = { file: container.file, node: baseOf(container.node) };
  const cache = isCache(trace, flow, container);
  const variable = holderAt(trace.workspace, base);
  if (variable && storageOf(trace.workspace, container)) {
    const meeting = `memory ${keyOf(variable.writes[0] ?? base)}`;
    trace.end(flow, "memory", `is a key of ${name}, which lives in memory`, { access, meeting, strict: !cache });
    if (!flow.settled) fill(trace, { ...flow, wasKey: true }, container, [KEY, ...flow.slots]);
  } else if (cache) {
    const store = lastName(base.node.text);
    const presumedStore = isNamedCache(trace, flow, container) ? undefined : store;
    trace.end(flow, "cache", `is a key of the cache ${name}`, { access, meeting: `cache ${store}`, presumedStore });
  } else if (variable?.kind === "local" && variable.writes.every(({ value }) => value && isGathered(value))) {
    const others = variable.writes.flatMap(({ file, value }) => (value ? [{ file, node: value }] : []));
    trace.end(flow, "compared", `is looked up in ${name}`, { others, strict: true });
    if (access !== "read") fill(trace, flow, container, [KEY, ...flow.slots]);
  } else {
    const verb = access === "write" ? "stored as a key of" : "looked up in";
    trace.end(flow, "stored", `is ${verb} ${name}, whose contents could not be shown to stay in this process`, {
      access,
    });
  }
}

/** A local that is always a new collection or object, whatever it starts with. */
export function isOwnLiteral({ workspace }: Trace, container: Site): boolean {
  const holder = holderAt(workspace, container);
  const isNew = (value: Node): boolean =>
    /^(object|dictionary|list|array|\w+_comprehension)$/.test(value.type) ||
    /^(list|dict|sorted|split|ArrayList|List|vec|ToList)$/.test(syntax.callOf(value)?.name ?? "");
  return holder?.kind === "local" && holder.writes.every(({ value }) => value && isNew(value));
}

/** The value is put in a collection or an object, under `slot`. */
export function putIn(trace: Trace, flow: Flow, container: Site, slot: string): void {
  const label = slot.startsWith(".") ? slot.slice(1) : "";
  const storage = storageOf(trace.workspace, container);
  const isSent = storage !== "text" && endsByName(trace, flow, container.node.text, label);
  if (isSent && (!storage || /^e_?tag$/i.test(label))) return;
  const holder = holderAt(trace.workspace, container);
  const isLiteral = isOwnLiteral(trace, container);
  if (!storage && !isLiteral && !flow.isHidden) {
    trace.end(
      withLabel(withLabel(flow, label), container.node.text),
      "stored",
      `is kept in ${quoted(container.node.text)}, which may be saved or sent`,
      { access: "write", how: "entry", name: container.node.text },
    );
  }
  if (storage || isLiteral || (holder?.kind === "local" && !WORDS.cache.test(words(container.node.text)))) {
    const dictionaryDepth = storage === "keyed" && slot === ITEM ? flow.slots.length + 1 : undefined;
    fill(
      trace,
      withLabel({ ...flow, dictionaryDepth }, label),
      container,
      storage === "text" ? flow.slots : [slot, ...flow.slots],
    );
  }
}

export function slotOf(key: Node | undefined): string {
  // The header's name is often a constant, such as `HeaderNames.ETag`.
  const name = literalText(key) ?? (/[.:]E_?[tT][aA][gG]\]?$/.test(key?.text ?? "") ? "ETag" : undefined);
  return name === undefined ? ITEM : `.${name}`;
}
