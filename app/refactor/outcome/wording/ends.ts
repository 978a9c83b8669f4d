// Where a digest goes. Only what was followed without a guess is stated.
import { BY_FRAMEWORK, type End, type EndKind, quoted } from "~/refactor/flow/ends";
import { isByName, type Step } from "~/refactor/flow/flow";
import { MAX_TELLING_STEPS, type Trace } from "~/refactor/flow/trace";
import type { Clue } from "~/refactor/recipe";
import { FUNCTIONS } from "~/refactor/syntax/node-types";
import { clueAt, functionName, placeOf, type Site, unitOf, words } from "~/refactor/syntax/nodes";
import type { Weighed } from "../evidence";
import { ownReceiver } from "../own-side";
import { at, mentionsOf } from "../search";
import { listOf } from "./lists";
import { checkMentions } from "./mentions";
import { noteOf } from "./notes";

/** What the user must find out, since the source does not show it. */
const CHECKS: Partial<Record<EndKind, string>> = {
  request: "Check whether the receiver computes it too, or only takes it as an id.",
  labelled: "Check whether anything that reads that name expects this algorithm.",
  key: "Check whether anything that was made with the old key must still be read.",
  stored: "Check whether values from before the change are kept, and must still match new ones.",
  response: "Check whether the other side keeps it or computes it too.",
  file: "Check whether files that have the old names must still be found.",
  compared: "Check where the other value comes from, since it must change too.",
  output: "Check whether a script or a person compares that output with another digest.",
  returned: "Check whether the code that gets it keeps it or sends it on.",
  unknown: "Check whether it is saved or sent from there.",
};
/** These ends are known, and only their worth is not. */
const KNOWN_USES: [note: RegExp, check: string][] = [
  [/picks a bucket/, "Check whether inputs may move to other buckets once."],
  [/decides an order/, "Check whether anything relies on the present order."],
  [/element/, "Check whether a link, a style or a test names that id."],
  [/names a socket/, "Check whether old and new versions must find each other."],
  [/more places than|further than/, "Check whether any of those uses saves or sends it."],
];
const WEAK_CHECKS: Record<NonNullable<End["weakSign"]>, string | undefined> = {
  "object name": "Check whether objects that have the old names must still be found.",
  "checksum file": CHECKS.file,
  "variable name": "Check whether that is sent, and whether its receiver computes the digest too.",
  event: "Check whether a listener keeps it or sends it on.",
};
const MAX_NEAR_STEPS = 3;
const MAX_READS = 3;
const WRITTEN_CHECK = "Check what reads that, and whether it keeps the value or computes it too.";
const RANDOM_CHECK = "Its input has a random part, so check only that whatever gets it takes a longer value.";

/** No step on the way rests on a name alone, and there are too few steps to have strayed. */
export const isSure = ({ flow }: End): boolean => !isByName(flow) && flow.trail.length <= MAX_TELLING_STEPS;

/** A field or a collection holds other values too, so what is read back from one is only likely to be this value. */
export const isDirect = (end: End): boolean =>
  isSure(end) && end.flow.trail.every(({ kind }) => kind !== "kept" && kind !== "handed");

/** Near enough to be stated beside the most telling use. */
export const isNear = (end: End): boolean =>
  isDirect(end) && end.flow.trail.length <= (end.flow.slots.length > 0 ? 1 : MAX_NEAR_STEPS);

/** Looked for in a collection whose contents were not followed. */
export const isSought = ({ kind, note }: End): boolean =>
  kind === "unknown" && /^is passed to `[^`]*\.(contains|includes|has|indexOf)`/i.test(note);

/** An entry of a cookie jar, a query or a set of headers is there to be sent, and not to be saved. */
export function kindOfEntry(end: End): "request" | "response" | undefined {
  const target = end.how === "entry" ? words(/`([^`]*)`/.exec(noteOf(end))?.[1] ?? "") : "";
  return /\bcookies?\b/.test(target)
    ? "response"
    : /\b(builder query|query string|headers?)\b/.test(target)
      ? "request"
      : undefined;
}

