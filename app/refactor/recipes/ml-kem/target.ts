import { CLASSICAL_TARGETS, KEX_TARGETS, type KexTarget, type Targets } from "~/contracts/refactor";
import { HPKE_SOURCES, SAMPLE_KEM } from "~/scanner/helpers/hpke";

export interface Kem {
  id: KexTarget;
  /** As HPKE's registry spells it. */
  name: string;
  /** What a message grows by: the encapsulation and the tag. */
  overheadBytes: number;
  publicKeyBytes: number;
}

export const ALL_KEMS: readonly KexTarget[] = KEX_TARGETS.filter((id) => !CLASSICAL_TARGETS.includes(id));

const KEMS: Partial<Record<KexTarget, [name: string, encapsulationBytes: number, publicKeyBytes: number]>> = {
  "ml-kem-512": ["ML-KEM-512", 768, 800],
  "ml-kem-768": ["ML-KEM-768", 1088, 1184],
  "ml-kem-1024": ["ML-KEM-1024", 1568, 1568],
  "hybrid-x25519-ml-kem-768": ["MLKEM768-X25519", 1120, 1216],
  "hybrid-p256-ml-kem-768": ["MLKEM768-P256", 1153, 1249],
  "hybrid-p384-ml-kem-1024": ["MLKEM1024-P384", 1665, 1665],
};

/** HPKE has no hybrid of ML-KEM-512, so hybrid mode takes the next size up. */
const HYBRID_OF: Partial<Record<KexTarget, KexTarget>> = {
  "ml-kem-512": "hybrid-x25519-ml-kem-768",
  "ml-kem-768": "hybrid-x25519-ml-kem-768",
  "ml-kem-1024": "hybrid-p384-ml-kem-1024",
};

export function kemOf({ to, hybrid }: Targets["kex"]): Kem {
  const id = (hybrid && HYBRID_OF[to]) || to;
  const kem = KEMS[id];
  if (!kem) throw new Error(`${id} is not a post-quantum KEM.`);
  return { id, name: kem[0], overheadBytes: kem[1] + 16, publicKeyBytes: kem[2] };
}

export const helperSource = (language: keyof typeof HPKE_SOURCES, { name }: Kem): string =>
  HPKE_SOURCES[language].replace(SAMPLE_KEM, name);
