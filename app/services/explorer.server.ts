import { replacementsFor, whyItMatters } from "~/catalog/advice";
import type { CoverageGap } from "~/contracts/cbom";
import { UserError } from "~/contracts/errors";
import type { Exploration, FindingDetail, FindingRow, Paged, SourceExcerpt } from "~/contracts/explorer";
import { type Finding, type Status, STATUSES } from "~/contracts/finding";
import type { ExplorerQuery, FindingFilter } from "~/contracts/finding-filter";
import { findDecision } from "~/models/decisions.server";
import { countEach, selectChoices } from "~/models/finding-counts.server";
import { findFinding, searchFindings } from "~/models/finding-search.server";
import { labelOf } from "~/catalog/label";
import { highlightLines } from "./highlight.server";
import { getCompletedScan } from "./scans.server";
import { readSourceText } from "./source-text.server";

const LINES_AROUND = 7;
// Starting well above the excerpt lets the highlighter know when it is inside a comment or string.
const LINES_OF_LEAD_IN = 200;
const MAX_FINDING_LINES = 30;
const MAX_LINE_CHARACTERS = 400;

const BY_STATUS = Object.fromEntries(
  STATUSES.map((status): [Status, FindingFilter] => [status, { status: [status], triage: ["counted"] }]),
) as Record<Status, FindingFilter>;

const ASIDE: Record<keyof Exploration["aside"], FindingFilter> = {
  exposedInTests: { status: ["broken", "quantum-vulnerable"], context: ["test", "example"], triage: ["counted"] },
  dependencies: { status: ["unknown"], kind: ["library"], triage: ["counted"] },
};

async function excerptOf(scanId: number, { file, line, endLine }: Finding): Promise<SourceExcerpt> {
  try {
    const text = await readSourceText(scanId, file);
    const firstLine = Math.max(1, line - LINES_AROUND);
    const start = Math.max(1, firstLine - LINES_OF_LEAD_IN);
    const lines = text
      .split(/\r\n|\r|\n/)
      .slice(start - 1, Math.min(endLine, line + MAX_FINDING_LINES) + LINES_AROUND)
      .map((row) => (row.length > MAX_LINE_CHARACTERS ? `${row.slice(0, MAX_LINE_CHARACTERS)}…` : row));
    return { firstLine, html: highlightLines(lines.join("\n"), file).slice(firstLine - start) };
  } catch (error) {
    if (error instanceof UserError) return { unavailable: error.message };
    throw error;
  }
}

async function findingDetail(scanId: number, fingerprint: string): Promise<FindingDetail | undefined> {
  const finding = findFinding(scanId, fingerprint);
  if (!finding) return undefined;
  return {
    scanId,
    finding,
    decision: findDecision(getCompletedScan(scanId).repoId, fingerprint),
    name: labelOf(finding),
    why: whyItMatters(finding),
    replacements: replacementsFor(finding).map(({ name, standard, rationale }) => ({ name, standard, rationale })),
    source: await excerptOf(scanId, finding),
  };
}

export function findingPage(scanId: number, query: ExplorerQuery): Paged<FindingRow> {
  return searchFindings(getCompletedScan(scanId).id, query);
}

const withoutPaths = (gap: CoverageGap): CoverageGap => ({ ...gap, paths: undefined });

export async function explore(scanId: number, query: ExplorerQuery): Promise<Exploration> {
  const { summary, coverage } = getCompletedScan(scanId);
  return {
    summary,
    coverage: {
      ...coverage,
      skipped: coverage.skipped.map(withoutPaths),
      failed: coverage.failed.map(withoutPaths),
      syntaxErrors: coverage.syntaxErrors && withoutPaths(coverage.syntaxErrors),
    },
    findings: searchFindings(scanId, query),
    algorithmIds: selectChoices([scanId]).algorithmIds,
    byStatus: countEach([scanId], BY_STATUS),
    aside: countEach([scanId], ASIDE),
    detail: query.finding ? await findingDetail(scanId, query.finding) : undefined,
  };
}
