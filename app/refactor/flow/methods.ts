import type { Node } from "web-tree-sitter";
import { ownFunctionsAt } from "../syntax/functions";
import { FUNCTIONS } from "../syntax/node-types";
import { type Call, callOf, functionName, lastName, ownerType, parametersOf, valueOf, words } from "../syntax/nodes";
import { textWithSources } from "../syntax/variables";
import { ITEM, KEY, literalText, roleOf } from "../syntax/roles";
import { fieldNamed } from "../syntax/fields";
import { fileAccess, keyAccess } from "./access";
import { enter } from "./functions";
import { assign, fill, iterate, spread } from "./holders";
import { storageOf } from "./storage";
import { combine, takeFileName, useAsFileName } from "./text";
import { ORDER_NOTE, quoted } from "./ends";
import { type Flow, placeIn } from "./flow";
import type { Trace } from "./trace";
import { calledBy, classSite, fieldOf } from "./members";
import * as known from "./vocabulary";

const MD5_HEX_LENGTH = 32;

/** A limit that the old digest may not reach lets the new one come out longer. */
export const isPastDigest = (bound: string): boolean => Number(/\b\d+(?=\W*$)/.exec(bound)?.[0]) > MD5_HEX_LENGTH;

/** `substring(8)` and `slice(2)` keep the rest, which grows with the digest. */
export function cutBy({ name, args }: Call): Partial<Flow> {
  const keepsRest =
    /^(slice|substring|substr|subarray|mid)$/i.test(name) && args.length < 2 && !args[0]?.text.startsWith("-");
  return keepsRest
    ? {}
    : {
        truncated: true,
        isCut: args.every(
          ({ text }) => (!/len|size/i.test(text) || /^[\w.:]*[A-Z_]{4}$/.test(text)) && !isPastDigest(text),
        ),
      };
}

/** `keys`, `values`, `items` and copies of a collection that holds the value. */
export function passCollection(trace: Trace, held: Flow, name: string, node: Node): boolean {
  const flow = { ...held, dictionaryDepth: undefined };
  const [slot, ...rest] = flow.slots;
  const isKey = slot === KEY;
  if (isKey && rest.length === 0 && /^(sorted|min|max)\([\w.]+\)$/.test(node.text))
    trace.end(flow, "unknown", ORDER_NOTE);
  if (/^(into_)?(keys|keySet)$/i.test(name)) {
    if (isKey) trace.move(flow, node, { slots: [ITEM, ...rest] });
  } else if (/^(into_)?values(_mut)?$/i.test(name)) {
    if (!isKey) trace.move(flow, node, { slots: [ITEM, ...rest] });
  } else if (/^(items|entries|enumerate|most_common)$/.test(name)) {
    trace.move(flow, node, { slots: [ITEM, isKey && name !== "enumerate" ? "#0" : "#1", ...rest] });
  } else if (/^(min|max|next)$/.test(name) && (isKey || slot === ITEM)) {
    trace.move(flow, node, { slots: rest, isEntry: isKey });
  } else if (/^(dict|OrderedDict|Map|fromEntries)$/.test(name) && slot === ITEM && /^#[01]$/.test(rest[0] ?? "")) {
    const isPairKey = rest[0] === "#0";
    if (isPairKey) trace.end(flow, "memory", "is a key of a collection in memory", { access: "both", strict: true });
    trace.move(flow, node, { slots: [isPairKey ? KEY : ITEM, ...rest.slice(1)] });
  } else if (/^(Counter|Map)$/.test(name) && slot === ITEM) {
    trace.end(flow, "memory", `is counted or kept by a ${quoted(name)} in memory`, { access: "both", strict: true });
    // A pair is an array, which tells its key from its value only where it was written out.
    const place = name === "Map" && rest[0] === ITEM ? placeIn({ ...flow, slots: rest }) : undefined;
    const inner = place === undefined ? rest : rest.slice(1);
    if (place !== 1) trace.move(flow, node, { slots: [KEY, ...inner], place: undefined });
    if (name === "Map" && place !== 0) trace.move(flow, node, { slots: [ITEM, ...inner], place: undefined });
  } else if (known.COPIES.test(name) || name === "entrySet") {
    if (/^(set|frozenset|distinct|unique)$/i.test(name) && flow.slots.join() === ITEM)
      trace.end(flow, "memory", "tells items apart in a set", { access: "both", strict: true });
    trace.move(flow, node);
  } else {
    return false;
  }
  return true;
}

