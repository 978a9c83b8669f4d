// The uses of a digest that nothing outside the running program depends on.
import { ELEMENT_IDS } from "../flow/elements";
import { BUCKET_NOTE, type End, isAboutCache, REMADE_NOTE, type Trace } from "../flow/trace";
import { WORDS } from "../flow/vocabulary";
import { type Call, contains, keyOf, type Site, statementOf, surroundingNames, unitOf, words } from "../syntax/nodes";
import { isKeyValueServer } from "../flow/storage";
import { roleOf } from "../syntax/roles";
import { textWithSources, variableAt } from "../syntax/variables";
import type { Case } from "./case";
import { isMarker } from "./records";
import { functionAround } from "./surroundings";

/** Completes "The value …" if the end is of this local kind. */
type Recogniser = (subject: Case, end: End) => string | false | undefined;

export const STAMP = "tells whether a cache is out of date";
export const BUSTED = "is a version of static files, which refreshes browsers' caches";
export const SAVED = "is a key of a cache that fills again when it misses";

const STALENESS =
  /\b(stale|outdated|up to date|out of date|(needs?|should|must) (re)?(build|compil(e|ation)|generat(e|ion)|render|install|index)|rebuild|recompile|is fresh)\b/;
const FROM_OTHERS = /\b(expected|remote|response|request|headers?|server|fetch|download|upstream)\b/;
const MODIFIED = /\b(mtime|mod time|last write time|last (update|modified) time(stamp)?)\b/;
/** Code in which a mismatch loses work, or tells someone. */
const GUARDS =
  /\b(conflicts?|upload\w*|sync|notify|alert|tamper\w*|corrupt\w*|overwrit\w+|backups?|verif\w+|integrity)\b/;
const BUSTER = /\b((cache)?bust(er|ed|ing)?|static (\w+ )?(hash|version)|assets? version|(css|js) (hash|version))\b/;
/** A column has a width, and other readers. */
const COLUMN = /execute|exec\b|query|insert|objects|a type that/i;
const EXPIRY = /\b(p?setex|ex|px|ttl|expir\w+|timeout|duration|time (unit|span|second|minute|hour))\b/;
/** Here a miss does something twice, or logs someone out. */
const ONCE_ONLY =
  /\b(nx|setnx|absent|lock|idempoten\w+|dedup\w*|duplicate|repeat|replay|sent|seen|notif\w+|session|token|otp|captcha)\b/;
