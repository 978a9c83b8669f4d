// A store that is a cache only by its use gives no meeting place, so nothing links the digests that share it.
import { follow } from "~/refactor/flow/follow";
import { type End, quoted } from "~/refactor/flow/trace";
import { clueAt, placeOf } from "~/refactor/syntax/nodes";
import type { Case } from "../case";
import type { Doubt } from "../doubts";
import { partnersOf } from "../partners";
import { storeOf } from "./recogniser";

const isAtStore = ({ kind, flow }: End): boolean => (kind === "stored" || kind === "unknown") && !flow.guessed;

/** Another digest that writes or removes the same entries would keep the old algorithm, and miss them. */
export function sharedStore({ finding, trace }: Case): Doubt | undefined {
  const { workspace } = trace;
  const stores = new Set(trace.ends.filter(isAtStore).map(storeOf));
  const partners = partnersOf(workspace, finding);
  const use = workspace.findings
    .filter((other) => other.algorithm === finding.algorithm && other.context === "source" && !partners.includes(other))
    .flatMap((other) => follow(workspace, other)?.ends ?? [])
    .find((end) => isAtStore(end) && stores.has(storeOf(end)));
  return (
    use && {
      reason: `Another digest goes to ${quoted(storeOf(use) ?? "")} too (${placeOf(use.flow)}). Check whether it names the same entries.`,
      clue: clueAt(use.flow, "Another digest uses the store"),
    }
  );
}
