import { arg, type Library, type Rule, type Rules } from "../schema";
import { RANDOM } from "../shapes";
import { expand } from "../table";
import { over, SCHEMES } from "./password-schemes";

/** Each is also in `passlib.hash`. */
const HANDLERS_BY_MODULE = {
  argon2: "argon2",
  bcrypt: "bcrypt{,_sha256}",
  cisco: "cisco_{pix,asa,type7}",
  des_crypt: "{bigcrypt,bsdi_crypt,crypt16,des_crypt}",
  digests: "{hex_{md4,md5,sha1,sha256,sha512},htdigest}",
  django: "django_{argon2,bcrypt{,_sha256},pbkdf2_sha{1,256},salted_{md5,sha1},des_crypt}",
  fshp: "fshp",
  ldap_digests: "ldap_{md5,sha1,salted_{md5,sha1,sha256,sha512},bcrypt,{des,bsdi,md5,sha1,sha256,sha512}_crypt}",
  md5_crypt: "{,apr_}md5_crypt",
  mssql: "mssql{2000,2005}",
  mysql: "mysql{323,41}",
  oracle: "oracle{10,11}",
  pbkdf2: "{{,ldap_}pbkdf2_sha{1,256,512},{atlassian,cta,dlitz}_pbkdf2_sha1,grub_pbkdf2_sha512}",
  phpass: "phpass",
  postgres: "postgres_md5",
  roundup: "ldap_hex_{md5,sha1}",
  scram: "scram",
  scrypt: "scrypt",
  sha1_crypt: "sha1_crypt",
  sha2_crypt: "sha{256,512}_crypt",
  sun_md5_crypt: "sun_md5_crypt",
  windows: "{bsd_nthash,lmhash,msdcc,msdcc2,nthash}",
};

const handlerRules = (names: string): Rules =>
  Object.fromEntries(
    expand(names).map((name) => [
      `${name}.{hash,encrypt,verify,using,genhash}`,
      SCHEMES[name] ?? { algorithm: "unknown" },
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
    ...Object.fromEntries(
      Object.entries(HANDLERS_BY_MODULE).map(([module, names]) => [
        `passlib.{hash,handlers.${module}}`,
        handlerRules(names),
      ]),
    ),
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