/** Hands the value, or each element, to the functions among the arguments. */
function callBack(trace: Trace, flow: Flow, call: Call): boolean {
  const [argument] = call.args.map(valueOf);
  const isSelector = [known.KEY_SELECTORS, known.GROUPERS, known.ORDERINGS].some((names) => names.test(call.name));
  if (!argument || !(known.CALLBACK_METHODS.test(call.name) || call.name === "Range" || isSelector)) return false;
  const giveElements = (): void => {
    const isOne = known.ELEMENT_PICKERS.test(call.name) && [ITEM, KEY].includes(flow.slots[0] ?? "");
    if (isOne) trace.move(flow, call.node, { slots: flow.slots.slice(1), isEntry: flow.slots[0] === KEY });
    else if (/^group|lookup/i.test(call.name)) trace.move(flow, call.node, { slots: [ITEM, ...flow.slots] });
    else if (isSelector || /^(filter|where|reject|sort|find)$/i.test(call.name)) trace.move(flow, call.node);
  };
  // Lodash takes a field's name for the function that reads it.
  const picked = literalText(argument);
  if (picked !== undefined && flow.slots[0] === ITEM) {
    if (flow.slots[1] === `.${picked}` && known.KEY_SELECTORS.test(call.name))
      trace.end(flow, "memory", `is the key by which ${quoted(call.name)} tells items apart`, {
        access: "both",
        strict: true,
      });
    else if (flow.slots[1] === `.${picked}` && known.ORDERINGS.test(call.name)) trace.end(flow, "unknown", ORDER_NOTE);
    else if (flow.slots[1] === `.${picked}`) trace.move(flow, call.node, { slots: [ITEM, ...flow.slots.slice(2)] });
    giveElements();
    return true;
  }
  if (/^(object|array)$/.test(argument.type) && flow.slots.length > 0) {
    trace.rival(flow.file, argument);
    giveElements();
    return true;
  }
  const [own, overload] = FUNCTIONS.has(argument.type)
    ? [argument]
    : ownFunctionsAt(trace.workspace, { ...flow, node: argument });
  const callback = own !== argument && (overload || known.HEX_ENCODERS.test(lastName(argument.text))) ? undefined : own;
  if (!callback) {
    const name = lastName(argument.text);
    const named = { ...call, name, path: argument.text.replace("::", "."), args: [] };
    const access = flow.isPath && fileAccess(named);
    if (access) useAsFileName(trace, flow, access);
    else if (known.CONVERSIONS.test(name) || known.HEX_ENCODERS.test(name)) trace.move(flow, call.node);
    else trace.end(flow, "unknown", `is handed to ${quoted(argument.text)}, which cannot be followed`);
    return true;
  }
  const parameters = parametersOf(callback);
  const isEach = flow.slots.length > 0 && !/then|ifPresent/.test(call.name);
  // JavaScript's `Map.forEach` gives the value first, and the key second.
  const isValueFirst = flow.slots[0] === KEY && parameters.length > 1 && /\.[cm]?[jt]sx?$/.test(flow.file);
  // Go's maps give the key first, and the value second.
  const isSecond = isValueFirst || (call.name === "Range" && flow.slots[0] === ITEM && parameters.length > 1);
  if (isEach && known.ORDERINGS.test(call.name))
    for (const parameter of parameters) iterate(trace, flow, [parameter], callback);
  else if (isEach) iterate(trace, flow, isSecond ? parameters.slice(1, 2) : parameters.slice(0, 1), callback);
  else assign(trace, flow, parameters.slice(0, 1), callback);
  giveElements();
  return true;
}

