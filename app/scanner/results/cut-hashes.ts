// A hash of which only the first characters are kept is far weaker than its algorithm's status says.
import type { Observation } from "~/contracts/finding";

const FULL_BITS = 256;
const WIDE_HASHES = ["sha256", "sha384", "sha512"];
const ARGUMENTS = String.raw`\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`;
const TO_HEX = String.raw`(?:\s*\.update${ARGUMENTS})*\s*\.(?:hexdigest\(\)|digest\(["']hex["']\))`;
const FIRST = String.raw`\s*(?:\[0?(?::|, ?|\.\.\.)(\d+)\]|\.(?:slice|substring|substr)\(0, ?(\d+)\)|\.first\((\d+)\))`;
const CUT_CHAIN = new RegExp(`^${TO_HEX}${FIRST}`);
const CUT_RESULT = new RegExp(`^${FIRST}`);
const CUT_IN_PHP = /^, ?0, ?(\d+)\)/;
const MAX_CHAIN_LENGTH = 400;

/** The number of hex digits that the call's own expression keeps. */
function digitsKept({ range, pattern, match }: Observation, text: string): number | undefined {
  if (!range) return undefined;
  const after = text.slice(range.end, range.end + MAX_CHAIN_LENGTH);
  const isInSubstr = pattern === "php/hash" && text.endsWith("substr(", range.start) && !/true\)$/i.test(match);
  const cut = isInSubstr ? CUT_IN_PHP : pattern.endsWith(".hexdigest") ? CUT_RESULT : CUT_CHAIN;
  const digits = cut.exec(after)?.slice(1).find(Boolean);
  return digits ? Number(digits) : undefined;
}

export function withCutHashNotes(observations: Observation[], text = ""): Observation[] {
  return observations.map((observation) => {
    const digits = WIDE_HASHES.includes(observation.algorithm ?? "") ? digitsKept(observation, text) : undefined;
    if (!digits || digits * 4 >= FULL_BITS) return observation;
    const note = `Only ${digits * 4} bits of this hash are kept. The status is that of the algorithm, not of the shortened value.`;
    return { ...observation, note: observation.note ?? note };
  });
}
