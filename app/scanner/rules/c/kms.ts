import { arg, NAME, type Library, type Rule } from "../schema";
import { googleKmsCalls } from "../services";
import { jose, RANDOM } from "../shapes";

const SCHEME: Rule = { algorithm: arg(0, { decoder: "kms-key-spec" }) };
const SPEC_NAME = arg("$name", { decoder: "kms-key-spec" });
const SYMMETRIC = { algorithm: "aes", keySize: 256, mode: "gcm" };

export const awsKms: Library = {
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

const AZURE_NAME: Rule = { algorithm: jose("$name", { strip: "Parameters$" }), reference: true };
const AZURE_CIPHERS = "{Rsa15,RsaOaep,RsaOaep256,A{128,192,256}{Gcm,Cbc,CbcPad}}";
const sizedKey = (algorithm: string): Rule => ({
  algorithm,
  operation: "keygen",
  then: { KeySize: { keySize: arg(0) } },
});

export const azureKeys: Library = {
  id: "azure-keys",
  name: "Azure SDK for C++ (Key Vault)",
  modules: {
    "Azure.Security.KeyVault.Keys": {
      CreateRsaKeyOptions: sizedKey("rsa"),
      CreateOctKeyOptions: sizedKey("aes"),
      CreateEcKeyOptions: { algorithm: "ec", operation: "keygen", then: { CurveName: { curve: arg(0) } } },
      "KeyVaultKeyType.{Ec,Rsa,Oct}{,Hsm}": { algorithm: SPEC_NAME, operation: "keygen", reference: true },
      "KeyClient#GetRandomBytes": RANDOM,
    },
    "Azure.Security.KeyVault.Keys.Cryptography": {
      // The algorithm that a call is handed is the finding.
      CryptographyClient: { part: true },
      "SignatureAlgorithm.{{RS,PS,ES}{256,384,512},ES256K}": AZURE_NAME,
      "KeyWrapAlgorithm.{Rsa15,RsaOaep,RsaOaep256,A{128,192,256}KW}": AZURE_NAME,
      [`EncryptionAlgorithm.${AZURE_CIPHERS}`]: AZURE_NAME,
      [`{En,De}cryptParameters.${AZURE_CIPHERS}Parameters`]: { ...AZURE_NAME, operation: arg("$owner") },
    },
  },
};

export const googleKms: Library = {
  id: "google-kms",
  name: "Google Cloud C++ client (KMS)",
  modules: {
    "google.cloud.kms.v1": {
      "CryptoKeyVersion.{RSA,EC,HMAC,AES,PQ,ML,KEM,GOOGLE}_*": {
        algorithm: SPEC_NAME,
        reference: true,
        onlyIfKnown: true,
      },
    },
    "google.cloud.{kms,kms_v1}": googleKmsCalls((name) => `KeyManagementServiceClient#${name}`),
  },
};
