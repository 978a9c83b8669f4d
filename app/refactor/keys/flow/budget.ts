import { languageName } from "~/contracts/wording";

/** A megabyte of source takes seconds to read, and over a hundred megabytes to hold. Up to this, all of it may be read. */
export const SMALL_SOURCE_LENGTH = 3_000_000;
/** In a larger repository: the most new source that one name, one trace, and all of them together may bring in. */
export const NAME_SOURCE_LENGTH = 500_000;
export const TRACE_SOURCE_LENGTH = 750_000;
export const MAX_SOURCE_LENGTH = 6_000_000;

/** Thrown before files are read that would pass a limit. Whatever does not need them still works afterwards. */
export class TooMuchCode extends Error {
  constructor(language: string, name?: string) {
    const cause = name
      ? `passes through \`${name}\`, a name in too much ${languageName(language)} to follow`
      : `cannot be followed without reading over ${MAX_SOURCE_LENGTH / 1e6} MB of ${languageName(language)}`;
    super(`A key or its data ${cause}. Run this on the folder that holds the key's code.`);
  }
}

/** The result, or nothing where it would take too much reading. */
export function ifAffordable<Result>(compute: () => Result): Result | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof TooMuchCode) return undefined;
    throw error;
  }
}

/** Runs work that has already marked itself as done, to end cycles, and takes the mark back if it is cut short. */
export function orUnmark<Key, Result>(marks: { delete(key: Key): unknown }, key: Key, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    marks.delete(key);
    throw error;
  }
}