function subjectOf({ flow: { slots, isPath, isRehashed, opaque, settled, trail }, kind, note }: End): string {
  if (opaque) return "What a library makes of it";
  if (slots[0]?.startsWith(".") && !/ as `|the name/.test(note)) return "An object that holds it";
  if (settled?.isKey) return "A key made from it";
  if (isPath && !settled && trail.some((step) => step.kind === "placed" && step.name === "path"))
    return "A part of its path, which may not hold the digest,";
  // A division or a slash makes a path in the trace's eyes, so only a use as one shows it.
  if (isPath) return /^(file|cache|temp|labelled)$/.test(kind) ? "A path made from it" : "What is made from it";
  return isRehashed ? "A digest made from it" : "The value";
}

/** The function that a place is in, for a sentence. */
export function inFunction({ node }: Site): string | undefined {
  const unit = unitOf(node);
  const name = FUNCTIONS.has(unit.type) ? functionName(unit)?.text : undefined;
  return name && /^[\w:~]+$/.test(name) ? quoted(name) : undefined;
}

export function sentence(end: End): string {
  const { flow } = end;
  const subject = isSure(end) || flow.namesake ? subjectOf(end) : "A value that may be this one";
  const proviso = flow.namesake
    ? `, if ${quoted(flow.namesake)} is the method that leads there: nothing shows the object's class`
    : "";
  const note = noteOf(end);
  const home = flow.trail.length > 0 ? inFunction(flow) : undefined;
  const claim = `${subject} ${note} (${placeOf(flow)}${home && !note.includes(home) ? `, in ${home}` : ""})${proviso}.`;
  return isSure(end) && !isDirect(end) && !note.startsWith("seems")
    ? `It seems that ${claim[0]?.toLowerCase()}${claim.slice(1)}`
    : claim;
}

/** The steps from the finding to one of its ends. */
export function pathTo(end: End): Clue[] {
  const subject = isByName(end.flow) ? "A value that may be this one" : subjectOf(end);
  return [...end.flow.trail.slice(-4), clueAt(end.flow, `${subject} ${noteOf(end)}`)];
}

/** The steps toward an end that the value surely takes. */
function sureStepsTo({ reached }: Trace, { flow: { trail }, sureSteps }: Weighed): Step[] {
  if (sureSteps !== undefined) return trail.slice(0, sureSteps);
  let count = 0;
  for (const flow of reached.values()) {
    const { length } = flow.trail;
    if (length > count && length <= MAX_TELLING_STEPS && !isByName(flow) && flow.trail.at(-1) === trail[length - 1])
      count = length;
  }
  return trail.slice(0, count);
}

const said = ({ note, file, line }: Clue): string => `${note[0]?.toLowerCase()}${note.slice(1)} (${file}:${line})`;

/** Inside a helper, the place where the trail ends says less than the call that led there. */
function wayTo({ kind, flow }: End): string | undefined {
  const [call] = flow.stack;
  const entry = flow.trail.find(
    ({ kind: step, file, line }) =>
      step === "passed" &&
      file === call?.file &&
      line >= call.node.startPosition.row + 1 &&
      line <= call.node.endPosition.row + 1,
  );
  return entry && `${entry.file}:${entry.line}` !== placeOf(flow) && (kind === "unknown" || kind === "stored")
    ? `It is ${said(entry)}.`
    : undefined;
}

/** Where no use is sure: how far the value was followed, and why no further. */
function lostTrail(trace: Trace, end: End): Telling {
  const { flow } = end;
  const steps = sureStepsTo(trace, end);
  const fork = flow.trail.find(
    (step) => (step.kind === "passed" || step.kind === "returned") && step.name === flow.namesake,
  );
  if (fork && flow.trail.indexOf(fork) <= steps.length) {
    const before = steps.slice(0, flow.trail.indexOf(fork));
    const reason =
      fork.kind === "passed"
        ? `It is ${said(fork)}, and nothing shows which class has that method. Check whether the one that runs there saves or sends it.`
        : `It is returned by ${quoted(flow.namesake ?? "")}, and nothing shows the class of the objects that it is called on. Check which calls, such as ${fork.file}:${fork.line}, run this one, and whether they save or send the result.`;
    return { reason, clues: [...before, fork] };
  }
  const last = steps.at(-1);
  const lead = last ? `It is ${said(last)}. ` : "";
  const reads =
    last?.kind === "kept"
      ? mentionsOf(trace.workspace, last.name.replace(/^[$#]/, "")).filter(
          ({ file, line }) =>
            file === last.file &&
            line !== last.line &&
            !(isDeclaration(end) && line === flow.node.startPosition.row + 1),
        )
      : [];
  if (reads.length > 0)
    return {
      reason: `${lead}That name also appears at ${listOf(reads.map(at), MAX_READS)}, where it could not be followed with certainty. Check whether that code saves or sends it.`,
      clues: steps,
    };
  const isViaTest = flow.trail.some(({ file }) => trace.isTest(file));
  if (flow.guessed && !flow.namesake && !isViaTest && flow.trail.length <= steps.length + 1 && last?.kind !== "passed")
    return {
      reason: `${lead}A value of the same name ${noteOf(end)} (${placeOf(flow)}). Check whether that is this one, since only the name links them.`,
      clues: pathTo(end),
    };
  return {
    reason: `${lead}From there it could not be followed with certainty. Check whether that code saves or sends it.`,
    clues: steps,
  };
}

function checkFor({ workspace }: Trace, end: End): string | undefined {
  const { kind, how, name, note, weakSign, flow } = end;
  const sent = kindOfEntry(end);
  if (weakSign) return WEAK_CHECKS[weakSign];
  if (how === "written") return WRITTEN_CHECK;
  if (isSought(end))
    return "That looks for it among other values: check where those come from, since they must change too.";
  if (kind === "unknown" && /^is passed to `[^`]*(get|find|update|first)_?or_?create`/i.test(note))
    return "Going by that name, it finds or makes a database row: check whether rows from before the change must still be found.";
  if (how === "entry" && name)
    return sent
      ? CHECKS[sent]
      : `Check whether ${quoted(name)} is saved or sent, and whether values from before the change must still match new ones.`;
  if (note.includes(BY_FRAMEWORK))
    return "If that answers a request, check whether clients keep the value or compute it too.";
  if (how === "unclaimed" && name) return checkMentions(workspace, flow, name);
  const plain = note.replace(/`[^`]*`/g, "");
  return (
    (kind === "unknown" || kind === "returned"
      ? KNOWN_USES.find(([pattern]) => pattern.test(plain))?.[1]
      : undefined) ?? CHECKS[kind]
  );
}

/** A field's declaration is met among its uses, and is none. */
const isDeclaration = ({ kind, flow }: End): boolean =>
  kind === "unknown" &&
  [flow.node.parent, flow.node.parent?.parent].some(
    (node) => /^property_(element|declaration)$/.test(node?.type ?? "") && flow.file.endsWith(".php"),
  );

interface Telling {
  reason: string;
  clues: Clue[];
}

/** The reason to ask first. `open` are the ends that are not local, the most telling first. */
export function tellEnds(trace: Trace, open: [End, ...End[]], isRandom: boolean): Telling {
  const sure = open.filter((end) => isSure(end) && !isDeclaration(end));
  const [first] = sure;
  if (!first) return lostTrail(trace, open[0]);
  // A second use adds something only if it is another kind of use, and one that is known.
  const second = sure.find(
    ({ kind, flow }) =>
      kind !== first.kind &&
      flow.slots.length === 0 &&
      flow.trail.every((step) => step.kind === "returned") &&
      kind !== "unknown" &&
      kind !== "returned" &&
      flow.trail.length <= first.flow.trail.length + 1 &&
      placeOf(flow) !== placeOf(first.flow),
  );
  const isOnlyLonger =
    isRandom && !first.flow.isCut && ["stored", "request", "response", "returned", "unknown"].includes(first.kind);
  const check = isOnlyLonger ? RANDOM_CHECK : checkFor(trace, first);
  const receiver = first.kind === "request" ? ownReceiver(trace.workspace, first) : undefined;
  const also =
    second && sentence(second).replace(/^The value (is )?/, (_, verb) => (verb ? "It is also " : "It also "));
  return {
    reason: [wayTo(first), sentence(first), receiver, also, check].filter(Boolean).join(" "),
    clues: [...new Set([first, second ?? first, ...sure.filter(isNear)])].slice(0, 3).flatMap(pathTo),
  };
}
