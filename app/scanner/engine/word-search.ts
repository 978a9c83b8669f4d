import { bitsOf, filtersWith, type WordFilter } from "./words";

/** Turning the filters costs about as much as this many searches through them one by one. */
const SEARCHES_BEFORE_TURNING = 300;

/** Filters of one size, turned on their side: a row for each bit, with a column for each file. */
interface Matrix {
  sample: WordFilter;
  files: number[];
  /** In words of 32 columns. */
  width: number;
  rows: Int32Array;
}

function turn(filters: WordFilter[], files: number[]): Matrix {
  const sample = filters[files[0] ?? 0] ?? new Uint8Array();
  const width = Math.ceil(files.length / 32);
  const rows = new Int32Array(sample.length * 8 * width);
  files.forEach((file, column) => {
    const filter = filters[file] ?? sample;
    for (let at = 0; at < filter.length; at++) {
      for (let bits = filter[at] as number; bits !== 0; bits &= bits - 1) {
        const row = at * 8 + 31 - Math.clz32(bits & -bits);
        (rows[row * width + (column >> 5)] as number) |= 1 << (column & 31);
      }
    }
  });
  return { sample, files, width, rows };
}

function filesIn({ sample, files, width, rows }: Matrix, hashes: number[], found: number[]): void {
  const starts = hashes.flatMap((hash) => bitsOf(sample, hash)).map((bit) => bit * width);
  for (let word = 0; word < width; word++) {
    let bits = -1;
    for (const start of starts) bits &= rows[start + word] as number;
    for (; bits !== 0; bits &= bits - 1) found.push(files[word * 32 + 31 - Math.clz32(bits & -bits)] as number);
  }
}

/** Finds the files whose word filters hold some words, in the order in which they were added. */
export class WordSearch {
  private readonly paths: string[] = [];
  private readonly filters: WordFilter[] = [];
  private readonly numbers: number[] = [];
  private searches = 0;
  private matrices: Matrix[] | undefined;

  add(path: string, filter: WordFilter): void {
    this.numbers.push(this.paths.length);
    this.paths.push(path);
    this.filters.push(filter);
    this.matrices = undefined;
  }

  withAll(hashes: number[]): string[] {
    const { paths, filters } = this;
    if (hashes.length === 0) return [];
    if (++this.searches <= SEARCHES_BEFORE_TURNING) {
      const files = hashes.reduce((among, hash) => filtersWith(filters, hash, among), this.numbers);
      return files.map((file) => paths[file] as string);
    }
    const found: number[] = [];
    for (const matrix of (this.matrices ??= this.turnAll())) filesIn(matrix, hashes, found);
    return Array.from(Int32Array.from(found).sort(), (file) => paths[file] as string);
  }

  private turnAll(): Matrix[] {
    const bySize = new Map<number, number[]>();
    this.filters.forEach(({ length }, file) => bySize.get(length)?.push(file) ?? bySize.set(length, [file]));
    return Array.from(bySize.values(), (files) => turn(this.filters, files));
  }
}
