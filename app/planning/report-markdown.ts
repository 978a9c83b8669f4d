import type { Analysis } from "~/contracts/analysis";
import { placeOf } from "~/contracts/cloud";
import type { Scenarios } from "~/contracts/finance";
import type { Counted, Report, UseList } from "~/contracts/report";
import type { FindingFilter } from "~/contracts/finding-filter";
import { type Evidence, RISK_PRIORITIES, type Tile } from "~/contracts/risk";
import { formatCount, plural, STATUS_NAMES } from "~/contracts/wording";
import * as money from "./finance-text";
import { isSameTile } from "./heatmap";
import { findingPath, findingsPath } from "./links";
import { blocks, bullets, link, table, text } from "~/contracts/markdown";
import { POLICIES, sourceLine } from "./policies";
import { PRIORITIES, SCALE } from "./rating";
import { dayName, dollars } from "./wording";
import { inequalityOf } from "./work";

interface ReportDocument {
  report: Report;
  tiles: Tile[];
  analysis: Analysis | null;
  isAnalysisStale: boolean;
  /** The server's address, so that links work outside it. */
  origin: string;
}

interface Links {
  findings(label: string, filter: FindingFilter): string;
  count(counted: Counted): string;
  places(examples: Evidence[]): string;
}

function linksFor({ report, origin }: ReportDocument): Links {
  const findings = (label: string, filter: FindingFilter): string => link(label, origin + findingsPath(report, filter));
  return {
    findings,
    count: ({ count, filter }) => (count > 0 ? findings(formatCount(count), filter) : "0"),
    places: (examples) => examples.map((at) => link(placeOf(at), origin + findingPath(report, at))).join(", "),
  };
}

const facts = (pairs: [string, string][]): string => bullets(pairs.map(([label, value]) => `${label}: ${text(value)}`));

function useList(list: UseList, prefix: string, links: Links): string {
  const rows = list.rows.map((row) => [
    text(row.title),
    links.count(row),
    text(row.remark),
    links.places(row.examples),
  ]);
  return blocks(
    `### ${prefix}${text(list.title)} (${plural(list.count, "finding")})`,
    text(list.description),
    table(["Use", "Findings", "Remark", "Examples"], rows),
  );
}

function overview(
  { report: { overview: view, meta, gatingReasons, scanId, day } }: ReportDocument,
  links: Links,
): string {
  const unread = view.unread.map(({ text: what, examples }) =>
    text(examples.length ? `${what} (${examples.join(", ")})` : what),
  );
  return blocks(
    "## Migration Overview",
    `**${view.headline}** ${view.summary}`,
    gatingReasons.length > 0 && `**${money.DEMO_BANNER}.** ${gatingReasons.join(" ")}`,
    facts([
      ["Status", view.status],
      ["Repository", meta.repo],
      ["Commit", meta.commit?.slice(0, 8) ?? "N/A"],
      ["Scan", `${scanId}, by ${meta.engine ?? "an unknown engine"}`],
      ["Report date", dayName(day)],
    ]),
    table(
      ["Status", "Findings"],
      view.counts.map((one) => [STATUS_NAMES[one.status], links.count(one)]),
    ),
    bullets([...view.notes, view.read]),
    unread.length > 0 && blocks("Not read, or read only in part:", bullets(unread)),
  );
}

function work({ report: { work: plan, settings } }: ReportDocument, links: Links): string {
  return blocks(
    "## Order of Work",
    `${plan.mosca.conclusion} ${text(inequalityOf(plan.mosca, settings))}`,
    plan.caveat,
    ...plan.stages.map((stage, index) => useList(stage, `${index + 1}. `, links)),
    ...plan.waiting.map((list) => useList(list, "Waiting on ", links)),
    ...plan.accepted.map((list) => useList(list, "", links)),
  );
}

function deadlines({ report: { deadlines: result } }: ReportDocument, links: Links): string {
  const policy = POLICIES[result.policyId];
  const lists = [...result.failing, ...(result.notEvaluated ? [result.notEvaluated] : [])];
  return blocks(
    "## Deadlines",
    `${result.summary} ${policy.audience}`,
    bullets(policy.milestones.map(({ date, requirement }) => `${dayName(date)}: ${requirement}`)),
    text(sourceLine(policy)),
    ...lists.map((list) => useList(list, "", links)),
  );
}

