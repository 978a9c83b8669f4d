// The fields of an options object or a table: what its literal holds, and what is assigned to it.
import { isExhaustive } from "../facts/arms";
import { enclosing } from "../facts/model";
import type { Argument, Branch, Call, Expression, FileFacts } from "../facts/model";
import { flatMap } from "../flat-map";
import { lineageOf } from "./classes";
import { assignedElsewhere, isDefault } from "./elsewhere";
import { membersOf } from "./members";
import { lexicalBinding } from "./names";
import type { Resolver } from "./resolver";
import { HOLE, placeOf, through, UNRESOLVED, branchAssumptions, outsideLoops, Restriction } from "./values";
import type { Assumption, Setting, Value, ValueOf } from "./values";

/** `object.name = value` statements in `file` whose object is the one that `isTarget` recognises. */
export function assignedTo(
  resolver: Resolver,
  file: FileFacts,
  name: string,
  isTarget: (owner: Value, assignment: Call) => boolean,
  setting: Setting,
): Value[] {
  const assignments = (file.calls.get(name) ?? []).filter(({ form }) => form === "assign");
  return flatMap(assignments, (call) =>
    resolver.guard(call, undefined, () => {
      const target = ownersOf(resolver, call).find((owner) => isTarget(owner, call));
      if (!target || !call.args[0]) return [];
      const given = armsOf(call, target);
      if (target.kind === "object" && target.call) given.push([target.scope.name, target.call]);
      const values = through(
        { trace: [placeOf(file, call.start)], given },
        resolver.evaluate(call.args[0].value, setting),
      );
      return target.kind === "object" && fillsGap(call) ? [...values, ...UNRESOLVED] : values;
    }),
  );
}

/** Arms exclude each other for an object that each call of their function makes afresh. */
function armsOf({ scope, branch, callee, start }: Call, target: Value): Assumption[] {
  const made = target.kind === "record" ? target.literal : "call" in target ? target.call : undefined;
  const body = made && enclosing(made.scope, "function");
  if (!body || body !== enclosing(scope, "function")) return [];
  const variable =
    callee.kind === "member" && callee.object.kind === "name" ? lexicalBinding(callee.object) : undefined;
  const madeAt = variable?.assignments.findLast(({ end }) => end <= start)?.start ?? 0;
  return branchAssumptions(outsideLoops(branch, made.scope)).filter(([, arm]) => isArm(arm) && arm.start > madeAt);
}

/** In `if (options.bits == 0) options.bits = 2048`, the field may well have come with another value. */
function fillsGap({ branch, callee, scope }: Call): boolean {
  const test = branch?.fork.kind === "if" ? branch.fork.test : undefined;
  if (!test || callee.kind !== "member") return false;
  const { text } = scope.file;
  return text.slice(test.start, test.end).includes(text.slice(callee.start, callee.end));
}

function ownersOf(resolver: Resolver, call: Call): Value[] {
  const { callee } = call;
  return callee.kind === "member"
    ? resolver.memo("owners", call, [], () => resolver.evaluate(callee.object, { reach: "type" }))
    : [];
}

/** What is spread from a library's result, such as parsed JSON, may hold any value under any name. */
export function spreadMembers(
  resolver: Resolver,
  sources: Value[],
  name: string,
  from: FileFacts,
  setting: Setting,
): Value[] {
  // A copy's methods read the copy's fields, which are not the original's.
  const isMethod = (source: Value): boolean =>
    source.kind === "object" &&
    from.language === "python" &&
    lineageOf(resolver, source.scope).some(({ bindings }) => bindings?.get(name)?.isVariable === false);
  return flatMap(sources, (source) =>
    (source.kind === "instance" && !isRuled(resolver, source)) || isMethod(source)
      ? through(source, UNRESOLVED)
      : membersOf(resolver, [source], name, from, setting),
  );
}

export function isRuled({ project }: Resolver, { callee }: ValueOf<"instance">): boolean {
  return callee?.kind === "symbol" && callee.paths.some((path) => project.rules.match(path).length > 0);
}

