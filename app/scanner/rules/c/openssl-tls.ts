import { choices, loads, on, versionFlags } from "../idioms";
import { arg, type Rule, type Rules } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";
import { expand } from "../table";
import { present } from "./openssl-clauses";

const command = (names: string, rule: Rule): Rule => ({ ...rule, when: { from: "1", is: names.split(" ") } });

/** QUIC has TLS 1.3 only. */
const QUIC = Object.fromEntries(
  expand("OSSL_QUIC_{client{,_thread},server}_method").map((name) => [name, { version: "1.3" }]),
);
const VERSION_FLAGS = versionFlags(1, expand("SSL_OP_NO_TLSv1{,_1,_2,_3}"));

export const TLS: Rules = {
  "SSL_CTX_new{,_ex}": {
    algorithm: "tls",
    parameters: arg("2|0", { decoder: "tls-only-version", map: QUIC }),
    then: {
      SSL_CTX_set_options: VERSION_FLAGS.map((clause) => on(0, clause)),
      SSL_CTX_set_min_proto_version: on(0, { version: arg(1) }),
      SSL_CTX_set_max_proto_version: on(0, { maxVersion: arg(1) }),
    },
  },
  "{SSLv2,SSLv3,TLSv1,TLSv1_1,TLSv1_2,DTLSv1,DTLSv1_2}_{,client_,server_}method": {
    algorithm: arg("$name", { decoder: "tls-only-version" }),
    reference: true,
  },
  "SSL_{CTX_,}set_options": VERSION_FLAGS.map((clause) => ({ algorithm: "tls", ...clause })),
  "SSL_{CTX_,}set_min_proto_version": { algorithm: "tls", version: arg(1) },
  "SSL_{CTX_,}set_max_proto_version": { algorithm: "tls", maxVersion: arg(1) },
  "SSL_{CTX_,}set_{cipher_list,strict_cipher_list,ciphersuites}": choices(1, "cipher-string"),
  "SSL_{CTX_,}set1_{groups,curves}{,_list}": {
    algorithm: arg(1, { decoder: "tls-group", strip: "^(NID|SN)_(X9_62_)?" }),
    onlyIfKnown: true,
  },
  "SSL_{CTX_,}set1_group_ids": { algorithm: arg(1, { decoder: "tls-group", strip: "^SSL_GROUP_" }), onlyIfKnown: true },
  "SSL_{CTX_,}set_tlsext_use_srtp": { algorithm: arg(1, { split: ":" }), onlyIfKnown: true },
  SSL_CONF_cmd: [
    command("MinProtocol -min_protocol", choices(2, "tls-version")),
    command("MaxProtocol -max_protocol", choices(2, "tls-max-version")),
    command("CipherString Ciphersuites -cipher -ciphersuites", choices(2, "cipher-string")),
    command("Groups Curves -groups -curves", choices(2, "tls-group")),
  ],
  "SSL_{CTX_,}set1_{,client_}sigalgs_list": {
    algorithm: arg(1, { split: ":", decoder: "algorithm" }),
    purpose: "signature",
    onlyIfKnown: true,
  },
  "SSL_{CTX_,}use_{PrivateKey_file,PrivateKey_ASN1}": KEY_LOAD,
  "SSL_{CTX_,}set_tmp_dh_callback": { algorithm: "dh", unlessFileHas: "DHparams", ...present(1) },
  "SSL_{CTX_,}set_dh_auto": { algorithm: "dh", when: { from: "1", is: [1, true] } },
  "SSL_{CTX_,}set_tmp_ecdh": { algorithm: "ecdh", curve: arg(1) },
  "SSL_{CTX_,}set_{signing,verify}_algorithm_prefs": {
    algorithm: arg(1, { strip: "^SSL_SIGN_", decoder: "algorithm" }),
    purpose: "signature",
    onlyIfKnown: true,
  },
  "SSL_{CTX_,}set_tmp_dh": { algorithm: "dh", unlessFileHas: "DHparams" },
  "SSL_{CTX_,}use_RSAPrivateKey_file": loads("rsa"),
  "SSL_{CTX_,}use_certificate_{file,chain_file,ASN1}": CERTIFICATE_LOAD,
  "SSL_CTX_{load_verify_{locations,file,dir,store},set_default_verify_paths}": CERTIFICATE_LOAD,
};
