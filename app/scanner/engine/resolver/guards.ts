import { conditionsAt } from "../facts/arms";
import { enclosing } from "../facts/model";
import type { Binding, Branch, Call, Comparison, Condition, Point, Search } from "../facts/model";
import { flatMap } from "../flat-map";
import { mayEqual, satisfies } from "./comparisons";
import { lexicalBinding } from "./names";
import type { Resolver } from "./resolver";
import { combine, compatible, DIRECT, frameFor, Restriction, through, union } from "./values";
import type { Assumption, Provenance, Setting, Value } from "./values";

const MAX_CASES = 24;
const MAX_GUARDED_VALUES = 48;
const ALWAYS = [DIRECT];
const NO_CONDITIONS: Condition[] = [];
const NO_ARMS: readonly Branch[] = [];

export function bindingOf({ subject }: Comparison): Binding | undefined {
  let root: Comparison["labels"][number] = subject;
  while (root.kind === "member" || root.kind === "call") root = root.kind === "member" ? root.object : root.callee;
  return root.kind === "name" ? lexicalBinding(root) : undefined;
}

/** The arms before a point that would have left its function. */
export function exitsBefore({ scope, start }: Point): readonly Branch[] {
  return enclosing(scope, "function")?.exits?.filter(({ fork }) => fork.end <= start) ?? NO_ARMS;
}

/** Conditions on one variable, in one call of its function and with no assignment between them, must agree. */
function restrictionOf(comparison: Comparison, call: Call | undefined): Assumption[] {
  const { relation, labels, holds, path, at } = comparison;
  const names = labels.flatMap((label) => ("name" in label ? label.name : []));
  const literals = labels.flatMap((label) => (label.kind === "constant" ? String(label.value).toLowerCase() : []));
  if (names.length > 0 && literals.length > 0) return [];
  const body = enclosing(at.scope, "function");
  const binding = bindingOf(comparison);
  const version = binding?.assignments.findLast(({ end }) => end <= at.start)?.end;
  const sort = relation === "truthy" ? relation : names.length > 0;
  const subject = `${path} ${sort} ${body?.start} ${version} ${call?.start} ${at.scope.file.path}`;
  return [[subject, new Restriction(relation === "truthy" ? [relation] : [...names, ...literals], holds)]];
}

/** Checks of a call's result, such as `if err != nil`, are everywhere and choose nothing. */
function checksResult(comparison: Comparison): boolean {
  const { relation, labels, at } = comparison;
  const isNamed = labels.some((label) => label.kind !== "constant" || (label.value && label.value !== 1));
  if (isNamed && relation !== "<" && relation !== ">") return false;
  const last = bindingOf(comparison)?.assignments.findLast(({ end }) => end <= at.start);
  return last?.value.kind === "call" || last?.value.kind === "unknown";
}

function casesOfComparison(resolver: Resolver, comparison: Comparison, setting: Setting): Provenance[] {
  if (checksResult(comparison)) return comparison.relation === "truthy" ? restricted(comparison, setting) : ALWAYS;
  const cases = resolver.sparingly(comparison.subject, () => casesByValue(resolver, comparison, setting));
  return cases ?? restricted(comparison, setting);
}

/** Undefined if the subject's values rule nothing out. */
function casesByValue(resolver: Resolver, comparison: Comparison, setting: Setting): Provenance[] | undefined {
  const { subject } = comparison;
  const { doubts } = resolver;
  const values = resolver.guard(subject, setting.frames, () => resolver.evaluate(subject, setting));
  const isSure = resolver.doubts === doubts;
  const passing = values.filter((value) => satisfies(resolver, comparison, value) !== false);
  // Code is ruled out altogether only by values that nothing unseen can change. Otherwise a weak choice could be hidden.
  if (passing.length === 0 && values.length > 0 && isSure) return [];
  if (passing.length === 0 || passing.length === values.length || passing.length > MAX_CASES) return undefined;
  if (passing.some(({ given }) => given.length === 0)) return undefined;
  const [open = DIRECT] = restricted(comparison, setting);
  return passing.map(({ given }) => combine(open, { trace: [], given }));
}

/** The rows of a table that a search can stop at, each with the key that finds it. */
function casesOfSearch(resolver: Resolver, { sides, holds }: Search, setting: Setting): Provenance[] {
  if (!holds) return ALWAYS;
  const [left = [], right = []] = sides.map((side) =>
    resolver.guard(side, setting.frames, () => resolver.evaluate(side, setting)),
  );
  const cases: Provenance[] = [];
  for (const a of left) {
    for (const b of right) {
      if (!compatible(a, b) || !mayEqual(a, b)) continue;
      const given = union(a.given, b.given);
      if (given.length === 0 || cases.push({ trace: [], given }) > MAX_CASES) return ALWAYS;
    }
  }
  return cases.length > 0 ? cases : ALWAYS;
}

