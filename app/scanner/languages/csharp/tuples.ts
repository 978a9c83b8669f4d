// A tuple's elements are read by position, as `Item1`, or by the names that its type or its literal gives them.
import type { Handler } from "~/scanner/engine/facts/adapter";
import type { FactsBuilder } from "~/scanner/engine/facts/builder";
import { list } from "~/scanner/engine/facts/expressions";
import type { Expression } from "~/scanner/engine/facts/model";
import type { Syntax } from "~/scanner/engine/syntax";

const elementNames = new WeakMap<Expression, (string | undefined)[]>();
const nameOf = (element: Syntax): string | undefined => element.field("name")?.text;

export const tupleType: Handler = (node) => {
  const type: Expression = { kind: "unknown" };
  elementNames.set(type, node.childrenOf("tuple_element").map(nameOf));
  return type;
};

/** The names of the declared type replace those of the literal. */
export function tuple(node: Syntax, facts: FactsBuilder, type?: Expression): Expression {
  const values = facts.lowerAll(node.children);
  const names = (type && elementNames.get(type)) ?? node.children.map(nameOf);
  if (!names.some(Boolean)) return list(values);
  return facts.record(
    values.flatMap((value, index) =>
      [String(index), `Item${index + 1}`, names[index] ?? []].flat().map((name) => ({ name, value })),
    ),
  );
}