function risks({ report, tiles }: ReportDocument, links: Links): string {
  const cell = (likelihood: number, impact: number): string =>
    formatCount(tiles.find((tile) => isSameTile(tile, { likelihood, impact }))?.count ?? 0);
  const grid = SCALE.toReversed().map((likelihood) => [
    `${likelihood}`,
    ...SCALE.map((impact) => cell(likelihood, impact)),
  ]);
  const { top_risks: top, summary } = report.riskAssessment;
  const legacy = report.legacyAlgorithms.rows.map((row) => [
    text(row.algorithm),
    links.count(row),
    links.places(row.evidence_examples),
  ]);
  const replacements = report.replacements.rows.map((row) => [
    text(row.legacy),
    links.count(row),
    ...[row.pqc_replacement.join(", "), row.hybrid_option ?? "None", row.rationale].map(text),
  ]);
  return blocks(
    "## Risk Analysis Matrix",
    summary,
    top.length > 0 && table(["Likelihood", ...SCALE.map((impact) => `Impact ${impact}`)], grid),
    "## Risk Assessment",
    table(
      ["Risk", "Severity", "Findings", "Why it matters"],
      top.map((risk) => [text(risk.name), risk.severity, links.count(risk), text(risk.why_it_matters)]),
    ) || "None.",
    "## Legacy Algorithms",
    table(["Algorithm", "Instances", "Evidence"], legacy) || "None.",
    report.legacyAlgorithms.more > 0 && `${formatCount(report.legacyAlgorithms.more)} more are in the order of work.`,
    "## Recommended Replacements",
    table(["Legacy", "Findings", "Replacement", "Hybrid option", "Rationale"], replacements) || "None.",
  );
}

function plan({ report: { timeline, riskFactors } }: ReportDocument, links: Links): string {
  const phases = timeline.map(({ name, objective, key_tasks: tasks, estimated_duration_weeks: weeks }) =>
    blocks(
      `### ${name} (${weeks} weeks)`,
      objective,
      bullets(tasks.map((task) => text(task.text) + (task.findings ? ` Findings: ${links.count(task.findings)}` : ""))),
    ),
  );
  const factors = RISK_PRIORITIES.map((priority) => {
    const { total, leading } = riskFactors[priority];
    const { title, label } = PRIORITIES[priority];
    const rows = leading.map((risk) => [
      risk.id,
      links.findings(risk.title, risk.filter),
      `${risk.score}`,
      links.places([risk.evidence]),
      text(risk.action),
    ]);
    return blocks(
      `### ${title}: ${label} (${plural(total, "risk")})`,
      table(["Risk", "Issue", "Score", "Evidence", "Action"], rows),
      total > leading.length && `These are the first ${leading.length}.`,
    );
  });
  return blocks(
    "## Migration Timeline",
    phases.length ? money.TIMELINE_CAVEAT : "There is no work to schedule.",
    ...phases,
    "## Risk Factors",
    ...factors,
  );
}

function scenarioTable(scenarios: Scenarios): string {
  const rows = money
    .scenarioRows(scenarios)
    .map(({ name, oddsPct, lossUsd }) => [name, `${oddsPct}%`, text(dollars(lossUsd))]);
  return table(["Scenario", "Breach probability a year", "Loss"], rows);
}

function finance({ report }: ReportDocument, links: Links): string {
  const { finance: figures, financeBasis } = report;
  if (!figures) {
    const open = money.unpriced(report);
    return blocks(
      "## Finance",
      money.NOT_PRICED,
      bullets(open.map((one) => `${STATUS_NAMES[one.status]}, and not priced: ${links.count(one)}`)),
    );
  }
  return blocks(
    "## Finance",
    `${text(money.paybackOf(figures))} ${money.ESTIMATE_CAVEAT}`,
    facts([
      ["Expected annual loss", dollars(figures.estimates.expected_annual_loss_usd)],
      ["Break-even", plural(figures.migration.break_even_months, "month")],
      ...money.lossFacts(figures),
      ["Recommended controls", figures.migration.pqc_controls.join(", ")],
    ]),
    scenarioTable(figures.scenarios),
    "### Assumptions",
    facts(money.assumptionFacts(figures, financeBasis)),
  );
}

function analysisSection({ analysis, isAnalysisStale }: ReportDocument): string {
  if (!analysis) return "";
  return blocks(
    `## ${money.analysisTitle(analysis.meta.source === "model")}`,
    text(money.authorshipOf(analysis)),
    isAnalysisStale && `**${money.STALE_ANALYSIS}**`,
    table(
      ["Recommended action", "Rationale"],
      analysis.recommended_actions.map((one) => [one.action, one.roi_rationale].map(text)),
    ),
    table(
      ["Driver", "Weight", "Rationale"],
      analysis.drivers.map((one) => [text(one.factor), `${Math.round(one.weight * 100)}%`, text(one.rationale)]),
    ),
  );
}

export function reportAsMarkdown(document: ReportDocument): string {
  const links = linksFor(document);
  const sections = [overview, work, deadlines, risks, plan, finance, analysisSection];
  return `${blocks(`# Migration plan: ${text(document.report.meta.project)}`, ...sections.map((section) => section(document, links)))}\n`;
}
