import { arg, NAME, type Library } from "../schema";
import { digestLength, outputLength, randomBytes } from "../shapes";

const OWNER = arg("$owner");
const HASHES =
  "{md5,sha1,ripemd160,sha224,sha256,sha384,sha512,sha512_224,sha512_256,sha3_{224,256,384,512},keccak_{224,256,384,512},{,c}shake128,kmac{128,256}}";
const HASH_MODULES =
  "{sha1,sha2,sha256,sha512,sha3,sha3-addons,legacy,ripemd160,blake2,blake2b,blake2s,blake3,webcrypto}";

export const nobleHashes: Library = {
  id: "noble-hashes",
  name: ["@noble/hashes", "ethereum-cryptography"],
  modules: {
    [`@noble/hashes/${HASH_MODULES}`]: {
      [HASHES]: { algorithm: NAME, reference: true },
      "{blake2b,blake2s,blake3}": { algorithm: NAME, parameters: digestLength("1.dkLen"), reference: true },
      "{blake2b,blake2s,blake3}.create": { algorithm: OWNER, parameters: digestLength("0.dkLen") },
      "{,c}shake256": { algorithm: NAME, parameters: outputLength("1.dkLen"), reference: true },
      "{,c}shake256.create": {
        algorithm: OWNER,
        parameters: outputLength("0.dkLen"),
        then: { xof: { parameters: outputLength(0) } },
      },
      [`${HASHES}.create`]: { algorithm: OWNER },
    },
    "ethereum-cryptography": {
      "{sha256.sha256,sha512.sha512,ripemd160.ripemd160,blake2b.blake2b,keccak.keccak{224,256,384,512}}": {
        algorithm: NAME,
      },
      "pbkdf2.pbkdf2{,Sync}": { algorithm: "pbkdf2", components: [arg(4)] },
      "scrypt.scrypt{,Sync}": { algorithm: "scrypt" },
      "random.getRandomBytes{,Sync}": randomBytes(arg(0)),
    },
    "@noble/hashes": {
      "{hmac,webcrypto}.hmac{,.create}": { algorithm: "hmac", components: [arg(0)] },
      "{hkdf,webcrypto}.hkdf": { algorithm: "hkdf", components: [arg(0)], bytes: arg(4) },
      "hkdf.{extract,expand}": { algorithm: "hkdf", components: [arg(0)] },
      "{pbkdf2,webcrypto}.pbkdf2{,Async}": { algorithm: "pbkdf2", components: [arg(0)], bytes: arg("3.dkLen") },
      "scrypt.scrypt{,Async}": { algorithm: "scrypt", bytes: arg("2.dkLen") },
      "{sha3.shake128_32,sha3-addons.turboshake128}": { algorithm: "shake", parameterSet: "128" },
      "{sha3.shake256_64,sha3-addons.turboshake256}": { algorithm: "shake", parameterSet: "256" },
      "sha3-addons.{tuple,parallel}hash128{,xof}": { algorithm: "shake", parameterSet: "128" },
      "sha3-addons.{tuple,parallel}hash256{,xof}": { algorithm: "shake", parameterSet: "256" },
      "sha3-addons.kmac{128,256}xof": { algorithm: arg("$name", { strip: "xof" }) },
      "argon2.argon2{d,i,id}": { algorithm: NAME },
      "argon2.argon2{d,i,id}Async": { algorithm: "argon2" },
      "utils.randomBytes": randomBytes(arg(0, { default: 32 })),
    },
  },
};
