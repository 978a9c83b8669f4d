import { named, on, SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Library } from "../schema";
import { jose, KEY_LOAD } from "../shapes";

export const tokens: Library = {
  id: "tokens",
  name: ["jwt-cpp", "cpp-jwt", "libjwt", "GPGME", "RNP", "José", "liboauth"],
  modules: {
    jwt: {
      "algorithm.{{hs,rs,ps,es}{256,384,512},es256k}": { algorithm: jose("$name"), needs: "jwt" },
      ...named("algorithm.<>", "ed25519 ed448", { needs: "jwt" }),
      "params.algorithm{,s}": { algorithm: jose(0), needs: "jwt" },
    },
    "": {
      jwt_set_alg: { algorithm: jose(1, { strip: "^JWT_ALG_", map: { JWT_ALG_NONE: null } }), operation: "sign" },
      jwt_decode: { algorithm: "unknown", operation: "verify", arity: 4, when: { from: "2", is: ["$present"] } },
      "gpgme_op_{{encrypt,encrypt_sign,decrypt}{,_ext},decrypt_verify}": {
        algorithm: "unknown",
        purpose: "encryption",
      },
      "gpgme_op_{sign,verify}": { algorithm: "unknown", purpose: "signature", operation: NAME },
      rnp_generate_key_rsa: { algorithm: "rsa", keySize: arg(1), operation: "keygen" },
      rnp_generate_key_25519: { algorithm: "ed25519", operation: "keygen" },
      rnp_generate_key_ec: { algorithm: "ecdsa", curve: arg(1), operation: "keygen" },
      rnp_generate_key_ex: { algorithm: arg(1), keySize: arg(3), curve: arg(5), operation: "keygen" },
      rnp_op_generate_create: {
        algorithm: arg(2),
        operation: "keygen",
        handle: 0,
        then: { rnp_op_generate_set_bits: on(0, { keySize: arg(1) }) },
      },
      "rnp_{load,import}_keys": KEY_LOAD,
      rnp_op_encrypt_set_cipher: { algorithm: arg(1), purpose: "encryption" },
      "rnp_op_{sign,encrypt}_set_hash": { algorithm: "unknown", components: arg(1), purpose: "signature" },
      rnp_op_sign_execute: { algorithm: "unknown", ...SIGN, unlessFileHas: "rnp_op_sign_set_hash" },
      "{rnp_op_verify_execute,jose_jws_ver}": { algorithm: "unknown", ...VERIFY },
      "{rnp_op_encrypt_execute,rnp_decrypt,jose_jwe_{enc,dec}}": { algorithm: "unknown", purpose: "encryption" },
      jose_jws_sig: { algorithm: "unknown", ...SIGN },
      jose_jwk_gen: { algorithm: "unknown", kind: "key", operation: "keygen" },
      jose_jwk_exc: { algorithm: "ecdh", operation: "keyderive" },
      jose_jwk_thp: { algorithm: arg(2, { map: { S1: "SHA-1", S256: "SHA-256" } }), purpose: "hash" },
      "{OA_HMAC,oauth_sign_hmac_sha1{,_raw}}": { algorithm: "hmac", components: ["sha1"], reference: true },
      "{OA_RSA,oauth_sign_rsa_sha1}": { algorithm: "rsa", components: ["sha1"], ...SIGN, reference: true },
      gpgme_op_import: KEY_LOAD,
      gpgme_op_genkey: { algorithm: "unknown", kind: "key", operation: "keygen" },
      "gpgme_op_create{,sub}key": { algorithm: arg(2), operation: "keygen" },
    },
  },
};
