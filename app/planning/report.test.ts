import { describe, expect, test } from "vitest";
import { CLOUD_ENGINE } from "~/contracts/cloud";
import { EMPTY_COVERAGE, finding, reportInput, type Spec } from "~tests/support/report-input";
import { commentaryByRule, commentaryPrompt, vetCommentary } from "./analysis";
import { heatmapOf } from "./heatmap";
import { text } from "~/contracts/markdown";
import { rate, scoreOf } from "./rating";
import { buildReport } from "./report";
import { reportAsMarkdown } from "./report-markdown";

const RSA_EXCHANGE = { algorithm: "rsa", keySize: 2048, purpose: "key-establishment" } as const;
const ECDSA = { algorithm: "ecdsa", curve: "P-256" };
const reportOf = (...given: Parameters<typeof reportInput>) => buildReport(reportInput(...given), Infinity);

test.each<[Spec, number | null]>([
  [RSA_EXCHANGE, 20],
  [ECDSA, 12],
  [{ algorithm: "sha1" }, 8],
  [{ algorithm: "rsa" }, 16],
  [{ algorithm: "rsa", kind: "certificate" }, 12],
  [{ ...ECDSA, kind: "key", key: { type: "private", format: "PEM" } }, 15],
  [{ algorithm: "des" }, 15],
  [{ algorithm: "tls", version: "1.0", kind: "protocol" }, 25],
  [{ algorithm: "tls", kind: "protocol" }, 10],
  [{ algorithm: "aes", keySize: 256, mode: "cbc" }, 6],
  [{ algorithm: "aes", keySize: 128, mode: "gcm" }, 3],
  [{ algorithm: "pbkdf2", components: ["sha1"] }, 4],
  [{ algorithm: "md5", notForSecurity: true }, 2],
  [{ ...RSA_EXCHANGE, context: "test" }, 4],
  [{ algorithm: "aes", keySize: 256, mode: "cbc", components: ["hmac", "sha256"] }, null],
  [{ algorithm: "sha256" }, null],
  [{ kind: "library" }, null],
])("%j scores %s", (spec, score) => {
  const rating = rate(finding(spec));
  expect(rating && scoreOf(rating)).toBe(score);
});

test("makes one risk for each algorithm, purpose and file, numbered by score and then path", () => {
  const input = reportInput([
    { algorithm: "sha1", file: "a.py" },
    { ...ECDSA, file: "z.py" },
    { ...ECDSA, file: "lib/b.py" },
    { ...RSA_EXCHANGE, file: "c.py" },
    { ...RSA_EXCHANGE, keySize: 1024, file: "c.py" },
  ]);
  expect(input.risks.map((risk) => [risk.id, risk.evidence.file, risk.score, risk.count])).toEqual([
    ["risk-001", "c.py", 25, 2],
    ["risk-002", "lib/b.py", 12, 1],
    ["risk-003", "z.py", 12, 1],
    ["risk-004", "a.py", 8, 1],
  ]);
  const { riskSummary } = buildReport(input, 5);
  expect(riskSummary).toEqual({ criticalRisks: 1, highRisks: 2, totalRisks: 4, algorithmFamilies: 3 });

  const byRank = (ranks: number[]) => input.risks.filter((risk) => ranks.includes(risk.rank));
  const heatmap = heatmapOf(input.digest, { view: "repository", family: "ecdsa", tile: null }, byRank);
  expect(heatmap.tiles).toMatchObject([{ likelihood: 3, impact: 4, count: 2, topRiskIds: ["risk-002", "risk-003"] }]);
  expect(heatmap.tiles[0]!.breakdown.largest.map((group) => group.label)).toEqual(["lib/", "(root)"]);
});

test("names top risks, replacements and controls from the evidence, and orders the work", () => {
  const report = reportOf([{ algorithm: "sha1" }, ECDSA, RSA_EXCHANGE, { algorithm: "md5" }]);
  expect(report.riskAssessment.top_risks.map((risk) => [risk.name, risk.severity, risk.count])).toEqual([
    ["RSA-2048 key exchange", "High", 1],
    ["ECDSA signatures", "High", 1],
    ["Legacy hash functions", "Medium", 2],
  ]);
  expect(report.replacements.rows.map((row) => row.pqc_replacement[0]).slice(0, 2)).toEqual([
    "ML-KEM-768 (FIPS 203)",
    "ML-DSA-65 (FIPS 204)",
  ]);
  expect(report.work.stages.map((stage) => stage.rows.map((row) => row.title))).toEqual([
    ["SHA-1", "MD5"],
    ["RSA-2048 key exchange"],
    ["ECDSA P-256 signatures"],
  ]);
  expect(report.timeline.map((phase) => phase.estimated_duration_weeks)).toEqual([6, 8, 16]);
  expect(reportOf([ECDSA]).finance!.migration.pqc_controls).toEqual([
    "ML-DSA (FIPS 204)",
    "Hybrid implementation",
    "Agility framework",
  ]);
});

