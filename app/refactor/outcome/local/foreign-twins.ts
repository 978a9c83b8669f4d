// No trail crosses from one language to another, yet a page or a worker may work out the same file names.
import { quoted } from "~/refactor/flow/ends";
import { words } from "~/refactor/syntax/nodes";
import { familyOf } from "~/refactor/workspace";
import type { Case } from "../case";
import type { Doubt } from "../doubts";

const NEARBY_LINES = 3;
const COMMONPLACE = /^(.{0,4}|cache|files?|digest|base64|ascii|utf\w*)$/;

/** The words in quotes, without placeholders and the names of encodings. */
const spelledIn = (text: string): string[] =>
  words((text.replace(/\{[^{}]*\}/g, "").match(/(["'`])[^"'`\n ]*\1/g) ?? []).join(" "))
    .split(" ")
    .filter((word) => !COMMONPLACE.test(word));

/** A digest in another language's code stands beside the name of this one's folder. */
export function foreignTwin({ finding, trace }: Case): Doubt | undefined {
  const { workspace } = trace;
  const folders = trace.folders.flatMap(({ text }) => spelledIn(text));
  for (const { algorithm, context, language, file, line } of folders.length > 0 ? workspace.findings : []) {
    if (algorithm !== finding.algorithm || context !== "source" || familyOf(finding.language).includes(language))
      continue;
    const around = workspace.lines(file).slice(Math.max(0, line - 1 - NEARBY_LINES), line + NEARBY_LINES);
    const shared = spelledIn(around.filter(({ length }) => length < 400).join("\n")).find((word) =>
      folders.includes(word),
    );
    if (shared)
      return {
        reason: `${file}:${line} also makes a digest, beside the name ${quoted(shared)}. Check whether it works out the same file names.`,
        clue: { file, line, note: "Code in another language hashes for that folder" },
      };
  }
  return undefined;
}
