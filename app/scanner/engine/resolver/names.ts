import { enclosing, type Binding, type FileFacts, type Name, type Point, type Scope } from "../facts/model";
import { nearestFirst } from "../file-tree";
import { flatMap } from "../flat-map";
import { bodyOf, isCounting, isSettled, reachingAssignments } from "./assignments";
import { keptIn, setByChain } from "./builders";
import { isChangedInPlace } from "./changed";
import { classMember } from "./classes";
import { withAdditions } from "./collections";
import { isDefault, setByImporters } from "./elsewhere";
import { fieldValues, overriddenValues, replacementsOf } from "./fields";
import { isFilledField, isFilledVariable } from "./filled";
import { underGuards } from "./guards";
import { membersOf } from "./members";
import type { Resolver } from "./resolver";
import { withType } from "./types";
import { branchAssumptions, direct, frameFor, isNull, orUnresolved, placeOf, symbol, through } from "./values";
import { outsideLoops, UNRESOLVED, type Setting, type Value, type ValueOf } from "./values";

const MAX_DECLARING_FILES = 12;
const STRUCT_LANGUAGES = ["go", "rust"];

/** An import by a qualified name is read very often, and a class or a library's name is the same for every reader. */
function importedType(resolver: Resolver, binding: Binding): Value[] | undefined {
  return resolver.memo("imported", binding, undefined, () => {
    const { assignments, methods, type } = binding;
    const value = assignments.length === 1 && !methods && !type ? assignments[0]?.value : undefined;
    let root = value;
    while (root?.kind === "member") root = root.object;
    const values = value && root?.kind === "root" ? resolver.evaluate(value, { reach: "type" }) : [];
    const isType = (found: Value): boolean =>
      found.kind === "definition"
        ? found.scope.kind === "class"
        : found.kind === "symbol" && !found.receiver && !found.site;
    return values.length === 1 && values.every(isType) ? values : undefined;
  });
}

/** The values of a variable at `use`, or wherever it may be read. */
export function evaluateBinding(resolver: Resolver, binding: Binding, setting: Setting, use?: Point): Value[] {
  const imported = binding.hoisted && binding.scope.kind === "file" && importedType(resolver, binding);
  if (imported) return imported;
  const { frames } = setting;
  const methods = binding.methods?.map((scope) => direct({ kind: "definition", scope, frames }));
  if (!methods) return variableValues(resolver, binding, setting, use);
  return binding.isVariable || binding.hoisted
    ? [...methods, ...variableValues(resolver, binding, setting, use)]
    : methods;
}

