// Collections inside collections.
import type { Node } from "web-tree-sitter";
import { SUBSCRIPTS } from "./node-types";
import { callOf, parts, valueOf } from "./nodes";
import { ITEM, literalText } from "./roles";

const EMPTY =
  /^(\{\s*\}|\[\s*\]|(new )?(\w+\.)?(set|dict|list|deque|defaultdict|OrderedDict|Counter|\w*(Map|Set|List|Dictionary))(<[^()]*>)?\((maxlen=\w+|list|set|int|dict)?\))$/;
const PLAIN = /^(-?[\d._]+|[tT]rue|[fF]alse|null|None|undefined|""|'')$/;

export const isEmptyCollection = ({ text }: Node): boolean => EMPTY.test(text.replace(/^\w+ (->|=>) /, ""));

/** A literal of empty collections and plain values, such as `{ seen: {}, count: 0 }`. */
export function isSkeleton(node: Node): boolean {
  const values = /^(object|dictionary)$/.test(node.type)
    ? parts(node).map((entry) => entry.type === "pair" && entry.lastNamedChild)
    : [];
  return values.length > 0 && values.every((value) => value && (isEmptyCollection(value) || PLAIN.test(value.text)));
}

/** The map of `map.setdefault(key, set())`, which gives a collection inside it. */
export function outerMapOf(node: Node): Node | undefined {
  const { name = "", receiver, args = [] } = callOf(node) ?? {};
  const isMade = /^(setdefault|computeIfAbsent|GetOrAdd)$/.test(name) && args[1] && isEmptyCollection(valueOf(args[1]));
  return isMade ? receiver : undefined;
}

/** The slots that lead from a variable to this collection inside it, outermost first. */
export function slotsTo(node: Node): string[] {
  const [outer, key] = SUBSCRIPTS.has(node.type) ? parts(node) : [outerMapOf(node), callOf(node)?.args[0]];
  const name = literalText(key);
  return outer ? [...slotsTo(outer), name === undefined ? ITEM : `.${name}`] : [];
}
