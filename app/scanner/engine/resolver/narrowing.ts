import { conditionsAt } from "../facts/arms";
import { enclosing, type Branch, type Comparison, type Member, type Name } from "../facts/model";
import { flatMap } from "../flat-map";
import { labelValues, satisfies } from "./comparisons";
import { bindingOf, exitsBefore } from "./guards";
import { membersOf } from "./members";
import { isRuled } from "./records";
import type { Resolver } from "./resolver";
import { orUnresolved, placeOf, through, type Setting, type Value } from "./values";

/** A shorter length is that of a list's fields, not of a key. */
const MIN_KEY_BYTES = 16;

function mentions({ fork, test = fork.test }: Branch, name: string): boolean {
  if (!test) return false;
  const end = test.start === test.end ? fork.end : test.end;
  return fork.scope.file.text.slice(fork.test?.start, end).includes(name);
}

/** `case "rsa": sign(params)`, in a switch on `params.kind`. */
function isTagOf({ inert }: Name | Member, path: string, { subject, relation, holds, ...tag }: Comparison): boolean {
  const isText = tag.labels.every((label) => label.kind === "constant" && typeof label.value === "string");
  return (
    !inert &&
    holds &&
    relation === "is" &&
    isText &&
    subject.kind === "member" &&
    tag.path === `${path}.${subject.name}`
  );
}

/** The objects whose tag fits. If none of those in sight does, another must arrive. */
function withTag(resolver: Resolver, comparison: Comparison, name: string, values: Value[]): Value[] {
  const fits = (value: Value): boolean => {
    const tags = membersOf(resolver, [value], name, comparison.at.scope.file, { reach: "file" });
    return tags.length === 0 || tags.some((tag) => satisfies(resolver, comparison, tag) !== false);
  };
  const isTagged = ({ kind }: Value): boolean => kind === "object" || kind === "record";
  return orUnresolved(values.filter((value) => !isTagged(value) || resolver.aside(true, () => fits(value))));
}

const NO_COMPARISONS: Comparison[] = [];

/** The comparisons of this very variable or field that hold where it is read. */
function comparisonsOf(use: Name | Member): Comparison[] {
  const exits = exitsBefore(use).filter((arm) => mentions(arm, use.name));
  let arm = use.branch;
  while (arm && !mentions(arm, use.name)) arm = arm.parent;
  if (!arm && exits.length === 0) return NO_COMPARISONS;
  const path = use.scope.file.text.slice(use.start, use.end);
  return conditionsAt(use, exits).filter((condition): condition is Comparison => {
    if (
      condition.kind !== "comparison" ||
      (condition.path !== path && condition.path !== `${path}.length` && !isTagOf(use, path, condition)) ||
      condition.at.start >= use.start
    )
      return false;
    const isBetween = ({ end }: { end: number }): boolean => end > condition.at.start && end <= use.start;
    const binding = bindingOf(condition);
    if (binding !== bindingOf({ ...condition, subject: use }) || binding?.assignments.some(isBetween)) return false;
    if (use.kind === "name") return true;
    const field = enclosing(use.scope, "class")?.bindings?.get(use.name);
    const setters = use.scope.file.calls.get(use.name)?.filter(({ form }) => form === "assign");
    return !field?.assignments.some(isBetween) && !setters?.some(isBetween);
  });
}

const isRunTime = ({ kind }: Value): boolean => kind === "unknown" || kind === "symbol" || kind === "instance";

/** After `if len(key) != 32 { return }`, a run-time key has 32 bytes. */
function withLength(resolver: Resolver, comparison: Comparison, values: Value[]): Value[] {
  const { holds, relation, at } = comparison;
  const labels = holds && (relation === "is" || relation === "in") ? labelValues(resolver, comparison) : [];
  const lengths = labels.flatMap((label) =>
    label.kind === "constant" && Number(label.value) >= MIN_KEY_BYTES ? Number(label.value) : [],
  );
  if (lengths.length === 0 || lengths.length < labels.length) return values;
  const trace = [placeOf(at.scope.file, at.start)];
  const sized = lengths.map((length, index): Value => ({
    kind: "bytes",
    length,
    trace,
    given: [[comparison.labels, index]],
  }));
  const possible = flatMap(values, (value) => {
    if (value.kind === "bytes") return lengths.includes(value.length) ? [value] : [];
    const isOpaque = value.kind === "unknown" || (value.kind === "instance" && !isRuled(resolver, value));
    return isOpaque || value.kind === "symbol" ? through(value, sized) : [value];
  });
  return possible.length > 0 ? possible : sized;
}

/** What is left of a variable's values under the conditions on it. Where it was compared equal, it is the label. */
export function narrowed(resolver: Resolver, use: Name | Member, values: Value[], { reach }: Setting): Value[] {
  if (reach === "type" || use.called || !values.some(({ kind }) => kind !== "definition" && kind !== "module")) {
    return values;
  }
  const comparisons = (use.comparisons ??= comparisonsOf(use));
  if (comparisons.length === 0) return values;
  return comparisons.reduce((known, comparison) => {
    if (comparison.path.length > use.end - use.start) {
      const field = comparison.path.slice(use.end - use.start + 1);
      return field === "length" ? withLength(resolver, comparison, known) : withTag(resolver, comparison, field, known);
    }
    const passing = known.filter((value) => satisfies(resolver, comparison, value) !== false);
    const { holds, relation, at } = comparison;
    const labels = holds && (relation === "is" || relation === "in") ? labelValues(resolver, comparison) : [];
    const isSpelledOut = labels.length > 0 && labels.every((label) => label.kind === "constant" && label.value);
    if (!isSpelledOut) return passing.length > 0 ? passing : known;
    const named = through({ trace: [placeOf(at.scope.file, at.start)], given: [] }, labels).flatMap((label, index) =>
      through({ trace: [], given: labels.length > 1 ? [[comparison.labels, index]] : [] }, [label]),
    );
    if (passing.length === 0) return named;
    return flatMap(passing, (value) => (isRunTime(value) ? through(value, named) : [value]));
  }, values);
}
