// Where a digest's trail tells nothing, what the code calls it may. These are hints, and their reasons say so.
import { categoryOf } from "~/catalog/algorithms";
import { type End, quoted } from "../flow/ends";
import { SPEAKS_HTTP, WORDS } from "../flow/vocabulary";
import { contains, unitOf, words } from "../syntax/nodes";
import type { Case } from "./case";
import { DECRYPT_FIRST } from "./cipher-keys";
import { enclosingFunction } from "./halves";
import type { Judgement } from "./judgement";
import { serviceOf } from "./surroundings";
import { isSure } from "./wording/ends";

const SIGNS = /\b(sign|signature|sig)\b/;
const OTHER_SIGNS = /\b(sign (in|up|out|on)|(file|method|function|type|content|cache|schema|image) signature)\b/;
const CIPHER_KEY =
  /\b(derive\w*|aes|des|rc4|gcm|cbc|cipher|(en|de)?crypt\w*|secret|session)\b.*\b(key|iv)\b|\b(key|iv)\b.*\b(derive\w*|(en|de)crypt\w*)\b/;

/** The finding's function, and the variables in it that hold the digest. */
function namesOf({ finding, trace }: Case): string[] {
  const node = trace.workspace.nodeOf(finding);
  const held = [...trace.variables].filter(
    ([, flow]) => node && flow.trail.length === 0 && flow.slots.length === 0 && contains(unitOf(node), flow.node),
  );
  return [enclosingFunction(trace.workspace, finding) ?? "", ...held.map(([{ name }]) => name)].filter(Boolean);
}

function asSignature(subject: Case): Judgement | undefined {
  const { finding, name, trace, groupEnds } = subject;
  const sign = namesOf(subject).find((other) => SIGNS.test(words(other)) && !OTHER_SIGNS.test(words(other)));
  const isChecked = groupEnds.some((end) => end.kind === "compared" && isSure(end));
  if (!sign || isChecked || !SPEAKS_HTTP.test(trace.workspace.text(finding.file) ?? "")) return undefined;
  const party = serviceOf(trace.workspace, finding.file);
  const why = `Going by the name ${quoted(sign)}, it seems to sign a request: this file speaks HTTP, and no check of the digest was found.`;
  return {
    outcome: "dictated",
    reason: `${why} ${party} most likely expects ${name}.`,
    clues: [],
    party: { name: party, why, ask: "Whether the API has a SHA-256 signature type." },
  };
}

function asCipherKey(subject: Case): Judgement | undefined {
  const { finding, trace } = subject;
  const names = namesOf(subject);
  const said = words(names.join(" "));
  const hasCipher = trace.workspace
    .findingsIn(finding.file)
    .some(({ algorithm }) => categoryOf(algorithm) === "symmetric");
  if (!hasCipher || !CIPHER_KEY.test(said) || WORDS.cache.test(said)) return undefined;
  const sign = names.find((name) => /\b(key|iv)\b/.test(words(name))) ?? "";
  return {
    outcome: "manual",
    reason: `Going by the name ${quoted(sign)}, it seems to make a cipher's key or IV. Another hash would give another one, and what was encrypted could no longer be read. ${DECRYPT_FIRST}`,
    clues: [],
    task: "cipher key",
  };
}

/** `open` are the ends that are not local. */
export function byPurpose(subject: Case, open: End[]): Judgement | undefined {
  const isTold = open.some((end) => isSure(end) && !/^(unknown|returned|request)$/.test(end.kind));
  return open.length === 0 || isTold ? undefined : (asCipherKey(subject) ?? asSignature(subject));
}
