// What code outside a class gives its fields.
import type { Binding, Call, Expression, FileFacts, Scope } from "../facts/model";
import { flatMap } from "../flat-map";
import { externalBases, isSameClass, lineageOf, overridesFor, relatedFiles, relatedPaths } from "./classes";
import { assignedTo, spreadMembers } from "./records";
import { evaluateBinding } from "./names";
import type { Resolver } from "./resolver";
import { frameFor, placeOf, through, UNRESOLVED, type Setting, type Value } from "./values";

const MAX_MODIFIERS_LENGTH = 80;
const COPIES_INTO_SELF = /\bObject\.assign\(\s*this\b|__dict__\.update\(|\bsetattr\(\s*self, \w/;

const isInstanceOf =
  ({ scope }: Binding) =>
  (owner: Value): boolean =>
    (owner.kind === "object" || owner.kind === "definition") && isSameClass(owner.scope, scope);

const PLAIN_BASES = /(^|\.)(NamedTuple|ABC|Generic|object|Struct)$/;

/** The fields that a class with no constructor, such as a dataclass or a struct, takes by position. */
export function fieldsInOrder(resolver: Resolver, owner: Scope): string[] {
  return resolver.memo("fields in order", owner, [], () => {
    const isPython = owner.file.language === "python";
    const lineage = lineageOf(resolver, owner);
    if (lineage.some(({ constructors }) => constructors)) return [];
    if (isPython ? !externalBases(resolver, owner).every((base) => PLAIN_BASES.test(base)) : owner.bases?.length) {
      return [];
    }
    const fields = lineage.toReversed().flatMap(({ bindings }) => [...(bindings?.values() ?? [])]);
    // A dataclass takes only its annotated fields. Those of a `namedtuple` have no annotations.
    const isAnnotated =
      isPython && fields.some(({ type, scope }) => type ?? scope.file.text.startsWith("class", scope.start));
    const declared = fields.filter(({ isVariable, type }) => isVariable && (type || !isAnnotated));
    return [...new Set(declared.map(({ name }) => name))];
  });
}

/** What the making of such an object gives a field. Spread arguments may or may not hold it. */
export function givenToField(
  resolver: Resolver,
  owner: Scope,
  call: Call,
  name: string,
  setting: Setting,
): { values: Value[]; isSure: boolean } | undefined {
  if (owner.constructors || call.args.length === 0) return undefined;
  const keyword = call.args.find((argument) => argument.name === name);
  const unnamed = call.args.filter((argument) => argument.name === undefined);
  const position = keyword || unnamed.length === 0 ? -1 : fieldsInOrder(resolver, owner).indexOf(name);
  const argument = keyword ?? unnamed[position];
  if (argument && !argument.spread) return { values: resolver.evaluate(argument.value, setting), isSure: true };
  const spread = owner.bindings?.get(name)?.isVariable ? unnamed.find((other) => other.spread) : undefined;
  if (!spread) return undefined;
  const sources = resolver.evaluate(spread.value, setting);
  return { values: spreadMembers(resolver, sources, name, call.scope.file, setting), isSure: false };
}

function constructedWith(resolver: Resolver, field: Binding, file: FileFacts, { reach }: Setting): Value[] {
  const { scope, name } = field;
  const builds = (call: Call): boolean => call.form !== "assign" && resolver.callee(call).some(isInstanceOf(field));
  return flatMap(scope.constructors ? [] : (file.calls.get(scope.name ?? "") ?? []), (call) => {
    // A struct literal's named fields are assignments too, and are found as those.
    const isAssigned = call.form === "new" && call.args.some((argument) => argument.name === name);
    const given = !isAssigned && builds(call) ? givenToField(resolver, scope, call, name, { reach }) : undefined;
    if (!given) return [];
    const route = { trace: [placeOf(file, call.nameStart)], given: [[scope.name, call] as const] };
    return through(route, given.values);
  });
}

const COPIERS = ["replace", "evolve", "_replace"];

/** The object of which Python's `replace(suite, bits=128)` or `suite._replace(bits=128)` makes a changed copy. */
export function copiedBy({ name, callee, args: [first, ...rest] }: Call): Expression | undefined {
  if (!COPIERS.includes(name) || !first || !rest.every((argument) => argument.name)) return undefined;
  if (name === "_replace") return callee.kind === "member" ? callee.object : undefined;
  return first.name === undefined && rest.length > 0 ? first.value : undefined;
}

function copiedWith(resolver: Resolver, field: Binding, file: FileFacts, { reach }: Setting): Value[] {
  const calls = file.language === "python" ? flatMap(COPIERS, (name) => file.calls.get(name) ?? []) : [];
  return flatMap(calls, (call) => {
    const [original, change] = [copiedBy(call), call.args.find(({ name }) => name === field.name)];
    const mayBeInstance = (owner: Value): boolean => owner.kind === "unknown" || isInstanceOf(field)(owner);
    if (!original || !change || !resolver.evaluate(original, { reach: "type" }).some(mayBeInstance)) return [];
    return through({ trace: [placeOf(file, call.nameStart)], given: [] }, resolver.evaluate(change.value, { reach }));
  });
}

function setIn(resolver: Resolver, field: Binding, files: FileFacts[], { reach }: Setting): Value[] {
  return flatMap(files, (file) => [
    ...assignedTo(resolver, file, field.name, isInstanceOf(field), { reach }),
    ...constructedWith(resolver, field, file, { reach }),
    ...copiedWith(resolver, field, file, { reach }),
  ]);
}

/** What other code gives a field that its own class leaves empty. */
export function fieldValues(resolver: Resolver, field: Binding, { reach, frames }: Setting): Value[] {
  const { scope, name } = field;
  return resolver.guard(field, undefined, () => [
    ...setIn(resolver, field, relatedFiles(resolver, scope, name), { reach }),
    ...overriddenValues(resolver, field, { reach, frames }),
  ]);
}

/** What subclasses make of a member. */
export function overriddenValues(resolver: Resolver, { scope, name }: Binding, { reach, frames }: Setting): Value[] {
  return overridesFor(resolver, scope, name, frames).flatMap((override) =>
    through({ trace: [], given: [[scope, override.scope]] }, evaluateBinding(resolver, override, { reach })),
  );
}

/** Only files whose text seems to set the field are parsed. */
function filesSetting(resolver: Resolver, { scope, name }: Binding): FileFacts[] {
  const { project } = resolver;
  const word = name.replace(/\W/g, "");
  const sets = new RegExp(String.raw`(?:(?<!\b(?:this|self))(?:\.|->)|[({,]\s*)${word}\s*=(?![=>])`);
  const paths = relatedPaths(resolver, scope, name).filter((path) => sets.test(project.text(path)));
  return flatMap(paths, (path) => project.facts(path) ?? []);
}

/** A name in capitals is a constant, unless it is declared as a static variable. */
function isConstant({ name, scope, assignments: [first] }: Binding): boolean {
  if (!/^(k[A-Z]|[A-Z\d_]+$)/.test(name)) return false;
  const { text } = scope.file;
  const modifiers = first ? text.slice(Math.max(first.start - MAX_MODIFIERS_LENGTH, 0), first.start) : "";
  return !/[;{}\n][ \t]*((public|protected|internal|volatile) )*static (?!final|readonly|const)\S+ $/.test(modifiers);
}

/** What may replace the value that a class gives its own field, in an object whose making is not in sight. */
export function replacementsOf(resolver: Resolver, field: Binding, { reach, frames }: Setting): Value[] {
  const { scope } = field;
  if (isConstant(field) || scope.constructors?.some((other) => frameFor(other, frames))) return [];
  const files = resolver.memo("files setting", field, [], () => filesSetting(resolver, field));
  const isOpen = resolver.memo("copies", scope, false, () =>
    COPIES_INTO_SELF.test(scope.file.text.slice(scope.start, scope.end)),
  );
  if (files.length === 0) return isOpen ? UNRESOLVED : [];
  return [
    ...resolver.guard(field, undefined, () => setIn(resolver, field, files, { reach })),
    ...(isOpen ? UNRESOLVED : []),
  ];
}
