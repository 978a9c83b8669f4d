import type { WeakHash } from "~/refactor/outcome/partners";

type Table = Record<string, string>;

const each = (names: string, to: string): Table => Object.fromEntries(names.split(" ").map((name) => [name, to]));

const SCRIPT = {
  ...each("md5 sha1", "sha256"),
  ...each("MD5 SHA1", "SHA256"),
  ...each("HmacMD5 HmacSHA1", "HmacSHA256"),
};
const NATIVE = {
  ...each("MD5 SHA1", "SHA256"),
  ...each("MD5_Init SHA1_Init", "SHA256_Init"),
  ...each("EVP_md5 EVP_sha1", "EVP_sha256"),
  ...each("NID_md5 NID_sha1", "NID_sha256"),
  ...each("G_CHECKSUM_MD5 G_CHECKSUM_SHA1", "G_CHECKSUM_SHA256"),
  ...each("GCRY_MD_MD5 GCRY_MD_SHA1", "GCRY_MD_SHA256"),
  ...each("MBEDTLS_MD_MD5 MBEDTLS_MD_SHA1", "MBEDTLS_MD_SHA256"),
  ...each("Md5 Sha1", "Sha256"),
};

/** The names that choose the algorithm, where the same library has SHA-256 under a like name and signature. */
export const CHOOSERS: Record<string, Table> = {
  python: { ...SCRIPT, SHA: "SHA256" },
  javascript: SCRIPT,
  typescript: SCRIPT,
  java: {
    ...each("md5 sha1 sha", "sha256"),
    ...each("md5Hex sha1Hex shaHex", "sha256Hex"),
    ...each("getMd5Digest getSha1Digest", "getSha256Digest"),
    ...each("MD5Digest SHA1Digest", "SHA256Digest"),
    ...each("hmacMd5 hmacSha1", "hmacSha256"),
    ...each("hmacMd5Hex hmacSha1Hex", "hmacSha256Hex"),
    ...each("MD5 SHA_1", "SHA_256"),
    ...each("HMAC_MD5 HMAC_SHA_1", "HMAC_SHA_256"),
  },
  go: { ...each("md5 sha1", "sha256"), ...each("MD5 SHA1", "SHA256") },
  c: NATIVE,
  cpp: NATIVE,
  csharp: {
    ...each("MD5 SHA1", "SHA256"),
    ...each("HMACMD5 HMACSHA1", "HMACSHA256"),
    ...each("MD5Digest Sha1Digest", "Sha256Digest"),
    ...each("MD5CryptoServiceProvider SHA1CryptoServiceProvider SHA1Managed MD5Cng SHA1Cng", "SHA256"),
  },
  rust: { ...each("Md5 Sha1", "Sha256"), ...each("md5 sha1", "sha256"), SHA1_FOR_LEGACY_USE_ONLY: "SHA256" },
};

const NATIVE_COMPANIONS = {
  ...each("MD5_CTX SHA_CTX", "SHA256_CTX"),
  ...each("MD5_Init SHA1_Init", "SHA256_Init"),
  ...each("MD5_Update SHA1_Update", "SHA256_Update"),
  ...each("MD5_Final SHA1_Final", "SHA256_Final"),
  ...each("MD5_DIGEST_LENGTH SHA_DIGEST_LENGTH", "SHA256_DIGEST_LENGTH"),
};

/** Types, constants and later calls that belong to the algorithm. */
export const COMPANIONS: Record<string, Table> = {
  c: NATIVE_COMPANIONS,
  cpp: NATIVE_COMPANIONS,
  csharp: CHOOSERS.csharp ?? {},
  go: each("md5 sha1", "sha256"),
  rust: each("Md5 Sha1", "Sha256"),
};

export function isNameOf(hash: WeakHash, name: string): boolean {
  return hash === "md5" ? /md5/i.test(name) : /sha[-_]?1(?!\d)|^(sha|shaHex)$|^SHA_(CTX|DIGEST)/i.test(name);
}

/** SHA-256 as the platform spells it in a string, or undefined if the text is not this algorithm's name. */
export function respelled(hash: WeakHash, text: string, language: string): string | undefined {
  const [, prefix = "", name] = /^(hmac[-_]?)?(md5|sha-?1|sha)$/i.exec(text) ?? [];
  if (!name || !isNameOf(hash, name)) return undefined;
  if (language === "java" && !prefix) return "SHA-256";
  const hyphen = name.includes("-") ? "-" : "";
  return prefix + (name === name.toLowerCase() ? `sha${hyphen}256` : `SHA${hyphen}256`);
}

/** Old digest lengths and what they become: bytes, hex digits, and hex digits with a terminator. */
export const LENGTHS: Record<WeakHash, Table> = {
  md5: { 16: "32", 32: "64", 33: "65" },
  sha1: { 20: "32", 40: "64", 41: "65" },
};

export const HEX_LENGTH: Record<WeakHash, number> = { md5: 32, sha1: 40 };
export const BASE64_LENGTHS: Record<WeakHash, string[]> = { md5: ["22", "24", "25"], sha1: ["27", "28", "29"] };

/** The Python and JavaScript modules in which SHA-256 stands beside MD5 and SHA-1. */
export const HAS_SHA256 =
  /^(_?hashlib|Crypto(dome)?|cryptography|(node:)?crypto|crypto-(js|es)|node-forge|@noble\/hashes|hash\.js|sha\.js|hash-wasm|jshashes|sjcl|bun)($|[./])/;
