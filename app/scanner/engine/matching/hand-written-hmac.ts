// RFC 2104 written out: two passes of a hash, over a key that is XORed with each of two pads.
import { categoryOf } from "~/catalog/algorithms";
import type { Observation } from "~/contracts/finding";
import { enclosing, type Call, type Span } from "../facts/model";
import type { Harvest } from "./matcher";
import { siteKey } from "./observations";

const HAND_WRITTEN_HMAC = "hand-written/hmac";

const SIGNS = [/[0\\]x36|chr\(54\)|ipad/i, /[0\\]x5c|chr\(92\)|opad/i, /\^|xor|translate/i];
/** Longer code does more than this, and its hashes may have other work. */
const MAX_LENGTH = 3500;
const NOTE = "An HMAC that is written by hand around this hash, recognised by its two pads.";

/** The smallest arm or function around a call that has the signs. */
function regionOf({ branch, scope }: Call): Span | undefined {
  const body = enclosing(scope, "function");
  const spans: Span[] = [];
  for (let arm = branch; body && arm && arm.start > body.start; arm = arm.parent) spans.push(arm);
  return [...spans, ...(body ? [body] : [])].find(
    ({ start, end }) =>
      end - start <= MAX_LENGTH && SIGNS.every((sign) => sign.test(scope.file.text.slice(start, end))),
  );
}

/** A key that is longer than a block is hashed first. */
function shortensKey({ scope, start }: Call, region: Span): boolean {
  return /(len\w*|size|length)\b[^;{]{0,40}>[^;]{0,200}(;[^;]{0,80}){0,2}$/i.test(
    scope.file.text.slice(Math.max(region.start, start - 300), start),
  );
}

/** The calls that are the HMAC's own. A hash object may serve both passes, in a function that is named for the job. */
function passesAmong(calls: Call[], region: Span): Call[] {
  const [first, ...rest] = calls.toSorted((a, b) => a.end - b.end);
  if (!first || rest.length > 2) return [];
  const isNamed = /hmac/i.test(enclosing(first.scope, "function")?.name ?? "");
  if (rest.length === 2) return isNamed || shortensKey(first, region) ? [first, ...rest] : [];
  return rest.length === 1 || isNamed ? [first, ...rest] : [];
}

function asHmac(hash: Observation, all: Observation[]): Observation {
  return {
    ...hash,
    line: Math.min(...all.map(({ line }) => line)),
    endLine: Math.max(...all.map(({ endLine }) => endLine)),
    pattern: HAND_WRITTEN_HMAC,
    algorithm: "hmac",
    ...(hash.algorithm !== "unknown" && hash.algorithm && { components: [hash.algorithm] }),
    purpose: "mac",
    operation: "tag",
    defaulted: undefined,
    note: NOTE,
  };
}

const isBareHash = ({ algorithm, purpose }: Observation): boolean =>
  categoryOf(algorithm) === "hash" || (algorithm === "unknown" && purpose === "hash");

/** Replaces the hashes of each such HMAC with one finding. */
export function joinHandWrittenHmacs(calls: Call[], { found, absorbed }: Harvest): void {
  const regions = new Map<Span, Map<string, Call[]>>();
  for (const call of calls) {
    const own = absorbed.has(siteKey(call)) ? undefined : found.get(siteKey(call));
    const region = own?.every(isBareHash) ? regionOf(call) : undefined;
    if (!own || !region) continue;
    const byHash = regions.get(region) ?? new Map<string, Call[]>();
    const hashes = own
      .map(({ algorithm }) => algorithm)
      .sort()
      .join();
    regions.set(region, byHash.set(hashes, [...(byHash.get(hashes) ?? []), call]));
  }
  for (const [region, byHash] of regions) {
    for (const group of byHash.values()) {
      const passes = group.length > 1 || byHash.size === 1 ? passesAmong(group, region) : [];
      const [kept, ...others] = passes.toSorted((a, b) => a.start - b.start).map(siteKey);
      if (!kept) continue;
      const all = [kept, ...others].flatMap((key) => found.get(key) ?? []);
      found.set(kept, found.get(kept)?.map((hash) => asHmac(hash, all)) ?? []);
      for (const key of others) absorbed.add(key);
    }
  }
}
