import { arg, type Library, type Rule } from "../schema";
import { googleKmsCalls } from "../services";
import { KEY_LOAD, RANDOM } from "../shapes";

const spec = (from: string): Rule => ({ algorithm: arg(from, { decoder: "kms-key-spec" }), onlyIfKnown: true });

export const cloudKms: Library = {
  id: "cloud-kms",
  name: ["AWS KMS", "Azure Key Vault and Google Cloud KMS"],
  modules: {
    "github.com/aws/aws-sdk-go{,-v2}/service/kms": {
      CreateKeyInput: {
        algorithm: arg("KeySpec|CustomerMasterKeySpec", { decoder: "kms-key-spec", default: "SYMMETRIC_DEFAULT" }),
        operation: "keygen",
      },
      "GenerateDataKey{,Pair}{,WithoutPlaintext}Input": {
        algorithm: arg("KeySpec|KeyPairSpec", { decoder: "kms-key-spec", default: "AES" }),
        keySize: arg("NumberOfBytes", { unit: "bytes" }),
        operation: "keygen",
      },
      "{Sign,Verify}Input": { ...spec("SigningAlgorithm"), purpose: "signature", onlyIfKnown: false },
      "{Encrypt,Decrypt}Input": {
        algorithm: arg("EncryptionAlgorithm", { decoder: "kms-key-spec", default: "SYMMETRIC_DEFAULT" }),
        purpose: "encryption",
      },
      ReEncryptInput: {
        algorithm: arg("DestinationEncryptionAlgorithm", { decoder: "kms-key-spec", default: "SYMMETRIC_DEFAULT" }),
        purpose: "encryption",
      },
      "{Generate,Verify}MacInput": { algorithm: arg("MacAlgorithm", { decoder: "kms-key-spec", otherwise: "hmac" }) },
      DeriveSharedSecretInput: { algorithm: "ecdh", operation: "keyderive" },
      GetParametersForImportInput: { ...spec("WrappingAlgorithm"), purpose: "key-establishment" },
      GenerateRandomInput: RANDOM,
      GetPublicKeyInput: KEY_LOAD,
    },
    "github.com/Azure/azure-sdk-for-go/sdk{,/security}/keyvault/azkeys": {
      CreateKeyParameters: {
        ...spec("Kty"),
        keySize: arg("KeySize"),
        curve: arg("Curve", { strip: "^(JSONWebKey)?CurveName" }),
        operation: "keygen",
      },
      "{Sign,Verify,KeyOperation}Parameters": {
        algorithm: arg("Algorithm", {
          decoder: ["jose", "kms-key-spec"],
          strip: "^(JSONWebKey)?(Signature|Encryption)Algorithm|PAD$",
        }),
      },
    },
    "{cloud.google.com/go/kms/apiv1/kmspb,google.golang.org/genproto/googleapis/cloud/kms}": {
      ...googleKmsCalls((operation) => `${operation}Request`),
      CryptoKeyVersionTemplate: { ...spec("Algorithm"), operation: "keygen" },
    },
  },
};
