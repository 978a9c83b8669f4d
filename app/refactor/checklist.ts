import { diffLines } from "diff";
import { displayName } from "~/catalog/names";
import { isHybrid } from "~/catalog/status";
import type { Finding } from "~/contracts/finding";
import type { Checklist, ChecklistItem, FileChange, Verification } from "~/contracts/refactor";
import { maskPrivateKeys } from "~/scanner/material/mask";
import { holderOfFixedSecret } from "./fixed-secrets";
import { removeSecrets } from "./secrets";

const MAX_EVIDENCE = 10;
const COMMENT = /^\s*(\/\/|#(?!\s*(if|include|error))|\*|\/\*)/;
const SECURE_RANDOM =
  /os\.urandom|secrets\.token|randomBytes|getRandomValues|SecureRandom|\brand\.Read(er)?\b|RAND_(priv_)?bytes|RandomNumberGenerator|OsRng|WithRandomNonce/;
const WEAK_RANDOM =
  /Math\.random|\brandom\.(random|randint|randbytes|getrandbits)|new Random\(|"math\/rand|(?<![\w.])s?rand\(/;
const PRIVATE_KEY = /BEGIN [A-Z ]*PRIVATE KEY-----(\\n|$)/;

interface Line {
  place: string;
  text: string;
  isAdded: boolean;
}

function linesAfter({ path, before, after }: FileChange): Line[] {
  const lines = maskPrivateKeys(after).split("\n");
  let next = 0;
  return diffLines(before ?? "", after).flatMap(({ added, removed, count }) => {
    if (removed) return [];
    const start = next;
    next += count;
    return lines
      .slice(start, next)
      .map((text, offset) => ({ place: `${path}:${start + offset + 1}`, text: text.trim(), isAdded: added }));
  });
}

/** A patch that leaves a fixed key where it was has not mended it. */
function fixedSecrets(lines: Line[]): string[] {
  return lines.flatMap(({ place, text, isAdded }) => {
    const holder = PRIVATE_KEY.test(text) ? "a private key" : holderOfFixedSecret(text);
    return holder ? `${place}: ${holder}, ${isAdded ? "on a line that the patch writes" : "as before the patch"}` : [];
  });
}

const item = (present: boolean, evidence: string[]): ChecklistItem => ({
  present,
  evidence: evidence.slice(0, MAX_EVIDENCE),
});
const shown = (evidence: string[]): ChecklistItem => item(evidence.length > 0, evidence);
/** Holds when there is nothing against it. The evidence is what stands against it. */
const unless = (evidence: string[]): ChecklistItem => item(evidence.length === 0, evidence);
const describe = (finding: Finding): string => `${finding.file}:${finding.line}: ${displayName(finding)}`;

/** What a reviewer would check, worked out from the patch and its rescan. Items that do not apply are left out. */
export function reviewChecklist(changes: readonly FileChange[], verification: Verification): Checklist {
  const { added, removed, remaining, syntaxProblems, selectedRemaining } = verification;
  const lines = changes.flatMap(linesAfter).filter(({ text }) => !COMMENT.test(text));
  const matching = (pattern: RegExp): string[] =>
    lines
      .filter(({ text, isAdded }) => isAdded && pattern.test(text))
      .map(({ place, text }) => `${place}: ${removeSecrets(text).slice(0, 200)}`);
  const errors = (findings: Finding[]): string[] =>
    findings.filter(({ severity }) => severity === "error").map(describe);
  const safe = added.filter(({ status }) => status === "quantum-safe");
  const hybrids = safe.filter(isHybrid);
  const sealed = added.filter(({ mode }) => mode === "gcm");
  return {
    "Changed files parse": unless(syntaxProblems.map(({ file, line, message }) => `${file}:${line}: ${message}`)),
    "Selected findings are gone": item(selectedRemaining.length === 0 && removed.length > 0, removed.map(describe)),
    "Quantum-safe algorithms are used": shown(safe.map(describe)),
    "No broken or quantum-vulnerable algorithm is added": unless(errors(added)),
    "None is left in the changed files": unless(errors(remaining)),
    "No key or secret is hard-coded": {
      ...unless([
        ...fixedSecrets(lines),
        ...[...added, ...remaining].filter(({ key }) => key && key.type !== "public").map(describe),
      ]),
      scope: "In the changed files, going by names and literals.",
    },
    "No weak random source is added": unless(matching(WEAK_RANDOM)),
    ...(hybrids.length > 0 && { "Hybrid mode is used": shown(hybrids.map(describe)) }),
    ...(sealed.length > 0 && { "Nonces come from a secure random source": shown(matching(SECURE_RANDOM)) }),
  };
}
