import { SIGN, VERIFY } from "../idioms";
import { arg, NAME, type Library, type Rule, type Rules, type Settled } from "../schema";
import { CERTIFICATE_LOAD, CHACHA20_POLY1305, KEY_LOAD, keyLoad, outputLength, RANDOM, sizeOfKey } from "../shapes";

const PRIMITIVES = "cryptography.hazmat.primitives";
const CIPHERS = "cryptography.hazmat.{primitives,decrepit}.ciphers";

const overHash = (algorithm: string, from = "0|algorithm"): Rule => ({ algorithm, components: [arg(from)] });
/** The length of what it derives settles the size of a key made from it. */
const kdf = (algorithm: string): Rule => ({ ...overHash(algorithm), bytes: arg("1|length") });

const KEY_METHODS = "{sign,verify,exchange,encapsulate,decapsulate}";
const then = { [KEY_METHODS]: {} };

/** The classes of an algorithm that has no parameters but its name. */
function keyClasses(prefix: string, crypto: Rule): Rules {
  return {
    [`${prefix}PrivateKey.generate`]: { ...crypto, operation: "keygen", then },
    // A key that arrives as a typed parameter is seen only where it is used.
    [`${prefix}{Private,Public}Key#${KEY_METHODS}`]: { ...crypto, operation: NAME },
    [`${prefix}{PrivateKey.from_private_bytes,PrivateKey.from_seed_bytes,PublicKey.from_public_bytes}`]: {
      ...crypto,
      kind: "key",
      operation: "load",
      then,
    },
  };
}

function aead(name: string, mode: string): Rules {
  return {
    [name]: { algorithm: "aes", mode, keySize: sizeOfKey("0|key") },
    [`${name}.generate_key`]: { algorithm: "aes", mode, keySize: arg("0|bit_length"), operation: "keygen" },
  };
}

const hybrid = (parameterSet: string, half: string, curve?: string): Settled => ({
  algorithm: "ml-kem",
  parameterSet,
  components: [half],
  curve,
});
const HPKE_KEMS = {
  P256: "ECDH-P256",
  P384: "ECDH-P384",
  P521: "ECDH-P521",
  MLKEM768_X25519: hybrid("768", "x25519"),
  MLKEM1024_P384: hybrid("1024", "ecdh", "P-384"),
};

const SCHEMES = ["PKCS1v15", "PSS", "OAEP", "ECDSA"];
/** Keys mostly arrive without a type, so the scheme that the call names identifies it. */
const keyOperation = (position: number, rule: Rule): Rule => ({
  algorithm: arg(`${position}|padding|signature_algorithm`),
  when: { from: `${position}|padding|signature_algorithm`, is: SCHEMES },
  ...rule,
});

const typedKey = (algorithm: string, scheme: string, rule: Rule): Rule => ({
  algorithm,
  parameters: arg(scheme),
  ...rule,
});

const HASHES = ["MD5", "SHA1", "SHA224", "SHA256", "SHA384", "SHA512"];
const hashOnly = (from: string, arity: number): Rule => ({
  components: [arg(from)],
  // python-ecdsa has calls of the same shape, which take a function of hashlib.
  when: { from, is: HASHES, isNot: HASHES.map((name) => `hashlib.${name.toLowerCase()}`) },
  arity,
  purpose: "signature",
});

/** An elliptic-curve key that takes part in an exchange is an ECDH key. */
const exchanged = (handle?: number): Rule["then"] => ({
  exchange: { handle, purpose: "key-establishment", keep: true },
});

const ENVELOPE_KEY: Rule = { algorithm: "rsa", padding: "pkcs1v15", purpose: "key-establishment" };
const FERNET: Rule = { algorithm: "aes", keySize: 128, mode: "cbc", components: ["hmac", "sha256"] };

