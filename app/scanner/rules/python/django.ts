import { arg, type Library } from "../schema";
import { CHECK, ISSUE } from "../services";
import { jose, RANDOM } from "../shapes";
import { over, SCHEMES } from "./password-schemes";

export const django: Library = {
  id: "django",
  name: ["Django", "django-otp", "Simple JWT"],
  modules: {
    "django.contrib.auth.hashers": {
      make_password: { algorithm: arg("2|hasher", { map: SCHEMES }), purpose: "kdf" },
      "{{,a}check,verify}_password": { algorithm: "unknown", purpose: "kdf" },
      PBKDF2PasswordHasher: over("pbkdf2", "sha256"),
      PBKDF2SHA1PasswordHasher: over("pbkdf2", "sha1"),
      Argon2PasswordHasher: { algorithm: "argon2" },
      "BCrypt{,SHA256}PasswordHasher": { algorithm: "bcrypt" },
      ScryptPasswordHasher: { algorithm: "scrypt" },
      "{,Unsalted}MD5PasswordHasher": { algorithm: "md5" },
      "{,Unsalted}SHA1PasswordHasher": { algorithm: "sha1" },
    },
    "": {
      SIMPLE_JWT: { algorithm: jose("0.ALGORITHM", { default: "HS256" }) },
      JWT_AUTH: { algorithm: jose("0.JWT_ALGORITHM", { default: "HS256" }) },
    },
    "django.contrib.sessions.backends": { signed_cookies: { algorithm: "hmac", defaults: { components: ["sha256"] } } },
    "django.utils.crypto": {
      pbkdf2: { algorithm: "pbkdf2", components: [arg("4|digest", { default: "sha256" })] },
      salted_hmac: { algorithm: "hmac", components: [arg("algorithm", { default: "sha1" })] },
      get_random_string: RANDOM,
    },
    // The project's settings choose the hasher.
    django: {
      "*#{set,check,acheck}_password": { algorithm: "unknown", purpose: "kdf", arity: 1, unlessOverriddenIn: "User" },
      "*#make_random_password": RANDOM,
    },
    "django.core.management.utils": { get_random_secret_key: RANDOM },
    // SHA-1 before Django 3.1.
    "django.contrib.auth.tokens": {
      "{default_token_generator.,PasswordResetTokenGenerator#}{make,check}_token": {
        algorithm: "hmac",
        defaults: { components: ["sha256"] },
      },
    },
    "django_otp.util": { "random_{hex,number_token}": RANDOM },
    django_otp: { "*#verify_token": { algorithm: "hmac", arity: 1, needs: ["TOTPDevice", "HOTPDevice"] } },
    "django_otp.oath": { "{hotp,totp,TOTP}": { algorithm: "hmac", components: ["sha1"] } },
    // The project's settings choose the algorithm.
    "rest_framework_simplejwt.tokens": {
      "{Access,Refresh,Sliding}Token.for_user": ISSUE,
      "{Access,Refresh,Sliding,Untyped}Token": { ...CHECK, arity: 1 },
    },
    "rest_framework_simplejwt.backends": { TokenBackend: { algorithm: jose("0|algorithm") } },
    "django.core.signing": {
      base64_hmac: { algorithm: "hmac", components: [arg("3|algorithm", { default: "sha1" })] },
      "{Signer,TimestampSigner,dumps,loads,get_cookie_signer}": {
        algorithm: "hmac",
        components: [arg("algorithm", { default: "sha256" })],
      },
    },
  },
};
