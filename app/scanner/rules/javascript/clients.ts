import { hmacOver, ifWritten } from "../client-options";
import { SIGN } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { configured, settings, SETTINGS } from "./node-tls";

const under = (key: string, ...places: string[]): Rule[] =>
  configured(
    places,
    places.map((place) => `${place}.${key}`),
    [key.split(".").at(-1) ?? key],
  );
/** Mail and FTP clients are switched on by `secure`. */
const mail = (key: string): Rule[] => configured(["0"], [`0.${key}`], [key, "secure", "requireTLS"], ["secure"]);

/** An object that holds TLS options alone. `languages/javascript-tls-options.ts` makes it a call of its telling key. */
function literal(needs?: string[]): Rule[] {
  const when = { from: "$literal", is: [true] };
  return settings("0").map((rule, index) => ({ ...rule, when, needs, aside: index > 0 }));
}

export const clients: Library = {
  id: "clients",
  name: [
    "node-postgres",
    "mysql2",
    "Knex",
    "Sequelize",
    "TypeORM",
    "ioredis",
    "MongoDB",
    "Nodemailer",
    "ldapjs",
    "KafkaJS",
    "MQTT.js",
    "ws and any other library's object of TLS options",
  ],
  modules: {
    "": {
      "{rejectUnauthorized,secureProtocol,ecdhCurve,checkServerIdentity}": literal(),
      "{minVersion,maxVersion,ciphers,pfx,cert}": literal(["ssl", "tls", "https"]),
      ca: literal(["ssl", "tls"]),
    },
    "{pg,mysql,mysql2,mysql2/promise,mariadb}": { "{Pool,Client,createPool,createConnection}": under("ssl", "0") },
    postgres: { "": under("ssl", "0", "1") },
    knex: { "{,knex}": under("ssl", "0.connection") },
    sequelize: { "{,Sequelize}": under("ssl", "0.dialectOptions", "1.dialectOptions", "3.dialectOptions") },
    typeorm: { "{DataSource,createConnection}": under("ssl", "0") },
    ioredis: { "{,Redis}": under("tls", "0", "1", "2") },
    redis: { createClient: configured([], ["0.socket"], ["tls", ...SETTINGS]) },
    "{mongodb.MongoClient{,.connect},mongoose.{connect,createConnection}}": {
      "": configured([], ["1"], ["tls", "ssl", "tlsCAFile"]),
    },
    "@elastic/elasticsearch": { Client: configured(["0"], ["0.tls", "0.ssl"], ["tls", "ssl"]) },
    "@opensearch-project/opensearch": { Client: under("ssl", "0") },
    "amqplib{,/callback_api}": { connect: configured([], ["1"], [...SETTINGS, "ca"]) },
    kafkajs: { Kafka: under("ssl", "0") },
    nodemailer: {
      createTransport: [
        ...mail("tls"),
        ifWritten(["dkim"], ["0"], {
          algorithm: "rsa",
          components: [arg("0.dkim.hashAlgo", { default: "sha256" })],
          ...SIGN,
          needs: "dkim",
        }),
      ],
    },
    imapflow: { ImapFlow: mail("tls") },
    "smtp-server": { SMTPServer: settings("0") },
    "basic-ftp": { "Client#access": mail("secureOptions") },
    "{ldapjs,ldapts}": { "{createClient,Client}": under("tlsOptions", "0"), "*#start{tls,TLS}": settings("0") },
    Deno: { "{listen,connect,start}Tls": { algorithm: "tls", parameters: arg("0.$options") } },
    "net-snmp": {
      "AuthProtocols.{md5,sha,sha224,sha256,sha384,sha512}": {
        ...hmacOver(arg("$name", { map: { sha: "sha1" } })),
        reference: true,
      },
      "PrivProtocols.des": { algorithm: "des", mode: "cbc", reference: true },
      "PrivProtocols.aes": { algorithm: "aes", keySize: 128, mode: "cfb", reference: true },
      "PrivProtocols.aes256{b,r}": { algorithm: "aes", keySize: 256, mode: "cfb", reference: true },
    },
    "request{,-promise,-promise-native}": {
      "{,get,post,put,defaults}": configured([], ["0", "1"], ["rejectUnauthorized"]),
    },
    mqtt: { "connect{,Async}": configured([], ["0", "1"], SETTINGS) },
    ws: { "{,WebSocket}": configured([], ["1", "2"], SETTINGS) },
    "{http-cookie-agent/http.HttpsCookieAgent,agentkeepalive.HttpsAgent,hpagent.HttpsProxyAgent}": {
      "": settings("0"),
    },
  },
};
