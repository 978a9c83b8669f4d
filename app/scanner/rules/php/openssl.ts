import { arg, NAME, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, RANDOM } from "../shapes";

// The numbers are the constants' values, which code sometimes writes in their place.
const KEY_TYPES = { 0: "rsa", 1: "dsa", 2: "dh", 3: "ec", 4: "x25519", 5: "ed25519", 6: "x448", 7: "ed448" };
const DIGESTS = {
  1: "sha1",
  2: "md5",
  3: "md4",
  6: "sha224",
  7: "sha256",
  8: "sha384",
  9: "sha512",
  OPENSSL_ALGO_DSS1: "sha1",
};

/** A key that is built from its numbers is of their type, so the default does not apply. */
const KEY_PARTS = "0.dsa|0.dh|0.ec|0.x25519|0.ed25519|0.x448|0.ed448";
const PADDINGS = {
  OPENSSL_PKCS1_PADDING: "pkcs1",
  OPENSSL_PKCS1_OAEP_PADDING: "oaep",
  OPENSSL_PKCS1_PSS_PADDING: "pss",
  OPENSSL_NO_PADDING: "NoPadding",
};
const padding = arg("3|padding", { map: PADDINGS, default: "OPENSSL_PKCS1_PADDING" });
const signaturePadding = { ...padding, map: { ...PADDINGS, OPENSSL_PKCS1_OAEP_PADDING: null } };

const cipher: Rule = { algorithm: arg("1|cipher_algo"), purpose: "encryption", operation: NAME };
/** A name such as `sha256WithRSAEncryption` says which key is meant. */
const RSA_DIGESTS = Object.fromEntries(
  ["md5", "sha1", "sha224", "sha256", "sha384", "sha512"]
    .flatMap((hash) => [`${hash}WithRSAEncryption`, `RSA-${hash.toUpperCase()}`])
    .map((name) => [name, { algorithm: "rsa" }]),
);
/** The key decides the scheme, and is known only where this code made it. */
const signature: Rule = {
  algorithm: "unknown",
  // Only the map applies: the default decoder would take a plain hash for the scheme.
  parameters: [arg("3|algorithm", { decoder: "curve", map: RSA_DIGESTS }), arg("2|private_key|public_key")],
  components: arg("3|algorithm", { decoder: "hash", map: DIGESTS, default: "sha1" }),
  padding: arg("4|padding", { map: PADDINGS }),
  purpose: "signature",
  operation: NAME,
};
const envelope = (cipherAt: number): Rule[] => [
  CERTIFICATE_LOAD,
  // The default was 40-bit RC2 until PHP 8.1.
  {
    algorithm: arg(`${cipherAt}|cipher_algo`, { default: "aes-128-cbc" }),
    purpose: "encryption",
    operation: "encrypt",
  },
];

export const openssl: Library = {
  id: "php-openssl",
  name: "OpenSSL for PHP",
  modules: {
    "": {
      "openssl_{encrypt,decrypt}": cipher,
      openssl_digest: { algorithm: arg("1|digest_algo", { decoder: "hash" }), purpose: "hash", operation: "digest" },
      openssl_x509_fingerprint: {
        algorithm: arg("1|digest_algo", { decoder: "hash", default: "sha1" }),
        purpose: "hash",
        operation: "digest",
      },
      openssl_pbkdf2: {
        algorithm: "pbkdf2",
        components: ["hmac", arg("4|digest_algo", { default: "sha1" })],
        operation: "keyderive",
      },
      // The default size is whatever the machine's openssl.cnf says.
      openssl_pkey_new: {
        algorithm: arg(`0.private_key_type|options.private_key_type|${KEY_PARTS}`, { map: KEY_TYPES, default: "rsa" }),
        parameters: [arg("0.curve_name|0.ec.curve_name|options.curve_name", { decoder: "algorithm" })],
        keySize: arg("0.private_key_bits|options.private_key_bits"),
        operation: "keygen",
      },
      "openssl_{sign,verify}": signature,
      "openssl_{public_encrypt,private_decrypt}": {
        algorithm: "rsa",
        padding,
        purpose: "key-establishment",
        operation: NAME,
      },
      openssl_private_encrypt: { algorithm: "rsa", padding: signaturePadding, purpose: "signature", operation: "sign" },
      openssl_public_decrypt: {
        algorithm: "rsa",
        padding: signaturePadding,
        purpose: "signature",
        operation: "verify",
      },
      // Before PHP 8 the cipher could be left out, and was RC4.
      "openssl_{seal,open}": [
        { algorithm: "rsa", padding: "pkcs1v15", purpose: "key-establishment" },
        { algorithm: arg("4|cipher_algo", { default: "rc4" }), purpose: "encryption" },
      ],
      openssl_dh_compute_key: { algorithm: "dh", operation: "keyderive" },
      openssl_pkey_derive: {
        algorithm: "unknown",
        parameters: arg(1),
        purpose: "key-establishment",
        operation: "keyderive",
      },
      openssl_csr_new: {
        ...CERTIFICATE_LOAD,
        parameters: arg(1),
        components: arg("2.digest_alg", { decoder: "hash" }),
        purpose: "signature",
        operation: "sign",
      },
      openssl_csr_sign: {
        ...CERTIFICATE_LOAD,
        parameters: arg(2),
        components: arg("4.digest_alg", { decoder: "hash" }),
        purpose: "signature",
        operation: "sign",
      },
      "openssl_{x509_read,x509_parse,x509_verify,pkcs12_read,pkcs7_read,cms_read}": CERTIFICATE_LOAD,
      "openssl_{pkcs7,cms}_{sign,verify}": { algorithm: "unknown", purpose: "signature", operation: NAME },
      "openssl_{pkcs7,cms}_decrypt": { algorithm: "unknown", operation: "decrypt" },
      openssl_pkcs7_encrypt: envelope(5),
      openssl_cms_encrypt: envelope(6),
      "openssl_{pkey_get_private,pkey_get_public,get_privatekey,get_publickey}": KEY_LOAD,
      "openssl_{x509_checkpurpose,x509_check_private_key,csr_get_public_key,csr_get_subject,pkcs12_export,pkcs12_export_to_file}":
        CERTIFICATE_LOAD,
      "openssl_pkey_export{,_to_file}": {
        algorithm: arg("3.encrypt_key_cipher|options.encrypt_key_cipher"),
        purpose: "encryption",
        onlyIfKnown: true,
        needs: "encrypt_key_cipher",
      },
      openssl_spki_new: {
        ...signature,
        parameters: arg(0),
        components: arg("2|digest_algo", { decoder: "hash", map: DIGESTS, default: "md5" }),
        operation: "sign",
      },
      openssl_spki_verify: { algorithm: "unknown", purpose: "signature", operation: "verify" },
      openssl_random_pseudo_bytes: RANDOM,
    },
  },
};
