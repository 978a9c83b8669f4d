import { AGREE, blake2Length, blake3Length, loads, on, part, SIGN } from "../idioms";
import { arg, NAME, type Library } from "../schema";
import { CHACHA20_POLY1305 } from "../shapes";

export const embedded: Library = {
  id: "embedded",
  name: ["libsecp256k1", "blst", "micro-ecc", "Monocypher", "BLAKE"],
  modules: {
    "": {
      "secp256k1_ecdsa_{sign,sign_recoverable,verify,recover}": {
        algorithm: "ecdsa",
        curve: "secp256k1",
        operation: NAME,
      },
      "secp256k1_schnorrsig_{sign,sign32,sign_custom,verify}": {
        algorithm: "schnorr",
        curve: "secp256k1",
        purpose: "signature",
      },
      "secp256k1_{ecdh,ellswift_xdh}": { algorithm: "ecdh", curve: "secp256k1", ...AGREE },
      "secp256k1_{ec_pubkey_{create,parse},keypair_create,xonly_pubkey_parse}": loads("ec", { curve: "secp256k1" }),
      blst_keygen: { algorithm: "bls", operation: "keygen" },
      "blst_{sign,core_verify}_pk_in_g{1,2}": { algorithm: "bls", operation: NAME },
      "uECC_secp{160r1,192r1,224r1,256r1,256k1}": part({ curve: arg("$name", { strip: "^uECC_" }) }),
      uECC_make_key: { algorithm: "ec", curve: arg(2), operation: "keygen" },
      "uECC_{sign,verify}": { algorithm: "ecdsa", curve: arg(4), operation: NAME },
      uECC_sign_deterministic: { algorithm: "ecdsa", curve: arg(5), ...SIGN },
      uECC_shared_secret: { algorithm: "ecdh", curve: arg(3), ...AGREE },
      "crypto_x25519{,_public_key}": { algorithm: "x25519" },
      "crypto_{{eddsa,ed25519}_{key_pair,sign,check},ed25519_ph_{sign,check}}": { algorithm: "ed25519" },
      "crypto_aead_{lock,unlock,init_{x,djb,ietf}}": CHACHA20_POLY1305,
      "crypto_chacha20_{djb,ietf,x}": { algorithm: "chacha20" },
      "crypto_blake2b{,_keyed}{,_init}": { algorithm: "blake2", parameters: blake2Length("b", 1) },
      "crypto_sha512_hmac{,_init}": { algorithm: "hmac", components: ["sha512"] },
      "crypto_sha512_hkdf{,_expand}": { algorithm: "hkdf", components: ["sha512"] },
      crypto_argon2: { algorithm: "argon2", operation: "keyderive" },
      blake2b: { algorithm: "blake2", parameters: blake2Length("b", 1), arity: 6 },
      blake2s: { algorithm: "blake2", parameters: blake2Length("s", 1), arity: 6 },
      "blake2b_init{,_key}": { algorithm: "blake2", parameters: blake2Length("b", 1), arity: [2, 4] },
      "blake2s_init{,_key}": { algorithm: "blake2", parameters: blake2Length("s", 1), arity: [2, 4] },
      "blake3_hasher_init{,_keyed,_derive_key}": {
        algorithm: "blake3",
        handle: 0,
        then: { blake3_hasher_finalize: on(0, { parameters: blake3Length(2) }) },
      },
    },
  },
};
