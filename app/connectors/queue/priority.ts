import type { ChildProcess } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { log } from "~/platform/log.server";
import { settings } from "~/platform/settings.server";

/** Call it at once, so that the worker's threads and git processes inherit it. */
export function lowerPriority({ pid }: ChildProcess, { leadsSession }: { leadsSession: boolean }): void {
  if (!pid) return;
  const nice = Math.min(19, os.getPriority() + settings().CYBERSEQ_WORKER_NICE);
  const autogroup = `/proc/${pid}/autogroup`;
  try {
    os.setPriority(pid, nice);
    // Linux may share the processor between sessions first, and each has its own priority. The server's must stay.
    if (leadsSession && fs.existsSync(autogroup)) fs.writeFileSync(autogroup, String(nice));
  } catch (err) {
    log.debug({ err }, "A worker runs at the server's own priority");
  }
}
