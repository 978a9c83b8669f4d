import { diffLines } from "diff";
import { displayName } from "~/catalog/names";
import type { Finding } from "~/contracts/finding";
import type { FileChange, Verification } from "~/contracts/refactor";
import { compareFindings } from "~/scanner/compare";
import { scan } from "~/scanner/scan";
import { syntaxProblems } from "./editing/patch";
import type { Workspace } from "./workspace";

interface Pair {
  before: Finding;
  after: Finding;
}

/** Identical calls are numbered in their fingerprints, so removing one renames the next. Their lines tell them apart. */
function pairUntouched({ path, before, after }: FileChange, earlier: readonly Finding[], later: Finding[]): Pair[] {
  const newLines: (number | undefined)[] = [];
  let line = 1;
  for (const { added, removed, count } of diffLines(before ?? "", after)) {
    for (let offset = 0; offset < count && !added; offset++) newLines.push(removed ? undefined : line + offset);
    if (!removed) line += count;
  }
  const candidates = new Set(later.filter(({ file }) => file === path));
  return earlier.flatMap((old) => {
    const twin = [...candidates].find(
      (other) =>
        other.line === newLines[old.line - 1] && other.match === old.match && displayName(other) === displayName(old),
    );
    return twin && candidates.delete(twin) ? [{ before: old, after: twin }] : [];
  });
}

/** A longer key under the same cipher is no new use of it. */
const isSameCipher = (before: Finding, after: Finding): boolean =>
  displayName(before) === displayName(after) ||
  ((after.keySize ?? 0) > (before.keySize ?? 0) &&
    displayName({ ...before, keySize: after.keySize }) === displayName(after));

/** Editing a call changes its fingerprint, yet the same algorithm in the same file has neither gone nor come. */
function pairEdited(fixed: Finding[], added: Finding[]): Pair[] {
  const unpaired = new Set(fixed);
  return added.flatMap((after) => {
    const before = [...unpaired].find(
      (other) => other.file === after.file && other.status === after.status && isSameCipher(other, after),
    );
    return before && unpaired.delete(before) ? [{ before, after }] : [];
  });
}

/**
 * A hash or a curve that served only the old key was part of that key's finding, and has its own once nothing takes it.
 * Code with no variable among its arguments means what it did before.
 */
function wasThere({ file, line, match }: Finding, changes: readonly FileChange[]): boolean {
  const change = changes.find(({ path }) => path === file);
  const [before = [], after = []] = [change?.before, change?.after].map((text) => text?.split("\n") ?? []);
  const copiesIn = (lines: string[]): number => lines.filter((text) => text === after[line - 1]).length;
  return /^(new )?[\w.]+\(("[^"]*")?\)$/.test(match) && copiesIn(after) <= copiesIn(before);
}

/** Parses and rescans any patch, whoever wrote it. `selected` holds the fingerprints that it should remove. */
export async function verify(
  workspace: Workspace,
  changes: readonly FileChange[],
  selected: readonly string[] = [],
): Promise<Verification> {
  const patched = Object.fromEntries(changes.map(({ path, after }) => [path, after]));
  const rescan = await scan({ ...workspace.source, overlay: { ...workspace.source.overlay, ...patched } });
  const untouched = changes.flatMap((change) =>
    pairUntouched(change, workspace.findingsIn(change.path), rescan.findings),
  );
  const paired = new Set(untouched.flatMap(({ before, after }) => [before, after]));
  const unpaired = (findings: readonly Finding[]): Finding[] => findings.filter((finding) => !paired.has(finding));
  const { added, fixed, unchanged } = compareFindings(unpaired(workspace.findings), unpaired(rescan.findings));
  const edited = pairEdited(fixed, added);
  const kept = [...untouched, ...unchanged, ...edited];
  const came = added.filter((finding) => !edited.some(({ after }) => after === finding));
  const problems = await syntaxProblems(workspace, changes);
  const isBrought = (finding: Finding): boolean => finding.severity === "error" && !wasThere(finding, changes);
  const wanted = new Set(selected);
  return {
    passed: problems.length === 0 && !came.some(isBrought),
    syntaxProblems: problems,
    removed: fixed.filter((finding) => !edited.some(({ before }) => before === finding)),
    added: came,
    remaining: kept
      .map(({ after }) => after)
      .filter(({ file, severity }) => Object.hasOwn(patched, file) && severity !== "info"),
    selectedRemaining: kept.map(({ before }) => before.fingerprint).filter((fingerprint) => wanted.has(fingerprint)),
  };
}
