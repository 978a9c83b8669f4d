import { categoryOf } from "~/catalog/algorithms";
import type { Observation, Operation, Place } from "~/contracts/finding";
import { libraryNameOf } from "~/scanner/rules/library-name";
import type { Rule } from "~/scanner/rules/schema";
import type { Match } from "~/scanner/rules/table";
import { lineAt, type Span } from "../facts/model";
import { flatMap } from "../flat-map";
import { isAlgorithmName } from "./decoding";
import { normalise, type Draft, type Site } from "./drafts";
import type { Result } from "./pruning";

const MAX_MATCH_LENGTH = 240;
const MAX_TRACE_LENGTH = 20;
const LITERAL =
  /(["'`])((?:\\.|(?!\1)[^\\])*)(\1|$)|[[{](?:\s*(?:\(byte\))?\s*-?(?:0x[\da-f]+|\d+)\s*,){6,}[^\]}]*[\]}]?/gi;
/** Algorithm names, option names and the like. Any other literal may be a key or a password. */
const HARMLESS =
  /^(utf-?8|hex|base64(url)?|binary|ascii|raw|jwk|spki|pkcs8|pem|der|(en|de)crypt|sign|verify|BC\w*|Sun\w+|alg|enc|hashed|encrypted(:(array|json|object|collection))?|)$/i;

export const siteKey = ({ scope, start, end, kind }: Site): string => `${scope.file.path}:${start}:${end}:${kind}`;

/** In a chain that spans lines, the finding starts at its own method. */
function spanOf(site: Site, absorbed: readonly Site[]): Span {
  const { file } = site.scope;
  const head = site.kind === "call" ? site.callee : site;
  const isChained =
    head.kind === "member" && head.object.kind === "call" && lineAt(file, site.start) < lineAt(file, site.nameStart);
  const chain = absorbed.filter((other) => other.scope.file === file && other.start === site.start);
  return { start: isChained ? site.nameStart : site.start, end: Math.max(site.end, ...chain.map(({ end }) => end)) };
}

function matchText(source: string): string {
  const masked = source.slice(0, MAX_MATCH_LENGTH * 4).replace(LITERAL, (whole, quote?: string, body = "") => {
    if (!quote) return `${whole[0]}…${whole[0] === "[" ? "]" : "}"}`;
    return HARMLESS.test(body) || isAlgorithmName(body) ? whole : `${quote}…${quote}`;
  });
  const text = masked.replace(/\s+/g, " ");
  return text.length > MAX_MATCH_LENGTH ? `${text.slice(0, MAX_MATCH_LENGTH - 1)}…` : text;
}

function traceOf(places: Place[], { file, line, endLine }: Pick<Observation, "file" | "line" | "endLine">): Place[] {
  const trace: Place[] = [];
  for (const place of places) {
    if (place.file === file && place.line >= line && place.line <= endLine) continue;
    if (trace.some((other) => other.line === place.line && other.file === place.file)) continue;
    if (trace.push(place) === MAX_TRACE_LENGTH) break;
  }
  return trace;
}

function identityOf(rule: Rule, draft: Draft): string {
  const crypto = normalise(draft.crypto);
  crypto.operation = undefined;
  return `${rule.kind} ${JSON.stringify(crypto, Object.keys(crypto).sort())}`;
}

const CHECKS =
  /(^|_)(verify|verified|check|checkpw|validate|valid|compare|matches|find_signed|find_by|locate|authenticate_by)(?![a-z])/;
const WRITES_STORE = /pkcs12[._](create|export)/i;

/** One rule often covers a function and its counterpart, which the name tells apart. */
function operationOf({ name }: Site, { member }: Match, stated: Operation | undefined): Operation | undefined {
  if (stated === "load" && WRITES_STORE.test(member)) return undefined;
  if (stated !== "tag" && stated !== "keyderive") return stated;
  const words = name.replace(/([a-z\d])([A-Z])/g, "$1_$2").toLowerCase();
  if (CHECKS.test(words)) return "verify";
  // Such an object both makes tags and checks them.
  return /verif[iy]er$|^signed$/.test(words) ? undefined : stated;
}

/** A class that is named for a family, such as `ECKeyPairGenerator`, has not left the family to a default. */
const FAMILY_NAMES = ["ec", "tls", "unknown"];

/** One observation for each distinct result, with the routes that lead to it in its trace. */
export function observationsOf(site: Site, results: Result[]): Observation[] {
  const groups = new Map<string, Result & { drafts: Draft[] }>();
  for (const result of results) {
    const { rule, draft } = result;
    const key = results.length === 1 ? "" : identityOf(rule, draft);
    if (!groups.get(key)?.drafts.push(draft)) groups.set(key, { ...result, drafts: [draft] });
  }
  const { file } = site.scope;
  return [...groups.values()].map(({ rule, match, drafts }) => {
    const { operation: stated, ...crypto } = normalise(drafts[0]?.crypto ?? {});
    const isAgreed = drafts.every((draft) => draft.crypto.operation === stated);
    const operation = isAgreed ? operationOf(site, match, stated) : undefined;
    const span = spanOf(
      site,
      flatMap(drafts, ({ absorbed }) => absorbed),
    );
    const place = {
      file: file.path,
      line: lineAt(file, span.start),
      endLine: lineAt(file, Math.max(span.start, span.end - 1)),
    };
    const trace = traceOf(
      flatMap(drafts, (draft) => draft.trace),
      place,
    );
    const defaulted = [...new Set(drafts[0]?.defaulted)].filter(
      (name) =>
        name in crypto &&
        !(name === "algorithm" && FAMILY_NAMES.includes(crypto.algorithm ?? "")) &&
        drafts.every((draft) => draft.defaulted.includes(name)),
    );
    const library = libraryNameOf(match, file.language);
    return {
      ...place,
      range: { start: site.start, end: site.end },
      pattern: `${match.library.id}/${match.member.replace(/^\*#/, "")}`,
      match: matchText(file.text.slice(span.start, span.end)),
      language: file.language,
      ...(library && { library }),
      kind: crypto.kind ?? rule.kind ?? (categoryOf(crypto.algorithm) === "protocol" ? "protocol" : "algorithm"),
      ...crypto,
      ...(operation && { operation }),
      ...(defaulted.length > 0 && { defaulted }),
      ...(trace.length > 0 && { trace }),
    };
  });
}
