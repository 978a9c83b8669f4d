// A library that has no rules is read by its names: its own, its function's, and that of an algorithm that it is handed.
import { categoryOf, type Category } from "~/catalog/algorithms";
import { decodeAlgorithm } from "~/catalog/decoders/algorithm";
import { arg, NAME, type Library, type Rule } from "./schema";
import { KEY_LOAD, RANDOM } from "./shapes";
import { expand, lastName } from "./table";

/** The table holds these callees only so that their files are parsed and their calls resolved. */
export const ANY_UNLISTED_CALL = "*#~.~";

interface Kind {
  /** With braces, and with a dash between words. */
  names: string;
  /** Words of which the file must have one, where the names alone are common. */
  needs?: string;
  /** What the callee's whole path must say, in words with dashes between them. */
  topic?: RegExp;
  /** The algorithms that the path may spell. */
  spells: Category[];
  rule: Rule;
}

const SPELLED =
  /\b(hmac|md-?[45]|sha-?(1|224|256|384|512)|sha3|blake-?[23][bs]?|ripemd-?160|keccak|pbkdf2|hkdf|bcrypt|scrypt|argon2|aes|gcm|cbc|ecb|ctr|triple-des|des|a?rc4|blowfish|twofish|xx?tea|x?chacha20|x?salsa20|poly1305|sm[234]|rsa|ecdsa|ecies|secp256k1|(ed|x|curve)25519|(ml-?(kem|dsa)|kyber|dilithium)(-?\d{1,4})?)(?=(\d*|hex|sum)\b)/g;
const SIGNS =
  /crypt|\b(jw[tse]|jose|cose|paseto|rsa|(ec|ed|ml-?)dsa|ecc|\w+25519|secp256k1|sm2|dilithium|hmac|\w*pgp|gpg|saml2?|xmldsig|dkim|sigstore|pkcs\d+|web-?authn|fido2?|signatures?|signing|signer|jwks|id-token|oidc|openid)\b/;
const HASHES = /hash|digest|\b(\w*sums?|ssri|sri|integrity|fingerprint)\b/;
const MACS = /\b([th]?otp|hmac|2fa)\b/;
const SECURITY = new RegExp(
  `${SIGNS.source}|${HASHES.source}|${MACS.source}|cipher|passport|auth(?!or\\b)|\\b(sign|signer|token|certs?|certificate|csr|keygen)\\b`,
);
/** Test doubles, checks of a text's form, views and errors mention cryptography without doing any. */
const NOT_A_USE =
  /\b(is|mock|fakers?|(?<!(token|jwt|signature|assertion)[-.])validators?|expect|assert|schema|icons?|error|exception|log|logger|exceptions|errors)\b/;
/** Hooks and containers hand back the project's own objects. */
const CONTAINER = /\.(use-[\w-]+|inject|define-store|reactive|ref|computed|get|resolve|make)#/;
const FILLER =
  /^(hash|hex|file|sum|digest|sync|async|string|create|get|compute|calculate|base64|b64|buffer|stream|of|js|git|crypto|simple|tiny|\d+)$/;
const KEY_CLASS = /^-?((private|public|signing|verifying)-key|key-?pair)$/;
const HASH_NAMES = expand("{md{4,5},{sha,sha-}{1,224,256,384,512},sha3{-,_}{224,256,384,512},blake2{b,s}}").flatMap(
  (name) => [name, name.toUpperCase()],
);

const CIPHERS: Category[] = ["symmetric", "public-key", "post-quantum"];
const KEYS: Category[] = ["public-key", "post-quantum"];
const CIPHER: Rule = { algorithm: "unknown", purpose: "encryption", operation: NAME };
/** A signature or a MAC: the name does not tell which. */
const TAG: Rule = { algorithm: "unknown", operation: "sign" };
const TAG_CHECK: Rule = { algorithm: "unknown", operation: "verify" };
const TOKENS = /\b(jw[ts]|jwks|paseto|id-token)\b/;
const SIGNATURE: Rule = { algorithm: "unknown", purpose: "signature", operation: NAME };