/** What `put(key, value)` leaves under a name, if its key can be that name. */
function underAnyKey(resolver: Resolver, entry: Argument, name: string, setting: Setting): Value[] {
  const { key, value } = entry;
  if (!key) return [];
  return resolver.guard(entry, name, () => {
    const mayBeName = (found: Value): boolean =>
      found.kind !== "constant" || String(found.value) === name || String(found.value).includes(HOLE);
    // A registry that the whole project fills has too many callers to search.
    const nearby = (expression: Expression): Value[] => {
      const ask = (): Value[] => resolver.aside(UNRESOLVED, () => resolver.evaluate(expression, setting));
      return setting.frames ? ask() : resolver.memo(`entry ${setting.reach}`, expression, UNRESOLVED, ask);
    };
    const keys = nearby(key).filter(mayBeName);
    const values = keys.length > 0 ? nearby(value) : [];
    // An object under a key that nobody knows could be any of the registry's, and reading on in it is costly.
    const isVague = keys.every(({ kind }) => kind !== "constant") && values.some(({ kind }) => kind === "object");
    return isVague ? UNRESOLVED : flatMap(keys, (found) => through({ trace: [], given: found.given }, values));
  });
}

export function recordMember(resolver: Resolver, record: ValueOf<"record">, name: string, setting: Setting): Value[] {
  const named = namedMember(resolver, record, name, setting);
  const inner = { reach: setting.reach, frames: record.frames };
  const others = flatMap(record.literal.added ?? [], (entry) => underAnyKey(resolver, entry, name, inner));
  return others.length === 0 ? named : [...(named.length > 0 ? named : UNRESOLVED), ...others];
}

function namedMember(resolver: Resolver, record: ValueOf<"record">, name: string, { reach }: Setting): Value[] {
  const { literal, frames } = record;
  const setting = { reach, frames };
  const isTarget = (owner: Value): boolean => owner.kind === "record" && owner.literal === (literal.origin ?? literal);
  const values = assignedTo(resolver, literal.scope.file, name, isTarget, setting);
  const { file } = literal.scope;
  const assignedCount = values.length;
  for (const entry of literal.added ?? []) {
    if (entry.name === name && (assignedCount === 0 || !isAssigned(file, name, entry)))
      values.push(...resolver.evaluate(entry.value, setting));
    if (entry.name !== undefined) continue;
    const sources = resolver.guard(entry, undefined, () => resolver.evaluate(entry.value, setting));
    values.push(...resolver.guard(entry, name, () => spreadMembers(resolver, sources, name, file, setting)));
  }
  for (const entry of literal.entries.toReversed()) {
    if (entry.name === name) {
      const own = resolver.evaluate(entry.value, setting);
      const isShared = literal.scope.kind === "file" && reach === "project" && own.some(isDefault);
      return [...own, ...values, ...(isShared ? assignedElsewhere(resolver, file, name, isTarget) : [])];
    }
    if (entry.name !== undefined) continue;
    const sources = resolver.evaluate(entry.value, setting);
    const spread = resolver.guard(entry, name, () => spreadMembers(resolver, sources, name, file, setting));
    values.push(...spread);
    if (spread.length > 0 && sources.every(({ kind }) => kind === "record")) break;
  }
  return values.length === assignedCount ? [...values, ...leftUnset(values)] : values;
}

/** `table["name"] = value` is both an assignment and an added entry. */
function isAssigned({ calls }: FileFacts, name: string, { value }: Argument): boolean {
  return calls.get(name)?.some(({ form, args }) => form === "assign" && args[0]?.value === value) === true;
}

/** A field that only some arms of one fork assign is absent after the others. */
function leftUnset(assigned: Value[]): Value[] {
  const arms = assigned.map(({ given }) => {
    const taken = given.map(([, outcome]) => outcome).filter(isArm);
    return taken.find(({ parent }) => !parent || !taken.includes(parent));
  });
  const fork = arms[0]?.fork;
  if (!fork || fork.kind === "loop" || arms.some((arm) => arm?.fork !== fork)) return [];
  let other = fork.last;
  while (other && (arms.includes(other) || other.exit === "function")) other = other.previous;
  if (!other && isExhaustive(fork)) return [];
  return [{ kind: "constant", value: null, trace: [], given: [[fork, new Restriction(arms, false)]] }];
}

const isArm = (outcome: unknown): outcome is Branch =>
  typeof outcome === "object" && outcome !== null && "fork" in outcome;
