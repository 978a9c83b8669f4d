import type { Coverage } from "~/contracts/cbom";
import { KINDS, type Status, STATUSES } from "~/contracts/finding";
import type { Overview } from "~/contracts/report";
import type { ReportDigest, Use } from "~/contracts/report-digest";
import { formatCount, plural } from "~/contracts/wording";
import { sumOf } from "./grouping";
import { isExcused } from "./rating";
import { inStage, isOurs, type StageId } from "./stages";
import { listed } from "./wording";

type Verdict = Pick<Overview, "status" | "worst" | "headline">;

const USE_KINDS = KINDS.filter((kind) => kind !== "library");

const isUse = (use: Use): boolean => use.kind !== "library" && !isExcused(use);

/** What a partial scan missed, and what it read. */
const PARTIAL = {
  repository: { missed: "Some files were not read in full", read: "the files that were read" },
  cloud: { missed: "Some services could not be read", read: "the services that could be read" },
};
type PartialWording = (typeof PARTIAL)[keyof typeof PARTIAL];

function unreadOf(coverage: Coverage, isCloud: boolean): Overview["unread"] {
  const languages = Object.entries(coverage.unsupportedLanguages).map(([language, count]) => ({
    text: `${plural(count, "file")} in ${language}, a language that the scanner does not analyse`,
    examples: [],
  }));
  const gaps = [coverage.failed, coverage.syntaxErrors ?? [], coverage.skipped]
    .flat()
    .map(({ count, description, examples }) => ({
      text: `${plural(count, isCloud ? "service" : "file")}: ${description}`,
      examples: examples.slice(0, 3),
    }));
  // A cloud scan's warnings only explain what such a scan is, and repeat its gaps.
  if (isCloud) return gaps;
  return [...languages, ...gaps, ...coverage.warnings.map((text) => ({ text, examples: [] }))];
}

/** Nothing needs work. That is clean only if there was something to judge and nothing was missed. */
function quietVerdict({ uses, leftOut }: ReportDigest, partial: PartialWording | undefined): Verdict {
  const { tests, ...dismissed } = leftOut;
  const isFiltered = Object.values(dismissed).some(Boolean) || uses.some(isExcused);
  const safe = sumOf(uses.filter(isUse));
  const where = partial ? ` in ${partial.read}` : "";
  if (safe === 0) {
    const outside = tests > 0 ? " outside tests and examples" : where;
    const headline = isFiltered
      ? "No use of cryptography is left after the exclusions below."
      : `The scan found no use of cryptography${outside}.`;
    return { status: partial ? "Incomplete" : "Nothing to migrate", worst: "unknown", headline };
  }
  const all =
    safe === 1 ? "the one counted use of cryptography is" : `all ${formatCount(safe)} counted uses of cryptography are`;
  if (partial)
    return {
      status: "Incomplete",
      worst: "unknown",
      headline: `${partial.missed}. In the rest, ${all} quantum-safe.`,
    };
  const clean = isFiltered ? "This scan is clean after the exclusions below" : "This scan is clean";
  return { status: "Clean", worst: "quantum-safe", headline: `${clean}: ${all} quantum-safe.` };
}

function verdictOf(digest: ReportDigest, partial: PartialWording | undefined): Verdict {
  const count = (stage: StageId): number => sumOf(inStage(digest.uses, stage));
  const [broken, unknown, margin] = [count("broken"), count("unknown"), count("margin")];
  const vulnerable = count("recordable") + count("signatures");
  const uses = (number: number): string => `${plural(number, "use")} of cryptography`;
  if (broken > 0) {
    const more = vulnerable > 0 ? `, and ${formatCount(vulnerable)} more would fall to a quantum computer` : "";
    const headline = `${uses(broken)} ${broken === 1 ? "is" : "are"} broken today${more}.`;
    return { status: "Action required", worst: "broken", headline };
  }
  if (vulnerable > 0) {
    const headline = `${uses(vulnerable)} would fall to a quantum computer.`;
    return { status: "Migration required", worst: "quantum-vulnerable", headline };
  }
  if (unknown > 0) {
    const headline = `Nothing found is known to be vulnerable, but ${uses(unknown)} could not be judged.`;
    return { status: "Review required", worst: "unknown", headline };
  }
  if (margin === 0) return quietVerdict(digest, partial);
  const headline = `Nothing found is broken or quantum-vulnerable. ${uses(margin)} should have a wider margin.`;
  return { status: "No urgent work", worst: "quantum-weakened", headline };
}

