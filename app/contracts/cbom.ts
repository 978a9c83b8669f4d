import type { Finding, Severity, Status } from "./finding";

export type RepoClassification = "application" | "library" | "demo";

/** Files that were not analysed, or only in part, for one reason. */
export interface CoverageGap {
  /** Stable, for programs: `too-large`. */
  reason: string;
  /** For people: "Larger than 2 MB". */
  description: string;
  count: number;
  /** The first few paths. */
  examples: string[];
  /** Up to 1,000 paths, when `examples` does not hold them all. */
  paths?: string[];
}

/** What a scan read and did not read, so that an empty result never looks like safety. */
export interface Coverage {
  filesTotal: number;
  filesRead: number;
  filesParsed: number;
  /** Files read, by language. */
  languages: Record<string, number>;
  /** Source files in languages that have no adapter, by language. */
  unsupportedLanguages: Record<string, number>;
  skipped: CoverageGap[];
  failed: CoverageGap[];
  /** Files that count as read, but in which the parser passed over some code. */
  syntaxErrors?: CoverageGap;
  /** Problems with the scan's own inputs, such as a mistake in .cyberseq.yml. */
  warnings: string[];
  /** The regions that a scan of an AWS account covered. */
  regions?: string[];
}

export interface CbomSummary {
  /** Findings by algorithm key, such as `rsa_2048`. */
  counts: Record<string, number>;
  algorithm_families: { vulnerable_total: number; asymmetric_total: number; pqc_total: number };
  by_status: Record<Status, number>;
  by_severity: Record<Severity, number>;
  top_rules: { rule: string; count: number; file: string; line: number }[];
  top_files: { file: string; count: number }[];
  indexed_files_count: number;
  files_with_findings_count: number;
  findings_count: number;
  repo_classification: RepoClassification;
}

export interface Cbom {
  repo: { name: string; url?: string; branch?: string; commit?: string };
  meta: { fingerprint: string; engine: string; generatedAt: string };
  summary: CbomSummary;
  coverage: Coverage;
  findings: Finding[];
}

const EXAMPLES_PER_GAP = 5;
const PATHS_PER_GAP = 1000;

export function coverageGap(reason: string, description: string, all: string[]): CoverageGap {
  const paths = all.toSorted().slice(0, PATHS_PER_GAP);
  const gap = { reason, description, count: all.length, examples: paths.slice(0, EXAMPLES_PER_GAP) };
  return all.length > EXAMPLES_PER_GAP ? { ...gap, paths } : gap;
}
