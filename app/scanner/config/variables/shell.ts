import type { Excerpt } from "../excerpt";
import type { Directive, Range } from "../syntax/directive";
import type { Assignment, Script } from "../syntax/shell";
import { type Defaults, definedBy, type Lookup, orFallback, type Settings, type Value } from "../values";

/** The values of a variable that a script does not set: from a sourced file, or a CI job's own variables. */
export type Environment = (name: string, depth: number) => Value[];

const EXPANSION = /^([\w-]*?\w)(?:\[[@*]\])?(?::?[-=]([^]*)|:?\?[^]*|\^\^|,,)?$/;

const contains = (outer: Range, inner: Range): boolean => outer.start <= inner.start && inner.start < outer.end;

/** A Dockerfile's `ARG`, make's `?=`, and an assignment just after a test that the variable is empty. */
function isDefault(excerpt: Excerpt, assignment: Directive): boolean {
  const { start } = excerpt.originOf(assignment);
  const name = assignment.name.replace(/\W/g, "");
  const before = excerpt.source.slice(Math.max(start - 120, 0), start);
  const guard = new RegExp(String.raw`(?:\bARG|-z "?\$\{?${name}\b[^\]\n]*\]+[\s;]*(?:&&|then))\s*(?:export )?$`);
  return guard.test(before) || /^(?:ARG\s|(?:export )?[\w-]+\s*\?=)/.test(excerpt.source.slice(start, start + 120));
}

export function shellSettings(
  excerpt: Excerpt,
  script: Script,
  environment: Environment,
  { isMakefile = false, defaults }: { isMakefile?: boolean; defaults: Defaults },
): Settings {
  const byName = new Map<string, Assignment[]>();
  const record = (assignment: Assignment): void => {
    const { name } = assignment.directive;
    if (!byName.get(name)?.push(assignment)) byName.set(name, [assignment]);
  };
  script.assignments.forEach(record);
  // `: "${NAME:=value}"` is the usual way to give a variable its default.
  for (const { args, start, end } of script.root.children.filter(({ name }) => name === ":")) {
    const name = /^\$\{(\w+):?=/.exec(args[1]?.text ?? "")?.[1];
    if (name) record({ directive: { name, args: args.slice(1, 2), children: [], start, end }, branch: script.root });
  }
  const functionAround = (place: Range): Script["functions"][number] | undefined =>
    script.functions.findLast((range) => contains(range, place));

  /** The last assignment that must have run, and those after it that may have. */
  function reaching(name: string, from: Directive): Directive[] {
    const all = (byName.get(name) ?? []).toSorted((a, b) => a.directive.start - b.directive.start);
    const scope = functionAround(from);
    const visible = all.filter(({ directive }) => directive.end <= from.start);
    // A function runs, and make expands, after the assignments further down.
    const later = all.filter(({ directive }) => directive.start >= from.end && !functionAround(directive));
    const lastCertain = visible.findLastIndex(({ branch }) => contains(branch, from));
    const candidates = visible.length === 0 && (scope || isMakefile) ? later : visible.slice(Math.max(lastCertain, 0));
    return candidates.slice(-16).map(({ directive }) => directive);
  }

  function argumentsAt(position: number, from: Directive, depth: number, fallback?: string): Value[] {
    const name = functionAround(from)?.name;
    return script.root.children
      .filter((call) => call.name === name)
      .map((call) => definedBy(settings, { ...call, args: call.args.slice(position, position + 1) }, depth))
      .flatMap((values) => (values.length > 0 ? values : orFallback([], fallback, "kept")));
  }

  const lookup: Lookup = (reference, from, depth) => {
    const [, name, fallback] = byName.has(reference) ? [reference, reference] : (EXPANSION.exec(reference) ?? []);
    if (!name) return [];
    if (/^[1-9]$/.test(name)) return orFallback(argumentsAt(Number(name), from, depth, fallback), fallback, defaults);
    const definitions = reaching(name, from);
    const values = definitions.flatMap((definition) => {
      const given = definedBy(settings, definition, depth);
      const isReplaced = defaults === "replaced" && isDefault(excerpt, definition);
      return isReplaced ? given.flatMap(({ text }) => orFallback([], text, defaults)) : given;
    });
    const distinct = [...new Map(values.map((value) => [value.text, value])).values()];
    return orFallback(definitions.length > 0 ? distinct : environment(name, depth), fallback, defaults);
  };
  const settings = { excerpt, root: script.root, lookup };
  return settings;
}
