import { AGREE, bytesAt, loads, named, on } from "../idioms";
import { arg, NAME, type Rules } from "../schema";
import { KEY_LOAD, RANDOM } from "../shapes";
import { digest, hash, mac, rsaPadding } from "./openssl-clauses";

/** What only BoringSSL and AWS-LC have. */
export const FORKS: Rules = {
  ...named("<>_keypair", "X25519 ED25519", { operation: "keygen" }),
  ED25519_keypair_from_seed: { algorithm: "ed25519", operation: "keygen" },
  "RSA_{en,de}crypt": { algorithm: "rsa", ...rsaPadding(6), purpose: "encryption", operation: NAME, arity: 7 },
  "RSA_{sign,verify}_raw": { algorithm: "rsa", ...rsaPadding(6), purpose: "signature", operation: NAME },
  EVP_hpke_x25519_hkdf_sha256: { algorithm: "x25519", components: ["hkdf", "sha256"] },
  "EVP_hpke_{aes_128_gcm,aes_256_gcm,chacha20_poly1305}": { algorithm: arg("$name", { strip: "hpke_" }) },
  "HRSS_{generate_key,encap,decap}": { algorithm: "ntru" },
  X25519: { algorithm: "x25519", ...AGREE, arity: 3 },
  "ED25519_{sign,verify}": { algorithm: "ed25519", operation: NAME },
  ...named("<>_{generate_key,encap,decap}", "MLKEM768 MLKEM1024 XWING"),
  ...named("<>_{generate_key,sign,verify}", "MLDSA44 MLDSA65 MLDSA87 SLHDSA_SHA2_128S SLHDSA_SHAKE_256F", {
    operation: NAME,
  }),
  ...named("<>_{sign,verify}_message_representative", "MLDSA44 MLDSA65 MLDSA87", { operation: NAME }),
  ...named("<>_generate_key_from_seed", "SLHDSA_SHA2_128S SLHDSA_SHAKE_256F", { operation: "keygen" }),
  ...named("<>_prehash{,_warning_nonstandard}_{sign,verify}", "SLHDSA_SHA2_128S", { operation: NAME }),
  ...named("EVP_kem_<>", "ml_kem_768 ml_kem_1024 xwing"),
  "ED25519{{ctx,ph}_{sign,verify},ph_{sign,verify}_digest}": { algorithm: "ed25519", operation: NAME },
  "{EC_KEY_generate_key_fips,EC_KEY_derive_from_secret}": { algorithm: "ec", operation: "keygen" },
  "RSA_new_{public_key{,_large_e},private_key{,_large_e,_no_crt,_no_e}}": loads("rsa"),
  "SSKDF_{digest,hmac}": { algorithm: "concat-kdf", ...hash(2), operation: "keyderive" },
  KBKDF_ctr_hmac: { algorithm: "kbkdf", ...hash(2), operation: "keyderive" },
  CRYPTO_tls13_hkdf_expand_label: { algorithm: "hkdf", ...hash(2), operation: "keyderive" },
  SIPHASH_24: { algorithm: "siphash" },
  CTR_DRBG_generate: RANDOM,
  CRYPTO_chacha_20: { algorithm: "chacha20" },
  ...named("<>_{private_key_from_seed,parse_public_key}", "MLKEM768 MLKEM1024 MLDSA44 MLDSA65 MLDSA87", {
    kind: "key",
    operation: "load",
  }),
  "EVP_pkey_{rsa,dsa,ed25519,x25519,xwing,ec_p{224,256,384,521},ml_dsa_{44,65,87},ml_kem_{768,1024},rsa_pss_sha{256,384,512}}":
    { algorithm: NAME },
  EVP_PKEY_generate_from_alg: { algorithm: arg(0), operation: "keygen" },
  "EVP_PKEY_from_{raw_{private,public}_key,private_seed,rsa_{private,public}_key}": loads(arg(0)),
  "EVP_PKEY_from_{private,subject_public}_key_info": KEY_LOAD,
  EVP_hpke_p256_hkdf_sha256: { algorithm: "ecdh", curve: "P-256", components: ["hkdf", "sha256"] },
  ...named("EVP_hpke_<>", "mlkem768 mlkem1024 xwing"),
  "EC_group_p{224,256,384,521}": { algorithm: "ec", curve: arg("$name", { strip: "^EC_group_" }) },
  ECDH_compute_key_fips: { algorithm: "ecdh", ...AGREE },
  X25519_public_from_private: { algorithm: "x25519" },
  DH_get_rfc7919_2048: { algorithm: "dh", keySize: 2048, then: { DH_generate_key: on(0) } },
  AES_CMAC: mac("cmac", { components: ["aes"], keySize: bytesAt(2), arity: 5 }),
  BLAKE2B256: digest(NAME, { arity: 3 }),
};
