import { runRefactorProcess, type TaskOptions } from "~/connectors/queue/refactor-process";
import { UserError } from "~/contracts/errors";
import type { RefactorTask, TaskResults } from "~/contracts/refactor-job";
import { streamFindings } from "../scans.server";
import { withSourceFolder } from "../source.server";
import { stopping } from "../stopping.server";

const LANES = 2;
const MAX_WAITING = 20;

const lanes = Array.from({ length: LANES }, () => ({ length: 0, last: Promise.resolve<unknown>(undefined) }));

export function runTask<Task extends RefactorTask>(
  scanId: number,
  task: Task,
  options?: TaskOptions,
  needless?: AbortSignal,
): Promise<TaskResults[Task["kind"]]> {
  const lane = lanes.reduce((shortest, other) => (other.length < shortest.length ? other : shortest));
  if (lane.length >= MAX_WAITING)
    throw new UserError(429, "BUSY", "Too many analyses are waiting. Try again in a minute.");
  lane.length++;
  const result = lane.last.then(() => {
    needless?.throwIfAborted();
    const signal = needless ? AbortSignal.any([stopping.signal, needless]) : stopping.signal;
    return withSourceFolder(scanId, (root) => runRefactorProcess(root, streamFindings(scanId), task, signal, options));
  });
  // The caller gets the failure; the lane only needs to know that the task is over.
  lane.last = Promise.allSettled([result]).then(() => lane.length--);
  return result;
}
