import type { Node } from "web-tree-sitter";
import { categoryOf } from "~/catalog/algorithms";
import type { Finding } from "~/contracts/finding";
import { callOf, declaredName, field, occurrences, parts, valueOf, words } from "../syntax/nodes";
import { isEmptyCollection } from "../syntax/nesting";
import { ITEM, KEY, literalText, type Role, roleOf } from "../syntax/roles";
import { textWithSources } from "../syntax/variables";
import { writeAt } from "../syntax/writes";
import type { Workspace } from "../workspace";
import { passAsArgument } from "./arguments";
import { endAsEtag, isHeaders } from "./etags";
import { leave } from "./functions";
import { putIn, slotOf, useAsKey } from "./collections";
import { assign, fill, iterate, spread } from "./holders";
import { endsByName } from "./http";
import { endsAsColour } from "./colours";
import { classSite, fieldOf } from "./members";
import { fatesOfPaths } from "./fates";
import { placeToCut } from "./kept-length";
import { typeMadeBy } from "./types";
import { storageOf } from "./storage";
import { callOn, passCollection, readElement, isPastDigest } from "./methods";
import { combine, useAsFileName } from "./text";
import { BUCKET_NOTE, quoted } from "./ends";
import { fileNameOf, type Flow, withLabel } from "./flow";
import { Trace } from "./trace";
import * as known from "./vocabulary";

type RoleOf<Kind> = Extract<Role, { kind: Kind }>;

/** Where C#'s `Item1`, or a name that this file gives to a tuple's element, may stand. */
function tuplePositions({ workspace }: Trace, file: string, name: string): string[] {
  if (/^Item\d$/.test(name)) return [`#${Number(name.slice(4)) - 1}`];
  return occurrences(workspace, file, name).flatMap(({ parent }) =>
    parent?.type === "tuple_element" && parent.parent
      ? `#${parts(parent.parent).findIndex(({ id }) => id === parent.id)}`
      : [],
  );
}

function readMember(trace: Trace, flow: Flow, { node, name }: RoleOf<"member">): void {
  const [slot, ...rest] = flow.slots;
  if (writeAt({ ...flow, node }) || known.MEASURES.test(name) || /^(digest_size|HashSize)$/.test(name)) return;
  if (slot === undefined) {
    if (flow.isPath && name === "Exists") return useAsFileName(trace, flow, "read");
    if (flow.isEntry && /^(Value|second)$/.test(name)) return;
    if (flow.isPath && known.PATH_EXTENSIONS.test(name)) return;
    const change = flow.isPath && known.PATH_NAMES.test(name) ? fileNameOf(flow, name) : {};
    return change && trace.move(flow, node, change);
  }
  if (slot === `.${name}` || slot === `#${name}`) return trace.move(flow, node, { slots: rest });
  if (slot.startsWith("#") && flow.file.endsWith(".cs")) {
    const positions = tuplePositions(trace, flow.file, name);
    return positions.length === 0 || positions.includes(slot) ? trace.move(flow, node, { slots: rest }) : undefined;
  }
  if (!slot.startsWith(".") && !passCollection(trace, flow, name, node) && slot === ITEM)
    trace.move(flow, node, { slots: rest });
}

function useAsIndex(trace: Trace, flow: Flow, { node, container }: RoleOf<"index">): void {
  const site = { file: flow.file, node: container };
  const isAlphabet = /0123456789abcdef|abcdefghijklmnop|'9', *'a'/i.test(textWithSources(trace.workspace, site, 1));
  if (isAlphabet) return trace.move(flow, node);
  useAsKey(
    trace,
    flow,
    site,
    writeAt({ ...flow, node }) ? "write" : storageOf(trace.workspace, site) ? "both" : "read",
  );
}

