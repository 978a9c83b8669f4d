import { loads, part, SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Rule, type Rules } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, pemType } from "../shapes";

/** The functions that read a type from PEM or DER. */
const readersOf = (types: string): string => `{PEM_read_{,bio_}${types},d2i_${types}{,_bio,_fp}}`;

/** Without a key, the call only starts a message whose signers are added later. */
const signedWith = (from: number): Rule => ({
  algorithm: arg(from, { keep: true }),
  ...SIGN,
  when: { from: String(from), is: ["$present"] },
});

const PKCS12_CIPHERS = {
  NID_pbe_WithSHA1And3_Key_TripleDES_CBC: "3des-cbc",
  NID_pbe_WithSHA1And2_Key_TripleDES_CBC: "3des-cbc",
  NID_pbe_WithSHA1And40BitRC2_CBC: "rc2-40-cbc",
  NID_pbe_WithSHA1And128BitRC2_CBC: "rc2-128-cbc",
  NID_pbe_WithSHA1And40BitRC4: "rc4-40",
  NID_pbe_WithSHA1And128BitRC4: "rc4-128",
};

/** Stores, signed and enveloped messages, and the keys inside them. */
export const FORMATS: Rules = {
  "{PEM_read_{PrivateKey,PUBKEY}{,_ex},d2i_{PrivateKey,PUBKEY}{,_ex}{,_bio,_fp}}": KEY_LOAD,
  "PEM_read_bio_{PrivateKey,PUBKEY}{,_ex}": { ...KEY_LOAD, parameters: pemType(0) },
  BIO_new_mem_buf: part({ algorithm: "unknown", parameters: pemType(0) }),
  "d2i_{AutoPrivateKey{,_ex},PublicKey,PKCS8PrivateKey_{bio,fp}}": KEY_LOAD,
  [readersOf("RSA{PrivateKey,PublicKey,_PUBKEY}")]: loads("rsa"),
  [readersOf("DSA{PrivateKey,_PUBKEY}")]: loads("dsa"),
  [readersOf("EC{PrivateKey,_PUBKEY}")]: loads("ec"),
  "PEM_read_bio_Parameters{,_ex}": KEY_LOAD,
  [readersOf("DHparams")]: loads("dh"),
  [readersOf("X509{,_AUX,_REQ}")]: CERTIFICATE_LOAD,
  OSSL_DECODER_CTX_new_for_pkey: loads(arg(3)),
  "{PKCS12_parse,ENGINE_load_private_key,EVP_parse_{public,private}_key}": KEY_LOAD,
  "{PEM_X509_INFO_read_bio,X509_STORE_{load_locations,load_file,set_default_paths}}": CERTIFICATE_LOAD,
  [readersOf("{PKCS8_PRIV_KEY_INFO,X509_PUBKEY}")]: KEY_LOAD,
  [readersOf("DSAparams")]: loads("dsa"),
  [readersOf("ECPKParameters")]: loads("ec"),
  "{RSA_{public,private}_key_from_bytes,RSA_parse_{public,private}_key}": loads("rsa"),
  d2i_DSAPublicKey: loads("dsa"),
  "{o2i_ECPublicKey,d2i_ECParameters,EC_KEY_{oct2key,oct2priv,parse_private_key}}": loads("ec"),
  "{OSSL_STORE_open{,_ex},ENGINE_load_public_key,b2i_{Private,Public}Key{,_bio},b2i_PVK_bio}": KEY_LOAD,
  "SSL_{CTX_,}use_RSAPrivateKey_ASN1": loads("rsa"),
  "{PEM_X509_INFO_read{,_ex,_bio_ex},X509_load_cert{,_crl}_file{,_ex},X509_LOOKUP_{load_file,add_dir}}":
    CERTIFICATE_LOAD,
  "X509_STORE_{load_{path,store,{file,store,locations}_ex},set_default_paths_ex}": CERTIFICATE_LOAD,
  "{SSL_load_client_CA_file{,_ex},SSL_CTX_set_default_verify_{file,dir,store}}": CERTIFICATE_LOAD,
  "{TS_CONF_load_cert{,s},X509_load_http,X509_LOOKUP_load_{file_ex,store,store_ex}}": CERTIFICATE_LOAD,
  "{TS_CONF_load_key,PKCS8_decrypt{,_ex}}": KEY_LOAD,
  "PKCS12_create{,_ex}": [5, 6].map((from) => ({ algorithm: arg(from, { map: PKCS12_CIPHERS }), onlyIfKnown: true })),
  "PKCS8_encrypt{,_ex}": { algorithm: arg(0, { map: PKCS12_CIPHERS }), onlyIfKnown: true },
  "X509_{,REQ_,CRL_}verify": { algorithm: arg(1, { keep: true }), ...VERIFY },
  "X509_{NAME_hash{,_ex},{subject,issuer}_name_hash}": { algorithm: "sha1", operation: "digest" },
  "X509_{{NAME,{subject,issuer}_name}_hash_old,issuer_and_serial_hash}": { algorithm: "md5", operation: "digest" },
  OCSP_cert_to_id: { algorithm: arg(0, { default: "sha1" }), purpose: "hash", operation: "digest" },
  "{OCSP_{basic,request},NETSCAPE_SPKI,CMS_SignedData}_verify": { algorithm: "unknown", ...VERIFY },
  "d2i_DHxparams{,_bio,_fp}": loads("dh"),
  "OSSL_HPKE_{CTX_new,keygen}": {
    algorithm: "unknown",
    purpose: "key-establishment",
    unlessFileHas: "OSSL_HPKE_KEM_ID_",
  },
  "OSSL_HPKE_KEM_ID_{P256,P384,P521,X25519,X448}": {
    algorithm: arg("$name", { strip: "^OSSL_HPKE_KEM_ID_", decoder: "tls-group" }),
    reference: true,
  },
  "OSSL_HPKE_AEAD_ID_{AES_GCM_{128,256},CHACHA_POLY1305}": {
    algorithm: arg("$name", { strip: "^OSSL_HPKE_AEAD_ID_" }),
    reference: true,
  },
  "{CMS,PKCS7}_sign{,_ex}": signedWith(1),
  "{{CMS,PKCS7}_verify,X509_verify_cert}": { algorithm: "unknown", ...VERIFY },
  "{CMS,PKCS7}_{encrypt,encrypt_ex,decrypt}": { algorithm: "unknown", purpose: "key-establishment", operation: NAME },
};
