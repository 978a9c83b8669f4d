import { AGREE, DECRYPT, ENCRYPT, loads, named, part, SIGN, VERIFY } from "../idioms";
import { arg, type Library, type Rule, type Rules } from "../schema";
import { CERTIFICATE_LOAD } from "../shapes";
import { over } from "./rustcrypto-traits";

const DECODING =
  "from_{pkcs1,pkcs8,pkcs8_encrypted,public_key,sec1}_{der,pem},read_{pkcs1,pkcs8,public_key}_{der,pem}_file";
const PARSING = `${DECODING},from_{bytes,slice,sec1_bytes,sec1_point,encoded_point,affine,jwk,jwk_str,components,p_q,primes},try_from`;
const rsaScheme = (padding: string): Rules => ({
  "{,Blinded}SigningKey.{new,new_unprefixed,new_with_salt_len,from}": over("rsa", {
    padding,
    keySize: arg(0),
    ...SIGN,
  }),
  "{,Blinded}SigningKey.random{,_unprefixed,_with_salt_len}": over("rsa", {
    padding,
    keySize: arg(1),
    purpose: "signature",
    operation: "keygen",
  }),
  "VerifyingKey.{new,new_unprefixed,new_with_salt_len,new_with_auto_salt_len,from}": over("rsa", {
    padding,
    keySize: arg(0),
    ...VERIFY,
  }),
  [`{Signing,Verifying}Key.{${DECODING}}`]: over("rsa", { padding, purpose: "signature", operation: "load" }),
});
const rsaUse = (from: string, clause: Rule): Rule => ({
  algorithm: "rsa",
  parameters: arg(from),
  keySize: arg("$receiver"),
  ...clause,
});
const padded = (padding: string, purpose: Rule["purpose"]): Rule => over("rsa", { padding, purpose, reference: true });

const CURVE_TYPE = arg("$type0");
const curveCrate = (curve: string): Rules => ({
  "ecdsa.SigningKey.{random,generate,generate_from_rng}": { algorithm: "ecdsa", curve, operation: "keygen" },
  [`ecdsa.{Signing,Verifying}Key.{${PARSING},recover_from_{prehash,msg,digest}}`]: loads("ecdsa", { curve }),
  "ecdsa.{Signing,Verifying}Key.from": loads("ecdsa", { curve }),
  "ecdsa.SigningKey#{sign,try_sign,sign_prehash,sign_prehash_recoverable}": { algorithm: "ecdsa", curve, ...SIGN },
  "ecdsa.VerifyingKey#{verify,verify_prehash}": { algorithm: "ecdsa", curve, ...VERIFY },
  "SecretKey.{random,generate,generate_from_rng}": { algorithm: "ec", curve, operation: "keygen" },
  [`{Secret,Public}Key.{${PARSING}}`]: loads("ec", { curve }),
  "ecdh.EphemeralSecret.{random,generate}": { algorithm: "ecdh", curve, operation: "keygen" },
  "ecdh.diffie_hellman": { algorithm: "ecdh", curve, ...AGREE },
});

const generic = (algorithm: string): Rule => ({ algorithm, parameters: arg("$type0") });

