import { type Coverage, type CoverageGap, coverageGap } from "~/contracts/cbom";
import type { Gap } from "../files/repository";

export function emptyCoverage(filesTotal: number): Coverage {
  const [languages, unsupportedLanguages] = [{}, {}];
  return {
    filesTotal,
    filesRead: 0,
    filesParsed: 0,
    languages,
    unsupportedLanguages,
    skipped: [],
    failed: [],
    warnings: [],
  };
}

export function syntaxErrorGap(paths: string[]): CoverageGap {
  return coverageGap(
    "syntax-error",
    "Read around syntax that the parser does not know; a use there may be missed",
    paths,
  );
}

export function groupGaps(gaps: Gap[], outcome: Gap["outcome"]): CoverageGap[] {
  const groups = new Map<string, { description: string; paths: Set<string> }>();
  for (const gap of gaps) {
    if (gap.outcome !== outcome) continue;
    const group = groups.get(gap.reason) ?? { description: gap.description, paths: new Set() };
    groups.set(gap.reason, group);
    group.paths.add(gap.path);
  }
  return [...groups]
    .map(([reason, { description, paths }]) => coverageGap(reason, description, [...paths]))
    .sort((a, b) => b.count - a.count || (a.reason < b.reason ? -1 : 1));
}
