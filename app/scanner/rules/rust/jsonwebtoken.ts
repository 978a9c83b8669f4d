import { loads, SIGN, VERIFY } from "../idioms";
import { arg, type Library, type Read } from "../schema";

const scheme = (from: string, more?: Omit<Read, "from">): Read => arg(from, { decoder: "jose", ...more });

export const jsonwebtoken: Library = {
  id: "jsonwebtoken",
  name: "jsonwebtoken",
  modules: {
    jsonwebtoken: {
      "Algorithm.{{HS,RS,PS}{256,384,512},ES256,ES384,EdDSA}": { algorithm: scheme("$name"), reference: true },
      "Algorithm.default": { algorithm: "hmac", components: ["sha256"] },
      "Algorithm.from_str": { algorithm: scheme("0"), part: true },
      "Header.new": { algorithm: scheme("0"), purpose: "signature", operation: "sign" },
      "Validation.new": { algorithm: scheme("0"), purpose: "signature", operation: "verify" },
      "Validation.new_for_family": {
        algorithm: arg(0, { map: { Hmac: "HMAC", Rsa: "RSA", Ec: "ECDSA", Ed: "Ed25519" } }),
        purpose: "signature",
        operation: "verify",
      },
      "crypto.sign": { algorithm: scheme("2"), purpose: "signature", operation: "sign" },
      "crypto.verify": { algorithm: scheme("3"), purpose: "signature", operation: "verify" },
      "{Header,Validation}.default": {
        then: { "{alg,algorithms}": { algorithm: scheme("0") } },
        defaults: { algorithm: "hmac", components: ["sha256"] },
      },
      "{En,De}codingKey.from_rsa_{pem,der,components,raw_components}": loads("rsa", { purpose: "signature" }),
      "{En,De}codingKey.from_ec_{pem,der,components}": loads("ecdsa"),
      "{En,De}codingKey.from_ed_{pem,der,components}": loads("ed25519"),
      "{En,De}codingKey.from_{secret,base64_secret,urlsafe_base64_secret}": loads("hmac"),
      // A header or a validation that this file makes is the finding.
      encode: { algorithm: scheme("0", { keep: true }), ...SIGN, unlessFileHas: ["Header::", "Header {"] },
      decode: { algorithm: scheme("2", { keep: true }), ...VERIFY, unlessFileHas: ["Validation::", "Validation {"] },
      "DecodingKey.from_jwk": loads("unknown"),
    },
  },
};
