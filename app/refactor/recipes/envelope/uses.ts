import type { Node } from "web-tree-sitter";
import { Program } from "~/refactor/keys/flow/program";
import { isPreview } from "~/refactor/keys/previews";
import { referencesTo } from "~/refactor/syntax/functions";
import { CALLS, FUNCTIONS, LOOPS, MEMBERS, RETURNS } from "~/refactor/syntax/node-types";
import {
  ancestor,
  type Call,
  callOf,
  contains,
  field,
  parts,
  statementOf,
  unitOf,
  valueOf,
} from "~/refactor/syntax/nodes";
import { textWithSources, type Variable, variableAt } from "~/refactor/syntax/variables";
import { binderOf, targetsOf } from "~/refactor/syntax/writes";
import { requireNoLimit } from "./limits";
import { untilNextWrite } from "./reuse";
import { decline, FIXED_LENGTH, NOT_ONE_MESSAGE, type Spot } from "./site";

/** `object.name`, or the call of it. */
export interface Member extends Spot {
  name: string;
  call?: Call;
}

const MAX_DEPTH = 6;

export const argumentsOf = (call: Call | undefined): Node[] => call?.args.map(valueOf) ?? [];

export const named = (members: Member[], name: RegExp): Member[] => members.filter((item) => name.test(item.name));

/** The variable that this value is put in. */
export function holderOf(spot: Spot): Variable | undefined {
  const list = spot.node.parent?.type === "expression_list" ? spot.node.parent : undefined;
  const parent = list ? list.parent : spot.node.parent;
  const [first] = parent && binderOf(parent) ? targetsOf(parent) : [];
  const position = list ? parts(list).findIndex(({ id }) => id === spot.node.id) : 0;
  const target = first && /^(expression|pattern)_list$/.test(first.type) ? parts(first)[position] : first;
  return target && !contains(target, spot.node) ? variableAt(spot.workspace, { ...spot, node: target }) : undefined;
}

/** The only value that a local name is given. */
export function onlyValueOf(spot: Spot): Node | undefined {
  const variable = variableAt(spot.workspace, spot);
  const writes = variable?.kind === "local" ? variable.writes : [];
  const values = writes.flatMap(({ value }) => (value && !/^(NULL|nil)$/.test(value.text) ? value : []));
  return values.length === 1 && !writes.some(({ parameter }) => parameter) ? values[0] : undefined;
}

function memberAt(spot: Spot): Member | undefined {
  const { parent, id } = spot.node;
  if (!parent) return undefined;
  const direct = callOf(parent);
  if (direct?.receiver?.id === id) return { ...spot, node: parent, name: direct.name, call: direct };
  if (!MEMBERS.has(parent.type) || parts(parent)[0]?.id !== id) return undefined;
  const call = callOf(parent.parent);
  const name = parts(parent).at(-1)?.text ?? "";
  return call?.receiver?.id === id ? { ...spot, node: call.node, name, call } : { ...spot, node: parent, name };
}

function follow(spot: Spot, depth: number): Member[] {
  const member = memberAt(spot);
  if (member) return [member];
  const onward = (site: { file: string; node: Node }): Member[] => follow({ ...spot, ...site }, depth + 1);
  const holder = depth < MAX_DEPTH ? holderOf(spot) : undefined;
  const variable = holder && (untilNextWrite(spot, holder) ?? holder);
  if (variable) {
    const values = variable.writes.filter(({ value }) => value && !/^(null|None)$/.test(value.text));
    if (values.length > 1) decline(spot, `shares the variable ${variable.name} with another value`);
    return variable.reads.filter(({ guessed }) => !guessed).flatMap(onward);
  }
  const isReturned = RETURNS.has(spot.node.parent?.type ?? "") || spot.node.parent?.type === "arrow_expression_clause";
  const definition = isReturned ? ancestor(spot.node, FUNCTIONS) : undefined;
  const callers = definition && depth < MAX_DEPTH ? referencesTo(spot.workspace, { ...spot, node: definition }) : [];
  if (callers.length === 0) decline(spot, "is handed to other code, which needs the real cipher");
  return callers.flatMap(({ file, node, call }) =>
    call ? onward({ file, node: call.node }) : decline({ file, node }, "comes from a function that is passed around"),
  );
}

/** Everything that is done with an object, through variables, fields and results. Only `allowed` members may be. */
export function membersOf(spot: Spot, allowed: RegExp): Member[] {
  const members = follow(spot, 0);
  const other = members.find(({ name }) => !allowed.test(name));
  return other ? decline(other, `uses ${other.name}, which an envelope has no counterpart for`) : members;
}

/** Whether `inner` may run many times for one run of `setup`. */
export function repeats(setup: Node, inner: Node): boolean {
  const loop = ancestor(inner, LOOPS);
  return loop !== undefined && !contains(loop, setup);
}

export const isDiscarded = ({ parent }: Node): boolean => parent?.type === "expression_statement";

/** The one call that takes or finishes the message. */
export function onlyCall(setup: Spot, members: Member[]): Member & { call: Call } {
  const [first] = members;
  if (!first?.call || members.length > 1 || repeats(setup.node, first.node)) decline(first ?? setup, NOT_ONE_MESSAGE);
  return { ...first, call: first.call };
}

