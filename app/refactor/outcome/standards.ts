// Whether the words around a finding show that a standard or a service chose its algorithm.
import type { Place } from "~/contracts/finding";
import { quoted } from "../flow/ends";
import type { Workspace } from "../workspace";
import { withoutComments } from "./comments";
import type { Doubt } from "./doubts";
import type { Judgement } from "./judgement";

export interface Standard {
  /** Who fixes the algorithm. */
  name: string;
  pattern: RegExp;
  ask: string;
  /** Its word is an everyday name too, and is only a hint unless the file or its path also has this. */
  needs?: RegExp;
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
export interface Passage extends Place {
  text: string;
  /**
   * How closely the text is tied to the finding, and so what one word in it is worth.
   * `call`: the call's own name and library, which is proof.
   * `value`: what is hashed, or the statement or name that takes the result. One word there is enough.
   * `code`: the code around it. A call or a literal there is enough, and a mere name is not.
   * `name`: the names of functions, types, files and imports. A word there needs a second place.
   */
  tie: "call" | "value" | "code" | "name";
  /** The functions and types that the text defines, whose names are no calls. */
  defines?: string[];
  /** A sign counts only where a word starts: `toMemory` says nothing of OMEMO. */
  atWordStart?: boolean;
  /** Names here are hints at most, however many there are. */
  needsUse?: boolean;
}

interface Sign extends Place {
  standard: Standard;
  /** As the pattern matched it, and the whole name around that. */
  match: string;
  word: string;
  tie: Passage["tie"];
  /** More than a name: a call, a literal or a shape of several words. */
  isUse: boolean;
  needsUse?: boolean;
}

const MAX_LINE_LENGTH = 400;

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

function isUse({ text, tie, defines = [] }: Passage, { 0: match, index }: RegExpExecArray, word: string): boolean {
  if (tie !== "code") return tie !== "name";
  if (defines.includes(word)) return false;
  const before = text.slice(Math.max(0, index - 80), index);
  const after = text.slice(index + match.length, index + match.length + 80);
  // A sentence in a message is no more than a comment.
  const isLiteral = /["'`][\w:/.@{}$%?&=-]*$/.test(before) && /^[\w:/.@{}$%?&=-]*["'`]/.test(after);
  const isAddress = /:\/\/[\w./-]*$/.test(before);
  return isLiteral || isAddress || /["'`({[$]|\n/.test(match) || /^\w*((\.|::|->)\w+)*[({]/.test(after);
}

function* signsIn(standards: readonly Standard[], passages: readonly Passage[]): Generator<Sign> {
  for (const passage of passages) {
    const { file, line, text, tie, atWordStart, needsUse } = passage;
    for (const standard of standards) {
      const match = atWordStart ? matchAtWordStart(standard.pattern, text) : standard.pattern.exec(text);
      if (!match) continue;
      const word = signAt(text, match);
      const at = line + text.slice(0, match.index).split("\n").length - 1;
      yield { standard, file, line: at, match: match[0], word, tie, needsUse, isUse: isUse(passage, match, word) };
    }
  }
}

/** The lines of a file that have one of the standard's words, those of code first. */
function linesWith(workspace: Workspace, file: string, { name, pattern }: Standard): (Place & { word: string })[] {
  return workspace.memo(`lines with ${name} ${file}`, () => {
    const text = workspace.text(file) ?? "";
    const found = [withoutComments(text), text].flatMap((version) =>
      version.split("\n").flatMap((whole, row) => {
        const line = whole.slice(0, MAX_LINE_LENGTH);
        const match = matchAtWordStart(pattern, line);
        return match ? { file, line: row + 1, word: signAt(line, match) } : [];
      }),
    );
    return found.filter(({ line }, index) => found.findIndex((other) => other.line === line) === index);
  });
}

const cited = ({ word, file, line }: Place & { word: string }): string => `${quoted(word)} (${file}:${line})`;

/** A name is cited where it is written, which may be far above the call, or only in the file's path. */
function placesOf(workspace: Workspace, sign: Sign): { at: Place; citations: string[] } {
  if (sign.isUse) return { at: sign, citations: [cited(sign)] };
  const lines = linesWith(workspace, sign.file, sign.standard);
  const own = lines.filter(({ word, line }) => word === sign.word && line <= sign.line).at(-1);
  const others = lines.filter((other) => other !== own);
  const inPath = matchAtWordStart(sign.standard.pattern, sign.file);
  const citations = [
    ...(own ? [cited(own)] : []),
    ...(inPath ? [`${quoted(signAt(sign.file, inPath))} in the file's path`] : []),
    // The calls of a function repeat its name, and add nothing.
    ...others.filter(({ word }) => word !== own?.word).map(cited),
  ];
  return { at: own ?? others[0] ?? sign, citations: citations.slice(0, 2) };
}

function partyOf({ standard: { name }, match }: Sign): string {
  // "A login protocol" does not say which.
  return /^An? /.test(name) && /^[\w-]+$/.test(match) ? `${name} (${match})` : name;
}

const inSentence = (party: string): string =>
  party.replace(/^(An?|The|Every|Name-based|One-time) /, (start) => start.toLowerCase());

/** Dictated, if a sign is more than one name or one comment. */
export function judgeByStandard(
  workspace: Workspace,
  standards: readonly Standard[],
  passages: readonly Passage[],
): Judgement | undefined {
  for (const sign of signsIn(standards, passages)) {
    if (sign.standard.needs?.test(`${sign.file}\n${workspace.text(sign.file)}`) === false) continue;
    const { at, citations } = placesOf(workspace, sign);
    if (!sign.isUse && (sign.needsUse || citations.length < 2)) continue;
    const name = partyOf(sign);
    const why =
      sign.tie === "call"
        ? `The call or its library is named ${quoted(sign.word)}, so the choice of algorithm depends on ${inSentence(name)}.`
        : `Going by ${citations.join(" and ")}, the choice of algorithm seems to depend on ${inSentence(name)}.`;
    return {
      outcome: "dictated",
      reason: why,
      clues: [
        {
          file: at.file,
          line: at.line,
          note: sign.tie === "call" ? `Uses ${sign.word}` : `Mentions ${quoted(sign.word)}`,
        },
      ],
      party: { name, why, ask: sign.standard.ask },
    };
  }
  return undefined;
}

/** A sign that is too weak to name a party. It is worth a look, and keeps a finding from being safe. */
export function hintOfStandard(
  workspace: Workspace,
  standards: readonly Standard[],
  passages: readonly Passage[],
): Doubt | undefined {
  const [sign] = signsIn(standards, passages);
  if (!sign) return undefined;
  const { at, citations } = placesOf(workspace, sign);
  return {
    reason: `A word nearby, ${citations[0] ?? quoted(sign.word)}, may or may not concern it: check whether the choice of algorithm depends on ${inSentence(partyOf(sign))}.`,
    clue: { file: at.file, line: at.line, note: `Mentions ${quoted(sign.word)}` },
  };
}
