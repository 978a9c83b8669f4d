import { DECRYPT } from "../idioms";
import { arg, type Library } from "../schema";

const REVISIONS = { 2: "RC4-40", 3: "RC4-128", 4: "AES-128-CBC", 5: "AES-256-CBC", 6: "AES-256-CBC" };
const CIPHERS = { "AES-128": "AES-128-CBC", "AES-256": "AES-256-CBC", "AES-256-R5": "AES-256-CBC" };

export const documents: Library = {
  id: "documents",
  name: ["pypdf", "pikepdf", "msoffcrypto-tool"],
  modules: {
    "{pypdf,PyPDF2,PyPDF4}": {
      "Pdf{,File}Writer#encrypt": {
        algorithm: arg("algorithm", { default: "RC4", map: CIPHERS }),
        operation: "encrypt",
      },
      "Pdf{,File}Reader#decrypt": { algorithm: "unknown", ...DECRYPT },
    },
    pikepdf: {
      Encryption: [
        { algorithm: arg("R", { default: 6, map: REVISIONS }), when: { from: "aes", is: ["$absent", true] } },
        { algorithm: "rc4", when: { from: "aes", is: [false] } },
      ],
    },
    msoffcrypto: { "OfficeFile#decrypt": { algorithm: "unknown", ...DECRYPT } },
  },
};