const restrictions = new WeakMap<Comparison, Map<Call | undefined, Provenance[]>>();

function restricted(comparison: Comparison, { frames }: Setting): Provenance[] {
  if (comparison.relation !== "is" && comparison.relation !== "truthy") return ALWAYS;
  const call = frameFor(enclosing(comparison.at.scope, "function"), frames)?.call;
  let byCall = restrictions.get(comparison);
  if (!byCall) restrictions.set(comparison, (byCall = new Map()));
  let cases = byCall.get(call);
  if (!cases) byCall.set(call, (cases = [{ trace: [], given: restrictionOf(comparison, call) }]));
  return cases;
}

function casesOfAll(resolver: Resolver, conditions: Condition[], setting: Setting): Provenance[] {
  let cases = ALWAYS;
  for (const condition of conditions) {
    const allowed = casesOf(resolver, condition, setting);
    if (allowed.length === 0) return allowed;
    if (allowed === ALWAYS) continue;
    const both = flatMap(cases, (known) =>
      allowed.filter((other) => compatible(known, other)).map((other) => combine(known, other)),
    );
    if (both.length > 0 && both.length <= MAX_CASES) cases = both;
  }
  return cases;
}

function casesOf(resolver: Resolver, condition: Condition, setting: Setting): Provenance[] {
  switch (condition.kind) {
    case "opaque":
      return ALWAYS;
    case "build":
      return [{ trace: [], given: [[condition.text, condition.holds]] }];
    case "comparison":
      return casesOfComparison(resolver, condition, setting);
    case "search":
      return casesOfSearch(resolver, condition, setting);
    case "all":
      return casesOfAll(resolver, condition.parts, setting);
    case "any": {
      if (condition.parts.some(({ kind }) => kind === "opaque")) return ALWAYS;
      const cases = flatMap(condition.parts, (part) => casesOf(resolver, part, setting));
      return cases.some(({ given }) => given.length === 0) ? ALWAYS : cases;
    }
  }
}

const conditionsByPoint = new WeakMap<Point, Condition[]>();

function conditionsFor(point: Point, skipped: readonly Branch[]): Condition[] {
  if (skipped.length > 0) return conditionsAt(point, [...exitsBefore(point), ...skipped]);
  if (!point.branch && !enclosing(point.scope, "function")?.exits) return NO_CONDITIONS;
  let conditions = conditionsByPoint.get(point);
  if (!conditions) conditionsByPoint.set(point, (conditions = conditionsAt(point, exitsBefore(point))));
  return conditions;
}

/** The cases in which code can run, given that none of the arms in `skipped` does. Empty if there are none. */
export function casesAt(resolver: Resolver, point: Point, setting: Setting, skipped = NO_ARMS): Provenance[] {
  if (setting.reach === "type" || resolver.isSpent) return ALWAYS;
  const conditions = conditionsFor(point, skipped);
  return conditions.length === 0 ? ALWAYS : resolver.aside(ALWAYS, () => casesOfAll(resolver, conditions, setting));
}

/** Values that are produced at a point, each with the cases in which that happens. */
export function underGuards(
  resolver: Resolver,
  point: Point,
  values: Value[],
  setting: Setting,
  skipped = NO_ARMS,
): Value[] {
  if (values.length === 0) return values;
  const cases = casesAt(resolver, point, setting, skipped);
  if (cases === ALWAYS) return values;
  if (cases.length === 0) return [];
  const guarded =
    cases.length * values.length > MAX_GUARDED_VALUES
      ? possibleIn(cases, values)
      : flatMap(cases, (known) => through(known, values));
  return guarded.length > 0 ? guarded : values;
}

function possibleIn<Item extends Provenance>(cases: Provenance[], items: Item[]): Item[] {
  return items.filter((item) => cases.some((known) => compatible(known, item)));
}

/** Those of several values that the conditions let through to a point. Code that none reaches keeps them all. */
export function reaching<Item extends Provenance>(
  resolver: Resolver,
  point: Point,
  items: Item[],
  setting: Setting,
): Item[] {
  if (items.length < 2 || items.every(({ given }) => given.length === 0)) return items;
  const possible = possibleIn(casesAt(resolver, point, setting), items);
  return possible.length > 0 ? possible : items;
}
