import { arg, type Library, type Rule, type Rules } from "../schema";
import { RANDOM } from "../shapes";
import { FORMATS, HANDLERS, over, SCHEMES } from "./password-schemes";

const handlerRules: Rules = Object.fromEntries(
  Object.entries(HANDLERS).map(([name, crypto]) => [
    `{${FORMATS.join(",")}}${name}.{hash,encrypt,verify,using,genhash}`,
    crypto,
  ]),
);

const scheme = (from: string): Rule => ({
  algorithm: arg(from, { map: { ...SCHEMES, plaintext: null, unix_disabled: null } }),
  purpose: "kdf",
});

export const passlib: Library = {
  id: "passlib",
  name: "Passlib",
  modules: {
    "passlib.{hash,handlers.{pbkdf2,sha2_crypt,md5_crypt,des_crypt,bcrypt,argon2,scrypt,django,digests,ldap_digests}}":
      handlerRules,
    passlib: {
      // A context verifies every scheme that it lists, whichever it hashes with.
      "context.{CryptContext,LazyCryptContext}": [
        { ...scheme("0|schemes"), when: { from: "0|schemes", is: ["$present"] } },
        { ...scheme("default"), onlyIfKnown: true },
        { ...scheme("default"), when: { from: "0|schemes|default", is: ["$absent"] } },
      ],
      "apps.custom_app_context.{hash,encrypt,verify,verify_and_update}": over("crypt", "sha512"),
      "context.CryptContext.from_{path,string}": { algorithm: "unknown", purpose: "kdf" },
      "registry.get_crypt_handler": scheme("0|name"),
      "pwd.gen{word,phrase}": RANDOM,
      "totp.TOTP": { algorithm: "hmac", components: [arg("alg", { default: "sha1" })] },
      "apache.HtdigestFile": { algorithm: "md5", purpose: "kdf" },
      "apache.HtpasswdFile": { algorithm: arg("default_scheme", { map: SCHEMES }), purpose: "kdf" },
      "crypto.digest.pbkdf2_hmac": { algorithm: "pbkdf2", components: [arg("0|digest")] },
      "crypto.digest.pbkdf1": { algorithm: "pbkdf1", components: [arg("0|digest")] },
      "crypto.digest.compile_hmac": { algorithm: "hmac", components: [arg("0|digest")] },
      "utils.pbkdf2.pbkdf2": { algorithm: "pbkdf2", components: [arg("4|prf", { default: "sha1", strip: "^hmac-" })] },
      "utils.pbkdf2.pbkdf1": { algorithm: "pbkdf1", components: [arg("4|hash", { default: "sha1" })] },
      "utils.getrand{bytes,str}": { ...RANDOM, when: { from: "0", is: ["rng"] } },
      // Each of these accepts several schemes, and most hash with the host's or the version's own.
      "{apps.{django{,10,14,16,110,21},ldap{,_nocrypt},mysql{,3,4},phpass,phpbb3,roundup},hosts.{host,linux,freebsd,openbsd,netbsd}}_context.{hash,encrypt,verify,verify_and_update}":
        { algorithm: "unknown", purpose: "kdf" },
      "apps.postgres_context.{hash,encrypt,verify}": { algorithm: "md5", purpose: "kdf" },
      "totp.TOTP.new": { algorithm: "hmac", components: [arg("alg", { default: "sha1" })] },
      "totp.TOTP.{verify,from_{source,uri,json,dict}}": { algorithm: "hmac" },
      "totp.generate_secret": RANDOM,
    },
  },
};
