import type { Finding } from "~/contracts/finding";
import { onwardFrom } from "~/refactor/keys/comparisons";
import { Program } from "~/refactor/keys/flow/program";
import { isKeptInOneByte } from "~/refactor/keys/lengths";
import { relianceOn } from "~/refactor/keys/repeats";
import { unitOf } from "~/refactor/syntax/nodes";
import type { Workspace } from "~/refactor/workspace";
import { type CipherSite, decline } from "./site";

const ADVICE = {
  "used as a key": "Derive that key with HKDF first",
  "compared or looked up": "Look up by a keyed hash of the message first",
};

/** What an encrypting function returns must be free to grow and, if `mayRepeat` today, to differ each time. */
export function checkOutput(workspace: Workspace, site: CipherSite & { finding: Finding }, mayRepeat: boolean): void {
  const { encrypts, decrypts, finding } = site;
  const program = Program.of(workspace, finding.language);
  const node = encrypts ? workspace.nodeOf(finding) : undefined;
  const result = node && program.flowOf(finding.file).values.get(unitOf(node).id)?.defines?.result;
  // A C function gives a length, or a pointer that is compared with NULL.
  if (!result || program.language === "c") return;
  for (const { value, path } of onwardFrom(program, result)) {
    const length = path.length === 0 && /^(len|length|Length)$/.test(value.feeds?.name ?? "") && value.feeds?.value;
    if (length && isKeptInOneByte(program, length))
      decline(length, "has its output's length stored in one byte, and an envelope is 48 bytes longer");
  }
  const reliance = mayRepeat ? relianceOn(program, result) : undefined;
  // A function for both directions may be giving a key that it has decrypted.
  if (!reliance || (decrypts && reliance.use === "used as a key")) return;
  decline(reliance.value, `has its output ${reliance.use}, and no two envelopes are equal. ${ADVICE[reliance.use]}`);
}
