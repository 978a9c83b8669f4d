import type { Crypto } from "~/contracts/finding";
import { decodeAlgorithm } from "./algorithm";

/** Rewrites a provider's name into words that the general decoder reads. */
const REWRITES: [RegExp, string][] = [
  [/^(SYMMETRIC_?DEFAULT|GOOGLE_?SYMMETRIC_?ENCRYPTION)$/, "AES_256_GCM"],
  [/^HMAC_?(\d{3})$/, "HMAC_SHA$1"],
  [/^(ECC_?NIST_?|EC_?SIGN_?)(?=ED)/, ""],
  [/^ED25519(_|PH|SHA).*/, "ED25519"],
  [/^ML_?DSA_?SHAKE_?256$/, "ML_DSA"],
  // The C# SDK runs the padding's number into the key size.
  [/PKCS1(?=\d{4})/, "PKCS1_"],
  [/^PQ_?SIGN_?/, ""],
  [/^RSA_?DECRYPT/, "RSAES"],
  [/^RSA_?AES_?KEY_?WRAP/, "RSAES_OAEP"],
  [/^SM2(DSA|PKE)$/, "SM2"],
  [/^OCT([-_]?HSM)?$/, "AES"],
];

/** Key specs and algorithm names of AWS KMS and ACM, Azure Key Vault and Google Cloud KMS. */
export function decodeKmsKeySpec(text: string): Crypto[] {
  const spec = (text.trim().split(/\.|::/).at(-1) ?? "")
    .replace(
      /^(CryptoKeyVersion_|(CustomerMaster|Data)?Key(Pair)?Spec_?|(Signing|Encryption|Mac)AlgorithmSpec|(JSONWeb)?KeyType)/,
      "",
    )
    .toUpperCase();
  return decodeAlgorithm(REWRITES.reduce((name, [pattern, replacement]) => name.replace(pattern, replacement), spec));
}
