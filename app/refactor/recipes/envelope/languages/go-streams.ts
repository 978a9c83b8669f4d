import type { Node } from "web-tree-sitter";
import { type Edit, remove, replace } from "~/refactor/editing/edits";
import { ancestor, callOf, field, parts, statementOf, unitOf } from "~/refactor/syntax/nodes";
import { requireFinite, requireReadToEnd } from "../pieces";
import { decline, type Spot } from "../site";
import { argumentsOf, holderOf, repeatable, repeats } from "../uses";

/** Functions that read to the end, and give the reader's error. */
const READS_ALL = /^(io\.(Copy|CopyBuffer)|io(util)?\.ReadAll)$/;

/** Where a value is used: in place, or by the one read of the local that it is declared as. */
function onlyUseOf(spot: Spot): { use: Node; declaration?: Node } | undefined {
  const variable = holderOf(spot);
  if (!variable) return { use: spot.node };
  const [read, other] = variable.reads;
  const declaration = statementOf(spot.node);
  const isOwn = variable.kind === "local" && variable.writes.length === 1 && /^\w+ :=/.test(declaration.text);
  return read && !other && isOwn && !repeats(spot.node, read.node) ? { use: read.node, declaration } : undefined;
}

/** A stream that is only copied through, by a `StreamReader` or a `StreamWriter`, becomes a reader of the whole result. */
export function readPiping(spot: Spot, encrypts: boolean): Edit[] | undefined {
  const { workspace, file } = spot;
  const stream = onlyUseOf(spot);
  const literal = stream && ancestor(stream.use, new Set(["composite_literal"]));
  const kind = literal && /^cipher\.Stream(Reader|Writer)$/.exec(field(literal, "type")?.text ?? "")?.[1];
  if (!stream || !literal || !kind) return undefined;
  const whole = literal.parent?.type === "unary_expression" ? literal.parent : literal;
  const piped = onlyUseOf({ ...spot, node: whole });
  const copy = callOf(piped?.use.parent?.parent);
  const [target, source] = argumentsOf(copy);
  const inner = parts(field(literal, "body") ?? literal).find(({ text }, index) =>
    /^\w+:/.test(text) ? /^[RW]:/.test(text) : index === 1,
  );
  const other = inner?.type === "keyed_element" ? inner.lastNamedChild : inner;
  const isCopied = READS_ALL.test(copy?.path ?? "") && (kind === "Reader" || (source && target?.id === piped?.use.id));
  if (!piped || !copy || !other || !isCopied)
    return decline(
      { file, node: literal },
      "feeds a stream that is not just copied, and an envelope gives nothing out before its end",
    );
  if (
    !encrypts &&
    (copy.node.parent?.type === "expression_statement" ||
      /, _ :?= /.test(statementOf(copy.node).text.split("(")[0] ?? ""))
  )
    decline({ file, node: copy.node }, "ignores failure, so a changed message would go unnoticed");
  requireFinite(spot);
  if (!encrypts) requireReadToEnd(spot, unitOf(spot.node));

  const text = workspace.text(file) ?? "";
  const [block, iv] = argumentsOf(callOf(spot.node)).map((value) => repeatable(spot, value, copy.node));
  const readerOf = (input: string): string =>
    encrypts
      ? `aesenvelope.SealReader(${block}, ${iv}, ${input})`
      : `aesenvelope.OpenReader(${block}, ${iv}, ${stream.use.text}, ${input})`;
  const dropped = encrypts && stream.declaration ? [remove(file, text, stream.declaration)] : [];
  if (kind === "Reader" || !source) return [...dropped, replace(file, whole, readerOf(other.text))];
  return [
    ...dropped,
    ...(piped.declaration ? [remove(file, text, piped.declaration)] : []),
    replace(file, piped.use, piped.declaration ? repeatable(spot, other, copy.node) : other.text),
    replace(file, source, readerOf(source.text)),
  ];
}
