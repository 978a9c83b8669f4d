import { enclosing, UNKNOWN, type Call, type Expression, type Parameter, type Scope } from "../facts/model";
import { flatMap } from "../flat-map";
import { methodFrame } from "./builders";
import { areRelated, asInstanceOf, isSameClass, knownClass, lineageOf } from "./classes";
import { defaultOf, instantiationsOf } from "./declared-elsewhere";
import { dispatched, overriding } from "./dispatch";
import { extensionFor } from "./extensions";
import { reaching } from "./guards";
import { membersOf } from "./members";
import { moduleMember } from "./names";
import { argumentsTo, chooseOverloads } from "./overloads";
import type { Resolver } from "./resolver";
import { dependsOnCallers, enumLookup, isProjectClass, withType } from "./types";
import { direct, frameFor, isNull, orUnresolved, placeOf, Restriction, through, UNRESOLVED } from "./values";
import type { Frame, Setting, Value, ValueOf } from "./values";

const MAX_DELEGATIONS = 6;
/** Any other method that takes arguments, such as `drop(16)`, may return only a part of its receiver's bytes. */
const KEEPS_LENGTH = /update|digest|final|derive|compute|generate|^(toString|encode|decode|expect|map_err|context)$/i;

/** The constructors that a call of a class can run: its own, or the nearest that it inherits. */
export function constructorsFor(resolver: Resolver, owner: Scope, call: Call): Scope[] {
  const constructors = owner.constructors ?? lineageOf(resolver, owner).find((base) => base.constructors)?.constructors;
  return chooseOverloads(constructors ?? [], call);
}

function construct(resolver: Resolver, owner: Scope, call: Call, { frames: caller }: Setting): Value {
  let frames: Frame | undefined;
  let [target, site]: [Scope | undefined, Call | undefined] = [owner, call];
  for (let step = 0; target && site && step < MAX_DELEGATIONS; step++) {
    const scope: Scope | undefined = constructorsFor(resolver, target, site).find((other) => !frameFor(other, frames));
    if (!scope) break;
    frames = { scope, call: site, caller: frames ?? caller, next: frames };
    site = scope.delegate;
    const next: Value | undefined = site && resolver.callee(site).find(({ kind }) => kind === "definition");
    target = next?.kind === "definition" ? enclosing(next.scope, "class") : undefined;
  }
  return direct({ kind: "object", scope: anonymousClassOf(call) ?? owner, call, frames, caller });
}

/** The body of `new Base() { … }`, or of an enum's constant. */
function anonymousClassOf({ scope: { file }, start, end }: Call): Scope | undefined {
  if (file.text[end - 1] !== "}") return undefined;
  return file.classes.find((scope) => !scope.name && scope.end === end && scope.start > start);
}

/** A method that only names a choice, which is what subclasses override to choose differently. */
const isChoice = (value: Value): boolean =>
  (value.kind === "constant" && typeof value.value !== "boolean") ||
  (value.kind === "symbol" && !value.receiver) ||
  (value.kind === "instance" && value.call?.args.length === 0 && !value.derived);

