import fs from "node:fs";
import path from "node:path";
import { afterAll, afterEach, beforeAll, expect, it } from "vitest";
import { workbenchQuerySchema } from "~/contracts/refactor-input";
import { workbenchView } from "~/services/refactoring/workbench.server";
import { storeCbom } from "~/services/stored-cbom.server";
import { type ApiClient, signIn } from "./support/api-client";
import { tempFolder } from "./support/folders";
import { git } from "./support/git";
import { type GitServer, startGitServer } from "./support/git-server";
import { processesMentioning, queryDatabase, runCommand } from "./support/processes";
import { discover, findingsOf, hashingCode, scanToEnd, startScan } from "./support/scans";
import { eventually, startServer, type TestServer } from "./support/server";

let server: TestServer;
let client: ApiClient;
let host: GitServer;

beforeAll(async () => {
  host = await startGitServer();
  server = await startServer({
    CYBERSEQ_DATA_DIR: process.env.CYBERSEQ_DATA_DIR!,
    CYBERSEQ_SCAN_CONCURRENCY: "1",
    CYBERSEQ_MAX_QUEUE_LENGTH: "2",
    CYBERSEQ_MAX_FILES: "40",
  });
  client = await signIn(server);
});
afterEach(() => void (host.intercept = undefined));
afterAll(() => Promise.all([server.stop(), host.stop()]));

const get = async (path: string) => (await client.call("GET", path)).body;
const workFolders = () => fs.readdirSync(path.join(server.dataDir, "work"));
const eventsOf = async (response: Response) =>
  [...(await response.text()).matchAll(/event: (\w+)\ndata: (.*)/g)].map(([, name, data]) => ({
    name,
    ...JSON.parse(data!),
  }));

it("scans the sample to the same findings as the command line, with live progress", async () => {
  const { scan_id: id } = (await client.call("POST", "/api/cadi/sample")).body;
  const url = `/api/cadi/scan/${id}`;
  const events = await eventsOf(await client.request(`${url}/events`));
  expect(events.slice(-2)).toMatchObject([{ name: "progress", state: "COMPLETE", percent: 100 }, { name: "end" }]);
  expect(events.map((event) => event.percent)).toEqual(events.map((event) => event.percent).sort((a, b) => a - b));
  expect((await eventsOf(await client.request(`${url}/events`))).map((event) => event.name)).toEqual([
    "progress",
    "end",
  ]);
  expect(await get(`${url}/events`)).toContain("event: end");
  expect(await get(`${url}/progress`)).toMatchObject({ scanId: id, state: "COMPLETE" });
  expect((await get(`${url}/steps`)).map((step) => step.ok && step.state).join()).toBe(
    "INIT,CLONE,INDEX,DETECTION,STORE,COMPLETE",
  );

  const direct = JSON.parse(runCommand(["scan", "examples/parcel-service", "--format", "json"], {}).stdout);
  const { findings, summary, coverage, repo } = await get(`${url}/cbom`);
  expect({ findings, summary, coverage }).toEqual({
    findings: direct.findings,
    summary: direct.summary,
    coverage: direct.coverage,
  });
  expect(new Set(findings.map((finding) => finding.status)).size).toBe(5);
  expect(repo.commit).toBe(git(repo.url, ["rev-parse", "main"]));

  expect(await get(`${url}/cbom?format=cyclonedx`)).toMatchObject({ specVersion: "1.6" });
  expect(await get(`${url}/cbom?format=cyclonedx-1.7`)).toMatchObject({ specVersion: "1.7" });
  expect(await get(`${url}/cbom?format=sarif`)).toMatchObject({ version: "2.1.0" });
  expect(await get(`${url}/cbom?format=csv`)).toContain("customs/archive.py");
  expect(await get(`${url}/cbom?format=xml`)).toMatchObject({ code: "INVALID_FORMAT" });
  expect(await get("/api/cadi/scans?state=COMPLETE&limit=1")).toMatchObject([{ id }]);
});

