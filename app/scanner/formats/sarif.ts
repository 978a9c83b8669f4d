import { replacementsFor, whyItMatters } from "~/catalog/advice";
import { algorithmName } from "~/catalog/names";
import { type Finding, type Place, SEVERITIES, type Severity, type Status } from "~/contracts/finding";
import { PRODUCT_NAME, PRODUCT_VERSION } from "~/contracts/product";
import { type CbomHeader, FINDINGS_BETWEEN_PAUSES, openObject, type ReportedFinding, toJson } from "./encoder";
import { labelOf } from "~/catalog/label";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";
/** GitHub refuses a run with more. */
export const MAX_SARIF_RESULTS = 25_000;

const LEVELS: Record<Severity, string> = { error: "error", warn: "warning", info: "note" };

/** GitHub ranks by the rule's score, so there is one rule for each algorithm and status. */
const STATUS_TEXTS: Record<Status, { title: string; meaning: string; score?: string }> = {
  broken: { title: "Broken", meaning: "It is unsafe today, without a quantum computer.", score: "8.9" },
  "quantum-vulnerable": { title: "Quantum-vulnerable", meaning: "A large quantum computer breaks it.", score: "7.0" },
  unknown: { title: "Unsettled", meaning: "The source does not settle its strength.", score: "3.9" },
  "quantum-weakened": {
    title: "Quantum-weakened",
    meaning: "Its margin against a quantum computer is low.",
    score: "3.0",
  },
  "quantum-safe": { title: "Quantum-safe", meaning: "No quantum attack on it is known." },
};

function ruleIdOf({ kind, status, algorithm, notForSecurity }: Finding): string {
  return kind === "library" ? "library" : `${notForSecurity ? "not-for-security" : status}/${algorithm}`;
}

function ruleOf(finding: Finding): object {
  const { title, meaning, score } = STATUS_TEXTS[finding.status];
  const subject = finding.algorithm === "unknown" ? "cryptography" : algorithmName(finding.algorithm);
  const isLibrary = finding.kind === "library";
  const summary = isLibrary ? "Cryptographic library" : `${title} use of ${subject}`;
  const description = isLibrary ? whyItMatters(finding) : `${summary}. ${meaning}`;
  const isRisk = finding.severity !== "info";
  const action = isRisk ? "Each result names what replaces it, where that is known." : "No action is needed.";
  return {
    id: ruleIdOf(finding),
    shortDescription: { text: summary },
    fullDescription: { text: description },
    help: { text: `${description} ${action}` },
    defaultConfiguration: { level: LEVELS[finding.severity] },
    properties: isRisk
      ? { tags: ["security", "cryptography"], "security-severity": score }
      : { tags: ["cryptography"] },
  };
}

function locationOf({ file, line }: Place, region: object = {}): object {
  // Encoding as UTF-8 first replaces a lone surrogate, on which encodeURIComponent throws.
  const uri = Buffer.from(file).toString().split("/").map(encodeURIComponent).join("/");
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine: line, ...region } } };
}

function messageOf(finding: ReportedFinding): string {
  const names = replacementsFor(finding).map(({ name }) => name);
  const advice = names.length > 0 ? `Replace it with ${names.join(" or ")}.` : undefined;
  const text = [`${labelOf(finding)}.`, whyItMatters(finding), advice, finding.policy?.reason]
    .filter(Boolean)
    .join(" ");
  // Brackets start a link in a SARIF message, and braces a placeholder.
  return text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}

function resultOf(finding: ReportedFinding): object {
  const { severity, endLine, match, fingerprint, trace, suppression, baselineState } = finding;
  const { pattern, algorithm, status, purpose, context, policy } = finding;
  return {
    ruleId: ruleIdOf(finding),
    level: LEVELS[severity],
    message: { text: messageOf(finding) },
    locations: [locationOf(finding, { endLine, snippet: { text: match } })],
    relatedLocations: trace?.map((place, id) => ({
      id,
      ...locationOf(place),
      message: { text: "A value comes from here." },
    })),
    partialFingerprints: { primaryLocationLineHash: `${fingerprint}:1` },
    suppressions: suppression && [{ kind: "inSource", justification: suppression.reason }],
    baselineState,
    properties: { pattern, algorithm, status, purpose, context, policy },
  };
}

function invocationOf({ coverage }: CbomHeader, omitted: number): object {
  const texts = [
    ...coverage.warnings,
    ...[...coverage.failed, ...coverage.skipped, ...(coverage.syntaxErrors ? [coverage.syntaxErrors] : [])].map(
      ({ count, description }) => `Files not fully read: ${count}. ${description}.`,
    ),
    ...Object.entries(coverage.unsupportedLanguages).map(([name, count]) => `Files in unsupported ${name}: ${count}.`),
    ...(omitted > 0
      ? [`The ${omitted} least severe findings are left out, to keep to ${MAX_SARIF_RESULTS} results.`]
      : []),
  ];
  return {
    executionSuccessful: true,
    toolExecutionNotifications: texts.map((text) => ({ level: "warning", message: { text } })),
  };
}

/** Results are written worst first, so that the limit drops the least severe. */
export function* encodeSarif(header: CbomHeader, findings: Iterable<ReportedFinding>): Generator<string> {
  yield `${openObject({ $schema: SCHEMA, version: "2.1.0" })}"runs":[{"results":[`;
  const rules = new Map<string, object>();
  let [seen, total] = [0, 0];
  for (const severity of SEVERITIES) {
    for (const finding of findings) {
      if (++seen % FINDINGS_BETWEEN_PAUSES === 0) yield "";
      if (finding.severity !== severity || ++total > MAX_SARIF_RESULTS) continue;
      if (!rules.has(ruleIdOf(finding))) rules.set(ruleIdOf(finding), ruleOf(finding));
      yield `${total > 1 ? "," : ""}\n${toJson(resultOf(finding))}`;
    }
  }
  const rest = {
    tool: { driver: { name: PRODUCT_NAME, semanticVersion: PRODUCT_VERSION, rules: [...rules.values()] } },
    invocations: [invocationOf(header, total - MAX_SARIF_RESULTS)],
  };
  yield `\n],${toJson(rest).slice(1)}]}\n`;
}