const FIXED_END = /\[[^\][]*:\s*\d+\s*\]|\b(slice|subarray|substring|substr|copyOfRange|copyOf)\([^()]*,\s*\d+\s*\)/;
const CUT = /^(slice|subarray|substring|substr|copyOfRange|copyOf|pack|pack_into|unpack|Take)$/;

/** An envelope is longer than the old ciphertext, and of use only when whole. */
export function requireWholeInput(spot: Spot, input: Node | undefined): void {
  if (input && FIXED_END.test(textWithSources(spot.workspace, { ...spot, node: input }, 1))) {
    decline(spot, FIXED_LENGTH);
  }
  if (input) requireNoLimit(spot, input);
}

/** A ciphertext that is read as a stream from memory must be whole too. */
export function requireWholeSources(spot: Spot): void {
  for (const node of unitOf(spot.node).descendantsOfType([...CALLS])) {
    const call = callOf(node);
    if (/^(BytesIO|ByteArrayInputStream|MemoryStream)$/.test(call?.name ?? ""))
      requireWholeInput({ ...spot, node }, argumentsOf(call)[0]);
  }
}

const COPIES = /^(arraycopy|BlockCopy|Copy|CopyTo|copy|put)$/;
const RECORDS = /\b(pack|to_bytes|put(Int|Short|Long)|write(U?Int|Short|Long)\w*|PutUint\d+)\(/;

/** The buffer that a ciphertext is copied into must be made from that ciphertext's length. */
function requireRoom(spot: Spot): void {
  const { node } = spot;
  const call = callOf(ancestor(node, CALLS));
  const isCopied =
    call && COPIES.test(call.name) && (call.receiver?.id === node.id || argumentsOf(call)[0]?.id === node.id);
  if (!isCopied || (call.name === "put" && call.args.length !== 1)) return;
  const rest = unitOf(node).text.replace(call.name === "put" ? "" : call.node.text, "");
  if (!new RegExp(`\\b${node.text}\\.(length|Length|byteLength)`).test(rest))
    decline(spot, "has its output copied to a buffer that is not sized by it, and an envelope is 48 bytes longer");
}

/** Where the old output was as long as the input, code may write down the one's length for the other's. */
export function requireUnrecordedLength(spot: Spot, input: Node | undefined): void {
  const reads = input?.type === "identifier" ? (variableAt(spot.workspace, { ...spot, node: input })?.reads ?? []) : [];
  for (const { file, node } of reads) {
    const { text } = statementOf(node);
    if (RECORDS.test(text) && (text.includes(`len(${node.text})`) || text.includes(`${node.text}.length`)))
      decline({ file, node }, "writes down its input's length, which an envelope does not share");
  }
}

export function requireWholeOutput(spot: Spot, depth = 0): void {
  let { node } = spot;
  const statement = statementOf(node);
  if (depth > 0) requireRoom(spot);
  for (; node.parent && node.id !== statement.id; node = node.parent) {
    const { parent } = node;
    const isCut = /subscript|array_access/.test(parent.type) || CUT.test(callOf(parent)?.name ?? "");
    const program = isCut && Program.of(spot.workspace, spot.workspace.language(spot.file) ?? "");
    if (program && isPreview(program, program.flowOf(spot.file).values.get(parent.id))) return;
    if (isCut) decline(spot, "has its output cut or packed, and an envelope is of use only when whole");
    if (/(\bis( not)?|[!=]==?) (null|None|nil)$/.test(parent.text) && parent.firstChild?.id === node.id) return;
    if (parent.type === "comparison_operator" || /^[=!]==?$/.test(field(parent, "operator")?.text ?? "")) {
      decline(spot, "has its output compared, and no two envelopes are equal");
    }
    if (/^(len|length)$/.test(callOf(parent)?.name ?? memberAt({ ...spot, node })?.name ?? "")) return;
    const variable = depth < 2 ? holderOf({ ...spot, node }) : undefined;
    for (const read of variable?.kind === "local" ? variable.reads : []) {
      if (read.node.startIndex >= statement.endIndex) requireWholeOutput({ ...spot, ...read }, depth + 1);
    }
  }
}

/** The text of a key or an IV, for use a second time or as late as `until`. */
export function repeatable(spot: Spot, value: Node, until: Node = value): string {
  const between = spot.workspace.text(spot.file)?.slice(value.endIndex, until.startIndex) ?? "";
  const isChanged = (value.text.match(/[A-Za-z_]\w*/g) ?? []).some((name) =>
    new RegExp(
      `\\b${name}\\s*[:+]?=(?!=)|(fill|cleanse|memset|clear|zero|wipe|free|copy)\\w*\\(\\s*${name}\\b|\\b${name}\\.destroy`,
      "i",
    ).test(between),
  );
  const isInScope = contains(statementOf(value).parent ?? value, until);
  if (!isInScope)
    decline(
      { ...spot, node: value },
      "is set up in one branch and used after it, where its key and IV are out of reach",
    );
  if (isChanged || /(read|recv|next|pop|shift|take|random)\w*\(|\+\+/i.test(value.text)) {
    decline(
      { ...spot, node: value },
      "has a key or an IV that cannot be read a second time. Put it in a variable of its own",
    );
  }
  return value.text;
}
