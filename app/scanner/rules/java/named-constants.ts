import { byName } from "../named-functions";
import { arg, NAME, type Library, type Rule } from "../schema";
import { jose, JOSE_SIGNATURES } from "./shared";

const OWNERS = "{{digest,hash,hashing}algorithm{,s},{,default}checksumalgorithm,hashtype,digesttype}";
const CIPHERS = "{AES,Aes,RSA,Rsa,DES}";
const CONSTANT: Rule = { reference: true, inAnyLibrary: true, note: "Recognised by the constant's name alone" };

export const namedConstants: Library = {
  id: "named-constants",
  name: "Any other library's constant or function that is named for its algorithm",
  modules: {
    "": {
      "*#{md5,sha1,sha256,sha512}{Hex,String,Hash}": byName({
        algorithm: arg("$name", { strip: "(Hex|String|Hash)$" }),
      }),
      "*#encrypt{MD5,SHA1,SHA256,SHA512,HmacMD5,HmacSHA1,HmacSHA256}{,ToString}": byName({
        algorithm: arg("$name", { strip: "^encrypt|ToString$" }),
      }),
      [`*#{{en,de}crypt{,By,With}${CIPHERS},{aes,rsa}{En,De}crypt}`]: byName({
        algorithm: arg("$name", { strip: "^(en|de)crypt(By|With)?|(En|De)crypt$" }),
        operation: NAME,
      }),
      [`*#${OWNERS}.{MD5,SHA{,_}{1,224,256,384,512},SHA3_{256,384,512},RIPEMD160}`]: { algorithm: NAME, ...CONSTANT },
      [`*#{signature,jws,jwt,cose}algorithm.${JOSE_SIGNATURES}`]: { algorithm: jose("$name"), ...CONSTANT },
      "*#{encryption,cipher}algorithm.{AES{,128,256,_128,_256},RC4,DES}": { algorithm: NAME, ...CONSTANT },
    },
  },
};
