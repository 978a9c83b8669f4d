import { execFileSync } from "node:child_process";
import { createHash, createHmac } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { BUILDS } from "~tests/signatures/toolchains";
import { requireProgram, TOOLCHAINS } from "~tests/support/programs";
import { migrate, planFiles } from "~tests/support/refactor";
import { hashRecipe } from "./recipe";

const DIGEST = createHash("sha256").update("abc").digest("hex");
const TAG = createHmac("sha256", "k").update("abc").digest("hex");

function fixture(language) {
  const root = path.join(import.meta.dirname, "fixtures", language);
  const names = fs.readdirSync(root, { recursive: true }).filter((name) => fs.statSync(path.join(root, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(root, name), "utf8")]));
}

/** The sanitizer turns a buffer that was left too small into a failure. */
function native(compiler, ...sources) {
  return (context, run) => {
    requireProgram(context, "openssl", "openssl");
    const [include, lib] = ["include", "lib"].map((folder) => path.join(TOOLCHAINS, "openssl", folder));
    const checks = [
      "-Wall",
      "-Werror",
      "-Wno-deprecated-declarations",
      "-fsanitize=bounds",
      "-fsanitize-undefined-trap-on-error",
      "-fstack-protector-all",
    ];
    run(requireProgram(context, compiler), [
      ...checks,
      ...sources,
      `-I${include}`,
      `-L${lib}`,
      `-Wl,-rpath,${lib}`,
      "-lcrypto",
      "-o",
      "main",
    ]);
    return run("./main", []);
  };
}

/** These builds call `Run` in a package named `app`, and share their caches with the signature tests. */
const built = (language) => (context, _run, root) => {
  const variant = { name: "app", root };
  return BUILDS[language](context, [variant])([[variant, []]]).join("\n");
};

const interpreted =
  (name, toolchain, ...args) =>
  (context, run) =>
    run(requireProgram(context, name, toolchain), args);

const PROGRAMS = {
  python: [interpreted("python", "python", "main.py"), [DIGEST, DIGEST, DIGEST, TAG]],
  javascript: [interpreted("node", "node", "main.js"), [DIGEST, DIGEST, TAG]],
  typescript: [interpreted("node", "node", "main.ts"), [DIGEST]],
  java: [interpreted("java", "java", "-XX:TieredStopAtLevel=1", "Main.java"), [DIGEST, DIGEST, DIGEST, DIGEST]],
  go: [built("go"), [DIGEST, DIGEST, DIGEST]],
  c: [native("gcc", "main.c", "digest.c"), [DIGEST, DIGEST]],
  cpp: [native("g++", "main.cpp"), [DIGEST]],
  csharp: [built("csharp"), [DIGEST, DIGEST]],
};

describe("the rewritten program", () => {
  test.for(Object.keys(PROGRAMS))("prints whole SHA-256 digests in %s", async (language, context) => {
    const [execute, expected] = PROGRAMS[language];
    const { root, results } = await migrate(fixture(language));
    expect(results.filter(({ patched }) => !patched).map(({ reason }) => reason)).toEqual([]);
    const run = (program, args) => execFileSync(program, args, { cwd: root, encoding: "utf8", stdio: "pipe" });
    expect(execute(context, run, root).trim().split("\n")).toEqual(expected);
  });

  test("is run in each language that the support table says", () => {
    const claimed = hashRecipe.support.filter(({ runInCi }) => runInCi).map(({ language }) => language);
    expect(claimed.sort()).toEqual(Object.keys(PROGRAMS).sort());
  });

  test("uses sha2 at the old crate's version in Rust", async () => {
    const { read } = await migrate(fixture("rust"));
    expect(read("Cargo.toml")).toContain('md-5 = "0.10"\nsha2 = "0.10"\n');
    const { "src/main.rs": before } = fixture("rust");
    expect(read("src/main.rs")).toBe(
      before.replace("md5::{Digest, Md5}", "sha2::{Digest, Sha256}").replace("16", "32").replace("Md5::", "Sha256::"),
    );
  });
});

