import { STATUSES, type Crypto, type Kind, type Purpose, type Severity, type Status } from "~/contracts/finding";
import { algorithmById, categoryOf, type Algorithm } from "./algorithms";
import { curveByName } from "./curves";

export type Judged = Crypto & { kind?: Kind };

export interface Verdict {
  status: Status;
  severity: Severity;
}

const SEVERITY_OF_STATUS: Record<Status, Severity> = {
  broken: "error",
  "quantum-vulnerable": "error",
  unknown: "warn",
  "quantum-weakened": "warn",
  "quantum-safe": "info",
};

const MIN_MODULUS_BITS = 2048;
const MIN_CURVE_BITS = 224;
const SAFE_SYMMETRIC_BITS = 256;
const MODULUS_BASED = ["rsa", "dsa", "dh", "elgamal", "srp"];
const CURVE_BASED = ["ec", "ecdsa", "ecdh", "ecies"];
/** These do not rest on their hash's collision resistance. */
const HMAC_BASED = ["hmac", "hkdf", "pbkdf2", "kbkdf"];

function worstStatus(statuses: readonly Status[]): Status {
  return STATUSES.find((status) => statuses.includes(status)) ?? "unknown";
}

const bySize = (bits: number): Status => (bits < SAFE_SYMMETRIC_BITS ? "quantum-weakened" : "quantum-safe");

function publicKeyStatus({ id, status }: Algorithm, { keySize, curve }: Crypto): Status {
  if (MODULUS_BASED.includes(id)) return keySize && keySize < MIN_MODULUS_BITS ? "broken" : status;
  if (!CURVE_BASED.includes(id)) return status;
  const bits = (curve ? curveByName(curve)?.bits : undefined) ?? keySize;
  return bits && bits < MIN_CURVE_BITS ? "broken" : status;
}

function cipherStatus({ primitive, status }: Algorithm, { keySize, mode, runTimeMode }: Crypto): Status {
  if (primitive === "block-cipher" && mode === "ecb") return "broken";
  if (!keySize || status === "broken" || status === "quantum-weakened") return status;
  const sized = bySize(keySize);
  return runTimeMode && !mode && sized === "quantum-safe" ? "unknown" : sized;
}

/** Hashes whose size is a parameter: SHA3-224, SHAKE128, BLAKE2b-160, SHA-512/224, KMAC128. A generator's is its secret state. */
function sizedStatus({ id, status }: Algorithm, { parameterSet, runTimeLength }: Crypto): Status {
  if (!["sha3", "keccak", "shake", "blake2", "blake3", "sha512", "kmac", "csprng"].includes(id)) return status;
  const bits = /(?:^|\D)(\d+)$/.exec(parameterSet ?? "")?.[1];
  const sized = bits ? bySize(Number(bits)) : status;
  return runTimeLength && sized === "quantum-safe" ? "unknown" : sized;
}

/** `version` is the lowest version that is admitted, `maxVersion` the highest. */
function protocolStatus({ id, status }: Algorithm, { version, maxVersion }: Crypto): Status {
  if (id === "ssh") return version === "1" ? "broken" : status;
  if (id !== "tls" && id !== "dtls") return status;
  if ([version, maxVersion].some((bound) => bound === "1.0" || bound === "1.1")) return "broken";
  return maxVersion === "1.2" ? "quantum-vulnerable" : status;
}

function ownStatus(id: string | undefined, parameters: Crypto): Status {
  const algorithm = algorithmById(id);
  if (!algorithm) return "unknown";
  if (algorithm.category === "public-key") return publicKeyStatus(algorithm, parameters);
  if (algorithm.category === "symmetric") return cipherStatus(algorithm, parameters);
  if (algorithm.category === "protocol") return protocolStatus(algorithm, parameters);
  return sizedStatus(algorithm, parameters);
}

const idsOf = ({ algorithm, components = [] }: Crypto): string[] =>
  algorithm ? [algorithm, ...components] : components;

