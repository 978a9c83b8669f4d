import { named } from "../idioms";
import { arg, NAME, type Library } from "../schema";
import { jose, KEY_LOAD } from "../shapes";

export const tokens: Library = {
  id: "tokens",
  name: ["jwt-cpp", "cpp-jwt", "libjwt", "GPGME"],
  modules: {
    jwt: {
      "algorithm.{{hs,rs,ps,es}{256,384,512},es256k}": { algorithm: jose("$name"), needs: "jwt" },
      ...named("algorithm.<>", "ed25519 ed448", { needs: "jwt" }),
      "params.algorithm{,s}": { algorithm: jose(0), needs: "jwt" },
    },
    "": {
      jwt_set_alg: { algorithm: jose(1, { strip: "^JWT_ALG_", map: { JWT_ALG_NONE: null } }), operation: "sign" },
      jwt_decode: { algorithm: "unknown", operation: "verify", arity: 4, when: { from: "2", is: ["$present"] } },
      "gpgme_op_{encrypt,encrypt_sign,decrypt,decrypt_verify}": { algorithm: "unknown", purpose: "encryption" },
      "gpgme_op_{sign,verify}": { algorithm: "unknown", purpose: "signature", operation: NAME },
      gpgme_op_import: KEY_LOAD,
      gpgme_op_genkey: { algorithm: "unknown", kind: "key", operation: "keygen" },
      gpgme_op_createkey: { algorithm: arg(2), operation: "keygen" },
    },
  },
};