/** The first that fits a call describes it. */
const KINDS: Kind[] = [
  {
    names:
      "{{en,de}crypt{,-sync,-async,-file,-data,-string,-text,-message,-stream,-buffer,-bytes,-value},{aes,rsa}-{en,de}crypt}",
    // Of a library's objects, only one that is named for it is taken to encrypt.
    topic: new RegExp(
      String.raw`^[^#]*$|(crypt|cipher|\b(\w*pgp|gpg|kms|vault|transit|fernet|jwe|paseto|key|box)\b|${SPELLED.source}).*[#.]`,
    ),
    spells: CIPHERS,
    rule: CIPHER,
  },
  // A column of Django or SQLAlchemy.
  {
    names: "encrypted-{,char-,text-,email-,json-,integer-}field",
    spells: [],
    rule: { algorithm: "unknown", purpose: "encryption" },
  },
  {
    names: "{hash,verify,check}",
    needs: "Passwords PasswordHasher DefaultPasswordHasher",
    topic: /\b(passwords|password-hasher)#/,
    spells: ["kdf"],
    rule: { algorithm: "unknown", purpose: "kdf" },
  },
  {
    names: "{{hash,verify}-password,{,generate-,check-,verify-}password-hash}",
    topic: /^[^#]*$|(crypt|hash|argon).*#/,
    spells: ["kdf"],
    rule: { algorithm: "unknown", purpose: "kdf" },
  },
  {
    names: "{hash,verify,compare,derive,derive-key}{,-sync}",
    needs: "bcrypt scrypt argon2 pbkdf2 hkdf",
    topic: /\b(bcrypt|scrypt|argon2|pbkdf2|hkdf)\b/,
    spells: ["kdf"],
    rule: { onlyIfKnown: true },
  },
  {
    names: "{verify,generate,check,now,totp,hotp}",
    needs: "totp hotp",
    topic: /\b[th]otp\b/,
    spells: [],
    rule: { algorithm: "hmac" },
  },
  {
    names: "{check,verify,validate,get,get-auth}-code",
    needs: "GoogleAuthenticator PHPGangsta_ SteamTotp totp",
    topic: /(google-authenticator|\btotp\b.*)[#.]/,
    spells: [],
    rule: { algorithm: "hmac" },
  },
  {
    names: "verify-{registration,authentication,assertion,attestation}{,-response}",
    topic: /\b(web-?authn|passkeys?|fido2?)\b/,
    spells: [],
    rule: { ...SIGNATURE, operation: "verify" },
  },
  {
    names: "{{check,validate}-signature,{verify,validate}-webhook-signature,verify-{webhook,payment-signature},unsign}",
    spells: [...KEYS, "mac"],
    rule: TAG_CHECK,
  },
  {
    names: "{sign-{url,request,cookie},{get,generate}-presigned-url}",
    spells: [...KEYS, "mac"],
    rule: TAG,
  },
  {
    names: "{create,generate,encode,issue}-{token,jwt,access-token}",
    needs: "jwt paseto",
    topic: TOKENS,
    spells: [],
    rule: { ...SIGNATURE, operation: "sign" },
  },
  {
    names: "{{validate,check}{,-token,-jwt},verify-access-token}",
    needs: "jwt jwks paseto GoogleIDToken",
    topic: TOKENS,
    spells: [],
    rule: { ...SIGNATURE, operation: "verify" },
  },
  {
    names: "{,get-,generate-,secure-}random-bytes",
    topic: /crypt|secure|sodium|nacl/,
    spells: [],
    rule: RANDOM,
  },
  {
    names: "{verify-{id-token,jwt,signature},sign-{jwt,pdf,transaction},validate-pdf-signature,dkim-sign}",
    spells: KEYS,
    rule: SIGNATURE,
  },
  {
    names: "{sign,verify}{,-sync,-async,-message,-detached,-token}",
    needs:
      "crypto jwt jws jose cose paseto rsa ecdsa ecc ed25519 secp256k1 hmac pgp gpg saml dkim webauthn sigstore signer jwks oidc",
    topic: SIGNS,
    spells: [...KEYS, "mac"],
    rule: SIGNATURE,
  },
  { names: "encode", needs: "jwt", topic: /\bjwt\b/, spells: [], rule: { ...SIGNATURE, operation: "sign" } },
  {
    names: "{generate,create,gen}-{key-pair,keypair,crypto-key-pair}{,-sync,-async}",
    spells: KEYS,
    rule: { kind: "key", algorithm: "unknown", parameters: arg(0, { nearby: true }), operation: "keygen" },
  },
  { names: "{import-jwk,rsa-load}", spells: KEYS, rule: KEY_LOAD },
  {
    names:
      "{keygen,key-pair,keypair,generate,generate-key,generate-keys,encapsulate,decapsulate,encap,decap,encaps,decaps}",
    needs: "rsa ecdsa ed25519 x25519 secp256k1 kyber dilithium mlkem",
    spells: KEYS,
    rule: { onlyIfKnown: true },
  },
  // On an object, such a method only ends a hash that began elsewhere.
  {
    names: "{digest-{hex,base64},{hex,base64}-digest}",
    topic: /^[^#]*$/,
    spells: ["hash", "mac"],
    rule: { purpose: "hash", operation: "digest" },
  },
  {
    names: "{hash,digest,hex,hexdigest}{,-sync,-file,-string}",
    needs: "md5 sha1 sha256 sha512 sha3 blake2b blake3 keccak",
    spells: ["hash", "mac"],
    rule: { onlyIfKnown: true },
  },
];

const inCamelCase = (name: string): string => name.replace(/-(.)/g, (_, first: string) => first.toUpperCase());
export const inWords = (text: string): string =>
  text
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3-$2$4")
    .replaceAll("_", "-")
    .toLowerCase();
const NAMES = new Map(KINDS.map((kind) => [kind, expand(kind.names)]));

/** The innermost name that spells an algorithm counts. A size in a name may be any of several, so none is taken. */
function spelledIn(words: string, categories: Category[]): Rule {
  const spelled = words
    .split(/[.#]/)
    .flatMap((name) => decodeAlgorithm(name.match(SPELLED)?.join("-") ?? ""))
    .findLast(({ algorithm }) => categories.some((category) => category === categoryOf(algorithm)));
  const { algorithm, components, curve, mode, parameterSet } = spelled ?? {};
  // BLAKE is no stronger than its output is long. Reading the function's name leaves that length open.
  const length = algorithm?.startsWith("blake") ? arg("$name", { decoder: "curve" }) : parameterSet;
  return algorithm ? { algorithm, components, curve, mode, parameterSet: length } : {};
}

/** A hash that is handed to a signer or a cipher is only a part of what it does, and does not make it safe. */
export function withHanded(rule: Rule, words: string, from: string): Rule[] {
  const isHashing = rule.algorithm === undefined && HASHES.test(words) && !SIGNS.test(words.replace(/crypto?/g, ""));
  const outer = MACS.test(words) ? "hmac" : "unknown";
  const hash = arg(from, { decoder: "hash" });
  const overHash: Rule = isHashing
    ? { ...rule, algorithm: hash, purpose: "hash" }
    : { algorithm: outer, ...rule, components: [hash], onlyIfKnown: false };
  return [
    { ...overHash, when: { from, is: HASH_NAMES } },
    {
      algorithm: "unknown",
      ...rule,
      parameters: arg(from),
      when: { from, is: ["$present", "$absent"], isNot: HASH_NAMES },
    },
  ];
}

/** For a function that no kind lists: `sha256File`, `Ed25519Keypair`, or any that is handed an algorithm. */
function otherCall(words: string, name: string, handed: string | undefined): Rule | undefined {
  const isNamedForHash = name
    .replace(SPELLED, "")
    .split(/\W+/)
    .every((word) => !word || FILLER.test(word));
  const spelled = isNamedForHash && !words.includes("#") ? spelledIn(name, ["hash", "mac", "kdf"]) : {};
  if (spelled.algorithm) return spelled;
  const key = KEY_CLASS.test(name.replace(SPELLED, "")) ? spelledIn(words, KEYS) : {};
  if (key.algorithm && !words.includes("#")) return { ...key, kind: "key" };
  return handed && SECURITY.test(words) ? { onlyIfKnown: true } : undefined;
}

/** What a call into a library without rules does. `handed` is the argument that may name an algorithm. */
export function rulesByNames(path: string, handed: string | undefined): Rule[] {
  const words = inWords(path);
  if (NOT_A_USE.test(words) || CONTAINER.test(words)) return [];
  const name = lastName(words);
  const kind = KINDS.find((kind) => NAMES.get(kind)?.includes(name) && kind.topic?.test(words) !== false);
  const found = kind ? { ...kind.rule, ...spelledIn(words, kind.spells) } : otherCall(words, name, handed);
  if (!found) return [];
  const rule = { ...found, note: "Recognised by the library's and the function's names alone" };
  return handed ? withHanded(rule, words, handed) : [rule];
}

export const unlisted: Library = {
  id: "unlisted",
  name: ["Any other library's call that is named for what it does", "or is handed an algorithm's name"],
  modules: {
    "": {
      [ANY_UNLISTED_CALL]: {
        onlyIfKnown: true,
        needs: "md5 sha1 sha256 sha512 aes ed25519 HS256 RS256 ES256".split(" "),
      },
      ...Object.fromEntries(
        Array.from(NAMES, ([{ needs }, names]) => {
          const spellings = new Set(
            names.flatMap((name) => [inCamelCase(name), inCamelCase(`-${name}`), name.replaceAll("-", "_")]),
          );
          return [`*#~.{${[...spellings].join()}}`, { onlyIfKnown: true, needs: needs?.split(" ") }];
        }),
      ),
    },
  },
};
