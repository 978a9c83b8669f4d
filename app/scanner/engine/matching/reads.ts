import { categoryOf } from "~/catalog/algorithms";
import type { Read, Rule, Settled } from "~/scanner/rules/schema";
import { flatMap } from "../flat-map";
import { invoke } from "../resolver/calls";
import { itemsOf } from "../resolver/members";
import type { Resolver } from "../resolver/resolver";
import { compatible, frameAssumptions, HOLE, isNull, through, type Provenance, type Value } from "../resolver/values";
import { commandDrafts } from "./commands";
import { bitsOf, decode, isOpenEnded, mapped, project } from "./decoding";
import { EMPTY_DRAFT, type Draft, type Field, type Site } from "./drafts";
import { spellingsOf, valuesAt, type Use } from "./sources";

export interface Reader {
  resolver: Resolver;
  /** A later call is applied to each draft, but read once. */
  done: { site: Site; read: Read; field: Field; drafts: Draft[] }[];
  /** What the rules say of a nested call or constant. */
  describe(use: Use): { rule: Rule; draft: Draft }[];
}

const says = ({ crypto }: Pick<Draft, "crypto">): boolean =>
  Object.values(crypto).some((value) => value !== undefined && value !== "unknown");

/** Keys are passed around widely and seldom lead to a length, so only their own file's callers are followed. */
function isNearby(use: Use, field: Field, read: Read): boolean {
  return use.isNearby === true || read.unit === "key" || read.nearby === true || field === "operation";
}

function draftOf({ trace, given }: Provenance, crypto: Settled, more?: Partial<Draft>): Draft {
  return { ...EMPTY_DRAFT, trace, given, crypto, ...more };
}

function siteOf(value: Value): Site | undefined {
  return value.kind === "instance" ? value.call : value.kind === "symbol" ? value.site : undefined;
}

/** Where a class was named, if a variable then carried it to the call that made this value. */
function namesOf(value: Value): Site[] {
  const callee = value.kind === "instance" && !value.derived ? value.callee : undefined;
  return callee?.kind === "symbol" && callee.site ? [callee.site] : [];
}

/** Making or loading a key stays a finding of its own, whatever the key is then passed to. */
function absorbs(field: Field, read: Read, value: Value, rule: Rule, { operation }: Settled): boolean {
  const isProduct = value.kind === "instance" && value.derived && value.via?.name !== "build";
  if (read.keep || field === "keySize" || isProduct) return false;
  return (
    rule.kind !== "key" && rule.kind !== "certificate" && !["keygen", "load", "generate"].includes(operation ?? "")
  );
}

const DIGEST_BYTES: Record<string, number> = { md5: 16, sha1: 20, sha224: 28, sha256: 32, sha384: 48, sha512: 64 };

/** A key that is the raw output of a hash object is as long as that hash. */
function digestBytes(value: Value, { algorithm = "", components = [], parameterSet }: Settled): number | undefined {
  const last = value.kind === "instance" && value.derived ? value.via : undefined;
  if (!last || parameterSet || !/^(digest|doFinal|ComputeHash|finalize)$/.test(last.name)) return undefined;
  // Node.js takes an encoding here, and then returns text.
  if (last.args.length > 0 && !last.scope.file.adapter.overloads) return undefined;
  return DIGEST_BYTES[(algorithm === "hmac" ? components[0] : algorithm) ?? ""];
}

const TRANSFORMS = /^(doFinal|update|final(ize)?|(en|de)crypt\w*|unwrap(Key)?|TransformFinalBlock|open|seal)$/i;

/** A key that a cipher decrypts has a length of its own, which is not that of the cipher's key. */
function isOutput(value: Value, { algorithm, operation }: Settled): boolean {
  if (value.kind !== "instance" || categoryOf(algorithm) === "kdf") return false;
  const last = value.derived ? value.via : value.call;
  // In Rust, `unwrap` only opens a result.
  if (!last || last.args.length === 0 || (!value.derived && operation === "load")) return false;
  return TRANSFORMS.test(last.name);
}

/** `Cipher.getInstance(key.getAlgorithm())` gets a bare name, and with it the defaults of that name. */
function impliedBy(value: Value, { algorithm }: Settled, field: Field, read: Read): Settled | undefined {
  const isName = value.kind === "instance" && value.via?.name === "getAlgorithm" && field === "algorithm";
  return isName && algorithm && read.decoder ? decode(field, algorithm, read)[0] : undefined;
}

