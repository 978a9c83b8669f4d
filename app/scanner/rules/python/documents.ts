import { DECRYPT } from "../idioms";
import { arg, type Library } from "../schema";
import { CHECK, ISSUE } from "../services";
import { KEY_LOAD } from "../shapes";

const REVISIONS = { 2: "RC4-40", 3: "RC4-128", 4: "AES-128-CBC", 5: "AES-256-CBC", 6: "AES-256-CBC" };
const CIPHERS = { "AES-128": "AES-128-CBC", "AES-256": "AES-256-CBC", "AES-256-R5": "AES-256-CBC" };

export const documents: Library = {
  id: "documents",
  name: ["pypdf", "pikepdf", "msoffcrypto-tool", "pyHanko", "pyzipper"],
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
    "pyhanko.sign": {
      "{signers.,}SimpleSigner.load{,_pkcs12}": KEY_LOAD,
      "{signers.,}{{,async_}sign_pdf,PdfSigner}": ISSUE,
      "validation.validate_{pdf_{signature,timestamp,ltv_signature},cms_signature,detached_cms}": CHECK,
    },
    pyzipper: { WZ_AES: { algorithm: "aes", mode: "ctr", reference: true } },
    msoffcrypto: { "OfficeFile#decrypt": { algorithm: "unknown", ...DECRYPT } },
  },
};
