import { hmacOver } from "../client-options";
import { SIGN, VERIFY } from "../idioms";
import { jose, keyLoad, RANDOM } from "../shapes";
import { arg, type Library } from "../schema";
import { CHECK, NTLM, RS256 } from "../services";

const SHA256 = hmacOver("sha256");

export const services: Library = {
  id: "services",
  name: [
    "oauth4webapi",
    "oidc-provider",
    "express-openid-connect",
    "Firebase Admin",
    "Clerk",
    "LiveKit",
    "node-apn",
    "ALTCHA",
    "NTLM clients",
  ],
  modules: {
    oauth4webapi: {
      "generateRandom{CodeVerifier,State,Nonce}": RANDOM,
      calculatePKCECodeChallenge: { algorithm: "sha256" },
      generateKeyPair: { algorithm: jose(0), operation: "keygen" },
      "{PrivateKeyJwt,issueRequestObject,DPoP}": { algorithm: "unknown", ...SIGN },
      ClientSecretJwt: SHA256,
      "validate{ApplicationLevelSignature,JwtAuthResponse,DetachedSignatureResponse,CodeIdTokenResponse,JwtAccessToken}":
        CHECK,
    },
    // Each client chooses how its ID tokens are signed.
    "oidc-provider": { "{,Provider}": { algorithm: "unknown", ...SIGN } },
    "express-openid-connect": { auth: { algorithm: jose("0.idTokenSigningAlg", { default: "RS256" }), ...VERIFY } },
    "firebase-admin": {
      "*#verify{IdToken,SessionCookie}": { ...RS256, ...VERIFY },
      "*#createCustomToken": { ...RS256, ...SIGN },
      "{credential,app}.cert": keyLoad("rsa"),
    },
    "@clerk/backend": { "{verifyToken,jwt.verifyJwt}": CHECK },
    "universal-github-app-jwt": { "{,githubAppJwt}": { ...RS256, ...SIGN } },
    "livekit-server-sdk": { "{AccessToken,TokenVerifier,WebhookReceiver}": SHA256 },
    "{apn,@parse/node-apn}": { Provider: { algorithm: "tls" } },
    "altcha-lib{,/v1}": {
      createChallenge: {
        ...hmacOver(arg("0.algorithm", { default: "SHA-256" })),
        when: { from: "0.hmacKey", is: ["$present"] },
      },
      "verify{Solution,ServerSignature}": { algorithm: "hmac", operation: "verify" },
    },
    "{axios-ntlm.NtlmClient,httpntlm.{get,post,put,patch,delete}}": { "": NTLM },
    "passkit-generator": { "PKPass{,.from}": { algorithm: "rsa", components: ["sha1"], ...SIGN } },
  },
};
