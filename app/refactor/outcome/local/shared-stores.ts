// A store that is a cache only by its use gives no meeting place, so nothing links the digests that share it.
import { follow } from "~/refactor/flow/follow";
import { type Access, type End, quoted } from "~/refactor/flow/ends";
import { isAboutCache } from "~/refactor/flow/flow";
import { clueAt, placeOf, statementOf } from "~/refactor/syntax/nodes";
import type { Case } from "../case";
import type { Doubt } from "../doubts";
import { partnersOf } from "../partners";
import { accessByCallee, TABLE } from "./cache-keys";
import { storeOf } from "./recogniser";

const REMOVES = /\.(delete|remove|evict|invalidate)\w*`/i;

const isAtStore = ({ kind, flow, note }: End): boolean =>
  !flow.guessed &&
  (kind === "stored" || (kind === "unknown" && (accessByCallee(note) ?? "none") !== "none") || REMOVES.test(note));

/** Another digest that writes or removes the same entries would keep the old algorithm, and miss them. */
export function sharedStore({ finding, trace }: Case): Doubt | undefined {
  const { workspace } = trace;
  const ours = trace.ends.filter(isAtStore);
  // In another file, the same name is the same store only if that code is about a cache too.
  const isShared = (end: End): boolean =>
    ours.some((own) => storeOf(own) === storeOf(end) && (own.flow.file === end.flow.file || isAboutCache(end.flow)));
  const partners = partnersOf(workspace, finding);
  const use = workspace.findings
    .filter((other) => other.algorithm === finding.algorithm && other.context === "source" && !partners.includes(other))
    .flatMap((other) => follow(workspace, other)?.ends ?? [])
    .find((end) => isAtStore(end) && isShared(end));
  return (
    use && {
      reason: `Another digest goes to ${quoted(storeOf(use) ?? "")} too (${placeOf(use.flow)}). Check whether it names the same entries.`,
      clue: clueAt(use.flow, "Another digest uses the store"),
    }
  );
}

/**
 * What is asked by a cache's key and never filled under it is the cache's source, which has keys of its own.
 * A table that is never asked by it keeps records.
 */
export function unfilledStore({ ends, groupEnds }: Case): Doubt | undefined {
  const storesWith = (need: Access): Set<string | undefined> =>
    new Set(
      groupEnds
        .filter(({ access }) => access === need || access === "both" || access === "handed")
        .map(({ presumedStore }) => presumedStore),
    );
  const [filled, asked] = [storesWith("write"), storesWith("read")];
  const use = ends.find(
    ({ presumedStore: store }) =>
      store !== undefined && (!filled.has(store) || (store.startsWith(TABLE) && !asked.has(store))),
  );
  if (!use) return undefined;
  const missing = filled.has(use.presumedStore) ? "looks for" : "saves";
  return {
    reason: `It also goes to ${quoted(statementOf(use.flow.node).text)} (${placeOf(use.flow)}), where nothing here ${missing} an entry under it. Check whether that expects this algorithm.`,
    clue: clueAt(use.flow, `Nothing here ${missing} such an entry`),
  };
}
