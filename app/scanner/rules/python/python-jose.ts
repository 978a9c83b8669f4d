import type { Library, Rule } from "../schema";
import { jose, keyLoad } from "../shapes";

/** The sets in `ALGORITHMS`. */
const FAMILIES = {
  "ALGORITHMS.HMAC": { algorithm: "hmac" },
  "ALGORITHMS.RSA": { algorithm: "rsa" },
  "ALGORITHMS.RSA_DS": { algorithm: "rsa" },
  "ALGORITHMS.EC": { algorithm: "ecdsa" },
  "ALGORITHMS.EC_DS": { algorithm: "ecdsa" },
  none: null,
};

const VERIFY: Rule = { algorithm: jose("2|algorithms", { map: FAMILIES }), operation: "verify" };
/** Nothing is verified where the switch is false. */
const verifies = (from: string): Rule[] => [
  { ...VERIFY, when: { from, is: ["$absent", true] } },
  { ...VERIFY, when: { from, is: ["$present"], isNot: ["true", "false"] } },
];

export const pythonJose: Library = {
  id: "python-jose",
  name: "python-jose",
  modules: {
    jose: {
      "jwt.encode": { algorithm: jose("2|algorithm", { default: "HS256" }), operation: "sign" },
      "jws.sign": { algorithm: jose("3|algorithm", { default: "HS256" }), operation: "sign" },
      "jwt.decode": verifies("options.verify_signature|3.verify_signature"),
      "jws.verify": verifies("3|verify"),
      "backends{,.cryptography_backend,.rsa_backend}.{,Cryptography}RSAKey": {
        ...keyLoad("rsa"),
        parameters: jose("1|algorithm"),
      },
      "backends{,.cryptography_backend}.{,Cryptography}ECKey": { ...keyLoad("ec"), parameters: jose("1|algorithm") },
      "jwe.encrypt": [
        { algorithm: jose("2|encryption", { default: "A256GCM" }), operation: "encrypt" },
        { algorithm: jose("3|algorithm", { default: "dir" }), operation: "encrypt" },
      ],
      "jwe.decrypt": { algorithm: "unknown", operation: "decrypt" },
      "jwk.construct": { kind: "key", algorithm: jose("1|algorithm|0.alg|key_data.alg"), operation: "load" },
    },
  },
};
