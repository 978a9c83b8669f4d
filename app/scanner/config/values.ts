import type { Place } from "~/contracts/finding";
import { type Excerpt, placeOf } from "./excerpt";
import type { Directive } from "./syntax/directive";

/** Stands for the part of a value that only the running system knows. It is a private-use character. */
export const UNSETTLED = "\uE000";

/** Stands for a value that is a finding where it is defined, and so is not one again where it is used. */
export const REPORTED_ELSEWHERE = `${UNSETTLED}\uE001`;

export interface Value {
  text: string;
  /** The definitions of the variables that went into it. */
  trace: Place[];
}

export const OPEN: Value[] = [{ text: UNSETTLED, trace: [] }];

/** Whether the defaults that a deployer can override are read as written, or as replaced by unknown values. */
export type Defaults = "kept" | "replaced";

/** Another path to the same program chooses no other algorithm. */
export const NAMES_KEY_TOOL = /(openssl|keytool|ssh[-_]keygen)(_(bin|binary|cmd|path))?$/;

/** The values of what stands inside `${…}` where `from` uses it. None means that the source does not settle it. */
export type Lookup = (reference: string, from: Directive, depth: number) => Value[];

/** A parsed file, with its own way of resolving variables. */
export interface Settings {
  excerpt: Excerpt;
  root: Directive;
  lookup?: Lookup;
}

const REFERENCE = /\$\{([^{}]*)\}|\$(\w+(?:::\w+)?)/;
const DEEPEST_REFERENCE = 6;
const MOST_VALUES = 64;
const MOST_STEPS = 400;
const LONGEST_VALUE = 20_000;

export const isSettled = (text: string): boolean => !text.includes(UNSETTLED);

/** Every text that a value can become. A variable that is used twice has the same value in both places. */
export function expand(text: string, from: Directive, lookup: Lookup | undefined, depth = 0): Value[] {
  const done: Value[] = [];
  const pending: Value[] = [{ text, trace: [] }];
  const known = new Map<string, Value[]>();
  for (let steps = 0, value = pending.pop(); value; steps++, value = pending.pop()) {
    const found = REFERENCE.exec(value.text);
    if (!found || steps > MOST_STEPS || value.text.length > LONGEST_VALUE) {
      if (done.push({ ...value, text: value.text.replaceAll("$", UNSETTLED) }) === MOST_VALUES) break;
      continue;
    }
    const reference = (found[1] ?? found[2] ?? "").trim();
    const options =
      known.get(reference) ?? (depth < DEEPEST_REFERENCE ? lookup?.(reference, from, depth + 1) : []) ?? [];
    known.set(reference, options);
    const [before, after] = [value.text.slice(0, found.index), value.text.slice(found.index + found[0].length)];
    for (const option of options.length > 0 ? options.toReversed() : [{ text: UNSETTLED, trace: [] }]) {
      const rest = found[1] === undefined ? after : after.split(found[0]).join(option.text);
      pending.push({ text: before + option.text + rest, trace: [...value.trace, ...option.trace] });
    }
  }
  return done;
}

export function valuesOf({ lookup }: Settings, directive: Directive, depth = 0): Value[] {
  return directive.args.flatMap(({ text }) => expand(text, directive, lookup, depth));
}

/** The values of a variable's definition, with its place first in their trace. */
export function definedBy(settings: Settings, definition: Directive, depth: number): Value[] {
  const place = placeOf(settings.excerpt, definition);
  return valuesOf(settings, definition, depth).map(({ text, trace }) => ({ text, trace: [place, ...trace] }));
}

/** The fallback of `${NAME:-fallback}` counts only where the source gives the name no value. */
export function orFallback(values: Value[], fallback: string | undefined, defaults: Defaults): Value[] {
  if (fallback === undefined) return values;
  const settled = values.filter(({ text }) => text && text !== UNSETTLED);
  if (settled.length > 0) return settled;
  return defaults === "replaced" && !NAMES_KEY_TOOL.test(fallback) ? OPEN : [{ text: fallback, trace: [] }];
}
