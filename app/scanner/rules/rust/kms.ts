import { arg, type Library } from "../schema";

const KEY_SPECS = "{Rsa*,Ecc*,Hmac*,MlDsa*,Aes*,SymmetricDefault,Sm2}";

export const kms: Library = {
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
