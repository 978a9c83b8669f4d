// The whole reason for a hash: what goes in, the use that decides, the helper's other callers, and any hints.
import type { Finding } from "~/contracts/finding";
import { quoted } from "../flow/ends";
import { follow } from "../flow/follow";
import type { Trace } from "../flow/trace";
import { contains, keyOf, parametersOf } from "../syntax/nodes";
import type { Workspace } from "../workspace";
import { caseOf } from "./case";
import { hintBeside, successorBeside } from "./dictation";
import { nameAsData } from "./doubts";
import { weigh } from "./evidence";
import { judgeHash } from "./hashes";
import type { Judgement } from "./judgement";
import { leftBehind } from "./left-behind";
import { twinsOf } from "./own-side";
import { weakHashOf } from "./partners";
import { at } from "./search";
import { judgeInLibrary } from "./unfollowed";
import { callerClues, type Helper, helperOf, tellCallers, tellOtherUses } from "./wording/callers";
import { isNear } from "./wording/ends";
import { listOf } from "./wording/lists";
import { originOf } from "./wording/origin";

const MAX_TWINS = 2;
const OWN_HELPER = "Any caller that is free to change needs a SHA-256 helper of its own.";

/** A function that returns the digest to several callers. One that is told the algorithm serves each on its own terms. */
function sharedHelper(trace: Trace, finding: Finding): Helper | undefined {
  const helper = finding.trace?.some(({ file }) => file !== finding.file)
    ? undefined
    : helperOf(trace.workspace, finding);
  const givesDigest = helper && trace.functions.has(keyOf(helper));
  return givesDigest && helper.callers.length > 0 ? helper : undefined;
}

function aboutCallers(trace: Trace, finding: Finding, helper: Helper, { outcome, reason, task }: Judgement): string[] {
  const { workspace } = trace;
  const callers = tellCallers(workspace, helper) ?? "";
  if (helper.callers.length === 1)
    return callers.match(/[^\s(]+:\d+/g)?.every((place) => reason.includes(place)) ? [] : [callers];
  const ends = caseOf(finding, trace)
    .ends.map((end) => weigh(trace, end))
    .filter((end) => isNear(end) && !/^(unknown|returned|log)$/.test(end.kind))
    .sort((a, b) => a.flow.trail.length - b.flow.trail.length);
  const isGeneral =
    parametersOf(helper.node).length > 0 &&
    /^(get|to|calc\w*|compute)?_?(md5|sha1?|hash|digest|sum)/i.test(helper.name);
  const isBound = outcome === "dictated" || task === "password" || task === "cipher key";
  return [...tellOtherUses(helper, ends, reason), callers, isBound && isGeneral ? OWN_HELPER : ""];
}

/** What was too little to name another party, and is still worth a look. */
function hints(trace: Trace | undefined, workspace: Workspace, finding: Finding, reason: string): string[] {
  const named = trace && nameAsData(trace, finding);
  const twins = reason.includes("Check where the other value comes from") ? twinsOf(workspace, finding).map(at) : [];
  return [
    twins.length > 0 ? `The same algorithm is also used at ${listOf([...new Set(twins)], MAX_TWINS)}.` : "",
    named?.near && !reason.includes(quoted(named.text)) ? named.reason : "",
    named?.near || trace?.ends.some(({ kind }) => kind === "labelled")
      ? successorBeside(workspace, finding).trim()
      : "",
    hintBeside(workspace, finding) ?? "",
  ].filter((hint) => !reason.includes(hint));
}

/** In `md5(user + md5(password))`, whoever fixes the outer digest fixes the inner one. */
function withOuterParty(workspace: Workspace, finding: Finding, own: Judgement): Judgement {
  const node = workspace.nodeOf(finding);
  if (!node || own.outcome === "safe" || own.outcome === "dictated") return own;
  for (const other of workspace.findingsIn(finding.file).filter(weakHashOf)) {
    const outer = workspace.nodeOf(other);
    const judgement = outer && outer.id !== node.id && contains(outer, node) ? judgeHash(workspace, other) : undefined;
    if (judgement?.party)
      return {
        ...judgement,
        reason: `It is part of the input of the digest around it. Of that one: ${judgement.reason}`,
      };
  }
  return own;
}

export function explainHash(workspace: Workspace, finding: Finding): Judgement {
  const inLibrary = judgeInLibrary(workspace, finding);
  if (inLibrary) return inLibrary;
  const judgement = withOuterParty(workspace, finding, judgeHash(workspace, finding));
  const { outcome, reason, clues } = judgement;
  const trace = follow(workspace, finding);
  const helper = trace && trace.ends.length > 0 && outcome !== "safe" ? sharedHelper(trace, finding) : undefined;
  const parts = [
    originOf(workspace, finding, reason),
    reason,
    ...(trace && helper ? aboutCallers(trace, finding, helper, judgement) : []),
    ...(outcome === "safe" || outcome === "dictated" || judgement.task === "offer"
      ? []
      : hints(trace, workspace, finding, reason)),
  ];
  const calls = helper && helper.callers.length > 1 ? callerClues(helper) : [];
  const unseen = calls.filter((call) => !clues.some((clue) => at(clue) === at(call)));
  const told = parts.filter(Boolean).join(" ");
  const left = (trace && outcome === "needs-confirmation" ? leftBehind(trace, finding) : []).filter(
    ({ step }) => !told.includes(step),
  );
  const steps = left.length > 0 ? { rotate: [...left.map(({ step }) => step), ...(judgement.rotate ?? [])] } : {};
  return { ...judgement, ...steps, reason: told, clues: [...clues, ...left.flatMap((one) => one.clues), ...unseen] };
}
