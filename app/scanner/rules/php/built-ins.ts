import { certificateIfWritten } from "../client-options";
import { choices, named } from "../idioms";
import { arg, NAME, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, RANDOM, runsKeyTool, sizeOfKey, WIDE_RIJNDAEL } from "../shapes";

/** `hash()` also computes checksums, which are not cryptography. */
const CHECKSUMS =
  "adler32 crc32 crc32b crc32c fnv132 fnv1a32 fnv164 fnv1a64 joaat murmur3a murmur3c murmur3f xxh32 xxh64 xxh3 xxh128";
const OTHER_HASHES = {
  ...Object.fromEntries(
    [128, 256, 320].map((bits) => [`ripemd${bits}`, { algorithm: "unknown", note: `RIPEMD-${bits}` }]),
  ),
  "tiger192,3": "tiger",
  "tiger192,4": "tiger",
};
const map = Object.fromEntries(CHECKSUMS.split(" ").map((name) => [name, null]));
const hash = arg("0|algo", { decoder: "hash", map: { ...map, ...OTHER_HASHES } });

const PASSWORD_HASHES = {
  PASSWORD_DEFAULT: { algorithm: "bcrypt", note: "PASSWORD_DEFAULT is bcrypt, and may change in a later PHP" },
  PASSWORD_BCRYPT: "bcrypt",
  PASSWORD_ARGON2I: "argon2i",
  PASSWORD_ARGON2ID: "argon2id",
  "2y": "bcrypt",
  1: "bcrypt",
  2: "argon2i",
  3: "argon2id",
};

/** The values of the `CURL_SSLVERSION_` constants. */
const CURL_VERSIONS = { 1: "TLSv1", 2: "SSLv2", 3: "SSLv3", 4: "TLSv1.0", 5: "TLSv1.1", 6: "TLSv1.2", 7: "TLSv1.3" };

const MCRYPT_CIPHERS = {
  ...Object.fromEntries(
    ["3DES", "TRIPLEDES", "DES", "BLOWFISH", "ARCFOUR", "RC2", "TWOFISH", "SERPENT", "XTEA"].map((name) => [
      `MCRYPT_${name}`,
      name,
    ]),
  ),
  MCRYPT_CAST_128: "cast5",
  MCRYPT_RIJNDAEL_128: "aes",
  "rijndael-128": "aes",
  MCRYPT_RIJNDAEL_192: WIDE_RIJNDAEL,
  MCRYPT_RIJNDAEL_256: WIDE_RIJNDAEL,
  "rijndael-192": WIDE_RIJNDAEL,
  "rijndael-256": WIDE_RIJNDAEL,
};
const MCRYPT_MODES = Object.fromEntries(["ECB", "CBC", "CFB", "OFB"].map((mode) => [`MCRYPT_MODE_${mode}`, mode]));
const mcryptCipher = arg(0, { map: MCRYPT_CIPHERS });
const MHASHES = Object.fromEntries(
  ["MD2", "MD4", "MD5", "SHA1", "SHA224", "SHA256", "SHA384", "SHA512", "RIPEMD160"].map((name) => [
    `MHASH_${name}`,
    name,
  ]),
);

const CURL_LISTS = {
  CURLOPT_SSL_CIPHER_LIST: "cipher-string",
  CURLOPT_TLS13_CIPHERS: "cipher-string",
  CURLOPT_SSL_EC_CURVES: "tls-group",
} as const;
const option = (position: number, names: string[], rule: Rule): Rule => ({
  ...rule,
  when: { from: String(position), is: names },
});
/** Options that are made at run time may be for any protocol, so only a settled one shows that they are for TLS. */
const SSL_SWITCHES = ["verify_peer", "verify_peer_name", "allow_self_signed", "capture_peer_cert", "SNI_enabled"];
const SSH_METHODS = [
  "kex",
  "hostkey",
  ...["client_to_server", "server_to_client"].flatMap((way) => [`${way}.crypt`, `${way}.mac`]),
];

/** The preferences that the ssh2 extension and phpseclib both take. */
export const sshMethods = (position: number): Rule[] =>
  SSH_METHODS.map((name) => choices(`${position}.${name}`, "ssh"));

