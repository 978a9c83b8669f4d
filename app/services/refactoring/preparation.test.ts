import fs from "node:fs";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import * as processes from "~/connectors/queue/refactor-process";
import { workbenchQuerySchema } from "~/contracts/refactor-input";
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
  started.mockClear();
  expect([await outcomesShown(id), await outcomesShown(id, { file: "a.py" })]).toEqual([50, 51]);
  expect(started).not.toHaveBeenCalled();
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
