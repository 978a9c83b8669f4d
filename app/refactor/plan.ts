import { UserError } from "~/contracts/errors";
import type { Plan, Selection, SelectionResult, Targets } from "~/contracts/refactor";
import { needsMigration, type Proposal, propose } from "./assess";
import { applyRewrites, conflictOf } from "./editing/patch";
import type { Rewrite } from "./recipe";
import type { Workspace } from "./workspace";

function admit(workspace: Workspace, proposal: Proposal, overrule: boolean, accepted: Rewrite[]): SelectionResult {
  const { assessment, rewrite } = proposal;
  if (!rewrite || (assessment.outcome === "dictated" && !overrule)) return { ...assessment, patched: false };
  if (isCovered(assessment.fingerprint, accepted)) return { ...assessment, patched: true };
  const skipped = conflictOf(workspace, rewrite, accepted);
  if (!skipped) accepted.push(rewrite);
  return { ...assessment, patched: !skipped, skipped };
}

function isCovered(fingerprint: string, rewrites: Rewrite[]): boolean {
  return rewrites.some(({ covers }) => covers.some((finding) => finding.fingerprint === fingerprint));
}

/** One patch for the selections. A selected finding with nothing to migrate is left out of the results. */
export async function plan(workspace: Workspace, selections: readonly Selection[], targets: Targets): Promise<Plan> {
  const findings = new Map(workspace.findings.map((finding) => [finding.fingerprint, finding]));
  const accepted: Rewrite[] = [];
  const results: SelectionResult[] = [];
  for (const { fingerprint, overrule = false } of new Map(
    selections.map((item) => [item.fingerprint, item]),
  ).values()) {
    const finding = findings.get(fingerprint);
    if (!finding) throw new UserError(400, "FINDING_NOT_FOUND", `The scan has no finding ${fingerprint}.`);
    if (!needsMigration(finding)) continue;
    results.push(admit(workspace, await propose(workspace, finding, targets), overrule, accepted));
  }
  workspace.makeRoom();
  const requirements = accepted.flatMap((rewrite) => rewrite.requirements ?? []);
  return {
    targets,
    results: results.map((result) =>
      isCovered(result.fingerprint, accepted) ? { ...result, patched: true, skipped: undefined } : result,
    ),
    changes: applyRewrites(workspace, accepted),
    requirements: [...new Map(requirements.map((item) => [`${item.name} ${item.version}`, item])).values()],
  };
}
