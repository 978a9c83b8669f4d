import { AGREE, loads, SIGN, VERIFY } from "../idioms";
import { NAME, type Library } from "../schema";
import { NACL_BOX } from "../shapes";

export const dalek: Library = {
  id: "dalek",
  name: "dalek",
  modules: {
    ed25519_dalek: {
      "{SigningKey,Keypair,SecretKey}.generate": { algorithm: "ed25519", operation: "keygen" },
      "{SigningKey,VerifyingKey,Keypair,SecretKey,PublicKey}.{from,try_from,from_{bytes,keypair_bytes,pkcs8_der,pkcs8_pem,public_key_der,public_key_pem},read_{pkcs8,public_key}_{der,pem}_file}":
        loads("ed25519"),
      "{SigningKey,Keypair}#{sign,try_sign,sign_prehashed}": { algorithm: "ed25519", ...SIGN },
      "{SigningKey,VerifyingKey,Keypair,PublicKey}#verify{,_strict,_stream,_prehashed,_prehashed_strict}": {
        algorithm: "ed25519",
        ...VERIFY,
      },
      "hazmat.raw_{sign,verify}{,_prehashed,_byupdate}": { algorithm: "ed25519", operation: NAME },
      "{,hazmat.}ExpandedSecretKey.{from,from_bytes,from_slice}": loads("ed25519"),
      verify_batch: { algorithm: "ed25519", ...VERIFY },
    },
    x25519_dalek: {
      "{Ephemeral,Reusable,Static}Secret.{random,random_from_rng,new}": { algorithm: "x25519", operation: "keygen" },
      "StaticSecret.from": loads("x25519"),
      // The exchange that a peer's key goes into is the finding.
      "PublicKey.from": loads("x25519", { unlessFileHas: ["diffie_hellman", "Secret::"] }),
      "{x25519,{Ephemeral,Reusable,Static}Secret#diffie_hellman}": { algorithm: "x25519", ...AGREE },
    },
    "curve25519_dalek{,.ristretto}": {
      "{RistrettoPoint.{random,mul_base,hash_from_bytes,from_hash,from_uniform_bytes},CompressedRistretto.from_slice}":
        { algorithm: "ec", curve: "ristretto255" },
    },
    "curve25519_dalek{,.edwards}": {
      "{EdwardsPoint.mul_base{,_clamped},CompressedEdwardsY{,.from_slice}}": { algorithm: "ed25519" },
    },
    "curve25519_dalek{,.montgomery}": { "MontgomeryPoint{.mul_base_clamped,#mul_clamped}": { algorithm: "x25519" } },
    crypto_box: {
      "SecretKey.generate": { algorithm: "x25519", operation: "keygen" },
      "SecretKey.{from,from_bytes,from_slice}": loads("x25519"),
      "{PublicKey#seal,SecretKey#unseal}": NACL_BOX,
      "{Salsa,ChaCha}Box.new": { algorithm: "x25519", ...AGREE },
    },
  },
};
