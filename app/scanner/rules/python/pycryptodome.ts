import { arg, type Library, type Rule, type Rules } from "../schema";
import {
  CHACHA20_POLY1305,
  digestLength,
  KEY_LOAD,
  keyLoad,
  outputLength,
  RANDOM,
  randomBytes,
  sizeOfKey,
} from "../shapes";

const HASHES: Record<string, Rule> = {
  MD2: { algorithm: "md2" },
  MD4: { algorithm: "md4" },
  MD5: { algorithm: "md5" },
  "{SHA,SHA1}": { algorithm: "sha1" },
  SHA224: { algorithm: "sha224" },
  SHA256: { algorithm: "sha256" },
  SHA384: { algorithm: "sha384" },
  SHA512: { algorithm: "sha512", parameterSet: arg("1|truncate") },
  ...Object.fromEntries(
    ["224", "256", "384", "512"].map((bits) => [`SHA3_${bits}`, { algorithm: "sha3", parameterSet: bits }]),
  ),
  "{,c,Turbo}SHAKE128": { algorithm: "shake", parameterSet: "128" },
  "{,c,Turbo}SHAKE256": {
    algorithm: "shake",
    parameterSet: "256",
    then: { read: { parameters: outputLength("0|length") } },
  },
  "BLAKE2{b,s}": { algorithm: "blake2", parameterSet: arg("digest_bits"), parameters: digestLength("digest_bytes") },
  "RIPEMD{,160}": { algorithm: "ripemd160" },
  keccak: { algorithm: "keccak", parameterSet: arg("digest_bits") },
  KMAC128: { algorithm: "kmac", parameterSet: "128" },
  KMAC256: { algorithm: "kmac", parameterSet: "256" },
  TupleHash128: { algorithm: "shake", parameterSet: "128" },
  TupleHash256: { algorithm: "shake", parameterSet: "256" },
  Poly1305: { algorithm: "poly1305" },
};
const hashRules: Rules = Object.fromEntries(
  Object.entries(HASHES).map(([module, rule]) => [`Hash.${module}.new`, rule]),
);

const MODES = { 1: "ecb", 2: "cbc", 3: "cfb", 5: "ofb", 6: "ctr", 8: "ccm", 9: "eax", 10: "siv", 11: "gcm", 12: "ocb" };
/** Only PyCrypto, which has the same package name, lets the mode be left out. */
const blockCipher = (algorithm: string): Rule => ({
  algorithm,
  mode: arg("1|mode", { default: "ecb", map: MODES }),
});
const overHash = (algorithm: string, from: string, fallback?: string): Rule => ({
  algorithm,
  components: [arg(from, { default: fallback })],
});

/** The hash is named only when the scheme's object signs or verifies. */
const signer = (rule: Rule): Rule => ({
  ...rule,
  purpose: "signature",
  then: { "{sign,verify}": { components: [arg("0|msg_hash", { keep: true })] } },
});

const PEM_CIPHER = "DES-EDE3-CBC";
const PROTECTION = arg("3|protection", { default: PEM_CIPHER, strip: "^.*And" });
const protectedKey = (passphraseAt: number, algorithm: Rule["algorithm"]): Rule => ({
  algorithm,
  purpose: "encryption",
  operation: "encrypt",
  when: { from: `${passphraseAt}|passphrase`, is: ["$present"] },
});
const AS_PKCS8: Rule = { ...protectedKey(1, PROTECTION), parameters: arg("2|pkcs", { default: 1, map: { 1: null } }) };