it("shows the files that were read around a syntax error", async () => {
  const { url } = host.commit("acme/odd", { "odd.py": `${hashingCode(1)}def ) oops\n` });
  const page = await (await client.request(`/modules/cadi?scan=${(await scanToEnd(client, url)).id}`)).text();
  expect(page).toContain("1 file read; syntax errors in 1 file");
  expect(page).toMatch(/Read with syntax errors.*?<li>odd\.py<\/li>/);
});

it("refuses bad input at once, and keeps a pasted password out of the log", async () => {
  const refusal = async (url: string, more?: Record<string, string>) => {
    const { status, body } = await discover(client, url, more);
    return `${status} ${body.code} ${body.message}`;
  };
  expect(await refusal(host.url, { projectName: "  " })).toBe("400 INVALID_INPUT Please enter a project name");
  expect(await refusal("")).toBe("400 INVALID_INPUT Please enter a repository URL");
  expect(await refusal(`${host.url}/a`, { branch: "--force" })).toMatch(/^400 INVALID_BRANCH/);
  expect(await refusal(tempFolder())).toMatch(/^400 LOCAL_PATH_NOT_ALLOWED/);
  expect(await refusal(`${host.url.replace("//", "//me:pasted-secret@")}/a`)).toMatch(/^400 PASSWORD_IN_URL/);
  for (const start of ["http://me:pasted-secret@", "http://pasted-secret@", "me:pasted-secret@"]) {
    const form = { intent: "start", projectName: "", repoUrl: host.url.replace("http://", start) };
    expect(await (await client.submit("/modules/cadi?index", form)).text()).not.toContain("pasted-secret");
  }
  expect((await client.call("GET", "/api/cadi/scan/999/events")).status).toBe(404);
  expect(server.output()).toContain("/api/cadi/discover");
  expect(server.output()).not.toContain("pasted-secret");
});

it("ends a failed scan with its phase, code and advice, and no files", async () => {
  const missing = await scanToEnd(client, `${host.url}/acme/missing`);
  expect(missing).toMatchObject({ state: "ERROR_CLONE", errorCode: "REPOSITORY_NOT_FOUND", commit: null });
  expect(await get(`/api/cadi/scan/${missing.id}/steps`)).toMatchObject([{ ok: true }, { state: "CLONE", ok: false }]);
  expect((await client.call("GET", `/api/cadi/scan/${missing.id}/cbom`)).status).toBe(409);
  const crowded = host.commit(
    "acme/crowded",
    Object.fromEntries(Array.from({ length: 41 }, (_, index) => [index, ""])),
  );
  expect(await scanToEnd(client, crowded.url)).toMatchObject({
    state: "ERROR_INDEX",
    errorDetail: expect.stringContaining("CYBERSEQ_MAX_FILES"),
  });
  expect(workFolders()).toEqual([]);
});

it("leads from a scan that lacks a token to the token's form and back, and scans the same thing again", async ({
  onTestFinished,
}) => {
  const locked = await startGitServer({ token: "token-for-the-loopback-host" });
  onTestFinished(() => locked.stop());
  const { url } = locked.commit("acme/locked", { "src/a.py": hashingCode(1) });
  const failed = await scanToEnd(client, `${url.replace(/\.git$/, "")}/tree/main/src`);
  const page = await (await client.request(`/modules/cadi?scan=${failed.id}`)).text();
  const form = /href="(\/settings\/git\?[^"]+)"/.exec(page)![1]!.replace("&amp;", "&");
  expect(await (await client.request(form)).text()).toContain(`value="${locked.url}"`);
  const saved = await client.submit(form, { intent: "save", host: locked.url, username: "me", token: locked.token! });
  expect(saved.headers.get("location")).toBe(`/modules/cadi?scan=${failed.id}`);

  await client.submit("/modules/cadi?index", { intent: "retry", scanId: String(failed.id) });
  expect(await client.finishedScan(failed.id + 1)).toMatchObject({ state: "COMPLETE", branch: "main" });
});

