import { SIGN, VERIFY } from "../idioms";
import { arg, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD, keyLoad } from "../shapes";

const LOADERS = "{,.from_private_key,.from_private_key_file}";
const choices = (from: string): Rule => ({ algorithm: arg(from, { decoder: "ssh" }), onlyIfKnown: true });

export const paramiko: Library = {
  id: "paramiko",
  name: "Paramiko",
  modules: {
    paramiko: {
      "{,client.}SSHClient": { algorithm: "ssh" },
      "{,transport.}{Transport,ServiceRequestingTransport}": { algorithm: "ssh" },
      "{,rsakey.}RSAKey.generate": {
        algorithm: "rsa",
        keySize: arg("0|bits"),
        purpose: "signature",
        operation: "keygen",
      },
      "{,dsskey.}DSSKey.generate": { algorithm: "dsa", keySize: arg("0|bits", { default: 1024 }), operation: "keygen" },
      "{,ecdsakey.}ECDSAKey.generate": {
        algorithm: "ecdsa",
        curve: arg("2|bits|0|curve", { default: "P-256", map: { 256: "P-256", 384: "P-384", 521: "P-521" } }),
        operation: "keygen",
      },
      [`{,rsakey.}RSAKey${LOADERS}`]: { ...keyLoad("rsa"), purpose: "signature" },
      [`{,dsskey.}DSSKey${LOADERS}`]: keyLoad("dsa"),
      [`{,ecdsakey.}ECDSAKey${LOADERS}`]: keyLoad("ecdsa"),
      [`{,ed25519key.}Ed25519Key${LOADERS}`]: keyLoad("ed25519"),
      "{,pkey.}PKey.from_{path,type_string}": KEY_LOAD,
      "{,pkey.}PKey.from_private_key{,_file}": KEY_LOAD,
      "*#load_certificate": { ...CERTIFICATE_LOAD, arity: 1 },
      "*#get_fingerprint": { algorithm: "md5", operation: "digest", arity: 0 },
      "*#sign_ssh_data": { algorithm: arg("1|algorithm", { decoder: "ssh" }), ...SIGN },
      "*#verify_ssh_sig": { algorithm: "unknown", ...VERIFY },
      "{,transport.}Transport.load_server_moduli": { algorithm: "dh", operation: "load" },
      // The setters of SecurityOptions, and the class attributes that projects override.
      "*#{kex,ciphers,digests,key_types,_preferred_kex,_preferred_ciphers,_preferred_macs,_preferred_keys}":
        choices("0"),
    },
  },
};
