import { arg, NAME, type Library, type Rule } from "../schema";
import { googleKmsCalls } from "../services";
import { CERTIFICATE_LOAD, KEY_LOAD, RANDOM } from "../shapes";

const spec: Rule = { algorithm: arg(0, { decoder: "kms-key-spec" }), arity: 1 };

const SYMMETRIC_DEFAULT: Rule = { defaults: { algorithm: "aes", keySize: 256, mode: "gcm" } };

export const kms: Library = {
  id: "cloud-kms",
  name: ["AWS KMS", "Azure Key Vault and Google Cloud KMS"],
  modules: {
    // For a request whose type the source leaves out, as `new() { … }` does.
    "Amazon.KeyManagementService": {
      "*#{Key,KeyPair,CustomerMasterKey}Spec": { ...spec, operation: "keygen", onlyIfKnown: true },
      "*#{Signing,Encryption,Mac}Algorithm": { ...spec, onlyIfKnown: true },
    },
    "Amazon.KeyManagementService.Model": {
      "{CreateKey,GenerateDataKey,GenerateDataKeyPair}{,WithoutPlaintext}Request#{Key,KeyPair,CustomerMasterKey}Spec": {
        ...spec,
        operation: "keygen",
      },
      "{Sign,Verify}Request#SigningAlgorithm": { ...spec, purpose: "signature" },
      "{Encrypt,Decrypt}Request#EncryptionAlgorithm": { ...spec, purpose: "encryption" },
      "{Generate,Verify}MacRequest#MacAlgorithm": spec,
      "DeriveSharedSecretRequest#KeyAgreementAlgorithm": spec,
      "ReEncryptRequest#DestinationEncryptionAlgorithm": { ...spec, purpose: "encryption" },
      "GetParametersForImportRequest#WrappingAlgorithm": { ...spec, purpose: "key-establishment" },
      "GenerateDataKey{,WithoutPlaintext}Request#NumberOfBytes": {
        algorithm: "aes",
        keySize: arg(0, { unit: "bytes" }),
        operation: "keygen",
      },
      GenerateRandomRequest: { ...RANDOM, needs: "Amazon" },
      GetPublicKeyRequest: { ...KEY_LOAD, needs: "Amazon" },
      // A request that names nothing means `SYMMETRIC_DEFAULT`.
      "{En,De}cryptRequest": { ...SYMMETRIC_DEFAULT, operation: NAME, unlessFileHas: "EncryptionAlgorithm" },
      CreateKeyRequest: { ...SYMMETRIC_DEFAULT, operation: "keygen", unlessFileHas: "KeySpec" },
    },
    "Azure.Security.KeyVault.Keys": {
      CreateRsaKeyOptions: { algorithm: "rsa", operation: "keygen", then: { KeySize: { keySize: arg(0) } } },
      CreateEcKeyOptions: { algorithm: "ec", operation: "keygen", then: { CurveName: { curve: arg(0) } } },
      CreateOctKeyOptions: { algorithm: "aes", operation: "keygen", then: { KeySize: { keySize: arg(0) } } },
      "KeyClient#GetCryptographyClient": { part: true, returns: "Cryptography.CryptographyClient" },
      "KeyClient#CreateKey{,Async}": { algorithm: arg(1, { decoder: "kms-key-spec" }), operation: "keygen" },
      "Cryptography.CryptographyClient#{Sign,SignData,Verify,VerifyData,Encrypt,Decrypt,WrapKey,UnwrapKey}{,Async}": {
        algorithm: arg("0|algorithm", { decoder: ["jose", "algorithm"], strip: "Pad$" }),
        operation: NAME,
      },
      "Cryptography.{En,De}cryptParameters.{A{128,192,256}{Cbc,CbcPad,Gcm},Rsa15,RsaOaep,RsaOaep256}Parameters": {
        algorithm: arg("$name", { decoder: "jose", strip: "(Pad)?Parameters$" }),
      },
    },
    "Azure.Security.KeyVault.Certificates": {
      "CertificateClient#{Get,Download,Import}Certificate{,Async}": CERTIFICATE_LOAD,
    },
    "Google.Cloud.Kms.V1": {
      "CryptoKeyVersionTemplate#Algorithm": { ...spec, operation: "keygen" },
      "KeyManagementServiceClient.Create{,Async}": { part: true, returns: "KeyManagementServiceClient" },
      ...googleKmsCalls((name) => `KeyManagementServiceClient#${name}{,Async}`),
    },
  },
};
