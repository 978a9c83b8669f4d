import { VERIFY } from "../idioms";
import { arg, NAME, type Library, type Rule, type Rules } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, keyLoad, RANDOM, randomBytes, sizeOfKey } from "../shapes";

const cipher = (operation: "encrypt" | "decrypt"): Rule => ({
  algorithm: arg(0),
  keySize: sizeOfKey(1),
  purpose: "encryption",
  operation,
});
const rsaCipher = (operation: "encrypt" | "decrypt"): Rule => ({
  algorithm: arg(1),
  components: [arg("2.md")],
  when: { from: "1", is: ["RSA-OAEP", "RSAES-PKCS1-V1_5"] },
  operation,
});

const RULES: Rules = {
  "{,md.,md.algorithms.}{md5,sha1,sha256,sha384,sha512}.create": { algorithm: arg("$owner"), operation: "digest" },
  "{,md.}sha512.{sha224,sha256}.create": {
    algorithm: "sha512",
    parameterSet: arg("$owner", { map: { sha224: "224", sha256: "256" } }),
  },
  "md.?.create": { algorithm: "unknown", purpose: "hash" },
  "pki.getPublicKeyFingerprint": { algorithm: arg("1.md", { default: "sha1" }), purpose: "hash" },
  "ssh.getPublicKeyFingerprint": { algorithm: arg("1.md", { default: "md5" }), purpose: "hash" },
  "{,pki.}pbe.opensslDeriveBytes": { algorithm: "pbkdf1", components: [arg(3, { default: "md5" })] },
  "hmac.create": { algorithm: "hmac", then: { start: { components: [arg(0)] } } },
  "cipher.createCipher": cipher("encrypt"),
  "cipher.createDecipher": cipher("decrypt"),
  "{aes,des,rc2}.{create{En,De}cryptionCipher,start{En,De}crypting}": {
    algorithm: arg("$owner"),
    keySize: sizeOfKey(0),
  },
  "{,pkcs5.}pbkdf2": { algorithm: "pbkdf2", components: [arg(4, { default: "sha1" })], bytes: arg(3) },
  "{,pki.}rsa.{generateKeyPair,createKeyPairGenerationState}": {
    algorithm: "rsa",
    keySize: arg("0|0.bits", { default: 2048 }),
    operation: "keygen",
  },
  "pki.{{private,public}KeyFrom{Pem,Asn1},decryptRsaPrivateKey,setRsa{Public,Private}Key,rsa.set{Public,Private}Key}":
    keyLoad("rsa"),
  "pki.{certificateFrom{Pem,Asn1},certificationRequestFrom{Pem,Asn1},createCaStore}": CERTIFICATE_LOAD,
  "pki.{encryptRsaPrivateKey,encryptPrivateKeyInfo}": {
    algorithm: arg("2.algorithm", { default: "aes128" }),
    operation: "encrypt",
  },
  "pki.decryptPrivateKeyInfo": KEY_LOAD,
  "{,pki.}ed25519.{private,public}KeyFromAsn1": keyLoad("ed25519"),
  "prime.generateProbablePrime": RANDOM,
  "pkcs12.toPkcs12Asn1": { algorithm: arg("3.algorithm", { default: "aes128" }), operation: "encrypt" },
  "pkcs12.pkcs12FromAsn1": CERTIFICATE_LOAD,
  // Forge signs certificates with RSA only, and with SHA-1 unless it is given a digest.
  "pki.{createCertificate,createCertificationRequest}#sign": {
    kind: "certificate",
    algorithm: "rsa",
    components: [arg(1, { default: "sha1" })],
    purpose: "signature",
    operation: "sign",
  },
  "{,pki.}ed25519.{generateKeyPair,sign,verify}": { algorithm: "ed25519", operation: NAME },
  "pss.create": { algorithm: "rsa", padding: "pss", components: [arg("0.md")], purpose: "signature" },
  "kem.rsa.create": { algorithm: "rsa", purpose: "key-establishment" },
  "pkcs7.createSignedData": {
    algorithm: "rsa",
    purpose: "signature",
    then: { addSigner: { components: [arg("0.digestAlgorithm", { default: "sha1" })] } },
  },
  "pkcs7.createEnvelopedData": { algorithm: "rsa", purpose: "key-establishment" },
  "pkcs7.messageFrom{Pem,Asn1}": CERTIFICATE_LOAD,
  "pki.verifyCertificateChain": { algorithm: "rsa", ...VERIFY },
  "tls.createConnection": { algorithm: "tls" },
  "random.getBytes{,Sync}": randomBytes(arg(0)),
  "random.createInstance": RANDOM,
};

export const nodeForge: Library = {
  id: "node-forge",
  name: "node-forge",
  modules: {
    "{node-forge,forge}": RULES,
    forge: {
      "*#encrypt": rsaCipher("encrypt"),
      "*#decrypt": rsaCipher("decrypt"),
      "*#sign": {
        algorithm: "rsa",
        components: [arg(0, { keep: true })],
        parameters: arg(1),
        when: { from: "0", is: ["create"] },
        purpose: "signature",
        operation: "sign",
      },
    },
  },
};
