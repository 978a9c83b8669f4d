// A call evaluates to a function's first result. Its later ones are followed where no argument can change them.
import type { FactsBuilder } from "../engine/facts/builder";
import { choice } from "../engine/facts/expressions";
import { enclosing, UNKNOWN, type Expression, type FileFacts } from "../engine/facts/model";
import { lexicalBinding } from "../engine/resolver/names";

/** By function, then by position. A call may stand above its function, so the lists fill later. */
const resultsByFile = new WeakMap<FileFacts, Map<string, Expression[][]>>();
const WITHOUT_PARAMETERS = /^func (\w+)\(\) \(([^()]*)\)/gm;

function resultsOf(name: string | undefined, file: FileFacts): Expression[][] {
  const results =
    resultsByFile.get(file) ??
    new Map(
      [...file.text.matchAll(WITHOUT_PARAMETERS)].map(([, declared = "", types = ""]) => [
        declared,
        types.split(",").map((): Expression[] => []),
      ]),
    );
  resultsByFile.set(file, results);
  return results.get(name ?? "") ?? [];
}

/** Notes what one `return` gives at each position after the first. */
export function noteResults(valueAt: (position: number) => Expression | undefined, facts: FactsBuilder): void {
  const owner = enclosing(facts.scope, "function");
  if (owner?.parent !== facts.file.root) return;
  resultsOf(owner.name, facts.file).forEach((options, position) => {
    const value = position > 0 ? valueAt(position) : undefined;
    if (value) options.push(value);
  });
}

/** `n` in `_, n := call()`. */
export function laterResult(call: Expression | undefined, position: number): Expression {
  if (call?.kind !== "call" || call.callee.kind !== "name" || call.args.length > 0) return UNKNOWN;
  const options = resultsOf(call.name, call.scope.file)[position];
  return options && !lexicalBinding(call.callee)?.isVariable ? choice(options) : UNKNOWN;
}
