import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, test } from "vitest";
import { signIn } from "./support/api-client";
import { eventually, startServer } from "./support/server";

const readJson = (file: string) => JSON.parse(fs.readFileSync(file, "utf8"));
const manifest = readJson("package.json");

test("no overridden package is installed with the product, where the override would be ignored", () => {
  const locked: Record<string, { dev?: boolean }> = readJson("package-lock.json").packages;
  const installed = Object.keys(locked)
    .filter((folder) => !locked[folder]!.dev)
    .map((folder) => folder.split("node_modules/").at(-1));
  expect(installed).toContain("better-sqlite3");
  expect(Object.keys(manifest.overrides).filter((name) => installed.includes(name))).toEqual([]);
});

test("the packed files serve with nothing but `dependencies` beside them", async ({ onTestFinished }) => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "cyberseq-package-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  for (const entry of [...manifest.files, "package.json"])
    fs.cpSync(entry, path.join(root, entry), { recursive: true });
  for (const name of Object.keys(manifest.dependencies)) {
    const link = path.join(root, "node_modules", name);
    fs.mkdirSync(path.dirname(link), { recursive: true });
    fs.symlinkSync(path.resolve("node_modules", name), link);
  }

  const server = await startServer({}, root);
  onTestFinished(() => server.stop());
  const client = await signIn(server);
  expect(await (await client.request("/modules/cadi")).text()).toContain("Start Scan");
  // The request log is ours, which leaves out the query.
  await client.request("/inventory?q=private");
  await eventually("the request's log line", () => server.output().includes('"path":"/inventory"'));
  expect(server.output()).not.toContain("q=private");
});
