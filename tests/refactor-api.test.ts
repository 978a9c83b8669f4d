import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type ApiClient, signIn } from "./support/api-client";
import { tempFolder } from "./support/folders";
import { commitFiles, git } from "./support/git";
import { type GitServer, startGitServer } from "./support/git-server";
import { scanToEnd } from "./support/scans";
import { startServer, type TestServer } from "./support/server";

const TOKEN = "token-for-the-loopback-host";
const CREDENTIALS = { username: "pusher", token: TOKEN, email: "pusher@example.com" };
const REFACTOR = "/api/cadi/refactor";
const STORE =
  "# café\r\nimport hashlib\r\n\r\ndef digest(data):\r\n    return hashlib.md5(data).hexdigest()\r\n\r\ndef other(data):\r\n    return hashlib.sha1(data).hexdigest()\r\n";

let server: TestServer;
let client: ApiClient;
let host: GitServer;
let repository: ReturnType<GitServer["commit"]>;
let scanId: number;

const get = async (url: string) => (await client.call("GET", url)).body;
const post = (url: string, body: object) => client.call("POST", url, body);
const selection = { file: "app/store.py", startLine: 5, endLine: 10, algorithm: "unknown", severity: "error" };
const plan = (more = {}) => post(`${REFACTOR}/plan`, { scanId, selections: [selection], library: "oqs", ...more });
const commit = (jobId: number, more = {}) =>
  post(`${REFACTOR}/${jobId}/commit`, { jobId, commitMessage: "Migrate", ...more });
const branches = () => git(repository.folder, ["branch", "--format=%(refname:short)"]).split("\n");

beforeAll(async () => {
  [server, host] = await Promise.all([startServer(), startGitServer({ token: TOKEN })]);
  client = await signIn(server);
  repository = host.commit("service", {
    "app/store.py": Buffer.from(STORE, "latin1"),
    "app/sign.py":
      'from cryptography.hazmat.primitives.asymmetric import ed25519\n\nkey = ed25519.Ed25519PrivateKey.generate()\nkey.public_key().verify(key.sign(b"a"), b"a")\n',
    "nginx.conf": "server {\n  listen 443 ssl;\n  ssl_protocols TLSv1.2;\n}\n",
  });
  fs.chmodSync(path.join(repository.folder, "app/store.py"), 0o755);
  repository.commit = commitFiles(repository.folder, {});

  expect((await scanToEnd(client, repository.url)).errorCode).toBe("AUTHENTICATION_REQUIRED");
  await post("/api/git/credentials", CREDENTIALS);
  const scan = await scanToEnd(client, repository.url);
  expect(scan.state).toBe("COMPLETE");
  scanId = scan.id;
});
afterAll(() => Promise.all([server.stop(), host.stop()]));

test("the workbench's calls list algorithms, files, text and outcomes", async () => {
  const scan = `/api/cadi/scan/${scanId}`;
  expect((await get(`${scan}/algorithms`)).items).toContainEqual({
    algo: { id: "md5", name: "MD5", category: "hash" },
    count: 1,
    files: 1,
  });
  expect(await get(`${scan}/algorithms/md5/files?cursor=0&limit=200`)).toEqual({
    items: [{ filePath: "app/store.py" }],
    nextCursor: null,
  });
  expect((await get(`${scan}/tree`)).children).toMatchObject([
    { name: "app", children: [{}, { path: "app/store.py" }] },
    { type: "file" },
  ]);
  expect(await get(`${scan}/file?path=app/store.py`)).toBe(STORE);
  expect((await client.call("GET", `${scan}/file?path=../config`)).status).toBe(404);
  expect((await get(`${scan}/outcomes?file=app/store.py`)).items).toMatchObject([
    { outcome: "needs-confirmation" },
    { line: 8 },
  ]);
});

test("a plan refuses no selection, a config file, and a library that lacks the language", async () => {
  expect((await plan({ selections: [] })).body.message).toBe("Please select at least one finding to refactor.");
  expect((await plan({ selections: [{ file: "nginx.conf", startLine: 3 }] })).body.message).toContain(
    "Select source files",
  );
  const refusal = await plan({ selections: [{ file: "app/sign.py", startLine: 3 }], library: "wolfssl-oqs" });
  expect([refusal.status, refusal.body.message]).toEqual([400, expect.stringContaining("Use cyberseq-pqc")]);
});

