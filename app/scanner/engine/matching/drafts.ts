import { categoryOf } from "~/catalog/algorithms";
import { curveOfSize } from "~/catalog/curves";
import type { Clause, Settled } from "~/scanner/rules/schema";
import type { Call, Member, Name } from "../facts/model";
import { DIRECT, union, type Provenance } from "../resolver/values";

export const READ_FIELDS = [
  "algorithm",
  "parameters",
  "components",
  "keySize",
  "curve",
  "mode",
  "padding",
  "parameterSet",
  "version",
  "maxVersion",
  "operation",
  "notForSecurity",
] as const satisfies readonly (keyof Clause)[];

export type Field = (typeof READ_FIELDS)[number];
export type Site = Call | Name | Member;

/** A finding in the making, or what one argument adds to it. */
export interface Draft extends Provenance {
  crypto: Settled;
  /** Calls and constants that became part of this finding, and so are not findings themselves. */
  absorbed: readonly Site[];
  /** Fields that come from the library's default. */
  defaulted: readonly string[];
  /** Fields that the source sets to a run-time value, so that no default applies. */
  open: readonly string[];
  /** The length of the call's result. */
  bytes?: number;
  /** The value rules the use out, such as the JWT algorithm `none`. */
  dropped?: boolean;
}

export const EMPTY_DRAFT: Draft = { ...DIRECT, crypto: {}, absorbed: [], defaulted: [], open: [] };

const SIZED_BY_MODULUS = ["rsa", "dsa", "dh", "elgamal", "srp"];
const ON_A_CURVE = ["ec", "ecdsa", "ecdh", "ecies", "schnorr"];
/** DES keys are counted with their parity bits or without. */
const KEY_SIZES: Record<string, number[]> = {
  des: [40, 56, 64],
  "3des": [112, 128, 168, 192],
  idea: [128],
  seed: [128],
};
export const MIN_KEY_BITS = 40;
const CURVE_USES: Record<string, string> = { signature: "ecdsa", "key-establishment": "ecdh" };

const isOpen = (algorithm: string | undefined): boolean => algorithm === undefined || algorithm === "unknown";
const idsOf = ({ algorithm, components = [] }: Settled): string[] =>
  isOpen(algorithm) ? components : [algorithm ?? "", ...components];

/** Components lend a MAC or KDF their size, since it is exactly as strong as they are. */
function asComponent(base: Settled, part: Settled): Settled {
  const lends = ["mac", "kdf"].includes(categoryOf(base.algorithm) ?? "");
  const { keySize, parameterSet, padding } = part;
  return { components: idsOf(part), padding, ...(lends && { keySize, parameterSet }) };
}

/** A parameter may name the algorithm more exactly (`XDH`, then `X448`), repeat it, or name one of its parts. */
function asRefinement(base: Settled, part: Settled): Settled {
  if (isOpen(part.algorithm)) return { ...part, algorithm: undefined };
  if (isOpen(base.algorithm)) return part;
  if (categoryOf(part.algorithm) !== categoryOf(base.algorithm)) return asComponent(base, part);
  const isVaguer = part.algorithm === "ec" && base.algorithm !== "ed25519" && base.algorithm !== "x25519";
  return isVaguer ? { curve: part.curve, keySize: part.keySize } : part;
}

function mergeCrypto(base: Settled, added: Settled): Settled {
  const crypto: Settled = Object.assign({}, base);
  for (const name in added) {
    const value = added[name as keyof Settled];
    if (value !== undefined) (crypto as Record<string, unknown>)[name] = value;
  }
  const components = (base.components ?? added.components) && [...new Set(joined(base.components, added.components))];
  crypto.components = components?.length ? components : undefined;
  return crypto;
}

function joined<Item>(a: readonly Item[] = [], b: readonly Item[] = []): readonly Item[] {
  return b.length === 0 ? a : a.length === 0 ? b : a.concat(b);
}

const isRepeated = (base: Settled, added: Settled, name: string): boolean =>
  base[name as keyof Settled] !== undefined && base[name as keyof Settled] === added[name as keyof Settled];

