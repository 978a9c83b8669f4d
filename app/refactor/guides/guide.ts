import { categoryOf } from "~/catalog/algorithms";
import type { Finding } from "~/contracts/finding";
import type { ManualGuide, Targets } from "~/contracts/refactor";
import { isCipherSuite } from "../recipes/hybrid-transport/negotiated";
import { EXAMPLES, type Topic } from "./examples";

const STEPS: Record<Topic | "key" | "certificate" | "unknown", string[]> = {
  signature: [
    "List everything that verifies these signatures, and check that each can use ML-DSA.",
    "Make a new key pair, and give verifiers the public key beside the old one.",
    "Sign the whole message, with no digest argument. An ML-DSA-65 signature takes 3,309 bytes, so widen what holds it.",
    "Once old signatures have expired or been made again, remove the old key.",
  ],
  kem: [
    "Make an ML-KEM key pair for each receiver.",
    "A KEM makes a new secret and cannot carry yours: derive an AES-256-GCM key from it with HKDF, as HPKE does, and send the KEM ciphertext beside the data.",
    "A tampered KEM ciphertext gives a different secret and no error, so rely on the cipher's tag.",
    "Keep the old private key for reading only, until everything has been encrypted again.",
  ],
  key: [
    "Find out whether this key signs, or protects secrets. One post-quantum key cannot do both.",
    "Replace a signing key with ML-DSA, and an encryption or agreement key with ML-KEM.",
    "Give out the new public key beside the old one, then retire the old key.",
  ],
  cipher: [
    "Make a random 256-bit key, and keep it outside the code.",
    "Encrypt with AES-256-GCM and a fresh 12-byte nonce for each message. Start the output with a version byte.",
    "Keep reading the old format until all stored data has been encrypted again.",
  ],
  password: [
    "Derive with Argon2id, scrypt or PBKDF2-HMAC-SHA256, and a random salt for each password or key.",
    "Store the algorithm's name and parameters beside each result.",
    "Keep the old check for old records, and derive again at each one's next successful use.",
  ],
  hash: [
    "Find everything that computes or stores this value, and change it all together.",
    "Use SHA-256, whose digests take 32 bytes or 64 hex digits. Widen fields and buffers.",
    "Recompute stored values, or accept both forms until they have been replaced.",
  ],
  transport: [
    "Allow TLS 1.3, or upgrade to OpenSSH 9.9 or later.",
    "Put X25519MLKEM768 (TLS) or mlkem768x25519-sha256 (SSH) first, and keep the classical groups after it. An older runtime refuses these names, so test the settings before a restart.",
    "Remove old versions and ciphers once the logs show that no peer uses them.",
  ],
  certificate: [
    "Check that every client that validates this certificate accepts ML-DSA.",
    "Make a new key, and have a certificate issued for it.",
    "Serve both until the clients have moved, then revoke the old one.",
  ],
  unknown: [
    "Find which algorithms and key sizes can reach this call when the program runs.",
    "Allow only quantum-safe ones, and name them in the code so that a scan can see them.",
  ],
};

const SAME_PLATFORM: Record<string, string> = { typescript: "javascript", cpp: "c", kotlin: "java" };

function subjectOf(finding: Finding): keyof typeof STEPS {
  const { kind, purpose, algorithm } = finding;
  if (kind === "certificate") return "certificate";
  if (kind === "protocol" || purpose === "transport" || isCipherSuite(finding)) return "transport";
  if (algorithm === "unknown") return "unknown";
  if (purpose === "signature") return "signature";
  if (categoryOf(algorithm) === "public-key") return purpose === "unknown" ? "key" : "kem";
  return purpose === "encryption" ? "cipher" : purpose === "kdf" ? "password" : "hash";
}

/** Steps for a finding that no recipe rewrites, with code for the chosen library or else the platform's own. */
export function guideFor(finding: Finding, targets: Targets, override?: Topic): ManualGuide {
  const subject = override ?? subjectOf(finding);
  const topic = subject === "key" || subject === "certificate" ? "signature" : subject;
  const language = SAME_PLATFORM[finding.language] ?? finding.language;
  const onTopic = EXAMPLES.filter((example) => example.topic === topic);
  const example =
    onTopic.find((candidate) => candidate.language === language && candidate.target === targets.library) ??
    onTopic.find((candidate) => candidate.language === language && !candidate.target) ??
    onTopic.find((candidate) => candidate.language === "shell");
  return {
    steps: STEPS[subject],
    example: example && { language: example.language, library: example.library, code: example.code },
  };
}