function variableValues(resolver: Resolver, binding: Binding, setting: Setting, use?: Point): Value[] {
  const assignments = reachingAssignments(binding, use, setting);
  if (!isSettled(binding)) resolver.doubts++;
  let values = flatMap(assignments, (assignment, index) => {
    if (isCounting(assignment, binding)) return UNRESOLVED;
    let found = resolver.guard(assignment, setting.frames, () => resolver.evaluate(assignment.value, setting));
    if (binding.hoisted) return found;
    const isParameter = assignment.value.kind === "parameter";
    if (!isParameter && found.some(({ kind }) => kind === "object"))
      found = found.map((value) => keptIn(binding, value));
    const trace = setting.reach === "type" || isParameter ? [] : [placeOf(assignment.scope.file, assignment.start)];
    if (assignments.length === 1) return through({ trace, given: [] }, found);
    const branch = outsideLoops(assignment.branch, binding.scope);
    const traced = through({ trace, given: branchAssumptions(branch) }, found);
    const body = bodyOf(assignment.scope);
    // A field keeps its value from one call to the next, whatever the conditions are by then.
    if (body !== bodyOf(binding.scope) && !body?.isConstructor) return traced;
    const replacing = assignments
      .slice(index + 1)
      .flatMap((later) =>
        later.branch && bodyOf(later.scope) === body && later.end <= (use?.start ?? Infinity) ? later.branch : [],
      );
    const point = branch === assignment.branch ? assignment : { ...assignment, branch };
    return underGuards(resolver, point, traced, setting, replacing);
  });
  // A null that this very object was constructed with is its value, not a gap for other code to fill.
  const isGiven =
    values.length > 0 &&
    assignments.some(({ scope, value }) => {
      const frame = frameFor(bodyOf(scope), setting.frames);
      return frame && (value.kind === "parameter" || (frame.call?.label !== undefined && assignments.length === 1));
    });
  const isField = binding.scope.kind === "class" && !binding.hoisted && !isGiven && setting.reach === "project";
  if (isField && values.every(isNull)) {
    const assigned = fieldValues(resolver, binding, setting);
    if (assigned.length > 0 || assignments.length > 0) values = orUnresolved(assigned);
  } else if (isField && STRUCT_LANGUAGES.includes(binding.scope.file.language)) {
    // Struct literals stand outside the type, so what its methods assign is never all.
    if (!setByChain(binding, setting.frames)) values = [...values, ...fieldValues(resolver, binding, setting)];
  } else if (isField && values.some((value) => isDefault(value) || value.kind === "list" || value.kind === "record")) {
    values = [...values, ...replacementsOf(resolver, binding, setting)];
  }
  if (isField && binding.isOverridable && assignments.length > 0) {
    values = [...values, ...resolver.guard(binding, "overrides", () => overriddenValues(resolver, binding, setting))];
  }
  const isImportable = binding.scope.kind === "file" && !binding.hoisted && binding.scope.file.adapter.locate;
  if (isImportable && setting.reach === "project" && values.some(isDefault)) {
    values = [...values, ...setByImporters(resolver, binding)];
  }
  if (setting.reach !== "type") values = withAdditions(resolver, binding, values);
  if (assignments.length === 0) values = orUnresolved(values);
  // A null that is later replaced is a placeholder, not a choice.
  if (assignments.length > 1 && values.some(isNull)) values = orUnresolved(values.filter((value) => !isNull(value)));
  const isFilled =
    setting.reach !== "type" &&
    !binding.hoisted &&
    ((binding.scope.kind === "class" && !isGiven && isFilledField(resolver, binding, values)) ||
      isFilledVariable(resolver, binding, values) ||
      (values.some(isDefault) &&
        resolver.memo("changed", binding, false, () => isChangedInPlace(resolver.project, binding))));
  const { type } = binding;
  if (!type) return isFilled ? [...values, ...UNRESOLVED] : values;
  // An unknown object of a class would be read as that class's defaults again.
  if (isFilled && values.some((value) => value.kind === "object" && !value.call?.label))
    return [...withType(resolver, values, type, setting), ...UNRESOLVED];
  return resolver.finishing(() => withType(resolver, isFilled ? [...values, ...UNRESOLVED] : values, type, setting));
}

/** The binding that a name has in its own file, ignoring inheritance. */
export function lexicalBinding({ name, scope: from }: Pick<Name, "name" | "scope">): Binding | undefined {
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const binding = scope.bindings?.get(name);
    if (binding && (scope.kind !== "class" || seesMembers(from, scope))) return binding;
  }
  return undefined;
}

const seesMembers = (from: Scope, owner: Scope): boolean => from.file.adapter.implicitThis || bodyOf(from) === owner;

/** In `x := f(x)`, and in `md5 = md5(data)`, the inner name is not yet the new variable. */
function isDeclaredLater({ assignments: [first], scope, hoisted }: Binding, use: Name): boolean {
  if (hoisted || !first || (scope.kind !== "block" && scope.kind !== "function")) return false;
  // An import keeps its name until a local takes it.
  const isImported = scope.file.root.bindings?.get(use.name)?.hoisted === true;
  if (isImported && use.start < first.start && bodyOf(use.scope) === bodyOf(scope)) return true;
  return first.start <= use.start && use.start < first.end && first.scope === use.scope;
}

