import type { Observation } from "~/contracts/finding";
import type { Detector } from "../detector";
import { languageOf, unsupportedLanguageOf } from "../files/languages";
import { sourceContainsAnyOf } from "../needles";
import { RC4, SIGNATURES, type Signature } from "./signatures";

const BYTE = 0x100;
const DISTINCTIVE = 0x10000;

/** How source code spells a signature's start: one large number, or its first few with or without spaces. */
function spellingsOf(numbers: number[]): string[] {
  const [first = 0] = numbers;
  if (first === 0x80000000) return ["0000808a", "0x0000808"];
  if (first >= DISTINCTIVE) {
    const hex = first.toString(16).padStart(8, "0");
    const words = first > 0xffffff ? [hex.replace(/^0/, ""), `${hex.slice(0, 4)}_${hex.slice(4)}`] : [];
    return [...words, String(first), String(first | 0)];
  }
  const start = numbers.slice(0, 4);
  const isBytes = start.every((number) => number >= 0 && number < BYTE);
  const lists = [start.map(String), start.map((number) => String(number).padStart(2))];
  if (isBytes) lists.push(start.slice(0, 2).map((number) => `0x${number.toString(16).padStart(2, "0")}`));
  return lists.flatMap((list) => [", ", ",", ",  "].map((comma) => list.join(comma).trim()));
}

const hasConstant = sourceContainsAnyOf([
  ...new Set(
    SIGNATURES.flatMap(({ runs = [], marker, all, text }) => [
      ...[...(marker ? [marker] : runs), ...(all ? [all] : [])].flatMap(spellingsOf),
      ...(text ? [text] : []),
    ]),
  ),
]);

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.){0,200}"|\/\/.*|\/\*[^]*?\*\/|(?<=^|\s)#(?:[ \t].*|$)/gm;
const NUMBER = /(?<![\w.])(-?)(?:0x([\da-f_']{1,20})|(\d[\d_]{0,11}))(?:_?[ui]\d{1,2}|[ul]{1,3}|n)?(?![\w.])/gi;

interface Numbers {
  words: number[];
  offsets: number[];
}

/** A 64-bit literal counts as its two halves, which is how 32-bit code writes it. */
function numbersIn(code: string): Numbers {
  const numbers: Numbers = { words: [], offsets: [] };
  for (const { 1: sign, 2: hex, 3: decimal, index } of code.matchAll(NUMBER)) {
    const digits = (hex ?? decimal ?? "").replace(/[_']/g, "");
    const halves = hex && digits.length > 8 ? [digits.slice(0, -8), digits.slice(-8)] : [digits];
    for (const half of halves) {
      numbers.words.push(parseInt(sign + half, hex ? 16 : 10) | 0);
      numbers.offsets.push(index);
    }
  }
  return numbers;
}

function offsetOf(signature: Signature, code: string, { words, offsets }: Numbers): number | undefined {
  const { runs = [], all, text, followedBy = "" } = signature;
  for (const run of runs) {
    const first = (run[0] ?? 0) | 0;
    for (let start = words.indexOf(first); start >= 0; start = words.indexOf(first, start + 1)) {
      if (run.every((number, step) => words[start + step] === (number | 0))) return offsets[start];
    }
  }
  const positions = all?.map((number) => words.indexOf(number | 0)) ?? [-1];
  if (!positions.includes(-1)) return offsets[Math.min(...positions)];
  const literal = text ? code.search(new RegExp(text + followedBy, "i")) : -1;
  return literal < 0 ? undefined : literal;
}

/** RC4 has no constants but the size of its state, so it is looked for only in a file that is named after it. */
const RC4_FILE = /(rc4|arcfour)[^/]*$/i;

const anyLanguageOf = (path: string): string | undefined => languageOf(path) ?? unsupportedLanguageOf(path);

/** Recognises a project's own implementation of a known algorithm. It shows that the code is there, not that it runs. */
export const constantsDetector: Detector = {
  name: "constants",
  wants: (file) => anyLanguageOf(file.path) !== undefined && (RC4_FILE.test(file.path) || hasConstant(file)),
  async detect({ path, text = "" }) {
    const code = text.replace(STRING_OR_COMMENT, (found) => (found[0] === '"' ? found : " ".repeat(found.length)));
    const numbers = numbersIn(code);
    const named = `${path}\n${text}`;
    const observations = new Map<string, Observation>();
    for (const signature of RC4_FILE.test(path) ? [...SIGNATURES, RC4] : SIGNATURES) {
      const { algorithm, curve, keySize, onlyWith, unless } = signature;
      const offset = offsetOf(signature, code, numbers);
      if (offset === undefined || onlyWith?.test(named) === false || unless?.test(named)) continue;
      const line = text.slice(0, offset).split("\n").length;
      const pattern = `constants.${curve ?? algorithm}${keySize ?? ""}`;
      // Only the constants themselves: what follows them on the line may be a key.
      const match = /^[^\s,;)\]}"']{1,40}/.exec(text.slice(offset, offset + 40))?.[0] ?? "";
      const note = "Recognised by its constants: the project seems to carry its own implementation.";
      const place = { file: path, line, endLine: line, language: anyLanguageOf(path) ?? "" };
      const observation = { ...place, pattern, match, algorithm, curve, keySize, note };
      if (!observations.has(pattern))
        observations.set(pattern, { ...observation, kind: "algorithm", confidence: "low" });
    }
    return [...observations.values()];
  },
};
