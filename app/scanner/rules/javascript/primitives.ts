import { VERIFY } from "../idioms";
import { arg, NAME, type Library } from "../schema";
import { jose, KEY_LOAD, keyLoad, NACL_BOX, NACL_SECRETBOX, RANDOM, randomBytes, sizeOfKey } from "../shapes";

export const primitives: Library = {
  id: "primitives",
  name: [
    "aes-js",
    "SJCL",
    "sm-crypto",
    "scrypt-js",
    "pbkdf2",
    "randombytes",
    "Expo Crypto",
    "Oslo",
    "Cryptr",
    "eciesjs",
    "eccrypto",
    "mlkem",
    "age",
    "Fernet",
    "crypt packages and similar",
  ],
  modules: {
    "{aes-js,aesjs}": {
      "ModeOfOperation.{ecb,cbc,cfb,ofb,ctr}": { algorithm: "aes", mode: NAME, keySize: sizeOfKey(0) },
    },
    sjcl: {
      "{encrypt,decrypt,cipher.aes}": { algorithm: "aes" },
      "hash.{sha1,sha256,sha512,ripemd160}.hash": { algorithm: arg("$owner") },
      "hash.{sha1,sha256,sha512}": { algorithm: NAME },
      "misc.hmac": { algorithm: "hmac", components: [arg(1, { default: "sha256" })] },
      "misc.pbkdf2": { algorithm: "pbkdf2", components: [arg(4, { default: "sha256" })] },
      "random.randomWords": RANDOM,
    },
    "sm-crypto": {
      "sm2.{generateKeyPairHex,doEncrypt,doDecrypt,doSignature,doVerifySignature}": { algorithm: "sm2" },
      sm3: { algorithm: "sm3" },
      "sm4.{encrypt,decrypt}": { algorithm: "sm4", mode: arg("2.mode", { default: "ecb" }) },
    },
    "scrypt-js": { "{scrypt,syncScrypt}": { algorithm: "scrypt", bytes: arg(5) } },
    pbkdf2: { "pbkdf2{,Sync}": { algorithm: "pbkdf2", components: [arg(4, { default: "sha1" })], bytes: arg(3) } },
    "@phc/pbkdf2": {
      hash: { algorithm: "pbkdf2", components: [arg("1.digest", { default: "sha512" })] },
      verify: { algorithm: "pbkdf2" },
    },
    "crypto-random-string": { "{,cryptoRandomStringAsync}": RANDOM },
    "fast-srp-hap": { "Srp{Server,Client}": { algorithm: "srp" } },
    unixcrypt: { "{encrypt,verify}": { algorithm: "crypt", purpose: "kdf" } },
    "unix-crypt-td-js": { "": { algorithm: "crypt", components: ["des"], purpose: "kdf" } },
    fernet: { Token: { algorithm: "aes", keySize: 128, mode: "cbc", components: ["hmac", "sha256"] } },
    "uid-safe": { "{,sync}": RANDOM },
    // A global setting chooses the curve.
    eciesjs: { "{encrypt,decrypt}": { algorithm: "ecies" } },
    "libsignal/src/curve": {
      "{generateKeyPair,calculateAgreement}": { algorithm: "x25519" },
      // XEdDSA: Ed25519 signatures made with an X25519 key.
      "{calculate,verify}Signature": { algorithm: "ed25519" },
    },
    "libsignal/src/crypto": {
      "{encrypt,decrypt}": { algorithm: "aes", keySize: 256, mode: "cbc" },
      "{calculate,verify}MAC": { algorithm: "hmac", components: ["sha256"] },
      deriveSecrets: { algorithm: "hkdf", components: ["sha256"] },
    },
    // The operating system chooses the cipher.
    "electron.safeStorage": { "{en,de}cryptString": { algorithm: "unknown", purpose: "encryption", operation: NAME } },
    "simple-encryptor": { "{,createEncryptor}": { algorithm: "aes", keySize: 256, mode: "cbc" } },
    "@47ng/cloak": { "{en,de}cryptString{,Sync}": { algorithm: "aes", keySize: 256, mode: "gcm", operation: NAME } },
    "{conf,electron-store}": {
      "": {
        algorithm: arg("0.encryptionAlgorithm", { default: "aes-256-cbc" }),
        when: { from: "0.encryptionKey", is: ["$present"] },
        needs: "encryptionKey",
      },
    },
    "secure-password": { "": { algorithm: "argon2" } },
    "scrypt-kdf": { "{kdf,verify}": { algorithm: "scrypt" } },
    "secure-random": { "{,random{Array,Uint8Array,Buffer}}": randomBytes(arg(0)) },
    "secure-random-password": { "random{Password,String}": RANDOM },
    "csrf-sync": { csrfSync: RANDOM },
    "{eccrypto,@toruslabs/eccrypto}": {
      generatePrivate: { algorithm: "ec", curve: "secp256k1", operation: "keygen" },
      "{sign,verify}": { algorithm: "ecdsa", curve: "secp256k1", operation: NAME },
      derive: { algorithm: "ecdh", curve: "secp256k1" },
      "{encrypt,decrypt}": { algorithm: "ecies", curve: "secp256k1", operation: NAME },
    },
    "@stablelib/nacl": {
      "{box,openBox,precomputeSharedKey}": NACL_BOX,
      "{secretBox,openSecretBox}": NACL_SECRETBOX,
      generateKeyPair: { algorithm: "x25519", operation: "keygen" },
    },
    "{mlkem,crystals-kyber-js}": { "{,create}MlKem{512,768,1024}": { algorithm: arg("$name", { strip: "^create" }) } },
    cryptr: { "": { algorithm: "aes", keySize: 256 } },
    "@hpke/{core,dhkem-x25519,dhkem-x448}": {
      "Dhkem{P256HkdfSha256,P384HkdfSha384,P521HkdfSha512}": {
        algorithm: "ecdh",
        curve: arg("$name", { strip: "Dhkem|Hkdf.*" }),
      },
      "Dhkem{X25519HkdfSha256,X448HkdfSha512}": { algorithm: arg("$name", { strip: "Dhkem|Hkdf.*" }) },
      "{Aes{128,256}Gcm,HkdfSha{256,384,512}}": { algorithm: NAME },
    },
    "@panva/hkdf": { "{,hkdf}": { algorithm: "hkdf", components: [arg(0)], bytes: arg(4) } },
    "futoin-hkdf": { "": { algorithm: "hkdf", components: [arg("2.hash", { default: "sha256" })], bytes: arg(1) } },
    "@hapi/cryptiles": { "random{String,AlphanumString,Digits,Bits}": RANDOM },
    "generate-password": { "generate{,Multiple}": RANDOM },
    "apache-crypt": { "": { algorithm: "crypt", components: ["des"], purpose: "kdf" } },
    "age-encryption": {
      generateX25519Identity: { algorithm: "x25519", operation: "keygen" },
      generateHybridIdentity: { algorithm: "ml-kem", parameterSet: "768", components: ["x25519"], operation: "keygen" },
      generateIdentity: { ...KEY_LOAD, operation: "keygen" },
      // The recipients choose the algorithm.
      "{En,De}crypter": { algorithm: "unknown", purpose: "encryption" },
    },
    "password-hash": {
      generate: { algorithm: "hmac", components: [arg("1.algorithm", { default: "sha1" })] },
      verify: { algorithm: "hmac" },
    },
    randombytes: { "": randomBytes(arg(0)) },
    "expo-crypto": {
      "{digest,digestStringAsync}": { algorithm: arg(0), purpose: "hash" },
      "getRandomBytes{,Async}": randomBytes(arg(0)),
      "{getRandomValues,randomUUID}": RANDOM,
    },
    oslo: {
      "password.{Argon2id,Scrypt,Bcrypt}": { algorithm: NAME },
      "crypto.HMAC": { algorithm: "hmac", components: [arg(0)] },
      "crypto.{random,generateRandom{Integer,String}}": RANDOM,
      "jwt.{create,validate}JWT": { algorithm: jose(0) },
    },
    "@oslojs/crypto": {
      "{sha1.sha1,sha2.sha{224,256,384,512},sha3.sha3_{224,256,384,512}}": { algorithm: NAME },
      "hmac.hmac": { algorithm: "hmac", components: [arg(0)] },
      "ecdsa.verifyECDSASignature": { algorithm: "ecdsa", ...VERIFY },
      "ecdsa.decode{SEC1,PKIXECDSA}PublicKey": keyLoad("ecdsa"),
      "rsa.verifyRSASSAPKCS1v15Signature": { algorithm: "rsa", padding: "pkcs1v15", ...VERIFY },
      "rsa.verifyRSASSAPSSSignature": { algorithm: "rsa", padding: "pss", ...VERIFY },
      "rsa.decode{PKCS1,PKIX}RSAPublicKey": keyLoad("rsa"),
    },
  },
};
