// A value is followed to everywhere that it may go, as safety needs. Only some of those places are evidence.
import { areUnrelated } from "../flow/arguments";
import { calledBy } from "../flow/members";
import { BUCKET_NOTE, type End, quoted } from "../flow/ends";
import { type Flow, isByName, type Step } from "../flow/flow";
import { MAX_TELLING_STEPS, type Trace } from "../flow/trace";
import { typeOf } from "../flow/types";
import { WORDS } from "../flow/vocabulary";
import type { Clue } from "../recipe";
import { MEMBERS } from "../syntax/node-types";
import { type Call, callNamedBy, clueAt, lastName, occurrences, ownerOf, parts, unitOf, words } from "../syntax/nodes";
import { roleOf } from "../syntax/roles";
import { isSelf, wholeUse } from "../syntax/scopes";
import { variableAt } from "../syntax/variables";
import { withFolder } from "./temporary-folders";

export interface Weighed extends End {
  /** How many steps of its trail come before a doubtful one, where the flow itself does not show that. */
  sureSteps?: number;
}

const MAX_CALL_STEPS = 2;
const MAX_INNER_STEPS = 3;
const CONNECTION = /\b(sock(et)?|ws|websocket)\b/;
const WRITES = /(^|\.)(write\w*|fwrite|fputs|fprintf)$/i;
/** Verbs that lists, maps and builders have as well as databases. */
const COMMON_VERBS = /\.(update|insert|set|put|run|create|filter|where|find|query|exec|bind|get|has)$/i;

/** The method's name, if this step returns to a call that may as well run another class's method of that name. */
function sharedMethodAt(trace: Trace, { file, line, kind, name }: Step): string | undefined {
  const { workspace } = trace;
  const isShared = (method: string): boolean =>
    occurrences(workspace, file, method).some((node) => {
      const call = node.startPosition.row + 1 === line ? callNamedBy(node) : undefined;
      return call?.receiver !== undefined && areUnrelated(trace, file, calledBy(workspace, file, call));
    });
  return kind === "returned" && workspace.memo(`shared name ${file} ${line} ${name}`, () => isShared(name))
    ? name
    : undefined;
}

/** Whether the first caller on the way may run an overload instead. Overloads of `encrypt` often have other algorithms. */
export function leavesOverload({ workspace }: Trace, { flow }: End): boolean {
  const [step] = flow.trail;
  if (step?.kind !== "returned") return false;
  const { file, line, name } = step;
  return occurrences(workspace, file, name).some((node) => {
    const call = node.startPosition.row + 1 === line ? callNamedBy(node) : undefined;
    return call !== undefined && calledBy(workspace, file, call).length > 1;
  });
}

/** Whether it goes from `user.password` to `request.password`: a field that several types have, on another object. */
function changesObject(trace: Trace, step: Step, next: Clue): boolean {
  const { workspace } = trace;
  const name = step.kind === "kept" ? step.name : "";
  const target = occurrences(workspace, step.file, name).find(
    ({ startPosition }) => startPosition.row + 1 === step.line,
  );
  const owner = target && ownerOf(target);
  if (!owner || isSelf(owner)) return false;
  // `context.request.body` is not `context.body`.
  const owners = occurrences(workspace, next.file, name).flatMap((node) =>
    node.startPosition.row + 1 === next.line ? (ownerOf(node) ?? []) : [],
  );
  if (owners.length > 0 && owners.every(({ text }) => text.startsWith(`${owner.text}.`))) return true;
  const readers = [...trace.reached.values()].flatMap(({ file, node, trail }) => {
    if (trail.at(-1) !== step || file !== next.file || !MEMBERS.has(node.type) || lastName(node.text) !== name)
      return [];
    const { startPosition, endPosition } = unitOf(node);
    return startPosition.row < next.line && next.line <= endPosition.row + 1 ? (parts(node)[0] ?? []) : [];
  });
  const type = typeOf(workspace, { file: step.file, node: owner });
  const isSame = (node: typeof owner): boolean =>
    words(lastName(node.text))
      .split(" ")
      .some((word) => word.length > 2 && words(owner.text).includes(word)) ||
    node.text === owner.text ||
    (type !== undefined && typeOf(workspace, { file: next.file, node }) === type);
  if (readers.length === 0 || readers.some(isSame)) return false;
  const writes = variableAt(workspace, { file: step.file, node: wholeUse(target) })?.writes ?? [];
  return writes.filter(({ declares }) => declares).length > 1;
}

