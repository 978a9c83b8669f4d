import { NAME, type Library, type Rule, type Rules } from "./schema";

const HASHES = ["md4", "md5", "sha1", "sha224", "sha256", "sha384", "sha512", "ripemd160", "blake3"];
export const byName = (rule: Rule): Rule => ({
  ...rule,
  inAnyLibrary: true,
  note: "Recognised by the function's name alone",
});

/** Functions of a module or class that is named for its algorithm. */
export function verbs(owners: string[], names: string, rule?: Rule): Rules {
  return Object.fromEntries(owners.map((algorithm) => [`*#${algorithm}.{${names}}`, byName({ algorithm, ...rule })]));
}

const RULES: Rules = {
  ...Object.fromEntries(
    HASHES.flatMap((algorithm) => {
      const spellings = `{${algorithm},${algorithm.toUpperCase()},${algorithm.replace(/^./, (first) => first.toUpperCase())}}`;
      return [
        [`*#${spellings}{,Hex,Sync,_hex}`, byName({ algorithm })],
        [`*#{hex,b64}_${algorithm}`, byName({ algorithm })],
        [`*#{hmac,hmac_,Hmac,hex_hmac_,b64_hmac_}${spellings}`, byName({ algorithm: "hmac", components: [algorithm] })],
      ];
    }),
  ),
  "*#keccak{256,_256}": byName({ algorithm: "keccak", parameterSet: "256" }),
  "*#blake2{b,s}{,_256}": byName({ algorithm: "blake2" }),
  "*#{pbkdf2{,Sync,_hmac},PBKDF2}": byName({ algorithm: "pbkdf2" }),
  "*#{hkdf,HKDF}": byName({ algorithm: "hkdf" }),
  "*#{scrypt,argon2{i,d,id}}": byName({ algorithm: NAME }),
  // A lower-case `aes` is more often a plot's aesthetics.
  "*#{AES{,GCM,CCM},AES{128,256}_{GCM,CBC,CTR,OCB},RC4,ARC4,Blowfish,TripleDES}": byName({ algorithm: NAME }),
  "*#{{,X}ChaCha20Poly1305,ChaCha20Poly1305Reusable,CHACHA20_POLY1305}": byName({
    algorithm: "chacha20",
    components: ["poly1305"],
    keySize: 256,
  }),
  ...verbs(HASHES, "hash,hashSync,hex,create,new"),
  ...verbs(["pbkdf2", "scrypt", "bcrypt", "argon2"], "hash,hashSync,verify,compare,compareSync,derive"),
  ...verbs(["aes", "rc4", "blowfish", "chacha20", "sm4"], "encrypt,decrypt", { operation: NAME }),
  ...verbs(["rsa", "sm2"], "encrypt,decrypt", { purpose: "key-establishment", operation: NAME }),
  ...verbs(["rsa", "ecdsa", "ed25519", "ed448", "sm2"], "sign,verify", { purpose: "signature", operation: NAME }),
  ...verbs(["rsa", "ecdsa", "ed25519", "x25519"], "generateKeyPair,generateKeyPairFromSeed,create_keypair", {
    operation: "keygen",
  }),
  ...verbs(["x25519"], "sharedKey,getSharedSecret"),
};

/** Python and JavaScript have more small packages than rules could list, and they name a function for its algorithm. */
export const namedFunctions: Library = {
  id: "named-functions",
  name: ["Any other library's function", "class or module that is named for its algorithm"],
  modules: { "": RULES },
};
