import { loads, VERIFY } from "../idioms";
import { arg, NAME, type Library, type Rule, type Rules } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";

const srtp = (keySize: number, mode: string, components?: string[]): Rule => ({
  algorithm: "aes",
  keySize,
  mode,
  components,
  reference: true,
});
const HMAC_SHA1 = ["hmac", "sha1"];
const SRTP_POLICIES: Rules = Object.fromEntries(
  [128, 192, 256].flatMap((bits) => [
    [`srtp_crypto_policy_set_aes_cm_${bits}_hmac_sha1_{32,80}`, srtp(bits, "ctr", HMAC_SHA1)],
    [`srtp_crypto_policy_set_aes_cm_${bits}_null_auth`, srtp(bits, "ctr")],
    [`srtp_crypto_policy_set_aes_gcm_${bits}_{8,16}_auth`, srtp(bits, "gcm")],
  ]),
);
const OATH_HASHES = { 0: "sha1", OATH_TOTP_HMAC_SHA256: "sha256", OATH_TOTP_HMAC_SHA512: "sha512" };
const oneTimeCode = (flags: number): Rule => ({ algorithm: "hmac", components: arg(flags, { map: OATH_HASHES }) });
const COSE = {
  COSE_ES256: "ES256",
  COSE_ES384: "ES384",
  COSE_RS256: "RS256",
  COSE_RS1: "RSA-SHA1",
  COSE_EDDSA: "EdDSA",
};

/** Libraries for one protocol or file format, which name its algorithms in their own way. */
export const formats: Library = {
  id: "formats",
  name: ["libsrtp", "XMLSec", "libzip", "SQLCipher", "libcryptsetup", "libfido2", "liboath"],
  modules: {
    "": {
      ...SRTP_POLICIES,
      "srtp_crypto_policy_set_{rtp,rtcp}_default": srtp(128, "ctr", HMAC_SHA1),
      "srtp_crypto_policy_set_null_cipher_hmac_{null,sha1_80}": { algorithm: "null" },
      "srtp_crypto_policy_set_from_profile_for_{rtp,rtcp}": {
        algorithm: arg(1, { strip: "^srtp_profile_", prefix: "SRTP_" }),
        purpose: "encryption",
      },
      "xmlSecTransform*Id": { algorithm: arg("$match"), reference: true, onlyIfKnown: true },
      "xmlSecDSigCtx{Sign,Verify}": {
        algorithm: "unknown",
        purpose: "signature",
        operation: NAME,
        unlessFileHas: "xmlSecTmplSignatureCreate",
      },
      "xmlSecCryptoAppKeyLoad{,Ex,Memory}": KEY_LOAD,
      "xmlSecCryptoApp{Key,KeysMngr}CertLoad{,Memory}": CERTIFICATE_LOAD,
      zip_file_set_encryption: {
        algorithm: arg(2, { strip: "^ZIP_EM_", map: { ZIP_EM_NONE: null } }),
        purpose: "encryption",
      },
      // SQLite's other encryption extensions have the same functions, and ciphers of their own.
      "sqlite3_{,re}key{,_v2}": { algorithm: "unknown", purpose: "encryption" },
      crypt_format: { algorithm: arg(2), mode: arg(3, { strip: "-.*" }), purpose: "encryption", arity: 8 },
      fido_cred_set_type: { algorithm: arg(1, { map: COSE }), operation: "keygen" },
      "es{256,384}_pk_from_{ptr,EC_KEY,EVP_PKEY}": loads("ecdsa", {
        curve: arg("$name", { strip: "^es|_pk_.*", prefix: "P-" }),
      }),
      "rs256_pk_from_{ptr,RSA,EVP_PKEY}": loads("rsa", { purpose: "signature" }),
      "eddsa_pk_from_{ptr,EVP_PKEY}": loads("ed25519"),
      "fido_cred_verify{,_self}": { algorithm: "unknown", ...VERIFY },
      fido_assert_verify: { algorithm: arg(2, { map: COSE }), ...VERIFY },
      "oath_{hotp_{generate,validate},totp_{generate,validate{,2,3}}}": { algorithm: "hmac", components: ["sha1"] },
      oath_totp_generate2: oneTimeCode(6),
      oath_totp_validate4: oneTimeCode(8),
    },
  },
};
