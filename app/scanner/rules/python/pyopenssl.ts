import { VERIFY } from "../idioms";
import { arg, type Library } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";
import { VERSION_FLAGS } from "./ssl";
import { expand } from "../table";

/** With the constants' values, which code sometimes writes in their place. */
const METHODS = {
  ...Object.fromEntries(
    expand("{{SSLv23,TLS,TLS_SERVER,TLS_CLIENT}_METHOD,3,7,8,9}").map((name) => [name, { algorithm: "tls" }]),
  ),
  ...Object.fromEntries(
    expand("{DTLS{,_SERVER,_CLIENT}_METHOD,10,11,12}").map((name) => [name, { algorithm: "dtls" }]),
  ),
  4: "TLSv1",
  5: "TLSv1.1",
  6: "TLSv1.2",
};

export const pyopenssl: Library = {
  id: "pyopenssl",
  name: "pyOpenSSL",
  modules: {
    "OpenSSL.SSL": {
      "{SSLv2,SSLv3,TLSv1,TLSv1_1,TLSv1_2}_METHOD": {
        algorithm: arg("$name", { decoder: "tls-only-version" }),
        reference: true,
      },
      Context: {
        algorithm: arg("0|method", { decoder: "tls-only-version", map: METHODS, otherwise: "tls" }),
        then: {
          set_options: VERSION_FLAGS,
          set_min_proto_version: { parameters: arg(0, { decoder: "tls-version" }) },
          set_max_proto_version: { parameters: arg(0, { decoder: "tls-max-version" }) },
        },
      },
    },
    OpenSSL: {
      "*#{set_cipher_list,set_tls13_ciphersuites}": {
        algorithm: arg(0, { decoder: "cipher-string" }),
        onlyIfKnown: true,
      },
      "*#{use_certificate,use_certificate_chain}_file": CERTIFICATE_LOAD,
      "SSL.Context#{load_verify_locations,set_default_verify_paths,load_client_ca}": CERTIFICATE_LOAD,
      "*#use_privatekey_file": KEY_LOAD,
      "*#set_tmp_ecdh": { algorithm: "ecdh", curve: arg("0|curve") },
      "*#load_tmp_dh": { algorithm: "dh", operation: "load" },
    },
    "OpenSSL.crypto": {
      "PKey#generate_key": { algorithm: arg("0|type"), keySize: arg("1|bits"), operation: "keygen" },
      dump_privatekey: { algorithm: arg("2|cipher"), operation: "encrypt", onlyIfKnown: true },
      X509Store: CERTIFICATE_LOAD,
      "X509StoreContext#{verify_certificate,get_verified_chain}": { algorithm: "unknown", ...VERIFY },
      "load_{privatekey,publickey}": KEY_LOAD,
      "load_{certificate,certificate_request,pkcs12,pkcs7_data}": CERTIFICATE_LOAD,
      "{X509,X509Req,NetscapeSPKI}#sign": {
        kind: "certificate",
        algorithm: "unknown",
        components: [arg("1|digest")],
        purpose: "signature",
        operation: "sign",
      },
      "{X509,load_certificate}#digest": { algorithm: arg("0|digest_name"), purpose: "hash" },
      sign: { algorithm: "unknown", components: [arg("2|digest")], purpose: "signature", operation: "sign" },
      verify: { algorithm: "unknown", components: [arg("3|digest")], purpose: "signature", operation: "verify" },
      get_elliptic_curve: { algorithm: "ec", curve: arg("0|name") },
    },
  },
};
