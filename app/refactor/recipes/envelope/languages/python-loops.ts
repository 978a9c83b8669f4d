import type { Node } from "web-tree-sitter";
import { type Edit, indentAt, insert, replace } from "~/refactor/editing/edits";
import { LOOPS } from "~/refactor/syntax/node-types";
import { ancestor, callOf, contains, statementOf, unitOf } from "~/refactor/syntax/nodes";
import { requireFinite, requireReadToEnd } from "../pieces";
import type { Spot } from "../site";
import { argumentsOf, holderOf, type Member, repeats } from "../uses";

/** The `sink.write(…)` that takes the piece, at once or in the next statement. */
function writeOf(piece: Member): Node | undefined {
  const [read, other] = holderOf(piece)?.reads.filter(({ node }) => node.startIndex > piece.node.endIndex) ?? [];
  const isNext = read && !other && statementOf(piece.node).nextNamedSibling?.id === statementOf(read.node).id;
  const write = callOf((isNext ? read.node : piece.node).parent?.parent);
  const isWhole =
    write?.name === "write" && write.args.length === 1 && write.node.parent?.type === "expression_statement";
  return isWhole && /^[\w.]+$/.test(write.receiver?.text ?? "") ? write.node : undefined;
}

/**
 * PyCryptodome has no last call that could give the envelope. So a loop that only writes each piece to one file
 * gathers the pieces, and the whole message is written after it.
 */
export function gatherPieces(setup: Spot, piece: Member): Edit[] | undefined {
  const { workspace, file, node, call, name } = piece;
  const loop = ancestor(node, LOOPS);
  const write = writeOf(piece);
  const [input] = argumentsOf(call);
  if (!loop || !write || !input || !repeats(setup.node, node) || repeats(setup.node, loop.parent ?? loop))
    return undefined;
  const sink = callOf(write)?.receiver?.text ?? "";
  const mentions = (text: string): number =>
    loop.descendantsOfType(["identifier", "attribute"]).filter((item) => item.text === text).length;
  const isLeftEarly = loop
    .descendantsOfType(["return_statement", "yield", "else_clause"])
    .some((item) => item.type !== "else_clause" || item.parent?.id === loop.id);
  const list = ["pieces", "gathered_pieces"].find((word) => !unitOf(node).text.includes(word));
  if (mentions(sink) > 1 || mentions(call?.receiver?.text ?? "") > 1 || isLeftEarly || !list || !contains(loop, write))
    return undefined;
  requireFinite(piece);
  if (name === "decrypt") requireReadToEnd(piece, loop);
  const text = workspace.text(file) ?? "";
  const [indent, statement] = [indentAt(text, loop.startIndex), statementOf(node)];
  return [
    insert(file, loop.startIndex, `${list} = []\n${indent}`),
    replace(
      file,
      { startIndex: statement.startIndex, endIndex: write.endIndex },
      `${list}.append(bytes(${input.text}))`,
    ),
    insert(file, loop.endIndex, `\n${indent}${sink}.write(${call?.receiver?.text}.${name}(b"".join(${list})))`),
  ];
}
