import { Spec, Validation } from "@cyclonedx/cyclonedx-library";
import { expect, it } from "vitest";
import { syntheticCbom } from "~tests/support/synthetic-cbom";
import { ALGORITHMS } from "~/catalog/algorithms";
import { CURVES } from "~/catalog/curves";
import type { Finding, Observation } from "~/contracts/finding";
import { toFindings } from "../results/findings";
import { inChunks } from "./encoder";
import { type Format, FORMATS } from "./index";
import { MAX_SARIF_RESULTS } from "./sarif";

const FILE = "src/ü #1.py";
const observe = (details: Partial<Observation>, index: number): Observation => ({
  ...{
    file: FILE,
    line: index + 1,
    endLine: index + 1,
    pattern: "rule",
    match: "call()",
    language: "python",
    kind: "algorithm",
  },
  ...details,
});
const DETAILS: Partial<Observation>[] = [
  {
    algorithm: "rsa",
    keySize: 2048,
    padding: "pss",
    components: ["sha256"],
    operation: "sign",
    trace: [{ file: "a.py", line: 1 }],
  },
  { algorithm: "aes", keySize: 256, mode: "xts", match: '=cmd|"x";\u001b\u009b', operation: "load" },
  { algorithm: "ml-kem", parameterSet: "768", components: ["x25519"] },
  { algorithm: "unknown" },
  { kind: "protocol", algorithm: "dtls", version: "1.2" },
  { kind: "key", algorithm: "ed25519", key: { type: "private", format: "OpenSSH" } },
  { kind: "certificate", algorithm: "unknown" },
  {
    kind: "certificate",
    algorithm: "ec",
    curve: "P-256",
    components: ["rsa", "sha1"],
    certificate: { subject: "CN=a", serialNumber: "01", notAfter: "2030-01-01T00:00:00.000Z" },
  },
  { kind: "library", dependency: { ecosystem: "npm", name: "jose", version: "5.0.0" } },
  ...ALGORITHMS.map(({ id }) => ({ algorithm: id })),
  ...CURVES.map(({ name }) => ({ algorithm: "ecdsa", curve: name })),
];
const header = syntheticCbom(1);
const findings = toFindings(FILE, "x # cyberseq-ignore: fixed by a partner", [...DETAILS, DETAILS[0]!].map(observe));
const encode = (format: Format, items: Finding[] = findings) =>
  [...inChunks(FORMATS[format].encode(header, items))].join("");

it.each([
  ["cyclonedx", Spec.Version.v1dot6],
  ["cyclonedx-1.7", Spec.Version.v1dot7],
] as const)(
  "%s passes the strict validator, with every finding as an occurrence",
  { timeout: 60_000 },
  async (format, version) => {
    const validator = new Validation.JsonStrictValidator(version);
    expect(await validator.validate(encode(format))).toBeNull();
    expect(await validator.validate(encode(format, []))).toBeNull();
    const { components, dependencies } = JSON.parse(encode(format));
    expect(components.flatMap((item) => item.evidence?.occurrences ?? [])).toHaveLength(findings.length);
    expect(components.find(({ name }) => name === "RSA-PSS-SHA-256-2048")).toMatchObject({
      cryptoProperties: { algorithmProperties: { nistQuantumSecurityLevel: 0, primitive: "unknown" } },
      evidence: { occurrences: [{ location: FILE, line: 1 }, { line: findings.length }] },
    });
    const refs = new Set(components.map((item) => item["bom-ref"]));
    expect(dependencies.flatMap(({ dependsOn }) => dependsOn).filter((ref) => !refs.has(ref))).toEqual([]);
  },
);

it.each([
  ["sarif", "Files not fully read: 2. Unknown syntax."],
  ["cyclonedx", '{"name":"cyberseq:filesWithSyntaxErrors","value":"2"}'],
] as const)("%s says that files had syntax errors", (format, text) => {
  const syntaxErrors = { reason: "syntax-error", description: "Unknown syntax", count: 2, examples: ["a.c", "b.c"] };
  const pieces = FORMATS[format].encode({ ...header, coverage: { ...header.coverage, syntaxErrors } }, []);
  expect([...pieces].join("")).toContain(text);
});

it("JSON reads back as the CBOM, and holds no raw control character", () => {
  const summary = { ...header.summary, ...header.summary.counts };
  expect(JSON.parse(encode("json"))).toEqual({ ...header, summary, findings });
  expect(encode("json").replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

it("SARIF has what GitHub requires of each rule and result", () => {
  const [{ tool, results }] = JSON.parse(encode("sarif")).runs;
  expect(results).toHaveLength(findings.length);
  for (const { ruleId, message, partialFingerprints, level } of results) {
    const rule = tool.driver.rules.find(({ id }) => id === ruleId);
    const texts = [message, rule.shortDescription, rule.fullDescription, rule.help].map(({ text }) => text);
    expect(
      [...texts, partialFingerprints.primaryLocationLineHash].every((text) => text.length > 0 && text.length <= 1024),
    ).toBe(true);
    expect(rule.defaultConfiguration.level).toBe(level);
  }
  expect(results[0].suppressions).toEqual([{ kind: "inSource", justification: "fixed by a partner" }]);
  expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe("src/%C3%BC%20%231.py");
});

it("SARIF keeps to GitHub's limit by leaving out the least severe, and says so", { timeout: 60_000 }, () => {
  const [{ results, invocations }] = JSON.parse(
    encode("sarif", [...Array(MAX_SARIF_RESULTS).fill(findings[2]), findings[0]]),
  ).runs;
  expect([results.length, results[0].level]).toEqual([MAX_SARIF_RESULTS, "error"]);
  expect(JSON.stringify(invocations)).toContain("The 1 least severe");
});

it("CSV cells stay text", () => {
  const rows = encode("csv").split("\r\n");
  expect(rows).toHaveLength(findings.length + 2);
  expect(rows[2]).toContain(`,"'=cmd|""x"";\uFFFD\uFFFD",`);
});
