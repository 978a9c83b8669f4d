import { SIGN } from "../idioms";
import { pdfCiphers } from "../pdf-encryption";
import { arg, type Library, type Rule } from "../schema";

const signature = (hash: string): Rule => ({
  algorithm: "unknown",
  components: arg(hash, { decoder: "hash" }),
  ...SIGN,
});
const KEY_LENGTHS = { 40: "RC4-40", 128: "RC4-128", 256: "AES-256" };

export const pdf: Library = {
  id: "pdf",
  name: ["iText", "OpenPDF and PDFBox"],
  modules: {
    "{com.itextpdf,com.lowagie,org.openpdf}.text.pdf": {
      ...pdfCiphers("PdfWriter"),
      "{,security.}PdfPKCS7": { ...signature("2|3"), arity: 6 },
      "security.PrivateKeySignature": signature("1"),
    },
    "com.itextpdf": {
      ...pdfCiphers("kernel.pdf.EncryptionConstants"),
      "signatures.PrivateKeySignature": signature("1"),
    },
    "org.apache.pdfbox.pdmodel.encryption": {
      "{Standard,PublicKey}ProtectionPolicy": {
        purpose: "encryption",
        then: {
          setEncryptionKeyLength: { algorithm: arg(0, { map: KEY_LENGTHS }) },
          setPreferAES: { algorithm: "aes", when: { from: "0", is: [true] } },
        },
      },
    },
  },
};