/** What a function of the project returns. A getter has no call. */
export function invoke(
  resolver: Resolver,
  named: ValueOf<"definition">,
  call: Call | undefined,
  setting: Setting,
): Value[] {
  const { reach } = setting;
  const target = reach === "type" ? named : dispatched(resolver, named, call);
  const { scope, self } = target;
  const { returns, returnType, parent, parameters } = scope;
  if (returnType && reach === "type") return withType(resolver, UNRESOLVED, returnType, setting);
  const frames = call ? methodFrame({ scope, call, caller: setting.frames, self, next: target.frames }) : target.frames;
  const values = resolver.guard(scope, call, () => {
    const own = flatMap(returns ?? [], (result) => resolver.evaluate(result, { reach, frames }));
    const mayBeOverridden = !returns || (!parameters && own.every(isChoice));
    const others = reach === "project" && mayBeOverridden ? overriding(resolver, target, call) : [];
    const overridden = flatMap(others, (other) => through(other, invoke(resolver, other, call, setting)));
    if (!returns) return orUnresolved(overridden);
    if (others.length === 0) return own;
    const inherits = new Restriction(
      others.map((other) => other.scope.parent),
      false,
    );
    return [...through({ trace: [], given: [[parent, inherits]] }, own), ...overridden];
  });
  // A null among other results stands for a failure. Alone, it is the answer, as in an enum's empty field.
  const isPartlyNull = values.some(isNull) && !(values.every(isNull) && self?.kind === "object" && self.call);
  if (isPartlyNull) resolver.doubts++;
  const useful = isPartlyNull ? orUnresolved(values.filter((value) => !isNull(value))) : values;
  const traced = reach === "type" ? useful : through({ trace: [placeOf(scope.file, scope.start)], given: [] }, useful);
  return returnType ? withType(resolver, traced, returnType, setting) : traced;
}

