// Where a call's values come from.
import { enclosing, type Call, type Expression } from "../facts/model";
import type { Resolver } from "../resolver/resolver";
import type { Reach } from "../resolver/values";

export const areNeighbours = (a: Call, b: Call): boolean =>
  a.scope.file === b.scope.file && enclosing(a.scope, "function") === enclosing(b.scope, "function");

/** The call that made a value, or each of them. Undefined stands for any other origin. */
export function originsOf(resolver: Resolver, expression: Expression, reach: Reach = "type"): (Call | undefined)[] {
  return resolver.evaluate(expression, { reach }).map((value) => {
    const object = value.kind === "symbol" ? value.receiver : value;
    return object?.kind === "instance" ? object.call : undefined;
  });
}
