import { type Column, columnsOf } from "~/refactor/keys/columns";
import { onwardFrom } from "~/refactor/keys/comparisons";
import { ifAffordable } from "~/refactor/keys/flow/budget";
import type { Value } from "~/refactor/keys/flow/graph";
import { Program } from "~/refactor/keys/flow/program";
import type { Holder } from "~/refactor/keys/flow/trace";
import { isKeptInOneByte } from "~/refactor/keys/lengths";
import { messageWith } from "~/refactor/keys/messages";
import { lostTrailOf, relianceOn } from "~/refactor/keys/repeats";
import { unitOf } from "~/refactor/syntax/nodes";
import type { Workspace } from "~/refactor/workspace";
import { resultsOf } from "./callers";
import type { Member } from "./group";
import { decline } from "./site";

const ADVICE = {
  "used as a key": "Derive that key with HKDF first",
  "compared or looked up": "Look up by a keyed hash of the message first",
};
const CHECKS_PASSWORD = /log_?in|sign_?in|authenticat|verify|matches|check|validate/i;
const MAX_TEXTS = 60;
const ADDED_BYTES = 48;
/** A column must still hold a password or a short token, beside the old IV. */
const SMALLEST_ROOM_BYTES = 64;

/** A Go function gives its ciphertext alone, or ahead of an error. */
const pathsIn = ({ language }: Program): string[][] => (language === "go" ? [[], ["0"]] : [[]]);

/** Where the ciphertexts go, alone or inside longer text. */
function holdersOf(program: Program, results: Value[]): Holder[] {
  const starts = new Set(results);
  const holders: Holder[] = [];
  for (const start of starts) {
    for (const holder of pathsIn(program).flatMap((path) => onwardFrom(program, start, path, true))) {
      holders.push(holder);
      const text =
        holder.path.length === 0 && starts.size < MAX_TEXTS && ifAffordable(() => messageWith(program, holder.value));
      if (text) starts.add(text);
    }
  }
  return holders;
}

/** A password that is encrypted on its way in is there to be compared, even where a framework does that. */
function isPasswordCheck({ reference }: Value): boolean {
  const around = reference?.scope.callable?.declaration?.name ?? "";
  return CHECKS_PASSWORD.test(around) && /passw|pwd/i.test(reference?.args?.[0]?.value.node.text ?? "");
}

/** For a writer that gives equal output for equal messages: no code may rely on that. */
export function requireFreeToDiffer(
  workspace: Workspace,
  { finding, decrypts }: Pick<Member, "finding" | "decrypts">,
): void {
  const program = Program.of(workspace, finding.language);
  const node = workspace.nodeOf(finding);
  const results = node ? resultsOf(program, { file: finding.file, node }, true) : [];
  for (const result of results) {
    const reliance = pathsIn(program)
      .map((path) => relianceOn(program, result, path))
      .find(Boolean);
    // A function for both directions may be giving a key that it has decrypted.
    if (reliance && !(decrypts && reliance.use === "used as a key"))
      decline(
        reliance.value,
        `has its output ${reliance.use}, and no two envelopes are equal. ${ADVICE[reliance.use]}`,
      );
    if (isPasswordCheck(result))
      decline(
        result,
        "encrypts a password that is being checked, and no two envelopes are equal. Hash passwords first",
      );
  }
  const lost = results
    .flatMap((result) => pathsIn(program).map((path) => lostTrailOf(program, result, path)))
    .find(Boolean);
  if (lost)
    decline(
      lost,
      "gives equal output for equal messages, and that output could not be followed to see if it is compared",
    );
}

/**
 * What an encrypting function returns must be free to grow and, if `mayRepeat` today, to differ each time.
 * Gives the columns that it goes to.
 */
export function checkOutput(workspace: Workspace, site: Member, mayRepeat: boolean): Column[] {
  const { encrypts, finding, spot } = site;
  const program = Program.of(workspace, finding.language);
  // A C function gives a length, or a pointer that is compared with NULL.
  if (!encrypts || program.language === "c") return [];
  if (mayRepeat) requireFreeToDiffer(workspace, site);
  const holders = holdersOf(program, resultsOf(program, spot, false));
  for (const { value, path } of holders) {
    const length = path.length === 0 && /^(len|length|Length)$/.test(value.feeds?.name ?? "") && value.feeds?.value;
    if (length && isKeptInOneByte(program, length))
      decline(length, "has its output's length stored in one byte, and an envelope is 48 bytes longer");
  }
  const columns = columnsOf(program, holders);
  const charactersPerByte = /hex/i.test(unitOf(spot.node).text) ? 2 : 4 / 3;
  const [narrowest] = columns;
  if (narrowest && narrowest.width / charactersPerByte - ADDED_BYTES < SMALLEST_ROOM_BYTES) {
    const { name, place, width } = narrowest;
    decline(
      narrowest,
      `has its output put in \`${name}\`, which ${place} declares ${width} wide, and an envelope adds ${ADDED_BYTES * charactersPerByte} characters. Widen that column first`,
    );
  }
  return columns;
}
