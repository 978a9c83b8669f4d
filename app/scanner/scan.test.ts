import { generateKeyPairSync } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { tempFolder, type Files } from "~tests/support/folders";
import { decodeText, encodeText } from "./files/text";
import { contextOf } from "./results/context";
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
      .filter((name) => /\.(?!json$)\w+$/.test(name));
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

test("a folder under libs with another's licence and no manifest is vendored", async () => {
  const { findings } = await scanFiles({
    LICENSE: "Ours",
    ...{ "libs/copied/LICENSE": "Theirs", "libs/copied/a.py": SOURCE },
    ...{ "libs/own/LICENSE": "Ours", "libs/own/a.py": SOURCE },
    ...{ "libs/package/LICENSE": "Looser", "libs/package/pyproject.toml": "", "libs/package/a.py": SOURCE },
  });
  expect(findings.map(({ context }) => context)).toEqual(["vendored", "source", "source"]);
});

describe("a copy of another project's code", () => {
  const OURS = { LICENSE: "Copyright (c) 2020 Ledger Works\nGNU General Public License", "README.md": "# Ledger\n" };
  const terms = (holder: string) => `Copyright (c) 2012 ${holder}\nPermission is hereby granted, free of charge`;
  const comment = (holder: string) => `"""\n${terms(holder)}\n"""\n${SOURCE}`;
  const SCRIPT = 'crypto.subtle.digest("SHA-1",data);';
  const MINIFIED = "(function(){})();".repeat(100) + SCRIPT;
  const filler = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`notes/${index}.txt`, ""]));
  const contexts = async (files: Record<string, string>) =>
    Object.fromEntries(
      (await scanFiles({ ...OURS, ...filler, ...files })).findings.map(({ file, context }) => [file, context]),
    );

  test("has a licence that names a stranger", async () => {
    const files = {
      ...{ "core/mail/LICENSE": terms("Postal Guild"), "core/mail/a.py": SOURCE },
      ...{ "core/sdk/LICENSE": terms("Ledger Works"), "core/sdk/a.py": SOURCE },
      ...{ "plugins/chat/LICENSE": terms("Chat Guild"), "plugins/chat/a.py": SOURCE },
      ...{ "lib/server/license/check.py": "", "lib/server/a.py": SOURCE },
    };
    expect(await contexts(files)).toEqual({
      "core/mail/a.py": "vendored",
      "core/sdk/a.py": "source",
      "plugins/chat/a.py": "source",
      "lib/server/a.py": "source",
    });
  });

  test("has a header with both another holder and other terms", async () => {
    const dedicated = `# Written by Postal Guild, and placed in the public domain.\n${SOURCE}`;
    expect(await contexts({ "a.py": dedicated })).toEqual({ "a.py": "vendored" });
    const contributed = `# Copyright (C) 2021 Postal Guild\n# GNU General Public License\n${SOURCE}`;
    expect(
      await contexts({ "a.py": comment("Postal Guild"), "b.py": comment("Ledger Works"), "c.py": contributed }),
    ).toEqual({
      "a.py": "vendored",
      "b.py": "source",
      "c.py": "source",
    });
  });

  test("is a few files in another organisation's package", async () => {
    const code = 'class A { Object a = java.security.MessageDigest.getInstance("MD5"); }';
    const own = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`src/com/works/B${index}.java`, ""]));
    const files = { "src/com/works/A.java": code, "src/org/postal/A.java": code, "src/io/ledger/A.java": code };
    expect(await contexts({ ...own, ...files })).toEqual({
      "src/com/works/A.java": "source",
      "src/org/postal/A.java": "vendored",
      "src/io/ledger/A.java": "source",
    });
  });

  test("is not the project's own folder among its vendors", async () => {
    expect(await contexts({ "vendors/Ledger/a.py": SOURCE, "vendors/postal/a.py": SOURCE })).toEqual({
      "vendors/Ledger/a.py": "source",
      "vendors/postal/a.py": "vendored",
    });
  });

  test("is a Python package among its dependencies", async () => {
    const files = {
      "lib/six.py": "",
      "lib/idna/a.py": "",
      "lib/requests/a.py": SOURCE,
      "lib/own/a.py": SOURCE,
      "adapters/requests/a.py": SOURCE,
    };
    expect(await contexts(files)).toEqual({
      "lib/requests/a.py": "vendored",
      "lib/own/a.py": "source",
      "adapters/requests/a.py": "source",
    });
  });

  test("is a browser library, where the project's own bundle is generated", async () => {
    const files = {
      "static/player.min.js": SCRIPT,
      "static/chart.js": `/*! Chart v2.1.0 | MIT license */\n${SCRIPT}`,
      "static/ledger.js": `/*! Ledger v2.1.0 | MIT license */\n${SCRIPT}`,
      "static/upload.js": SCRIPT,
      "static/upload.min.js": SCRIPT,
      "static/editor.js": MINIFIED,
      "static/ace/mode.js": MINIFIED,
    };
    expect(await contexts(files)).toEqual({
      "static/player.min.js": "vendored",
      "static/chart.js": "vendored",
      "static/ledger.js": "source",
      "static/upload.js": "source",
      "static/upload.min.js": "generated",
      "static/editor.js": "generated",
      "static/ace/mode.js": "vendored",
    });
  });
});

