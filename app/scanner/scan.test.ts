import { generateKeyPairSync } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { tempFolder, type Files } from "~tests/support/folders";
import { decodeText, encodeText } from "./files/text";
import { expand } from "./rules/table";
import { scan, type ScanOptions } from "./scan";

const SOURCE = 'import hashlib\n# café\nhashlib.md5(b"")\n';
const scanFiles = (files: Files, options?: ScanOptions) => scan({ root: tempFolder(files) }, options);
const places = ({ findings }: Awaited<ReturnType<typeof scan>>) =>
  findings.map((f) => `${f.file}:${f.line} ${f.algorithm}`);

test.each([
  ["a link", "// https://example.org\nitems.get(0);", 0],
  ["the module of that name", 'require("https").createServer({});', 1],
  ["a package's words apart", "const hash = create();", 0],
  ["a package's whole name", 'require("create-hash")("md5");', 1],
])("the prefilter parses as few files as it can: %s", async (_, source, parsed) => {
  expect((await scanFiles({ "a.js": source })).coverage.filesParsed).toBe(parsed);
});

describe("files as people save them", () => {
  test.each([
    ["CRLF", "a.py", SOURCE.replaceAll("\n", "\r\n")],
    ["CR alone", "a.py", SOURCE.replaceAll("\n", "\r")],
    ["a byte-order mark", "a.py", `\uFEFF${SOURCE}`],
    ["UTF-16", "a.py", Buffer.from(`\uFEFF${SOURCE}`, "utf16le")],
    ["big-endian UTF-16 with no mark", "a.py", Buffer.from(SOURCE, "utf16le").swap16()],
    ["Latin-1", "a.py", Buffer.from(SOURCE, "latin1")],
    ["an upper-case extension and a non-ASCII path", "données/鍵.PY", SOURCE],
  ])("%s changes nothing", async (_, name, content) => {
    expect(places(await scanFiles({ [name]: content }))).toEqual([`${name}:3 md5`]);
  });

  test("every fixture of the resolver and the languages gives the same findings in UTF-16 with CRLF", async () => {
    const judged = ({ findings }) => findings.map((f) => `${f.file}:${f.line} ${f.algorithm} ${f.keySize} ${f.status}`);
    for (const folder of ["engine/fixtures", "languages/fixtures"]) {
      const root = path.join(import.meta.dirname, folder);
      const saved = fs
        .readdirSync(root, { recursive: true, encoding: "utf8" })
        .filter((name) => fs.statSync(path.join(root, name)).isFile())
        .map((name) => {
          const text = fs.readFileSync(path.join(root, name), "utf8").replaceAll("\n", "\r\n");
          return [name, Buffer.from(`\uFEFF${text}`, "utf16le")];
        });
      expect(judged(await scanFiles(Object.fromEntries(saved)))).toEqual(judged(await scan({ root })));
    }
  });

  test.each([
    ["a script", "tool", "#!/usr/bin/env python3\n" + SOURCE, "tool:4 md5"],
    ["a PHP include", "a.inc", "<?php md5($data);", "a.inc:1 md5"],
  ])("%s is told by its first line in any encoding", async (_, name, text, place) => {
    for (const encoding of ["utf8", "utf16le"] as const)
      expect(places(await scanFiles({ [name]: Buffer.from(`\uFEFF${text}`, encoding) }))).toEqual([place]);
  });

  test("decoded text encodes back to the same bytes", () => {
    const marks = fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]);
    const property = fc.property(marks, fc.uint8Array({ min: 32 }), (mark, body) => {
      const bytes = Buffer.from([...mark, ...body, ...body]);
      const decoded = decodeText(bytes)!;
      return encodeText(decoded.text, decoded.encoding).equals(bytes);
    });
    fc.assert(property, { seed: 7 });
  });

  test("what is not read is reported, and the rest is scanned", async () => {
    const root = tempFolder({
      "a.py": SOURCE,
      "app.min.js": 'require("crypto").createHash("md5");'.repeat(150_000),
      "model.bin": "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
      ".gitmodules": '[submodule "lib"]\n\tpath = lib\n',
      "Main.scala": "object Main",
    });
    fs.symlinkSync(root, path.join(root, "loop"));
    const cbom = await scan({ root });
    expect(places(cbom)).toEqual(["a.py:3 md5"]);
    expect(cbom.coverage.skipped.map(({ reason }) => reason)).toEqual([
      "lfs-pointer",
      "source-too-large",
      "submodule",
      "symlink",
    ]);
    expect(cbom.coverage.unsupportedLanguages).toEqual({ scala: 1 });
  });

  test("a file with a syntax error is named, and its other calls are found", async () => {
    const java = (body) => `import java.security.*; class A { void a() { MessageDigest.getInstance("MD5"); ${body} } }`;
    const cbom = await scanFiles({
      "a.py": SOURCE,
      "b.py": `${SOURCE}def ) oops`,
      "A.java": java(""),
      "b/A.java": java("if ) #"),
    });
    expect(cbom.findings.map(({ file }) => file)).toEqual(["A.java", "a.py", "b.py", "b/A.java"]);
    expect(cbom.coverage.syntaxErrors).toMatchObject({ count: 2, examples: ["b.py", "b/A.java"] });
    expect((await scanFiles({ "a.py": SOURCE })).coverage.syntaxErrors).toBeUndefined();
  });

  test("a call under 10,000 levels of nesting is found", async () => {
    const call = 'require("crypto").createHash("md5")';
    const cbom = await scanFiles({
      "deep.js": `${"[".repeat(10_000)}${call}${"]".repeat(10_000)}`,
      "chain.js": `${call}${".update(x)".repeat(10_000)}`,
    });
    expect(places(cbom)).toEqual(["chain.js:1 md5", "deep.js:1 md5"]);
    expect(cbom.coverage.failed).toEqual([]);
  });

  test("a name that is joined from thousands of pieces is unknown, and not what its start spells", async () => {
    const source = 'const none = "";\nrequire("crypto").createHash(`sha256' + "${none}".repeat(5000) + "`);";
    expect(places(await scanFiles({ "a.js": source }))).toEqual(["a.js:2 unknown"]);
  });

  test("a parse that passes the time limit is reported", async () => {
    const cbom = await scanFiles({ "a.py": SOURCE.repeat(500) }, { limits: { maxParseMilliseconds: 0 } });
    expect(cbom.coverage.failed).toMatchObject([{ reason: "parse-timeout", examples: ["a.py"] }]);
    expect(places(await scanFiles({ "a.py": SOURCE }))).toEqual(["a.py:3 md5"]);
  });

  test("source that is cut anywhere fails no adapter", async () => {
    const fixtures = path.join(import.meta.dirname, "languages/fixtures");
    const names = fs
      .readdirSync(fixtures, { recursive: true, encoding: "utf8" })
      .filter((name) => /\.(?!(json|toml)$)\w+$/.test(name));
    const files = fc
      .sample(fc.tuple(fc.constantFrom(...names), fc.nat(1500), fc.nat(40)), { seed: 7, numRuns: 150 })
      .map(([name, at, length], index) => {
        const text = fs.readFileSync(path.join(fixtures, name), "utf8");
        return [`${index}/${name}`, text.slice(0, at % text.length) + text.slice((at % text.length) + length)];
      });
    const { coverage, findings } = await scanFiles(Object.fromEntries(files));
    expect(coverage.failed).toEqual([]);
    expect(findings.length).toBeGreaterThan(50);
  });
});

