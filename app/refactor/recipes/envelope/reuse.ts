import type { Node } from "web-tree-sitter";
import { LOOPS } from "~/refactor/syntax/node-types";
import { ancestor, contains, type Site, statementOf, unitOf } from "~/refactor/syntax/nodes";
import type { Variable } from "~/refactor/syntax/variables";

/** Elsewhere a declared type would have to suit every value. */
const UNTYPED = /\.(py|[cm]?js)$/;
const ASSIGNS = /^(expression_statement|lexical_declaration|variable_declaration)$/;

type Write = Variable["writes"][number];

/** The write that a read must see: the last one before it, in a block around it, with no loop to bring a later one. */
function writeBehind(writes: Write[], read: Node): Write | undefined {
  const write = writes.findLast(({ node }) => statementOf(node).endIndex <= read.startIndex);
  const statement = write && statementOf(write.node);
  if (!statement?.parent || !ASSIGNS.test(statement.type) || !contains(statement.parent, read)) return undefined;
  for (let loop = ancestor(read, LOOPS); loop && !contains(loop, statement); loop = ancestor(loop, LOOPS)) {
    const body = loop;
    if (writes.some(({ node }) => contains(body, node))) return undefined;
  }
  return unitOf(read).id === unitOf(statement).id ? write : undefined;
}

/** A name that each branch, or each step, gives a cipher of its own is so many variables. This is the value's. */
export function untilNextWrite({ file, node }: Site, variable: Variable): Variable | undefined {
  const { kind, writes, reads } = variable;
  if (kind !== "local" || writes.length < 2 || !UNTYPED.test(file)) return undefined;
  const own = writes.find(({ value }) => value?.id === node.id);
  const seen = reads.map((read) => writeBehind(writes, read.node));
  const isSettled = writes.every((write) => unitOf(write.node).id === unitOf(node).id) && !seen.includes(undefined);
  return own && isSettled
    ? { ...variable, writes: [own], reads: reads.filter((_, index) => seen[index] === own) }
    : undefined;
}
