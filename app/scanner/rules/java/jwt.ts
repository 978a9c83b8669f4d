import { arg, type Library, type Rule, type Rules } from "../schema";
import { expand } from "../table";
import { CERTIFICATE_LOAD, KEY_LOAD, keyLoad, randomBytes } from "../shapes";
import { jose, JOSE_CONSTANT, JOSE_ENCRYPTIONS, JOSE_KEY_ALGORITHMS, JOSE_SIGNATURES, KEY } from "./shared";

/** Of a key that comes from out of sight, the declared type may still settle the family. */
const KEY_TYPES = {
  RSAPrivateKey: { algorithm: "rsa" },
  RSAPublicKey: { algorithm: "rsa" },
  ECPrivateKey: { algorithm: "ecdsa" },
  ECPublicKey: { algorithm: "ecdsa" },
  SecretKey: { algorithm: "hmac" },
  String: { algorithm: "hmac" },
};

const SIGNATURE_NAMES = expand(JOSE_SIGNATURES);
const SIGNS: Rule = { purpose: "signature", operation: "sign" };

export const jjwt: Library = {
  id: "jjwt",
  name: "JJWT",
  modules: {
    "io.jsonwebtoken": {
      [`{SignatureAlgorithm.${JOSE_SIGNATURES},Jwts.SIG.{${JOSE_SIGNATURES},EdDSA}}`]: JOSE_CONSTANT,
      [`Jwts.ENC.${JOSE_ENCRYPTIONS}`]: JOSE_CONSTANT,
      [`Jwts.KEY.${JOSE_KEY_ALGORITHMS}`]: JOSE_CONSTANT,
      [`Jwts.{SIG.HS{256,384,512}.key,SIG.{{RS,PS,ES}{256,384,512},EdDSA}.keyPair,ENC.${JOSE_ENCRYPTIONS}.key,KEY.A{128,192,256}{,GCM}KW.key}`]:
        {
          algorithm: jose("$receiver"),
          operation: "keygen",
        },
      "SignatureAlgorithm.{forName,valueOf}": { algorithm: jose(0), purpose: "signature" },
      // With no algorithm, the key decides.
      "*#signWith": [
        {
          ...SIGNS,
          algorithm: jose("1|0", { map: KEY_TYPES }),
          when: { from: "0", is: ["$present"], isNot: SIGNATURE_NAMES },
        },
        // Before 0.10, the algorithm came first.
        { ...SIGNS, algorithm: jose(0), when: { from: "0", is: SIGNATURE_NAMES } },
      ],
      // The token names the algorithm, and the key limits it.
      "*#{verifyWith,setSigningKey}": [
        { algorithm: jose(0, { map: KEY_TYPES }), purpose: "signature", operation: "verify", onlyIfKnown: true },
        { ...KEY_LOAD, algorithm: jose(0, { keep: true, map: KEY_TYPES }), onlyIfUnknown: true },
      ],
      "*#{setSigningKeyResolver,keyLocator,decryptWith}": KEY_LOAD,
      "*#encryptWith": [
        { algorithm: jose(1, { map: { DIRECT: null } }), purpose: "encryption", operation: "encrypt" },
        { algorithm: jose(2), purpose: "encryption", operation: "encrypt", arity: 3 },
      ],
    },
    "io.jsonwebtoken.security": {
      "Jwks.{parser,setParser}": KEY_LOAD,
      "Keys.hmacShaKeyFor": keyLoad("hmac"),
      "Keys.{secretKeyFor,keyPairFor}": { algorithm: jose(0), operation: "keygen" },
      "Jwks.CRV.{P256,P384,P521,Ed25519,Ed448,X25519,X448}.keyPair": { algorithm: arg("$owner"), operation: "keygen" },
      "Jwks.HASH.SHA{256,384,512,3_256,3_384,3_512}": { algorithm: arg("$name"), reference: true },
    },
  },
};

const signs = (algorithm: string, operation: "sign" | "verify"): Rule => ({
  algorithm,
  purpose: "signature",
  operation,
});
const wraps = (algorithm: string, operation: "encrypt" | "decrypt"): Rule => ({
  algorithm,
  purpose: "key-establishment",
  operation,
});

