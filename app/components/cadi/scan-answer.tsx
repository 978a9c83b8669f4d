import { Link } from "@remix-run/react";
import { STATUS_LOOKS } from "~/components/ui/badge";
import { Stat, StatGrid } from "~/components/ui/stat";
import type { Coverage } from "~/contracts/cbom";
import type { Exploration } from "~/contracts/explorer";
import { STATUSES } from "~/contracts/finding";
import { formatCount, plural, STATUS_NAMES } from "~/contracts/wording";

function sentenceFor(counts: Exploration["byStatus"], total: number, isCloud: boolean): string {
  const exposed = counts.broken + counts["quantum-vulnerable"];
  if (total === 0) return `No cryptography was found in the ${isCloud ? "services" : "files"} that were read.`;
  if (exposed > 0) {
    return `${formatCount(exposed)} of ${plural(total, "finding")} ${exposed === 1 ? "is" : "are"} broken today or quantum-vulnerable.`;
  }
  const unsettled = counts.unknown
    ? `, but ${isCloud ? "the provider" : "the source"} does not settle ${plural(counts.unknown, "finding")}`
    : "";
  return `Nothing found is known to be broken or quantum-vulnerable${unsettled}.`;
}

function unreadFiles({ failed, unsupportedLanguages }: Coverage): number {
  return [...failed.map(({ count }) => count), ...Object.values(unsupportedLanguages)].reduce(
    (sum, count) => sum + count,
    0,
  );
}

function coverageText(coverage: Coverage, isCloud: boolean): string {
  const { filesRead, syntaxErrors } = coverage;
  const unread = unreadFiles(coverage);
  if (isCloud)
    return unread > 0 ? `${plural(unread, "service")} could not be read` : `${plural(filesRead, "asset")} read`;
  const text =
    unread > 0 ? `${plural(unread, "file")} could not be fully analysed` : `${plural(filesRead, "file")} read`;
  return syntaxErrors ? `${text}; syntax errors in ${plural(syntaxErrors.count, "file")}` : text;
}

interface ScanAnswerProps extends Exploration {
  scanId: number;
  isCloud: boolean;
}

export function ScanAnswer({ scanId, isCloud, summary, coverage, byStatus, aside }: ScanAnswerProps) {
  const dismissed = STATUSES.reduce((left, status) => left - byStatus[status], summary.findings_count);
  return (
    <section aria-label="Result" className="space-y-2.5">
      <p>
        <strong className="text-base font-semibold">{sentenceFor(byStatus, summary.findings_count, isCloud)}</strong>{" "}
        {aside.exposedInTests > 0 && (
          <span className="text-muted">{`${formatCount(aside.exposedInTests)} of them ${aside.exposedInTests === 1 ? "is" : "are"} in tests or examples. `}</span>
        )}
        {dismissed > 0 && (
          <>
            <Link
              to={`?scan=${scanId}&triage=dismissed#explorer`}
              className="link"
            >{`${formatCount(dismissed)} dismissed and not counted`}</Link>
            {" · "}
          </>
        )}
        <a href="#coverage" className="link">
          {coverageText(coverage, isCloud)}
        </a>
      </p>
      <StatGrid>
        {STATUSES.map((status) => (
          <Stat
            key={status}
            label={STATUS_NAMES[status]}
            value={formatCount(byStatus[status])}
            detail={
              status === "unknown" &&
              aside.dependencies > 0 &&
              `Includes ${plural(aside.dependencies, "dependency", "dependencies")}`
            }
            tone={byStatus[status] ? STATUS_LOOKS[status].tone : "neutral"}
            to={`?scan=${scanId}&status=${status}${dismissed ? "&triage=counted" : ""}#explorer`}
          />
        ))}
      </StatGrid>
    </section>
  );
}