export const builtIns: Library = {
  id: "php",
  name: "PHP",
  modules: {
    "": {
      "md5{,_file}": { algorithm: "md5", operation: "digest" },
      "sha1{,_file}": { algorithm: "sha1", operation: "digest" },
      "hash{,_file}": { algorithm: hash, purpose: "hash", operation: "digest" },
      hash_init: [
        { when: { from: "1|flags", is: ["$absent", 0] }, algorithm: hash, purpose: "hash", operation: "digest" },
        { when: { from: "1|flags", is: ["HASH_HMAC", 1] }, algorithm: "hmac", components: hash, operation: "tag" },
      ],
      "hash_hmac{,_file}": { algorithm: "hmac", components: hash, operation: "tag" },
      hash_pbkdf2: { algorithm: "pbkdf2", components: ["hmac", hash], operation: "keyderive" },
      hash_hkdf: { algorithm: "hkdf", components: ["hmac", hash], operation: "keyderive" },
      mhash: [
        { arity: 2, algorithm: arg(0, { map: MHASHES }), purpose: "hash", operation: "digest" },
        { arity: 3, algorithm: "hmac", components: arg(0, { map: MHASHES }), operation: "tag" },
      ],
      password_hash: {
        algorithm: arg("1|algo", { map: PASSWORD_HASHES, default: "PASSWORD_DEFAULT" }),
        purpose: "kdf",
        operation: "keyderive",
      },
      // The stored hash names its own algorithm.
      password_verify: { algorithm: "unknown", purpose: "kdf", operation: "verify" },
      crypt: { algorithm: arg("1|salt", { decoder: "crypt-setting", otherwise: "crypt" }), operation: "keyderive" },
      "{fsockopen,pfsockopen,stream_socket_client,stream_socket_server,imap_open}": {
        algorithm: arg("scheme", { decoder: "tls-only-version" }),
        onlyIfKnown: true,
        needs: ["ssl", "tls", "tlsv1", "sslv3"],
      },
      "{random_bytes,random_int,mcrypt_create_iv,Random.Engine.Secure}": RANDOM,
      "Random.Randomizer": { arity: 0, ...RANDOM },
      "mcrypt_{encrypt,decrypt}": {
        algorithm: mcryptCipher,
        keySize: sizeOfKey(1),
        mode: arg(3, { map: MCRYPT_MODES }),
        purpose: "encryption",
        operation: NAME,
      },
      mcrypt_module_open: { algorithm: mcryptCipher, mode: arg(2, { map: MCRYPT_MODES }), purpose: "encryption" },
      "mcrypt_{ecb,cbc,cfb,ofb}": {
        algorithm: mcryptCipher,
        keySize: sizeOfKey(1),
        mode: arg("$name", { strip: "mcrypt_" }),
        purpose: "encryption",
      },
      "STREAM_CRYPTO_METHOD_{ANY,SSLv23}_{CLIENT,SERVER}": { algorithm: "tls", reference: true },
      stream_socket_enable_crypto: [
        { algorithm: "tls", arity: 2, when: { from: "1", is: [true] } },
        { algorithm: "tls", arity: [3, 4], when: { from: "1", is: [true] }, unlessFileHas: "STREAM_CRYPTO_METHOD_" },
      ],
      // Methods are joined with `|`, so one of them alone does not cap the version.
      "STREAM_CRYPTO_METHOD_{SSLv2,SSLv3,TLS,TLSv1_0,TLSv1_1,TLSv1_2,TLSv1_3}_{CLIENT,SERVER}": {
        algorithm: "tls",
        version: NAME,
        reference: true,
      },
      "STREAM_CRYPTO_PROTO_{SSLv3,TLSv1_0,TLSv1_1}": {
        algorithm: "tls",
        version: arg("$name", { strip: "^STREAM_CRYPTO_PROTO_" }),
        reference: true,
      },
      "CURL_SSLVERSION_{SSLv2,SSLv3,TLSv1,TLSv1_0,TLSv1_1,TLSv1_2,TLSv1_3}": {
        algorithm: "tls",
        version: NAME,
        reference: true,
      },
      "CURL_SSLVERSION_MAX_TLSv1_{0,1,2}": { algorithm: "tls", maxVersion: NAME, reference: true },
      curl_setopt: [
        ...Object.entries(CURL_LISTS).map(([name, decoder]) => option(1, [name], choices(2, decoder))),
        option(1, ["CURLOPT_SSLCERT", "CURLOPT_SSLCERT_BLOB", "CURLOPT_CAINFO", "CURLOPT_CAPATH"], CERTIFICATE_LOAD),
        option(1, ["CURLOPT_SSLVERSION"], {
          algorithm: arg(2, { decoder: "tls-version", map: CURL_VERSIONS }),
          onlyIfKnown: true,
        }),
        option(1, ["CURLOPT_SSLKEY", "CURLOPT_SSLKEY_BLOB"], KEY_LOAD),
      ].map((rule) => ({ ...rule, needs: rule.when?.is.map(String) })),
      curl_setopt_array: [
        ...Object.entries(CURL_LISTS).map(([name, decoder]) => choices(`1.${name}`, decoder, { needs: name })),
        certificateIfWritten(["1"], ["CURLOPT_SSLCERT", "CURLOPT_CAINFO", "CURLOPT_CAPATH"]),
        {
          algorithm: arg("1.CURLOPT_SSLVERSION", { decoder: "tls-version", map: CURL_VERSIONS }),
          onlyIfKnown: true,
          needs: "CURLOPT_SSLVERSION",
        },
      ],
      ldap_set_option: [
        option(
          1,
          ["LDAP_OPT_X_TLS_CACERTFILE", "LDAP_OPT_X_TLS_CACERTDIR", "LDAP_OPT_X_TLS_CERTFILE"],
          CERTIFICATE_LOAD,
        ),
        option(1, ["LDAP_OPT_X_TLS_KEYFILE"], KEY_LOAD),
        option(1, ["LDAP_OPT_X_TLS_CIPHER_SUITE"], choices(2, "cipher-string")),
      ],
      "LDAP_OPT_X_TLS_PROTOCOL_{SSL2,SSL3,TLS1_0,TLS1_1,TLS1_2,TLS1_3}": {
        algorithm: "tls",
        version: arg("$name", { strip: "^LDAP_OPT_X_TLS_PROTOCOL_" }),
        reference: true,
      },
      mhash_keygen_s2k: { algorithm: arg(0, { map: MHASHES }), purpose: "kdf" },
      mysqli_ssl_set: [{ algorithm: "tls" }, choices(5, "cipher-string")],
      "{mysqli,*}#ssl_set": [{ algorithm: "tls" }, choices(4, "cipher-string")],
      "{ldap_start_tls,ftp_ssl_connect}": { algorithm: "tls" },
      ...named("ZipArchive.EM_<>", "AES_{128,192,256}", { reference: true }),
      ...named("Phar.<>", "MD5 SHA{1,256,512}", { reference: true }),
      // The function's name may come from a setting.
      call_user_func: {
        algorithm: arg(0, { decoder: "hash", rejects: "^(?!(md5|sha1)(_file)?$)" }),
        operation: "digest",
        onlyIfKnown: true,
        needs: ["md5", "sha1"],
      },
      "stream_context_{create,set_default}": [
        choices("0.ssl.ciphers", "cipher-string", { needs: "ssl" }),
        { ...certificateIfWritten(["0.ssl"], ["local_cert"]), unlessFileHas: "verify_peer" },
        {
          when: {
            from: [...SSL_SWITCHES.map((name) => `0.ssl.${name}`), "0.$written"].join("|"),
            is: [true, false, "tls"],
          },
          algorithm: "tls",
          needs: "ssl",
          unlessFileHas: "STREAM_CRYPTO_METHOD_",
        },
      ],
      stream_context_set_option: [
        choices("1.ssl.ciphers", "cipher-string"),
        option(2, ["ciphers"], choices(3, "cipher-string")),
        option(2, ["local_cert", "cafile", "capath"], CERTIFICATE_LOAD),
        option(2, ["local_pk"], KEY_LOAD),
        // Such options come in groups, and this one stands for the context.
        option(2, ["verify_peer"], { algorithm: "tls", unlessFileHas: "STREAM_CRYPTO_METHOD_" }),
      ],
      "{exec,shell_exec,system,passthru,popen,proc_open,`}": runsKeyTool("0"),
      "ssh2_auth_{pubkey,pubkey_file,hostbased_file}": KEY_LOAD,
      ssh2_connect: [{ algorithm: "ssh" }, ...sshMethods(2)],
    },
  },
};
