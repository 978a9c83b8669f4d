import { blake2Length, named } from "../idioms";
import { arg, NAME, type Library } from "../schema";
import { KEY_LOAD, outputLength, RANDOM } from "../shapes";
import { NATIVE_FUNCTIONS } from "../native-bindings";
import { ORION, SODIUMOXIDE } from "./toolkits";

/** `Noise_XX_25519_ChaChaPoly_BLAKE2s` names its key exchange third. */
const NOISE_EXCHANGE = arg(0, { strip: "^Noise_[^_]+_|_.*$", prefix: "x" });

const CRYPT = "{hash,hash_with,verify}";
const MECHANISMS = { EccEdwardsKeyPairGen: "Ed25519", EccMontgomeryKeyPairGen: "X25519" };

export const applications: Library = {
  id: "applications",
  name: ["sodiumoxide", "orion", "snow", "totp-rs", "pwhash", "uuid", "cryptoki and similar"],
  modules: {
    ...SODIUMOXIDE,
    ...ORION,
    "{libsodium_sys,openssl_sys}": {
      ...NATIVE_FUNCTIONS,
      ...named("crypto_kdf_<>_{extract,expand}", "hkdf_sha256 hkdf_sha512", { operation: "keyderive" }),
    },
    shadowsocks_crypto: {
      "{v1.Cipher,v2.tcp.TcpCipher,v2.udp.UdpCipher}.new": {
        algorithm: arg(0, { strip: "^AEAD2022_BLAKE3_" }),
        purpose: "encryption",
      },
      "v1.openssl_bytes_to_key": { algorithm: "pbkdf1", components: ["md5"], operation: "keyderive" },
    },
    "{snow,snowstorm}": {
      "Builder.{new,with_resolver}": { algorithm: NOISE_EXCHANGE, purpose: "key-establishment" },
    },
    noise_rust_crypto: named("<>", "X25519 ChaCha20Poly1305 Aes256Gcm Blake2s Blake2b Sha256 Sha512", {
      reference: true,
    }),
    opaque_ke: {
      "{Client,Server}{Registration,Login}.start": { algorithm: "unknown", purpose: "key-establishment" },
      "ServerSetup.new": { kind: "key", algorithm: "unknown", purpose: "key-establishment", operation: "keygen" },
      Ristretto255: { algorithm: "ec", curve: "ristretto255", reference: true },
    },
    "{p12,p12_keystore}": { "{PFX.parse,KeyStore.from_pkcs12}": KEY_LOAD },
    totp_rs: {
      "Algorithm.{SHA1,SHA256,SHA512}": { algorithm: "hmac", components: NAME, reference: true },
      "TOTP.new{,_unchecked}": { algorithm: "hmac", parameters: arg(0) },
      "TOTP.{new_steam,from_rfc6238}": { algorithm: "hmac", components: ["sha1"] },
      "TOTP.from_url{,_unchecked}": { algorithm: "hmac" },
    },
    "{oauth2,openidconnect}": {
      "{CsrfToken,Nonce}.new_random{,_len}": { ...RANDOM, reference: true },
      "PkceCodeChallenge.{new_random_sha256{,_len},from_code_verifier_sha256}": { algorithm: "sha256" },
    },
    uuid: {
      "Uuid.new_v3": { algorithm: "md5", operation: "digest" },
      "Uuid.new_v5": { algorithm: "sha1", operation: "digest" },
    },
    pwhash: {
      ...Object.fromEntries(
        ["md5", "sha1", "sha256", "sha512"].map((hash) => [
          `${hash}_crypt.${CRYPT}`,
          { algorithm: "crypt", components: [hash] },
        ]),
      ),
      [`{unix,bsdi}_crypt.${CRYPT}`]: { algorithm: "crypt", components: ["des"] },
      [`bcrypt.${CRYPT}`]: { algorithm: "bcrypt" },
      "unix.{crypt,verify}": { algorithm: "crypt" },
    },
    "cryptoki.mechanism": {
      "Mechanism.*": {
        algorithm: arg("$match", { strip: "Pad$|1?Derive$|X509$|Pkcs(?=$|[A-Z])", map: MECHANISMS }),
        reference: true,
        onlyIfKnown: true,
      },
    },
    hmac_sha1: { hmac_sha1: { algorithm: "hmac", components: ["sha1"], operation: "tag" } },
    sha256: { "{digest,try_digest}": { algorithm: "sha256", operation: "digest" } },
    crypto_hash: { "{digest,hex_digest,Hasher.new}": { algorithm: arg(0), purpose: "hash" } },
    blake2_rfc: {
      "blake2b.{blake2b,Blake2b.{new,with_key}}": { algorithm: "blake2", parameters: blake2Length("b", 0) },
      "blake2s.{blake2s,Blake2s.{new,with_key}}": { algorithm: "blake2", parameters: blake2Length("s", 0) },
    },
    tiny_keccak: Object.fromEntries(
      ["128", "224", "256", "384", "512"].map((parameterSet) => [
        `{Keccak,Sha3,Shake}.v${parameterSet}`,
        { algorithm: arg("$owner"), parameterSet, then: { finalize: { parameters: outputLength(0) } } },
      ]),
    ),
  },
};
