// Calls that put a value in a collection or a record, or look it up there.
import { ownFunctionsAt } from "~/refactor/syntax/functions";
import { FUNCTIONS, MEMBERS, NAMES } from "~/refactor/syntax/node-types";
import { type Call, callOf, field, parametersOf, parts, type Site, valueOf, words } from "~/refactor/syntax/nodes";
import { ITEM, literalText } from "~/refactor/syntax/roles";
import { textWithSources } from "~/refactor/syntax/variables";
import type { Workspace } from "~/refactor/workspace";
import { keyAccess } from "../access";
import { isKeyed, isOwnLiteral, putIn, slotOf, useAsKey } from "../collections";
import { enter } from "../functions";
import { declaredTypes } from "../classes";
import { fill } from "../holders";
import { calleeOrigin, isOfKind } from "../libraries";
import { calledBy, classSite, holderAt } from "../members";
import { declaredTypeOf, storageOf } from "../storage";
import { combine } from "../text";
import { quoted } from "../ends";
import type { Flow } from "../flow";
import type { Trace } from "../trace";
import { typeMadeBy } from "../types";
import * as known from "../vocabulary";
import { type Rule, when } from "./rule";

/** Platform functions that hand a collection's elements to a function: the method that each acts as, and where the collection is. */
const WITH_CALLBACK: Record<string, [method: string, position: number]> = {
  "slices.ContainsFunc": ["some", 0],
  "slices.IndexFunc": ["findIndex", 0],
  "slices.DeleteFunc": ["filter", 0],
  "maps.DeleteFunc": ["Range", 0],
  "slices.SortFunc": ["sort", 0],
  "slices.SortStableFunc": ["sort", 0],
  sorted: ["sorted", 0],
  min: ["min", 0],
  max: ["max", 0],
  filter: ["filter", 1],
  map: ["map", 1],
};

/** Those, like Lodash's and GLib's functions, take the collection as an argument, and otherwise act as its methods. */
export function asMethod(workspace: Workspace, file: string, call: Call): Call | undefined {
  const isLodash = !known.MERGES.test(call.name) && isOfKind("collections", calleeOrigin(workspace, file, call));
  const callback = call.args.find((argument) => FUNCTIONS.has(valueOf(argument).type));
  const isPlatform = callback && /\.(py|go)$/.test(file) && Object.hasOwn(WITH_CALLBACK, call.path);
  const [method, position = 0] = (isPlatform && WITH_CALLBACK[call.path]) || [];
  const name = method ?? (isLodash ? call.name : known.COLLECTION_FUNCTIONS.exec(call.path)?.groups?.name);
  const receiver = call.args[position];
  const rest = call.args.filter((argument) => argument !== receiver);
  const args = method && callback ? [callback, ...rest.filter((argument) => argument !== callback)] : rest;
  return name && receiver ? { node: call.node, name, path: `${receiver.text}.${name}`, receiver, args } : undefined;
}

