import type { Expression, FileFacts, Member, RecordLiteral, Scope } from "../facts/model";
import { flatMap } from "../flat-map";
import { setByChain } from "./builders";
import { INVOKERS } from "./callbacks";
import { invoke } from "./calls";
import { overridingValues, classMember, externalBases } from "./classes";
import { isDefault, reconfigured, setByMethods, setByOptions } from "./elsewhere";
import { givenToField } from "./fields";
import { moduleMember, namespaceMember } from "./names";
import { assignedTo, recordMember } from "./records";
import type { Resolver } from "./resolver";
import { direct, isNull, symbol, through, UNRESOLVED } from "./values";
import type { Setting, Value, ValueOf } from "./values";

function objectMember(resolver: Resolver, object: ValueOf<"object">, name: string, { reach }: Setting): Value[] {
  const { scope, call, frames, caller } = object;
  const isTarget = (owner: Value): boolean => owner.kind === "object" && owner.call === call;
  const field = frames?.isSetter ? scope.bindings?.get(name) : undefined;
  const isChained = field !== undefined && setByChain(field, frames) !== undefined;
  const assigned =
    call && !isChained ? assignedTo(resolver, call.scope.file, name, isTarget, { reach, frames: caller }) : [];
  if (assigned.length > 0) {
    const mayChange = reach === "project" && assigned.some(isDefault);
    return mayChange
      ? [...assigned, ...setByOptions(resolver, object, name), ...setByMethods(resolver, object, name)]
      : assigned;
  }
  const given = call && !isChained ? givenToField(resolver, scope, call, name, { reach, frames: caller }) : undefined;
  if (given?.isSure) return given.values;
  const declared = [...classMember(resolver, scope, name, { reach, frames }), ...(given?.values ?? [])];
  if (call && reach === "project" && declared.some(isDefault)) declared.push(...reconfigured(resolver, object, name));
  const overriding = call ? [] : overridingValues(resolver, scope, name, declared, reach);
  const members = [...declared, ...overriding].flatMap((member) => {
    if (member.kind !== "definition") return [member];
    const bound = { ...member, self: object };
    return member.scope.isGetter ? invoke(resolver, bound, undefined, { reach }) : [bound];
  });
  return members.length > 0 ? members : inheritedFromLibrary(resolver, scope, name);
}

function inheritedFromLibrary(resolver: Resolver, scope: Scope, name: string): Value[] {
  const types = externalBases(resolver, scope).filter((path) => resolver.project.rules.knows(path));
  return types.length > 0 ? [instanceMember(direct({ kind: "instance", types }) as ValueOf<"instance">, name)] : [];
}

function instanceMember(receiver: ValueOf<"instance">, name: string): Value {
  return direct({ kind: "symbol", paths: receiver.types.map((type) => `${type}#${name}`), receiver });
}

function symbolMember(
  resolver: Resolver,
  owner: ValueOf<"symbol">,
  name: string,
  from: FileFacts,
  setting: Setting,
): Value[] {
  const { paths, receiver, typeArguments } = owner;
  const [path = ""] = paths;
  const declared = receiver ? [] : namespaceMember(resolver, path, name, from, setting);
  // Where a variable carried the class here, the call absorbs the place that named it.
  const site = owner.site && resolver.project.rules.match(path).length > 0 ? owner.site : undefined;
  if (declared.some(({ kind }) => kind !== "symbol") || (declared.length > 0 && !typeArguments && !site))
    return declared;
  if (from.adapter.transparentMembers?.includes(name)) return [owner];
  if (!path && !receiver) return [symbol(name)];
  const qualified = paths.map((prefix) => resolver.project.qualify(prefix, name));
  return [direct({ kind: "symbol", paths: qualified, receiver, typeArguments, site })];
}

export function memberOf(resolver: Resolver, owner: Value, name: string, from: FileFacts, setting: Setting): Value[] {
  if (owner.kind === "record" || owner.kind === "object") resolver.doubts++;
  switch (owner.kind) {
    case "symbol":
      return symbolMember(resolver, owner, name, from, setting);
    case "instance":
      return [instanceMember(owner, name)];
    case "module":
      return moduleMember(resolver, owner, name, setting);
    case "record":
      return recordMember(resolver, owner, name, setting);
    case "object":
      return objectMember(resolver, owner, name, setting);
    case "definition":
      if (owner.scope.kind === "function" && from.adapter.overloads && INVOKERS.includes(name)) return [owner];
      return classMember(resolver, owner.scope, name, { reach: setting.reach, frames: owner.frames });
    case "bytes":
      return /^(length|size|byteLength)$/i.test(name) ? [direct({ kind: "constant", value: owner.length })] : [];
    case "list":
      // A struct's initialiser, where its fields' names are not in sight.
      return from.language === "c" ? UNRESOLVED : [];
    case "unknown":
      return UNRESOLVED;
    default:
      return [];
  }
}

