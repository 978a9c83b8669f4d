// The resolver keeps every combination that it cannot rule out. These are the ones that say nothing new, or cannot be.
import { categoryOf } from "~/catalog/algorithms";
import { judge } from "~/catalog/status";
import type { Rule, Settled } from "~/scanner/rules/schema";
import type { Match } from "~/scanner/rules/table";
import { enclosing } from "../facts/model";
import { isPlausible, normalise, type Draft, type Site } from "./drafts";
import { withOpenKeysOnly } from "./key-routes";

export interface Result {
  match: Match;
  rule: Rule;
  draft: Draft;
}

const DETAILS = {
  keySize: "key size",
  curve: "curve",
  mode: "mode",
  padding: "padding",
  parameterSet: "parameter set",
  maxVersion: "highest version",
};
const FAMILIES: Record<string, RegExp> = {
  rsa: /^rsa$/,
  dsa: /^dsa$/,
  ec: /^(ec|ecdsa|ecdh)$/,
  edwards: /^(eddsa|ed25519|ed448)$/,
};

const familyOf = (word = ""): string | undefined =>
  Object.keys(FAMILIES).find((family) => FAMILIES[family]?.test(word));

/** EdDSA hashes for itself, and a library refuses such a key with a digest of another's choosing. */
function isPossible({ algorithm, components = [] }: Settled): boolean {
  return familyOf(algorithm) !== "edwards" || !components.some((id) => /^(md5|sha(1|224|256|384))$/.test(id));
}

