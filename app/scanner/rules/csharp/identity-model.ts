import { loads, named, SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Library, type Read, type Rule, type Rules } from "../schema";

const CONSTANTS: Record<string, string | null> = {
  None: null,
  RsaPKCS1: "RSA1_5",
  RsaV15KeyWrap: "RSA1_5",
  RsaOAEP: "RSA-OAEP",
  RsaOaepKeyWrap: "RSA-OAEP",
  EcdhEs: "ECDH-ES",
  DesEncryption: "DES-CBC",
  Aes128CbcHmacSha256: "A128CBC-HS256",
  Aes192CbcHmacSha384: "A192CBC-HS384",
  Aes256CbcHmacSha512: "A256CBC-HS512",
};
for (const bits of [256, 384, 512]) {
  for (const [name, prefix] of Object.entries({ Hmac: "HS", Rsa: "RS", RsaSsaPss: "PS", Ecdsa: "ES" })) {
    CONSTANTS[`${name}Sha${bits}`] = CONSTANTS[`${name}Sha${bits}Signature`] = prefix + bits;
  }
}
for (const bits of [128, 192, 256]) {
  CONSTANTS[`Aes${bits}KW`] = CONSTANTS[`Aes${bits}KeyWrap`] = `A${bits}KW`;
  CONSTANTS[`Aes${bits}Encryption`] = `A${bits}CBC`;
  CONSTANTS[`Aes${bits}Gcm`] = `A${bits}GCM`;
  CONSTANTS[`EcdhEsA${bits}kw`] = `ECDH-ES+A${bits}KW`;
}

const DIRECT = { dir: null, DirectKeyUseAlg: null };
const scheme = (from: string): Read =>
  arg(from, { map: { ...CONSTANTS, ...DIRECT }, strip: "^http.*#", decoder: ["jose", "algorithm"] });

const ENCRYPTING: Rule[] = [
  { algorithm: scheme("1"), purpose: "encryption", arity: [2, 3] },
  { algorithm: scheme("2"), purpose: "encryption", arity: 3 },
];
/** The token names its algorithm, but the type of the key limits it. */
const KEY_SCHEMES = { SymmetricSecurityKey: "HMAC", RsaSecurityKey: "RSA", ECDsaSecurityKey: "ECDSA" };

/** Where the file names the key or the credentials, those are the finding. */
const handler = (type: string, creators: string): Rules => ({
  [`${type}#ValidateToken{,Async}`]: {
    algorithm: "unknown",
    ...VERIFY,
    unlessFileHas: /\bIssuerSigningKey|ValidAlgorithms/,
  },
  [`${type}#${creators}`]: {
    algorithm: "unknown",
    ...SIGN,
    unlessFileHas: /SigningCredentials ?\(|SecurityAlgorithms\./,
  },
});

export const identityModel: Library = {
  id: "identity-model",
  name: "Microsoft IdentityModel",
  modules: {
    "System.IdentityModel.Tokens.Jwt": handler("JwtSecurityTokenHandler", "Create{Token,JwtSecurityToken,EncodedJwt}"),
    "Microsoft.IdentityModel.JsonWebTokens": handler("JsonWebTokenHandler", "CreateToken"),
    "{Microsoft,System}.IdentityModel.Tokens": {
      [`SecurityAlgorithms.{${Object.keys(CONSTANTS).join()}}`]: { algorithm: scheme("$name"), reference: true },
      "SecurityAlgorithms.Sha{256,384,512}{,Digest}": { algorithm: NAME, reference: true },
      // A signature's digest is part of it.
      SigningCredentials: {
        components: arg("2|digest"),
        algorithm: scheme("1|algorithm"),
        purpose: "signature",
        operation: "sign",
      },
      X509SigningCredentials: {
        algorithm: { ...scheme("1|algorithm"), default: "RS256" },
        purpose: "signature",
        operation: "sign",
      },
      "{As,S}ymmetricSignatureProvider": { algorithm: scheme("1|algorithm"), purpose: "signature" },
      "{Rsa,Symmetric}KeyWrapProvider": { algorithm: scheme("1|algorithm"), purpose: "key-establishment" },
      EcdhKeyExchangeProvider: { algorithm: "ecdh", operation: "keyderive" },
      AuthenticatedEncryptionProvider: { algorithm: scheme("1|algorithm"), purpose: "encryption" },
      "SecurityAlgorithms.Ripemd160Digest": { algorithm: "ripemd160", reference: true },
      EncryptingCredentials: ENCRYPTING,
      X509EncryptingCredentials: [
        ...ENCRYPTING,
        { algorithm: arg(1, { default: "RSA-OAEP", decoder: "jose" }), arity: 1 },
        { algorithm: arg(1, { default: "A128CBC-HS256", decoder: "jose" }), arity: 1 },
      ],
      "{TokenValidationParameters,*}#IssuerSigningKey{,s}": {
        algorithm: arg(0, { map: KEY_SCHEMES, keep: true }),
        ...VERIFY,
        arity: 1,
      },
      "TokenValidationParameters#IssuerSigningKeyResolver": { algorithm: "unknown", ...VERIFY },
      "TokenValidationParameters#ValidAlgorithms": { algorithm: scheme("0"), operation: "verify", onlyIfKnown: true },
      SymmetricSecurityKey: loads("unknown"),
      "{X509SecurityKey,JsonWebKey{,Set}{,.Create}}": loads("unknown", { arity: [1, 2] }),
      "JsonWebKey#Kty": loads(arg(0, { map: { EllipticCurve: "EC" } }), { onlyIfKnown: true }),
      ...named("<>SecurityKey", "Rsa ECDsa", { kind: "key", operation: "load", keySize: arg(0) }),
    },
  },
};
