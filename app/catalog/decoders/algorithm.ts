import type { Crypto } from "~/contracts/finding";
import { algorithmById, categoryOf, type Category } from "../algorithms";
import { curveByName, curveOfSize } from "../curves";
import { cryptoByOid } from "../oids";
import { decodeJose } from "./jose";
import { decodeSrtpSuite } from "./srtp";
import { wordsAt, type Word } from "./vocabulary";

const MAX_NAME_LENGTH = 120;
const OUTERMOST_FIRST: Category[] = ["post-quantum", "public-key", "symmetric", "kdf", "mac", "hash"];
const CIPHER_MACS = ["cmac", "gmac", "cbc-mac"];

function normalise(text: string): string {
  return text
    .replace(/^[BN]CRYPT_(?=\w+_(ALGORITHM|ALG_HANDLE)$)|_ALG_HANDLE$/g, "")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
}

/** Undefined unless the whole name is made of known words: "description" is not DES. */
function splitIntoWords(name: string, offset = 0, deadEnds = new Set<number>()): Word[] | undefined {
  const start = name[offset] === "-" ? offset + 1 : offset;
  if (start >= name.length) return [];
  if (deadEnds.has(start)) return undefined;
  for (const { word, end } of wordsAt(name, start)) {
    const rest = splitIntoWords(name, end, deadEnds);
    if (rest) return [word, ...rest];
  }
  deadEnds.add(start);
  return undefined;
}

function wordsOf(text: string): Word[] {
  return text.length > MAX_NAME_LENGTH ? [] : (splitIntoWords(normalise(text)) ?? []);
}

function outermost(words: Word[]): Word | undefined {
  const named = words.filter((word) => word.algorithm);
  const rank = ({ algorithm = "" }: Word): number => {
    if (CIPHER_MACS.includes(algorithm)) return OUTERMOST_FIRST.indexOf("symmetric") - 0.5;
    // In "EC_SIGN_ED25519" and "ECDH_X25519", the first word only says which family follows.
    const vague = algorithm === "ec" || algorithm === "ecdh" ? 0.25 : 0;
    return OUTERMOST_FIRST.indexOf(categoryOf(algorithm) ?? "hash") + vague;
  };
  return named.sort((first, second) => rank(first) - rank(second))[0];
}

function addPublicKeyParameters(crypto: Crypto, sizes: number[]): void {
  const { algorithm = "", components = [], padding } = crypto;
  const [size] = sizes;
  if (["rsa", "dsa", "dh", "elgamal"].includes(algorithm)) {
    // Two sizes are a range of accepted keys, as in RSA_PKCS1_2048_8192_SHA256.
    if (sizes.length === 1 && size && size >= 512) crypto.keySize = size;
  } else if (algorithm.startsWith("ec") && size && !crypto.curve) {
    crypto.curve = curveOfSize(size)?.name;
  }
  if (algorithm === "ec" && crypto.purpose === "signature") crypto.algorithm = "ecdsa";
  if (algorithm !== "rsa" && algorithm !== "sm2") return;
  if (padding === "oaep") crypto.purpose = "key-establishment";
  else if (padding === "pss" || components.some((id) => categoryOf(id) === "hash")) crypto.purpose ??= "signature";
}

/** PKCS#5: "PBEWithHmacSHA256AndAES_256" is PBES2, "PBEWithMD5AndDES" is PBES1. Both use CBC. */
function addPasswordScheme(crypto: Crypto): void {
  if (crypto.components?.includes("hmac")) crypto.components.unshift("pbkdf2");
  if (algorithmById(crypto.algorithm)?.primitive === "block-cipher") crypto.mode ??= "cbc";
}

function assemble(words: Word[], text: string): Crypto | undefined {
  const modifiers: Word = Object.assign({}, ...words.filter((word) => !word.algorithm));
  const main = outermost(words) ?? (modifiers.curve ? { algorithm: "ec" } : undefined);
  if (!main) return undefined;
  const { size: _size, ...settings } = modifiers;
  const crypto: Crypto = { ...settings, ...main };
  const category = categoryOf(main.algorithm);
  const inner = words.filter(({ algorithm }) => algorithm && algorithm !== main.algorithm && algorithm !== "ec");
  const components = [...(main.components ?? []), ...inner.flatMap(({ algorithm }) => algorithm ?? [])];
  const sizes = words.flatMap(({ size }) => size ?? []);

  if (category === "post-quantum" && crypto.curve && !components.some((id) => categoryOf(id) === "public-key")) {
    components.push(algorithmById(main.algorithm)?.purpose === "signature" ? "ecdsa" : "ecdh");
  }
  if (components.length) crypto.components = [...new Set(components)];
  if (category === "public-key") addPublicKeyParameters(crypto, sizes);
  if (category === "mac" || category === "kdf")
    crypto.parameterSet ??= inner.find((word) => word.parameterSet)?.parameterSet;
  // In "PKCS5_PBKDF2", the standard is no padding.
  if (category === "kdf") crypto.padding = undefined;
  if (category === "symmetric" || CIPHER_MACS.includes(main.algorithm ?? ""))
    crypto.keySize ??= sizes.find((bits) => bits >= 40);
  if (category === "symmetric" && /^pbe/i.test(text)) addPasswordScheme(crypto);
  if (/RSAandMGF1$/i.test(text)) crypto.padding = "pss";
  return Object.fromEntries(Object.entries(crypto).filter(([, value]) => value !== undefined));
}

