import type { Settled } from "../schema";

export const over = (algorithm: string, inner: string): Settled => ({ algorithm, components: [inner], purpose: "kdf" });

/** By the handler's name, without a prefix that only names the storage format. */
const HANDLERS: Record<string, Settled> = {
  bcrypt: { algorithm: "bcrypt" },
  bcrypt_sha256: over("bcrypt", "sha256"),
  argon2: { algorithm: "argon2" },
  scrypt: { algorithm: "scrypt" },
  pbkdf2_sha1: over("pbkdf2", "sha1"),
  pbkdf2_sha256: over("pbkdf2", "sha256"),
  pbkdf2_sha512: over("pbkdf2", "sha512"),
  sha1_crypt: over("crypt", "sha1"),
  sha256_crypt: over("crypt", "sha256"),
  sha512_crypt: over("crypt", "sha512"),
  md5_crypt: over("crypt", "md5"),
  des_crypt: over("crypt", "des"),
  bsdi_crypt: over("crypt", "des"),
  sun_md5_crypt: over("crypt", "md5"),
  bigcrypt: over("crypt", "des"),
  crypt16: over("crypt", "des"),
  htdigest: { algorithm: "md5" },
  ...Object.fromEntries(["atlassian", "cta", "dlitz"].map((name) => [`${name}_pbkdf2_sha1`, over("pbkdf2", "sha1")])),
  ...Object.fromEntries(["cisco_pix", "cisco_asa"].map((name) => [name, { algorithm: "md5" }])),
  ...Object.fromEntries(["mysql323", "cisco_type7"].map((name) => [name, { algorithm: "unknown" }])),
  fshp: { algorithm: "pbkdf1" },
  scram: { algorithm: "pbkdf2" },
  bsd_nthash: { algorithm: "md4" },
  msdcc2: { algorithm: "pbkdf2", components: ["sha1", "md4"], purpose: "kdf" },
  msdcc: { algorithm: "md4" },
  oracle10: { algorithm: "des" },
  ...Object.fromEntries(["oracle11", "mssql2000", "mssql2005"].map((name) => [name, { algorithm: "sha1" }])),
  phpass: over("crypt", "md5"),
  nthash: { algorithm: "md4" },
  lmhash: { algorithm: "des" },
  mysql41: { algorithm: "sha1" },
  ...Object.fromEntries(["md4", "md5", "sha1", "sha256", "sha512"].map((algorithm) => [algorithm, { algorithm }])),
};
const FORMATS = [
  "",
  "django_",
  "ldap_",
  "ldap_hex_",
  "ldap_salted_",
  "django_salted_",
  "hex_",
  "apr_",
  "postgres_",
  "grub_",
];
export const SCHEMES = Object.fromEntries(
  FORMATS.flatMap((format) => Object.entries(HANDLERS).map(([name, crypto]) => [format + name, crypto])),
);
