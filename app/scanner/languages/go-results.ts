// A call evaluates to a function's first result. The later ones are kept by position.
import type { FactsBuilder } from "../engine/facts/builder";
import { inert } from "../engine/facts/expressions";
import { enclosing, UNKNOWN, type Expression, type Scope } from "../engine/facts/model";
import type { Syntax } from "../engine/syntax";

const ZERO_VALUE = /^(""|0|nil|.*\{\})$/;

/** The names of a function's results, which a bare `return` gives. */
const namedResults = new WeakMap<Scope, string[]>();

export function declareResults(scope: Scope, groups: Syntax[], facts: FactsBuilder): void {
  const names = groups.flatMap((group) => group.fields("name"));
  for (const name of names) facts.declare(name.text, name);
  if (names.length > 0)
    namedResults.set(
      scope,
      names.map(({ text }) => text),
    );
  // A closing error is no value to follow.
  const count = (names.length || groups.length) - (groups.at(-1)?.field("type")?.text === "error" ? 1 : 0);
  if (count > 1) scope.laterReturns = Array.from({ length: count - 1 }, () => []);
}

/** `n` in `_, n := call()`. */
export function laterResult(call: Expression | undefined, position: number): Expression {
  return call?.kind === "call" ? { kind: "result", call, position } : UNKNOWN;
}

/** `return "", err` gives the caller nothing to use. */
export function returnStatement(node: Syntax, facts: FactsBuilder): undefined {
  const owner = enclosing(facts.scope, "function");
  const written = node.children[0]?.children ?? [];
  const names = (written.length === 0 && owner && namedResults.get(owner)) || [];
  const values = names.length > 0 ? names.map((name) => inert(facts.name(node, name))) : facts.lowerAll(written);
  const isFailure =
    written.length > 1 &&
    (ZERO_VALUE.test(written[0]?.text ?? "") || /^(fmt\.Errorf|errors\.New)\(/.test(written.at(-1)?.text ?? ""));
  if (values[0] && !isFailure) facts.returns(values[0]);
  const first = isFailure ? undefined : owner?.returns?.at(-1);
  owner?.laterReturns?.forEach((options, index) => {
    if (isFailure && ZERO_VALUE.test(written[index + 1]?.text ?? "")) return;
    const value = values[index + 1] ?? laterResult(values[0], index + 1);
    // It holds under the same conditions as the first result.
    options.push(first?.kind === "guarded" ? { ...first, value } : value);
  });
}
