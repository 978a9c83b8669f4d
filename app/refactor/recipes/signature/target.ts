import type { Library, SignatureTarget, Targets } from "~/contracts/refactor";
import { COMPOSITE_SOURCES, SAMPLE_COMPOSITE } from "~/scanner/helpers/known";

export const ML_DSA: readonly SignatureTarget[] = ["ml-dsa-44", "ml-dsa-65", "ml-dsa-87"];
export const HYBRIDS: readonly SignatureTarget[] = ["hybrid-ecdsa-ml-dsa", "hybrid-rsa-ml-dsa"];
export const SLH_DSA: readonly SignatureTarget[] = [
  "slh-dsa-128s",
  "slh-dsa-128f",
  "slh-dsa-192s",
  "slh-dsa-192f",
  "slh-dsa-256s",
  "slh-dsa-256f",
];

export interface Target {
  kind: "ml-dsa" | "slh-dsa" | "composite";
  /** As the standards spell it: `ML-DSA-65`, `SLH-DSA-SHA2-128s`, `MLDSA65-ECDSA-P256-SHA512`. */
  name: string;
  /** `65` or `128s`. For a composite, its ML-DSA half's. */
  set: string;
  /** The most that a signature takes. */
  signatureBytes: number;
  publicKeyBytes: number;
  /** False where an ECDSA half makes the length vary. */
  hasFixedSize: boolean;
  library: Library;
}

/** FIPS 204, table 2, and FIPS 205, table 2. */
const SIGNATURE_BYTES: Record<string, number> = {
  "44": 2420,
  "65": 3309,
  "87": 4627,
  "128s": 7856,
  "128f": 17088,
  "192s": 16224,
  "192f": 35664,
  "256s": 29792,
  "256f": 49856,
};

const PUBLIC_KEY_BYTES: Record<string, number | undefined> = { "44": 1312, "65": 1952, "87": 2592 };

/** Each composite's name, and the most bytes that its classical half adds to a signature and to a public key. */
const COMPOSITES: Partial<Record<SignatureTarget, [name: string, bytes: number, keyBytes: number]>> = {
  "ml-dsa-44": ["MLDSA44-ECDSA-P256-SHA256", 72, 65],
  "ml-dsa-65": ["MLDSA65-ECDSA-P256-SHA512", 72, 65],
  "ml-dsa-87": ["MLDSA87-ECDSA-P384-SHA512", 104, 97],
  "hybrid-ecdsa-ml-dsa": ["MLDSA65-ECDSA-P256-SHA512", 72, 65],
  "hybrid-rsa-ml-dsa": ["MLDSA65-RSA3072-PSS-SHA512", 384, 398],
};

export function targetOf({ signature: { to, hybrid }, library }: Targets, canBeHybrid: boolean): Target {
  const set = /\d+[sf]?$/.exec(to)?.[0] ?? "65";
  const signatureBytes = SIGNATURE_BYTES[set] ?? 0;
  // An SLH-DSA public key is two values of the set's own number of bits.
  const publicKeyBytes = PUBLIC_KEY_BYTES[set] ?? parseInt(set) / 4;
  const composite = (HYBRIDS.includes(to) || (hybrid && canBeHybrid)) && COMPOSITES[to];
  if (composite) {
    const [name, bytes, keyBytes] = composite;
    return {
      kind: "composite",
      name,
      set,
      signatureBytes: signatureBytes + bytes,
      publicKeyBytes: publicKeyBytes + keyBytes,
      hasFixedSize: name.includes("RSA"),
      library,
    };
  }
  const kind = SLH_DSA.includes(to) ? "slh-dsa" : "ml-dsa";
  return {
    kind,
    name: `${kind === "ml-dsa" ? "ML-DSA" : "SLH-DSA-SHA2"}-${set}`,
    set,
    signatureBytes,
    publicKeyBytes,
    hasFixedSize: true,
    library,
  };
}

/** The helper file for a composite. */
export function compositeSource(language: keyof typeof COMPOSITE_SOURCES, { name }: Pick<Target, "name">): string {
  return COMPOSITE_SOURCES[language].replace(SAMPLE_COMPOSITE, name);
}