describe("the overview", () => {
  const failed = [{ reason: "syntax", description: "Could not be parsed", count: 2, examples: ["x.c"] }];

  test.each<[string, Spec[], object, string]>([
    ["safe findings", [{ algorithm: "sha256" }], {}, "Clean"],
    ["no findings", [], {}, "Nothing to migrate"],
    ["a file that failed", [{ algorithm: "sha256" }], { failed }, "Incomplete"],
    ["a file with syntax errors", [{ algorithm: "sha256" }], { syntaxErrors: failed[0] }, "Incomplete"],
    ["an unknown language", [], { unsupportedLanguages: { swift: 3 } }, "Incomplete"],
    ["an unknown key size", [{ algorithm: "aes" }], {}, "Review required"],
    ["a short key", [{ algorithm: "aes", keySize: 128 }], {}, "No urgent work"],
    ["a signature", [ECDSA], {}, "Migration required"],
    ["a broken hash", [{ algorithm: "md5" }], {}, "Action required"],
  ])("of %s", (_name, specs, gaps, status) => {
    const { overview } = reportOf(specs, { coverage: { ...EMPTY_COVERAGE, ...gaps } });
    expect(overview.status).toBe(status);
    expect(overview.unread).toHaveLength(Object.keys(gaps).length);
  });
});

describe("a cloud's report", () => {
  const KEY = { file: "arn:aws:kms:eu-west-1:1:key/k", pattern: "aws.kms", context: "config" } as const;
  const failed = [{ reason: "denied", description: "Access denied.", count: 1, examples: ["AWS 1: ACM"] }];

  function cloudReport(specs: Spec[], gaps: object) {
    const coverage = { ...EMPTY_COVERAGE, warnings: ["This is a scan of cloud settings."], ...gaps };
    const input = reportInput(specs, { coverage });
    return buildReport({ ...input, scan: { ...input.scan, engineRef: CLOUD_ENGINE } }, Infinity);
  }

  test.each<[Spec[], object, string]>([
    [[{ ...KEY, algorithm: "sha256" }], { failed }, "Some services could not be read. In the rest, the one counted"],
    [[], { failed }, "The scan found no use of cryptography in the services that could be read."],
    [[{ ...KEY, algorithm: "sha256" }], {}, "This scan is clean"],
  ])("is partial only when a service failed (%#)", (specs, gaps, headline) => {
    expect(cloudReport(specs, gaps).overview.headline).toContain(headline);
  });

  test("names assets, with no files and no line numbers", () => {
    const report = cloudReport([{ ...KEY, ...ECDSA }], { failed, regions: ["eu-west-1"] });
    const markdown = reportAsMarkdown({ report, tiles: [], analysis: null, isAnalysisStale: false, origin: "" });
    expect(markdown).toContain(`[${KEY.file}](`);
    expect(markdown).toContain("TLS endpoints in eu-west-1");
    expect(markdown).not.toMatch(/key\/k:1|\bfiles?\b(?!=)/);
  });
});

test("says what to do first where only a part is broken, and names a protocol's own hybrid", () => {
  const specs: Spec[] = [
    { algorithm: "rsa", purpose: "signature", components: ["sha1"] },
    { algorithm: "x25519", pattern: "sshd.kex" },
  ];
  expect(reportOf(specs).work.stages.map(({ rows: [row] }) => [row!.title, row!.remark])).toEqual([
    ["RSA signatures with SHA-1", "Drop SHA-1 now, then move to ML-DSA-65."],
    ["X25519 key exchange", "Move to SSH with mlkem768x25519-sha256."],
  ]);
  expect(reportOf(specs, { settings: { policyId: "cnsa-2.0" } }).work.caveat).toContain("only ML-KEM-1024, ML-DSA-87");
});

test("shows no figures without public-key findings", () => {
  expect(reportOf([{ algorithm: "md5" }]).finance).toBeNull();
});

