import type { Judgement } from "./judgement";

export interface Standard {
  /** Who fixes the algorithm. */
  name: string;
  pattern: RegExp;
  ask: string;
  /** The only one of MD5 and SHA-1 that it uses. */
  hash?: "md5" | "sha1";
  /** It fixes the names of local files, so it holds even where the value goes nowhere else. */
  namesFiles?: boolean;
  /** It keeps a whole digest as data. */
  isChecksum?: boolean;
  /** A program has code for it only to speak it, so its name in a path or an import tells as much as at the call. */
  isProtocol?: boolean;
  /** The catalog ids that it uses. A word of its own beside any other algorithm says nothing. */
  algorithms?: RegExp;
}

/** Text to search, and where it starts. */
export interface Passage {
  file: string;
  line: number;
  text: string;
  /** The text is the call's own name and library, which is proof. Any other is a hint. */
  isCall?: boolean;
  /** A sign counts only where a word starts: `toMemory` says nothing of OMEMO. */
  atWordStart?: boolean;
}

function matchAtWordStart(pattern: RegExp, text: string): RegExpExecArray | undefined {
  const startsWord = ({ index }: RegExpExecArray): boolean => {
    const [before, after] = [text.slice(Math.max(0, index - 4), index), text.slice(index, index + 2)];
    return (
      /(^|[^a-z]|lib|py)$/i.test(before) ||
      /^[^a-z][a-z]/.test(after) ||
      (/[a-z]$/.test(before) && /^[^a-z]/.test(after))
    );
  };
  return pattern.test(text) ? [...text.matchAll(new RegExp(pattern, `${pattern.flags}g`))].find(startsWord) : undefined;
}

/** The whole name that a match starts in: `acmeUser` for `acmeU`. */
function signAt(text: string, { 0: match, index }: RegExpExecArray): string {
  const first = match.replace(/(?<=\w{4})[\s(][^]*|\n[^]*/, "");
  const before = /^\w/.test(first) ? (/\w*$/.exec(text.slice(Math.max(0, index - 30), index))?.[0] ?? "") : "";
  const after = /\w$/.test(first)
    ? (/^\w*/.exec(text.slice(index + first.length, index + first.length + 30))?.[0] ?? "")
    : "";
  return (before + first + after).replace(/["'`]|(?<=\w)[-_./]$/g, "").slice(0, 60);
}

export function judgeByStandard(
  standards: readonly Standard[],
  passages: readonly Passage[],
  algorithm: string,
): Judgement | undefined {
  for (const { file, line, text, isCall, atWordStart } of passages) {
    for (const { name: kind, pattern, ask } of standards) {
      const match = atWordStart ? matchAtWordStart(pattern, text) : pattern.exec(text);
      if (!match) continue;
      const sign = signAt(text, match);
      // "A login protocol" does not say which.
      const name = /^An? /.test(kind) && /^[\w-]+$/.test(match[0]) ? `${kind} (${match[0]})` : kind;
      const at = text.includes("\n") ? line + text.slice(0, match.index).split("\n").length - 1 : line;
      const subject = /^unknown/i.test(algorithm) ? "the algorithm" : algorithm;
      const party = name.replace(/^(An?|The|Every) /, (article) => article.toLowerCase());
      const place = file.includes(sign) ? "in the file's path" : `near ${file}:${at}`;
      const why = isCall ? `The call or its library is named \`${sign}\`.` : `The name \`${sign}\` appears ${place}.`;
      return {
        outcome: "dictated",
        reason: isCall
          ? `It goes through \`${sign}\`, so a change of ${subject} depends on ${party}.`
          : `${why} That is a hint that a change of ${subject} depends on ${party}.`,
        clues: [{ file, line: at, note: `Refers to ${sign}` }],
        party: { name, why, ask },
      };
    }
  }
  return undefined;
}
