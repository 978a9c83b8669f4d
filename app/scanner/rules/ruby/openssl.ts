import { choices, VERIFY } from "../idioms";
import { arg, NAME, type Clause, type Library, type Read, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, keyLoad, RANDOM, randomBytes } from "../shapes";

const HASHES = ["MD2", "MD4", "MD5", "RIPEMD160", "SHA1", "SHA224", "SHA256", "SHA384", "SHA512"];
const HASH_CLASSES = `Digest.{${HASHES.join()}}`;
const hash = (from: string | number): Read => arg(from, { decoder: "hash" });
const digest = { purpose: "hash", operation: "digest" } as const;

const direction: Rule["then"] = { encrypt: { operation: "encrypt" }, decrypt: { operation: "decrypt" } };
const cipher = (clause: Clause): Rule => ({ ...clause, purpose: "encryption", then: direction });
const PADDINGS = { PKCS1_PADDING: "pkcs1", PKCS1_OAEP_PADDING: "oaep", NO_PADDING: "NoPadding" };
const padding = arg(1, { map: PADDINGS, default: "PKCS1_PADDING" });
const ownKey = { algorithm: "unknown", parameters: arg("$receiver", { keep: true }) };
const DIGEST_NAMES = [...HASHES, ...HASHES.map((name) => `${name}.new`), "Digest.new"];
/** On an object of unknown type, only a digest among the arguments shows that `sign` is OpenSSL's. */
const signatureOver = (from: string): Rule => ({
  when: { from, is: DIGEST_NAMES },
  algorithm: "unknown",
  components: hash(from),
  purpose: "signature",
  operation: NAME,
});
const suites = { decoder: "cipher-string" } as const;

