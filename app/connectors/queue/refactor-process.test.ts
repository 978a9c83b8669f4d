import os from "node:os";
import { expect, test } from "vitest";
import type { Finding } from "~/contracts/finding";
import { DEFAULT_TARGETS } from "~/contracts/refactor";
import { settings } from "~/platform/settings.server";
import { tempFolder } from "~tests/support/folders";
import { processesMentioning } from "~tests/support/processes";
import { eventually } from "~tests/support/server";
import { runRefactorProcess } from "./refactor-process";

test("the memory limit holds for the whole process, not only its heap", async () => {
  // Room for the worker's heap, but not for Node itself.
  const budget = { memoryMb: 40, minutes: 10 };
  async function* untilKilled(): AsyncGenerator<Finding[]> {
    yield [];
    await eventually("its end", () => processesMentioning(`refactor-worker.js 40 ${process.pid}`).length === 0);
  }
  const task = { kind: "assess" as const, fingerprints: [], targets: DEFAULT_TARGETS };
  const running = runRefactorProcess(tempFolder(), untilKilled(), task, new AbortController().signal, budget);
  await expect(running).rejects.toThrow("ran out of memory");
});

test.for([true, false])("only work that gives way runs at a lower priority: %s", async (givesWay) => {
  const stop = new AbortController();
  let priority: number | undefined;
  async function* observing(): AsyncGenerator<Finding[]> {
    const [worker] = await eventually("its start", () => {
      const found = processesMentioning(`refactor-worker.js 901 ${process.pid}`);
      return found.length > 0 && found;
    });
    priority = os.getPriority(worker!.pid);
    yield [];
    stop.abort();
  }
  const task = { kind: "assess" as const, fingerprints: [], targets: DEFAULT_TARGETS };
  await runRefactorProcess(tempFolder(), observing(), task, stop.signal, { memoryMb: 901, givesWay }).catch(() => null);
  await eventually("its end", () => processesMentioning(`refactor-worker.js 901 ${process.pid}`).length === 0);
  expect(priority).toBe(Math.min(19, os.getPriority() + (givesWay ? settings().CYBERSEQ_WORKER_NICE : 0)));
});