test("a classical exchange beside ML-KEM stays vulnerable, with a note that it may be half of a hybrid", async () => {
  const source = (more: string) =>
    `package p\nimport ("crypto/ecdh"; "crypto/mlkem")\nfunc f() { ecdh.X25519(); ${more} }`;
  const overlay = { "both.go": source("mlkem.GenerateKey768()"), "classical.go": source("") };
  const { findings } = await scan({ root: tempFolder(), overlay });
  const exchanges = findings.filter(({ algorithm }) => algorithm === "x25519");
  expect(exchanges.map(({ status, note }) => [status, note?.includes("hybrid")])).toEqual([
    ["quantum-vulnerable", true],
    ["quantum-vulnerable", undefined],
  ]);
});

test("a key that is written in the call that loads it is one finding", async () => {
  const pem = generateKeyPairSync("ed25519").publicKey.export({ type: "spki", format: "pem" });
  const load = (argument) =>
    `from cryptography.hazmat.primitives.serialization import load_pem_public_key\nload_pem_public_key(${argument})\n`;
  const cbom = await scanFiles({ "a.py": load(`b"""${pem}"""`), "b.py": load("given") });
  expect(places(cbom)).toEqual(["a.py:2 ed25519", "b.py:2 unknown"]);
});

test("threads do not change the result", async () => {
  const root = tempFolder(Object.fromEntries(Array.from({ length: 400 }, (_, index) => [`m${index}.py`, SOURCE])));
  const [alone, threaded] = [
    await scan({ root }, { limits: { threads: 0 } }),
    await scan({ root }, { limits: { threads: 2 } }),
  ];
  expect(threaded.findings).toHaveLength(400);
  expect(threaded.findings).toEqual(alone.findings);
});

