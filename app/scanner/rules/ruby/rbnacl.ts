import { arg, NAME, type Library } from "../schema";
import { CHACHA20_POLY1305, digestLength, keyLoad, NACL_BOX, NACL_SECRETBOX, randomBytes } from "../shapes";

const KEY_PAIR = "{,Boxes.Curve25519XSalsa20Poly1305.}";

export const rbnacl: Library = {
  id: "rbnacl",
  name: "RbNaCl",
  modules: {
    RbNaCl: {
      "{SecretBox.new,SecretBoxes.XSalsa20Poly1305.new,SimpleBox.from_secret_key}": NACL_SECRETBOX,
      "{Box.new,Boxes.Curve25519XSalsa20Poly1305.new,SimpleBox.from_keypair}": NACL_BOX,
      "{SealedBox,Boxes.Sealed}.{new,from_public_key,from_private_key}": NACL_BOX,
      [`${KEY_PAIR}PrivateKey.generate`]: { algorithm: "x25519", operation: "keygen" },
      [`${KEY_PAIR}{PrivateKey,PublicKey}.new`]: keyLoad("x25519"),
      "{GroupElement,GroupElements.Curve25519}.{new,base}": { algorithm: "x25519" },
      "{,Signatures.Ed25519.}SigningKey.generate": { algorithm: "ed25519", operation: "keygen" },
      "{,Signatures.Ed25519.}{SigningKey,VerifyKey}.new": keyLoad("ed25519"),
      "AEAD.{ChaCha20Poly1305IETF,ChaCha20Poly1305Legacy,XChaCha20Poly1305IETF}.new": CHACHA20_POLY1305,
      "HMAC.{SHA256,SHA512,SHA512256}.{new,auth,verify}": {
        algorithm: "hmac",
        components: arg("$owner", { map: { SHA512256: "sha512" } }),
        operation: "tag",
      },
      "{OneTimeAuth,OneTimeAuths.Poly1305}.{new,auth,verify}": { algorithm: "poly1305", operation: "tag" },
      "Hash.{sha256,sha512}": { algorithm: NAME, operation: "digest" },
      "Hash.blake2b": { algorithm: NAME, parameters: digestLength("digest_size|1.digest_size"), operation: "digest" },
      "Hash.Blake2b.{new,digest}": {
        algorithm: "blake2",
        parameters: digestLength("digest_size"),
        operation: "digest",
      },
      "PasswordHash.{scrypt,argon2,argon2i,argon2id}": { algorithm: NAME, operation: "keyderive" },
      "PasswordHash.{argon2_str,argon2_valid?}": { algorithm: "argon2", operation: "keyderive" },
      "Random.random_bytes": randomBytes(arg(0, { default: 32 })),
    },
  },
};
