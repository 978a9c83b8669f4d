import { SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { CHECK, RADIUS, RS256 } from "../services";
import { CHACHA20_POLY1305, jose, KEY_LOAD, RANDOM } from "../shapes";

/** Responses are always checked. Requests are signed only when there is a key. */
const SAML: Rule[] = [
  CHECK,
  {
    algorithm: "rsa",
    components: [arg("0.signatureAlgorithm", { default: "sha1", strip: "-mgf1" })],
    when: { from: "0.privateKey", is: ["$present"] },
    ...SIGN,
  },
];

export const signOn: Library = {
  id: "sign-on",
  name: [
    "openid-client",
    "Arctic",
    "Better Auth",
    "Lucia",
    "google-auth-library",
    "node-saml",
    "passport-saml",
    "samlify",
    "saml2-js",
    "samlp",
    "passport-azure-ad",
    "oidc-client-ts",
    "secure-remote-password",
    "radius",
    "pkce-challenge",
    "passport-local-mongoose",
    "Auth0 and Okta verifiers",
    "fido2-lib",
    "http-signature",
    "node-http-message-signatures",
    "CloudFront signer",
  ],
  modules: {
    "openid-client": {
      "{generators.{random,state,nonce,codeVerifier},random{State,Nonce,PKCECodeVerifier}}": RANDOM,
      "{generators.codeChallenge,calculatePKCECodeChallenge}": { algorithm: "sha256" },
      randomDPoPKeyPair: { algorithm: jose(0, { default: "ES256" }), operation: "keygen" },
      "{PrivateKeyJwt,buildAuthorizationUrlWithJAR}": { algorithm: "unknown", ...SIGN },
      ClientSecretJwt: { algorithm: "hmac", components: ["sha256"] },
      // Version 5 checks each ID token's signature. Version 6 trusts TLS for a code grant, unless told otherwise.
      "*#callback": { ...CHECK, arity: [2, 4], needs: "callbackParams" },
      "{enableNonRepudiationChecks,useJwtResponseMode,useCodeIdTokenResponseType}": { ...CHECK, reference: true },
      implicitAuthentication: CHECK,
    },
    "{@node-saml/node-saml,@node-saml/passport-saml,passport-saml}": { "{SAML,Strategy,MultiSamlStrategy}": SAML },
    "@boxyhq/saml20": { "validate{,Signature}": CHECK, "{sign,createSAMLResponse}": { ...RS256, ...SIGN } },
    saml: { "Saml{11,20}.create": { algorithm: arg("0.signatureAlgorithm", { default: "rsa-sha256" }), ...SIGN } },
    samlp: { "{auth,getSamlResponse}": { algorithm: arg("0.signatureAlgorithm", { default: "rsa-sha256" }), ...SIGN } },
    "passport-azure-ad": { "{OIDC,Bearer}Strategy": CHECK },
    // It does not check the ID token's signature, and only hashes the PKCE verifier.
    "oidc-client-ts": { UserManager: { algorithm: "sha256", note: "PKCE" } },
    "oidc-token-hash": { "{generate,validate}": { algorithm: "unknown", purpose: "hash" } },
    "get-jwks": { "": KEY_LOAD },
    "@passwordless-id/webauthn": {
      "server.verify{Authentication,Registration}": CHECK,
      "server.randomChallenge": RANDOM,
    },
    "secure-remote-password/{client,server}": {
      "{derive{Verifier,Session},generateEphemeral}": { algorithm: "srp", components: ["sha256"] },
      generateSalt: RANDOM,
    },
    radius: { "{encode,encode_response,decode,verify_response}": RADIUS },
    "saml2-js": { "*#{post,redirect}_assert": CHECK },
    "express-oauth2-jwt-bearer": { auth: { algorithm: jose("0.tokenSigningAlg"), ...VERIFY } },
    "@okta/jwt-verifier": { "*#verify{Access,Id}Token": { algorithm: "rsa", components: ["sha256"], ...VERIFY } },
    "pkce-challenge": { "{,generateChallenge,verifyChallenge}": { algorithm: "sha256" } },
    "passport-local-mongoose": {
      "*#plugin": {
        algorithm: "pbkdf2",
        components: [arg("1.digestAlgorithm", { default: "sha256" })],
        when: { from: "0", is: ["passport-local-mongoose"] },
      },
    },
    arctic: { "generate{State,CodeVerifier}": RANDOM },
    "better-auth/crypto": {
      "{hash,verify}Password": { algorithm: "scrypt" },
      "symmetric{En,De}crypt": { ...CHACHA20_POLY1305, operation: NAME },
      generateRandomString: RANDOM,
    },
    lucia: { "{,Legacy}Scrypt": { algorithm: "scrypt" }, "generateId{,FromEntropySize}": RANDOM },
    "google-auth-library": {
      JWT: { algorithm: "rsa", components: ["sha256"], ...SIGN },
      "*#verifyIdToken": { algorithm: "rsa", ...VERIFY },
    },
    samlify: { "*#parseLoginResponse": CHECK },
    "fido2-lib": { "*#assertionResult": CHECK },
    "@aws-sdk/cloudfront-signer": {
      "getSigned{Url,Cookies}": {
        algorithm: "unknown",
        components: [arg("0.algorithm", { default: "sha1" })],
        ...SIGN,
      },
    },
    "@misskey-dev/node-http-message-signatures": {
      "import{Private,Public}Key": KEY_LOAD,
      "{genDraftSignature,signAsDraftToRequest}": { algorithm: "unknown", ...SIGN },
      "verify{Draft,RFC9421}Signature": CHECK,
    },
    "http-signature": {
      "{sign,signRequest}": { algorithm: arg("1.algorithm"), ...SIGN },
      "{verify,verifySignature}": CHECK,
    },
  },
};
