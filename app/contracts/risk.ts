import type { Place } from "./finding";
import type { FindingFilter } from "./finding-filter";

/** A scan, with or without its tests and examples. */
export interface Scope {
  scanId: number;
  includesTests: boolean;
}

export interface Evidence extends Place {
  fingerprint: string;
  /** The rule, which tells a cloud asset from a file. */
  pattern: string;
}

/** Each from 1 to 5. */
export interface Rating {
  likelihood: number;
  impact: number;
}

/** The findings of one algorithm, for one purpose, in one file. */
export interface Risk extends Rating {
  /** `risk-001` has the highest score. */
  id: string;
  rank: number;
  score: number;
  /** An algorithm id. */
  family: string;
  title: string;
  count: number;
  /** The finding that set the score. */
  evidence: Evidence;
  /** What to do about it. */
  action: string;
  filter: FindingFilter;
}

export const RISK_PRIORITIES = ["high", "medium", "low"] as const;
export type RiskPriority = (typeof RISK_PRIORITIES)[number];

export const HEATMAP_VIEWS = ["algorithm", "asset", "repository"] as const;
export type HeatmapView = (typeof HEATMAP_VIEWS)[number];

/** A tile's risks, grouped by algorithm, by file or by top-level folder. */
export interface Breakdown {
  total: number;
  largest: { label: string; risks: number }[];
}

export interface Tile extends Rating {
  count: number;
  topRiskIds: string[];
  breakdown: Breakdown;
}

export interface RiskSummary {
  criticalRisks: number;
  highRisks: number;
  totalRisks: number;
  algorithmFamilies: number;
}

/** What the reader has chosen to look at. It lives in the URL. */
export interface HeatmapSelection {
  view: HeatmapView;
  family: string | null;
  tile: Rating | null;
}

export interface Heatmap extends HeatmapSelection {
  families: { id: string; name: string; risks: number }[];
  /** Only those that hold a risk. */
  tiles: Tile[];
  /** The highest of the selection. */
  risks: Risk[];
}