/** Java's collectors hand each element to their functions. `Row::digest` picks the key or the value of the map. */
function feedCollector(trace: Trace, flow: Flow, { node, args }: Call): void {
  const collector = callOf(args[0]);
  const [slot, held, ...rest] = flow.slots;
  if (!collector || slot !== ITEM) return;
  for (const [index, argument] of collector.args.entries()) {
    const isKey = index === 0 && known.GROUPERS.test(collector.name);
    const picked =
      argument.type === "method_reference" ? `.${lastName(argument.text).replace(/^get(?=[A-Z])/, "")}` : "";
    if (FUNCTIONS.has(argument.type)) iterate(trace, flow, parametersOf(argument).slice(0, 1), argument);
    else if (callOf(argument)?.args.length) feedCollector(trace, flow, { ...collector, node, args: [argument] });
    if (picked.toLowerCase() !== held?.toLowerCase()) continue;
    if (isKey)
      trace.end(flow, "memory", "is the key by which items are grouped in memory", { access: "both", strict: true });
    trace.move(flow, node, { slots: [isKey ? KEY : ITEM, ...rest] });
  }
}

/** A digest's bytes, each added in turn to some text. */
function fold(trace: Trace, flow: Flow, { name, node, args }: Call): boolean {
  const callback = /^(Aggregate|reduce|fold)$/.test(name) && args.map(valueOf).find(({ type }) => FUNCTIONS.has(type));
  const isEncoder = callback && /\b0?2[xX]\b|\b[xX]2\b|toString\(16\)/.test(callback.text);
  if (isEncoder) trace.move(flow, node, { isDigest: true });
  return Boolean(isEncoder);
}

/** `collection[key]`, or a method that takes a key. */
export function readElement(trace: Trace, flow: Flow, node: Node, key: Node | undefined): void {
  const [slot = "", ...rest] = flow.slots;
  if (slot === KEY) return trace.rival(flow.file, key);
  const name = literalText(key);
  if (slot.startsWith(".") && name !== undefined && slot !== `.${name}`) return;
  if (slot.startsWith("#") && /^\d+$/.test(key?.text ?? "") && slot !== `#${key?.text}`) return;
  if (/^\d+$/.test(key?.text ?? "") && (placeIn(flow) ?? Number(key?.text)) !== Number(key?.text)) return;
  trace.move(flow, node, { slots: rest });
}

