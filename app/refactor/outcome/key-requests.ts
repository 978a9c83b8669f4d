// A client that encrypts its request and decrypts the reply has both halves of a cipher, and neither reads the other.
import { type Site, unitOf } from "../syntax/nodes";
import type { Half } from "./halves";
import { hostIn } from "./surroundings";
import type { Helper } from "./wording/callers";

const ENCRYPTING = /encrypt\w*\(/gi;
/** The request may be an argument of the decryption. */
const UP_TO_DECRYPTING = /^[^]*?decrypt\w*\(.*/i;

/** The code from the caller's encryption to its decryption. */
function between({ node }: Site, half: Half): string {
  const unit = unitOf(node);
  const offset = node.startIndex - unit.startIndex;
  const start = half === "encrypt" ? offset : [...unit.text.slice(0, offset).matchAll(ENCRYPTING)].at(-1)?.index;
  return start === undefined ? "" : (UP_TO_DECRYPTING.exec(unit.text.slice(start))?.[0] ?? "");
}

/** The host that every caller addresses between encrypting and decrypting. */
export function hostBetweenHalves({ callers }: Helper, half: Half | undefined): string | undefined {
  const hosts = half === "encrypt" || half === "decrypt" ? callers.map((caller) => hostIn(between(caller, half))) : [];
  return hosts.includes(undefined) ? undefined : hosts[0];
}
