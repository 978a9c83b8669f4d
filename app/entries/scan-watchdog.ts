// A thread of the scan and refactor workers. It keeps running while their work blocks the main thread.
import fs from "node:fs";
import { workerData } from "node:worker_threads";
import { OUT_OF_MEMORY } from "~/connectors/queue/job";

const CHECK_MS = 200;
const { parentPid, memoryMb, leadsGroup }: { parentPid: number; memoryMb: number; leadsGroup: boolean } = workerData;

setInterval(() => {
  // V8's own limit does not count parsers' WebAssembly memory or buffers.
  const isTooLarge = process.memoryUsage.rss() > memoryMb * 1024 * 1024;
  const isOrphan = process.ppid !== parentPid;
  if (isTooLarge && !isOrphan) fs.writeSync(2, OUT_OF_MEMORY);
  if (isTooLarge || isOrphan) process.kill(leadsGroup ? -process.pid : process.pid, "SIGKILL");
}, CHECK_MS);
