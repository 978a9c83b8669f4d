import { algorithmById } from "~/catalog/algorithms";
import type { Clause, Read, Rule, Settled } from "~/scanner/rules/schema";
import type { Call } from "../facts/model";
import { flatMap } from "../flat-map";
import { reaching } from "../resolver/guards";
import { itemsOf } from "../resolver/members";
import { joinedBy } from "../resolver/merging";
import type { Resolver } from "../resolver/resolver";
import { combine, compatible, frameAssumptions, isNull, through } from "../resolver/values";
import { displaced } from "./displaced";
import { EMPTY_DRAFT, isPlausible, merge, READ_FIELDS, type Draft, type Field } from "./drafts";
import { earlierCalls, isHandedOn, isOptional, isReturned, laterCalls, type LaterCall } from "./later-calls";
import { isOverridden, isRedefined } from "./own-code";
import { siteKey } from "./observations";
import { readField, type Reader } from "./reads";
import { spellingsOf, valuesAt, type Use } from "./sources";

const MAX_NESTING = 5;
const MAX_DRAFTS = 64;

const isRead = (source: unknown): source is Read => typeof source === "object";

function firstArgumentOf(site: Use["site"]): string {
  const value = site.kind === "call" ? site.args[0]?.value : undefined;
  if (value?.kind === "constant") return String(value.value);
  return value?.kind === "name" || value?.kind === "member" ? value.name : "";
}

function applies(resolver: Resolver, use: Use, { arity, when, firstArgumentLike }: Clause): boolean {
  const count = use.site.kind === "call" ? use.site.args.length : 0;
  const [min, max] = typeof arity === "number" ? [arity, arity] : (arity ?? [0, Infinity]);
  if (count < min || count > max) return false;
  if (firstArgumentLike && !firstArgumentLike.test(firstArgumentOf(use.site))) return false;
  if (!when) return true;
  const found = when.from.split("|").flatMap((source) => valuesAt(resolver, use, source, "project"));
  const values = itemsOf(resolver, found, { reach: "project" }).filter((value) => !isNull(value));
  const spellings = values.length > 0 ? ["$present", ...flatMap(values, spellingsOf)] : ["$absent"];
  if (when.isNot?.some((unwanted) => spellings.includes(unwanted))) return false;
  return when.is.some((wanted) =>
    spellings.some((spelling) => spelling.toLowerCase() === String(wanted).toLowerCase()),
  );
}

/** Each draft with each addition that can hold together with it. A draft that none suits stays as it is. */
function extend(drafts: Draft[], additions: Draft[], field: Field): Draft[] {
  return flatMap(drafts, (draft) => {
    const merged = additions
      .filter((addition) => compatible(draft, addition))
      .map((addition) => merge(draft, addition, field));
    return preferPlausible(merged.length > 0 ? merged : [draft]);
  });
}

function preferPlausible(drafts: Draft[]): Draft[] {
  const plausible = drafts.filter(({ crypto }) => isPlausible(crypto));
  return plausible.length > 0 ? plausible : drafts;
}

/** Keeps the count down when many routes lead to one result. */
function bounded(drafts: Draft[]): Draft[] {
  if (drafts.length <= MAX_DRAFTS) return drafts;
  const keyOf = ({ crypto, dropped, open }: Draft): string =>
    `${JSON.stringify(crypto)}${dropped}${open.length > 0}${open.includes("length")}${open.includes("mode")}`;
  const absorbed = [...new Set(flatMap(drafts, (draft) => draft.absorbed))];
  return joinedBy(drafts, keyOf).map((draft) => ({ ...draft, absorbed }));
}

const reduced = new WeakMap<Draft[], Draft[]>();

/** What a later call adds is read once, and then added to every draft. */
function boundedOnce(additions: Draft[]): Draft[] {
  if (additions.length <= MAX_DRAFTS) return additions;
  const few = reduced.get(additions) ?? bounded(additions);
  reduced.set(additions, few);
  return few;
}

function applyClause(reader: Reader, use: Use, clause: Clause, initial: Draft[]): Draft[] {
  let drafts = initial;
  for (const field of READ_FIELDS) {
    const sources = clause[field];
    if (sources === undefined) continue;
    for (const source of Array.isArray(sources) ? sources : [sources]) {
      const additions = isRead(source)
        ? readField(reader, use, field, source)
        : [{ ...EMPTY_DRAFT, crypto: { [field === "components" ? "algorithm" : field]: source } }];
      drafts = bounded(extend(drafts, boundedOnce(additions), field));
    }
  }
  const { purpose, note } = clause;
  if (purpose === undefined && note === undefined) return drafts;
  return drafts.map((draft) => ({
    ...draft,
    crypto: { ...draft.crypto, purpose: draft.crypto.purpose ?? purpose, note: draft.crypto.note ?? note },
  }));
}

