import { type ChildProcess, fork } from "node:child_process";
import { on } from "node:events";
import { inheritedEnvironment } from "~/connectors/git/environment";
import { UserError } from "~/contracts/errors";
import { packagePath } from "~/platform/package-root";
import { settings } from "~/platform/settings.server";
import { OUT_OF_MEMORY, type ScanJob, type ScanListener, type ScanResult, WorkerLost, type WorkerMessage } from "./job";
import { lowerPriority } from "./priority";

const STDERR_KEPT = 16_000;

/** The worker leads a process group, which holds its git and ssh processes too. */
function killGroup(worker: ChildProcess): void {
  try {
    if (worker.pid) process.kill(-worker.pid, "SIGKILL");
  } catch {
    // The group is already empty, or this system has none.
    worker.kill("SIGKILL");
  }
}

function outOfMemory(megabytes: number): UserError {
  const advice = `The scan needed more than ${megabytes} MB of memory. Raise CYBERSEQ_WORKER_MEMORY_MB and scan again.`;
  return new UserError(500, "WORKER_OUT_OF_MEMORY", advice);
}

function timedOut(seconds: number): UserError {
  const advice = `The scan took more than ${seconds} seconds. Raise CYBERSEQ_SCAN_TIMEOUT_SECONDS and scan again.`;
  return new UserError(504, "SCAN_TIMEOUT", advice);
}

/** Runs a job in a child process that works in `folder`. When this settles, that process and its children are dead. */
export async function runScanProcess(
  job: ScanJob,
  folder: string,
  listener: ScanListener,
  signal: AbortSignal,
): Promise<ScanResult> {
  signal.throwIfAborted();
  const memoryMb = settings().CYBERSEQ_WORKER_MEMORY_MB;
  listener.onProgress({ phase: "CLONE", fraction: 0 });
  const worker = fork(packagePath("build/node/scan-worker.js"), [folder, memoryMb, process.pid].map(String), {
    detached: true,
    env: inheritedEnvironment(),
    execArgv: [`--max-old-space-size=${memoryMb}`],
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  lowerPriority(worker, { leadsSession: true });
  let stderr = "";
  worker.stderr?.on("data", (text: Buffer) => (stderr = (stderr + text.toString()).slice(-STDERR_KEPT)));

  const ended = new AbortController();
  const closed = new Promise<void>((resolve) => {
    const end = (cause: string): void => {
      ended.abort(stderr.includes(OUT_OF_MEMORY) ? outOfMemory(memoryMb) : new WorkerLost(`${cause} ${stderr}`.trim()));
      resolve();
    };
    worker.once("exit", () => killGroup(worker));
    worker.once("close", (code, killer) => end(`The worker ended with ${killer ?? code}.`));
    worker.on("error", (error) => end(error.message));
  });
  const stop = (): void => ended.abort(signal.reason);
  signal.addEventListener("abort", stop);
  // A send fails only when the worker has died, which `close` reports.
  const send = (message: ScanJob | "next"): boolean => worker.send(message, () => undefined);

  let deadline: NodeJS.Timeout | undefined;
  try {
    // Over the channel, not in arguments: the job may hold a token.
    send(job);
    for await (const [received] of on(worker, "message", { signal: ended.signal })) {
      signal.throwIfAborted();
      const message: WorkerMessage = received;
      if (message.type === "done") return message.result;
      if (message.type === "failed") throw new UserError(422, message.code, message.detail);
      if (message.type === "findings") {
        clearTimeout(deadline);
        await listener.onFindings(message.batch);
        send("next");
        continue;
      }
      listener.onProgress(message.progress);
      if (message.progress.phase === "INDEX") {
        deadline ??= setTimeout(() => ended.abort(timedOut(job.scanSeconds)), job.scanSeconds * 1000);
      }
    }
    throw new WorkerLost("The worker's channel closed.");
  } catch (error) {
    throw ended.signal.aborted ? ended.signal.reason : error;
  } finally {
    clearTimeout(deadline);
    signal.removeEventListener("abort", stop);
    if (worker.exitCode === null && worker.signalCode === null) killGroup(worker);
    await closed;
  }
}
