import { arg, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD } from "../shapes";
import { TLS, tlsIfOn, tlsWithoutConfig } from "./shapes";

const CHOSEN: Rule = { ...TLS, reference: true };
const challenge = (hash: string): Rule => ({ algorithm: "hmac", components: [hash], operation: "tag" });
/** SCRAM (RFC 5802) salts the password with PBKDF2. */
const scram = (from: string): Rule => ({
  algorithm: "pbkdf2",
  components: ["hmac", arg(from, { strip: "^(SMTPAuth)?(SCRAM|Scram)|^SASLTypeSCRAM|(PLUS|Plus|Auth)+$" })],
  reference: true,
});

/** A `tls.Config` that a client is given is the finding, so these count only where the client makes its own. */
export const clients: Library = {
  id: "clients",
  name: ["Clients of mail", "LDAP", "queues", "caches", "object stores and HTTP"],
  modules: {
    "net/smtp": {
      CRAMMD5Auth: challenge("md5"),
      "{Dial,NewClient}": { part: true, returns: "Client" },
      "Client#StartTLS": tlsWithoutConfig(0),
    },
    "github.com/emersion/go-smtp": {
      "{Dial{,Start}TLS,NewClientStartTLS}": tlsWithoutConfig(1),
      "{SendMail,SendMailTLS}": TLS,
    },
    "github.com/emersion/go-imap/client": {
      DialTLS: tlsWithoutConfig(1),
      DialWithDialerTLS: tlsWithoutConfig(2),
      "*#StartTLS": tlsWithoutConfig(0),
    },
    "github.com/emersion/go-imap/imapclient": { "Dial{,Start}TLS": tlsWithoutConfig("1.TLSConfig") },
    "github.com/wneessen/go-mail": {
      "{WithSSL,WithSSLPort}": TLS,
      "TLS{Mandatory,Opportunistic}": CHOSEN,
      "*#SetSSL{,Port}": tlsIfOn(0),
      SMTPAuthCramMD5: { ...challenge("md5"), reference: true },
      "{SMTPAuthSCRAMSHA{1,256}{,PLUS},smtp.ScramSHA{1,256}{,Plus}Auth}": scram("$name"),
      "*#SignWith{Keypair,TLSCertificate}": { algorithm: "unknown", purpose: "signature", operation: "sign" },
    },
    "github.com/xhit/go-simple-mail": {
      "Encryption{SSL,TLS,SSLTLS,STARTTLS}": CHOSEN,
      AuthCRAMMD5: { ...challenge("md5"), reference: true },
    },
    "{gopkg.in/gomail,gopkg.in/mail,github.com/go-gomail/gomail,github.com/go-mail/mail}": {
      "*#SSL": { ...tlsIfOn(0), arity: 1 },
      MandatoryStartTLS: { ...CHOSEN, unlessFileHas: "tls.Config" },
    },
    "{github.com/go-ldap/ldap,gopkg.in/ldap}": {
      DialTLS: tlsWithoutConfig(2),
      "*#{MD5Bind,DigestMD5Bind}": { algorithm: "md5", operation: "digest" },
      "*#NTLM{,Challenge}Bind": {
        algorithm: "hmac",
        components: ["md5", "md4"],
        note: "NTLM hashes the password with MD4",
      },
    },
    "github.com/{xdg-go,xdg}/scram": {
      "SHA{1,256,512}": scram("$name"),
      "SHA{1,256,512}.NewClient{,Unprepped}": scram("$owner"),
    },
    "github.com/{IBM,Shopify}/sarama": {
      "SASLTypeSCRAMSHA{256,512}": scram("$name"),
      NewConfig: { part: true, returns: "Config" },
      "Config#Net.TLS.Enable": tlsIfOn(0),
    },
    "github.com/segmentio/kafka-go/sasl/scram": { "SHA{256,512}": scram("$name") },
    "github.com/{gomodule,garyburd}/redigo/redis": { DialUseTLS: tlsIfOn(0) },
    "github.com/{rabbitmq/amqp091-go,streadway/amqp}": { DialTLS: tlsWithoutConfig(1) },
    "github.com/nats-io/nats.go": { Secure: tlsWithoutConfig(0), "{RootCAs,ClientCert}": CERTIFICATE_LOAD },
    "github.com/minio/minio-go": { Options: tlsIfOn("Secure") },
    "google.golang.org/grpc/credentials": { NewTLS: tlsWithoutConfig(0) },
    "github.com/go-resty/resty": { "*#SetRootCertificate{,FromString}": CERTIFICATE_LOAD },
    "github.com/docker/go-connections/tlsconfig": {
      "{Client,Server}{,Default}": TLS,
      SystemCertPool: CERTIFICATE_LOAD,
    },
    "github.com/prometheus/common/config": { NewTLSConfig: TLS },
    "github.com/prometheus/exporter-toolkit/web": { ConfigToTLSConfig: TLS },
    "github.com/hashicorp/go-rootcerts": { "{ConfigureTLS,LoadCA{Certs,File,Path},LoadSystemCAs}": CERTIFICATE_LOAD },
    "go.etcd.io/etcd{,/client}/pkg": {
      "transport.TLSInfo#{Client,Server}Config": TLS,
      "tlsutil.NewCert{,Pool}": CERTIFICATE_LOAD,
    },
    "github.com/{quic-go,lucas-clemente}/quic-go/http3": { ListenAndServeQUIC: { ...TLS, version: "1.3" } },
    "github.com/refraction-networking/utls": { UClient: TLS },
  },
};
