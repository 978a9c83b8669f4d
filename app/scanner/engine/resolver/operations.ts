import type { Expression, Operator } from "../facts/model";
import { itemsOf } from "./members";
import type { Resolver } from "./resolver";
import { combine, compatible, DIRECT, HOLE, UNRESOLVED } from "./values";
import type { Provenance, Setting, Shape, Value } from "./values";

const MAX_COMBINATIONS = 128;
/** A bundled style sheet or page joins thousands of pieces, and each one copies every combination so far. */
const MAX_OPERANDS = 100;
const MAX_TEXT_LENGTH = 8192;
const UNKNOWN: Shape = { kind: "unknown" };
/** A slice of hex text or of a short digest is not taken for a key longer than this. */
const THIN_BYTES = 16;
const THIN: Value = { kind: "instance", types: [], ...DIRECT };
const THIN_NAME = /hex|md5|sha1(?!\d)/i;
const THIN_WORD = /^(hex|md5|sha-?1)$/i;
const DECODES_HEX = /unhex|from_?hex|hex_?(2|to)|decode|parse|pbkdf|hkdf/i;
const NAMES_FORM = /^(digest|toString|new|hash|create(Hash|Hmac)?|getInstance)$/i;
const PLACEHOLDER = /%(?:(\d+)\$)?(?:0\d)?[sdivS]|\{(\d*)\w*\}/g;

const ARITHMETIC: Partial<Record<Operator, (left: number, right: number) => number>> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => Math.trunc(left / right),
  "**": (left, right) => left ** right,
  "%": (left, right) => left % right,
  "<<": (left, right) => left << right,
  ">>": (left, right) => left >> right,
};

const numberOf = (value?: Shape): number | undefined =>
  value?.kind === "constant" && typeof value.value === "number" ? value.value : undefined;
const isText = (value?: Shape): boolean => value?.kind === "constant" && typeof value.value === "string";

/** A library's constant, such as `KeyProperties.BLOCK_MODE_GCM`, is taken to spell its last word. */
function textOf(value?: Shape): string {
  if (value?.kind === "constant") return value.value === null ? HOLE : String(value.value);
  if (value?.kind === "object") return value.call?.label ?? HOLE;
  const name = value?.kind === "symbol" && !value.receiver ? (value.paths[0] ?? "") : "";
  return /(?:ALGORITHM|MODE|PADDING|DIGEST)_([A-Z\d_]+)$/.exec(name)?.[1] ?? HOLE;
}

function text(value: string): Shape {
  return value.replaceAll(HOLE, "") === "" && value !== ""
    ? UNKNOWN
    : { kind: "constant", value: value.slice(0, MAX_TEXT_LENGTH) };
}

function format([pattern, ...values]: Shape[]): Shape {
  let next = 0;
  const fill = (_: string, oneBased?: string, zeroBased?: string): string =>
    textOf(values[oneBased ? Number(oneBased) - 1 : zeroBased ? Number(zeroBased) : next++]);
  return isText(pattern) ? text(textOf(pattern).replace(PLACEHOLDER, fill)) : UNKNOWN;
}

function lengthOf(value?: Shape): number | undefined {
  if (value?.kind === "bytes") return value.length;
  if (value?.kind === "list") return value.items.length;
  return isText(value) && !textOf(value).includes(HOLE) ? textOf(value).length : undefined;
}

function arithmetic(operator: Operator, operands: Shape[]): Shape {
  const [left, right] = operands;
  const [a, b] = operands.map(numberOf);
  const compute = ARITHMETIC[operator];
  if (compute && a !== undefined && b !== undefined) return { kind: "constant", value: compute(a, b) };
  if (operator === "%") return format(operands);
  if (operator === "*" && b !== undefined && lengthOf(left))
    return { kind: "bytes", length: b * (lengthOf(left) ?? 0) };
  if (operator !== "+") return UNKNOWN;
  if (left?.kind === "list" && right?.kind === "list") return { ...left, items: [...left.items, ...right.items] };
  return operands.some(isText) ? text(operands.map(textOf).join("")) : UNKNOWN;
}

const isWholeText = (value?: Shape): boolean => isText(value) && !textOf(value).includes(HOLE);

function slice([subject, start, end]: Shape[]): Shape {
  const [from, to] = [numberOf(start), end ? numberOf(end) : Infinity];
  if (from === undefined || to === undefined) return UNKNOWN;
  if (isWholeText(subject)) return text(textOf(subject).slice(from, to));
  // A list of one item may stand for any number, as a comprehension does.
  if (subject?.kind === "list" && subject.items.length > Math.max(from, 1))
    return { ...subject, items: subject.items.slice(from, to) };
  const size = subject?.kind === "bytes" ? subject.length : Infinity;
  const offset = (bound: number): number => (bound < 0 ? size + bound : Math.min(bound, size));
  const length = from < 0 && !end ? Math.min(-from, size) : offset(to) - offset(from);
  if (subject?.kind === "instance" && length > THIN_BYTES) return UNKNOWN;
  return Number.isFinite(length) && length > 0 ? { kind: "bytes", length } : UNKNOWN;
}

