import type { Node } from "web-tree-sitter";
import { MEMBERS } from "~/refactor/syntax/node-types";
import { callOf, field, statementOf, unitOf } from "~/refactor/syntax/nodes";
import { decline, FIXED_LENGTH, NOT_ONE_MESSAGE, type Spot } from "./site";
import {
  argumentsOf,
  holderOf,
  isDiscarded,
  type Member,
  membersOf,
  named,
  onlyCall,
  repeats,
  requireUnrecordedLength,
  requireWholeInput,
  requireWholeOutput,
} from "./uses";

const MAX_STEPS = 8;
const SINK = /(^|\.)(write|append|extend|push)$|^\+= /;
const PASSES_ON =
  /^(binary_operator|binary_expression|parenthesized_expression|await(_expression)?|argument(s|_list))$/;
const CONVERSATION = /socket|\bsock\b|\bconn(ection)?\b|\brecv\b|\bsendall\b|NetworkStream|\bnet\.|\bduplex\b/i;

/** A peer that waits for each piece would wait for ever, since an envelope comes out only at the end. */
export function requireFinite(spot: Spot): void {
  const body = unitOf(spot.node).text;
  if (CONVERSATION.test(body))
    decline(spot, "seems to serve a connection, and an envelope gives nothing out before its end");
  const withoutRewinds = body.replace(/\.([sS]eek\(0(, *(SeekOrigin\.Begin|io\.SeekStart|0))?\)|Position = 0;)/g, "");
  if (/\b(seek|Seek|RandomAccessFile)\b|\.Position\s*=/.test(withoutRewinds))
    decline(spot, "works at positions in a file, and an envelope is of use only when whole");
}

/** A reader that counts its input down may have that count from the old length, and stop short of the envelope's end. */
export function requireReadToEnd(spot: Spot, reading: Node): void {
  if (/-=|\bmin\(|\brange\(|LimitReader|SectionReader/i.test(reading.text)) decline(spot, FIXED_LENGTH);
}

const isTested = ({ parent }: Node): boolean =>
  /^if_statement$/.test(parent?.type ?? "") || /[!=]= null$/.test(parent?.text ?? "");

/** The calls that a piece passes through, up to the stream, list or sum that keeps it. */
function routeOf(spot: Spot, steps = 0): string[] | undefined {
  const { parent } = spot.node;
  if (!parent || steps > MAX_STEPS) return undefined;
  const onward = (node: Node): string[] | undefined => routeOf({ ...spot, node }, steps + 1);
  if (parent.type === "expression_statement") return [];
  if (parent.children.some(({ type }) => type === "+=")) return [`+= ${field(parent, "left")?.text}`];
  if (PASSES_ON.test(parent.type)) {
    const call = parent.type.startsWith("argument") ? callOf(parent.parent) : undefined;
    const rest = onward(call?.node ?? parent);
    return call ? (call.args.length === 1 && rest ? [call.path, ...rest] : undefined) : rest;
  }
  const { endIndex, parent: block } = statementOf(spot.node);
  const variable = holderOf(spot);
  const next = variable?.writes.find(({ node }) => node.startIndex >= endIndex)?.node.startIndex ?? Infinity;
  const end = Math.min(next, block?.endIndex ?? Infinity);
  const [read, other] = (variable?.reads ?? []).filter(
    ({ node }) => node.startIndex >= endIndex && node.endIndex <= end && !isTested(node),
  );
  return read && !other && variable?.kind === "local" ? onward(read.node) : undefined;
}

/**
 * A message may come in pieces if every piece, and what the last call gives, takes one way to one place.
 * All of it now comes out of that last call.
 */
export function requireOneRoute(updates: Member[], final: Member): void {
  const last = routeOf(final);
  const isSound = (route: string[] | undefined): boolean =>
    !!route && SINK.test(route.at(-1) ?? "") && route.slice(0, -1).every((step) => step.endsWith(".update"));
  for (const update of updates) {
    const isEarlier =
      unitOf(update.node).id === unitOf(final.node).id && update.node.startIndex < final.node.startIndex;
    if (!isEarlier || !isSound(last) || routeOf(update)?.join() !== last?.join()) decline(update, NOT_ONE_MESSAGE);
  }
  requireFinite(final);
}

const JOINS = /^(binary_operator|binary_expression|array|list|tuple|parenthesized_expression|template_s\w+)$/;

/** The sum or list that a piece is part of, and the call that takes it, if any. */
function joinedWith({ node }: Spot): { sum: Node; taker: string } {
  let sum = node;
  while (sum.parent && JOINS.test(sum.parent.type)) sum = sum.parent;
  const around = sum.parent && MEMBERS.has(sum.parent.type) ? undefined : sum.parent?.parent;
  return { sum, taker: callOf(around)?.path ?? (around ? "" : "(member)") };
}

/** Everything now comes out of the last call, so nothing may treat the earlier piece in a way of its own. */
function isJoined(update: Member, final: Member): boolean {
  const [first, last] = [joinedWith(update), joinedWith(final)];
  if (first.sum.id === last.sum.id) return true;
  const reads = first.taker ? [] : (holderOf({ ...update, node: first.sum })?.reads ?? []);
  const isReadEarly = reads.some(
    ({ file, node }) => file === final.file && node.endIndex <= statementOf(final.node).startIndex,
  );
  return first.taker ? first.taker === last.taker : !isReadEarly;
}

/** `update` and a last call whose result is kept, as Python and Node have them. */
export function requireCollected(
  setup: Spot,
  last: string,
  encrypts: boolean,
  steps = membersOf(setup, new RegExp(`^(update|${last})$`)),
): void {
  const updates = named(steps, /^update$/);
  const final = onlyCall(setup, named(steps, new RegExp(`^${last}$`)));
  if (isDiscarded(final.node)) decline(final, `drops the result of ${last}, which would hold the whole message`);
  const isInPieces = updates.length > 1 || updates.some(({ node }) => repeats(setup.node, node));
  if (isInPieces) return requireOneRoute(updates, final);
  const update = onlyCall(setup, updates);
  if (!isJoined(update, final) && routeOf(update)?.join() !== (routeOf(final)?.join() || "none"))
    decline(update, `uses the result of update apart from that of ${last}, which would hold the whole message`);
  if (encrypts) for (const step of [update, final]) requireWholeOutput(step);
  if (encrypts) requireUnrecordedLength(update, argumentsOf(update.call)[0]);
  else requireWholeInput(update, argumentsOf(update.call)[0]);
}
