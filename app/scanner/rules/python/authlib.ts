import { VERIFY } from "../idioms";
import type { Library } from "../schema";
import { jose, RANDOM } from "../shapes";
import { JWK_CLASSES } from "./jose-keys";

export const authlib: Library = {
  id: "authlib",
  name: "Authlib",
  modules: {
    "authlib.jose": {
      ...JWK_CLASSES,
      "{jwt.encode,JsonWebToken#encode,JsonWeb{Signature,Encryption}#serialize{,_compact}}": [
        { algorithm: jose("0.alg|header.alg|protected.alg") },
        { algorithm: jose("0.enc|header.enc|protected.enc"), onlyIfKnown: true },
      ],
      "jwt.decode": { algorithm: "unknown", operation: "verify" },
      JsonWebToken: { algorithm: jose("0|algorithms") },
      "JsonWeb{Signature,Encryption}": { algorithm: jose("0|algorithms"), onlyIfKnown: true },
    },
    "authlib.integrations.{starlette,flask,django}_client": {
      // A provider that is registered by its discovery document has its ID tokens checked at each login.
      "OAuth#register": {
        algorithm: "unknown",
        ...VERIFY,
        when: { from: "server_metadata_url", is: ["$present"] },
        needs: "server_metadata_url",
      },
    },
    authlib: {
      "*#parse_id_token": { algorithm: "unknown", ...VERIFY },
      "oauth2.rfc7523.ClientSecretJWT": { algorithm: jose("alg", { default: "HS256" }), operation: "sign" },
      "oauth2.rfc7523.PrivateKeyJWT": { algorithm: jose("alg", { default: "RS256" }), operation: "sign" },
      "oidc.core.grants.util.generate_id_token": { algorithm: jose("5|alg", { default: "RS256" }), operation: "sign" },
      "common.security.generate_token": RANDOM,
      "oauth2.rfc7636.create_s256_code_challenge": { algorithm: "sha256" },
      "oauth2.rfc7523.client_secret_jwt_sign": { algorithm: jose("3|alg", { default: "HS256" }), operation: "sign" },
      "oauth2.rfc7523.private_key_jwt_sign": { algorithm: jose("3|alg", { default: "RS256" }), operation: "sign" },
    },
  },
};
