import { constant, list } from "../engine/facts/expressions";
import type { Argument } from "../engine/facts/model";
import type { Syntax } from "../engine/syntax";

/** `token.Method.(*jwt.SigningMethodHMAC)`, or a comparison with `jwt.SigningMethodHS256`. */
const METHOD_CHECK = /\.Method(?:\.\(\*|(?:\.Alg\(\))? [!=]= )\w+\.SigningMethod(\w+)/g;

/** The text of a function that is written in place, or declared in this file. */
function functionText(argument: Syntax, source: string): string {
  if (argument.type === "func_literal") return argument.text;
  const name = /^(?:\w+\.)?(\w+)$/.exec(argument.text)?.[1];
  const head = name && new RegExp(`^(\\t*)(?:func (?:\\([^()\\n]*\\) )?${name}\\(|${name} := func\\()`, "gm");
  const [declaration, other] = head ? source.matchAll(head) : [];
  if (!declaration || other) return "";
  return source.slice(declaration.index, source.indexOf(`\n${declaration[1]}}`, declaration.index));
}

/** A JWT parser's key function checks the token's method. Rules read the methods that it names as the argument `checked`. */
export function checkedMethods(callee: string, written: Syntax[], source: string): Argument[] {
  if (!/^\.Parse(WithClaims)?$/.test(callee) || !source.includes(".SigningMethod")) return [];
  const checks = written.slice(1).flatMap((argument) => [...functionText(argument, source).matchAll(METHOD_CHECK)]);
  const methods = checks.map(([, method = ""]) => method).filter((method) => method !== "None");
  return methods.length > 0 ? [{ name: "checked", value: list(methods.map(constant)) }] : [];
}