test("an edited, renamed patch keeps its encoding, line endings and mode, in the download and in the push", async () => {
  const { jobId, results } = (await plan()).body;
  expect(results).toMatchObject([{ line: 5, patched: true }]);
  const [change] = (await get(`${REFACTOR}/${jobId}/patch-details`)).changes;
  const save = (file: object) =>
    post(`${REFACTOR}/${jobId}/save-patch-files`, { jobId, files: [{ originalPath: change.filePath, ...file }] });

  const refused = [
    { originalPath: "nginx.conf" },
    { oldContent: "other" },
    { newFileName: "../x" },
    { newFileName: ".git/config" },
    { newFileName: "sign.py" },
    { newContent: "# ✓" },
  ];
  const codes = [];
  for (const file of refused) codes.push((await save(file)).body.code);
  expect(codes).toEqual([
    "NOT_IN_JOB",
    "OLD_CONTENT_DIFFERS",
    "INVALID_PATH",
    "INVALID_PATH",
    "PATH_TAKEN",
    "NOT_ENCODABLE",
  ]);

  expect((await save({ newContent: "def broken(:\n" })).body.verification.passed).toBe(false);
  expect((await commit(jobId)).body.code).toBe("SYNTAX_ERROR");
  await save({ newContent: change.afterContent });
  const typed = `${change.afterContent.replaceAll("\r\n", "\n")}# edited\n`;
  expect(
    (await save({ oldContent: STORE, newContent: typed, newFileName: "digests.py" })).body.verification
      .selectedRemaining,
  ).toEqual([]);
  const expected = Buffer.from(`${STORE.replace("md5", "sha256")}# edited\r\n`, "latin1");

  const patch = Buffer.from(await (await client.request(`${REFACTOR}/${jobId}/patch`)).arrayBuffer());
  const work = tempFolder({ "job.patch": patch });
  git(work, ["clone", repository.folder, "clone"]);
  git(path.join(work, "clone"), ["apply", "../job.patch"]);
  expect(fs.readFileSync(path.join(work, "clone/app/digests.py"))).toEqual(expected);
  expect(await get(`${REFACTOR}/${jobId}/patch`)).toContain("+++ b/app/digests.py");
  expect(await get(`${REFACTOR}/${jobId}/backup?path=app/store.py`)).toContain("md5");

  expect((await post(`${REFACTOR}/apply`, { jobId })).body.filesChanged).toBe(1);
  expect(branches()).toEqual(["main"]);
  expect(Object.keys((await post(`${REFACTOR}/review`, { jobId })).body.checklist).length).toBeGreaterThan(0);
  const details = await get(`${REFACTOR}/${jobId}/commit-details`);
  expect(details.commitMessage).toMatch(/^feat: Migrate 1 file\(s\) to sha256 post-quantum cryptography\n\n- /);

  const { branchName, commitHash } = (await commit(jobId, { files: details.files })).body;
  expect(git(repository.folder, ["log", "-1", "--format=%H %P %ae %s", branchName])).toBe(
    `${commitHash} ${repository.commit} pusher@example.com Migrate`,
  );
  const blob = git(path.join(work, "clone"), ["hash-object", "--no-filters", "app/digests.py"]);
  expect(git(repository.folder, ["ls-tree", "-r", branchName, "app"]).split("\n")).toEqual([
    `100755 blob ${blob}\tapp/digests.py`,
    expect.stringContaining("sign.py"),
  ]);
  expect((await commit(jobId)).body.commitHash).toBe(commitHash);
  expect((await save({ newContent: "" })).body.code).toBe("ALREADY_PUSHED");
  expect((await get(`${REFACTOR}/recent-jobs`))[0]).toMatchObject({ id: jobId, fileCount: 1, algorithm: "sha256" });
});

test("each way a push fails is named and keeps the job, and no existing branch moves", async () => {
  const { jobId } = (await plan()).body;
  const failure = async (more: object) => (await commit(jobId, more)).body;
  fs.mkdirSync(path.join(repository.folder, ".git/hooks"), { recursive: true });
  const hook =
    '#!/bin/sh\nif grep -q release; then echo "error: error: release branches are protected" >&2; exit 1; fi\n';
  fs.writeFileSync(path.join(repository.folder, ".git/hooks/pre-receive"), hook, { mode: 0o755 });

  const wrong = { credentials: { ...CREDENTIALS, token: "a-wrong-token" }, saveCredentials: true };
  expect((await failure(wrong)).code).toBe("TOKEN_REFUSED");
  expect((await failure({ branchName: "main" })).code).toBe("BRANCH_EXISTS");
  expect((await failure({ branchName: "--force" })).code).toBe("INVALID_BRANCH");
  expect((await failure({ commitMessage: " " })).code).toBe("INVALID_INPUT");
  expect((await failure({ branchName: "release/1" })).message).toContain('"release branches are protected');
  host.intercept = (request) =>
    request.method === "POST" && request.url!.includes("receive-pack") && Boolean(request.socket.destroy());
  expect((await failure({})).code).toBe("HOST_ERROR");
  host.intercept = undefined;

  expect((await commit(jobId, { branchName: "at-last" })).status).toBe(200);
  expect(branches()).toContain("at-last");
  expect(git(repository.folder, ["rev-parse", "main"])).toBe(repository.commit);
});

test("a saved token is never returned, logged or stored in the clear, and can be deleted", async () => {
  const saved = await get("/api/git/credentials");
  expect(saved).toMatchObject({ hasCredentials: true, username: "pusher", email: CREDENTIALS.email, origin: host.url });
  const stored = ["cyberseq.db", "cyberseq.db-wal"].map((name) =>
    fs.readFileSync(path.join(server.dataDir, name), "latin1"),
  );
  expect(JSON.stringify(saved) + server.output() + stored.join("")).not.toContain(TOKEN);

  expect((await client.call("DELETE", "/api/git/credentials")).body.hasCredentials).toBe(false);
  expect((await commit((await plan()).body.jobId)).body.message).toBe(
    "Please provide Git credentials before committing.",
  );
});

test("bad job addresses get the documented pages, and a model's patch needs a model", async () => {
  const pages = { "patch/x": "Invalid Job ID", "patch/999": "Patch Not Found", "git/999": "Commit Data Not Found" };
  for (const [address, title] of Object.entries(pages))
    expect(await (await client.request(`/modules/cadi/refactor/${address}`)).text()).toContain(title);
  expect((await post(`${REFACTOR}/model-plan`, { scanId, fingerprints: ["any"] })).body.code).toBe(
    "LLM_NOT_CONFIGURED",
  );
});