function callOnCollection(trace: Trace, flow: Flow, call: Call): void {
  const { name, node } = call;
  const args = call.args.map(valueOf);
  const [slot = "", ...rest] = flow.slots;
  // No key reaches a `#private` field, or one of an object that a class here built, so `read` and `get` are the class's own methods.
  const access = slot.startsWith(".#") || (flow.madeBy && rest.length === 0) ? undefined : keyAccess(name);
  if ((known.MEASURES.test(name) || /^(c|const)?end$/i.test(name)) && args.length === 0) return;
  // Outside JavaScript and .NET, these take what to look for.
  if (/^(find|count)$/.test(name) && args[0] && !FUNCTIONS.has(args[0].type) && !/\.[cm]?[jt]sx?$/.test(flow.file))
    return slot === KEY ? trace.rival(flow.file, args[0]) : trace.compare(flow, node, args.slice(0, 1));
  const isLoaded = (from: Node): boolean =>
    known.WORDS.reading.test(words(textWithSources(trace.workspace, { ...flow, node: from }, 1)));
  if (slot === KEY && /^(mset|load|restore|putAll)$/.test(name) && args.some(isLoaded))
    return trace.end(flow, "stored", `meets the saved keys that ${quoted(call.path)} loads`, { access: "read" });
  if (name === "collect") feedCollector(trace, flow, call);
  if (callBack(trace, flow, call) || passCollection(trace, flow, name, node)) return;
  if (known.SET_OPERATIONS.test(name) && !slot.startsWith(".")) {
    trace.compare(flow, node, args);
    return trace.move(flow, node);
  }
  if (known.SERIALISERS.test(name)) return trace.move(flow, node, { slots: [] });
  if (known.APPENDS.test(name) || access === "write") {
    const isMerged =
      name === "update" && args.length === 1 && rest.length > 0 && !/^(object|dictionary)$/.test(args[0]?.type ?? "");
    return trace.rival(
      flow.file,
      slot === KEY || isMerged ? args[0] : rest.length === 0 && slot === ITEM ? args.at(-1) : undefined,
    );
  }
  if (/^(contains|includes|index(Of)?)$/i.test(name) && slot === ITEM)
    return trace.compare(flow, node, args.slice(0, 1));
  if (access || known.ELEMENT_TAKERS.test(name)) {
    const output = call.args[1]?.text.startsWith("out ") ? args[1] : undefined;
    if (output && slot !== KEY)
      return assign(trace, { ...flow, slots: rest }, [output.childForFieldName("name") ?? output], output);
    if (slot === KEY && args.length === 0) return trace.move(flow, node, { slots: rest, isEntry: true });
    return /^(has|contains|exists|delete)/i.test(name) && slot !== KEY
      ? undefined
      : readElement(trace, flow, node, args[0]);
  }
  const [method] = calledBy(trace.workspace, flow.file, call);
  if (method && slot.startsWith(".")) {
    const home = classSite(trace.workspace, method.file, ownerType(method.node));
    const held = home
      ? fieldOf(trace.workspace, home, slot.slice(1))
      : fieldNamed(trace.workspace, method, slot.slice(1));
    if (
      /^(save|persist|dump|serialize|to_?(json|dict))/i.test(name) &&
      /\((self|this)[,)]|__dict__/.test(method.node.text)
    )
      trace.end(flow, "stored", `is inside the object of ${quoted(call.path)}`, { access: "write" });
    return spread(trace, { ...flow, slots: rest }, held);
  }
  // The class's own methods read the field by its name, and are followed from there.
  const methods = flow.slots.length === 1 ? flow.madeBy?.descendantsOfType([...FUNCTIONS]) : undefined;
  if (methods?.some((definition) => functionName(definition)?.text === name)) return;
  // A record's accessor.
  if (slot === `.${name}` && args.length === 0) return trace.move(flow, node, { slots: rest });
  const components = flow.madeBy?.type === "record_declaration" ? parametersOf(flow.madeBy) : [];
  if (components.some(({ text }) => text === name)) return;
  // An optional or a reference gives the object that it holds.
  if (name === "get" && args.length === 0) return trace.move(flow, node);
  if (!method && rearranges(trace, flow, call)) return;
  const isSaved = /^(save|persist|insert|upsert|update|create|write|dump|put$)/i.test(name);
  trace.end(flow, isSaved ? "stored" : "unknown", `is inside the object of ${quoted(call.path)}`, { access: "write" });
}

/** Any other method of a platform's collection takes a key, or gives some of its contents. */
function rearranges(trace: Trace, flow: Flow, call: Call): boolean {
  const args = call.args.map(valueOf);
  const [slot] = flow.slots;
  const isMap =
    slot === KEY && call.receiver && storageOf(trace.workspace, { ...flow, node: call.receiver }) === "keyed";
  // Lodash's `pick` and `omit` take an object, and the names of its fields.
  const isData = slot?.startsWith(".") ? /^(pick|omit|cloneDeep)$/.test(call.name) : !flow.isHidden;
  const takesOnlyData = isMap || /^(pick|omit|concat|slice|splice|take|skip|limit)$/i.test(call.name);
  const isLiteral = (node: Node): boolean => /^-?\d+$/.test(node.text) || literalText(node) !== undefined;
  const isSpent = known.SPENDS_COLLECTION.test(call.name) || known.ORDERINGS.test(call.name);
  if (!isData || isSpent || !(takesOnlyData || args.every(isLiteral))) return false;
  if (/^concat$/i.test(call.name)) for (const other of args) trace.rival(flow.file, other, flow.slots);
  if (isMap && args.length > 0) trace.rival(flow.file, args[0]);
  else if (!(isMap && /cost|cap|metric|stat|wait|purge|flush|reset/i.test(call.name))) trace.move(flow, call.node);
  return true;
}

