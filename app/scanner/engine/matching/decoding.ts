import { algorithmById, categoryOf } from "~/catalog/algorithms";
import { DECODERS, type DecoderName } from "~/catalog/decoders/index";
import type { Operation } from "~/contracts/finding";
import type { Read, Settled } from "~/scanner/rules/schema";
import { HOLE } from "../resolver/values";
import type { Field } from "./drafts";

const OWN_DECODER: Partial<Record<Field, DecoderName>> = {
  curve: "curve",
  mode: "mode",
  padding: "padding",
  version: "tls-version",
  maxVersion: "tls-max-version",
};
const OPERATIONS: Operation[] = ["encrypt", "decrypt", "sign", "verify"];
const MAX_REMEMBERED = 10_000;

const remembered = new Map<string, Settled[]>();

function decodeWith(decoder: DecoderName, text: string): Settled[] {
  const key = `${decoder} ${text}`;
  if (remembered.size > MAX_REMEMBERED) remembered.clear();
  if (!remembered.has(key)) remembered.set(key, DECODERS[decoder](text));
  return remembered.get(key) ?? [];
}

/** `"AES/" + mode` still names AES. Only what the unknown part cannot change is kept. */
function decodePartly(text: string): Settled[] {
  const [hash] = decodeWith("algorithm", new RegExp(`^([\\w-]+)with${HOLE}$`, "i").exec(text)?.[1] ?? "");
  if (hash?.algorithm && categoryOf(hash.algorithm) === "hash") {
    return [{ algorithm: "unknown", components: [hash.algorithm], purpose: "signature" }];
  }
  const known = text.replace(new RegExp(`(sha|md|ripemd|des)[-_\\d]*${HOLE}`, "gi"), HOLE).replaceAll(HOLE, " ");
  return decodeWith(
    "algorithm",
    known.replace(/\/.*\/.*/, (rest) => rest.replace(/\/[^/]*$/, "")),
  )
    .filter(({ algorithm }) => categoryOf(algorithm) !== "hash")
    .map(({ algorithm, mode, purpose }) => ({
      algorithm,
      purpose,
      mode: categoryOf(algorithm) === "symmetric" ? mode : undefined,
      ...(!mode && algorithmById(algorithm)?.primitive === "block-cipher" && { runTimeMode: true }),
    }));
}

export function bitsOf(count: number, { unit }: Read): Settled[] {
  return Number.isInteger(count) && count > 0
    ? [{ keySize: unit ? count * 8 : count, ...(unit === "key" && { isKeyLength: true }) }]
    : [];
}

function decodePlain(field: Field, text: string, read: Read): Settled[] | undefined {
  switch (field) {
    case "keySize":
      return bitsOf(Number(text), read);
    case "parameterSet":
      return /^[\w-]{1,20}$/.test(text) ? [{ parameterSet: text.toLowerCase() }] : [];
    case "notForSecurity":
      return text === "true" ? [{ notForSecurity: true }] : [];
    case "operation":
      return OPERATIONS.filter((name) => text.toLowerCase().includes(name)).map((operation) => ({ operation }));
    default:
      return undefined;
  }
}

/** What a text says for one field. Empty if it is not recognised. */
export function decode(field: Field, text: string, read: Read): Settled[] {
  if (read.split)
    return text.split(read.split).flatMap((item) => decode(field, item.trim(), { ...read, split: undefined }));
  const spelled = (read.prefix ?? "") + (read.strip ? text.replace(new RegExp(read.strip, "g"), "") : text);
  // The start of a salt names its scheme.
  if (read.decoder === "crypt-setting") return decodeWith(read.decoder, spelled);
  if (text.includes(HOLE)) return field === "algorithm" && isOpenEnded(read) ? decodePartly(spelled) : [];
  const plain = read.decoder ? undefined : decodePlain(field, text, read);
  if (plain) return plain;
  for (const decoder of [read.decoder ?? OWN_DECODER[field] ?? "algorithm"].flat()) {
    const found = decodeWith(decoder, spelled);
    if (found.length > 0) return found;
  }
  return [];
}

/** Any provider may add an algorithm name, so one that we lack is still a use. A word in a list of suites is not. */
export function isOpenEnded({ decoder = "algorithm" }: Read): boolean {
  return [decoder].flat().some((name) => ["algorithm", "hash", "jca-cipher", "kms-key-spec", "botan"].includes(name));
}

/** The entry of a read's `map` for one of these spellings, in any case. */
export function mapped({ map }: Read, spellings: string[]): string | number | Settled | null | undefined {
  const wanted = spellings.map((spelling) => spelling.toLowerCase());
  return map && Object.entries(map).find(([key]) => wanted.includes(key.toLowerCase()))?.[1];
}

/** The part of another call's description that one field takes. */
export function project(field: Field, { operation, kind: _kind, ...crypto }: Settled): Settled {
  switch (field) {
    case "algorithm":
    case "parameters":
    case "components":
      return crypto.algorithm === "csprng" ? {} : crypto;
    case "keySize":
      return { keySize: crypto.keySize, curve: crypto.curve, isKeyLength: crypto.isKeyLength };
    case "curve":
      return crypto.curve
        ? { curve: crypto.curve }
        : /25519|448/.test(crypto.algorithm ?? "")
          ? { algorithm: crypto.algorithm }
          : {};
    case "padding":
      return { padding: crypto.padding, components: crypto.components };
    case "version":
      return crypto.version ? { algorithm: crypto.algorithm, version: crypto.version } : {};
    case "maxVersion":
      return { maxVersion: crypto.maxVersion ?? crypto.version };
    case "operation":
      return { operation };
    default:
      return { [field]: crypto[field] };
  }
}

const NAME_DECODERS: DecoderName[] = [
  "algorithm",
  "jca-cipher",
  "mode",
  "padding",
  "tls-version",
  "cipher-string",
  "tls-group",
  "ssh",
  "kms-key-spec",
];

/** Whether a literal names an algorithm or a setting, and so is safe to show. */
export function isAlgorithmName(text: string): boolean {
  return (
    /^(TLS|SSL|PKIX|X\.?509|PKCS12|JKS)$/i.test(text) ||
    NAME_DECODERS.some((decoder) => decodeWith(decoder, text).length > 0)
  );
}
