import { arg, type Library, type Rule } from "../schema";

const derives = (algorithm: string): Rule => ({ algorithm, operation: "keyderive" });

export const passwordHashing: Library = {
  id: "password-hashing",
  name: ["jBCrypt", "at.favre bcrypt", "argon2-jvm", "Argon2Kt", "scrypt", "Password4j and Quarkus"],
  modules: {
    "{org.mindrot,org.mindrot.jbcrypt}": { "BCrypt.{hashpw,checkpw}": derives("bcrypt") },
    "at.favre.lib.crypto.bcrypt": { "BCrypt.{withDefaults,with,verifyer}": derives("bcrypt") },
    "io.quarkus.elytron.security.common": { "BcryptUtil.{bcryptHash,matches}": derives("bcrypt") },
    "de.mkammerer.argon2": { "Argon2Factory.{create,createAdvanced}": derives("argon2") },
    "com.lambdapioneer.argon2kt": { "Argon2Kt#{hash,verify}": derives("argon2") },
    "org.signal.argon2": { "Argon2.{Builder,verify}": derives("argon2") },
    "com.lambdaworks.crypto": { "{SCrypt.scrypt,SCryptUtil.{scrypt,check}}": derives("scrypt") },
    "com.password4j": {
      "*#with{Bcrypt,BCrypt,Scrypt,SCrypt,Argon2,PBKDF2,CompressedPBKDF2}": {
        algorithm: arg("$name", { strip: "Compressed" }),
        operation: "keyderive",
      },
      "{Bcrypt,Scrypt,Argon2}Function.getInstance{,FromHash}": {
        algorithm: arg("$owner", { strip: "Function" }),
        operation: "keyderive",
      },
      "MessageDigestFunction.getInstance": { algorithm: arg(0), purpose: "kdf" },
      "{,Compressed}PBKDF2Function.getInstance": { ...derives("pbkdf2"), components: ["hmac", arg(0)] },
    },
  },
};

const fixed = (name: string): Rule => ({ algorithm: arg(0, { default: name }) });
const configurable = (defaults: Rule["defaults"]): Rule => ({
  then: { setAlgorithm: { algorithm: arg(0) }, setConfig: { algorithm: arg(0) } },
  defaults,
});
const configuration = (defaults: Rule["defaults"]): Rule => ({
  part: true,
  then: { setAlgorithm: { algorithm: arg(0) }, "setAlgorithm{Env,SysProperty}Name": { algorithm: "unknown" } },
  defaults,
});
const DEFAULT_CIPHER = { algorithm: "des", mode: "cbc", components: ["md5"] };
const DEFAULT_DIGEST = { algorithm: "md5" };
const KINDS = "{text.%Text,binary.%Binary,numeric.%DecimalNumber,numeric.%IntegerNumber}Encryptor";

export const jasypt: Library = {
  id: "jasypt",
  name: "Jasypt",
  modules: {
    "org.jasypt": {
      "encryption.pbe.{Standard,Pooled}PBE{String,Byte,BigDecimal,BigInteger}Encryptor": configurable(DEFAULT_CIPHER),
      "{digest.{Standard,Pooled}{String,Byte}Digester,util.password.ConfigurablePasswordEncryptor}":
        configurable(DEFAULT_DIGEST),
      "util.digest.Digester": { ...configurable(DEFAULT_DIGEST), algorithm: arg(0) },
      "encryption.pbe.config.{Simple,Environment}{,String}PBEConfig": configuration(DEFAULT_CIPHER),
      "digest.config.{Simple,Environment}{,String}DigesterConfig": configuration(DEFAULT_DIGEST),
    },
    "org.jasypt.util": {
      [KINDS.replaceAll("%", "Basic")]: fixed("PBEWithMD5AndDES"),
      [KINDS.replaceAll("%", "Strong")]: fixed("PBEWithMD5AndTripleDES"),
      [KINDS.replaceAll("%", "AES256")]: fixed("PBEWithHMACSHA512AndAES_256"),
      "password.BasicPasswordEncryptor": { algorithm: "md5", purpose: "kdf" },
      "password.rfc2307.RFC2307{,S}MD5PasswordEncryptor": { algorithm: "md5", purpose: "kdf" },
      "password.rfc2307.RFC2307{,S}SHAPasswordEncryptor": { algorithm: "sha1", purpose: "kdf" },
      "password.StrongPasswordEncryptor": { algorithm: "sha256", purpose: "kdf" },
    },
  },
};
