import { arg, NAME, type Library, type Read } from "../schema";
import { KEY_LOAD, RANDOM } from "../shapes";

const spec = (from: string, more?: Partial<Read>): Read => arg(from, { decoder: "kms-key-spec", ...more });

export const cloudKms: Library = {
  id: "php-kms",
  name: "Cloud KMS SDKs",
  modules: {
    "Aws.Kms": {
      "KmsClient#createKey": {
        algorithm: spec("0.KeySpec|0.CustomerMasterKeySpec", { default: "SYMMETRIC_DEFAULT" }),
        operation: "keygen",
      },
      "KmsClient#generateDataKey{,WithoutPlaintext}": {
        algorithm: spec("0.KeySpec"),
        operation: "keygen",
        onlyIfKnown: true,
      },
      "KmsClient#generateDataKeyPair{,WithoutPlaintext}": { algorithm: spec("0.KeyPairSpec"), operation: "keygen" },
      "KmsClient#{sign,verify}": { algorithm: spec("0.SigningAlgorithm"), purpose: "signature", operation: NAME },
      "KmsClient#{encrypt,decrypt}": {
        algorithm: spec("0.EncryptionAlgorithm", { default: "SYMMETRIC_DEFAULT" }),
        purpose: "encryption",
        operation: NAME,
      },
      "KmsClient#reEncrypt": {
        algorithm: spec("0.DestinationEncryptionAlgorithm", { default: "SYMMETRIC_DEFAULT" }),
        purpose: "encryption",
      },
      "KmsClient#getParametersForImport": {
        algorithm: spec("0.WrappingAlgorithm"),
        parameters: spec("0.WrappingKeySpec"),
      },
      "KmsClient#generateRandom": RANDOM,
      "KmsClient#getPublicKey": KEY_LOAD,
      "KmsClient#deriveSharedSecret": { algorithm: "ecdh", operation: "keyderive" },
      "KmsClient#{generateMac,verifyMac}": { algorithm: spec("0.MacAlgorithm"), purpose: "mac", operation: "tag" },
    },
    "Google.Cloud.Kms.V1.CryptoKeyVersion": {
      "CryptoKeyVersionAlgorithm.*": { algorithm: spec("$name"), reference: true, onlyIfKnown: true },
    },
  },
};
