import { tlsIfWritten } from "../client-options";
import { choices } from "../idioms";
import { arg, NAME, type Clause, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, randomBytes } from "../shapes";

const OPEN_BOUNDS = { MINIMUM_SUPPORTED: {}, MAXIMUM_SUPPORTED: {} };
const withFlag = (flag: string, clause: Clause): Clause => ({ when: { from: "0", is: [flag] }, ...clause });
const CAPPED = withFlag("OP_NO_TLSv1_3", { maxVersion: "1.2" });
/** OP_NO_TLSv1 alone settles nothing: from Python 3.10 the lowest version is 1.2 anyway. */
export const VERSION_FLAGS: Clause[] = [
  withFlag("OP_NO_TLSv1_1", { version: "1.2" }),
  withFlag("OP_NO_TLSv1_2", { version: "1.3" }),
  CAPPED,
];
const CONTEXT_SETTINGS: Rule["then"] = {
  options: VERSION_FLAGS,
  minimum_version: { parameters: arg(0, { decoder: "tls-version", map: OPEN_BOUNDS }) },
  maximum_version: { parameters: arg(0, { decoder: "tls-max-version", map: OPEN_BOUNDS }) },
};
const context = (from: string): Rule => ({
  algorithm: "tls",
  parameters: arg(from, { decoder: "tls-only-version" }),
  then: CONTEXT_SETTINGS,
});

/** A client makes a context of its own unless it is given one. */
const ownContext = (from: string): Rule => ({ algorithm: "tls", when: { from, is: ["$absent"] } });

export const ssl: Library = {
  id: "ssl",
  name: ["ssl", "the standard library's clients", "urllib3", "truststore"],
  modules: {
    ssl: {
      SSLContext: context("0|protocol"),
      "{create_default_context,_create_unverified_context,_create_stdlib_context}": {
        reference: true,
        ...context("protocol"),
        returns: "SSLContext",
      },
      wrap_socket: [
        context("5|ssl_version"),
        { algorithm: arg("ciphers", { decoder: "cipher-string" }), onlyIfKnown: true },
      ],
      get_server_certificate: context("1|ssl_version"),
      "PROTOCOL_{SSLv2,SSLv3,TLSv1,TLSv1_1,TLSv1_2}": {
        algorithm: arg("$name", { decoder: "tls-only-version" }),
        reference: true,
      },
      "TLSVersion.{SSLv3,TLSv1,TLSv1_1}": { algorithm: "tls", version: NAME, reference: true },
      "*#options": { algorithm: "tls", ...CAPPED, needs: "OP_NO_TLSv1_3" },
      "*#minimum_version": { algorithm: arg(0, { decoder: "tls-version" }), onlyIfKnown: true },
      "*#maximum_version": { algorithm: arg(0, { decoder: "tls-max-version" }), onlyIfKnown: true },
      "*#{set_ciphers,set_ciphersuites}": { algorithm: arg(0, { decoder: "cipher-string" }), onlyIfKnown: true },
      "*#{set_ecdh_curve,set_groups}": { algorithm: arg(0, { decoder: "tls-group" }), onlyIfKnown: true },
      "*#{load_cert_chain,load_verify_locations,load_default_certs}": CERTIFICATE_LOAD,
      "*#load_dh_params": { algorithm: "dh", operation: "load" },
      RAND_bytes: randomBytes(arg(0)),
    },
    smtplib: { SMTP_SSL: ownContext("context"), "*#starttls": ownContext("2|context") },
    imaplib: { IMAP4_SSL: ownContext("ssl_context"), "{IMAP4,*}#starttls": ownContext("0|ssl_context|context") },
    poplib: { POP3_SSL: ownContext("context"), "*#stls": ownContext("0|context") },
    ftplib: { FTP_TLS: ownContext("context") },
    "{http.client,httplib}": { HTTPSConnection: ownContext("context") },
    truststore: { SSLContext: context("0|protocol") },
    "urllib3{,.poolmanager}": {
      "{PoolManager,ProxyManager,HTTPSConnectionPool}": tlsIfWritten([""], {
        parameters: arg("ssl_version", { decoder: "tls-only-version" }),
        version: arg("ssl_minimum_version"),
        maxVersion: arg("ssl_maximum_version"),
        needs: ["ssl_minimum_version", "ssl_version", "ca_certs"],
      }),
    },
    "{,requests.packages.}urllib3.util{,.ssl_}": {
      DEFAULT_CIPHERS: choices(0, "cipher-string"),
      ssl_wrap_socket: ownContext("ssl_context"),
      create_urllib3_context: [
        { ...context("0|ssl_version"), version: arg("ssl_minimum_version"), maxVersion: arg("ssl_maximum_version") },
        { algorithm: arg("ciphers", { decoder: "cipher-string" }), onlyIfKnown: true },
      ],
    },
  },
};
