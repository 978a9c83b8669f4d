// What material looks like from outside. This runs on every file, so it imports no parser.
import type { SourceFile } from "../detector";
import { containsAnyOf, searchableBytes } from "../needles";

/** The base64 digits that a text alone settles, at each of the three alignments that it can have. */
function inBase64(text: string): string[] {
  return [0, 1, 2].map((shift) =>
    Buffer.from(" ".repeat(shift) + text)
      .toString("base64")
      .slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + text.length) * 4) / 3)),
  );
}

/** A PEM block in base64, once or twice. */
export const BASE64_PEM = ["-----BEGIN", "LS0tLS1CRUdJT"].flatMap(inBase64);
/** The starts of `ssh-rsa`, `ssh-ed25519`, `ecdsa-sha2`, `{"kty"` and `{"keys"` in base64. */
export const BASE64_TEXT_KEY = ["c3NoLXJzYS", "c3NoLWVkMjU1MT", "ZWNkc2Etc2hhMi", "eyJrdHki", "eyJrZXlzIj"];
export const BASE64_KEYSTORE = ["/u3+7QAAAA", "zs7OzgAAAA"];
export const BASE64_MINISIGN = Buffer.from("untrusted comment: minisign public ke").toString("base64").slice(0, 48);

export const BASE64_CRYPTO_API = ["BgIAAACkAABSU0Ex", "BgIAAAAkAABSU0Ex", "BwIAAACkAABSU0Ey", "BwIAAAAkAABSU0Ey"];

const SHORT_KEYS = "MFkwEwY MFYwEAY MHYwEAY MFwwDQY MFowFAY MCowBQY MEMwBQY MEIwBQY MC4CAQA MEcCAQA MEYCAQA MEECAQA";
const SHORT_PRIVATE_KEYS = "MHcCAQE MHQCAQE MHgCAQE MDECAQE MD4CAQE ME4CAQA MDQCAQA MFQCAQA";

const hasNeedle = containsAnyOf([
  "--BEGIN ",
  "--BEGIN+",
  "--BEGIN%20",
  "-- BEGIN SSH2",
  "PuTTY-User-Key",
  "<Modulus>",
  "Modulus&gt;",
  "AGE-SECRET-KEY-",
  "untrusted comment: ",
  BASE64_MINISIGN,
  "k=ed25519",
  "DNSKEY",
  "Private-key-format",
  ...[
    "NzaC1yc2E",
    "NzaC1kc3M",
    "NzaC1lZDI",
    "NzaC1lZDQ",
    "NzaC1tbGR",
    "JzYS1zaGEy",
    "VjZHNhLX",
    "NrLXNzaC",
    "NrLWVjZH",
  ],
  ...["0x30, 0x82", "0x30,0x82", "\\x30\\x82", "0x30, 0x59", "0x30,0x59", "2a864886f70d", "2a8648ce3d"],
  ...BASE64_PEM,
  ...BASE64_TEXT_KEY,
  ...BASE64_KEYSTORE,
  ...BASE64_CRYPTO_API,
  ...`${SHORT_KEYS} ${SHORT_PRIVATE_KEYS}`.split(" "),
  "kty",
]);

const LONG_DER_START = /^MI[GHI][A-Za-z0-9+/\\]{29}/;
const PVK_MAGIC = 0xb0b5f11e;
const MI = Buffer.from("MI");
const OPENPGP_FILE = /\.(gpg|pgp|pkr|skr|key|pub|asc)$/i;

function hasLongDer(bytes: Buffer): boolean {
  for (let at = bytes.indexOf(MI); at >= 0; at = bytes.indexOf(MI, at + 2)) {
    const third = bytes[at + 2] ?? 0;
    if (third >= 0x47 && third <= 0x49 && LONG_DER_START.test(bytes.toString("latin1", at, at + 32))) return true;
  }
  return false;
}

export function javaKeystoreFormat(bytes: Buffer): "JKS" | "JCEKS" | undefined {
  if (bytes.length < 12 || bytes[0] === undefined || bytes[0] < 0xce) return undefined;
  const magic = bytes.readUInt32BE(0);
  return magic === 0xfeedfeed ? "JKS" : magic === 0xcececece ? "JCEKS" : undefined;
}

/** A sequence whose first field is a sequence, an integer or an object identifier. */
function looksLikeDer(bytes: Buffer): boolean {
  const length = bytes[1] ?? 0;
  if (bytes[0] !== 0x30 || length > 0x84) return false;
  const first = bytes[length > 0x80 ? length - 0x80 + 2 : 2];
  return first === 0x02 || first === 0x06 || (first === 0x30 && (length >= 0x80 || bytes[4] === 0x06));
}

/** A strong-name public key has twelve more bytes before its blob. */
export function cryptoApiMagicAt(bytes: Buffer): number | undefined {
  return [8, 20].find(
    (at) => bytes.length > at + 12 && bytes[at - 7] === 2 && /^RSA[12]$/.test(bytes.toString("latin1", at, at + 4)),
  );
}

export function binaryFormat({
  path,
  bytes,
}: SourceFile): "DER" | "Java keystore" | "OpenPGP" | "CryptoAPI" | "PVK" | undefined {
  if (bytes.length >= 4 && bytes.readUInt32LE(0) === PVK_MAGIC) return "PVK";
  if (cryptoApiMagicAt(bytes) !== undefined) return "CryptoAPI";
  if (looksLikeDer(bytes)) return "DER";
  if (javaKeystoreFormat(bytes)) return "Java keystore";
  const startsWithKeyPacket = [0x94, 0x95, 0x98, 0x99, 0xc5, 0xc6].includes(bytes[0] ?? 0);
  return startsWithKeyPacket && OPENPGP_FILE.test(path) ? "OpenPGP" : undefined;
}

/** Names that promise key material, so that finding none in the file is worth reporting. */
export const STORE_FILE = /\.(p12|pfx|jks|jceks|bks|bcfks|keystore|truststore|cer|crt|der|p7b|csr)$/i;

export function mayHoldMaterial(file: SourceFile): boolean {
  return (
    binaryFormat(file) !== undefined ||
    STORE_FILE.test(file.path) ||
    hasNeedle(file) ||
    hasLongDer(searchableBytes(file))
  );
}
