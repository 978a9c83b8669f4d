import { AGREE, alsoByPointer, DECRYPT, ENCRYPT, loads, named, on, SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Clause, type Library, type Rule, type Rules } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, pemType, RANDOM } from "../shapes";
import { PSA } from "./psa";

const modesOf = (cipher: string): Record<string, Clause> =>
  Object.fromEntries(
    ["ecb", "cbc", "ctr", "ofb", "cfb128", "cfb8"].map((mode) => [
      `mbedtls_${cipher}_crypt_${mode}`,
      on(0, { mode: mode.slice(0, 3) }),
    ]),
  );
const keyed = (cipher: string): Rule => ({ algorithm: cipher, keySize: arg(2), handle: 0, then: modesOf(cipher) });
const blockMode = (mode: string): Rule => ({ algorithm: arg(1), keySize: arg(3), mode });
/** One function serves two lengths, chosen by a flag. */
export const either = (from: number, usual: string, short: string): Rule => ({
  algorithm: arg(from, { map: { 0: usual, false: usual, 1: short, true: short } }),
  purpose: "hash",
  operation: "digest",
});
const hmacOf = (from: number): Rule => ({ algorithm: "hmac", components: arg(from), operation: "tag" });
const MINOR_VERSIONS = {
  MBEDTLS_SSL_MINOR_VERSION_0: "SSLv3",
  MBEDTLS_SSL_MINOR_VERSION_1: "1.0",
  MBEDTLS_SSL_MINOR_VERSION_2: "1.1",
  MBEDTLS_SSL_MINOR_VERSION_3: "1.2",
  MBEDTLS_SSL_MINOR_VERSION_4: "1.3",
};
/** The same constants serve DTLS, so they say nothing of the protocol. */
const FLOORS = { MBEDTLS_SSL_VERSION_TLS1_2: { version: "1.2" }, MBEDTLS_SSL_VERSION_TLS1_3: { version: "1.3" } };
const CEILINGS = {
  MBEDTLS_SSL_VERSION_TLS1_2: { maxVersion: "1.2" },
  MBEDTLS_SSL_VERSION_TLS1_3: { maxVersion: "1.3" },
};
const VERSION_LIMITS: Record<string, Clause> = {
  mbedtls_ssl_conf_min_version: { version: arg(2, { map: MINOR_VERSIONS }) },
  mbedtls_ssl_conf_max_version: { maxVersion: arg(2, { map: MINOR_VERSIONS }) },
  mbedtls_ssl_conf_min_tls_version: { version: arg(1, { map: FLOORS }) },
  mbedtls_ssl_conf_max_tls_version: { maxVersion: arg(1, { map: CEILINGS }) },
};
const eachLimit = (more: Clause): Record<string, Clause> =>
  Object.fromEntries(Object.entries(VERSION_LIMITS).map(([name, clause]) => [name, { ...more, ...clause }]));
const MONTGOMERY = { MBEDTLS_ECP_DP_CURVE25519: "X25519", MBEDTLS_ECP_DP_CURVE448: "X448" };
const KEY_TYPES = {
  MBEDTLS_PK_RSA: "RSA",
  MBEDTLS_PK_RSASSA_PSS: "RSA-PSS",
  MBEDTLS_PK_ECKEY: "EC",
  MBEDTLS_PK_ECKEY_DH: "ECDH",
  MBEDTLS_PK_ECDSA: "ECDSA",
  MBEDTLS_PK_SIGALG_RSA_PKCS1V15: "RSA-PKCS1",
  MBEDTLS_PK_SIGALG_RSA_PSS: "RSA-PSS",
  MBEDTLS_PK_SIGALG_ECDSA: "ECDSA",
};
const digest: Clause = { purpose: "hash", operation: "digest" };

