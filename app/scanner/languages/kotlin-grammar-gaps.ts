// The grammar fails on some valid Kotlin, and can then lose the rest of the file. Each such form is respelled for it,
// at the same length. Names and strings are still read from the source.

// A string has one possible end, closed or not, so that a failed match is never retried in another way.
const RAW_STRING = String.raw`"""[^"]*(?:"(?!"")[^"]*)*(?:"{3,}(?!")|$)`;
const STRING = String.raw`${RAW_STRING}|"(?!"")[^"\\\n]*(?:\\[^][^"\\\n]*)*(?:"|(?=\n)|\\?$)|'\\?.'`;
const inParentheses = (depth: number): string =>
  String.raw`\((?:${STRING}|[^()"']${depth > 0 ? `|${inParentheses(depth - 1)}` : ""}){0,4000}\)`;
const TYPE = String.raw`[\w.]{1,80}(?:<[^=\n]{1,120}>)?`;
const MODIFIERS =
  "open|protected|private|public|internal|data|value|inner|sealed|final|abstract|override|const|operator|inline|external|annotation|enum|expect|actual";

const blank = (text: string): string => text.replace(/[^\n]/g, " ");
const same = (text: string): string => text;
const oneLine = (text: string): string => text.replace(/\s/g, " ");

const GAPS: [pattern: string, respell: (text: string) => string][] = [
  [String.raw`//.*|/\*[^]*?(?:\*/|$)|${STRING}`, same],
  // `$$"…"`, in which one dollar is text.
  [String.raw`(?<!\$)\$\$+(?:${STRING})`, (text) => text.replaceAll("$", " ")],
  [String.raw`(?<![\w@])@\w[\w:.]*(?:${inParentheses(3)}|(?![\w:.(]))`, blank],
  // A modifier as a name.
  [String.raw`\b(?:${MODIFIERS})(?=[(.?),]| [-+]?=| \?:)`, (text) => text.toUpperCase()],
  [String.raw`(?<=\})\s+(?=catch\b|finally\b)|(?<=\w>)\s+(?=\()`, oneLine],
  // The guard of a `when` arm.
  [String.raw`(?<=\bis [\w.<>*?]{1,80}) if .{1,200}?(?= ->)`, blank],
  // A supertype's delegate, after which the class's body is read as a lambda.
  [
    String.raw` by (?<=[:,]\s{1,80}${TYPE} by )(?<!\bva[lr] [^:\n]{1,80}:\s{1,80}${TYPE} by )[\w.]+(?:${inParentheses(3)})?(?=\s*\{)`,
    blank,
  ],
  // Context parameters.
  [String.raw`context(?<=\n[ \t]{0,80}context)(?=\(\w+: )${inParentheses(2)}`, blank],
  // A call of `get` or `set` after a variable's declaration, which is taken for its accessor.
  [String.raw`get(?<=\n[ \t]{0,80}get)(?=\([^)]| \{|<)`, (text) => text.toUpperCase()],
  [String.raw`set(?<=\n[ \t]{0,80}set)(?=\([^()\n]{1,200},)`, (text) => text.toUpperCase()],
  // A primary constructor on a line of its own.
  [
    String.raw`\r?\n(?=[ \t]{0,80}(?:\w+ ){0,3}constructor\()(?<=(?:\bclass \w{1,80}(?:<[^\n]{1,200}>)?|\n[ \t]{0,80}>)\r?\n)`,
    oneLine,
  ],
  // A trailing comma among type arguments or indexes.
  [String.raw`,(?=\s*[>\]])`, blank],
  // A class's last member on the line of its closing brace.
  [String.raw`(?<=[\w)\]"'}?]) (?=\})`, () => ";"],
];

const ANY_GAP = new RegExp(GAPS.map(([pattern]) => `(${pattern})`).join("|"), "g");

export const withoutGrammarGaps = (source: string): string =>
  source.replace(ANY_GAP, (text, ...groups: unknown[]) => GAPS[groups.findIndex(Boolean)]?.[1](text) ?? text);
