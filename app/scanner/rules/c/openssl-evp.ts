import { AGREE, DECRYPT, ENCRYPT, loads, on, part, SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Clause, type Rule, type Rules } from "../schema";
import { KEY_LOAD, outputLength } from "../shapes";
import { expand } from "../table";
import { digest, hash, ONLY_SHAKE, PADDINGS, present, rsaPadding } from "./openssl-clauses";

const KEY_TYPES = {
  EVP_PKEY_TLS1_PRF: null,
  EVP_PKEY_RSA2: "RSA",
  EVP_PKEY_KEM: "ML-KEM",
  EVP_PKEY_PQDSA: "ML-DSA",
  NID_X9_62_id_ecPublicKey: "EC",
};
const keyType = (from: number): Clause => ({ algorithm: arg(from, { map: KEY_TYPES }) });
/** Parameter arrays hold a digest, a cipher or a group as the second argument of an entry. */
const settings = (from: number): Clause => ({ parameters: arg(from, { keep: true }) });

const KEY_CONTEXT: Rule["then"] = {
  "EVP_PKEY_CTX_set_{rsa_keygen_bits,dsa_paramgen_bits,dh_paramgen_prime_len}": on(0, { keySize: arg(1) }),
  EVP_PKEY_CTX_set_ec_paramgen_curve_nid: on(0, { curve: arg(1) }),
  "EVP_PKEY_CTX_{set_group_name,set_dh_nid,kem_set_params,pqdsa_set_params}": on(0, { parameters: arg(1) }),
  "EVP_PKEY_CTX_set_{hkdf_md,signature_md,rsa_oaep_md,rsa_mgf1_md,rsa_pss_keygen_md,dsa_paramgen_md}": on(0, hash(1)),
  EVP_PKEY_CTX_set_rsa_padding: on(0, { parameters: arg(1, { decoder: "padding", map: PADDINGS }) }),
  "EVP_PKEY_CTX_set_dh{,x}_rfc5114": on(0, { keySize: arg(1, { map: { 1: 1024, 2: 2048, 3: 2048 } }) }),
  EVP_PKEY_CTX_set_params: on(0, settings(1)),
  EVP_PKEY_CTX_ctrl_str: [
    on(0, { keySize: arg(2), when: { from: "1", is: ["rsa_keygen_bits", "dsa_paramgen_bits"] } }),
    on(0, { curve: arg(2), when: { from: "1", is: ["ec_paramgen_curve"] } }),
  ],
  "EVP_PKEY_{keygen,paramgen}_init": on(0, { operation: "keygen" }),
  EVP_PKEY_fromdata_init: on(0, { operation: "load" }),
};

const CIPHER_USES: Rule["then"] = {
  "EVP_EncryptInit{,_ex,_ex2}": on(1, { operation: "encrypt" }),
  "EVP_DecryptInit{,_ex,_ex2}": on(1, { operation: "decrypt" }),
  // These also wrap the cipher's key with RSA.
  EVP_SealInit: on(1, { operation: "encrypt", keep: true }),
  EVP_OpenInit: on(1, { operation: "decrypt", keep: true }),
  "EVP_CipherInit{,_ex,_ex2}": on(1),
};
const cipher = (algorithm: Clause["algorithm"], more?: Rule): Rule => ({
  algorithm,
  purpose: "encryption",
  then: CIPHER_USES,
  ...more,
});
/** A call that only sets a key or an IV passes no algorithm. */
const given = (from: number, clause: Clause): Rule => ({
  algorithm: arg(from, { keep: true }),
  onlyIfUnknown: true,
  ...present(from),
  ...clause,
});

/** SHAKE's length is given to the context, so its finding stands where that is set up. */
const SQUEEZED: Rule = {
  algorithm: arg(1),
  purpose: "hash",
  operation: "digest",
  when: ONLY_SHAKE,
  handle: 0,
  then: { "EVP_Digest{FinalXOF,Squeeze}": on(0, { parameters: outputLength(2) }) },
};

/** An operation with a key's context. Where the file names a padding or a digest for it, that call is the finding. */
const withContext = (clause: Clause, setter: string): Rule => ({
  algorithm: arg("0.0|0.1", { keep: true }),
  ...clause,
  unlessFileHas: setter,
});

