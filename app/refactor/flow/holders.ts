// A value in variables, parameters and fields.
import type { Node } from "web-tree-sitter";
import { isInMarkup } from "../syntax/components";
import { CLASSES, FUNCTIONS, LOOPS, MEMBERS, PATTERNS, SUBSCRIPTS, WRAPPERS } from "../syntax/node-types";
import { ancestor, contains, field, lastName, parts, type Site, words } from "../syntax/nodes";
import * as syntax from "../syntax/nodes";
import { slotsTo } from "../syntax/nesting";
import { KEY } from "../syntax/roles";
import { isSelf } from "../syntax/scopes";
import { textWithSources, type Variable } from "../syntax/variables";
import { isConstruction, type Write } from "../syntax/writes";
import { putIn, slotOf } from "./collections";
import { endsAsColour } from "./colours";
import { endsAsElementId } from "./elements";
import { endsByName } from "./http";
import { callersOf, classOfField, indirectReads, holderAt } from "./members";
import {
  aliasesOf,
  argumentsFor,
  baseOf,
  entryOfSkeleton,
  isAlwaysLeftOut,
  isPrivate,
  isSaved,
  storageOf,
  storageOfWrite,
} from "./storage";
import { quoted } from "./ends";
import { type Flow, placeIn, withStep, withLabel } from "./flow";
import type { Trace } from "./trace";
import { WEAK_HASH_NAME, WORDS } from "./vocabulary";

/** An exception may skip the rest of these. */
const GUARDED = new Set(["try_statement", "try_with_resources_statement", "with_statement"]);

const OF_RECORDS = /^(__|constructor$|(get|set|is|has|to|as|from)(_|[A-Z])|[A-Z]|equals$|hashCode$)/;
const MIN_WORKER_METHODS = 4;

function mayFollow(write: Node, read: Node): boolean {
  if (read.startIndex >= write.endIndex) return true;
  const loop = ancestor(write, LOOPS);
  return Boolean(loop && contains(loop, read)) || ancestor(read, FUNCTIONS)?.id !== ancestor(write, FUNCTIONS)?.id;
}

/** Whether every way from `after` to the read passes an assignment of something else, as in `id = hash(id)`. */
function isReplacedBefore(variable: Variable, read: Node, after: Node | undefined): boolean {
  const from = after?.endIndex ?? 0;
  return variable.writes.some(({ holder, value, node }) => {
    if (!value || holder.startIndex < from || holder.endIndex > read.startIndex) return false;
    const statement = holder.parent?.type === "expression_statement" ? holder.parent : holder;
    const block = statement.parent;
    return (
      /^assignment/.test(holder.type) &&
      holder.children.some(({ type }) => type === "=") &&
      holder.startIndex === node.startIndex &&
      block !== null &&
      /block$|statement_list|compound_statement/.test(block.type) &&
      contains(block, read) &&
      ancestor(read, FUNCTIONS)?.id === ancestor(holder, FUNCTIONS)?.id &&
      ancestor(holder, FUNCTIONS)?.id === ancestor(after ?? holder, FUNCTIONS)?.id
    );
  });
}

/** Python's `"%(name)s" % locals()` reads a variable without mentioning it in code. */
function isReadByFormat({ workspace }: Trace, { file }: Flow, { name }: Variable): boolean {
  const text = file.endsWith(".py") ? (workspace.text(file) ?? "") : "";
  return text.includes(`%(${name})`) && /\b(locals|globals|vars)\(\)/.test(text);
}

/** Whether `after` always replaces what an earlier statement of its block wrote, as in `key = text; key = hash(key)`. */
function isReplacedBy(write: Write, after: Node): boolean {
  const [earlier, later] = [syntax.statementOf(write.holder), syntax.statementOf(after)];
  const block = later.parent;
  if (!block || earlier.parent?.id !== block.id || earlier.endIndex > later.startIndex) return false;
  const between = block.text.slice(earlier.startIndex - block.startIndex, later.startIndex - block.startIndex);
  return (
    !write.parameter &&
    /block$|statement_list|compound_statement/.test(block.type) &&
    /^assignment/.test(after.type) &&
    after.startIndex === later.startIndex &&
    after.children.some(({ type }) => type === "=") &&
    !/\b(break|continue|goto)\b/.test(between) &&
    !ancestor(after, GUARDED)
  );
}

