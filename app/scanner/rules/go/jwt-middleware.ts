import { VERIFY } from "../idioms";
import { type Library, type Rule } from "../schema";
import { RS256 } from "../services";
import { jose, KEY_LOAD } from "../shapes";

const SIGNATURES = "{{HS,RS,PS,ES}{256,384,512},EdDSA}";
const CONSTANT: Rule = { algorithm: jose("$name"), reference: true };
/** A key function of the application's own replaces the check of the method. */
const ECHO_CONFIG: Rule[] = [
  {
    algorithm: jose("SigningMethod", { default: "HS256", strip: "^Algorithm" }),
    operation: "verify",
    when: { from: "SigningKey|SigningKeys", is: ["$present"] },
  },
  { algorithm: "unknown", ...VERIFY, when: { from: "KeyFunc", is: ["$present"] } },
];
const ECHO_DEFAULT: Rule = { algorithm: "hmac", components: ["sha256"], operation: "verify" };

export const jwtMiddleware: Library = {
  id: "jwt-middleware",
  name: ["JWT for Echo and Fiber", "Auth0", "cristalhq/jwt", "jose2go", "ZITADEL", "Google and Firebase ID tokens"],
  modules: {
    "github.com/labstack/echo-jwt": { JWT: ECHO_DEFAULT, Config: ECHO_CONFIG },
    "github.com/labstack/echo/middleware": { JWT: ECHO_DEFAULT, JWTConfig: ECHO_CONFIG },
    "github.com/gofiber/contrib/jwt": { SigningKey: { algorithm: jose("JWTAlg"), operation: "verify" } },
    "github.com/gofiber/jwt": {
      Config: { algorithm: jose("SigningMethod", { default: "HS256" }), operation: "verify" },
    },
    "github.com/auth0/go-jwt-middleware": {
      [`validator.${SIGNATURES}`]: { ...CONSTANT, operation: "verify" },
      "jwks.New{,Caching}Provider": KEY_LOAD,
    },
    "github.com/cristalhq/jwt": {
      "NewSigner{HS,RS,PS,ES}": { algorithm: jose(0), operation: "sign" },
      "NewVerifier{HS,RS,PS,ES}": { algorithm: jose(0), operation: "verify" },
      NewSignerEdDSA: { algorithm: "ed25519", operation: "sign" },
      NewVerifierEdDSA: { algorithm: "ed25519", operation: "verify" },
    },
    "github.com/dvsekhvalnov/jose2go": {
      "Sign{,Bytes}": { algorithm: jose(1), operation: "sign" },
      "Encrypt{,Bytes}": [1, 2].map((position) => ({ algorithm: jose(position), operation: "encrypt" })),
      "Decode{,Bytes}": { algorithm: "unknown", note: "The token names its algorithm" },
    },
    "github.com/zitadel/oidc/pkg": {
      "client.rp.{NewRelyingPartyOIDC,VerifyIDToken,VerifyTokens}": { algorithm: "unknown", ...VERIFY },
    },
    "google.golang.org/api/idtoken": { "{,Validator#}Validate": { algorithm: "unknown", ...VERIFY } },
    "firebase.google.com/go": {
      "*#Verify{IDToken,SessionCookie}{,AndCheckRevoked}": { ...RS256, ...VERIFY },
    },
  },
};
