import { SIGN } from "../idioms";
import { arg, type Library } from "../schema";
import { CERTIFICATE_LOAD, keyLoad } from "../shapes";

export const rsaPackages: Library = {
  id: "rsa-packages",
  name: ["node-rsa", "JSEncrypt", "selfsigned", "mkcert", "keypair", "pem", "acme-client"],
  modules: {
    "node-rsa{,.NodeRSA}": {
      "": { algorithm: "rsa", keySize: arg("0.b"), then: { generateKeyPair: { keySize: arg(0, { default: 2048 }) } } },
    },
    "{jsencrypt,jsencrypt.JSEncrypt,JSEncrypt}": {
      "": {
        algorithm: "rsa",
        keySize: arg("0.default_key_size"),
        then: {
          "{encrypt,encryptOAEP,decrypt}": { purpose: "key-establishment" },
          "{sign,verify}{,Sha256}": { purpose: "signature" },
        },
      },
    },
    keypair: { "": { algorithm: "rsa", keySize: arg("0.bits", { default: 2048 }), operation: "keygen" } },
    "pem-jwk": { "{pem2jwk,jwk2pem}": keyLoad("rsa") },
    mkcert: {
      "create{CA,Cert}": {
        kind: "certificate",
        algorithm: "rsa",
        keySize: 2048,
        components: ["sha256"],
        operation: "keygen",
      },
    },
    selfsigned: {
      generate: {
        kind: "certificate",
        algorithm: arg("1.keyType", { default: "rsa" }),
        keySize: arg("1.keySize"),
        curve: arg("1.curve"),
        components: [arg("1.algorithm", { default: "sha1" })],
        operation: "keygen",
      },
    },
    "pem{,.promisified}": {
      createPrivateKey: { algorithm: "rsa", keySize: arg(0), operation: "keygen" },
      "create{Certificate,CSR}": {
        kind: "certificate",
        algorithm: "unknown",
        components: [arg("0.hash", { default: "sha256" })],
        purpose: "signature",
        operation: "sign",
      },
      "{readCertificateInfo,readPkcs12}": CERTIFICATE_LOAD,
    },
    // Each request is signed with the account's key.
    "acme-client": { Client: { algorithm: "unknown", ...SIGN } },
    "acme-client.{crypto,forge}": {
      "createPrivate{,Rsa}Key": { algorithm: "rsa", keySize: arg(0, { default: 2048 }), operation: "keygen" },
      createPrivateEcdsaKey: { algorithm: "ecdsa", curve: arg(0, { default: "P-256" }), operation: "keygen" },
      // It makes an RSA key unless it is given a key.
      createCsr: [
        { kind: "certificate", algorithm: "rsa", keySize: arg("0.keySize", { default: 2048 }), arity: 1 },
        { kind: "certificate", algorithm: arg(1, { keep: true }), purpose: "signature", arity: 2 },
      ],
      readCertificateInfo: CERTIFICATE_LOAD,
    },
  },
};
