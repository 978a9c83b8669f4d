import { hmacOver } from "../client-options";
import { arg, NAME, type Library, type Rule } from "../schema";
import { RANDOM } from "../shapes";

const DRIVERS = { argon: "argon2i" };
const DRIVER = "$config/hashing.driver";
const passwordHash: Rule = {
  algorithm: arg(DRIVER, { map: DRIVERS, default: "bcrypt" }),
  purpose: "kdf",
  operation: "keyderive",
};
/** Without a configured driver, only the stored hash names its algorithm. */
const passwordCheck: Rule = {
  algorithm: arg(DRIVER, { map: DRIVERS }),
  purpose: "kdf",
  operation: "verify",
  note: "Unless the driver's `verify` option is on, a stored hash of another algorithm passes too.",
};
/** Every cipher that the encrypter supports is AES. One that is handed over may have been made with any of them. */
const encrypter: Rule = { algorithm: "aes", operation: NAME };
const appEncrypter: Rule = { ...encrypter, parameters: arg("$config/app.cipher") };
const SIGNED_URL = hmacOver("sha256");
/** The token is an HMAC of random text. */
const RESET_TOKEN = hmacOver("sha256");

export const laravel: Library = {
  id: "laravel",
  name: "Laravel",
  modules: {
    "Illuminate.Support": {
      "Facades.Hash.make": passwordHash,
      "Facades.Hash.check": passwordCheck,
      "Facades.URL.{signedRoute,temporarySignedRoute,hasValid{,Relative}Signature,hasCorrectSignature}": SIGNED_URL,
      "Facades.Password.createToken": RESET_TOKEN,
      "Facades.Hash.driver": { algorithm: arg(0, { map: DRIVERS }), purpose: "kdf" },
      "Facades.Crypt.{encrypt,decrypt,Encrypt,Decrypt}{,String}": appEncrypter,
      "Str.{random,password}": RANDOM,
    },
    "Illuminate.Http": { "Request#hasValid{,Relative}Signature{,WhileIgnoring}": SIGNED_URL },
    "Illuminate.Auth.Passwords": {
      "PasswordBroker#createToken": { ...RESET_TOKEN, needs: "PasswordBroker" },
    },
    "Laravel.Sanctum": {
      "PersonalAccessToken.findToken": { algorithm: "sha256", operation: "digest" },
    },
    "Laravel.Fortify": {
      "{,Contracts.}TwoFactorAuthenticationProvider#verify": {
        algorithm: "hmac",
        defaults: { components: ["sha1"] },
        needs: "TwoFactorAuthenticationProvider",
      },
      "{,Contracts.}TwoFactorAuthenticationProvider#generateSecretKey": RANDOM,
    },
    "Illuminate.Encryption": {
      Encrypter: { algorithm: arg("1|cipher", { default: "aes-128-cbc" }), purpose: "encryption" },
      "Encrypter.generateKey": RANDOM,
    },
    "Illuminate.Contracts": {
      "Encryption.{,String}Encrypter#{encrypt,decrypt}{,String}": { ...encrypter, needs: "Encrypter" },
      "Hashing.Hasher#make": { ...passwordHash, needs: "Hasher" },
      "Hashing.Hasher#check": { ...passwordCheck, needs: "Hasher" },
    },
    "Illuminate.Hashing": {
      BcryptHasher: { algorithm: "bcrypt" },
      ArgonHasher: { algorithm: "argon2", parameterSet: "i" },
      Argon2IdHasher: { algorithm: "argon2", parameterSet: "id" },
    },
    "Illuminate.Hashing.HashManager": {
      "#make": { ...passwordHash, needs: "HashManager" },
      "#check": { ...passwordCheck, needs: "HashManager" },
    },
    // Helpers, and the facades under their global aliases. A project's own declaration of such a name hides it.
    "": {
      bcrypt: { algorithm: "bcrypt", operation: "keyderive" },
      "{encrypt,decrypt}": { ...appEncrypter, arity: [1, 2], when: { from: "1", is: ["$absent", true, false] } },
      "Crypt.{encrypt,decrypt,Encrypt,Decrypt}{,String}": appEncrypter,
      "{Hash.make,casts.hashed}": passwordHash,
      "casts.{encrypted,AsEncryptedCollection,AsEncryptedArrayObject}": { algorithm: "aes" },
      "Hash.check": passwordCheck,
      "{URL.,*#}{signedRoute,temporarySignedRoute}": SIGNED_URL,
      "{URL.,request#,*#$request.}hasValid{,Relative}Signature": SIGNED_URL,
      // Passport's tokens have an `accessToken` instead.
      "*#createToken": {
        algorithm: "sha256",
        operation: "digest",
        needs: "plainTextToken",
        unlessFileHas: "broker()->createToken",
      },
      "{Str.random,str_random,str#random}": RANDOM,
    },
  },
};
