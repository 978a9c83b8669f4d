import { named } from "../idioms";
import { NAME, type Library, type Rules } from "../schema";
import { CHACHA20_POLY1305, digestLength, NACL_BOX, NACL_SECRETBOX, RANDOM } from "../shapes";

/** Each algorithm is a static property, which is kept in a variable or called at once. */
const nsec = (kind: string, names: string, methods: string): Rules =>
  named(`${kind}Algorithm.<>{,.${methods}}`, names, { reference: true });

export const sodium: Library = {
  id: "sodium",
  name: ["Sodium.Core", "NSec", "Geralt"],
  modules: {
    Sodium: {
      "SecretBox.{Create,Open}{,Detached}": NACL_SECRETBOX,
      "{PublicKeyBox.{Create,Open}{,Detached},SealedPublicKeyBox.{Create,Open}}": NACL_BOX,
      "PublicKeyBox.Generate{,Seeded}KeyPair": { algorithm: "x25519", operation: "keygen" },
      "PublicKeyAuth.{GenerateKeyPair,{Sign,Verify}{,Detached}}": { algorithm: "ed25519", operation: NAME },
      "SecretAead{,ChaCha20Poly1305{,IETF},XChaCha20Poly1305}.{En,De}crypt": CHACHA20_POLY1305,
      "SecretAeadAes.{En,De}crypt": { algorithm: "aes", keySize: 256, mode: "gcm", operation: NAME },
      "StreamEncryption.{En,De}crypt": { algorithm: "salsa20", operation: NAME },
      "StreamEncryption.{En,De}crypt{ChaCha20{,Ietf},XChaCha20}": { algorithm: "chacha20", operation: NAME },
      "ScalarMult.{Base,Mult}": { algorithm: "x25519", operation: "keyderive" },
      "SecretKeyAuth.{Sign,Verify}{,HmacSha512}": { algorithm: "hmac", components: ["sha512"] },
      "SecretKeyAuth.{Sign,Verify}HmacSha256": { algorithm: "hmac", components: ["sha256"] },
      "OneTimeAuth.{Sign,Verify}": { algorithm: "poly1305" },
      "CryptoHash.{Hash,Sha512}": { algorithm: "sha512", operation: "digest" },
      "CryptoHash.Sha256": { algorithm: "sha256", operation: "digest" },
      "GenericHash.Hash": {
        algorithm: "blake2",
        parameters: digestLength("2|bytes"),
        operation: "digest",
      },
      "ShortHash.Hash": { algorithm: "siphash" },
      "PasswordHash.ArgonHash{Binary,String,StringVerify}": { algorithm: "argon2", operation: "keyderive" },
      "PasswordHash.ScryptHash{Binary,String,StringVerify}": { algorithm: "scrypt", operation: "keyderive" },
      "SodiumCore.GetRandom{Bytes,Number}": RANDOM,
    },
    Geralt: named("<>.{ComputeHash,VerifyHash,DeriveKey}", "Argon2id", { operation: "keyderive" }),
    "NSec.Cryptography": {
      ...nsec("Signature", "Ed25519 Ed25519ph", "Sign,.Verify"),
      ...nsec("KeyAgreement", "X25519", "Agree"),
      ...nsec("Aead", "Aegis128L Aegis256 Aes256Gcm ChaCha20Poly1305 XChaCha20Poly1305", "Encrypt,.Decrypt"),
      ...nsec("KeyDerivation", "HkdfSha256 HkdfSha512", "DeriveKey,.DeriveBytes,.Extract,.Expand"),
      ...nsec("Mac", "HmacSha256 HmacSha512 Blake2b_{128,256,512}", "Mac,.Verify"),
      ...nsec("Hash", "Sha256 Sha512 Sha512_256 Sha3_{256,512} Blake2b_{256,512}", "Hash,.Verify"),
      ...named("PasswordBasedKeyDerivationAlgorithm.<>", "Argon2id Scrypt", { operation: "keyderive" }),
    },
  },
};
