import { ifWritten, tlsIfWritten } from "../client-options";
import { choices } from "../idioms";
import { CERTIFICATE_LOAD } from "../shapes";
import { arg, type Library, type Read, type Rule } from "../schema";
import { NTLM } from "../services";

/** Options arrive as keywords or as a hash. */
const at = (position: number, name: string): string => `${name}|${position}.${name}`;
const client = (position: number, needs: string[], more?: Rule): Rule =>
  tlsIfWritten(["", String(position)], { needs, ...more });
const onlyVersion = (from: string): Read => arg(from, { decoder: "tls-only-version" });

/** Where a hash is handed on to `SSLContext#set_params`. */
function withParameters(position: number, name: string, needs: string[]): Rule[] {
  const option = (key: string): string => at(position, `${name}.${key}`);
  const versions: Rule = {
    parameters: onlyVersion(`${option("ssl_version")}|${option("version")}`),
    version: arg(option("min_version")),
    maxVersion: arg(option("max_version")),
  };
  return [client(position, needs, versions), choices(option("ciphers"), "cipher-string", { needs })];
}

const HTTP_OPTIONS = [
  "ssl_version",
  "ssl_ca_file",
  "ssl_client_cert",
  "ssl_min_version",
  "ssl_verify_peer",
  "ssl_cert_store",
];
const request = (position: number): Rule[] => [
  client(position, HTTP_OPTIONS, {
    parameters: onlyVersion(at(position, "ssl_version")),
    version: arg(at(position, "ssl_min_version")),
    maxVersion: arg(at(position, "ssl_max_version")),
  }),
  choices(`${at(position, "ciphers")}|${at(position, "ssl_ciphers")}`, "cipher-string", {
    needs: ["ciphers", "ssl_ciphers"],
  }),
];
const MAIL = ["tls", "ssl", "starttls", "enable_starttls", "enable_starttls_auto"];

export const clients: Library = {
  id: "ruby-clients",
  name: [
    "Faraday",
    "HTTParty",
    "RestClient",
    "Excon",
    "Net::IMAP",
    "Net::LDAP",
    "Mail",
    "Redis",
    "Mysql2",
    "PG",
    "Mongo",
    "Bunny",
    "WEBrick",
  ],
  modules: {
    "{HTTParty,RestClient,Excon}": {
      "{get,post,put,patch,delete,new,Resource.new}": request(1),
      "Request.{execute,new}": request(0),
    },
    HTTParty: { "{pem,pkcs12,ssl_ca_file,ssl_ca_path}": CERTIFICATE_LOAD },
    HTTP: { "{get,post,put,patch,delete}": withParameters(1, "ssl", ["ssl"]) },
    URI: { open: client(1, ["ssl_ca_cert", "ssl_verify_mode"]) },
    Sidekiq: { "*#redis": withParameters(0, "ssl_params", ["ssl_params"]) },
    Faraday: { new: withParameters(1, "ssl", ["ssl"]) },
    Net: {
      "{IMAP,FTP}.{new,open}": withParameters(1, "ssl", ["ssl"]),
      "NTLM.Client.new": NTLM,
      // The server chooses the hash, which is MD5 unless it names another.
      "HTTP.DigestAuth.new": { algorithm: "unknown", purpose: "hash" },
      "IMAP#starttls": { algorithm: "tls" },
      "SMTP.{new,start}": withParameters(2, "ssl_context_params", MAIL),
      "LDAP.new": ifWritten(["secure"], ["", "0"], { algorithm: "tls", needs: "encryption" }),
      "LDAP#encryption": { algorithm: "tls", arity: 1 },
    },
    "": {
      "{*#,ActionMailer.Base.}smtp_settings": client(0, MAIL),
      "{*#,}delivery_method": client(1, MAIL),
    },
    Redis: { new: withParameters(0, "ssl_params", ["ssl", "ssl_params"]) },
    Mysql2: {
      "Client.new": [
        client(0, ["sslca", "sslcert", "ssl_mode", "sslverify"]),
        choices(at(0, "sslcipher"), "cipher-string", { needs: "sslcipher" }),
      ],
    },
    PG: { "{connect,Connection.{new,open}}": client(0, ["sslmode", "sslrootcert"]) },
    Mongo: { "Client.new": client(1, ["ssl"]) },
    Bunny: { new: client(0, ["tls", "ssl"], { parameters: onlyVersion(at(0, "tls_protocol")) }) },
    WEBrick: {
      "HTTPServer.new": client(0, ["SSLEnable"]),
      "Utils.create_self_signed_cert": { kind: "certificate", algorithm: "rsa", keySize: arg(0), operation: "keygen" },
    },
  },
};
