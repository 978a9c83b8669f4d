import { AGREE, bytesAt, loads, named } from "../idioms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { CHACHA20_POLY1305, RANDOM } from "../shapes";

const inMode = (mode: string, cipher: number, length: number): Rule => ({
  algorithm: arg(cipher),
  mode,
  keySize: bytesAt(length),
  purpose: "encryption",
});
const over = (algorithm: string, from: number): Rule => ({ algorithm, components: arg(from) });
/** Other projects have functions of these names. */
const LOOKUP: Rule = { algorithm: arg(0), onlyIfKnown: true, arity: 1, needs: "tomcrypt" };

export const tomcrypt: Library = {
  id: "tomcrypt",
  name: ["LibTomCrypt", "BearSSL"],
  modules: {
    "": {
      "find_{hash,cipher}": LOOKUP,
      ...Object.fromEntries(["cbc", "ctr", "cfb", "ofb"].map((mode) => [`${mode}_start`, inMode(mode, 0, 3)])),
      ...named("<>_desc", "md4 md5 sha1 sha224 sha256 sha384 sha512 rmd160 aes des des3 blowfish twofish", {
        reference: true,
      }),
      chacha_setup: { algorithm: "chacha20", keySize: bytesAt(2), arity: 4 },
      poly1305_memory: { algorithm: "poly1305" },
      poly1305_init: { algorithm: "poly1305", arity: [2, 3] },
      ecb_start: inMode("ecb", 0, 2),
      gcm_memory: inMode("gcm", 0, 2),
      gcm_init: { ...inMode("gcm", 1, 3), arity: 4 },
      "chacha20poly1305_{init,memory}": CHACHA20_POLY1305,
      hmac_memory: over("hmac", 0),
      hmac_init: { ...over("hmac", 1), arity: 4 },
      pkcs_5_alg2: over("pbkdf2", 5),
      rsa_make_key: { algorithm: "rsa", keySize: bytesAt(2), operation: "keygen" },
      rsa_import: loads("rsa", { arity: 3 }),
      "rsa_{en,de}crypt_key{,_ex}": { algorithm: "rsa", purpose: "encryption", operation: NAME },
      "rsa_{sign,verify}_hash{,_ex}": { algorithm: "rsa", purpose: "signature", operation: NAME },
      "ecc_make_key{,_ex}": { algorithm: "ec", operation: "keygen" },
      "ecc_{sign,verify}_hash": { algorithm: "ecdsa", operation: NAME },
      ecc_shared_secret: { algorithm: "ecdh", ...AGREE },
      "rng_{get_bytes,make_prng}": RANDOM,

      "br_{md5,sha1,sha224,sha256,sha384,sha512}_{init,vtable}": {
        algorithm: arg("$name", { strip: "^br_|_[a-z]+$" }),
        reference: true,
      },
      br_hmac_key_init: over("hmac", 1),
      br_hkdf_init: over("hkdf", 1),
      "br_aes_{big,small,ct,ct64}_cbc{enc,dec}_init": { algorithm: "aes", mode: "cbc", keySize: bytesAt(2) },
      "br_aes_{big,small,ct,ct64}_ctr_init": { algorithm: "aes", keySize: bytesAt(2) },
      br_ec_keygen: { algorithm: "ec", curve: arg(4, { strip: "^BR_EC_" }), operation: "keygen" },
      // BearSSL has no TLS 1.3.
      "br_ssl_{client_init_full,server_init_full_{rsa,ec}}": { algorithm: "tls", maxVersion: "1.2" },
    },
  },
};
