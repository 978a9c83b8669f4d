import { arg, NAME, type Library, type Rule } from "../schema";
import { KEY_LOAD } from "../shapes";

const JOSE = { decoder: "jose" } as const;
/** json-jwt picks an algorithm for the key if none is given, and in decoding accepts the token's. */
const FROM_KEY = { ...JOSE, default: "autodetect", map: { autodetect: { algorithm: "unknown" } } };
const decode: Rule = {
  algorithm: arg("algorithm|algorithms|3.algorithm|3.algorithms", { ...JOSE, default: "HS256" }),
  purpose: "signature",
  operation: "verify",
};

export const jwt: Library = {
  id: "ruby-jwt",
  name: ["ruby-jwt", "json-jwt", "ruby-jwe", "jose"],
  modules: {
    JWT: {
      encode: { algorithm: arg(2, { ...JOSE, default: "HS256" }), purpose: "signature", operation: "sign" },
      // With `false` as its third argument it checks nothing.
      decode: [
        { ...decode, when: { from: "2", is: [true, "$absent"] } },
        { ...decode, when: { from: "2", is: ["$present"], isNot: ["true", "false"] } },
      ],
      "{Token#sign!,EncodedToken#{verify_signature!,valid_signature?,verify!,valid?}}": {
        algorithm: arg("algorithm|signature.algorithm", JOSE),
        purpose: "signature",
        operation: NAME,
      },
      "JWK.{new,import,create_from,Set.new}": KEY_LOAD,
      "JWK.{RSA,EC,HMAC}.{new,import}": { ...KEY_LOAD, algorithm: arg("$owner") },
    },
    JOSE: {
      "{JWT,JWS}.sign": { algorithm: arg("1.alg|2.alg", JOSE), purpose: "signature", operation: "sign" },
      "{JWT,JWS}.verify_strict": { algorithm: arg(1, JOSE), purpose: "signature", operation: "verify" },
      "{JWT,JWS}.verify": { algorithm: "unknown", purpose: "signature", operation: "verify" },
      "JWT.{en,de}crypt": { algorithm: "unknown", purpose: "encryption", operation: NAME },
      "JWK.from{,_binary,_file,_key,_map,_oct,_okp,_openssh_key,_pem,_pem_file}": KEY_LOAD,
      "JWK.generate_key": { ...KEY_LOAD, operation: "keygen" },
    },
    JWE: {
      encrypt: [
        { algorithm: arg("alg", { ...JOSE, default: "RSA-OAEP", map: { dir: null } }), operation: "encrypt" },
        { algorithm: arg("enc", { ...JOSE, default: "A128GCM" }), operation: "encrypt" },
      ],
      decrypt: { algorithm: "unknown", purpose: "encryption", operation: "decrypt" },
    },
    JSON: {
      "JWT#sign": { algorithm: arg(1, FROM_KEY), purpose: "signature", operation: "sign", needs: "JWT" },
      "JWT#encrypt": [
        { algorithm: arg(1, { ...JOSE, default: "RSA1_5" }), operation: "encrypt", needs: "JWT" },
        { algorithm: arg(2, { ...JOSE, default: "A128CBC-HS256" }), operation: "encrypt", needs: "JWT" },
      ],
      "JWT.decode{,_compact_serialized,_json_serialized}": {
        when: { from: "1", is: ["$present"] },
        algorithm: arg(2, FROM_KEY),
        parameters: arg(1, { decoder: "curve", keep: true, map: { skip_verification: null, skip_decryption: null } }),
        operation: "verify",
      },
      "JWK.{new,Set.new}": KEY_LOAD,
    },
  },
};