test("a helper that takes a test's handle is a test", () => {
  expect(contextOf("internal/tlstest/pair.go", "package tlstest\n\nfunc Pair(t *testing.T) {}")).toBe("test");
  expect(contextOf("internal/mode.go", "package mode\n\nvar quiet = testing.Testing()")).toBe("source");
});

test("packages that Composer installs outside vendor are vendored", async () => {
  const source = "<?php md5($data);";
  const { findings } = await scanFiles({
    "lib/composer.json": JSON.stringify({ require: { "feeds/reader": "1.0" }, config: { "vendor-dir": "./" } }),
    "lib/feeds/reader/Cache.php": source,
    "lib/own/Cache.php": source,
    "composer.lock": JSON.stringify(
      { packages: [{ name: "mail/sender" }, { name: "shop/cart", dist: { type: "path" } }] },
      null,
      4,
    ),
    "overrides/mail/sender/Cache.php": source,
    "packages/shop/cart/Cache.php": source,
  });
  expect(findings.map(({ context }) => context)).toEqual(["vendored", "source", "vendored", "source"]);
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

test("a copy of Mozilla's root certificates is vendored, and the project's own bundle is not", () => {
  expect(contextOf("config/cacert.pem", "##\n## Certificate data from Mozilla as of: today\n")).toBe("vendored");
  expect(contextOf("roots.pem", '\n# Issuer: CN=A\n# Subject: CN=A\n# Label: "A"\n')).toBe("vendored");
  expect(contextOf("config/cacert.pem", "## Our own authorities\n")).toBe("config");
});

test("an aborted scan stops", async () => {
  await expect(scanFiles({ "a.py": SOURCE }, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
});

test.each([
  ["vendor/x/a_test.go", "vendored"],
  ["api/a.pb.go", "generated"],
  ["tools/loadtests/client.py", "test"],
  ["tools/store-loadtest/client.py", "test"],
  ["tools/locustfile.py", "test"],
  ["app/downloadtests/client.py", "source"],
  ["core/src/test/java/A.java", "test"],
  ["examples/a.py", "example"],
  ["src/main/java/com/example/demo/A.java", "source"],
  ["attestation/latest.py", "source"],
  ["nginx.conf", "config"],
  ["regress/cred.c", "test"],
  ["libtomcrypt/src/hashes/md5.c", "vendored"],
  ["libs/PHPMailer/SMTP.php", "vendored"],
  ["libs/csrf.php", "source"],
  ["src/testsuite/server.conf", "test"],
  ["web/assets/index-Bq3xK9aZ.js", "generated"],
  ["web/assets/login-password.js", "source"],
  ["backend/thirdparty/github.go", "source"],
  ["backend/thirdparty/md5/md5.go", "vendored"],
  ["src/third_party/sha1.c", "vendored"],
  ["app/controllers/vendors/login.rb", "source"],
  ["molecule/default/verify.yml", "test"],
  ["src/Updater.Tests.Trimming/Program.cs", "test"],
  ["src/Updater.Samples.Forms/Form.cs", "example"],
  ["config.example.yml", "example"],
  ["README.md", "example"],
  ["packages/node_modules/@shop/runtime/keys.js", "source"],
  ["packages/web/node_modules/left/keys.js", "vendored"],
  [".github/workflows/go-tests.yml", "config"],
  ["src/main/java/app/SpeedTest.java", "source"],
  ["Cryptography/SelfTest.cs", "source"],
  ["server/sample_server.crt", "example"],
  ["audio/sample_rate.c", "source"],
  ["examples/run_tests_tls.sh", "test"],
  ["mvnw.cmd", "vendored"],
  ["dist/index.js", "generated"],
  ["dist/systemd/make-keys.sh", "config"],
  ["audio/resample.rs", "source"],
])("%s has the context %s", (file, context) => expect(contextOf(file, "")).toBe(context));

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
