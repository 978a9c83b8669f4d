import type { Crypto } from "~/contracts/finding";
import { curveByName } from "../curves";

/** What one word of a name says. `size` is a bare number, whose meaning depends on the rest of the name. */
export type Word = Crypto & { size?: number };

type Meaning = Word | ((groups: (string | undefined)[]) => Word | undefined);

const is = (algorithm: string, more?: Crypto): Word => ({ algorithm, ...more });
const withSet =
  (algorithm: string, more?: Crypto): Meaning =>
  (groups) => {
    const parameterSet = groups.filter(Boolean).join("-");
    return { algorithm, ...more, ...(parameterSet && { parameterSet }) };
  };
const preStandard = (name: string): Crypto => ({ note: `${name} is pre-standard` });
const DILITHIUM_SETS: Record<string, string> = { 2: "44", 3: "65", 5: "87" };

function sphincs(more?: Crypto): Meaning {
  return ([hash, set]) => {
    const parameterSet =
      set && [hash?.replace(/^sha-?2.*/, "sha2").replace(/^shake.*/, "shake"), set].filter(Boolean).join("-");
    return { algorithm: "slh-dsa", ...more, ...(parameterSet && { parameterSet }) };
  };
}

function namedCurve([name = ""]: (string | undefined)[]): Word | undefined {
  const curve = curveByName(name);
  return curve && { curve: curve.name };
}

/** In these patterns, "~" is an optional separator. Names are lower-cased, and every separator becomes "-". */
const POST_QUANTUM: [string, Meaning][] = [
  ["ml~kem(?:~(512|768|1024))?", withSet("ml-kem")],
  ["(?:crystals~)?kyber(?:~(512|768|1024))?(?:~90s|~draft~00|~r3)?", withSet("ml-kem", preStandard("Kyber"))],
  ["x~wing", is("ml-kem", { parameterSet: "768", components: ["x25519"] })],
  // Botan names the sets after the dimensions of their matrices.
  ["ml~dsa~(4x4|6x5|8x7)", ([size = ""]) => is("ml-dsa", { parameterSet: size.replace("x", "") })],
  ["(?:hash~)?ml~dsa(?:~(44|65|87))?", withSet("ml-dsa")],
  [
    "(?:crystals~)?dilithium(?:~(?:mode)?([235]))?(?:~aes|~r3)?",
    ([level]) => is("ml-dsa", { ...preStandard("Dilithium"), ...(level && { parameterSet: DILITHIUM_SETS[level] }) }),
  ],
  ["(?:hash~)?slh~dsa(?:~pure)?(?:~(sha2|shake))?(?:~((?:128|192|256)[sf]))?", sphincs()],
  [
    "sphincs(?:~plus)?(?:~(sha~256|sha2|shake~256|shake|haraka)(?=~\\d))?(?:~((?:128|192|256)[sf]))?(?:~simple|~robust)?",
    sphincs(preStandard("SPHINCS+")),
  ],
  ["fn~dsa(?:~(512|1024))?", withSet("fn-dsa")],
  ["falcon(?:~padded)?(?:~(512|1024))?", withSet("fn-dsa", preStandard("Falcon"))],
  ["hqc(?:~(128|192|256|1|3|5))?", withSet("hqc")],
  ["frodo(?:~kem)?(?:~(640|976|1344))?(?:~(aes|shake))?", withSet("frodokem")],
  ["(?:ntru~prime~)?sntrup~761", is("sntrup761")],
  ["(?:classic~)?mc~eliece(?:~(\\d{6,7}f?))?|cmce", withSet("mceliece")],
  ["bike(?:~(l[135]))?", withSet("bike")],
  ["ntru(?:~(?:hps|hrss)[\\d-]*\\d|~prime)?|sntru~prime", is("ntru")],
  ["(?:hss~)?lms|hss", is("lms")],
  ["xmss(?:~mt)?", is("xmss")],
  ["(?:sike|sidh)(?:~p\\d{3})?", is("sike")],
  ["rainbow", is("rainbow")],
];

