import { categoryOf } from "~/catalog/algorithms";
import { displayName } from "~/catalog/names";
import { messageOf } from "~/contracts/errors";
import type { Finding } from "~/contracts/finding";
import type { Assessment, Evidence, Targets } from "~/contracts/refactor";
import { LANGUAGES } from "~/scanner/files/languages";
import { maskPrivateKeys } from "~/scanner/material/mask";
import { applyRewrites, conflictOf, syntaxProblems } from "./editing/patch";
import { guideFor } from "./guides/guide";
import { TooMuchCode } from "./keys/flow/budget";
import { judge } from "./outcome/judge";
import type { Judgement } from "./outcome/judgement";
import { type Clue, type Recipe, type Refusal, refuse, type Rewrite } from "./recipe";
import { RECIPES } from "./recipes";
import { isNegotiated } from "./recipes/hybrid-transport/negotiated";
import { removeSecrets } from "./secrets";
import { unsupportedReason } from "./support";
import { isComponent } from "./syntax/components";
import { OutOfRoom, type Workspace } from "./workspace";

export interface Proposal {
  assessment: Assessment;
  rewrite?: Rewrite;
}

type Attempt = (Rewrite & { recipe: string }) | Refusal;

const QUESTION = "Do you control the other side, and can it change at the same time?";
const NO_VERSION_PATCH = "No patch removes a protocol version here: take it out by hand.";
const NO_TRANSPORT_PATCH =
  "No recipe changes this kind of setting: allow a version with a hybrid key exchange by hand.";
const MAX_EVIDENCE = 8;
const MAX_NOTES = 3;
const MAX_CODE_LENGTH = 200;

/** Whether there is anything to migrate. CBC has, at any key size, since it does not authenticate. */
export function needsMigration({ kind, status, algorithm, mode }: Finding): boolean {
  return kind !== "library" && (status !== "quantum-safe" || (algorithm === "aes" && mode === "cbc"));
}

const isOldVersion = ({ kind, status }: Finding): boolean => kind === "protocol" && status === "broken";

function toEvidence(workspace: Workspace, clues: Clue[]): Evidence[] {
  const places = new Map<string, Clue & { notes: Set<string> }>();
  for (const clue of clues) {
    const place = `${clue.file}:${clue.line}`;
    places.set(place, { ...clue, notes: (places.get(place)?.notes ?? new Set<string>()).add(clue.note) });
  }
  return [...places.values()].slice(0, MAX_EVIDENCE).map(({ file, line, notes }) => {
    const note = [...notes].slice(-MAX_NOTES).join(". ");
    const lines = workspace.memo(`masked ${file}`, () => maskPrivateKeys(workspace.text(file) ?? "").split("\n"));
    const code = removeSecrets((lines[line - 1] ?? "").trim().slice(0, 10 * MAX_CODE_LENGTH));
    return { file, line, note, code: code.slice(0, MAX_CODE_LENGTH) };
  });
}

/** A stored key's own line is never shown. */
function ownLine(finding: Finding): Clue[] {
  return finding.key || finding.certificate
    ? []
    : [{ file: finding.file, line: finding.line, note: displayName(finding) }];
}

/** A recipe's fault on one finding must neither stop the others nor reach the user as a patch. */
async function tryRecipe(workspace: Workspace, recipe: Recipe, finding: Finding, targets: Targets): Promise<Attempt> {
  const unsupported = unsupportedReason(recipe, finding.language, targets);
  if (unsupported) return { ...refuse(unsupported), isUnsupported: true };
  try {
    const result = await recipe.rewrite(workspace, finding, targets);
    if (result.kind === "refusal") return result;
    // Only the hash recipe knows what a component's markup uses, and an import has no sure place there.
    const component = [...(recipe.id === "sha256" ? [] : result.edits), ...(result.imports ?? [])].find(({ file }) =>
      isComponent(file),
    );
    if (component) return refuse(`This change is not made inside a component such as ${component.file}.`);
    const conflict = conflictOf(workspace, result, []);
    if (conflict) return refuse(conflict);
    const changes = applyRewrites(workspace, [result]);
    if (changes.length === 0) return refuse("The recipe found nothing to change here.");
    const [problem] = await syntaxProblems(workspace, changes);
    if (problem) return refuse(`The rewritten ${problem.file} would not parse at line ${problem.line}.`);
    return { ...result, recipe: recipe.id };
  } catch (error) {
    if (error instanceof OutOfRoom) throw error;
    if (error instanceof TooMuchCode) return { ...refuse(error.message), isDecisive: true };
    return refuse(`The recipe "${recipe.title}" failed on this code: ${messageOf(error)}`);
  }
}