/** A function named `signRsa` gets RSA keys, though the check that sees to it may be beyond the resolver. */
function familyNamedBy({ scope }: Site): string | undefined {
  const name = enclosing(scope, "function")?.name ?? "";
  const words = name.replace(/EdDSA/g, "Eddsa").match(/[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*/g) ?? [];
  const families = new Set(words.flatMap((word) => familyOf(word.toLowerCase()) ?? []));
  return families.size === 1 ? [...families][0] : undefined;
}

function preferring(results: Result[], test: (crypto: Settled) => boolean): Result[] {
  const kept = results.filter(({ draft }) => test(draft.crypto));
  return kept.length > 0 ? kept : results;
}

/** Only a key that the call is handed is in doubt, never an algorithm that is named to it. */
function withLikelyKeys(site: Site, results: Result[]): Result[] {
  const possible = preferring(results, isPossible);
  const family = results.every(({ rule }) => typeof rule.algorithm === "object" && rule.algorithm.keep)
    ? familyNamedBy(site)
    : undefined;
  if (!family || !possible.some(({ draft }) => familyOf(draft.crypto.algorithm) === family)) return possible;
  return preferring(possible, ({ algorithm }) => (familyOf(algorithm) ?? family) === family);
}

/** Whether showing only `fuller` hides nothing worse. */
function isAsGrave(vague: Settled, fuller: Settled): boolean {
  const [own, other] = [judge(vague), judge(fuller)];
  return (
    own.status === other.status ||
    (vague.algorithm === "unknown" && other.status === "quantum-vulnerable" && own.status === "unknown")
  );
}

/** What `fuller` states and `vague` does not. Undefined if they differ in any other way. */
function omissions(vague: Settled, fuller: Settled): string[] | undefined {
  if (vague === fuller || (vague.algorithm !== fuller.algorithm && vague.algorithm !== "unknown")) return undefined;
  const { components: parts = [], operation: _operation, note: _note, ...stated } = vague;
  // A signature over a known hash, by a key that one route does not settle.
  const lacksKey = vague.algorithm === "unknown" && parts.length > 0 && categoryOf(fuller.algorithm) === "public-key";
  const isAlike =
    Object.entries(stated).every(
      ([name, value]) => fuller[name as keyof Settled] === value || (lacksKey && name === "algorithm"),
    ) &&
    parts.every((id) => fuller.components?.includes(id)) &&
    // A context that is named for one version may be named for another by a setting.
    (vague.version === fuller.version || (!vague.version && fuller.version === fuller.maxVersion)) &&
    // The names "RSA" and "RSASSA-PSS" are two choices.
    (vague.padding === fuller.padding || vague.purpose === fuller.purpose) &&
    // SHA-512 is no vaguer than SHA-512/256.
    (vague.parameterSet === fuller.parameterSet || ![vague.algorithm, ...parts].includes("sha512")) &&
    vague.notForSecurity === fuller.notForSecurity;
  if (!isAlike || !isAsGrave(vague, fuller)) return undefined;
  if (lacksKey) return ["key"];
  const names = Object.entries(DETAILS).flatMap(([name, words]) => (name in fuller && !(name in vague) ? words : []));
  const extra = fuller.components?.filter((id) => !parts.includes(id)) ?? [];
  if (extra.some((id) => categoryOf(id) !== "hash")) return undefined;
  return extra.length > 0 ? [...names, "hash"] : names;
}

function withCaveat(result: Result, names: string[]): Result {
  const { draft } = result;
  if (names.length === 0) return result;
  const caveat = `On another route to this call, the source does not settle the ${names.join(" or ")}.`;
  const note = draft.crypto.note ? `${draft.crypto.note} ${caveat}` : caveat;
  return { ...result, draft: { ...draft, crypto: { ...draft.crypto, note } } };
}

interface Variant {
  kind: Rule["kind"];
  crypto: Settled;
  /** What its vaguer copies leave out. */
  open: Set<string>;
  isCopy: boolean;
}

/** A less complete copy of a finding becomes a note on it. One with another status stays, so that nothing turns safe. */
function withoutVaguerCopies(results: Result[]): Result[] {
  // Many routes give one result, and each pair of different ones is compared.
  const distinct = new Map<string, Variant>();
  const variants = results.map(({ rule: { kind }, draft }) => {
    const key = `${kind} ${JSON.stringify(draft.crypto)}`;
    const variant = distinct.get(key) ?? { kind, crypto: normalise(draft.crypto), open: new Set(), isCopy: false };
    distinct.set(key, variant);
    return variant;
  });
  for (const vague of distinct.values()) {
    for (const fuller of distinct.values()) {
      const names = vague.kind === fuller.kind ? omissions(vague.crypto, fuller.crypto) : undefined;
      for (const name of names ?? []) vague.isCopy = Boolean(fuller.open.add(name));
    }
  }
  return results.flatMap((result, index) => {
    const variant = variants[index];
    return variant?.isCopy ? [] : withCaveat(result, [...(variant?.open ?? [])]);
  });
}

const MIN_KNOWN_CHOICES = 3;

/**
 * Where a call is already listed with a range of algorithms and some must go, a route that settles none is nearly always
 * the way past the last of them. It becomes a note, and is a finding again once those are gone.
 */
function withoutLeftover(results: Result[]): Result[] {
  const isBare = ({ draft: { crypto } }: Result): boolean => crypto.algorithm === "unknown" && !crypto.components;
  const leftover = results.find(isBare);
  const known = leftover ? results.filter((result) => !isBare(result)) : [];
  if (known.some(({ rule }) => rule !== leftover?.rule)) return results;
  const cryptos = known.map(({ draft }) => normalise(draft.crypto));
  const isGrave = cryptos.map((crypto) => judge(crypto).severity === "error");
  const choices = new Set(cryptos.map(({ algorithm }) => algorithm)).size;
  const isRange =
    choices >= MIN_KNOWN_CHOICES ||
    (choices > 1 && cryptos.every(({ algorithm }) => categoryOf(algorithm) === "public-key"));
  return isRange && isGrave.includes(true) ? known.map((result) => withCaveat(result, ["algorithm"])) : results;
}

/** A floor and a cap that are chosen apart would give every pair of them. Each value, and each status, is listed once. */
function withoutVersionPairs(results: Result[]): Result[] {
  const caps = new Set(results.map(({ draft }) => draft.crypto.maxVersion));
  if (caps.size < 2) return results;
  const seen = new Set<string>();
  const kept = new Set<string>();
  return preferring(results, isPlausible).filter(({ draft }) => {
    const { version, maxVersion, ...rest } = draft.crypto;
    const others = JSON.stringify(rest);
    const facts = [`from ${version}`, `to ${maxVersion}`, judge(normalise(draft.crypto)).status].map(
      (fact) => others + fact,
    );
    if (facts.some((fact) => !seen.has(fact))) kept.add(facts.join());
    for (const fact of facts) seen.add(fact);
    return kept.has(facts.join());
  });
}

export function pruned(site: Site, results: Result[]): Result[] {
  return results.length < 2
    ? results
    : withoutLeftover(withoutVersionPairs(withoutVaguerCopies(withOpenKeysOnly(withLikelyKeys(site, results)))));
}