test("a fingerprint survives edits elsewhere, and an overlay replaces a file", async () => {
  const root = tempFolder({ "a.py": SOURCE });
  const [before] = (await scan({ root })).findings;
  const [after] = (await scan({ root, overlay: { "a.py": `\n\n${SOURCE.trimEnd()}  # cyberseq-ignore: cache key` } }))
    .findings;
  expect(after).toMatchObject({ line: 5, fingerprint: before!.fingerprint, suppression: { reason: "cache key" } });
});

test("an aborted scan stops", async () => {
  await expect(scanFiles({ "a.py": SOURCE }, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
});

test("braces nest", () =>
  expect(expand("a{,b{c,d}}.{e,f}")).toEqual(["a.e", "a.f", "abc.e", "abc.f", "abd.e", "abd.f"]));

test("a package that many projects lock is reported once for each version", async () => {
  const lock = (version: string) => `GEM\n  specs:\n    jwt (${version})\n`;
  const { findings } = await scanFiles({
    "a/Gemfile.lock": lock("2.1.0"),
    "b/Gemfile.lock": lock("2.1.0"),
    "c/Gemfile.lock": lock("2.1.0"),
    "d/Gemfile.lock": lock("3.0.0"),
    "a/test/Gemfile.lock": lock("3.0.0"),
  });
  expect(findings.map(({ file, note }) => [file, note]).sort()).toEqual([
    ["a/Gemfile.lock", "Also in 2 other lock files"],
    ["a/test/Gemfile.lock", undefined],
    ["d/Gemfile.lock", undefined],
  ]);
});

describe(".cyberseq.yml", () => {
  const settings = `exclude:
  - legacy/
wrappers:
  - language: python
    module: shop.vault
    rules:
      seal: { algorithm: aes, mode: gcm, keySize: { from: bits, default: 128 } }
  - language: java
    module: com.shop
    rules:
      Vault#digest: { algorithm: { from: 0 } }
`;

  test("excludes paths and declares wrappers", async () => {
    const cbom = await scanFiles({
      ".cyberseq.yml": settings,
      "old/legacy/a.py": SOURCE,
      "shop/vault.py": "def seal(data, bits=128): pass\n",
      "shop/orders.py": "from shop.vault import seal\nseal(b'', bits=256)\n",
      "A.java": 'import com.shop.Vault;\nclass A { void f(Vault v) { v.digest("MD5"); } }',
    });
    expect(places(cbom)).toEqual(["A.java:2 md5", "shop/orders.py:2 aes"]);
    expect(cbom.findings[1]).toMatchObject({ keySize: 256, mode: "gcm", pattern: "in-house/seal" });
    expect(cbom.coverage).toMatchObject({ skipped: [{ reason: "excluded" }], warnings: [] });
  });

  test("is read with old line ends", async () => {
    const cbom = await scanFiles({ ".cyberseq.yml": "# Ours\rexclude:\r  - old/\r", "old/a.py": SOURCE });
    expect(cbom.findings).toEqual([]);
  });

  test.each([
    ["algorithm: aes", "algorithm: aez", /line 7: "aez" is not an algorithm id/],
    ["{ from: 0 }", "{ from: 0, form: 1 }", /line 11: .*form/],
    ["language: java", "language: cobol", /line 8: /],
    ["exclude:", "excludes:", /line 1: Unknown key "excludes"/],
    ["    module: com.shop", "\tmodule: com.shop", /line 9: .*ignored/],
  ])("reports a mistake in %s with its line", async (right, wrong, message) => {
    const cbom = await scanFiles({ ".cyberseq.yml": settings.replace(right, wrong), "a.py": SOURCE });
    expect(cbom.coverage.warnings).toEqual([expect.stringMatching(message)]);
    expect(places(cbom)).toEqual(["a.py:3 md5"]);
  });
});
