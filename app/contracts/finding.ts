// Types and vocabulary only: the scanner imports this file, and must start without loading zod.

export const SEVERITIES = ["error", "warn", "info"] as const;
/** Worst first. */
export const STATUSES = ["broken", "quantum-vulnerable", "unknown", "quantum-weakened", "quantum-safe"] as const;
export const KINDS = ["algorithm", "protocol", "certificate", "key", "library"] as const;
export const PURPOSES = [
  "signature",
  "key-establishment",
  "encryption",
  "hash",
  "mac",
  "kdf",
  "rng",
  "transport",
  "unknown",
] as const;
/** In order of precedence. */
export const CONTEXTS = ["vendored", "generated", "test", "example", "config", "source"] as const;

export type Severity = (typeof SEVERITIES)[number];
export type Status = (typeof STATUSES)[number];
export type Kind = (typeof KINDS)[number];
export type Purpose = (typeof PURPOSES)[number];
export type Context = (typeof CONTEXTS)[number];

/** What the code does with the algorithm. */
export type Operation =
  | "keygen"
  | "load"
  | "sign"
  | "verify"
  | "encrypt"
  | "decrypt"
  | "digest"
  | "tag"
  | "keyderive"
  | "encapsulate"
  | "decapsulate"
  | "generate";

export interface Place {
  file: string;
  line: number;
}

/** An algorithm with the parameters that the evidence settles. This is what the catalog judges. */
export interface Crypto {
  /** A catalog id, or `unknown` where it is decided at run time. Absent for a library. */
  algorithm?: string;
  components?: string[];
  keySize?: number;
  curve?: string;
  mode?: string;
  padding?: string;
  parameterSet?: string;
  version?: string;
  /** The highest protocol version allowed, where the source caps it. */
  maxVersion?: string;
  purpose?: Purpose;
  /** The length of this hash's output is chosen at run time, and may be short. */
  runTimeLength?: boolean;
  /** The mode of this block cipher is chosen at run time, and may be ECB. */
  runTimeMode?: boolean;
  /** The code declares that this hash is not for security. */
  notForSecurity?: boolean;
  /** A remark for the reader, such as "Kyber is pre-standard". */
  note?: string;
}

export interface CertificateDetails {
  subject: string;
  issuer?: string;
  serialNumber?: string;
  /** ISO 8601. A request has no validity. */
  notBefore?: string;
  notAfter?: string;
  isRequest?: boolean;
  isAuthority?: boolean;
}

export interface KeyDetails {
  type: "private" | "public" | "secret" | "keystore";
  format: string;
  encrypted?: boolean;
}

export interface DependencyDetails {
  ecosystem: string;
  name: string;
  version?: string;
  /** The first version with post-quantum support, where known. */
  pqcSince?: string;
}

/** What a detector saw, before the catalog judges it. */
export interface Observation extends Crypto, Place {
  endLine: number;
  /** UTF-16 offsets of the call or setting in the decoded text. */
  range?: { start: number; end: number };
  /** The rule's id. */
  pattern: string;
  /** Source text. Never key material. */
  match: string;
  language: string;
  kind: Kind;
  operation?: Operation;
  /** The library or program whose API or setting this is. */
  library?: string;
  /** Parameters that come from the library's documented default, not from the source. */
  defaulted?: string[];
  /** Set where the evidence is indirect, such as an algorithm recognised by its constants. */
  confidence?: "low";
  trace?: Place[];
  certificate?: CertificateDetails;
  key?: KeyDetails;
  dependency?: DependencyDetails;
}

export interface Finding extends Observation {
  purpose: Purpose;
  status: Status;
  severity: Severity;
  context: Context;
  /** Unique within a scan. Survives edits elsewhere in the file. */
  fingerprint: string;
  /** Like the fingerprint, without the path: it follows a finding into a renamed file. */
  contentHash: string;
  /** From an inline `cyberseq-ignore: reason` comment. */
  suppression?: { reason: string };
}
