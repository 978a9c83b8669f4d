import { arg, type Library, type Rule } from "../schema";

/** A Noise name is `Noise_PATTERN_DH_CIPHER_HASH`, and its `ChaChaPoly` is ChaCha20. */
const noisePart = (position: number): string => `^Noise_([^_]+_){${position}}|_.*$`;
const NOISE_PARTS: Rule[] = [
  { algorithm: arg("0|name", { strip: noisePart(1), prefix: "X" }), purpose: "key-establishment" },
  { algorithm: arg("0|name", { strip: `${noisePart(2)}|Poly` }), onlyIfKnown: true },
];

export const handshakes: Library = {
  id: "handshakes",
  name: ["spake2", "noiseprotocol", "srp", "srptools"],
  modules: {
    "spake2{,.spake2}": { "SPAKE2_{A,B,Symmetric}": { algorithm: "spake2" } },
    srp: {
      "{User,Verifier,create_salted_verification_key}": {
        algorithm: "srp",
        components: [arg("hash_alg", { default: "sha1" })],
      },
    },
    srptools: { SRPContext: { algorithm: "srp", components: [arg("hash_func")] } },
    "noise.connection": { "NoiseConnection.from_name": NOISE_PARTS },
  },
};
