import { arg, type Library, type Rule } from "../schema";

const AES_256_CBC: Rule = { algorithm: "aes", keySize: 256, mode: "cbc" };

export const storedData: Library = {
  id: "stored-data",
  name: [
    "typeorm-encrypted",
    "prisma-field-encryption",
    "mongoose-encryption",
    "mongoose-field-encryption",
    "redux-persist-transform-encrypt",
    "archiver-zip-encrypted",
  ],
  modules: {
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