/** With one argument, a header is copied. */
const encrypts = (operation: "encrypt" | "decrypt"): Rule[] => [
  { algorithm: jose(0, { map: { DIR: null } }), purpose: "key-establishment", operation, arity: [2, 30] },
  { algorithm: jose(1, { strip: "_DEPRECATED" }), purpose: "encryption", operation, arity: [2, 30] },
];
const NIMBUS_FAMILIES = {
  "Family.RSA": { algorithm: "rsa" },
  "Family.EC": { algorithm: "ecdsa" },
  "Family.ED": { algorithm: "ed25519" },
  "Family.HMAC_SHA": { algorithm: "hmac" },
};

export const nimbus: Library = {
  id: "nimbus",
  name: "Nimbus JOSE + JWT",
  modules: {
    "com.nimbusds.jose": {
      [`JWSAlgorithm.{${JOSE_SIGNATURES},ES256K,EdDSA,Ed25519,Ed448}`]: JOSE_CONSTANT,
      [`JWEAlgorithm.{${JOSE_KEY_ALGORITHMS},RSA_OAEP_{384,512},ECDH_1PU{,_A128KW,_A192KW,_A256KW}}`]: JOSE_CONSTANT,
      [`EncryptionMethod.{${JOSE_ENCRYPTIONS},XC20P}`]: JOSE_CONSTANT,
      "{JWSAlgorithm,JWEAlgorithm,EncryptionMethod}{,.parse}": { algorithm: jose(0), onlyIfKnown: true },
      "JWSAlgorithm.Family.{RSA,EC,ED,HMAC_SHA}": {
        algorithm: arg("$name", { map: { EC: "ECDSA", ED: "Ed25519", HMAC_SHA: "HMAC" } }),
        purpose: "signature",
        reference: true,
      },
      "JWSHeader{,.Builder}": { algorithm: jose(0), purpose: "signature", operation: "sign" },
      "JWEHeader{,.Builder}": encrypts("encrypt"),
      "proc.JWEDecryptionKeySelector": encrypts("decrypt"),
      "util.X509CertUtils.{parse,parseWithException}": CERTIFICATE_LOAD,
      "util.X509CertChainUtils.parse": CERTIFICATE_LOAD,
      "proc.{JWSVerificationKeySelector,SingleKeyJWSKeySelector,JWSAlgorithmFamilyJWSKeySelector}": {
        algorithm: jose(0, { map: NIMBUS_FAMILIES }),
        purpose: "signature",
        operation: "verify",
      },
      "proc.JWSAlgorithmFamilyJWSKeySelector.fromJWKS{etURL,ource}": KEY_LOAD,
      "util.X509CertUtils.computeSHA256Thumbprint": { algorithm: "sha256", operation: "digest" },
    },
    "com.nimbusds.oauth2.sdk": { "pkce.CodeChallengeMethod.S256": { algorithm: "sha256", reference: true } },
    "com.nimbusds.openid.connect.sdk.validators": {
      IDTokenValidator: { algorithm: jose(2), purpose: "signature", operation: "verify", arity: [3, 5] },
    },
    "com.nimbusds.jose.crypto": {
      "factories.DefaultJWSVerifierFactory#createJWSVerifier": signs("unknown", "verify"),
      "factories.DefaultJWSSignerFactory#createJWSSigner": { ...signs("unknown", "sign"), parameters: jose(1) },
      "factories.DefaultJWEDecrypterFactory#createJWEDecrypter": wraps("unknown", "decrypt"),
      MultiEncrypter: wraps("unknown", "encrypt"),
      MultiDecrypter: wraps("unknown", "decrypt"),
      RSASSASigner: signs("rsa", "sign"),
      RSASSAVerifier: signs("rsa", "verify"),
      ECDSASigner: signs("ecdsa", "sign"),
      ECDSAVerifier: signs("ecdsa", "verify"),
      Ed25519Signer: signs("ed25519", "sign"),
      Ed25519Verifier: signs("ed25519", "verify"),
      MACSigner: signs("hmac", "sign"),
      MACVerifier: signs("hmac", "verify"),
      RSAEncrypter: wraps("rsa", "encrypt"),
      RSADecrypter: wraps("rsa", "decrypt"),
      "ECDH{,1PU}Encrypter": wraps("ecdh", "encrypt"),
      "ECDH{,1PU}Decrypter": wraps("ecdh", "decrypt"),
      "{,ECDH1PU}X25519Encrypter": wraps("x25519", "encrypt"),
      "{,ECDH1PU}X25519Decrypter": wraps("x25519", "decrypt"),
      "Direct{En,De}crypter": KEY_LOAD,
      "PasswordBased{En,De}crypter": { algorithm: "pbkdf2" },
      "AES{En,De}crypter": {
        algorithm: "aes",
        keySize: arg(0, KEY),
        purpose: "key-establishment",
        operation: arg("$name"),
      },
    },
    "com.nimbusds.jose.jwk": {
      "gen.RSAKeyGenerator": {
        algorithm: "rsa",
        keySize: arg(0, { map: { MIN_KEY_SIZE_BITS: 2048 } }),
        operation: "keygen",
      },
      "gen.ECKeyGenerator": { algorithm: "ec", curve: arg(0), operation: "keygen" },
      "gen.OctetKeyPairGenerator": { algorithm: arg(0), operation: "keygen" },
      "gen.OctetSequenceKeyGenerator": { ...KEY_LOAD, operation: "keygen" },
      "{source.{RemoteJWKSet,JWKSourceBuilder.create,ImmutableSecret},OctetSequenceKey.{Builder,parse,load}}": KEY_LOAD,
      "*#computeThumbprint{,URI}": {
        algorithm: arg(0, { decoder: "hash", default: "SHA-256" }),
        operation: "digest",
      },
      "OctetKeyPair.Builder": { ...KEY_LOAD, algorithm: arg(0) },
      "RSAKey.{Builder,parse,load}": keyLoad("rsa"),
      "ECKey.{Builder,parse,load}": { ...keyLoad("ec"), curve: arg(0, { nearby: true }) },
      "{JWK.{parse,parseFromPEMEncodedObjects,load},JWKSet.{parse,load},OctetKeyPair.parse}": KEY_LOAD,
    },
  },
};

