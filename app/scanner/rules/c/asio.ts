import { loads, named, versionFlags } from "../idioms";
import { arg, type Library } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, RANDOM } from "../shapes";

/** Asio's TLS 1.x methods fix both ends of the range. `sslv23` negotiates. */
const VERSIONS = {
  tls: "TLS",
  sslv23: "TLS",
  sslv3: "SSLv3",
  tlsv1: "TLSv1",
  tlsv11: "TLSv1.1",
  tlsv12: "TLSv1.2",
  tlsv13: "TLSv1.3",
};
const METHODS = Object.fromEntries(
  Object.entries(VERSIONS).flatMap(([name, version]) =>
    ["", "_client", "_server"].map((side) => [name + side, version]),
  ),
);

export const asio: Library = {
  id: "asio",
  name: ["Asio", "POCO"],
  modules: {
    "{boost.asio,asio}.ssl": {
      context: {
        algorithm: "tls",
        parameters: arg(0, { map: METHODS, decoder: "tls-only-version" }),
        arity: 1,
        then: { set_options: versionFlags(0, ["no_tlsv1", "no_tlsv1_1", "no_tlsv1_2", "no_tlsv1_3"]) },
        needs: "asio",
      },
      // A member's initialiser, in a class that another file declares, names only the method.
      [`context{,_base}.{,method.}{${Object.keys(METHODS).join()}}`]: {
        algorithm: arg("$name", { map: METHODS, decoder: "tls-only-version" }),
        reference: true,
        needs: "ssl",
      },
      // On a context that a base class in another library holds.
      "*#use_private_key_file": KEY_LOAD,
      "*#{use_certificate_chain_file,load_verify_file,set_default_verify_paths}": CERTIFICATE_LOAD,
      "{context,*}#use_tmp_dh{,_file}": loads("dh"),
      "context#use_{,rsa_}private_key{,_file}": KEY_LOAD,
      "context#{use_certificate{,_chain}{,_file},load_verify_file,add_verify_path,add_certificate_authority,set_default_verify_paths}":
        CERTIFICATE_LOAD,
    },
    Poco: {
      ...named("<>Engine", "MD4 MD5 SHA1", { operation: "digest" }),
      "Crypto.DigestEngine": { algorithm: arg(0), purpose: "hash", operation: "digest" },
      "Crypto.CipherKey": { algorithm: arg(0), purpose: "encryption" },
      SHA2Engine: { algorithm: arg(0, { default: "sha256" }), purpose: "hash", operation: "digest" },
      HMACEngine: { algorithm: "hmac", components: arg("$type0"), operation: "tag" },
      PBKDF2Engine: { algorithm: "pbkdf2", components: arg("$type0.$type0"), operation: "keyderive" },
      RandomInputStream: RANDOM,
      "Crypto.RSAKey": {
        algorithm: "rsa",
        keySize: arg(0, { map: { KL_512: 512, KL_1024: 1024, KL_2048: 2048, KL_4096: 4096 } }),
      },
      "Crypto.ECKey": { algorithm: "ec", curve: arg(0) },
      "Crypto.RSADigestEngine": { algorithm: "rsa", components: arg(1, { default: "sha1" }), purpose: "signature" },
      "Crypto.ECDSADigestEngine": { algorithm: "ecdsa", components: arg(1) },
      "Crypto.PKCS12Container": KEY_LOAD,
      "Net.Context": {
        algorithm: "tls",
        version: arg(0, { strip: "_(CLIENT|SERVER)_USE$" }),
        arity: [2, 8],
        needs: "Poco",
      },
      "{Crypto,Net}.X509Certificate": CERTIFICATE_LOAD,
    },
  },
};
