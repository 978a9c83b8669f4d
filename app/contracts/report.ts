import type { RepoClassification } from "./cbom";
import type { BusinessDomain, Finance } from "./finance";
import type { Status } from "./finding";
import type { PolicyId, Verdict } from "./policy";
import type { FindingFilter } from "./finding-filter";
import type { Evidence, Risk, RiskPriority, RiskSummary } from "./risk";

export const CLASSIFICATIONS = ["application", "library", "demo"] as const satisfies RepoClassification[];
export const SECRECY_YEARS = { min: 0, max: 100 };
export const QUANTUM_YEARS = { min: 2025, max: 2100 };

/** What the user assumes about a project. It holds for all the project's scans. */
export interface PlanSettings {
  domain: BusinessDomain;
  /** Null follows the scan. */
  classification: RepoClassification | null;
  policyId: PolicyId;
  secrecyYears: number;
  quantumYear: number;
}

/** A number of findings, and the filter that lists them. */
export interface Counted {
  count: number;
  filter: FindingFilter;
}

/** The first rows of a list, and how many rows follow them. */
export interface Listing<Row> {
  rows: Row[];
  more: number;
}

export interface UseRow extends Counted {
  title: string;
  status: Status;
  examples: Evidence[];
  /** What the list that holds the row has to say of it. */
  remark: string;
}

export interface UseList extends Counted, Listing<UseRow> {
  title: string;
  description: string;
}

export interface Overview {
  status: string;
  /** The worst status that the counted findings have. Unknown too where there is nothing to go on. */
  worst: Status;
  headline: string;
  summary: string;
  counts: (Counted & { status: Status })[];
  /** What the figures leave out or treat specially. */
  notes: string[];
  read: string;
  unread: { text: string; examples: string[] }[];
}

export interface TopRisk extends Counted {
  name: string;
  why_it_matters: string;
  severity: "High" | "Medium" | "Low";
}

export interface LegacyAlgorithm extends Counted {
  algorithm: string;
  evidence_examples: Evidence[];
}

export interface RecommendedReplacement extends Counted {
  legacy: string;
  pqc_replacement: string[];
  hybrid_option: string | null;
  rationale: string;
}

export interface Mosca {
  secrecyYears: number;
  migrationYears: number;
  yearsLeft: number;
  state: "exposed" | "late" | "in-time";
  conclusion: string;
  recordable: Counted;
}

export interface WorkPlan {
  mosca: Mosca;
  caveat: string | null;
  /** Ours to change, most urgent first. */
  stages: UseList[];
  /** One list for each party. */
  waiting: UseList[];
  /** One list for each end date. */
  accepted: UseList[];
}

export interface Deadlines {
  policyId: PolicyId;
  summary: string;
  totals: Record<Verdict, number>;
  /** Soonest first. */
  failing: UseList[];
  notEvaluated: UseList | null;
}

export interface TimelinePhase {
  name: string;
  objective: string;
  key_tasks: { text: string; findings?: Counted }[];
  estimated_duration_weeks: number;
}

/** The inputs of the finance model. */
export interface FinanceBasis {
  vulnerable: number;
  postQuantum: number;
  total: number;
  domain: BusinessDomain;
  classification: RepoClassification;
}

export interface Report {
  scanId: number;
  /** A cloud has assets where a repository has files. */
  isCloud: boolean;
  /** The day that deadlines and acceptances were judged on. */
  day: string;
  includesTests: boolean;
  meta: { project: string; repo: string; commit: string | null; engine: string | null; finishedAt: string | null };
  settings: PlanSettings;
  detectedClassification: RepoClassification;
  /** Why the figures are only informational. Empty for deployed code. */
  gatingReasons: string[];
  overview: Overview;
  work: WorkPlan;
  deadlines: Deadlines;
  riskSummary: RiskSummary;
  riskAssessment: { summary: string; top_risks: TopRisk[] };
  legacyAlgorithms: Listing<LegacyAlgorithm>;
  replacements: Listing<RecommendedReplacement>;
  timeline: TimelinePhase[];
  riskFactors: Record<RiskPriority, { total: number; leading: Risk[] }>;
  financeBasis: FinanceBasis;
  /** Null without classical public-key findings, which are all that the model prices. */
  finance: Finance | null;
}