/** A wrapper returns a callback's result to the call that gave the callback. Its other callers get their own. */
function changesCaller({ workspace }: Trace, step: Step, next: Step | undefined): boolean {
  if (step.kind !== "handed" || step.name !== "" || next?.kind !== "returned") return false;
  const givenAt = occurrences(workspace, step.file, next.name).flatMap((node) => {
    const call = callNamedBy(node)?.node;
    const isAround = call && call.startPosition.row < step.line && step.line <= call.endPosition.row + 1;
    return isAround ? node.startPosition.row + 1 : [];
  });
  return givenAt.length > 0 && !(next.file === step.file && givenAt.includes(next.line));
}

/** The rule that ended the trail went by a call's name, which promises less than its note. */
function understated(end: End): End {
  const call = (end.how === "call" && end.name) || "";
  if (end.kind === "key" && /\.(update|write|doFinal)$/i.test(call))
    return { ...end, kind: "unknown", note: `is fed to ${quoted(call)}` };
  if (end.note === BUCKET_NOTE && end.flow.isByte) return { ...end, note: "is taken apart byte by byte" };
  if (end.kind !== "stored" || !call) return end;
  if (/hasher\.put\w+$/i.test(call)) return { ...end, kind: "unknown", note: `is used in a call of ${quoted(call)}` };
  if (WRITES.test(call) && CONNECTION.test(words(call)))
    return { ...end, kind: "response", note: `is sent to a peer by ${quoted(call)}` };
  if (WRITES.test(call)) return { ...end, how: "written", note: `is written out by ${quoted(call)}` };
  const isDatabase = [WORDS.database, WORDS.keyValueServer].some((sign) => sign.test(words(call)));
  return COMMON_VERBS.test(call) && !isDatabase
    ? { ...end, note: `is passed to ${quoted(call)}, which may ${end.access === "read" ? "look it up" : "store it"}` }
    : end;
}

/** Far inside a helper, or inside an object that was handed on, every other part of that object is met too. */
function isDeep({ flow, kind, how }: End, entry: number): boolean {
  const steps = flow.trail.length - entry;
  return (
    entry >= 0 &&
    !(kind === "request" && (how === "call" || how === "header")) &&
    steps > (flow.slots.length > 0 ? MAX_CALL_STEPS : MAX_INNER_STEPS)
  );
}

/** The end with no more certainty than its steps give. */
export function weigh(trace: Trace, found: End): Weighed {
  const end = withFolder(trace, understated(found));
  const { flow } = end;
  if (isByName(flow) || flow.trail.length > MAX_TELLING_STEPS) return end;
  // What a library gives back may be anything, such as the record that the value only found.
  if (flow.opaque && flow.trail.length > MAX_INNER_STEPS) return { ...end, flow: { ...flow, guessed: true } };
  for (const [sureSteps, step] of flow.trail.entries()) {
    const namesake = sharedMethodAt(trace, step);
    if (namesake) return { ...end, sureSteps, flow: { ...flow, namesake } };
    // A test passes one function's result to another as the program never does.
    if (trace.isTest(step.file) && !trace.isTest(flow.file))
      return { ...end, sureSteps, flow: { ...flow, guessed: true } };
    const next = flow.trail[sureSteps + 1];
    if (changesCaller(trace, step, next) || changesObject(trace, step, next ?? clueAt(flow, "")))
      return { ...end, sureSteps: sureSteps + 1, flow: { ...flow, guessed: true } };
  }
  const entry = flow.trail.findIndex(({ kind }) => kind === "passed");
  return isDeep(end, entry) ? { ...end, sureSteps: entry + 1, flow: { ...flow, guessed: true } } : end;
}

/** The calls near the finding that are surely given the value. Their names tell something even where they are entered. */
export function callsGiven(trace: Trace): { flow: Flow; call: Call; index: number }[] {
  return [...trace.reached.values()].flatMap((flow) => {
    const isNear = flow.trail.length <= MAX_CALL_STEPS && flow.slots.length === 0 && !isByName(flow) && !flow.muted;
    const role = isNear && !trace.isTest(flow.file) && roleOf(flow.node);
    return role && role.kind === "argument" ? { flow, call: role.call, index: role.index } : [];
  });
}
