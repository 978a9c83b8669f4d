import { LIBSODIUM_FUNCTIONS, withHashLength } from "../libsodium-functions";
import { arg, NAME, type Library } from "../schema";
import { CHACHA20_POLY1305, digestLength, keyLoad, NACL_BOX, NACL_SECRETBOX, randomBytes } from "../shapes";

export const pynacl: Library = {
  id: "pynacl",
  name: "PyNaCl",
  modules: {
    nacl: {
      "public.PrivateKey.{generate,from_seed}": { algorithm: "x25519", operation: "keygen" },
      "public.{PrivateKey,PublicKey}": keyLoad("x25519"),
      "public.{Box,SealedBox}": NACL_BOX,
      "secret.SecretBox": NACL_SECRETBOX,
      "secret.Aead": CHACHA20_POLY1305,
      "signing.SigningKey.generate": { algorithm: "ed25519", operation: "keygen" },
      "signing.{SigningKey,VerifyKey}": keyLoad("ed25519"),
      "{hash.sha256,hash.sha512,hashlib.scrypt}": { algorithm: NAME },
      "{hash,hashlib}.blake2b": { algorithm: NAME, parameters: digestLength("1|digest_size") },
      "hash.generichash": { algorithm: "blake2", parameters: digestLength("1|digest_size") },
      "hash.{siphash24,siphashx24,shorthash}": { algorithm: "siphash" },
      "pwhash.{str,verify}": { algorithm: "argon2" },
      "pwhash.argon2i.{kdf,str,verify}": { algorithm: "argon2", parameterSet: "i" },
      "pwhash.argon2id.{kdf,str,verify}": { algorithm: "argon2", parameterSet: "id" },
      "pwhash.{scrypt.{kdf,str,verify},kdf_scryptsalsa208sha256,scryptsalsa208sha256_str}": { algorithm: "scrypt" },
      "pwhash.verify_scryptsalsa208sha256": { algorithm: "scrypt" },
      "utils.random": randomBytes(arg("0|size", { default: 32 })),
    },
    "{nacl.bindings,pysodium,libnacl}": withHashLength(LIBSODIUM_FUNCTIONS, "digest_size|outlen"),
  },
};
