import { Card } from "~/components/ui/card";
import { Notice } from "~/components/ui/notice";
import type { Coverage, CoverageGap } from "~/contracts/cbom";
import { formatCount, languageName, plural } from "~/contracts/wording";

function byCount(counts: Record<string, number>): string {
  return Object.entries(counts)
    .sort(([, left], [, right]) => right - left)
    .map(([language, count]) => `${languageName(language)} (${formatCount(count)})`)
    .join(", ");
}

function Gaps({ title, gaps, unit = "file" }: { title: string; gaps: CoverageGap[]; unit?: string }) {
  if (gaps.length === 0) return null;
  return (
    <div>
      <h3 className="font-medium">{title}</h3>
      {gaps.map(({ reason, description, count, examples }) => (
        <details key={reason + description} className="mt-1">
          <summary>{`${description}: ${plural(count, unit)}`}</summary>
          <ul className="mt-1 ml-4 font-mono text-xs text-muted wrap-anywhere">
            {examples.map((path) => (
              <li key={path}>{path}</li>
            ))}
            {count > examples.length && <li className="font-sans">and {formatCount(count - examples.length)} more</li>}
          </ul>
        </details>
      ))}
    </div>
  );
}

function Warnings({ warnings }: Coverage) {
  return warnings.map((warning) => (
    <Notice key={warning} tone="warning">
      {warning}
    </Notice>
  ));
}

/** A service that could not be listed holds any number of assets, so there is no total to give. */
export function CloudCoverageCard({ coverage }: { coverage: Coverage }) {
  return (
    <Card id="coverage" title="Coverage" description={`Read ${plural(coverage.filesRead, "asset")}.`}>
      <div className="space-y-3">
        <Warnings {...coverage} />
        <Gaps title="Could not be read" gaps={coverage.failed} unit="service" />
      </div>
    </Card>
  );
}

export function CoverageCard({ coverage }: { coverage: Coverage }) {
  const unsupported = byCount(coverage.unsupportedLanguages);
  const isWhole = !unsupported && !coverage.syntaxErrors && coverage.skipped.length + coverage.failed.length === 0;
  return (
    <Card
      id="coverage"
      title="Coverage"
      description={`Read ${formatCount(coverage.filesRead)} of ${plural(coverage.filesTotal, "file")}.${isWhole ? "" : " What was not analysed may hold cryptography too."}`}
    >
      <div className="space-y-3">
        <Warnings {...coverage} />
        {unsupported && (
          <Notice tone="warning" title="Languages that the scanner does not know">
            {unsupported}
          </Notice>
        )}
        <div>
          <h3 className="font-medium">Source files read</h3>
          <p className="text-muted">{byCount(coverage.languages) || "None in a supported language."}</p>
        </div>
        <Gaps title="Read with syntax errors" gaps={coverage.syntaxErrors ? [coverage.syntaxErrors] : []} />
        <Gaps title="Could not be parsed, or only in part" gaps={coverage.failed} />
        <Gaps title="Skipped" gaps={coverage.skipped} />
      </div>
    </Card>
  );
}