function applyLaterCalls(
  reader: Reader,
  origin: Use,
  groups: LaterCall[][],
  alternatives: LaterCall[],
  drafts: Draft[],
): Draft[] {
  return flatMap(drafts, (draft) => {
    const results = flatMap(alternatives, (later) => {
      const use = { ...origin, site: later.call, frames: undefined };
      if (!compatible(draft, later) || !applies(reader.resolver, use, later.clause)) return [];
      const absorbed = later.clause.keep ? draft.absorbed : [...draft.absorbed, later.call];
      const { trace, given } = combine(draft, later);
      const linked = { ...draft, trace, given, absorbed };
      const { site } = origin;
      return flatMap(applyClause(reader, use, later.clause, [linked]), (result) =>
        site.kind === "call" ? [result, ...displaced(site, groups, later, draft, result)] : [result],
      );
    });
    if (results.length === 0) return [draft];
    const [only] = alternatives;
    const isLoneSize = alternatives.length === 1 && draft.crypto.operation === "keygen";
    const maySkip = (isLoneSize || only?.clause.maxVersion !== undefined) && alternatives.every(isOptional);
    return [...preferPlausible(results), ...(maySkip ? [draft] : [])];
  });
}

/** A setter in one arm shuts out a different setter in another, so each that was left out starts a pass of its own. */
function withLaterCalls(reader: Reader, origin: Use, groups: LaterCall[][], initial: Draft[]): Draft[] {
  const pass = (chosen: LaterCall[][]): Draft[] =>
    chosen.reduce(
      (drafts, alternatives) => bounded(applyLaterCalls(reader, origin, groups, alternatives, drafts)),
      initial,
    );
  const results = [...pass(groups)];
  for (const later of groups.slice(1).flat().slice(0, MAX_DRAFTS)) {
    if (results.some((draft) => compatible(draft, later))) continue;
    const possible = groups.map((alternatives) => alternatives.filter((other) => compatible(other, later)));
    results.push(...pass(possible).filter(({ absorbed }) => absorbed.includes(later.call)));
  }
  return bounded(results);
}

function withDefaults(draft: Draft, defaults: Settled = {}): Draft {
  // Defaults that name an algorithm describe that algorithm alone.
  if (draft.crypto.algorithm === "unknown" || (defaults.algorithm && draft.crypto.algorithm)) return draft;
  const isOpen = (name: string): boolean => draft.open.includes(name) || draft.open.includes("parameters");
  const missing = Object.entries(defaults).filter(
    ([name]) => draft.crypto[name as keyof Settled] === undefined && !isOpen(name),
  );
  const crypto = { ...draft.crypto, ...Object.fromEntries(missing) };
  return { ...draft, crypto, defaulted: [...draft.defaulted, ...missing.map(([name]) => name)] };
}

function withoutDefaults(draft: Draft): Draft {
  const stated = Object.entries(draft.crypto).filter(([name]) => !draft.defaulted.includes(name));
  return { ...draft, crypto: { algorithm: "unknown", ...Object.fromEntries(stated) }, defaulted: [] };
}

/** These hashes are no stronger than their output is long. BLAKE's parameter set is that length. */
const OPEN_LENGTHS: Record<string, string[]> = {
  shake: ["length"],
  blake2: ["length", "parameterSet"],
  blake3: ["length", "parameterSet"],
};

function withOpenLength(draft: Draft): Draft {
  const isOpen = OPEN_LENGTHS[draft.crypto.algorithm ?? ""]?.some((name) => draft.open.includes(name));
  return isOpen ? { ...draft, crypto: { ...draft.crypto, runTimeLength: true } } : draft;
}

function withOpenMode(draft: Draft): Draft {
  const { algorithm, mode } = draft.crypto;
  const isOpen = !mode && draft.open.includes("mode") && algorithmById(algorithm)?.primitive === "block-cipher";
  return isOpen ? { ...draft, crypto: { ...draft.crypto, runTimeMode: true } } : draft;
}

/** A bare block cipher with a safe key, which whoever gets it may use one block at a time. */
function awaitsMode({ then = {}, defaults }: Rule, { crypto: { mode, keySize } }: Draft): boolean {
  return (
    keySize === 256 &&
    !mode &&
    !defaults?.mode &&
    Object.values(then)
      .flat()
      .some((later) => later.mode === "ecb")
  );
}

function withLength(reader: Reader, use: Use, { bytes }: Rule, drafts: Draft[]): Draft[] {
  if (!isRead(bytes)) return bytes ? drafts.map((draft) => ({ ...draft, bytes })) : drafts;
  const lengths = readField(reader, use, "keySize", { unit: "bytes", ...bytes });
  if (lengths.length === 0) return drafts;
  return flatMap(lengths, (length) =>
    through(length, drafts).map((draft) => ({ ...draft, bytes: (length.crypto.keySize ?? 0) / 8 })),
  );
}