test.for([
  [
    "a.py",
    "from hashlib import md5, sha512\nx = md5(a).hexdigest()[:16] + sha512(a).hexdigest()\n",
    "from hashlib import sha512, sha256\nx = sha256(a).hexdigest()[:16] + sha512(a).hexdigest()\n",
  ],
  [
    "a.py",
    "from hashlib import md5 as h\n\nprint(h(a).hexdigest(), 32)\n",
    "from hashlib import sha256\n\nprint(sha256(a).hexdigest(), 32)\n",
  ],
  [
    "a.py",
    "from Crypto.Hash import MD5\nprint(MD5.new(a).hexdigest())\n",
    "from Crypto.Hash import SHA256\nprint(SHA256.new(a).hexdigest())\n",
  ],
  [
    "a.py",
    "import hashlib\ndef f(md5):\n    return hashlib.md5(md5).digest()\n",
    "import hashlib\ndef f(md5):\n    return hashlib.sha256(md5).digest()\n",
  ],
  [
    "a.py",
    "import hashlib\nmake = hashlib.md5\nprint(make(a).digest())\n",
    "import hashlib\nmake = hashlib.sha256\nprint(make(a).digest())\n",
  ],
  [
    "a.py",
    "import hashlib\nseen = set()\nseen.add(hashlib.md5(a).hexdigest())\nif len(seen) > 32:\n    seen.clear()\n",
    "import hashlib\nseen = set()\nseen.add(hashlib.sha256(a).hexdigest())\nif len(seen) > 32:\n    seen.clear()\n",
  ],
  [
    "a.mjs",
    "import MD5 from 'crypto-js/md5';\nf(MD5(a));\n",
    "import SHA256 from 'crypto-js/sha256';\nf(SHA256(a));\n",
  ],
  [
    "a.js",
    'const fs = require("fs");\nconst md5 = require("md5");\nf(fs, md5(a));\n',
    'const fs = require("fs");\nconst { createHash } = require("node:crypto");\nf(fs, createHash("sha256").update(Buffer.isBuffer(a) ? a : String(a)).digest("hex"));\n',
  ],
  [
    "a.mjs",
    'import hash from "object-hash";\nf(hash.MD5(a));\ng(hash(b, { unorderedSets: true }));\n',
    'import hash from "object-hash";\nf(hash(a, { algorithm: "sha256" }));\ng(hash(b, { algorithm: "sha256", unorderedSets: true }));\n',
  ],
  [
    "a.py",
    "from django.utils.crypto import md5\nprint(md5(a).hexdigest())\n",
    "from hashlib import sha256\nprint(sha256(a).hexdigest())\n",
  ],
  [
    "a.rs",
    'use std::fs;\nfn f(a: &str) { g(*md5::compute(a)); }\nfn h(a: &str) -> String { format!("{:?}", md5::compute(a)) }\n',
    'use sha2::Digest;\nuse sha2::Sha256;\nuse std::fs;\nfn f(a: &str) { g(<[u8; 32]>::from(Sha256::digest(a))); }\nfn h(a: &str) -> String { format!("{:x}", Sha256::digest(a)) }\n',
  ],
  [
    "a.go",
    'package a\n\nimport "crypto/md5" // old\n\nvar h = md5.New()\n',
    'package a\n\nimport "crypto/sha256"\n\nvar h = sha256.New()\n',
  ],
  [
    "A.java",
    "import cn.hutool.crypto.digest.MD5;\nclass A { String f(String a) { return MD5.create().digestHex(a); } }\n",
    "import cn.hutool.crypto.SecureUtil;\nclass A { String f(String a) { return SecureUtil.sha256().digestHex(a); } }\n",
  ],
  [
    "A.java",
    "import cn.hutool.crypto.digest.*;\nclass A { Object f() { return new Digester(DigestAlgorithm.MD5); } }\n",
    "import cn.hutool.crypto.digest.*;\nclass A { Object f() { return new Digester(DigestAlgorithm.SHA256); } }\n",
  ],
  [
    "A.java",
    "import static org.apache.commons.codec.digest.DigestUtils.md5Hex;\nclass A { String f(String a) { return md5Hex(a); } }\n",
    "import static org.apache.commons.codec.digest.DigestUtils.sha256Hex;\nclass A { String f(String a) { return sha256Hex(a); } }\n",
  ],
  [
    "a.rs",
    'use std::fs;\nfn f(a: &str) -> String { format!("{:x}", md5::compute(a)) }\n',
    'use sha2::Digest;\nuse sha2::Sha256;\nuse std::fs;\nfn f(a: &str) -> String { format!("{:x}", Sha256::digest(a)) }\n',
  ],
  [
    "a.rs",
    'use std::fs;\nfn f(a: &str) -> String { let mut c = md5::Context::new(); c.consume(a); format!("{:?}", c.compute()) }\n',
    'use sha2::Digest;\nuse sha2::Sha256;\nuse std::fs;\nfn f(a: &str) -> String { let mut c = Sha256::new(); c.update(a); format!("{:x}", c.finalize()) }\n',
  ],
  [
    "a.ts",
    'import fs from "fs";\nimport { Md5 } from "ts-md5";\nf(fs, Md5.hashStr(a));\n',
    'import fs from "fs";\nimport { createHash } from "node:crypto";\nf(fs, createHash("sha256").update(a).digest("hex"));\n',
  ],
  [
    "a.js",
    'import fs from "fs";\nimport md5 from "md5";\nconst read = () => fs.readFileSync(a);\nf(md5(read()));\n',
    'import fs from "fs";\nimport { createHash } from "node:crypto";\nconst read = () => fs.readFileSync(a);\nf(createHash("sha256").update(read()).digest("hex"));\n',
  ],
  [
    "a.py",
    'import hashlib, os\ndb.insert(f"t-{hashlib.md5(os.urandom(9)).hexdigest()}")\n',
    'import hashlib, os\ndb.insert(f"t-{hashlib.sha256(os.urandom(9)).hexdigest()[:32]}")\n',
  ],
  [
    "a.js",
    'const crypto = require("crypto");\ndb.insert(crypto.createHash("sha1").update(crypto.randomBytes(9)).digest("hex"));\n',
    'const crypto = require("crypto");\ndb.insert(crypto.createHash("sha256").update(crypto.randomBytes(9)).digest("hex").slice(0, 40));\n',
  ],
  [
    "a.go",
    'package a\n\nimport "crypto/md5"\n\nfunc f() { db.Insert(fmt.Sprintf("%x", md5.Sum([]byte(uuid.NewString())))) }\n',
    'package a\n\nimport "crypto/sha256"\n\nfunc f() { db.Insert(fmt.Sprintf("%x", sha256.Sum256([]byte(uuid.NewString())))[:32]) }\n',
  ],
  [
    "A.java",
    'import org.apache.commons.codec.digest.DigestUtils;\nclass A { void f() { db.insert(DigestUtils.md5Hex("" + UUID.randomUUID())); } }\n',
    'import org.apache.commons.codec.digest.DigestUtils;\nclass A { void f() { db.insert(DigestUtils.sha256Hex("" + UUID.randomUUID()).substring(0, 32)); } }\n',
  ],
  [
    "A.cs",
    "using System.Security.Cryptography;\nclass A { void F() { db.Insert(Convert.ToHexString(MD5.HashData(Guid.NewGuid().ToByteArray()))); } }\n",
    "using System.Security.Cryptography;\nclass A { void F() { db.Insert(Convert.ToHexString(SHA256.HashData(Guid.NewGuid().ToByteArray())).Substring(0, 32)); } }\n",
  ],
])("mends the names and imports of %s: %j", async ([name, before, after]) => {
  expect((await migrate({ [name]: before })).read(name)).toBe(after);
});

