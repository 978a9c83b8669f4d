import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { tempFolder, writeFiles } from "./support/folders";
import { commitFiles, git } from "./support/git";
import { runCommand } from "./support/processes";

const scan = (...args: string[]) => runCommand(["scan", ...args], {});
const OLD_TLS = "ssl_protocols TLSv1;\n";

describe("cyberseq scan", { timeout: 120_000 }, () => {
  it("prints a table with its coverage, free of control characters, and exits 0 whatever it finds", () => {
    const { status, stdout, stderr } = scan(tempFolder({ "a\u001b[2J.conf": OLD_TLS, "b.swift": "" }));
    expect(status).toBe(0);
    expect(stdout).toMatch(/^broken +TLS 1\.0 +transport +a\uFFFD\[2J\.conf:1$/m);
    expect(stdout).toContain("Read 2 of 2 files.\nUnsupported languages, not analysed: swift (1).");
    expect(stderr).toContain("Reading files");
  });

  it("names the files that it read around a syntax error", () => {
    const { stdout } = scan(tempFolder({ "a.py": "import hashlib\nhashlib.md5(data)\ndef ) oops\n" }));
    expect(stdout).toMatch(/^Read 1 of 1 file\.\nSyntax errors in 1 file: .* \(a\.py\)\.$/m);
  });

  it("fails only on findings that are new and not suppressed", () => {
    const [root, baseline] = [tempFolder({ "a.conf": OLD_TLS }), path.join(tempFolder(), "baseline.json")];
    expect(scan(root, "--output", baseline, "--fail-on", "error")).toMatchObject({ status: 1, stdout: "" });
    fs.rmSync(path.join(root, "a.conf"));
    writeFiles(root, { "moved/b.conf": `\n\n${OLD_TLS}ssl_ecdh_curve X448; # cyberseq-ignore: a partner needs it\n` });
    const gate = () => scan(root, "--baseline", baseline, "--fail-on", "error", "--format", "json");
    const passed = gate();
    expect(passed.status).toBe(0);
    expect(JSON.parse(passed.stdout).baseline).toEqual({ new: 1, unchanged: 1, fixed: 0, unchecked: 0 });
    writeFiles(root, { "c.conf": OLD_TLS });
    expect(gate()).toMatchObject({ status: 1, stderr: expect.stringContaining("met by 1 new finding") });
    writeFiles(root, { "a.conf": OLD_TLS, ".cyberseq.yml": "exclude: [a.conf, c.conf, moved]\n" });
    expect(JSON.parse(gate().stdout).baseline).toEqual({ new: 0, unchanged: 0, fixed: 0, unchecked: 1 });
  });

  it("lets a policy decide what fails", () => {
    const root = tempFolder({ "a.conf": "ssl_ecdh_curve X25519MLKEM768;\n" });
    expect(scan(root, "--policy", "nist-ir-8547", "--fail-on", "error").status).toBe(0);
    expect(scan(root, "--policy", "CNSA 2.0", "--fail-on", "error").status).toBe(1);
  });

  it("clones a URL at a branch", () => {
    const root = tempFolder();
    commitFiles(root, { "README.md": "Nothing yet" });
    git(root, ["checkout", "-b", "old"]);
    const commit = commitFiles(root, { "a.conf": OLD_TLS });
    git(root, ["checkout", "main"]);
    const { repo, findings } = JSON.parse(scan(pathToFileURL(root).href, "--branch", "old", "--format", "json").stdout);
    expect([repo.commit, repo.branch, findings.length]).toEqual([commit, "old", 1]);
  });

  it.each([
    [["missing-folder"], "There is no folder"],
    [["ROOT/empty"], "no readable file"],
    [["ROOT", "--format", "xml"], "--format must be one of"],
    [["ROOT", "--fail-on", ""], "--fail-on needs a value"],
    [["ROOT", "--baseline", "ROOT/a.conf"], "is not complete JSON"],
    [["ROOT", "--output", "ROOT/no/out.json"], "there is no folder"],
  ])("exits 2 for %j", (args, message) => {
    const root = tempFolder({ "a.conf": OLD_TLS });
    fs.mkdirSync(path.join(root, "empty"));
    const result = scan(...args.map((word) => word.replace("ROOT", root)));
    expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });
});
