import { setTimeout } from "node:timers/promises";
import { PHASES } from "~/contracts/scan";
import { scansIn } from "~/models/scans.server";
import { log } from "~/platform/log.server";
import { settings } from "~/platform/settings.server";
import { stopping } from "../stopping.server";
import { startIdleWork, stopIdleWork } from "./idle-work.server";
import { runScan } from "./run-scan.server";
import { usesSharedQueue } from "./shared-queue.server";

interface Run {
  shared: boolean;
  controller: AbortController;
  ended: Promise<void>;
}

/** Scans handed to the shared queue at one time. The rest wait in the database. */
const SHARED_WINDOW = 256;
const RETRY_MS = 3000;

// The database is the queue: a scan that is unfinished and not in this map is waiting, also after a crash.
const runs = new Map<number, Run>();
let hasRunScans = false;

function start(id: number, shared: boolean): void {
  void stopIdleWork();
  const controller = new AbortController();
  const ended = runScan(id, controller.signal)
    .catch((err: unknown) => {
      log.error({ err, scanId: id }, "A scan's outcome could not be stored; it will run again");
      return setTimeout(RETRY_MS, undefined, { ref: false });
    })
    .finally(() => {
      runs.delete(id);
      hasRunScans = true;
      wakeQueue();
    });
  runs.set(id, { shared, controller, ended });
}

function fillSlots(): void {
  if (stopping.signal.aborted) return;
  const free = { shared: SHARED_WINDOW, embedded: settings().CYBERSEQ_SCAN_CONCURRENCY };
  for (const { shared } of runs.values()) free[shared ? "shared" : "embedded"]--;
  for (const scan of scansIn(PHASES)) {
    if (runs.has(scan.id)) continue;
    const shared = usesSharedQueue(scan);
    if (free[shared ? "shared" : "embedded"]-- > 0) start(scan.id, shared);
  }
  if (hasRunScans && runs.size === 0) startIdleWork();
}

/** Starts waiting scans, oldest first, as far as there is room. */
export function wakeQueue(): void {
  setImmediate(() => {
    try {
      fillSlots();
    } catch (err) {
      log.error({ err }, "The scan queue could not be read");
    }
  });
}

/** Resolves when the scan's worker is dead and its folder is gone. */
export async function stopScan(id: number): Promise<void> {
  const run = runs.get(id);
  run?.controller.abort();
  await run?.ended;
}

export async function stopAllScans(): Promise<void> {
  await Promise.all([stopIdleWork(), ...[...runs.keys()].map(stopScan)]);
}
