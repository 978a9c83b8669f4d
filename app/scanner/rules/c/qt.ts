import { choices, loads, named } from "../idioms";
import { arg, NAME, type Library, type Read, type Rule, type Rules } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, RANDOM } from "../shapes";

const HASHES =
  "Md4 Md5 Sha1 Sha224 Sha256 Sha384 Sha512 {Sha3,Keccak}_{224,256,384,512} Blake2b_{160,256,384,512} Blake2s_{128,160,224,256}";
const digest = (from: number): Rule => ({ algorithm: arg(from), purpose: "hash", operation: "digest" });
/** With no `OrLater`, a version is the only one allowed. */
const PROTOCOLS: Rules = {
  "QSsl.{SslV2,SslV3,TlsV1_{0,1,2,3},DtlsV1_{0,2}}": {
    algorithm: arg("$name", { decoder: "tls-only-version" }),
    reference: true,
  },
  "QSsl.{TlsV1_{0,1,2,3},DtlsV1_{0,2}}OrLater": {
    algorithm: arg("$name", { decoder: "tls-version", strip: "OrLater" }),
    reference: true,
  },
};
const keyType = (from: number): Read => arg(from, { map: { Opaque: { algorithm: "unknown" } } });
const over = (algorithm: string): Rule => ({ algorithm, components: arg(0), arity: [1, 3] });

const QCA: Rules = {
  Hash: { ...digest(0), arity: [1, 2], needs: "QCA" },
  Cipher: { algorithm: arg(0), mode: arg(1), purpose: "encryption", arity: [2, 8], needs: "QCA" },
  MessageAuthenticationCode: { algorithm: arg(0), purpose: "mac", arity: [2, 3] },
  PBKDF2: { ...over("pbkdf2"), components: arg(0, { default: "sha1" }), arity: [0, 2] },
  HKDF: { ...over("hkdf"), components: arg(0, { default: "sha256" }), arity: [0, 2], needs: "QCA" },
  PBKDF1: { ...over("pbkdf1"), components: arg(0, { default: "sha1" }), arity: [0, 2], needs: "QCA" },
  "{,SignatureAlgorithm.}EMSA3_{MD2,MD5,RIPEMD160,SHA1,SHA224,SHA256,SHA384,SHA512}": {
    algorithm: "rsa",
    components: arg("$name", { strip: "^EMSA3_" }),
    padding: "pkcs1v15",
    purpose: "signature",
    reference: true,
  },
  "{,EncryptionAlgorithm.}EME_PKCS1{v15,_OAEP}": {
    algorithm: "rsa",
    padding: arg("$name", { strip: "^EME_" }),
    purpose: "key-establishment",
    reference: true,
  },
  "KeyGenerator#createRSA": { algorithm: "rsa", keySize: arg(0), operation: "keygen" },
  ...named("KeyGenerator#create<>", "DSA DH", { operation: "keygen" }),
  "{Private,Public}Key.from{PEM,DER,PEMFile}": KEY_LOAD,
  "Certificate.from{PEM,DER,PEMFile}": CERTIFICATE_LOAD,
  "Random.random{Array,Int,Char}": RANDOM,
};

export const qt: Library = {
  id: "qt",
  name: ["Qt", "QCA"],
  modules: {
    "": {
      ...named("QCryptographicHash.{,Algorithm.}<>", HASHES, { reference: true }),
      QCryptographicHash: { ...digest(0), arity: 1 },
      "QCryptographicHash.hash": digest(1),
      "QSslCertificate#digest": { ...digest(0), algorithm: arg(0, { default: "md5" }), needs: "QSslCertificate" },
      QMessageAuthenticationCode: { ...over("hmac"), operation: "tag" },
      "QMessageAuthenticationCode.hash": { algorithm: "hmac", components: arg(2), operation: "tag" },
      "QPasswordDigestor.deriveKeyPbkdf1": { algorithm: "pbkdf1", components: arg(0), operation: "keyderive" },
      "QPasswordDigestor.deriveKeyPbkdf2": { algorithm: "pbkdf2", components: arg(0), operation: "keyderive" },
      "QRandomGenerator{,64}.{system,securelySeeded}": RANDOM,

      ...PROTOCOLS,
      QSslKey: loads(keyType(1), { arity: [2, 5] }),
      // A key that is returned in braces names only its algorithm.
      "QSsl.{Rsa,Dsa,Ec,Dh}": { algorithm: NAME, reference: true },
      QSslCipher: choices(0, "cipher-suite", { arity: [1, 2] }),
      "QSslDiffieHellmanParameters.{fromEncoded,defaultParameters}": loads("dh"),
      QSslCertificate: { ...CERTIFICATE_LOAD, arity: [1, 2] },
      "QSslCertificate.importPkcs12": KEY_LOAD,
      "{QSslCertificate.from{Path,Data,Device,File},QSslConfiguration.systemCaCertificates}": CERTIFICATE_LOAD,
      "{QSslSocket,*}#{connectToHostEncrypted,start{Client,Server}Encryption}": { algorithm: "tls" },
      "QSslConfiguration.defaultConfiguration": { algorithm: "tls", unlessFileHas: "setProtocol" },
      QDtls: { algorithm: "dtls", arity: [1, 2] },
    },
    QCA,
  },
};