/** `_.find(rows, { digest })` compares the value with what the elements hold. */
export const matchesElements: Rule = ({ trace, flow, call }) => {
  const { receiver, node } = call;
  const isMatcher = flow.slots.length > 0 && /^(_|lodash)\.(find\w*|some|filter)\(/.test(node.text);
  return when(isMatcher && receiver, () => trace.compare(flow, node, receiver ? [receiver] : []));
};

const SECTION = /^(["'][\w:.-]+["']|([\w.]+\.)?[A-Z][A-Z_]+|[\w.]*(namespace|section|region|[tT]ype)(\.\w+)?)$/;

export const goesIntoCollection: Rule = ({ trace, flow, call, index, others }) => {
  const { name, receiver, args } = call;
  const [first] = others;
  // Go's built-ins and `slices` take the collection as their first argument.
  if (first && index > 0 && /^(delete|slices\.Contains)$/.test(call.path))
    return when(true, () => useAsKey(trace, flow, { ...flow, node: first }, "read"));
  const merges =
    call.path === "Object.assign" ||
    (known.MERGES.test(name) && isOfKind("collections", calleeOrigin(trace.workspace, flow.file, call)));
  if (merges && args[0] && flow.slots.length > 0) {
    if (index === 0) for (const other of others.filter(({ type }) => type !== "object")) trace.rival(flow.file, other);
    if (index > 0 && args[0].type !== "object") fill(trace, flow, { ...flow, node: args[0] }, flow.slots);
    return when(true, () => trace.move(flow, call.node));
  }
  if (call.path === "zip" && flow.slots.length > 0)
    return when(true, () => trace.move(flow, call.node, { slots: [ITEM, `#${index}`, ...flow.slots.slice(1)] }));
  if (call.path === "append")
    return when(true, () =>
      trace.move(flow, call.node, {
        slots: index === 0 || flow.node.parent?.type === "variadic_argument" ? flow.slots : [ITEM, ...flow.slots],
      }),
    );
  if (!receiver) return false;
  // Java's collector stands for the collection that it makes.
  if (name === "collect" && flow.slots.length > 0) return when(true, () => trace.move(flow, call.node));
  const container = { file: flow.file, node: receiver };
  if (known.FINISHING_METHODS.test(name) && flow.node.text.endsWith(":0]")) return true;
  // One digest may be part of another's input.
  if (known.FEEDING_METHODS.test(name) && known.HASHER.test(textWithSources(trace.workspace, container, 1))) {
    return when(true, () =>
      NAMES.has(receiver.type)
        ? fill(trace, { ...flow, truncated: true, isDigest: false, isRehashed: true }, container, [])
        : trace.move(flow, call.node, { truncated: true, isRehashed: true, slots: [] }),
    );
  }
  // A look-up's fallback is one of its results, and goes nowhere else.
  const isFallback =
    /^(getOrDefault|GetValueOrDefault)$/.test(name) ||
    (name === "get" && flow.file.endsWith(".py") && literalText(args[0])?.match(/^\w+$/));
  if (
    isFallback &&
    index === 1 &&
    args.length === 2 &&
    args[1]?.type !== "keyword_argument" &&
    !known.REQUESTS.test(call.path) &&
    !/cache/i.test(receiver.text)
  )
    return when(true, () => trace.move(flow, call.node));
  const isOwn = known.APPENDS.test(name) && isOwnLiteral(trace, container);
  const storage = storageOf(trace.workspace, container) ?? (isOwn ? "list" : undefined);
  const isCacheObject = /cache\W*$/i.test(receiver.text);
  // Rust's `PathBuf` grows in place.
  if (/^(push|set_file_name)$/.test(name) && flow.file.endsWith(".rs") && !storage && flow.slots.length === 0) {
    const isPath = /\b(path|dir|file|join)\b/.test(words(textWithSources(trace.workspace, container, 1)));
    const joined = isPath && trace.capture(() => combine(trace, flow, receiver, [receiver], true));
    if (joined) return when(true, () => fill(trace, joined, container, []));
  }
  if (
    storage === "text" ||
    (storage === "list" && /^add$/i.test(name)) ||
    (known.APPENDS.test(name) && !/^add$/i.test(name) && (storage || !isCacheObject))
  ) {
    return when(storage && known.APPENDS.test(name), () =>
      /^(extend|update|addAll)$/i.test(name)
        ? fill(trace, flow, container, flow.slots)
        : putIn(trace, flow, container, ITEM),
    );
  }
  // An atomic holder is a list of one.
  if (storage === "list" && args.length === 1 && /^(set|store)$/i.test(name))
    return when(true, () => putIn(trace, flow, container, ITEM));
  // `image.save(path)` writes a file, and the image is no cache.
  if (flow.isPath && /^(save|load)$/i.test(name) && !storage && !isCacheObject && args.length === 1) return false;
  if (flow.slots.length > 0 && known.SET_OPERATIONS.test(name))
    return when(true, () => trace.compare(flow, call.node, [receiver]));
  // A map's or a cache's methods all take the key first, whatever they are called.
  const access =
    keyAccess(name) ??
    (storage === "keyed" && calledBy(trace.workspace, flow.file, call).length === 0 ? "both" : undefined) ??
    (isCacheObject &&
    !flow.isPath &&
    !/log|metric|stat/i.test(name) &&
    calledBy(trace.workspace, flow.file, call).length === 0
      ? "both"
      : undefined);
  if (!access || !isKeyed(trace, flow, container)) return false;
  // A cache of several sections is told the section first.
  const isSectioned =
    !storage &&
    index === 1 &&
    flow.slots.length === 0 &&
    args.length > (access === "write" ? 2 : 1) &&
    SECTION.test(args[0]?.text ?? "") &&
    /key$/i.test(args[1]?.text ?? "");
  const keyIndex = isSectioned || /^(ctx|context)\b/.test(args[0]?.text ?? "") ? 1 : 0;
  // `seen.add(key)` tells whether it was there, and `cache.get(key, loader)` fills what is missing.
  const isBoth = /^add$/i.test(name) ? args.length === 1 : others.some(({ type }) => FUNCTIONS.has(type));
  if (index !== keyIndex) return when(true, () => putIn(trace, flow, container, slotOf(args[keyIndex])));
  useAsKey(trace, flow, container, isBoth ? "both" : access);
  handToLoader(trace, flow, call, container);
  return true;
};

const HAS_LOADER = /LoadingCache|\.build(Async)?\([^)]|\b(fetch|memo)Method\b|LoaderFunc|WithLoader/;

/** The function that fills a missing entry is given the key, and may look it up elsewhere. */
function handToLoader(trace: Trace, flow: Flow, { name, args, path }: Call, container: Site): void {
  const made = `${declaredTypeOf(trace.workspace, container)} ${textWithSources(trace.workspace, container, 1)}`;
  if (/^(get|(force)?fetch|apply|refresh|memo)/i.test(name) && HAS_LOADER.test(made))
    return trace.end(flow, "unknown", `is passed to the loader behind ${quoted(path)}, which cannot be followed`);
  const loader = args[1] && valueOf(args[1]);
  // .NET hands over the entry, which holds the key.
  if (/^GetOrCreate/.test(name) && /\.Key\b/.test(loader?.text ?? ""))
    return trace.end(flow, "unknown", `is read back by the function that ${quoted(path)} runs`);
  if (!loader || !/^(compute\w*|GetOrAdd|AddOrUpdate|get)$/.test(name)) return;
  const [own] = FUNCTIONS.has(loader.type) ? [loader] : ownFunctionsAt(trace.workspace, { ...flow, node: loader });
  if (own) enter(trace, flow, { file: flow.file, node: own }, 0);
  else if (name !== "get" && MEMBERS.has(loader.type))
    trace.end(flow, "unknown", `is handed to ${quoted(loader.text)}, which cannot be followed`);
}

/** The fields of `Name = namedtuple("Name", "a b")`. */
function tupleFieldsOf(trace: Trace, file: string, { node }: Call): string[] | undefined {
  const callee = file.endsWith(".py") ? field(node, "function") : undefined;
  const [write, other] =
    (callee?.type === "identifier" && holderAt(trace.workspace, { file, node: callee })?.writes) || [];
  const maker = other ? undefined : callOf(write?.value);
  return maker?.name === "namedtuple" && /^[[("']/.test(maker.args[1]?.text ?? "")
    ? (maker.args[1]?.text.match(/\w+/g) ?? [])
    : undefined;
}

/** A dataclass, a named tuple or a record has no constructor to enter. In Go, a type's name converts to that type. */
export const fillsRecord: Rule = ({ trace, flow, call, index, label }) => {
  const tupleField = label ?? tupleFieldsOf(trace, flow.file, call)?.[index];
  if (tupleField && tupleFieldsOf(trace, flow.file, call))
    return when(true, () => trace.move(flow, call.node, { slots: [`.${tupleField}`, ...flow.slots] }));
  if (flow.file.endsWith(".go") && !call.receiver && declaredTypes(trace.workspace, "go").has(call.name))
    return when(true, () => trace.move(flow, call.node));
  const home = classSite(trace.workspace, flow.file, typeMadeBy(trace.workspace, { ...flow, node: call.node }));
  const type = home?.node.parent;
  if (
    !type ||
    !/^(@(\w+\.)?(dataclass|define|frozen)|class \w+\((\w+\.)?NamedTuple\)|(\w+ )*record )/.test(
      (type.parent?.type === "decorated_definition" ? type.parent : type).text,
    )
  )
    return false;
  const fields =
    type.type === "record_declaration"
      ? parametersOf(type).map(({ text }) => text)
      : parts(field(type, "body") ?? type).flatMap(({ text }) => /^(\w+):/.exec(text)?.[1] ?? []);
  const name = label ?? (/^class \w+\((?!.*NamedTuple)/.test(type.text) ? undefined : fields[index]);
  return when(name && fields.includes(name), () =>
    trace.move(flow, call.node, { slots: [`.${name}`, ...flow.slots], madeBy: type }),
  );
};
