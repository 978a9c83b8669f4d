import type { Value } from "./flow/graph";
import type { Program } from "./flow/program";

const NARROWING =
  /^(\(\s*(byte|uint8_t|unsigned char)\s*\)|(byte|uint8|chr|bytes|\S*write(Byte|UInt8)|\S*WriteByte)\s*\(\[?|\S*pack\(\s*["'][<>!=]?B["']\s*,)\s*$/;
/** An element of a byte array: `header[0] = n`, `Buffer.from([1, n])`. */
const IN_BYTE_ARRAY =
  /\[[\w+]*\d\] ?= ?$|(Buffer\.from|Uint8Array(\.from)?|bytes|bytearray)\(\[[^\])]*$|Uint8Array\.of\([^)]*$/;

/** Whether this length is written down in a single byte. */
export function isKeptInOneByte(program: Program, { file, node }: Value): boolean {
  const text = program.workspace.text(file) ?? "";
  const before = text.slice(Math.max(0, node.startIndex - 40), node.startIndex);
  return (
    before.split(/(?<=[\s=,(.])/).some((_, index, words) => NARROWING.test(words.slice(index).join(""))) ||
    IN_BYTE_ARRAY.test(before) ||
    (program.language === "java" && before.endsWith(".write(") && text[node.endIndex] === ")") ||
    (before.endsWith(".append(") && text.includes("bytearray(")) ||
    /^\.to_bytes\(1\b/.test(text.slice(node.endIndex, node.endIndex + 20))
  );
}
