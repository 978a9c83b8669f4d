import { useNavigation } from "@remix-run/react";
import { Download, Printer } from "lucide-react";
import { useHydrated } from "remix-utils/use-hydrated";
import { Button, ButtonLink } from "~/components/ui/button";
import { Loading } from "~/components/ui/empty-state";
import { Page } from "~/components/ui/page";
import type { AnalysisState } from "~/contracts/analysis";
import { scanWorkbenchPath } from "~/contracts/refactor-paths";
import type { Report } from "~/contracts/report";
import type { Heatmap } from "~/contracts/risk";
import { PLANNING_PATH } from "~/planning/links";
import { dayName } from "~/planning/wording";
import { AnalysisSection } from "./analysis-section";
import {
  LegacySection,
  ReplacementsSection,
  RiskAssessmentSection,
  RiskFactorsSection,
  TimelineSection,
} from "./assessment-sections";
import { DeadlinesSection } from "./deadlines-section";
import { FinanceSection } from "./finance-section";
import { ScopeContext } from "./finding-links";
import { MatrixSection } from "./matrix-section";
import { OverviewSection } from "./overview-section";
import { WorkSection } from "./work-section";

const CONTENTS = {
  overview: "Overview",
  matrix: "Risk matrix",
  assessment: "Top risks",
  work: "Order of work",
  deadlines: "Deadlines",
  finance: "Finance",
  analysis: "Analysis",
  legacy: "Legacy algorithms",
  replacements: "Replacements",
  timeline: "Timeline",
  factors: "Risk factors",
};

function Contents() {
  return (
    <nav aria-label="Sections" className="flex gap-x-1 max-xl:overflow-x-auto xl:flex-col">
      {Object.entries(CONTENTS).map(([id, label]) => (
        <a
          key={id}
          href={`#${id}`}
          className="rounded-md px-2.5 py-1.5 whitespace-nowrap text-muted -outline-offset-2 hover:bg-subtle hover:text-ink"
        >
          {label}
        </a>
      ))}
    </nav>
  );
}

interface ReportPageProps extends AnalysisState {
  report: Report;
  heatmap: Heatmap;
  /** False for an imported CBOM or a cloud account. */
  hasSource: boolean;
}

export function ReportPage({ report, heatmap, hasSource, ...analysis }: ReportPageProps) {
  const hydrated = useHydrated();
  const isLeavingForPicker = useNavigation().location?.pathname === PLANNING_PATH;
  const exportPath = `/api/cadi/scan/${report.scanId}/report${report.includesTests ? "?tests=1" : ""}`;
  const actions = (
    <>
      <ButtonLink reloadDocument to={exportPath} icon={Download}>
        Export Markdown
      </ButtonLink>
      {hydrated && (
        <Button type="button" icon={Printer} onClick={() => window.print()}>
          Print or save as PDF
        </Button>
      )}
      {hasSource && (
        <ButtonLink to={scanWorkbenchPath(report.scanId)} variant="primary">
          Fix findings
        </ButtonLink>
      )}
    </>
  );
  if (isLeavingForPicker) return <Loading>Loading completed scans...</Loading>;
  return (
    <ScopeContext.Provider value={report}>
      <Page
        title={`Migration plan: ${report.meta.project}`}
        description={`From scan #${report.scanId}, as of ${dayName(report.day)}.`}
        back={{ to: PLANNING_PATH, label: "All completed scans" }}
        actions={actions}
      >
        <div className="grid grid-cols-1 items-start gap-x-6 gap-y-3 xl:grid-cols-[minmax(0,1fr)_10rem] print:block">
          <div className="xl:sticky xl:top-4 xl:order-last print:hidden">
            <Contents />
          </div>
          <div key={report.scanId} className="min-w-0 space-y-4 *:scroll-mt-4">
            <OverviewSection report={report} />
            <MatrixSection summary={report.riskSummary} heatmap={heatmap} isCloud={report.isCloud} />
            <RiskAssessmentSection report={report} />
            <WorkSection report={report} />
            <DeadlinesSection deadlines={report.deadlines} />
            <FinanceSection report={report} />
            <AnalysisSection {...analysis} />
            <LegacySection report={report} />
            <ReplacementsSection report={report} />
            <TimelineSection report={report} />
            <RiskFactorsSection report={report} />
          </div>
        </div>
      </Page>
    </ScopeContext.Provider>
  );
}
