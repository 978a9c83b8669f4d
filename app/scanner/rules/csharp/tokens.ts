import { named } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { KEY_LOAD, RANDOM } from "../shapes";

const FACTORIES = { HMACSHAAlgorithmFactory: "HMAC", RSAlgorithmFactory: "RSA", ECDSAAlgorithmFactory: "ECDSA" };
const JOSE_NAME: Rule = { algorithm: arg("$name", { decoder: "jose" }), reference: true };

export const tokens: Library = {
  id: "jose",
  name: ["jose-jwt", "Jwt.Net", "Otp.NET", "GoogleAuthenticator"],
  modules: {
    Jose: {
      "{Jwk,JwkSet}.From{Json,Dictionary}": KEY_LOAD,
      Jwk: { ...KEY_LOAD, arity: [1, 8] },
      "JWT.{Decode,Verify,Decrypt}{,Bytes}": {
        algorithm: "unknown",
        note: "The token names its algorithm",
        arity: 2,
      },
      "JwsAlgorithm.{HS,RS,PS,ES}{256,384,512}": JOSE_NAME,
      "JweAlgorithm.{RSA1_5,RSA_OAEP{,_256,_384,_512},ECDH_ES,{,ECDH_ES_}A{128,192,256}KW,A{128,192,256}GCMKW,PBES2_{HS256_A128,HS384_A192,HS512_A256}KW}":
        JOSE_NAME,
      "JweEncryption.{A{128,192,256}GCM,A128CBC_HS256,A192CBC_HS384,A256CBC_HS512}": JOSE_NAME,
    },
    OtpNet: {
      Totp: { algorithm: "hmac", components: arg("2|mode", { default: "SHA1" }), operation: "tag" },
      Hotp: { algorithm: "hmac", components: arg("1|mode", { default: "SHA1" }), operation: "tag" },
      "KeyGeneration.GenerateRandomKey": RANDOM,
    },
    "Google.Authenticator": {
      TwoFactorAuthenticator: { algorithm: "hmac", components: ["sha1"], arity: 0, needs: "Google" },
    },
    "JWT.Algorithms": {
      ...named("<>Algorithm", "HMACSHA{256,384,512}"),
      "RS{1024,2048,4096}Algorithm": { algorithm: "rsa", purpose: "signature" },
      "{HMACSHA,RS,ECDSA}AlgorithmFactory": { algorithm: arg("$name", { map: FACTORIES }) },
      "{RS,ES}{256,384,512}Algorithm": { algorithm: arg("$name", { decoder: "jose", strip: "Algorithm$" }) },
    },
  },
};
