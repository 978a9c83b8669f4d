import { execFileSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { DEFAULT_TARGETS } from "~/contracts/refactor";
import { tempFolder } from "~tests/support/folders";
import { requireProgram } from "~tests/support/programs";
import { planFiles, withWorkspace } from "~tests/support/refactor";
import { reviewChecklist } from "./checklist";
import { applyEdits, findOverlap, insert } from "./editing/edits";
import { mendImports } from "./editing/imports";
import { EXAMPLES } from "./guides/examples";
import { encodeChanges, unifiedDiff, writeChanges } from "./output";
import { removeSecrets } from "./secrets";
import { withSupportTable } from "./support-page";
import { verify } from "./verify";
import { Workspace } from "./workspace";

describe("edits", () => {
  const edit = (start, end, text) => ({ file: "a", start, end, text });

  test("take the file's line ending, and count once when two recipes make the same one", () => {
    expect(applyEdits("a\r\nb\r\n", [edit(3, 4, "c\nd"), insert("a", 0, "x"), edit(3, 4, "c\nd")])).toBe(
      "xa\r\nc\r\nd\r\n",
    );
  });

  test("overlap only where they share text", () => {
    expect(findOverlap([edit(0, 2, "x")], [edit(2, 4, "y"), edit(0, 2, "x")])).toBeUndefined();
    expect(findOverlap([edit(1, 3, "x")], [edit(2, 4, "y")])).toEqual(edit(1, 3, "x"));
  });
});

test.for([
  [
    "a.py",
    '#!/usr/bin/env python\n"""Doc."""\nold()\n',
    { module: "os" },
    '#!/usr/bin/env python\n"""Doc."""\n\nimport os\nfresh()\n',
  ],
  [
    "a.py",
    "from m import (\n    old,\n    kept,\n)\nold(kept)\n",
    { module: "m", name: "fresh" },
    "from m import (\n    kept, fresh,\n)\nfresh(kept)\n",
  ],
  [
    "a.ts",
    "import { old } from 'a'\nimport unused from 'b'\nold()\n",
    { module: "c", name: "fresh" },
    "import unused from 'b'\nimport { fresh } from 'c'\nfresh()\n",
  ],
  [
    "a.cjs",
    '"use strict";\nold();\n',
    { module: "c", alias: "fresh" },
    '"use strict";\n\nconst fresh = require("c");\nfresh();\n',
  ],
  [
    "A.java",
    "package p;\n\nimport a.old;\nimport c.C;\n\nclass A extends old implements C {}\n",
    { module: "b.fresh" },
    "package p;\n\nimport b.fresh;\nimport c.C;\n\nclass A extends fresh implements C {}\n",
  ],
  [
    "a.go",
    'package a\n\nimport (\n\t"os"\n\t"x/old"\n)\n\nvar _ = old.F(os.Args)\n',
    { module: "a/fresh" },
    'package a\n\nimport (\n\t"a/fresh"\n\t"os"\n)\n\nvar _ = fresh.F(os.Args)\n',
  ],
  [
    "a.go",
    'package a\n\nimport ("x/old"; "os")\n\nvar _ = old.F(os.Args)\n',
    { module: "a/fresh" },
    'package a\n\nimport ("a/fresh"; "os")\n\nvar _ = fresh.F(os.Args)\n',
  ],
  [
    "a.c",
    "#include <a.h>\n#ifdef X\n#include <b.h>\n#endif\nint old;\n",
    { module: "<b.h>" },
    "#include <a.h>\n#include <b.h>\n#ifdef X\n#include <b.h>\n#endif\nint fresh;\n",
  ],
  ["a.cs", "using A;\nusing C;\nclass old {}\n", { module: "B" }, "using A;\nusing B;\nusing C;\nclass fresh {}\n"],
  [
    "a.rs",
    "use m::{kept, old};\nfn f() { old(kept) }\n",
    { module: "n", name: "fresh" },
    "use m::{kept};\nuse n::fresh;\nfn f() { fresh(kept) }\n",
  ],
])("imports are added, and removed once a patch leaves them unused, in %s", async ([file, text, wanted, expected]) => {
  const workspace = await Workspace.open({ root: tempFolder({ [file]: text }) }, []);
  await workspace.loadGrammars([file]);
  const patched = text.replace(/old(?![^]*old)/, "fresh");
  expect(mendImports(workspace, file, patched, [{ file, ...wanted }])).toBe(expected);
  workspace.close();
});

describe("output", () => {
  const files = {
    "crlf and space.py": Buffer.from("\uFEFFone\r\ntwo\r\n"),
    "latin.py": Buffer.from("caf\xe9\ntwo", "latin1"),
    'ü"quote.py': Buffer.from("two\n"),
  };
  const changes = [
    { path: "crlf and space.py", before: "one\r\ntwo\r\n", after: "one\r\n2\r\n" },
    { path: "latin.py", before: "café\ntwo", after: "café\n2" },
    { path: 'ü"quote.py', before: "two\n", after: "2\n" },
    { path: "new/helper.py", before: null, after: "x\n" },
  ];
  const expected = ["\xef\xbb\xbfone\r\n2\r\n", "caf\xe9\n2", "2\n", "x\n"];
  const contents = (root) => changes.map((change) => fs.readFileSync(path.join(root, change.path), "latin1"));

  test("git apply and writing give the same bytes, in each file's own encoding", () => {
    const [applied, written] = [tempFolder(files), tempFolder(files)];
    fs.chmodSync(path.join(written, "latin.py"), 0o755);
    execFileSync("git", ["apply", "--whitespace=nowarn"], {
      cwd: applied,
      input: unifiedDiff(encodeChanges(applied, changes)),
    });
    writeChanges(written, encodeChanges(written, changes));
    expect(contents(applied)).toEqual(expected);
    expect(contents(written)).toEqual(expected);
    expect(fs.statSync(path.join(written, "latin.py")).mode & 0o777).toBe(0o755);
  });

  test("a failed write undoes the others", () => {
    const root = tempFolder({ ...files, new: "a file where the folder should go" });
    expect(() => writeChanges(root, encodeChanges(root, changes))).toThrow(/No file was changed/);
    for (const [name, bytes] of Object.entries(files)) expect(fs.readFileSync(path.join(root, name))).toEqual(bytes);
  });

  test("a file that changed after it was read is not overwritten", () => {
    expect(() => encodeChanges(tempFolder({ ...files, "latin.py": "edited" }), changes)).toThrow(/latin.py changed/);
  });
});

describe("verification and the checklist", () => {
  const before = "import hashlib\nx = hashlib.md5(a)\n";
  const review = (after) =>
    withWorkspace(tempFolder({ "a.py": before }), async (workspace) => {
      const changes = [{ path: "a.py", before, after }];
      const verification = await verify(workspace, changes, [workspace.findings[0].fingerprint]);
      const checklist = reviewChecklist(changes, verification);
      return {
        passed: verification.passed,
        checklist,
        failing: Object.keys(checklist).filter((name) => !checklist[name].present),
      };
    });

  test("tell identical calls apart", async () => {
    const twice = `${before}y = hashlib.md5(a)\n`;
    await withWorkspace(tempFolder({ "a.py": twice }), async (workspace) => {
      const changes = [{ path: "a.py", before: twice, after: twice.replace("md5", "sha256") }];
      const { selectedRemaining, removed } = await verify(workspace, changes, [workspace.findings[0].fingerprint]);
      expect({ selectedRemaining, lines: removed.map(({ line }) => line) }).toEqual({
        selectedRemaining: [],
        lines: [2],
      });
    });
  });

  test("pass a real migration, with its line as evidence", async () => {
    const { passed, failing, checklist } = await review(before.replace("md5", "sha256"));
    expect({ passed, failing }).toEqual({ passed: true, failing: [] });
    expect(checklist["Quantum-safe algorithms are used"].evidence).toEqual(["a.py:2: SHA-256"]);
  });

  test.for([
    ["a syntax error", "import hashlib\nx = hashlib.sha256(a\n", false, "Changed files parse"],
    ["another broken hash", before.replace("md5", "sha1"), false, "No broken or quantum-vulnerable algorithm is added"],
    ["an edit that keeps the algorithm", before.replace("(a)", "(b)"), true, "Selected findings are gone"],
    ["a comment alone", `# migrated to SHA-256\n${before}`, true, "Quantum-safe algorithms are used"],
    ["a hard-coded key", `${before}api_key = "hunter2-hunter2"\n`, true, "No key or secret is hard-coded"],
  ])("show %s", async ([, after, passes, item]) => {
    const { passed, failing, checklist } = await review(after);
    expect(passed).toBe(passes);
    expect(failing).toContain(item);
    expect(JSON.stringify(checklist)).not.toContain("hunter2");
  });
});

test.for([
  ['KEY = b"0123456789abcdef"', true],
  ['private static final String DB_PASSWORD = "changeme";', true],
  ["unsigned char iv[16] = {0x00, 0x01, 2, 3, 4, 5, 6, 7, 8};", true],
  ['var key = []byte("sixteenbyteslong")', true],
  ['new SecretKeySpec("sixteenbyteslong".getBytes(), "AES")', true],
  ['cache_key = "user_profile"', false],
  ['driver = "postgres"', false],
  ['PASSWORD = "db.password"', false],
  ["key = os.environ['SECRET_KEY']", false],
] as const)("the checklist reads a line that the patch leaves: %s", ([line, isSecret]) => {
  const change = { path: "a.txt", before: `${line}\nold\n`, after: `${line}\nnew\n` };
  const verification = {
    passed: true,
    added: [],
    removed: [],
    remaining: [],
    syntaxProblems: [],
    selectedRemaining: [],
  };
  const { present, evidence } = reviewChecklist([change], verification)["No key or secret is hard-coded"]!;
  expect(present).toBe(!isSecret);
  expect(evidence).toEqual(isSecret ? [expect.stringMatching(/^a.txt:1: \w+, as before the patch$/)] : []);
});

test("secrets are removed, and lines and algorithm names are kept", () => {
  const pem = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
  const secrets = ["hunter2", "9f86d081884c7d659a2feaa0c55ad015", "0x13, 0x37", pem.split("\n")[1], "opensesame"];
  const code = `password = "hunter2"\nsign("${secrets[1]}")\nk = {1, 2, 3, 4, 5, 6, 7, 0x13, 0x37}\n${pem}DB_PASSWORD=opensesame\nkey = SecretKeySpec(raw, "AES")`;
  const cleaned = removeSecrets(code);
  expect(secrets.filter((secret) => cleaned.includes(secret))).toEqual([]);
  expect(cleaned.split("\n")).toHaveLength(code.split("\n").length);
  expect(cleaned).toContain('"AES"');
});

test("the documented support table is current (node scripts/run-ts.js scripts/write-support-table.ts)", () => {
  const page = fs.readFileSync("docs/recipes.md", "utf8");
  expect(page).toContain("### MD5 and SHA-1 to SHA-256");
  expect(page).toBe(withSupportTable(page));
});

test.for([
  { "a.py": "import hashlib\nseen = set()\nseen.add(hashlib.md5(a).digest())  # COMMENT\n" },
  {
    "go.mod": "module a\n\ngo 1.24\n",
    "a.go":
      'package a\n\nimport "crypto/tls"\n\nvar c = &tls.Config{\n\tCurvePreferences: []tls.CurveID{tls.X25519}, // COMMENT\n}\n',
  },
])("an ignore comment keeps a finding from being safe: %j", async (files) => {
  const outcomeWith = async (comment) => {
    const commented = Object.entries(files).map(([name, text]) => [name, text.replace("COMMENT", comment)]);
    const { results } = await planFiles(Object.fromEntries(commented));
    return results.find(({ algorithm }) => /MD5|X25519/.test(algorithm)).outcome;
  };
  expect(await outcomeWith("a remark")).toBe("safe");
  expect(await outcomeWith("cyberseq-ignore: agreed")).toBe("needs-confirmation");
});

describe("targets", () => {
  const files = {
    "a.py":
      "from cryptography.hazmat.primitives.asymmetric import ed25519\nkey = ed25519.Ed25519PrivateKey.generate()\nkey.public_key().verify(key.sign(b'a'), b'a')\n",
  };

  test.for([
    [
      { library: "wolfssl-oqs" },
      /wolfssl-oqs with ml-dsa-65 is not supported for python\. cyberseq-pqc with ml-dsa-65 is\./,
    ],
    [{ signature: { ...DEFAULT_TARGETS.signature, to: "rsa-2048" } }, /rsa-2048 is not quantum-safe/],
  ])("%j is refused with a way forward", async ([targets, reason]) => {
    const { changes, results } = await planFiles(files, { targets });
    expect(changes).toEqual([]);
    expect(results[0].reason).toMatch(reason);
  });
});

test.for([
  ["python", "python", "-c", 'message = password = b"m"; key = bytes(32)\n', (code) => code],
  [
    "javascript",
    "node",
    "-e",
    'const message = Buffer.from("m"), password = "p", key = Buffer.alloc(32);\n',
    (code) => `{${code}}`,
  ],
])("the %s examples in the manual steps run", ([language, program, flag, preamble, wrap], context) => {
  const code = EXAMPLES.filter((example) => example.language === language).map((example) => wrap(example.code));
  const script = `${preamble}${code.join("\n")}\n${language === "python" ? "print" : "console.log"}("done")`;
  expect(execFileSync(requireProgram(context, program, program), [flag, script], { encoding: "utf8" })).toBe("done\n");
});
