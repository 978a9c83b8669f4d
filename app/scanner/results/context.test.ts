import { rootCertificates } from "node:tls";
import { describe, expect, test } from "vitest";
import { tempFolder, type Files } from "~tests/support/folders";
import { scan } from "../scan";
import { contextOf } from "./context";

const SOURCE = 'import hashlib\n# café\nhashlib.md5(b"")\n';
const scanFiles = (files: Files) => scan({ root: tempFolder(files) });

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
  ["storage/conformance/keys.go", "test"],
  ["client/vault.chunk.js", "generated"],
  [".examples/proxy/server.key", "example"],
  ["features/step_definitions/login.rb", "test"],
  ["features/billing/keys.rb", "source"],
  ["scripts/test-refresh.js", "test"],
  ["routes/test-connection.js", "source"],
  ["VaultTestProject/Resources/a.ppk", "test"],
  ["integration/server.go", "test"],
  ["src/integration/mail.go", "source"],
  ["mvnw.cmd", "vendored"],
  ["dist/index.js", "generated"],
  ["dist/systemd/make-keys.sh", "config"],
  ["audio/resample.rs", "source"],
  ["include/pear/Net/SMTP.php", "vendored"],
  ["gradle/verification-keyring.keys", "generated"],
  ["static/js/app.0123456789abcdef0123.js", "generated"],
])("%s has the context %s", (file, context) => expect(contextOf(file, "")).toBe(context));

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
      ...{ "include/post/LICENSE": terms("Postal Guild"), "include/post/setup.py": "", "include/post/a.py": SOURCE },
      ...{ "packages/ui/LICENSE": terms("Paint Guild"), "packages/ui/setup.py": "", "packages/ui/a.py": SOURCE },
      ...{ "lib/server/license/check.py": "", "lib/server/a.py": SOURCE },
    };
    expect(await contexts(files)).toEqual({
      "core/mail/a.py": "vendored",
      "core/sdk/a.py": "source",
      "plugins/chat/a.py": "source",
      "include/post/a.py": "vendored",
      "packages/ui/a.py": "source",
      "lib/server/a.py": "source",
    });
  });

  test("is a served script with a stranger's notice and a release stamp", async () => {
    const script = (holder: string, stamp = "") => `/* Copyright 2011 ${holder} */\n${stamp}\n${SCRIPT}`;
    const files = {
      "assets/reader.js": script("Postal Guild", "Reader.version = '2.0.1';"),
      "assets/panel.js": script("Postal Guild"),
      "assets/widget.js": script("Ledger Works", "Widget.version = '2.0.1';"),
    };
    expect(await contexts(files)).toEqual({
      "assets/reader.js": "vendored",
      "assets/panel.js": "source",
      "assets/widget.js": "source",
    });
  });

  test("is a repository that the root credits to another account", async () => {
    const folder = (name: string, about = "") => ({
      [`${name}/README.md`]: `# ${name}\n${about}`,
      [`${name}/.gitignore`]: "",
      [`${name}/a.py`]: SOURCE,
    });
    const links = ["works/ledger", "works/tally", "guild/pairing", "guild/queue", "guild/cache"];
    const files = {
      "README.md": `# Ledger\n${links.map((link) => `https://github.com/${link}`).join("\n")}`,
      ...{ ...folder("pairing"), ...folder("tally"), ...folder("queue", "Ledger's adapter."), "cache/a.py": SOURCE },
    };
    expect(await contexts(files)).toEqual({
      "pairing/a.py": "vendored",
      "tally/a.py": "source",
      "queue/a.py": "source",
      "cache/a.py": "source",
    });
  });

  test("is a universal module with a stranger's notice", async () => {
    const module = (notice: string) => `/* ${notice} */\n${SCRIPT}\nif (define.amd) define(run);`;
    const files = {
      "src/sum.js": module("Copyright 2011 Postal Guild"),
      "src/shade.js": module("Shade v4.1.0 https://shade.example"),
      "src/widget.js": module("Copyright 2020 Ledger Works"),
      "src/panel.js": `/* Copyright 2011 Postal Guild */\n${SCRIPT}`,
    };
    expect(await contexts(files)).toEqual({
      "src/sum.js": "vendored",
      "src/shade.js": "vendored",
      "src/widget.js": "source",
      "src/panel.js": "source",
    });
  });

  test("is a PHP library that is known by its name", async () => {
    const code = "<?php md5($a);";
    expect(await contexts({ "inc/pclzip.lib.php": code, "inc/getid3/a.php": code, "inc/zip.php": code })).toEqual({
      "inc/pclzip.lib.php": "vendored",
      "inc/getid3/a.php": "vendored",
      "inc/zip.php": "source",
    });
  });

  test("is a file of many authorities' certificates", async () => {
    const roots = rootCertificates.slice(0, 25);
    expect(await contexts({ "trust.pem": roots.join("\n"), "pinned.pem": roots.slice(0, 3).join("\n") })).toEqual({
      "trust.pem": "vendored",
      "pinned.pem": "config",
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
      "static/notes@3.11.1/index.min.js": SCRIPT,
      "static/ledger@2.1.0/index.min.js": SCRIPT,
    };
    expect(await contexts(files)).toEqual({
      "static/player.min.js": "vendored",
      "static/chart.js": "vendored",
      "static/ledger.js": "source",
      "static/upload.js": "source",
      "static/upload.min.js": "generated",
      "static/editor.js": "generated",
      "static/ace/mode.js": "vendored",
      "static/notes@3.11.1/index.min.js": "vendored",
      "static/ledger@2.1.0/index.min.js": "generated",
    });
  });
});

test("a helper that takes a test's handle is a test", () => {
  expect(contextOf("internal/tlstest/pair.go", "package tlstest\n\nfunc Pair(t *testing.T) {}")).toBe("test");
  expect(contextOf("Codes.cs", "using System;\n#if NUNIT\nusing NUnit.Framework;\n#endif")).toBe("source");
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

test("a copy of Mozilla's root certificates is vendored, and the project's own bundle is not", () => {
  expect(contextOf("config/cacert.pem", "##\n## Certificate data from Mozilla as of: today\n")).toBe("vendored");
  expect(contextOf("roots.pem", '\n# Issuer: CN=A\n# Subject: CN=A\n# Label: "A"\n')).toBe("vendored");
  expect(contextOf("config/cacert.pem", "## Our own authorities\n")).toBe("config");
});
