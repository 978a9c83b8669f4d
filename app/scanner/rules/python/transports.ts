import { hmacOver } from "../client-options";
import { choices } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";

const LDAP_CERTIFICATES = ["OPT_X_TLS_CACERTFILE", "OPT_X_TLS_CACERTDIR", "OPT_X_TLS_CERTFILE"];
const TLS: Rule = { algorithm: "tls" };

export const transports: Library = {
  id: "transports",
  name: ["Twisted", "gRPC", "ldap3", "python-ldap", "Paho MQTT", "PySNMP", "Netmiko", "Fabric", "pysftp", "sshtunnel"],
  modules: {
    "twisted.internet.ssl": {
      "{optionsForClientTLS,ClientContextFactory}": TLS,
      DefaultOpenSSLContextFactory: { ...TLS, parameters: arg("2|sslmethod", { decoder: "tls-only-version" }) },
      CertificateOptions: {
        ...TLS,
        parameters: arg("method", { decoder: "tls-only-version" }),
        version: arg("insecurelyLowerMinimumTo|raiseMinimumTo"),
        maxVersion: arg("lowerMaximumSecurityTo"),
      },
      "{Certificate,PrivateCertificate}.loadPEM": CERTIFICATE_LOAD,
    },
    "twisted.internet.{ssl,_sslverify}": {
      "{OpenSSLDefaultPaths,OpenSSLCertificateAuthorities,platformTrust}": CERTIFICATE_LOAD,
    },
    "twisted.conch.ssh.keys": { "Key.from{File,String}": KEY_LOAD },
    "twisted.conch": {
      "*#supported{Ciphers,MACs,KeyExchanges,PublicKeys}": { algorithm: arg(0, { decoder: "ssh" }), onlyIfKnown: true },
    },
    grpc: { "ssl_{channel,server}_credentials": TLS },
    ldap3: {
      Tls: [
        { ...TLS, parameters: arg("3|version", { decoder: "tls-only-version" }) },
        choices("ciphers", "cipher-string"),
      ],
    },
    netmiko: { ConnectHandler: { algorithm: "ssh" } },
    "pysnmp.hlapi{,.auth,.asyncio}": {
      usmHMACMD5AuthProtocol: { ...hmacOver("md5"), reference: true },
      usmHMACSHAAuthProtocol: { ...hmacOver("sha1"), reference: true },
      "usmHMAC{128SHA224,192SHA256,256SHA384,384SHA512}AuthProtocol": {
        ...hmacOver(arg("$name", { strip: "^usmHMAC\\d+|AuthProtocol" })),
        reference: true,
      },
      usmDESPrivProtocol: { algorithm: "des", mode: "cbc", reference: true },
      usm3DESEDEPrivProtocol: { algorithm: "3des", mode: "cbc", reference: true },
      "usmAes{,Blumenthal}Cfb{128,192,256}Protocol": {
        algorithm: arg("$name", { strip: "\\D", prefix: "AES-" }),
        mode: "cfb",
        reference: true,
      },
    },
    ldap: {
      "*#start_tls_s": TLS,
      "{,*#}set_option": [
        { ...CERTIFICATE_LOAD, when: { from: "0", is: LDAP_CERTIFICATES }, needs: LDAP_CERTIFICATES },
        choices(1, "cipher-string", {
          when: { from: "0", is: ["OPT_X_TLS_CIPHER_SUITE"] },
          needs: "OPT_X_TLS_CIPHER_SUITE",
        }),
      ],
    },
    "paho.mqtt.client": {
      "*#tls_set": [
        { ...TLS, parameters: arg("4|tls_version", { decoder: "tls-only-version" }) },
        choices("5|ciphers", "cipher-string"),
      ],
    },
    "{fabric,pysftp}": { Connection: { algorithm: "ssh" } },
    sshtunnel: { "{SSHTunnelForwarder,open_tunnel}": { algorithm: "ssh" } },
  },
};
