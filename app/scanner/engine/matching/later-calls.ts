import type { Clause, Rule } from "~/scanner/rules/schema";
import { expand } from "~/scanner/rules/table";
import { enclosing, type Call, type Expression, type FileFacts } from "../facts/model";
import { casesAt } from "../resolver/guards";
import { lexicalBinding } from "../resolver/names";
import type { Resolver } from "../resolver/resolver";
import {
  branchAssumptions,
  combine,
  compatible,
  DIRECT,
  frameAssumptions,
  outsideLoops,
  placeOf,
} from "../resolver/values";
import type { Provenance, Value } from "../resolver/values";

export interface LaterCall extends Provenance {
  call: Call;
  clause: Clause;
}

const expanded = new WeakMap<Rule, [name: string, Clause][]>();

function clausesOf(rule: Rule): [string, Clause][] {
  const clauses =
    expanded.get(rule) ??
    Object.entries(rule.then ?? {}).flatMap(([names, stated]) =>
      [stated].flat().flatMap((clause) => expand(names).map((name): [string, Clause] => [name, clause])),
    );
  expanded.set(rule, clauses);
  return clauses;
}

export function handleOf(call: Call, { handle = "$receiver" }: Clause): Expression | undefined {
  if (handle !== "$receiver") return call.args[handle]?.value;
  return call.callee.kind === "member" ? call.callee.object : undefined;
}

/** Whether two expressions name the same variable or field. */
export function isSamePlace(a: Expression | undefined, b: Expression | undefined): boolean {
  if (a?.kind === "typed") return isSamePlace(a.value, b);
  if (b?.kind === "typed") return isSamePlace(a, b.value);
  if (a?.kind === "name" && b?.kind === "name") return a.name === b.name && lexicalBinding(a) === lexicalBinding(b);
  if (a?.kind === "member" && b?.kind === "member") return a.name === b.name && isSamePlace(a.object, b.object);
  return a?.kind === "self" && b?.kind === "self";
}

/** The objects that a call acts on. */
function subjectsOf(resolver: Resolver, call: Call, clause: Clause): Value[] {
  return resolver.memo(`subjects ${clause.handle}`, call, [], () => {
    const handle = handleOf(call, clause);
    if (handle) return resolver.evaluate(handle, { reach: "file" });
    return resolver
      .evaluate(call.callee, { reach: "file" })
      .flatMap((callee) => (callee.kind === "symbol" && callee.receiver) || []);
  });
}

/** The calls of one name in a file, by the call that made their object. */
function byOrigin(resolver: Resolver, file: FileFacts, name: string, clause: Clause): Map<Call, [Call, Provenance][]> {
  return resolver.memo(`later ${name} ${clause.handle}`, file, new Map(), () => {
    const groups = new Map<Call, [Call, Provenance][]>();
    for (const call of file.calls.get(name) ?? []) {
      for (const subject of subjectsOf(resolver, call, clause)) {
        const object = subject.kind === "symbol" ? subject.receiver : subject;
        if (object?.kind !== "instance" || !object.call) continue;
        const link = { trace: [], given: [...subject.given, ...frameAssumptions(object.frames)] };
        if (!groups.get(object.call)?.push([call, link])) groups.set(object.call, [[call, link]]);
      }
    }
    return groups;
  });
}

/** With an out parameter, the object is the variable until the same call fills it again. */
function onSameVariable(origin: Call, rule: Rule, name: string, clause: Clause): [Call, Provenance][] {
  const variable = handleOf(origin, rule);
  const body = enclosing(origin.scope, "function");
  const follows = (call: Call, of: Clause): boolean =>
    call.start > origin.start &&
    enclosing(call.scope, "function") === body &&
    isSamePlace(variable, handleOf(call, of));
  const { calls } = origin.scope.file;
  const end = calls.get(origin.name)?.find((call) => follows(call, rule))?.start ?? Infinity;
  return (calls.get(name) ?? [])
    .filter((call) => call.start < end && follows(call, clause))
    .map((call) => [call, { trace: [], given: [] }]);
}

/** `peer->context = make(); configure(peer->context)`, wherever `peer` comes from. */
function onSameField(origin: Call, name: string, clause: Clause): [Call, Provenance][] {
  const { calls } = origin.scope.file;
  const body = enclosing(origin.scope, "function");
  const holdsOrigin = (call: Call): boolean => {
    const field = handleOf(call, clause);
    if (field?.kind !== "member" || enclosing(call.scope, "function") !== body) return false;
    const last = calls
      .get(field.name)
      ?.findLast(({ form, callee, end }) => form === "assign" && end <= call.start && isSamePlace(callee, field));
    return last?.args[0]?.value === origin;
  };
  return (calls.get(name) ?? []).filter(holdsOrigin).map((call) => [call, { trace: [], given: [] }]);
}

