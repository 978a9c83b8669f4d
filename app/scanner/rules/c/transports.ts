import { choices, option } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";
import { expand } from "../table";
import { HTTP_DIGEST, KERBEROS, NTLM } from "../services";

/** A null value clears an option, and loads nothing. */
const UNLESS_CLEARED: Rule = { mode: arg(2, { default: "null", map: { null: null }, nearby: true }) };
const curlOption = (names: string, rule: Rule): Rule =>
  option(`CURLOPT_${names}`, { ...rule, needs: expand(`CURLOPT_${names}`) });
const SSH_LISTS =
  "{KEY_EXCHANGE,HOSTKEYS,HOSTKEY_ALGORITHMS,{CIPHERS,HMAC}_{C_S,S_C},PUB{,LIC}KEY_ACCEPTED{,_KEY}_TYPES}";
const CURL_VERSIONS = {
  CURL_SSLVERSION_DEFAULT: null,
  CURL_SSLVERSION_MAX_DEFAULT: null,
  ...Object.fromEntries(
    [0, 1, 2, 3].map((minor) => [`CURL_SSLVERSION_MAX_TLSv1_${minor}`, { algorithm: "tls", maxVersion: `1.${minor}` }]),
  ),
};

export const transports: Library = {
  id: "transports",
  name: ["libssh", "libssh2", "libcurl", "libtls", "gRPC", "cpp-httplib", "GIO", "libgit2", "GSS-API", "Kerberos"],
  modules: {
    "": {
      "{ssh_new,ssh_bind_new}": { algorithm: "ssh", arity: 0 },
      "libssh2_session_init{,_ex}": { algorithm: "ssh" },
      "ssh_{,bind_}options_set": option(`SSH_{,BIND_}OPTIONS_${SSH_LISTS}`, choices(2, "ssh")),
      libssh2_session_method_pref: choices(2, "ssh"),
      "ssh_pki_import_{priv,pub}key_{file,base64}": KEY_LOAD,
      "libssh2_userauth_publickey_from{file,file_ex,memory}": KEY_LOAD,
      ssh_pki_generate: { algorithm: arg(0, { strip: "^SSH_KEYTYPE_" }), keySize: arg(1), operation: "keygen" },
      "ssh_pki_import_cert_{file,base64}": CERTIFICATE_LOAD,
      ssh_get_publickey_hash: { algorithm: arg(1, { strip: "^SSH_PUBLICKEY_HASH_" }), purpose: "hash" },
      libssh2_hostkey_hash: { algorithm: arg(1, { strip: "^LIBSSH2_HOSTKEY_HASH_" }), purpose: "hash" },
      "tls_{client,server}": { algorithm: "tls", arity: 0, needs: "tls_config_new" },
      tls_config_set_ciphers: choices(1, "cipher-string"),
      "tls_config_set_ecdhecurve{,s}": choices(1, "tls-group"),
      "tls_config_set_{ca_{file,path,mem},cert_{file,mem}}": CERTIFICATE_LOAD,
      "tls_config_set_{key,keypair}_{file,mem}": KEY_LOAD,
      "{grpc.Ssl{,Server}Credentials,httplib.SSL{Client,Server}}": { algorithm: "tls", arity: [1, 5] },
      "g_tls_{client,server}_connection_new": { algorithm: "tls" },
      "g_tls_{certificate_{list_new_from_file,new_from_{file,files,pem,pkcs12}},file_database_new}": CERTIFICATE_LOAD,
      "git_cred{,ential}_ssh_key_{,memory_}new": KEY_LOAD,
      "CURLAUTH_DIGEST{,_IE}": { ...HTTP_DIGEST, reference: true },
      CURLAUTH_NTLM: { ...NTLM, reference: true },
      "{gss_{init,accept}_sec_context,krb5_get_init_creds_{password,keytab}}": KERBEROS,
      // Classes that wrap a socket hand this text on to OpenSSL.
      "*#{S,s}et{Ciphers,CipherList,SSLCiphers}": choices(0, "cipher-string", { arity: 1 }),
      curl_easy_setopt: [
        option("CURLOPT_{,PROXY_}SSLVERSION", {
          algorithm: arg(2, { decoder: "tls-version", map: CURL_VERSIONS }),
          onlyIfKnown: true,
          needs: "CURLOPT_SSLVERSION",
        }),
        curlOption("{,PROXY_}{SSL_CIPHER_LIST,TLS13_CIPHERS}", choices(2, "cipher-string")),
        curlOption("SSL_EC_CURVES", choices(2, "tls-group")),
        curlOption("{{,PROXY_}{SSLKEY{,_BLOB},PINNEDPUBLICKEY},SSH_PRIVATE_KEYFILE}", {
          ...KEY_LOAD,
          ...UNLESS_CLEARED,
        }),
        curlOption("{,PROXY_}{CAPATH,{CAINFO,SSLCERT}{,_BLOB}}", { ...CERTIFICATE_LOAD, ...UNLESS_CLEARED }),
      ],
    },
  },
};
