import type { Observation } from "~/contracts/finding";
import type { DetectionContext, SourceFile } from "../detector";
import { withLineFeeds } from "../files/text";
import { readCryptoApiBlob, readPvk } from "./crypto-api";
import { readDer } from "./der";
import { readJavaKeystore } from "./java-keystore";
import { keyMaterial, type Material, sight, type Sighting } from "./material";
import { readOpenPgp } from "./openpgp";
import { binaryFormat, STORE_FILE } from "./signs";
import { findMaterial } from "./text";

const BINARY_READERS = {
  DER: readDer,
  "Java keystore": readJavaKeystore,
  OpenPGP: readOpenPgp,
  CryptoAPI: readCryptoApiBlob,
  PVK: readPvk,
};
const OPAQUE_STORE = /\.(bks|bcfks)$/i;
const COMMENT_LEAD = /^\s*(#(?!\s*define)|\/\/|\*\s|;|--\s)/;
const PROSE_FILE = /\.(md|mdx|markdown)$/i;

export function readMaterialFile(file: SourceFile, context: DetectionContext): Observation[] {
  const binary = readBinary(file);
  const text = binary?.materials.length ? "" : withLineFeeds(file.text ?? "");
  const sightings = text ? findMaterial(text) : binary ? [binary] : [];
  const lineAt = lineFinder(text);

  const observations: Observation[] = [];
  const damages: string[] = [];
  for (const { start, end, materials, damage } of sightings) {
    if (!PROSE_FILE.test(file.path) && isCommentedOut(text, start)) continue;
    const place = { file: file.path, line: lineAt(start), endLine: lineAt(Math.max(start, end - 1)) };
    if (damage) damages.push(text ? `Line ${place.line}. ${damage}.` : `${damage}.`);
    for (const material of materials) observations.push({ ...material, ...place, ...labels(material) });
  }
  if (damages.length > 0) context.reportFailure(file.path, "damaged-material", damages.slice(0, 5).join(" "));
  return observations;
}

function readBinary(file: SourceFile): Sighting | undefined {
  const span = { start: 0, end: 0 };
  const format = binaryFormat(file);
  const isNamedAsStore = STORE_FILE.test(file.path) && file.bytes.length > 0;
  const sighting = format && sight(span, `The ${format} file is damaged`, () => BINARY_READERS[format](file.bytes));
  if (sighting && !sighting.damage) return sighting;
  if (OPAQUE_STORE.test(file.path)) {
    return { ...span, materials: [keyMaterial({}, { type: "keystore", format: "Bouncy Castle", encrypted: true })] };
  }
  // Other formats start as DER does, so only a name that promises material makes a failure of it.
  if (sighting && (isNamedAsStore || format !== "DER")) return sighting;
  return isNamedAsStore ? { ...span, materials: [], damage: "The file is in no known format for keys" } : undefined;
}

function isCommentedOut(text: string, offset: number): boolean {
  const lead = text.slice(Math.max(0, offset - 400), offset);
  const lineStart = lead.lastIndexOf("\n") + 1;
  return (lineStart > 0 || offset <= 400) && COMMENT_LEAD.test(lead.slice(lineStart));
}

/** Offsets must be asked for roughly in order: each call counts from the last one. */
function lineFinder(text: string): (offset: number) => number {
  let [position, line] = [0, 1];
  return (offset) => {
    for (; position < offset; position++) if (text[position] === "\n") line++;
    for (; position > offset; position--) if (text[position - 1] === "\n") line--;
    return line;
  };
}

/** `match` is a description, since the source text is the material itself. */
function labels({ certificate, key }: Material): Pick<Observation, "pattern" | "match" | "language"> {
  const language = "material";
  if (certificate?.isRequest) {
    return { language, pattern: "material.request", match: `Certificate request for ${certificate.subject}` };
  }
  if (certificate) return { language, pattern: "material.certificate", match: `Certificate ${certificate.subject}` };
  const { type = "public", format = "", encrypted = false } = key ?? {};
  if (format.endsWith("parameters")) return { language, pattern: "material.parameters", match: format };
  const noun = type === "keystore" ? type : `${type} key`;
  const match = `${format} ${noun}${encrypted ? ", encrypted" : ""}`;
  return { language, pattern: `material.${noun.replace(" ", "-")}`, match };
}
