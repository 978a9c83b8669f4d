import { expect, test } from "vitest";
import { tempFolder, type Files } from "~tests/support/folders";
import { scan } from "../scan";

const findingsOf = async (files: Files) => (await scan({ root: tempFolder(files) })).findings;

test("a whole copy's calls to itself are one finding", async () => {
  const calls = (count: number) =>
    `<?php use phpseclib3\\Crypt\\Hash;\nmd5($a);\n${"new Hash('sha1');\n".repeat(count)}`;
  const findings = await findingsOf({
    "vendor/phpseclib/Crypt/Keys.php": calls(20),
    "vendor/adapters/phpseclib/Keys.php": calls(1),
    "src/Keys.php": calls(20),
  });
  const countIn = (folder: string) => findings.filter(({ file }) => file.startsWith(folder)).length;
  expect(["vendor/phpseclib", "vendor/adapters", "src"].map(countIn)).toEqual([2, 2, 21]);
  expect(findings.filter(({ note }) => note?.includes("20 calls"))).toMatchObject([
    { file: "vendor/phpseclib/Crypt/Keys.php", algorithm: "sha1", status: "broken" },
  ]);
});

test("a copy's call with many values is one finding, and the project's own choice stays", async () => {
  const names = ["md5", "sha1", "sha224", "sha256", "sha384", "sha3_256", "blake2b"];
  const shared = `import hashlib\ndef digest(name):\n    return hashlib.new(name)\n${names.map((name) => `digest("${name}")\n`).join("")}`;
  const findings = await findingsOf({
    "vendor/sums/any.py": shared,
    "app/use.py": 'from vendor.sums.any import digest\ndigest("sha512")\n',
    "app/own.py": shared,
  });
  expect(findings.filter(({ context }) => context === "vendored")).toMatchObject([
    { algorithm: "unknown", status: "unknown", note: expect.stringContaining("md5, sha1") },
    { algorithm: "sha512" },
  ]);
  expect(findings.filter(({ file }) => file === "app/own.py")).toHaveLength(names.length);
});
