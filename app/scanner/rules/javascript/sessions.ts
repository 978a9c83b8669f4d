import { arg, type Library, type Rule } from "../schema";
import { jose, KEY_LOAD, keyLoad } from "../shapes";

const SIGNATURE: Rule = { algorithm: "unknown", purpose: "signature" };
const ENCRYPTION: Rule = { algorithm: "unknown", purpose: "encryption" };
/** Its options choose between AES-128 and AES-256. */
export const IRON: Rule = { algorithm: "aes", components: ["pbkdf2", "hmac", "sha1", "sha256"] };
export const COSE_IDS = {
  "-7": "ES256",
  "-8": "EdDSA",
  "-9": "ES256",
  "-19": "Ed25519",
  "-35": "ES384",
  "-36": "ES512",
  "-37": "PS256",
  "-38": "PS384",
  "-39": "PS512",
  "-47": "ES256K",
  "-48": "ML-DSA-44",
  "-49": "ML-DSA-65",
  "-50": "ML-DSA-87",
  "-51": "ES384",
  "-52": "ES512",
  "-53": "Ed448",
  "-257": "RS256",
  "-258": "RS384",
  "-259": "RS512",
  "-65535": { algorithm: "rsa", components: ["sha1"] },
};

export const sessions: Library = {
  id: "sessions",
  name: [
    "Hono",
    "Auth.js",
    "Iron",
    "PASETO",
    "cookie-signature",
    "Keygrip",
    "jwks-rsa",
    "node-jose",
    "SimpleWebAuthn",
    "web-push",
  ],
  modules: {
    "hono/{jwt,jwk}": {
      sign: { algorithm: jose(2), purpose: "signature", operation: "sign" },
      verify: { algorithm: jose("2|2.alg"), purpose: "signature", operation: "verify" },
      verifyWithJwks: { algorithm: jose("1.allowedAlgorithms"), purpose: "signature", operation: "verify" },
      "{jwt,jwk}": { algorithm: jose("0.alg"), purpose: "signature", operation: "verify" },
    },
    // Version 3 only signs by default and later ones encrypt, so the call does not settle the algorithm.
    "{next-auth,@auth/core}/jwt": { "{encode,decode,getToken}": { algorithm: "unknown" } },
    "iron-session": {
      "{getIronSession,sealData,unsealData}": {
        algorithm: "aes",
        keySize: 256,
        mode: "cbc",
        // Its keys come from the password by PBKDF2 with HMAC-SHA-1.
        components: ["pbkdf2", "hmac", "sha1", "sha256"],
      },
    },
    "{@hapi/iron,iron,iron-webcrypto}": { "{seal,unseal}": IRON },
    paseto: {
      "V1.{sign,verify}": {
        algorithm: "rsa",
        keySize: 2048,
        padding: "pss",
        components: ["sha384"],
        purpose: "signature",
      },
      "V{2,4}.{sign,verify}": { algorithm: "ed25519" },
      "V3.{sign,verify}": { algorithm: "ecdsa", curve: "P-384", components: ["sha384"] },
      "V{1,3}.{encrypt,decrypt}": { algorithm: "aes", keySize: 256, mode: "ctr", components: ["hmac", "sha384"] },
    },
    "paseto/v{2,4}/public": { "{GenerateKeyPair,Sign,Verify}Factory": { algorithm: "ed25519", reference: true } },
    "paseto/v3/public": {
      "{GenerateKeyPair,Sign,Verify}Factory": { algorithm: "ecdsa", curve: "P-384", reference: true },
    },
    "paseto/v1/public": {
      "{GenerateKeyPair,Sign,Verify}Factory": {
        algorithm: "rsa",
        keySize: 2048,
        purpose: "signature",
        reference: true,
      },
    },
    "paseto/v{1,3}/local": { "{En,De}cryptFactory": { algorithm: "aes", keySize: 256, mode: "ctr", reference: true } },
    "{,@tinyhttp/}cookie-signature": { "{sign,unsign}": { algorithm: "hmac", components: ["sha256"] } },
    keygrip: { "": { algorithm: "hmac", components: [arg(1, { default: "sha1" })] } },
    "jwks-rsa": { "{,JwksClient,expressJwtSecret,passportJwtSecret,koaJwtSecret}": KEY_LOAD },
    "node-jose": {
      "JWK.{asKey,asKeyStore}": KEY_LOAD,
      "JWS.create{Sign,Verify}": SIGNATURE,
      "JWE.create{En,De}crypt": ENCRYPTION,
    },
    "@simplewebauthn/server": {
      "verify{Authentication,Registration}Response": { ...SIGNATURE, operation: "verify" },
      // Version 14 also offers ML-DSA, where the runtime has it.
      generateRegistrationOptions: {
        ...SIGNATURE,
        algorithm: jose("0.supportedAlgorithmIDs", { map: COSE_IDS, default: "EdDSA,ES256,RS256", split: "," }),
      },
    },
    "web-push": {
      generateVAPIDKeys: { algorithm: "ecdsa", curve: "P-256", operation: "keygen" },
      setVapidDetails: { ...keyLoad("ecdsa"), curve: "P-256" },
      sendNotification: { algorithm: "ecdh", curve: "P-256", arity: [2, 3] },
    },
  },
};
