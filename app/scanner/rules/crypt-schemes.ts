/** By the digit that starts a salt for crypt(3). `open` is a salt that the source does not show. */
export const CRYPT_SCHEMES = {
  open: { algorithm: "crypt" },
  1: { algorithm: "crypt", components: ["md5"] },
  2: { algorithm: "bcrypt" },
  5: { algorithm: "crypt", components: ["sha256"] },
  6: { algorithm: "crypt", components: ["sha512"] },
};