test("leaves out tests unless asked, and says how many", () => {
  const specs: Spec[] = [ECDSA, { ...ECDSA, context: "test" }, { ...ECDSA, context: "example" }];
  expect(reportOf(specs).financeBasis.vulnerable).toBe(1);
  expect(reportOf(specs).overview.notes).toEqual(["Left out: 2 findings in tests and examples."]);
  expect(reportOf(specs, { includesTests: true }).financeBasis.vulnerable).toBe(3);
});

test("respects triage, and separates our work from what waits on others", () => {
  const report = reportOf([
    { ...ECDSA, triage: { decision: "false-positive" } },
    { ...ECDSA, triage: { decision: "not-security-relevant" } },
    { ...ECDSA, suppression: { reason: "fixture" } },
    { ...ECDSA, triage: { decision: "confirmed" } },
    { ...ECDSA, triage: { decision: "dictated", party: "Card network" } },
    { ...RSA_EXCHANGE, triage: { decision: "dictated", party: "card network" } },
    { ...ECDSA, triage: { decision: "accepted", until: "2027-01-01" } },
    { ...ECDSA, triage: { decision: "accepted", until: "2026-12-31" } },
  ]);
  const summary = (lists: { title: string; count: number }[]) => lists.map((list) => [list.title, list.count]);
  expect(summary(report.work.stages)).toEqual([["Replace signatures", 2]]);
  expect(summary(report.work.waiting)).toEqual([["Card network", 2]]);
  expect(summary(report.work.accepted)).toEqual([["Accepted until 1 January 2027", 1]]);
  expect([report.financeBasis.vulnerable, report.deadlines.totals.fail]).toEqual([5, 5]);
  expect(report.overview.notes).toHaveLength(7);
  expect(report.work.waiting[0]!.filter.triage).toEqual(["dictated"]);
});

test.each([
  [10, 2035, "exposed"],
  [8, 2035, "late"],
  [7, 2035, "in-time"],
  [0, 2026, "exposed"],
])("secrets of %i years and a quantum computer in %i are %s", (secrecyYears, quantumYear, state) => {
  const { mosca } = reportOf([RSA_EXCHANGE, ECDSA], { settings: { secrecyYears, quantumYear } }).work;
  expect([mosca.state, mosca.recordable.count]).toEqual([state, 1]);
});

test("groups failures by deadline, soonest first", () => {
  const specs = [ECDSA, RSA_EXCHANGE, { algorithm: "md5" }, { algorithm: "aes" }];
  const { deadlines } = reportOf(specs, { settings: { policyId: "us-federal" } });
  expect(deadlines.failing.map((list) => list.title)).toEqual(["Now", "By 31 December 2030", "By 31 December 2031"]);
  expect(deadlines.totals).toEqual({ fail: 3, "not-evaluated": 1, pass: 0, "out-of-scope": 0 });
});

describe("the analysis", () => {
  const input = reportInput([
    { ...RSA_EXCHANGE, file: "secret/path.py", triage: { decision: "dictated", party: "Bank" } },
  ]);

  test("by rules weighs each driver by its share of the loss", () => {
    const weights = commentaryByRule(input).drivers.map((driver) => driver.weight);
    expect(weights).toEqual([40_000 / 55_130, 15_000 / 55_130, 130 / 55_130]);
  });

  test("tells a model no path, project or party", () => {
    expect(commentaryPrompt(input)).toContain("RSA-2048");
    expect(commentaryPrompt(input)).not.toMatch(/secret\/|Billing|Bank/);
  });

  test("removes amounts that a model made up", () => {
    const action = "Spend $150,000 on RSA-2048 to save $9.5 million, 2,000,000 USD or 80%.";
    const vetted = vetCommentary({ drivers: [], recommended_actions: [{ action, roi_rationale: "" }] }, input);
    expect(vetted.recommended_actions[0]!.action).toBe(
      "Spend $150,000 on RSA-2048 to save [figure removed], [figure removed] or [figure removed].",
    );
  });
});

test.each([
  ["a | b\n# c", "a \\| b \\# c"],
  ["<img src=x> &amp;", "&lt;img src=x&gt; &amp;amp;"],
  ["![x](https://example.com)", "!\\[x\\](https\\://example.com)"],
  ["\\| `a` *b*", "\\\\\\| \\`a\\` \\*b\\*"],
  ["1. first", "1\\. first"],
])("keeps %j as text in Markdown", (given, escaped) => {
  expect(text(given)).toBe(escaped);
});
