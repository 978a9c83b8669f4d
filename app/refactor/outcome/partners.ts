import type { Finding } from "~/contracts/finding";
import { ETAG_NOTE } from "../flow/etags";
import { follow } from "../flow/follow";
import { hasFreshInput } from "../flow/fresh";
import type { End } from "../flow/ends";
import { type Flow, isByName } from "../flow/flow";
import { MAX_TELLING_STEPS, type Rival, type Trace } from "../flow/trace";
import { classAround } from "../flow/types";
import { keyOf, lastName, type Site, words } from "../syntax/nodes";
import { textWithSources } from "../syntax/variables";
import type { Workspace } from "../workspace";
import { privateMapsOf, reachesInto, spellSameName, testTwinsOf } from "./test-twins";

const PATH_WORDS =
  /^(self|this|path|filepath|join|dir|directory|folder|file|name|get|str|string|new|base|root|url|config)$/;

export type WeakHash = "md5" | "sha1";

/** The MD5 or SHA-1 of a plain hash or an HMAC. */
export function weakHashOf({ algorithm, components, kind }: Finding): WeakHash | undefined {
  const id = algorithm === "hmac" ? components?.[0] : algorithm;
  return kind === "algorithm" && (id === "md5" || id === "sha1") ? id : undefined;
}

/** The other values that must be of the same algorithm for this one's comparisons and look-ups to work. */
export function counterpartsOf(trace: Trace, counts = (end: End): unknown => end.strict): Rival[] {
  const strict = trace.ends.filter((end) => counts(end) && !trace.isTest(end.flow.file));
  if (strict.length === 0) return [];
  const rivals = trace.rivals.filter(({ isRehashed }) => !isRehashed || strict.some(({ flow }) => flow.isRehashed));
  return [...strict.flatMap(({ others = [] }) => others), ...rivals].filter(({ file }) => !trace.isTest(file));
}

const isRead = (end: End): boolean => end.kind === "compared" || (end.kind === "stored" && end.access === "read");
const isWrite = (end: End): boolean => ["stored", "response"].includes(end.kind) && end.access !== "read";

export const inputOf = (trace: Trace): string => trace.inputs.map(({ node }) => node.text.replace(/\s/g, "")).join();

/** Its look-ups, and its comparisons with anything but a fresh digest or its own ETag. */
function outsideReadsOf(reader: Trace): End[] {
  const { workspace, ends } = reader;
  const isFresh = (site: Site): boolean =>
    reader.reached.has(keyOf(site)) ||
    workspace
      .findingsIn(site.file)
      .some((other) => weakHashOf(other) && isPlain(follow(workspace, other)?.reached.get(keyOf(site))));
  const isTag = ends.some(({ kind }) => kind === "version");
  return ends.filter(
    (end) =>
      isRead(end) &&
      !reader.isTest(end.flow.file) &&
      !/if.?none.?match/i.test(end.note) &&
      !(end.others && (isTag || end.others.every(isFresh))),
  );
}

/**
 * One stores a digest and the other checks one: in the same file, of the same input, or under the same name.
 * A reader that also stores digests most likely checks its own.
 */
