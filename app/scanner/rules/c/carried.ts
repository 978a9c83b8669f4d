import { AGREE, VERIFY } from "../idioms";
import { arg, NAME, type Library, type Rule, type Rules } from "../schema";

/** In these, the hash is only a part of something else, or another rule reports the call that starts it. */
const NOT_A_PLAIN_HASH = "mac|kdf|rsa|dsa|drbg|crypt$|mbedtls|polarssl";
const prefixedHash = (algorithm: string): Rule => ({
  algorithm,
  operation: "digest",
  arity: 1,
  mode: arg("$match", { rejects: NOT_A_PLAIN_HASH }),
});
const PREFIXED_HASHES: Rules = Object.fromEntries(
  ["md5", "sha1", "sha256", "sha512"].map((hash) => [
    `*_{${hash}_init,${hash.toUpperCase()}{,_}Init}`,
    prefixedHash(hash),
  ]),
);
const tinyAes = (mode: string): Rule => ({ algorithm: "aes", mode, operation: NAME });

/** Small implementations that projects copy in, often with a prefix of their own. */
export const carried: Library = {
  id: "carried",
  name: ["tiny-AES-c", "Rijndael", "ed25519", "curve25519-donna", "PicoSHA2", "any prefixed hash"],
  modules: {
    "": {
      ...PREFIXED_HASHES,
      "AES_ECB_{en,de}crypt": tinyAes("ecb"),
      "AES_CBC_{en,de}crypt_buffer": tinyAes("cbc"),
      AES_CTR_xcrypt_buffer: { algorithm: "aes", mode: "ctr" },
      "{aes_key_setup,rijndael{KeySetup{Enc,Dec},Setup{En,De}crypt}}": { algorithm: "aes", keySize: arg(2), arity: 3 },
      ed25519_create_keypair: { algorithm: "ed25519", operation: "keygen" },
      "ed25519_{sign,verify}": { algorithm: "ed25519", operation: NAME, arity: [4, 5] },
      ed25519_sign_open: { algorithm: "ed25519", ...VERIFY },
      "{ed25519_key_exchange,curve25519_donna}": { algorithm: "x25519", ...AGREE },
    },
    picosha2: { "hash256{,_hex_string,_one_by_one}": { algorithm: "sha256", operation: "digest", needs: "picosha2" } },
  },
};
