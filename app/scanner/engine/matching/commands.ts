import { readKeyTool } from "~/scanner/config/rules/commands/key-tool-programs";
import { combine, compatible, DIRECT, HOLE, type Provenance, type Value } from "../resolver/values";
import { EMPTY_DRAFT, type Draft } from "./drafts";

const MAX_VARIANTS = 16;
const RUN_TIME_WORD = "${value}";
/** `home + File.separator + "keytool"` */
const UNKNOWN_FOLDER = new RegExp(String.raw`^\S*${HOLE}(?=(?:keytool|openssl|ssh-keygen)(?:\.exe)?(?:\s|$))`);
const PROGRAM = /(^|\/)(keytool|openssl|ssh-keygen)$/;

const textOf = (value: Value): string =>
  value.kind === "constant"
    ? String(value.value).replace(UNKNOWN_FOLDER, "").replaceAll(HOLE, RUN_TIME_WORD)
    : RUN_TIME_WORD;

/** The command lines that the values can form, where some of them are alternatives to each other. */
function variantsOf(values: Value[]): (Provenance & { line: string })[] {
  const variants = [];
  let pending = values;
  while (pending[0] && variants.length < MAX_VARIANTS) {
    let provenance = combine(DIRECT, pending[0]);
    const chosen = values.filter((value) => {
      if (!compatible(provenance, value)) return false;
      provenance = combine(provenance, value);
      return true;
    });
    variants.push({ ...provenance, line: chosen.map(textOf).join(" ") });
    pending = pending.slice(1).filter((value) => !chosen.includes(value));
  }
  return variants;
}

/** What `openssl`, `ssh-keygen` or `keytool` does when it is run with these words, or this shell line. */
export function commandDrafts(values: Value[]): Draft[] {
  return variantsOf(values.filter(({ kind }) => kind !== "record" && kind !== "definition")).flatMap(
    ({ line, trace, given }) =>
      line.split(/&&|[;|\n]/).flatMap((command) => {
        const words = command.match(/"[^"]*"|'[^']*'|\S+/g)?.map((word) => word.replace(/["']/g, "")) ?? [];
        // The paths that a loop tries for the program all arrive here, one after another.
        while (PROGRAM.test(words[0] ?? "") && PROGRAM.test(words[1] ?? "")) words.shift();
        return readKeyTool(words).map(({ choice: _choice, defaulted = [], ...crypto }) => ({
          ...EMPTY_DRAFT,
          trace,
          given,
          crypto,
          defaulted,
        }));
      }),
  );
}