function storesFor(writer: Trace, reader: Trace): boolean {
  const reads = reader.workspace.memo(reader, () => outsideReadsOf(reader));
  const isSupplied = reader.ends.some(isWrite);
  const placeOf = ({ note }: End): string | undefined => /`([^`]*?)(\.\w+)?`/.exec(note)?.[1];
  return writer.ends.filter(isWrite).some((write) =>
    reads.some((end) => {
      const [{ flow }, { flow: read, others = [] }] = [write, end];
      const isElsewhere = end.kind === "stored" && write.kind === "stored" && placeOf(end) !== placeOf(write);
      const name = words(lastName(others[0]?.node.text ?? "")).trim();
      const isSameName =
        /^(?!(hash|digest|value|data|expected)$).{4}/.test(name) &&
        [...flow.labels, flow.node.parent?.text ?? ""].some((label) => ` ${words(label)} `.includes(` ${name} `));
      return (
        (read.file === flow.file &&
          !isSupplied &&
          !(isElsewhere && classAround(read.node) !== classAround(flow.node))) ||
        isSameName ||
        (inputOf(writer).length > 12 && inputOf(writer) === inputOf(reader))
      );
    }),
  );
}

const homeOf = ({ files }: Trace): string => [...files][0] ?? "";
const cacheUses = ({ ends }: Trace): End[] => ends.filter(({ kind }) => kind === "cache");
const readsAndWrites = (uses: End[]): boolean =>
  ["read", "write"].every((need) => uses.some(({ access }) => access === need || access === "both"));

/** Whether the digests of the same input in this one's file both read and write the cache. */
function isWholeAtHome(trace: Trace): boolean {
  const { workspace } = trace;
  const home = homeOf(trace);
  const siblings = workspace
    .findingsIn(home)
    .flatMap((finding) => (weakHashOf(finding) && follow(workspace, finding)) || [])
    .filter((other) => inputOf(other) !== "" && inputOf(other) === inputOf(trace));
  return readsAndWrites(siblings.flatMap(cacheUses));
}

/** Two files that hash different things, and each read and write what they name. */
function keepOwnCaches(one: Trace, other: Trace): boolean {
  return homeOf(one) !== homeOf(other) && inputOf(one) !== inputOf(other) && isWholeAtHome(one) && isWholeAtHome(other);
}

/** Two digests that each write and read their own files, or that read none, only share a folder. */
function sharePlace(one: Trace, other: Trace): boolean {
  const at = (trace: Trace, place: string): End[] => trace.ends.filter(({ meeting }) => meeting === place);
  const isWhole = (uses: End[]): boolean =>
    ["read", "write"].every((need) =>
      uses.some((use) => isEntry(use) && (use.access === need || use.access === "both")),
    );
  const isEntry = ({ kind, strict }: End): boolean => /^(file|cache|temp)$/.test(kind) || strict === false;
  const onlyWrites = (uses: End[]): boolean => uses.every(({ kind, access }) => kind === "file" && access === "write");
  // A test's assertion joins a test's own digest to the code's, and never two of the code's.
  const isTestsOwn = [one, other].some(({ files }) => one.isTest([...files][0] ?? ""));
  const theirs = new Set(
    other.ends.filter(({ flow }) => isTestsOwn || !one.isTest(flow.file)).map(({ meeting }) => meeting),
  );
  return [...new Set(one.ends.flatMap(({ meeting }) => meeting ?? []))].some(
    (place) =>
      theirs.has(place) &&
      !(
        at(one, place).every(({ kind, flow }) => kind === "cache" && flow.settled) &&
        !isTestsOwn &&
        keepOwnCaches(one, other)
      ) &&
      ![isWhole, onlyWrites].some((holds) => holds(at(one, place)) && holds(at(other, place))),
  );
}

/** One only reads, fills or clears a cache, so the rest is done by another digest in the same file. */
function completesCache(one: Trace, other: Trace): boolean {
  const uses = cacheUses(one);
  const shared = cacheUses(other).filter(({ flow }) => uses.some((use) => use.flow.file === flow.file));
  if (shared.length === 0 || readsAndWrites(uses)) return false;
  // Separate caches may well save their files through one helper in a third file.
  const homes = [homeOf(one), homeOf(other)];
  return shared.some(({ flow }) => homes.includes(flow.file)) || !keepOwnCaches(one, other);
}

/** A finished path works whatever made its name, and a guess or unknown code's result may be anything. */
function isPlain(flow: Flow | undefined): boolean {
  return flow !== undefined && !flow.settled && !flow.guessed && !flow.opaque;
}

/** `url.encode()` is hashed all over a program. Two files share keys only if one needs the other, in a folder of like name. */
function mayShareKeys(one: Trace, other: Trace): boolean {
  if (homeOf(one) === homeOf(other)) return true;
  const isWhole = ({ ends }: Trace): boolean =>
    ["read", "write"].every((need) =>
      ends.some(({ kind, access }) => /^(file|cache|temp)$/.test(kind) && (access === need || access === "both")),
    );
  const namesOf = ({ folders }: Trace): string[] =>
    words(folders.map(({ text }) => text).join(" "))
      .split(" ")
      .filter((word) => word.length > 2 && !PATH_WORDS.test(word));
  const [ours, theirs] = [namesOf(one), namesOf(other)];
  const isAlike = ours.length === 0 || theirs.length === 0 || ours.some((word) => theirs.includes(word));
  return isAlike && !(isWhole(one) && isWhole(other));
}

const givesTag = ({ ends }: Trace): boolean => ends.some(({ note }) => note === ETAG_NOTE);

/** One works out again the ETag that the other gave out, to see whether the client's is still current. */
function checksTagOf(checker: Trace, giver: Trace): boolean {
  const isAsked = ({ flow, others = [], note }: End): boolean =>
    /if.?none.?match/i.test([note, ...others.map((site) => textWithSources(checker.workspace, site, 2))].join()) &&
    !flow.guessed;
  return givesTag(giver) && !givesTag(checker) && checker.ends.filter(isRead).some(isAsked);
}

const fieldIn = (slots: string[] = []): string | undefined => slots.findLast((slot) => slot.startsWith("."));

/** Whether the digest is that other value. An object that has it in an unrelated field is not. */
function isAt(trace: Trace, rival: Rival): boolean {
  const flow = trace.reached.get(keyOf(rival));
  const field = fieldIn(flow?.slots);
  return isPlain(flow) && (!field || !rival.slots || field === fieldIn(rival.slots));
}

/** Both are in these pairs, as a map's key and its value are, but never at the same position. */
function areBeside(one: Trace, other: Trace, site: Site): boolean {
  const [ours = [], theirs = []] = [one, other].map(({ reached }) => reached.get(keyOf(site))?.slots);
  return ours.some((slot, at) => slot.startsWith("#") && theirs[at]?.startsWith("#") && slot !== theirs[at]);
}

/** One function returns either digest. */
function shareResult(one: Trace, other: Trace, counts: (flow: Flow) => boolean): boolean {
  return [...one.functions].some(([key, { flow }]) => {
    const theirs = other.functions.get(key)?.flow;
    return (
      theirs?.slots.join() === flow.slots.join() &&
      [flow, theirs].every((result) => result.stack.length === 0 && counts(result))
    );
  });
}

/** The two are followed to one result or one comparison, with no step that rests on a name or a likeness. */
function surelyMeet(one: Trace, other: Trace): boolean {
  const isSure = (flow: Flow | undefined): boolean =>
    flow !== undefined && isPlain(flow) && !isByName(flow) && flow.trail.length <= MAX_TELLING_STEPS;
  const isCompared = ({ flow, others = [] }: End): boolean =>
    !one.isTest(flow.file) && isSure(flow) && others.some((site) => isSure(other.reached.get(keyOf(site))));
  return shareResult(one, other, isSure) || one.ends.some(isCompared);
}

/** One only names the files of a cache, in which the other is never seen. They share no more than helpers for files. */
function keepsToItsCache(one: Trace, other: Trace): boolean {
  const ends = one.ends.filter(({ kind, flow }) => kind !== "log" && !one.isTest(flow.file));
  return (
    ends.length > 0 &&
    ends.every(({ kind, flow }) => kind === "cache" && flow.settled) &&
    homeOf(one) !== homeOf(other) &&
    !one.isTest(homeOf(other)) &&
    other.ends.some(({ kind }) => kind === "file") &&
    other.ends.some(({ access }) => access === "write") &&
    !other.ends.some(({ kind, flow }) => kind === "cache" && !flow.guessed)
  );
}

/** Each is its own part of one longer key, where neither stands for the other. They meet nowhere else. */
function areParts(one: Trace, other: Trace): boolean {
  const shared = one.ends.flatMap((end) =>
    other.ends.filter(({ meeting }) => meeting && meeting === end.meeting).map(({ flow }) => [end.flow, flow] as const),
  );
  return (
    shared.length > 0 &&
    homeOf(one) !== homeOf(other) &&
    shared.every(
      ([ours, theirs]) => ours.joinedAt && ours.joinedAt === theirs.joinedAt && ours.joinedAs !== theirs.joinedAs,
    )
  );
}

function meet(one: Trace, other: Trace): boolean {
  if (hasFreshInput(one) || hasFreshInput(other)) return shareResult(one, other, isPlain);
  if (areParts(one, other) || keepsToItsCache(one, other) || keepsToItsCache(other, one))
    return shareResult(one, other, isPlain);
  // Each resource has its own ETag, though all go through the same helpers.
  const areTags = givesTag(one) && givesTag(other);
  const supplies = (from: Trace, to: Trace): boolean =>
    (areTags ? to.ends.flatMap(({ others = [] }) => others) : counterpartsOf(to)).some(
      (site) => isAt(from, site) && !areBeside(from, to, site),
    );
  const sharesVariable = [...one.variables].some(
    ([variable, flow]) =>
      variable.kind === "field" && flow.slots.length === 0 && isPlain(flow) && isPlain(other.variables.get(variable)),
  );
  // A cache's reader and writer may each work out the key for themselves.
  const keeps = ({ ends }: Trace): boolean =>
    ends.some(({ kind }) => kind === "cache" || kind === "temp" || kind === "file");
  return (
    shareResult(one, other, isPlain) ||
    (keeps(one) &&
      keeps(other) &&
      inputOf(one) !== "" &&
      inputOf(one) === inputOf(other) &&
      mayShareKeys(one, other)) ||
    sharePlace(one, other) ||
    completesCache(one, other) ||
    completesCache(other, one) ||
    checksTagOf(one, other) ||
    checksTagOf(other, one) ||
    sharesVariable ||
    supplies(one, other) ||
    supplies(other, one) ||
    storesFor(one, other) ||
    storesFor(other, one)
  );
}

/** The findings, this one included, whose digests may meet. None is safe to change alone. */
export function partnersOf(workspace: Workspace, finding: Finding): Finding[] {
  const groups = workspace.memo("hash groups", () => new Map<string, Finding[]>());
  const known = groups.get(finding.fingerprint);
  if (known) return known;
  const candidates = workspace.findings.filter(
    (other) =>
      weakHashOf(other) === weakHashOf(finding) &&
      other.algorithm === finding.algorithm &&
      !["vendored", "generated"].includes(other.context),
  );
  const group = new Set([finding]);
  for (const member of group) {
    const trace = follow(workspace, member);
    for (const twin of trace && member.context !== "test" ? testTwinsOf(trace, member) : []) {
      const other = candidates.includes(twin) && follow(workspace, twin);
      if (trace && other && (spellSameName(trace, other) || meet(trace, other))) group.add(twin);
    }
    const maps = trace && member.context !== "test" ? privateMapsOf(trace) : [];
    for (const candidate of candidates) {
      const namesMap =
        candidate.context === "test" && maps.some((name) => workspace.text(candidate.file)?.includes(name));
      const seeded = namesMap && follow(workspace, candidate);
      if (seeded && reachesInto(seeded, maps)) group.add(candidate);
      // A test's digest meets this one only in a file that this one reaches.
      if (candidate.context === "test" && member.context !== "test" && !trace?.files.has(candidate.file)) continue;
      const other = trace && !group.has(candidate) && follow(workspace, candidate);
      if (other && (other === trace || meet(trace, other))) group.add(candidate);
    }
  }
  const partners = workspace.findings.filter((other) => group.has(other));
  for (const partner of partners) groups.set(partner.fingerprint, partners);
  return partners;
}

/** Those of a finding's partners, itself included, that it is followed to without a guess. */
export function surePartnersOf(workspace: Workspace, finding: Finding): Finding[] {
  const group = new Set([finding]);
  for (const member of group) {
    for (const partner of partnersOf(workspace, finding)) {
      const [one, other] = [follow(workspace, member), follow(workspace, partner)];
      if (one && other && (one === other || surelyMeet(one, other) || surelyMeet(other, one))) group.add(partner);
    }
  }
  return [...group];
}
