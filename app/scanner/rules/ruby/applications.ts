import { hmacOver } from "../client-options";
import { named, SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { CHECK } from "../services";
import { jose, KEY_LOAD, RANDOM } from "../shapes";

const LOCKBOX_CIPHERS = {
  "aes-gcm": "AES-256-GCM",
  xsalsa20: "XSalsa20-Poly1305",
  xchacha20: "XChaCha20-Poly1305",
  hybrid: "X25519",
};
export const LOCKBOX: Rule = {
  algorithm: arg("algorithm", { default: "aes-gcm", map: LOCKBOX_CIPHERS }),
  purpose: "encryption",
};

const DOORKEEPER_STORES = Object.fromEntries(
  Object.entries({ Sha256Hash: "SHA-256", BCrypt: "bcrypt", Plain: null }).flatMap(([store, algorithm]) =>
    ["", "::"].map((root) => [`${root}Doorkeeper::SecretStoring::${store}`, algorithm]),
  ),
);

const SIGNED_SIGN_ON = ["saml", "openid_connect"];
/** The second includes the first. */
const BY_PASSWORD = ["database_authenticatable", "two_factor_authenticatable"];

export const applications: Library = {
  id: "ruby-applications",
  name: [
    "Devise",
    "Authlogic",
    "Doorkeeper",
    "Lockbox",
    "Blind Index",
    "SSHData",
    "openid_connect",
    "attr_encrypted",
    "ROTP",
    "SSHKey",
    "GPGME",
    "ruby-saml",
    "WebAuthn",
    "web-push",
    "Apnotic",
    "acme-client",
    "Encryptor",
    "Symmetric Encryption",
    "Sorcery",
    "OmniAuth",
    "Prawn",
  ],
  modules: {
    Devise: {
      "Encryptor.{digest,compare}": { algorithm: "bcrypt", operation: "keyderive" },
      friendly_token: RANDOM,
      "token_generator#{generate,digest}": hmacOver("sha256"),
    },
    Encryptor: {
      "{en,de}crypt": {
        algorithm: arg("algorithm", { default: "aes-256" }),
        operation: NAME,
        when: { from: "key", is: ["$present"] },
      },
    },
    "Acme.Client": {
      // Each request is signed with the account's key.
      new: { algorithm: "unknown", parameters: arg("private_key", { keep: true, decoder: "curve" }), ...SIGN },
      "CertificateRequest.new": [
        { kind: "certificate", algorithm: "rsa", keySize: 2048, when: { from: "private_key", is: ["$absent"] } },
        {
          kind: "certificate",
          algorithm: arg("private_key", { keep: true }),
          purpose: "signature",
          when: { from: "private_key", is: ["$present"] },
        },
      ],
    },
    "OneLogin.RubySaml": { "{Response,Logoutresponse,SloLogoutrequest}.new": { algorithm: "unknown", ...VERIFY } },
    "Authlogic.CryptoProviders": {
      "{BCrypt,SCrypt,MD5,Sha1,Sha256,Sha512}": { algorithm: NAME, purpose: "kdf", reference: true },
    },
    "Doorkeeper.OAuth.Helpers": { "UniqueToken.generate": RANDOM },
    "OpenIDConnect.ResponseObject": { "IdToken.decode": { algorithm: "unknown", ...VERIFY } },
    "SSHData.PrivateKey": {
      "{RSA,DSA}.generate": { algorithm: arg("$owner"), keySize: arg(0), operation: "keygen" },
      "ECDSA.generate": { algorithm: "ecdsa", curve: arg(0), operation: "keygen" },
      "ED25519.generate": { algorithm: "ed25519", operation: "keygen" },
      "parse{,_openssh}": KEY_LOAD,
    },
    SSHData: { "PublicKey.parse{,_openssh}": KEY_LOAD },
    Lockbox: {
      generate_key: RANDOM,
      generate_key_pair: { algorithm: "x25519", operation: "keygen" },
      new: LOCKBOX,
    },
    "": {
      "attr_encrypt{ed,or}": { algorithm: arg("algorithm", { default: "aes-256" }), purpose: "encryption" },
      "{has_encrypted,lockbox_encrypts,encrypts_attached}": LOCKBOX,
      blind_index: {
        algorithm: arg("algorithm", { default: "argon2id" }),
        purpose: "kdf",
        when: { from: "legacy", is: ["$absent", false] },
      },
      "hash_{token,application}_secrets": [
        { algorithm: arg("using", { default: "SHA-256", map: DOORKEEPER_STORES }) },
        { algorithm: arg("fallback", { map: DOORKEEPER_STORES }), onlyIfKnown: true },
      ],
      signing_key: {
        algorithm: "rsa",
        components: ["sha256"],
        purpose: "signature",
        arity: 1,
        needs: "OpenidConnect",
        unlessFileHas: "signing_algorithm",
      },
      signing_algorithm: { algorithm: jose(0), purpose: "signature", arity: 1, needs: "OpenidConnect" },
      // OmniAuth checks each response's signature.
      "{*#,}{provider,omniauth}": {
        algorithm: "unknown",
        ...VERIFY,
        when: { from: "0", is: SIGNED_SIGN_ON },
        needs: SIGNED_SIGN_ON,
      },
      encrypt_document: { algorithm: "rc4", keySize: 40, needs: "Prawn" },
      // Devise, Authlogic and Sorcery all have this, and each lets the application choose the hash.
      "*#valid_password?": { algorithm: "unknown", purpose: "kdf", operation: "verify" },
      "*#validate_and_consume_otp!": hmacOver("sha1"),
      "{*#,User.}generate_otp_secret": RANDOM,
      devise: {
        when: { from: "0*", is: BY_PASSWORD, isNot: ["encryptable"] },
        algorithm: "bcrypt",
        needs: BY_PASSWORD,
      },
    },
    "XMLSecurity.Document": {
      ...named("<>", "RSA_SHA{1,256,384,512}", { purpose: "signature", reference: true }),
      ...named("<>", "SHA{1,256,384,512}", { reference: true }),
    },
    WebAuthn: {
      "{Credential.from_{get,create},Authenticator{Assertion,Attestation}Response.new}": CHECK,
      "*#verify_{authentication,registration}": CHECK,
    },
    // RFC 8291 and RFC 8292 fix the curve.
    "{WebPush,Webpush}": {
      payload_send: { algorithm: "ecdh", curve: "P-256", components: ["hkdf", "aes"], operation: "encrypt" },
      "{generate_key,VapidKey.new}": { algorithm: "ecdsa", curve: "P-256", operation: "keygen" },
      "VapidKey.from_{pem,keys}": { ...KEY_LOAD, algorithm: "ecdsa", curve: "P-256" },
    },
    Apnotic: { "Connection{,Pool}.{new,development}": { algorithm: "tls" } },
    ROTP: {
      "{TOTP,HOTP}.new": {
        algorithm: "hmac",
        components: arg("digest", { decoder: "hash", default: "sha1" }),
        then: { "{now,at}": { operation: "tag" }, verify: { operation: "verify" } },
      },
      "Base32.random{,_base32}": RANDOM,
    },
    SSHKey: {
      generate: [
        {
          when: { from: "type", is: ["$absent"] },
          algorithm: "rsa",
          keySize: arg("bits", { default: 2048 }),
          operation: "keygen",
        },
        { when: { from: "type", is: ["$present"] }, algorithm: arg("type"), keySize: arg("bits"), operation: "keygen" },
      ],
      new: KEY_LOAD,
      "{fingerprint,md5_fingerprint}": { algorithm: "md5", operation: "digest" },
      "sha{1,256}_fingerprint": { algorithm: arg("$name", { strip: "_fingerprint" }), operation: "digest" },
    },
    // Its configuration file chooses the cipher.
    SymmetricEncryption: {
      "{encrypt,decrypt,try_encrypt,try_decrypt,Writer.open,Reader.open}": {
        algorithm: "unknown",
        purpose: "encryption",
      },
      "Cipher.new": { algorithm: arg("cipher_name", { default: "aes-256-cbc" }), purpose: "encryption" },
    },
    "Sorcery.CryptoProviders": {
      "{BCrypt,MD5,SHA1,SHA256,SHA512}.{encrypt,matches?}": { algorithm: arg("$owner"), purpose: "kdf" },
    },
    Prawn: { "*#encrypt_document": { algorithm: "rc4", keySize: 40 } },
    "SHA3.Digest": {
      "{SHA,SHA3_}{224,256,384,512}.{new,digest,hexdigest,file}": {
        algorithm: arg("$owner", { strip: "^SHA(3_)?", prefix: "sha3-" }),
      },
    },
    Zip: {
      "Traditional{En,De}crypter.new": {
        algorithm: "unknown",
        purpose: "encryption",
        note: "ZipCrypto, which is broken",
      },
    },
    Localhost: { "Authority.{fetch,new}": { kind: "certificate", algorithm: "rsa", operation: "keygen" } },
    GPGME: {
      "Key.import": KEY_LOAD,
      "Crypto#{sign,clearsign,detach_sign,verify}": { algorithm: "unknown", purpose: "signature" },
      "Crypto#{en,de}crypt": { algorithm: "unknown", purpose: "encryption", operation: NAME },
    },
  },
};
