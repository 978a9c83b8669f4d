import type { Coverage, CoverageGap } from "~/contracts/cbom";
import { STATUSES } from "~/contracts/finding";
import { formatCount, plural } from "~/contracts/wording";
import { printable } from "~/entries/terminal/printable";
import type { Review } from "./review";

function countsLine({ findings }: Review): string {
  const uses = findings.filter(({ kind }) => kind !== "library");
  const suppressed = findings.filter(({ suppression }) => suppression).length;
  const counts = [
    ...STATUSES.map((status) => [uses.filter((finding) => finding.status === status).length, status] as const),
    [findings.length - uses.length, "in dependencies"] as const,
  ];
  const parts = counts.filter(([count]) => count > 0).map(([count, what]) => `${formatCount(count)} ${what}`);
  if (parts.length === 0) return "No cryptography was found in the files that were read.";
  return `${plural(findings.length, "finding")}: ${parts.join(", ")}.${suppressed ? ` ${suppressed} suppressed.` : ""}`;
}

function gapLine(outcome: string, { count, description, examples }: CoverageGap): string {
  const shown = examples.slice(0, 3);
  return `${outcome} ${plural(count, "file")}: ${description} (${shown.join(", ")}${count > shown.length ? ", …" : ""}).`;
}

function coverageLines(coverage: Coverage): string[] {
  const unsupported = Object.entries(coverage.unsupportedLanguages).map(([name, count]) => `${name} (${count})`);
  return [
    `Read ${formatCount(coverage.filesRead)} of ${plural(coverage.filesTotal, "file")}.`,
    ...(coverage.syntaxErrors ? [gapLine("Syntax errors in", coverage.syntaxErrors)] : []),
    ...coverage.skipped.map((gap) => gapLine("Skipped", gap)),
    ...coverage.failed.map((gap) => gapLine("Failed on", gap)),
    ...(unsupported.length > 0 ? [`Unsupported languages, not analysed: ${unsupported.join(", ")}.`] : []),
    ...coverage.warnings.map((warning) => `Warning: ${warning}`),
  ];
}

export function summaryLines(review: Review): string[] {
  const { baseline, policy } = review;
  const lines = [countsLine(review)];
  if (baseline)
    lines.push(`Since the baseline: ${baseline.new} new, ${baseline.fixed} fixed, ${baseline.unchanged} unchanged.`);
  if (baseline?.unchecked)
    lines.push(`Not checked: ${plural(baseline.unchecked, "baseline finding")} in files that were not read in full.`);
  if (policy) {
    const verdicts = Object.entries(policy.verdicts).map(
      ([verdict, count]) => `${count} ${verdict.replaceAll("-", " ")}`,
    );
    lines.push(`${policy.name}: ${verdicts.join(", ")}.`);
  }
  return [...lines, ...coverageLines(review.coverage)].map(printable);
}