function useInOperation(trace: Trace, flow: Flow, { node, operator, others }: RoleOf<"combined">): void {
  const [other] = others;
  // C++ streams: `out << a << value` puts the value in `out`.
  if (
    operator === "<<" &&
    other &&
    !/\.(py|go|java|cs|rs|[cm]?[jt]sx?)$/.test(flow.file) &&
    !/^\(?\d/.test(other.text)
  ) {
    if (other.startIndex > flow.node.startIndex) return;
    let stream = other;
    while (stream.type === "binary_expression") stream = parts(stream)[0] ?? flow.node;
    if (/\b(cerr|clog|log|debug)\b/.test(words(stream.text))) return trace.end(flow, "log", "is shown in a message");
    return /cout$/.test(stream.text)
      ? trace.end(flow, "output", "is printed, and whatever reads that output may rely on it")
      : putIn(trace, flow, { ...flow, node: stream }, ITEM);
  }
  const isFormat = operator === "%" && other !== undefined && other.startIndex < flow.node.startIndex;
  if (flow.slots.length > 0 && !isFormat && others.every(({ type }) => !type.includes("string"))) {
    // Python's sets: what is left depends on the other's elements being of the same algorithm.
    if (/^[-&^]$/.test(operator)) trace.compare(flow, node, others);
    return trace.move(flow, node);
  }
  const siblings = isFormat && flow.node.type === "tuple" ? [...others, ...parts(flow.node)] : others;
  if (operator === "+" || isFormat || (operator === "/" && !/^[\d.]+$/.test(other?.text ?? "")))
    return combine(trace, flow, node, siblings, operator === "/");
  trace.move(flow, node, { truncated: flow.truncated || (!flow.isByte && (operator === "%" || operator === "&")) });
}

/** Go fills a struct's fields in order when the literal does not name them. */
function fieldByPosition({ workspace }: Trace, { file, node }: Flow, literal: Node): string | undefined {
  const made = file.endsWith(".go") && literal.parent && typeMadeBy(workspace, { file, node: literal.parent });
  const type = made && /^[\w.]+\{/.test(literal.parent?.text ?? "") && classSite(workspace, file, made)?.node.parent;
  const list = type && field(type, "type")?.type === "struct_type" ? field(type, "type")?.firstNamedChild : undefined;
  const names = (list ? parts(list) : []).flatMap((member) => member.childrenForFieldName("name"));
  const values = parts(literal);
  const name = names.length === values.length ? names[values.findIndex(({ id }) => id === node.id)] : undefined;
  return name && `.${name.text}`;
}

function becomeElement(trace: Trace, flow: Flow, role: RoleOf<"element">): void {
  const { node } = role;
  const slot = (role.slot === ITEM && fieldByPosition(trace, flow, node)) || role.slot;
  const label = slot.startsWith(".") ? slot.slice(1) : "";
  if (/^E[Tt]ag$/.test(label) && !/\.(go|cs|rs)$/.test(flow.file) && isHeaders(node)) return endAsEtag(trace, flow);
  // WSGI's headers are pairs.
  if (slot === "#1" && /^e_?tag$/i.test(literalText(parts(node)[0]) ?? "")) return endAsEtag(trace, flow);
  const made = node.parent?.type === "composite_literal" ? field(node.parent, "type")?.text : undefined;
  if (endsAsColour(trace, flow, `${made ?? ""} ${label}`)) return;
  if (label === "sessionIdContext" && flow.isCut)
    return trace.end(flow, "memory", "tells this process's TLS sessions from others", { access: "both" });
  if (/^cache(Identifier|Version)$/.test(label) || (label === "cache" && flow.slots.join() === ".version"))
    return trace.end(flow, "cache", "is the version of a build tool's cache", { access: "both" });
  // `{ headers: { … } }`
  if (flow.slots[0]?.startsWith(".") && endsByName(trace, flow, label, flow.slots[0].slice(1))) return;
  if (known.WEAK_HASH_NAME.test(label) && !/^[a-z]*(hasher|ctx)$/i.test(label))
    trace.end(flow, "labelled", `travels under the name ${quoted(label)}`, { how: "field name", name: label });
  if (slot === KEY) trace.end(flow, "memory", "is a key of a collection in memory", { access: "both", strict: true });
  // A Go struct's unexported field is read only by name, in its own package.
  const type =
    /^[a-z]/.test(label) &&
    flow.file.endsWith(".go") &&
    node.parent &&
    typeMadeBy(trace.workspace, { ...flow, node: node.parent });
  const home = type && classSite(trace.workspace, flow.file, type);
  if (home) spread(trace, flow, fieldOf(trace.workspace, home, label));
  const items = /^(array|list)$/.test(node.type) ? parts(node) : [];
  const index = items.some(({ type }) => /spread|splat/.test(type))
    ? -1
    : items.findIndex(({ id }) => id === flow.node.id);
  // An array with a hole has more commas than elements.
  const isPlaced = index >= 0 && !/[[,]\s*,/.test(node.text);
  if (node.type === "set") {
    trace.end(flow, "memory", "tells items apart in a set", { access: "both", strict: true });
    for (const other of parts(node)) trace.rival(flow.file, other);
  }
  trace.move(withLabel(flow, label), node, {
    place: isPlaced ? { index, depth: flow.slots.length + 1 } : flow.place,
    slots: [slot, ...flow.slots],
    dictionaryDepth: slot === ITEM && node.type.startsWith("dictionary") ? flow.slots.length + 1 : flow.dictionaryDepth,
    isHidden: flow.isHidden || Boolean(home),
  });
}

function readIndexed(trace: Trace, flow: Flow, { node, index, isSlice }: RoleOf<"indexed">): void {
  const write = writeAt({ ...flow, node });
  if (write && flow.slots[0] !== KEY) {
    const [slot, ...rest] = flow.slots;
    const isSamePlace = slot !== undefined && (slot === ITEM || [slot, ITEM].includes(slotOf(index)));
    const mayBringOthers = rest.length === 0 || rest[0] === KEY || rest[0] === ITEM;
    const value = write.value && !isEmptyCollection(write.value) ? write.value : undefined;
    return isSamePlace && mayBringOthers && (rest.length === 0 || !value || !/^(array|list)$/.test(value.type))
      ? trace.rival(flow.file, value)
      : undefined;
  }
  if (flow.slots.length > 0) return isSlice ? trace.move(flow, node) : readElement(trace, flow, node, index);
  // `[:8]` and `[-8:]` have a fixed length, while `[8:]` grows with the digest.
  const bounds = node.text.slice(flow.node.endIndex - node.startIndex);
  const isCut = isSlice
    ? /(:|\.\.=?) *[\w.:]+ *\]$|^\[-\d+:\]$/.test(bounds) && !/len\(/.test(bounds)
    : /^\[\d+\]$/.test(bounds);
  trace.move(flow, node, {
    isDigest: true,
    isByte: !isSlice,
    truncated: flow.truncated || isCut,
    isCut: flow.isCut || (isCut && !isPastDigest(bounds)),
  });
}

const isAmongValues = ({ slots, dictionaryDepth }: Flow): boolean =>
  dictionaryDepth === slots.length ||
  (slots[0] === ITEM && (slots[1] === KEY || (slots[1] === ITEM && slots.length > 2))) ||
  Boolean(slots[0]?.startsWith("."));

/** Inside a Rust macro, `object.field` is only tokens. */
function macroMember({ node, slots }: Flow): Role | undefined {
  const name = node.parent?.type === "token_tree" && node.nextSibling?.text === "." && node.nextSibling.nextSibling;
  const isField = name && slots[0]?.startsWith(".") && !name.nextSibling?.text.startsWith("(");
  return isField ? { kind: "member", node: name, name: name.text } : undefined;
}

/** C++'s `Type() : field(value)` assigns to the field. */
function initialiserRole({ parent }: Node): Role | undefined {
  const holder = parent?.namedChildCount === 1 ? parent.parent : undefined;
  const [target] = holder?.parent?.type === "field_initializer_list" ? parts(holder) : [];
  return holder && target && /^[a-z_]/.test(target.text)
    ? { kind: "assigned", holder, targets: [target], iterates: false }
    : undefined;
}

/** Python's `lambda key=key: …` gives the value to a parameter. */
function defaultRole(node: Node): Role | undefined {
  const { parent } = node;
  const isDefault = parent?.type === "default_parameter" && field(parent, "value")?.id === node.id;
  const [target, holder] = isDefault ? [field(parent, "name"), parent.parent?.parent] : [];
  return target && holder ? { kind: "assigned", holder, targets: [target], iterates: false } : undefined;
}

/** Rust's `match` binds the value in each arm that unwraps it. */
function match(trace: Trace, flow: Flow, arms: Node[]): void {
  for (const arm of arms) {
    const pattern = field(arm, "pattern")?.firstNamedChild;
    if (!pattern || /^(None|Err\()/.test(pattern.text)) continue;
    if (/^((Ok|Some)\((mut |ref )?\w+\)|[a-z]\w*)$/.test(pattern.text)) assign(trace, flow, [pattern], arm);
    else trace.end(flow, "unknown", `is matched with ${quoted(pattern.text)}, which cannot be followed`);
  }
}

/** Whether an assignment's own value goes on, as in `a = b = value` or `return (last = value)`. */
function isValueUsed(holder: Node): boolean {
  if (!/^(assignment|(augmented_)?assignment_expression|named_expression)$/.test(holder.type)) return false;
  let role = roleOf(holder);
  let outer = holder;
  while (role.kind === "same") role = roleOf((outer = role.node));
  return role.kind === "returned" ? outer.parent?.type === "return_statement" : !/^(unused|unknown)$/.test(role.kind);
}

function step(trace: Trace, flow: Flow): void {
  if (/^(synchronized|lock)_statement$/.test(flow.node.parent?.type ?? ""))
    return trace.end(flow, "memory", "is a lock in memory", { access: "both" });
  const role = macroMember(flow) ?? initialiserRole(flow.node) ?? defaultRole(flow.node) ?? roleOf(flow.node);
  switch (role.kind) {
    case "same":
      return trace.move(flow, role.node);
    case "combined":
      return useInOperation(trace, flow, role);
    case "compared":
      return trace.compare(flow, role.node, role.others);
    case "sought":
      return useAsKey(trace, flow, { ...flow, node: role.container }, "read");
    case "searched":
      if (flow.slots.length === 0) return trace.compare(flow, flow.node, [role.key]);
      // `in` looks at a dictionary's keys, and not at its values.
      return isAmongValues(flow) ? undefined : trace.rival(flow.file, role.key);
    case "assigned":
      if (isValueUsed(role.holder)) trace.move(flow, role.holder);
      return (role.iterates ? iterate : assign)(trace, flow, role.targets, role.holder);
    case "argument":
      return passAsArgument(trace, flow, role.call, role.index, role.label);
    case "receiver":
      return callOn(trace, flow, role.call);
    case "member":
      return readMember(trace, flow, role);
    case "indexed":
      return readIndexed(trace, flow, role);
    case "index":
      return useAsIndex(trace, flow, role);
    case "element":
      return becomeElement(trace, flow, role);
    case "matched":
      return match(trace, flow, role.arms);
    case "returned":
      return leave(trace, flow, role.definition);
    case "thrown":
      return trace.end(flow, "log", "is shown in a message");
    case "unknown":
      if (flow.node.parent?.parent?.text.startsWith("key={"))
        return trace.end(flow, "memory", "is an element's key in the page", { access: "both" });
      return trace.end(flow, "unknown", `is used in ${quoted(flow.node.parent?.text ?? "")}, which cannot be followed`);
    case "unused":
      // A condition on a remainder or on one bit.
      if (/\w[\])]* *[%&] *\w+\)*$/.test(flow.node.text.slice(-40))) trace.end(flow, "unknown", BUCKET_NOTE);
  }
}

/** C functions give their result through an argument, and return a status. */
function outputOf(node: Node): Node | undefined {
  // C++: `Hasher hasher(Md5);`
  const declarator =
    node.type === "declaration"
      ? field(node, "declarator")
      : /^(init|function)_declarator$/.test(node.type)
        ? node
        : undefined;
  if (declarator) return declaredName(declarator);
  const call = callOf(node);
  if (/^(Try)?HashData$/.test(call?.name ?? "") && !/HMAC|Operations/.test(call?.path ?? "")) return call?.args[1];
  if (!call || call.receiver || !/^(MD5|SHA1|EVP)/.test(call.name)) return undefined;
  const position = /Init/.test(call.name)
    ? 0
    : known.OUTPUT_ARGUMENTS.find(([pattern]) => pattern.test(call.name))?.[1];
  const output = position === undefined ? undefined : call.args[position];
  return output && !/^(NULL|nullptr|0)$/.test(output.text) ? output : undefined;
}

function begin(trace: Trace, start: Flow): Trace {
  const { node } = start;
  trace.inputs.push(...(callOf(node)?.args ?? []).map((argument) => ({ ...start, node: valueOf(argument) })));
  const output = outputOf(node);
  if (output) fill(trace, start, { ...start, node: output }, []);
  else trace.move(start, node);
  return trace;
}

/** Follows what a finding's call gives to everywhere that it ends. Undefined where the call has no syntax tree. */
export function follow(workspace: Workspace, finding: Finding): Trace | undefined {
  return workspace.memo(`trace ${finding.file} ${finding.range?.start} ${finding.range?.end}`, () => {
    const found = workspace.nodeOf(finding);
    if (!found) return undefined;
    // Inside a Rust macro a call is only tokens, and its first one stands for it.
    const node =
      found.type === "token_tree"
        ? (parts(found).find(({ startIndex }) => startIndex === finding.range?.start) ?? found)
        : found;
    const start: Flow = { file: finding.file, node, slots: [], stack: [], trail: [], labels: [] };
    // Keys and ciphertexts are never safe, so they are followed only for nearby evidence.
    if (categoryOf(finding.algorithm) !== "hash") return begin(new Trace(workspace), start).run(step, true);
    const trace = begin(new Trace(workspace), start).run(step);
    // Only its uses show that a path is a cache's, or a temporary one. It is then followed again, as such.
    const fates = fatesOfPaths(trace);
    const cutAt = placeToCut(trace);
    return fates.size > 0 || cutAt ? begin(new Trace(workspace, fates, cutAt), start).run(step) : trace;
  });
}
