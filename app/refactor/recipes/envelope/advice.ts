import { displayName } from "~/catalog/names";
import type { Finding } from "~/contracts/finding";
import type { Column } from "~/refactor/keys/columns";
import type { Rewrite } from "~/refactor/recipe";
import { placeOf, type Site } from "~/refactor/syntax/nodes";
import { isHardCoded } from "./key-source";
import type { OldCipher } from "./site";
import type { Widening } from "./widening";

interface Facts {
  finding: Finding;
  old: OldCipher;
  keys: Site[];
  ivs: Site[];
  widenings: Widening[];
  readers: Finding[];
  /** Some writer shows no fresh IV, so code may rely on equal ciphertexts. */
  mayBeCompared: boolean;
  /** Ciphers that the patch leaves, and that may handle the same data. */
  strangers: Finding[];
  columns: Column[];
}

const places = (findings: Finding[]): string =>
  [...new Set(findings.map(({ file, line }) => `${file}:${line}`))].join(", ");

function strengthOf({ algorithm, keySize }: OldCipher): string {
  if (algorithm === "des") return "56 bits, which can be searched today";
  if (algorithm === "3des") return "at most 168 bits";
  return keySize ? `${keySize} bits` : "a length that the source does not show";
}

export function adviceFor(facts: Facts): Pick<Rewrite, "notes" | "rotate" | "confirm"> {
  const { finding, old, keys, widenings, readers, mayBeCompared, strangers } = facts;
  const [fixedKeys, fixedIvs] = [keys.filter(isHardCoded), facts.ivs.filter(isHardCoded)];
  const keepsKey = old.keySize !== 256 && (widenings.length === 0 || fixedKeys.length > 0);
  const hasOldKeys = widenings.some(({ isStored }) => isStored);
  const notes = [
    "New messages are AES-256-GCM envelopes with a fresh nonce. They are 48 bytes longer, so check column widths and size limits, and are held in memory whole.",
    `${displayName(finding)} stays in ${places(readers)} to read old data, and a rescan still reports it. While it stays, data in the old format is accepted without authentication.`,
    ...facts.columns.map(
      ({ name, place, width }) =>
        `The output seems to go to \`${name}\`, which ${place} declares ${width} wide. Check that the longest value still fits.`,
    ),
    ...widenings.map(({ site }) => `The key generated at ${placeOf(site)} now has 256 bits.`),
    keepsKey &&
      `The key's source is unchanged, and gives ${strengthOf(old)}. Deriving a 256-bit key from a shorter one adds no strength: the result is not quantum-safe until the source gives 32 random bytes.`,
    ...fixedKeys.map((key) => `The key is hard-coded at ${placeOf(key)}. No cipher or key length mends that.`),
    ...fixedIvs.map(
      (iv) => `The IV is hard-coded at ${placeOf(iv)}, so old data shows which messages start alike. Envelopes do not.`,
    ),
    strangers.length > 0 &&
      `The ciphers at ${places(strangers.slice(0, 5))} are not in this change. If they read the same data, they must change too.`,
  ];
  const rotate = [
    "Upgrade every reader before any writer: old code cannot read an envelope.",
    `Re-encrypt any data that is stored, then remove the old cipher from ${places(readers)}.`,
    hasOldKeys &&
      "Keys that exist keep their length and still read their data. They are not quantum-safe: make new ones, and re-encrypt.",
    keepsKey && "Give the envelope a new key of 32 random bytes, and keep the old key for the old cipher alone.",
    ...fixedKeys.map(
      (key) => `Treat the key at ${placeOf(key)} as known, and keep its successor out of the repository.`,
    ),
  ];
  const sentences = (list: (string | false)[]): string[] => [...new Set(list.filter((item) => item !== false))];
  return {
    notes: sentences(notes),
    rotate: sentences(rotate),
    confirm: {
      reason: mayBeCompared
        ? "Equal messages seem to give equal ciphertexts today and will not afterwards, so a lookup by ciphertext would stop matching."
        : "Only patched code can read what it writes afterwards.",
    },
  };
}
