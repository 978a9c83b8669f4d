import type { Node } from "web-tree-sitter";
import { ancestor } from "../syntax/nodes";
import { type CodePatch, contains, Unsupported } from "./code-patch";
import { ifAffordable } from "./flow/budget";
import type { Declaration, Value } from "./flow/graph";
import type { Program } from "./flow/program";
import { isTest } from "./limits";
import { childrenOf, field } from "./shapes/shape";

/** A piece of `whole`, or with none, so many bytes that are read or made. */
interface Cut {
  node: Node;
  whole?: Node;
  start?: Node;
  end?: Node;
}

export interface Resizing {
  /** The sizes that the old value can have had. Any other number means something else. */
  oldSizes: readonly number[];
  size: number;
  /** A constant that is named like this stands for the size alone. */
  constantName: RegExp;
  refusal: string;
}

const SLICES = /^(slice|subarray)$/;
const SIZED = /^(read|readNBytes|ReadBytes|readexactly|alloc|allocUnsafe|make)$/;
const REPETITIONS = new Set(["for_statement", "list_comprehension", "generator_expression"]);
const LENGTH = /^(len|length|Length|byteLength)$/;
/** An offset this far past the old size is taken to be another matter. */
const NEARBY_BYTES = 100;

function boundsAround(node: Node, separator: string): Pick<Cut, "start" | "end"> {
  const at = node.children.find(({ type }) => type === separator)?.startIndex ?? 0;
  const parts = childrenOf(node);
  return { start: parts.find((part) => part.endIndex <= at), end: parts.find((part) => part.startIndex > at) };
}

export function cutOf({ node, reference }: Value): Cut | undefined {
  const [first, second, third] = reference?.args?.map(({ value }) => value.node) ?? [];
  const index = field(node, "subscript");
  if (node.type === "slice_expression")
    return { node, whole: field(node, "operand"), start: field(node, "start"), end: field(node, "end") };
  if (index?.type === "slice") return { node, whole: field(node, "value"), ...boundsAround(index, ":") };
  const [range] = index?.descendantsOfType("range_expression") ?? [];
  if (range) return { node, whole: field(node, "expression"), ...boundsAround(range, "..") };
  if (node.type === "array_creation_expression") {
    return { node, end: childrenOf(node.descendantsOfType(["dimensions_expr", "array_rank_specifier"])[0])[0] };
  }
  if (!reference || !first) return undefined;
  if (SLICES.test(reference.name)) return { node, whole: reference.object?.node, start: first, end: second };
  if (reference.name === "copyOfRange") return { node, whole: first, start: second, end: third };
  if (reference.name === "copyOf") return { node, whole: first, end: second };
  const isMade = reference.name === "make";
  return SIZED.test(reference.name) && !(isMade ? third : second) ? { node, end: isMade ? second : first } : undefined;
}

/** The value of a constant expression. An offset from the end is negative. */
export function amountOf(program: Program, node: Node | undefined, depth = 0): number | undefined {
  const value = program.valueOf(node);
  if (!value || depth > 8) return undefined;
  // A value that takes too much reading to trace is no constant.
  const [origin, other] = ifAffordable(() => program.originsOf(value)) ?? [];
  const number = origin && program.numberOf(value);
  if (number !== undefined || !origin || other) return number;
  const [left = NaN, right = NaN] = (origin.operands ?? []).map(
    (item) => amountOf(program, item.node, depth + 1) ?? NaN,
  );
  const operator = origin.node.children.find(({ isNamed }) => !isNamed)?.type ?? "";
  const results: Record<string, number> =
    origin.operands?.length === 1
      ? { "-": -left, "^": -left }
      : { "+": left + right, "-": left - right, "*": left * right, "/": left / right, "//": left / right };
  return Number.isInteger(results[operator]) ? results[operator] : undefined;
}

const within = (program: Program, file: string, node: Node): Value[] =>
  [...program.flowOf(file).values.values()].filter((value) => contains(node, value.node));

