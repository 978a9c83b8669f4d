import { ENCRYPT } from "../idioms";
import { arg, type Library } from "../schema";
import { KEY_LOAD } from "../shapes";

export const openpgp: Library = {
  id: "openpgp",
  name: ["OpenPGP.js", "nodemailer-openpgp"],
  modules: {
    "nodemailer-openpgp": { openpgpEncrypt: { algorithm: "unknown", ...ENCRYPT } },
    openpgp: {
      generateKey: {
        algorithm: arg("0.type", { default: "ecc" }),
        keySize: arg("0.rsaBits"),
        curve: arg("0.curve"),
        operation: "keygen",
      },
      "{read{,Private}Key{,s},key.readArmored}": KEY_LOAD,
      "{encrypt,decrypt}": { algorithm: "unknown", purpose: "encryption", operation: arg("$name") },
      "{en,de}cryptKey": { algorithm: "unknown", purpose: "encryption", operation: arg("$name") },
      "{sign,verify}": { algorithm: "unknown", purpose: "signature", operation: arg("$name") },
    },
  },
};
