import { digestLength, hashLength } from "../shapes";
import { arg, NAME, type Library } from "../schema";

/** Lengths under 256 bits. */
const SHORT_BITS = Object.fromEntries(
  Array.from({ length: 31 }, (_, index) => (index + 1) * 8).map((outputBits) => [outputBits, { outputBits }]),
);

export const hashPackages: Library = {
  id: "hash-packages",
  name: ["md5", "spark-md5", "js-sha256", "sha.js", "hash.js", "hash-wasm", "jsSHA and similar"],
  modules: {
    "{md5,js-md5,js-md5.md5,blueimp-md5,md5-hex,md5.js}": { "": { algorithm: "md5" } },
    "js-md5{,.md5}": {
      "{hex,array,digest,base64,arrayBuffer,create}": { algorithm: "md5" },
      hmac: { algorithm: "hmac", components: ["md5"] },
    },
    "sha256-file": { "": { algorithm: "sha256" } },
    ssri: {
      "from{Data,Stream}": { algorithm: arg("1.algorithms", { default: "sha512" }), purpose: "hash" },
      "{create,integrityStream}": { algorithm: arg("0.algorithms", { default: "sha512" }), purpose: "hash" },
      // The expected value names its own hash.
      "check{Data,Stream}": { algorithm: "unknown", purpose: "hash" },
    },
    "pixl-tools": { digestHex: { algorithm: arg(1, { default: "sha256" }), purpose: "hash", operation: "digest" } },
    rusha: { "{,createHash}": { algorithm: "sha1" } },
    "fast-sha256": {
      "{,hash,Hash}": { algorithm: "sha256" },
      "{hmac,HMAC}": { algorithm: "hmac", components: ["sha256"] },
      "{hkdf,pbkdf2}": { algorithm: NAME, components: ["sha256"] },
    },
    uuid: { v3: { algorithm: "md5" }, v5: { algorithm: "sha1" } },
    "node-object-hash": { "{,hasher}": { algorithm: arg("0.alg", { default: "sha256" }), purpose: "hash" } },
    "md5-file": { "{,sync}": { algorithm: "md5" } },
    "apache-md5": { "": { algorithm: "crypt", components: ["md5"], purpose: "kdf" } },
    evp_bytestokey: { "": { algorithm: "md5", purpose: "kdf" } },
    "js-md4": { "{,hex,array,digest,arrayBuffer,create}": { algorithm: "md4" } },
    "{sha1,js-sha1,js-sha1.sha1}": { "": { algorithm: "sha1" } },
    "object-hash": {
      "": { algorithm: arg("1.algorithm", { default: "sha1", map: { passthrough: null } }), purpose: "hash" },
      "{sha1,keys}": { algorithm: "sha1" },
      "{MD5,keysMD5}": { algorithm: "md5" },
    },
    hasha: {
      "{,async,fromFile{,Sync},hash{,File}{,Sync},hashingStream}": {
        algorithm: arg("1.algorithm", { default: "sha512" }),
        purpose: "hash",
      },
    },
    blakejs: {
      "blake2{b,s}{,Hex}": { algorithm: arg("$name", { strip: "Hex" }), parameters: digestLength(2) },
      "blake2{b,s}Init": { algorithm: arg("$name", { strip: "Init" }), parameters: digestLength(0) },
    },
    "@aws-crypto/sha256-{js,browser,universal}": { Sha256: { algorithm: "sha256", reference: true } },
    "{spark-md5,SparkMD5}{,.ArrayBuffer}": { "{,hash,hashBinary}": { algorithm: "md5" } },
    "ts-md5": { "Md5{,.hashStr,.hashAsciiStr}": { algorithm: "md5" } },
    "js-sha256": {
      "": { algorithm: "sha256" },
      "{sha224,sha256}": { algorithm: NAME },
      "{,sha256.}{create,update,hex,array,digest,arrayBuffer}": { algorithm: "sha256" },
      "{,sha256.}hmac{,.hex,.array,.create}": { algorithm: "hmac", components: ["sha256"] },
    },
    "js-sha512": { "": { algorithm: "sha512" }, "{sha384,sha512,sha512_224,sha512_256}": { algorithm: NAME } },
    "js-sha3": {
      "{{sha3_,keccak,keccak_}{224,256,384,512},shake128}": { algorithm: NAME },
      shake256: { algorithm: NAME, parameters: hashLength(1, SHORT_BITS) },
    },
    "{sha.js,create-hash,digest-stream,jssha,jsSHA,keccak}": {
      "": { algorithm: arg(0, { decoder: "hash" }), purpose: "hash" },
    },
    "create-hmac": { "": { algorithm: "hmac", components: [arg(0)] } },
    "hash.js": {
      "{sha1,sha224,sha256,sha384,sha512,ripemd160}": { algorithm: NAME },
      hmac: { algorithm: "hmac", components: [arg(0)] },
    },
    "hash-wasm": {
      "{md4,md5,sha1,sha224,sha256,sha384,sha512,ripemd160,sm3,whirlpool,bcrypt,scrypt,argon2i,argon2d,argon2id}": {
        algorithm: NAME,
      },
      "{sha3,keccak,blake2b,blake2s,blake3}": { algorithm: NAME, parameterSet: arg(1) },
      "create{SHA3,Keccak,BLAKE2b,BLAKE2s,BLAKE3}": {
        algorithm: arg("$name", { strip: "^create" }),
        parameterSet: arg(0),
      },
      "create*": { algorithm: arg("$match"), onlyIfKnown: true },
      argon2Verify: { algorithm: "argon2" },
      bcryptVerify: { algorithm: "bcrypt" },
      createHMAC: { algorithm: "hmac", components: [arg(0)] },
      pbkdf2: { algorithm: "pbkdf2", components: [arg("0.hashFunction")] },
    },
  },
};
