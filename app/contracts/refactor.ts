// Types and vocabulary only, so that the command line starts without loading zod.
import type { Finding, Place } from "./finding";
import type { ModelDescription } from "./language-model";

/** The languages that recipes rewrite. */
export const REFACTOR_LANGUAGES = [
  "c",
  "cpp",
  "csharp",
  "go",
  "java",
  "javascript",
  "python",
  "rust",
  "typescript",
] as const;

export const LIBRARIES = [
  "cyberseq-pqc",
  "openssl",
  "openssl-3.5",
  "wolfssl-oqs",
  "aws-crypto",
  "google-tink",
  "oqs",
  "oqs-openssl",
  "boringssl-oqs",
] as const;

export const SIGNATURE_TARGETS = [
  "ecdsa-p256",
  "rsa-2048",
  "ml-dsa-44",
  "ml-dsa-65",
  "ml-dsa-87",
  "slh-dsa-128s",
  "slh-dsa-128f",
  "slh-dsa-192s",
  "slh-dsa-192f",
  "slh-dsa-256s",
  "slh-dsa-256f",
  "hybrid-rsa-ml-dsa",
  "hybrid-ecdsa-ml-dsa",
] as const;

export const KEX_TARGETS = [
  "x25519",
  "ecdh-p256",
  "ml-kem-512",
  "ml-kem-768",
  "ml-kem-1024",
  "hybrid-x25519-ml-kem-768",
  "hybrid-p256-ml-kem-768",
  "hybrid-p384-ml-kem-1024",
] as const;

/** Offered, but not quantum-safe: choosing one leaves those findings as they are. */
export const CLASSICAL_TARGETS: readonly string[] = ["ecdsa-p256", "rsa-2048", "x25519", "ecdh-p256"];

export type RefactorLanguage = (typeof REFACTOR_LANGUAGES)[number];
export type Library = (typeof LIBRARIES)[number];
export type SignatureTarget = (typeof SIGNATURE_TARGETS)[number];
export type KexTarget = (typeof KEX_TARGETS)[number];

/** What to migrate to. Hashes always go to SHA-256, and ciphers to AES-256-GCM. */
export interface Targets {
  library: Library;
  /** A `hybrid-…` target is hybrid whatever the flag says. SLH-DSA has no hybrid, and ignores it. */
  signature: { to: SignatureTarget; hybrid: boolean };
  kex: { to: KexTarget; hybrid: boolean };
}

export const DEFAULT_TARGETS: Targets = {
  library: "cyberseq-pqc",
  signature: { to: "ml-dsa-65", hybrid: true },
  kex: { to: "ml-kem-768", hybrid: true },
};

export const OUTCOMES = ["safe", "needs-confirmation", "dictated", "manual"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const OUTCOME_LABELS: Record<Outcome, string> = {
  safe: "Safe",
  "needs-confirmation": "Needs confirmation",
  dictated: "Dictated by another party",
  manual: "Manual",
};

/** One line of code and what it shows. */
export interface Evidence extends Place {
  note: string;
  /** The line itself, trimmed, with secrets removed. */
  code: string;
}

/** Who seems to have chosen the algorithm. */
export interface Party {
  name: string;
  why: string;
  /** What to ask of them. */
  ask: string;
}

export interface ManualGuide {
  steps: string[];
  example?: { language: string; library: string; code: string };
}

/** A runtime or dependency that the new code needs: `{ name: "cryptography", version: "50" }`. */
export interface Requirement {
  kind: "runtime" | "dependency";
  name: string;
  /** The lowest version that works. */
  version: string;
  note?: string;
}

/** What can be done about one finding, and why. */
export interface Assessment extends Place {
  fingerprint: string;
  /** For people: "MD5". */
  algorithm: string;
  outcome: Outcome;
  /** One or two sentences about this finding in particular. */
  reason: string;
  evidence: Evidence[];
  /** The recipe that has a patch. A dictated finding has one only if overruling would give a patch. */
  recipe?: string;
  /** What the user confirms by selecting it. */
  question?: string;
  party?: Party;
  /** Present where no recipe has a patch. */
  guide?: ManualGuide;
  /** What must be rotated, re-encrypted or upgraded once the patch is in. */
  rotate: string[];
  /** Compatibility notes. */
  notes: string[];
  requirements: Requirement[];
  /** Fingerprints of the other findings that change in the same patch. */
  changesWith: string[];
}

/** Selecting a finding confirms it. A dictated finding also needs `overrule`. */
export interface Selection {
  fingerprint: string;
  overrule?: boolean;
}

/** Whole text, decoded, with the file's own line endings. */
export interface FileChange {
  path: string;
  /** Null for a new file. */
  before: string | null;
  after: string;
}

export interface SelectionResult extends Assessment {
  patched: boolean;
  /** Why a finding that has a recipe is not in this patch. */
  skipped?: string;
}

export interface SyntaxProblem extends Place {
  message: string;
}

/** What parsing and scanning the patched code showed. It is no proof that the program works. */
export interface Verification {
  /** True when the patch adds no syntax error and no error-level finding. */
  passed: boolean;
  syntaxProblems: SyntaxProblem[];
  removed: Finding[];
  added: Finding[];
  /** Error- and warning-level findings still in the changed files. */
  remaining: Finding[];
  /** Fingerprints of selected findings that the rescan still reports. */
  selectedRemaining: string[];
}

export interface Plan {
  targets: Targets;
  results: SelectionResult[];
  changes: FileChange[];
  requirements: Requirement[];
}

export interface ChecklistItem {
  /** What was looked at, where the item's name claims more. */
  scope?: string;
  present: boolean;
  /** `path:line: code` */
  evidence: string[];
}

/** Keyed by the item's name. */
export type Checklist = Record<string, ChecklistItem>;

/** One cell of the support table. */
export interface SupportCell {
  /** A language, or a settings format such as `nginx`. */
  language: string;
  library: Library;
  /** Target ids: `ml-dsa-65`, `hybrid-ecdsa-ml-dsa`, `sha256`, `aes-256-gcm`. */
  targets: readonly string[];
  /** The platform API that the output calls: "cryptography 50". */
  uses: string;
  /** Whether the tests compile and run the output, or only parse it. */
  runInCi: boolean;
}

export interface SupportRow extends SupportCell {
  recipe: string;
  title: string;
}

/** A patch that a language model wrote. Show it under the model's name. */
export interface ModelPatch {
  model: ModelDescription;
  /** The model's own words: untrusted text. */
  explanation: string;
  changes: FileChange[];
  verification: Verification;
}
