import { arg, type Library, type Rule, type Rules } from "../schema";
import { googleKmsCalls } from "../services";
import { jose } from "../shapes";

const KEY_SPECS = "{Rsa*,Ecc*,Hmac*,MlDsa*,Aes*,SymmetricDefault,Sm2}";

export const awsKms: Library = {
  id: "aws-kms",
  name: "AWS SDK for Rust (KMS)",
  modules: {
    "aws_sdk_kms.types": {
      [`{Key,CustomerMasterKey,DataKey,DataKeyPair,WrappingKey}Spec.${KEY_SPECS}`]: {
        algorithm: arg("$name", { decoder: "kms-key-spec" }),
        reference: true,
        operation: "keygen",
      },
      "{Signing,Encryption,Mac,KeyAgreement,}AlgorithmSpec.{Rsa*,Ecdsa*,Ecdh,Ed25519*,Hmac*,MlDsa*,Sm2*,SymmetricDefault}":
        {
          algorithm: arg("$name", { decoder: "kms-key-spec" }),
          reference: true,
        },
    },
  },
};

const AZURE_NAME: Rule = { algorithm: jose("$name"), reference: true, onlyIfKnown: true };

export const azureKeys: Library = {
  id: "azure-keys",
  name: "Azure SDK for Rust (Key Vault)",
  modules: {
    "azure_security_keyvault_keys.models": {
      CreateKeyParameters: {
        algorithm: arg("kty", { decoder: "kms-key-spec" }),
        keySize: arg("key_size"),
        curve: arg("curve"),
        operation: "keygen",
      },
      "{Signature,Encryption}Algorithm.*": AZURE_NAME,
    },
  },
};

const snakeCase = (name: string): string => name.replace(/\B[A-Z]/g, "_$&").toLowerCase();
const VERSION_ALGORITHM: Rules = {
  "crypto_key_version.CryptoKeyVersionAlgorithm.*": {
    algorithm: arg("$name", {
      decoder: "kms-key-spec",
      map: { PqSignSlhDsaSha2128S: "SLH_DSA_SHA2_128S", PqSignHashSlhDsaSha2128SSha256: "SLH_DSA_SHA2_128S" },
    }),
    reference: true,
    onlyIfKnown: true,
  },
};

export const googleKms: Library = {
  id: "google-kms",
  name: ["Google Cloud Rust client (KMS)", "gcloud-kms"],
  modules: {
    "google_cloud_kms_v1.model": VERSION_ALGORITHM,
    "google_cloud_kms_v1.client": googleKmsCalls((name) => `KeyManagementService#${snakeCase(name)}`),
    "{gcloud_kms,google_cloud_kms}.grpc.kms.v1": {
      ...VERSION_ALGORITHM,
      ...googleKmsCalls((name) => `${name}Request`),
    },
  },
};
