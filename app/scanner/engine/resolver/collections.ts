// A list or a map holds what it was made with, and what its file puts in later.
import { isNamedKey, keyName } from "../facts/meanings";
import { ANY_KEY, UNKNOWN, type Argument, type Binding, type Call, type Expression } from "../facts/model";
import { flatMap } from "../flat-map";
import { isRewritten } from "./changed";
import { lexicalBinding } from "./names";
import type { Resolver } from "./resolver";
import type { Value } from "./values";

const MAX_ADDITIONS = 200;
const ADDS_ITEM = /^(add|append|push|push_back|emplace_back|unshift|addAll|AddRange|extend|insert)$/i;
const ADDS_ENTRY =
  /^(put|putIfAbsent|replace|setProperty|set|store|setdefault|insert|insert_or_assign|emplace|Add|TryAdd)$/;
const ADDS_ENTRIES = /^(update|putAll|merge!)$/;
const COMPUTES_ENTRY = /^(compute(IfAbsent|IfPresent)?|replaceAll|AddOrUpdate)$/;
const CONTAINER = /(Map|Dict|Dictionary|Hashtable|List|Set|Vec|Vector)(Of)?$|^(dict|list|set|mapOf)$/;

interface Additions {
  items: Expression[];
  entries: Argument[];
  /** `table[key] = value` stands somewhere, with a number or a run-time key. */
  isOverwritten: boolean;
}