/** Signatures, key agreement and encapsulation. */
export const PUBLIC_KEY: Library["modules"] = {
  rsa: {
    "RsaPrivateKey.new{,_with_exp}{,_unchecked}": { algorithm: "rsa", keySize: arg(1), operation: "keygen" },
    [`Rsa{Private,Public}Key.{${PARSING}}`]: loads("rsa"),
    "RsaPublicKey.new{,_with_max_size,_unchecked}": loads("rsa"),
    "RsaPublicKey.from": part({ algorithm: "rsa", keySize: arg(0) }),
    "Rsa{Private,Public}Key#encrypt": rsaUse("1", ENCRYPT),
    "RsaPrivateKey#decrypt": rsaUse("0", DECRYPT),
    "RsaPrivateKey#decrypt_blinded": rsaUse("1", DECRYPT),
    "RsaPrivateKey#sign": rsaUse("0", SIGN),
    "RsaPrivateKey#sign_with_rng": rsaUse("1", SIGN),
    "Rsa{Private,Public}Key#verify": rsaUse("0", VERIFY),
    "{,oaep.}Oaep.new{,_with_label,_with_mgf_hash,_with_mgf_hash_and_label}": padded("oaep", "key-establishment"),
    "pkcs1v15.{En,De}cryptingKey.new": { algorithm: "rsa", padding: "pkcs1v15", purpose: "key-establishment" },
    // Up to version 0.7.
    "{,padding.}PaddingScheme.new_oaep{,_with_label}": padded("oaep", "key-establishment"),
    "{,padding.}PaddingScheme.new_pkcs1v15_encrypt": padded("pkcs1v15", "key-establishment"),
    "{,padding.}PaddingScheme.new_pkcs1v15_sign": padded("pkcs1v15", "signature"),
    "{,pkcs1v15.}Pkcs1v15Encrypt": {
      algorithm: "rsa",
      padding: "pkcs1v15",
      purpose: "key-establishment",
      reference: true,
    },
    "{,pkcs1v15.}Pkcs1v15Sign.new{,_unprefixed}": padded("pkcs1v15", "signature"),
    "{,pss.}Pss.new{,_with_salt,_blinded,_blinded_with_salt}": padded("pss", "signature"),
    "oaep.{En,De}cryptingKey.new{,_with_label}": padded("oaep", "key-establishment"),
  },
  "rsa.pkcs1v15": rsaScheme("pkcs1v15"),
  "rsa.pss": rsaScheme("pss"),
  dsa: {
    "Components.{generate,try_generate_from_rng_with_key_size}": {
      algorithm: "dsa",
      keySize: arg(1, { map: { DSA_1024_160: 1024, DSA_2048_224: 2048, DSA_2048_256: 2048, DSA_3072_256: 3072 } }),
      operation: "keygen",
    },
    [`{Signing,Verifying}Key.{${PARSING}}`]: loads("dsa"),
  },
  ...Object.fromEntries([192, 224, 256, 384, 521].map((bits) => [`p${bits}`, curveCrate(`P-${bits}`)])),
  k256: {
    ...curveCrate("secp256k1"),
    "schnorr.{Signing,Verifying}Key.{random,from_bytes}": { algorithm: "schnorr", curve: "secp256k1" },
  },
  sm2: {
    "SecretKey.{random,generate}": { algorithm: "sm2", operation: "keygen" },
    [`{Secret,Public}Key.{${PARSING}}`]: loads("sm2"),
    "dsa.{Signing,Verifying}Key.{new,from_bytes,from_slice,from_sec1_bytes}": {
      algorithm: "sm2",
      purpose: "signature",
    },
    "pke.{En,De}cryptingKey.{new,new_with_mode,from_bytes,from_slice,from_sec1_bytes}": {
      algorithm: "sm2",
      purpose: "key-establishment",
    },
  },
  ed448_goldilocks: {
    "SigningKey.generate": { algorithm: "ed448", operation: "keygen" },
    [`{Signing,Verifying}Key.{from,${PARSING}}`]: loads("ed448"),
  },
  x448: {
    "{,Ephemeral,Static}Secret.{new,random_from_rng}": { algorithm: "x448", operation: "keygen" },
    "{x448{,_unchecked},{Ephemeral,Static}Secret#diffie_hellman}": { algorithm: "x448", ...AGREE },
  },
  ecdsa: {
    "SigningKey.{random,generate}": { algorithm: "ecdsa", curve: CURVE_TYPE, operation: "keygen" },
    [`{Signing,Verifying}Key.{${PARSING}}`]: loads("ecdsa", { curve: CURVE_TYPE }),
  },
  elliptic_curve: {
    "SecretKey.{random,generate}": { algorithm: "ec", curve: CURVE_TYPE, operation: "keygen" },
    [`{Secret,Public}Key.{${PARSING}}`]: loads("ec", { curve: CURVE_TYPE }),
    "ecdh.{diffie_hellman,EphemeralSecret.random}": { algorithm: "ecdh", curve: CURVE_TYPE },
  },

  ml_kem: {
    ...named(
      "<>.{generate,generate_deterministic,generate_keypair,generate_keypair_from_rng,from_seed}",
      "MlKem512 MlKem768 MlKem1024",
      { operation: "keygen" },
    ),
    ...Object.fromEntries(
      ["512", "768", "1024"].map((parameterSet) => [
        `{{En,De}capsulationKey${parameterSet},ml_kem_${parameterSet}.{En,De}capsulationKey}.{new,generate,generate_from_rng,from_seed,new_from_slice}`,
        { algorithm: "ml-kem", parameterSet },
      ]),
    ),
    "{,kem.}{En,De}capsulationKey.{new,generate,from_bytes,from_seed,new_from_slice}": generic("ml-kem"),
  },
  ml_dsa: {
    ...named("<>.{key_gen,key_gen_internal,from_seed}", "MlDsa44 MlDsa65 MlDsa87", { operation: "keygen" }),
    "SigningKey.generate{,_from_rng}": { ...generic("ml-dsa"), operation: "keygen" },
    [`{Signing,Verifying}Key.{decode,from_seed,new,${DECODING}}`]: { ...generic("ml-dsa"), operation: "load" },
  },
  slh_dsa: {
    "{Signing,Verifying}Key.{new,try_from}": {
      algorithm: "slh-dsa",
      parameters: arg("$type0", { prefix: "SLH-DSA-" }),
    },
  },
  x_wing: {
    "{generate_key_pair,generate_key_pair_from_os_rng,DecapsulationKey.generate}": {
      algorithm: "ml-kem",
      parameterSet: "768",
      components: ["x25519"],
    },
  },

  hpke: {
    "kem.X25519HkdfSha256{,.{gen,derive}_keypair}": { algorithm: "x25519", reference: true },
    ...Object.fromEntries(
      ["256HkdfSha256", "384HkdfSha384", "521HkdfSha512"].map((name) => [
        `kem.DhP${name}{,.{gen,derive}_keypair}`,
        { algorithm: "ecdh", curve: `P-${name.slice(0, 3)}`, reference: true },
      ]),
    ),
    ...named("kem.<>{,.{gen,derive}_keypair}", "XWing", { reference: true }),
    ...named("aead.<>", "AesGcm128 AesGcm256 ChaCha20Poly1305", { reference: true }),
    ...named("kdf.<>", "HkdfSha256 HkdfSha384 HkdfSha512", { reference: true }),
  },
  srp: { "{client.SrpClient,server.SrpServer}.new": { algorithm: "srp" } },
  spake2: { "Spake2.start_{a,b,symmetric}": { algorithm: "spake2" } },
  "x509_cert{,.certificate}": { "Certificate.{from_der,from_pem,load_pem_chain}": CERTIFICATE_LOAD },
};
