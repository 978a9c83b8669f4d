import type { Library, Rule, Rules } from "../schema";

const KEYGEN = "{keygen,keygenAsync,getPublicKey,getPublicKeyAsync,utils.randomPrivateKey,utils.randomSecretKey}";

function signer(owner: string, rule: Rule): Rules {
  return {
    [`${owner}${KEYGEN}`]: { ...rule, operation: "keygen" },
    [`${owner}sign{,Async}`]: { ...rule, operation: "sign" },
    [`${owner}verify{,Async}`]: { ...rule, operation: "verify" },
  };
}

function weierstrass(owner: string, curve: string): Rules {
  return {
    ...signer(owner, { algorithm: "ecdsa", curve }),
    [`${owner}${KEYGEN}`]: { algorithm: "ec", curve, operation: "keygen" },
    [`${owner}{,Projective}Point.{fromHex,fromBytes,fromPrivateKey,BASE.multiply}`]: { algorithm: "ec", curve },
    [`${owner}Signature.from{Compact,DER,Bytes,Hex}#recoverPublicKey`]: {
      algorithm: "ecdsa",
      curve,
      operation: "verify",
    },
    [`${owner}getSharedSecret`]: { algorithm: "ecdh", curve },
  };
}

const montgomery = (algorithm: string): Rules => ({
  [`${algorithm}.{${KEYGEN},getSharedSecret,scalarMult,scalarMultBase}`]: { algorithm },
});

export const nobleCurves: Library = {
  id: "noble-curves",
  name: ["@noble/curves", "@noble/ed25519", "@noble/secp256k1", "nostr-tools"],
  modules: {
    "@noble/curves/{nist,p256,p384,p521,webcrypto}": {
      ...weierstrass("{p256,secp256r1}.", "P-256"),
      ...weierstrass("{p384,secp384r1}.", "P-384"),
      ...weierstrass("{p521,secp521r1}.", "P-521"),
    },
    "@noble/curves/misc": {
      ...weierstrass("brainpoolP256r1.", "brainpoolP256r1"),
      ...weierstrass("brainpoolP384r1.", "brainpoolP384r1"),
      ...weierstrass("brainpoolP512r1.", "brainpoolP512r1"),
    },
    "{@noble/curves,ethereum-cryptography}/secp256k1": {
      ...weierstrass("secp256k1.", "secp256k1"),
      ...signer("schnorr.", { algorithm: "schnorr", curve: "secp256k1" }),
    },
    "@noble/curves/{ed25519,webcrypto}": {
      ...signer("ed25519{,ph,ctx}.", { algorithm: "ed25519" }),
      ...montgomery("x25519"),
    },
    "@noble/curves/ed25519": {
      "{edwardsToMontgomery{,Pub,Priv},ed25519.utils.toMontgomery{,Secret}}": { algorithm: "x25519" },
      "{RistrettoPoint,ristretto255.Point}.{fromHex,fromBytes,hashToCurve,BASE.multiply}": {
        algorithm: "ec",
        curve: "ristretto255",
      },
    },
    "@noble/curves/{ed448,webcrypto}": { ...signer("ed448{,ph}.", { algorithm: "ed448" }), ...montgomery("x448") },
    "@noble/curves/bls12-381": signer("bls12_381.{,longSignatures.,shortSignatures.}", {
      algorithm: "bls",
      curve: "BLS12-381",
    }),
    "@noble/ed25519": signer("", { algorithm: "ed25519" }),
    "@noble/secp256k1": {
      ...weierstrass("", "secp256k1"),
      ...signer("schnorr.", { algorithm: "schnorr", curve: "secp256k1" }),
      "recoverPublicKey{,Async}": { algorithm: "ecdsa", curve: "secp256k1", operation: "verify" },
    },
    "nostr-tools": {
      "nip04.{encrypt,decrypt}": { algorithm: "ecdh", curve: "secp256k1", components: ["aes"] },
      "{nip44.getConversationKey,nip59.{,un}wrap{Event,ManyEvents}}": { algorithm: "ecdh", curve: "secp256k1" },
      "nip44.{encrypt,decrypt}": { algorithm: "chacha20", keySize: 256 },
    },
    "nostr-tools{,/pure}": {
      "{generateSecretKey,getPublicKey,finalizeEvent,verifyEvent}": { algorithm: "schnorr", curve: "secp256k1" },
    },
  },
};
