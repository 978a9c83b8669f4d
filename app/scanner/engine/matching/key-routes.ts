// Routes to one call that differ only in whether they settle the key's size.
import { judge } from "~/catalog/status";
import type { Settled } from "~/scanner/rules/schema";
import { MIN_KEY_BITS, normalise } from "./drafts";
import type { Result } from "./pruning";

function apartFromSize({ rule, draft }: Result): string {
  const { keySize: _keySize, ...rest } = normalise(draft.crypto);
  return JSON.stringify([rule.kind, Object.entries(rest).sort()]);
}

const statusOf = ({ draft }: Result): string => judge(normalise(draft.crypto)).status;

/** What is left of a key that is joined from parts, on the route where each part falls back on empty text. */
const isRemnant = ({ isKeyLength, keySize = Infinity }: Settled): boolean =>
  isKeyLength === true && keySize < MIN_KEY_BITS;

/** A size that the source writes for this call is a choice of its own. A key that another call made has its own finding. */
const isHandedKey = ({ isKeyLength, operation }: Settled): boolean =>
  !isKeyLength && (operation === "encrypt" || operation === "decrypt");

/** A call is not safe on one route and unknown on another: the unknown one stands, and tells of the other. */
export function withOpenKeysOnly(results: Result[]): Result[] {
  const isSized = ({ draft }: Result): boolean => draft.crypto.keySize !== undefined;
  if (results.every(isSized) || !results.some(isSized)) return results;
  const open = new Map(results.filter((result) => !isSized(result)).map((result) => [apartFromSize(result), result]));
  const isSafeTwin = (result: Result): boolean => {
    const twin = result.draft.crypto.keySize === 256 ? open.get(apartFromSize(result)) : undefined;
    return twin !== undefined && statusOf(twin) === "unknown" && statusOf(result) === "quantum-safe";
  };
  const twins = results.filter(isSafeTwin);
  // With several modes, each would be listed once with the size and once without.
  const isCrossed = new Set(twins.map(apartFromSize)).size > 1;
  const folded = new Set(twins.filter(({ draft }) => isCrossed || isHandedKey(draft.crypto)));
  const noted = new Set([...folded].map(apartFromSize));
  return results.flatMap((result) => {
    const { draft } = result;
    if (folded.has(result) || (isRemnant(draft.crypto) && open.has(apartFromSize(result)))) return [];
    if (isSized(result) || !noted.has(apartFromSize(result))) return result;
    const note = `${draft.crypto.note ?? ""} On another route to this call, the key has 256 bits.`.trim();
    return { ...result, draft: { ...draft, crypto: { ...draft.crypto, note } } };
  });
}