const FULL_KEY_BYTES = 32;

/** A sound derivation may still be asked for a short key, which its status does not show. */
function withShortOutput(reader: Reader, use: Use, rule: Rule, drafts: Draft[]): Draft[] {
  if (typeof rule.algorithm !== "string" || !["pbkdf2", "scrypt", "argon2"].includes(rule.algorithm)) return drafts;
  const [bytes, ...others] = new Set(withLength(reader, use, rule, drafts.slice(0, 1)).map((draft) => draft.bytes));
  if (!bytes || others.length > 0 || bytes >= FULL_KEY_BYTES) return drafts;
  const note = `It derives only ${bytes * 8} bits, so a key made from them is below the 256-bit margin.`;
  return drafts.map((draft) => ({ ...draft, crypto: { ...draft.crypto, note: draft.crypto.note ?? note } }));
}

/** Many values lead to one call, so what it says is worked out once for each way into it. */
function describeNested(resolver: Resolver, use: Use, outer: Use[]): { rule: Rule; draft: Draft }[] {
  const { site, match, frames, isNearby } = use;
  const describe = (): ReturnType<typeof describeUse> => describeUse(resolver, use, outer);
  if (site.kind !== "call") return describe();
  const known = resolver.memo(
    `described ${match.member} ${isNearby}`,
    site,
    undefined,
    () => new Map<string, ReturnType<typeof describe>>(),
  );
  const route = frameAssumptions(frames)
    .map(([, call]) => siteKey(call as Call))
    .join();
  const results = known?.get(route) ?? describe();
  known?.set(route, results);
  return results;
}

/** A generated file can hold thousands of calls, and is searched once. */
function fileHas({ project }: Resolver, { site }: Use, wanted: string | RegExp): boolean {
  const { path, text } = site.scope.file;
  return project.once(`has ${String(wanted)} ${path}`, () =>
    typeof wanted === "string" ? text.includes(wanted) : wanted.test(text),
  );
}

/** Everything that the matched rules say of a call or constant, once for each combination of its values. */
export function describeUse(resolver: Resolver, use: Use, outer: Use[] = []): { rule: Rule; draft: Draft }[] {
  if (outer.length >= MAX_NESTING || outer.some(({ site }) => site === use.site)) return [];
  const reader: Reader = { resolver, done: [], describe: (inner) => describeNested(resolver, inner, [...outer, use]) };
  const isNested = outer.length > 0;
  return flatMap(use.match.rules, (rule) => {
    if (!isNested && (rule.part || (use.site.kind !== "call" && !rule.reference))) return [];
    if (rule.reference === "only" && use.site.kind === "call") return [];
    if ([rule.unlessFileHas ?? []].flat().some((text) => fileHas(resolver, use, text))) return [];
    if (rule.unlessOverriddenIn && isOverridden(resolver.project, use.site, rule.unlessOverriddenIn)) return [];
    if ((isNested && rule.aside) || !applies(resolver, use, rule)) return [];
    let drafts = applyClause(reader, use, rule, [{ ...EMPTY_DRAFT, given: frameAssumptions(use.frames) }]);
    drafts = reaching(resolver, use.site, drafts, { reach: "project", frames: use.frames });
    if (use.site.kind === "call") {
      const linked = [...earlierCalls(use.site, rule), ...laterCalls(resolver, use.site, rule)];
      drafts = withLaterCalls(reader, use, linked, drafts);
    }
    // A size that would count as safe is never assumed for an object that leaves our sight.
    const isSafeByDefault = rule.defaults?.keySize === 256 && rule.then !== undefined;
    if (isSafeByDefault && use.site.kind === "call" && isHandedOn(resolver, use.site)) {
      drafts = drafts.map((draft) => ({ ...draft, open: [...draft.open, "keySize"] }));
    }
    if (
      !isNested &&
      use.site.kind === "call" &&
      drafts.some((draft) => awaitsMode(rule, draft)) &&
      (isHandedOn(resolver, use.site) || isReturned(resolver, use.site))
    ) {
      drafts = drafts.map((draft) => (awaitsMode(rule, draft) ? { ...draft, open: [...draft.open, "mode"] } : draft));
    }
    return (isNested ? withLength(reader, use, rule, drafts) : withShortOutput(reader, use, rule, drafts))
      .filter(({ dropped }) => !dropped)
      .map((draft) => withOpenMode(withOpenLength(withDefaults(draft, rule.defaults))))
      .map((draft) => ({
        rule,
        draft: draft.defaulted.length > 0 && isRedefined(resolver.project, use.site) ? withoutDefaults(draft) : draft,
      }));
  });
}
