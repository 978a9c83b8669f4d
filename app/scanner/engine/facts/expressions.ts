// Expressions that need no scope, for adapters.
import { UNKNOWN, type Expression, type Operator } from "./model";

const ARITHMETIC = new Set(["+", "-", "*", "/", "**", "<<", ">>", "%"]);
const EITHER = new Set(["||", "??", "?:", "or"]);
const COMPARISONS = new Set(["==", "!=", "===", "!==", "<", ">", "<=", ">=", "is", "in", "instanceof"]);
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", 0: "\0" };

export const constant = (value: string | number | boolean | null): Expression => ({ kind: "constant", value });
export const list = (items: Expression[]): Expression => ({ kind: "list", items });
export const bytes = (length: Expression): Expression => ({ kind: "bytes", length });
export const choice = (options: Expression[], condition?: string): Expression => ({
  kind: "choice",
  options,
  condition,
});

export function fallback(value: Expression, otherwise: Expression): Expression {
  return { kind: "fallback", value, otherwise };
}

export function operation(operator: Operator, operands: Expression[]): Expression {
  return { kind: "operation", operator, operands };
}

/** Marks a name as no use in itself, so that no rule reports it as a reference. */
export function inert(expression: Expression): Expression {
  if (expression.kind === "name" || expression.kind === "member") expression.inert = true;
  if (expression.kind === "generic") inert(expression.base);
  if (expression.kind === "list") expression.items.forEach(inert);
  return expression;
}

export function compared(expression: Expression): void {
  if (expression.kind === "call" && expression.args.length === 0) {
    expression.isCompared = true;
    // `elliptic.P256().Params()`, but not `Sha1.create().digest()`, whose result is compared.
    const { callee, name } = expression;
    if (callee.kind === "member" && /^(get)?(params|name|oid|size|string)$/i.test(name)) compared(callee.object);
  }
  if (expression.kind === "call" && /^To(Upper|Lower)$/.test(expression.name))
    for (const { value } of expression.args) compared(value);
  inert(expression);
}

export function typed(type: Expression | undefined, value: Expression = UNKNOWN): Expression {
  return type && type.kind !== "unknown" ? { kind: "typed", type: inert(type), value } : value;
}

export function generic(base: Expression, typeArguments: Expression[]): Expression {
  return { kind: "generic", base, typeArguments };
}

/** Reads `0x80`, `2_048`, `3072usize`, `256L` and the like. */
export function numberLiteral(text: string): Expression {
  const digits = /^(0x[\da-f]+|0b[01]+|0o[0-7]+|\d+(\.\d+)?)/i.exec(text.replace(/[_']/g, ""))?.[0];
  return digits ? constant(Number(digits)) : UNKNOWN;
}

/** Undoes the backslash escapes that the C family shares. */
export function unescape(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(/\\(?:x([\da-f]{2})|u([\da-f]{4})|([^]))/gi, (_, byte?: string, unit?: string, other = "") => {
    const code = byte ?? unit;
    return code ? String.fromCharCode(parseInt(code, 16)) : (ESCAPES[other] ?? other);
  });
}

/** A quoted literal with no interpolation, whatever its prefix and quotes. */
export function stringLiteral(text: string): Expression {
  const quote = /"""|'''|["'`]/.exec(text);
  if (!quote) return UNKNOWN;
  const body = text.slice(quote.index + quote[0].length, text.lastIndexOf(quote[0]));
  return constant(/[r@]/i.test(text.slice(0, quote.index)) ? body : unescape(body));
}

/** Text with values in it. */
export function template(parts: Expression[]): Expression {
  const [only] = parts;
  if (!only) return constant("");
  return parts.length === 1 && only.kind === "constant" ? only : operation("concat", parts);
}

/** Flags joined by `|` become a list, since each one is a choice that is enabled. */
export function binary(operator: string | undefined = "", left: Expression, right: Expression): Expression {
  if (ARITHMETIC.has(operator)) return operation(operator as Operator, [left, right]);
  if (EITHER.has(operator)) return fallback(left, right);
  if (operator === "|") return list([left, right]);
  if (operator === "&&" || operator === "and") return right;
  if (COMPARISONS.has(operator)) [left, right].forEach(compared);
  return UNKNOWN;
}
