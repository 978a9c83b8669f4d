import { on } from "../idioms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { outputLength, RANDOM } from "../shapes";

const FROM_NONCES = {
  parameterSet: "64",
  note: "GCRY_WEAK_RANDOM draws from the nonce generator, whose secret has 64 bits outside FIPS mode. Use GCRY_STRONG_RANDOM for a secret.",
};
const NO_HASH = {
  GCRY_MD_NONE: null,
  GCRY_MD_CRC32: null,
  GCRY_MD_CRC32_RFC1510: null,
  GCRY_MD_CRC24_RFC2440: null,
  0: null,
};
const HASHES =
  "{MD2,MD4,MD5,RMD160,SHA{1,224,256,384,512},SHA3_{224,256,384,512},SHAKE{128,256},BLAKE2B_{160,256,384,512},BLAKE2S_{128,160,224,256},SM3,TIGER,WHIRLPOOL}";
const CIPHERS =
  "{{AES,RIJNDAEL}{,128,192,256},{CAMELLIA,SERPENT}{128,192,256},TWOFISH{,128},RFC2268_{40,128},3DES,DES,ARCFOUR,BLOWFISH,CAST5,CHACHA20,SALSA20,IDEA,SEED,SM4}";
// Some constants imply a size, and RC2 goes by the number of its RFC.
const CIPHER_NAMES = {
  GCRY_CIPHER_AES: "AES-128",
  GCRY_CIPHER_RIJNDAEL: "AES-128",
  GCRY_CIPHER_TWOFISH: "Twofish-256",
  GCRY_CIPHER_RFC2268_40: "RC2-40",
  GCRY_CIPHER_RFC2268_128: "RC2-128",
};
const MODES = { GCRY_CIPHER_MODE_AESWRAP: { mode: "kw" }, GCRY_CIPHER_MODE_POLY1305: { components: ["poly1305"] } };
const KDFS = { GCRY_KDF_PBKDF2: "PBKDF2", GCRY_KDF_SCRYPT: "scrypt", GCRY_KDF_ARGON2: "Argon2" };
/** `(genkey (rsa (nbits 4:2048)))` and `(public-key (ecc …))` name their algorithm second. */
const keyExpression = (from: number): Rule => ({
  kind: "key",
  algorithm: arg(from, { strip: String.raw`^\((genkey|public-key|private-key)\s*\(|(?<=\w)[\s(][^]*$` }),
  parameters: arg(from, { strip: String.raw`^\(genkey\s*\(|\(nbits\s+(\d+:)?|\)[^]*$` }),
  curve: arg(from, { strip: String.raw`^[^]*\(curve\s+(\d+:|\\?")?|[\\")][^]*$` }),
  onlyIfKnown: true,
});
const HMAC_FLAG = ["GCRY_MD_FLAG_HMAC"];

export const libgcrypt: Library = {
  id: "libgcrypt",
  name: "Libgcrypt",
  modules: {
    "": {
      gcry_md_open: [
        {
          algorithm: arg(1, { map: NO_HASH }),
          purpose: "hash",
          when: { from: "2", is: ["$present", "$absent"], isNot: HMAC_FLAG },
          handle: 0,
          then: { gcry_md_extract: on(0, { parameters: outputLength(3) }) },
        },
        { algorithm: "hmac", components: arg(1), when: { from: "2", is: HMAC_FLAG } },
      ],
      gcry_md_enable: { algorithm: arg(1), purpose: "hash" },
      [`GCRY_MD_${HASHES}`]: { algorithm: NAME, reference: true },
      [`GCRY_CIPHER_${CIPHERS}`]: { algorithm: arg("$name", { map: CIPHER_NAMES }), reference: true },
      "GCRY_MAC_*": { algorithm: arg("$match"), reference: true, onlyIfKnown: true },
      gcry_kdf_open: { algorithm: arg(1, { map: KDFS }), purpose: "kdf" },
      gcry_mpi_ec_new: { algorithm: "ec", curve: arg(2) },
      "gcry_md_hash_buffer{,s}": { algorithm: arg(0, { map: NO_HASH }), purpose: "hash", operation: "digest" },
      gcry_md_hash_buffers_ext: {
        algorithm: arg(0),
        parameters: outputLength(3),
        purpose: "hash",
        operation: "digest",
      },
      gcry_cipher_open: { algorithm: arg(1), mode: arg(2, { map: MODES }), purpose: "encryption" },
      gcry_mac_open: { algorithm: arg(1), purpose: "mac" },
      gcry_kdf_derive: {
        algorithm: arg(2, { map: KDFS }),
        components: arg(3),
        purpose: "kdf",
      },
      gcry_pk_genkey: { algorithm: "unknown", kind: "key", operation: "keygen", unlessFileHas: "(genkey" },
      gcry_sexp_build: keyExpression(2),
      gcry_sexp_new: keyExpression(1),
      // In a table's row the cipher's constant stands alone, and a long key would make it look safe.
      GCRY_CIPHER_MODE_ECB: { algorithm: "unknown", mode: "ecb", purpose: "encryption", reference: true },
      "gcry_pk_{,hash_}{sign,verify}": { algorithm: "unknown", purpose: "signature", operation: NAME },
      "gcry_pk_{en,de}crypt": { algorithm: "unknown", purpose: "key-establishment", operation: NAME },
      "gcry_kem_{keypair,encap,decap}": { algorithm: arg(0), purpose: "key-establishment" },
      "gcry_{randomize,random_bytes,random_bytes_secure,create_nonce}": RANDOM,
      // The other functions raise the weak level to the strong one.
      gcry_mpi_randomize: { ...RANDOM, parameters: arg(2, { map: { GCRY_WEAK_RANDOM: FROM_NONCES, 0: FROM_NONCES } }) },
    },
  },
};