/** Before version 3, these take the key's half as an argument. To encrypt with the private half is to sign. */
export function rsaCiphers(prefix: string): Rules {
  const constant = (name: string): string => `${prefix.toUpperCase()}RSA_${name}`;
  const padding = arg(1, {
    map: { [constant("PKCS_V15")]: { padding: "pkcs1v15" }, [constant("PKCS_V21")]: { padding: "oaep" } },
  });
  const cipher = (more: Rule, usual: Clause, half: string, reversed: Clause): Rule[] => [
    {
      algorithm: "rsa",
      ...more,
      ...usual,
      when: { from: "1|3", is: ["$present", "$absent"], isNot: [constant(half)] },
    },
    { algorithm: "rsa", ...more, ...reversed, when: { from: "1|3", is: [constant(half)] } },
  ];
  const schemes: Record<string, Rule> = {
    pkcs1: { after: { [`${prefix}rsa_set_padding`]: on(0, { padding, components: arg(2) }) } },
    rsaes_oaep: { padding: "oaep", after: { [`${prefix}rsa_set_padding`]: on(0, { components: arg(2) }) } },
    rsaes_pkcs1_v15: { padding: "pkcs1v15" },
  };
  return Object.fromEntries(
    Object.entries(schemes).flatMap(([scheme, more]) => [
      [`${prefix}rsa_${scheme}_encrypt`, cipher(more, ENCRYPT, "PRIVATE", SIGN)],
      [`${prefix}rsa_${scheme}_decrypt`, cipher(more, DECRYPT, "PUBLIC", VERIFY)],
    ]),
  );
}

