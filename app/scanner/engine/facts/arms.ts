import { comparison, conditionIn, joined, negate, OPAQUE, splitOutside } from "./conditions";
import type { Branch, Condition, Fork, Point, Span } from "./model";

const MAX_HEAD_LENGTH = 600;
const MAX_ARMS = 64;
const DEFAULT_LABEL = /^(default\b|else\b|(case )?_ ?(=>|:))/;
const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;
const LABEL_END = /=>|->|(?<![:, ]|when)\s?:(?!:)| then\b/y;
const WITHOUT_FALL_THROUGH = ["go", "python", "ruby", "rust", "kotlin"];

const textAt = ({ scope }: Fork, { start, end }: Span): string => scope.file.text.slice(start, end);
const pointAt = ({ scope }: Fork, { start }: Span): Point => ({ start, scope, branch: undefined });

/** The labels that open an arm of a switch. `default` is among them as an empty text. */
function labelsOf(arm: Branch): { labels: string[]; fallsThrough: boolean } {
  const { language } = arm.fork.scope.file;
  const written = textAt(arm.fork, { start: arm.start, end: Math.min(arm.end, arm.start + MAX_HEAD_LENGTH) });
  const head = language === "ruby" ? written.replace(/(?<![,\r])\r?\n[^]*/, " then") : written.replace(COMMENT, "");
  let rest = head.replace(/\s+/g, " ");
  const labels: string[] = [];
  let fallsThrough: boolean;
  do {
    const [label = ""] = splitOutside(rest, LABEL_END);
    if (DEFAULT_LABEL.test(rest)) labels.push("");
    else labels.push(...splitOutside(label.replace(/^(case|when) /, ""), /,|(?<!\|)\|(?!\|)| or /y).filter(Boolean));
    rest = rest.slice(label.length).trimStart();
    fallsThrough = rest.startsWith(":") && !WITHOUT_FALL_THROUGH.includes(language);
    rest = rest.slice(1).trimStart();
  } while (fallsThrough && /^(case\b|default ?:)/.test(rest));
  return { labels, fallsThrough: fallsThrough || (language === "go" && /fallthrough\s*$/.test(textAt(arm.fork, arm))) };
}

function matching(fork: Fork, test: Span, label: string): Condition {
  const subject = textAt(fork, test).trim();
  const at = pointAt(fork, test);
  return /^\(?(true)?\)?$/.test(subject) ? conditionIn(label, at) : comparison(subject, "is", [label], at);
}

/** Reads every arm at once, since `default` depends on them all. */
function readSwitch(fork: Fork, test: Span): void {
  const arms: Branch[] = [];
  for (let arm = fork.last; arm; arm = arm.previous) arms.unshift(arm);
  for (const arm of arms) arm.condition = OPAQUE;
  if (arms.length > MAX_ARMS) return;
  const heads = arms.map(labelsOf);
  const own = heads.map(({ labels }) => labels.map((label) => (label ? matching(fork, test, label) : undefined)));
  const named = own.flat().filter((condition): condition is Condition => condition?.kind === "comparison");
  const otherwise = named.length > 0 ? negate(joined("any", named)) : OPAQUE;
  for (const [index, arm] of arms.entries()) {
    const ways = own[index]?.map((condition) => condition ?? otherwise) ?? [];
    const { previous } = arm;
    const mayBeEntered = heads[index - 1]?.fallsThrough ?? false;
    if (previous?.condition && mayBeEntered && !previous.exit) ways.push(previous.condition);
    if (ways.length > 0) arm.condition = joined("any", ways);
  }
}

function buildCondition(fork: Fork, test: Span): Condition {
  const directive = textAt(fork, { start: fork.start, end: test.start });
  const written = textAt(fork, test).replace(/[\s()\\]|defined/g, "");
  const isNegated = /^!\w+$/.test(written);
  return {
    kind: "build",
    text: `#if ${written.slice(Number(isNegated))}`,
    holds: directive.includes("ndef") === isNegated,
  };
}

function readIf(branch: Branch, test: Span): Condition {
  const { fork } = branch;
  const own = (arm: Branch): Condition | undefined => {
    if (arm.previous) return arm.test && conditionIn(textAt(fork, arm.test), pointAt(fork, arm.test));
    if (fork.kind === "build") return buildCondition(fork, test);
    const condition = conditionIn(textAt(fork, test), pointAt(fork, test));
    return fork.kind === "unless" ? negate(condition) : condition;
  };
  const parts = [own(branch) ?? []].flat();
  for (let arm = branch.previous; arm && parts.length < MAX_ARMS; arm = arm.previous)
    parts.push(negate(own(arm) ?? OPAQUE));
  return joined("all", parts);
}

/** Whether one of a fork's arms always runs. */
export function isExhaustive({ kind, last, scope }: Fork): boolean {
  if (kind !== "switch") return kind !== "loop" && kind !== "other" && last?.previous !== undefined && !last.test;
  return scope.file.language === "rust" || (last !== undefined && labelsOf(last).labels.includes(""));
}

/** What must hold for an arm to run, once its fork is reached. */
function conditionOf(branch: Branch): Condition {
  const { fork } = branch;
  if (branch.condition || !fork.test) return branch.condition ?? OPAQUE;
  if (fork.kind === "switch") readSwitch(fork, fork.test);
  else branch.condition = readIf(branch, fork.test);
  return branch.condition ?? OPAQUE;
}

/** That an earlier arm did not run, for code at `point`. Forks that both stand in say nothing. */
function avoided(earlier: Branch, { start }: Point): Condition {
  const parts: Condition[] = [];
  for (let arm: Branch | undefined = earlier; arm && (start < arm.start || start > arm.end); arm = arm.parent) {
    if (arm.fork.start <= start && start < arm.fork.end) return OPAQUE;
    parts.push(conditionOf(arm));
  }
  return parts.length > 0 ? negate(joined("all", parts)) : OPAQUE;
}

const MAX_EARLIER_ARMS = 24;

/** All that must hold at a point: its arms were taken, and those that `skipped` lists were not. */
export function conditionsAt(point: Point, skipped: readonly Branch[]): Condition[] {
  const conditions = skipped.slice(-MAX_EARLIER_ARMS).map((arm) => avoided(arm, point));
  for (let arm = point.branch; arm; arm = arm.parent) conditions.push(conditionOf(arm));
  return conditions
    .flatMap((condition) => (condition.kind === "all" ? condition.parts : [condition]))
    .filter(({ kind }) => kind !== "opaque");
}
