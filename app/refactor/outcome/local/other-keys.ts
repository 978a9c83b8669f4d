// Other values meet a digest among a map's keys. They matter only if they may be digests too.
import { holderAt } from "~/refactor/flow/members";
import { argumentsFor } from "~/refactor/flow/storage";
import type { Trace } from "~/refactor/flow/trace";
import { NAMES, STRINGS } from "~/refactor/syntax/node-types";
import { field, functionName, isBlank, lastName, parts, type Site, unitOf, words } from "~/refactor/syntax/nodes";
import { literalText } from "~/refactor/syntax/roles";
import { textWithSources } from "~/refactor/syntax/variables";
import type { Recogniser } from "./recogniser";

const MAX_DEPTH = 3;
const NO_DIGEST = /\b(type|kind|category|email|host|language|level|status|reason)$/;
const DIGEST =
  /\b(hash\w*|digest|md5|sha1?|(check)?sum|fingerprint|etag|req(uest)?|params?|args?|body|msg|message|event|payload)\b/;
const CLEARS = /\b(invalidate|clear|evict|purge|flush|delete|remove)\b/;
const SELECTOR = /\b(prefix|pattern|regexp?|namespace)\b/;

/** The values that a variable or a parameter is given, if all are known. */
function valuesOf({ workspace }: Trace, site: Site): Site[] | undefined {
  const variable = NAMES.has(site.node.type) ? holderAt(workspace, site) : undefined;
  const values = (variable?.kind === "local" ? variable.writes : []).map((write) => {
    if (write.parameter) return argumentsFor(workspace, write);
    return write.value && !write.iterates ? [{ file: write.file, node: write.value }] : [];
  });
  return values.length > 0 && values.every(({ length }) => length > 0) ? values.flat() : undefined;
}

/** Whether the value is a word, or something else that a bare digest never equals. */
export function isNoDigest(trace: Trace, site: Site, depth = 0): boolean {
  const { node } = site;
  if (isBlank(node)) return true;
  const text = literalText(node);
  if (text !== undefined) return /^.{0,19}$/.test(text) && /[g-z_ ]/.test(text);
  const isBare = trace.ends.every(({ kind, flow }) => kind === "log" || !flow.joinedAt);
  const pieces = STRINGS.has(node.type) || field(node, "operator")?.text === "+" ? parts(node) : [];
  if (
    isBare &&
    pieces.some(({ type, text: piece }) => /string(_content|_fragment)?$/.test(type) && /^[^{}]*[:|.]/.test(piece))
  )
    return true;
  const isHashed = DIGEST.test(words(textWithSources(trace.workspace, site, 1)));
  if (/^[\w.]+$/.test(node.text) && NO_DIGEST.test(words(lastName(node.text))) && !isHashed && depth === 0)
    return !valuesOf(trace, site)?.some((value) => DIGEST.test(words(value.node.text)));
  return depth < MAX_DEPTH && Boolean(valuesOf(trace, site)?.every((value) => isNoDigest(trace, value, depth + 1)));
}

/** A function that clears some of a map's entries matches their keys with a prefix or a pattern, which holds no digest. */
export const invalidation: Recogniser = ({ trace }, { kind, flow, note }) => {
  if (!(kind === "compared" || (kind === "unknown" && /^is (searched|used by|passed to)/.test(note)))) return false;
  const unit = unitOf(flow.node);
  const { parent } = flow.node;
  const test = parent && /operator|binary/.test(parent.type) ? parent : parent?.parent;
  if (!test || !CLEARS.test(words(functionName(unit)?.text ?? "")) || !flow.wasKey) return false;
  const isMatch = /\b(starts_?with|HasPrefix|includes|contains|match(es)?|search|test|fnmatch)\(|\bin\b/i.test(
    test.text,
  );
  const selectors = test.descendantsOfType("identifier").filter(({ text }) => SELECTOR.test(words(text)));
  const holdsNoDigest = (site: Site, depth = 0): boolean =>
    !DIGEST.test(words(textWithSources(trace.workspace, site, 2))) &&
    (depth === MAX_DEPTH || (valuesOf(trace, site) ?? []).every((value) => holdsNoDigest(value, depth + 1)));
  return (
    isMatch &&
    !test.text.includes("\n") &&
    selectors.length > 0 &&
    selectors.every((node) => holdsNoDigest({ file: flow.file, node })) &&
    "is among the keys that are cleared by a prefix or a pattern"
  );
};