function summaryOf({ uses, includesTests }: ReportDigest): string {
  const count = (stage: StageId): number => sumOf(inStage(uses, stage));
  const scope = includesTests ? "tests and examples included" : "outside tests and examples";
  const sentences = [`This report counts ${plural(sumOf(uses), "finding")}, ${scope}.`];
  const parts = [
    count("recordable") &&
      `${formatCount(count("recordable"))} may protect data that can be recorded today and read later`,
    count("signatures") &&
      plural(count("signatures"), "is a signature or certificate", "are signatures or certificates"),
  ].filter((part) => part !== 0);
  if (parts.length > 0) sentences.push(`Of the quantum-vulnerable ones, ${listed(parts)}.`);
  if (count("unknown") > 0) {
    sentences.push(`The scan could not judge ${plural(count("unknown"), "finding")}, and unknown is not safe.`);
  }
  return sentences.join(" ");
}

function notesOf({ uses, leftOut, confirmed }: ReportDigest, day: string): string[] {
  const count = (test: (use: Use) => boolean): number => sumOf(uses.filter(test));
  const isAccepted = (use: Use): boolean => use.triage?.decision === "accepted";
  const notes: [number, string][] = [
    [leftOut.tests, "Left out: # in tests and examples."],
    [leftOut.suppressed, "Left out: # suppressed by a comment in the code."],
    [leftOut["false-positive"], "Left out: # triaged as false positive."],
    [leftOut["not-security-relevant"], "Left out: # triaged as not security-relevant."],
    [
      count((use) => use.triage?.decision === "dictated"),
      "Counted, but listed apart from our own work: # dictated by others.",
    ],
    [
      count((use) => isAccepted(use) && !isOurs(use, day)),
      "Counted, but listed apart from our own work: # accepted for now.",
    ],
    [count((use) => isAccepted(use) && isOurs(use, day)), "Back in the order of work: # whose acceptance has run out."],
    [confirmed, "Confirmed in triage: #."],
    [count(isExcused), "Not in the status counts: # where the code declares that a broken hash is not for security."],
    [count((use) => use.kind === "library"), "Not in the status counts: # for dependencies."],
  ];
  return notes.filter(([number]) => number > 0).map(([number, text]) => text.replace("#", plural(number, "finding")));
}

function readOf({ filesRead, filesTotal, regions }: Coverage, isCloud: boolean): string {
  if (isCloud) {
    const where = regions ? ` in ${listed(regions)}` : "";
    return `The scan read ${plural(filesRead, "asset")}. It covers keys, certificates and TLS endpoints${where}, and no source.`;
  }
  return filesTotal === 0
    ? "This scan holds no record of any file that was read."
    : `The scan read ${formatCount(filesRead)} of ${plural(filesTotal, "file")}.`;
}

export function overviewOf(digest: ReportDigest, coverage: Coverage, day: string, isCloud: boolean): Overview {
  const unread = unreadOf(coverage, isCloud);
  const countOf = (status: Status): Overview["counts"][number] => ({
    status,
    count: sumOf(digest.uses.filter((use) => isUse(use) && use.status === status)),
    filter: {
      status: [status],
      kind: USE_KINDS,
      triage: ["counted"],
      severity: status === "broken" ? ["error"] : undefined,
    },
  });
  return {
    ...verdictOf(digest, unread.length > 0 ? PARTIAL[isCloud ? "cloud" : "repository"] : undefined),
    summary: summaryOf(digest),
    counts: STATUSES.map(countOf),
    notes: notesOf(digest, day),
    read: readOf(coverage, isCloud),
    unread,
  };
}
