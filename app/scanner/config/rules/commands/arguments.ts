import type { Reading } from "../use";

/** One way that a command can run, with its variables replaced. */
export class Arguments {
  constructor(readonly words: string[]) {}

  #indexOf(flags: string[]): number {
    return this.words.findLastIndex((word) => flags.includes(word.replace(/^--/, "-").replace(/=.*/s, "")));
  }

  has(...flags: string[]): boolean {
    return this.#indexOf(flags) >= 0;
  }

  /** Of `-flag value` or `-flag=value`. The last one wins. */
  value(...flags: string[]): string | undefined {
    const index = this.#indexOf(flags);
    return index < 0 ? undefined : (/=(.*)/s.exec(this.words[index] ?? "")?.[1] ?? this.words[index + 1]);
  }

  /** Where the command writes its result. */
  get output(): string | undefined {
    return this.value("-out") ?? this.value(">");
  }

  /** The names of all flags, without their dashes. */
  get flags(): string[] {
    return this.words.flatMap((word) => /^--?([A-Za-z][\w.-]*)$/.exec(word)?.[1] ?? []);
  }
}

/** The keys and parameters that earlier commands of the script wrote, by file name. */
export interface KeyFiles {
  read(file: string | undefined): Reading | undefined;
  write(file: string | undefined, key: Reading): void;
}

export const NO_KEY_FILES: KeyFiles = { read: () => undefined, write: () => undefined };

export type CommandRule = (args: Arguments, files: KeyFiles) => Reading[];

export const UNSETTLED_KEY: Reading = { kind: "key", algorithm: "unknown", operation: "keygen" };

/** A program that does one thing, if its arguments match. */
export const fixed =
  (when: RegExp, reading: Reading): CommandRule =>
  ({ words }) =>
    when.test(words.join(" ")) ? [reading] : [];
