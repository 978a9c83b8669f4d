import { arg, NAME, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, keyLoad, RANDOM } from "../shapes";
import { jose, JOSE_CONSTANT, JOSE_SIGNATURES, KEY, TLS_CONTEXT } from "./shared";

const password = (algorithm: string, ...components: string[]): Rule => ({
  algorithm,
  components,
  purpose: "kdf",
  operation: "keyderive",
});
/** The key comes from the password by PBKDF2 with HMAC-SHA-1. */
const encryptor = (mode: string): Rule => ({
  algorithm: "aes",
  keySize: 256,
  mode,
  components: ["pbkdf2", "hmac", "sha1"],
});
const HASH_WIDTHS = { 128: "SHA-1", 160: "SHA-1", 256: "SHA-1", 512: "SHA-1" };
const IV_SOURCES = ["KeyGenerators.secureRandom", "KeyGenerators.shared", "BytesKeyGenerator"];
const DECODERS = "Nimbus{,Reactive}JwtDecoder";

export const springSecurity: Library = {
  id: "spring-security",
  name: "Spring Security and Spring Framework",
  modules: {
    "org.springframework.security.crypto": {
      "{bcrypt.{BCryptPasswordEncoder,BCrypt.hashpw,BCrypt.checkpw},factory.PasswordEncoderFactories.createDelegatingPasswordEncoder}":
        password("bcrypt"),
      "scrypt.SCryptPasswordEncoder{,.defaultsForSpringSecurity_v4_1,.defaultsForSpringSecurity_v5_8}":
        password("scrypt"),
      "argon2.Argon2PasswordEncoder{,.defaultsForSpringSecurity_v5_2,.defaultsForSpringSecurity_v5_8}":
        password("argon2"),
      // The fourth argument is the algorithm or, in the older constructor that means SHA-1, the hash's width.
      "password.Pbkdf2PasswordEncoder": {
        ...password("pbkdf2", "hmac"),
        components: ["hmac", arg(3, { map: HASH_WIDTHS, default: "SHA-1" })],
        then: { setAlgorithm: { components: arg(0) } },
      },
      "password.Pbkdf2PasswordEncoder.defaultsForSpringSecurity_v5_5": password("pbkdf2", "hmac", "sha1"),
      "password.Pbkdf2PasswordEncoder.defaultsForSpringSecurity_v5_8": password("pbkdf2", "hmac", "sha256"),
      "password4j.{Argon2,Bcrypt,Scrypt,Pbkdf2}Password4jPasswordEncoder": {
        algorithm: arg("$name", { strip: "Password4j.*" }),
        parameters: arg(0),
        operation: "keyderive",
      },
      "password.MessageDigestPasswordEncoder": { algorithm: arg(0), purpose: "kdf" },
      "password.Md4PasswordEncoder": password("md4"),
      "password.LdapShaPasswordEncoder": password("sha1"),
      "password.StandardPasswordEncoder": password("sha256"),
      "encrypt.{Encryptors.{standard,text,queryableText},BouncyCastleAesCbcBytesEncryptor}": encryptor("cbc"),
      "encrypt.{Encryptors.{stronger,delux},BouncyCastleAesGcmBytesEncryptor}": encryptor("gcm"),
      "encrypt.AesBytesEncryptor": [
        { ...encryptor("cbc"), arity: 2 },
        // A password, a salt and a source of IVs, or a key, that source and a mode.
        { ...encryptor("cbc"), arity: 3, when: { from: "2", is: IV_SOURCES } },
        {
          algorithm: "aes",
          mode: arg(2),
          arity: 3,
          when: { from: "2", is: ["$present", "$absent"], isNot: IV_SOURCES },
        },
        { ...encryptor("cbc"), mode: arg(3), arity: 4 },
      ],
      "encrypt.Aes{Cbc,Gcm}BytesEncryptor.withPassword": {
        algorithm: arg("$owner", { strip: "BytesEncryptor" }),
        keySize: 256,
        components: ["pbkdf2", "hmac", "sha256"],
      },
      "encrypt.Aes{Cbc,Gcm}BytesEncryptor.withSecretKey": {
        algorithm: arg("$owner", { strip: "BytesEncryptor" }),
        keySize: arg(0, KEY),
      },
      "encrypt.{RsaRawEncryptor,RsaSecretEncryptor}": { algorithm: "rsa", purpose: "key-establishment" },
      "keygen.{KeyGenerators.{secureRandom,shared,string},Base64StringKeyGenerator}": RANDOM,
    },
    "org.springframework.security.oauth2": {
      [`jose.jws.{SignatureAlgorithm.{RS,PS,ES}{256,384,512},MacAlgorithm.HS{256,384,512},JwsAlgorithms.${JOSE_SIGNATURES}}`]:
        JOSE_CONSTANT,
      // The issuer's metadata chooses the algorithm.
      [`jwt.{{,Reactive}JwtDecoders.from{,Oidc}IssuerLocation,${DECODERS}.withIssuerLocation}`]: {
        algorithm: "unknown",
        purpose: "signature",
        operation: "verify",
      },
      "jwt.NimbusJwtEncoder.withKeyPair": {
        algorithm: "unknown",
        parameters: arg(0),
        purpose: "signature",
        operation: "sign",
        then: { algorithm: { algorithm: jose(0) } },
      },
      "jwt.NimbusJwtEncoder.withSecretKey": {
        algorithm: "hmac",
        operation: "sign",
        then: { algorithm: { algorithm: jose(0, { otherwise: "hmac" }) } },
        defaults: { components: ["sha256"] },
      },
      "provider.token.store.JwtAccessTokenConverter#setKeyPair": {
        algorithm: "rsa",
        components: ["sha256"],
        purpose: "signature",
      },
      "jwt.JwtEncoderParameters.from": {
        algorithm: "unknown",
        purpose: "signature",
        operation: "sign",
        arity: 1,
        note: "RS256, unless the encoder was built with another key",
      },
      "jwt.JwsHeader.with": { algorithm: jose(0), purpose: "signature", operation: "sign" },
      [`jwt.${DECODERS}.{withPublicKey,withJwkSetUri,withJwkSource}`]: {
        operation: "verify",
        purpose: "signature",
        then: { "{signatureAlgorithm,jwsAlgorithm}": { algorithm: jose(0) }, jwsAlgorithms: { algorithm: "unknown" } },
        defaults: { algorithm: "rsa", components: ["sha256"] },
      },
      [`jwt.${DECODERS}.withSecretKey`]: {
        algorithm: "hmac",
        operation: "verify",
        then: { macAlgorithm: { algorithm: jose(0, { otherwise: "hmac" }) } },
        defaults: { components: ["sha256"] },
      },
    },
    "org.springframework.security": {
      "web.authentication.rememberme.TokenBasedRememberMeServices.RememberMeTokenAlgorithm.{MD5,SHA256}": {
        algorithm: NAME,
        reference: true,
      },
      "web.authentication.rememberme.TokenBasedRememberMeServices": {
        algorithm: "unknown",
        purpose: "hash",
        note: "SHA-256 from version 6, and MD5 before",
        unlessFileHas: "RememberMeTokenAlgorithm",
      },
      "core.token.Sha512DigestUtils.sha{,Hex}": { algorithm: "sha512", operation: "digest" },
      "authentication.encoding.Md5PasswordEncoder": password("md5"),
      "saml2.core.Saml2X509Credential{,.signing,.decryption,.verification,.encryption}": CERTIFICATE_LOAD,
    },
    "org.springframework.security.converter": { "RsaKeyConverters.{pkcs8,x509}": keyLoad("rsa") },
    "org.springframework.security.{crypto.encrypt,rsa.crypto,oauth2.provider.token.store}": {
      KeyStoreKeyFactory: KEY_LOAD,
    },
    "org.springframework.ldap.core.support": { "{Default,External}TlsDirContextAuthenticationStrategy": TLS_CONTEXT },
    "org.springframework.util": {
      "DigestUtils.{md5Digest,md5DigestAsHex,appendMd5DigestAsHex}": { algorithm: "md5", operation: "digest" },
    },
  },
};
