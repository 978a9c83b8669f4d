// Libraries of typed languages spell the algorithm in the name of a constant, a function or a type.
import { categoryOf } from "~/catalog/algorithms";
import { decodeAlgorithm } from "~/catalog/decoders/algorithm";
import type { Operation } from "~/contracts/finding";
import type { Library, Rule } from "./schema";
import { ruleByTask, TASK_WORDS } from "./spelled-tasks";
import { expand } from "./table";
import { inWords } from "./unlisted";

/** The table holds these callees only so that their files are parsed. */
export const ANY_SPELLED_NAME = "*#~.~~";

/** A use of a name that no rule knows and that the project does not declare. */
export interface Spelling {
  /** The package, namespace and type before the name, outermost first. */
  qualifiers: string[];
  name: string;
  use: "constant" | "function" | "method" | "constructor" | "extension" | "imported-extension";
  argumentCount: number;
  /** The owner may be a value that is named like a type, as a C# property is. */
  mayBeValue?: boolean;
}

/** Short names such as `DES`, `Seed` and `EC` mean too many other things. */
const DISTINCT =
  /sha[-_]?(1|2|3|512)|md[45]|hmac|aes|rsa|ec-?d(sa|h)|25519|cha-?cha|triple-?des|blowfish|blake[23]|pbkdf2|argon2|[bs]crypt|ml-?(kem|dsa)|secp\d|^[hrep]s(256|384|512)$|^p-?(256|384|521)$/;
/** A quick test, which every name of a parsed file must take. */
export const MAY_SPELL =
  /sha_?\d|md[45]|hmac|aes|rsa|ecd[sh]|25519|chacha|tripledes|blowfish|blake|pbkdf|argon|crypt|ml_?(kem|dsa)|[hreps]_?(256|384|512|521)|key_?pair|^sign|^verify/i;
const SCHEME = /\b(rsa|ecdsa|ed25519|ed448|x25519|sm2)\b/;

const wordSet = (text: string): Set<string> => new Set(text.split(" "));
const ROLES = wordSet(
  "algorithm algorithms alg algo hash digest checksum cipher encryption key type method signature signing mac",
);
const HASHING = wordSet(
  "password hash hashed hasher digest sum checksum fingerprint hex base64 string str file data bytes buffer of by get to compute calculate calc create new init async",
);
const OPERATING = wordSet("encrypt decrypt sign verify seal unseal generate gen keygen derive exchange");
const OBJECTS = wordSet(
  "key keys pair keypair private public secret signature message string str data bytes buffer file stream pem der by with from async base64 init new create",
);
const TYPES = wordSet(
  "key pair keypair private public secret signer verifier protector encryptor decryptor hasher hash cipher crypto util utils helper",
);
const READING = wordSet("load parse read import decode unmarshal");
const MAKING = /^(new|default|generate|random|create|load|parse|import|from)\b/;
const SIGNING = /\bsign\b|sign(er|ing|ature)/;
const LISTS_ALGORITHMS = /alg|crypt|cipher|sign|key|(types?|methods?|mode|kind|function|hash|checksum|digest|scheme)$/;
/** One-time codes, DNS transaction signatures and a YubiKey's challenges name only the hash of their HMAC. */
const KEYED = /\b([th]?otp|t-?sig|h-?mac|(yubi\w*|challenge-response)-([a-z]+-){0,3}mode)\b/;
const NOT_A_USE =
  /\b(mock|fake|test|testing|errors?|icons?|headers?|fields?|names?|properties|resources|strings|oids?|identifiers|tag|padding|curves?|prf)\b/;

/** What the words spell, once those that are allowed around an algorithm are gone. */
function spelledBy(words: string[], ...allowed: Set<string>[]): Rule | undefined {
  const rest = words.filter((word) => !allowed.some((set) => set.has(word)));
  if (!DISTINCT.test(rest.join("-"))) return undefined;
  const [crypto] = [rest.join("-"), rest.join("")].flatMap(decodeAlgorithm);
  // A curve's number that stands alone is read as a size.
  if (!crypto?.algorithm || crypto.keySize === 25519) return undefined;
  const { algorithm, components, keySize, curve, mode, parameterSet, purpose } = crypto;
  // BLAKE is no stronger than its output is long, which its name may leave open.
  if (algorithm.startsWith("blake") && !/\d{3}/.test(parameterSet ?? "")) return undefined;
  return { algorithm, components, keySize, curve, mode, parameterSet, purpose };
}

