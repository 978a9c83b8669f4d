import { expect, test } from "vitest";
import type { Finding } from "~/contracts/finding";
import { DEFAULT_TARGETS } from "~/contracts/refactor";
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
