import { arg, NAME, type Clause, type Library, type Read } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, NAMED_RANDOM, RANDOM } from "../shapes";
import { KEY, part, SLH_DSA_SETS } from "./shared";
import { xmlName } from "./xml-security";
import { CHECK, ISSUE } from "../services";

const XDH = { XDH: "X25519", DiffieHellman: "DH" };

// Each engine takes its own kind of name.
const SIGNATURE = "with(RSA|EC|DSA|PLAIN|SM2)|^(Ed|RSASSA)";
const DIGEST = "^(SHA|MD)[-\\d/]*$";
const CURVE = "^(P-|secp)\\d";
const AGREEMENT = "^(ECDH|XDH|X25519|X448|EC$)|" + CURVE;
const TRANSFORMATION = "/.*/";
const NOT_A_CIPHER = `${SIGNATURE}|${DIGEST}|${AGREEMENT}|^(Hmac|PBKDF)`;
const NOT_A_DIGEST = `with|hmac|${TRANSFORMATION}|^(RSA|AES|Ed)|${AGREEMENT}`;
const NOT_A_SIGNATURE = `hmac|${TRANSFORMATION}|${DIGEST}|${AGREEMENT}|^(AES|ML-?KEM|Kyber)`;
const NOT_A_SECRET_KEY = `${SIGNATURE}|${DIGEST}|${AGREEMENT}|^RSA`;
const keyPair = arg(0, { map: XDH, rejects: `with(?!-?sha)|hmac|${CURVE}|${TRANSFORMATION}|${DIGEST}|^AES` });
/** `RAW` is bytes for a MAC, whose own finding has the algorithm. */
const secretKey = (from: number): Read => arg(from, { rejects: NOT_A_SECRET_KEY, map: { RAW: null } });

/** A digest is often used as a key. */
const DIGEST_BYTES = { MD5: 16, "SHA-256": 32, SHA256: 32 };

const CIPHER_MODES = {
  ENCRYPT_MODE: "encrypt",
  WRAP_MODE: "encrypt",
  DECRYPT_MODE: "decrypt",
  UNWRAP_MODE: "decrypt",
  1: "encrypt",
  2: "decrypt",
};

/** `initialize` and `init` take a size or a specification. */
const sizeOrSpecification: Clause = {
  parameters: arg(0, { decoder: "algorithm", map: SLH_DSA_SETS }),
  keySize: arg(0),
};

