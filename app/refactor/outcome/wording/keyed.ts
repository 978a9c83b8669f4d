// What is said about a key or a cipher: what it does, what must change with it, and what to ask.
import { categoryOf } from "~/catalog/algorithms";
import { displayName } from "~/catalog/names";
import type { Finding, Place } from "~/contracts/finding";
import { capitalised } from "~/contracts/wording";
import { quoted } from "~/refactor/flow/ends";
import { callOf } from "~/refactor/syntax/nodes";
import type { Workspace } from "~/refactor/workspace";
import {
  callName,
  type Counterpart,
  type Direction,
  enclosingFunction,
  type Half,
  hasKeys,
  isAgreement,
  isOneOfSeveral,
  usersOf,
} from "../halves";
import { at } from "../search";
import { listOf } from "./lists";

export const WORDING: Record<Half, { does: string; party: string }> = {
  sign: { does: "signs", party: "Whoever verifies these signatures" },
  verify: { does: "verifies", party: "Whoever makes these signatures" },
  encrypt: { does: "encrypts", party: "Whoever decrypts this data" },
  decrypt: { does: "decrypts", party: "Whoever encrypts this data" },
};
/** What follows from a change, where the algorithm has no two directions. */
const CONSEQUENCES: Partial<Record<Finding["purpose"], string>> = {
  mac: "Whatever checks or has stored its tags must change with it.",
  kdf: "Another derivation gives other keys, so what was protected or stored under the old ones would not open or match.",
};
export const MAX_PLACES = 3;

export function askFor({ purpose, algorithm }: Finding, half?: Half): string {
  const wanted =
    purpose === "signature" || half === "sign" || half === "verify"
      ? "ML-DSA signatures"
      : categoryOf(algorithm) === "public-key"
        ? half
          ? "ML-KEM keys"
          : "ML-KEM or ML-DSA keys"
        : purpose === "encryption"
          ? "AES-256-GCM"
          : "an algorithm built on SHA-256";
  return `Whether they can move to ${wanted}, and how both sides can switch.`;
}

const nameOf = (finding: Finding): string =>
  finding.algorithm === "unknown" ? "an algorithm that the scan could not tell" : displayName(finding);

/** What the finding's line does, as a sentence. */
export function describe(workspace: Workspace, finding: Finding, { halves, seenIn }: Direction): string {
  const [name, unit] = [nameOf(finding), enclosingFunction(workspace, finding)];
  const call = callName(workspace, finding);
  if (!callOf(workspace.nodeOf(finding)) && !(finding.operation && workspace.language(finding.file)))
    return `${quoted(finding.match)} names ${name}.`;
  const subject = unit ? `In \`${unit}\`, ${call}` : capitalised(call);
  if (isOneOfSeveral(workspace, finding))
    return `${subject} gets its algorithm at run time, and ${name} is one of those that may reach it.`;
  const actions = halves.map((half) => WORDING[half].does).join(" and ");
  if (seenIn === "call" && finding.operation !== "keygen" && finding.operation !== "load")
    return `${subject} ${callOf(workspace.nodeOf(finding))?.name === "getInstance" ? "sets up the call that " : ""}${actions} with ${name}.`;
  const verb =
    { keygen: "makes a key for", load: "loads a key for" }[finding.operation as string] ??
    (call === "this code" ? "uses" : "sets up");
  const isTold =
    finding.operation !== "keygen" && (halves.length === 1 || (halves.length === 2 && seenIn === "function"));
  const around = isTold
    ? `, and going by the names of its calls, ${seenIn === "file" ? "its file" : "the code beside it"} ${actions}`
    : "";
  return `${subject} ${verb} ${name}${around}.`;
}

const placesOf = (places: Place[]): string[] => [...new Set(places.map(({ file, line }) => `${file}:${line}`))];

export function counterpartSentence(half: Half, { places, evidence, unusedFunction }: Counterpart): string {
  const all = placesOf(places);
  const { does } = WORDING[half];
  if (evidence === "name") return `Going by its name, the call at ${all[0]} ${does}, perhaps with the same key.`;
  if (evidence === "settings")
    return `The code at ${all[0]} has the same algorithm and settings. The scan cannot tell whether it ${does}, or shares the key.`;
  if (unusedFunction) {
    return `The code at ${all[0]} ${does} with the same algorithm, but no mention of its \`${unusedFunction}\` was found in this language's code outside tests. Check whether another program does that half.`;
  }
  return all.length === 1
    ? `The code at ${all[0]} ${does} with the same algorithm, perhaps with the same key.`
    : `${all.length} places ${half} with the same algorithm, and any may share its key: ${listOf(all, MAX_PLACES)}.`;
}

/** What a change would affect, for a finding that has no one direction. */
export function consequenceOf(workspace: Workspace, finding: Finding, { halves }: Direction): string {
  const { algorithm, purpose } = finding;
  if (!workspace.language(finding.file) && finding.language !== "shell")
    return "The program that reads it decides what it is used for, and which other values it takes.";
  if (isAgreement(finding))
    return "A key agreement needs the same algorithm at both ends, so its peer must change too.";
  if (!hasKeys(algorithm) || CONSEQUENCES[purpose]) return CONSEQUENCES[purpose] ?? "Its results would change.";
  const others =
    categoryOf(algorithm) === "symmetric"
      ? "Whatever else reads or writes the same data must change with it."
      : "Whoever holds the other half of the key pair must change with it.";
  const users = placesOf(usersOf(workspace, finding)).filter((place) => place !== at(finding));
  if (users.length > 0)
    return `The same kind of key is used at ${listOf(users, MAX_PLACES)}, and the scan cannot tell whether it is this one. ${others}`;
  return halves.length > 0 ? others : `Its uses were not followed. ${others}`;
}