function libraryResult(resolver: Resolver, callee: ValueOf<"symbol">, call: Call, { frames }: Setting): Value {
  const { paths, receiver } = callee;
  const matches = flatMap(paths, (path) => resolver.project.rules.match(path));
  // Builders return themselves, and a generator's product has its parameters, so a result stays tied to its receiver.
  if (matches.length === 0 && receiver?.kind === "instance") {
    // Go's `Sum(nil)` is given nothing to cut by.
    const hasArguments = call.args.some(({ value }) => value.kind !== "constant" || value.value !== null);
    const mayBeCut = receiver.mayBeCut || (hasArguments && !KEEPS_LENGTH.test(call.name));
    return { ...receiver, derived: true, via: call, mayBeCut };
  }
  const declared = flatMap(matches, ({ module, rules }) =>
    flatMap(rules, ({ returns }) => (returns ? [module ? `${module}.${returns}` : returns] : [])),
  );
  // A static factory, such as `RSA.Create()`, is taken to return its own type.
  const owners = call.form === "new" ? [] : paths.map((path) => path.replace(/[.#][^.#]*$/, ""));
  const types = [
    ...new Set([...declared, ...paths, ...owners, ...(receiver?.kind === "instance" ? receiver.types : [])]),
  ];
  return direct({ kind: "instance", types: types.slice(0, 8), call, callee, frames });
}

/** The functions and classes among `callees` that suit the call's arguments, and every other value. */
export function applicable(resolver: Resolver, callees: Value[], call: Call): Value[] {
  if (callees.every(({ kind }) => kind !== "module" && kind !== "definition")) return callees;
  const values = flatMap(callees, (callee) =>
    callee.kind === "module" ? orUnresolved(moduleMember(resolver, callee, "default", { reach: "type" })) : [callee],
  );
  const functions = flatMap(values, (value) =>
    value.kind === "definition" && value.scope.kind === "function" ? [value.scope] : [],
  );
  const chosen = chooseOverloads(functions, call);
  return values.filter(
    (value) => value.kind !== "definition" || value.scope.kind !== "function" || chosen.includes(value.scope),
  );
}

function enumValues(resolver: Resolver, literals: Expression, { args: [given] }: Call, setting: Setting): Value[] {
  return flatMap(given ? resolver.evaluate(given.value, setting) : [], (value) =>
    value.kind === "constant" ? value : through(value, resolver.evaluate(literals)),
  );
}

export function evaluateCall(resolver: Resolver, call: Call, setting: Setting): Value[] {
  const constants = enumLookup(resolver, call, setting);
  if (constants) return constants;
  // Each link of a builder's chain would otherwise work out all the links before it again.
  const isLink = call.callee.kind === "member" && call.callee.object.kind === "call";
  const isShared = isLink && setting.reach === "type" && !setting.frames;
  const found = isShared ? resolver.callee(call) : resolver.evaluate(call.callee, setting);
  if (found.length === 0) return found;
  const callees = orUnresolved(applicable(resolver, found, call));
  const isDefined = (callee: Value): boolean =>
    callee.kind === "definition" ||
    (callee.kind === "symbol" && callee.paths.some((path) => resolver.project.rules.match(path).length > 0));
  if (call.meaning && !callees.some(isDefined)) return resolver.evaluate(call.meaning, setting);
  const isUnknown = setting.reach === "project" && callees.every(({ kind }) => kind === "unknown");
  const extension = isUnknown ? extensionFor(resolver, call) : undefined;
  if (extension) return invoke(resolver, { kind: "definition", scope: extension, trace: [], given: [] }, call, setting);
  return flatMap(callees, (callee) => {
    if (callee.kind === "symbol") return through(callee, [libraryResult(resolver, callee, call, setting)]);
    if (callee.kind !== "definition") return through(callee, UNRESOLVED);
    // `Digest(name)` looks up one of an enum's values.
    if (callee.scope.literals && call.args.length === 1)
      return through(callee, enumValues(resolver, callee.scope.literals, call, setting));
    if (callee.scope.kind === "class") return through(callee, [construct(resolver, callee.scope, call, setting)]);
    return through(callee, resultsOf(resolver, callee, call, setting));
  });
}

function resultsOf(resolver: Resolver, callee: ValueOf<"definition">, call: Call, setting: Setting): Value[] {
  const work = (): Value[] => resolver.finishing(() => invoke(resolver, callee, call, setting));
  const { returnType } = callee.scope;
  if (!returnType || setting.reach === "type" || !isProjectClass(resolver, returnType)) return work();
  // Its class alone gives the defaults, which the function that was passed over may have replaced.
  const passedOver = (): Value[] => [...withType(resolver, UNRESOLVED, returnType, setting), ...UNRESOLVED];
  return resolver.unlessCostly(callee.scope, work) ?? passedOver();
}

/** `size` in `name, size := choose()`. A library's later results are not followed. */
export function evaluateLaterResult(resolver: Resolver, call: Call, position: number, setting: Setting): Value[] {
  // Nearly every such value is an error or a flag, and asking for its type would parse the callee's file.
  if (setting.reach === "type") return UNRESOLVED;
  return flatMap(orUnresolved(resolver.evaluate(call.callee, setting)), (callee) => {
    const results = callee.kind === "definition" ? callee.scope.laterReturns?.[position - 1] : undefined;
    if (callee.kind !== "definition" || !results) return UNRESOLVED;
    const { scope, self } = callee;
    const inner = {
      ...setting,
      frames: methodFrame({ scope, call, caller: setting.frames, self, next: callee.frames }),
    };
    const values = resolver.guard(results, call, () => flatMap(results, (result) => resolver.evaluate(result, inner)));
    const step = { trace: [placeOf(scope.file, scope.start)], given: [] };
    return through(callee, through(step, orUnresolved(values.filter((value) => !isNull(value)))));
  });
}

/** The expression that a call passes for a parameter, or undefined if it passes none. */
function argumentFor(call: Call, { index, name, rest, scope }: Parameter): Expression | undefined {
  const positional = argumentsTo(scope, call).filter((argument) => argument.name === undefined);
  if (rest === "list") return { kind: "list", items: positional.slice(index).map(({ value }) => value) };
  if (rest === "record")
    return { kind: "record", entries: call.args.filter(({ name, spread }) => name ?? spread), scope };
  const named = call.args.find((argument) => argument.name === name);
  if (named) return named.value;
  return positional.slice(0, index + 1).some(({ spread }) => spread) ? UNKNOWN : positional[index]?.value;
}

/** What `f(*args, **options)` passes: an item or an entry of what is spread. Undefined if that is out of sight. */
function unpacked(resolver: Resolver, call: Call, parameter: Parameter, setting: Setting): Value[] | undefined {
  const { index, name, scope, fallback } = parameter;
  const unnamed = call.args.filter((argument) => argument.name === undefined);
  const start = unnamed.findIndex(({ spread }) => spread);
  const spread = unnamed.slice(start);
  if (start < 0 || start > index || !spread.every((argument) => argument.spread)) return undefined;
  const packs = spread.map(({ value }) => resolver.evaluate(value, setting));
  if (packs.flat().some(({ kind }) => kind !== "list" && kind !== "record")) return undefined;
  const found: Value[] = [];
  let missing = UNRESOLVED;
  for (const [position, pack] of packs.entries()) {
    const lacking = pack.filter((source) => {
      if (source.kind !== "list") {
        const entries = membersOf(resolver, [source], name, scope.file, setting);
        found.push(...entries);
        return entries.length === 0;
      }
      const item = position === 0 ? source.items[index - start] : UNKNOWN;
      if (item) found.push(...through(source, resolver.evaluate(item, { ...setting, frames: source.frames })));
      return !item;
    });
    missing = flatMap(lacking, (source) => through(source, missing));
  }
  const defaults = fallback && missing.length > 0 ? resolver.evaluate(fallback, { reach: setting.reach }) : UNRESOLVED;
  return [...found, ...flatMap(missing, (route) => through(route, defaults))];
}

function passedBy(resolver: Resolver, call: Call, parameter: Parameter, setting: Setting): Value[] {
  const argument = argumentFor(call, parameter);
  const spread = argument === UNKNOWN && setting.reach !== "type" && unpacked(resolver, call, parameter, setting);
  if (spread) return through({ trace: [placeOf(call.scope.file, call.nameStart)], given: [] }, spread);
  const passed = argument ? resolver.evaluate(argument, setting) : [];
  const { scope } = parameter;
  const trace = setting.reach === "type" ? [] : [placeOf(call.scope.file, call.nameStart)];
  if (argument) return through({ trace, given: [] }, passed);
  const fallback = defaultOf(resolver, parameter);
  // Another constructor is meant, or a field's initialiser that stands elsewhere.
  const isGuessed = scope.isConstructor && parameter.fallback === UNKNOWN && scope.file.language === "cpp";
  if (isGuessed && (fallback === UNKNOWN || call.scope.kind === "class")) return [];
  if (!fallback) return [direct({ kind: "constant", value: null })];
  const defaults = resolver.evaluate(fallback, { reach: setting.reach });
  return through({ trace: [...trace, placeOf(scope.file, scope.start)], given: [] }, defaults);
}

const isDelegation = (call: Call): boolean => enclosing(call.scope, "function")?.delegate === call;

/** Whether a call of a base's constructor can be making an object of this class. */
function mayBuild(resolver: Resolver, call: Call, known: Scope): boolean {
  const from = isDelegation(call) ? enclosing(call.scope, "class") : undefined;
  if (from) return areRelated(resolver, from, known);
  return resolver
    .callee(call)
    .some(
      (callee) =>
        callee.kind !== "definition" ||
        callee.scope.kind !== "class" ||
        lineageOf(resolver, callee.scope).some((base) => isSameClass(base, known)),
    );
}

function templateArguments(resolver: Resolver, parameter: Parameter, reach: Setting["reach"]): Value[] {
  const { calls, complete } = instantiationsOf(resolver, parameter.scope);
  const passed = flatMap(calls, (call) =>
    resolver.guard(parameter, call, () =>
      through({ trace: [], given: [[parameter.scope, call]] }, passedBy(resolver, call, parameter, { reach })),
    ),
  );
  return complete ? orUnresolved(passed) : [...passed, ...UNRESOLVED];
}

export function evaluateParameter(resolver: Resolver, parameter: Parameter, { frames, reach }: Setting): Value[] {
  const { scope, type } = parameter;
  if (scope.kind === "class") return reach === "type" ? UNRESOLVED : templateArguments(resolver, parameter, reach);
  const frame = frameFor(scope, frames);
  if (frame?.call) return passedBy(resolver, frame.call, parameter, { reach, frames: frame.caller });
  if (reach === "type" && type) return UNRESOLVED;
  resolver.doubts++;
  const isWide = dependsOnCallers(resolver, parameter);
  // A constructor keeps what it is given, so its own file's callers are worth a look.
  if (!isWide && !(scope.isConstructor && reach === "project")) return UNRESOLVED;
  const { calls, callbacks, complete } = resolver.callers(
    scope,
    isWide && reach === "project" && type?.kind !== "bytes" ? "project" : "file",
  );
  const owner = scope.isConstructor ? enclosing(scope, "class") : undefined;
  const known = owner && knownClass(resolver, owner, frames);
  const own = known ? calls.filter((call) => mayBuild(resolver, call, known)) : calls;
  const passed = flatMap(own, (call) =>
    resolver.guard(parameter, call, () => {
      const caller = known && isDelegation(call) ? asInstanceOf(resolver, known, { reach }) : { reach };
      const values = reaching(resolver, call, passedBy(resolver, call, parameter, caller), caller);
      // A recursive call continues its caller's case; it is not another one.
      return enclosing(call.scope, "function") === scope
        ? values
        : through({ trace: [], given: [[scope, call]] }, values);
    }),
  );
  for (const { call, frames: handOff } of callbacks) {
    const values = resolver.guard(parameter, call, () =>
      passedBy(resolver, call, parameter, { reach, frames: handOff }),
    );
    passed.push(...through({ trace: [], given: [[scope, call]] }, values));
  }
  const isCalled = callbacks.length > 0 || own.some((call) => enclosing(call.scope, "function") !== scope);
  if (isCalled) return complete ? passed : [...passed, ...UNRESOLVED];
  const fallback = defaultOf(resolver, parameter);
  const defaults = fallback ? resolver.evaluate(fallback, { reach }) : [];
  const settles = defaults.filter((value) => !isNull(value) && !isEmptyRecord(value));
  const usual = orUnresolved(through({ trace: [placeOf(scope.file, scope.start)], given: [] }, settles));
  return [...passed, ...usual, ...(settles.length > 0 && isEntryPoint(scope) ? UNRESOLVED : [])];
}

const ENTRY_DECORATOR = /^\s*@[\w.]+\.(get|post|put|patch|route|command|option|argument|task)\b.*\s*$/m;
const MAX_DECORATORS_LENGTH = 400;

/** A route or a command, whose arguments come from its user. */
function isEntryPoint({ file, start }: Scope): boolean {
  const before = file.text.slice(Math.max(start - MAX_DECORATORS_LENGTH, 0), start);
  return ENTRY_DECORATOR.test(/(^[ \t]*@.*\r?\n)+[ \t]*(?![^])/m.exec(before)?.[0] ?? "");
}

/** `options = {}` says nothing of what callers outside the repository pass. */
const isEmptyRecord = (value: Value): boolean => value.kind === "record" && value.literal.entries.length === 0;

/** A keyword argument, or that field of a trailing options object. Empty if it is absent. */
export function keywordValues(resolver: Resolver, call: Call, name: string, setting: Setting): Value[] {
  const named = call.args.find((argument) => argument.name === name);
  if (named) return resolver.evaluate(named.value, setting);
  const unnamed = call.args.filter((argument) => argument.name === undefined);
  // `**options` may stand before other keywords.
  const first = unnamed.findLastIndex(({ spread }) => !spread) + 1;
  const isOptions = first === unnamed.length && call.args.at(-1)?.value.kind === "record" && !call.args.at(-1)?.name;
  return flatMap(unnamed.slice(isOptions ? -1 : first), ({ value }) =>
    membersOf(resolver, resolver.evaluate(value, setting), name, call.scope.file, setting),
  );
}
