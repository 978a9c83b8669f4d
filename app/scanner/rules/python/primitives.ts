import { SIGN, VERIFY } from "../idioms";
import { hmacOver } from "../client-options";
import { arg, NAME, type Library, type Rule } from "../schema";
import {
  CERTIFICATE_LOAD,
  KEY_LOAD,
  keyLoad,
  NACL_BOX,
  NACL_SECRETBOX,
  RANDOM,
  randomBytes,
  sizeOfKey,
} from "../shapes";
import { FERNET } from "../services";
import { SCHEMES } from "./password-schemes";
import { PKCS11_MECHANISMS } from "../pkcs11-mechanisms";

const SCHEME = arg("$name", { strip: "_(sign|verify|..crypt)$" });
const SECP256K1: Rule = { algorithm: "ecdsa", curve: "secp256k1" };

export const primitives: Library = {
  id: "primitives",
  name: [
    "M2Crypto",
    "oscrypto",
    "asn1crypto",
    "crypt",
    "pwdlib",
    "scrypt",
    "blake3",
    "pyDes",
    "gmssl",
    "python-pkcs11",
    "PyKCS11",
    "libnacl",
    "eth-account",
    "SQLAlchemy-Utils",
  ],
  modules: {
    M2Crypto: {
      "RSA.gen_key": { algorithm: "rsa", keySize: arg("0|bits"), operation: "keygen" },
      "RSA.load_{key,key_string,key_bio,pub_key,pub_key_bio}": keyLoad("rsa"),
      "DSA.gen_params": { algorithm: "dsa", keySize: arg("0|bits"), operation: "keygen" },
      "DH.gen_params": { algorithm: "dh", keySize: arg("0|plen"), operation: "keygen" },
      "EC.gen_params": { algorithm: "ec", curve: arg("0|curve"), operation: "keygen" },
      "EC.load_{key,key_string,key_bio,pub_key,pub_key_bio}": keyLoad("ec"),
      "EVP.load_key{,_string,_bio}": KEY_LOAD,
      "EVP.Cipher": { algorithm: arg("0|alg"), purpose: "encryption" },
      "EVP.MessageDigest": { algorithm: arg("0|algo"), purpose: "hash" },
      "EVP.hmac": hmacOver(arg("2|algo", { default: "sha1" })),
      "EVP.HMAC": hmacOver(arg("1|algo", { default: "sha1" })),
      "EVP.pbkdf2": { algorithm: "pbkdf2", components: ["sha1"] },
      "RSA.new_pub_key": keyLoad("rsa"),
      "X509.load_{cert,cert_string,cert_der_string,cert_bio,request,request_string}": CERTIFICATE_LOAD,
      "SSL.Context": { algorithm: "tls" },
    },
    crypt: {
      crypt: {
        algorithm: "crypt",
        parameters: arg("1|salt", { decoder: "crypt-setting" }),
        components: [arg("1|salt", { strip: "^METHOD_" })],
      },
      mksalt: { part: true, algorithm: arg("0|method", { strip: "^METHOD_" }) },
    },
    pwdlib: {
      "{PasswordHash.recommended,hashers.argon2.Argon2Hasher}": { algorithm: "argon2" },
      "hashers.bcrypt.BcryptHasher": { algorithm: "bcrypt" },
    },
    scrypt: { "{hash,encrypt,decrypt}": { algorithm: "scrypt" } },
    pbkdf2: {
      PBKDF2: { algorithm: "pbkdf2", components: [arg("3|digestmodule", { default: "sha1" })] },
      crypt: { algorithm: "pbkdf2", components: ["sha1"] },
    },
    hkdf: {
      Hkdf: { algorithm: "hkdf", components: [arg("2|hash", { default: "sha256" })] },
      "hkdf_{extract,expand}": { algorithm: "hkdf", components: [arg("hash|3|2", { default: "sha512" })] },
    },
    mnemonic: { "Mnemonic#generate": RANDOM, "Mnemonic{.,#}to_seed": { algorithm: "pbkdf2", components: ["sha512"] } },
    pkcs11: {
      "*#generate_key{,pair}": { algorithm: arg("0|key_type"), keySize: arg("1|key_length"), operation: "keygen" },
      "{,mechanisms.}Mechanism.*": PKCS11_MECHANISMS["CKM_*"] ?? [],
    },
    PyKCS11: {
      ...PKCS11_MECHANISMS,
      AES_GCM_Mechanism: { algorithm: "aes", mode: "gcm" },
      AES_CTR_Mechanism: { algorithm: "aes", mode: "ctr" },
      EDDSA_Mechanism: { algorithm: arg("$name", { strip: "_Mechanism" }) },
      RSA_PSS_Mechanism: {
        algorithm: "rsa",
        padding: "pss",
        parameters: arg("0|mecha", { strip: "^CKM_|_PKCS" }),
        components: [arg("1|hashAlg", { strip: "^CKM_" })],
      },
      RSAOAEPMechanism: { algorithm: "rsa", padding: "oaep", components: [arg("0|hashAlg", { strip: "^CKM_" })] },
      ECDH1_DERIVE_Mechanism: { algorithm: "ecdh" },
      MechanismSHA1: { algorithm: "sha1", reference: true },
      MechanismRSAPKCS1: { algorithm: "rsa", padding: "pkcs1v15", reference: true },
      "Mechanism{RSA,EC,AES}GENERATEKEY{,PAIR}": {
        algorithm: arg("$name", { strip: "^Mechanism|GENERATE.*" }),
        operation: "keygen",
        reference: true,
      },
    },
    libnacl: {
      "secret.SecretBox": NACL_SECRETBOX,
      "{public.Box,sealed.SealedBox}": NACL_BOX,
      "public.{Secret,Public}Key": { kind: "key", algorithm: "x25519" },
      "sign.{Signer,Verifier}": { algorithm: "ed25519" },
    },
    blake3: { blake3: { algorithm: "blake3" } },
    "sqlalchemy_utils{,.types,.types.encrypted.encrypted_type}": {
      "{,String}EncryptedType": { algorithm: "aes", parameters: arg("2|engine") },
      // Named alone too, since projects pass it to their own subclass of the column type.
      FernetEngine: { ...FERNET, reference: true },
    },
    "sqlalchemy_utils{,.types,.types.password}": {
      PasswordType: { algorithm: arg("schemes", { map: SCHEMES }), purpose: "kdf" },
    },
    oscrypto: {
      "asymmetric.generate_pair": {
        algorithm: arg("0|algorithm"),
        keySize: arg("1|bit_size"),
        curve: arg("2|curve"),
        operation: "keygen",
      },
      "asymmetric.load_{private,public}_key": KEY_LOAD,
      "asymmetric.load_{certificate,pkcs12}": CERTIFICATE_LOAD,
      "asymmetric.{rsa_pkcs1v15,rsa_pss,dsa,ecdsa}_sign": {
        algorithm: SCHEME,
        components: [arg("2|hash_algorithm")],
        ...SIGN,
      },
      "asymmetric.{rsa_pkcs1v15,rsa_pss,dsa,ecdsa}_verify": {
        algorithm: SCHEME,
        components: [arg("3|hash_algorithm")],
        ...VERIFY,
      },
      "asymmetric.rsa_{oaep,pkcs1v15}_{en,de}crypt": {
        algorithm: SCHEME,
        purpose: "key-establishment",
        operation: NAME,
      },
      "symmetric.{aes_cbc_{no_padding,pkcs7},{des,rc2,tripledes}_cbc_pkcs5,rc4}_{en,de}crypt": {
        algorithm: arg("$name", { strip: "_(no_padding|pkcs\\d|..crypt)" }),
        keySize: sizeOfKey("0|key"),
        operation: NAME,
      },
      "kdf.pbkdf{1,2}": { algorithm: NAME, components: [arg("0|hash_algorithm")] },
      "util.rand_bytes": randomBytes(arg(0)),
    },
    asn1crypto: {
      "{x509.Certificate,csr.CertificationRequest,pkcs12.Pfx}.load": CERTIFICATE_LOAD,
      "keys.{Private,Public}KeyInfo.load": KEY_LOAD,
    },
    requests_pkcs12: { Pkcs12Adapter: CERTIFICATE_LOAD },
    cryptg: { "{en,de}crypt_ige": { algorithm: "aes", mode: "ige" } },
    pyDes: { des: { algorithm: "des" }, triple_des: { algorithm: "3des" } },
    gmssl: {
      "sm2.CryptSM2": { algorithm: "sm2" },
      "sm3.sm3_hash": { algorithm: "sm3" },
      "sm4.CryptSM4": { algorithm: "sm4" },
    },
    eth_account: { "Account.{create,from_key,from_mnemonic,sign_message,sign_transaction,recover_message}": SECP256K1 },
  },
};
