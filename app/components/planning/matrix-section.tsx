import { useSearchParams } from "@remix-run/react";
import { useContext } from "react";
import { ButtonLink } from "~/components/ui/button";
import { Card } from "~/components/ui/card";
import { LinkTabs } from "~/components/ui/link-tabs";
import { Stat, StatGrid } from "~/components/ui/stat";
import { useQueryLink } from "~/components/ui/use-query-link";
import { type Heatmap, HEATMAP_VIEWS, type HeatmapView, type RiskSummary, type Tile } from "~/contracts/risk";
import { formatCount, plural } from "~/contracts/wording";
import { sumOf } from "~/planning/grouping";
import { isSameTile } from "~/planning/heatmap";
import { risksPath } from "~/planning/links";
import { CountLink, Places, ScopeContext } from "./finding-links";
import { describeTile, HeatmapGrid, tileParameter, type HeatmapProps } from "./heatmap-grid";
import { RiskFilterForm } from "./risk-filter-form";
import { Score } from "./risk-rows";

const VIEWS: Record<HeatmapView, { label: string; unit: string; cloudUnit?: string }> = {
  algorithm: { label: "Algorithm", unit: "algorithm", cloudUnit: "algorithm" },
  asset: { label: "Asset", unit: "file", cloudUnit: "asset" },
  // A cloud has no folders, so it is not offered this view.
  repository: { label: "Repository", unit: "folder" },
};

function Breakdown({ tile: { breakdown }, unit }: { tile: Tile; unit: string }) {
  const rest = breakdown.total - breakdown.largest.length;
  return (
    <ul aria-label={`Risks by ${unit}`} className="mt-2 space-y-0.5 text-xs">
      {breakdown.largest.map(({ label, risks }) => (
        <li key={label} className="flex justify-between gap-4">
          <span className="wrap-anywhere">{label}</span>
          <span className="whitespace-nowrap text-muted">{plural(risks, "risk")}</span>
        </li>
      ))}
      {rest > 0 && <li className="text-muted">{`and ${plural(rest, `more ${unit}`)}`}</li>}
    </ul>
  );
}

function DetailPanel({ heatmap: { tile: chosen, tiles, risks, family, families }, unit }: HeatmapProps) {
  const scope = useContext(ScopeContext);
  const tile = tiles.find((one) => chosen && isSameTile(one, chosen));
  const total = chosen ? (tile?.count ?? 0) : sumOf(tiles);
  const familyName = families.find(({ id }) => id === family)?.name;
  return (
    <div aria-live="polite" className="min-w-0 rounded-lg border">
      <div className="px-3 py-2.5">
        <h3 className="font-semibold">{chosen ? describeTile(chosen) : "Highest risks"}</h3>
        <p className="text-xs text-muted">
          {plural(total, familyName ? `${familyName} risk` : "risk")}
          {!chosen && <span className="print:hidden">{`. Choose a tile to see its ${unit}s.`}</span>}
        </p>
        {tile && <Breakdown tile={tile} unit={unit} />}
      </div>
      <ul>
        {risks.map((risk) => (
          <li key={risk.id} className="flex gap-2 border-t px-3 py-1.5">
            <Score score={risk.score} />
            <div className="min-w-0 flex-1">
              <p className="font-medium wrap-anywhere">{risk.title}</p>
              <Places examples={[risk.evidence]} />
            </div>
            <CountLink of={risk} />
          </li>
        ))}
      </ul>
      <div className="border-t px-3 py-2 print:hidden">
        <ButtonLink size="sm" to={risksPath(scope, { family, tile: chosen && tileParameter(chosen) })}>
          View All Risks
        </ButtonLink>
      </div>
    </div>
  );
}

interface MatrixSectionProps {
  summary: RiskSummary;
  heatmap: Heatmap;
  isCloud: boolean;
}

export function MatrixSection({ summary, heatmap, isCloud }: MatrixSectionProps) {
  const scope = useContext(ScopeContext);
  const link = useQueryLink();
  const isHidden = useSearchParams()[0].get("matrix") === "hidden";
  const toggle = (
    <ButtonLink size="sm" preventScrollReset to={link({ matrix: isHidden ? null : "hidden" })}>
      {isHidden ? "Show Risk Matrix" : "Hide Risk Matrix"}
    </ButtonLink>
  );
  const unitOf = (view: HeatmapView): string => (isCloud && VIEWS[view].cloudUnit) || VIEWS[view].unit;
  const tabs = HEATMAP_VIEWS.filter((view) => !isCloud || VIEWS[view].cloudUnit).map((view) => ({
    label: VIEWS[view].label,
    to: link({ view }),
    current: view === heatmap.view,
  }));
  return (
    <Card
      id="matrix"
      title="Risk Analysis Matrix"
      description={`One risk for each algorithm, purpose and ${unitOf("asset")}.`}
      actions={toggle}
      className="break-inside-avoid"
    >
      <div className="space-y-4">
        <StatGrid>
          <Stat
            label="Critical risks"
            detail="Score 20 and up"
            value={formatCount(summary.criticalRisks)}
            tone={summary.criticalRisks ? "danger" : "neutral"}
            to={risksPath(scope, { priority: "high" })}
          />
          <Stat
            label="High risks"
            detail="Score 10 to 19"
            value={formatCount(summary.highRisks)}
            tone={summary.highRisks ? "alert" : "neutral"}
            to={risksPath(scope, { priority: "medium" })}
          />
          <Stat label="Total risks" value={formatCount(summary.totalRisks)} to={risksPath(scope, {})} />
          <Stat label="Algorithm types" value={formatCount(summary.algorithmFamilies)} />
        </StatGrid>
        {!isHidden && summary.totalRisks > 0 && (
          <>
            <div className="flex flex-wrap items-center justify-between gap-3 print:hidden">
              <LinkTabs label="Heatmap view" tabs={tabs} />
              <RiskFilterForm
                families={heatmap.families}
                family={heatmap.family}
                keep={["tests", "view", "analysis"]}
                sectionId="matrix"
              />
            </div>
            <div className="grid items-start gap-6 md:grid-cols-[minmax(0,6fr)_minmax(0,5fr)] print:grid-cols-[minmax(0,6fr)_minmax(0,5fr)]">
              <HeatmapGrid heatmap={heatmap} unit={unitOf(heatmap.view)} />
              <DetailPanel heatmap={heatmap} unit={unitOf(heatmap.view)} />
            </div>
          </>
        )}
      </div>
    </Card>
  );
}
