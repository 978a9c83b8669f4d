import { SIGN, VERIFY } from "../idioms";
import { arg, type Library, type Read, type Rules } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, keyLoad, RANDOM } from "../shapes";
import { JOSE_CONSTANT, JOSE_ENCRYPTIONS, JOSE_KEY_ALGORITHMS, JOSE_SIGNATURES, jose } from "./shared";

const SCHEMES = "{hmac.HMAC,rsa.RSA,rsa.RSAPSS,ec.EC,ed.EdDSA}";
const scheme: Read = arg("$owner", { strip: "Signer|Verifier" });
const keyPairs = (algorithm: string, name: string, sizes: number[]): Rules =>
  Object.fromEntries(
    sizes.map((keySize) => [`JWTUtils.generate${keySize}_${name}KeyPair`, { algorithm, keySize, operation: "keygen" }]),
  );

export const tokenBuilders: Library = {
  id: "token-builders",
  name: ["SmallRye JWT", "FusionAuth JWT", "Vert.x Auth", "pac4j", "Sa-Token"],
  modules: {
    "io.smallrye.jwt": {
      [`algorithm.SignatureAlgorithm.{${JOSE_SIGNATURES},EDDSA}`]: JOSE_CONSTANT,
      [`algorithm.KeyEncryptionAlgorithm.${JOSE_KEY_ALGORITHMS}`]: JOSE_CONSTANT,
      [`algorithm.ContentEncryptionAlgorithm.${JOSE_ENCRYPTIONS}`]: JOSE_CONSTANT,
      // The application's settings can choose the algorithm.
      "*#{sign,innerSign}": { algorithm: "unknown", ...SIGN, unlessFileHas: "SignatureAlgorithm." },
      "*#{sign,innerSign}WithSecret": { algorithm: "hmac", ...SIGN, unlessFileHas: "SignatureAlgorithm." },
      "util.KeyUtils.{read,decode}{{,Decryption}Private,{,Encryption}Public}Key": KEY_LOAD,
      "util.KeyUtils.createSecretKeyFrom{,Encoded}Secret": KEY_LOAD,
      "util.KeyUtils.decodeCertificate": CERTIFICATE_LOAD,
      "util.KeyUtils.generateSecretKey": { algorithm: jose(0), operation: "keygen" },
    },
    "cn.dev33.satoken.jwt": {
      "{StpLogicJwtFor{Simple,Mixin,Stateless},SaJwtUtil.{createToken,parseToken,getPayloads}}": {
        defaults: { algorithm: "hmac", components: ["sha256"] },
      },
    },
    "io.vertx.ext.auth": {
      "{PubSecKeyOptions,JWTOptions}#setAlgorithm": { algorithm: jose(0) },
      KeyStoreOptions: KEY_LOAD,
    },
    "io.fusionauth.jwt": {
      [`${SCHEMES}Signer.newSHA{256,384,512}Signer`]: {
        algorithm: scheme,
        components: arg("$name", { strip: "^new|Signer" }),
        ...SIGN,
      },
      "ed.EdDSASigner.newSigner": { algorithm: "ed25519", ...SIGN },
      [`${SCHEMES}Verifier.newVerifier`]: { algorithm: scheme, ...VERIFY },
      ...keyPairs("rsa", "RSA{,PSS}", [2048, 3072, 4096]),
      ...keyPairs("ec", "EC", [256, 384, 521]),
      "JWTUtils.generate_ed{25519,448}_EdDSAKeyPair": {
        algorithm: arg("$name", { strip: "^generate_|_EdDSA.*" }),
        operation: "keygen",
      },
      "JWTUtils.generateSHA{256,384,512}_HMACSecret": { ...keyLoad("hmac"), operation: "keygen" },
      "JWTUtils.generateSecureRandom": RANDOM,
    },
    "org.pac4j.jwt.config": {
      "signature.SecretSignatureConfiguration": { algorithm: jose(1, { default: "HS256", otherwise: "hmac" }) },
      "signature.RSASignatureConfiguration": { algorithm: jose(1, { default: "RS256", otherwise: "rsa" }) },
      "signature.ECSignatureConfiguration": { algorithm: jose(1, { default: "ES256", otherwise: "ecdsa" }) },
      "encryption.RSAEncryptionConfiguration": { algorithm: "rsa", purpose: "key-establishment", arity: [0, 1] },
      "encryption.ECEncryptionConfiguration": { algorithm: "ecdh", arity: [0, 1] },
      "encryption.SecretEncryptionConfiguration": { algorithm: "aes", arity: [0, 1] },
    },
  },
};
