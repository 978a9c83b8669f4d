// A library's constant that an assertion, a query or a message is given is looked at, and not used.
import type { Expression, FileFacts } from "../facts/model";

const ONLY_LOOKS =
  /^(assert_?(not_?)?(equals?|same|eq|ne|in|is|includes?)|(Are)?(Not)?Equal(Values)?|ElementsMatch|(Not)?Contains|containsInAnyOrder|contains(Exactly|Only)\w*|hasItems?|(is)?equalTo|to(Be|Equal|StrictEqual|Contain)|(deep)?(strict)?Equal|(Should)?Be|is_?supported|supports|(Fatal|Error|Log|Print)f)$/i;

function partsOf(value: Expression): Expression[] {
  if (value.kind === "list") return value.items.flatMap(partsOf);
  return value.kind === "call" && value.meaning?.kind === "list" ? partsOf(value.meaning) : [value];
}

export function lookedAt({ calls }: FileFacts): Set<Expression> {
  const looking = [...calls].flatMap(([name, named]) => (ONLY_LOOKS.test(name) ? named : []));
  return new Set(looking.flatMap(({ args }) => args.flatMap(({ value }) => partsOf(value))));
}
