import { loads } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";

const TLS: Rule = { algorithm: "tls" };
const versions: Rule = { ...TLS, version: arg(0) };

/** Clients and servers that set TLS up in their own way. */
export const TLS_USERS: Library["modules"] = {
  hyper_rustls: { "HttpsConnectorBuilder.new": { algorithm: "tls", unlessFileHas: "with_tls_config" } },
  "lettre.transport.smtp.client": {
    "Certificate.from_{pem,der}": CERTIFICATE_LOAD,
    "Identity.from_pem": KEY_LOAD,
    "TlsParameters.{new,builder,new_{rustls,native,boring}}": {
      algorithm: "tls",
      then: { set_min_tls_version: { version: arg(0) } },
    },
  },
  "lettre{,.transport.smtp}": { "{,Async}SmtpTransport.{,starttls_}relay": { ...TLS, unlessFileHas: "TlsParameters" } },
  ldap3: { "*#set_starttls": { ...TLS, when: { from: "0", is: ["$present"], isNot: ["false"] } } },
  "rocket.{config,tls}": { "TlsConfig.from_{paths,bytes}": TLS },
  "poem.listener": { "RustlsConfig.new": TLS },
  hyper_tls: { "HttpsConnector.new": TLS },
  "axum_server.tls_rustls": { "RustlsConfig.from_{pem,pem_file,pem_chain_file,der}": TLS },
  "tonic.transport": {
    "{Client,Server}TlsConfig.new": TLS,
    "Certificate.from_pem": CERTIFICATE_LOAD,
    "Identity.from_pem": KEY_LOAD,
  },
  "reqwest{,.tls}": {
    "Certificate.from_{pem,der,pem_bundle}": CERTIFICATE_LOAD,
    "Identity.from_{pem,pkcs8_pem,pkcs12_der}": KEY_LOAD,
    "*#{min_tls_version,tls_version_min}": versions,
    "*#{max_tls_version,tls_version_max}": { algorithm: "tls", maxVersion: arg(0) },
  },
  "{native_tls,async_native_tls}": {
    "Tls{Connector,Acceptor}.{new,builder}": {
      algorithm: "tls",
      then: { min_protocol_version: { version: arg(0) }, max_protocol_version: { maxVersion: arg(0) } },
    },
    "Identity.from_{pkcs12,pkcs8}": KEY_LOAD,
    "Certificate.from_{pem,der}": CERTIFICATE_LOAD,
  },
  "lettre.message.dkim": { "DkimSigningKey.new": loads(arg(1), { purpose: "signature" }) },
  // QUIC has TLS 1.3 only.
  "{quinn,quinn_proto}": {
    "{ServerConfig.with_single_cert,ClientConfig.{with_root_certificates,{,try_}with_platform_verifier}}": {
      ...TLS,
      version: "1.3",
    },
  },
  "ureq.tls": {
    "TlsConfig.builder": TLS,
    "Certificate.from_{pem,der}": CERTIFICATE_LOAD,
    "PrivateKey.from_{pem,der}": KEY_LOAD,
  },
  warp: { "*#cert_path": CERTIFICATE_LOAD, "*#key_path": KEY_LOAD },
  "sqlx.postgres": { "PgSslMode.{Prefer,Require,VerifyCa,VerifyFull}": { ...TLS, reference: true } },
  "sqlx.mysql": { "MySqlSslMode.{Preferred,Required,VerifyCa,VerifyIdentity}": { ...TLS, reference: true } },
  git2: { "Cred.ssh_key{,_from_memory}": KEY_LOAD },
  sqlx: {
    "*#ssl_{ca,root_cert,client_cert}{,_from_pem}": CERTIFICATE_LOAD,
    "*#ssl_client_key{,_from_pem}": KEY_LOAD,
  },
};
