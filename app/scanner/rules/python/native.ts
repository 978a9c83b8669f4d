import { named } from "../idioms";
import { NATIVE_FUNCTIONS } from "../native-bindings";
import { arg, type Library, type Rules } from "../schema";

/** A loaded library can be any object, so only the names that nothing else has are looked for. */
const RULES: Rules = {
  ...Object.fromEntries(
    Object.entries(NATIVE_FUNCTIONS)
      .filter(([name]) => /^[^{*]*_[^*]*$/.test(name))
      .map(([name, rule]) => [`*#${name}`, rule]),
  ),
  ...named("*#EVP_<>", "aes_{128,192,256}_{ecb,cbc,cfb128,ofb,ctr,gcm} md5 sha{1,224,256,384,512}"),
  "*#AES_set_{en,de}crypt_key": { algorithm: "aes", keySize: arg(1) },
  "*#EVP_get_cipherbyname": { algorithm: arg(0), purpose: "encryption" },
  "*#EVP_get_digestbyname": { algorithm: arg(0), purpose: "hash" },
};

export const native: Library = {
  id: "native",
  name: "OpenSSL and libsodium through ctypes or CFFI",
  modules: { "{ctypes,cffi,OpenSSL}": RULES },
};