/** This runs for every pair of a draft and an addition, so it copies only what changes. */
export function merge(base: Draft, addition: Draft, field: Field): Draft {
  let added = addition.crypto;
  if (field === "components") added = asComponent(base.crypto, added);
  if (field === "parameters" || field === "curve") added = asRefinement(base.crypto, added);
  // A default that repeats what the source states adds nothing.
  const newlyDefaulted =
    addition.defaulted.length > 0
      ? addition.defaulted.filter((name) => base.defaulted.includes(name) || !isRepeated(base.crypto, added, name))
      : undefined;
  const stillDefaulted =
    base.defaulted.length > 0 ? base.defaulted.filter((name) => added[name as keyof Settled] === undefined) : undefined;
  return {
    trace: union(base.trace, addition.trace),
    given: union(base.given, addition.given),
    crypto: mergeCrypto(base.crypto, added),
    absorbed: joined(base.absorbed, addition.absorbed),
    defaulted: joined(stillDefaulted, newlyDefaulted),
    open: joined(base.open, addition.open),
    bytes: base.bytes,
    dropped: base.dropped || addition.dropped,
  };
}

function acceptsSize(algorithm: string, bits: number): boolean {
  if (SIZED_BY_MODULUS.includes(algorithm)) return bits >= 256 && bits !== 384;
  if (ON_A_CURVE.includes(algorithm)) return bits >= 112 && bits <= 571;
  if (algorithm in KEY_SIZES) return KEY_SIZES[algorithm]?.includes(bits) === true;
  if (algorithm === "aes") return [128, 192, 256, 384, 512].includes(bits);
  if (algorithm === "chacha20" || algorithm === "salsa20") return bits === 128 || bits === 256;
  if (algorithm === "unknown" && bits < MIN_KEY_BITS) return false;
  return bits > 0 && ["symmetric", "mac", "kdf", undefined].includes(categoryOf(algorithm));
}

const acceptsCurve = (algorithm: string): boolean =>
  !SIZED_BY_MODULUS.includes(algorithm) && !["symmetric", "hash", "mac", "kdf"].includes(categoryOf(algorithm) ?? "");

/** False for a pairing that only arises because two branches of the code were mixed, such as RSA on a curve. */
export function isPlausible({
  algorithm = "unknown",
  keySize,
  curve,
  version,
  maxVersion,
  components,
  padding,
  purpose,
}: Settled): boolean {
  if (padding && ON_A_CURVE.includes(algorithm)) return false;
  const hasOneHash = algorithm === "hmac" || (padding === "pkcs1v15" && purpose === "signature");
  const hashes = hasOneHash ? (components ?? []) : [];
  if (hashes.length > 1 && !hashes.includes("md5")) return false;
  if (algorithm === "tls" && version && maxVersion && version > maxVersion) return false;
  return (keySize === undefined || acceptsSize(algorithm, keySize)) && (curve === undefined || acceptsCurve(algorithm));
}

/** Puts the fields in the form that findings have. */
export function normalise({ isKeyLength, outputBits, ...crypto }: Settled): Settled {
  const result = { ...crypto, algorithm: crypto.algorithm ?? "unknown" };
  const category = categoryOf(result.algorithm);
  // The JDK's "EdDSA" and "XDH" choose their curve by size.
  if (result.keySize === 448 && !isKeyLength)
    result.algorithm = result.algorithm.replace(/^(ed|x)25519$/, (_, family) => `${family}448`);
  if (isKeyLength && result.keySize && (result.mode === "xts" || result.mode === "siv")) result.keySize /= 2;
  // SHAKE256 is no stronger than its output is long.
  if (outputBits && result.algorithm === "shake" && result.parameterSet === "256")
    result.parameterSet = `256-${outputBits}`;
  // The length of an encoded key is not that of its modulus.
  if (isKeyLength && SIZED_BY_MODULUS.includes(result.algorithm)) result.keySize = undefined;
  if (result.keySize !== undefined && !acceptsSize(result.algorithm, result.keySize)) result.keySize = undefined;
  if (!acceptsCurve(result.algorithm)) result.curve = undefined;
  if (ON_A_CURVE.includes(result.algorithm) && result.keySize) {
    result.curve ??= curveOfSize(result.keySize)?.name;
    if (result.curve) result.keySize = undefined;
  }
  if (result.purpose === "encryption" && (category === "public-key" || category === "post-quantum")) {
    result.purpose = "key-establishment";
  }
  if (category === "public-key") result.mode = undefined;
  if (category === "mac" && result.purpose === "signature") result.purpose = "mac";
  if (result.algorithm === "ec") result.algorithm = CURVE_USES[result.purpose ?? ""] ?? "ec";
  const components = result.components?.filter((id) => id !== result.algorithm);
  result.components = components?.length ? components : undefined;
  return Object.fromEntries(Object.entries(result).filter(([, value]) => value !== undefined));
}
