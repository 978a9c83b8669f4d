import { arg, type Library, type Rule } from "../schema";
import { jose, keyLoad } from "../shapes";

const CHECKED = arg("checked", { decoder: ["jose", "algorithm"] });
const UNCHECKED: Rule = { algorithm: "unknown", operation: "verify", when: { from: "checked", is: ["$absent"] } };

/** With no list of methods among the options, the key function's check decides the algorithm, or else the token. */
const parsing = (required: number): Rule[] => [
  { ...UNCHECKED, arity: required },
  { ...UNCHECKED, arity: [required + 1, 20], unlessFileHas: "WithValidMethods(" },
  {
    algorithm: CHECKED,
    purpose: "signature",
    operation: "verify",
    onlyIfKnown: true,
    unlessFileHas: "WithValidMethods(",
  },
];

/** A method that the program puts together itself. */
const family = (rule: Rule): Rule => ({ ...rule, components: arg("Hash") });

export const golangJwt: Library = {
  id: "golang-jwt",
  name: "golang-jwt",
  modules: {
    "github.com/{golang-jwt/jwt,dgrijalva/jwt-go,form3tech-oss/jwt-go}": {
      "SigningMethod{{HS,RS,PS,ES}{256,384,512},EdDSA}": { algorithm: jose("$name"), reference: true },
      "SigningMethod{{HS,RS,PS,ES}{256,384,512},EdDSA}.{Sign,Verify}": { algorithm: jose("$owner") },
      "SigningMethod{{HS,RS,PS,ES}{256,384,512},EdDSA}.{Alg,Name}": { algorithm: jose("$owner"), part: true },
      SigningMethodHMAC: family({ algorithm: "hmac" }),
      SigningMethodRSA: family({ algorithm: "rsa", padding: "pkcs1v15", purpose: "signature" }),
      SigningMethodRSAPSS: family({ algorithm: "rsa", padding: "pss", purpose: "signature" }),
      SigningMethodECDSA: family({ algorithm: "ecdsa" }),
      SigningMethodEd25519: family({ algorithm: "ed25519" }),
      "{New,NewWithClaims}": { algorithm: jose(0, { map: { SigningMethodNone: null } }), operation: "sign" },
      GetSigningMethod: { algorithm: jose(0) },
      WithValidMethods: { algorithm: jose(0), operation: "verify" },
      Parser: { algorithm: jose("ValidMethods"), operation: "verify", onlyIfKnown: true },
      Parse: parsing(2),
      ParseWithClaims: parsing(3),
      "request.ParseFromRequest{,WithClaims}": {
        algorithm: "unknown",
        operation: "verify",
        unlessFileHas: "ValidMethods",
      },
      NewParser: { part: true, returns: "Parser" },
      "Parser#Parse{,WithClaims}": { algorithm: CHECKED, operation: "verify", unlessFileHas: "ValidMethods" },
      "ParseRSA{Private,Public}KeyFromPEM{,WithPassword}": keyLoad("rsa"),
      "ParseEC{Private,Public}KeyFromPEM": keyLoad("ecdsa"),
      "ParseEd{Private,Public}KeyFromPEM": keyLoad("ed25519"),
    },
    "github.com/appleboy/gin-jwt": { GinJWTMiddleware: { algorithm: jose("SigningAlgorithm", { default: "HS256" }) } },
    "golang.org/x/oauth2/jwt": { Config: { algorithm: "rsa", components: ["sha256"], purpose: "signature" } },
  },
};
