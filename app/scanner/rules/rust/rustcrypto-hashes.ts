import { blake2Length, blake3Length, part } from "../idioms";
import { arg, NAME, type Library, type Rule, type Rules } from "../schema";
import { hashLength, outputLength, RANDOM } from "../shapes";
import { KEYED, over, types } from "./rustcrypto-traits";

const DIGEST = "new,default,digest,new_with_prefix,digest_xof,from";
const hashes = (names: string): Rules => types(names, DIGEST, { operation: "digest" });

const DIGEST_SIZES = [16, 20, 28, 32, 48, 64];
/** The type's argument is the digest's size in bytes. */
const sizedBlake2 = (variant: string): Rule => ({
  algorithm: arg("$type0", {
    map: Object.fromEntries(DIGEST_SIZES.map((size) => [`U${size}`, `BLAKE2${variant}-${size * 8}`])),
    default: `BLAKE2${variant}`,
    otherwise: "blake2",
  }),
  parameters: hashLength("$type0", Object.fromEntries(DIGEST_SIZES.map((size) => [`U${size}`, {}]))),
  operation: "digest",
  reference: true,
});
const simdBlake2 = (variant: "b" | "s"): Rules => ({
  [`{State.new,blake2${variant}}`]: { algorithm: "blake2" },
  "Params.new": { algorithm: "blake2", then: { hash_length: { parameters: blake2Length(variant, 0) } } },
});
const SHAKE: Rule = { algorithm: "shake", parameterSet: "256", operation: "digest" };
const SQUEEZED: Rule["then"] = {
  "{read{,_exact,_boxed},finalize_xof{,_reset}_into,finalize_boxed{,_reset}}": { parameters: outputLength(0) },
};
const SALT: Rules = { "SaltString.generate": RANDOM };

/** Hashes, MACs and key derivation. */
export const HASHES: Library["modules"] = {
  "{md2,md4,md5}": hashes("Md2 Md4 Md5"),
  md5: { "{compute,Context.new}": { algorithm: "md5", operation: "digest" } },
  "{sha1,sha1_smol,sha1_checked}": hashes("Sha1"),
  sha2: hashes("Sha224 Sha256 Sha384 Sha512 Sha512_224 Sha512_256"),
  totp_lite: { "{Sha1,Sha256,Sha512}": { algorithm: "hmac", components: NAME, reference: true } },
  sha3: {
    ...hashes("Sha3_{224,256,384,512} Shake128 Keccak{224,256,384,512}"),
    "Shake256{,.default}": { ...SHAKE, reference: true, then: SQUEEZED },
    "Shake256.digest_xof": { ...SHAKE, parameters: outputLength(1) },
  },
  blake2: {
    [`Blake2b{,.{${DIGEST}}}`]: sizedBlake2("b"),
    [`Blake2s{,.{${DIGEST}}}`]: sizedBlake2("s"),
    ...hashes("Blake2b{128,256,512} Blake2s256 Blake2s128"),
    "{Blake2bVar,VarBlake2b}.new": { algorithm: "blake2", parameters: blake2Length("b", 0), operation: "digest" },
    "{Blake2sVar,VarBlake2s}.new": { algorithm: "blake2", parameters: blake2Length("s", 0), operation: "digest" },
    "Blake2{b,s}Mac{,256,512}.{new,new_from_slice,new_with_salt_and_personal}": {
      algorithm: "blake2",
      purpose: "mac",
    },
  },
  blake2b_simd: simdBlake2("b"),
  blake2s_simd: simdBlake2("s"),
  blake3: {
    "{hash,keyed_hash,derive_key}": { algorithm: "blake3" },
    "Hasher.{new,new_keyed,new_derive_key,default}": {
      algorithm: "blake3",
      then: { fill: { parameters: blake3Length(0) } },
    },
  },
  "{ripemd,ripemd160,sm3,whirlpool,tiger,streebog}": hashes("Ripemd160 Sm3 Whirlpool Tiger Streebog{256,512}"),
  hmac: {
    [`{,Simple}Hmac{,Reset}.{${KEYED}}`]: over("hmac", { operation: "tag" }),
    // The type is inferred from a field or a parameter.
    "{Mac,KeyInit}.new_from_slice": { algorithm: "hmac", operation: "tag" },
    "{,Simple}Hmac{,Reset}": part(over("hmac")),
  },
  cmac: { [`Cmac.{${KEYED}}`]: over("cmac", { operation: "tag" }) },
  poly1305: { "Poly1305.new": { algorithm: "poly1305" } },
  hkdf: { "{,Simple}Hkdf.{new,from_prk,extract}": over("hkdf", { operation: "keyderive" }) },
  pbkdf2: {
    "pbkdf2{,_array,_hmac,_hmac_array,_hmac_with_params}": over("pbkdf2", { operation: "keyderive", reference: true }),
    "Pbkdf2.SHA{256,512}": { algorithm: "pbkdf2", components: NAME, reference: true },
    "Pbkdf2.SHA{256,512}.{hash,verify}_password{,_with_params,_with_salt}": {
      algorithm: "pbkdf2",
      components: arg("$owner"),
    },
    "Pbkdf2.new": { algorithm: "pbkdf2", components: arg(0, { decoder: "hash" }) },
    "Pbkdf2.{hash_password,hash_password_customized,verify_password,default}": {
      algorithm: "pbkdf2",
      defaults: { components: ["sha256"] },
    },
  },
  scrypt: {
    "{scrypt,Scrypt.{hash_password,hash_password_customized,verify_password,default,new,new_with_params}}": {
      algorithm: "scrypt",
      operation: "keyderive",
    },
  },
  argon2: {
    "{Argon2.{default,new,new_with_secret,from},hash_{encoded,raw},verify_{encoded,encoded_ext,raw}}": {
      algorithm: "argon2",
      operation: "keyderive",
      then: { verify_password: { operation: "verify" } },
    },
  },
  password_auth: {
    generate_hash: { algorithm: "argon2" },
    verify_password: { algorithm: "unknown", purpose: "kdf" },
  },
  yescrypt: { "{yescrypt,Yescrypt.default}": { algorithm: "yescrypt" } },
  "{argon2,pbkdf2,scrypt}.password_hash": SALT,
  password_hash: SALT,
  "{bcrypt,bcrypt_pbkdf}": {
    "{hash,verify,hash_with_salt,hash_with_result,bcrypt_pbkdf}": { algorithm: "bcrypt", operation: "keyderive" },
  },

  concat_kdf: { "derive_key{,_into}": over("concat-kdf", { operation: "keyderive" }) },
  sha_crypt: { "sha{256,512}_{simple,check,crypt}": { algorithm: "crypt", operation: "keyderive" } },
};
