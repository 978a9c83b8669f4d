import { arg, NAME, type Library } from "../schema";
import { RANDOM, sizeOfKey } from "../shapes";
import { TLS_CONTEXT } from "./shared";

export const ktor: Library = {
  id: "ktor",
  name: "Ktor",
  modules: {
    "io.ktor.util": {
      "{sha1,sha256}": { algorithm: NAME, operation: "digest" },
      "{Digest,getDigestFunction}": { algorithm: arg("0|algorithm"), purpose: "hash", operation: "digest" },
      "generateNonce{,Blocking,Suspend}": RANDOM,
      StatelessHmacNonceManager: { algorithm: arg("1|algorithm", { default: "HmacSHA256" }), operation: "tag" },
    },
    "io.ktor.{server.,}sessions": {
      SessionTransportTransformerMessageAuthentication: {
        algorithm: arg("1|algorithm", { default: "HmacSHA256" }),
        operation: "tag",
      },
      SessionTransportTransformerEncrypt: {
        algorithm: arg("3|encryptAlgorithm", { default: "AES" }),
        mode: "cbc",
        keySize: sizeOfKey("0|encryptionKey"),
        components: ["hmac"],
      },
    },
    "io.ktor.{server.,}auth": {
      "OAuthServerSettings.OAuth1aServerSettings": { algorithm: "hmac", components: ["sha1"] },
    },
    "io.ktor.server.engine": { sslConnector: TLS_CONTEXT },
    "io.ktor.network.tls": {
      "*#tls": TLS_CONTEXT,
      "certificates.buildKeyStore": { algorithm: "unknown", kind: "certificate", operation: "keygen" },
      "certificates.generateCertificate": {
        algorithm: arg("1|algorithm", { default: "SHA1withRSA" }),
        keySize: arg("5|keySizeInBits", { default: 1024 }),
        operation: "keygen",
      },
    },
  },
};
