// Some documents only record which algorithm someone else used: a bill of materials, or a signed sample message.
import { categoryOf } from "~/catalog/algorithms";
import type { Observation } from "~/contracts/finding";
import { contextOf } from "../results/context";

const REACH = 200;
const DIGEST = String.raw`(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{56}|[\da-f]{64}|[\da-f]{96}|[\da-f]{128})`;
/** The value follows as the element's text, or as the next attribute or member. */
const RECORDED_VALUE = new RegExp(
  String.raw`^["']?(?:\s*>\s*|(?:</[\w:]+>)?[\s,]*["<]?\w*(?:content|value|checksum|digest|hash)"?\s*[:=>]\s*["']?)${DIGEST}\b`,
  "i",
);
const SIGNED_MESSAGE = /<(?:\w+:)?(?:Signature|Cipher)Value[^<>]*>\s*[\w+/]/;

export function withoutRecords(path: string, text: string, observations: Observation[]): Observation[] {
  const isNamed = ({ pattern }: Observation): boolean => /^(xml|json)\.algorithm$/.test(pattern);
  if (!observations.some(isNamed)) return observations;
  const isSample = SIGNED_MESSAGE.test(text) && contextOf(path, text) === "test";
  const isChecksum = ({ algorithm, range }: Observation): boolean =>
    categoryOf(algorithm) === "hash" &&
    range !== undefined &&
    RECORDED_VALUE.test(text.slice(range.end, range.end + REACH));
  return observations.filter((one) => !isNamed(one) || !(isSample || isChecksum(one)));
}
