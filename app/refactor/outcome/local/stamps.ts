// A digest that tells whether a saved result is still good.
import { UNREPEATABLE } from "~/refactor/flow/remade";
import type { End } from "~/refactor/flow/ends";
import { isAboutCache } from "~/refactor/flow/flow";
import { WORDS } from "~/refactor/flow/vocabulary";
import { branchesOf } from "~/refactor/syntax/misses";
import { contains, keyOf, type Site, statementOf, surroundingNames, unitOf, words } from "~/refactor/syntax/nodes";
import { textWithSources } from "~/refactor/syntax/variables";
import { ACTS, callsIn, COLUMN, GUARDS, isInSqlite, type Recogniser } from "./recogniser";

export const STAMP = "tells whether a cache is out of date";
const STALENESS =
  /\b(stale|outdated|up to date|out of date|(needs?|should|must) (re)?(build|compil(e|ation)|generat(e|ion)|render|install|index)|rebuild|recompile|is fresh)\b/;
const FROM_OTHERS = /\b(expected|remote|response|request|headers?|server|fetch|download|upstream)\b/;
const MODIFIED = /\b(mtime|mod time|last write time|last (update|modified) time(stamp)?)\b/;
const REBUILDS = /\b(re)?(compile|build|generate|bundle|minify|transpile|optimi[sz]e|resize)\b/;

/** Made again, these come out different, or replace what the user has edited. */
const NO_OUTPUT = /\b(cert\w*|keys?|keypair|identity|defaults?|settings)\b/;
const TELLS = /\b(send (?!file)|notify|publish|upload|charge|pay|e?mail|alert|sms|deploy|restart|reboot)/;

/** A mismatch makes some output again, and does nothing that anyone would notice twice. */
function onlyRebuilds({ flow: { node } }: End): boolean {
  const miss = branchesOf(node)?.miss;
  const work = words((miss ? callsIn(unitOf(node), miss) : []).map(({ path }) => path).join(" "));
  return REBUILDS.test(work) && ![ACTS, UNREPEATABLE, GUARDS, NO_OUTPUT].some((sign) => sign.test(work));
}

/** Whatever the code is called, a mismatch that tells someone is no cache miss. */
function tellsSomeone({ flow: { node } }: End): boolean {
  const calls = callsIn(unitOf(node), branchesOf(node)?.miss ?? statementOf(node));
  return calls.some(({ name }) => TELLS.test(words(name)));
}

/** A digest that a cache writes down and checks later: a mismatch only rebuilds the cache. */
export const stamp: Recogniser = ({ trace, groupEnds }, end) => {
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
    const entry = /^\w+(?=[[.])/.exec(node.text)?.[0];
    return entry !== undefined && new RegExp(`\\b${entry}[[.]`).test(unit.text.slice(node.endIndex - unit.startIndex));
  };
  const checksEntry = ({ flow, others = [] }: End): boolean =>
    others.every((site) => WORDS.cache.test(words(textWithSources(trace.workspace, site, 1)))) &&
    others.every(isUsedAfterwards) &&
    !GUARDS.test(words(unitOf(flow.node).text)) &&
    groupEnds.some(isEntry);
  const isKeptThere = (site: Site): boolean =>
    groupEnds.some(({ note }) => note.startsWith(`is kept in \`${site.node.text.replace(/(\[|\.get\().*/s, "")}\``));
  const isCheck = (other: End): boolean => {
    if (other.kind !== "compared") return false;
    const [condition = "", ...then] = statementOf(other.flow.node).text.split("\n", 3);
    return (
      // `if digest != previous or not isfile(output)` treats a mismatch as a missing result.
      (isNamedSo(other) ||
        /\b(is_?file|exists)\w*\(/i.test(condition) ||
        backsUpTime(other) ||
        checksEntry(other) ||
        onlyRebuilds(other)) &&
      !tellsSomeone(other) &&
      !/\b(throw|raise|panic|exit|Errorf)\b/.test([condition, ...then].join()) &&
      (other.others ?? []).every((site) => isReadBack(site) || (onlyRebuilds(other) && isKeptThere(site)))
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