/** A classical component that does the same job as the post-quantum algorithm it is combined with. */
function isHybridHalf(id: string, crypto: Judged): boolean {
  // A certificate's components are its issuer's signature, which a post-quantum subject key does not protect.
  if (crypto.kind === "certificate") return false;
  const half = algorithmById(id);
  if (half?.category !== "public-key") return false;
  const partners = categoryOf(crypto.algorithm) === "protocol" ? (crypto.components ?? []) : [crypto.algorithm];
  return partners
    .map(algorithmById)
    .some((partner) => partner?.category === "post-quantum" && [partner.purpose, "unknown"].includes(half.purpose));
}

function isOaepHash(id: string, { algorithm, padding, purpose, kind }: Judged): boolean {
  if (algorithm !== "rsa" || kind === "certificate" || categoryOf(id) !== "hash") return false;
  return padding === "oaep" || (padding === undefined && purpose === "key-establishment");
}

/** A MAC or KDF such as HMAC or CMAC is exactly as strong as the hash or cipher inside it. */
function takesStatusFromInside(id: string | undefined, crypto: Crypto): boolean {
  const algorithm = algorithmById(id);
  if (algorithm?.status !== "unknown") return false;
  const inside = idsOf(crypto).map(algorithmById);
  if (algorithm.category === "protocol") {
    const exchangesKeys = inside.some((part) => part?.purpose === "key-establishment");
    return exchangesKeys && ownStatus(id, crypto) === "unknown";
  }
  if (algorithm.category !== "mac" && algorithm.category !== "kdf") return false;
  const parts = (crypto.components ?? []).map(categoryOf);
  return parts.includes("hash") || parts.includes("symmetric");
}

function componentStatus(id: string, crypto: Crypto): Status {
  if ((id === "sha1" || id === "md5") && idsOf(crypto).some((other) => HMAC_BASED.includes(other))) {
    return "quantum-weakened";
  }
  // Parameters describe the outermost algorithm, unless that is a MAC or KDF, which has none of its own.
  const outer = categoryOf(crypto.algorithm);
  return ownStatus(id, outer === "mac" || outer === "kdf" ? crypto : {});
}

function statusOf(crypto: Judged): Status {
  const statuses = (crypto.components ?? [])
    .filter((id) => !isHybridHalf(id, crypto) && !isOaepHash(id, crypto) && !takesStatusFromInside(id, crypto))
    .map((id) => componentStatus(id, crypto));
  if (!takesStatusFromInside(crypto.algorithm, crypto)) statuses.push(ownStatus(crypto.algorithm, crypto));
  return worstStatus(statuses);
}

/** The worst status of an algorithm and its components. A library has no algorithm, so it is only informational. */
export function judge(crypto: Judged): Verdict {
  if (crypto.kind === "library") return { status: "unknown", severity: "info" };
  const status = statusOf(crypto);
  const excused = crypto.notForSecurity && categoryOf(crypto.algorithm) === "hash";
  return { status, severity: excused ? "info" : SEVERITY_OF_STATUS[status] };
}

/** The purpose that the evidence gives, or else the algorithm's only one. */
export function purposeOf({ purpose, algorithm }: Crypto): Purpose {
  return purpose && purpose !== "unknown" ? purpose : (algorithmById(algorithm)?.purpose ?? "unknown");
}

/** Rests on a public-key algorithm that Shor's algorithm breaks. A hybrid does not. */
export function isClassicalPublicKey(crypto: Judged): boolean {
  if (categoryOf(crypto.algorithm) === "public-key") return true;
  return (crypto.components ?? []).some((id) => categoryOf(id) === "public-key" && !isHybridHalf(id, crypto));
}

/** Post-quantum or hybrid. Never true together with `isClassicalPublicKey`. */
export function isPostQuantum(crypto: Judged): boolean {
  return idsOf(crypto).some((id) => categoryOf(id) === "post-quantum") && !isClassicalPublicKey(crypto);
}

export function isHybrid(crypto: Judged): boolean {
  return (crypto.components ?? []).some((id) => isHybridHalf(id, crypto));
}
