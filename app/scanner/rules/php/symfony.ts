import { hmacOver } from "../client-options";
import { arg, type Library } from "../schema";
import { PASSWORD_HASH } from "../services";
import { CERTIFICATE_LOAD, RANDOM } from "../shapes";

const hash = arg("0|algorithm", { decoder: "hash", default: "sha512" });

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
      "UserPasswordHasher{,Interface}#{hashPassword,isPasswordValid}": PASSWORD_HASH,
      "PasswordHasherFactory{,Interface}#getPasswordHasher": PASSWORD_HASH,
    },
    "Symfony.Component.Security": {
      "Core.Encoder.UserPasswordEncoder{,Interface}#{encodePassword,isPasswordValid}": PASSWORD_HASH,
      "Core.Encoder.EncoderFactory{,Interface}#getEncoder": PASSWORD_HASH,
      "Core.Encoder.MessageDigestPasswordEncoder": { algorithm: hash, purpose: "hash" },
      "Core.Signature.SignatureHasher#{compute,verify}SignatureHash": hmacOver("sha256"),
      "Http.LoginLink.LoginLinkHandler{,Interface}#{create,consume}LoginLink": hmacOver("sha256"),
      "Csrf.TokenGenerator.{UriSafeTokenGenerator,TokenGeneratorInterface}#generateToken": RANDOM,
    },
    "Symfony.Component.{HttpKernel,HttpFoundation}": {
      "UriSigner#{sign,check,checkRequest}": { ...hmacOver("sha256"), needs: "UriSigner" },
    },
    "Symfony.Component.PasswordHasher": {
      "PasswordHasherInterface#{hash,verify}": { ...PASSWORD_HASH, needs: "PasswordHasherInterface" },
    },
    "SymfonyCasts.Bundle": {
      "VerifyEmail.VerifyEmailHelper{,Interface}#{generateSignature,validateEmailConfirmation{,FromRequest}}":
        hmacOver("sha256"),
      "ResetPassword.ResetPasswordHelper{,Interface}#{generateResetToken,validateTokenAndFetchUser}":
        hmacOver("sha256"),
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
