import { companionsOf, isLookedUp, MAX_HOLDERS, onwardFrom } from "./comparisons";
import { ifAffordable } from "./flow/budget";
import type { Value } from "./flow/graph";
import type { Program } from "./flow/program";
import { type Holder, neighbours } from "./flow/trace";
import { isTest } from "./limits";
import { messageWith } from "./messages";
import { type Label, stringOf } from "./shapes/shape";

const MAX_DERIVED = 40;
/** Calls whose result is the same whenever their input is. */
const DERIVES = /^(BigInteger|File|Path|resolve|md5|sha\d+|Sum\d*|(hex)?digest|HashData|(to)?(upper|lower)(Case)?)$/i;
const READS_FILE = /^(readFile(Sync)?|createReadStream|read_(text|bytes)|FileInputStream|ReadAll\w+|isfile)$/i;
const SENDS = /\b(requests|httpx|axios|https?|client|session|api|app|router)$/i;
/** Which argument of each call is a key, or what one is derived from. */
const TAKES_KEY: [RegExp, number][] = [
  [/(^|\.)(SecretKeySpec|AES(GCM)?|Fernet|NewCipher|(AES|DES3?|hmac)\.new|derive|scrypt(Sync)?|pbkdf2(Sync)?)$/, 0],
  [/(^|\.)(create(Cipher|Decipher)iv|createHmac|hkdf(Sync)?|pbkdf2_hmac)$/, 1],
];

/** Code that needs a signature or a ciphertext to come out the same each time. */
export interface Reliance {
  value: Value;
  /** Completes "The output is …". */
  use: "compared or looked up" | "used as a key";
}

function derivedFrom(program: Program, value: Value): Value | undefined {
  const { feeds } = value;
  if (!feeds?.args || program.linker.isSeen(feeds)) return messageWith(program, value);
  const isHashed = feeds.name === "update" && /hash/i.test(feeds.object?.node.text ?? "") && feeds.object !== value;
  const isNumberText = feeds.name === "toString" && feeds.object === value;
  return DERIVES.test(feeds.name) || isHashed || isNumberText ? feeds.value : messageWith(program, value);
}

function isReadByName(program: Program, value: Value): boolean {
  const { feeds } = value;
  if (!feeds?.args || program.linker.isSeen(feeds) || (feeds.args[0]?.value ?? feeds.object) !== value) return false;
  const modes = companionsOf(program, value).map(({ node }) => stringOf(node) ?? "");
  return (
    READS_FILE.test(feeds.name) || (feeds.name === "open" && !feeds.object && !modes.some((mode) => /[wax]/.test(mode)))
  );
}

function isKey(program: Program, value: Value): boolean {
  const { feeds } = value;
  const name = feeds?.args && !program.linker.isSeen(feeds) && (program.names.qualified(feeds.value) || feeds.name);
  return !!name && TAKES_KEY.some(([pattern, index]) => pattern.test(name) && feeds.args?.[index]?.value === value);
}

/** Where a freshly made value, or text or a hash that is made from it, has to equal an earlier one. */
export function relianceOn(program: Program, made: Value, path: Label[] = []): Reliance | undefined {
  const starts = new Set([made]);
  for (const start of starts) {
    if (starts.size > MAX_DERIVED) break;
    for (const holder of onwardFrom(program, start, start === made ? path : [], true)) {
      const { value } = holder;
      if (isTest(program, value.file)) continue;
      const isSent = start !== made && SENDS.test(value.feeds?.object?.node.text ?? "");
      if (!isSent && ifAffordable(() => isLookedUp(program, holder))) return { value, use: "compared or looked up" };
      if (holder.path.length > 0) continue;
      if (isReadByName(program, value)) return { value, use: "compared or looked up" };
      if (isKey(program, value)) return { value, use: "used as a key" };
      const derived = derivedFrom(program, value);
      if (derived) starts.add(derived);
    }
  }
  return undefined;
}

/** Where `relianceOn` could go no further, short of a field that keeps the value. */
export function lostTrailOf(program: Program, made: Value, path: Label[]): Value | undefined {
  const holders = onwardFrom(program, made, path, true);
  const isLost = (holder: Holder): boolean => {
    const { reference, file } = holder.value;
    const isKept = holder.path.length > 0 || (reference?.isAssigned && reference.object);
    return !isKept && !isTest(program, file) && !ifAffordable(() => neighbours(program, holder));
  };
  return (holders[MAX_HOLDERS] ?? holders.find(isLost))?.value;
}