const LOOK_UPS = /\b(search|query|results?|responses?|embeddings?|translations?|page)\b/;
const EXISTS = /exist|is_?file|stat/i;
const REMADE = /\b(regenerat|recomput|rebuil|refetch|recalculat)/;
const IRREPLACEABLE = /\b(lose|loses|lost|cannot|never|only copy)\b/;
const RANDOM =
  /\b(os\.urandom|uuid[14]|uuidv4|random(Bytes|UUID)|token_(bytes|hex)|Math\.random|random\.(random|getrandbits)|NewGuid|uuid\.New(String)?|rand\.(Int63|Uint64|Int)|UnixNano|nanoTime|time_ns|hrtime|Uuid::new_v4|nanoid|createUuid|time\.time|Date\.now|currentTimeMillis|perf_counter|random\.(sample|choices|randbytes))\(|\bNow\.Ticks\b|\btime\.Now\(\)\.String\(/;

/** A time that is rounded or divided names a period, and comes again. */
const isRandom = (text: string): boolean => RANDOM.test(text) && !/\) *[/%]|\b(int|round|floor)\(/.test(text);

/** SQLite's columns have no width. */
const isInSqlite = ({ workspace }: Trace, { flow }: End): boolean => /sqlite/i.test(workspace.text(flow.file) ?? "");

const plainly: Recogniser = (subject, { kind, note, others }) =>
  kind === "compared"
    ? others?.every(subject.isOurs) && "is compared with another digest made here"
    : ["memory", "temp", "cache", "colour", "version", "log"].includes(kind) && note;

/** A digest that a cache writes down and checks later: a mismatch only rebuilds the cache. */
const stamp: Recogniser = ({ trace, groupEnds }, end) => {
  if (end.kind !== "compared" && end.kind !== "stored") return false;
  const isNamedSo = ({ flow }: End): boolean =>
    [flow, ...flow.stack].some(
      (site) => isAboutCache({ ...flow, ...site }) || STALENESS.test(words(surroundingNames(site.node).join(" "))),
    );
  const isReadBack = (site: Site): boolean => {
    const sources = words(textWithSources(trace.workspace, site, 1));
    return (
      (WORDS.earlier.test(sources) || WORDS.reading.test(sources) || sources.includes("fetchone")) &&
      !FROM_OTHERS.test(sources)
    );
  };
  // The digest is looked at only where the time of the last change differs.
  const backsUpTime = ({ flow }: End): boolean => {
    const unit = unitOf(flow.node);
    return trace.workspace.memo(`times in ${keyOf({ ...flow, node: unit })}`, () => {
      const around = words(unit.text);
      return MODIFIED.test(around) && !FROM_OTHERS.test(around) && !GUARDS.test(around);
    });
  };
  // `cache[name] = { digest, result }`: the digest vouches for what is kept beside it.
  const isEntry = ({ kind, flow, note }: End): boolean =>
    kind === "stored" && flow.slots.length > 0 && note.startsWith("is kept in") && WORDS.cache.test(words(note));
  const isUsedAfterwards = ({ node }: Site): boolean => {
    const unit = unitOf(node);
    const entry = /^\w+[[.]/.exec(node.text)?.[0];
    return entry !== undefined && unit.text.includes(entry, node.endIndex - unit.startIndex);
  };
  const checksEntry = ({ flow, others = [] }: End): boolean =>
    others.every((site) => WORDS.cache.test(words(textWithSources(trace.workspace, site, 1)))) &&
    others.every(isUsedAfterwards) &&
    !GUARDS.test(words(unitOf(flow.node).text)) &&
    groupEnds.some(isEntry);
  const isCheck = (other: End): boolean => {
    if (other.kind !== "compared") return false;
    const [condition = "", ...then] = statementOf(other.flow.node).text.split("\n", 3);
    return (
      // `if digest != previous or not isfile(output)` treats a mismatch as a missing result.
      (isNamedSo(other) || /\b(is_?file|exists)\w*\(/i.test(condition) || backsUpTime(other) || checksEntry(other)) &&
      !/\b(throw|raise|panic|exit|Errorf)\b/.test([condition, ...then].join()) &&
      (other.others ?? []).every(isReadBack)
    );
  };
  const checks = trace.workspace.memo(groupEnds, () => groupEnds.filter(isCheck));
  if (checks.length === 0) return false;
  const isNote = (other: End): boolean =>
    other.kind === "stored" &&
    other.access === "write" &&
    (!COLUMN.test(other.note) || (isNamedSo(other) && isInSqlite(trace, other))) &&
    (isNamedSo(other) ||
      isEntry(other) ||
      checks.some(
        (check) =>
          check.flow.file === other.flow.file &&
          (contains(unitOf(check.flow.node), other.flow.node) || (backsUpTime(check) && /file/i.test(other.note))),
      ));
  return (checks.includes(end) || isNote(end)) && groupEnds.some(isNote) && STAMP;
};

/** The client's side of an ETag that this code gives out. */
const revalidation: Recogniser = ({ trace, groupEnds }, { kind, flow, note, others = [] }) => {
  if (!["compared", "unknown", "stored"].includes(kind) || !groupEnds.some((end) => end.kind === "version"))
    return false;
  const sites = kind === "compared" ? others : [{ file: flow.file, node: flow.node.parent?.parent ?? flow.node }];
  const isAsked = (site: Site): boolean =>
    /if.?none.?match|\bfresh\(req/i.test(statementOf(site.node).text.split("\n", 1)[0] ?? "") ||
    /if.?none.?match|(requested|client)_?etag/i.test(textWithSources(trace.workspace, site, 2));
  if (sites.every(isAsked)) return "is compared with the ETag that a client sends back";
  // An ETag from before the change that is still in a cache goes on naming the response that it came with.
  const isCached = (text: string): boolean => WORDS.cache.test(words(text));
  const isRemembered =
    kind === "compared"
      ? others.every((site) => /e_?tag/i.test(site.node.text) && isCached(textWithSources(trace.workspace, site, 1)))
      : note.startsWith("is kept in") && isCached(note);
  return isRemembered && "is kept with a cached response";
};

/** The other bits of a digest that picks a colour, in the same function: an identicon's pattern. */
const pattern: Recogniser = ({ ends }, { note, flow }) =>
  note === BUCKET_NOTE &&
  ends.some(
    (end) => end.kind === "colour" && end.flow.file === flow.file && contains(unitOf(end.flow.node), flow.node),
  ) &&
  "picks a colour";

/** The function that reads the file says that a missing one is a cache miss, and the code writes the file too. */
const documentedCache: Recogniser = ({ trace, ends }, end) => {
  if (end.kind !== "file") return false;
  const files = ends.filter(({ kind, flow }) => kind === "file" && flow.file === end.flow.file);
  const toleratesMiss = ({ access, flow }: End): boolean => {
    if (access !== "read" || !EXISTS.test(statementOf(flow.node).text.split("\n")[0] ?? "")) return false;
    const around = words(functionAround(trace.workspace, flow).text);
    return /\bcache miss\b/.test(around) && REMADE.test(around) && !IRREPLACEABLE.test(around) && !GUARDS.test(around);
  };
  return (
    files.some(toleratesMiss) && files.some(({ access }) => access === "write" || access === "both") && REMADE_NOTE
  );
};

/** One function makes an element and looks for it by this id, in a file that links to none. */
const elementId: Recogniser = ({ trace, ends }, { meeting, flow }) => {
  if (meeting !== ELEMENT_IDS || /\bhref\b|\.hash\b|anchor/i.test(trace.workspace.text(flow.file) ?? "")) return false;
  const uses = ends.filter(
    (end) => end.meeting === meeting && end.flow.file === flow.file && contains(unitOf(flow.node), end.flow.node),
  );
  return (
    new Set(uses.map(({ access }) => access)).size > 1 && "is the id by which the page finds an element that it made"
  );
};

/** Nobody can work out a digest of fresh random input again, so only its length could matter: not once it is cut, nor in a file's name. */
const randomId: Recogniser = ({ trace }, { flow, kind }) => {
  if (!(flow.isCut || kind === "file") || kind === "key" || kind === "labelled") return false;
  const isFresh = ({ file, node }: Site): boolean =>
    isRandom(node.text) ||
    [node, ...node.descendantsOfType("identifier")].some((name) => {
      const variable = variableAt(trace.workspace, { file, node: name });
      return (
        variable?.kind === "local" &&
        variable.reads.length === 1 &&
        variable.writes.every(({ value }) => isRandom(value?.text ?? ""))
      );
    });
  const isCertain = ({ node }: Site): boolean =>
    !/\?|\|\||\b(if|or)\b/.test(node.text) && !/^\s*(if|else)\b/.test(statementOf(node).parent?.parent?.text ?? "");
  return (
    trace.inputs.some((input) => isFresh(input) && isCertain(input)) &&
    (flow.isCut ? "is a random id, cut to a fixed length" : "is a file's random name")
  );
};

/** The code itself calls the value a version of its assets. Templates and routers take it from there. */
const buster: Recogniser = (_, { kind, flow, note }) => {
  const isHandedOn = ["unknown", "returned", "response"].includes(kind) || note.startsWith("is kept in");
  const names = flow.labels.filter((label) => /^\w+$/.test(label));
  return isHandedOn && !COLUMN.test(note) && names.some((name) => BUSTER.test(words(name))) && BUSTED;
};

/** A cache key that does serve a cache, and that also goes to a lock, a metric or the cache's own records. */
const besideCache: Recogniser = ({ ends }, { kind, flow, note }) => {
  const isNamedKey = flow.labels.some((label) => /^\w+$/.test(label) && /\bcache key\b/.test(words(label)));
  const isAside =
    (kind === "unknown" && /^is passed to `[^`]*(lock|mutex|flight|span|metric|cache)/i.test(note)) ||
    (kind === "stored" && isAboutCache({ ...flow, labels: [] }) && !COLUMN.test(note));
  return (
    isNamedKey &&
    isAside &&
    !flow.guessed &&
    ends.some((end) => end.kind === "cache" && end.access !== "none") &&
    "is a cache's key"
  );
};

const isLookUp = ({ kind, access }: End): boolean => kind === "stored" && (access === "read" || access === "both");
const isKept = ({ kind, access }: End): boolean => kind === "stored" && (access === "write" || access === "both");

/** A cache that is saved, and looked into by this value. One that holds digests as its values would mix old and new. */
const savedCache: Recogniser = ({ trace, groupEnds }, end) => {
  const isInCache = (use: End): boolean =>
    use.kind === "stored" &&
    !use.flow.guessed &&
    (isAboutCache({ ...use.flow, labels: [] }) || /\b(from|into) \w*cache/i.test(statementOf(use.flow.node).text)) &&
    (/ key of |looked up in/.test(use.note) || (COLUMN.test(use.note) && isInSqlite(trace, use)));
  const uses = isInCache(end) ? groupEnds.filter(isInCache) : [];
  return uses.some(isLookUp) && uses.some(isKept) && SAVED;
};

/** `cached = store.get(key)` and `store.set(key, …)`, whatever the store is. */
function isCachedResult({ node, receiver }: Call): boolean {
  const named = /\b(?:cached\w*|hit) :?= (?:await )?([\w.]+)\.[gG]et\(/.exec(unitOf(node).text)?.[1];
  return named !== undefined && named === receiver?.text;
}

/** One file looks for the key on a Redis server, and sets it to expire. */
const expiring: Recogniser = ({ trace, ends }, end) => {
  const isOnServer = ({ kind, flow }: End): boolean => {
    if (kind !== "stored") return false;
    const role = roleOf(flow.node);
    return (
      flow.file === end.flow.file &&
      role.kind === "argument" &&
      role.index === (/^ctx/.test(role.call.args[0]?.text ?? "") ? 1 : 0) &&
      (isKeyValueServer(trace.workspace, flow.file, role.call) || isCachedResult(role.call))
    );
  };
  const uses = isOnServer(end) ? ends.filter(isOnServer) : [];
  const sets = uses.filter(isKept).map(({ flow }) => words(statementOf(flow.node).text));
  const expires = sets.every((text) => EXPIRY.test(text)) || uses.some(({ note }) => /\.p?expire`/i.test(note));
  const isRecord = (use: End): boolean => ONCE_ONLY.test(words(unitOf(use.flow.node).text));
  const isInOneFunction = new Set(uses.map(({ flow }) => unitOf(flow.node).id)).size === 1;
  // Apart, the two may hand something over, as a sign-up and its confirmation do.
  const isOfLookUps = isInOneFunction || isAboutCache(end.flow) || LOOK_UPS.test(words(end.flow.labels.join(" ")));
  return (
    uses.some(isLookUp) &&
    sets.length > 0 &&
    expires &&
    isOfLookUps &&
    !uses.some(isRecord) &&
    !isMarker(trace, uses) &&
    SAVED
  );
};

/** What the value does at this end, if that is local. */
export function localUse(subject: Case, end: End): string | undefined {
  for (const recognise of [
    plainly,
    stamp,
    revalidation,
    pattern,
    documentedCache,
    elementId,
    randomId,
    buster,
    besideCache,
    savedCache,
    expiring,
  ]) {
    const use = recognise(subject, end);
    if (use) return use;
  }
  return undefined;
}
