import { hmacOver } from "../client-options";
import { arg, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, RANDOM } from "../shapes";

const hash = arg("0|algorithm", { decoder: "hash", default: "sha512" });

const CONFIGURED: Rule = { algorithm: "unknown", purpose: "kdf" };

export const symfony: Library = {
  id: "symfony-hasher",
  name: "Symfony",
  modules: {
    "Symfony.Component.PasswordHasher.Hasher": {
      MessageDigestPasswordHasher: { algorithm: hash, purpose: "hash" },
      Pbkdf2PasswordHasher: { algorithm: "pbkdf2", components: ["hmac", hash] },
      NativePasswordHasher: {
        algorithm: arg("3|algorithm", {
          map: { PASSWORD_BCRYPT: "bcrypt", PASSWORD_ARGON2I: "argon2i", PASSWORD_ARGON2ID: "argon2id" },
          default: "bcrypt",
        }),
        purpose: "kdf",
      },
      SodiumPasswordHasher: { algorithm: "argon2" },
      // The application's security settings choose the algorithm.
      "UserPasswordHasher{,Interface}#{hashPassword,isPasswordValid}": CONFIGURED,
      "PasswordHasherFactory{,Interface}#getPasswordHasher": CONFIGURED,
    },
    "Symfony.Component.Security": {
      "Core.Encoder.UserPasswordEncoder{,Interface}#{encodePassword,isPasswordValid}": CONFIGURED,
      "Csrf.TokenGenerator.{UriSafeTokenGenerator,TokenGeneratorInterface}#generateToken": RANDOM,
    },
    "Symfony.Component.{HttpKernel,HttpFoundation}": {
      "UriSigner#{sign,check,checkRequest}": { ...hmacOver("sha256"), needs: "UriSigner" },
    },
    "Symfony.Component.String": { "ByteString.fromRandom": RANDOM },
    "Symfony.Component.Mime.Crypto": {
      DkimSigner: { algorithm: "rsa", components: ["sha256"], purpose: "signature" },
      SMimeSigner: CERTIFICATE_LOAD,
      SMimeEncrypter: [
        CERTIFICATE_LOAD,
        { algorithm: arg("1|cipher", { default: "aes-256-cbc" }), purpose: "encryption" },
      ],
    },
    "Symfony.Component.Uid": {
      "Uuid.v3": { algorithm: "md5", operation: "digest" },
      "Uuid.v5": { algorithm: "sha1", operation: "digest" },
    },
  },
};