/**
 * Follows every later read of a variable. `after` is the assignment, where there is one.
 * A read before `filledAt` sees the value only if it kept an alias.
 */
export function spread(trace: Trace, flow: Flow, variable: Variable, after?: Node, filledAt?: Node): void {
  const isLocal = variable.kind === "local";
  const isArgument = variable.writes.some(({ parameter }) => parameter) && flow.slots.length === 0;
  const named = withLabel(isLocal ? flow : withStep(flow, { kind: "kept", name: variable.name }), variable.name);
  if (!trace.variables.has(variable)) trace.variables.set(variable, flow);
  const page = isLocal
    ? undefined
    : [flow, ...variable.writes].find(({ file }) => isInMarkup(trace.workspace, file, variable.name));
  if (page) trace.end(named, "unknown", `is in ${quoted(variable.name)}, which the markup of ${page.file} uses`);
  if (isReadByFormat(trace, flow, variable))
    trace.end(named, "unknown", `is in ${quoted(variable.name)}, which a format string uses`);
  for (const read of variable.reads) {
    if (isLocal && after && !mayFollow(after, read.node)) continue;
    if (isLocal && !filledAt && (after || isArgument) && isReplacedBefore(variable, read.node, after)) continue;
    if (read.node.id === filledAt?.id && flow.slots[0]?.startsWith(".")) continue;
    trace.move(named, read.node, {
      file: read.file,
      guessed:
        flow.guessed ||
        read.guessed ||
        (isLocal && filledAt && flow.slots[0]?.startsWith(".") && !mayFollow(filledAt, read.node)),
      stack: isLocal ? flow.stack : [],
    });
  }
  const block = after && syntax.statementOf(after).parent;
  for (const write of variable.writes) {
    if (write.holder.id === after?.id || (isLocal && after && isReplacedBy(write, after))) continue;
    const isOverwritten =
      isLocal &&
      block &&
      write.holder.endIndex <= after.startIndex &&
      variable.reads.every(({ node }) => contains(block, node) || node.startIndex < after.startIndex);
    const isEmpty = write.parameter
      ? flow.slots.length > 0 && isAlwaysLeftOut(trace.workspace, write)
      : storageOfWrite(trace.workspace, write, 0) !== undefined;
    const isCallbackParameter = write.parameter && !syntax.functionName(write.parameter.definition);
    const isHasher = write.value !== undefined && isConstruction(write.value.parent);
    // What other callers hand to an encoder goes back to them, and never meets this value.
    const isEncoded = write.parameter && flow.muted;
    if (isOverwritten || isEmpty || isCallbackParameter || isHasher || isEncoded) continue;
    if (!write.parameter) trace.rival(write.file, write.value, flow.slots);
    else if (trace.isNew({ ...flow, file: write.file, node: write.node, slots: [], stack: [] }, "rivals"))
      trace.rivalsLater(flow, () => {
        const passed = argumentsFor(trace.workspace, write);
        return passed.length > 0 ? passed : [write];
      });
  }
}

