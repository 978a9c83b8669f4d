import { arg, type Library, type Read } from "../schema";
import { RANDOM, runsKeyTool } from "../shapes";

/** The start of a setting, as in `$6$salt`, chooses the method. */
const method = (from: number): Read => arg(from, { decoder: "crypt-setting" });

export const system: Library = {
  id: "system",
  name: ["C library", "Linux kernel", "libscrypt and reference Argon2"],
  modules: {
    "": {
      "{getrandom,getentropy,arc4random{,_buf,_uniform}}": RANDOM,
      "{system,popen,std.system}": runsKeyTool("0"),
      "get_random_bytes{,_wait}": { ...RANDOM, arity: 2, needs: "linux" },
      "{open,fopen,std.{fopen,ifstream},ifstream}": {
        ...RANDOM,
        when: { from: "0", is: ["/dev/urandom", "/dev/random"] },
        needs: "urandom",
      },
      crypt: { algorithm: "crypt", parameters: method(1), arity: 2 },
      "crypt_{r,rn,ra}": { algorithm: "crypt", parameters: method(1) },
      "crypt_gensalt{,_rn,_ra}": { algorithm: method(0), part: true },
      "crypto_alloc_{shash,ahash,aead,{,sync_,l}skcipher,cipher,akcipher,kpp,sig}": {
        algorithm: arg(0, { strip: "^(rfc\\d+|pkcs1pad|authenc)\\(|-nist" }),
        onlyIfKnown: true,
      },
      "libscrypt_{scrypt,hash,check}": { algorithm: "scrypt", operation: "keyderive" },
      "argon2{_hash,{i,d,id}_hash_{raw,encoded},{,i,d,id}_{verify,ctx}}": {
        algorithm: "argon2",
        operation: "keyderive",
      },
    },
  },
};
