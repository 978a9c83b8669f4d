import { arg, type Library, type Read, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";

export const bouncyCastlePkix: Library = {
  id: "bouncy-castle-pkix",
  name: "Bouncy Castle PKIX and CMS",
  modules: {
    "org.{bouncy,spongy}castle.operator": {
      "jcajce.JcaContentSignerBuilder": {
        algorithm: arg(0),
        purpose: "signature",
        operation: "sign",
        then: { build: { keySize: arg(0, { unit: "key" }) } },
      },
      "DefaultSignatureAlgorithmIdentifierFinder#find": { algorithm: arg(0), purpose: "signature" },
      "bc.Bc{RSA,DSA,EC}ContentVerifierProviderBuilder": {
        algorithm: arg("$name", { strip: "^Bc|Content.*" }),
        purpose: "signature",
        operation: "verify",
      },
      // It gives the hash of the signature that it is asked about.
      "DefaultDigestAlgorithmIdentifierFinder#find": {
        algorithm: arg("0.0|0", { decoder: "hash", strip: "(?<=\\d)[wW][iI][tT][hH].*" }),
        part: true,
      },
      "jcajce.JcaContentVerifierProviderBuilder": { algorithm: "unknown", purpose: "signature", operation: "verify" },
      "{jcajce.JcaDigestCalculatorProviderBuilder,bc.BcDigestCalculatorProvider,DigestCalculatorProvider}#get": {
        algorithm: arg(0),
        purpose: "hash",
        operation: "digest",
      },
      "bc.BcEdECContentSignerBuilder": { algorithm: "ed25519", operation: "sign" },
      "bc.BcHssLmsContentSignerBuilder": { algorithm: "lms", operation: "sign" },
      "bc.Bc{RSA,DSA,EC}ContentSignerBuilder": {
        algorithm: arg("$name", { strip: "^Bc|Content.*" }),
        components: arg(1),
        purpose: "signature",
        operation: "sign",
      },
    },
    "org.{bouncy,spongy}castle.openssl": {
      "{PEMParser,PEMReader,jcajce.JcaPrivateKeyReader}": KEY_LOAD,
      "jcajce.JcePEMEncryptorBuilder": { algorithm: arg(0), operation: "encrypt" },
      "jcajce.JceOpenSSLPKCS8EncryptorBuilder": { algorithm: arg(0, { strip: "^id_" }), operation: "encrypt" },
    },
    "org.{bouncy,spongy}castle.tsp": { "TimeStampRequestGenerator#generate": { algorithm: arg(0), purpose: "hash" } },
    "org.{bouncy,spongy}castle.util.io.pem": { PemReader: KEY_LOAD },
    "org.{bouncy,spongy}castle.cert": {
      X509CertificateHolder: CERTIFICATE_LOAD,
      // Key identifiers are hashed with SHA-1, unless it is given another digest.
      "{jcajce.Jca,bc.Bc}X509ExtensionUtils": { algorithm: "sha1", operation: "digest", arity: 0 },
    },
    "org.{bouncy,spongy}castle.pkcs": {
      "jcajce.JcePKCSPBEOutputEncryptorBuilder": { algorithm: arg(0), operation: "encrypt" },
      "jcajce.JcePKCS12MacCalculatorBuilder": { algorithm: "hmac", components: arg(0, { default: "SHA-1" }) },
      "{,jcajce.Jca}PKCS10CertificationRequest": CERTIFICATE_LOAD,
      "{PKCS12PfxPdu,PKCS8EncryptedPrivateKeyInfo}": KEY_LOAD,
    },
    "org.{bouncy,spongy}castle.cms": {
      "{jcajce.Jce,bc.Bc}CMSContentEncryptorBuilder": {
        algorithm: arg(0),
        operation: "encrypt",
        purpose: "encryption",
      },
      "{jcajce.Jce,bc.BcRSA}KeyTransRecipientInfoGenerator": {
        algorithm: "rsa",
        purpose: "key-establishment",
        operation: "encrypt",
      },
      "{jcajce.JceKeyTrans{,Auth},bc.BcRSAKeyTrans}EnvelopedRecipient": {
        algorithm: "rsa",
        purpose: "key-establishment",
        operation: "decrypt",
      },
      "jcajce.JcePasswordRecipientInfoGenerator": { algorithm: arg(0), components: ["pbkdf2"], operation: "encrypt" },
      "jcajce.Jce{KEKRecipientInfoGenerator,{KEK,Password}EnvelopedRecipient}": {
        algorithm: "unknown",
        purpose: "encryption",
      },
      "CMSSignedData{,Parser}#getCertificates": CERTIFICATE_LOAD,
      // Kotlin reads the getter as a property.
      "CMSSignedData{,Parser}#certificates": { ...CERTIFICATE_LOAD, reference: "only" },
      "jcajce.JceKeyAgreeRecipientInfoGenerator": {
        algorithm: arg(0, { strip: "(?<=^EC)C|_SHA.*" }),
        purpose: "key-establishment",
      },
      "jcajce.Jce{KEMRecipientInfoGenerator,{KeyAgree,KEM}EnvelopedRecipient}": {
        algorithm: "unknown",
        purpose: "key-establishment",
      },
      "jcajce.Jca{,Simple}SignerInfoVerifierBuilder": {
        algorithm: "unknown",
        purpose: "signature",
        operation: "verify",
      },
      "bc.BcRSASignerInfoVerifierBuilder": { algorithm: "rsa", purpose: "signature", operation: "verify" },
      "jcajce.JcaSimpleSignerInfoGeneratorBuilder#build": {
        algorithm: arg(0),
        purpose: "signature",
        operation: "sign",
      },
    },
    "org.{bouncy,spongy}castle.x509": {
      "X509V{1,3}CertificateGenerator#setSignatureAlgorithm": {
        algorithm: arg(0),
        purpose: "signature",
        operation: "sign",
      },
    },
    "org.{bouncy,spongy}castle.jce": {
      PKCS10CertificationRequest: { algorithm: arg(0), arity: [5, 6], purpose: "signature", operation: "sign" },
    },
  },
};

// RFC 9580 numbers its algorithms in three registries.
const cipher = (from: number): Read =>
  arg(from, {
    map: {
      1: "IDEA",
      2: "3DES",
      3: "CAST5",
      4: "Blowfish",
      7: "AES-128",
      8: "AES-192",
      9: "AES-256",
      10: "Twofish-256",
      11: "Camellia-128",
      12: "Camellia-192",
      13: "Camellia-256",
      TWOFISH: "Twofish-256",
    },
  });
const hash = (from: number): Read =>
  arg(from, {
    map: { 1: "MD5", 2: "SHA-1", 3: "RIPEMD160", 8: "SHA-256", 9: "SHA-384", 10: "SHA-512", 11: "SHA-224" },
  });
const publicKey = arg(0, {
  strip: "_(GENERAL|SIGN|ENCRYPT|LEGACY)$",
  map: {
    1: "RSA",
    2: "RSA",
    3: "RSA",
    16: "ElGamal",
    17: "DSA",
    18: "ECDH",
    19: "ECDSA",
    22: "Ed25519",
    25: "X25519",
    26: "X448",
    27: "Ed25519",
    28: "Ed448",
  },
});

const BY_OPENPGP_KEY: Rule = { algorithm: "unknown", note: "The OpenPGP keys choose the algorithms", reference: true };
const RSA_LENGTHS = Object.fromEntries([1024, 2048, 3072, 4096, 8192].map((bits) => [`_${bits}`, bits]));

export const bouncyCastlePgp: Library = {
  id: "bouncy-castle-pgp",
  name: ["Bouncy Castle OpenPGP", "PGPainless", "OpenKeychain"],
  modules: {
    "org.{bouncy,spongy}castle.openpgp.operator": {
      "{jcajce.Jce,bc.Bc}{PGPDataEncryptor,PBESecretKeyEncryptor}Builder": {
        algorithm: cipher(0),
        purpose: "encryption",
        operation: "encrypt",
      },
      "{jcajce.Jca,bc.Bc}PGPContentSignerBuilder": {
        algorithm: publicKey,
        components: hash(1),
        purpose: "signature",
        operation: "sign",
      },
      "{jcajce.Jca,bc.Bc}PGPContentVerifierBuilderProvider": {
        algorithm: "unknown",
        purpose: "signature",
        operation: "verify",
      },
      "{jcajce.Jca,bc.Bc}PGPKeyPair": [
        { ...KEY_LOAD, algorithm: publicKey, arity: 3 },
        { ...KEY_LOAD, algorithm: { ...publicKey, from: "1" }, arity: [4, 5] },
      ],
      "{jcajce.JcePBESecretKeyDecryptorBuilder,bc.BcPBESecretKeyDecryptorBuilder}": KEY_LOAD,
      "{jcajce.JcaPGPDigestCalculatorProviderBuilder,bc.BcPGPDigestCalculatorProvider}#get": {
        algorithm: hash(0),
        purpose: "hash",
        operation: "digest",
      },
      "{jcajce.JcePBE{KeyEncryptionMethodGenerator,DataDecryptorFactoryBuilder},bc.BcPBE{KeyEncryptionMethodGenerator,DataDecryptorFactory}}":
        { algorithm: "unknown", purpose: "kdf", note: "OpenPGP's string-to-key" },
      "{jcajce.Jce,bc.Bc}PublicKeyKeyEncryptionMethodGenerator": {
        algorithm: "unknown",
        purpose: "key-establishment",
        operation: "encrypt",
      },
      "{jcajce.JcePublicKeyDataDecryptorFactoryBuilder,bc.BcPublicKeyDataDecryptorFactory}": {
        algorithm: "unknown",
        purpose: "key-establishment",
        operation: "decrypt",
      },
    },
    "org.openintents.openpgp.util": {
      "OpenPgpApi.ACTION_{ENCRYPT,SIGN_AND_ENCRYPT,DECRYPT_VERIFY}": {
        ...BY_OPENPGP_KEY,
        purpose: "key-establishment",
      },
      "OpenPgpApi.ACTION_{,DETACHED_,CLEARTEXT_}SIGN": { ...BY_OPENPGP_KEY, purpose: "signature" },
    },
    "org.pgpainless": {
      "PGPainless{.readKeyRing,#readKey}": KEY_LOAD,
      "key.parsing.KeyRingReader.read{,Public,Secret}KeyRing{,Collection}": KEY_LOAD,
      "PGPainless.getInstance": { part: true, returns: "PGPainless" },
      "*#simpleRsaKeyRing": { algorithm: "rsa", keySize: arg(1, { map: RSA_LENGTHS }), operation: "keygen" },
      "*#{modern,simpleEc}KeyRing": [
        { algorithm: "ed25519", operation: "keygen" },
        { algorithm: "x25519", operation: "keygen" },
      ],
      "PGPainless{.encryptAndOrSign,.decryptAndOrVerify,#generateMessage,#processMessage}": {
        algorithm: "unknown",
        note: "The OpenPGP keys choose the algorithms",
      },
    },
    "org.{bouncy,spongy}castle.openpgp": {
      "{,jcajce.Jca,bc.Bc}PGP{Public,Secret}KeyRing{,Collection}": KEY_LOAD,
      "*#setPreferredSymmetricAlgorithms": { algorithm: cipher(1), onlyIfKnown: true },
      "*#setPreferredHashAlgorithms": { algorithm: hash(1), onlyIfKnown: true },
    },
  },
};