const NO_ADDITIONS: Additions = { items: [], entries: [], isOverwritten: false };
const ANY_ENTRY: Argument = { name: ANY_KEY, key: UNKNOWN, value: UNKNOWN };
/** What follows a table's name where it is assigned under a key that is neither plain text nor a constant's name. */
const UNNAMED_WRITE =
  /\[(?!\s*(?:"[^"$#{]*"|'[^']*'|:\w+|(?:\w+(?:\.|::))*[A-Z]\w+)\s*\])(?:[^[\]\n]|\[[^[\]\n]*\])+\]\s*(?:\|\||\?\?)?=(?![=>~])/y;

function entryOf(key: Expression, value: Expression): Argument {
  const isWritten = key.kind === "constant" || (key.kind !== "call" && isNamedKey(key));
  return isWritten ? { name: keyName(key), value } : { name: ANY_KEY, key, value };
}

/** A list of names may get another in any place. One of numbers is data, whose length alone counts. */
function overwritten(item: Expression): Expression {
  const isName = item.kind === "constant" ? typeof item.value === "string" : item.kind === "member";
  return isName ? { kind: "choice", options: [item, UNKNOWN] } : item;
}

/** `new HashMap<>()`, `Vec::new()` and the like. */
function isNewContainer(value: Expression | undefined): boolean {
  if (value?.kind === "typed") return isNewContainer(value.value);
  if (value?.kind !== "call" || value.args.some((argument) => argument.value.kind !== "constant")) return false;
  const owner = value.callee.kind === "member" && value.name === "new" ? value.callee.object : undefined;
  return CONTAINER.test(owner?.kind === "name" ? owner.name : value.name);
}

function actsOn({ callee }: Call, binding: Binding): boolean {
  const object = callee.kind === "member" ? callee.object : undefined;
  if (object?.kind === "name") return lexicalBinding(object) === binding;
  return object?.kind === "member" && object.name === binding.name && binding.scope.kind === "class";
}

/** C's `char *names[2] = {…}` */
function isDeclaration({ scope, assignments: [first] }: Binding, offset: number): boolean {
  return first !== undefined && scope.start + offset >= first.start && scope.start + offset < first.end;
}

function additionsTo(binding: Binding): Additions {
  const { name, scope } = binding;
  const text = scope.file.text.slice(scope.start, scope.end);
  const methods = new Set<string>();
  let isOverwritten = false;
  const next = /\[|(?:\.|->)(\w+!?)\(/y;
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
    next.lastIndex = UNNAMED_WRITE.lastIndex = at + name.length;
    isOverwritten ||= UNNAMED_WRITE.test(text) && !/\w/.test(text.charAt(at - 1)) && !isDeclaration(binding, at);
    const found = next.exec(text);
    const method = found?.[1];
    isOverwritten ||= method !== undefined && COMPUTES_ENTRY.test(method);
    if (found && (!method || [ADDS_ITEM, ADDS_ENTRY, ADDS_ENTRIES].some((adds) => adds.test(method)))) {
      methods.add(method ?? ANY_KEY);
    }
  }
  const additions: Additions = { items: [], entries: [], isOverwritten };
  const calls = [...methods]
    .flatMap((method) => scope.file.calls.get(method) ?? [])
    .filter((call) => actsOn(call, binding));
  for (const { name: method, args } of calls.slice(0, MAX_ADDITIONS)) {
    const [first, second] = args.map(({ value }) => value);
    if (first && second && (method === ANY_KEY || ADDS_ENTRY.test(method))) {
      additions.entries.push(entryOf(first, second));
    } else if (ADDS_ENTRIES.test(method)) additions.entries.push(...(first?.kind === "record" ? first.entries : args));
    else if (first && ADDS_ITEM.test(method)) additions.items.push(second ?? first);
  }
  if (calls.length > MAX_ADDITIONS) additions.isOverwritten = true;
  for (const { callee, args } of text.includes(`assign(${name},`) ? (scope.file.calls.get("assign") ?? []) : []) {
    const [target, ...sources] = args.map(({ value }) => value);
    if (callee.kind !== "member" || target?.kind !== "name" || lexicalBinding(target) !== binding) continue;
    additions.entries.push(...sources.map((value) => ({ value })));
  }
  return additions;
}

/** The parameters that a variable is passed to. Another file's function is looked at only if `isWide`. */
function parametersGiven(resolver: Resolver, binding: Binding, isWide: boolean): Binding[] {
  const { name, scope } = binding;
  const passed = new RegExp(String.raw`\b(\w+)\((?:[^()\n]{0,120}, ?)?${name.replace(/\W/g, "\\$&")}[,)]`, "g");
  const text = scope.file.text.slice(scope.start, scope.end);
  if (!text.includes(`${name},`) && !text.includes(`${name})`)) return [];
  const callees = Array.from(text.matchAll(passed), ([, callee = ""]) => callee);
  return flatMap([...new Set(callees)], (callee) => {
    const { methods = [], assignments = [] } = lexicalBinding({ name: callee, scope }) ?? {};
    const own = [...methods, ...assignments.flatMap(({ value }) => (value.kind === "definition" ? value.scope : []))];
    return flatMap(own.length > 0 || isWide ? (scope.file.calls.get(callee) ?? []) : [], (call) => {
      const index = call.args.findIndex(({ value }) => value.kind === "name" && lexicalBinding(value) === binding);
      if (index < 0) return [];
      const bodies =
        own.length > 0
          ? own
          : flatMap(resolver.callee(call), (value) => (value.kind === "definition" ? [value.scope] : []));
      return flatMap(bodies, ({ bindings, parameters }) => bindings?.get(parameters?.[index]?.name ?? "") ?? []);
    });
  });
}

/** Tables of numbers are data, and are many. */
function holdsNames({ assignments: [first] }: Binding): boolean {
  const value = first?.value.kind === "typed" ? first.value.value : first?.value;
  const item = value?.kind === "list" ? value.items[0] : undefined;
  return value?.kind !== "bytes" && !(item?.kind === "constant" && typeof item.value === "number");
}

/** A literal that spells out a name, which would mislead if something replaced it unseen. */
function spellsName({ assignments: [first] }: Binding): boolean {
  const written = first?.value.kind === "typed" ? first.value.value : first?.value;
  const value = (written?.kind === "call" && written.meaning) || written;
  const items =
    value?.kind === "list" ? value.items : value?.kind === "record" ? value.entries.map((entry) => entry.value) : [];
  return items.some((item) => item.kind === "constant" && typeof item.value === "string");
}

/** With what functions put in when they are handed the collection. */
function allAdditionsTo(resolver: Resolver, binding: Binding): Additions {
  const { project } = resolver;
  const parts = [...new Set([binding, ...parametersGiven(resolver, binding, spellsName(binding))])].map(additionsTo);
  return {
    items: flatMap(parts, ({ items }) => items),
    entries: flatMap(parts, ({ entries }) => entries),
    isOverwritten:
      parts.some(({ isOverwritten }) => isOverwritten) || (holdsNames(binding) && isRewritten(project, binding)),
  };
}

/** A variable's values, with what is added to them if they are collections. */
export function withAdditions(resolver: Resolver, binding: Binding, values: Value[]): Value[] {
  const [first] = binding.assignments;
  const isNew = isNewContainer(first?.value);
  const isCollection = ({ kind }: Value): boolean => kind === "list" || kind === "record";
  if (!first || binding.hoisted || binding.name === "" || (!isNew && !values.some(isCollection))) return values;
  const additions = resolver.memo("additions", binding, NO_ADDITIONS, () => allAdditionsTo(resolver, binding));
  const { items, entries, isOverwritten } = additions;
  if (items.length + entries.length === 0 && !isOverwritten) return values;
  const added = isOverwritten ? [...entries, ANY_ENTRY] : entries;
  // A row is told by its table's identity, so each table is extended once.
  const extended = <Result>(base: object, make: () => Result): Result => {
    const known = resolver.memo("extended", binding, undefined, () => new Map<object, Result>());
    const result = known?.get(base) ?? make();
    known?.set(base, result);
    return result;
  };
  return flatMap(values, (value): Value => {
    const { trace, given } = value;
    const isEmpty = (isNew && !isCollection(value)) || (value.kind === "list" && value.items.length === 0);
    if (isEmpty && entries.length > 0) {
      return {
        kind: "record",
        literal: extended(entries, () => ({
          kind: "record",
          entries: added.filter(({ key }) => !key),
          added: added.filter(({ key }) => key),
          scope: first.scope,
        })),
        trace,
        given,
      };
    }
    if (value.kind === "list") {
      const all = (): Expression[] =>
        [...value.items, ...items].map((item) => (isOverwritten ? overwritten(item) : item));
      return { ...value, items: extended(value.items, all) };
    }
    if (isEmpty && items.length > 0) return { kind: "list", items, trace, given };
    if (value.kind !== "record") return value;
    const { literal } = value;
    const origin = literal.origin ?? literal;
    return {
      ...value,
      literal: extended(literal, () => ({ ...literal, origin, added: [...(literal.added ?? []), ...added] })),
    };
  });
}
