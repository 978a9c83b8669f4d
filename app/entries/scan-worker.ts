// One scan, in a process of its own: `scan-worker.js FOLDER MEMORY_MB PARENT_PID`, with the job as its first message.
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { cloneToStore, currentRevision } from "~/connectors/git/clone";
import { materialise, withGaps } from "~/connectors/git/materialise";
import { type ScanJob, type ScanResult, STORE_FOLDER, type WorkerMessage } from "~/connectors/queue/job";
import { messageOf, UserError } from "~/contracts/errors";
import type { Finding } from "~/contracts/finding";
import type { Phase } from "~/contracts/scan";
import { diskFull, isDiskFull } from "~/platform/disk-full";
import { packagePath } from "~/platform/package-root";
import { redact } from "~/platform/redact";

const FINDINGS_PER_MESSAGE = 500;
const [folder = "", memoryMb, parentPid] = process.argv.slice(2);

function send(message: WorkerMessage): void {
  // A send fails only when the server has gone, which `disconnect` handles.
  process.send?.(message, () => undefined);
}

function report(phase: Phase, fraction: number): void {
  send({ type: "progress", progress: { phase, fraction } });
}

/** The build names every chunk by its content, so this one file changes with any rule or line of the scanner. */
function hashRules(): string {
  const program = fs.readFileSync(packagePath("build/node/scan-worker.js"));
  return createHash("sha256").update(program).digest("hex").slice(0, 16);
}

async function sendFindings(findings: Finding[]): Promise<void> {
  report("STORE", 0);
  for (let start = 0; start < findings.length; start += FINDINGS_PER_MESSAGE) {
    report("STORE", start / findings.length);
    send({ type: "findings", batch: findings.slice(start, start + FINDINGS_PER_MESSAGE) });
    await once(process, "message");
  }
}

async function run(job: ScanJob): Promise<ScanResult> {
  const store = path.join(folder, STORE_FOLDER);
  const root = path.join(folder, "files");
  const rulesHash = hashRules();
  const analysedCommit = job.previous?.rulesHash === rulesHash ? job.previous.commit : undefined;
  const current = analysedCommit ? await currentRevision(job, store) : undefined;
  if (current && current.commit === analysedCommit) return { revision: current, rulesHash };

  const revision = await cloneToStore({ ...job, onPercent: (percent) => report("CLONE", percent / 100) }, store);
  if (revision.commit === analysedCommit) return { revision, rulesHash };
  send({ type: "progress", progress: { phase: "INDEX", fraction: 0, revision } });
  const gaps = await materialise(store, revision.commit, root, job.limits);
  const { scan } = await import("~/scanner/scan");
  const cbom = await scan(
    { root },
    { onProgress: ({ phase, done, total }) => report(phase, total ? done / total : 0) },
  );
  const { findings, meta, summary, coverage } = withGaps(cbom, gaps);
  await sendFindings(findings);
  return { revision, rulesHash, analysis: { meta, summary, coverage } };
}

function explain(error: unknown): UserError {
  if (error instanceof UserError) return error;
  if (isDiskFull(error)) return diskFull();
  const cause = redact(messageOf(error)).slice(0, 300);
  return new UserError(500, "SCAN_FAILED", `The scan failed with "${cause}". If it fails again, report this as a bug.`);
}

process.once("disconnect", () => process.kill(-process.pid, "SIGKILL"));
// The parent may have died while this process was loading, so its id is an argument.
const workerData = { parentPid: Number(parentPid), memoryMb: Number(memoryMb), leadsGroup: true };
new Worker(packagePath("build/node/scan-watchdog.js"), { workerData, env: {} });

process.once("message", (job: ScanJob) => {
  run(job).then(
    (result) => send({ type: "done", result }),
    (error: unknown) => {
      const { code, message } = explain(error);
      send({ type: "failed", code, detail: message });
    },
  );
});
