import { arg, type Library, type Rule, type Settled } from "../schema";
import { CERTIFICATE_LOAD, jose as named, jwkType, KEY_LOAD } from "../shapes";
import { expand } from "../table";

const optional = (from: string): Rule => ({ algorithm: named(from), onlyIfKnown: true });

const KEY_PAIR: Rule = { algorithm: named(0), operation: "keygen" };
const SHAPE = "1.modulusLength|1.crv";
const DEFAULT_SHAPES = Object.fromEntries<Settled>([
  ...expand("{{RS,PS}{256,384,512},RSA-OAEP{,-256,-384,-512}}").map((name) => [name, { keySize: 2048 }] as const),
  ...expand("ECDH-ES{,+A128KW,+A192KW,+A256KW}").map((name) => [name, { curve: "P-256" }] as const),
]);

export const jose: Library = {
  id: "jose",
  name: "jose",
  modules: {
    "jose{,/jwt/{sign,verify,encrypt,decrypt},/jws/compact/{sign,verify},/jwe/compact/{encrypt,decrypt},/jwks/{local,remote},/key/{import,generate/keypair,generate/secret}}":
      {
        "{SignJWT,CompactSign,FlattenedSign,GeneralSign}#setProtectedHeader": {
          algorithm: named("0.alg"),
          operation: "sign",
        },
        // These may keep `alg` and `enc` in different headers.
        "{Flattened,General}Encrypt#set{Protected,Unprotected,SharedUnprotected}Header": [
          { algorithm: named("0.alg"), operation: "encrypt", when: { from: "0.alg", is: ["$present"] } },
          { ...optional("0.enc"), operation: "encrypt" },
        ],
        "{EncryptJWT,CompactEncrypt}#setProtectedHeader": [
          { algorithm: named("0.alg"), operation: "encrypt" },
          { ...optional("0.enc"), operation: "encrypt" },
        ],
        "{jwt,compact,flattened,general}Verify": { algorithm: named("2.algorithms"), operation: "verify" },
        "{jwt,compact,flattened,general}Decrypt": [
          { algorithm: named("2.keyManagementAlgorithms"), operation: "decrypt" },
          { ...optional("2.contentEncryptionAlgorithms"), operation: "decrypt" },
        ],
        generateKeyPair: [
          {
            ...KEY_PAIR,
            keySize: arg("1.modulusLength"),
            curve: arg("1.crv"),
            when: { from: SHAPE, is: ["$present"] },
          },
          {
            ...KEY_PAIR,
            parameters: named(0, { map: DEFAULT_SHAPES, mapsToDefaults: true }),
            when: { from: SHAPE, is: ["$absent"] },
          },
        ],
        generateSecret: { algorithm: named(0), operation: "keygen" },
        "import{PKCS8,SPKI,RawPublic,RawSeed}": { ...KEY_LOAD, algorithm: named(1) },
        importJWK: [
          { ...KEY_LOAD, algorithm: named("1|0.alg"), when: { from: "1|0.alg", is: ["$present"] } },
          { ...KEY_LOAD, parameters: jwkType("0"), when: { from: "1|0.alg", is: ["$absent"] } },
        ],
        importX509: { ...CERTIFICATE_LOAD, algorithm: named(1) },
        "create{Local,Remote}JWKSet": KEY_LOAD,
        "calculateJwkThumbprint{,Uri}": { algorithm: arg(1, { default: "sha256" }), purpose: "hash" },
      },
    // Versions 1 and 2, where the key chooses the algorithm unless the call names one.
    jose: {
      "JWT.sign": { algorithm: named("2.algorithm"), purpose: "signature", operation: "sign" },
      "JW{T,S}.verify": { algorithm: named("2.algorithms"), purpose: "signature", operation: "verify" },
      "{JWK.asKey,JWKS.asKeyStore}": KEY_LOAD,
    },
  },
};
