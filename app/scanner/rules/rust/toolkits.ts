// Libraries that choose the algorithm for their caller, with one module for each task.
import { AGREE, loads, named } from "../idioms";
import type { Library, Rule } from "../schema";
import { CHACHA20_POLY1305, NACL_BOX, NACL_SECRETBOX, RANDOM } from "../shapes";

const ARGON2: Rule = { algorithm: "argon2", operation: "keyderive" };
const SEALING = "{seal,open}{,_detached}";
const TAGGING = "{authenticate,verify,State.init}";
const PASSWORDS = "{derive_key,pwhash,pwhash_verify}";

export const SODIUMOXIDE: Library["modules"] = {
  "sodiumoxide.crypto": {
    [`secretbox{,.xsalsa20poly1305}.${SEALING}`]: NACL_SECRETBOX,
    [`{box_{,.curve25519xsalsa20poly1305}.{${SEALING},precompute},sealedbox.{seal,open}}`]: NACL_BOX,
    "{box_{,.curve25519xsalsa20poly1305},kx}.{gen_keypair,keypair_from_seed}": {
      algorithm: "x25519",
      operation: "keygen",
    },
    "{kx.{client,server}_session_keys,scalarmult{,.curve25519}.scalarmult{,_base}}": { algorithm: "x25519", ...AGREE },
    "sign{,.ed25519}.{gen_keypair,keypair_from_seed,{sign,verify}{,_detached}}": { algorithm: "ed25519" },
    [`aead{,.chacha20poly1305,.{,x}chacha20poly1305_ietf}.${SEALING}`]: CHACHA20_POLY1305,
    "sign{,.ed25519}.{Secret,Public}Key.from_slice": loads("ed25519"),
    "box_{,.curve25519xsalsa20poly1305}.{Secret,Public}Key.from_slice": loads("x25519"),
    "aead.aes256gcm.Aes256Gcm.new": { algorithm: "aes", keySize: 256, mode: "gcm" },
    "secretstream{,.xchacha20poly1305}.Stream.init_{push,pull}": CHACHA20_POLY1305,
    "stream{,.salsa20,.xsalsa20}.stream{,_xor,_xor_inplace}": { algorithm: "salsa20" },
    "stream.{,x}chacha20.stream{,_xor,_xor_inplace}": { algorithm: "chacha20" },
    [`pwhash.argon2i{,d}13.${PASSWORDS}`]: ARGON2,
    [`pwhash{,.scryptsalsa208sha256}.${PASSWORDS}`]: { algorithm: "scrypt", operation: "keyderive" },
    "kdf{,.blake2b}.derive_from_key": { algorithm: "blake2", purpose: "kdf", operation: "keyderive" },
    ...named("hash.<>.{hash,State.new}", "sha256 sha512", { operation: "digest" }),
    "hash.{hash,State.new}": { algorithm: "sha512", operation: "digest" },
    "generichash.{hash,State.new}": { algorithm: "blake2", operation: "digest" },
    ...named(`auth.<>.${TAGGING}`, "hmacsha256 hmacsha512", { operation: "tag" }),
    [`auth{,.hmacsha512256}.${TAGGING}`]: { algorithm: "hmac", components: ["sha512"], operation: "tag" },
  },
  "sodiumoxide.randombytes": { "randombytes{,_into}": RANDOM },
};

export const ORION: Library["modules"] = {
  orion: {
    "aead.{seal,open}": CHACHA20_POLY1305,
    "auth.authenticate{,_verify}": { algorithm: "blake2", parameterSet: "b-256", purpose: "mac" },
    "hash.digest{,_from_reader}": { algorithm: "blake2", parameterSet: "b-256", operation: "digest" },
    "{kdf.derive_key,pwhash.hash_password{,_verify}}": ARGON2,
    "kex.Ephemeral{Client,Server}Session.new": { algorithm: "x25519", ...AGREE },
    "aead.streaming.Stream{Sealer,Opener}.new": CHACHA20_POLY1305,
    "hazardous.ecc.x25519.{key_agreement,PrivateKey.generate}": { algorithm: "x25519" },
    ...Object.fromEntries(
      ["sha256", "sha384", "sha512"].flatMap((hash) => [
        [`hazardous.kdf.hkdf.${hash}.derive_key`, { algorithm: "hkdf", components: [hash] }],
        [`hazardous.kdf.pbkdf2.${hash}.{derive_key,verify}`, { algorithm: "pbkdf2", components: [hash] }],
      ]),
    ),
    "hazardous.kdf.argon2i.{derive_key,verify}": ARGON2,
    "util.secure_rand_bytes": RANDOM,
    "hazardous.aead.{,x}chacha20poly1305.{seal,open}": CHACHA20_POLY1305,
  },
};
