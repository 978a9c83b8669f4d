import { arg, type Library, type Rule } from "../schema";

const AES_256_CBC: Rule = { algorithm: "aes", keySize: 256, mode: "cbc" };

/** In PDFKit, the format's version chooses the cipher. */
const PDF_CIPHERS = {
  "1.3": { algorithm: "rc4", keySize: 40 },
  "1.4": { algorithm: "rc4", keySize: 128 },
  "1.5": { algorithm: "rc4", keySize: 128 },
  "1.6": { algorithm: "aes", keySize: 128, mode: "cbc" },
  "1.7": { algorithm: "aes", keySize: 128, mode: "cbc" },
  "1.7ext3": { algorithm: "aes", keySize: 256, mode: "cbc" },
};

export const storedData: Library = {
  id: "stored-data",
  name: [
    "typeorm-encrypted",
    "prisma-field-encryption",
    "mongoose-encryption",
    "mongoose-field-encryption",
    "redux-persist-transform-encrypt",
    "archiver-zip-encrypted",
    "PDFKit",
  ],
  modules: {
    pdfkit: {
      "": ["userPassword", "ownerPassword"].map((option, index) => ({
        algorithm: arg("0.pdfVersion", { default: "1.3", map: PDF_CIPHERS }),
        when: { from: `0.${option}`, is: ["$present"] },
        needs: option,
        ...(index > 0 && { unlessFileHas: "userPassword" }),
      })),
    },
    "typeorm-encrypted": { "{,JSON}EncryptionTransformer": { algorithm: arg("0.algorithm"), purpose: "encryption" } },
    "prisma-field-encryption": { "fieldEncryption{Extension,Middleware}": { ...AES_256_CBC, mode: "gcm" } },
    "mongoose-encryption": {
      "*#plugin": { ...AES_256_CBC, components: ["hmac", "sha512"], when: { from: "0", is: ["mongoose-encryption"] } },
    },
    "mongoose-field-encryption": {
      "*#plugin": { ...AES_256_CBC, when: { from: "0", is: ["fieldEncryption"] } },
      "{en,de}crypt": AES_256_CBC,
    },
    "redux-persist-transform-encrypt": { encryptTransform: { algorithm: "aes", mode: "cbc" } },
    archiver: {
      "{,create}": {
        algorithm: arg("1.encryptionMethod", { map: { aes256: "AES-256-CTR", zip20: { algorithm: "unknown" } } }),
        purpose: "encryption",
        when: { from: "1.encryptionMethod", is: ["$present"] },
        needs: "encryptionMethod",
      },
    },
  },
};