export const openssl: Library = {
  id: "ruby-openssl",
  name: "OpenSSL for Ruby",
  modules: {
    OpenSSL: {
      "Digest{,.new,.digest,.hexdigest,.base64digest,.Digest.new}": { algorithm: hash(0), ...digest },
      [HASH_CLASSES]: { algorithm: NAME, ...digest, reference: true },
      [`${HASH_CLASSES}.{new,digest,hexdigest,base64digest,file}`]: { algorithm: arg("$owner"), ...digest },
      "Digest.?.{new,digest,hexdigest}": { algorithm: "unknown", ...digest },
      "HMAC.{digest,hexdigest,base64digest}": { algorithm: "hmac", components: hash(0), operation: "tag" },
      "HMAC.new": { algorithm: "hmac", components: hash(1), operation: "tag" },
      "KDF.pbkdf2_hmac": { algorithm: "pbkdf2", components: ["hmac", hash("hash")], operation: "keyderive" },
      "PKCS5.pbkdf2_hmac": { algorithm: "pbkdf2", components: ["hmac", hash(4)], operation: "keyderive" },
      "PKCS5.pbkdf2_hmac_sha1": { algorithm: "pbkdf2", components: ["hmac", "sha1"], operation: "keyderive" },
      "KDF.hkdf": { algorithm: "hkdf", components: ["hmac", hash("hash")], operation: "keyderive" },
      "KDF.scrypt": { algorithm: "scrypt", operation: "keyderive" },
      "Random.{random_bytes,pseudo_bytes}": randomBytes(arg(0)),
      "BN.{rand,rand_range,generate_prime}": RANDOM,

      "Cipher{,.Cipher}.new": cipher({ algorithm: arg(0) }),
      // These join their arguments to the class's name: AES.new(128, :CBC) is AES-128-CBC.
      "Cipher.AES.new": cipher({ algorithm: "aes", parameters: arg(0, { prefix: "aes-" }), mode: arg(1) }),
      "Cipher.AES{128,192,256}.new": cipher({ algorithm: arg("$owner"), mode: arg(0, { default: "cbc" }) }),
      "Cipher.DES.new": cipher({ algorithm: "des", parameters: arg(0, { prefix: "des-" }), mode: arg(1) }),
      "Cipher.{BF,CAST5,IDEA,RC2,RC4,RC5}.new": cipher({ algorithm: arg("$owner"), mode: arg(0) }),

      "PKey.{RSA,DSA,DH}.new": { algorithm: arg("$owner"), keySize: arg(0) },
      "PKey.{RSA,DSA,DH}.generate": { algorithm: arg("$owner"), keySize: arg(0), operation: "keygen" },
      "Cipher#pkcs5_keyivgen": {
        algorithm: "pbkdf1",
        components: arg(3, { decoder: "hash", default: "MD5" }),
        operation: "keyderive",
      },
      "SSL.SSLSocket.new": { algorithm: "tls", arity: 1 },
      "SSL.SSLSocket.open": { algorithm: "tls", when: { from: "context", is: ["$absent"] } },
      "PKey.EC.new": { algorithm: "ec", curve: arg(0) },
      "PKey.EC.generate": { algorithm: "ec", curve: arg(0), operation: "keygen" },
      "PKey.EC.Group.new": { algorithm: "ec", curve: arg(0) },
      "PKey.EC.Point.new": { ...keyLoad("ec"), curve: arg(0, { keep: true }) },
      "OCSP.CertificateId.new": { algorithm: arg(2, { decoder: "hash", default: "SHA1" }), ...digest, arity: [2, 3] },
      "{OCSP.BasicResponse,Timestamp.Response,Netscape.SPKI}#verify": { algorithm: "unknown", ...VERIFY },
      "Timestamp.Request#algorithm": { algorithm: hash(0), purpose: "hash", arity: 1 },
      "SSL.SSLContext.DEFAULT_PARAMS.ssl_version": { algorithm: arg(0, { decoder: "tls-only-version" }) },
      "SSL.SSLContext.DEFAULT_PARAMS.min_version": { algorithm: "tls", version: arg(0) },
      "SSL.SSLContext.DEFAULT_PARAMS.ciphers": choices(0, "cipher-string"),
      "PKey.{generate_key,generate_parameters}": {
        algorithm: arg(0),
        keySize: arg("rsa_keygen_bits|dsa_paramgen_bits|dh_paramgen_prime_len"),
        curve: arg("ec_paramgen_curve"),
        operation: "keygen",
      },
      "PKey.new_raw_{private,public}_key": { ...KEY_LOAD, algorithm: arg(0) },
      "{PKey.read,PKCS12.new,PKCS12.create}": KEY_LOAD,
      "PKey{,.RSA,.DSA,.EC}#{sign,verify,sign_raw,verify_raw,verify_recover}": {
        ...ownKey,
        components: hash(0),
        purpose: "signature",
        operation: NAME,
      },
      "*#{sign,verify}": [signatureOver("0"), { ...signatureOver("1"), arity: 2 }],
      "{PKey,PKey.RSA,*}#{sign_pss,verify_pss}": {
        algorithm: "rsa",
        parameters: ownKey.parameters,
        components: hash(0),
        padding: "pss",
        purpose: "signature",
        operation: NAME,
      },
      "{PKey,PKey.RSA,*}#{public_encrypt,private_decrypt}": {
        algorithm: "rsa",
        parameters: ownKey.parameters,
        padding,
        purpose: "key-establishment",
        operation: NAME,
      },
      "{PKey,PKey.RSA,*}#{private_encrypt,public_decrypt}": {
        algorithm: "rsa",
        parameters: ownKey.parameters,
        padding,
        purpose: "signature",
      },
      "PKey{,.RSA}#{encrypt,decrypt}": {
        ...ownKey,
        padding: arg("rsa_padding_mode"),
        purpose: "key-establishment",
        operation: NAME,
      },
      "PKey{,.EC,.DH}#{derive,compute_key}": { ...ownKey, purpose: "key-establishment", operation: "keyderive" },
      "PKey#{en,de}capsulate": { ...ownKey, purpose: "key-establishment" },
      "{PKey,PKey.DSA,*}#{syssign,sysverify}": { algorithm: "dsa", parameters: ownKey.parameters, operation: NAME },
      "{PKey,PKey.EC,*}#dh_compute_key": { algorithm: "ecdh", curve: ownKey.parameters, operation: "keyderive" },
      "{PKey,PKey.EC,*}#{dsa_sign_asn1,dsa_verify_asn1}": {
        algorithm: "ecdsa",
        curve: ownKey.parameters,
        operation: NAME,
      },

      "X509.{Certificate,Request,CRL}.new": {
        ...CERTIFICATE_LOAD,
        then: {
          sign: { parameters: arg(0, { keep: true }), components: hash(1), purpose: "signature", operation: "sign" },
        },
      },
      "{X509.Certificate.{load,load_file},X509.Store.new,PKCS7.{new,sign,read_smime}}": CERTIFICATE_LOAD,
      "X509.{Certificate,Request,CRL}#verify": {
        algorithm: "unknown",
        parameters: arg(0, { keep: true }),
        purpose: "signature",
        operation: "verify",
      },
      "X509.Store{,Context}#verify": { algorithm: "unknown", purpose: "signature", operation: "verify" },
      // Before version 3.3 the cipher could be left out, and was 40-bit RC2.
      "PKCS7.encrypt": [CERTIFICATE_LOAD, { algorithm: arg(2, { default: "rc2-40-cbc" }), purpose: "encryption" }],

      "SSL.SSLContext.new": {
        algorithm: arg(0, { decoder: "tls-only-version", default: "TLS" }),
        purpose: "transport",
        then: {
          min_version: { version: arg(0) },
          max_version: { maxVersion: arg(0) },
          options: { maxVersion: "1.2", when: { from: "0", is: ["OP_NO_TLSv1_3"] } },
          ssl_version: { version: arg(0), maxVersion: arg(0) },
          set_params: {
            keep: true,
            version: arg("min_version|ssl_version"),
            maxVersion: arg("max_version|ssl_version"),
          },
        },
      },
      // Net::HTTP and other clients pass these on to their context.
      "*#ssl_version": { algorithm: arg(0, { decoder: "tls-only-version" }), onlyIfKnown: true },
      "SSL.SSLContext#{ciphers,ciphersuites}": { algorithm: arg(0, suites), onlyIfKnown: true },
      "SSL.SSLContext#{ecdh_curves,groups}": { algorithm: arg(0, { decoder: "tls-group" }), onlyIfKnown: true },
      "SSL.SSLContext#{sigalgs,client_sigalgs}": {
        algorithm: arg(0, { split: ":" }),
        purpose: "signature",
        onlyIfKnown: true,
      },
      "SSL.SSLContext#set_params": { algorithm: arg("ciphers|0.ciphers", suites), onlyIfKnown: true },
      "SSL.{SSL2,SSL3,TLS1,TLS1_1,TLS1_2,TLS1_3}_VERSION": { algorithm: "tls", version: NAME, reference: true },
    },
  },
};
