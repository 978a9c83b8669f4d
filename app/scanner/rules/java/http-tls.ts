import { arg, type Clause, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";
import { NAMED_PROTOCOL, TLS_CONTEXT, tlsIfOn, tlsList } from "./shared";

const HTTP_CORE_VERSIONS = { V_1_0: "1.0", V_1_1: "1.1", V_1_2: "1.2", V_1_3: "1.3" };
const versionsAndSuites = (arity: Clause["arity"]): Rule[] => [
  { algorithm: arg(1, { decoder: "tls-version" }), arity, onlyIfKnown: true },
  { algorithm: arg(2, { decoder: "cipher-suite" }), arity, onlyIfKnown: true },
];

export const httpTls: Library = {
  id: "http-tls",
  name: [
    "OkHttp",
    "gRPC",
    "Netty",
    "Jetty",
    "Tomcat",
    "Vert.x",
    "Apache HttpClient",
    "Commons Net",
    "Jersey",
    "UnboundID",
    "Apache FtpServer and RabbitMQ",
  ],
  modules: {
    okhttp3: {
      "ConnectionSpec.Builder#tlsVersions": tlsList("*", "tls-version"),
      "ConnectionSpec.Builder#cipherSuites": tlsList("*", "cipher-suite"),
      "CertificatePinner.Builder#add": { algorithm: arg("1*", { strip: "/.*" }), purpose: "hash", onlyIfKnown: true },
      // Their lowest version depends on OkHttp's own.
      "ConnectionSpec.{MODERN,RESTRICTED}_TLS": { algorithm: "tls", reference: true, unlessFileHas: "tlsVersions" },
      "ConnectionSpec.COMPATIBLE_TLS": {
        algorithm: "tls",
        version: "1.0",
        reference: true,
        unlessFileHas: "tlsVersions",
      },
    },
    "okhttp3.tls": {
      "HandshakeCertificates.Builder": CERTIFICATE_LOAD,
      "HeldCertificate.decode": CERTIFICATE_LOAD,
      "HeldCertificate.Builder": {
        operation: "keygen",
        then: { rsa2048: { algorithm: "rsa", keySize: 2048 }, keyPair: { algorithm: "unknown" } },
        defaults: { algorithm: "ec", curve: "P-256" },
      },
    },
    "io.grpc": {
      "Tls{Channel,Server}Credentials.{create,newBuilder}": TLS_CONTEXT,
      "{netty,netty.shaded.io.grpc.netty}.GrpcSslContexts.{forClient,forServer}": TLS_CONTEXT,
      "*#useTransportSecurity": TLS_CONTEXT,
    },
    "{,io.grpc.netty.shaded.}io.netty.handler.ssl": {
      "SslContextBuilder.{forClient,forServer}": TLS_CONTEXT,
      "SslContext.new{Client,Server}Context": TLS_CONTEXT,
      "SslContextBuilder#protocols": tlsList("*", "tls-version"),
      "SslContextBuilder#ciphers": tlsList(0, "cipher-suite"),
      // It has taken an algorithm since 4.1.52, and makes an RSA key without one.
      "util.SelfSignedCertificate": [
        { algorithm: "rsa", operation: "keygen", arity: [0, 2] },
        { algorithm: "unknown", operation: "keygen", kind: "key", arity: [3, 6] },
      ],
    },
    "org.eclipse.jetty.util.ssl": {
      "SslContextFactory{,.Server,.Client}": { algorithm: "tls", then: { setProtocol: NAMED_PROTOCOL } },
      "*#setIncludeProtocols": tlsList("*", "tls-version"),
      "*#setIncludeCipherSuites": tlsList("*", "cipher-suite"),
      "*#setKeyStore{Path,Resource}": KEY_LOAD,
      "*#setTrustStore{Path,Resource}": CERTIFICATE_LOAD,
    },
    "org.apache.tomcat.util.net": {
      SSLHostConfig: TLS_CONTEXT,
      "SSLHostConfig#setCiphers": { algorithm: arg(0, { decoder: "cipher-string" }), onlyIfKnown: true },
      "*#setCertificate{Keystore,Key}File": KEY_LOAD,
      "*#set{Certificate,CertificateChain,Truststore}File": CERTIFICATE_LOAD,
    },
    "io.vertx.core": {
      "net.{Jks,Pfx,PemKeyCert,KeyStore}Options": KEY_LOAD,
      "net.PemTrustOptions": CERTIFICATE_LOAD,
      "*#setSsl": tlsIfOn(0),
      "*#{setEnabledSecureTransportProtocols,addEnabledSecureTransportProtocol}": tlsList(0, "tls-version"),
      "*#addEnabledCipherSuite": tlsList(0, "cipher-suite"),
    },
    "org.apache.{http.ssl,http.conn.ssl,hc.core5.ssl}": {
      "{SSLContexts.{custom,createDefault,createSystemDefault},SSLContextBuilder{,.create}}": {
        algorithm: "tls",
        then: { "{setProtocol,useProtocol}": NAMED_PROTOCOL },
      },
    },
    "org.apache.{http.conn.ssl,hc.client5.http.ssl}": {
      SSLConnectionSocketFactory: versionsAndSuites(4),
      "SSLConnectionSocketFactory.get{,System}SocketFactory": TLS_CONTEXT,
    },
    "org.apache.hc.client5.http": {
      "ssl.DefaultClientTlsStrategy": versionsAndSuites([5, 6]),
      "{ssl.{SSLConnectionSocketFactory,ClientTlsStrategy}Builder#setTlsVersions,config.TlsConfig#setSupportedProtocols}":
        {
          algorithm: "tls",
          version: arg("*", { map: HTTP_CORE_VERSIONS }),
        },
      "ssl.{SSLConnectionSocketFactory,ClientTlsStrategy}Builder#setCiphers": tlsList("*", "cipher-suite"),
    },
    "org.glassfish.jersey": {
      "SslConfigurator.newInstance": { algorithm: "tls", then: { securityProtocol: NAMED_PROTOCOL } },
    },
    "com.unboundid.util.ssl": {
      SSLUtil: { algorithm: "tls", then: { "createSSL{Context,SocketFactory}": NAMED_PROTOCOL } },
      KeyStoreKeyManager: KEY_LOAD,
      TrustStoreTrustManager: CERTIFICATE_LOAD,
    },
    "org.apache.ftpserver.ssl": {
      SslConfigurationFactory: { algorithm: "tls", then: { setSslProtocol: NAMED_PROTOCOL } },
      "impl.DefaultSslConfiguration": { algorithm: "tls", parameters: arg(3, { decoder: "tls-only-version" }) },
    },
    "com.rabbitmq.client": { "*#useSslProtocol": { algorithm: "tls", ...NAMED_PROTOCOL } },
    "org.apache.commons.net": {
      "{ftp.FTPS,smtp.SMTPS,imap.IMAPS,pop3.POP3S}Client": { algorithm: "tls", ...NAMED_PROTOCOL },
    },
  },
};
