import { arg, type Library, type Rule } from "../schema";
import { RANDOM } from "../shapes";

const SUITES = "ALG_AES_{128,192,256}_GCM_*";
/** A suite that signs each message is two uses. */
const signature: Rule = { algorithm: "ecdsa", curve: arg("$name", { strip: ".*ECDSA_" }), reference: true };
const cipher: Rule = {
  algorithm: arg("$name", { strip: "^ALG_|_IV12_TAG16|_NO_KDF|_COMMIT_KEY|_ECDSA.*" }),
  reference: true,
};

const OFFICE_MODES = { agile: "AES-128-CBC", standard: "AES-128-ECB", binaryRC4: "RC4", cryptoAPI: "RC4" };

export const containers: Library = {
  id: "containers",
  name: ["AWS Encryption SDK", "Zip4j", "Apache POI", "Commons Crypto"],
  modules: {
    "org.apache.commons.crypto": {
      "{utils.Utils.getCipherInstance,cipher.CryptoCipherFactory.getCryptoCipher,stream.Crypto{In,Out}putStream}": {
        algorithm: arg(0, { decoder: "jca-cipher" }),
        purpose: "encryption",
      },
      "stream.CtrCrypto{In,Out}putStream": { algorithm: "aes", mode: "ctr" },
      "random.CryptoRandomFactory.getCryptoRandom": RANDOM,
    },
    "com.amazonaws.encryptionsdk": {
      [`CryptoAlgorithm.${SUITES}`]: cipher,
      "CryptoAlgorithm.ALG_AES_{128_GCM_IV12_TAG16_HKDF_SHA256_ECDSA_P256,{{192,256}_GCM_IV12_TAG16_HKDF_SHA384,256_GCM_HKDF_SHA512_COMMIT_KEY}_ECDSA_P384}":
        [cipher, signature],
      // Every default suite encrypts in this way, and signs.
      "AwsCrypto{,.standard,.builder}": [
        { algorithm: "aes", keySize: 256, mode: "gcm", unlessFileHas: "EncryptionAlgorithm(" },
        { algorithm: "ecdsa", curve: "P-384", unlessFileHas: "EncryptionAlgorithm(" },
      ],
    },
    "org.apache.poi.poifs.crypt": {
      EncryptionInfo: [
        { algorithm: arg(0, { map: OFFICE_MODES }), arity: 1, onlyIfKnown: true },
        { algorithm: arg(1, { map: { des3: "3DES", des3_112: "3DES" } }), mode: arg(5), arity: 6 },
      ],
      "Decryptor.getInstance": { algorithm: "unknown", purpose: "encryption", operation: "decrypt" },
    },
    "net.lingala.zip4j.model": {
      ZipParameters: {
        onlyIfKnown: true,
        then: {
          setEncryptionMethod: { algorithm: arg(0, { map: { AES: { algorithm: "aes", mode: "ctr" }, NONE: null } }) },
          setAesKeyStrength: {
            keySize: arg(0, { map: { KEY_STRENGTH_128: 128, KEY_STRENGTH_192: 192, KEY_STRENGTH_256: 256 } }),
          },
        },
        defaults: { keySize: 256 },
      },
      "enums.EncryptionMethod.ZIP_STANDARD": {
        algorithm: "unknown",
        purpose: "encryption",
        note: "ZipCrypto falls to a known-plaintext attack",
        reference: true,
      },
    },
  },
};