const CLASSIC: Rules = {
  ...named("mbedtls_<>{,_starts}{,_ret}", "md2 md4 md5 sha1 ripemd160", digest),
  "mbedtls_sha256{,_ret}": either(3, "sha256", "sha224"),
  "mbedtls_sha256_starts{,_ret}": either(1, "sha256", "sha224"),
  "mbedtls_sha512{,_ret}": either(3, "sha512", "sha384"),
  "mbedtls_sha512_starts{,_ret}": either(1, "sha512", "sha384"),
  mbedtls_sha3: { algorithm: arg(0), ...digest },
  "mbedtls_md_info_from_{type,string}": { algorithm: arg(0), ...digest },
  "mbedtls_md{,_file}": { algorithm: arg(0), ...digest },
  mbedtls_md_hmac: hmacOf(0),
  mbedtls_md_setup: [
    {
      ...hmacOf(1),
      when: { from: "2", is: [1, true] },
      handle: 0,
      then: { mbedtls_pkcs5_pbkdf2_hmac: on(0, { algorithm: "pbkdf2", operation: "keyderive" }) },
    },
    { algorithm: arg(1), ...digest, when: { from: "2", is: [0, false] } },
  ],
  "mbedtls_hkdf{,_extract,_expand}": { algorithm: "hkdf", components: arg(0), operation: "keyderive" },
  mbedtls_pkcs5_pbkdf2_hmac: { algorithm: "pbkdf2", operation: "keyderive" },
  mbedtls_pkcs5_pbkdf2_hmac_ext: { algorithm: "pbkdf2", components: arg(0), operation: "keyderive" },
  mbedtls_cipher_cmac_starts: { algorithm: "cmac", keySize: arg(2), operation: "tag" },
  mbedtls_cipher_cmac: { algorithm: "cmac", components: arg(0), operation: "tag" },
  "mbedtls_{ctr,hmac}_drbg_{seed,seed_buf,random,random_with_add}": RANDOM,

  "mbedtls_aes_setkey_{enc,dec}": keyed("aes"),
  "mbedtls_camellia_setkey_{enc,dec}": keyed("camellia"),
  "mbedtls_aria_setkey_{enc,dec}": keyed("aria"),
  mbedtls_blowfish_setkey: keyed("blowfish"),
  "mbedtls_des_setkey_{enc,dec}": { algorithm: "des", handle: 0, then: modesOf("des") },
  "mbedtls_des3_set{2,3}key_{enc,dec}": { algorithm: "3des", handle: 0, then: modesOf("des3") },
  // With a key that is set elsewhere.
  "mbedtls_aes_crypt_{ecb,cbc,ctr,ofb,cfb128,cfb8}": { algorithm: "aes", mode: arg("$name", { strip: ".*_" }) },
  "mbedtls_aes_xts_setkey_{enc,dec}": { algorithm: "aes", mode: "xts" },
  "mbedtls_poly1305_{mac,starts}": { algorithm: "poly1305" },
  mbedtls_aes_cmac_prf_128: { algorithm: "cmac", components: ["aes"], keySize: 128, operation: "tag" },
  mbedtls_sha3_starts: { algorithm: arg(1), ...digest },
  "mbedtls_pk_{en,de}crypt": { algorithm: "rsa", purpose: "encryption", operation: NAME },
  "mbedtls_ecp_{gen_keypair,gen_keypair_base}": {
    algorithm: "ec",
    operation: "keygen",
    unlessFileHas: "mbedtls_ecp_group_load",
  },
  mbedtls_ecp_read_key: loads("ec", { curve: arg(0, { map: MONTGOMERY }) }),
  "mbedtls_x509_{crt_parse_der_{nocopy,with_ext_cb},csr_parse_{der,der_with_ext_cb,file}}": CERTIFICATE_LOAD,
  mbedtls_arc4_setup: { algorithm: "rc4" },
  mbedtls_gcm_setkey: blockMode("gcm"),
  mbedtls_ccm_setkey: blockMode("ccm"),
  mbedtls_nist_kw_setkey: blockMode("kw"),
  "mbedtls_chacha20_{setkey,crypt}": { algorithm: "chacha20" },
  mbedtls_chachapoly_setkey: { algorithm: "chacha20", components: ["poly1305"] },
  "mbedtls_cipher_info_from_{type,string}": { algorithm: arg(0), purpose: "encryption" },
  mbedtls_cipher_info_from_values: { algorithm: arg(0), keySize: arg(1), mode: arg(2), purpose: "encryption" },

  mbedtls_rsa_gen_key: { algorithm: "rsa", keySize: arg(3), operation: "keygen" },
  "mbedtls_rsa_import{,_raw}": loads("rsa"),
  ...rsaCiphers("mbedtls_"),
  "mbedtls_rsa_{pkcs1,rsassa_pss,rsassa_pkcs1_v15}_sign": { algorithm: "rsa", components: arg("3|4"), ...SIGN },
  "mbedtls_rsa_{pkcs1,rsassa_pss,rsassa_pkcs1_v15}_verify": { algorithm: "rsa", components: arg("1|4"), ...VERIFY },
  "mbedtls_pk_{sign,verify}{,_restartable}": {
    algorithm: "unknown",
    components: arg(1),
    purpose: "signature",
    operation: NAME,
  },
  mbedtls_pk_sign_ext: { algorithm: arg(0, { map: KEY_TYPES }), components: arg(2), ...SIGN },
  // Version 4 dropped the argument of options.
  mbedtls_pk_verify_ext: [
    { algorithm: arg(0, { map: KEY_TYPES }), components: arg(3), ...VERIFY, arity: 8 },
    { algorithm: arg(0, { map: KEY_TYPES }), components: arg(2), ...VERIFY, arity: 7 },
  ],
  "mbedtls_rsa_rsassa_pss_{sign,verify}_ext": {
    algorithm: "rsa",
    padding: "pss",
    components: arg("1|3"),
    purpose: "signature",
    operation: NAME,
  },
  "mbedtls_pkcs7_signed_{data,hash}_verify": { algorithm: "unknown", ...VERIFY },
  mbedtls_pkcs12_derivation: { algorithm: "unknown", components: arg(6), purpose: "kdf", operation: "keyderive" },
  mbedtls_ecp_curve_info_from_grp_id: { algorithm: "ec", curve: arg(0, { map: MONTGOMERY }) },
  mbedtls_ecp_set_public_key: loads("ec", { curve: arg(0, { map: MONTGOMERY }) }),
  mbedtls_rsa_set_padding: { algorithm: "rsa", components: arg(2) },
  "mbedtls_rsa_{public,private}": { algorithm: "rsa", padding: "raw" },
  mbedtls_ecjpake_setup: { algorithm: "ec", curve: arg(3), purpose: "key-establishment" },
  "mbedtls_havege_{init,random}": {
    algorithm: "unknown",
    purpose: "rng",
    operation: "generate",
    note: "HAVEGE, whose strength depends on the processor's timing",
  },
  mbedtls_entropy_func: { ...RANDOM, arity: 3 },
  mbedtls_pk_info_from_type: { algorithm: arg(0, { map: KEY_TYPES }), onlyIfKnown: true, unlessFileHas: "_gen_key(" },
  "mbedtls_pk_parse_{key,public_key}": { ...KEY_LOAD, parameters: pemType(1) },
  "mbedtls_pk_parse_{keyfile,public_keyfile,subpubkey}": KEY_LOAD,
  mbedtls_ecp_gen_key: { algorithm: "ec", curve: arg(0, { map: MONTGOMERY }), operation: "keygen" },
  mbedtls_ecp_group_load: { algorithm: "ec", curve: arg(1, { map: MONTGOMERY }) },
  mbedtls_ecdsa_genkey: { algorithm: "ecdsa", curve: arg(1, { map: MONTGOMERY }), operation: "keygen" },
  "mbedtls_ecdsa_{sign,sign_det,sign_det_ext,verify}{,_restartable}": { algorithm: "ecdsa", operation: NAME },
  "mbedtls_ecdsa_write_signature{,_restartable}": { algorithm: "ecdsa", components: arg(1), ...SIGN },
  "mbedtls_ecdsa_read_signature{,_restartable}": { algorithm: "ecdsa", ...VERIFY },
  mbedtls_ecdh_setup: { algorithm: "ecdh", curve: arg(1, { map: MONTGOMERY }) },
  "mbedtls_ecdh_{compute_shared,calc_secret,gen_public}": { algorithm: "ecdh", ...AGREE },
  "mbedtls_dhm_{make_params,make_public,calc_secret}": { algorithm: "dh" },
  "mbedtls_dhm_parse_dhm{,file}": loads("dh"),
  mbedtls_ecp_curve_info_from_name: { algorithm: "ec", curve: arg(0) },
  "mbedtls_lms_{generate_private_key,sign,verify}": { algorithm: "lms" },

  "mbedtls_x509_{crt_parse{,_der,_file,_path},csr_parse}": CERTIFICATE_LOAD,
  "mbedtls_x509write_{crt,csr}_set_md_alg": { algorithm: "unknown", components: arg(1), ...SIGN },
  mbedtls_ssl_config_defaults: {
    algorithm: arg(2, {
      map: {
        MBEDTLS_SSL_TRANSPORT_DATAGRAM: { algorithm: "dtls" },
        MBEDTLS_SSL_TRANSPORT_STREAM: { algorithm: "tls" },
      },
    }),
    kind: "protocol",
    handle: 0,
    then: eachLimit({ handle: 0 }),
  },
  ...eachLimit({ algorithm: "tls" }),
  mbedtls_ssl_conf_ciphersuites: { algorithm: arg(1, { decoder: "cipher-suite", otherwise: "tls" }) },
  mbedtls_ssl_conf_sig_algs: {
    algorithm: arg(1, { strip: "^MBEDTLS_TLS1_3_SIG_" }),
    purpose: "signature",
    onlyIfKnown: true,
  },
  mbedtls_ssl_conf_sig_hashes: { algorithm: "unknown", components: arg(1), purpose: "signature" },
  "mbedtls_ssl_conf_dh_param{,_bin,_ctx}": loads("dh", { unlessFileHas: "mbedtls_dhm_parse" }),
  mbedtls_ssl_ticket_setup: { algorithm: arg(3), purpose: "encryption" },
  "mbedtls_pkcs12_pbe{,_ext}": { algorithm: arg(2), components: arg(3), purpose: "encryption" },
  "mbedtls_pkcs5_pbes2{,_ext}": { algorithm: "unknown", purpose: "encryption" },
  mbedtls_lms_import_public_key: loads("lms"),
  "mbedtls_ssl_conf_{curves,groups}": {
    algorithm: arg(1, { decoder: "tls-group", strip: "^MBEDTLS_SSL_IANA_TLS_GROUP_" }),
    onlyIfKnown: true,
  },
};

export const mbedtls: Library = {
  id: "mbedtls",
  name: "Mbed TLS",
  modules: { "": { ...alsoByPointer(CLASSIC), ...PSA } },
};
