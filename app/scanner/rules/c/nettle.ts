import { AGREE, bytesAt, named, on } from "../idioms";
import { arg, NAME, type Library, type Rule, type Rules } from "../schema";
import { CHACHA20_POLY1305, outputLength, RANDOM } from "../shapes";

const PKCS1_SIGNATURE: Rule = { algorithm: "rsa", padding: "pkcs1v15", purpose: "signature", needs: "nettle" };
const HASHES = "md2 md4 md5 sha1 sha224 sha256 sha384 sha512 sha512_{224,256} sha3_{224,256,384,512} ripemd160 sm3";
const SIZED = "{aes,camellia}{128,192,256}";
const signature = (algorithm: string, hash: string, more?: Rule): Rule => ({
  algorithm,
  components: [hash],
  purpose: "signature",
  operation: NAME,
  ...more,
});
const byHash = (hashes: string, rules: (hash: string) => Rules): Rules =>
  Object.assign({}, ...hashes.split(" ").map(rules));

/** Hashes and ciphers have a struct each, which generic code is given. */
const DESCRIPTORS: Rules = {
  nettle_lookup_hash: { algorithm: arg(0), purpose: "hash" },
  ...named("nettle_<>", `${HASHES} ${SIZED} {twofish,serpent}{128,192,256} gcm_aes{128,192,256}`, { reference: true }),
  ...named("nettle_<>", "hmac_{md5,sha1,sha224,sha256,sha384,sha512} chacha_poly1305", { reference: true }),
  ...Object.fromEntries(
    [192, 224, 256, 384, 521].map((bits) => [`nettle_get_secp_${bits}r1`, { algorithm: "ec", curve: `P-${bits}` }]),
  ),
};

/** LibTomCrypt and many single-file implementations have the same names for their hashes. */
const FUNCTIONS: Rules = {
  ...named("<>_init", HASHES, { operation: "digest", arity: [0, 1], reference: true }),
  // SHAKE256 has the context of SHA3-256, and differs in how it ends.
  sha3_256_init: {
    algorithm: "sha3",
    parameterSet: "256",
    operation: "digest",
    arity: [0, 1],
    reference: true,
    handle: 0,
    then: { "sha3_256_shake{,_output}": on(0, { algorithm: "shake", parameters: outputLength(1) }) },
  },
  ...named("<>_set_key", "hmac_{md5,sha1,sha224,sha256,sha384,sha512,ripemd160} cmac_{aes128,aes256,des3}", {
    operation: "tag",
  }),
  ...named("<>", "pbkdf2_hmac_{sha1,sha256,sha384,sha512}", { operation: "keyderive" }),
  // Called directly, and not through a mode, these treat each block on its own.
  ...named("<>_set_{en,de}crypt_key", SIZED, {
    operation: NAME,
    handle: 0,
    then: { "aes{128,192,256}_{en,de}crypt": on(0, { mode: "ecb" }) },
  }),
  ...named("<>_set_{en,de}crypt_key", "xts_aes{128,256}", { operation: NAME }),
  ...named(
    "<>_set_key",
    "{gcm,ccm}_aes{128,192,256} eax_aes128 {twofish,serpent}{128,192,256} des des3 blowfish cast5",
  ),
  ...named("<>_set_key", "arcfour arcfour128 chacha salsa20_{128,256}"),
  salsa20_set_key: { algorithm: "salsa20", keySize: bytesAt(1) },
  "aes_set_{en,de}crypt_key": { algorithm: "aes", keySize: bytesAt(1), operation: NAME },
  siv_cmac_aes128_set_key: { algorithm: "aes", keySize: 128, mode: "siv" },
  siv_cmac_aes256_set_key: { algorithm: "aes", keySize: 256, mode: "siv" },
  chacha_poly1305_set_key: CHACHA20_POLY1305,
  arctwo_set_key: { algorithm: "rc2" },
  "blowfish_bcrypt_{hash,verify}": { algorithm: "bcrypt" },
  yarrow256_random: RANDOM,

  rsa_generate_keypair: { algorithm: "rsa", keySize: arg(6), operation: "keygen" },
  "rsa_{encrypt,decrypt,decrypt_tr,sec_decrypt}": {
    algorithm: "rsa",
    padding: "pkcs1v15",
    purpose: "encryption",
    operation: NAME,
    needs: "nettle",
  },
  ...byHash("md5 sha1 sha256 sha512", (hash) => ({
    [`rsa_${hash}_{sign{,_digest}{,_tr},verify{,_digest}}`]: signature("rsa", hash, { padding: "pkcs1v15" }),
  })),
  ...byHash("sha256 sha384 sha512", (hash) => ({
    [`rsa_pss_${hash}_{sign_digest_tr,verify_digest}`]: signature("rsa", hash, { padding: "pss" }),
  })),
  ...byHash("sha1 sha256", (hash) => ({ [`dsa_${hash}_{sign,verify}{,_digest}`]: signature("dsa", hash) })),
  ...named("<>_{sign,verify}", "dsa ecdsa", { operation: NAME, needs: "nettle" }),
  // PolarSSL's functions of these names take more arguments.
  "rsa_pkcs1_{sign,verify}": { ...PKCS1_SIGNATURE, arity: [0, 4] },
  rsa_pkcs1_sign_tr: PKCS1_SIGNATURE,
  "gostdsa_{sign,verify,generate_keypair}": { algorithm: "gost3410" },
  ...named("<>_generate_keypair", "dsa ecdsa", { operation: "keygen" }),
  "ed25519_sha512_{sign,verify,public_key}": { algorithm: "ed25519", operation: NAME },
  "ed448_shake256_{sign,verify,public_key}": { algorithm: "ed448", operation: NAME },
  ...named("<>_mul{,_g}", "curve25519 curve448", AGREE),
};

/** The headers' names are macros for these. */
const PREFIXED: Rules = Object.fromEntries(Object.entries(FUNCTIONS).map(([names, rule]) => [`nettle_${names}`, rule]));

export const nettle: Library = {
  id: "nettle",
  name: "Nettle",
  modules: { "": { ...DESCRIPTORS, ...FUNCTIONS, ...PREFIXED } },
};
