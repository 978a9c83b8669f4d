import { AGREE, alsoByPointer, blake2Length, named, on, SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { outputLength, RANDOM } from "../shapes";

const SECRETBOX: Rule = { algorithm: "salsa20", components: ["poly1305"], purpose: "encryption" };
const CHACHA: Rule = { algorithm: "chacha20", components: ["poly1305"], purpose: "encryption" };
const BOX: Rule = { algorithm: "x25519", components: ["salsa20", "poly1305"], purpose: "key-establishment" };
const AES_GCM: Rule = { algorithm: "aes", keySize: 256, mode: "gcm" };
const SEALING = "{,_open}{,_easy,_detached}";
/** The output length in bytes decides BLAKE2b's strength. */
const blake2 = (from: number): Rule => ({
  algorithm: "blake2",
  operation: "digest",
  parameters: [blake2Length("b", from), arg(from, { map: { crypto_generichash_BYTES_MIN: "BLAKE2b-128" } })],
});

export const libsodium: Library = {
  id: "libsodium",
  name: "libsodium",
  modules: {
    "": alsoByPointer({
      "crypto_sign{,_ed25519}_{,seed_}keypair": { algorithm: "ed25519", operation: "keygen" },
      "crypto_sign{{,_ed25519}{,_detached},_final_create}": { algorithm: "ed25519", ...SIGN, arity: [4, 5] },
      "crypto_sign{{,_ed25519}_{open,verify_detached},_final_verify}": { algorithm: "ed25519", ...VERIFY },
      "crypto_{box,kx}_{,seed_}keypair": { algorithm: "x25519", operation: "keygen" },
      [`crypto_box{${SEALING},_seal,_seal_open,_beforenm}`]: BOX,
      "crypto_{kx_{client,server}_session_keys,scalarmult{,_curve25519}{,_base}}": { algorithm: "x25519", ...AGREE },
      "crypto_{scalarmult_ristretto255{,_base},core_ristretto255_{random,from_hash}}": {
        algorithm: "ec",
        curve: "ristretto255",
      },
      [`crypto_secretbox{${SEALING},_keygen}`]: SECRETBOX,
      "crypto_secretbox_xchacha20poly1305{,_open}_{easy,detached}": CHACHA,
      "crypto_secretstream_xchacha20poly1305_{keygen,init_push,init_pull}": CHACHA,
      ...named(
        "crypto_aead_<>_{keygen,{en,de}crypt{,_detached}}",
        "chacha20poly1305{,_ietf} xchacha20poly1305_ietf aes256gcm aegis128l aegis256",
        { operation: NAME },
      ),
      crypto_aead_aes256gcm_beforenm: AES_GCM,
      "crypto_aead_aes256gcm_{en,de}crypt{,_detached}_afternm": { ...AES_GCM, unlessFileHas: "aes256gcm_beforenm" },
      "crypto_sign_edwards25519sha512batch{,_open,_keypair}": { algorithm: "ed25519" },
      "crypto_stream{,_xor}": { algorithm: "salsa20" },
      ...named("crypto_stream_<>{,_xor,_xor_ic}", "chacha20{,_ietf} xchacha20 salsa20 xsalsa20"),
      "crypto_stream_salsa20{8,12}{,_xor}": { algorithm: "salsa20" },
      "crypto_box{,_open}{,_easy,_detached}_afternm": SECRETBOX,
      "crypto_box_curve25519xchacha20poly1305{,_open}_{easy,detached}_afternm": CHACHA,
      // NIST's reference interface gives these names to every KEM, so they do not tell which is meant.
      "crypto_kem_{keypair,seed_keypair,enc,dec}": { algorithm: "unknown", purpose: "key-establishment" },
      "crypto_sign_ed25519_sk_to_{pk,seed}": { algorithm: "ed25519" },
      "crypto_ipcrypt{,_nd,_ndx,_pfx}_{en,de}crypt": { algorithm: "aes", keySize: 128, operation: NAME },
      "crypto_generichash{,_blake2b}": blake2(1),
      "crypto_generichash{,_blake2b}_init": blake2(3),
      crypto_hash: { algorithm: "sha512", operation: "digest", arity: 3 },
      ...named("crypto_hash_<>{,_init}", "sha256 sha512", { operation: "digest" }),
      "crypto_auth{,_verify,_hmacsha512256{,_verify,_init}}": {
        algorithm: "hmac",
        components: ["sha512"],
        operation: "tag",
      },
      ...named("crypto_auth_<>{,_verify,_init}", "hmacsha256 hmacsha512", { operation: "tag" }),
      "crypto_onetimeauth{,_poly1305}{,_verify,_init}": { algorithm: "poly1305" },
      "crypto_shorthash{,_siphash24,_siphashx24}": { algorithm: "siphash" },
      "crypto_pwhash{{,_argon2i,_argon2id}{,_str,_str_verify},_str_alg}": {
        algorithm: "argon2",
        operation: "keyderive",
      },
      "crypto_pwhash_scryptsalsa208sha256{,_ll,_str,_str_verify}": { algorithm: "scrypt", operation: "keyderive" },
      "crypto_kdf{,_blake2b}_derive_from_key": { algorithm: "blake2", purpose: "kdf", operation: "keyderive" },
      ...named("crypto_kdf_<>_{extract,extract_init,expand}", "hkdf_sha256 hkdf_sha512", { operation: "keyderive" }),
      ...named("crypto_kem_<>_{keypair,seed_keypair,enc,enc_deterministic,dec}", "mlkem768 xwing"),
      "crypto_box_curve25519xchacha20poly1305_{{,open_}{easy,detached},seal,seal_open,beforenm}": {
        ...BOX,
        components: ["chacha20", "poly1305"],
      },
      "crypto_box_curve25519xsalsa20poly1305{,_open,_beforenm}": BOX,
      "crypto_box_curve25519x{salsa,chacha}20poly1305_{,seed_}keypair": { algorithm: "x25519", operation: "keygen" },
      "crypto_{secretbox_xsalsa20poly1305{,_open,_keygen},box_curve25519xsalsa20poly1305{,_open}_afternm}": SECRETBOX,
      "crypto_sign_ed25519_{pk,sk}_to_curve25519": { algorithm: "x25519" },
      "crypto_scalarmult_ed25519{,_base}{,_noclamp}": { algorithm: "ed25519" },
      crypto_generichash_blake2b_salt_personal: blake2(1),
      crypto_generichash_blake2b_init_salt_personal: blake2(3),
      "crypto_sign_ed25519ph_final_{create,verify}": { algorithm: "ed25519", operation: NAME },
      "crypto_hash_sha3256{,_init}": { algorithm: "sha3", parameterSet: "256" },
      "crypto_hash_sha3512{,_init}": { algorithm: "sha3", parameterSet: "512" },
      "crypto_xof_shake128{,_init,_init_with_domain}": { algorithm: "shake", parameterSet: "128" },
      crypto_xof_shake256: { algorithm: "shake", parameterSet: "256", parameters: outputLength(1) },
      "crypto_xof_shake256_init{,_with_domain}": {
        algorithm: "shake",
        parameterSet: "256",
        handle: 0,
        then: { crypto_xof_shake256_squeeze: on(0, { parameters: outputLength(2) }) },
      },
      "crypto_{auth{,_hmacsha{256,512,512256}},onetimeauth,generichash,kdf{,_hkdf_sha{256,512}},shorthash,stream{,_{,x}{chacha20,salsa20}}}_keygen":
        RANDOM,
      "randombytes{,_buf,_random,_uniform}": RANDOM,
    }),
  },
};
