import { algorithmById, categoryOf } from "~/catalog/algorithms";
import { curveOfSize } from "~/catalog/curves";
import { DECODERS } from "~/catalog/decoders/index";
import type { Crypto, Purpose } from "~/contracts/finding";
import { isSettled } from "../values";
import type { Reading } from "./use";

const isElliptic = ({ algorithm }: Crypto): boolean => /^ec(dsa|dh)?$/.test(algorithm ?? "");
const hasModulus = ({ algorithm }: Crypto): boolean => /^(rsa|dsa|dh)$/.test(algorithm ?? "");

/** A size is a modulus, the size of a NIST curve or a cipher's key length, depending on the algorithm. */
export function withSize<Key extends Crypto>(key: Key, text: string | undefined): Key {
  const bits = /^\d{2,5}$/.test(text ?? "") ? Number(text) : undefined;
  if (!bits || key.keySize || key.curve) return key;
  if (isElliptic(key)) return curveOfSize(bits) ? { ...key, curve: curveOfSize(bits)?.name } : key;
  if (hasModulus(key)) return bits >= 256 ? { ...key, keySize: bits } : key;
  if (categoryOf(key.algorithm) !== "symmetric" || bits < 40) return key;
  // An XTS key is two cipher keys.
  return { ...key, keySize: key.mode === "xts" && bits >= 256 ? bits / 2 : bits };
}

export function withCurve<Key extends Crypto>(key: Key, text: string | undefined): Key {
  return text && isElliptic(key) ? { ...key, ...DECODERS.curve(text)[0] } : key;
}

export function withMode<Key extends Crypto>(key: Key, text: string): Key {
  if (key.mode || algorithmById(key.algorithm)?.primitive !== "block-cipher") return key;
  if (!isSettled(text)) return { ...key, runTimeMode: true };
  const [named] = DECODERS.mode(text);
  return named ? { ...key, ...named } : key;
}

export interface KeyDefaults {
  bits?: number;
  /** Where DSA has a size of its own. */
  dsaBits?: number;
  curve?: string;
}

/** Fills in a tool's documented default, and records that it is one. */
export function withDefaults(key: Reading, { curve, ...sizes }: KeyDefaults): Reading {
  const bits = (key.algorithm === "dsa" ? sizes.dsaBits : undefined) ?? sizes.bits;
  const defaulted = (field: string): string[] => [...(key.defaulted ?? []), field];
  if (bits && hasModulus(key) && !key.keySize) return { ...key, keySize: bits, defaulted: defaulted("keySize") };
  return curve && isElliptic(key) && !key.curve ? { ...key, curve, defaulted: defaulted("curve") } : key;
}

/** From key usages such as `SIGN_VERIFY`, `wrapKey` or `key encipherment`. A key that does both has no one purpose. */
export function withUsage<Key extends Crypto>(key: Key, usages: string): Key {
  const signs = /sign|verify/i.test(usages);
  const establishes = /crypt|wrap|agree|encipher|derive|encapsul/i.test(usages);
  if (algorithmById(key.algorithm)?.purpose !== "unknown" || signs === establishes) return key;
  const purpose: Purpose = signs ? "signature" : "key-establishment";
  return { ...key, purpose };
}