/** Empty if no owner has the member, which for an options object means that the default applies. */
export function membersOf(
  resolver: Resolver,
  owners: Value[],
  name: string,
  from: FileFacts,
  setting: Setting,
): Value[] {
  return flatMap(owners, (owner) => {
    const members = memberOf(resolver, owner, name, from, setting);
    if (members.length > 0) return through(owner, members);
    const constructs = owner.kind === "definition" && name === from.adapter.constructorMember;
    return constructs || from.adapter.transparentMembers?.includes(name) ? [owner] : [];
  });
}

/** Lists that are built from one another multiply, so past this many items the rest is `unknown`. */
const MAX_ITEMS = 1024;

/** The items of these lists, with those of the lists in them. Any other value is its own only item. */
export function itemsOf(resolver: Resolver, values: Value[], { reach }: Setting): Value[] {
  let room = MAX_ITEMS;
  const expand = (value: Value): Value[] => {
    if (room-- <= 0) return [];
    if (value.kind !== "list") return [value];
    const inner = { reach, frames: value.frames };
    const items = resolver.guard(value.items, value.frames, () =>
      flatMap(value.items, (item) => resolver.evaluate(item, inner)).flatMap(expand),
    );
    return through(value, items);
  };
  const items = flatMap(values, expand);
  return room < 0 ? [...items, ...UNRESOLVED] : items;
}

/** An empty literal is filled somewhere, but a call's empty keywords are just that. */
const isListed = ({ entries, scope }: RecordLiteral): boolean =>
  entries.length > 0 || scope.parameters?.some(({ rest }) => rest === "record") === true;

/** `otherwise` counts only where `first` may be missing. */
export function withFallback(resolver: Resolver, first: Expression, otherwise: Expression, setting: Setting): Value[] {
  const memberOrNull = (owner: Value, { name, scope }: Member): Value[] => {
    const members = membersOf(resolver, [owner], name, scope.file, setting);
    if (members.length > 0) return members;
    return owner.kind === "record" || isNull(owner)
      ? through(owner, [direct({ kind: "constant", value: null })])
      : UNRESOLVED;
  };
  if (first.kind === "index" && first.key.kind === "constant" && typeof first.key.value === "string") {
    const tables = resolver.evaluate(first.object, setting);
    const name = first.key.value;
    if (tables.length > 0 && tables.every((table) => table.kind === "record" && isListed(table.literal))) {
      return flatMap(tables, (table) => {
        const found = membersOf(resolver, [table], name, first.scope.file, setting);
        const isSure = found.length > 0 && found.every((value) => value.kind === "constant" && value.value);
        return isSure ? found : [...found, ...through(table, resolver.evaluate(otherwise, setting))];
      });
    }
  }
  const isOption = first.kind === "member" && (first.object.kind === "name" || first.object.kind === "parameter");
  // A default inside a parameter's pattern is a default parameter: with no callers, it is the value.
  const body =
    isOption && first.object.kind === "parameter" && setting.reach === "project" ? first.object.scope : undefined;
  if (body && resolver.callers(body).calls.length === 0) return resolver.evaluate(otherwise, setting);
  const owners = isOption ? resolver.evaluate(first.object, setting) : [];
  const isPlain = isOption && owners.every((owner) => owner.kind !== "symbol");
  const values = isPlain ? flatMap(owners, (owner) => memberOrNull(owner, first)) : resolver.evaluate(first, setting);
  const isEmpty = (value: Value): boolean => value.kind === "constant" && !value.value;
  const mayBeMissing = (value: Value): boolean =>
    isEmpty(value) || ["unknown", "instance", "symbol"].includes(value.kind) || first.kind === "index";
  const missing = values.filter(mayBeMissing);
  const defaults = missing.length > 0 ? resolver.evaluate(otherwise, setting) : [];
  const [only] = missing;
  return [
    ...values.filter((value) => !isEmpty(value)),
    ...(only && missing.length === 1 && isEmpty(only) ? through(only, defaults) : defaults),
  ];
}
