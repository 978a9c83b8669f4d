// One pass over a file's bytes serves both the prefilter and the search for callers and declarations.

const [SLASH, COLON, UNDERSCORE] = [0x2f, 0x3a, 0x5f];
/** Word characters in lower case, and zero for the rest. */
const FOLDED = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  return /\w/.test(character) ? character.toLowerCase().charCodeAt(0) : 0;
});
const FNV_PRIME = 16777619;
const [FIRST_MIX, SECOND_MIX] = [0x9e3779b1 | 0, 0x85ebca6b | 0];
const VOCABULARY_SHIFT = 16;

/** A Bloom filter of a file's words: it can say yes wrongly, but never no. */
export type WordFilter = Uint8Array;

export function wordsIn(text: string): string[] {
  return text.match(/\w+/g) ?? [];
}

export function hasWord(text: string, word: string): boolean {
  if (word === "") return false;
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (!FOLDED[text.charCodeAt(at - 1)] && !FOLDED[text.charCodeAt(at + word.length)]) return true;
  }
  return false;
}

export function hashWord(word: string): number {
  let hash = 0;
  for (let index = 0; index < word.length; index++) {
    hash = Math.imul(hash ^ (FOLDED[word.charCodeAt(index)] ?? 0), FNV_PRIME);
  }
  return hash;
}

/** The words that rules mention. One that ends in an underscore also matches the start of a longer word. */
export class Vocabulary {
  readonly hashes = new Set<number>();
  readonly slots = new Uint8Array(2 ** (32 - VOCABULARY_SHIFT));

  has(word: string): boolean {
    return this.hashes.has(hashWord(word));
  }

  add(word: string): number {
    const hash = hashWord(word);
    this.hashes.add(hash);
    this.slots[Math.imul(hash, FIRST_MIX) >>> VOCABULARY_SHIFT] = 1;
    return hash;
  }
}

const shiftFor = (filter: WordFilter): number => Math.clz32(filter.length * 8) + 1;

const SLAB_BYTES = 1024 * 1024;
let slab = new Uint8Array();

/** Memory of its own for each small filter would cost more to make and to collect than to fill. */
function emptyFilter(size: number): WordFilter {
  if (slab.length < size) slab = new Uint8Array(Math.max(size, SLAB_BYTES));
  const filter = slab.subarray(0, size);
  slab = slab.subarray(size);
  return filter;
}

/** Nearly every file has a link in it, and the `https` of a link names no module. */
const endsScheme = (bytes: Uint8Array, index: number): boolean =>
  bytes[index] === COLON && bytes[index + 1] === SLASH && bytes[index + 2] === SLASH;

/** This loop sees every byte of source, so it allocates nothing. */
export function indexWords(
  bytes: Uint8Array,
  { slots, hashes }: Vocabulary,
): { filter: WordFilter; found: Set<number> } {
  const { length } = bytes;
  const filter = emptyFilter(2 ** Math.max(6, 28 - Math.clz32(length)));
  const shift = shiftFor(filter);
  const found = new Set<number>();
  // The bundler turns constants into variables, which the loop would load and check for every byte.
  const folded = FOLDED;
  const prime = FNV_PRIME | 0;
  const underscore = UNDERSCORE | 0;
  let hash = 0;
  for (let index = 0; index <= length; index++) {
    const character = index < length ? (folded[bytes[index] as number] as number) : 0;
    if (character !== 0) {
      hash = Math.imul(hash ^ character, prime);
      if (character !== underscore) continue;
    } else if (hash === 0) continue;
    const mixed = Math.imul(hash, FIRST_MIX);
    if (slots[mixed >>> VOCABULARY_SHIFT] === 1 && hashes.has(hash) && !endsScheme(bytes, index)) found.add(hash);
    if (character !== 0) continue;
    const first = mixed >>> shift;
    const second = Math.imul(hash, SECOND_MIX) >>> shift;
    (filter[first >>> 3] as number) |= 1 << (first & 7);
    (filter[second >>> 3] as number) |= 1 << (second & 7);
    hash = 0;
  }
  return { filter, found };
}

/** The two bits that a word sets in a filter of this one's size. */
export function bitsOf(filter: WordFilter, hash: number): [number, number] {
  const shift = shiftFor(filter);
  return [Math.imul(hash, FIRST_MIX) >>> shift, Math.imul(hash, SECOND_MIX) >>> shift];
}

export function mayContain(filter: WordFilter, hash: number): boolean {
  const shift = shiftFor(filter);
  const first = Math.imul(hash, FIRST_MIX) >>> shift;
  const second = Math.imul(hash, SECOND_MIX) >>> shift;
  return (((filter[first >>> 3] ?? 0) >> (first & 7)) & ((filter[second >>> 3] ?? 0) >> (second & 7)) & 1) === 1;
}

/** Those of `among` whose filters may contain a word. The loop sees every file, so it calls nothing. */
export function filtersWith(filters: WordFilter[], hash: number, among: number[]): number[] {
  const first = Math.imul(hash, FIRST_MIX);
  const second = Math.imul(hash, SECOND_MIX);
  const found: number[] = [];
  for (let at = 0; at < among.length; at++) {
    const filter = filters[among[at] as number] as WordFilter;
    const shift = Math.clz32(filter.length * 8) + 1;
    if ((((filter[first >>> (shift + 3)] as number) >> ((first >>> shift) & 7)) & 1) === 0) continue;
    if (((filter[second >>> (shift + 3)] as number) >> ((second >>> shift) & 7)) & 1) found.push(among[at] as number);
  }
  return found;
}
