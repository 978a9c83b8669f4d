import type { Crypto } from "~/contracts/finding";

const over = (hash: string): Crypto => ({ algorithm: "crypt", components: [hash] });

const METHODS: [prefix: RegExp, Crypto][] = [
  [/^\$(1|apr1)\$/, over("md5")],
  [/^\$2[abxy]?\$/, { algorithm: "bcrypt" }],
  [/^\$3\$/, over("md4")],
  [/^\$5\$/, over("sha256")],
  [/^\$6\$/, over("sha512")],
  [/^\$7\$/, { algorithm: "scrypt" }],
  [/^\$y\$/, { algorithm: "yescrypt" }],
  [/^[./\dA-Za-z]{2}$/, over("des")],
];

/** The setting that crypt(3) takes, by the prefixes of crypt(5). Two characters of salt mean DES. */
export function decodeCryptSetting(text: string): Crypto[] {
  return METHODS.filter(([prefix]) => prefix.test(text)).map(([, crypto]) => crypto);
}
