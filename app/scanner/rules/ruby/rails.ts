import { hmacOver } from "../client-options";
import { arg, type Library, type Rule } from "../schema";
import { RANDOM } from "../shapes";
import { LOCKBOX } from "./applications";

/** Defaults that depend on the application's `load_defaults` are left open. Every default cipher is AES-256. */
const encryptor: Rule = { algorithm: arg("cipher", { default: "aes-256" }), purpose: "encryption" };
/** The hash depends on the application's version and settings. */
const signedToken: Rule = { algorithm: "hmac", operation: "tag" };
const sealedCookie: Rule = { algorithm: "aes", defaults: { keySize: 256 }, purpose: "encryption" };
const FINDS_BY_TOKEN = "find_by_{token_for,password_reset_token}{,!}";
const JAR_NAMES = ["cookies", "cookie_jar"];
const JAR = "{cookies#,cookies.permanent#,*#{cookies,cookie_jar}.}";
const secretPassword: Rule = { algorithm: "bcrypt", operation: "keyderive" };

export const rails: Library = {
  id: "rails",
  name: "Ruby on Rails",
  modules: {
    ActiveSupport: {
      "Digest.hexdigest": { algorithm: "unknown", purpose: "hash", operation: "digest" },
      // A subclass reaches these through `super`.
      "MessageEncryptor{,.new}": encryptor,
      "Encrypted{File,Configuration}.new": { algorithm: "aes", keySize: 128, mode: "gcm" },
      "MessageVerifier{,.new}": {
        algorithm: "hmac",
        components: arg("digest", { decoder: "hash", default: "SHA1" }),
        then: { generate: { operation: "tag" }, "{verify,verified}": { operation: "verify" } },
      },
      "KeyGenerator.new": {
        algorithm: "pbkdf2",
        components: ["hmac", arg("hash_digest_class")],
        operation: "keyderive",
      },
    },
    "{GlobalID.Locator.locate{,_many}_signed,SignedGlobalID.parse}": { "": signedToken },
    Digest: {
      "UUID.uuid_v3": { algorithm: "md5", operation: "digest" },
      "UUID.uuid_v5": { algorithm: "sha1", operation: "digest" },
    },
    Rails: {
      "*#message_verifier{,s}": { algorithm: "hmac", defaults: { components: ["sha1"] } },
      "*#key_generator": { algorithm: "pbkdf2", components: ["hmac"], operation: "keyderive" },
    },
    // Lockbox once had an `encrypts` too, with the same default cipher.
    "": {
      has_secure_password: secretPassword,
      "{has_secure_token,*#generate_unique_secure_token}": RANDOM,
      "{*#,}{signed_id_verifier,find_signed,find_signed!}": signedToken,
      "{*#,}signed_id": { ...signedToken, arity: [1, 3] },
      encrypts: LOCKBOX,
      "authenticate_{,or_request_}with_http_digest": { algorithm: "md5", operation: "digest" },
      generates_token_for: signedToken,
      [`{*#,}{generate_token_for,${FINDS_BY_TOKEN}}`]: signedToken,
      "{*#,}authenticate_by": secretPassword,
      "Turbo.StreamsChannel.{signed,verified}_stream_name": signedToken,
      "*#session_store": { ...sealedCookie, when: { from: "0", is: ["cookie_store"] }, needs: "cookie_store" },
      "*#active_support.hash_digest_class": { algorithm: arg(0), purpose: "hash", arity: 1 },
      [`${JAR}signed`]: { ...signedToken, needs: JAR_NAMES },
      [`${JAR}{,signed_or_}encrypted`]: { ...sealedCookie, needs: JAR_NAMES },
      "*#to_{sgid,sgid_param,signed_global_id}": signedToken,
      "*#{signed_cookie_digest,cookies_digest}": { ...hmacOver(arg(0)), arity: 1 },
      "*#encrypted_cookie_cipher": { algorithm: arg(0), purpose: "encryption", arity: 1 },
      "*#key_generator_hash_digest_class": { algorithm: "pbkdf2", components: ["hmac", arg(0)], arity: 1 },
    },
    "{ApplicationRecord,ActiveRecord,ActiveStorage}": {
      "{*#,}signed_id": { ...signedToken, arity: 0 },
      "{,Blob.,Base.}{signed_id_verifier,find_signed,find_signed!}": signedToken,
      [`{,Base.}${FINDS_BY_TOKEN}`]: signedToken,
      "{,Base.}authenticate_by": secretPassword,
    },
    ActionDispatch: {
      "Request#signed": signedToken,
      "Request#encrypted": { algorithm: "aes", defaults: { keySize: 256 } },
    },
    ActiveStorage: { verifier: signedToken },
  },
};
