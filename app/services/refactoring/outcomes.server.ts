import { EventEmitter, once } from "node:events";
import { runRefactorProcess, type TaskOptions } from "~/connectors/queue/refactor-process";
import type { Assessment, Targets } from "~/contracts/refactor";
import type { AssessTask } from "~/contracts/refactor-job";
import { settings } from "~/platform/settings.server";
import { streamFindings } from "../scans.server";
import { withSourceFolder } from "../source.server";
import { runTask } from "./tasks.server";

/** One worker's turn at some findings. */
interface Turn {
  /** It runs at a low priority, so a page does not wait long for it. */
  givesWay?: boolean;
  failure?: { error: unknown; at: number };
}

/** What is known of one scan's findings under one set of targets, by fingerprint. */
interface Known {
  targets: Targets;
  /** Undefined for a finding with nothing to migrate. */
  done: Map<string, Assessment | undefined>;
  /** Whose result is worth waiting for. */
  promised: Map<string, Turn>;
  changes: EventEmitter;
}

interface Outcomes {
  assessments: Map<string, Assessment>;
  /** Some took longer than the caller would wait. Their work goes on. */
  isPending: boolean;
  /** Why the rest are missing. */
  failure?: { error: unknown };
}

const CACHED_SETTINGS = 20;
/** Work that nobody asked for must not be what runs a small machine out of memory. */
const AHEAD_MEMORY_MB = 1024;
const AHEAD_MINUTES = 2;
/** After this long at one finding, a worker no longer keeps the others waiting. */
const COSTLY_MS = 3000;
/** A page that asks every so often must still learn of a failure, and not start the work again. */
const FAILURE_KEPT_MS = 10_000;

/** By scan and targets, least recently used first. A scan's code never changes, so nothing here goes stale. */
const assessed = new Map<string, Known>();

function knownOf(scanId: number, targets: Targets): Known {
  const key = JSON.stringify([scanId, targets]);
  const known = assessed.get(key) ?? {
    targets,
    done: new Map(),
    promised: new Map(),
    changes: new EventEmitter().setMaxListeners(0),
  };
  assessed.delete(key);
  assessed.set(key, known);
  for (const oldest of [...assessed.keys()].slice(0, -CACHED_SETTINGS)) assessed.delete(oldest);
  return known;
}

function release({ promised, changes }: Known, turn: Turn, kept: string[] = []): void {
  for (const [fingerprint, owner] of promised)
    if (owner === turn && !kept.includes(fingerprint)) promised.delete(fingerprint);
  changes.emit("change");
}

const unclaimed = ({ done, promised }: Known, fingerprints: string[]): string[] =>
  [...new Set(fingerprints)].filter((fingerprint) => !done.has(fingerprint) && !promised.has(fingerprint));

type Run = (
  task: AssessTask,
  options: Required<Pick<TaskOptions, "onProgress">>,
  needless: AbortSignal,
) => Promise<unknown>;

/** Records each outcome as it comes. The worker is stopped once others have done all that it had left. */
async function takeTurn(known: Known, turn: Turn, fingerprints: string[], run: Run): Promise<void> {
  const { done, changes, targets } = known;
  const needless = new AbortController();
  const stopIfDone = (): unknown => fingerprints.every((fingerprint) => done.has(fingerprint)) && needless.abort();
  const releaseLater = (kept: string[]): NodeJS.Timeout =>
    setTimeout(() => release(known, turn, turn.givesWay ? [] : kept), COSTLY_MS);
  let stall = releaseLater(fingerprints);
  const onProgress: TaskOptions["onProgress"] = (progress) => {
    clearTimeout(stall);
    if ("waiting" in progress) return void (stall = releaseLater(progress.waiting));
    done.set(progress.assessment.fingerprint, progress.assessment);
    changes.emit("change");
  };
  changes.on("change", stopIfDone);
  try {
    await run({ kind: "assess", fingerprints, targets }, { onProgress }, needless.signal);
    for (const fingerprint of fingerprints) if (!done.has(fingerprint)) done.set(fingerprint, undefined);
  } catch (error) {
    if (!needless.signal.aborted) throw error;
  } finally {
    clearTimeout(stall);
    changes.off("change", stopIfDone);
  }
}

function start(scanId: number, known: Known, fingerprints: string[]): void {
  const turn: Turn = {};
  for (const fingerprint of fingerprints) known.promised.set(fingerprint, turn);
  takeTurn(known, turn, fingerprints, (task, options, needless) => runTask(scanId, task, options, needless)).then(
    () => release(known, turn),
    (error: unknown) => {
      turn.failure = { error, at: Date.now() };
      known.changes.emit("change");
    },
  );
}

/** A finding with nothing to migrate has no assessment. Without `patienceMs`, this waits for them all. */
export async function outcomesOf(
  scanId: number,
  fingerprints: string[],
  targets: Targets,
  patienceMs?: number,
): Promise<Outcomes> {
  const known = knownOf(scanId, targets);
  const { done, promised, changes } = known;
  const signal = patienceMs === undefined ? undefined : AbortSignal.timeout(patienceMs);
  const result = (rest: Omit<Outcomes, "assessments">): Outcomes => ({
    ...rest,
    assessments: new Map(fingerprints.flatMap((id) => [done.get(id) ?? []].flat().map((one) => [id, one] as const))),
  });
  for (const turn of new Set(promised.values()))
    if (turn.failure && Date.now() - turn.failure.at > FAILURE_KEPT_MS) release(known, turn);
  for (;;) {
    const missing = unclaimed(known, fingerprints);
    if (missing.length > 0) start(scanId, known, missing);
    const turns = new Set(fingerprints.flatMap((id) => (done.has(id) ? [] : (promised.get(id) ?? []))));
    if ([...turns].every(({ failure }) => failure)) {
      const [first] = turns;
      // Whoever else is waiting learns of it first, and the next request tries again.
      setImmediate(() => turns.forEach((turn) => release(known, turn)));
      return result({ isPending: false, failure: first?.failure });
    }
    if (signal?.aborted) return result({ isPending: true });
    await once(changes, "change", { signal }).catch(() => undefined);
  }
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
  const known = knownOf(scanId, targets);
  const missing = unclaimed(known, fingerprints);
  if (missing.length === 0) return;
  const turn: Turn = { givesWay: true };
  if (isWorthJoining) for (const fingerprint of missing) known.promised.set(fingerprint, turn);
  const budget = { memoryMb: Math.min(AHEAD_MEMORY_MB, settings().CYBERSEQ_WORKER_MEMORY_MB), minutes: AHEAD_MINUTES };
  await takeTurn(known, turn, missing, (task, options, needless) =>
    withSourceFolder(
      scanId,
      (root) =>
        runRefactorProcess(root, streamFindings(scanId), task, AbortSignal.any([signal, needless]), {
          ...budget,
          ...options,
          givesWay: true,
        }),
      signal,
    ),
  ).finally(() => release(known, turn));
}
