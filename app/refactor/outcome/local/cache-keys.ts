// A cache is more than one map: its code also saves the key in an index, a database or the entry itself, and hands it back.
import path from "node:path";
import { keyAccess } from "~/refactor/flow/access";
import { CODE_NOT_FOUND, type Access, BY_FRAMEWORK, type End } from "~/refactor/flow/ends";
import { isAboutCache, isCacheKey } from "~/refactor/flow/flow";
import type { Trace } from "~/refactor/flow/trace";
import { statementOf, words } from "~/refactor/syntax/nodes";
import { COLUMN, isInSqlite } from "./recogniser";

export const SAVED = "is a key of a cache that fills again when it misses";

const FILLS_ITSELF = /\b(get or \w+|cachified|cached|memoi[sz]ed?)\b/;
const REPLACES = /\b(replace|update|upsert|keep)\b/;
const LIBRARY = new RegExp(`${CODE_NOT_FOUND}|inside the object of`);
/** These take an id of 32 hex digits for a UUID, and refuse a longer one. */
const WANTS_UUIDS = /qdrant|weaviate/i;
const DEPENDS_ON_DIGEST = /bucket|order|searched for|the loader behind|read back by|several keys/;
const ASIDE = /lock|mutex|flight|span|metric|cache/i;

/** What unknown code does with a cache's key, if its name is one of a store's. */
export function accessByCallee(note: string): Access | undefined {
  const callee = /passed to `([^`]*)`/.exec(note)?.[1] ?? "";
  const name = words(callee.split(".").at(-1) ?? "");
  if (FILLS_ITSELF.test(name)) return "both";
  const access = name.split(" ").map(keyAccess).find(Boolean) ?? (REPLACES.test(name) ? "write" : undefined);
  return access ?? (ASIDE.test(callee) ? "none" : undefined);
}

/** What this end does with a cache's key. Undefined if it is no part of a cache. */
function accessAsKey(trace: Trace, end: End): Access | undefined {
  const { kind, flow, note, access } = end;
  const isCacheTable = /\b(from|into|update) \w*cache/i.test(statementOf(flow.node).text);
  const isInCache = isCacheTable || isAboutCache({ ...flow, labels: [] });
  if (note.endsWith(BY_FRAMEWORK) || (!flow.isCut && WANTS_UUIDS.test(trace.workspace.text(flow.file) ?? "")))
    return undefined;
  // Where the trail is lost in this folder's own code, the value's name says what that code wants it for.
  if (isCacheKey(flow) && (kind === "returned" || (kind === "unknown" && (flow.guessed || !LIBRARY.test(note)))))
    return DEPENDS_ON_DIGEST.test(note) ? undefined : "none";
  if (flow.guessed || !(isInCache || isCacheKey(flow))) return undefined;
  const isKey = flow.labels.some((label) => /^\w+$/.test(label) && /\bkey\b/.test(words(label)));
  if (kind === "returned") return isInCache && isKey ? "none" : undefined;
  if (kind === "unknown") return isKey ? accessByCallee(note) : undefined;
  if (kind !== "stored" || !isInCache) return undefined;
  if (COLUMN.test(note)) {
    // A folder named for a cache may hold all that a program keeps, the user's own tables too.
    const isOwnTable = isCacheTable || isAboutCache({ ...flow, labels: [], file: path.basename(flow.file) });
    return isOwnTable && (isInSqlite(trace, end) || (flow.isCut && isKey)) ? access : undefined;
  }
  // A cache that holds digests as its values would mix old and new ones.
  if (/ key of |looked up /.test(note)) return access;
  return isKey ? (note.startsWith("is stored by") && !flow.slots.length ? access : "none") : undefined;
}

export const TABLE = "table ";

/** The object of a library's call, or the table of a statement. */
function presumedStoreOf({ kind, flow, note }: End): string | undefined {
  const callee = /^is (?:passed to|looked up by|stored by) `([^`]*)`/.exec(note)?.[1];
  const table = /\b(?:FROM|INTO|UPDATE) (\w+)/i.exec(statementOf(flow.node).text)?.[1];
  if (table && kind === "stored" && COLUMN.test(note)) return ASIDE.test(table) ? undefined : TABLE + table;
  if (!callee || flow.guessed || ASIDE.test(callee)) return undefined;
  const isOutside = kind === "unknown" ? LIBRARY.test(note) : !COLUMN.test(note);
  return isOutside ? (callee.split(".").at(-2) ?? "") : undefined;
}

/** Takes those ends for a cache's, if the value is seen both to find entries and to save them. */
export function withCacheKeys(trace: Trace, ends: End[], groupEnds: End[]): End[] {
  const asKey = (end: End): End => {
    const access = accessAsKey(trace, end);
    return access ? { ...end, kind: "cache", note: SAVED, access, presumedStore: presumedStoreOf(end) } : end;
  };
  const uses = groupEnds.map(asKey).filter(({ kind }) => kind === "cache");
  const isWhole = ["read", "write"].every((need) => uses.some(({ access }) => access === need || access === "both"));
  return isWhole ? ends.map(asKey) : ends;
}
