import type { Node } from "web-tree-sitter";
import { contextOf } from "~/scanner/results/context";
import { ARGUMENTS, CHOICES, CLASSES, MEMBERS, NAMES, SUBSCRIPTS, WRAPPERS } from "../syntax/node-types";
import {
  ancestor,
  type Call,
  callOf,
  field,
  isBlank,
  keyOf,
  lastName,
  parts,
  type Site,
  statementOf,
  valueOf,
  words,
} from "../syntax/nodes";
import { isEmptyCollection, isSkeleton, outerMapOf, slotsTo } from "../syntax/nesting";
import { roleOf } from "../syntax/roles";
import { wholeUse } from "../syntax/scopes";
import { textWithSources, type Variable } from "../syntax/variables";
import type { Write } from "../syntax/writes";
import type { Workspace } from "../workspace";
import { isOfKind, originsOfWrite } from "./libraries";
import { callersOf, holderAt } from "./members";
import { resultsOf } from "./results";
import { classAround } from "./types";
import { COPIES, EMPTY_COLLECTIONS, NAMESPACES, PERSISTED_TYPE, RUNNERS, WORDS } from "./vocabulary";

const WRITTEN_WHOLE =
  /(?:dumps?|stringify|vars|asdict|writeObject|[sS]erialize\w*|toJson|writeValue\w*)\((?:self\.|this\.)?(\w+)(?:\.__dict__)?[,)]|\b(\w+)\.__dict__/g;

const DEFINITION = /\b(?:def|function) (\w+)\(([^()]{0,200})\)/g;

const WRITES_DATACLASSES =
  /\b(asdict|astuple|__dict__|pickle|orjson|pydantic|fastapi|marshmallow|cattrs|msgspec|jsonify)\b/;

const PROCESS_STATE = /^((st|streamlit)\.session_state|sys\.modules)$/;

const MAX_DEPTH = 3;

type Storage = "text" | "list" | "keyed";

/** The variable under `&buffer[2]`, `hex + 2 * i` or `cache.lock().unwrap()`. */
export function baseOf(node: Node): Node {
  const call = callOf(node);
  if (
    call?.receiver &&
    /^(lock|unwrap|borrow(_mut)?|write|read|data|as_mut\w*|begin|append|Append|get_mut|unwrap_or_else|expect)$/.test(
      call.name,
    )
  )
    return baseOf(call.receiver);
  const outer = outerMapOf(node);
  if (outer) return baseOf(outer);
  const isOffset = node.type === "binary_expression" || SUBSCRIPTS.has(node.type);
  const inner = isOffset
    ? parts(node)[0]
    : WRAPPERS.has(node.type) || /^(argument|declaration_expression)$/.test(node.type)
      ? (field(node, "value") ?? parts(node).at(-1))
      : undefined;
  return inner ? baseOf(inner) : node;
}

/** The types that a variable is declared with. */
export function declaredTypeOf(workspace: Workspace, site: Site): string {
  const writes = holderAt(workspace, site)?.writes ?? [];
  // C# declares a primary constructor's parameters in the head of the class.
  const head = writes.length === 0 && site.file.endsWith(".cs") ? ancestor(site.node, CLASSES) : undefined;
  const parameters = head?.namedChildren.find(({ type }) => type === "parameter_list")?.namedChildren;
  const parameter = parameters?.find((node) => field(node, "name")?.text === site.node.text);
  if (parameter) return field(parameter, "type")?.text ?? "";
  return writes
    .flatMap(({ holder, declares }) => {
      const declaration = /declarator$/.test(holder.type) && !field(holder, "type") ? holder.parent : holder;
      return (declares && declaration && field(declaration, "type")?.text) || [];
    })
    .join(" ");
}

export function isKeyValueServer(workspace: Workspace, file: string, { receiver }: Call): boolean {
  if (!receiver) return false;
  const site = { file, node: receiver };
  return WORDS.keyValueServer.test(words(`${textWithSources(workspace, site, 1)} ${declaredTypeOf(workspace, site)}`));
}

const labelOf = (argument: Node): string | undefined =>
  ARGUMENTS.has(argument.type) ? field(argument, "name")?.text : undefined;