/** Follows a collection or buffer that the value was put in, back out to the callers that passed it. */
export function fill(trace: Trace, held: Flow, holder: Site, inner: string[]): void {
  const base = { file: holder.file, node: baseOf(holder.node) };
  // An offset into a buffer is still that buffer.
  const isNested =
    inner.length > 0 &&
    slotsTo(holder.node).length > 0 &&
    (inner[0] === KEY || storageOf(trace.workspace, base) === "keyed");
  const slots = isNested ? [...slotsTo(holder.node), ...inner] : inner;
  const flow = isNested ? { ...held, dictionaryDepth: held.dictionaryDepth ?? slots.length } : held;
  if (!trace.isNew({ ...flow, ...base, slots }, "fill")) return;
  const variable = holderAt(trace.workspace, base);
  if (!variable) return trace.end(flow, "unknown", `is put in ${quoted(holder.node.text)}, which cannot be followed`);
  if (variable.kind !== "local" && slots[0] !== KEY && variable.reads.length < 2) {
    trace.end(flow, "returned", `is left in ${quoted(variable.name)}, whose readers were not found`, {
      how: "unclaimed",
      name: variable.name,
    });
  }
  spread(trace, { ...flow, slots }, variable, undefined, base.node);
  const [skeleton] = entryOfSkeleton(trace.workspace, base) ? parts(base.node) : [];
  if (skeleton) fill(trace, flow, { ...base, node: skeleton }, [`.${variable.name}`, ...slots]);
  // C writes a struct out whole, as bytes.
  const [owner] = MEMBERS.has(base.node.type) && /\.[ch]$/.test(base.file) ? parts(base.node) : [];
  const inStruct = { ...flow, isHidden: true, slots: [`.${variable.name}`] };
  if (owner && slots.length === 0) fill(trace, inStruct, { ...base, node: owner }, inStruct.slots);
  for (const write of variable.writes) {
    const aliases = write.value ? aliasesOf(trace.workspace, { file: write.file, node: write.value }) : [];
    for (const alias of aliases) fill(trace, flow, alias, slots);
    const folding = write.parameter?.index === 0 ? syntax.callOf(write.parameter.definition.parent?.parent) : undefined;
    if (folding?.name === "reduce") {
      trace.move(flow, folding.node, { file: write.file, slots });
      continue;
    }
    // A Go receiver is the caller's own collection, and its other methods are followed from their callers.
    if (!write.parameter || write.parameter.index < 0 || isAlwaysLeftOut(trace.workspace, write)) continue;
    const passed = argumentsFor(trace.workspace, write);
    const caller = flow.stack.at(-1);
    const own = passed.filter(({ file, node }) => file === caller?.file && contains(caller.node, node));
    if (passed.length === 0)
      trace.end(flow, "returned", `is handed back through ${quoted(variable.name)} to callers that were not found`);
    const outer = withStep(
      { ...flow, stack: own.length > 0 ? flow.stack.slice(0, -1) : [], muted: false },
      { kind: "handed", name: variable.name },
    );
    for (const site of own.length > 0 ? own : passed) fill(trace, outer, site, slots);
  }
}

/** An object that does things is handed about to be called, and not to be written out as a record is. */
function isWorker(type: Node | undefined): boolean {
  const names = type?.descendantsOfType([...FUNCTIONS]).flatMap((method) => syntax.functionName(method)?.text ?? []);
  return (names?.filter((name) => !OF_RECORDS.test(name)).length ?? 0) >= MIN_WORKER_METHODS;
}

function assignField(trace: Trace, flow: Flow, variable: Variable, target: Node): void {
  const owner = MEMBERS.has(target.type) ? parts(target)[0] : undefined;
  const slot = `.${variable.name}`;
  if (
    /^(key|iv)$/i.test(variable.name) &&
    WORDS.keyMaterial.test(words(owner ? textWithSources(trace.workspace, { ...flow, node: owner }, 1) : ""))
  ) {
    trace.end(flow, "key", "becomes a cipher's key");
  }
  const isHidden = isPrivate(variable, flow.file);
  if (owner && !isSelf(owner)) {
    const isKnown = isHidden || classOfField(trace.workspace, { ...flow, node: target });
    if (!isKnown) return putIn(trace, flow, { ...flow, node: owner }, slot);
    if (!isHidden) fill(trace, flow, { ...flow, node: owner }, [slot, ...flow.slots]);
  }
  if (isSaved(trace.workspace, variable, flow.file)) {
    trace.end(flow, "stored", `is kept in ${quoted(variable.name)}, a field of a type that is saved or sent`, {
      access: "write",
    });
    if (WEAK_HASH_NAME.test(variable.name) && !/^_|hasher|digester|ctx/i.test(variable.name))
      trace.end(flow, "labelled", `travels under the name ${quoted(variable.name)}`, {
        how: "field name",
        name: variable.name,
      });
  }
  // An object that is built with the value carries it wherever the object goes.
  const definition = ancestor(target, FUNCTIONS);
  const isConstructor =
    definition?.type === "constructor_declaration" ||
    /^(__init__|constructor)$/.test((definition && syntax.functionName(definition)?.text) ?? "");
  if (!definition || !isConstructor || flow.slots.length > 0) return;
  const callers = callersOf(trace.workspace, { file: flow.file, node: definition });
  const madeBy = ancestor(definition, CLASSES);
  // A value that one caller passed is in that caller's object alone.
  const passer = flow.stack.at(-1);
  const own = callers.filter(({ file, call }) => file === passer?.file && call?.node.id === passer.node.id);
  for (const { file, call, guessed } of own.length > 0 ? own : callers) {
    const change = {
      isHidden: isHidden || isWorker(madeBy),
      isPublic: !isHidden,
      madeBy,
      guessed: flow.guessed || guessed,
    };
    if (call) trace.move(flow, call.node, { file, slots: [slot], stack: [], ...change });
  }
}