export const jca: Library = {
  id: "jca",
  name: "Java Cryptography Architecture",
  modules: {
    "sun.security.tools.keytool": {
      CertAndKeyGen: { algorithm: arg(0), operation: "keygen", then: { generate: { keySize: arg(0) } } },
    },
    // A version 3 UUID is the MD5 of a name.
    "java.util": { "UUID.nameUUIDFromBytes": { algorithm: "md5", operation: "digest" } },
    "java.security": {
      "MessageDigest.getInstance": {
        algorithm: arg(0, { rejects: NOT_A_DIGEST }),
        purpose: "hash",
        operation: "digest",
      },
      "MessageDigest#digest": { part: true, bytes: arg("$receiver.0", { map: DIGEST_BYTES, nearby: true }) },
      "Signature.getInstance": {
        algorithm: arg(0, {
          map: { DSA: "SHA1withDSA", DSS: "SHA1withDSA" },
          strip: "/(ISO9796-2|X9.31)$",
          rejects: NOT_A_SIGNATURE,
        }),
        purpose: "signature",
        then: {
          setParameter: { parameters: arg(0) },
          "{initSign,initVerify}": { keySize: arg(0, KEY) },
          sign: { operation: "sign" },
          verify: { operation: "verify" },
        },
      },
      "KeyPairGenerator.getInstance": {
        algorithm: keyPair,
        operation: "keygen",
        then: { initialize: sizeOrSpecification },
      },
      "AlgorithmParameterGenerator.getInstance": {
        algorithm: keyPair,
        operation: "keygen",
        then: { init: { keySize: arg(0) } },
      },
      // The usual way to name the curve of a key that is built from coordinates.
      "AlgorithmParameters.getInstance": {
        algorithm: "ec",
        when: { from: "0", is: ["EC"] },
        then: { init: { curve: arg(0) } },
      },
      "PEMDecoder.of": KEY_LOAD,
      "KeyFactory.getInstance": { algorithm: keyPair, kind: "key", operation: "load" },
      "KeyStore.{getInstance,Builder.newInstance}": KEY_LOAD,
      "cert.CertificateFactory.getInstance": CERTIFICATE_LOAD,
      "cert.CertPath{Validator,Builder}.getInstance": CHECK,
      "cert.{X509Certificate,Certificate,X509CRL}#verify": { ...CHECK, needs: ["X509Certificate", "X509CRL"] },
      "SecureRandom{,.getInstanceStrong,.getSeed}": RANDOM,
      "SecureRandom.getInstance": NAMED_RANDOM,
    },
    "java.security.spec": {
      ECGenParameterSpec: part({ curve: arg(0) }),
      NamedParameterSpec: part({ parameters: arg(0) }),
      "NamedParameterSpec.*": part({ parameters: NAME }),
      "{RSAKeyGenParameterSpec,DSAGenParameterSpec}": part({ keySize: arg(0) }),
      PSSParameterSpec: part({ padding: "pss", components: arg(0) }),
    },
    "javax.crypto": {
      "Cipher.getInstance": {
        algorithm: arg(0, { decoder: "jca-cipher", rejects: NOT_A_CIPHER }),
        purpose: "encryption",
        then: {
          init: {
            operation: arg(0, { map: CIPHER_MODES }),
            keySize: arg(1, KEY),
            parameters: arg(2, { nearby: true }),
          },
        },
      },
      "Mac.getInstance": {
        algorithm: arg(0, { rejects: `${NOT_A_SECRET_KEY}|${TRANSFORMATION}|^(PBKDF|AESWrap|AES$)` }),
        purpose: "mac",
        operation: "tag",
      },
      "KeyGenerator.getInstance": {
        algorithm: arg(0, { rejects: `${NOT_A_SECRET_KEY}|${TRANSFORMATION}|^PBKDF` }),
        operation: "keygen",
        then: { init: sizeOrSpecification },
      },
      "KeyAgreement.getInstance": {
        algorithm: arg(0, {
          map: XDH,
          strip: "C?KDF$",
          rejects: `hmac|${SIGNATURE}|${DIGEST}|${CURVE}|${TRANSFORMATION}|^(RSA|AES|EC$)`,
        }),
        purpose: "key-establishment",
        operation: "keyderive",
        then: { init: { keySize: arg(0, KEY) } },
      },
      "SecretKeyFactory.getInstance": {
        algorithm: arg(0, { rejects: `${NOT_A_SECRET_KEY}|${TRANSFORMATION}|^AESWrap` }),
      },
      "SecretKeyFactory#generateSecret": {
        part: true,
        parameters: arg("$receiver", { keep: true }),
        bytes: arg(0, { nearby: true }),
      },
      "KEM.getInstance": {
        algorithm: arg(0, { map: { DHKEM: "ECDH" } }),
        purpose: "key-establishment",
        then: { newEncapsulator: { operation: "encapsulate" }, newDecapsulator: { operation: "decapsulate" } },
      },
      "KDF.getInstance": { algorithm: arg(0), purpose: "kdf", operation: "keyderive" },
    },
    "jdk.security.jarsigner": {
      "JarSigner.Builder": {
        ...ISSUE,
        then: { signatureAlgorithm: { algorithm: arg(0) }, digestAlgorithm: { components: arg(0) } },
      },
    },
    "javax.security.cert": { "X509Certificate.getInstance": CERTIFICATE_LOAD },
    "javax.xml.crypto.dsig": {
      "XMLSignatureFactory#newSignatureMethod": { algorithm: xmlName(0), purpose: "signature" },
      "XMLSignatureFactory#newDigestMethod": { algorithm: xmlName(0), purpose: "hash" },
      "dom.DOMValidateContext": { algorithm: "unknown", purpose: "signature", operation: "verify" },
    },
    "javax.crypto.spec": {
      SecretKeySpec: [
        { arity: 2, algorithm: secretKey(1), keySize: arg(0, KEY), kind: "key", operation: "load" },
        {
          arity: 4,
          algorithm: secretKey(3),
          keySize: arg(2, { unit: "bytes" }),
          kind: "key",
          operation: "load",
        },
      ],
      OAEPParameterSpec: part({ padding: "oaep", components: arg(0) }),
      PBEKeySpec: part({ keySize: arg(3) }),
      DHGenParameterSpec: part({ keySize: arg(0) }),
    },
  },
};
