import { arg, type Library, type Read, type Rule } from "../schema";
import { googleKmsCalls } from "../services";
import { KEY_LOAD, RANDOM } from "../shapes";

const spec = (from: number | string): Read => arg(from, { decoder: "kms-key-spec" });
const constant: Rule = { algorithm: spec("$name"), reference: true, onlyIfKnown: true };
const SPECS =
  "{KeySpec,CustomerMasterKeySpec,DataKeySpec,DataKeyPairSpec,SigningAlgorithmSpec,EncryptionAlgorithmSpec,MacAlgorithmSpec,KeyAgreementAlgorithmSpec,AlgorithmSpec,WrappingKeySpec}";
const KEY_USES = {
  SIGN_VERIFY: { purpose: "signature" },
  KEY_AGREEMENT: { purpose: "key-establishment" },
  ENCRYPT_DECRYPT: { purpose: "encryption" },
} as const;

/** Version 2 of the SDK has builders; version 1 has `with` and `set`. */
function request(operation: Rule["operation"], ...properties: string[]): Rule {
  const names = properties.flatMap((name) => [
    name.charAt(0).toLowerCase() + name.slice(1),
    `with${name}`,
    `set${name}`,
  ]);
  return { operation, onlyIfKnown: true, then: { [`{${names.join()}}`]: { algorithm: spec(0) } } };
}

/** A request that names no algorithm means `SYMMETRIC_DEFAULT`, and fails with any other kind of key. */
const symmetricByDefault = (rule: Rule): Rule => ({
  ...rule,
  defaults: { algorithm: "aes", keySize: 256, mode: "gcm" },
});

const createKey = request("keygen", "KeySpec", "CustomerMasterKeySpec");
const dataKey = request("keygen", "KeySpec");

export const awsKms: Library = {
  id: "aws-kms",
  name: "AWS KMS SDK",
  modules: {
    // A builder that is handed to a lambda has no written type.
    "software.amazon.awssdk.services.kms": {
      "*#{keySpec,keyPairSpec,customerMasterKeySpec}": {
        algorithm: spec(0),
        operation: "keygen",
        arity: 1,
        onlyIfKnown: true,
      },
      "*#{signing,encryption,mac}Algorithm": { algorithm: spec(0), arity: 1, onlyIfKnown: true },
    },
    "{software.amazon.awssdk,com.amazonaws}.services.kms.model": {
      "GenerateRandomRequest{,.builder}": RANDOM,
      [`${SPECS}.*`]: constant,
      "CreateKeyRequest{,.builder}": {
        ...createKey,
        onlyIfKnown: false,
        then: { ...createKey.then, "{keyUsage,withKeyUsage,setKeyUsage}": { parameters: arg(0, { map: KEY_USES }) } },
        defaults: { algorithm: "aes", keySize: 256, mode: "gcm" },
      },
      "GenerateDataKey{,WithoutPlaintext}Request{,.builder}": {
        ...dataKey,
        algorithm: "aes",
        then: { ...dataKey.then, "{n,withN,setN}umberOfBytes": { keySize: arg(0, { unit: "bytes" }) } },
      },
      "GetPublicKeyRequest{,.builder}": KEY_LOAD,
      "ReEncryptRequest{,.builder}": symmetricByDefault(request("encrypt", "DestinationEncryptionAlgorithm")),
      "DeriveSharedSecretRequest{,.builder}": { ...request("keyderive", "KeyAgreementAlgorithm"), algorithm: "ecdh" },
      "GenerateDataKeyPair{,WithoutPlaintext}Request{,.builder}": request("keygen", "KeyPairSpec"),
      "SignRequest{,.builder}": { ...request("sign", "SigningAlgorithm"), purpose: "signature", onlyIfKnown: false },
      "VerifyRequest{,.builder}": {
        ...request("verify", "SigningAlgorithm"),
        purpose: "signature",
        onlyIfKnown: false,
      },
      "EncryptRequest{,.builder}": symmetricByDefault(request("encrypt", "EncryptionAlgorithm")),
      "DecryptRequest{,.builder}": symmetricByDefault(request("decrypt", "EncryptionAlgorithm")),
      "{Generate,Verify}MacRequest{,.builder}": request("tag", "MacAlgorithm"),
    },
  },
};

export const googleKms: Library = {
  id: "google-kms",
  name: "Google Cloud KMS SDK",
  modules: {
    "com.google.cloud.kms.v1": {
      "CryptoKeyVersion.CryptoKeyVersionAlgorithm.*": constant,
      "KeyManagementServiceClient.create": { part: true, returns: "KeyManagementServiceClient" },
      ...googleKmsCalls((name) => `KeyManagementServiceClient#${name.charAt(0).toLowerCase()}${name.slice(1)}`),
    },
  },
};

export const azureKeys: Library = {
  id: "azure-keys",
  name: "Azure Key Vault SDK",
  modules: {
    "com.azure.security.keyvault.keys": {
      "models.CreateRsaKeyOptions": {
        algorithm: "rsa",
        operation: "keygen",
        then: { setKeySize: { keySize: arg(0) } },
      },
      "models.CreateEcKeyOptions": {
        algorithm: "ec",
        operation: "keygen",
        then: { setCurveName: { curve: arg(0, { map: { P_256K: "secp256k1" } }) } },
      },
      "models.CreateOctKeyOptions": {
        algorithm: "aes",
        operation: "keygen",
        then: { setKeySize: { keySize: arg(0) } },
      },
      "{models.CreateKeyOptions,Key{,Async}Client#createKey}": { algorithm: spec(1), arity: 2, operation: "keygen" },
      "cryptography.models.{En,De}cryptParameters.create{A{128,192,256}{Cbc,CbcPad,Gcm},Rsa15,RsaOaep,RsaOaep256}Parameters":
        {
          algorithm: arg("$name", { decoder: "jose", strip: "^create|(Pad)?Parameters$" }),
          operation: arg("$owner"),
        },
      "cryptography.Cryptography{,Async}Client#{sign,signData,verify,verifyData,encrypt,decrypt,wrapKey,unwrapKey}": {
        algorithm: arg(0, { decoder: "jose", strip: "PAD$" }),
        operation: arg("$name"),
      },
      "cryptography.models.{Signature,Encryption,KeyWrap}Algorithm.*": {
        ...constant,
        algorithm: arg("$name", { decoder: "jose", strip: "PAD$" }),
      },
    },
  },
};
