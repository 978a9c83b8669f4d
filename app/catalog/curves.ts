export interface Curve {
  /** The name that findings carry. */
  name: string;
  bits: number;
  oid?: string;
  aliases: string[];
}

function curve(name: string, bits: number, oid: string | undefined, ...aliases: string[]): Curve {
  return { name, bits, oid, aliases };
}

/** Names and OIDs: SEC 2, RFC 5480, RFC 5639 and RFC 8410. */
export const CURVES: readonly Curve[] = [
  curve("P-192", 192, "1.2.840.10045.3.1.1", "secp192r1", "prime192v1"),
  curve("P-224", 224, "1.3.132.0.33", "secp224r1"),
  curve("P-256", 256, "1.2.840.10045.3.1.7", "secp256r1", "prime256v1"),
  curve("P-384", 384, "1.3.132.0.34", "secp384r1"),
  curve("P-521", 521, "1.3.132.0.35", "secp521r1"),
  curve("secp160k1", 160, "1.3.132.0.9"),
  curve("secp160r1", 160, "1.3.132.0.8"),
  curve("secp192k1", 192, "1.3.132.0.31"),
  curve("secp224k1", 224, "1.3.132.0.32"),
  curve("secp256k1", 256, "1.3.132.0.10", "P-256K", "P256K1", "K-256"),
  curve("sect163k1", 163, "1.3.132.0.1", "K-163"),
  curve("sect163r1", 163, "1.3.132.0.2"),
  curve("sect193r1", 193, "1.3.132.0.24"),
  curve("sect193r2", 193, "1.3.132.0.25"),
  curve("sect239k1", 239, "1.3.132.0.3"),
  curve("sect163r2", 163, "1.3.132.0.15", "B-163"),
  curve("sect233k1", 233, "1.3.132.0.26", "K-233"),
  curve("sect233r1", 233, "1.3.132.0.27", "B-233"),
  curve("sect283k1", 283, "1.3.132.0.16", "K-283"),
  curve("sect283r1", 283, "1.3.132.0.17", "B-283"),
  curve("sect409k1", 409, "1.3.132.0.36", "K-409"),
  curve("sect409r1", 409, "1.3.132.0.37", "B-409"),
  curve("sect571k1", 571, "1.3.132.0.38", "K-571"),
  curve("sect571r1", 571, "1.3.132.0.39", "B-571"),
  curve("brainpoolP160r1", 160, "1.3.36.3.3.2.8.1.1.1"),
  curve("brainpoolP192r1", 192, "1.3.36.3.3.2.8.1.1.3"),
  curve("brainpoolP224r1", 224, "1.3.36.3.3.2.8.1.1.5", "bp224"),
  curve("brainpoolP256r1", 256, "1.3.36.3.3.2.8.1.1.7", "bp256", "bp256r1", "brainpoolP256r1tls13"),
  curve("brainpoolP320r1", 320, "1.3.36.3.3.2.8.1.1.9"),
  curve("brainpoolP384r1", 384, "1.3.36.3.3.2.8.1.1.11", "bp384", "bp384r1", "brainpoolP384r1tls13"),
  curve("brainpoolP512r1", 512, "1.3.36.3.3.2.8.1.1.13", "bp512", "bp512r1", "brainpoolP512r1tls13"),
  curve("sm2p256v1", 256, "1.2.156.10197.1.301", "curveSM2"),
  curve("BLS12-381", 255, undefined),
  curve("BN254", 254, undefined, "alt_bn128"),
  curve("ristretto255", 253, undefined),
];

const squeeze = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, "");

const BY_SPELLING = new Map(
  CURVES.flatMap((entry) => [entry.name, ...entry.aliases].map((spelling) => [squeeze(spelling), entry] as const)),
);

/** What libraries write in front of a curve's name. */
const PREFIX = /^(nidx962|snx962|nid|sn|mbedtlsecpdp|bcryptecccurve|eccurve|curve|eccnist|eccsecg|ecc|ec|nist|x962)/;
/** The rarer SEC, X9.62 and Brainpool curves all carry their size in their name. */
const SIZED_NAME = /^(?:sec[pt]|prime|c2[pt]nb|brainpoolp)(\d{3})[rkvwt]\d$/;

/** Reads `prime256v1`, `NID_secp384r1`, `nistP256`, `NIST256p`, `CurveP521`, `ECCurve.NamedCurves.nistP256` or an OID. */
export function curveByName(text: string): Curve | undefined {
  const byOid = CURVES.find((entry) => entry.oid === text);
  if (byOid) return byOid;
  const whole = squeeze(text.split(/\.|::/).at(-1) ?? "");
  const bare = whole.replace(PREFIX, "").replace(/^(\d{3})p$/, "p$1");
  const known = BY_SPELLING.get(whole) ?? BY_SPELLING.get(bare);
  if (known) return known;
  const sized = SIZED_NAME.exec(bare);
  return sized ? curve(bare.replace("brainpoolp", "brainpoolP"), Number(sized[1]), undefined) : undefined;
}

/** The NIST prime curve that libraries choose when they are given only a size. */
export function curveOfSize(bits: number): Curve | undefined {
  return BY_SPELLING.get(`p${bits}`);
}
