// Which file a name comes from. Includes are not followed: a name is looked for in the files that can define it.
import type { FactsBuilder } from "~/scanner/engine/facts/builder";
import { openssl } from "~/scanner/rules/c/openssl";
import { expand } from "~/scanner/rules/table";

const HEADER = /\.(h|hh|hpp|hxx|h\+\+|ipp|inl)$/i;
/** These stay the library's, whether the repository holds a copy of it or a shim for an older version. */
const LIBRARY_NAME =
  /^(EVP|SSL|NID|OSSL|OQS|PSA|psa|mbedtls|MBEDTLS|wc|WC|wolfSSL|gcry|GCRY|gnutls|GNUTLS|BCRYPT|NCRYPT|CALG|CKM|PK11|SEC_OID|TPM2|Esys)_|^[BN]Crypt[A-Z]|^(Botan|CryptoPP|std)$/;
const LIBRARY_FOLDER =
  /(^|\/)(lib)?(openssl|boringssl|aws-lc|libressl|mbedtls|wolfssl|sodium|oqs|cryptopp|botan|tomcrypt|bearssl|nettle|monocypher|micro-ecc|secp256k1|argon2|blake[23]|ed25519(-donna)?|tiny-?aes(-c)?)[\d._-]*\//i;
/** Libraries that are copied in as one file and its header. */
const LIBRARY_FILE =
  /(^|\/)(tweetnacl|monocypher(-ed25519)?|uECC|picosha2|curve25519[-_]donna(-c64)?|blake2[bs]-ref)\.\w+$/;

/** The entry points of an algorithm that a project carries a copy of, and a constant that shows it to be one. */
const CARRIED: [entry: RegExp, constant: RegExp][] = [
  [/(^|_)(md[45]|sha(1|224|256|384|512))_?(init|starts)$/i, /0x(67452301|6a09e667|c1059ed8|cbbb9d5d)/i],
  [/^(AES_(ECB|CBC|CTR)_\w+|aes_key_setup|rijndael(KeySetup|Setup)\w+)$/, /0x63, ?0x7c|0xc66363a5/i],
];

/** OpenSSL's older functions share their prefixes with many a project's own, so they go by their whole names. */
const OPENSSL_FUNCTIONS = new Set(
  Object.keys(openssl.modules[""] ?? {})
    .flatMap(expand)
    .filter((name) => /^[A-Z\d]+_\w*[a-z]/.test(name)),
);

export const isLibraryName = (name: string): boolean => LIBRARY_NAME.test(name) || OPENSSL_FUNCTIONS.has(name);

/** True outside a header, where a macro or a static name is invisible to other files. */
export function isInternal({ file }: FactsBuilder): boolean {
  return !HEADER.test(file.path);
}

const CONTEXT_LENGTH = 160;
const BODY = /\s*\([^;{}]{0,800}\)[\w\s]{0,60}(?::[^;{]{0,800})?\{/y;
const VALUE = /\s*(?:\[[^\]\n]*\]\s*)*(?:=[^=]|\{)/y;
const LISTED = /\s*[;,}]/y;
const QUALIFIES = /::/y;
/** What stands before the name on its line. */
const INTRODUCES = /\b(?:define|class|struct|enum|namespace)\s+(?:\w+\s+|\w+::)?$/;
const INTERNAL = /^\s*(?:#\s*define\s+$|static\b[^(=]*$)/;
const UNINDENTED = /^(?:\w[^=;(]*)?$/;
const TYPE = /^\s+(?!return|else)\w[^=;(]*[\s*&:]$/;

/** Looks only at the text around each mention, since this runs on many files for each name. */
export function mayDeclare(name: string, path: string, text: () => string): boolean {
  if (!/^\w+$/.test(name) || isLibraryName(name) || LIBRARY_FOLDER.test(path) || LIBRARY_FILE.test(path)) return false;
  const [source, isHeader] = [text(), HEADER.test(path)];
  if (CARRIED.some(([entry, constant]) => entry.test(name) && constant.test(source))) return false;
  for (const { index } of source.matchAll(new RegExp(`\\b${name}\\b`, "g"))) {
    const lead = source.slice(Math.max(0, index - CONTEXT_LENGTH), index);
    const before = lead.slice(lead.lastIndexOf("\n") + 1);
    const precedes = (...patterns: RegExp[]): boolean =>
      patterns.some((pattern) => ((pattern.lastIndex = index + name.length), pattern.test(source)));
    if (isHeader) {
      if (INTRODUCES.test(before) || precedes(BODY, VALUE) || (!before.includes("(") && precedes(LISTED))) return true;
    } else if (INTERNAL.test(before)) return false;
    else if (UNINDENTED.test(before) ? precedes(BODY, VALUE, QUALIFIES) : TYPE.test(before) && precedes(BODY))
      return true;
  }
  return false;
}
