import type { SourceFile } from "./detector";

const WORD_BYTES = 4;
/** A needle this long covers one whole word of the file wherever it lies, so reading every fourth offset finds it. */
const SHORTEST_SAMPLED = 2 * WORD_BYTES - 1;
const IGNORE_CASE = 0x20202020;

const slotOf = (word: number): number => Math.imul(word, 0x9e3779b1) >>> 16;

/** Where to sample a needle. Plain letters, such as those of `private`, would stop the search on every other line. */
function rarestStretch(text: string): number {
  const oddness = (start: number): number => {
    const words = Array.from({ length: WORD_BYTES }, (_, offset) => text.slice(start + offset).slice(0, WORD_BYTES));
    return words.filter((word) => /[^a-z ]/i.test(word) && /[a-z\d]/i.test(word)).length;
  };
  let best = 0;
  for (let start = 1; start + SHORTEST_SAMPLED <= text.length && oddness(best) < WORD_BYTES; start++) {
    if (oddness(start) > oddness(best)) best = start;
  }
  return best;
}

/**
 * Builds a test for whether a file contains any of many ASCII strings, in one pass that costs about as much as a single
 * search. Case is ignored, except in needles under seven characters, which each take a pass of their own.
 */
export function containsAnyOf(needles: readonly string[]): (file: SourceFile) => boolean {
  const short = needles.filter((needle) => needle.length < SHORTEST_SAMPLED).map((needle) => Buffer.from(needle));
  const occupied = new Uint8Array(1 << 16);
  const candidates = new Map<number, { needle: Buffer; offset: number }[]>();
  for (const text of needles.filter((needle) => needle.length >= SHORTEST_SAMPLED)) {
    const needle = Buffer.from(text);
    for (let start = rarestStretch(text), offset = start; offset < start + WORD_BYTES; offset++) {
      const word = needle.readInt32LE(offset) | IGNORE_CASE;
      occupied[slotOf(word)] = 1;
      candidates.set(word, [...(candidates.get(word) ?? []), { needle, offset }]);
    }
  }

  return (file) => {
    const bytes = searchableBytes(file);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = -WORD_BYTES; (at = nextSample(view, occupied, candidates, at + WORD_BYTES)) >= 0;) {
      const here = candidates.get(view.getInt32(at, true) | IGNORE_CASE) ?? [];
      for (const { needle, offset } of here) if (liesAt(bytes, needle, at - offset)) return true;
    }
    return short.some((needle) => bytes.includes(needle));
  };
}

const sourceNeedles: string[] = [];
let hasSourceNeedle: ((file: SourceFile) => boolean) | undefined;
const verdicts = new WeakMap<SourceFile, boolean>();

/** Like `containsAnyOf`, for the detectors that see every source file. One pass rules a file out for them all. */
export function sourceContainsAnyOf(needles: readonly string[]): (file: SourceFile) => boolean {
  const hasOwn = containsAnyOf(needles);
  sourceNeedles.push(...needles);
  hasSourceNeedle = undefined;
  return (file) => {
    const verdict = verdicts.get(file) ?? (hasSourceNeedle ??= containsAnyOf(sourceNeedles))(file);
    verdicts.set(file, verdict);
    return verdict && hasOwn(file);
  };
}

/** `slotOf`, in the loop that sees every file. Its constants are written out: the bundler would turn named ones into variables. */
function nextSample(view: DataView, occupied: Uint8Array, samples: Map<number, unknown>, from: number): number {
  for (let at = from, last = view.byteLength - 4; at <= last; at += 4) {
    const word = view.getInt32(at, true) | 0x20202020;
    if (occupied[Math.imul(word, 0x9e3779b1) >>> 16] !== 0 && samples.has(word)) return at;
  }
  return -1;
}

function liesAt(bytes: Buffer, needle: Buffer, start: number): boolean {
  for (let index = 0; index < needle.length; index++) {
    if (((bytes[start + index] ?? 0x80) | 0x20) !== ((needle[index] ?? 0) | 0x20)) return false;
  }
  return true;
}

/** Only UTF-16 has to be decoded before an ASCII string can be found in it. */
export function searchableBytes(file: SourceFile): Buffer {
  const [first = 1, second = 1] = [file.bytes[0], file.bytes[1]];
  const mayBeUtf16 = first >= 0xfe || first === 0 || second === 0;
  return mayBeUtf16 && file.text !== undefined ? Buffer.from(file.text) : file.bytes;
}
