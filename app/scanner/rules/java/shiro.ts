import { arg, NAME, type Library } from "../schema";
import { keyLoad, RANDOM, sizeOfKey } from "../shapes";

export const shiro: Library = {
  id: "shiro",
  name: "Apache Shiro",
  modules: {
    "org.apache.shiro": {
      "crypto.hash.{Md2,Md5,Sha1,Sha256,Sha384,Sha512}Hash": { algorithm: NAME, operation: "digest" },
      "crypto.hash.SimpleHash": { algorithm: arg(0), purpose: "hash", operation: "digest" },
      "authc.credential.HashedCredentialsMatcher": {
        algorithm: arg(0),
        purpose: "kdf",
        then: { setHashAlgorithmName: { algorithm: arg(0) } },
      },
      "crypto.hash.DefaultHashService#setHashAlgorithmName": { algorithm: arg(0), purpose: "kdf" },
      "authc.credential.{Md2,Md5,Sha1,Sha256,Sha384,Sha512}CredentialsMatcher": {
        algorithm: arg("$name", { strip: "Credentials.*" }),
        purpose: "kdf",
      },
      "authc.credential.DefaultPasswordService": {
        algorithm: "unknown",
        purpose: "kdf",
        note: "Argon2 from version 2, and SHA-256 before",
        unlessFileHas: "setHashService",
      },
      "*#setCipherKey": { ...keyLoad("aes"), keySize: sizeOfKey(0) },
      "crypto{,.cipher}.AesCipherService": { algorithm: "aes", then: { setKeySize: { keySize: arg(0) } } },
      "crypto{,.cipher}.BlowfishCipherService": { algorithm: "blowfish" },
      "crypto.SecureRandomNumberGenerator": RANDOM,
    },
  },
};
