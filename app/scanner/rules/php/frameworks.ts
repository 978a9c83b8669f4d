import { hmacOver } from "../client-options";
import { arg, NAME, type Library, type Rule, type Rules } from "../schema";
import { PASSWORD_HASH } from "../services";
import { KEY_LOAD, RANDOM } from "../shapes";

const hash = arg(0, { decoder: "hash" });

/** The component is reached through the application, whose type is not in the scanned source. */
const YII_SECURITY: Rules = {
  "{en,de}cryptBy{Key,Password}": {
    algorithm: "aes",
    mode: "cbc",
    operation: NAME,
    note: "AES-128 unless the security component is given another cipher",
  },
  generatePasswordHash: { algorithm: "bcrypt", operation: "keyderive" },
  // Applications give their own user class a `validatePassword` that takes the password alone.
  validatePassword: { algorithm: "bcrypt", operation: "keyderive", arity: 2 },
  "{hashData,validateData}": {
    algorithm: "hmac",
    defaults: { components: ["sha256"] },
    operation: "tag",
    arity: [2, 3],
  },
  "generateRandom{Key,String}": RANDOM,
  hkdf: { algorithm: "hkdf", components: ["hmac", hash], operation: "keyderive" },
  pbkdf2: { algorithm: "pbkdf2", components: ["hmac", hash], operation: "keyderive" },
};
const onEach = (prefix: string): Rules =>
  Object.fromEntries(Object.entries(YII_SECURITY).map(([names, rule]) => [prefix + names, rule]));
const CONFIGURED_CIPHER: Rule = { algorithm: "unknown", purpose: "encryption", operation: NAME };
const CAKE_CIPHER: Rule = {
  algorithm: "aes",
  keySize: 256,
  mode: "cbc",
  components: ["hmac", "sha256"],
  operation: NAME,
};

export const frameworks: Library = {
  id: "php-frameworks",
  name: ["Yii", "CakePHP", "Drupal", "Nextcloud", "Laminas", "CodeIgniter", "Nette", "SimpleSAMLphp", "PHP-Auth"],
  modules: {
    Yii: onEach("*#"),
    "Yii.app.security": onEach(""),
    "Cake.Utility": {
      "Security.hash": {
        algorithm: arg("1|algorithm", { decoder: "hash", default: "sha1" }),
        purpose: "hash",
        operation: "digest",
      },
      "Security.setHash": { algorithm: hash, purpose: "hash" },
      "Security.{en,de}crypt": CAKE_CIPHER,
      "Security.random{Bytes,String}": RANDOM,
    },
    "OCP.Security": {
      "ICrypto#{en,de}crypt": { algorithm: "aes", mode: "cbc", operation: NAME, needs: "ICrypto" },
      "ICrypto#calculateHMAC": { algorithm: "hmac", operation: "tag" },
      "IHasher#{hash,verify}": { algorithm: "unknown", purpose: "kdf", needs: "IHasher" },
      "ISecureRandom#generate": { ...RANDOM, needs: "ISecureRandom" },
    },
    "{Laminas,Zend}.Crypt": {
      "Password.Bcrypt{,Sha}": { algorithm: "bcrypt" },
      "Hash.compute": { algorithm: hash, purpose: "hash", operation: "digest" },
      "Hmac.compute": hmacOver(arg(1, { decoder: "hash" })),
      "Key.Derivation.Pbkdf2.calc": { algorithm: "pbkdf2", components: ["hmac", hash] },
      "Key.Derivation.Scrypt.calc": { algorithm: "scrypt" },
      "{BlockCipher{,.factory},FileCipher}": { algorithm: "unknown", purpose: "encryption" },
      "{PublicKey.Rsa{,.factory},Hybrid}": { algorithm: "rsa" },
      "PublicKey.DiffieHellman": { algorithm: "dh" },
    },
    // Config\Encryption chooses between OpenSSL and sodium, and the cipher.
    "{CodeIgniter.Encryption.EncrypterInterface,Config.Services.encrypter}": {
      "#{en,de}crypt": CONFIGURED_CIPHER,
    },
    "": {
      "service#{en,de}crypt": { ...CONFIGURED_CIPHER, needs: "encrypter" },
      // CodeIgniter 3 puts each library that it loads on the controller.
      "*#encryption.{en,de}crypt": { ...CONFIGURED_CIPHER, needs: ["BASEPATH", "CI_Controller", "get_instance"] },
      "OC.server.getSecureRandom": RANDOM,
    },
    "Nette.Security": { "Passwords{.,#}{hash,verify}": { ...PASSWORD_HASH, needs: "Passwords" } },
    "SimpleSAML.Utils": {
      "Crypto{.,#}aes{En,De}crypt": { algorithm: "aes", keySize: 256, mode: "cbc", components: ["hmac", "sha256"] },
      "Crypto{.,#}{pwHash,pwValid}": PASSWORD_HASH,
      "Crypto{.,#}load{Private,Public}Key": KEY_LOAD,
    },
    "Delight.Auth": {
      "Auth#{register{,WithUniqueUsername},login{,WithUsername},{change,reconfirm,reset}Password}": {
        ...PASSWORD_HASH,
        needs: "Auth",
      },
      "Auth.createRandomString": RANDOM,
    },
    "Drupal.Component.Utility": {
      "Crypt.hmacBase64": { algorithm: "hmac", components: ["sha256"], operation: "tag" },
      "Crypt.hashBase64": { algorithm: "sha256", operation: "digest" },
      "Crypt.randomBytes{,Base64}": RANDOM,
    },
  },
};
