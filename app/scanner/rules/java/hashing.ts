import { arg, type Library, type Rule } from "../schema";
import { digestLength } from "../shapes";

const SHAS = "{,1,256,384,512,512_224,512_256,3_224,3_256,3_384,3_512}";
const digestByName: Rule = { algorithm: arg("$name", { strip: "^get|Hex$" }), operation: "digest" };
const crypt = (hash: string): Rule => ({ algorithm: "crypt", components: [hash], operation: "keyderive" });

export const commonsCodec: Library = {
  id: "commons-codec",
  name: "Apache Commons Codec",
  modules: {
    "org.apache.commons.codec.digest": {
      [`DigestUtils.{{md{2,5},sha${SHAS}}{,Hex},get{Md{2,5},Sha${SHAS}}Digest}`]: digestByName,
      "DigestUtils.{shake128_256{,Hex},getShake128_256Digest}": { algorithm: "shake", parameterSet: "128" },
      "DigestUtils.{shake256_512{,Hex},getShake256_512Digest}": { algorithm: "shake", parameterSet: "256" },
      "DigestUtils{,.getDigest}": { algorithm: arg(0), purpose: "hash", operation: "digest" },
      "HmacUtils.{hmac{Md5,Sha1,Sha256,Sha384,Sha512}{,Hex},getHmac{Md5,Sha1,Sha256,Sha384,Sha512}}": {
        ...digestByName,
        operation: "tag",
      },
      "HmacUtils{,.getInitializedMac}": { algorithm: arg(0, { otherwise: "hmac" }), operation: "tag" },
      "Blake3.{hash,initHash,keyedHash,initKeyedHash,initKeyDerivationFunction}": {
        algorithm: "blake3",
        then: { doFinalize: { parameters: digestLength(0) } },
        operation: "digest",
      },
      "Md5Crypt.{md5Crypt,apr1Crypt}": crypt("md5"),
      "Sha2Crypt.sha256Crypt": crypt("sha256"),
      "Sha2Crypt.sha512Crypt": crypt("sha512"),
      "UnixCrypt.crypt": crypt("des"),
      "Crypt.crypt": [
        { ...crypt("sha512"), arity: 1 },
        { algorithm: "crypt", arity: 2 },
      ],
    },
  },
};

export const guava: Library = {
  id: "guava",
  name: "Guava",
  modules: {
    "com.google.common.hash": {
      "Hashing.{md5,sha1,sha256,sha384,sha512}": digestByName,
      "Hashing.{hmac{Md5,Sha1,Sha256,Sha512}}": { ...digestByName, operation: "tag" },
      "Hashing.sipHash24": { algorithm: "siphash", operation: "tag" },
    },
  },
};

export const okio: Library = {
  id: "okio",
  name: "Okio",
  modules: {
    okio: {
      "{*#,HashingSink.,HashingSource.}{md5,sha1,sha256,sha512}": digestByName,
      "{*#,HashingSink.,HashingSource.}hmac{Sha1,Sha256,Sha512}": { ...digestByName, operation: "tag" },
    },
  },
};

export const hashHelpers: Library = {
  id: "hash-helpers",
  name: ["KotlinCrypto", "cryptohash", "Sa-Token", "AWS SDK"],
  modules: {
    "org.kotlincrypto": {
      "hash.{md.MD5,sha1.SHA1,sha2.SHA{224,256,384,512},sha3.{SHA3_,Keccak}{224,256,384,512}}": digestByName,
      "macs.hmac.{md.HmacMD5,sha1.HmacSHA1,sha2.HmacSHA{224,256,384,512}}": { ...digestByName, operation: "tag" },
    },
    "com.appmattus.crypto": {
      "Algorithm.{MD5,SHA_{1,224,256,384,512}}.{createDigest,hash}": { algorithm: arg("$owner"), operation: "digest" },
    },
    "cn.dev33.satoken.secure": {
      "SaSecureUtil.{md5,sha1,sha256,sha384,sha512,md5BySalt,sha256BySalt}": {
        algorithm: arg("$name", { strip: "BySalt" }),
        operation: "digest",
      },
      "SaSecureUtil.aes{En,De}crypt": { algorithm: "aes", operation: arg("$name") },
      "SaSecureUtil.rsa{En,De}cryptBy{Public,Private}": { algorithm: "rsa" },
      "SaSecureUtil.rsaGenerateKeyPair": { algorithm: "rsa", operation: "keygen" },
      "BCrypt.{hashpw,checkpw}": { algorithm: "bcrypt", operation: "keyderive" },
    },
    "{com.amazonaws.util,software.amazon.awssdk.utils}": {
      "Md5Utils.{computeMD5Hash,md5AsBase64}": { algorithm: "md5", operation: "digest" },
    },
  },
};
