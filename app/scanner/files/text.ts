import { isUtf8 } from "node:buffer";

export interface TextEncoding {
  charset: "utf8" | "utf16le" | "utf16be" | "latin1";
  byteOrderMark: boolean;
}

interface DecodedText {
  /** No byte-order mark, original line endings. */
  text: string;
  encoding: TextEncoding;
}

const SNIFF_BYTES = 4096;

/** UTF-16 without a mark shows as mostly ASCII text with a zero in every other byte. */
function unmarkedUtf16(head: Buffer): TextEncoding["charset"] | undefined {
  const pairs = head.length >> 1;
  let [little, big] = [0, 0];
  for (let index = 0; index < pairs; index++) {
    const [first, second] = [head[2 * index] ?? 0, head[2 * index + 1] ?? 0];
    if (first === 0 && second === 0) return undefined;
    if (second === 0 && first >= 9 && first < 127) little++;
    if (first === 0 && second >= 9 && second < 127) big++;
  }
  if (pairs < 4 || Math.max(little, big) < pairs * 0.7) return undefined;
  return little > big ? "utf16le" : "utf16be";
}

/** A stray zero byte in a string literal does not make a source file binary. */
function looksBinary(head: Buffer): boolean {
  let controls = 0;
  for (const byte of head) if (byte < 9 || (byte > 13 && byte < 27)) controls++;
  return controls > head.length / 100;
}

/** Tells UTF-16 and binary files from those in which ASCII is ASCII, by their first bytes alone. */
export function sniff(bytes: Buffer): "ascii-compatible" | "utf16le" | "utf16be" | "binary" {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf16be";
  const head = bytes.length > SNIFF_BYTES ? bytes.subarray(0, SNIFF_BYTES) : bytes;
  if (!head.includes(0)) return "ascii-compatible";
  const wide = unmarkedUtf16(head);
  if (wide === "utf16le" || wide === "utf16be") return wide;
  return looksBinary(head) ? "binary" : "ascii-compatible";
}

/** Undefined for a binary file. Bytes that are not UTF-8 are read as Latin-1, which loses nothing. */
export function decodeText(bytes: Buffer): DecodedText | undefined {
  const family = sniff(bytes);
  if (family === "binary") return undefined;
  if (family !== "ascii-compatible") {
    const even = bytes.subarray(0, bytes.length & ~1);
    const text = (family === "utf16be" ? Buffer.from(even).swap16() : even).toString("utf16le");
    const byteOrderMark = text.startsWith("\uFEFF");
    return { text: byteOrderMark ? text.slice(1) : text, encoding: { charset: family, byteOrderMark } };
  }
  const byteOrderMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const charset = isUtf8(bytes) ? "utf8" : "latin1";
  return { text: bytes.toString(charset, byteOrderMark ? 3 : 0), encoding: { charset, byteOrderMark } };
}

/** The inverse of `decodeText`, so that a patch leaves every other byte of a file as it was. */
export function encodeText(text: string, { charset, byteOrderMark }: TextEncoding): Buffer {
  if (charset === "utf8" || charset === "latin1") {
    return Buffer.concat([Buffer.from(byteOrderMark ? "\uFEFF" : ""), Buffer.from(text, charset)]);
  }
  const bytes = Buffer.from(byteOrderMark ? `\uFEFF${text}` : text, "utf16le");
  return charset === "utf16be" ? bytes.swap16() : bytes;
}

/** No grammar takes a lone carriage return for the end of a line. Offsets stay as they are. */
export const withLineFeeds = (text: string): string => text.replace(/\r(?!\n)/g, "\n");
