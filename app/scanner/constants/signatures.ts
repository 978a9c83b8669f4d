export interface Signature {
  algorithm: string;
  curve?: string;
  keySize?: number;
  /** Any one of these runs of consecutive numbers, taken as 32-bit words. */
  runs?: number[][];
  /** Numbers that every match has and that are searched for in place of `runs`, so that several can share one search. */
  marker?: number[];
  /** Or all of these, anywhere in the file. The first is the one that is searched for. */
  all?: number[];
  /** Or this text, in a literal. */
  text?: string;
  /** A regular expression for what must come after `text`. */
  followedBy?: string;
  /** Needed as well, to tell apart algorithms that share their constants. */
  onlyWith?: RegExp;
  unless?: RegExp;
}

const BLOWFISH_PI = [0xd1310ba6, 0x98dfb5ac, 0x2ffd72db];
const EXPAND_32_BYTE_K = [0x61707865, 0x3320646e, 0x79622d32];
const BCRYPT = /bcrypt|OrpheanBeholder|4f727068/i;
const SRP = /\bsrp/i;
const SALSA = /salsa/i;
/** Each may mention the other, so a file that is named for Salsa20 alone is that. The text starts with the path. */
const CHACHA = /^(?!(?!.*chacha).*salsa)[^]*?chacha/i;

/** The primes of RFC 2409 and RFC 3526 all start alike. Each has its own last word before the closing ones. */
const MODP_ENDINGS = {
  768: "a63a3620",
  1024: "ece65381",
  1536: "ca237327",
  2048: "8aacaa68",
  3072: "a93ad2ca",
  4096: "34063199",
  6144: "6dcc4024",
  8192: "98edd3df",
};
const MODP_GROUPS = Object.entries(MODP_ENDINGS).flatMap(([bits, text]): Signature[] => {
  const prime = { keySize: Number(bits), text, followedBy: String.raw`[\s"'+.,\\]*f{8}` };
  const runs = [[...Buffer.from(`${text}ffffffff`, "hex")]];
  return [
    { ...prime, runs, marker: [0xc9, 0x0f, 0xda, 0xa2], algorithm: "dh", unless: SRP },
    { ...prime, algorithm: "srp", onlyWith: SRP },
  ];
});

