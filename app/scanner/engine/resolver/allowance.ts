/** How much following the uses of one batch may cost. Past any bound the answer includes `unknown`. */
export interface Allowance {
  /** How many uses may run through the whole budget. */
  costlyUses: number;
  /** The steps that a use gets after those. */
  leanSteps: number;
  /** How many files are searched for one function's callers. */
  callingFiles: number;
  /** How many files one use's searches may lead to, together. */
  searchedFiles: number;
}

export const USUAL: Allowance = { costlyUses: 50, leanSteps: 1500, callingFiles: 40, searchedFiles: 100 };
export const UNHURRIED: Allowance = { ...USUAL, costlyUses: Infinity };

/** A large cryptographic library passes every algorithm through its generic code, so a long search only lists them all. */
export const IN_LARGE_LIBRARY: Allowance = { costlyUses: 0, leanSteps: 400, callingFiles: 12, searchedFiles: 24 };
