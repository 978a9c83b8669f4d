import { loads } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { protocols } from "./dotnet-tls";

const TLS: Rule = { algorithm: "tls" };
const CHOSEN: Rule = { ...TLS, reference: true };
/** A switch, unless it is plainly off or the file goes on to name the versions. */
const SWITCH: Rule = {
  ...TLS,
  arity: 1,
  when: { from: "0", is: ["$present"], isNot: ["false"] },
  unlessFileHas: "SslProtocols",
};
/** Without an argument, it turns TLS on. */
const BUILDER_SWITCH: Rule = {
  ...SWITCH,
  arity: [0, 1],
  when: { from: "0", is: ["$present", "$absent"], isNot: ["false"] },
};

export const clients: Library = {
  id: "clients",
  name: ["Clients of mail", "LDAP", "FTP", "SSH", "queues", "caches and databases"],
  modules: {
    "MailKit.Security": {
      "SecureSocketOptions.{Auto,SslOnConnect,StartTls,StartTlsWhenAvailable}": CHOSEN,
      SaslMechanismCramMd5: { algorithm: "hmac", components: ["md5"] },
      SaslMechanismDigestMd5: { algorithm: "md5" },
      SaslMechanismNtlm: { algorithm: "hmac", components: ["md5", "md4"], note: "NTLM hashes the password with MD4" },
      "SaslMechanismScramSha{1,256,512}{,Plus}": {
        algorithm: "pbkdf2",
        components: ["hmac", arg("$name", { strip: "^SaslMechanismScram|Plus" })],
      },
    },
    // Even with `useSsl: false`, the client starts TLS where the server offers it.
    "MailKit.Net": {
      "{Smtp.{,I}Smtp,Imap.{,I}Imap,Pop3.{,I}Pop3}Client#Connect{,Async}": {
        ...TLS,
        unlessFileHas: "SecureSocketOptions.",
      },
    },
    FluentFTP: { "FtpEncryptionMode.{Explicit,Implicit,Auto}": CHOSEN },
    "Renci.SshNet": { "{Ssh,Sftp,Scp,NetConf}Client": { algorithm: "ssh" }, PrivateKeyFile: loads("unknown") },
    "System.DirectoryServices": { "AuthenticationTypes.SecureSocketsLayer": CHOSEN },
    "System.DirectoryServices.AccountManagement": { "ContextOptions.SecureSocketLayer": CHOSEN },
    "System.DirectoryServices.Protocols": { "*#SecureSocketLayer": SWITCH, "*#StartTransportLayerSecurity": TLS },
    "Novell.Directory.Ldap": { "*#SecureSocketLayer": SWITCH, "*#{StartTls{,Async},UseSsl}": { ...TLS, arity: 0 } },
    "StackExchange.Redis": { "ConfigurationOptions#Ssl": SWITCH },
    "MongoDB.Driver": {
      "MongoClientSettings#Use{Tls,Ssl}": SWITCH,
      "MongoClientSettings.From{Url,ConnectionString}": { part: true, returns: "MongoClientSettings" },
    },
    Npgsql: { "SslMode.{Allow,Prefer,Require,VerifyCA,VerifyFull}": CHOSEN },
    "{MySqlConnector,MySql.Data.MySqlClient}": { "MySqlSslMode.{Preferred,Required,VerifyCA,VerifyFull}": CHOSEN },
    "{Microsoft,System}.Data.SqlClient": {
      "SqlConnectionStringBuilder#Encrypt": {
        ...SWITCH,
        when: { from: "0", is: ["$present"], isNot: ["false", "Optional"] },
      },
    },
    "RabbitMQ.Client": {
      "{SslOption#,ConnectionFactory#Ssl.}Enabled": SWITCH,
      "{SslOption#,ConnectionFactory#Ssl.}Version": protocols("0"),
    },
    "Confluent.Kafka": { "SecurityProtocol.{Ssl,SaslSsl}": CHOSEN },
    MQTTnet: {
      "*#{WithTls{,Options},WithEncryptedEndpoint}": { ...TLS, unlessFileHas: "SslProtocol" },
      "*#WithEncryptionSslProtocol": protocols("0"),
    },
    Minio: { "*#WithSSL": BUILDER_SWITCH },
    "Grpc.Core": { "{SslCredentials,SslServerCredentials}": TLS, "ChannelCredentials.SecureSsl": CHOSEN },
  },
};
