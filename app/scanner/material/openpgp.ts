import { curveByName } from "~/catalog/curves";
import type { Crypto } from "~/contracts/finding";
import { Asn1, TAG } from "./asn1";
import { ByteReader } from "./byte-reader";
import { DamagedMaterial, keyMaterial, type Material } from "./material";

const PACKET_KEY_TYPES: Record<number, "private" | "public"> = {
  5: "private",
  6: "public",
  7: "private",
  14: "public",
};
const SUBKEY_TAGS = [7, 14];
const [ECDH, ECDSA, EDDSA_LEGACY] = [18, 19, 22];

/** Algorithms whose first field is the modulus or prime (RFC 9580, 9.1). */
const SIZED: Record<number, string> = { 1: "rsa", 2: "rsa", 3: "rsa", 16: "elgamal", 17: "dsa", 20: "elgamal" };

/** Algorithms that the number alone settles. Those from 30 are the post-quantum ones of draft-ietf-openpgp-pqc. */
const FIXED: Record<number, Crypto> = {
  25: { algorithm: "x25519" },
  26: { algorithm: "x448" },
  27: { algorithm: "ed25519" },
  28: { algorithm: "ed448" },
  30: { algorithm: "ml-dsa", parameterSet: "65", components: ["ed25519"] },
  31: { algorithm: "ml-dsa", parameterSet: "87", components: ["ed448"] },
  32: { algorithm: "slh-dsa", parameterSet: "shake-128s" },
  33: { algorithm: "slh-dsa", parameterSet: "shake-128f" },
  34: { algorithm: "slh-dsa", parameterSet: "shake-256s" },
  35: { algorithm: "ml-kem", parameterSet: "768", components: ["x25519"] },
  36: { algorithm: "ml-kem", parameterSet: "1024", components: ["x448"] },
};

const CURVE_25519 = "1.3.6.1.4.1.3029.1.5.1";
const [X25519, X448, ED448] = ["1.3.101.110", "1.3.101.111", "1.3.101.113"];

/** Reads every key and subkey in a sequence of OpenPGP packets. */
export function readOpenPgp(bytes: Buffer): Material[] {
  const reader = new ByteReader(bytes);
  const keys: Material[] = [];
  let [primaries, subkeys] = [0, 0];
  while (reader.remaining > 0) {
    const header = reader.integer(1);
    if (header < 0x80) throw new DamagedMaterial("a packet header is wrong");
    const isModern = (header & 0x40) !== 0;
    const body = isModern ? reader.take(modernLength(reader)) : reader.field(2 ** (header & 3));
    const tag = isModern ? header & 0x3f : (header >> 2) & 0x0f;
    const type = PACKET_KEY_TYPES[tag];
    if (!type) continue;
    [primaries, subkeys] = SUBKEY_TAGS.includes(tag) ? [primaries, subkeys + 1] : [primaries + 1, 0];
    // All the keys of a ring have one line, so the note is what tells them apart.
    const place = `OpenPGP key ${primaries}${subkeys > 0 ? `, subkey ${subkeys}` : ""}`;
    const note = keys.length > 0 ? { note: place } : {};
    keys.push(keyMaterial({ ...readKey(new ByteReader(body)), ...note }, { type, format: "OpenPGP" }));
  }
  if (keys.length === 0) throw new DamagedMaterial("it holds no key");
  return keys;
}

function modernLength(reader: ByteReader): number {
  const first = reader.integer(1);
  if (first < 192) return first;
  if (first < 224) return (first - 192) * 256 + reader.integer(1) + 192;
  if (first === 255) return reader.integer(4);
  throw new DamagedMaterial("a key packet has a partial length");
}

function readKey(reader: ByteReader): Crypto {
  const version = reader.integer(1);
  if (version < 2 || version > 6) throw new DamagedMaterial("a key packet has an unknown version");
  reader.take(version <= 3 ? 6 : 4); // creation time and, long ago, lifetime
  const id = reader.integer(1);
  if (version >= 5) reader.take(4); // length of the key material
  if (SIZED[id]) return { algorithm: SIZED[id], keySize: reader.integer(2) };
  if (![ECDH, ECDSA, EDDSA_LEGACY].includes(id)) return FIXED[id] ?? {};

  const encoded = reader.field(1);
  const { oid } = Asn1.parse(Buffer.concat([Buffer.of(TAG.oid, encoded.length), encoded]));
  if (id === EDDSA_LEGACY) return { algorithm: oid === ED448 ? "ed448" : "ed25519" };
  if (oid === CURVE_25519 || oid === X25519) return { algorithm: "x25519" };
  if (oid === X448) return { algorithm: "x448" };
  return { algorithm: id === ECDH ? "ecdh" : "ecdsa", curve: curveByName(oid)?.name };
}