/** Hex text holds half the bits of its length, and a short digest ends before the slice does. */
function isThin(value: Value): boolean {
  if (value.kind !== "instance") return false;
  const maker = value.callee?.kind === "symbol" ? value.callee.receiver : undefined;
  return [value.call, value.via, maker?.kind === "instance" ? maker.call : undefined].some((call) => {
    if (!call || (DECODES_HEX.test(call.name) && !/md5|sha1/i.test(call.name))) return false;
    const [first] = call.args.map((argument) => argument.value);
    const owner = call.callee.kind === "member" && "name" in call.callee.object ? call.callee.object.name : "";
    const named = first?.kind === "constant" && NAMES_FORM.test(call.name) ? String(first.value) : "";
    return THIN_NAME.test(call.name) || THIN_WORD.test(owner) || THIN_WORD.test(named);
  });
}

/** Most slices are of run-time data, where only the bounds matter and the routes to the data do not. */
function sliceable(resolver: Resolver, subject: Expression, setting: Setting): Value[] {
  const values = resolver.briefly(() => resolver.evaluate(subject, setting));
  const known = values.filter(
    (value) => isWholeText(value) || value.kind === "bytes" || value.kind === "list" || isThin(value),
  );
  if (known.length === values.length && known.length > 0) return known;
  // Where the data is out of sight, its name may still say what it is.
  const isNamedThin = "name" in subject && THIN_NAME.test(subject.name) && !DECODES_HEX.test(subject.name);
  return [...known, ...(isNamedThin ? [THIN] : UNRESOLVED)];
}

function keysOf(table?: Shape): Shape {
  const entries = table?.kind === "record" ? [...table.literal.entries, ...(table.literal.added ?? [])] : [];
  const items = entries.map(
    ({ name, key }): Expression => key ?? (name ? { kind: "constant", value: name } : { kind: "unknown" }),
  );
  return items.length > 0 ? { kind: "list", items } : UNKNOWN;
}

function apply(operator: Operator, operands: Shape[]): Shape {
  const [subject = "", first = "", second = ""] = operands.map(textOf);
  switch (operator) {
    case "concat":
      return text(operands.map(textOf).join(""));
    case "format":
      return format(operands);
    case "slice":
      return slice(operands);
    case "resize":
      return slice([
        operands[0]?.kind === "instance" ? THIN : UNKNOWN,
        { kind: "constant", value: 0 },
        operands[1] ?? UNKNOWN,
      ]);
    case "keys":
      return keysOf(operands[0]);
    case "upper":
      return text(subject.toUpperCase());
    case "lower":
      return text(subject.toLowerCase());
    case "replace":
      return first.includes(HOLE) ? UNKNOWN : text(subject.replaceAll(first, () => second));
    case "split": {
      // A command line keeps its known words around a run-time one.
      if (subject === HOLE || (first !== "" && (subject + first).includes(HOLE))) return UNKNOWN;
      const items = subject
        .split(first || /\s+/)
        .map((value): Expression => (value === HOLE ? { kind: "unknown" } : { kind: "constant", value }));
      return { kind: "list", items };
    }
    case "length":
    case "number": {
      const value = operator === "length" ? lengthOf(operands[0]) : Number(subject);
      return value === undefined || Number.isNaN(value) ? UNKNOWN : { kind: "constant", value };
    }
    default:
      return arithmetic(operator, operands);
  }
}

const isOpaque = ({ kind }: Value): boolean => kind !== "constant" && kind !== "bytes" && kind !== "list";

/** Applies an operator to every combination of values that can hold together. */
export function evaluateOperation(
  resolver: Resolver,
  operator: Operator,
  operands: Expression[],
  setting: Setting,
): Value[] {
  const [, second] = operands;
  const all = operator === "%" && second?.kind === "list" ? [...operands.slice(0, 1), ...second.items] : operands;
  const spread: Expression[] = all.length > MAX_OPERANDS ? [...all.slice(0, MAX_OPERANDS), { kind: "unknown" }] : all;
  let rows: (Provenance & { values: Value[] })[] = [{ ...DIRECT, values: [] }];
  let isCut = false;
  for (const operand of spread) {
    const isSliced = (operator === "slice" || operator === "resize") && operand === operands[0];
    const values = isSliced ? sliceable(resolver, operand, setting) : resolver.evaluate(operand, setting);
    // Most arithmetic is on run-time data, and then the other operand changes nothing.
    const isLost = operand === spread[0] && operator !== "+" && operator in ARITHMETIC && values.every(isOpaque);
    if (isLost) return values.map(({ trace, given }) => ({ kind: "unknown", trace, given }));
    const extended: typeof rows = [];
    for (const row of rows) {
      // Rows past the bound are dropped below, so building them would only cost time.
      if (extended.length > MAX_COMBINATIONS) break;
      for (const value of values)
        if (compatible(row, value)) extended.push({ ...combine(row, value), values: [...row.values, value] });
    }
    rows = extended;
    isCut ||= rows.splice(MAX_COMBINATIONS).length > 0;
  }
  const results = rows.map(({ values, trace, given }): Value => {
    const [list, separator] = values;
    if (operator !== "join") return { ...apply(operator, values), trace, given };
    return {
      ...(list ? text(itemsOf(resolver, [list], setting).map(textOf).join(textOf(separator))) : UNKNOWN),
      trace,
      given,
    };
  });
  return isCut ? [...results, { ...UNKNOWN, ...DIRECT }] : results;
}
