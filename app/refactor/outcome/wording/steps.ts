// What the owner must do once the algorithm changes. The source seldom shows what is kept, so each step says "if".
import type { End, EndKind } from "~/refactor/flow/ends";
import { placeOf } from "~/refactor/syntax/nodes";
import { isNear, isSure, kindOfEntry } from "./ends";
import { listOf } from "./lists";

type Step = (places: string) => string;

const MAX_STEPS = 3;
const MAX_PLACES = 2;
const MAX_TRAIL_STEPS = 2;

const renameFiles: Step = (places) =>
  `The names used at ${places} change. If old files are still needed, rename or rebuild them.`;

const STEPS: Partial<Record<EndKind, Step>> = {
  request: (places) => `Check that whatever receives the value from ${places} takes another one.`,
  labelled: (places) =>
    `The name at ${places} would still say the old algorithm. If you change it, change its readers too.`,
  stored: (places) => `If values from ${places} outlast a run and must still match, recompute them.`,
  file: renameFiles,
  response: (places) => `Clients that keep the value sent at ${places} will see a new one.`,
  compared: (places) => `What it is compared with at ${places} must change too, if that is a digest of the same input.`,
  returned: (places) => `If other code gets it from ${places}, it will see a new value.`,
  output: (places) => `If anything reads the output printed at ${places}, it will see a new value.`,
};

const WEAK_STEPS: Record<NonNullable<End["weakSign"]>, Step> = {
  "object name": renameFiles,
  "checksum file": renameFiles,
  "variable name": (places) => `If the value at ${places} is sent, check that its receiver takes the new one.`,
  event: (places) => `Check whether a listener of the event at ${places} keeps the value or sends it on.`,
};

const endSessions: Step = (places) => `Sessions that hold the value kept at ${places} will no longer match it.`;

export const isInSession = ({ how, name = "" }: End): boolean =>
  how === "entry" && /^((req|request|self\.request)\.session|\$_SESSION)/.test(name);

const tellReaders: Step = (places) => `Whatever reads what is written at ${places} will see a new value.`;

function stepFor(end: End): Step | undefined {
  if (end.weakSign) return WEAK_STEPS[end.weakSign];
  if (end.how === "written") return tellReaders;

  return isInSession(end) ? endSessions : STEPS[kindOfEntry(end) ?? end.kind];
}

function lengthOf(ends: End[]): string[] {
  const kept = ends.filter(({ kind }) => /^(stored|request|response)$/.test(kind));
  if (kept.length === 0) return [];
  if (kept.every(({ flow }) => flow.isCut)) return ["The value is cut short, so its length stays the same."];
  // What a library or a mask made of it may have a length of its own.
  return kept.some(({ flow }) => !flow.isCut && !flow.truncated && !flow.opaque)
    ? ["The digest grows to 32 bytes, or 64 hex digits. Widen any field of a fixed width that holds it."]
    : [];
}

/** Nobody can recompute a digest of random input, and nobody needs to. */
export function stepsFor(open: End[], isRandom: boolean): string[] {
  const sure = open.filter(isSure);
  // Each step of a trail strays a little, so only the use that the reason names may be far.
  const near = sure.filter((end, index) => index === 0 || (isNear(end) && end.flow.trail.length <= MAX_TRAIL_STEPS));
  const places = new Map<Step, Set<string>>();
  for (const end of isRandom ? [] : near) {
    const step = stepFor(end);
    if (step) places.set(step, (places.get(step) ?? new Set<string>()).add(placeOf(end.flow)));
  }
  const steps = [...places].slice(0, MAX_STEPS).map(([step, all]) => step(listOf([...all], MAX_PLACES)));
  return [...steps, ...lengthOf(near)];
}