async function attempt(workspace: Workspace, finding: Finding, targets: Targets): Promise<Attempt | undefined> {
  const known = workspace.memo(`rewrites ${JSON.stringify(targets)}`, () => new Map<string, Attempt>());
  if (known.has(finding.fingerprint)) return known.get(finding.fingerprint);
  let refusal: Refusal | undefined;
  for (const recipe of RECIPES.filter((candidate) => candidate.handles(finding))) {
    const result = await tryRecipe(workspace, recipe, finding, targets);
    if (result.kind === "rewrite") {
      known.set(finding.fingerprint, result);
      return result;
    }
    if (!refusal || result.isDecisive) refusal = result;
  }
  return refusal;
}

const CAUTION = ["safe", "needs-confirmation", "dictated", "manual"];

/** Two findings may be joined only by likeness, so each keeps its own reason, and its own steps. */
function boundBy(own: Judgement, { file, line }: Finding, other: Judgement): Judgement {
  const link = `A patch would also have to change ${file}:${line}, in case the two depend on each other.`;
  const use = own.clues.at(-1);
  const lead = own.outcome === "safe" && use ? `${use.note} (${use.file}:${use.line}).` : own.reason;
  if (other.outcome !== "manual") return { ...other, reason: `${lead} ${link} There: ${other.reason}` };
  const clues = [...own.clues, { file, line, note: "May have to change with it" }];
  return { ...own, outcome: "manual", reason: `${lead} ${link} That one has no patch.`, clues };
}

/** Findings that change together share the most cautious of their outcomes. */
function judgeTogether(workspace: Workspace, finding: Finding, rewrite: Rewrite): Judgement {
  const own = judge(workspace, finding);
  let worst = own;
  // Tests follow the code that they check, and have no say over it.
  for (const other of rewrite.covers.filter(({ context }) => context !== "test")) {
    const judgement = judge(workspace, other);
    if (CAUTION.indexOf(judgement.outcome) <= CAUTION.indexOf(worst.outcome)) continue;
    worst = boundBy(own, other, judgement);
  }
  if (worst.outcome === "dictated" || worst.outcome === "manual") return worst;
  if (rewrite.confirm) {
    const { reason, clues = [] } = rewrite.confirm;
    // The value is known to leave, and the patch's notes hold the rest.
    if (worst.outcome !== "safe" && worst.rotate && rewrite.confirm.isMinor) return worst;
    // A load balancer's new policy has versions of its own. Elsewhere a patch only adds TLS 1.3.
    const old =
      isOldVersion(finding) && finding.language !== "terraform"
        ? [`${displayName(finding)} stays allowed after the patch: take it out by hand once no peer needs it.`]
        : [];
    const reasons = isNegotiated(finding) ? [reason, ...old] : [worst.reason, reason];
    return { ...worst, outcome: "needs-confirmation", reason: reasons.join(" "), clues: [...worst.clues, ...clues] };
  }
  const ignored = [finding, ...rewrite.covers].find(({ suppression }) => suppression);
  if (ignored) {
    const reason = `A comment at ${ignored.file}:${ignored.line} asks to leave it: "${ignored.suppression?.reason}".`;
    return { ...worst, outcome: "needs-confirmation", reason };
  }
  return rewrite.safe && finding.context !== "test" ? { outcome: "safe", ...rewrite.safe } : worst;
}

function noRecipeFor(finding: Finding): string {
  if (finding.algorithm !== "unknown") return `No recipe rewrites this use of ${displayName(finding)}.`;
  return finding.operation === "load"
    ? "A call that loads a key has no patch of its own: select one that makes or uses the key."
    : "No recipe rewrites this call.";
}

