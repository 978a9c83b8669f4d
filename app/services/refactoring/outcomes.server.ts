import { runRefactorProcess } from "~/connectors/queue/refactor-process";
import type { Assessment, Targets } from "~/contracts/refactor";
import { settings } from "~/platform/settings.server";
import { streamFindings } from "../scans.server";
import { withSourceFolder } from "../source.server";
import { runTask } from "./tasks.server";

/** By fingerprint: the task, running or done, that assesses the finding. Undefined if it was given up. */
type Batches = Map<string, Promise<Assessment[] | undefined>>;

const CACHED_SETTINGS = 20;
/** Work that nobody asked for must not be what runs a small machine out of memory. */
const AHEAD_MEMORY_MB = 1024;
const AHEAD_MINUTES = 2;

/** By scan and targets, least recently used first. A scan's code never changes, so nothing here goes stale. */
const assessed = new Map<string, Batches>();

function batchesFor(scanId: number, targets: Targets): Batches {
  const key = JSON.stringify([scanId, targets]);
  const known: Batches = assessed.get(key) ?? new Map();
  assessed.delete(key);
  assessed.set(key, known);
  for (const oldest of [...assessed.keys()].slice(0, -CACHED_SETTINGS)) assessed.delete(oldest);
  return known;
}

const missingFrom = (known: Batches, fingerprints: string[]): string[] =>
  [...new Set(fingerprints)].filter((fingerprint) => !known.has(fingerprint));

function remember(known: Batches, fingerprints: string[], batch: Promise<Assessment[] | undefined>): void {
  const forget = (): void => fingerprints.forEach((fingerprint) => known.delete(fingerprint));
  for (const fingerprint of fingerprints) known.set(fingerprint, batch);
  batch.then((assessments) => assessments ?? forget(), forget);
}

/** By fingerprint. A finding with nothing to migrate has no assessment. */
export async function assessmentsOf(
  scanId: number,
  fingerprints: string[],
  targets: Targets,
): Promise<Map<string, Assessment>> {
  const known = batchesFor(scanId, targets);
  const missing = missingFrom(known, fingerprints);
  if (missing.length > 0) remember(known, missing, runTask(scanId, { kind: "assess", fingerprints: missing, targets }));
  const batches = await Promise.all(new Set(fingerprints.flatMap((fingerprint) => known.get(fingerprint) ?? [])));
  if (batches.includes(undefined)) return assessmentsOf(scanId, fingerprints, targets);
  return new Map(batches.flatMap((batch) => batch ?? []).map((assessment) => [assessment.fingerprint, assessment]));
}

interface Ahead {
  targets: Targets;
  signal: AbortSignal;
  /** Whether a page should wait for this work. If it wants only a small part, it is quicker alone. */
  isWorthJoining: boolean;
}

/** Assesses findings before anyone asks. It takes no lane from a user, and whoever joined it starts anew if it stops. */
export async function assessAhead(
  scanId: number,
  fingerprints: string[],
  { targets, signal, isWorthJoining }: Ahead,
): Promise<void> {
  const known = batchesFor(scanId, targets);
  const missing = missingFrom(known, fingerprints);
  if (missing.length === 0) return;
  const task = { kind: "assess", fingerprints: missing, targets } as const;
  const budget = { memoryMb: Math.min(AHEAD_MEMORY_MB, settings().CYBERSEQ_WORKER_MEMORY_MB), minutes: AHEAD_MINUTES };
  const work = withSourceFolder(
    scanId,
    (root) => runRefactorProcess(root, streamFindings(scanId), task, signal, budget),
    signal,
  );
  const batch = work.catch(() => undefined);
  if (isWorthJoining) remember(known, missing, batch);
  await work;
  remember(known, missingFrom(known, missing), batch);
}
