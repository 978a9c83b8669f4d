import { choices, on, option } from "../idioms";
import { arg, type Library, type Read, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, NACL_BOX } from "../shapes";
import { expand } from "../table";

const TLS: Rule = { algorithm: "tls" };
const loadsAt = (from: number, rule: Rule): Rule => ({ ...rule, when: { from: String(from), is: ["$present"] } });
const ldapOption = (names: string, rule: Rule): Rule =>
  option(`LDAP_OPT_X_TLS_${names}`, { ...rule, needs: expand(`LDAP_OPT_X_TLS_${names}`) });
const amqpVersion = (from: number): Read => arg(from, { strip: "^AMQP_" });

/** The TLS settings of libraries for databases, directories and message queues. */
export const clients: Library = {
  id: "clients",
  name: [
    "MySQL",
    "hiredis",
    "OpenLDAP",
    "Mosquitto",
    "rabbitmq-c",
    "ZeroMQ",
    "libmicrohttpd",
    "Paho MQTT",
    "neon",
    "Net-SNMP",
  ],
  modules: {
    "": {
      mysql_ssl_set: [TLS, choices(5, "cipher-string")],
      "mysql_options{,v}": [
        option("MYSQL_OPT_SSL_{CA,CAPATH,CERT}", {
          ...CERTIFICATE_LOAD,
          needs: expand("MYSQL_OPT_SSL_{CA,CAPATH,CERT}"),
        }),
        option("MYSQL_OPT_SSL_KEY", { ...KEY_LOAD, needs: "MYSQL_OPT_SSL_KEY" }),
        option("MYSQL_OPT_SSL_CIPHER", choices(2, "cipher-string", { needs: "MYSQL_OPT_SSL_CIPHER" })),
        option("MYSQL_OPT_TLS_VERSION", {
          algorithm: arg(2, { decoder: "tls-version", split: ",", otherwise: "tls" }),
          needs: "MYSQL_OPT_TLS_VERSION",
        }),
      ],
      "redisCreateSSLContext{,WithOptions}": TLS,
      "ldap_start_tls{,_s}": TLS,
      ldap_set_option: [
        ldapOption("{CACERT{,DIR,FILE},CERT{,FILE}}", CERTIFICATE_LOAD),
        ldapOption("KEY{,FILE}", KEY_LOAD),
        ldapOption("CIPHER_SUITE", choices(2, "cipher-string")),
        ldapOption("ECNAME", choices(2, "tls-group")),
        ldapOption("PROTOCOL_MIN", {
          algorithm: arg(2, { decoder: "tls-version", strip: "^LDAP_OPT_X_TLS_PROTOCOL_", otherwise: "tls" }),
        }),
      ],
      mosquitto_tls_set: [loadsAt(4, KEY_LOAD), CERTIFICATE_LOAD],
      mosquitto_tls_opts_set: [{ ...TLS, version: arg(2) }, choices(3, "cipher-string")],
      mosquitto_tls_psk_set: [TLS, choices(3, "cipher-string")],
      amqp_ssl_socket_new: {
        ...TLS,
        then: { amqp_ssl_socket_set_ssl_versions: on(0, { version: amqpVersion(1), maxVersion: amqpVersion(2) }) },
      },
      amqp_ssl_socket_set_cacert: CERTIFICATE_LOAD,
      "amqp_ssl_socket_set_key{,_buffer}": KEY_LOAD,
      "MQTT_SSL_VERSION_TLS_1_{0,1,2}": {
        algorithm: arg("$name", { decoder: "tls-version", strip: "^MQTT_SSL_VERSION_" }),
        reference: true,
      },
      "MQTT{Client,Async}_SSLOptions_initializer": { ...TLS, reference: true, unlessFileHas: "MQTT_SSL_VERSION_TLS" },
      "ne_ssl_{trust_default_ca,cert_read,clicert_read,clicert_import}": CERTIFICATE_LOAD,
      "usmHMAC{MD5,SHA1,128SHA224,192SHA256,256SHA384,384SHA512}AuthProtocol": {
        algorithm: "hmac",
        components: arg("$name", { strip: "^usmHMAC\\d*|AuthProtocol" }),
        reference: true,
      },
      usmDESPrivProtocol: { algorithm: "des", mode: "cbc", reference: true },
      usmAESPrivProtocol: { algorithm: "aes", keySize: 128, mode: "cfb", reference: true },
      "usmAES{192,256}{,Cisco,Cisco2}PrivProtocol": {
        algorithm: arg("$name", { strip: "^usm|(Cisco2?)?PrivProtocol" }),
        mode: "cfb",
        reference: true,
      },
      zmq_curve_keypair: { algorithm: "x25519", operation: "keygen" },
      zmq_setsockopt: option("ZMQ_CURVE_SECRETKEY", { ...NACL_BOX, needs: "ZMQ_CURVE_SECRETKEY" }),
      MHD_OPTION_HTTPS_MEM_KEY: { ...KEY_LOAD, reference: true },
      "MHD_OPTION_HTTPS_MEM_{CERT,TRUST}": { ...CERTIFICATE_LOAD, reference: true },
    },
  },
};
