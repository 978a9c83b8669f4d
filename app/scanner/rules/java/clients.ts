import { arg, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";
import { expand } from "../table";
import { TLS_CONTEXT, tlsIfOn, tlsList } from "./shared";
import { SASL_MECHANISMS } from "../services";

const CHOSEN: Rule = { ...TLS_CONTEXT, reference: true };
/** `mail` stands for Kotlin's `properties["mail.…"] = value`. */
const SETS_PROPERTY = "*#{put,setProperty,mail}";
const SETS_KAFKA_SETTING = /(put|setProperty)\(\s*("s|S\w+Configs\.S)[sa]s?l[._]/i;
const mailProperties = (names: string): string[] => expand(`mail.{smtp,imap,pop3}{,s}.${names}`);
/** A list of versions in the same file says more. */
const mailSwitch = (name: string): Rule => ({
  algorithm: arg(1, { map: { true: { algorithm: "tls" }, false: null }, otherwise: "tls", nearby: true }),
  when: { from: "0", is: mailProperties(name) },
  unlessFileHas: ".ssl.protocols",
});

/** Kafka's settings, by their text or by the constant that is named after it. */
function kafkaSetting(name: string, rule: Rule): Rule {
  const constant = name.toUpperCase().replaceAll(".", "_");
  const spellings = [name, constant, `${constant}_CONFIG`];
  const firstArgumentLike = new RegExp(name, "i");
  const when = { from: "0", is: spellings };
  return { ...rule, when, firstArgumentLike, needs: spellings, needsPattern: SETS_KAFKA_SETTING };
}

export const clients: Library = {
  id: "clients",
  name: ["Clients of mail", "LDAP", "chat", "queues", "caches and databases"],
  modules: {
    // The modules of Jakarta Mail's properties are their words, so that only a file with those is searched.
    "mail.ssl.protocols": {
      [SETS_PROPERTY]: {
        algorithm: arg(1, { decoder: "tls-version", otherwise: "tls", split: " " }),
        when: { from: "0", is: mailProperties("ssl.protocols") },
      },
    },
    "mail.ssl.ciphersuites": {
      [SETS_PROPERTY]: {
        algorithm: arg(1, { decoder: "cipher-suite", split: " " }),
        when: { from: "0", is: mailProperties("ssl.ciphersuites") },
        onlyIfKnown: true,
      },
    },
    "mail.ssl.enable": { [SETS_PROPERTY]: mailSwitch("ssl.enable") },
    "mail.starttls.enable": { [SETS_PROPERTY]: mailSwitch("starttls.enable") },
    kafka: {
      "*#{put,setProperty}": [
        kafkaSetting("ssl.enabled.protocols", tlsList(1, "tls-version")),
        kafkaSetting("ssl.cipher.suites", { ...tlsList(1, "cipher-suite"), onlyIfKnown: true }),
        kafkaSetting("ssl.keystore.location", KEY_LOAD),
        kafkaSetting("ssl.truststore.location", CERTIFICATE_LOAD),
        kafkaSetting("sasl.mechanism", {
          algorithm: arg(1, { map: SASL_MECHANISMS, nearby: true }),
          onlyIfKnown: true,
        }),
      ],
    },
    "{com.sun,org.eclipse.angus}.mail.util": { MailSSLSocketFactory: TLS_CONTEXT },
    "org.simplejavamail.api.mailer.config": { "TransportStrategy.{SMTPS,SMTP_TLS}": CHOSEN },
    "javax.naming": {
      "*#{put,setProperty}": {
        algorithm: arg(1, { map: { ssl: { algorithm: "tls" }, tls: { algorithm: "tls" } } }),
        onlyIfKnown: true,
        when: { from: "0", is: ["Context.SECURITY_PROTOCOL", "java.naming.security.protocol"] },
        needs: "SECURITY_PROTOCOL",
      },
    },
    "org.apache.directory.ldap.client.api": { "*#startTls": TLS_CONTEXT },
    "org.jivesoftware.smack": { "ConnectionConfiguration.SecurityMode.{required,ifpossible}": CHOSEN },
    "io.lettuce.core": { "*#{withSsl,withStartTls,setSsl,setStartTls}": tlsIfOn(0) },
    "org.springframework.data.redis.connection": { "*#useSsl": { ...TLS_CONTEXT, arity: 0 } },
    "redis.clients.jedis": { "*#ssl": tlsIfOn(0) },
    "com.mongodb": {
      "*#sslEnabled": tlsIfOn(0),
      "*#applyToSslSettings": { ...TLS_CONTEXT, unlessFileHas: ".enabled(false)" },
    },

    "com.datastax.driver.core": { "*#withSSL": { ...TLS_CONTEXT, arity: 0 } },
    "com.hivemq.client": { "*#sslWithDefaultConfig": TLS_CONTEXT },
    "reactor.netty": { "*#secure": { ...TLS_CONTEXT, arity: 0 } },
    "org.apache.activemq": { ActiveMQSslConnectionFactory: TLS_CONTEXT },
    "com.google.api.client": {
      "util.SslUtils.{getSslContext,getTlsSslContext,trustAllSSLContext}": TLS_CONTEXT,
      "util.SecurityUtils.{get{Default,Java,Pkcs12}KeyStore,createMtlsKeyStore}": KEY_LOAD,
      "util.SecurityUtils.getX509CertificateFactory": CERTIFICATE_LOAD,
    },
  },
};
