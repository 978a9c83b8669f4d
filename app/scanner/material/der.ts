import { createHash } from "node:crypto";
import { Asn1, contextTag, TAG } from "./asn1";
import { privateKeyCrypto, publicKeyCrypto, sec1Crypto } from "./key-algorithms";
import { bitLength, DamagedMaterial, keyMaterial, type Material } from "./material";
import { readPkcs12 } from "./pkcs12";
import { readSigned } from "./x509";

const { integer, bits, octets, oid, sequence } = TAG;
const SIGNED_DATA = "1.2.840.113549.1.7.2";
/** Pairs of small integers are everywhere, as signatures for one. */
const SMALLEST_MODULUS_BITS = 384;
const MAX_REMEMBERED = 10_000;

/** Repositories repeat their certificates, and parsing one costs far more than its digest, which is all that is kept. */
const remembered = new Map<string, Material[] | DamagedMaterial>();

/** Reads whatever the structure turns out to be, since file names and PEM labels are often wrong. */
export function readDer(bytes: Uint8Array): Material[] {
  const digest = createHash("sha256").update(bytes).digest("base64");
  const reading = remembered.get(digest) ?? readingOf(bytes);
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  remembered.set(digest, reading);
  if (reading instanceof DamagedMaterial) throw reading;
  return reading;
}

function readingOf(bytes: Uint8Array): Material[] | DamagedMaterial {
  try {
    return readStructure(Asn1.parse(bytes));
  } catch (error) {
    if (error instanceof DamagedMaterial) return error;
    throw error;
  }
}

function readStructure(root: Asn1): Material[] {
  if (root.startsWith(sequence, sequence, bits)) return readSigned(root);
  if (root.startsWith(oid, contextTag(0))) return readPkcs7(root);
  if (
    root.startsWith(integer, sequence) &&
    root.at(1).startsWith(oid, contextTag(0)) &&
    root.at(0).smallInteger === 3
  ) {
    return readPkcs12(root);
  }
  const key = readKey(root);
  if (!key) throw new DamagedMaterial("it is no known kind of certificate or key");
  return [key];
}

function readPkcs7(contentInfo: Asn1): Material[] {
  if (contentInfo.at(0).oid !== SIGNED_DATA) return [];
  const certificates = contentInfo.at(1).at(0).tagged(contextTag(0))?.children ?? [];
  return certificates.filter(({ tag }) => tag === sequence).flatMap(readSigned);
}

function readKey(root: Asn1): Material | undefined {
  if (root.startsWith(sequence, bits)) return keyMaterial(publicKeyCrypto(root), { type: "public", format: "SPKI" });
  if (root.startsWith(integer, sequence, octets)) {
    return keyMaterial(privateKeyCrypto(root), { type: "private", format: "PKCS#8", encrypted: false });
  }
  if (root.startsWith(integer, octets) && root.at(0).smallInteger === 1) {
    return keyMaterial(sec1Crypto(root), { type: "private", format: "SEC 1", encrypted: false });
  }
  if (root.startsWith(sequence, octets) && isPasswordScheme(root.at(0))) {
    return keyMaterial({}, { type: "private", format: "PKCS#8", encrypted: true });
  }
  return root.startsWith(integer, integer) ? readIntegerKey(root.children) : undefined;
}

function isPasswordScheme(algorithm: Asn1): boolean {
  return /^1\.2\.840\.113549\.1\.(5|12\.1)\.\d+$/.test(algorithm.at(0).oid);
}

/** The formats that are a bare list of integers differ only in their count and size. */
function readIntegerKey(fields: Asn1[]): Material | undefined {
  const [first = 0, second = 0] = fields.map((field) => bitLength(field.content));
  if (first <= 1 && second >= SMALLEST_MODULUS_BITS) {
    const secret = { type: "private", encrypted: false } as const;
    if (fields.length >= 9) return keyMaterial({ algorithm: "rsa", keySize: second }, { ...secret, format: "PKCS#1" });
    if (fields.length === 6) return keyMaterial({ algorithm: "dsa", keySize: second }, { ...secret, format: "DSA" });
  }
  if (first < SMALLEST_MODULUS_BITS || second > 64 || fields.length > 3) return undefined;
  const isGenerator = fields.length === 3 || [2, 5].includes(fields[1]?.smallInteger ?? 0);
  return isGenerator
    ? groupParameters("dh", first)
    : keyMaterial({ algorithm: "rsa", keySize: first }, { type: "public", format: "PKCS#1" });
}

/** DH and DSA parameters both start with the prime. */
export function readGroupParameters(algorithm: "dh" | "dsa", bytes: Uint8Array): Material[] {
  const root = Asn1.parse(bytes);
  if (!root.startsWith(integer, integer)) throw new DamagedMaterial("it holds no prime");
  return [groupParameters(algorithm, bitLength(root.at(0).content))];
}

function groupParameters(algorithm: "dh" | "dsa", keySize: number): Material {
  return keyMaterial({ algorithm, keySize }, { type: "public", format: `${algorithm.toUpperCase()} parameters` });
}
