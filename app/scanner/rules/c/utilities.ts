import { named, on } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { RANDOM, WIDE_RIJNDAEL } from "../shapes";

const digest: Rule = { operation: "digest" };
/** The number in these names is the block's size. */
const MCRYPT_NAMES = {
  "rijndael-128": "AES",
  MCRYPT_RIJNDAEL_128: "AES",
  "rijndael-192": WIDE_RIJNDAEL,
  MCRYPT_RIJNDAEL_192: WIDE_RIJNDAEL,
  "rijndael-256": WIDE_RIJNDAEL,
  MCRYPT_RIJNDAEL_256: WIDE_RIJNDAEL,
};
const sized = (names: Record<number, string>): Rule => ({ algorithm: arg(1, { map: names }), purpose: "hash" });

export const utilities: Library = {
  id: "utilities",
  name: ["GLib", "APR", "libavutil", "libmd", "Boost.UUID", "JUCE", "mhash", "libmcrypt", "RHash"],
  modules: {
    "": {
      ...named("G_CHECKSUM_<>", "MD5 SHA1 SHA256 SHA384 SHA512", { reference: true }),
      "g_{checksum_new,compute_checksum_for_{data,string,bytes}}": { algorithm: arg(0), purpose: "hash", ...digest },
      "g_{hmac_new,compute_hmac_for_{data,string,bytes}}": { algorithm: "hmac", components: arg(0), operation: "tag" },

      ...named("apr_<>{,_init}", "md4 md5", digest),
      "apr_sha1_{init,base64}": { algorithm: "sha1", ...digest },
      apr_md5_encode: { algorithm: "crypt", components: ["md5"] },
      apr_bcrypt_encode: { algorithm: "bcrypt" },
      apr_password_validate: { algorithm: "unknown", purpose: "kdf" },
      apr_generate_random_bytes: RANDOM,

      "av_md5_{init,sum}": { algorithm: "md5", ...digest },
      av_sha_init: sized({ 160: "sha1", 224: "sha224", 256: "sha256" }),
      av_sha512_init: sized({ 224: "sha512-224", 256: "sha512-256", 384: "sha384", 512: "sha512" }),
      av_hmac_alloc: { algorithm: "hmac", components: arg(0, { strip: "^AV_HMAC_" }) },
      av_aes_init: {
        algorithm: "aes",
        keySize: arg(2),
        handle: 0,
        then: { av_aes_crypt: on(0, { mode: "ecb", when: { from: "4", is: ["$absent"] } }) },
      },
      av_aes_ctr_init: { algorithm: "aes", keySize: 128, mode: "ctr" },
      ...named("av_<>_init", "rc4 blowfish"),

      ...named("{MHASH,RHASH}_<>", "MD4 MD5 SHA1 SHA224 SHA256 SHA384 SHA512 RIPEMD160", { reference: true }),
      mhash_hmac_init: { algorithm: "hmac", components: arg(0), operation: "tag" },
      mcrypt_module_open: {
        algorithm: arg(0, { strip: "^MCRYPT_", map: MCRYPT_NAMES }),
        mode: arg(2, { strip: "^MCRYPT_" }),
        purpose: "encryption",
      },
      ...named("<>{Init,Data,File}", "MD2 MD4 MD5 RMD160 SHA1 SHA256 SHA384 SHA512", { ...digest, arity: [1, 3] }),
    },
    "boost.uuids": {
      "{detail.md5,name_generator_md5}": { algorithm: "md5", ...digest, needs: "uuids" },
      "{detail.sha1,name_generator{,_sha1}}": { algorithm: "sha1", ...digest, needs: "uuids" },
    },
    juce: {
      ...named("<>", "MD5 SHA256 Whirlpool", { ...digest, needs: "juce", arity: [1, 2] }),
      BlowFish: { algorithm: "blowfish", needs: "juce" },
      "RSAKey.createKeyPair": { algorithm: "rsa", keySize: arg(2), operation: "keygen" },
      "RSAKey#applyToValue": { algorithm: "rsa", padding: "raw" },
    },
  },
};
