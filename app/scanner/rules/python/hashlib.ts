import { arg, NAME, type Library, type Rule } from "../schema";
import { digestLength, outputLength } from "../shapes";

const NOT_FOR_SECURITY = arg("usedforsecurity", { map: { false: { notForSecurity: true } } });
const SQUEEZED: Rule["then"] = { "{,hex}digest": { parameters: outputLength("0|length"), arity: 1 } };
const hash = (from: string): Rule["components"] => [arg(from, { decoder: "hash" })];

export const hashlib: Library = {
  id: "hashlib",
  name: "hashlib",
  modules: {
    "{hashlib,_hashlib}": {
      "{md5,sha1,sha224,sha384,sha512,sha3_224,sha3_256,sha3_384,sha3_512,shake_128}": {
        algorithm: NAME,
        parameters: NOT_FOR_SECURITY,
        reference: true,
      },
      shake_256: { algorithm: NAME, parameters: NOT_FOR_SECURITY, reference: true, then: SQUEEZED },
      // Its digest is often used as a cipher key.
      sha256: { algorithm: "sha256", parameters: NOT_FOR_SECURITY, bytes: 32, reference: true },
      "blake2{b,s}": { algorithm: NAME, parameters: [NOT_FOR_SECURITY, digestLength("digest_size")], reference: true },
      new: {
        algorithm: arg("0|name", { decoder: "hash", rejects: "^(blake3|xxh|crc|adler)" }),
        purpose: "hash",
        parameters: NOT_FOR_SECURITY,
        then: SQUEEZED,
      },
      file_digest: { algorithm: arg("1", { decoder: "hash" }), purpose: "hash" },
      "?": { algorithm: "unknown", purpose: "hash" },
      pbkdf2_hmac: { algorithm: "pbkdf2", components: hash("0|hash_name"), bytes: arg("4|dklen") },
      scrypt: { algorithm: "scrypt", bytes: arg("dklen") },
    },
    uuid: { uuid3: { algorithm: "md5", operation: "digest" }, uuid5: { algorithm: "sha1", operation: "digest" } },
    // Python 2's modules.
    md5: { "{new,md5}": { algorithm: "md5" } },
    sha: { "{new,sha}": { algorithm: "sha1" } },
  },
};