const JOSE4J_NAMES = Object.fromEntries(
  ["256", "384", "512"].flatMap((bits) => [
    [`HMAC_SHA${bits}`, `HS${bits}`],
    [`RSA_USING_SHA${bits}`, `RS${bits}`],
    [`RSA_PSS_USING_SHA${bits}`, `PS${bits}`],
    [`ECDSA_USING_P${bits === "512" ? "521" : bits}_CURVE_AND_SHA${bits}`, `ES${bits}`],
  ]),
);
const JOSE4J_CIPHERS = Object.fromEntries(
  [128, 192, 256].flatMap((bits) => [
    [`AES_${bits}_GCM`, `A${bits}GCM`],
    [`AES_${bits}_CBC_HMAC_SHA_${bits * 2}`, `A${bits}CBC-HS${bits * 2}`],
  ]),
);
const jose4jName = (from: number | string): Rule["algorithm"] =>
  jose(from, {
    map: {
      ...JOSE4J_NAMES,
      ...JOSE4J_CIPHERS,
      ECDSA_USING_SECP256K1_CURVE_AND_SHA256: "ES256K",
      NONE: null,
      DIRECT: null,
    },
  });
const permitted: Rule = { algorithm: jose4jName("1*"), when: { from: "0", is: ["PERMIT", "WHITELIST"] } };

