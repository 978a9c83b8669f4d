import { AGREE, blake2Length, blake3Length, DECRYPT, ENCRYPT, loads, named, part, SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Library, type Rule, type Rules } from "../schema";
import { CERTIFICATE_LOAD, CHACHA20_POLY1305, outputLength, RANDOM } from "../shapes";

/** A type that is named in a turbofish, as in `hash_file::<Sha1>(…)`, is a use too. */
const types = (names: string, constructors: string, rule?: Rule): Rules =>
  named(`<>{,.{${constructors}}}`, names, { reference: true, ...rule });
const DIGEST = "new,default,digest,new_with_prefix,digest_xof,from";
const hashes = (names: string): Rules => types(names, DIGEST, { operation: "digest" });
const KEYED = "new,new_from_slice,new_from_slices,new_varkey,new_var,generate_key,from";
const USES: Rule["then"] = {
  "{en,de}crypt{,_in_place,_in_place_detached}": { operation: NAME },
  // A bare block cipher treats each block on its own.
  "{en,de}crypt_{blocks,padded{,_vec,_b2b}{,_mut}}": { mode: "ecb" },
};
const ciphers = (names: string): Rules => types(names, KEYED, { purpose: "encryption", then: USES });
const aeads = (names: string): Rules => ({
  ...ciphers(names),
  [`{${names.replaceAll(" ", ",")}}.generate_nonce`]: RANDOM,
});
const inMode = (names: string, mode: string): Rules => ({
  [`${names}.{${KEYED},inner_iv_init}`]: { algorithm: arg("$type0"), mode, purpose: "encryption" },
  [names]: part({ algorithm: arg("$type0"), mode, purpose: "encryption" }),
});
const over = (algorithm: string, more?: Rule): Rule => ({ algorithm, components: arg("$type0"), ...more });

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

/** The type's argument is the digest's size in bytes. */
const sizedBlake2 = (variant: string): Rule => ({
  algorithm: arg("$type0", {
    map: Object.fromEntries([16, 20, 28, 32, 48, 64].map((size) => [`U${size}`, `BLAKE2${variant}-${size * 8}`])),
    default: `BLAKE2${variant}`,
    otherwise: "blake2",
  }),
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
const generic = (algorithm: string): Rule => ({ algorithm, parameters: arg("$type0") });

export const rustCrypto: Library = {
  id: "rustcrypto",
  name: "RustCrypto",
  modules: {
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
      "pbkdf2{,_array,_hmac,_hmac_array,_hmac_with_params}": over("pbkdf2", { operation: "keyderive" }),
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

    aes: {
      ...ciphers("Aes128 Aes192 Aes256"),
      ...Object.assign(
        {},
        ...[128, 192, 256].map((keySize) => ({ [`Aes${keySize}{Enc,Dec}{,.new}`]: { algorithm: "aes", keySize } })),
      ),
    },
    "aes_gcm.aes": ciphers("Aes128 Aes192 Aes256"),
    aes_gcm: { ...aeads("Aes128Gcm Aes256Gcm"), ...inMode("AesGcm", "gcm") },
    "{aes_gcm_siv,aes_siv}": aeads("Aes128GcmSiv Aes256GcmSiv Aes128SivAead Aes256SivAead"),
    "{chacha20,chacha20poly1305}": {
      ...aeads("ChaCha20 XChaCha20 ChaCha20Poly1305 XChaCha20Poly1305"),
      [`{,X}ChaCha{8,12}Poly1305.{${KEYED}}`]: CHACHA20_POLY1305,
      [`{ChaCha20Legacy,{,X}ChaCha{8,12}}.{${KEYED}}`]: { algorithm: "chacha20" },
    },
    "{salsa20,crypto_secretbox,xsalsa20poly1305}": aeads("Salsa20 XSalsa20 XSalsa20Poly1305"),
    des: { ...ciphers("Des"), [`TdesE{de,ee}{2,3}{,.{${KEYED}}}`]: { algorithm: "3des", reference: true } },
    "{blowfish,rc2,rc4,twofish,sm4,idea,cast5,camellia,serpent,aria}": ciphers(
      "Blowfish Rc2 Rc4 Twofish Sm4 Idea Cast5 Serpent {Camellia,Aria}{128,192,256}",
    ),
    cbc: inMode("{En,De}cryptor", "cbc"),
    ecb: inMode("{En,De}cryptor", "ecb"),
    "{cfb_mode,cfb8}": inMode("{,Buf}{En,De}cryptor", "cfb"),
    ctr: inMode("Ctr{32,64,128}{BE,LE}", "ctr"),
    xts_mode: inMode("Xts128", "xts"),
    ofb: inMode("Ofb", "ofb"),
    ccm: inMode("Ccm", "ccm"),
    block_modes: { ...inMode("Cbc", "cbc"), ...inMode("Ecb", "ecb"), ...inMode("Cfb", "cfb") },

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
    aes_kw: {
      "K{ek,w}Aes{128,192,256}.{new,from,try_from}": { algorithm: arg("$owner", { strip: "^K(ek|w)" }), mode: "kw" },
    },
    "aes_siv.siv": ciphers("Aes128Siv Aes256Siv"),
    xaes_256_gcm: { [`Xaes256Gcm.{${KEYED}}`]: { algorithm: "aes", keySize: 256, mode: "gcm" } },
    "{ascon_aead,ascon_aead128}": { [`Ascon{128,128a,Aead128}.{${KEYED}}`]: { algorithm: "ascon" } },
    ocb3: inMode("Ocb3", "ocb"),
    concat_kdf: { "derive_key{,_into}": over("concat-kdf", { operation: "keyderive" }) },
    eax: inMode("Eax", "eax"),
    sha_crypt: { "sha{256,512}_{simple,check,crypt}": { algorithm: "crypt", operation: "keyderive" } },
    srp: { "{client.SrpClient,server.SrpServer}.new": { algorithm: "srp" } },
    spake2: { "Spake2.start_{a,b,symmetric}": { algorithm: "spake2" } },
    "x509_cert{,.certificate}": { "Certificate.{from_der,from_pem,load_pem_chain}": CERTIFICATE_LOAD },
  },
};
