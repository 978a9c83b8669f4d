import type { Node } from "web-tree-sitter";
import { type CodePatch, statementOf, Unsupported } from "./code-patch";
import { onwardFrom } from "./comparisons";
import type { Value } from "./flow/graph";
import { isTest } from "./limits";
import { childrenOf, field } from "./shapes/shape";

const SHOWS =
  /^(f?s?print(f|ln)?|Write(Line)?|log\w*|info|debug|warn\w*|echo|format|str|String|valueOf|toString|Itoa|dumps?|stringify|jsonify|json)$/i;
const TRUTH: Record<string, [string, string] | undefined> = { python: ["False", "True"], c: ["0", "1"] };

/** Puts a known result in the place of a condition, and takes out what that leaves dead. */
export function settleCondition(patch: CodePatch, condition: Node, holds: boolean): void {
  const { parent } = condition;
  if (
    parent &&
    /^(parenthesized_expression|condition_clause)$/.test(parent.type) &&
    parent.parent?.type !== "if_statement"
  )
    return settleCondition(patch, parent, holds);
  if (parent && /^(not_operator|unary_expression)$/.test(parent.type)) return settleCondition(patch, parent, !holds);
  const around = parent && /^(parenthesized_expression|condition_clause)$/.test(parent.type) ? parent.parent : parent;
  const other = childrenOf(parent).find(({ id }) => id !== condition.id);
  const operator = field(parent, "operator")?.text ?? "";
  const isDead =
    around?.type === "if_statement" && !holds && !field(around, "alternative") && !field(around, "initializer");
  if (isDead && statementOf(around).id === around.id && childrenOf(around.parent).length > 1) patch.remove(around);
  else if (parent && other && (holds ? /^(&&|and)$/ : /^(\|\||or)$/).test(operator) && !patch.drops(other))
    patch.replace(parent, other);
  else patch.replace(condition, (TRUTH[patch.program.language] ?? ["false", "true"])[Number(holds)]);
}

/** What RSA-8192 gives, so that no message that fitted is turned away. */
const LARGEST_RSA_BYTES = 1024;

/** `size - 11` and `size - 2 * hash - 2` are the longest message that RSA's padding takes. */
function isRoomForMessage(bytes: Node): boolean {
  const whole = bytes.parent?.type === "parenthesized_expression" ? bytes.parent : bytes;
  return (
    /^\s*-\s*\(?(11|42|66|2\s*\*.*)$/.test(whole.parent?.text.slice(whole.text.length) ?? "") &&
    whole.parent?.startIndex === whole.startIndex
  );
}

const TO_BYTES = /(size|bits|len\w*)\W{0,4}(\+ ?7\) ?)?(\/\/? ?8|>> ?3)\b/i;

/** Whether a size only ends in text or in a record: nothing computes with it, or expects one value. */
function isOnlyShown({ program }: CodePatch, size: Value): boolean {
  return onwardFrom(program, size).every(({ value: { usedIn, feeds, file }, path }) => {
    const isText =
      /^(interpolation|template_substitution)$/.test(usedIn?.type ?? "") || /^f?["'`]|["'`]$/.test(usedIn?.text ?? "");
    const isComputed =
      /binary|comparison|operator|switch|subscript|slice|dimensions|rank/.test(usedIn?.type ?? "") && !isText;
    const isUsed = !!feeds?.args && !program.linker.isSeen(feeds) && !SHOWS.test(feeds.name);
    // A record may be read back where no value leads.
    const isReadBack = path.length > 0 && TO_BYTES.test(program.workspace.text(file) ?? "");
    return isTest(program, file) || (!isComputed && !isUsed && !isReadBack);
  });
}

/**
 * Mends a read of the old key's size. A demand for enough bits is met, and a size in bytes stands for the output's,
 * which `outputBytes` gives or refuses. A size that is only shown becomes the new public key's.
 */
export function mendKeySize(
  patch: CodePatch,
  size: Value,
  unit: "bits" | "bytes",
  { outputBytes, publicKeyBytes }: { outputBytes: () => number; publicKeyBytes: number },
): void {
  const { program } = patch;
  const { node, usedIn } = size;
  const other = program.valueOf(usedIn)?.operands?.find((operand) => operand !== size);
  const operator = usedIn?.children.find(({ isNamed }) => !isNamed)?.type ?? "";
  const isFirst = node.startIndex < (other?.node.startIndex ?? 0);
  const bits = (program.numberOf(other) ?? 0) * (unit === "bits" ? 1 : 8);
  if (usedIn && /^([<>]=?|[!=]==?)$/.test(operator) && bits >= 192) {
    const isLess = operator.startsWith(isFirst ? "<" : ">");
    // Above 3,072 bits the number may be an upper limit.
    if (/^[<>]/.test(operator) && bits > 3072) throw new Unsupported(node, "has its size checked against a limit");
    return settleCondition(patch, usedIn, /^[<>]/.test(operator) ? !isLess : operator.startsWith("="));
  }
  const mendBytes = (bytes: Node): void =>
    patch.replace(bytes, String(isRoomForMessage(bytes) ? LARGEST_RSA_BYTES : outputBytes()));
  if (unit === "bytes") return mendBytes(node);
  const division =
    usedIn?.parent?.type === "parenthesized_expression" && /\+\s*7$/.test(usedIn.text) ? usedIn.parent.parent : usedIn;
  if (division && /(\/\s*8|>>\s*3)$/.test(division.text)) return mendBytes(division);
  if (isTest(program, size.file)) return;
  if (!isOnlyShown(patch, size))
    throw new Unsupported(
      node,
      "has its size in bits computed with, and the new key has no such size. Remove that first",
    );
  patch.replace(node, String(8 * publicKeyBytes));
  patch.notes.add(
    `The key size in ${size.file}:${node.startPosition.row + 1} is now the public key's length in bits, which is no measure of strength.`,
  );
}

/** The bits of an RSA modulus, as Java, Go and Node.js read them: two steps from the key. */
export const modulusBitsOf = ({ feeds }: Value): Value | undefined =>
  feeds && /^([bB]itLen(gth)?|modulusLength)$/.test(feeds.name) ? feeds.value : undefined;
