import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scan } from "~/scanner/scan";
import { scanFixture } from "~tests/support/scan-fixture";
import { OutOfTime, withinTime } from "./time-limit";

/** Each method doubles the routes to the first, so that following them all takes more than the budget. */
function maze(type: string): string {
  const steps = Array.from(
    { length: 16 },
    (_, step) => `${type} m${step + 1}(boolean a) { return a ? m${step}(f()) : m${step}(g()); }`,
  );
  return [`${type} m0(boolean a) { return read(); }`, ...steps].join("\n");
}

function folderWith(members: string): string {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "budget-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  fs.writeFileSync(
    path.join(root, "Link.java"),
    `import java.security.*;\nimport javax.net.ssl.*;\nclass Link {\n${members}\n}\n`,
  );
  return root;
}

const faultsOf = async (members: string): Promise<string[]> => (await scanFixture(folderWith(members))).faults;

test("a search that takes the whole budget keeps what it has found", async () => {
  const faults = await faultsOf(`
    enum Protocol {
      OLD("SSLv3"), NEW("TLSv1.3");
      final String text;
      Protocol(String text) { this.text = text; }
      String spelled() { return text; }
    }
    ${maze("Protocol")}
    void open(Protocol protocol) throws Exception {
      SSLContext.getInstance(protocol.spelled()); // finds: ssl; tls
    }
    void run() throws Exception { open(m16(f())); }`);
  expect(faults).toEqual([]);
});

test("a call that is reported only for known values is kept when the budget hides its value", async () => {
  const faults = await faultsOf(`
    ${maze("String")}
    void run(Client client, String name) {
      client.setSslProtocol(m16(f())); // finds: unknown
      client.setSslProtocol(name); // finds: none
    }`);
  expect(faults).toEqual([]);
});

test("an object from a function that was passed over as too costly is not taken for its class's defaults", async () => {
  const spender = "MessageDigest.getInstance(m16(f())); // finds: unknown";
  const faults = await faultsOf(`
    ${maze("Profile")}
    static class Profile { String digest = "SHA-512"; }
    void spend() throws Exception {
      ${Array.from({ length: 52 }, () => spender).join("\n")}
    }
    void run() throws Exception {
      MessageDigest.getInstance(m16(f()).digest); // finds: sha512; unknown
    }`);
  expect(faults).toEqual([]);
});

test("only a large library gets the shorter search, and the callers that it leaves out are unknown", async () => {
  const root = folderWith("static void open(String name) throws Exception { MessageDigest.getInstance(name); }");
  for (let caller = 10; caller < 30; caller++) {
    const call = `Link.open("${caller === 29 ? "MD5" : "SHA-512"}");`;
    fs.writeFileSync(path.join(root, `C${caller}.java`), `class C${caller} { void run() { ${call} } }`);
  }
  const found = async (largeLibraryBytes: number): Promise<string[]> =>
    (await scan({ root }, { limits: { largeLibraryBytes } })).findings.map(({ algorithm }) => algorithm).sort();
  expect(await found(1)).toEqual(["md5", "sha512"]);

  fs.appendFileSync(path.join(root, "Link.java"), "// The library's own text.\n".repeat(100));
  expect(await found(1)).toEqual(["sha512", "unknown"]);
  expect(await found(10_000)).toEqual(["md5", "sha512"]);
});

test("a command is read although its later words are lists that double forty times", async () => {
  const root = folderWith("");
  const lists = Array.from({ length: 40 }, (_, step) => `flags${step + 1} = [*flags${step}, *flags${step}]`);
  const command = `subprocess.run(["openssl", "genrsa", "1024", *flags40])  # finds: rsa keySize=1024`;
  fs.writeFileSync(
    path.join(root, "keys.py"),
    ["import subprocess", `flags0 = ["-verbose"]`, ...lists, command, ""].join("\n"),
  );
  expect((await scanFixture(root)).faults).toEqual([]);
});

test("a variable is read although it is assigned two dozen times under twelve conditions", async () => {
  const assignments = Array.from({ length: 23 }, (_, turn) => `if (is(${turn})) name = "MD5";`).join(" ");
  const faults = await faultsOf(`
    void run() throws Exception {
      String name = "SHA-1";
      ${"if (f()) { ".repeat(12)}${assignments}${" }".repeat(12)}
      MessageDigest.getInstance(name); // finds: md5; sha1
    }`);
  expect(faults).toEqual([]);
});

test("a file that runs out of time is reported", async () => {
  const root = folderWith("");
  fs.writeFileSync(path.join(root, "many.py"), `import hashlib\n${'hashlib.new("md5")\n'.repeat(3000)}`);
  fs.rmSync(path.join(root, "Link.java"));
  const { coverage } = await scan({ root }, { limits: { maxAnalysisMilliseconds: 1 } });
  expect(coverage.failed).toMatchObject([{ reason: "analysis-timeout", examples: ["many.py"] }]);
});

test("the time limit stops a regular expression, and passes other errors on", () => {
  expect(() => withinTime(10, () => /^(a+)+$/.test(`${"a".repeat(80)}!`))).toThrow(OutOfTime);
  expect(() => withinTime(60_000, () => JSON.parse("{"))).toThrow(SyntaxError);
});