/** The high-level interface, where an object stands for the algorithm. */
export const EVP: Rules = {
  "EVP_{md2,md4,md5,md5_sha1,mdc2,sha1,sha224,sha256,sha384,sha512,sha512_224,sha512_256,sha3_224,sha3_256,sha3_384,sha3_512,shake128,shake256,blake2b256,blake2b512,blake2s256,ripemd160,whirlpool,sm3,keccak256}":
    digest(NAME, { reference: true }),
  "EVP_des_ede{,3}": cipher("3des", { mode: "ecb", reference: true }),
  "EVP_{{aes,aria,camellia,des,desx,rc2,rc4,rc5,bf,cast5,idea,seed,sm4,chacha20,aead_aes,aead_des,aead_chacha20,aead_xchacha20}_*,rc4,chacha20}":
    cipher(NAME, { reference: true }),
  // In a macro, `EVP_##name()`.
  EVP_: { algorithm: arg(0), onlyIfKnown: true },
  EVP_enc_null: cipher("null"),
  EVP_MD_fetch: digest(arg(1, { decoder: "hash" })),
  "EVP_get_digestby{name,nid,obj}": digest(arg(0, { decoder: "hash" })),
  EVP_Q_digest: digest(arg(1, { decoder: "hash" })),
  EVP_CIPHER_fetch: cipher(arg(1)),
  "EVP_get_cipherby{name,nid,obj}": cipher(arg(0)),
  "EVP_DigestInit{,_ex,_ex2}": [given(1, { purpose: "hash", operation: "digest" }), SQUEEZED],
  "X509_{,pubkey_,REQ_,CRL_,NAME_}digest": given(1, { purpose: "hash", operation: "digest" }),
  EVP_Digest: given(4, { purpose: "hash", operation: "digest" }),
  "EVP_{Encrypt,Decrypt,Cipher}Init{,_ex,_ex2}": given(1, { purpose: "encryption" }),
  EVP_SealInit: { algorithm: "rsa", padding: "pkcs1v15", ...ENCRYPT },
  EVP_OpenInit: { algorithm: "rsa", padding: "pkcs1v15", ...DECRYPT },

  // These give an empty key its type, which its later uses then have.
  "EVP_PKEY_{set1,assign}_RSA": { algorithm: "rsa", handle: 0, part: true },
  "EVP_PKEY_{set1,assign}_DSA": { algorithm: "dsa", handle: 0, part: true },
  "EVP_PKEY_{set1,assign}_EC_KEY": { algorithm: "ec", handle: 0, part: true },
  EVP_PKEY_CTX_new_id: { ...keyType(0), then: KEY_CONTEXT },
  EVP_PKEY_CTX_new_from_name: { ...keyType(1), then: KEY_CONTEXT },
  // For EC the last argument is a curve's name, whose buffer's length is no key size.
  EVP_PKEY_Q_keygen: [
    { ...keyType(2), curve: arg(3), operation: "keygen", when: { from: "2", is: ["EC"], isNot: ["RSA"] } },
    { ...keyType(2), keySize: arg(3), curve: arg(3), operation: "keygen", when: { from: "2", is: ["RSA"] } },
    {
      ...keyType(2),
      keySize: arg(3),
      curve: arg(3),
      operation: "keygen",
      when: { from: "2", is: ["$present"], isNot: ["EC", "ec", "RSA", "rsa"] },
    },
  ],
  EVP_RSA_gen: { algorithm: "rsa", keySize: arg(0), operation: "keygen" },
  EVP_EC_gen: { algorithm: "ec", curve: arg(0), operation: "keygen" },
  "EVP_PKEY_new_{raw_private_key,raw_public_key,mac_key}": { ...KEY_LOAD, ...keyType(0) },
  "EVP_PKEY_new_raw_{private,public}_key_ex": { ...KEY_LOAD, ...keyType(1) },
  "EVP_PKEY_{kem_new_raw_{,public_,secret_},pqdsa_new_raw_{public,private}_}key": loads(arg(0)),
  EVP_PKEY_CTX_set_rsa_padding: {
    algorithm: "rsa",
    ...rsaPadding(1),
    handle: 0,
    then: {
      EVP_PKEY_CTX_set_rsa_mgf1_md: on(0, hash(1)),
      "EVP_PKEY_CTX_set_rsa_oaep_md{,_name}": on(0, { ...hash(1), purpose: "encryption" }),
      EVP_PKEY_CTX_set_signature_md: on(0, { ...hash(1), purpose: "signature" }),
    },
  },
  EVP_PKEY_CTX_set_rsa_mgf1_md: { algorithm: "rsa", ...hash(1) },
  // On a context made from a key. Without these, the digest would stand alone and look safe.
  EVP_PKEY_CTX_set_signature_md: { algorithm: "unknown", ...hash(1), purpose: "signature" },
  "EVP_PKEY_CTX_set_rsa_oaep_md{,_name}": { algorithm: "rsa", padding: "oaep", ...hash(1), purpose: "encryption" },
  EVP_PKEY_CTX_set_ecdh_kdf_md: { algorithm: "ecdh", ...hash(1), ...AGREE },
  EVP_PKEY_CTX_set_dh_kdf_md: { algorithm: "dh", ...hash(1), ...AGREE },
  "{CMS_add1_signer,PKCS7_sign_add_signer,PKCS7_add_signature,OCSP_basic_sign,OCSP_request_sign}": {
    algorithm: arg(2, { keep: true }),
    ...hash(3),
    ...SIGN,
  },
  EVP_PKEY_CTX_set_rsa_keygen_bits: { algorithm: "rsa", keySize: arg(1), operation: "keygen" },
  EVP_PKEY_CTX_set_ec_paramgen_curve_nid: { algorithm: "ec", curve: arg(1), operation: "keygen" },
  EVP_PKEY_CTX_set_dsa_paramgen_bits: { algorithm: "dsa", keySize: arg(1), operation: "keygen" },
  EVP_PKEY_CTX_set_dh_paramgen_prime_len: { algorithm: "dh", keySize: arg(1), operation: "keygen" },
  EVP_PKEY_CTX_set_hkdf_md: { algorithm: "hkdf", ...hash(1), operation: "keyderive" },
  "EVP_PKEY_derive_set_peer{,_ex}": { algorithm: arg(1, { keep: true }), ...AGREE, unlessFileHas: "dh_kdf_md" },
  "EVP_PKEY_sign_init{,_ex}": withContext(SIGN, "EVP_PKEY_CTX_set_"),
  "EVP_PKEY_verify{,_recover}_init{,_ex}": withContext(VERIFY, "EVP_PKEY_CTX_set_"),
  "EVP_PKEY_{en,de}crypt_init{,_ex}": withContext({ purpose: "key-establishment", operation: NAME }, "CTX_set_rsa_"),
  "EVP_PKEY_{,auth_}{en,de}capsulate_init": withContext({ purpose: "key-establishment", operation: NAME }, "KEM_fetch"),
  // With neither a digest nor a key, these only rewind a context.
  EVP_DigestSignInit: { algorithm: arg(4, { keep: true }), ...hash(2), ...SIGN, ...present("2|4") },
  EVP_DigestVerifyInit: { algorithm: arg(4, { keep: true }), ...hash(2), ...VERIFY, ...present("2|4") },
  EVP_DigestSignInit_ex: { algorithm: arg(5, { keep: true }), ...hash(2), ...SIGN },
  EVP_DigestVerifyInit_ex: { algorithm: arg(5, { keep: true }), ...hash(2), ...VERIFY },
  "EVP_SignInit{,_ex}": { algorithm: "unknown", ...hash(1), ...SIGN },
  "EVP_VerifyInit{,_ex}": { algorithm: "unknown", ...hash(1), ...VERIFY },
  "{X509_{,REQ_,CRL_},NETSCAPE_SPKI_}sign": { algorithm: arg(1, { keep: true }), ...hash(2), ...SIGN },
  "{EVP_SIGNATURE,EVP_KEM,EVP_KEYEXCH,EVP_ASYM_CIPHER}_fetch": { algorithm: arg(1) },

  EVP_MAC_fetch: {
    algorithm: arg(1),
    purpose: "mac",
    operation: "tag",
    then: {
      EVP_MAC_init: on(0, { components: arg(3, { keep: true }) }),
      EVP_MAC_CTX_set_params: on(0, { components: arg(1, { keep: true }) }),
    },
  },
  EVP_Q_mac: { algorithm: arg(1), components: arg(3), purpose: "mac", operation: "tag" },
  EVP_KDF_fetch: {
    algorithm: arg(1, { strip: "^OSSL_KDF_NAME_" }),
    purpose: "kdf",
    operation: "keyderive",
    then: {
      EVP_KDF_derive: on(0, { components: arg(3, { keep: true }) }),
      EVP_KDF_CTX_set_params: on(0, { components: arg(1, { keep: true }) }),
    },
  },
  OSSL_PARAM_BLD_new: part({
    then: {
      OSSL_PARAM_BLD_push_utf8_string: on(0, { parameters: arg(2, { keep: true }) }),
    },
  }),
  OSSL_PARAM_BLD_to_param: part({ parameters: arg(0, { keep: true }) }),
  "OSSL_PARAM_{construct_,}utf8_string": part({ parameters: arg(1, { keep: true }) }),
  "OSSL_PARAM_{construct_,}{int,uint,size_t}": part({
    keySize: arg(1),
    when: { from: "0", is: ["bits", "pbits", "OSSL_PKEY_PARAM_{BITS,RSA_BITS,FFC_PBITS}"].flatMap(expand) },
  }),
  "{OBJ_{txt,sn,ln}2nid,EC_curve_nist2nid}": part({ parameters: arg(0) }),
  EVP_BytesToKey: { algorithm: "pbkdf1", ...hash(1), operation: "keyderive" },
  "EVP_PBE_scrypt{,_ex}": { algorithm: "scrypt", operation: "keyderive" },
};
