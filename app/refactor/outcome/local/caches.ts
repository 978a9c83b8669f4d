// Caches that are known by how they are used, and not by their name alone.
import { isKeyValueServer } from "~/refactor/flow/storage";
import { type End, REMADE_NOTE } from "~/refactor/flow/ends";
import { isAboutCache } from "~/refactor/flow/flow";
import { LISTS_FILES, WORDS } from "~/refactor/flow/vocabulary";
import { FUNCTIONS } from "~/refactor/syntax/node-types";
import {
  ancestor,
  type Call,
  functionName,
  parametersOf,
  type Site,
  statementOf,
  unitOf,
  words,
} from "~/refactor/syntax/nodes";
import { textWithSources } from "~/refactor/syntax/variables";
import { roleOf } from "~/refactor/syntax/roles";
import { isMarker } from "../records";
import { functionAround } from "../surroundings";
import { SAVED } from "./cache-keys";
import { GUARDS, type Recogniser } from "./recogniser";

const EXPIRY = /\b(p?setex|ex|px|ttl|expir\w+|timeout|duration|time (unit|span|second|minute|hour))\b/;
/** Here a miss does something twice, or logs someone out. */
const ONCE_ONLY =
  /\b(nx|setnx|absent|lock|idempoten\w+|dedup\w*|duplicate|repeat|replay|sent|seen|notif\w+|session|token|otp|captcha)\b/;
const LOOK_UPS = /\b(search|query|results?|responses?|embeddings?|translations?|page)\b/;
const EXISTS = /exist|is_?file|stat/i;
const REMADE = /\b(regenerat|recomput|rebuil|refetch|recalculat)/;
const IRREPLACEABLE = /\b(lose|loses|lost|cannot|never|only copy)\b/;
/** The function that reads the file says that a missing one is a cache miss, and the code writes the file too. */
export const documentedCache: Recogniser = ({ trace, ends }, end) => {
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

const isLookUp = ({ kind, access }: End): boolean => kind === "stored" && (access === "read" || access === "both");
const isKept = ({ kind, access }: End): boolean => kind === "stored" && (access === "write" || access === "both");

/** `cached = store.get(key)` and `store.set(key, …)`, whatever the store is. */
function isCachedResult({ node, receiver }: Call): boolean {
  const named = /\b(?:cached\w*|hit) :?= (?:await )?([\w.]+)\.[gG]et\(/.exec(unitOf(node).text)?.[1];
  return named !== undefined && named === receiver?.text;
}

/** One file looks for the key on a Redis server, and sets it to expire. */
export const expiring: Recogniser = ({ trace, ends }, end) => {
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

/** It is compared with the names in a listing of the folder where this code also writes its files. */
export const listed: Recogniser = ({ trace, groupEnds }, { kind, others = [] }) => {
  const files = kind === "compared" ? groupEnds.filter(({ flow, access }) => flow.settled && access !== "none") : [];
  const folders = files.filter(({ access }) => access !== "read").map(({ flow }) => flow.settled?.folder.trim());
  const isOwnListing = (site: Site): boolean => {
    const callback = ancestor(site.node, FUNCTIONS);
    const isElement = callback && !functionName(callback) && parametersOf(callback)[0]?.text === site.node.text;
    const text = isElement ? statementOf(callback).text.replace(/\n/g, "") : textWithSources(trace.workspace, site, 1);
    const line = words(text.split("\n").find((other) => LISTS_FILES.test(other)) ?? "");
    return WORDS.cache.test(line) || folders.some((folder) => folder && ` ${line} `.includes(` ${folder} `));
  };
  return folders.length > 0 && others.every(isOwnListing) && "picks its own files from a listing of their folder";
};
