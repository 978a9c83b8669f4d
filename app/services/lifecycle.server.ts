import { moveRepository } from "~/models/projects.server";
import { scansIn, updateScan } from "~/models/scans.server";
import { clearWorkFolder } from "~/platform/data-folder.server";
import { log } from "~/platform/log.server";
import { startMetrics } from "./monitoring.server";
import { prepareWorkbench } from "./refactoring/preparation.server";
import { startDueRescans } from "./rescans.server";
import { SAMPLE, sampleRemotePath } from "./sample-project.server";
import { cleanUpSoon } from "./scanning/clean-up.server";
import { afterScans } from "./scanning/idle-work.server";
import { stopAllScans, wakeQueue } from "./scanning/queue.server";
import { sharedQueue } from "./scanning/shared-queue.server";
import { stopping } from "./stopping.server";

const CLEAN_UP_MS = 3_600_000;
const SCHEDULE_CHECK_MS = 60_000;
const STARTED = Symbol.for("cyberseq.backgroundWork");

function removeLeftovers(): void {
  for (const { id } of scansIn(["IMPORTING"])) updateScan(id, { state: "DELETED" });
  clearWorkFolder().catch((err: unknown) => log.error({ err }, "The work folder could not be emptied"));
}

function checkSchedules(): void {
  startDueRescans().catch((err: unknown) => log.error({ err }, "The schedules could not be checked"));
}

async function stop(): Promise<void> {
  stopping.abort();
  await stopAllScans();
  (await sharedQueue())?.disconnect();
}

/** Resumes what the last run left unfinished, and keeps the data folder tidy until the process is told to stop. */
export function startBackgroundWork(): void {
  // The development server loads this module again after every edit.
  if (STARTED in globalThis) return;
  Object.assign(globalThis, { [STARTED]: true });

  startMetrics();
  void sharedQueue();
  moveRepository(SAMPLE.repoKey, sampleRemotePath());
  removeLeftovers();
  afterScans(prepareWorkbench);
  wakeQueue();
  cleanUpSoon();
  setInterval(cleanUpSoon, CLEAN_UP_MS).unref();
  setInterval(checkSchedules, SCHEDULE_CHECK_MS).unref();
  // Under the development server, a signal keeps its default effect, and workers end with their parent.
  if (process.env.NODE_ENV !== "production") return;
  for (const signal of ["SIGTERM", "SIGINT"]) process.once(signal, stop);
}
