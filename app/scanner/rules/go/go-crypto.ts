import { arg, NAME, type Clause, type Library, type Read, type Rule, type Rules } from "../schema";
import { keyLoad, outputLength, RANDOM, sizeOfKey } from "../shapes";
import { blockCipher, hashFunctions, packages, MODE_CONSTRUCTORS } from "./shapes";

const hash = (from: number | string): Read => arg(from, { map: { Hash: {} } });
const SIGNATURE: Clause = { purpose: "signature" };
const ENCRYPTION: Clause = { purpose: "key-establishment" };
const rsa = (padding: string, use: Clause, operation: Rule["operation"], hashAt?: number | string): Rule => ({
  algorithm: "rsa",
  padding,
  ...use,
  operation,
  ...(hashAt !== undefined && { components: [hash(hashAt)] }),
});
const drawsAt = (position: number): Rule => ({
  ...RANDOM,
  when: { from: String(position), is: ["rand.Reader"] },
  needs: "rand",
});
/** A literal that sets a field, and not a conversion or an empty value to decode into. */
const withField = (from: string): Clause["when"] => ({ from, is: ["$present"] });
const curveOfKey = (position: number): Read => arg(position, { keep: true });
const mlKem = (parameterSet: string): Rules => ({
  [`GenerateKey${parameterSet}`]: { algorithm: "ml-kem", parameterSet, operation: "keygen" },
  [`New{En,De}capsulationKey${parameterSet}`]: { ...keyLoad("ml-kem"), parameterSet },
  // Reported here only for a key that is made in another file.
  [`{EncapsulationKey${parameterSet}#Encapsulate,DecapsulationKey${parameterSet}#Decapsulate}`]: {
    algorithm: "ml-kem",
    parameterSet,
    unlessFileHas: `Key${parameterSet}(`,
  },
});
const hybrid = (parameterSet: string, half: string, curve?: string): Rule => ({
  algorithm: "ml-kem",
  parameterSet,
  components: [half],
  curve,
});

const SHAKE256: Rule = { algorithm: "shake", parameterSet: "256", operation: "digest", reference: true };
const SHA3: Rules = {
  ...Object.assign({}, ...["224", "256", "384", "512"].map((bits) => hashFunctions(`{New,Sum}${bits}`, "sha3", bits))),
  ...hashFunctions("{New{,C}{SHAKE,Shake},SumSHAKE,ShakeSum}128", "shake", "128"),
  "New{,C}{SHAKE,Shake}256": {
    ...SHAKE256,
    then: { Read: { parameters: outputLength(0) }, ReadFull: { handle: 0, parameters: outputLength(1) } },
  },
  SumSHAKE256: { ...SHAKE256, parameters: outputLength(1) },
  ShakeSum256: { ...SHAKE256, parameters: outputLength(0) },
  ...hashFunctions("NewLegacyKeccak256", "keccak", "256"),
  ...hashFunctions("NewLegacyKeccak512", "keccak", "512"),
};

const ED25519: Rules = {
  "{GenerateKey,NewKeyFromSeed}": { algorithm: "ed25519", operation: "keygen", returns: "ed25519.PrivateKey" },
  "{Sign,Verify,VerifyWithOptions,PrivateKey#Sign}": { algorithm: "ed25519", operation: NAME },
};

const ML_DSA: Rules = {
  "MLDSA{44,65,87}": { algorithm: NAME },
  GenerateKey: { algorithm: "ml-dsa", parameters: arg(0), operation: "keygen" },
  "New{Private,Public}Key": { ...keyLoad("ml-dsa"), parameters: arg(0) },
  Verify: { algorithm: "ml-dsa", parameters: arg(0, { keep: true }), operation: "verify" },
  "PrivateKey#Sign{,Deterministic}": {
    algorithm: "ml-dsa",
    parameters: arg("$receiver", { keep: true }),
    operation: "sign",
  },
};

