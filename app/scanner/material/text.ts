import { readBase64 } from "./base64";
import { findDnssecKeys } from "./dnssec";
import { findWebKeys } from "./jwk";
import type { Sighting, Span } from "./material";
import { findPem } from "./pem";
import { BASE64_PEM, BASE64_TEXT_KEY } from "./signs";
import { findProductKeys, findSshKeys, findUnarmouredDer } from "./unarmoured";

const WRAPPED_TEXT = new RegExp([...BASE64_PEM, ...BASE64_TEXT_KEY].join("|"), "g");
/** A kubeconfig in a Secret holds certificates that are encoded twice. */
const MAX_WRAPPINGS = 2;

/** Tests offsets, which must be asked for in order. */
function coveredBy(spans: Span[]): (offset: number) => boolean {
  let next = 0;
  return (offset) => {
    while ((spans[next]?.end ?? Infinity) <= offset) next++;
    return (spans[next]?.start ?? Infinity) <= offset;
  };
}

/** Everything in a text that is or claims to be a certificate or key, in order. */
export function findMaterial(text: string, wrappings = 0): Sighting[] {
  const blocks = findPem(text);
  const all = [
    ...blocks,
    ...findProductKeys(text),
    ...findDnssecKeys(text),
    ...(wrappings < MAX_WRAPPINGS ? findWrapped(text, wrappings) : []),
    ...findSshKeys(text),
    ...findUnarmouredDer(text, coveredBy(blocks.filter(({ damage }) => !damage))),
  ].sort((left, right) => left.start - right.start);

  // The body of a block is found a second time as bare base64. That matters only where the block could not be read.
  const outermost: Sighting[] = [];
  for (const sighting of all) {
    const previous = outermost.at(-1);
    if (!previous || sighting.start >= previous.end) outermost.push(sighting);
    else if (previous.damage && sighting.materials.length > 0) outermost[outermost.length - 1] = sighting;
  }
  return [...outermost, ...findWebKeys(text)].sort((left, right) => left.start - right.start);
}

/** Base64 of a whole text that holds material, as in a Kubernetes Secret. */
export function wrappedTexts(text: string): { start: number; end: number; inner: string }[] {
  const found = [];
  let covered = 0;
  for (const { index } of text.matchAll(WRAPPED_TEXT)) {
    if (index < covered) continue;
    let start = index;
    while (start > covered && /[A-Za-z0-9+/]/.test(text.charAt(start - 1))) start--;
    if (text[start - 1] === "\\" && text[start] === "n") start++;
    const { bytes, end } = readBase64(text, start);
    found.push({ start, end, inner: bytes.toString() });
    covered = end;
  }
  return found;
}

function findWrapped(text: string, wrappings: number): Sighting[] {
  return wrappedTexts(text).flatMap(({ start, end, inner }) => {
    const sightings = findMaterial(inner, wrappings + 1);
    const damage = sightings.find((sighting) => sighting.damage)?.damage;
    // An SSH certificate holds the name of its authority's key type, and so looks like a wrapped key.
    if (sightings.length === 0) return [];
    return { start, end, materials: sightings.flatMap(({ materials }) => materials), damage };
  });
}