const PUBLIC_KEY: [string, Meaning][] = [
  ["rsa", is("rsa")],
  ["rsa~ssa", is("rsa", { purpose: "signature" })],
  ["rsa~es", is("rsa", { purpose: "key-establishment" })],
  ["dsa|dss", is("dsa")],
  ["dhe?|edh|dhx|diffie~hellman|ffdhe?|modp", is("dh")],
  ["el~gamal", is("elgamal")],
  ["ecc?|elliptic~curve", is("ec")],
  ["ec~d?dsa|(?:plain|cvc)~ecdsa", is("ecdsa")],
  ["ec~c?dh[ec]?|ec~diffie~hellman|ec~mqv", is("ecdh")],
  // Without a word for it, a NIST curve would pass for a parameter of the cipher that follows.
  ["(?:dh~kem|hpke)(?=~p~\\d)", is("ecdh")],
  ["ecies", is("ecies")],
  ["(?:eddsa~)?(?:ed|edwards)~25519(?:~ph|~ctx)?|ed~dsa", is("ed25519")],
  ["(?:eddsa~)?(?:ed|edwards)~448(?:~ph)?", is("ed448")],
  ["(?:x|curve|cv)~25519|xdh", is("x25519")],
  ["(?:x|curve)~448", is("x448")],
  ["sm2", is("sm2")],
  ["schnorr", is("schnorr")],
  ["srp(?:~6a?)?", is("srp")],
  ["(?:ec~)?gost~r?~34~10(?:~20(?:01|12))?", is("gost3410")],
  ["((?:sec[pt]|prime|brainpool~p)~\\d{3}~[rkvt]\\d(?:tls13)?)", namedCurve],
  ["(?:nist~|secg~)?([pkb]~\\d{3}(?:k1?)?)", namedCurve],
  ["(nist~\\d{3}p|bp~\\d{3}(?:r1)?)", namedCurve],
];

const SYMMETRIC: [string, Meaning][] = [
  ["aes|rijndael", is("aes")],
  ["x?chacha(?:~20)?(?:~ietf)?", is("chacha20")],
  ["x?salsa~20", is("salsa20")],
  ["3~des(?:~ede)?|[23]~key~triple~des|des~ede~3?|des~3|triple~des|t~des(?:~[23]~key)?|tdea|des~2", is("3des")],
  ["desx?", is("des")],
  ["a?rc~2", is("rc2")],
  ["a?rc~4|arc~four", is("rc4")],
  ["blowfish|bf", is("blowfish")],
  ["cast(?:~5)?", is("cast5")],
  ["sms?4", is("sm4")],
  ["x{0,2}tea", is("tea")],
  ["gost~28147(?:~89)?", is("gost28147")],
  ["ascon(?:~aead)?(?:~128a?)?", is("ascon")],
  ["aegis~(128|256)(?:l|x\\d)?", ([bits]) => is("aegis", { keySize: Number(bits) })],
  ["(camellia|aria|twofish|serpent|rc5|rc6|seed|idea|skipjack)", ([id = ""]) => is(id)],
  ["(ecb|cbc|ctr|gcm|ccm|ofb|cfb|xts|ocb|eax|siv|cts|pcbc|kwp|kw|ige)", ([mode]) => ({ mode })],
  ["(cfb|ofb)~(?:1|8|64|128)|(ocb)~3|(ccm)~8", (modes) => ({ mode: modes.find(Boolean) })],
  ["gcm~siv", { mode: "gcm-siv" }],
  ["sic|counter", { mode: "ctr" }],
  ["(?:key~)?wrap", { mode: "kw" }],
  ["(?:key~)?wrap~pad", { mode: "kwp" }],
];