export const cryptography: Library = {
  id: "cryptography",
  name: "pyca/cryptography",
  modules: {
    cryptography: {
      "*#sign": [
        keyOperation(1, { components: [arg("2|algorithm")], purpose: "signature", operation: "sign" }),
        // DSA keys and certificate builders take a hash with no scheme.
        { ...hashOnly("1|algorithm", 2), arity: [2, 3], algorithm: "unknown", operation: "sign" },
      ],
      "*#verify": [
        keyOperation(2, { components: [arg("3|algorithm")], purpose: "signature", operation: "verify" }),
        { ...hashOnly("2|algorithm", 3), algorithm: "dsa", operation: "verify" },
      ],
      "*#recover_data_from_signature": keyOperation(1, { components: [arg("2|algorithm")], ...VERIFY }),
      "*#verify_directly_issued_by": { algorithm: "unknown", ...VERIFY },
      "*#encrypt": keyOperation(1, { purpose: "key-establishment", operation: "encrypt" }),
      "*#decrypt": keyOperation(1, { purpose: "key-establishment", operation: "decrypt" }),
    },
    "cryptography.cobblestone": {
      "Cobblestone128{En,De}cryptor{,.generate_key}": { algorithm: "aes", keySize: 128, mode: "gcm" },
      "Cobblestone256{En,De}cryptor{,.generate_key}": { algorithm: "aes", keySize: 256, mode: "gcm" },
    },
    "cryptography.fernet": { Fernet: FERNET, "Fernet.generate_key": { ...FERNET, operation: "keygen" } },
    [`${PRIMITIVES}.hashes`]: {
      "{MD5,SHA1,SHA224,SHA256,SHA384,SHA512,SHA512_224,SHA512_256,SHA3_224,SHA3_256,SHA3_384,SHA3_512,SHAKE128,BLAKE2b,BLAKE2s,SM3}":
        {
          algorithm: NAME,
          reference: true,
        },
      SHAKE256: { algorithm: NAME, parameters: outputLength("0|digest_size"), reference: true },
      "{Hash,XOFHash,Hash.hash}": { algorithm: arg("0|algorithm"), purpose: "hash" },
      "?": { algorithm: "unknown", purpose: "hash" },
    },
    [PRIMITIVES]: {
      "hmac.HMAC": overHash("hmac", "1|algorithm"),
      "cmac.CMAC": { ...overHash("cmac"), keySize: arg("0|algorithm") },
      "poly1305.Poly1305{,.generate_tag,.verify_tag}": { algorithm: "poly1305" },
      "twofactor.{hotp.HOTP,totp.TOTP}": overHash("hmac", "2|algorithm"),
      "keywrap.aes_key_{wrap,unwrap}{,_with_padding}": {
        algorithm: "aes",
        mode: "kw",
        keySize: sizeOfKey("0|wrapping_key"),
        purpose: "key-establishment",
      },
      "hpke.Suite": [
        { algorithm: arg("0|kem", { map: HPKE_KEMS }), purpose: "key-establishment" },
        { algorithm: arg("2|aead"), onlyIfKnown: true },
      ],
    },
    [`${PRIMITIVES}.kdf`]: {
      "pbkdf2.PBKDF2HMAC": kdf("pbkdf2"),
      "hkdf.{HKDF,HKDFExpand,HKDF.extract}": kdf("hkdf"),
      "concatkdf.ConcatKDF{Hash,HMAC}": kdf("concat-kdf"),
      "x963kdf.X963KDF": kdf("x963-kdf"),
      "kbkdf.KBKDF{HMAC,CMAC}": overHash("kbkdf"),
      "scrypt.Scrypt": { algorithm: "scrypt", bytes: arg("1|length") },
      "argon2.Argon2{d,i,id}": { algorithm: NAME },
      "argon2.Argon2{d,i,id}.verify_phc_encoded": { algorithm: "argon2" },
    },
    [CIPHERS]: {
      "{,base.}Cipher": { algorithm: arg("0|algorithm"), mode: arg("1|mode"), purpose: "encryption" },
      "algorithms.{AES,Camellia}": { algorithm: NAME, keySize: sizeOfKey("0|key"), reference: true },
      // In XTS these 256 bits are two keys.
      "algorithms.AES256": {
        algorithm: arg("$name", { map: { AES256: { algorithm: "aes", keySize: 256, isKeyLength: true } } }),
        reference: true,
      },
      "algorithms.{AES128,ChaCha20,SM4,ARC4,TripleDES,Blowfish,CAST5,SEED,IDEA,RC2}": {
        algorithm: NAME,
        reference: true,
      },
      "algorithms.?": { algorithm: "unknown", purpose: "encryption" },
      "modes.{CBC,XTS,ECB,CTR,GCM,OFB,CFB,CFB8}": { mode: NAME, part: true },
    },
    [`${PRIMITIVES}.ciphers.aead`]: {
      ...aead("AESGCM", "gcm"),
      ...aead("AESGCMSIV", "gcm-siv"),
      ...aead("AESCCM", "ccm"),
      ...aead("AESOCB3", "ocb"),
      AESSIV: { algorithm: "aes", mode: "siv", keySize: sizeOfKey("0|key") },
      "AESSIV.generate_key": {
        algorithm: "aes",
        mode: "siv",
        keySize: arg("0|bit_length", { map: { 256: 128, 384: 192, 512: 256 } }),
        operation: "keygen",
      },
      "ChaCha20Poly1305{,.generate_key}": CHACHA20_POLY1305,
    },
    [`${PRIMITIVES}.asymmetric`]: {
      "rsa.generate_private_key": { algorithm: "rsa", keySize: arg("1|key_size"), operation: "keygen" },
      "rsa.RSA{Public,Private}Numbers": keyLoad("rsa"),
      // A typed key settles the algorithm where the padding or scheme is chosen elsewhere.
      "rsa.RSAPrivateKey#sign": typedKey("rsa", "1|padding", { components: [arg("2|algorithm")], ...SIGN }),
      "rsa.RSAPublicKey#verify": typedKey("rsa", "2|padding", { components: [arg("3|algorithm")], ...VERIFY }),
      "rsa.{RSAPublicKey#encrypt,RSAPrivateKey#decrypt}": typedKey("rsa", "1|padding", {
        purpose: "key-establishment",
        operation: NAME,
      }),
      "ec.EllipticCurvePrivateKey#sign": typedKey("ecdsa", "1|signature_algorithm", SIGN),
      "ec.EllipticCurvePublicKey#verify": typedKey("ecdsa", "2|signature_algorithm", VERIFY),
      "padding.PKCS1v15": { algorithm: "rsa", padding: "pkcs1v15" },
      "padding.PSS": { algorithm: "rsa", padding: "pss", purpose: "signature", components: [arg("0|mgf")] },
      "padding.OAEP": {
        algorithm: "rsa",
        padding: "oaep",
        purpose: "key-establishment",
        components: [arg("1|algorithm"), arg("0|mgf")],
      },
      "{padding.MGF1,utils.Prehashed}": { algorithm: arg("0|algorithm") },
      "dsa.generate_{private_key,parameters}": { algorithm: "dsa", keySize: arg("0|key_size"), operation: "keygen" },
      "dsa.{generate_private_key,DSAPrivateKey}#sign": { algorithm: "dsa", components: [arg("1|algorithm")], ...SIGN },
      "dsa.DSA{Public,Private}Numbers": keyLoad("dsa"),
      "dh.generate_parameters": { algorithm: "dh", keySize: arg("1|key_size"), operation: "keygen" },
      "dh.DH{Public,Private,Parameter}Numbers": keyLoad("dh"),
      "ec.generate_private_key": { algorithm: "ec", curve: arg("0|curve"), operation: "keygen", then: exchanged() },
      "ec.derive_private_key": { ...keyLoad("ec"), curve: arg("1|curve") },
      "ec.EllipticCurvePublicKey.from_encoded_point": { ...keyLoad("ec"), curve: arg("0|curve"), then: exchanged(1) },
      "ec.EllipticCurvePublicNumbers": { ...keyLoad("ec"), curve: arg("2|curve") },
      "ec.{SECP*,SECT*,BrainpoolP*}": { algorithm: "ec", curve: NAME },
      "ec.ECDSA": overHash("ecdsa"),
      "ec.ECDH": { algorithm: "ecdh" },
      ...keyClasses("ed25519.Ed25519", { algorithm: "ed25519" }),
      ...keyClasses("ed448.Ed448", { algorithm: "ed448" }),
      ...keyClasses("x25519.X25519", { algorithm: "x25519" }),
      ...keyClasses("x448.X448", { algorithm: "x448" }),
      ...keyClasses("mldsa.MLDSA44", { algorithm: "ml-dsa", parameterSet: "44" }),
      ...keyClasses("mldsa.MLDSA65", { algorithm: "ml-dsa", parameterSet: "65" }),
      ...keyClasses("mldsa.MLDSA87", { algorithm: "ml-dsa", parameterSet: "87" }),
      ...keyClasses("mlkem.MLKEM768", { algorithm: "ml-kem", parameterSet: "768" }),
      ...keyClasses("mlkem.MLKEM1024", { algorithm: "ml-kem", parameterSet: "1024" }),
    },
    [`${PRIMITIVES}.serialization`]: {
      "{,ssh.}load_{pem,der,ssh}_{private,public}_key": KEY_LOAD,
      "pkcs7.PKCS7SignatureBuilder#add_signer": {
        algorithm: "unknown",
        components: [arg("2|hash_algorithm")],
        purpose: "signature",
        operation: "sign",
      },
      "pkcs7.pkcs7_decrypt_{der,pem,smime}": ENVELOPE_KEY,
      "pkcs7.PKCS7EnvelopeBuilder": [
        ENVELOPE_KEY,
        {
          mode: "cbc",
          purpose: "encryption",
          then: { set_content_encryption_algorithm: { algorithm: arg(0) } },
          defaults: { algorithm: "aes", keySize: 128 },
        },
      ],
      "{,ssh.}SSHCertificateBuilder#sign": {
        kind: "certificate",
        algorithm: arg("0|private_key", { keep: true }),
        purpose: "signature",
        operation: "sign",
      },
      // The library may change its choice in any version.
      BestAvailableEncryption: { algorithm: "unknown", purpose: "encryption" },
      "pkcs12.PBES.PBESv1SHA1And3KeyTripleDESCBC": {
        algorithm: "3des",
        mode: "cbc",
        components: ["sha1"],
        reference: true,
      },
      "pkcs12.PBES.PBESv2SHA256AndAES256CBC": {
        algorithm: "aes",
        keySize: 256,
        mode: "cbc",
        components: ["pbkdf2", "sha256"],
        reference: true,
      },
      "load_{pem,der}_parameters": keyLoad("dh"),
      "{load_ssh_public_identity,pkcs12.load_key_and_certificates,pkcs12.load_pkcs12,pkcs7.load_{pem,der}_pkcs7_certificates}":
        CERTIFICATE_LOAD,
    },
    "cryptography.x509": {
      random_serial_number: RANDOM,
      "verification.Store": CERTIFICATE_LOAD,
      "load_{{pem,der}_x509_{certificate,csr,crl},pem_x509_certificates}": CERTIFICATE_LOAD,
      "{Certificate,CertificateSigningRequest,CertificateRevocationList,ocsp.OCSPResponse}Builder#sign": {
        kind: "certificate",
        algorithm: arg("0|private_key", { keep: true }),
        components: [arg("1|algorithm")],
        purpose: "signature",
        operation: "sign",
      },
    },
  },
};
