// Which assignments of a variable a read of it can see.
import { isExhaustive } from "../facts/arms";
import {
  enclosing,
  type Assignment,
  type Binding,
  type Branch,
  type Fork,
  type Point,
  type Scope,
} from "../facts/model";
import { isLeftOut, setByChain } from "./builders";
import { frameFor, type Setting } from "./values";

export const bodyOf = (scope: Scope): Scope | undefined => enclosing(scope, "function", "class", "namespace", "file");

const holds = ({ start, end }: Branch, offset: number): boolean => start <= offset && offset <= end;

/** How an assignment's branches stand to a later offset: it has surely run, may have run, or cannot have. */
function reaches({ branch }: Assignment, offset: number, isLocal: boolean): "surely" | "maybe" | "never" {
  let verdict: "surely" | "maybe" = "surely";
  for (let arm = branch; arm && !holds(arm, offset); arm = arm.parent) {
    if (arm.fork.start <= offset && offset < arm.fork.end) return "never";
    if (arm.exit === "function" && arm.end < offset && isLocal) return "never";
    verdict = "maybe";
  }
  return verdict;
}

/** Whether every way through a fork assigns, or does not come out. */
function isCovered(fork: Fork, assignments: Assignment[]): boolean {
  // Asking an inner fork again for each of its assignments would take exponential time.
  const uncovered = new Set<Fork>();
  const covers = (inner: Fork): boolean => {
    if (!uncovered.has(inner) && isCovered(inner, assignments)) return true;
    uncovered.add(inner);
    return false;
  };
  const assigns = (arm: Branch): boolean =>
    assignments.some(({ branch }) => {
      let inner = branch;
      while (inner && inner !== arm && inner.parent !== arm) inner = inner.parent;
      return inner === arm || (inner !== undefined && covers(inner.fork));
    });
  for (let arm = fork.last; arm; arm = arm.previous) if (arm.exit !== "function" && !assigns(arm)) return false;
  return isExhaustive(fork);
}

const MAX_COVERING_ASSIGNMENTS = 24;

/** The assignments in `body` that can be the last before `offset`, and whether one of them surely ran. */
function lastBefore(assignments: Assignment[], body: Scope | undefined, offset: number): [Assignment[], boolean] {
  const found: Assignment[] = [];
  let fork: Fork | undefined;
  const isSettled = (): boolean =>
    fork !== undefined && found.length <= MAX_COVERING_ASSIGNMENTS && isCovered(fork, found);
  for (let index = assignments.length - 1; index >= 0; index--) {
    const assignment = assignments[index];
    if (!assignment || assignment.end > offset || bodyOf(assignment.scope) !== body) continue;
    if (fork && assignment.end <= fork.start && isSettled()) return [found, true];
    const verdict = reaches(assignment, offset, body?.kind === "function");
    if (verdict === "never") continue;
    found.unshift(assignment);
    if (verdict === "surely") return [found, true];
    for (let arm = assignment.branch; arm && !holds(arm, offset); arm = arm.parent) fork = arm.fork;
  }
  return [found, isSettled()];
}

/** What a later statement of a loop leaves for its next turn, unless the turn first assigns afresh. */
function fromEarlierTurns({ assignments, scope }: Binding, use: Point, [first]: Assignment[]): Assignment[] {
  let loop: Branch | undefined;
  for (let arm = use.branch; arm && arm.start > Math.max(scope.start, first?.start ?? 0); arm = arm.parent) {
    if (arm.fork.kind === "loop") loop = arm;
  }
  const end = loop?.end ?? 0;
  return loop ? assignments.filter((later) => later.start > use.start && later.end <= end) : [];
}

export function reachingAssignments(binding: Binding, use: Point | undefined, setting: Setting): Assignment[] {
  const { assignments, hoisted, scope } = binding;
  if (hoisted || assignments.length < 2) return assignments;
  const body = use && bodyOf(use.scope);
  const isField = scope.kind === "class" && setting.frames !== undefined;
  const [before, settled] = use ? lastBefore(assignments, body, use.start) : [[], false];
  const local =
    use?.branch && setting.reach !== "type" ? [...before, ...fromEarlierTurns(binding, use, before)] : before;
  const home = bodyOf(scope);
  if (settled && (home !== body || home?.kind === "class" || setting.reach === "type")) return local;
  // A function that assigns an outer variable may have run at any time.
  if (settled) return [...local, ...assignments.filter((other) => bodyOf(other.scope) !== home)];
  const chained = isField ? setByChain(binding, setting.frames) : undefined;
  if (chained) return [...new Set([...chained, ...local])];
  const [initial] = home === body ? [[]] : lastBefore(assignments, home, scope.end);
  const isBuilt = scope.constructors?.some((constructor) => frameFor(constructor, setting.frames));
  const elsewhere = assignments.filter((assignment) => {
    const owner = bodyOf(assignment.scope);
    if (isField && isLeftOut(assignment, setting.frames)) return false;
    if (isBuilt && owner?.isConstructor) return frameFor(owner, setting.frames) !== undefined;
    return owner !== home && (owner !== body || (body !== home && !local.includes(assignment)));
  });
  return [...new Set([...initial, ...elsewhere, ...local])];
}

/** Whether no code that we fail to see, such as a deserialiser, is likely to change a variable. */
export function isSettled({ hoisted, assignments, name, scope }: Binding): boolean {
  if (hoisted) return true;
  if (assignments.length !== 1) return false;
  return /^k?[A-Z]/.test(name) || (bodyOf(scope)?.kind === "function" && assignments[0]?.value.kind !== "constant");
}

/** `count += step` in a loop gives a series of numbers that the source does not list. */
export function isCounting({ value, branch }: Assignment, { name }: Binding): boolean {
  const [first, step] = value.kind === "operation" && value.operator !== "concat" ? value.operands : [];
  if (first?.kind !== "name" || first.name !== name) return false;
  if (step?.kind !== "constant" || typeof step.value !== "number") return false;
  let arm = branch;
  while (arm && arm.fork.kind !== "loop") arm = arm.parent;
  return arm !== undefined;
}
