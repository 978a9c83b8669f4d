import { expand } from "~/scanner/rules/table";

const BYTES: Record<string, number> = {
  "{AES_BLOCK_SIZE,MD5_DIGEST_LENGTH,crypto_generichash{,_blake2b}_BYTES_MIN}": 16,
  SHA_DIGEST_LENGTH: 20,
  "{SHA256_DIGEST_LENGTH,crypto_{generichash{,_blake2b},hash_sha256}_BYTES}": 32,
  "crypto_{secretbox,aead_aes256gcm,auth,kdf,generichash}_KEYBYTES": 32,
  "{SHA512_DIGEST_LENGTH,crypto_hash_sha512_BYTES,crypto_generichash{,_blake2b}_BYTES_MAX}": 64,
};

/** The constants of OpenSSL and libsodium with which programs size their buffers. */
export const BUFFER_SIZES = new Map(
  Object.entries(BYTES).flatMap(([names, bytes]) => expand(names).map((name) => [name, bytes])),
);
