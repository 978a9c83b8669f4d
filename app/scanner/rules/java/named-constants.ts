import { byName } from "../named-functions";
import { arg, NAME, type Library } from "../schema";

const OWNERS = "{digest,hash,hashing}algorithm{,s}";

export const namedConstants: Library = {
  id: "named-constants",
  name: "Any other library's constant or function that is named for a hash",
  modules: {
    "": {
      "*#{md5,sha1,sha256,sha512}{Hex,String,Hash}": byName({
        algorithm: arg("$name", { strip: "(Hex|String|Hash)$" }),
      }),
      "*#encrypt{MD5,SHA1,SHA256,SHA512,HmacMD5,HmacSHA1,HmacSHA256}{,ToString}": byName({
        algorithm: arg("$name", { strip: "^encrypt|ToString$" }),
      }),
      [`*#${OWNERS}.{MD5,SHA{,_}{1,224,256,384,512},SHA3_{256,384,512},RIPEMD160}`]: {
        algorithm: NAME,
        reference: true,
        inAnyLibrary: true,
        note: "Recognised by the constant's name alone",
      },
    },
  },
};
