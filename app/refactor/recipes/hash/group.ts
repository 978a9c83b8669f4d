// The findings that one patch changes.
import type { Finding } from "~/contracts/finding";
import { judge } from "~/refactor/outcome/judge";
import { partnersOf, surePartnersOf, weakHashOf } from "~/refactor/outcome/partners";
import type { Workspace } from "~/refactor/workspace";

export interface Group {
  covers: Finding[];
  /** Uses that only a name or a likeness links to this one. Where either is dictated, that is no ground to change both. */
  spared: Finding[];
}

/** Those whose digests meet, and those that take the algorithm from the same constant. */
function linkedTo(workspace: Workspace, finding: Finding, partners: typeof partnersOf): Finding[] {
  const sources = ({ trace = [] }: Finding): string[] =>
    trace
      .filter(({ file, line }) => /md5|sha/i.test(workspace.lines(file)[line - 1] ?? ""))
      .map(({ file, line }) => `${file}:${line}`);
  const group = new Set([finding]);
  for (const member of group) {
    const sharing = workspace.findings.filter(
      (other) =>
        weakHashOf(other) === weakHashOf(member) && sources(other).some((place) => sources(member).includes(place)),
    );
    for (const other of [...partners(workspace, member), ...sharing]) group.add(other);
  }
  return workspace.findings.filter((other) => group.has(other));
}

export function groupOf(workspace: Workspace, finding: Finding): Group {
  const linked = linkedTo(workspace, finding, partnersOf);
  const isDictated = (other: Finding): boolean => judge(workspace, other).outcome === "dictated";
  const shipped = linked.filter(({ context }) => context !== "test");
  if (!shipped.some(isDictated)) return { covers: linked, spared: [] };
  const sure = linkedTo(workspace, finding, surePartnersOf);
  const isOverruled = sure.some(isDictated);
  const spared = shipped.filter((other) => !sure.includes(other) && (isOverruled || isDictated(other)));
  const left = spared.flatMap((other) => linkedTo(workspace, other, surePartnersOf));
  return { covers: linked.filter((other) => !left.includes(other)), spared };
}