it("gives the workbench's findings before their outcomes to a caller that will not wait", async () => {
  const { id } = await scanToEnd(client, host.commit("acme/slow", { "a.py": hashingCode(1) }).url);
  const query = workbenchQuerySchema.parse({});
  const early = await workbenchView(id, query, 0);
  expect(early).toMatchObject({ outcomesPending: true, findings: { rows: [{ name: "MD5", assessment: undefined }] } });
  const whole = await workbenchView(id, query);
  expect(whole).toMatchObject({ outcomesPending: false, findings: { rows: [{ assessment: { line: 2 } }] } });
  expect(await workbenchView(id, query, 0)).toEqual(whole);
});

it("bounds the queue, and deleting a running scan stops it and makes room", async () => {
  const { url } = host.commit("acme/app", { "a.py": hashingCode(2) });
  host.intercept = (request) => request.url!.includes("stalled");
  const stalled = await startScan(client, `${host.url}/acme/stalled`);
  const waiting = await startScan(client, url);
  expect(await discover(client, url)).toMatchObject({ status: 429, body: { code: "QUEUE_FULL" } });
  await eventually("the clone", () => host.requests.some((request) => request.url.includes("stalled")));
  expect((await get(`/api/cadi/scan/${waiting}`)).state).toBe("INIT");

  const stream = await client.request(`/api/cadi/scan/${stalled}/events`);
  expect((await client.call("DELETE", `/api/cadi/scan/${stalled}`)).body.message).toContain(`#${stalled}`);
  expect((await eventsOf(stream)).at(-1)).toMatchObject({ name: "end", deleted: true });
  expect(processesMentioning(`${host.url}/acme/stalled`)).toEqual([]);
  expect((await client.finishedScan(waiting)).findingsCount).toBe(2);
  await eventually("an empty work folder", () => workFolders().length === 0);
});

it("answers others while it exports and deletes 100,000 findings", async () => {
  const seed = await scanToEnd(client, host.commit("acme/seed", { "a.py": hashingCode(1) }).url);
  const [finding] = await findingsOf(client, seed.id);
  const findings = Array.from({ length: 100_000 }, (_, line) => ({ ...finding, line }));
  const { id } = await storeCbom(
    { ...(await get(`/api/cadi/scan/${seed.id}/cbom`)), findings },
    { projectName: "Big" },
    "test",
  );

  // A server that worked in one piece would answer at most once before the work is over.
  async function answersUntil(isOver: () => boolean) {
    let answers = 0;
    for (; !isOver(); answers++) await get(`/api/cadi/scan/${seed.id}`);
    return answers;
  }
  let exported: string | undefined;
  const download = await client.request(`/api/cadi/scan/${id}/cbom`, { headers: { "accept-encoding": "identity" } });
  void download.text().then((text) => (exported = text));
  expect(await answersUntil(() => exported !== undefined)).toBeGreaterThan(5);
  expect(JSON.parse(exported!).findings).toHaveLength(100_000);

  await client.call("DELETE", `/api/cadi/scan/${id}`);
  expect((await client.call("GET", `/api/cadi/scan/${id}`)).status).toBe(404);
  expect(
    await answersUntil(() => queryDatabase(server.dataDir, `select 1 from scans where id = ${id}`).length === 0),
  ).toBeGreaterThan(5);
});

it("reports health to anyone, and metrics to a signed-in client", async () => {
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  expect(await (await fetch(`${server.url}/readyz`)).json()).toMatchObject({ ready: true });
  expect((await fetch(`${server.url}/metrics`)).status).toBe(401);
  await scanToEnd(client, `${host.url}/acme/missing`);
  const metrics = await (await client.request("/metrics")).text();
  expect(metrics).toMatch(/^cyberseq_scan_runs_total\{outcome="REPOSITORY_NOT_FOUND"\} [1-9]/m);
  expect(metrics).toMatch(/^cyberseq_scans\{state="INIT"\} 0/m);
  expect(metrics).toMatch(/^cyberseq_http_request_duration_seconds_count\{method="GET",status="200"\} [1-9]/m);
});