const literalOf = (value: Value | undefined): number | undefined =>
  value && /^\d+$/.test(value.node.text) ? Number(value.node.text) : undefined;

/** Gives the bytes that code cuts out at a written size their new size. */
export class Resizer {
  readonly #constants = new Set<Declaration>();
  readonly #mended = new Set<number>();
  readonly #offsets = new Map<Value, number>();
  readonly #pieces = new Set<string>();
  readonly #unmended: Cut[] = [];
  readonly #sizes = new Set<number>();

  constructor(
    readonly patch: CodePatch,
    readonly resizing: Resizing,
  ) {}

  /** Whether `value` is such a cut and could be mended. */
  mend(value: Value): boolean {
    const cut = cutOf(value);
    const isMended = !!cut && (this.#mendConstant(value.file, cut) || this.#shiftOffsets(value.file, cut));
    if (cut && !isMended) this.#unmended.push(cut);
    return isMended;
  }

  /** Whether the value is a constant that has its new size already. */
  owns(value: Value | undefined): boolean {
    const targets = value?.reference ? this.patch.program.names.resolve(value.reference) : [];
    return targets.some((item) => this.#constants.has(item)) || this.#mended.has(value?.node.id ?? 0);
  }

  /** Another cut near the old size may read the same layout, and would now be wrong. */
  checkRest(files: Iterable<string>): void {
    const { program } = this.patch;
    const fixed = this.#unmended.find(
      ({ start, end }) => (amountOf(program, end) ?? 0) > 0 || (amountOf(program, start) ?? 0) < 0,
    );
    if (fixed && this.#sizes.size > 0) throw new Unsupported(fixed.node, this.resizing.refusal);
    for (const file of this.#sizes.size > 0 ? new Set(files) : []) {
      if (isTest(program, file)) continue;
      for (const value of program.flowOf(file).values.values()) {
        const cut = cutOf(value);
        const bounds = cut?.whole ? [cut.start, cut.end].filter((bound) => bound !== undefined) : [];
        const stale = [...bounds, ...this.#marginsIn(value)].find((bound) => this.#isStale(file, bound));
        if (stale) throw new Unsupported(stale, this.resizing.refusal);
      }
    }
  }

  /** The 64 of `len(blob) - 64`. */
  #marginsIn({ node, operands = [] }: Value): Node[] {
    const isMeasure = /^[+-]$/.test(node.child(1)?.text ?? "") && /len|size|tell/i.test(operands[0]?.node.text ?? "");
    const margin = isMeasure ? operands[1]?.node : undefined;
    return margin && this.#sizes.has(amountOf(this.patch.program, margin) ?? 0) ? [margin] : [];
  }

  #isStale(file: string, bound: Node): boolean {
    const amount = Math.abs(amountOf(this.patch.program, bound) ?? 0);
    const isNear = [...this.#sizes].some((size) => amount >= size && amount < size + NEARBY_BYTES);
    return isNear && !this.#dependsOnSize(file, bound, 0);
  }

  #dependsOnSize(file: string, node: Node, depth: number): boolean {
    const { program } = this.patch;
    return within(program, file, node).some((value) => {
      const origins = value.reference && depth < 4 ? program.originsOf(value).filter((item) => item !== value) : [];
      return this.owns(value) || origins.some((item) => this.#dependsOnSize(item.file, item.node, depth + 1));
    });
  }

  #mendConstant(file: string, { start, end }: Cut): boolean {
    const { patch, resizing } = this;
    const { program } = patch;
    const named = [end, start].flatMap((bound) => (bound ? within(program, file, bound) : []));
    const [constant] = named
      .flatMap(({ reference }) => (reference && !reference.args ? program.names.resolve(reference) : []))
      .filter(({ name, value, initial }) => {
        const isSettled = !value.callable && value.edges.filter(({ to }) => to === value).length === 1;
        const amount = amountOf(program, initial?.node) ?? 0;
        return isSettled && resizing.constantName.test(name) && resizing.oldSizes.includes(amount);
      });
    if (!constant?.initial) return false;
    const old = amountOf(program, constant.initial.node) ?? 0;
    const [from, to] = [start ? amountOf(program, start) : 0, amountOf(program, end)];
    const isOtherWidth = from !== undefined && to !== undefined && to - from !== old;
    // As a library's argument it may be the length of something else, such as a derived key.
    const isShared = program
      .referencesTo(constant)
      .some(
        ({ value: { feeds } }) =>
          feeds && !cutOf(feeds.value) && !/^(update|arraycopy|\w*[aA]ssert\w*)$/.test(feeds.name),
      );
    if (isOtherWidth || isShared) return false;
    patch.replace(constant.initial, String(resizing.size));
    this.#constants.add(constant);
    this.#mended.add(constant.initial.node.id);
    this.#sizes.add(old);
    return true;
  }

  /** `blob[:256]` grows, and `blob[256:268]` and `len(blob) < 268` move with it. */
  #shiftOffsets(file: string, { node, whole, start, end }: Cut): boolean {
    const { patch, resizing } = this;
    const { program } = patch;
    const [from, to] = [start ? amountOf(program, start) : 0, end ? amountOf(program, end) : 0];
    if (from === undefined || to === undefined || !resizing.oldSizes.includes(to - from)) return false;
    const edge = from < 0 ? -from : to;
    const reference = program.valueOf(whole)?.reference;
    const [variable] = reference ? program.names.resolve(reference) : [];
    const uses = variable ? program.referencesTo(variable) : [];
    const isReassigned =
      !variable?.value.callable && variable?.value.edges.filter(({ to: item }) => item === variable.value).length !== 1;
    if (whole && (variable?.reach !== "local" || isReassigned || uses.some(({ isAssigned }) => isAssigned)))
      return false;
    const places = whole ? uses.flatMap(({ value }) => this.#placeOf(value) ?? []) : [node];
    const numbers = places.flatMap((place) => within(program, file, place));
    const moved = numbers.filter((value) => (literalOf(value) ?? 0) >= edge);
    const hidden = numbers.filter((value) => value.reference && (amountOf(program, value.node) ?? 0) >= edge);
    const isOneSided = moved.every(
      ({ node: item }) => /^[-^]\d+$/.test(item.parent?.text ?? "") === from < 0 || this.#isLimit(item),
    );
    if (hidden.length > 0 || !isOneSided || !moved.some((value) => contains(node, value.node))) return false;
    // One layout may hold several such pieces, and one piece may be cut out twice.
    const piece = [file, (variable?.value.node ?? node).id, from].join();
    for (const value of this.#pieces.has(piece) ? [] : moved) {
      const offset = (this.#offsets.get(value) ?? literalOf(value) ?? 0) + resizing.size - (to - from);
      patch.replace(value, String(offset));
      this.#offsets.set(value, offset);
      this.#mended.add(value.node.id);
    }
    this.#pieces.add(piece);
    this.#sizes.add(to - from);
    return true;
  }

  #isLimit(number: Node): boolean {
    return /\b(len|length)\b/i.test(number.parent?.text ?? "");
  }

  /** The cut, element, copy or length check that a use of the whole is part of. */
  #placeOf({ feeds, node }: Value): Node | undefined {
    if (!feeds)
      return /subscript|slice|index|access/.test(node.parent?.type ?? "") ? (node.parent ?? undefined) : undefined;
    if (!LENGTH.test(feeds.name)) return this.patch.program.linker.isSeen(feeds) ? undefined : feeds.value.node;
    return feeds.value.usedIn;
  }
}

/** Whether text is cut into PEM's or MIME's lines, by a loop that runs to its end whatever its length. */
export function isWrappedInLines({ node }: Value): boolean {
  const loop = /^\w+$/.test(node.text) ? ancestor(node, REPETITIONS) : undefined;
  const length = String.raw`(len\(${node.text}\)|${node.text}\.[lL]ength(\(\))?)`;
  return !!loop && new RegExp(String.raw`(range\(0, ?${length}, ?|< ?${length}; ?\w+ ?\+= ?)(64|76)\b`).test(loop.text);
}