export const pycryptodome: Library = {
  id: "pycryptodome",
  name: "PyCryptodome",
  modules: {
    "{Crypto,Cryptodome}": {
      ...hashRules,
      "Hash.HMAC.{new,HMAC}": overHash("hmac", "2|digestmod", "md5"),
      "Hash.CMAC.new": { ...overHash("cmac", "2|ciphermod"), keySize: sizeOfKey("0|key") },

      "Cipher.AES.new": { ...blockCipher("aes"), keySize: sizeOfKey("0|key") },
      "Cipher.DES.new": blockCipher("des"),
      "Cipher.DES3.new": blockCipher("3des"),
      "Cipher.ARC2.new": blockCipher("rc2"),
      "Cipher.Blowfish.new": blockCipher("blowfish"),
      "Cipher.CAST.new": blockCipher("cast5"),
      "Cipher.ARC4.new": { algorithm: "rc4" },
      "Cipher.ChaCha20.new": { algorithm: "chacha20", keySize: 256 },
      "Cipher.ChaCha20_Poly1305.new": CHACHA20_POLY1305,
      "Cipher.Salsa20.new": { algorithm: "salsa20", keySize: sizeOfKey("0|key") },
      "Cipher.PKCS1_OAEP.new": {
        ...overHash("rsa", "1|hashAlgo", "sha1"),
        padding: "oaep",
        purpose: "key-establishment",
      },
      "Cipher.PKCS1_v1_5.new": { algorithm: "rsa", padding: "pkcs1v15", purpose: "key-establishment" },

      "PublicKey.RSA.generate": { algorithm: "rsa", keySize: arg("0|bits"), operation: "keygen" },
      "PublicKey.DSA.generate": { algorithm: "dsa", keySize: arg("0|bits"), operation: "keygen" },
      "PublicKey.ElGamal.generate": { algorithm: "elgamal", keySize: arg("0|bits"), operation: "keygen" },
      "PublicKey.ECC.generate": { algorithm: "ec", curve: arg("curve"), operation: "keygen" },
      "PublicKey.RSA.{import_key,importKey,construct}": keyLoad("rsa"),
      "PublicKey.DSA.{import_key,importKey,construct}": keyLoad("dsa"),
      "PublicKey.ElGamal.construct": keyLoad("elgamal"),
      "PublicKey.ECC.{import_key,construct,EccPoint}": { ...keyLoad("ec"), curve: arg("curve|curve_name|2") },

      "Signature.{pkcs1_15,PKCS1_v1_5}.new": signer({ algorithm: "rsa", padding: "pkcs1v15" }),
      "Signature.{pss,PKCS1_PSS}.new": signer({ algorithm: "rsa", padding: "pss" }),
      "Signature.DSS.new": signer({ algorithm: arg("0|key", { keep: true }) }),
      "Signature.eddsa.new": { algorithm: "ed25519", parameters: arg("0|key", { keep: true }) },
      "Signature.eddsa.import_{public,private}_key": keyLoad("ed25519"),

      "Protocol.KDF.PBKDF1": overHash("pbkdf1", "4|hashAlgo", "sha1"),
      "Protocol.KDF.PBKDF2": {
        ...overHash("pbkdf2", "5|hmac_hash_module|4|prf", "sha1"),
        bytes: arg("2|dkLen", { default: 16 }),
      },
      "Protocol.KDF.HKDF": { ...overHash("hkdf", "3|hashmod"), bytes: arg("1|key_len") },
      "Protocol.KDF.SP800_108_Counter": { algorithm: "kbkdf" },
      "Protocol.KDF.scrypt": { algorithm: "scrypt", bytes: arg("2|key_len") },
      "Protocol.KDF.bcrypt{,_check}": { algorithm: "bcrypt" },
      "Protocol.{DH.key_agreement,HPKE.new}": { algorithm: "ecdh" },
      "Protocol.DH.import_x25519_{public,private}_key": keyLoad("x25519"),
      "Protocol.DH.import_x448_{public,private}_key": keyLoad("x448"),

      "Util.number.{getPrime,getStrongPrime,getRandomInteger,getRandomNBitInteger,getRandomRange}": RANDOM,
      "PublicKey.{ECC,DSA}.{generate,import_key,importKey,construct,EccKey,DsaKey}#{export_key,exportKey}":
        protectedKey(1, PROTECTION),
      // A key of unknown origin may be RSA, so AES is certain only with `pkcs=8`.
      "*#{export_key,exportKey}": [
        AS_PKCS8,
        {
          ...protectedKey(1, { ...PROTECTION, strip: "^.*And(AES.*)?" }),
          parameters: arg("2|pkcs", { map: { 8: null } }),
          note: "Without pkcs=8, an RSA key is encrypted with 3DES whatever protection is named.",
        },
      ],
      // An RSA key is written as PKCS #1 unless told otherwise, and `protection` is then ignored.
      "PublicKey.RSA.{generate,import_key,importKey,construct,RsaKey}#{export_key,exportKey}": [
        protectedKey(1, arg("2|pkcs", { default: 1, map: { 1: PEM_CIPHER, 8: null } })),
        AS_PKCS8,
      ],
      "IO.PKCS8.wrap": protectedKey(2, PROTECTION),
      "IO.PEM.encode": { ...protectedKey(2, "3des"), mode: "cbc" },
      "Random.new#read": { part: true, bytes: arg(0) },
      "Hash.MD5.MD5Hash": { algorithm: "md5" },
      "Hash.SHA1.SHA1Hash": { algorithm: "sha1" },
      "Hash.SHA256.SHA256Hash": { algorithm: "sha256" },
      "IO.PKCS8.unwrap": KEY_LOAD,
      "Random.get_random_bytes": randomBytes(arg(0)),
      "Random.{new,random.{getrandbits,randrange,randint,choice,shuffle,sample,StrongRandom}}": RANDOM,
    },
  },
};