function suits({ methods, isVariable, hoisted, assignments }: Binding, { called, scope }: Name): boolean {
  if (!scope.file.adapter.methodsApart || hoisted) return true;
  if (!called) return isVariable === true || assignments.length > 0;
  return methods !== undefined || assignments.some(({ value }) => value.kind === "definition");
}

export function evaluateName(resolver: Resolver, use: Name, setting: Setting): Value[] {
  const { name, scope: from } = use;
  let receiver: Scope["receiver"];
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    if (scope.kind === "class" && !seesMembers(from, scope)) continue;
    const binding = scope.bindings?.get(name);
    if (binding && suits(binding, use) && !isDeclaredLater(binding, use))
      return evaluateBinding(resolver, binding, setting, use);
    receiver ??= scope.receiver;
    // A name that the file imports is hardly ever inherited too, and looking would parse every base class.
    const mayInherit =
      scope.kind === "class" && from.file.adapter.implicitThis && !from.file.root.bindings?.get(name)?.hoisted;
    // A binding that is here and did not suit is a method, which hides no type of its name.
    const inherited =
      mayInherit && !(binding?.methods && use.inert && !use.called) ? classMember(resolver, scope, name, setting) : [];
    const found = inherited.length > 0 ? inherited : openedBy(resolver, scope, name, setting);
    if (found.length > 0) return found;
  }
  // What is called and declared nowhere may come from a library's base class.
  if (use.called && enclosing(from, "class")?.bases?.length && from.file.adapter.filesNamedAfterTypes)
    receiver ??= { kind: "self", scope: from };
  const owners = receiver && !resolver.project.rules.knows(name) ? resolver.evaluate(receiver, setting) : [];
  const members = membersOf(resolver, owners, name, from.file, setting);
  return members.length > 0 ? members : [symbol(name)];
}

/** What a scope's own namespace and its wildcard imports give for a name. */
export function openedBy(resolver: Resolver, scope: Scope, name: string, setting: Setting): Value[] {
  const declared =
    scope.namespace === undefined ? [] : namespaceMember(resolver, scope.namespace, name, scope.file, setting);
  // A namespace may belong to an assembly that this file does not see, so it hides no imported type.
  const mayBeUnseen = declared.length > 0 && scope.file.language === "csharp" && declared.every(isNamespace);
  if (!scope.wildcards || (declared.length > 0 && !mayBeUnseen)) return declared;
  const imported = fromWildcards(resolver, scope, name, setting, mayBeUnseen);
  return imported.length > 0 ? imported : declared;
}

const isNamespace = (value: Value): boolean => value.kind === "definition" && value.scope.kind === "namespace";

function fromWildcards(resolver: Resolver, scope: Scope, name: string, setting: Setting, typesOnly: boolean): Value[] {
  if (!scope.wildcards) return [];
  return resolver.guard(scope.wildcards, name, () => {
    for (const wildcard of scope.wildcards ?? []) {
      const found = resolver
        .memo("wildcard", wildcard, [], () => resolver.evaluate(wildcard))
        .flatMap((source) => {
          // What cannot be found must not claim every name.
          if (source.kind === "unknown") return [];
          if (source.kind === "module") return moduleMember(resolver, source, name, setting);
          if (source.kind !== "symbol") return membersOf(resolver, [source], name, scope.file, setting);
          return namespaceMember(resolver, source.paths[0] ?? "", name, scope.file, setting);
        });
      if (found.length > 0 && !(typesOnly && found.every(isNamespace))) return found;
    }
    return [];
  });
}

function namespaceScopes(scope: Scope, namespace: string): Scope[] {
  const nested = scope.file.namespaces.filter((other) => other.namespace === namespace);
  return scope.namespace === namespace ? [scope, ...nested] : nested;
}

const isImport = ({ hoisted, assignments }: Binding): boolean =>
  hoisted === true && assignments.every(({ value }) => value.kind !== "definition");