/** Rust's `_` takes a place in a pattern, and is no named node. */
const partsOfPattern = (pattern: Node): Node[] =>
  pattern.children.filter(({ isNamed, type }) => (isNamed && !type.includes("comment")) || type === "_");

/** Takes apart `a, b` or `{ a, b }`. */
function destructure(trace: Trace, flow: Flow, targets: Node[], holder: Node): void {
  const [slot, ...rest] = flow.slots;
  const pattern = targets[0]?.parent;
  const isInOrder = pattern?.type !== "object_pattern" && !/[[,]\s*,|\*|\.\.\./.test(pattern?.text ?? "*");
  for (const [order, target] of targets.entries()) {
    // JavaScript leaves a hole for an element that it skips.
    const commas = pattern?.type === "array_pattern" ? pattern.children.filter(({ type }) => type === ",") : undefined;
    const position = commas?.filter(({ startIndex }) => startIndex < target.startIndex).length ?? order;
    const name = (field(target, "key", "left") ?? target).text;
    const inner = (target.type === "pair_pattern" ? field(target, "value") : undefined) ?? target;
    // Go's second result is an error or a flag.
    if (slot === undefined && position > 0 && flow.file.endsWith(".go")) continue;
    if (slot?.startsWith("#") && slot !== `#${position}`) continue;
    if (isInOrder && (placeIn(flow) ?? position) !== position) continue;
    if (
      slot?.startsWith(".") &&
      /^(pair|shorthand\w+|object_assignment)_pattern$/.test(target.type) &&
      slot !== `.${name}`
    )
      continue;
    const keepsSlots = /rest|splat/.test(target.type) || (flow.file.endsWith(".go") && !slot?.startsWith("#"));
    if (!keepsSlots || position === 0 || !flow.file.endsWith(".go"))
      assign(trace, { ...flow, slots: keepsSlots ? flow.slots : rest }, [inner], holder);
  }
}

/** Assigning to Go's named result, or to an `out` or reference parameter, hands the value to the caller. */
function handsBack(trace: Trace, flow: Flow, { file, node, holder, parameter }: Write): boolean {
  const results = parameter && field(parameter.definition, "result");
  if (results && contains(results, node)) {
    const names = results.descendantsOfType("identifier");
    const slots = names.length > 1 ? [`#${names.findIndex(({ id }) => id === node.id)}`, ...flow.slots] : flow.slots;
    // The body's value is the function's result.
    trace.move(flow, field(parameter.definition, "body") ?? node, { slots });
  }
  const isShared = /^(out|ref) |&/.test(holder.text);
  if (isShared) fill(trace, flow, { file, node }, flow.slots);
  return isShared;
}

/** The value is assigned to a name, a field, an element or a pattern. */
export function assign(trace: Trace, flow: Flow, targets: Node[], holder: Node): void {
  const [target] = targets;
  if (!target || target.text === "_") return;
  if (targets.length > 1) return destructure(trace, flow, targets, holder);
  // `name = fallback` and `...others`, in a pattern or a list of parameters.
  if (/^((object_)?assignment|rest|\w+_splat)_pattern$|^typed_parameter$/.test(target.type))
    return assign(trace, flow, parts(target).slice(0, 1), holder);
  if (PATTERNS.has(target.type) || target.type === "tuple_expression") {
    const inner =
      /declarator$/.test(target.type) && !target.type.startsWith("structured")
        ? [syntax.declaredName(target) ?? target.firstNamedChild].flatMap((node) => node ?? [])
        : partsOfPattern(target).filter(({ id }) => id !== field(target, "type")?.id);
    return inner.length === 1 && !/^(object|array)_pattern$/.test(target.type)
      ? assign(trace, flow, inner, holder)
      : destructure(trace, flow, inner, holder);
  }
  if (endsAsColour(trace, flow, lastName(target.text))) return;
  const site = { file: flow.file, node: target };
  if (SUBSCRIPTS.has(target.type)) {
    const [container = target, index] = parts(target);
    return putIn(trace, flow, { ...site, node: container }, slotOf(index));
  }
  if (endsAsElementId(trace, flow, target)) return;
  const [owner] = MEMBERS.has(target.type) && /^e_?tag$/i.test(lastName(target.text)) ? parts(target) : [];
  if (owner && endsByName(trace, flow, owner.text.replace(/^ctx$/, "response"), "ETag")) return;
  if (WRAPPERS.has(target.type)) return fill(trace, flow, site, flow.slots);
  const variable = holderAt(trace.workspace, site);
  if (!variable) return trace.end(flow, "unknown", `is assigned to ${quoted(target.text)}, which cannot be followed`);
  if (flow.slots[0]?.startsWith(".") && variable.kind === "local")
    endsByName(trace, flow, variable.name, flow.slots[0].slice(1));
  if (variable.kind === "field") assignField(trace, flow, variable, target);
  const indirect = variable.kind === "field" ? indirectReads(trace.workspace, site, variable.name) : [];
  for (const { file, node, guessed } of indirect)
    trace.move(withStep(flow, { kind: "kept", name: variable.name }), node, {
      file,
      guessed: flow.guessed || guessed,
      stack: [],
    });
  // `state.name = value` is an entry of a map in memory, whose readers are followed from there.
  const [object] = MEMBERS.has(target.type) ? parts(target) : [];
  const isEntry = object && storageOf(trace.workspace, { ...site, node: object }) === "keyed";
  const declaration = variable.writes.find(({ parameter }) => parameter);
  if (declaration && !FUNCTIONS.has(holder.type) && handsBack(trace, flow, declaration)) return;
  if (
    variable.reads.length + indirect.length === 0 &&
    !isEntry &&
    !declaration &&
    !isReadByFormat(trace, flow, variable) &&
    !(flow.guessed && flow.slots.length > 0) &&
    !/^_/.test(variable.kind === "local" ? variable.name : "") &&
    (variable.kind !== "local" || (flow.slots.length === 0 && holder.type.includes("assign")))
  ) {
    trace.end(flow, "returned", `is left in ${quoted(variable.name)}, whose readers were not found`, {
      how: "unclaimed",
      name: variable.name,
    });
  }
  const isLoop = LOOPS.has(holder.type) || /_(clause|arm)$/.test(holder.type) || FUNCTIONS.has(holder.type);
  spread(trace, flow, variable, isLoop ? undefined : holder);
}

/** A loop takes the elements, and in Go or over pairs the keys come first. */
export function iterate(trace: Trace, flow: Flow, targets: Node[], holder: Node): void {
  const [slot, ...rest] = flow.slots;
  const [first] = targets;
  const isByte = flow.isByte || slot === undefined;
  const names =
    first && PATTERNS.has(first.type) && !/^(reference|pointer)_/.test(first.type) ? partsOfPattern(first) : targets;
  const only = (index: number): void =>
    assign(trace, { ...flow, isByte, slots: rest }, names.slice(index, index + 1), holder);
  if (slot === KEY) return assign(trace, { ...flow, isEntry: true, slots: rest }, names.slice(0, 1), holder);
  // JavaScript's `for … in`, and a loop over a Python dictionary, give only the keys.
  if (slot !== undefined && holder.type === "for_in_statement" && field(holder, "operator")?.text === "in") return;
  if (flow.file.endsWith(".py") && flow.dictionaryDepth === flow.slots.length) return;
  if (holder.type === "range_clause") return only(1);
  const isOverPairs = names.length === 2 && !rest[0]?.startsWith("#") && first?.type !== "object_pattern";
  if (isOverPairs) return only(1);
  assign(trace, { ...flow, isByte, slots: slot?.startsWith(".") ? flow.slots : rest }, targets, holder);
}
