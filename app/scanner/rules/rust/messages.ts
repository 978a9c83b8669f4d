import { loads, SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { KEY_LOAD, RANDOM } from "../shapes";

const NAMED: Rule = { algorithm: NAME, reference: true };
/** OpenPGP names a hash for its signatures, which a sound hash does not make safe. */
const SIGNED_HASH: Rule = {
  algorithm: "unknown",
  components: arg("$name", { map: { RipeMD: "RIPEMD160" } }),
  purpose: "signature",
  reference: true,
};
const CIPHERS = "{IDEA,TripleDES,CAST5,Blowfish,Twofish,{AES,Camellia}{128,192,256}}";
const HASHES = "{MD5,SHA1,RipeMD,RIPEMD160,SHA{,2_}{224,256,384,512},SHA3_{256,512}}";
const SUITES = { Cv25519: "Ed25519", RSA2k: "RSA-2048", RSA3k: "RSA-3072", RSA4k: "RSA-4096" };
const SIGNED_COOKIE: Rule = { algorithm: "hmac", components: ["sha256"] };
const PRIVATE_COOKIE: Rule = { algorithm: "aes", keySize: 256, mode: "gcm" };
/** The key is a bare hash of the password. */
const MAGIC_SIZES = { 64: "DES-CBC", 128: "AES-128-CBC-MD5", 192: "AES-192-CBC", 256: "AES-256-CBC-SHA256" };
const FERNET: Rule = { algorithm: "aes", keySize: 128, mode: "cbc", components: ["hmac", "sha256"] };
/** The recipient's type decides how the file's key is wrapped. */
const WRAPPED: Rule = { algorithm: "unknown", purpose: "key-establishment" };

/** Formats for encrypted files and messages. */
export const messages: Library = {
  id: "messages",
  name: [
    "age",
    "Sequoia",
    "rPGP",
    "gpgme",
    "fernet",
    "zip",
    "cookie",
    "magic-crypt",
    "actix-session",
    "tower-sessions",
    "axum-extra",
  ],
  modules: {
    age: {
      "x25519.Identity.generate": { algorithm: "x25519", operation: "keygen" },
      "x25519.{Identity,Recipient}.from_str": loads("x25519"),
      "{IdentityFile.from_{file,buffer,input_reader},ssh.Identity.from_buffer}": KEY_LOAD,
      "{Encryptor.with_user_passphrase,scrypt.{Identity,Recipient}.new}": {
        algorithm: "scrypt",
        operation: "keyderive",
      },
      "{Encryptor.with_recipients,encrypt,encrypt_and_armor}": { ...WRAPPED, operation: "encrypt" },
      "{Decryptor.new{,_buffered,_async,_async_buffered},decrypt}": { ...WRAPPED, operation: "decrypt" },
    },
    "pgp{,.composed}": {
      "Signed{Public,Secret}Key.from_{{bytes,string}{,_many},{armor,reader}_{single,many}}": KEY_LOAD,
      "{{Detached,Standalone}Signature,CleartextSignedMessage}#verify": { algorithm: "unknown", ...VERIFY },
      "KeyType.Rsa": { algorithm: "rsa", keySize: arg(0), operation: "keygen" },
      "KeyType.{ECDH,ECDSA,Dsa,EdDSALegacy,Ed25519,X25519,X448}": {
        algorithm: arg("$name", { strip: "Legacy" }),
        curve: arg(0),
        operation: "keygen",
        reference: true,
      },
    },
    "pgp.crypto": {
      [`sym.SymmetricKeyAlgorithm.${CIPHERS}`]: NAMED,
      [`hash.HashAlgorithm.${HASHES}`]: SIGNED_HASH,
    },
    "sequoia_openpgp{,.cert,.cert.prelude}": {
      "{Cert,CertParser}.from_{bytes,file,reader}": KEY_LOAD,
      "CertBuilder.{new,general_purpose}": {
        kind: "key",
        algorithm: "unknown",
        operation: "keygen",
        unlessFileHas: "set_cipher_suite",
      },
      "CipherSuite.{Cv25519,P256,P384,P521,RSA2k,RSA3k,RSA4k}": {
        algorithm: arg("$name", { map: SUITES }),
        operation: "keygen",
        reference: true,
      },
    },
    "sequoia_openpgp.{types,crypto}": {
      [`SymmetricAlgorithm.${CIPHERS}`]: NAMED,
      [`HashAlgorithm.${HASHES}`]: SIGNED_HASH,
    },
    "sequoia_openpgp.serialize.stream": {
      "Signer.{new,with_template}": { algorithm: "unknown", ...SIGN },
      "Encryptor{,2}.for_recipients": { ...WRAPPED, operation: "encrypt" },
    },
    "sequoia_openpgp.parse.stream": {
      "{,Detached}VerifierBuilder.from_{bytes,file,reader}": { algorithm: "unknown", ...VERIFY },
      "DecryptorBuilder.from_{bytes,file,reader}": { ...WRAPPED, operation: "decrypt" },
    },
    gpgme: {
      "Context#sign{,_clear,_detached,_normal}": { algorithm: "unknown", ...SIGN },
      "Context#verify_{detached,opaque}": { algorithm: "unknown", ...VERIFY },
      "Context#{encrypt,sign_and_encrypt}{,_with_flags}": { ...WRAPPED, operation: "encrypt" },
      "Context#decrypt{,_and_verify}{,_with_flags}": { ...WRAPPED, operation: "decrypt" },
    },
    fernet: { "Fernet.new": FERNET, "Fernet.generate_key": RANDOM },
    zip: {
      "AesMode.Aes{128,192,256}": { algorithm: NAME, mode: "ctr", components: ["hmac", "sha1"], reference: true },
    },
    cookie: {
      "Key.{generate,try_generate}": RANDOM,
      "Key.{from,try_from}": KEY_LOAD,
      "Key.derive_from": { algorithm: "hkdf", components: ["sha256"], operation: "keyderive" },
      "CookieJar#signed{,_mut}": SIGNED_COOKIE,
      "CookieJar#private{,_mut}": PRIVATE_COOKIE,
    },
    actix_session: {
      "SessionMiddleware.{new,builder}": { ...PRIVATE_COOKIE, unlessFileHas: "CookieContentSecurity::" },
      "config.CookieContentSecurity.Private": { ...PRIVATE_COOKIE, reference: true },
      "config.CookieContentSecurity.Signed": { ...SIGNED_COOKIE, reference: true },
    },
    rocket: { "*#{add,get}_private": PRIVATE_COOKIE },
    "{tower_sessions,axum_login}": { "*#with_signed": SIGNED_COOKIE, "*#with_private": PRIVATE_COOKIE },
    "axum_extra.extract{,.cookie}": {
      // A handler is given its jar, so reading or adding a cookie is the use.
      "SignedCookieJar#{get,add}": SIGNED_COOKIE,
      "PrivateCookieJar#{get,add,decrypt}": PRIVATE_COOKIE,
    },
    magic_crypt: {
      new_magic_crypt: { algorithm: arg(1, { map: MAGIC_SIZES, default: 128 }), purpose: "encryption" },
      "MagicCrypt{64,128,192,256}.new": {
        algorithm: arg("$owner", {
          map: Object.fromEntries(Object.entries(MAGIC_SIZES).map(([bits, name]) => [`MagicCrypt${bits}`, name])),
        }),
        purpose: "encryption",
      },
    },
  },
};
