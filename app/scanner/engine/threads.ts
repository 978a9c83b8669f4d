import fs from "node:fs";
import os from "node:os";
import { Worker } from "node:worker_threads";
import { packagePath } from "~/platform/package-root";
import type { Limits } from "../files/limits";
import type { Gap, ScanSource } from "../files/repository";
import type { Batch, BatchResult } from "./batches";
import type { Wrappers } from "./open-project";
import type { IndexedFile } from "./project";

/** Shared memory: how many batches are taken in all, and how many of them from the front. */
type Claims = Int32Array;
const [TAKEN, FROM_FRONT] = [0, 1];

/** All that a thread needs to rebuild the projects. It reads the files itself. */
export interface ThreadSetup {
  source: ScanSource;
  paths: readonly string[];
  limits: Limits;
  wrappers: Wrappers;
  files: Map<string, IndexedFile[]>;
  batches: Batch[];
  claims: Claims;
}

export interface ThreadReply extends BatchResult {
  index: number;
  gaps: Gap[];
}

/** With less source than this each, starting a thread costs more than it saves. */
const MIN_BYTES_PER_THREAD = 3 * 1024 * 1024;
/** Each thread holds facts of its own. */
const MEMORY_PER_THREAD = 1024 * 1024 * 1024;

export const noClaims = (): Claims => new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));

/** Whether a batch was left. The main thread takes them from the back, so that it seldom parses what the others have. */
export const claimBatch = (claims: Claims, count: number): boolean => Atomics.add(claims, TAKEN, 1) < count;

/** The number of a worker's next batch, or `count` if none is left. */
export const takeFromFront = (claims: Claims, count: number): number =>
  claimBatch(claims, count) ? Atomics.add(claims, FROM_FRONT, 1) : count;

/** How many threads to start beside the main one. */
export function threadsFor(batches: Batch[], { threads }: Limits): number {
  const bytes = batches.reduce((sum, batch) => sum + batch.bytes, 0);
  const memory = Math.min(os.totalmem(), process.constrainedMemory() || Infinity);
  const affordable = Math.min(os.availableParallelism(), memory / MEMORY_PER_THREAD) - 1;
  return Math.min(
    batches.length,
    threads ?? Math.max(0, Math.floor(Math.min(affordable, bytes / MIN_BYTES_PER_THREAD))),
  );
}

/** Threads that each start on the batch of their own number, and then take the next until none is left. */
export class AnalysisThreads {
  /** Settles when all have ended. One that fails leaves its batch without a reply. */
  readonly ended: Promise<unknown>;
  private readonly workers: Worker[];

  constructor(count: number, setup: ThreadSetup, onReply: (reply: ThreadReply) => void) {
    const script = packagePath("build/node/analysis-worker.js");
    const length = fs.existsSync(script) ? count : 0;
    setup.claims.fill(length);
    this.workers = Array.from({ length }, (_, first) =>
      new Worker(script, { execArgv: [], workerData: { setup, first } })
        .on("message", onReply)
        .on("error", () => undefined),
    );
    this.ended = Promise.all(this.workers.map((worker) => new Promise((resolve) => worker.once("exit", resolve))));
  }

  async stop(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }
}
