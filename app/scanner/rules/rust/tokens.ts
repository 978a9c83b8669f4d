import { loads, VERIFY } from "../idioms";
import { arg, NAME, type Library, type Read, type Rule } from "../schema";
import { CHACHA20_POLY1305, jose } from "../shapes";

const SCHEMES = "{{RS,PS}{256,384,512},ES256,ES384,ES256k,Ed25519}";
const keyOfScheme: Rule = {
  algorithm: arg("$owner", { strip: "(KeyPair|PublicKey|Key)$", decoder: ["jose", "algorithm"] }),
};

const paseto = (purpose: string, versions: Read["map"]): Rule => ({
  algorithm: arg("$type0", { map: versions }),
  when: { from: "$type1", is: [purpose] },
});
const PASETO: Rule[] = [
  paseto("Local", { V1: "AES-256-CTR", V2: "XChaCha20-Poly1305", V3: "AES-256-CTR", V4: "XChaCha20" }),
  paseto("Public", { V1: "RSA-2048-PSS-SHA384", V2: "Ed25519", V3: "ECDSA-P384-SHA384", V4: "Ed25519" }),
];

const OWN_KEY = ["new_from_slice", "new_varkey", "PKeyWithDigest {"];
/** A key or an algorithm that the file names is the finding. */
const BY_OUTSIDE_KEY: Rule = {
  algorithm: "unknown",
  purpose: "signature",
  operation: NAME,
  unlessFileHas: OWN_KEY,
};

export const tokens: Library = {
  id: "tokens",
  name: [
    "jwt",
    "jwt-simple",
    "josekit",
    "PASETO",
    "httpsig",
    "hawk",
    "openidconnect",
    "webauthn-rs",
    "ed25519-compact",
    "hmac-sha256",
  ],
  modules: {
    "jwt_simple.{prelude,algorithms}": {
      [`{HS{256,384,512}Key,${SCHEMES}{KeyPair,PublicKey}}.{from_bytes,from_pem,from_der}`]: keyOfScheme,
      [`{HS{256,384,512}Key,${SCHEMES}KeyPair}.generate`]: { ...keyOfScheme, keySize: arg(0), operation: "keygen" },
    },
    jwt: {
      "AlgorithmType.{Hs,Rs,Ps,Es}{256,384,512}": { algorithm: jose("$name"), reference: true },
      "{*#,SignWithKey.}sign_with_{key,store}": { ...BY_OUTSIDE_KEY, unlessFileHas: [...OWN_KEY, "algorithm: "] },
      "{*#,VerifyWithKey.}verify_with_{key,store}": BY_OUTSIDE_KEY,
    },
    jwt_simple: { "*#verify_token": { algorithm: "unknown", ...VERIFY, unlessFileHas: /S\d{3}\w*Key\w*::/ } },
    hawk: {
      "Key.new": { algorithm: "hmac", components: arg(1, { decoder: "hash" }) },
      "PayloadHasher.{new,hash}": { algorithm: arg(1), operation: "digest" },
    },
    josekit: {
      "{jws.{{HS,RS,PS,ES}{256,384,512},ES256K,EdDSA},jwe.{RSA1_5,RSA_OAEP{,_256},ECDH_ES{,_A128KW,_A256KW},A128KW,A256KW}}.{generate_key_pair,{signer,verifier,encrypter,decrypter}_from_{pem,der,jwk,bytes}}":
        { algorithm: jose("$owner") },
    },
    "rusty_paseto{,.core,.prelude,.generic}": {
      "Paseto.{builder,try_decrypt,try_verify}": PASETO,
      "Paseto{Builder,Parser}.{default,new}": PASETO,
    },
    pasetors: {
      "{local,version4.LocalToken}.{en,de}crypt": { algorithm: "chacha20", components: ["blake2"], operation: NAME },
      "version2.LocalToken.{en,de}crypt": { ...CHACHA20_POLY1305, operation: NAME },
      "{public,version{2,4}.PublicToken}.{sign,verify}": { algorithm: "ed25519", operation: NAME },
      "version3.PublicToken.{sign,verify}": {
        algorithm: "ecdsa",
        curve: "P-384",
        components: ["sha384"],
        operation: NAME,
      },
    },
    "{httpsig,httpsig_hyper}.prelude": {
      "AlgorithmName.{HmacSha256,Ed25519,EcdsaP256Sha256,EcdsaP384Sha384,RsaV1_5Sha256,RsaPssSha512}": {
        algorithm: arg("$name", { strip: "V1_5" }),
        reference: true,
      },
      "{Secret,Public}Key.from_{pem,der,bytes}": loads(arg(0)),
      "SharedKey.from_base64": loads(arg(0)),
    },
    openidconnect: {
      "*#id_token_verifier": { algorithm: "unknown", ...VERIFY },
      "{AccessTokenHash.from_token,AuthorizationCodeHash.from_code}": { algorithm: "unknown", purpose: "hash" },
    },
    "openidconnect.core": {
      "CoreJwsSigningAlgorithm.{{Hmac,RsaSsaPkcs1V15,RsaSsaPss}Sha{256,384,512},EcdsaP{256Sha256,384Sha384,521Sha512}}":
        { algorithm: NAME, reference: true },
      "CoreRsaPrivateSigningKey.from_pem": loads("rsa", { purpose: "signature" }),
      "CoreHmacKey.new": loads("hmac"),
    },
    "webauthn_rs{,.prelude}": { "WebauthnBuilder.new": { algorithm: "unknown", purpose: "signature" } },
    ed25519_compact: {
      "KeyPair.{generate,from_seed}": { algorithm: "ed25519", operation: "keygen", reference: true },
      "{SecretKey#sign,PublicKey#verify}": { algorithm: "ed25519", operation: NAME },
      "{KeyPair,SecretKey,PublicKey}.from_{slice,der,pem}": loads("ed25519"),
    },
    ...Object.fromEntries(
      Object.entries({ hmac_sha256: "sha256", hmac_sha512: "sha512", "hmac_sha512.sha384": "sha384" }).map(
        ([crate, hash]) => [
          crate,
          {
            "Hash.{new,hash}": { algorithm: hash, operation: "digest" },
            "HMAC.{new,mac,verify}": { algorithm: "hmac", components: [hash] },
          },
        ],
      ),
    ),
  },
};
