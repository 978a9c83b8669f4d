import { arg, type Rule, type Rules } from "./schema";
import { CHACHA20_POLY1305, digestLength, NACL_BOX, NACL_SECRETBOX, RANDOM, randomBytes } from "./shapes";

const kem = (prefix: string, rule: Rule): Rules => ({
  [`${prefix}_{keypair,seed_keypair}`]: { ...rule, operation: "keygen" },
  [`${prefix}_enc`]: { ...rule, operation: "encapsulate" },
  [`${prefix}_dec`]: { ...rule, operation: "decapsulate" },
});

const GENERIC_HASH = "crypto_generichash{,_init,_batch,_blake2b_init,_blake2b_salt_personal}";
const X_WING: Rule = { algorithm: "ml-kem", parameterSet: "768", components: ["x25519"] };
/** Every KEM written to NIST's interface has these names too, so they count only where the module is known. */
export const LIBSODIUM_DEFAULT_KEM = kem("crypto_kem", X_WING);

/** libsodium's function names, for the bindings that keep them. */
export const LIBSODIUM_FUNCTIONS: Rules = {
  "crypto_box_{keypair,seed_keypair}": { algorithm: "x25519", operation: "keygen" },
  "crypto_box{,_easy,_detached,_open,_open_easy,_open_detached,_seal,_seal_open,_beforenm}": NACL_BOX,
  "crypto_box_curve25519xchacha20poly1305_{keypair,seed_keypair}": { algorithm: "x25519", operation: "keygen" },
  "crypto_box_curve25519xchacha20poly1305_{{,open_}{easy,detached},seal,seal_open,beforenm}": {
    algorithm: "x25519",
    components: ["chacha20", "poly1305"],
  },
  "crypto_box_curve25519xchacha20poly1305_{,open_}{easy,detached}_afternm": CHACHA20_POLY1305,
  "crypto_scalarmult_ed25519{,_base}{,_noclamp}": { algorithm: "ed25519" },
  "crypto_scalarmult_ristretto255{,_base}": { algorithm: "ec", curve: "ristretto255" },
  ...kem("crypto_kem_mlkem768", { algorithm: "ml-kem", parameterSet: "768" }),
  ...kem("crypto_kem_xwing", X_WING),
  "crypto_{kx_keypair,kx_seed_keypair,kx_client_session_keys,kx_server_session_keys,scalarmult,scalarmult_base}": {
    algorithm: "x25519",
  },
  "crypto_sign_{keypair,seed_keypair}": { algorithm: "ed25519", operation: "keygen" },
  "crypto_sign{,_detached,_final_create,_ed25519ph_final_create}": { algorithm: "ed25519", operation: "sign" },
  "crypto_sign_{open,verify_detached,final_verify,ed25519ph_final_verify}": {
    algorithm: "ed25519",
    operation: "verify",
  },
  "crypto_sign_ed25519_{pk,sk}_to_curve25519": { algorithm: "x25519" },
  "crypto_secretbox{,_easy,_detached,_open,_open_easy,_open_detached,_keygen}": NACL_SECRETBOX,
  "crypto_box{,_open}{,_easy}_afternm": NACL_SECRETBOX,
  "crypto_aead_{chacha20poly1305,chacha20poly1305_ietf,xchacha20poly1305_ietf}_{keygen,{encrypt,decrypt}{,_detached}}":
    CHACHA20_POLY1305,
  "crypto_secretstream_xchacha20poly1305_{keygen,init_push,init_pull}": CHACHA20_POLY1305,
  "crypto_aead_aes256gcm_{keygen,{encrypt,decrypt}{,_detached}}": { algorithm: "aes", keySize: 256, mode: "gcm" },
  "crypto_aead_aegis128l_{keygen,{encrypt,decrypt}{,_detached}}": { algorithm: "aegis", keySize: 128 },
  "crypto_aead_aegis256_{keygen,{encrypt,decrypt}{,_detached}}": { algorithm: "aegis", keySize: 256 },
  "crypto_stream{,_xor}": { algorithm: "salsa20" },
  "crypto_stream_{chacha20,chacha20_ietf,xchacha20}{,_xor,_xor_ic}": { algorithm: "chacha20" },
  "crypto_auth{,_verify,_hmacsha512{,256}{,_verify,_init}}": { algorithm: "hmac", components: ["sha512"] },
  "crypto_auth_hmacsha256{,_verify,_init}": { algorithm: "hmac", components: ["sha256"] },
  "crypto_onetimeauth{,_verify,_init}": { algorithm: "poly1305" },
  [GENERIC_HASH]: { algorithm: "blake2" },
  crypto_kdf_derive_from_key: { algorithm: "blake2", purpose: "kdf" },
  "crypto_hash{,_sha512,_sha512_init}": { algorithm: "sha512" },
  "crypto_hash_sha256{,_init}": { algorithm: "sha256" },
  "crypto_hash_sha3256{,_init}": { algorithm: "sha3", parameterSet: "256" },
  "crypto_hash_sha3512{,_init}": { algorithm: "sha3", parameterSet: "512" },
  "crypto_xof_{,turbo}shake128{,_init,_init_with_domain}": { algorithm: "shake", parameterSet: "128" },
  "crypto_xof_{,turbo}shake256{,_init,_init_with_domain}": { algorithm: "shake", parameterSet: "256" },
  "crypto_shorthash{,_siphash24,_siphashx24}": { algorithm: "siphash" },
  "crypto_pwhash{,_alg,_async,_str,_str_alg,_str_async,_str_verify,_str_verify_async}": { algorithm: "argon2" },
  "crypto_pwhash_scryptsalsa208sha256{,_ll,_str,_str_verify}": { algorithm: "scrypt" },
  "randombytes{,_buf}": randomBytes(arg(0)),
  "crypto_{auth,generichash,kdf,shorthash}_keygen": RANDOM,
  "randombytes_{random,uniform}": RANDOM,
};

/** Each binding takes the length of a generic hash in a place of its own. */
export const withHashLength = (rules: Rules, from: string): Rules => ({
  ...rules,
  [GENERIC_HASH]: { algorithm: "blake2", parameters: digestLength(from) },
});
