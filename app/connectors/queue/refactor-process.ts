import { fork } from "node:child_process";
import { inheritedEnvironment } from "~/connectors/git/environment";
import { type ErrorStatus, UserError } from "~/contracts/errors";
import type { Finding } from "~/contracts/finding";
import type { AssessProgress, RefactorTask, TaskResults, WorkerInput } from "~/contracts/refactor-job";
import { packagePath } from "~/platform/package-root";
import { settings } from "~/platform/settings.server";
import { lowerPriority } from "./priority";

type Reply<Result> = { result: Result } | { failure: { status: ErrorStatus; code: string; message: string } };

export interface TaskOptions {
  memoryMb?: number;
  minutes?: number;
  /** Nobody asked for this work, so it runs at a scan's priority. */
  givesWay?: boolean;
  onProgress?: (progress: AssessProgress) => void;
}

const TIMEOUT_MINUTES = 10;
const MODEL_SETTINGS = /^(CYBERSEQ_LLM_|NODE_EXTRA_CA_CERTS$)/;

/** Parsing and rewriting would block the web process, so each task gets a child process. */
export async function runRefactorProcess<Task extends RefactorTask>(
  root: string,
  batches: AsyncIterable<Finding[]>,
  task: Task,
  signal: AbortSignal,
  {
    memoryMb = settings().CYBERSEQ_WORKER_MEMORY_MB,
    minutes = TIMEOUT_MINUTES,
    givesWay,
    onProgress,
  }: TaskOptions = {},
): Promise<TaskResults[Task["kind"]]> {
  const model = Object.entries(process.env).filter(([name]) => task.kind === "ask-model" && MODEL_SETTINGS.test(name));
  const worker = fork(packagePath("build/node/refactor-worker.js"), [memoryMb, process.pid].map(String), {
    env: { ...inheritedEnvironment(), ...Object.fromEntries(model) },
    execArgv: [`--max-old-space-size=${memoryMb}`],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    timeout: minutes * 60_000,
    killSignal: "SIGKILL",
    signal,
  });
  if (givesWay) lowerPriority(worker, { leadsSession: false });
  const reply = new Promise<Reply<TaskResults[Task["kind"]]> | undefined>((resolve) => {
    worker.on("message", (message: Reply<TaskResults[Task["kind"]]> | { progress: AssessProgress }) =>
      "progress" in message ? onProgress?.(message.progress) : resolve(message),
    );
    for (const event of ["close", "error"]) worker.on(event, () => resolve(undefined));
  });
  // A send fails only when the worker has died, which `reply` reports.
  const send = (input: WorkerInput): Promise<unknown> => new Promise((resolve) => worker.send(input, resolve));

  try {
    for await (const findings of batches) await send({ findings });
    await send({ root, task });
    const answer = await reply;
    if (answer && "result" in answer) return answer.result;
    const { status, code, message } = answer?.failure ?? {
      status: 500,
      code: "REFACTOR_FAILED",
      message: `The analysis ran out of memory or of its ${minutes} minutes. Select fewer findings, or raise CYBERSEQ_WORKER_MEMORY_MB.`,
    };
    throw new UserError(status, code, message);
  } finally {
    worker.kill("SIGKILL");
  }
}