const lastSegment = (text: string): string => text.split(/\.|::|\\/).at(-1) ?? "";

/** A name in any library's spelling: `SHA256withRSA`, `aes-128-cbc`, `EVP_aes_256_gcm`, `hashes.SHA256`, `MlDsa65`, an OID. */
export function decodeAlgorithm(text: string): Crypto[] {
  const name = text.trim().replace(/\(\)$/, "");
  const crypto =
    cryptoByOid(name.replace(/^oid\./i, "")) ??
    decodeSrtpSuite(name)[0] ??
    assemble(wordsOf(name), name) ??
    assemble(wordsOf(lastSegment(name)), name) ??
    decodeJose(name)[0];
  return crypto ? [crypto] : [];
}

/** Only the hash in a name, for arguments where OpenSSL accepts "RSA-SHA256" to mean SHA-256. */
export function decodeHash(text: string): Crypto[] {
  return decodeAlgorithm(text).flatMap((crypto) => {
    if (categoryOf(crypto.algorithm) === "hash") return [crypto];
    const algorithm = crypto.components?.find((id) => categoryOf(id) === "hash");
    const parameterSet =
      wordsOf(text).find((word) => word.algorithm === algorithm)?.parameterSet ?? crypto.parameterSet;
    return algorithm ? [{ algorithm, ...(parameterSet && { parameterSet }) }] : [];
  });
}

/** Gives `curve` alone, except for the curves that are algorithms of their own, such as X25519. */
export function decodeCurve(text: string): Crypto[] {
  const curve = curveByName(text.trim())?.name;
  if (curve) return [{ curve }];
  return decodeAlgorithm(text).flatMap((crypto): Crypto[] => {
    if (crypto.curve) return [{ curve: crypto.curve }];
    return /25519|448|sm2/.test(crypto.algorithm ?? "") ? [{ algorithm: crypto.algorithm }] : [];
  });
}

function modifier(text: string, field: "mode" | "padding"): Crypto[] {
  const value = wordsOf(lastSegment(text.trim())).find((word) => word[field])?.[field];
  return value ? [{ [field]: value }] : [];
}

/** `AES.MODE_GCM`, `CipherMode.ECB`, `BCRYPT_CHAIN_MODE_CBC`, `ChainingModeGCM`. */
export function decodeMode(text: string): Crypto[] {
  if (/openpgp$/i.test(text)) return [{ mode: "cfb" }];
  return modifier(text.replace(/BCRYPT_CHAIN_|Chaining/, ""), "mode");
}

/** `RSA_PKCS1_OAEP_PADDING`, `RSASignaturePadding.Pss`, `OaepSHA256`, `PKCS5Padding`. */
export function decodePadding(text: string): Crypto[] {
  const name = text.replace(/pkcs1_(?=oaep|pss)|BCRYPT_PAD_/i, "");
  const components = wordsOf(lastSegment(name)).flatMap(({ algorithm = "" }) =>
    categoryOf(algorithm) === "hash" ? algorithm : [],
  );
  return modifier(name, "padding").map((padding) => (components.length ? { ...padding, components } : padding));
}

/** A JCA `Cipher` transformation. The JDK's providers use ECB for a block cipher that names no mode. */
export function decodeJcaCipher(text: string): Crypto[] {
  // SHA-512/224 and SHA-512/256 have a slash of their own.
  const [name = "", mode, padding = ""] = text.split(/(?<!SHA-?512)\/|\/(?!2(?:24|56))/i).map((part) => part.trim());
  return decodeAlgorithm(name).map((crypto) => {
    const [padded] = decodePadding(padding);
    if (categoryOf(crypto.algorithm) === "public-key") return { ...crypto, ...padded, purpose: "key-establishment" };
    if (algorithmById(crypto.algorithm)?.primitive !== "block-cipher") return crypto;
    const named = mode === undefined ? { mode: crypto.mode ?? "ecb" } : decodeMode(mode)[0];
    return { ...crypto, ...padded, ...named };
  });
}

/** The argument of `openssl req -newkey`: `rsa:2048`, `ec:params.pem`, `ed25519`. */
export function decodeOpensslKey(text: string): Crypto[] {
  const [name = "", size = ""] = text.split(":");
  if (/^\d+$/.test(name)) return [{ algorithm: "rsa", keySize: Number(name) }];
  return decodeAlgorithm(name).map((crypto) => (/^\d+$/.test(size) ? { ...crypto, keySize: Number(size) } : crypto));
}

/** A name followed by its costs, as in Werkzeug's `pbkdf2:sha256:600000` and `scrypt:32768:8:1`. */
export function decodePasswordMethod(text: string): Crypto[] {
  return decodeAlgorithm(
    text
      .split(":")
      .filter((part) => !/^\d+$/.test(part))
      .join(":"),
  );
}
