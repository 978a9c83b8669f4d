export interface Limits {
  /** A larger file is not read. */
  maxFileBytes: number;
  /** A larger source file is still searched for keys and certificates, but not parsed. */
  maxSourceBytes: number;
  /** For parsing one file. */
  maxParseMilliseconds: number;
  /** For following the values of one file, should some shape of code escape the bounds on steps. */
  maxAnalysisMilliseconds: number;
  /** With this much source that uses cryptography, and little else, each value gets a shorter search. */
  largeLibraryBytes: number;
  /** Extra threads for analysing code. By default it depends on the cores, the memory and the amount of code. */
  threads?: number;
}

const MEGABYTE = 1024 * 1024;

export const DEFAULT_LIMITS: Limits = {
  maxFileBytes: 20 * MEGABYTE,
  maxSourceBytes: 2 * MEGABYTE,
  maxParseMilliseconds: 20_000,
  maxAnalysisMilliseconds: 120_000,
  largeLibraryBytes: 12 * MEGABYTE,
};

export function describeSize(bytes: number): string {
  return bytes >= MEGABYTE ? `${Number((bytes / MEGABYTE).toFixed(1))} MB` : `${bytes} bytes`;
}
