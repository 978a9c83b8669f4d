import { choices, loads, SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Library, type Read, type Rule, type Rules } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, RANDOM } from "../shapes";

const HASHES = "{MD2,MD5,SHA,SHA1,SHA224,SHA256,SHA384,SHA512,SHA3_{224,256,384,512},RMD160}";
const hashAt = (from: number | string): Read => arg(from, { decoder: "hash", strip: "^GNUTLS_DIG_" });
const digest = (from: number | string): Rule => ({ algorithm: hashAt(from), purpose: "hash", operation: "digest" });
/** The same calls compute CMAC and GMAC. */
const mac = (from: number): Rule => ({
  algorithm: "hmac",
  parameters: arg(from, { map: { GNUTLS_MAC_UNKNOWN: null, 0: null } }),
  operation: "tag",
});
const signedOver = (from: number): Rule => ({ algorithm: "unknown", components: hashAt(from), ...SIGN });
const stored = (rule: Rule): Rule => ({ ...rule, reference: true, onlyIfKnown: true });
const KEYS = "{privkey,pubkey,x509_privkey}";

/** The call that takes a constant absorbs it. One that is only stored, as in a table, is a finding where it stands. */
const CONSTANTS: Rules = {
  [`GNUTLS_DIG_${HASHES}`]: stored(digest("$name")),
  [`GNUTLS_MAC_${HASHES}`]: stored({ algorithm: "hmac", components: NAME }),
  "GNUTLS_MAC_AES_{C,G}MAC_{128,192,256}": stored({ algorithm: NAME }),
  "GNUTLS_CIPHER_*": stored({
    algorithm: arg("$match", {
      map: { AES_128_SIV_GCM: "AES-128-GCM-SIV", AES_256_SIV_GCM: "AES-256-GCM-SIV" },
      strip: "_PGP|(?<=CHACHA20)_(32|64)$",
    }),
  }),
  "GNUTLS_SIGN_*": stored({ algorithm: arg("$match"), purpose: "signature" }),
  "GNUTLS_PK_*": { algorithm: arg("$match"), part: true },
  GNUTLS_CURVE_TO_BITS: { curve: arg(0, { strip: "^GNUTLS_ECC_CURVE_" }), part: true },
};

export const gnutls: Library = {
  id: "gnutls",
  name: "GnuTLS",
  modules: {
    "": {
      ...CONSTANTS,
      gnutls_init: [
        { algorithm: "dtls", when: { from: "1", is: ["GNUTLS_DATAGRAM"] } },
        { algorithm: "tls", when: { from: "1", is: ["$present", "$absent"], isNot: ["GNUTLS_DATAGRAM"] } },
      ],
      "gnutls_{priority_{set_direct,init,init2},set_default_priority_append}": choices(1, "gnutls-priority"),
      "gnutls_{hash_init,x509_crt_get_fingerprint}": digest(1),
      "gnutls_{hash_fast,fingerprint}": digest(0),
      gnutls_hmac_init: mac(1),
      gnutls_hmac_fast: mac(0),
      gnutls_pbkdf2: { algorithm: "pbkdf2", components: hashAt(0), operation: "keyderive" },
      "gnutls_hkdf_{extract,expand}": { algorithm: "hkdf", components: hashAt(0), operation: "keyderive" },
      "gnutls_{,aead_}cipher_init": { algorithm: arg(1), purpose: "encryption" },
      "gnutls_{{,x509_}privkey_generate{,2},pkcs11_privkey_generate{,2,3}}": {
        algorithm: arg(1),
        keySize: arg(2),
        operation: "keygen",
      },
      gnutls_dh_params_generate2: { algorithm: "dh", keySize: arg(1), operation: "keygen" },
      "gnutls_dh_params_import_{pkcs3,raw,raw2,raw3}": loads("dh"),
      gnutls_dh_set_prime_bits: { algorithm: "dh", keySize: arg(1), note: "The smallest prime that a client accepts" },
      gnutls_certificate_set_known_dh_params: { algorithm: "dh" },
      "gnutls_{privkey_sign_{data,hash},x509_privkey_sign_data}": signedOver(1),
      "gnutls_{privkey_sign,pubkey_verify}_{data,hash}2": { algorithm: arg(1), purpose: "signature", operation: NAME },
      gnutls_x509_crt_verify_data2: { algorithm: arg(1), ...VERIFY },
      "gnutls_x509_{crt,crl}_{sign2,privkey_sign}": signedOver(3),
      "gnutls_x509_crq_{sign2,privkey_sign}": signedOver(2),
      "gnutls_{pubkey_encrypt_data,privkey_decrypt_data{,2}}": {
        algorithm: "rsa",
        purpose: "encryption",
        operation: NAME,
      },
      [`gnutls_${KEYS}_import_rsa_raw`]: loads("rsa"),
      gnutls_x509_privkey_import_rsa_raw2: loads("rsa"),
      [`gnutls_${KEYS}_import_dsa_raw`]: loads("dsa"),
      [`gnutls_${KEYS}_import_ecc_raw`]: loads("ec", { curve: arg(1, { strip: "^GNUTLS_ECC_CURVE_" }) }),
      "gnutls_{x509_privkey_import{,2,_pkcs8,_openssl},pubkey_import,{priv,pub}key_import_{x509_raw,url,tpm_url,tpm_raw}}":
        KEY_LOAD,
      "gnutls_{certificate_set_x509_{key_{file,file2,mem,mem2},simple_pkcs12_{file,mem}},pkcs12_simple_parse}":
        KEY_LOAD,
      "gnutls_{x509_{crt_{import,import_url,list_import,list_import2},crq_import},pcert_{,list_}import_x509_raw}":
        CERTIFICATE_LOAD,
      "gnutls_{certificate_set_x509,x509_trust_list_add}_{trust_file,trust_mem,trust_dir,system_trust}":
        CERTIFICATE_LOAD,
      "gnutls_{rnd,key_generate,session_ticket_key_generate}": RANDOM,
    },
  },
};
