import { arg, type Library, type Read, type Rule, type Rules } from "../schema";
import { CERTIFICATE_LOAD, jwkType, KEY_LOAD, outputLength, RANDOM, randomBytes, sizeOfKey } from "../shapes";

const hash = (from: number | string, fallback?: string): Read => arg(from, { decoder: "hash", default: fallback });
const EDDSA_OR_ANY = arg(0, { decoder: "hash", map: { undefined: {} } });

/** "RSA-SHA256" only names the hash: the key decides the scheme. It is taken at its word when the key is out of sight. */
const SCHEME_IN_NAME = arg(0, {
  map: Object.fromEntries(
    ["md5", "sha1", "sha224", "sha256", "sha384", "sha512"].flatMap((name) => [
      [name, {}],
      [name.replace("sha", "sha-"), {}],
    ]),
  ),
});
const signingKey = (position: number): Read[] => [
  arg(`${position}|${position}.key`, { keep: true, decoder: "curve" }),
  arg(`${position}.padding`, { map: { RSA_PKCS1_PSS_PADDING: "RSA-PSS", RSA_PKCS1_PADDING: "RSA-PKCS1" } }),
];
const signature = (operation: "sign" | "verify"): Rule => ({
  algorithm: "unknown",
  parameters: SCHEME_IN_NAME,
  components: [EDDSA_OR_ANY],
  purpose: "signature",
  operation,
});

const rsaCipher = (keyAt: string, operation: "encrypt" | "decrypt"): Rule => ({
  algorithm: "rsa",
  padding: arg(`${keyAt}.padding`, { default: "oaep", map: { RSA_NO_PADDING: { padding: "raw" } } }),
  components: [hash(`${keyAt}.oaepHash`)],
  purpose: "key-establishment",
  operation,
});

/** OpenSSL's short names imply a mode. */
const CIPHER = arg(0, {
  map: {
    ...Object.fromEntries([128, 192, 256].map((bits) => [`aes${bits}`, `aes-${bits}-cbc`])),
    des3: "des-ede3-cbc",
    "des-ede3": "des-ede3-ecb",
  },
});

const MODP_GROUPS = Object.fromEntries(
  Object.entries({
    modp1: 768,
    modp2: 1024,
    modp5: 1536,
    modp14: 2048,
    modp15: 3072,
    modp16: 4096,
    modp17: 6144,
    modp18: 8192,
  }),
);

const RULES = {
  "{createHash,hash,Hash}": {
    algorithm: hash(0),
    parameters: { ...outputLength("1.outputLength|2.outputLength"), nearby: false },
    purpose: "hash",
    operation: "digest",
  },
  "{createHmac,Hmac}": { algorithm: "hmac", components: [hash(0)], operation: "tag" },
  "createCipher{,iv}": { algorithm: CIPHER, purpose: "encryption", operation: "encrypt" },
  "createDecipher{,iv}": { algorithm: CIPHER, purpose: "encryption", operation: "decrypt" },
  "{createSign,Sign}": { ...signature("sign"), then: { sign: { parameters: signingKey(0) } } },
  "{createVerify,Verify}": { ...signature("verify"), then: { verify: { parameters: signingKey(0) } } },
  sign: { ...signature("sign"), parameters: [SCHEME_IN_NAME, ...signingKey(2)] },
  verify: { ...signature("verify"), parameters: [SCHEME_IN_NAME, ...signingKey(2)] },
  publicEncrypt: rsaCipher("0", "encrypt"),
  privateDecrypt: rsaCipher("0", "decrypt"),
  "{privateEncrypt,publicDecrypt}": { algorithm: "rsa", purpose: "signature" },
  "generateKeyPair{,Sync,Async}": [
    {
      algorithm: arg(0),
      keySize: arg("1.modulusLength|1.primeLength"),
      curve: arg("1.namedCurve"),
      parameters: arg("1.group", {
        map: Object.fromEntries(Object.entries(MODP_GROUPS).map(([name, keySize]) => [name, { keySize }])),
      }),
      components: [hash("1.hashAlgorithm|1.hash")],
      operation: "keygen",
    },
    { algorithm: arg("1.privateKeyEncoding.cipher"), operation: "encrypt", aside: true, onlyIfKnown: true },
  ],
  "generateKey{,Sync}": { algorithm: arg(0), keySize: arg("1.length"), operation: "keygen" },
  "create{Private,Public}Key": { ...KEY_LOAD, parameters: jwkType("0.key") },
  createSecretKey: { part: true, keySize: sizeOfKey(0) },
  X509Certificate: CERTIFICATE_LOAD,
  "{createECDH,ECDH.convertKey}": { algorithm: "ecdh", curve: arg("0|1") },
  ECDH: { algorithm: "ecdh", curve: arg(0) },
  DiffieHellmanGroup: { algorithm: "dh", keySize: arg(0, { map: MODP_GROUPS }) },
  "Certificate.verifySpkac": { algorithm: "unknown", purpose: "signature", operation: "verify" },
  pseudoRandomBytes: randomBytes(arg(0)),
  "{createDiffieHellman,DiffieHellman}": { algorithm: "dh", keySize: arg(0) },
  "{getDiffieHellman,createDiffieHellmanGroup}": { algorithm: "dh", keySize: arg(0, { map: MODP_GROUPS }) },
  diffieHellman: { algorithm: arg("0.privateKey|0.publicKey", { keep: true }), purpose: "key-establishment" },
  encapsulate: { algorithm: arg(0, { keep: true }), purpose: "key-establishment", operation: "encapsulate" },
  decapsulate: { algorithm: arg(0, { keep: true }), purpose: "key-establishment", operation: "decapsulate" },
  "pbkdf2{,Sync,Async}": { algorithm: "pbkdf2", components: [hash(4)], bytes: arg(3) },
  "hkdf{,Sync}": { algorithm: "hkdf", components: [hash(0)], bytes: arg(4) },
  "scrypt{,Sync,Async}": { algorithm: "scrypt", bytes: arg(2) },
  "argon2{,Sync}": { algorithm: "argon2", parameters: arg(0) },
  "randomBytes{,Async}": randomBytes(arg(0)),
  "{randomFill,randomFillSync,randomInt,randomUUID,randomUUIDv7,generatePrime,generatePrimeSync}": RANDOM,
} satisfies Rules;

const ifKnown = (rule: Rule): Rule => ({ ...rule, onlyIfKnown: true });

export const nodeCrypto: Library = {
  id: "node-crypto",
  name: "node:crypto",
  modules: {
    "{crypto,crypto-browserify,react-native-crypto,react-native-quick-crypto}": RULES,
    // The module is also handed around as a parameter or a field. These names are its alone.
    crypto: {
      "*#createHash": ifKnown(RULES["{createHash,hash,Hash}"]),
      "*#createHmac": RULES["{createHmac,Hmac}"],
      "*#createCipheriv": RULES["createCipher{,iv}"],
      "*#createDecipheriv": RULES["createDecipher{,iv}"],
      "*#pbkdf2Sync": RULES["pbkdf2{,Sync,Async}"],
      "*#scryptSync": RULES["scrypt{,Sync,Async}"],
      "*#generateKeyPairSync": RULES["generateKeyPair{,Sync,Async}"],
      // A project's own providers have this method too.
      "*#{crypto,_crypto,nodecrypto,cryptomodule}.randomBytes": RULES["randomBytes{,Async}"],
      "*#export": ifKnown({ algorithm: arg("0.cipher"), operation: "encrypt", needs: "passphrase" }),
    },
  },
};
