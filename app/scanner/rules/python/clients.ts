import { certificateIfWritten, tlsIfWritten } from "../client-options";
import { choices } from "../idioms";
import { arg, type Library, type Read, type Rule } from "../schema";

const TLS = ["ssl", "tls", "sslmode", "ssl_ca", "ssl_ca_certs", "ssl_cert_reqs", "ssl_certfile", "ssl_cafile"];
const MAIL = ["use_tls", "use_ssl", "start_tls", "starttls"];
const client = (needs: string[], more?: Rule): Rule => tlsIfWritten([""], { needs, ...more });
const suites = (from: string): Rule => choices(from, "cipher-string", { needs: from.split(".").at(-1) });
const onlyVersion = (from: string): Read => arg(from, { decoder: "tls-only-version" });
const REQUESTS = "{get,post,put,patch,delete,head,request}";

export const clients: Library = {
  id: "clients",
  name: [
    "redis-py",
    "PyMongo",
    "Psycopg",
    "asyncpg",
    "PyMySQL",
    "SQLAlchemy",
    "Elasticsearch",
    "kafka-python",
    "aiosmtplib",
    "Requests",
    "HTTPX",
    "PycURL",
    "Uvicorn",
    "Tornado and other clients and servers that take TLS options",
  ],
  modules: {
    "redis{,.asyncio}": {
      "{{,Strict}Redis{,.from_url},from_url,RedisCluster,{,sentinel.}Sentinel,ConnectionPool{,.from_url}}": [
        client(TLS, { version: arg("ssl_min_version") }),
        suites("ssl_ciphers"),
      ],
    },
    "{pymongo.{,Async}MongoClient,motor.motor_asyncio.AsyncIOMotorClient,mongoengine.connect}": {
      "": client(["tls", "ssl", "tlsCAFile", "tlsCertificateKeyFile"]),
    },
    "{psycopg,psycopg2,asyncpg,pymysql,MySQLdb,aiomysql}": { "{connect,create_pool}": client(TLS) },
    sqlalchemy: { "{create_engine,ext.asyncio.create_async_engine}": tlsIfWritten(["connect_args"], { needs: TLS }) },
    "{elasticsearch,opensearchpy}": {
      "{,Async}{Elasticsearch,OpenSearch}": client(["use_ssl", "ca_certs", "verify_certs", "ssl_version"], {
        version: arg("ssl_version"),
      }),
    },
    kafka: { "Kafka{Producer,Consumer,AdminClient}": [client(TLS), suites("ssl_ciphers")] },
    aiosmtplib: { "{SMTP,send}": client(MAIL), "SMTP#starttls": { algorithm: "tls", arity: 0 } },
    "django.core.mail": { "{get_connection,backends.smtp.EmailBackend}": client(MAIL) },
    sievelib: { "*#connect": client(["starttls"]) },
    ldap3: { Server: client(["use_ssl"]), "Connection#start_tls": { algorithm: "tls", unlessFileHas: "Tls(" } },
    asyncio: { open_connection: { algorithm: "tls", when: { from: "ssl", is: [true] }, needs: "ssl" } },
    websocket: {
      "{create_connection,WebSocket,WebSocketApp#run_forever}": [
        client(["sslopt"], { parameters: onlyVersion("sslopt.ssl_version") }),
        suites("sslopt.ciphers"),
      ],
    },
    requests: { [`{,Session#,session#}${REQUESTS}`]: certificateIfWritten([""], ["cert", "certifi"]) },
    pycurl: {
      "SSLVERSION_{SSLv2,SSLv3,TLSv1,TLSv1_0,TLSv1_1,TLSv1_2,TLSv1_3}": {
        algorithm: "tls",
        version: arg("$name", { strip: "^SSLVERSION_" }),
        reference: true,
      },
      "*#setopt": choices(1, "cipher-string", {
        when: { from: "0", is: ["SSL_CIPHER_LIST"] },
        needs: "SSL_CIPHER_LIST",
      }),
    },
    httpx: {
      "{,Async}{Client,HTTPTransport}": certificateIfWritten([""], ["cert", "certifi"]),
      create_ssl_context: { algorithm: "tls" },
    },
    uvicorn: { "{run,Config}": [client(TLS, { parameters: onlyVersion("ssl_version") }), suites("ssl_ciphers")] },
    tornado: { "{httpserver.HTTPServer,tcpserver.TCPServer,web.Application#listen}": client(["ssl_options"]) },
    "{flask.Flask#run,werkzeug.serving.{run_simple,make_server}}": { "": client(["ssl_context"]) },
    cherrypy: { "{server.,*#}ssl_certificate": { algorithm: "tls", arity: 1 } },
    "cheroot.ssl": { "{builtin.BuiltinSSL,pyopenssl.pyOpenSSL}Adapter": { algorithm: "tls" } },
  },
};
