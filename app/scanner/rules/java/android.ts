import { arg, type Library, type Rule } from "../schema";
import { CERTIFICATE_LOAD, KEY_LOAD } from "../shapes";
import { TLS_CONTEXT } from "./shared";

const keySpecification: Rule = {
  part: true,
  then: {
    setKeySize: { keySize: arg(0) },
    setAlgorithmParameterSpec: { parameters: arg(0) },
    setBlockModes: { mode: arg("*", { strip: "BLOCK_" }) },
  },
};
const scheme = (mode: string): Rule => ({ algorithm: "aes", keySize: 256, mode, reference: true });
/** An empty password opens a plain database. */
const sqlCipher = (password: number): Rule => ({
  algorithm: "aes",
  keySize: 256,
  mode: "cbc",
  when: { from: String(password), is: ["$present"], isNot: [""] },
});
const masterKey: Rule = { algorithm: "aes", keySize: 256, mode: "gcm", operation: "keygen" };

export const android: Library = {
  id: "android",
  name: ["Android Keystore", "Jetpack Security", "SQLCipher", "Realm"],
  modules: {
    "android.security": {
      "{keystore.KeyGenParameterSpec,KeyPairGeneratorSpec}.Builder": keySpecification,
      "keystore.KeyProperties.BLOCK_MODE_{CBC,CTR,ECB,GCM}": { part: true },
      "KeyChain.getPrivateKey": KEY_LOAD,
      "KeyChain.getCertificateChain": CERTIFICATE_LOAD,
    },
    "net.{sqlcipher.database,zetetic.database.sqlcipher}": {
      "Support{,OpenHelper}Factory": sqlCipher(0),
      "SQLiteDatabase.open{,OrCreate}Database": sqlCipher(1),
    },
    "io.realm": { "*#encryptionKey": { algorithm: "aes", keySize: 256, arity: 1, needs: "RealmConfiguration" } },
    "android.net": { "SSLCertificateSocketFactory{,.getDefault,.getInsecure}": TLS_CONTEXT },
    "androidx.security.crypto": {
      "{MasterKey,MasterKey.Builder,MasterKeys.getOrCreate}": masterKey,
      "EncryptedSharedPreferences.PrefKeyEncryptionScheme.AES256_SIV": scheme("siv"),
      "EncryptedSharedPreferences.PrefValueEncryptionScheme.AES256_GCM": scheme("gcm"),
      "EncryptedFile.FileEncryptionScheme.AES256_GCM_HKDF_4KB": { ...scheme("gcm"), components: ["hkdf", "sha256"] },
    },
  },
};