test.for([
  [
    "a.py",
    'import hashlib\nKIND = "md5"\ndef f(a):\n    return hashlib.new(KIND, a).digest()\ndef g():\n    return KIND\n',
    /other code also reads/,
  ],
  ["a.py", 'import hashlib, struct\nx = struct.unpack("4I", hashlib.md5(a).digest())\n', /fixed number of bytes/],
  ["a.py", "from hashlib import md5\nsha256 = 1\nprint(md5(a).digest())\n", /already means something else/],
  ["a.rs", "fn f(a: &str) { let d = md5::compute(a); g(*d); }\n", /crate's own types/],
  ["a.js", 'import fs from "fs";\nimport md5 from "md5";\nf(md5(fs.size()));\n', /may be neither/],
  ["a.js", 'import md5 from "md5";\nf(md5(a));\n', /has no SHA-256/],
  ["a.rs", "fn f() { g(md5::Context::new()); }\nfn g(c: md5::Context) {}\n", /crate's own types/],
  [
    "a.ts",
    'import fs from "fs";\nimport { Md5 } from "ts-md5";\nf(Md5.hashStr(a, true));\n',
    /only a call that gives hex/,
  ],
  ["a.js", "f($.md5(a));\n", /not known to have SHA-256/],
  ["A.java", "import com.acme.Sums;\nclass A { String f(String a) { return Sums.md5Hex(a); } }\n", /not known to have/],
  ["A.java", "import cn.hutool.crypto.SecureUtil;\nclass A { MD5 sums = SecureUtil.md5(); }\n", /Hutool's MD5 class/],
  [
    "a.c",
    '#include <openssl/md5.h>\nvoid f(char *a) { unsigned char d[16]; char text[40]; MD5(a, 1, d);\nfor (int i = 0; i < 16; i++) sprintf(text + 2 * i, "%02x", d[i]); puts(text); }\n',
    /text\[40\]` may be too small/,
  ],
  [
    "a.c",
    '#include <openssl/md5.h>\nvoid show(unsigned char *b) { for (int i = 0; i < 16; i++) printf("%02x", b[i]); }\nvoid f(char *a, unsigned char *iv) { unsigned char d[16]; MD5(a, 1, d); show(d); show(iv); }\n',
    /other values also go through/,
  ],
])("refuses what it cannot mend in %s: %j", async ([name, text, reason]) => {
  const { changes, results } = await planFiles({ [name]: text });
  expect(changes).toEqual([]);
  expect(results[0]).toMatchObject({ outcome: "manual", reason: expect.stringMatching(reason) });
});

test("changes the code that stores a digest together with the code that checks it, and nothing else", async () => {
  const { read } = await migrate(
    {
      "store.py": "import hashlib\ndef put(row, data):\n    row.checksum = hashlib.md5(data).hexdigest()\n",
      "check.py": "import hashlib\ndef ok(row, body):\n    return row.checksum == hashlib.md5(body).hexdigest()\n",
      "colour.py": "import hashlib\ndef colour(name):\n    return hashlib.md5(name).hexdigest()[:6]\n",
    },
    { select: ({ file }) => file === "store.py" },
  );
  expect(["store.py", "check.py", "colour.py"].map((name) => /hashlib\.(\w+)\(/.exec(read(name))[1])).toEqual([
    "sha256",
    "sha256",
    "md5",
  ]);
});

test.for([
  ["ticket.py", "needs-confirmation", "avatar.py:3"],
  ["avatar.py", "dictated", "ticket.py:3"],
])(
  "a patch of %s leaves alone what only a name links to it, when one is dictated",
  async ([path, outcome, spared = ""]) => {
    const { changes, results } = await planFiles(
      {
        "avatar.py":
          "import hashlib\ndef gravatar(row, email):\n    row.token = hashlib.md5(email).hexdigest()\n# Gravatar knows a user by this.\n",
        "ticket.py":
          "import hashlib\ndef issue(row, seats):\n    row.token = hashlib.md5(seats).hexdigest()\ndef ok(row, seats):\n    return row.token == hashlib.md5(seats).hexdigest()\n",
      },
      { select: ({ file }) => file === path },
    );
    expect(changes.map((change) => change.path)).toEqual([path]);
    expect(results[0]).toMatchObject({ outcome, notes: [expect.stringContaining(spared)] });
  },
);

test("changes both sides of a comparison that shuffles", async () => {
  const text =
    "import hashlib\ndef shuffles_first(a, b):\n    return (hashlib.md5(a).digest()\n        < hashlib.md5(b).digest())\n";
  const { changes } = await planFiles({ "a.py": text }, { select: ({ line }) => line === 3 });
  expect(changes[0]?.after).toBe(text.replaceAll("md5", "sha256"));
});

test("asks first when a length elsewhere in the file may be the digest's", async () => {
  const text = (use) =>
    `import hashlib, re\nNAME = re.compile("[0-9a-f]{32}")\nseen = set()\ndef add(a):\n    ${use}(hashlib.md5(a).hexdigest())\n`;
  const named = await planFiles({ "a.py": text("tempfile.mkstemp") });
  expect(named.results[0]).toMatchObject({ outcome: "needs-confirmation", reason: expect.stringContaining("a.py:2") });
  // No pattern sees a key that stays in its set.
  expect((await planFiles({ "a.py": text("seen.add") })).results[0]).toMatchObject({ outcome: "safe" });
});

test("refuses a tag that its reader cuts out of a message at the old length", async () => {
  const source = `import java.util.Arrays; import javax.crypto.*;
class Link {
  SecretKey key;
  byte[] tagOf(byte[] text) throws Exception {
    Mac mac = Mac.getInstance("HmacMD5");
    mac.init(key);
    return mac.doFinal(text);
  }
  boolean matches(byte[] text, byte[] given) throws Exception { return Arrays.equals(tagOf(text), given); }
  boolean accepts(byte[] message) throws Exception {
    Cipher.getInstance("AES/GCM/NoPadding"); byte[] theirMac = Arrays.copyOfRange(message, 0, 16);
    return matches(Arrays.copyOfRange(message, 16, message.length), theirMac);
  }
}`;
  const { results } = await planFiles({ "Link.java": source });
  expect(results[0]).toMatchObject({ outcome: "manual", reason: expect.stringContaining("Link.java:11") });
});

test("asks before it adds a package for code that may run in a browser", async () => {
  const { changes, results } = await planFiles({
    "package.json": '{\n  "dependencies": {\n    "md5": "^2.3.0"\n  }\n}\n',
    "a.js": 'import md5 from "md5";\nconst seen = new Set();\nexport const add = (a) => void seen.add(md5(a));\n',
  });
  expect(results[0]).toMatchObject({ outcome: "needs-confirmation", reason: expect.stringContaining("js-sha256") });
  expect(Object.fromEntries(changes.map(({ path, after }) => [path, after]))).toEqual({
    "package.json": '{\n  "dependencies": {\n    "js-sha256": "^0.11.1",\n    "md5": "^2.3.0"\n  }\n}\n',
    "a.js":
      'import { sha256 } from "js-sha256";\nconst seen = new Set();\nexport const add = (a) => void seen.add(sha256(String(a)));\n',
  });
});

test("takes sha2's version from the root of a Cargo workspace", async () => {
  const { read } = await migrate({
    "Cargo.toml": '[workspace.dependencies]\nsha1 = "0.9"\n',
    "app/Cargo.toml": "[dependencies]\nsha1.workspace = true\n",
    "app/src/main.rs": "use sha1::{Digest, Sha1};\nfn f(a: &str) { g(Sha1::digest(a)); }\n",
  });
  expect(read("app/Cargo.toml")).toBe('[dependencies]\nsha1.workspace = true\nsha2 = "0.9"\n');
});

test("asks first when a test lays out the cache by a digest of its own", async () => {
  const files = {
    "app.py":
      'import hashlib, os\ndef load(url):\n    path = os.path.join("cache", hashlib.md5(url).hexdigest())\n    open(path, "w").write(url)\n    return open(path).read()\n',
  };
  expect((await planFiles(files)).results[0]).toMatchObject({ outcome: "safe" });
  const test =
    'import hashlib\ndef test_clean(cli):\n    cli.run({hashlib.md5(b"a").hexdigest() + "/entry.json": ""})\n';
  const { results } = await planFiles({ ...files, "tests/test_cache.py": test });
  expect(results[0]).toMatchObject({
    outcome: "needs-confirmation",
    reason: expect.stringContaining("test_cache.py:3"),
  });
});