const VERBS = new Map<string, Operation>([
  ...(["encrypt", "decrypt", "sign", "verify"] as const).map((verb) => [verb, verb] as const),
  ...["generate", "gen", "keygen"].map((verb) => [verb, "keygen"] as const),
]);
const operationIn = (words: string[]): Operation | undefined => words.map((word) => VERBS.get(word)).find(Boolean);
const isDigest = ({ algorithm }: Rule): boolean => ["hash", "mac", "kdf"].includes(categoryOf(String(algorithm)) ?? "");

/** A sound hash does not make the signature safe that it is named for. */
function inRole(rule: Rule | undefined, context: string): Rule | undefined {
  if (categoryOf(String(rule?.algorithm)) !== "hash") return rule;
  const components = [String(rule?.algorithm)];
  if (KEYED.test(context)) return { algorithm: "hmac", components };
  return SIGNING.test(context) ? { algorithm: "unknown", components, purpose: "signature" } : rule;
}

function constantRule(words: string[], owner: string[], { mayBeValue, qualifiers }: Spelling): Rule | undefined {
  // `Country.RSA` is no key, and `Model.SHA256` holds a digest.
  const isVague = words.length === 1 && (mayBeValue === true || /^(rsa|aes)$/.test(words.join()));
  if (isVague && !LISTS_ALGORITHMS.test(owner.join("-"))) return undefined;
  // C has no owners, so its constants say what they are after a prefix: `ZCK_HASH_SHA256`.
  const start = owner.length > 0 ? 0 : words.findIndex((word) => ROLES.has(word));
  if (owner.length === 0 && (start < 1 || ROLES.has(words.at(-1) ?? ""))) return undefined;
  const context = owner.join() === "mode" ? [inWords(qualifiers.join("-"))] : owner;
  const rule = inRole(spelledBy(words.slice(start), ROLES), [...context, ...words].join("-"));
  return rule && { ...rule, reference: "only" };
}

function functionRule(words: string[], { qualifiers, argumentCount }: Spelling): Rule | undefined {
  // In C, a function starts with its library's prefix.
  const readings = qualifiers.length > 0 ? [words] : [words, words.slice(1)];
  const isOperation = words.some((word) => OPERATING.has(word));
  for (const reading of readings) {
    const digest = argumentCount > 0 || words.includes("new") ? spelledBy(reading, HASHING) : undefined;
    if (digest && isDigest(digest)) return digest;
    const operation = isOperation ? spelledBy(reading, OPERATING, OBJECTS) : undefined;
    if (operation && categoryOf(String(operation.algorithm)) !== "hash")
      return { ...operation, operation: operationIn(words) };
  }
  return undefined;
}

/** `NewEcdhCipher()` and `ParseRSAPrivateKey(text)`. */
function makerRule([verb = "", ...made]: string[], spelling: Spelling): Rule | undefined {
  if (verb === "new") return constructorRule(made, spelling);
  const key = READING.has(verb) && made.includes("key") ? spelledBy(made, OBJECTS) : undefined;
  return key && { ...key, kind: "key", operation: "load" };
}

/** `AesKey.Random()` and `Sha256Hasher::new()`. */
function memberRule(words: string[], owner: string[]): Rule | undefined {
  const rule = spelledBy(owner, TYPES);
  const isUse =
    (MAKING.test(words.join("-")) && !owner.includes("signature")) || words.some((word) => OPERATING.has(word));
  if (!rule || !isDigest(rule)) return isUse && rule ? { ...rule, operation: operationIn(words) } : undefined;
  // `Sha256::from_str` reads a digest, and computes none.
  return /^(new|create|hash|digest|sum|compute|calculate|derive|verify)\b/.test(words.join("-")) ? rule : undefined;
}

/** `key.Encrypt(data)` on an `AesKey`. */
function methodRule(words: string[], owner: string[]): Rule | undefined {
  return words.some((word) => OPERATING.has(word)) ? memberRule(words, owner) : undefined;
}

/** `Sha256Hash(bytes)` holds a digest, and a key that is given nothing is filled by a later call. */
function constructorRule(words: string[], { argumentCount }: Spelling): Rule | undefined {
  const isEmptyKey = words.includes("key") && argumentCount === 0;
  return !isEmptyKey && words.some((word) => TYPES.has(word) && word !== "hash")
    ? memberRule(["new"], words)
    : undefined;
}

/** `ed25519_zebra::SigningKey` settles what its `sign` does. */
function operationRule(words: string[], owner: string[], spelling: Spelling): Rule | undefined {
  const { qualifiers, use, argumentCount } = spelling;
  const context = inWords(qualifiers.join("-"));
  const rule = ruleByTask({
    name: use === "constructor" ? "new" : words.join("-"),
    owner: owner.join("-"),
    context,
    argumentCount,
  });
  const [scheme] = rule?.algorithm === "unknown" && rule.purpose !== "kdf" ? (SCHEME.exec(context) ?? []) : [];
  return rule && { ...rule, ...(scheme && { algorithm: scheme }) };
}

