import type { Crypto, Purpose } from "~/contracts/finding";
import { algorithmById, categoryOf, isPasswordHash } from "./algorithms";
import { algorithmName, displayName } from "./names";
import { isClassicalPublicKey, isHybrid, judge, purposeOf, type Judged } from "./status";

export interface Replacement {
  name: string;
  crypto: Crypto;
  purpose: Purpose;
  /** A classical and a post-quantum algorithm together. */
  hybrid: boolean;
  standard: string;
  rationale: string;
}

function replacement(crypto: Crypto, standard: string, rationale: string, name = displayName(crypto)): Replacement {
  return { name, crypto, purpose: purposeOf(crypto), hybrid: isHybrid(crypto), standard, rationale };
}

const ML_KEM = replacement(
  { algorithm: "ml-kem", parameterSet: "768" },
  "FIPS 203",
  "Establishes keys that a quantum computer cannot recover. CNSA 2.0 requires ML-KEM-1024.",
);
const HYBRID_KEM = replacement(
  { algorithm: "ml-kem", parameterSet: "768", components: ["x25519"] },
  "RFC 10024",
  "Stays secure as long as either half does.",
);
const ML_DSA = replacement(
  { algorithm: "ml-dsa", parameterSet: "65" },
  "FIPS 204",
  "The general-purpose post-quantum signature, at 3,309 bytes each. CNSA 2.0 requires ML-DSA-87.",
);
const HYBRID_SIGNATURE = replacement(
  { algorithm: "ml-dsa", parameterSet: "65", components: ["ecdsa"], curve: "P-256" },
  "RFC 10073",
  "A forger must break both signatures. Every verifier has to support the composite format.",
);
const SLH_DSA = replacement(
  { algorithm: "slh-dsa", parameterSet: "sha2-128s" },
  "FIPS 205",
  "Rests on hashes alone. Signing is slow, so it suits roots of trust and firmware.",
);
const AES_GCM = replacement(
  { algorithm: "aes", keySize: 256, mode: "gcm" },
  "SP 800-38D",
  "Authenticated encryption with a 256-bit key. Stored data has to be encrypted again.",
);
const SHA_256 = replacement(
  { algorithm: "sha256" },
  "FIPS 180-4",
  "Collision resistant. Stored digests have to be recomputed.",
);
const SHA_384 = replacement(
  { algorithm: "sha384" },
  "FIPS 180-4",
  "A wider margin, and the least that CNSA 2.0 accepts.",
);
const HMAC = replacement(
  { algorithm: "hmac", components: ["sha256"] },
  "FIPS 198-1",
  "Both sides have to change together.",
);
const HKDF = replacement(
  { algorithm: "hkdf", components: ["sha256"] },
  "RFC 5869",
  "For secrets that are already random. Derived keys will change.",
);
const ARGON2 = replacement(
  { algorithm: "argon2", parameterSet: "id" },
  "RFC 9106",
  "Memory-hard, for passwords. Hash each one again at its next use.",
);
const PBKDF2 = replacement(
  { algorithm: "pbkdf2", components: ["sha256"] },
  "SP 800-132",
  "For passwords, where a NIST-approved function is required.",
);
const HYBRID_TLS = replacement(
  { algorithm: "tls", version: "1.3", components: ["ml-kem", "x25519"] },
  "RFC 10024",
  "Hybrid key exchange exists only in TLS 1.3. Peers without it fall back to a classical group.",
  "TLS 1.3 with X25519MLKEM768",
);
const HYBRID_SSH = replacement(
  { algorithm: "ssh", components: ["ml-kem", "x25519"] },
  "RFC 10042",
  "Available from OpenSSH 9.9, and the default from 10.0.",
  "SSH with mlkem768x25519-sha256",
);
const HYBRID_IKE = replacement(
  { algorithm: "ipsec", components: ["ml-kem", "ecdh"] },
  "RFC 9370",
  "Adds a post-quantum exchange to the classical one.",
  "IKEv2 with an additional ML-KEM-768 exchange",
);

const SIGNATURES = [ML_DSA, HYBRID_SIGNATURE, SLH_DSA];
const KEY_ESTABLISHMENT = [ML_KEM, HYBRID_KEM];

function publicKeyReplacements(finding: Judged): Replacement[] {
  const purpose = finding.kind === "certificate" ? "signature" : purposeOf(finding);
  if (purpose === "signature") return SIGNATURES;
  if (purpose === "transport") return [HYBRID_KEM, ML_KEM];
  return purpose === "unknown" ? [ML_DSA, ML_KEM, HYBRID_SIGNATURE, HYBRID_KEM] : KEY_ESTABLISHMENT;
}

