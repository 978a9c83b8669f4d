import { named, SIGN } from "../idioms";
import { arg, NAME, type Library, type Rules } from "../schema";
import { KEY_LOAD, keyLoad, RANDOM } from "../shapes";

const gnupg = (prefix: string, needs?: string): Rules => ({
  [`${prefix}import`]: { ...KEY_LOAD, needs },
  [`${prefix}{sign,verify}`]: { algorithm: "unknown", purpose: "signature", operation: NAME, needs },
  [`${prefix}{encrypt,decrypt,encryptsign,decryptverify}`]: {
    algorithm: "unknown",
    purpose: "key-establishment",
    needs,
  },
});

const TLS = { algorithm: "tls" };
/** `ssl` means TLS from the first byte, and names no version. */
const MAIL_TRANSPORTS = { ssl: TLS, tls: TLS, ENCRYPTION_SMTPS: TLS, ENCRYPTION_STARTTLS: TLS, "": null, false: null };

/** By TCPDF's `$mode`. */
const PDF_CIPHERS = {
  0: { algorithm: "rc4", keySize: 40 },
  1: { algorithm: "rc4", keySize: 128 },
  2: { algorithm: "aes", keySize: 128, mode: "cbc" },
  3: { algorithm: "aes", keySize: 256, mode: "cbc" },
};

export const applications: Library = {
  id: "php-applications",
  name: [
    "TCPDF",
    "WordPress",
    "phpass",
    "Halite",
    "GnuPG",
    "Crypt_GPG",
    "xmlseclibs",
    "PHPMailer",
    "TCPDF",
    "mPDF",
    "elliptic-php",
    "ramsey/uuid",
  ],
  modules: {
    TCPDF: {
      "*#{S,s}etProtection": { algorithm: arg("3|mode", { default: 0, map: PDF_CIPHERS }) },
      "*#setSignature": { algorithm: "unknown", purpose: "signature", operation: "sign", arity: [3, 7] },
    },
    Mpdf: {
      "Mpdf#{SetProtection,setProtection}": { algorithm: "rc4", keySize: arg("3|length", { default: 40 }) },
    },
    "": {
      "wp_{hash,check}_password": {
        algorithm: "unknown",
        purpose: "kdf",
        note: "bcrypt from WordPress 6.8, and MD5-based phpass before it",
      },
      wp_hash: { algorithm: "hmac", components: arg("2|algo", { decoder: "hash", default: "md5" }), operation: "tag" },
      "wp_{create,verify}_nonce": { algorithm: "hmac", components: ["md5"] },
      "wp_{,verify_}fast_hash": { algorithm: "blake2", parameterSet: "240" },
      // phpass hashes with bcrypt unless it is asked for its portable format.
      PasswordHash: {
        algorithm: arg(1, { map: { true: { algorithm: "crypt", components: ["md5"] }, false: "bcrypt" } }),
        purpose: "kdf",
        arity: 2,
      },
      "*#SMTPSecure": { algorithm: arg(0, { map: MAIL_TRANSPORTS, otherwise: "tls" }) },
      "TCPDF#{setProtection,SetProtection}": {
        algorithm: arg("3|mode", {
          default: 0,
          map: { 0: "RC4-40", 1: "RC4-128", 2: "AES-128-CBC", 3: "AES-256-CBC" },
        }),
        needs: "TCPDF",
      },
      "TCPDF#setSignature": { algorithm: "unknown", ...SIGN, needs: "TCPDF" },
      "wp_{generate_password,rand}": RANDOM,
      ...gnupg("gnupg_"),
      ...gnupg("gnupg#", "gnupg"),
      "Crypt_GPG#importKey{,File}": { ...KEY_LOAD, needs: "Crypt_GPG" },
      "Crypt_GPG#{sign,verify}{,File}": { algorithm: "unknown", purpose: "signature", needs: "Crypt_GPG" },
      "Crypt_GPG#{encrypt,decrypt,encryptAndSign,decryptAndVerify}{,File}": {
        algorithm: "unknown",
        purpose: "key-establishment",
        needs: "Crypt_GPG",
      },
      Crypt_GPG_KeyGenerator: { kind: "key", algorithm: "unknown", operation: "keygen" },
    },
    "ParagonIE.Halite": {
      "Asymmetric.Crypto.{seal,unseal,encrypt,decrypt,encryptWithAD,decryptWithAD,getSharedSecret}": {
        algorithm: "x25519",
        purpose: "key-establishment",
      },
      "File.{seal,unseal,asymmetricEncrypt,asymmetricDecrypt}": { algorithm: "x25519", purpose: "key-establishment" },
      "{Symmetric.Crypto.{authenticate,verify},File.checksum}": { algorithm: "blake2" },
      "KeyFactory.generate{Authentication,Encryption}Key": RANDOM,
      "KeyFactory.derive{Authentication,Encryption}Key": { algorithm: "argon2", operation: "keyderive" },
      "KeyFactory.{load,import}{Authentication,Encryption}Key": KEY_LOAD,
      "KeyFactory.{load,import}Encryption{PublicKey,SecretKey,KeyPair}": keyLoad("x25519"),
      "KeyFactory.{load,import}Signature{PublicKey,SecretKey,KeyPair}": keyLoad("ed25519"),
      "{Asymmetric.Crypto,File}.{sign,verify}": { algorithm: "ed25519", operation: NAME },
      "KeyFactory.{generate,derive}EncryptionKeyPair": { algorithm: "x25519", operation: "keygen" },
      "KeyFactory.{generate,derive}SignatureKeyPair": { algorithm: "ed25519", operation: "keygen" },
      "{Symmetric.Crypto.{en,de}crypt{,WithAD},File.{en,de}crypt}": {
        algorithm: "unknown",
        purpose: "encryption",
        note: "XChaCha20 from Halite 5, and XSalsa20 before it",
      },
      "Password.{hash,verify}": { algorithm: "argon2", operation: "keyderive" },
    },
    "RobRichards.XMLSecLibs": {
      ...named("XMLSecurityKey.<>", "RSA_SHA{1,256,384,512} RSA_SHA256_MGF1 DSA_SHA1", {
        purpose: "signature",
        reference: true,
      }),
      ...named("XMLSecurityKey.<>", "AES{128,192,256}_{CBC,GCM} TRIPLEDES_CBC HMAC_SHA1", { reference: true }),
      ...named("XMLSecurityDSig.<>", "SHA{1,256,384,512} RIPEMD160", { reference: true }),
      "XMLSecurityKey.RSA_{1_5,OAEP,OAEP_MGF1P}": { algorithm: "rsa", purpose: "key-establishment", reference: true },
    },
    PHPMailer: {
      "*#DKIM_private{,_string}": { algorithm: "rsa", ...SIGN, arity: 1 },
    },
    Elliptic: {
      EC: { algorithm: "ec", curve: arg(0), then: { "{sign,verify,recoverPubKey}": { purpose: "signature" } } },
    },
    "Ramsey.Uuid": {
      "Uuid.uuid3": { algorithm: "md5", operation: "digest" },
      "Uuid.uuid5": { algorithm: "sha1", operation: "digest" },
    },
  },
};