/** What the code does, and then why no recipe takes it. */
function withObstacle(finding: Finding, { reason }: Judgement, refusal: Refusal | undefined): string {
  const [obstacle] = refusal?.clues ?? [];
  // Findings are joined by likeness too, so what stops the patch in another file may not be about this value.
  const why = obstacle?.file === finding.file ? "" : ", because of other code that may have to change with it";
  if (obstacle) return `${reason} There is no patch${why}. ${refusal?.reason}`;
  if (isOldVersion(finding) && (!refusal || refusal.isUnsupported)) return `${reason} ${NO_VERSION_PATCH}`;
  if (finding.kind === "protocol" && refusal?.isUnsupported) return `${reason} ${NO_TRANSPORT_PATCH}`;
  if (refusal?.isUnsupported && !LANGUAGES.some((language) => language === finding.language))
    return `${reason} No recipe rewrites this kind of file.`;
  return `${reason} ${refusal?.reason ?? noRecipeFor(finding)}`;
}

function withoutRewrite(judgement: Judgement, finding: Finding, refusal: Refusal | undefined): Judgement {
  // A key that was followed into a standard's code is that standard's, whatever the words beside it.
  if (refusal?.party) {
    const reason = judgement.outcome === "dictated" ? `${judgement.reason} ${refusal.reason}` : refusal.reason;
    const party = judgement.party ?? refusal.party;
    return { outcome: "dictated", reason, clues: [...(refusal.clues ?? []), ...judgement.clues], party };
  }
  if (judgement.outcome === "dictated" || judgement.outcome === "manual") return judgement;
  const clues = [...(refusal?.clues ?? []), ...judgement.clues];
  const isHash = categoryOf(finding.algorithm) === "hash" && judgement.rotate !== undefined;
  const task = isHash ? (judgement.outcome === "safe" ? "local hash" : "followed hash") : judgement.task;
  return { ...judgement, outcome: "manual", reason: withObstacle(finding, judgement, refusal), clues, task };
}

type Decision = [judgement: Judgement, rewrite?: Extract<Attempt, Rewrite> | undefined];

async function decide(workspace: Workspace, finding: Finding, targets: Targets): Promise<Decision> {
  workspace.makeRoom();
  try {
    const own = judge(workspace, finding);
    const result = own.outcome === "manual" ? undefined : await attempt(workspace, finding, targets);
    if (result?.kind !== "rewrite") return [withoutRewrite(own, finding, result)];
    const judgement = judgeTogether(workspace, finding, result);
    return [judgement, judgement.outcome === "manual" ? undefined : result];
  } catch (error) {
    if (!(error instanceof OutOfRoom)) throw error;
    workspace.close();
    return [{ outcome: "manual", reason: `${error.message} Run this on the folder that holds its code.`, clues: [] }];
  }
}

export async function propose(workspace: Workspace, finding: Finding, targets: Targets): Promise<Proposal> {
  const [judgement, rewrite] = await decide(workspace, finding, targets);
  const { fingerprint, file, line } = finding;
  const assessment: Assessment = {
    fingerprint,
    file,
    line,
    algorithm: displayName(finding),
    outcome: judgement.outcome,
    reason: judgement.reason,
    evidence: toEvidence(workspace, judgement.clues.length > 0 ? judgement.clues : ownLine(finding)),
    recipe: rewrite?.recipe,
    question: judgement.outcome === "needs-confirmation" ? (rewrite?.confirm?.question ?? QUESTION) : undefined,
    party: judgement.party,
    guide: judgement.outcome === "manual" ? guideFor(finding, targets, judgement.task, judgement.rotate) : undefined,
    // Where there is no patch, these are among the guide's steps.
    rotate:
      judgement.outcome === "manual" ? [] : [...new Set([...(rewrite?.rotate ?? []), ...(judgement.rotate ?? [])])],
    notes: rewrite?.notes ?? [],
    requirements: rewrite?.requirements ?? [],
    changesWith: (rewrite?.covers ?? []).map((other) => other.fingerprint).filter((other) => other !== fingerprint),
  };
  return { assessment, rewrite };
}

/** The outcome and evidence of each finding that has something to migrate. */
export async function assess(
  workspace: Workspace,
  targets: Targets,
  findings: readonly Finding[] = workspace.findings,
): Promise<Assessment[]> {
  const assessments: Assessment[] = [];
  for (const finding of findings.filter(needsMigration)) {
    assessments.push((await propose(workspace, finding, targets)).assessment);
  }
  return assessments;
}