export function isReturned(resolver: Resolver, origin: Call): boolean {
  const body = enclosing(origin.scope, "function");
  const results = body?.returns?.flatMap((result) => resolver.evaluate(result, { reach: "type" })) ?? [];
  return results.some((result) => result.kind === "instance" && result.call === origin && !result.derived);
}

/** A factory hands its object to callers, who may set its parameters in their own files. */
function filesThatSee(resolver: Resolver, origin: Call): FileFacts[] {
  const body = enclosing(origin.scope, "function");
  const callers = body && isReturned(resolver, origin) ? resolver.callers(body).calls : [];
  return [...new Set([origin, ...callers].map(({ scope }) => scope.file))];
}

/** Whether the object is passed to another function, which may set what this one does not. */
export function isHandedOn(resolver: Resolver, origin: Call): boolean {
  const body = enclosing(origin.scope, "function");
  const isOrigin = (value: Value): boolean => value.kind === "instance" && value.call === origin && !value.derived;
  return [...origin.scope.file.calls.values()]
    .flat()
    .filter((call) => call.form !== "assign" && enclosing(call.scope, "function") === body)
    .flatMap(({ args }) => args)
    .some(
      ({ value }) =>
        value === origin || (value.kind === "name" && resolver.evaluate(value, { reach: "type" }).some(isOrigin)),
    );
}

/** `if (strong) generator.init(256);`, where nothing else is in the arm and there is no other. */
export function isOptional({ call: { branch, scope, start, end }, clause }: LaterCall): boolean {
  if (
    !branch ||
    branch.fork.kind !== "if" ||
    branch.fork.last !== branch ||
    branch.previous ||
    !(clause.keySize ?? clause.maxVersion)
  ) {
    return false;
  }
  const { text } = scope.file;
  return /^[\s{};]*$/.test(text.slice(branch.start, start) + text.slice(end, branch.end));
}

/** The later calls that a rule knows on the object that `origin` made, in groups that are alternatives. */
export function laterCalls(resolver: Resolver, origin: Call, rule: Rule): LaterCall[][] {
  if (!rule.then) return [];
  const search = (files: FileFacts[]): LaterCall[][] => {
    const groups = new Map<Clause, LaterCall[]>();
    for (const [name, clause] of clausesOf(rule)) {
      const links = files.flatMap(
        (file) => (file.calls.has(name) && byOrigin(resolver, file, name, clause).get(origin)) || [],
      );
      if (rule.handle !== undefined) links.push(...onSameVariable(origin, rule, name, clause));
      else if (links.length === 0 && typeof clause.handle === "number")
        links.push(...onSameField(origin, name, clause));
      for (const [call, link] of links) {
        const trace = [placeOf(call.scope.file, call.nameStart)];
        const cases = casesAt(resolver, call, { reach: "project" });
        const linked = combine(link, { trace, given: branchAssumptions(outsideLoops(call.branch, origin.scope)) });
        const found = (cases.length > 0 ? cases : [DIRECT])
          .filter((known) => compatible(link, known))
          .map((known) => ({ call, clause, ...combine(linked, known) }));
        groups.set(clause, [...(groups.get(clause) ?? []), ...found]);
      }
    }
    return [...groups.values()];
  };
  // A default holds only if no caller overrides it.
  const nearby = rule.defaults?.keySize ? [] : search([origin.scope.file]);
  return nearby.length > 0 ? nearby : search(filesThatSee(resolver, origin));
}

/** The C grammar ends a `case` at an `#if`, so there the text tells where the case ends. */
function alwaysPrecedes({ branch, scope }: Call, later: Call): boolean {
  if (!branch || later.end <= branch.end) return true;
  const between = scope.file.text.slice(branch.end, later.start);
  const isCase = /^(case|default)\b/.test(scope.file.text.slice(branch.start, branch.start + 8));
  return isCase && later.end <= branch.fork.end && !/\b(case|default)\b/.test(between);
}

/** The setter that was last called on the object, if every route to `origin` passes through it. */
export function earlierCalls(origin: Call, rule: Rule): LaterCall[][] {
  const { file } = origin.scope;
  const body = enclosing(origin.scope, "function");
  return Object.entries(rule.after ?? {}).flatMap(([name, clause]) => {
    const call = file.calls
      .get(name)
      ?.findLast(
        (other) =>
          other.end <= origin.start &&
          enclosing(other.scope, "function") === body &&
          isSamePlace(handleOf(other, clause), handleOf(origin, clause)),
      );
    if (!call || !alwaysPrecedes(call, origin)) return [];
    return [[{ call, clause, trace: [placeOf(file, call.nameStart)], given: [] }]];
  });
}