export const jose4j: Library = {
  id: "jose4j",
  name: "jose4j",
  modules: {
    "org.jose4j": {
      "*#{setAlgorithmHeaderValue,setEncryptionMethodHeaderParameter}": { algorithm: jose4jName(0) },
      "{jwa.AlgorithmConstraints,*#set{Jws,Jwe,JweContentEncryption}AlgorithmConstraints}": permitted,
      "*#setVerificationKey{,Resolver}": {
        algorithm: "unknown",
        parameters: arg(0, { keep: true }),
        purpose: "signature",
        operation: "verify",
        unlessFileHas: "AlgorithmConstraints",
      },
      // A token that is read names its own algorithm.
      "jws.JsonWebSignature#verifySignature": { ...signs("unknown", "verify"), unlessFileHas: "AlgorithmConstraints" },
      "*#setDecryptionKey{,Resolver}": {
        algorithm: "unknown",
        purpose: "key-establishment",
        operation: "decrypt",
        unlessFileHas: "AlgorithmConstraints",
      },
      "jwk.RsaJwkGenerator.generateJwk": { algorithm: "rsa", keySize: arg(0), operation: "keygen" },
      "jwk.EcJwkGenerator.generateJwk": { algorithm: "ec", curve: arg(0), operation: "keygen" },
      "jwk.OkpJwkGenerator.generateJwk": { algorithm: arg(0, { strip: "SUBTYPE_" }), operation: "keygen" },
      "jwk.OctJwkGenerator.generateJwk": { ...KEY_LOAD, operation: "keygen" },
      "keys.RsaKeyUtil#generateKeyPair": { algorithm: "rsa", keySize: arg(0), operation: "keygen" },
      "keys.EcKeyUtil#generateKeyPair": { algorithm: "ec", curve: arg(0), operation: "keygen" },
      "keys.RsaKeyUtil#{fromPemEncoded,publicKey,privateKey}": keyLoad("rsa"),
      "keys.EcKeyUtil#{fromPemEncoded,publicKey,privateKey}": keyLoad("ec"),
      "keys.{EdDsa,XDH}KeyUtil#generateKeyPair": { algorithm: arg(0), operation: "keygen" },
      "keys.{EdDsa,XDH}KeyUtil#{publicKey,privateKey}": { ...KEY_LOAD, algorithm: arg(1) },
      "{jwk.Octet{KeyPair,Sequence}JsonWebKey,keys.{EdDsa,XDH}KeyUtil#fromPemEncoded}": KEY_LOAD,
      "keys.X509Util.x5t": { algorithm: "sha1", operation: "digest" },
      "keys.X509Util.x5tS256": { algorithm: "sha256", operation: "digest" },
      "{lang.HashUtil.getMessageDigest,*#calculate{Thumbprint{,Uri},Base64urlEncodedThumbprint}}": {
        algorithm: arg(0),
        purpose: "hash",
        operation: "digest",
      },
      "lang.ByteUtil.randomBytes": randomBytes(arg(0)),
      "jwk.RsaJsonWebKey": keyLoad("rsa"),
      "jwk.EllipticCurveJsonWebKey": keyLoad("ec"),
      "keys.AesKey": { ...keyLoad("aes"), keySize: arg(0, KEY) },
      "jwk.HttpsJwks": KEY_LOAD,
      "keys.X509Util#fromBase64Der": CERTIFICATE_LOAD,
      "keys.HmacKey": keyLoad("hmac"),
      "jwk.{JsonWebKeySet,JsonWebKey.Factory.newJwk,PublicJsonWebKey.Factory.newPublicJwk}": KEY_LOAD,
    },
  },
};

const auth0Algorithms: Rules = Object.fromEntries(
  expand("{{HMAC,RSA,ECDSA}{256,384,512},RSA{256,384,512}PSS}").map((method) => {
    const prefix = method.endsWith("PSS") ? "PS" : `${method[0]}S`;
    return [`Algorithm.${method}`, { algorithm: jose("$name", { prefix, strip: "\\D" }) }];
  }),
);

export const javaJwt: Library = {
  id: "java-jwt",
  name: "Auth0 java-jwt",
  modules: {
    "com.auth0.jwk": { "{UrlJwkProvider,JwkProviderBuilder}": KEY_LOAD },
    "com.auth0.jwt.algorithms": {
      ...auth0Algorithms,
      "Algorithm.ECDSA256K": { algorithm: "ecdsa", curve: "secp256k1", components: ["sha256"] },
    },
  },
};
