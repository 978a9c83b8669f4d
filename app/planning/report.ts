import { isClassicalPublicKey, isPostQuantum } from "~/catalog/status";
import { isCloudScan } from "~/contracts/cloud";
import type { Finance } from "~/contracts/finance";
import { DEFAULT_POLICY_ID } from "~/contracts/policy";
import type { FinanceBasis, PlanSettings, Report } from "~/contracts/report";
import type { ReportDigest } from "~/contracts/report-digest";
import type { CompletedScan } from "~/contracts/scan";
import { plural } from "~/contracts/wording";
import { estimateFinance } from "~/finance/model";
import { assessRisks, controlsFor, legacyAlgorithmsOf, replacementsOf } from "./assessment";
import { deadlinesOf } from "./deadlines";
import { distinct, sumOf } from "./grouping";
import { riskSummaryOf } from "./heatmap";
import { overviewOf } from "./overview";
import { POLICIES } from "./policies";
import { timelineOf } from "./timeline";
import { firstRows } from "./use-lists";
import { planWork } from "./work";

const LEGACY_ALGORITHMS_SHOWN = 5;

export const DEFAULT_PLAN_SETTINGS: PlanSettings = {
  domain: "general",
  classification: null,
  policyId: DEFAULT_POLICY_ID,
  secrecyYears: 10,
  quantumYear: 2035,
};

export interface ReportInput {
  scan: CompletedScan;
  digest: ReportDigest;
  settings: PlanSettings;
  /** Today, as YYYY-MM-DD. */
  day: string;
}

export function financeBasisOf({ scan, digest: { uses }, settings }: ReportInput): FinanceBasis {
  return {
    vulnerable: sumOf(uses.filter(isClassicalPublicKey)),
    postQuantum: sumOf(uses.filter(isPostQuantum)),
    total: sumOf(uses),
    domain: settings.domain,
    classification: settings.classification ?? scan.summary.repo_classification,
  };
}

export function financeOf(input: ReportInput): Finance {
  const { uses } = input.digest;
  const gaps = distinct(uses.filter(isClassicalPublicKey).map((use) => use.name));
  return estimateFinance({ ...financeBasisOf(input), gaps, controls: controlsFor(uses) });
}

export function gatingReasonsOf({ scan: { summary }, settings }: Pick<ReportInput, "scan" | "settings">): string[] {
  if ((settings.classification ?? summary.repo_classification) !== "demo") return [];
  const reasons = [
    summary.repo_classification === "demo" &&
      `Every finding is in tests or examples (${plural(summary.findings_count, "finding")}).`,
    settings.classification === "demo" && "The project's classification was set to demo.",
    "Code that is not deployed protects no data, so any figure shows only what deploying it would risk.",
  ];
  return reasons.filter((reason) => reason !== false);
}

/** Lists stop after `rowLimit` rows and say how many follow. Counts and figures always cover every finding. */
export function buildReport(input: ReportInput, rowLimit: number): Report {
  const { scan, digest, settings, day } = input;
  const { uses } = digest;
  const isCloud = isCloudScan(scan);
  const riskSummary = riskSummaryOf(digest);
  const financeBasis = financeBasisOf(input);
  return {
    scanId: scan.id,
    isCloud,
    day,
    includesTests: digest.includesTests,
    meta: {
      project: scan.projectName,
      repo: scan.repoName,
      commit: scan.commit,
      engine: scan.engineRef,
      finishedAt: scan.finishedAt,
    },
    settings,
    detectedClassification: scan.summary.repo_classification,
    gatingReasons: gatingReasonsOf(input),
    overview: overviewOf(digest, scan.coverage, day, isCloud),
    work: planWork(uses, settings, day, rowLimit),
    deadlines: deadlinesOf(uses, POLICIES[settings.policyId], day, rowLimit),
    riskSummary,
    riskAssessment: assessRisks(uses, riskSummary, isCloud),
    legacyAlgorithms: firstRows(legacyAlgorithmsOf(uses), LEGACY_ALGORITHMS_SHOWN),
    replacements: firstRows(replacementsOf(uses), rowLimit * 2),
    timeline: timelineOf(uses, day),
    riskFactors: digest.priorities,
    financeBasis,
    finance: financeBasis.vulnerable > 0 ? financeOf(input) : null,
  };
}