/** What replaces it, best first and by purpose. Empty when it is safe, or when nothing is known of it. */
export function replacementsFor(finding: Judged): Replacement[] {
  if (judge(finding).status === "quantum-safe") return [];
  const { algorithm } = finding;
  const category = categoryOf(algorithm);
  if (category === "protocol")
    return [algorithm === "ssh" ? HYBRID_SSH : algorithm === "ipsec" ? HYBRID_IKE : HYBRID_TLS];
  if (isClassicalPublicKey(finding)) return publicKeyReplacements(finding);
  if (category === "symmetric") return [AES_GCM];
  if (category === "hash") return [SHA_256, SHA_384];
  if (category === "mac") return [HMAC];
  if (category !== "kdf") return [];
  return isPasswordHash(algorithm) ? [ARGON2, PBKDF2] : [HKDF];
}

function whyBroken(finding: Judged): string {
  const { components = [], ...alone } = finding;
  const name = displayName(alone);
  const algorithm = algorithmById(finding.algorithm);
  if (judge(alone).status !== "broken") {
    const culprit = components.find((id) => algorithmById(id)?.status === "broken");
    if (culprit === "null") return "It leaves traffic unencrypted.";
    return `It relies on ${culprit ? algorithmName(culprit) : "a mode or key size"}, which is unsafe even without a quantum computer.`;
  }
  if (algorithm?.category === "hash") {
    return finding.notForSecurity
      ? `${name} is broken, but the code declares that this use is not for security. Check that this is true.`
      : `${name} is not collision resistant: two inputs with the same digest can be made without a quantum computer.`;
  }
  if (algorithm?.category === "protocol")
    return `${name} is deprecated, has known attacks and cannot use a post-quantum key exchange.`;
  if (algorithm?.status === "broken") return `${name} has known attacks that need no quantum computer.`;
  if (algorithm?.category === "symmetric")
    return "ECB mode encrypts equal blocks to equal output, so it reveals patterns in the data at any key size.";
  return `${name} is too small to be safe even from classical attackers. A larger key would still fall to a quantum computer.`;
}

function whyVulnerable(finding: Judged): string {
  if (categoryOf(finding.algorithm) === "protocol" && !isClassicalPublicKey(finding)) {
    return "Post-quantum key exchange needs version 1.3. Traffic capped at 1.2 can be recorded today and read once a quantum computer exists.";
  }
  const classical = [finding.algorithm, ...(finding.components ?? [])].find((id) => categoryOf(id) === "public-key");
  const cause = `Shor's algorithm breaks ${algorithmName(classical)} at any key size.`;
  const purpose = finding.kind === "certificate" ? "signature" : purposeOf(finding);
  if (purpose === "signature")
    return `${cause} A quantum computer could forge these signatures, so replace long-lived keys first.`;
  if (purpose === "unknown")
    return `${cause} If this key protects secrets, they can be recorded today and read later; if it signs, signatures could be forged.`;
  return `${cause} Whatever it protects can be recorded today and read once a quantum computer exists.`;
}

function whyUnknown(finding: Judged): string {
  const name = displayName(finding);
  switch (categoryOf(finding.algorithm)) {
    case undefined:
      return finding.kind === "key" || finding.kind === "certificate"
        ? `The source does not show this ${finding.kind}'s algorithm. Check the one that is deployed.`
        : "Cryptography is used here, but the algorithm is decided at run time. Check which values can reach it.";
    case "protocol":
      return `No key exchange is set here, so the library and the peer decide whether ${name} is post-quantum. Check what is negotiated.`;
    case "symmetric":
      if (finding.runTimeMode)
        return `The mode of ${name} is decided at run time. Check that it cannot be ECB, and that the key has 256 bits.`;
      return `The source does not settle the key size or a part of ${name}. It is quantum-safe only with a 256-bit key.`;
    default:
      return `The source does not settle the size or inner function of ${name}, which decides its strength.`;
  }
}

/** One or two sentences for the reader of a finding. */
export function whyItMatters(finding: Judged): string {
  if (finding.kind === "library")
    return "This dependency provides cryptography. Its version decides which post-quantum algorithms are available.";
  const name = displayName(finding);
  switch (judge(finding).status) {
    case "broken":
      return whyBroken(finding);
    case "quantum-vulnerable":
      return whyVulnerable(finding);
    case "unknown":
      return whyUnknown(finding);
    case "quantum-weakened":
      return `${name} has no practical break, but it is below the 256-bit margin that allows for Grover's algorithm. Replace it after the public-key algorithms.`;
    case "quantum-safe":
      return isHybrid(finding)
        ? `${name} is a hybrid: it stays secure as long as either half does.`
        : `No known classical or quantum attack threatens ${name}.`;
  }
}