/** In `to_thread(work, a, b)` the function's arguments follow its name. */
function argumentsOfRunner(name: Node): Node[] {
  const role = roleOf(wholeUse(name));
  const isRun = role.kind === "argument" && RUNNERS.get(role.call.name) === role.index;
  return isRun ? role.call.args.slice(role.index + 1) : [];
}

/** What callers pass for a parameter, by its name or at its position. */
export function argumentsFor(workspace: Workspace, { file, node, parameter }: Write): Site[] {
  if (!parameter) return [];
  return callersOf(workspace, { file, node: parameter.definition }).flatMap((reference) => {
    const args = reference.call?.args ?? argumentsOfRunner(reference.node);
    const argument =
      args.find((other) => labelOf(other) === node.text) ??
      args.filter((other) => !labelOf(other))[parameter.index] ??
      args.find(({ type }) => /splat|spread/.test(type));
    return argument ? [{ file: reference.file, node: valueOf(argument) }] : [];
  });
}

/** Whether every caller leaves a parameter to its default, which is nothing. */
export function isAlwaysLeftOut(workspace: Workspace, write: Write): boolean {
  const { file, node, parameter } = write;
  const fallback = node.parent && field(node.parent, "value", "right");
  if (!parameter || !fallback || !isBlank(fallback)) return false;
  const callers = callersOf(workspace, { file, node: parameter.definition });
  return callers.length > 0 && callers.every(({ call }) => call) && argumentsFor(workspace, write).length === 0;
}

