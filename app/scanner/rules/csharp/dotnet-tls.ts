import { arg, type Library, type Read, type Rule, type Rules } from "../schema";

/** Code for older frameworks casts the flags' numbers, whose names it does not have. */
const FLAGS = { 48: "SSLv3", 192: "1.0", 768: "1.1", 3072: "1.2", 12288: "1.3" };
const SUMS = { 3840: "1.1,1.2", 4032: "1.0,1.1,1.2", 4080: "SSLv3,1.0,1.1,1.2", 15360: "1.2,1.3" };
const NAMES = { None: { algorithm: "tls" }, SystemDefault: { algorithm: "tls" }, Default: "SSLv3,1.0", Tls: "1.0" };
const versionAt = (from: string): Read => arg(from, { map: { ...FLAGS, ...SUMS, ...NAMES }, split: "," });
export const protocols = (from: string): Rule => ({ algorithm: "tls", version: versionAt(from) });

const SWITCH: Rule = { algorithm: "tls", arity: 1, when: { from: "0", is: ["$present"], isNot: ["false"] } };

export const NETWORKING: Library["modules"] = {
  "System.Net": {
    "ServicePointManager.SecurityProtocol": protocols("0"),
    "{Mail.SmtpClient,FtpWebRequest}#EnableSsl": SWITCH,
    "Quic.{QuicConnection.ConnectAsync,QuicListener.ListenAsync}": { algorithm: "tls", version: "1.3" },
  },
  "System.Net.Mail": { "*#EnableSsl": SWITCH },
  "System.Net.Security": {
    SslStream: {
      algorithm: "tls",
      then: {
        "{,Begin}AuthenticateAs{Client,Server}{,Async}": { version: versionAt("2|enabledSslProtocols") },
      },
    },
    "SslStream#AuthenticateAs{Client,Server}{,Async}": { ...protocols("2|enabledSslProtocols"), arity: 4 },
    // With a stream or a list of versions, that is the finding.
    "Ssl{Client,Server}AuthenticationOptions": {
      algorithm: "tls",
      when: { from: "EnabledSslProtocols", is: ["$absent"] },
      unlessFileHas: "SslStream",
    },
    CipherSuitesPolicy: { algorithm: arg(0, { decoder: "cipher-suite" }), onlyIfKnown: true },
  },
};

/** Kestrel, the HTTP handlers and many other clients give the property the same name. */
export const TLS_PROPERTIES: Rules = {
  "*#{,Enabled,Supported,Allowed,With,Use,Set}SslProtocols": { ...protocols("0"), arity: 1 },
};
