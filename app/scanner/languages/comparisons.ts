// Places where a library's constant is named, but its algorithm is not used.
import { inert } from "../engine/facts/expressions";
import type { Call, Expression } from "../engine/facts/model";

const COMPARING = new Set(["equals", "equalsIgnoreCase", "Equals"]);
/** A constant that is looked for in a collection, or taken out of it. */
const NOT_USING = new Set(["contains", "Contains", "remove", "Remove"]);

/** As with `==`, a constant on either side of `equals` is tested for, not used. */
export function asComparison(call: Call): Call {
  if (NOT_USING.has(call.name)) for (const { value } of call.args) inert(value);
  if (!COMPARING.has(call.name)) return call;
  if (call.callee.kind === "member") inert(call.callee.object);
  for (const { value } of call.args) inert(value);
  return call;
}

const EXCLUDING = /unsupported|not_?(supported|allowed)|disallowed|forbidden|excluded|(black|block|deny)_?list/i;

/** The constants in a list such as `FORBIDDEN_ALGORITHMS` are there to be refused. */
export function asExclusions(name: string, value: Expression): Expression {
  const items = value.kind === "call" ? value.meaning : value;
  if (items?.kind === "list" && EXCLUDING.test(name)) inert(items);
  return value;
}
