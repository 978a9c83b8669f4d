import { arg, NAME, type Library, type Rule } from "../schema";
import { CHACHA20_POLY1305, KEY_LOAD, keyLoad, RANDOM, randomBytes } from "../shapes";

/** The authenticator or the identity provider picks the scheme. */
const PEER_CHOOSES: Rule = { algorithm: "unknown", purpose: "signature", operation: "verify" };
const code = (from: string): Rule => ({ algorithm: "hmac", components: [arg(from, { default: "sha1" })] });

export const tokens: Library = {
  id: "tokens",
  name: [
    "pquerna/otp",
    "gotp",
    "Fernet",
    "keyfunc",
    "PASETO",
    "macaroons",
    "NATS",
    "WebAuthn",
    "SAML",
    "DKIM",
    "random secrets",
  ],
  modules: {
    "github.com/pquerna/otp": {
      "{totp,hotp}.{Validate,GenerateCode}": { algorithm: "hmac", components: ["sha1"] },
      "totp.{ValidateCustom,GenerateCodeCustom}": [
        { ...code("3.Algorithm"), arity: 4 },
        { ...code("2.Algorithm"), arity: 3 },
      ],
      "hotp.ValidateCustom": code("3.Algorithm"),
      "hotp.GenerateCodeCustom": code("2.Algorithm"),
      "{totp,hotp}.Generate": { ...code("0.Algorithm"), operation: "keygen" },
    },
    "github.com/fernet/fernet-go": {
      "{EncryptAndSign,VerifyAndDecrypt}": {
        algorithm: "aes",
        keySize: 128,
        mode: "cbc",
        components: ["hmac", "sha256"],
      },
    },
    "github.com/MicahParks/keyfunc": { "{Get,NewJSON,NewDefault,NewDefaultCtx,NewJWKSetJSON}": KEY_LOAD },
    "aidanwoods.dev/go-paseto": {
      "NewV{2,4}AsymmetricSecretKey": { algorithm: "ed25519", operation: "keygen" },
      "NewV{2,4}Asymmetric{Secret,Public}KeyFrom{Hex,Bytes,Ed25519,Seed}": keyLoad("ed25519"),
      "{NewV{2,4}SymmetricKey,V{2,4}SymmetricKeyFrom{Hex,Bytes}}": { algorithm: "chacha20", keySize: 256 },
      NewV3AsymmetricSecretKey: { algorithm: "ecdsa", curve: "P-384", operation: "keygen" },
      "NewV3Asymmetric{Secret,Public}KeyFrom{Hex,Bytes,Ecdsa}": { ...keyLoad("ecdsa"), curve: "P-384" },
      "{NewV3SymmetricKey,V3SymmetricKeyFrom{Hex,Bytes}}": { algorithm: "aes", keySize: 256, mode: "ctr" },
      "*#V{2,4}Sign": { algorithm: "ed25519", operation: "sign" },
      "*#ParseV{2,4}Public": { algorithm: "ed25519", operation: "verify" },
      "*#{V3Sign,ParseV3Public}": { algorithm: "ecdsa", curve: "P-384", components: ["sha384"] },
      "*#{V{2,4}Encrypt,ParseV{2,4}Local}": { algorithm: "chacha20", keySize: 256 },
      "*#{V3Encrypt,ParseV3Local}": { algorithm: "aes", keySize: 256, mode: "ctr" },
    },
    "github.com/o1egl/paseto": {
      NewV2: { part: true, returns: "V2" },
      "V2#{En,De}crypt": { ...CHACHA20_POLY1305, operation: NAME },
      "V2#{Sign,Verify}": { algorithm: "ed25519", operation: NAME },
    },
    "gopkg.in/macaroon": { "{New,Macaroon#Verify{,Signature}}": { algorithm: "hmac", components: ["sha256"] } },
    "github.com/xlzd/gotp": {
      "NewDefault{T,H}OTP": { algorithm: "hmac", components: ["sha1"] },
      "New{T,H}OTP": { algorithm: "hmac" },
    },
    "github.com/hashicorp/go-uuid": { GenerateRandomBytes: randomBytes(arg(0)) },
    "github.com/dchest/uniuri": { "New{,Len,LenChars,LenCharsBytes}": RANDOM },
    "github.com/sethvargo/go-password/password": { "{,Must}Generate": RANDOM },
    "github.com/Masterminds/goutils": { "CryptoRandom{,Ascii,Numeric,Alphabetic,AlphaNumeric}": RANDOM },
    "github.com/nats-io/nkeys": {
      "Create{Pair{,WithRand},User,Account,Server,Cluster,Operator}": { algorithm: "ed25519", operation: "keygen" },
      "{From{Seed,RawSeed,PublicKey},ParseDecorated{,User}NKey}": keyLoad("ed25519"),
      "CreateCurveKeys{,WithRand}": { algorithm: "x25519", operation: "keygen" },
      FromCurveSeed: keyLoad("x25519"),
    },
    "github.com/nats-io/jwt": {
      "Decode{,Generic,{Account,Activation,Operator,User}Claims}": { algorithm: "ed25519", operation: "verify" },
      "{Account,Activation,Operator,User,Generic}Claims#Encode": { algorithm: "ed25519", operation: "sign" },
      ...Object.fromEntries(
        ["Account", "Activation", "Operator", "User", "Generic"].map((kind) => [
          `New${kind}Claims`,
          { part: true, returns: `${kind}Claims` },
        ]),
      ),
      "ParseDecorated{,User}NKey": keyLoad("ed25519"),
    },
    "github.com/{go-webauthn,duo-labs}/webauthn/webauthn": {
      New: PEER_CHOOSES,
      "*#{Finish{Registration,{,Discoverable,Passkey}Login},Validate{,Discoverable,Passkey}Login,CreateCredential}": {
        ...PEER_CHOOSES,
        unlessFileHas: "webauthn.New(",
      },
    },
    "github.com/{go-webauthn,duo-labs}/webauthn/protocol/webauthncose": {
      "Alg{{ES,RS,PS}{256,384,512},ES256K,EdDSA,RS1}": {
        algorithm: arg("$name", {
          decoder: "jose",
          strip: "^Alg",
          map: { AlgRS1: { algorithm: "rsa", components: ["sha1"] } },
        }),
        purpose: "signature",
        reference: true,
      },
    },
    "github.com/emersion/go-msgauth/dkim": {
      "{Sign,NewSigner,Verify{,WithOptions}}": { algorithm: "unknown", purpose: "signature", operation: NAME },
    },
    "github.com/russellhaering/gosaml2": { SAMLServiceProvider: PEER_CHOOSES },
    "github.com/crewjam/saml/samlsp": { "{New,DefaultServiceProvider}": PEER_CHOOSES },
  },
};