const HPKE: Rules = {
  "MLKEM{768,1024}": { algorithm: NAME },
  MLKEM768X25519: hybrid("768", "x25519"),
  MLKEM768P256: hybrid("768", "ecdh", "P-256"),
  MLKEM1024P384: hybrid("1024", "ecdh", "P-384"),
  "SHAKE{128,256}": { algorithm: NAME },
  DHKEM: { algorithm: "ecdh", curve: arg(0) },
  "NewDHKEM{Private,Public}Key": keyLoad("ecdh"),
  "NewMLKEM{Private,Public}Key": keyLoad("ml-kem"),
  "NewHybrid{Private,Public}Key": { ...keyLoad("ml-kem"), components: ["ecdh"] },
  "{AES128GCM,AES256GCM,ChaCha20Poly1305,HKDFSHA256,HKDFSHA384,HKDFSHA512}": { algorithm: NAME },
};

/** The hash that made a digest, which stays a finding of its own. */
const digestAt = (position: number): Rule["components"] => [
  arg(position, { decoder: "hash", keep: true, nearby: true }),
];

export const standardLibrary: Library = {
  id: "go-crypto",
  name: "Go standard library",
  modules: {
    crypto: packages({
      "": {
        "Signer#Sign": {
          algorithm: arg("$receiver", { keep: true }),
          components: [hash("2|2.Hash")],
          ...SIGNATURE,
          operation: "sign",
        },
        SignMessage: {
          algorithm: arg(0, { keep: true }),
          components: [hash("3|3.Hash")],
          ...SIGNATURE,
          operation: "sign",
        },
        "SignerOpts#HashFunc": { part: true, returns: "Hash" },
        "Hash#New": { algorithm: arg("$receiver"), purpose: "hash", operation: "digest", needs: "Hash" },
        "{MD4,MD5,SHA1,SHA224,SHA256,SHA384,SHA512,SHA512_224,SHA512_256,SHA3_{224,256,384,512},RIPEMD160,BLAKE2s_256,BLAKE2b_{256,384,512}}.New":
          {
            algorithm: arg("$owner"),
            reference: true,
          },
      },
      md5: hashFunctions("{New,Sum}", "md5"),
      sha1: hashFunctions("{New,Sum}", "sha1"),
      sha256: { ...hashFunctions("{New,Sum256}", "sha256"), ...hashFunctions("{New,Sum}224", "sha224") },
      sha512: {
        ...hashFunctions("{New,Sum512}", "sha512"),
        ...hashFunctions("{New,Sum}384", "sha384"),
        ...hashFunctions("{New,Sum}512_224", "sha512", "224"),
        ...hashFunctions("{New,Sum}512_256", "sha512", "256"),
      },
      sha3: SHA3,
      hmac: { New: { algorithm: "hmac", components: [hash(0)], operation: "tag" } },
      hkdf: {
        Key: { algorithm: "hkdf", components: [hash(0)], bytes: arg(4) },
        "{Extract,Expand}": { algorithm: "hkdf", components: [hash(0)] },
      },
      pbkdf2: { Key: { algorithm: "pbkdf2", components: [hash(0)], bytes: arg(4) } },
      rand: { "{Read,Int,Prime,Text,Reader.Read}": RANDOM },

      aes: { NewCipher: { ...blockCipher("aes"), keySize: sizeOfKey(0) } },
      des: { NewCipher: blockCipher("des"), NewTripleDESCipher: blockCipher("3des") },
      rc4: { NewCipher: { algorithm: "rc4" } },
      cipher: Object.fromEntries(
        Object.entries(MODE_CONSTRUCTORS).map(([names, mode]) => [
          names,
          { algorithm: arg(0, { keep: true }), mode, purpose: "encryption" },
        ]),
      ),

      rsa: {
        GenerateKey: { algorithm: "rsa", keySize: arg(1), operation: "keygen" },
        GenerateMultiPrimeKey: { algorithm: "rsa", keySize: arg(2), operation: "keygen" },
        SignPKCS1v15: rsa("pkcs1v15", SIGNATURE, "sign", 2),
        VerifyPKCS1v15: rsa("pkcs1v15", SIGNATURE, "verify", 1),
        SignPSS: rsa("pss", SIGNATURE, "sign", 2),
        VerifyPSS: rsa("pss", SIGNATURE, "verify", 1),
        EncryptOAEP: rsa("oaep", ENCRYPTION, "encrypt", 0),
        DecryptOAEP: rsa("oaep", ENCRYPTION, "decrypt", 0),
        EncryptOAEPWithOptions: rsa("oaep", ENCRYPTION, "encrypt", "3.Hash"),
        OAEPOptions: rsa("oaep", ENCRYPTION, undefined, "Hash"),
        EncryptPKCS1v15: rsa("pkcs1v15", ENCRYPTION, "encrypt"),
        "DecryptPKCS1v15{,SessionKey}": rsa("pkcs1v15", ENCRYPTION, "decrypt"),
        "PrivateKey#Sign": {
          algorithm: "rsa",
          parameters: arg(2, { decoder: "padding", map: { PSSOptions: { padding: "pss" } }, keep: true }),
          components: [hash("2|2.Hash")],
          ...SIGNATURE,
          operation: "sign",
        },
        "PrivateKey#Decrypt": { algorithm: "rsa", parameters: arg(2), ...ENCRYPTION, operation: "decrypt" },
        PublicKey: { ...keyLoad("rsa"), when: withField("N") },
      },
      dsa: {
        GenerateParameters: {
          algorithm: "dsa",
          keySize: arg(2, { map: { L1024N160: 1024, L2048N224: 2048, L2048N256: 2048, L3072N256: 3072 } }),
          operation: "keygen",
        },
        GenerateKey: { algorithm: "dsa", operation: "keygen" },
        "{Sign,Verify}": { algorithm: "dsa", operation: NAME },
      },
      elliptic: {
        "{P224,P256,P384,P521}": { algorithm: "ec", curve: NAME },
        GenerateKey: { algorithm: "ec", curve: arg(0), operation: "keygen" },
        "Unmarshal{,Compressed}": { ...keyLoad("ec"), curve: arg(0) },
      },
      ecdsa: {
        GenerateKey: { algorithm: "ecdsa", curve: arg(0), operation: "keygen" },
        "Sign{,ASN1}": { algorithm: "ecdsa", curve: curveOfKey(1), components: digestAt(2), operation: "sign" },
        "Verify{,ASN1}": { algorithm: "ecdsa", curve: curveOfKey(0), components: digestAt(1), operation: "verify" },
        "PrivateKey#Sign": { algorithm: "ecdsa", operation: "sign" },
        "Parse{RawPrivateKey,UncompressedPublicKey}": { ...keyLoad("ecdsa"), curve: arg(0) },
        PublicKey: { ...keyLoad("ecdsa"), curve: arg("Curve"), when: withField("Curve|X") },
      },
      ecdh: {
        "{P256,P384,P521}": { algorithm: "ecdh", curve: NAME },
        X25519: { algorithm: "x25519" },
        "{Curve#{GenerateKey,NewPrivateKey},PrivateKey#ECDH}": {
          algorithm: "ecdh",
          curve: arg("$receiver", { keep: true }),
        },
      },
      ed25519: ED25519,
      mlkem: { ...mlKem("768"), ...mlKem("1024") },
      hpke: HPKE,
      mldsa: ML_DSA,
    }),
    "golang.org/x/crypto": packages({ sha3: SHA3, ed25519: ED25519 }),
    "filippo.io": packages({ hpke: HPKE, mldsa: ML_DSA }),
    io: { "{ReadFull,ReadAtLeast,LimitReader}": drawsAt(0), CopyN: drawsAt(1) },
    "encoding/binary": { Read: drawsAt(0) },
    bufio: { "NewReader{,Size}": drawsAt(0) },
  },
};
