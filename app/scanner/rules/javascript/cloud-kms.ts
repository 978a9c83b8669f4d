import { arg, type Library, type Rule } from "../schema";
import { RANDOM } from "../shapes";

const spec = (from: string, fallback?: string): Rule => ({
  algorithm: arg(from, { decoder: "kms-key-spec", default: fallback }),
});
const NEW_KEY: Rule = {
  algorithm: arg("0.KeySpec|0.CustomerMasterKeySpec", { decoder: "kms-key-spec", default: "SYMMETRIC_DEFAULT" }),
  parameters: arg("0.KeyUsage", {
    map: { SIGN_VERIFY: { purpose: "signature" }, KEY_AGREEMENT: { purpose: "key-establishment" } },
  }),
  operation: "keygen",
};

export const cloudKms: Library = {
  id: "cloud-kms",
  name: ["AWS KMS", "Azure Key Vault and Google Cloud KMS"],
  modules: {
    "{@aws-sdk/client-kms,aws-sdk}": {
      "{CreateKeyCommand,KMS#createKey}": NEW_KEY,
      "{GenerateDataKey{,Pair}{,WithoutPlaintext}Command,KMS#generateDataKey{,Pair}}": {
        ...spec("0.KeySpec|0.KeyPairSpec"),
        operation: "keygen",
      },
      "{SignCommand,VerifyCommand,KMS#sign,KMS#verify}": { ...spec("0.SigningAlgorithm"), purpose: "signature" },
      // An asymmetric key must be given its algorithm, so an absent one means a symmetric key.
      "{EncryptCommand,DecryptCommand,KMS#encrypt,KMS#decrypt}": spec("0.EncryptionAlgorithm", "SYMMETRIC_DEFAULT"),
      "{ReEncryptCommand,KMS#reEncrypt}": spec("0.DestinationEncryptionAlgorithm", "SYMMETRIC_DEFAULT"),
      "{{Generate,Verify}MacCommand,KMS#{generate,verify}Mac}": spec("0.MacAlgorithm"),
      "{DeriveSharedSecretCommand,KMS#deriveSharedSecret}": spec("0.KeyAgreementAlgorithm"),
      "{GetParametersForImportCommand,KMS#getParametersForImport}": {
        ...spec("0.WrappingAlgorithm"),
        parameters: arg("0.WrappingKeySpec", { decoder: "kms-key-spec" }),
      },
      "{GenerateRandomCommand,KMS#generateRandom}": RANDOM,
    },
    "aws-cdk-lib.{aws-kms,aws_kms}": {
      Key: {
        algorithm: arg("2.keySpec", { decoder: "kms-key-spec", default: "SYMMETRIC_DEFAULT" }),
        operation: "keygen",
      },
    },
    "@azure/keyvault-keys": {
      "KeyClient#createRsaKey": { algorithm: "rsa", keySize: arg("1.keySize"), operation: "keygen" },
      "KeyClient#createEcKey": { algorithm: "ec", curve: arg("1.curve"), operation: "keygen" },
      "KeyClient#createOctKey": { algorithm: "aes", keySize: arg("1.keySize"), operation: "keygen" },
      "KeyClient#createKey": { ...spec("1"), keySize: arg("2.keySize"), curve: arg("2.curve"), operation: "keygen" },
      "KeyClient#getRandomBytes": RANDOM,
      "CryptographyClient#{sign,signData,verify,verifyData,encrypt,decrypt,wrapKey,unwrapKey}": {
        algorithm: arg("0|0.algorithm", { decoder: "jose" }),
      },
    },
    "@google-cloud/kms": {
      "*#createCryptoKey": { ...spec("0.cryptoKey.versionTemplate.algorithm"), operation: "keygen" },
      // The key's version, which the call only names, has the algorithm.
      "*#asymmetricSign": { algorithm: "unknown", purpose: "signature", operation: "sign" },
      "*#asymmetricDecrypt": { algorithm: "rsa", padding: "oaep", purpose: "key-establishment", operation: "decrypt" },
      "*#mac{Sign,Verify}": { algorithm: "hmac" },
      "*#raw{En,De}crypt": { algorithm: "aes" },
      "*#generateRandomBytes": RANDOM,
      "KeyManagementServiceClient#{encrypt,decrypt}": { algorithm: "unknown", purpose: "encryption" },
      "KeyManagementServiceClient#decapsulate": { algorithm: "unknown", purpose: "key-establishment" },
    },
  },
};
