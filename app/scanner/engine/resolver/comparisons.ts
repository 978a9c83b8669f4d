import { constant } from "../facts/expressions";
import type { Comparison, Expression } from "../facts/model";
import { flatMap } from "../flat-map";
import { itemsOf } from "./members";
import type { Resolver } from "./resolver";
import { HOLE, UNRESOLVED, type Value } from "./values";

/** Undefined where the source does not settle it. */
type Verdict = boolean | undefined;

type Relation = Pick<Comparison, "relation" | "ignoresCase">;

const NAMED_IN_CAPITALS = /^[A-Z][A-Z\d]*_\w+$/;

/** What a comparison's labels stand for. A collection stands for its items or keys. */
export function labelValues(resolver: Resolver, comparison: Comparison): Value[] {
  const setting = { reach: "file" } as const;
  const evaluate = (label: Expression): Value[] => {
    const values = resolver.evaluate(label, setting);
    if (values.length !== 1) return UNRESOLVED;
    if (comparison.relation !== "in") return values;
    return flatMap(values, (value) => {
      if (value.kind === "list" && value.items.length > 0) return itemsOf(resolver, [value], setting);
      if (value.kind !== "record" || value.literal.entries.length === 0) return UNRESOLVED;
      return flatMap(value.literal.entries, ({ name }) => (name ? resolver.evaluate(constant(name)) : UNRESOLVED));
    });
  };
  return resolver.memo("labels", comparison.labels, UNRESOLVED, () => flatMap(comparison.labels, evaluate));
}

function textVerdict({ relation, ignoresCase }: Relation, text: string, label: string): Verdict {
  const fits = (a: string, b: string): boolean => {
    if (relation === "starts") return a.startsWith(b);
    if (relation === "ends") return a.endsWith(b);
    return relation === "contains" ? a.includes(b) : a === b;
  };
  if (text.includes(HOLE) || label.includes(HOLE)) return undefined;
  if (!fits(text.toLowerCase(), label.toLowerCase())) return false;
  // A change of case on the way here may have gone unseen.
  return ignoresCase || fits(text, label) ? true : undefined;
}

/** A name from outside the project may be a variable, so only constants of one family are known to differ. */
function symbolVerdict(path: string, label: string): Verdict {
  const [own, other] = [path.split("."), label.split(".")];
  const [name = "", labelName = ""] = [own.pop(), other.pop()];
  if (name === labelName) return true;
  if (!/^k?[A-Z]/.test(name)) return undefined;
  if (own.length > 0) return own.at(-1) === other.at(-1) ? false : undefined;
  return NAMED_IN_CAPITALS.test(name) && name.split("_")[0] === labelName.split("_")[0] ? false : undefined;
}

/** Go's `Kind("old")` and the like: an object that only holds one literal. */
function wrappedBy(value: Value): unknown {
  const [only, other] = value.kind === "object" ? (value.call?.args ?? []) : [];
  return only?.value.kind === "constant" && !other ? only.value.value : undefined;
}

/** False only if two values surely differ, whatever their case. */
export const mayEqual = (a: Value, b: Value): boolean =>
  verdictFor({ relation: "is", ignoresCase: true }, a, b) !== false;

function verdictFor(comparison: Relation, value: Value, label: Value): Verdict {
  const { relation } = comparison;
  if (value.kind === "constant" && label.kind === "constant") {
    const [own, other] = [value.value, label.value];
    if (typeof own === "string" && typeof other === "string") {
      return relation === "<" || relation === ">" ? undefined : textVerdict(comparison, own, other);
    }
    if (typeof own === "number" && typeof other === "number") {
      return relation === "<" ? own < other : relation === ">" ? own > other : own === other;
    }
    const isComparable = typeof own === typeof other || (own !== null && other === null);
    return relation === "is" && isComparable ? own === other : undefined;
  }
  if (relation !== "is" && relation !== "in") return undefined;
  if (value.kind === "object" && value.call?.label) {
    if (label.kind === "object") return label.call?.label ? value.call === label.call : undefined;
    // A Java switch names an enum's constants without their type.
    const name = label.kind === "symbol" ? (label.paths[0]?.split(".").at(-1) ?? "") : "";
    return value.call.scope.bindings?.has(name) ? value.call.label === name : undefined;
  }
  const [own, other] = [wrappedBy(value), wrappedBy(label)];
  if (own !== undefined && other !== undefined) return own === other;
  if (value.kind !== "symbol" || label.kind !== "symbol" || value.receiver || label.receiver) return undefined;
  return symbolVerdict(value.paths[0] ?? "", label.paths[0] ?? "");
}

/** Whether a value of its subject makes a comparison come out as it must. */
export function satisfies(resolver: Resolver, comparison: Comparison, value: Value): Verdict {
  const { relation, holds } = comparison;
  if (value.kind !== "constant" && value.kind !== "object" && value.kind !== "symbol") return undefined;
  if (relation === "truthy") {
    // The languages disagree about 0 and the empty text.
    const isClear = value.kind === "constant" && value.value !== 0 && value.value !== "";
    return isClear && !String(value.value).includes(HOLE) ? Boolean(value.value) === holds : undefined;
  }
  const verdicts = labelValues(resolver, comparison).map((label) => verdictFor(comparison, value, label));
  if (verdicts.includes(true)) return holds;
  return verdicts.includes(undefined) ? undefined : !holds;
}