/** A method is called on the value, or on something that holds it. */
export function callOn(trace: Trace, flow: Flow, call: Call): void {
  if (flow.slots.length > 0) return callOnCollection(trace, flow, call);
  const { name, node } = call;
  const args = call.args.map(valueOf);
  const inputs = args.map((argument) => ({ file: flow.file, node: argument }));
  if (flow.isPath) {
    const access = /^Create(Text)?$/.test(name) ? "write" : fileAccess(call);
    if (access) return useAsFileName(trace, flow, access);
    if (known.PATH_EXTENSIONS.test(name)) return;
    if (known.PATH_NAMES.test(name)) return takeFileName(trace, flow, call);
    if (known.PATH_BUILDERS.test(call.path)) return combine(trace, flow, node, args, true);
  } else if (known.FINISHING_METHODS.test(name)) {
    trace.inputs.push(...inputs);
    // Java's `doFinal(buffer, 0)` and Go's `Sum(buffer[:0])` fill an argument.
    const [buffer] = inputs;
    if (buffer && ((args[1]?.text === "0" && /^(digest|doFinal)$/i.test(name)) || buffer.node.text.endsWith(":0]")))
      fill(trace, { ...flow, isDigest: true }, buffer, []);
    return trace.move(flow, node, { isDigest: true });
  } else if (known.FEEDING_METHODS.test(name)) {
    trace.inputs.push(...inputs);
    const { kind } = roleOf(node);
    // Go's `Write` gives a count, while JavaScript's `update` gives the hasher again.
    return flow.file.endsWith(".go") && kind !== "receiver" ? undefined : trace.move(flow, node);
  }
  if (/^(getValue|value)$/.test(name) && args.length === 0 && flow.isEntry) return;
  if (known.MEASURES.test(name)) return;
  // A builder's `append` gives the builder again.
  if (known.APPENDS.test(name))
    return roleOf(node).kind === "receiver" || /^append/i.test(name) ? trace.move(flow, node) : undefined;
  // A few fixed characters at one end of a longer key are of the text that the digest was joined with.
  if (
    flow.joinedAt &&
    /^(starts|ends)_?with$/i.test(name) &&
    /^\(?(["'](?!(0x)?[\da-f]+["'])[^"']{1,7}["'],? ?)+\)?$/.test(args[0]?.text ?? "")
  )
    return;
  const isInitial = /^\(?(["'].["'],? ?)+\)?$/.test(args[0]?.text ?? "");
  if (flow.hasPrefix && isInitial && /^starts_?with$/i.test(name)) return;
  if (known.COMPARISONS.test(name)) return trace.compare(flow, node, args.slice(0, 1));
  if (callBack(trace, flow, call) || fold(trace, flow, call)) return;
  if (known.TRUNCATIONS.test(name)) return trace.move(flow, node, cutBy(call));
  if (name === "at" && args.length === 1) return trace.move(flow, node, { isByte: true, isDigest: true });
  if (/^(concat|format)$/.test(name)) return combine(trace, flow, node, args);
  const [extension] = flow.file.endsWith(".cs") ? calledBy(trace.workspace, flow.file, call) : [];
  if (extension && parametersOf(extension.node)[0]?.parent?.text.startsWith("this ")) {
    const muted = flow.muted || known.HEX_ENCODERS.test(name);
    enter(trace, { ...flow, muted, stack: [...flow.stack, { file: flow.file, node }] }, extension, 0);
    if (!muted) return;
  }
  const isHarmless = known.CONVERSIONS.test(name) || known.HEX_ENCODERS.test(name) || known.PURE_METHODS.test(name);
  if (args.length > 0 && !isHarmless)
    trace.end(flow, "unknown", `is used by ${quoted(call.path)}, which cannot be followed`);
  trace.move(flow, node, { isDigest: flow.isDigest || /hex|digest/i.test(name) });
}
