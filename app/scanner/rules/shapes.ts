// Rules that many libraries have in common.
import { arg, type Read, type Rule } from "./schema";
import { expand } from "./table";

export const RANDOM: Rule = { algorithm: "csprng", operation: "generate" };
export const KEY_LOAD: Rule = { kind: "key", algorithm: "unknown", operation: "load" };
export const CERTIFICATE_LOAD: Rule = { kind: "certificate", algorithm: "unknown", operation: "load" };

/** Random bytes. Their number settles the size of a key made from them. */
export const randomBytes = (length: Read): Rule => ({ ...RANDOM, bytes: length });
/** `SecureRandom` by name. One that is built on a hash keeps a state of that hash's size. */
export const NAMED_RANDOM: Rule = {
  ...RANDOM,
  parameters: arg(0, {
    nearby: true,
    map: Object.fromEntries(
      Object.entries({ MD5: 128, SHA1: 160, SHA224: 224 }).map(([hash, bits]) => [
        `${hash}PRNG`,
        { parameterSet: String(bits), note: `${hash}PRNG has a state of ${bits} bits. Prefer the default generator.` },
      ]),
    ),
  }),
};
export const keyLoad = (algorithm: string): Rule => ({ ...KEY_LOAD, algorithm });
/** For `parameters`: the key's type, where the value is PEM text whose first line names it. */
export const pemType = (from: number): Read =>
  arg(from, {
    strip: String.raw`^\s*-----BEGIN (?=(RSA|EC|DSA) )|^[^]+| (PRIVATE|PUBLIC) KEY-----[^]*`,
    nearby: true,
    keep: true,
  });
/** The size of the key that is passed here. */
export const sizeOfKey = (from: number | string): Read => arg(from, { unit: "key" });
/** Libraries' names for lengths of 32 bytes or more. */
const FULL_LENGTHS = Object.fromEntries(
  expand(
    "{{,SODIUM_}crypto_generichash{,_blake2b}_BYTES{,_MAX},GenericHash.{,BLAKE2B_}BYTES{,_MAX},BLAKE2{B,S}_OUTBYTES,BLAKE3_OUT_LEN,blake2{b,s}.{MAX_DIGEST_SIZE,Size},blake2b.Size{256,384}}",
  ).map((name) => [name, {}]),
);
const SHORTEST_GENERIC_HASH = Object.fromEntries(
  expand("{{,SODIUM_}crypto_generichash{,_blake2b}_BYTES_MIN,GenericHash.{,BLAKE2B_}BYTES_MIN}").map((name) => [
    name,
    { parameterSet: "128" },
  ]),
);
/** For `parameters`: a hash's output length. `short` translates those that weaken it, and a run-time one is unknown. */
export const hashLength = (from: number | string, short: Read["map"]): Read =>
  arg(from, { map: { ...FULL_LENGTHS, ...SHORTEST_GENERIC_HASH, ...short }, isLength: true });
const SHORT_OUTPUTS = Object.fromEntries(
  Array.from({ length: 31 }, (_, index) => index + 1).flatMap((bytes) =>
    [bytes, `${bytes} bytes`].map((spelling) => [spelling, { outputBits: bytes * 8 }]),
  ),
);
/** For `parameters`: the number of bytes that is read from SHAKE, or the buffer that they fill. */
export const outputLength = (from: number | string): Read => hashLength(from, SHORT_OUTPUTS);
const DIGEST_BITS = Object.fromEntries(
  Array.from({ length: 64 }, (_, index) => index + 1).flatMap((bytes) =>
    [bytes, `${bytes} bytes`].map((spelling) => [spelling, { parameterSet: String(bytes * 8) }]),
  ),
);
/** For `parameters`: the number of bytes that is asked of BLAKE2 or BLAKE3, or the buffer that they fill. */
export const digestLength = (from: number | string): Read => hashLength(from, DIGEST_BITS);
export const jose = (from: number | string, options: Omit<Read, "from"> = {}): Read =>
  arg(from, { decoder: "jose", map: { none: null, NONE: null, dir: null, DIR: null, DIRECT: null }, ...options });
/** What a JWK that is written out says of itself. */
export const jwkType = (at: string): Read[] => [
  arg(`${at}.kty`, { map: { oct: {}, OKP: {} } }),
  arg(`${at}.crv`, { decoder: "curve" }),
];

// NaCl's constructions, which libsodium, TweetNaCl and their bindings share.
export const NACL_BOX: Rule = { algorithm: "x25519", components: ["salsa20", "poly1305"] };
export const NACL_SECRETBOX: Rule = { algorithm: "salsa20", components: ["poly1305"], keySize: 256 };
export const CHACHA20_POLY1305: Rule = { algorithm: "chacha20", components: ["poly1305"], keySize: 256 };

/** A call that starts a program. It is a finding only if that program is a key tool. */
export const runsKeyTool = (from = "0*"): Rule => ({
  algorithm: arg(from, { command: true, nearby: true }),
  needs: ["openssl", "keygen", "keytool"],
  onlyIfKnown: true,
});

/** The number in mcrypt's Rijndael is the size of the block, and only a block of 128 bits is AES. */
export const WIDE_RIJNDAEL = { algorithm: "unknown", note: "Rijndael with a block larger than AES's" };