const kindOf = (text: string): Storage | undefined => {
  const outer = text
    .replace(/\b(Mutex|RwLock|RefCell|Arc|Rc|Lazy\w*|synchronized\w+)(::new)?[(<]/g, "")
    .replace(/(?<=\w)<.*>|(?<=map)\[.*/s, "[");
  return EMPTY_COLLECTIONS.find(([, pattern]) => pattern.test(outer))?.[0];
};

/** Some of the collection's own elements, as in `recent = recent.filter(…)`. */
function isPartOf(value: Node, collection: string): boolean {
  if (value.text === collection) return true;
  const call = callOf(value);
  const [first, second] = call
    ? [call.receiver && !NAMESPACES.test(call.receiver.text) ? call.receiver : call.args[0]]
    : parts(value);
  const keepsElements = call
    ? COPIES.test(call.name) || /^(slice|items|entries|fromEntries|Map|OrderedDict|deque)$/.test(call.name)
    : SUBSCRIPTS.has(value.type)
      ? second?.type === "slice"
      : /^(array|spread_element)$/.test(value.type) && !second;
  if (keepsElements) return first !== undefined && isPartOf(first, collection);
  const [element, loop, ...rest] = value.type.endsWith("_comprehension") ? parts(value) : [];
  if (!element || !loop || rest.some(({ type }) => type !== "if_clause")) return false;
  return (
    field(loop, "right")?.text.replace(/\.items\(\)$/, "") === collection &&
    words(element.text) === words(field(loop, "left")?.text ?? "")
  );
}

/** The values of `a if test else b`, `test ? a : b` or `a ?? b`. */
function branchesOfChoice(value: Node): Node[] | undefined {
  const condition = CHOICES.has(value.type) ? (field(value, "condition") ?? parts(value)[1]) : undefined;
  const isFallback = /^(or|\|\||\?\?)$/.test(field(value, "operator")?.text ?? "");
  return condition || isFallback ? parts(value).filter(({ id }) => id !== condition?.id) : undefined;
}

/** What a call of this folder's function gives. A constructor gives its own object. */
const collectionsGivenBy = (workspace: Workspace, site: Site): Site[] =>
  /^(new|[A-Z])/.test(site.node.text) || !callOf(site.node) ? [] : resultsOf(workspace, site);

/** The variables that an expression may be another name for. */
export function aliasesOf(workspace: Workspace, { file, node }: Site, isResult = false): Site[] {
  const branches = branchesOfChoice(node);
  if (branches) return branches.flatMap((branch) => aliasesOf(workspace, { file, node: branch }, isResult));
  const base = baseOf(node);
  if (NAMES.has(base.type) || MEMBERS.has(base.type))
    return isBlank(base) ? [] : [{ file, node: slotsTo(node).length > 0 ? node : base }];
  const results = isResult ? [] : collectionsGivenBy(workspace, { file, node });
  return results
    .filter((result) => storageOf(workspace, result))
    .flatMap((result) => aliasesOf(workspace, result, true));
}

/** The kind that these agree on being one of: none if any is unknown. */
function firstOf(kinds: (Storage | "blank" | undefined)[]): Storage | "blank" | undefined {
  return kinds.includes(undefined) ? undefined : (kinds.find((kind) => kind !== "blank") ?? "blank");
}

export function storageOfWrite(workspace: Workspace, write: Write, depth: number): Storage | undefined | "blank" {
  const { file, holder, value, parameter } = write;
  if (isOfKind("memory", originsOfWrite(workspace, write))) return "keyed";
  // A Go receiver whose type embeds a map.
  if (parameter?.index === -1)
    return new RegExp(`type ${lastName(holder.text)} (struct {\\s*sync\\.Map|map\\[)`).test(workspace.text(file) ?? "")
      ? "keyed"
      : undefined;
  const folding = parameter?.index === 0 ? callOf(parameter.definition.parent?.parent) : undefined;
  const start = folding?.name === "reduce" ? folding.args[1] : undefined;
  if (start) return storageOfWrite(workspace, { ...write, parameter: undefined, value: start }, depth);
  if (parameter) {
    if (depth >= MAX_DEPTH) return undefined;
    const passed = argumentsFor(workspace, write);
    const [first] = passed;
    const isKnown = (site: Site): Storage | undefined => storageOf(workspace, site, depth + 1);
    if (!first) return isAlwaysLeftOut(workspace, write) ? "blank" : undefined;
    return passed.every(isKnown) ? isKnown(first) : undefined;
  }
  const declaration = /declarator$/.test(holder.type) ? (holder.parent ?? holder) : holder;
  const declared = write.declares ? kindOf(field(declaration, "type")?.text ?? "") : undefined;
  if (!value || isBlank(value)) return declared ?? (value ? (kindOf(value.text) ?? "blank") : "blank");
  const branches = branchesOfChoice(value);
  if (branches) return firstOf(branches.map((branch) => storageOfWrite(workspace, { ...write, value: branch }, depth)));
  const call = callOf(value);
  if ((call?.name === "append" && !call.receiver) || isPartOf(value, write.node.text)) return "blank";
  if (call?.name.startsWith("g_hash_table_new") || isSkeleton(value)) return "keyed";
  if (
    call?.name === "defaultdict" &&
    call.args.length === 1 &&
    /^[\w.]*(Lock|Event|Semaphore|deque|Counter|float)$|^lambda: ?(deque|defaultdict)\(/.test(call.args[0]?.text ?? "")
  )
    return "keyed";
  if (outerMapOf(value)) return storageOf(workspace, { file, node: value }, depth + 1);
  // These take only a size.
  if (call?.path === "make") return kindOf(call.args[0]?.text ?? "");
  if (call && /^with_(capacity|hasher)|WithExpectedSize$/.test(call.name))
    return kindOf(call.path.replace(".", "::")) ?? declared;
  // Arguments may size a collection or name its type, but anything else may be its contents.
  const isEmpty = (argument: Node): boolean =>
    /^\w*(max|size|ttl|capacity|timeout|limit)\w* ?[=:]/i.test(argument.text) ||
    /^(\w+ ?[=:] ?)?([\d_ *.f<]+|true|false|null|lambda: ?\w*\W*|list|set|int|dict|\w*(size|Size|SIZE|[cC]apacity|max|Max|MAX|len|ttl|TTL|Comparer)[\w.() *+]*|map\[.*|\[\].*|\{[^{}]*\b(max|ttl).*|\w+::new\(\))$/s.test(
      argument.text,
    );
  // Text is text, whatever it starts with.
  if (call && (call.name === "new" && !call.receiver ? declared : kindOf(call.path.replace(".", "::"))) === "text")
    return "text";
  const [wrapped] = call && /^Collections\.synchronized/.test(call.path) ? call.args : [];
  if (wrapped) return storageOfWrite(workspace, { ...write, value: wrapped }, depth);
  if (call && /^(Default\.default|Collections\.newSetFrom\w+|useRef|field|Mutex\.new)$/.test(call.path))
    return call.args.every(({ text }) => !/\((?!maxlen|\))/.test(text)) ? (kindOf(value.text) ?? declared) : undefined;
  const results = depth < MAX_DEPTH ? collectionsGivenBy(workspace, { file, node: value }) : [];
  if (results.length > 0) return firstOf(results.map((result) => storageOf(workspace, result, depth + 1)));
  if (call)
    return call.args.every(isEmpty) && !field(value, "initializer")
      ? (kindOf(value.text) ?? (call.name === "new" ? declared : undefined))
      : undefined;
  if (/(\{\s*\}|^\[\s*\])( as .*)?$|^(new|stackalloc) (char|byte)\[/.test(value.text))
    return declared ?? kindOf(value.text);
  return holderAt(workspace, { file, node: baseOf(value) })
    ? storageOf(workspace, { file, node: value }, depth + 1)
    : undefined;
}

type Holder = Pick<Write, "file" | "holder">;

function isPersisted(writes: Holder[]): boolean {
  return writes.some(({ holder }) => {
    const type = ancestor(holder, CLASSES);
    const derived = type?.type === "struct_item" && /derive\(.*Serialize/.test(type.previousNamedSibling?.text ?? "");
    return (
      derived || (type && PERSISTED_TYPE.test((type.parent?.type === "decorated_definition" ? type.parent : type).text))
    );
  });
}

/** The variables that this text hands to a serialiser, directly or through one of its own functions. */
function writtenWhole(text: string): Set<string | undefined> {
  const written = new Set([...text.matchAll(WRITTEN_WHOLE)].map(([, passed, opened]) => passed ?? opened));
  const namesIn = (list: string): string[] => list.split(",").map((item) => /\w+/.exec(item)?.[0] ?? "");
  const definitions = written.size > 0 ? [...text.matchAll(DEFINITION)] : [];
  for (const [position, { 1: name, 2: parameters = "", index }] of definitions.entries()) {
    const body = text.slice(index, definitions[position + 1]?.index);
    const names = namesIn(parameters).filter((parameter) => parameter !== "self");
    for (const [, passed, opened] of body.matchAll(WRITTEN_WHOLE)) {
      const slot = names.indexOf(passed ?? opened ?? "");
      const calls = slot < 0 ? [] : text.matchAll(new RegExp(`\\b${name}\\(([^()]{0,200})\\)`, "g"));
      for (const [, list = ""] of calls) written.add(namesIn(list)[slot] ?? "");
    }
  }
  return written;
}

function isTypeSerialised(workspace: Workspace, language: string, name: string): boolean {
  const made = new RegExp(`\\b(\\w+) *:?= *(?:new |&)?${name}[({]|\\b${name}(?:>|\\[\\])? (\\w+)[,;)]`, "g");
  const loaded = new RegExp(
    `\\b(Deserialize\\w*|FromJson\\w*|ReadFrom\\w+|DbSet|\\w*(Storage|Repository|Collection\\b(?=<\\w+>\\()))<[\\w<, ]*\\b${name}\\b|(fromJson|readValue|parseObject|Serializ\\w+)\\([^;\\n]*\\b${name}(\\.class|\\))`,
  );
  const files = workspace.filesMentioning(name, language);
  const isDataclass = files.some((file) =>
    new RegExp(`dataclass(\\(.*\\))?\\s+class ${name}\\b`).test(workspace.text(file) ?? ""),
  );
  return files.some((file) => {
    if (contextOf(file, undefined) === "test") return false;
    const text = workspace.text(file) ?? "";
    const written = writtenWhole(text);
    return (
      (isDataclass && WRITES_DATACLASSES.test(text)) ||
      loaded.test(text) ||
      (written.size > 0 && [...text.matchAll(made)].some(([, built, declared]) => written.has(built ?? declared)))
    );
  });
}

/** Whether an instance of the field's class is handed whole to a serialiser, or comes from one. */
function isSerialised(workspace: Workspace, writes: Holder[]): boolean {
  return writes.some(({ file, holder }) => {
    const name = classAround(holder) ?? "";
    const language = workspace.language(file) ?? "";
    return (
      /^[A-Z]\w*$/.test(name) &&
      workspace.memo(`serialised ${language} ${name}`, () => isTypeSerialised(workspace, language, name))
    );
  });
}

/** Whether only code, and no ordinary serialiser, can read the field. */
export function isPrivate(variable: Variable, file: string): boolean {
  const { name } = variable;
  if (file.endsWith(".go")) return /^[a-z]/.test(name);
  if (/^[_#]/.test(name)) return true;
  const declaration = variable.writes.find(({ declares }) => declares)?.holder;
  const head = (declaration && statementOf(declaration).text) ?? "";
  return /^(private|transient)\b/.test(head);
}

/** Go and .NET write out public fields only. */
export function isSaved(workspace: Workspace, variable: Variable, file: string): boolean {
  if (file.endsWith(".go") && isPrivate(variable, file)) return false;
  const { writes } = variable;
  const isMarked = writes.some(
    ({ holder, declares }) => declares && /\btransient\b|JsonIgnore|serde\(skip/.test(statementOf(holder).text),
  );
  const isBinary = writes.some(({ holder }) => ancestor(holder, CLASSES)?.text.startsWith("[Serializable"));
  if (isMarked || (file.endsWith(".cs") && isPrivate(variable, file) && !isBinary)) return false;
  return isOfSavedType(workspace, writes);
}

export const isOfSavedType = (workspace: Workspace, members: Holder[]): boolean =>
  isPersisted(members) || isSerialised(workspace, members);

/** The kind of collection, if it provably starts empty and lives in memory. */
export function storageOf(workspace: Workspace, site: Site, depth = 0): Storage | undefined {
  return depth > MAX_DEPTH
    ? undefined
    : workspace.memo(`storage ${keyOf(site)} ${depth}`, () => findStorage(workspace, site, depth));
}

/** The empty collection that `state.seen` starts as, where `state` is a literal in memory. */
export function entryOfSkeleton(workspace: Workspace, { file, node }: Site): Node | undefined {
  const [object, name] = MEMBERS.has(node.type) && /\.[cm]?[jt]sx?$/.test(file) ? parts(node) : [];
  const writes = (object && holderAt(workspace, { file, node: object })?.writes) ?? [];
  const entries = writes.map(({ value }) =>
    value && isSkeleton(value)
      ? parts(value).find((entry) => entry.firstNamedChild?.text === name?.text)?.lastNamedChild
      : undefined,
  );
  const isOwn = object && entries.every((entry) => entry && isEmptyCollection(entry));
  return (
    (isOwn && entries.length > 0 && storageOf(workspace, { file, node: object }, MAX_DEPTH) && entries[0]) || undefined
  );
}

function findStorage(workspace: Workspace, { file, node }: Site, depth: number): Storage | undefined {
  const base = baseOf(node);
  if (PROCESS_STATE.test(base.text)) return "keyed";
  const variable = holderAt(workspace, { file, node: base });
  // Go's encoders write out every exported field.
  if (
    variable?.kind === "field" &&
    ((file.endsWith(".go") && /^[A-Z]/.test(variable.name)) || isSaved(workspace, variable, file))
  )
    return undefined;
  const writes = variable?.writes ?? [];
  const entry = writes.length === 0 && depth < MAX_DEPTH ? entryOfSkeleton(workspace, { file, node: base }) : undefined;
  if (entry) return kindOf(entry.text);
  if (writes.length === 0 && depth > 0)
    return /^(\{\s*\}|\[\s*\]|(new )?[\w<>]+\(\))$/.test(base.text) ? kindOf(base.text) : undefined;
  let first: Storage | undefined;
  for (const write of writes) {
    const kind = storageOfWrite(workspace, write, depth);
    if (!kind) return undefined;
    if (kind !== "blank") first ??= kind;
  }
  return first;
}