function fromRules({ resolver, describe }: Reader, use: Use, value: Value, field: Field, read: Read): Draft[] {
  const callee = value.kind === "instance" ? value.callee : value;
  if (callee?.kind !== "symbol") return [];
  // The versions or suites that a context reports are not the name that it was made with.
  if (value.kind === "instance" && value.derived && /^(tls-version|cipher-suite)$/.test(String(read.decoder)))
    return [];
  const frames = value.kind === "instance" ? value.frames : undefined;
  // A name that is only passed on has no arguments, whichever call reads it.
  const site = siteOf(value) ?? { ...use.site, kind: "name", inert: true, called: false };
  const entered = frameAssumptions(frames);
  const [match] = flatMap(callee.paths, (path) => resolver.project.rules.match(path));
  const described = match ? describe({ site, callee, match, frames, isNearby: isNearby(use, field, read) }) : [];
  const mayBeCut = value.kind === "instance" && value.mayBeCut === true;
  const drafts = described.map(({ rule, draft }) => {
    const bytes = field === "keySize" && !mayBeCut ? (draft.bytes ?? digestBytes(value, draft.crypto)) : undefined;
    const isOtherLength = (mayBeCut && read.unit === "key") || isOutput(value, draft.crypto);
    const stated =
      field === "keySize" && isOtherLength
        ? {}
        : { ...impliedBy(value, draft.crypto, field, read), ...project(field, draft.crypto) };
    const crypto = bytes ? { keySize: bytes * 8, isKeyLength: true } : stated;
    return {
      ...draft,
      crypto,
      given: draft.given.filter(([subject]) => !entered.some(([scope]) => scope === subject)),
      absorbed: absorbs(field, read, value, rule, draft.crypto) ? [...draft.absorbed, site, ...namesOf(value)] : [],
      defaulted: draft.defaulted.filter((name) => name in crypto),
      open: says({ crypto }) ? [] : [field],
    };
  });
  const absorbed = drafts.filter((draft) => says(draft) || draft.absorbed.length > 0);
  return absorbed.length > 0 ? through(value, drafts) : [];
}

function fromName(value: Value, field: Field, read: Read): Draft[] {
  const spellings = spellingsOf(value);
  const translation = mapped(read, spellings);
  const absorbed = read.keep || field === "keySize" ? [] : [siteOf(value) ?? [], namesOf(value)].flat();
  if (read.rejects && value.kind === "constant" && new RegExp(read.rejects, "i").test(String(value.value))) {
    return [draftOf(value, {}, { dropped: true })];
  }
  if (translation === null) return [draftOf(value, {}, { dropped: true, absorbed })];
  if (typeof translation === "object")
    return [draftOf(value, translation, { absorbed, defaulted: read.mapsToDefaults ? Object.keys(translation) : [] })];
  const texts = translation === undefined ? spellings : [String(translation)];
  const found = texts.map((text) => decode(field, text, read)).find((cryptos) => cryptos.length > 0) ?? [];
  return found.map((crypto) => draftOf(value, crypto, { absorbed }));
}

function keyLength(value: Value, { unit }: Read): number | undefined {
  if (value.kind === "bytes") return value.length;
  if (unit !== "key") return undefined;
  if (value.kind === "list") return value.items.length;
  const text = value.kind === "constant" && typeof value.value === "string" ? value.value : HOLE;
  return text.includes(HOLE) ? undefined : text.length;
}

function unrecognised(value: Value, field: Field, read: Read): Draft {
  if (field !== "algorithm") return draftOf(value, {}, { open: [field] });
  const isSpelledOut = value.kind === "constant" && !String(value.value).includes(HOLE);
  return isSpelledOut && !isOpenEnded(read)
    ? draftOf(value, {}, { dropped: true })
    : draftOf(value, { algorithm: read.otherwise ?? "unknown" });
}

const isFixedLength = (value: Value): boolean =>
  value.kind === "bytes" ? value.length > 0 : value.kind === "constant" && typeof value.value !== "string";

