import type { Place } from "~/contracts/finding";
import { lineAt, type Branch, type Call, type Expression, type FileFacts } from "../facts/model";
import type { Member, Name, RecordLiteral, Scope } from "../facts/model";

/** The calls that evaluation has entered, innermost first. They say what each parameter holds. */
export interface Frame {
  scope: Scope;
  /** A class's frame has none. It says that `self` is of that class, and so not of a sibling. */
  call: Call | undefined;
  /** The frames under which the call's arguments are evaluated. */
  caller: Frame | undefined;
  self?: Value;
  /** A builder's method that has run on this object. */
  isSetter?: boolean;
  /** The object was made in this very chain of calls, so no setter has run but those among its frames. */
  isWholeChain?: boolean;
  next: Frame | undefined;
}

/** How far to look for a parameter's values: not past a declared type, in its own file, or everywhere. */
export type Reach = "type" | "file" | "project";

export interface Setting {
  frames?: Frame | undefined;
  reach: Reach;
}

/** An outcome that is one of several, or none of them. */
export class Restriction {
  constructor(
    private readonly outcomes: unknown[],
    private readonly holds: boolean,
  ) {}

  static anyOf(outcomes: unknown[]): unknown {
    if (outcomes.length === 1) return outcomes[0];
    if (outcomes.some((outcome) => outcome instanceof Restriction && !outcome.holds)) return new Restriction([], false);
    const listed = outcomes.flatMap((outcome) => (outcome instanceof Restriction ? outcome.outcomes : [outcome]));
    return new Restriction([...new Set(listed)], true);
  }

  admits(other: unknown): boolean {
    if (!(other instanceof Restriction)) return this.outcomes.includes(other) === this.holds;
    return this.holds ? this.outcomes.some((outcome) => other.admits(outcome)) : !other.holds || other.admits(this);
  }
}

/** A value holds only if this function had this caller, this fork took this arm, or this variable met a restriction. */
export type Assumption = readonly [subject: unknown, outcome: unknown];

export interface Provenance {
  trace: readonly Place[];
  given: readonly Assumption[];
}

/** Stands for the unknown part of a partly known text. */
export const HOLE = "\uFFFC";

export type Shape =
  | { kind: "constant"; value: string | number | boolean | null }
  /** A name outside the project, such as `hashlib.sha1`. On an instance it is `Type#member`, for each type. */
  | { kind: "symbol"; paths: string[]; receiver?: Value; typeArguments?: Expression[]; site?: Name | Member }
  /** The result of a library call, or a value of a library's type. A method's result is `derived` from its receiver, `via` that call. */
  | {
      kind: "instance";
      types: string[];
      call?: Call;
      callee?: Value;
      frames?: Frame;
      derived?: boolean;
      via?: Call;
      mayBeCut?: boolean;
    }
  | { kind: "list"; items: Expression[]; frames?: Frame }
  | { kind: "record"; literal: RecordLiteral; frames?: Frame }
  | { kind: "bytes"; length: number }
  /** A function, class or namespace of the project. */
  | { kind: "definition"; scope: Scope; frames?: Frame; self?: Value }
  /** An instance of a class of the project. */
  | { kind: "object"; scope: Scope; call?: Call; frames?: Frame; caller?: Frame }
  | { kind: "module"; files: readonly string[]; specifier: string; from: FileFacts }
  | { kind: "unknown" };

export type Value = Shape & Provenance;
export type ValueOf<Kind extends Shape["kind"]> = Extract<Shape, { kind: Kind }> & Provenance;

const NONE: readonly never[] = [];
export const DIRECT: Provenance = { trace: NONE, given: NONE };

export function direct(shape: Shape): Value {
  const value = shape as Value;
  value.trace = NONE;
  value.given = NONE;
  return value;
}

export const UNRESOLVED: Value[] = [direct({ kind: "unknown" })];
export const symbol = (path: string): Value => direct({ kind: "symbol", paths: [path] });
export const orUnresolved = (values: Value[]): Value[] => (values.length > 0 ? values : UNRESOLVED);
export const isNull = (value: Value): boolean => value.kind === "constant" && value.value === null;

export function placeOf(file: FileFacts, offset: number): Place {
  return { file: file.path, line: lineAt(file, offset) };
}

export function compatible(a: Provenance, b: Provenance): boolean {
  for (const one of a.given) {
    for (const other of b.given) {
      if (other[0] !== one[0] || other[1] === one[1]) continue;
      if (
        one[1] instanceof Restriction
          ? one[1].admits(other[1])
          : other[1] instanceof Restriction && other[1].admits(one[1])
      )
        continue;
      return false;
    }
  }
  return true;
}

export function union<Item>(a: readonly Item[], b: readonly Item[]): readonly Item[] {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  const all = a.slice();
  for (const item of b) if (!a.includes(item)) all.push(item);
  return all;
}

export function combine(a: Provenance, b: Provenance): Provenance {
  return { trace: union(a.trace, b.trace), given: union(a.given, b.given) };
}

/** Spreading objects of many shapes is slow, so the commonest are written out. */
function copyOf(value: Value, trace: Provenance["trace"], given: Provenance["given"]): Value {
  if (value.kind === "constant") return { kind: "constant", value: value.value, trace, given };
  if (value.kind === "unknown") return { kind: "unknown", trace, given };
  if (value.kind === "object") {
    const { scope, call, frames, caller } = value;
    return { kind: "object", scope, call, frames, caller, trace, given };
  }
  if (value.kind === "instance") {
    const { types, call, callee, frames, derived, via, mayBeCut } = value;
    return { kind: "instance", types, call, callee, frames, derived, via, mayBeCut, trace, given };
  }
  if (value.kind === "symbol") {
    const { paths, receiver, typeArguments, site } = value;
    return { kind: "symbol", paths, receiver, typeArguments, site, trace, given };
  }
  if (value.kind === "definition") {
    const { scope, frames, self } = value;
    return { kind: "definition", scope, frames, self, trace, given };
  }
  return { ...value, trace, given };
}

/** The values that can hold together with `step`, having passed through it. */
export function through<Item extends Provenance>(step: Provenance, values: Item[]): Item[] {
  const { trace, given } = step;
  if (trace.length === 0 && given.length === 0) return values;
  const passed: Provenance[] = [];
  for (const value of values) {
    if (compatible(step, value))
      passed.push(copyOf(value as never, union(trace, value.trace), union(given, value.given)));
  }
  return passed as Item[];
}

export function branchAssumptions(branch: Branch | undefined): Assumption[] {
  const given: Assumption[] = [];
  for (let arm = branch; arm; arm = arm.parent) given.push([arm.fork, arm]);
  return given;
}

/** A variable declared outside a loop keeps what any turn gave it, so the arms inside do not exclude each other. */
export function outsideLoops(branch: Branch | undefined, declaredIn: Scope): Branch | undefined {
  let outside = branch;
  for (let arm = branch; arm && arm.start > declaredIn.start; arm = arm.parent) {
    if (arm.fork.kind === "loop") outside = arm.parent;
  }
  return outside;
}

export function frameAssumptions(frames: Frame | undefined): Assumption[] {
  const given: Assumption[] = [];
  const pending = [frames];
  for (const frame of pending) {
    if (!frame || given.some(([scope]) => scope === frame.scope)) continue;
    if (frame.call) given.push([frame.scope, frame.call]);
    pending.push(frame.next, frame.caller);
  }
  return given;
}

export function frameFor(scope: Scope | undefined, frames: Frame | undefined): Frame | undefined {
  let frame = frames;
  while (frame && frame.scope !== scope) frame = frame.next;
  return frame;
}
