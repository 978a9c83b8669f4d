import { arg, type Library, type Rule } from "../schema";
import { KEY_LOAD, keyLoad } from "../shapes";

const SIGNATURE: Rule = { algorithm: "unknown", purpose: "signature" };
const ENCRYPTION: Rule = { algorithm: "unknown", purpose: "encryption" };

export const openpgp: Library = {
  id: "openpgp",
  name: ["python-gnupg", "GPGME", "PGPy", "pysequoia", "pyrage"],
  modules: {
    gnupg: {
      "GPG#gen_key_input": {
        algorithm: arg("key_type", { default: "RSA" }),
        keySize: arg("key_length"),
        operation: "keygen",
      },
      "GPG#{import_keys,import_keys_file,recv_keys}": KEY_LOAD,
      "GPG#{encrypt,decrypt}{,_file}": ENCRYPTION,
      "GPG#{sign,sign_file,verify,verify_file,verify_data}": SIGNATURE,
    },
    gpg: {
      "Context#{encrypt,decrypt}": ENCRYPTION,
      "Context#{sign,verify}": SIGNATURE,
      "Context#key_import": KEY_LOAD,
    },
    pgpy: {
      "PGPKey.new": { algorithm: arg(0, { strip: "EncryptOrSign" }), keySize: arg(1), operation: "keygen" },
      "PGPKey.from_{file,blob}": KEY_LOAD,
      "PGPKey#parse": KEY_LOAD,
      "PGPKey#{encrypt,decrypt}": ENCRYPTION,
      "PGPKey#{sign,verify}": SIGNATURE,
    },
    pysequoia: {
      "Cert.{from,split}_{file,bytes}": KEY_LOAD,
      "Cert.generate": { ...KEY_LOAD, operation: "keygen" },
      "{sign,verify}": SIGNATURE,
      "{encrypt,decrypt}": ENCRYPTION,
    },
    pyrage: {
      "x25519.Identity.generate": { algorithm: "x25519", operation: "keygen" },
      "x25519.{Identity,Recipient}.from_str": keyLoad("x25519"),
    },
  },
};
