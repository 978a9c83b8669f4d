import { once } from "node:events";
import fs from "node:fs";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import * as processes from "~/connectors/queue/refactor-process";
import { UserError } from "~/contracts/errors";
import { workbenchQuerySchema } from "~/contracts/refactor-input";
import type { WorkbenchView } from "~/contracts/workbench";
import { dataPath } from "~/platform/data-folder.server";
import { type GitServer, startGitServer } from "~tests/support/git-server";
import { hashingCode } from "~tests/support/scans";
import { eventually } from "~tests/support/server";
import { stalledGitServer } from "~tests/support/stalled-server";
import { afterScans } from "../scanning/idle-work.server";
import { deleteScan, getScan, startScan } from "../scans.server";
import { prepareWorkbench } from "./preparation.server";
import { workbenchView } from "./workbench.server";

const PADDING = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`notes/${index}.txt`, ""]));
const started = vi.spyOn(processes, "runRefactorProcess");

let host: GitServer;
beforeAll(async () => void (host = await startGitServer()));
afterAll(() => host.stop());

async function scanned(name: string, files: Record<string, string>): Promise<number> {
  const { id } = await startScan({ repoUrl: host.commit(name, files).url, projectName: name }, "tester");
  await eventually("the scan", () => getScan(id).state === "COMPLETE");
  return id;
}

async function outcomesShown(scanId: number, query: object = {}): Promise<number> {
  const { findings } = await workbenchView(scanId, workbenchQuerySchema.parse(query));
  return findings.rows.filter(({ assessment }) => assessment).length;
}

test("a large scan's first view and its files need no further analysis", async () => {
  const prepared = new Promise((resolve) => afterScans((signal) => prepareWorkbench(signal).then(resolve)));
  const id = await scanned("acme/large", { ...PADDING, "a.py": hashingCode(51) });
  await prepared;
  expect(started.mock.calls.map(([, , , , options]) => options?.givesWay)).toEqual([true, true]);
  started.mockClear();
  expect([await outcomesShown(id), await outcomesShown(id, { file: "a.py" })]).toEqual([50, 51]);
  expect(started).not.toHaveBeenCalled();
});

test("a costly finding delays no other, and its failure keeps their outcomes", async () => {
  const id = await scanned("acme/costly", { "a.py": hashingCode(3) });
  const failing = new AbortController();
  started.mockImplementationOnce(async (_root, _findings, task, _signal, options) => {
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    if (task.kind === "assess") options?.onProgress?.({ waiting: task.fingerprints.slice(0, 1) });
    vi.runAllTimers().useRealTimers();
    await once(failing.signal, "abort");
    throw new UserError(500, "REFACTOR_FAILED", "Out of memory.");
  });
  const query = workbenchQuerySchema.parse({});
  const whole = workbenchView(id, query);
  const shown = ({ findings }: WorkbenchView): boolean[] => findings.rows.map(({ assessment }) => Boolean(assessment));
  await eventually(
    "the other outcomes",
    async () => shown(await workbenchView(id, query, 0)).join() === "false,true,true",
  );
  failing.abort();
  expect(await whole).toMatchObject({ outcomeError: "Out of memory.", outcomesPending: false });
  expect(shown(await whole)).toEqual([false, true, true]);
  await eventually("another try", async () => (await outcomesShown(id)) === 3);
});

test("the work gives way to a new scan, and a page that had joined it still gets its outcomes", async ({
  onTestFinished,
}) => {
  const idle = new Promise<AbortSignal>((resolve) => afterScans(async (signal) => resolve(signal)));
  const id = await scanned("acme/busy", { ...PADDING, "a.py": hashingCode(2) });
  const queueSignal = await idle;

  const interruption = new AbortController();
  const preparing = prepareWorkbench(interruption.signal);
  const joined = outcomesShown(id);
  interruption.abort();
  await preparing;
  expect(await joined).toBe(2);
  await eventually("an empty work folder", () => fs.readdirSync(dataPath("work")).length === 0);

  const stalled = await stalledGitServer();
  onTestFinished(() => stalled.close());
  expect(queueSignal.aborted).toBe(false);
  const next = await startScan({ repoUrl: stalled.url, projectName: "Next" }, "tester");
  await eventually("the signal", () => queueSignal.aborted);
  await deleteScan(next.id, "tester");
});
