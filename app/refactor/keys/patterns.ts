import { companionsOf } from "./comparisons";
import type { Value } from "./flow/graph";
import type { Program } from "./flow/program";

/** A count in a regular expression that no new key or output fits. */
export const COUNTED = /\{(\d+,)?([3-9]\d|\d{3})\}/;
/** The counts of an old signature or RSA ciphertext in hex or Base64. A smaller one may be an id's or a hash's. */
export const COUNTS_OUTPUT = /\{(\d+,)?(8[5-9]|9\d|\d{3}|1024)\}/;
const WHOLE_MATCH = /^(fullmatch|matches)$/;
const FINDS = /^(match(All|er)?|fullmatch|exec|search|find(all|iter)|Match(es)?|Find\w*|split)$/;
const GIVES_GROUP = /^group(s|dict)?$/;

/** Whether all of the value must fit a regular expression that has such a count. */
export function isMatchedWhole(program: Program, value: Value, count: RegExp): boolean {
  return companionsOf(program, value)
    .flatMap((other) => program.textsOf(other))
    .some((text) => count.test(text) && (text.includes("$") || WHOLE_MATCH.test(value.feeds?.name ?? "")));
}

function findsByCount(program: Program, { reference }: Value, count: RegExp): boolean {
  const args = reference?.args && FINDS.test(reference.name) ? reference.args : [];
  const given = args.flatMap(({ value }) => [value, reference?.object]);
  return given.flatMap((value) => program.textsOf(value)).some((text) => count.test(text));
}

/** Whether the value is what a regular expression has found by the old length. */
export function isCutByCount(program: Program, value: Value, count: RegExp): boolean {
  const { name = "", object } = value.reference ?? {};
  const searches = object && GIVES_GROUP.test(name) ? program.originsOf(object) : [value];
  return searches.some((search) => findsByCount(program, search, count));
}