function interpret(reader: Reader, use: Use, value: Value, field: Field, read: Read): Draft[] {
  if (read.isLength && mapped(read, spellingsOf(value)) === undefined) {
    return [draftOf(value, {}, { open: isFixedLength(value) ? [field] : [field, "length"] })];
  }
  const length = field === "keySize" ? keyLength(value, read) : undefined;
  if (length !== undefined) return [draftOf(value, bitsOf(length, { ...read, unit: "key" })[0] ?? {})];
  if (value.kind === "definition" && value.scope.kind === "function") {
    const results = through(value, invoke(reader.resolver, value, undefined, { reach: "file" }));
    return flatMap(results, (result) =>
      result.kind === "definition" ? [] : interpret(reader, use, result, field, read),
    );
  }
  if (value.kind === "symbol" && value.receiver?.kind === "instance") {
    const [owner] = through(value, [{ ...value.receiver, derived: true }]);
    const isRule = value.paths.some((path) => reader.resolver.project.rules.match(path).length > 0);
    if (owner && !isRule) return interpret(reader, use, owner, field, read);
  }
  const named = read.unit === "key" ? [] : fromName(value, field, read);
  const nameComesFirst = read.decoder ?? mapped(read, spellingsOf(value));
  if (named.length > 0 && (nameComesFirst !== undefined || value.kind === "constant")) return named;
  const ruled = fromRules(reader, use, value, field, read);
  if (ruled.some(says) || (ruled.length > 0 && named.length === 0)) return ruled;
  return named.length > 0 ? named : [unrecognised(value, field, read)];
}

function byDefault(from: Provenance, field: Field, read: Read): Draft[] {
  if (read.default === undefined) return [];
  const drafts = fromName({ kind: "constant", value: read.default, trace: from.trace, given: from.given }, field, read);
  return drafts.map((draft) => ({ ...draft, defaulted: field === "components" ? [field] : Object.keys(draft.crypto) }));
}

/** What one read adds to a finding, once for each value that it can have. Empty if the argument is absent. */
export function readField(reader: Reader, use: Use, field: Field, read: Read): Draft[] {
  const known = reader.done.find((done) => done.site === use.site && done.read === read && done.field === field);
  if (known) return known.drafts;
  const work = (): Draft[] => readSources(reader, use, field, read);
  const drafts = isNearby(use, field, read) && !read.command ? reader.resolver.briefly(work) : work();
  reader.done.push({ site: use.site, read, field, drafts });
  return drafts;
}

const isSpelled = (value: Value): boolean => value.kind !== "constant" || Boolean(value.value);

function readSources(reader: Reader, use: Use, field: Field, read: Read): Draft[] {
  const { resolver } = reader;
  const reach = isNearby(use, field, read) ? "file" : "project";
  let chosen: Draft[] = [];
  for (const source of read.from.split("|")) {
    const found = valuesAt(resolver, use, source, reach);
    const values = field === "keySize" ? found : itemsOf(resolver, found, { reach });
    if (read.command && values.length > 0) return commandDrafts(values);
    if (found.length > 0 && values.length === 0 && field === "algorithm") {
      return [{ ...EMPTY_DRAFT, dropped: true }];
    }
    if (values.every(isNull)) continue;
    const all = flatMap(values, (value) => {
      // An empty name beside real ones is a variable's first value, which no library accepts.
      if (field === "algorithm" && value.kind === "constant" && value.value === "" && values.some(isSpelled)) return [];
      if (!isNull(value)) return interpret(reader, use, value, field, read);
      const defaults = byDefault(value, field, read);
      return defaults.length > 0 || field === "algorithm" ? defaults : [draftOf(value, {})];
    });
    // In a list of parameters, most are about something else.
    const isMixedList =
      ["parameters", "components"].includes(field) && found.every(({ kind }) => kind === "list") && all.some(says);
    const drafts = isMixedList ? all.filter(says) : all;
    if (!chosen.some(says)) {
      if (chosen.length === 0 || drafts.some(says)) chosen = drafts;
    } else {
      // One caller may pass a name and another an object that holds it.
      chosen.push(...drafts.filter((draft) => says(draft) && !chosen.some((other) => compatible(draft, other))));
    }
    if (chosen.some((draft) => says(draft) && draft.given.length === 0)) break;
  }
  return chosen.length > 0 ? chosen : byDefault(EMPTY_DRAFT, field, read);
}
