import { arg, type Library, type Rule } from "../schema";
import { jose, KEY_LOAD, keyLoad } from "../shapes";

const CALLERS = "{,api_jwt.,api_jws.,PyJWT#,PyJWS#}";

const CHOICE = "headers.alg|3.alg|2|algorithm";
/** Such a key brings its own algorithm, in place of the default. */
const JWKS = ["PyJWK", "PyJWK.from_dict", "PyJWK.from_json"];

/** Decoding verifies nothing where one of these is false. */
const CHECKS = "options.verify_signature|3.verify_signature|verify";
const VERIFY: Rule = { algorithm: jose("2|algorithms|algorithm"), operation: "verify" };

export const pyjwt: Library = {
  id: "pyjwt",
  name: "PyJWT",
  modules: {
    jwt: {
      [`${CALLERS}encode`]: [
        {
          algorithm: jose(CHOICE, { default: "HS256" }),
          operation: "sign",
          when: { from: "1|key", is: ["$present", "$absent"], isNot: JWKS },
        },
        { algorithm: jose(CHOICE), operation: "sign", when: { from: "1|key", is: JWKS } },
      ],
      [`${CALLERS}decode{,_complete}`]: [
        { ...VERIFY, when: { from: CHECKS, is: ["$absent"] }, arity: [2, 99] },
        { ...VERIFY, when: { from: CHECKS, is: [true] } },
        { ...VERIFY, when: { from: CHECKS, is: ["$present"], isNot: ["true", "false"] } },
      ],
      // The package `jwt` shares this name, and has a class in place of the functions.
      "JWT#encode": { algorithm: jose("2|alg", { default: "HS256" }), operation: "sign" },
      "JWT#decode": { algorithm: jose("3|algorithms"), operation: "verify" },
      "jwk_from_{pem,der,dict}": KEY_LOAD,
      "algorithms.{RSA,RSAPSS}Algorithm": { algorithm: "rsa", components: [arg("0|hash_alg")], purpose: "signature" },
      "algorithms.ECAlgorithm": { algorithm: "ecdsa", components: [arg("0|hash_alg")] },
      "algorithms.HMACAlgorithm": { algorithm: "hmac", components: [arg("0|hash_alg")] },
      "algorithms.HMACAlgorithm.from_jwk": keyLoad("hmac"),
      "{,api_jws.,PyJWS#}get_algorithm_by_name": { algorithm: jose("0|alg_name") },
      "{{,api_jwk.}PyJWK{,Set}{,.from_dict,.from_json},{,jwks_client.}PyJWKClient}": KEY_LOAD,
      "algorithms.RSA{,PSS}Algorithm.from_jwk": keyLoad("rsa"),
      "algorithms.OKPAlgorithm.from_jwk": KEY_LOAD,
      "algorithms.ECAlgorithm.from_jwk": keyLoad("ec"),
    },
  },
};
