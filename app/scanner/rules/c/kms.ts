import { arg, NAME, type Library, type Rule } from "../schema";
import { RANDOM } from "../shapes";

const SCHEME: Rule = { algorithm: arg(0, { decoder: "kms-key-spec" }) };
const SYMMETRIC = { algorithm: "aes", keySize: 256, mode: "gcm" };

export const kms: Library = {
  id: "aws-kms",
  name: "AWS SDK for C++ (KMS)",
  modules: {
    "Aws.KMS.Model": {
      "{CreateKey,GenerateDataKey{,Pair}{,WithoutPlaintext}}Request#{Set,With}{Key,KeyPair,CustomerMasterKey}Spec": {
        algorithm: arg(0, { decoder: "kms-key-spec" }),
        operation: "keygen",
      },
      "{Sign,Verify}Request#{Set,With}SigningAlgorithm": SCHEME,
      "{En,De}cryptRequest#{Set,With}EncryptionAlgorithm": SCHEME,
      "ReEncryptRequest#{Set,With}{Source,Destination}EncryptionAlgorithm": SCHEME,
      "{Generate,Verify}MacRequest#{Set,With}MacAlgorithm": SCHEME,
      "DeriveSharedSecretRequest#{Set,With}KeyAgreementAlgorithm": SCHEME,
      "GetParametersForImportRequest#{Set,With}WrappingAlgorithm": SCHEME,
      // A request that names nothing means `SYMMETRIC_DEFAULT`.
      "{En,De}cryptRequest": { defaults: SYMMETRIC, operation: NAME, unlessFileHas: "EncryptionAlgorithm" },
      CreateKeyRequest: { defaults: SYMMETRIC, operation: "keygen", unlessFileHas: "KeySpec" },
      GenerateRandomRequest: RANDOM,
    },
  },
};