const HASHES_AND_MACS: [string, Meaning][] = [
  ["md~([245])", ([number]) => is(`md${number}`)],
  ["sha(?:~1)?", is("sha1")],
  ["sha(?:~2)?~(224|256|384|512)", ([bits]) => is(`sha${bits}`)],
  ["sha(?:~2)?~512~t?(224|256)", withSet("sha512")],
  ["sha~3(?:~(224|256|384|512))?", withSet("sha3")],
  ["(?:legacy~)?keccak(?:~(224|256|384|512))?", withSet("keccak")],
  ["c?shake(?:~(128|256))?", withSet("shake")],
  ["blake~2(?:~([bs])p?)?(?:~(128|160|224|256|384|512))?", withSet("blake2")],
  ["blake~3(?:~256)?", is("blake3")],
  ["(?:ripe~md|rmd)(?:~160)?", is("ripemd160")],
  ["(sm3|whirlpool|tiger|mdc2|streebog)", ([id = ""]) => is(id)],
  ["gost~r?~34~11~2012", is("streebog")],
  ["(hmac|cmac|gmac|umac|siphash|hkdf|kbkdf|bcrypt|scrypt|yescrypt)", ([id = ""]) => is(id)],
  ["x?cbc~mac|xcbc", is("cbc-mac")],
  ["kmac(?:~(128|256))?", withSet("kmac")],
  ["poly~1305", is("poly1305")],
  ["pbkdf~2|rfc~2898", is("pbkdf2")],
  ["pbkdf~1", is("pbkdf1")],
  ["argon~2(?:~(id|i|d))?", withSet("argon2")],
  ["concat~kdf|sskdf", is("concat-kdf")],
  ["x9~63~kdf", is("x963-kdf")],
];

const MODIFIERS: [string, Meaning][] = [
  ["oaep", { padding: "oaep" }],
  ["pss", { padding: "pss" }],
  ["pkcs~15|pkcs~1(?:~v?1~5)?", { padding: "pkcs1v15" }],
  ["pkcs~([57])", ([number]) => ({ padding: `pkcs${number}` })],
  ["no~padding", { padding: "raw" }],
  ["sign|signing|signature", { purpose: "signature" }],
  ["(\\d{2,5})(?:~bits?)?", ([bits]) => ({ size: Number(bits) })],
  // Words that libraries put around a name, and that say nothing of the algorithm.
  [
    "with|and|in|none|evp|pkey|nid|sn|ln|id|oid|oqs|kem|sig|alg|algo|algorithm|mbedtls|psa|md|pk|wc|wolfssl|calg|ckm|ckk|openssl|ossl|gcry|gnutls|" +
      "kcc|k|cipher|digest|hash|mac|type|key|pair|gen|public|private|encryption|padding|mode|mgf~1|raw|fixed|asn1|der|ieee|p1363|format|" +
      "8~bit|ietf|aead|pbe|pbes2|bc|engine|managed|cng|crypto|service|provider|hsm|rsae|pure|external~mu|for~legacy~use~only|name|default|new|sum",
    {},
  ],
];

let compiled: [RegExp, Meaning][] | undefined;

/** Each word that can start at `offset`, longest first, with where it ends. */
export function wordsAt(name: string, offset: number): { word: Word; end: number }[] {
  compiled ??= [...POST_QUANTUM, ...PUBLIC_KEY, ...SYMMETRIC, ...HASHES_AND_MACS, ...MODIFIERS].flatMap(
    ([source, meaning]) =>
      // Without groups, each alternative gets its own pattern, so that a short one cannot hide a longer one.
      (source.includes("(") ? [source] : source.split("|")).map((part): [RegExp, Meaning] => [
        new RegExp(part.replaceAll("~", "-?"), "y"),
        meaning,
      ]),
  );
  const found = [];
  for (const [pattern, meaning] of compiled) {
    pattern.lastIndex = offset;
    const match = pattern.exec(name);
    if (!match) continue;
    const word = typeof meaning === "function" ? meaning(match.slice(1)) : meaning;
    const end = offset + match[0].length;
    const splitsNumber = /^\d\d$/.test(name.slice(end - 1, end + 1));
    if (word && !splitsNumber) found.push({ word, end });
  }
  return found.sort((first, second) => second.end - first.end);
}
