import { arg, NAME, type Library, type Rules } from "../schema";
import { CHACHA20_POLY1305, digestLength, NACL_BOX, NACL_SECRETBOX, RANDOM } from "../shapes";

const ARGON = {
  SODIUM_CRYPTO_PWHASH_ALG_ARGON2I13: "argon2i",
  SODIUM_CRYPTO_PWHASH_ALG_ARGON2ID13: "argon2id",
  SODIUM_CRYPTO_PWHASH_ALG_DEFAULT: "argon2id",
};

const FUNCTIONS: Rules = {
  "secretbox{,_open}": NACL_SECRETBOX,
  "box{,_open,_seal,_seal_open}": NACL_BOX,
  "{{box,kx}_{keypair,seed_keypair},box_publickey_from_secretkey}": { algorithm: "x25519", operation: "keygen" },
  "{kx,kx_client_session_keys,kx_server_session_keys,scalarmult,scalarmult_base}": {
    algorithm: "x25519",
    operation: "keyderive",
  },
  "sign_{keypair,seed_keypair,publickey_from_secretkey}": { algorithm: "ed25519", operation: "keygen" },
  "sign{,_detached}": { algorithm: "ed25519", operation: "sign" },
  "sign_{open,verify_detached}": { algorithm: "ed25519", operation: "verify" },
  "aead_aes256gcm_{encrypt,decrypt}": { algorithm: "aes", keySize: 256, mode: "gcm", operation: NAME },
  "aead_aegis256_{encrypt,decrypt}": { algorithm: "aegis", keySize: 256, operation: NAME },
  "aead_aegis128l_{encrypt,decrypt}": { algorithm: "aegis", keySize: 128, operation: NAME },
  "aead_{chacha20poly1305,chacha20poly1305_ietf,xchacha20poly1305_ietf}_{encrypt,decrypt}": {
    ...CHACHA20_POLY1305,
    operation: NAME,
  },
  "secretstream_xchacha20poly1305_init_{push,pull}": CHACHA20_POLY1305,
  "stream{,_xor}": { algorithm: "salsa20", keySize: 256 },
  "stream_xchacha20{,_xor,_xor_ic}": { algorithm: "chacha20", keySize: 256 },
  "auth{,_verify}": { algorithm: "hmac", components: ["sha512"], operation: "tag" },
  generichash: { algorithm: "blake2", parameters: digestLength("2|length") },
  generichash_init: { algorithm: "blake2", parameters: digestLength("1|length") },
  kdf_derive_from_key: { algorithm: "blake2", purpose: "kdf" },
  "sign_ed25519_{pk,sk}_to_curve25519": { algorithm: "x25519" },
  "scalarmult_ristretto255{,_base}": { algorithm: "ec", curve: "ristretto255" },
  "xof_shake128{,_init}": { algorithm: "shake", parameterSet: "128" },
  "xof_shake256{,_init}": { algorithm: "shake", parameterSet: "256" },
  shorthash: { algorithm: "siphash", operation: "tag" },
  pwhash: { algorithm: arg("5|algo", { map: ARGON, default: "argon2id" }), purpose: "kdf", operation: "keyderive" },
  "pwhash_str{,_verify}": { algorithm: "argon2", operation: "keyderive" },
  "pwhash_scryptsalsa208sha256{,_str,_str_verify}": { algorithm: "scrypt", operation: "keyderive" },
  "{secretbox,auth,generichash,kdf,shorthash,stream,stream_xchacha20,aead_*,secretstream_*}_keygen": RANDOM,
};

const prefixed = (prefix: string): Rules =>
  Object.fromEntries(Object.entries(FUNCTIONS).map(([names, rule]) => [prefix + names, rule]));

export const sodium: Library = {
  id: "php-sodium",
  name: "Sodium for PHP",
  modules: {
    "": prefixed("sodium_crypto_"),
    // The extension before PHP 7.2, and the sodium_compat polyfill.
    "{Sodium,ParagonIE_Sodium_Compat,ParagonIE.Sodium.Compat}": {
      ...prefixed("crypto_"),
      "randombytes_{buf,uniform,random16}": RANDOM,
    },
  },
};
