import { choices } from "../idioms";
import { arg, NAME, type Library, type Rule, type Rules } from "../schema";
import { CERTIFICATE_LOAD, RANDOM, randomBytes, runsKeyTool } from "../shapes";

const METHODS = "{new,digest,hexdigest,base64digest,bubblebabble,file}";
const SHA3_SIZES = Object.fromEntries(
  ["224", "256", "384", "512"].map((parameterSet) => [parameterSet, { parameterSet }]),
);
const digest = { purpose: "hash", operation: "digest" } as const;
/** A version, where one is set, is the finding for that connection. */
const switchesTlsOn = (from: string): Rule => ({
  when: { from, is: ["$present"], isNot: ["false"] },
  algorithm: "tls",
  unlessFileHas: /(ssl|min|max)_version/,
});
const TLS_SETTINGS: Rules = {
  "{HTTP#,*#{http,https,connection,conn,client}.}use_ssl": { ...switchesTlsOn("0"), arity: 1 },
  "{HTTP#,*#}{ca_file,ca_path}": { ...CERTIFICATE_LOAD, arity: 1 },
  "HTTP#min_version": { algorithm: "tls", version: arg(0) },
  "HTTP#max_version": { algorithm: "tls", maxVersion: arg(0) },
  "HTTP#ssl_version": { algorithm: arg(0, { decoder: "tls-only-version" }) },
  "{HTTP#,*#http.}ciphers": { algorithm: arg(0, { decoder: "cipher-string" }), onlyIfKnown: true },
};

export const builtIns: Library = {
  id: "ruby",
  name: ["Ruby", "Puma"],
  modules: {
    Digest: {
      "": { algorithm: arg(0), ...digest, onlyIfKnown: true },
      "{MD5,SHA1,SHA256,SHA384,SHA512,RMD160}": { algorithm: NAME, ...digest, reference: true },
      [`{MD5,SHA1,SHA256,SHA384,SHA512,RMD160}.${METHODS}`]: { algorithm: arg("$owner"), ...digest },
      [`?.${METHODS}`]: { algorithm: "unknown", ...digest },
      "{MD5,SHA1,SHA256,SHA384,SHA512,RMD160}.method": { algorithm: arg("$owner"), ...digest },
      [`SHA3.${METHODS}`]: {
        algorithm: "sha3",
        parameterSet: arg("1|0", { map: SHA3_SIZES, decoder: "curve" }),
        ...digest,
      },
      "HMAC.{digest,hexdigest}": { algorithm: "hmac", components: arg(2), operation: "tag" },
      "SHA2.new": { algorithm: arg(0, { prefix: "sha", default: 256 }), ...digest },
      "SHA2.{digest,hexdigest,base64digest,file}": { algorithm: arg(1, { prefix: "sha", default: 256 }), ...digest },
    },
    SecureRandom: {
      "{random_bytes,bytes,gen_random}": randomBytes(arg(0, { default: 16 })),
      "{hex,base64,urlsafe_base64,base58,base36,base32,alphanumeric,uuid,uuid_v4,uuid_v7,random_number,rand,choose}":
        RANDOM,
    },
    "{,Kernel}": { "{system,spawn,exec,sh,`}": runsKeyTool() },
    "": {
      "*#crypt": { algorithm: arg(0, { decoder: "crypt-setting" }), onlyIfKnown: true, operation: "keyderive" },
      ssl_bind: [{ algorithm: "tls" }, choices("ssl_cipher_filter|2.ssl_cipher_filter", "cipher-string")],
    },
    IO: { popen: runsKeyTool("0") },
    Open3: { "{capture2,capture2e,capture3,popen2,popen2e,popen3}": runsKeyTool() },
    Random: { urandom: randomBytes(arg(0)) },
    Net: {
      ...TLS_SETTINGS,
      "{SMTP#,POP3#,*#}enable_{starttls,starttls_auto,tls,ssl}": { algorithm: "tls", arity: 0 },
      "POP3.enable_ssl": { algorithm: "tls" },
      "HTTP.start": [
        switchesTlsOn("use_ssl"),
        { algorithm: arg("ssl_version", { decoder: "tls-only-version" }), onlyIfKnown: true },
        {
          algorithm: arg("min_version", { decoder: "tls-version" }),
          maxVersion: arg("max_version"),
          onlyIfKnown: true,
        },
        { algorithm: arg("ciphers", { decoder: "cipher-string" }), onlyIfKnown: true },
      ],
    },
  },
};
