import { loads, named, on, SIGN, VERIFY } from "../idioms";
import { arg, type Clause, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, RANDOM } from "../shapes";
import { either, rsaCiphers } from "./mbedtls";

const digest: Clause = { purpose: "hash", operation: "digest" };
/** For names that any project might use: the file must name the library. */
const ONLY_IF_NAMED: Rule = { needs: "polarssl", unlessFileHas: /^(?![^]*polarssl)/i };
const MODE = arg("$name", { strip: ".*_|\\d+$" });
const keyed = (algorithm: string, prefix = algorithm): Rule => ({
  algorithm,
  handle: 0,
  then: Object.fromEntries(
    ["ecb", "cbc", "ctr", "cfb128"].map((mode) => [`${prefix}_crypt_${mode}`, on(0, { mode: mode.slice(0, 3) })]),
  ),
});
const hashAt = (from: string): Clause["components"] => arg(from, { strip: "^(SIG_RSA|POLARSSL_MD)_" });

/** Mbed TLS before version 2, when its names had no prefix. */
export const polarssl: Library = {
  id: "polarssl",
  name: "PolarSSL",
  modules: {
    "": {
      ...named("<>_starts", "md2 md4 md5 sha1", { ...digest, arity: 1 }),
      sha2_starts: { ...either(1, "sha256", "sha224"), arity: 2 },
      sha256_starts: [
        { ...either(1, "sha256", "sha224"), arity: 2 },
        { algorithm: "sha256", ...digest, arity: 1 },
      ],
      "sha{4,512}_starts": { ...either(1, "sha512", "sha384"), arity: 2 },
      md5_hmac_starts: { algorithm: "hmac", components: ["md5"], operation: "tag" },
      sha1_hmac_starts: { algorithm: "hmac", components: ["sha1"], operation: "tag" },
      "md_info_from_{type,string}": { algorithm: arg(0, { strip: "^POLARSSL_MD_" }), ...digest },
      ctr_drbg_init: { ...RANDOM, arity: 5 },
      ctr_drbg_random: { ...RANDOM, arity: 3 },

      "aes_setkey_{enc,dec}": { ...keyed("aes"), keySize: arg(2), arity: 3 },
      // With a key that is set in another file. ECB is a fault of its own, wherever the key is set.
      "aes_crypt_{cbc,ctr,cfb128}": {
        algorithm: "aes",
        mode: MODE,
        needs: "polarssl",
        unlessFileHas: /^(?![^]*polarssl)|aes_setkey_/i,
      },
      aes_crypt_ecb: { algorithm: "aes", mode: "ecb", ...ONLY_IF_NAMED },
      "des_setkey_{enc,dec}": keyed("des"),
      "des3_set{2,3}key_{enc,dec}": keyed("3des", "des3"),
      arc4_setup: { algorithm: "rc4" },

      rsa_gen_key: { algorithm: "rsa", keySize: arg(3), operation: "keygen", arity: 5 },
      ...rsaCiphers(""),
      "rsa_{pkcs1,rsassa_pss}_sign": { algorithm: "rsa", components: hashAt("4"), ...SIGN, arity: 8 },
      "rsa_{pkcs1,rsassa_pss}_verify": { algorithm: "rsa", components: hashAt("2|4"), ...VERIFY, arity: [6, 8] },
      "dhm_{make_params,make_public,calc_secret}": { algorithm: "dh" },
      "x509parse_{key,keyfile,public_key,public_keyfile}": loads("rsa"),
      "x509parse_crt{,file,path}": CERTIFICATE_LOAD,
      ssl_init: { algorithm: "tls", arity: 1, ...ONLY_IF_NAMED },
    },
  },
};