/** An index into 256 bytes of state, and a byte of it that is combined with the text. */
export const RC4: Signature = {
  algorithm: "rc4",
  text: "(?:<\\s*|range\\(|0\\.\\.|%\\s*)256\\b|&\\s*(?:0xff|255)\\b",
  onlyWith: /\^=?\s*[\w(*][^\n;]{0,80}\[|\]\s*\^=?\s*\w+\(/,
};

/** Constants from each algorithm's standard that nothing else has a reason to contain. */
export const SIGNATURES: Signature[] = [
  { algorithm: "md2", runs: [[41, 46, 67, 201, 162, 216, 124]] },
  {
    algorithm: "md4",
    all: [0x6ed9eba1, 0x5a827999, 0x67452301],
    onlyWith: /md4/i,
    unless: /8f1bbcdc|1894007588|2400959708/i,
  },
  { algorithm: "md5", all: [0xd76aa478, 0xe8c7b756, 0x242070db] },
  { algorithm: "md5", all: [0xefcdab89, 0x98badcfe, 0x10325476], onlyWith: /\bsin\(/i },
  { algorithm: "sha1", all: [0xca62c1d6, 0x5a827999, 0x6ed9eba1, 0x8f1bbcdc] },
  { algorithm: "ripemd160", all: [0x50a28be6, 0x5c4dd124, 0xa953fd4e] },
  { algorithm: "tiger", runs: [[0x02aab17c, 0xf7e90c5e, 0xac424b03, 0xe243a8ec]] },
  { algorithm: "sha256", runs: [[0x428a2f98, 0x71374491, 0xb5c0fbcf]] },
  { algorithm: "sha512", runs: [[0x428a2f98, 0xd728ae22, 0x71374491, 0x23ef65cd]] },
  { algorithm: "keccak", runs: [[0x80000000, 0x0000808a, 0x80000000, 0x80008000]], unless: /sha-?3|shake/i },
  { algorithm: "sha3", runs: [[0x80000000, 0x0000808a, 0x80000000, 0x80008000]], onlyWith: /sha-?3|shake/i },
  { algorithm: "blake2", runs: [[14, 10, 4, 8, 9, 15, 13, 6, 1, 12]], onlyWith: /blake2/i },
  { algorithm: "blake3", runs: [[2, 6, 3, 10, 7, 0, 4, 13, 1, 11]] },
  { algorithm: "sm3", all: [0x79cc4519, 0x7a879d8a] },
  {
    algorithm: "aes",
    runs: [
      [0x63, 0x7c, 0x77, 0x7b, 0xf2, 0x6b],
      [0xc66363a5, 0xf87c7c84],
      [0xa56363c6, 0x847c7cf8],
    ],
  },
  {
    algorithm: "des",
    runs: [
      [58, 50, 42, 34, 26, 18, 10, 2, 60],
      [14, 4, 13, 1, 2, 15, 11, 8, 3, 10],
      [0x01010400, 0, 0x00010000, 0x01010404],
    ],
  },
  { algorithm: "blowfish", runs: [BLOWFISH_PI], unless: BCRYPT },
  { algorithm: "bcrypt", runs: [BLOWFISH_PI], onlyWith: BCRYPT },
  { algorithm: "twofish", runs: [[0xa9, 0x67, 0xb3, 0xe8, 0x04, 0xfd]] },
  { algorithm: "cast5", runs: [[0x30fb40d4, 0x9fa0ff0b]] },
  // The sum of 32 rounds, since the round constant alone is common in hash tables.
  { algorithm: "tea", all: [0xc6ef3720, 0x9e3779b9] },
  { algorithm: "poly1305", all: [0x3ffff03, 0x3ffc0ff, 0x3f03fff] },
  { algorithm: "ed25519", runs: [[-10913610, 13857413, -15372611]] },
  // In limbs of 16 bits, as TweetNaCl and its ports have them.
  { algorithm: "ed25519", text: "0x78a3, 0x1359, 0x4dca" },
  { algorithm: "x25519", text: "0xdb41", followedBy: String.raw`,\s*1\b`, onlyWith: /121665/ },
  { algorithm: "sntrup761", text: "sntrup761", onlyWith: /\b4591\b/ },
  { algorithm: "rc2", runs: [[0xd9, 0x78, 0xf9, 0xc4, 0x19, 0xdd]] },
  { algorithm: "sm4", runs: [[0xd6, 0x90, 0xe9, 0xfe, 0xcc, 0xe1]] },
  { algorithm: "camellia", all: [0xa09e667f, 0x3bcc908b, 0xb67ae858] },
  { algorithm: "chacha20", all: EXPAND_32_BYTE_K, text: "expand 32-byte k", onlyWith: CHACHA },
  { algorithm: "salsa20", all: EXPAND_32_BYTE_K, text: "expand 32-byte k", onlyWith: SALSA, unless: CHACHA },
  { algorithm: "x25519", all: [121665], onlyWith: /25519/, unless: /edwards|ed25519/i },
  ...MODP_GROUPS,
  // The prime of BitTorrent's stream encryption.
  { algorithm: "dh", keySize: 768, text: "a63a36210000000000090563" },
  { algorithm: "ec", curve: "P-256", text: "6b17d1f2e12c4247f8bce6e563a440f2" },
  // Compressed, the generator is a favourite sample key.
  { algorithm: "ec", curve: "secp256k1", text: "79be667ef9dcbbac55a06295ce870b07", unless: /0279be667e/i },
  {
    algorithm: "ml-kem",
    runs: [
      [-1044, -758, -359, -1517],
      [2285, 2571, 2970, 1812],
      [1729, 2580, 3289, 2642],
    ],
  },
  { algorithm: "ml-dsa", runs: [[25847, -2608894, -518909]] },
];