export function ruleBySpelling(spelling: Spelling): Rule | undefined {
  const [words = [], owner = []] = [spelling.name, spelling.qualifiers.at(-1) ?? ""].map((name) =>
    inWords(name).split("-").filter(Boolean),
  );
  if (NOT_A_USE.test(owner.join("-"))) return undefined;
  const readers: Record<Spelling["use"], () => Rule | undefined> = {
    constant: () => constantRule(words, owner, spelling),
    function: () =>
      functionRule(words, spelling) ??
      makerRule(words, spelling) ??
      memberRule(words, owner) ??
      operationRule(words, owner, spelling),
    method: () => methodRule(words, owner) ?? operationRule(words, owner, spelling),
    constructor: () => constructorRule(words, spelling) ?? operationRule(words, words, spelling),
    "imported-extension": () => functionRule(words, { ...spelling, qualifiers: [""], argumentCount: 1 }),
    extension: () =>
      [spelledBy(words, HASHING)].find(
        (rule) => rule && isDigest(rule) && /^(to|compute|calculate)$/.test(words[0] ?? ""),
      ),
  };
  const rule = readers[spelling.use]();
  return rule && { ...rule, note: "Recognised by its name alone" };
}

const FRAGMENTS =
  "{SHA,Sha,sha}{1,2,3,512},SHA_,SHA-,{MD,Md,md}5,HMAC,Hmac,hmac,AES,Aes,aes,RSA,Rsa,rsa_,CDSA,cdsa,25519,S256,ncrypt,ecrypt,LoadPrivateKey,eypair,eyPair,Jwt,JWT";
/** `encryption`, `is_encrypted` and C's `sha1_digest_t` name no use, and are not worth a parse. */
const MAY_NAME_USE = new RegExp(String.raw`(${expand(`{${FRAGMENTS}}`).join("|")})(?!(?<=crypt)(ion|ed)|\w{0,40}_t\b)`);

export const spelled: Library = {
  id: "spelled",
  name: ["Any other library's constant", "function or type whose name spells its algorithm or operation"],
  modules: {
    "": {
      [`*#*{${FRAGMENTS}}*.~~`]: { onlyIfKnown: true, needsPattern: MAY_NAME_USE },
      [ANY_SPELLED_NAME]: { onlyIfKnown: true, needs: TASK_WORDS },
    },
  },
};

/**
 * An import from another product than the file's own, of a name that tells of cryptography. The JDK and the
 * libraries with full rules are left out, since many files import them and use none.
 */
const IMPORTS_CRYPTOGRAPHY =
  /^package (\w+\.\w+(?:\.\w+)?)\b[^]*?^import (?!(?:static )?(?:\1|javax?|sun|org\.(?:bouncycastle|jose4j)|com\.nimbusds)\.)[\w. ]{0,120}(?:[cC]rypt|[mM][dD]5|[sS][hH][aA]\d|[hH]mac|HMAC|Aes|AES|Rsa|RSA|25519|Digest|Jwt|JWT|[tT]otp|TOTP|Sign(?:er|Util)|KeyPair|PemUtil|PayUtil|SSLFactory)/m;
/** A call that is named for algorithms, and whose argument starts like one. */
const HANDS_NAME =
  /(?:[hH]ash|[dD]igest|[cC]hecksum|[cC]ipher|[aA]lgorithm|Protocols|Encapsulation)(?<!MessageDigest|\bCipher)[\w.]{0,30}\([^()"\n]{0,40}"(?:MD5|md5|SHA|sha|AES|DES|RSA|Hmac|ML-|TLS)/;
const JVM_WORDS =
  "{{en,de}crypt{,Data,String,Text,Bytes},sign,jwt,totp,md5,sha{,1,256,512},SHA{1,256}withRSA,ml.kem,TLSv1,aes,rsa,ed25519,hmac{,Sha1,Sha256},{verify,generate}Signature,DigestAuthenticator,hashPassword,generateKeyPair,PemUtils,SSLFactory,{Digest,Md5,Aes,Rsa,Hmac,Sign,Jwt,Encrypt,Crypto}Util{,s}}";

/** Java is mostly in large projects, where searching each file for parts of words would cost too much. */
export const spelledInJvm: Library = {
  ...spelled,
  modules: {
    "": {
      [ANY_SPELLED_NAME]: {
        onlyIfKnown: true,
        needs: expand(JVM_WORDS),
        needsPattern: new RegExp(`${IMPORTS_CRYPTOGRAPHY.source}|${HANDS_NAME.source}`, "m"),
      },
    },
  },
};