const hasNamespaces = ({ adapter }: FileFacts): boolean =>
  Boolean(adapter.mayDeclare ?? adapter.filesNamedAfterTypes) && !adapter.foldersArePackages;

/** The project's declarations of a name in a namespace, nearest first. */
export function* declarationsOf(
  resolver: Resolver,
  namespace: string,
  name: string,
  from: FileFacts,
): Generator<Binding> {
  const { project } = resolver;
  if (!hasNamespaces(from)) return;
  for (const path of nearestFirst(project.declaring(namespace, name), from.path).slice(0, MAX_DECLARING_FILES)) {
    const root = project.facts(path)?.root;
    for (const scope of root ? namespaceScopes(root, namespace) : []) {
      const binding = scope.bindings?.get(name);
      if (binding && !isImport(binding)) yield binding;
    }
  }
}

/** Empty unless the project declares the name there, or a rule knows it. */
export function namespaceMember(
  resolver: Resolver,
  namespace: string,
  name: string,
  from: FileFacts,
  setting: Setting,
): Value[] {
  const path = namespace ? resolver.project.qualify(namespace, name) : name;
  const isLibrary = resolver.project.rules.knows(path);
  // A qualified name is the library's even where the repository holds the library's source.
  if (isLibrary && (namespace || from.adapter.libraryGlobalsWin)) return [symbol(path)];
  if (!hasNamespaces(from) || resolver.project.declaring(namespace, name).length === 0) return [];
  const [binding] = declarationsOf(resolver, namespace, name, from);
  return binding ? evaluateBinding(resolver, binding, { reach: setting.reach }) : [];
}

export function evaluateModule(resolver: Resolver, specifier: string, from: FileFacts): Value[] {
  const files = resolver.memo("module", `${from.path}\n${specifier}`, undefined, () => {
    return (from.adapter.locate ?? from.adapter.locateIncluded)?.(specifier, from.path, resolver.project.tree);
  });
  if (files?.length === 1) resolver.project.importData(files[0] ?? "", from.path);
  if (files) return [direct({ kind: "module", files, specifier, from })];
  const name = from.adapter.libraryName?.(specifier, from.path, resolver.project.tree) ?? specifier;
  return /^\.|^$/.test(name) ? UNRESOLVED : [symbol(name)];
}

/** The scopes that a module's files export, leaving unparsed those that cannot declare `name`. */
export function exportingScopes({ project }: Resolver, { files }: ValueOf<"module">, name: string): Scope[] {
  const likely =
    files.length === 1
      ? files
      : files.filter((path) => project.mayMention(path, name) && project.mayDeclare(path, name));
  return flatMap(likely, (path) => {
    const facts = project.facts(path);
    return facts ? [facts.exports ?? facts.root] : [];
  });
}

export function moduleMember(resolver: Resolver, module: ValueOf<"module">, name: string, { reach }: Setting): Value[] {
  const { specifier, from, files } = module;
  const scopes = exportingScopes(resolver, module, name);
  // In a package of several files, each file's imports are its own.
  const bindings = scopes
    .flatMap((scope) => scope.bindings?.get(name) ?? [])
    .filter((found) => files.length === 1 || !isImport(found));
  const declared = flatMap(bindings, (binding) => evaluateBinding(resolver, binding, { reach }));
  if (declared.length > 0) return declared;
  if (from.adapter.submodules) {
    const inner = evaluateModule(resolver, specifier.endsWith(".") ? specifier + name : `${specifier}.${name}`, from);
    if (inner[0]?.kind === "module") return inner;
  }
  const [only] = files.length === 1 ? scopes : [];
  const passedOn = only ? openedBy(resolver, only, name, { reach }) : [];
  const whole = only?.file.exports?.bindings?.get("default");
  if (passedOn.length > 0 || !whole || name === "default") return passedOn;
  return resolver.guard(whole, name, () =>
    membersOf(resolver, evaluateBinding(resolver, whole, { reach }), name, from, { reach }),
  );
}
