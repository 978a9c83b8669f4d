// A cache that outlives the process may be the only record of what was done or forbidden. Nothing fills that again.
import { keyAccess } from "../flow/access";
import { holderAt } from "../flow/members";
import { type End, quoted } from "../flow/ends";
import type { Trace } from "../flow/trace";
import { branchesOf } from "../syntax/misses";
import { CALLS } from "../syntax/node-types";
import {
  callOf,
  clueAt,
  contains,
  isBlank,
  placeOf,
  type Site,
  statementOf,
  surroundingNames,
  words,
} from "../syntax/nodes";
import { roleOf } from "../syntax/roles";
import { textWithSources } from "../syntax/variables";
import type { Case } from "./case";
import type { Doubt } from "./doubts";

const RECORD =
  /\b(already|idempoten\w+|replay|nonces?|revoked?|(black|block|deny) ?list\w*|ban(s|ned)?|sessions?|otp|captcha|verif(y|ication)|reset|notified|processed)\b/;
const ONLY_COPY = /\b(auto ?saved?|unsaved|drafts?|recovery|backups?|outbox|undo|manual(ly)?|chosen)\b/;
const ASKS_ONLY = /exist|^is_?(file|dir)|^(has|contains)/i;
const DRAWN =
  /\b(urandom|random(Bytes|UUID)|token_(bytes|hex|urlsafe)|uuid(4|v4)|NewGuid|generate_?(private_?)?key\w*)\(/i;
/** `billing.customers.create(…)` makes a second customer. A model's `create` only answers again. */
const CREATED =
  /\b\w+\.(?!completions?\b|chatcompletion|embeddings?\b|messages|responses|speech|transcriptions)\w+\.create\(/i;
const COUNTED = /^[^\n]{0,80}\+ 1$/;
const APPENDS =
  /\bappend_?(File|All)|O_APPEND|(FileMode|OpenOption)\.APPEND|\.append\(true\)|open\w*\(.{0,200}["']a[b+]{0,2}["']/i;

/** What is saved under the key, or written to the file that is opened by it, with where that came from. */
function savedBy({ workspace }: Trace, { flow: { file, node }, access }: End): string[] {
  const role = roleOf(node);
  if (access !== "write" || role.kind !== "argument") return [];
  const values = /^open/i.test(role.call.name)
    ? statementOf(node)
        .descendantsOfType([...CALLS])
        .flatMap((inner) => callOf(inner) ?? [])
        .flatMap(({ name, args }) => (/^(write|dump)/.test(name) ? args.slice(0, 1) : []))
    : /rename|replace|move|copy/i.test(role.call.name)
      ? []
      : role.call.args.slice(role.index + 1);
  return values.flatMap((value) => [value.text, textWithSources(workspace, { file, node: value }, 1)]);
}

/** A temporary file that is added to gathers its content over many calls, and a new name would start it again. */
export function gathered({ ends }: Case): Doubt | undefined {
  const use = ends.find(
    ({ kind, flow }) =>
      kind === "temp" && !flow.isUnique && APPENDS.test(statementOf(flow.node).text.split("\n", 1)[0] ?? ""),
  );
  return (
    use && {
      reason: `The file is added to (${placeOf(use.flow)}), and what it already holds would be left under the old name.`,
      clue: clueAt(use.flow, "The file is added to"),
    }
  );
}

/** `cache.set(key, true)` keeps no result that could be worked out again. */
function setsFlag({ flow, access }: End): boolean {
  const role = roleOf(flow.node);
  if (role.kind !== "argument" || access === "read" || keyAccess(role.call.name) !== "write") return false;
  const value = role.call.args[role.index + (/setex/i.test(role.call.name) ? 2 : 1)];
  return /^(["']?(1|true|y|yes|x|done|sent|seen)["']?|Boolean\.TRUE)$/i.test(value?.text ?? "");
}

/** Whether the code only asks if there is such a value. */
function isOnlyTested(trace: Trace, { file, node }: Site, isHeld = false): boolean {
  const role = roleOf(node);
  if (role.kind === "same") return isOnlyTested(trace, { file, node: role.node }, isHeld);
  if (role.kind === "compared") return role.others.every(isBlank);
  if (role.kind !== "assigned" || isHeld) return role.kind === "unused" && node.parent?.type !== "expression_statement";
  const variable = role.targets[0] && holderAt(trace.workspace, { file, node: role.targets[0] });
  return variable?.kind === "local" && variable.reads.every((read) => isOnlyTested(trace, read, true));
}

function asksOnly(trace: Trace, { flow, note }: End): boolean {
  const role = roleOf(flow.node);
  if (role.kind !== "argument" && role.kind !== "receiver") return role.kind === "sought";
  const { name, node, args } = role.call;
  // `TryGetValue(key, out value)` and `find(key, &value)` give what they find through an argument.
  const isPlainRead =
    !note.startsWith("names") && /^get(String)?(Async)?$/i.test(name) && !/^(out |&)/.test(args.at(-1)?.text ?? "");
  return ASKS_ONLY.test(name) || (isPlainRead && isOnlyTested(trace, { file: flow.file, node }));
}

/** A cache gives back what it keeps. If these uses never take that out, or keep only a flag, the key is the record. */
export function isMarker(trace: Trace, uses: End[]): boolean {
  const reads = uses.filter(({ access = "" }) => /^(read|both|handed)$/.test(access));
  return (
    uses.some(setsFlag) || (reads.length > 0 && reads.every((use) => use.access === "read" && asksOnly(trace, use)))
  );
}

/** Where an end is, and the calls that led to it. */
export const sitesOf = ({ flow }: End): Site[] => [flow, ...flow.stack];

/** Whether these are all uses of a cache that is written only where a look-up has just missed. */
export function isRefilled(uses: End[]): boolean {
  const misses = uses
    .filter(({ access }) => access === "read")
    .flatMap(sitesOf)
    .map(({ file, node }) => ({ file, miss: branchesOf(node)?.miss }));
  const isOnMiss = (site: Site): boolean =>
    misses.some(({ file, miss }) => file === site.file && miss && contains(miss, site.node));
  const writes = uses.filter(({ access }) => access === "write");
  return (
    uses.every(({ kind }) => kind === "cache") &&
    writes.length > 0 &&
    writes.every((write) => sitesOf(write).some(isOnMiss))
  );
}

export function remembered({ trace, ends, groupEnds }: Case): Doubt | undefined {
  const isCached = ({ kind }: End): boolean => kind === "cache";
  const doubt = ({ flow }: End, what: string): Doubt => ({
    reason: `The cache at ${placeOf(flow)} seems to keep a record (${what}), which would be forgotten.`,
    clue: clueAt(flow, "A record kept in a cache"),
  });
  const uses = ends.filter(isCached);
  for (const use of uses) {
    const { note, flow } = use;
    const names = words([...flow.labels, ...surroundingNames(flow.node).slice(0, 1)].join(" "));
    // A store that is a cache only by the code around it may be the user's own.
    const signs =
      use.presumedStore !== undefined ? [RECORD, ONLY_COPY] : [note.startsWith("is a key") ? RECORD : ONLY_COPY];
    const sign = signs.map((pattern) => pattern.exec(names)?.[0]).find(Boolean);
    if (sign) return doubt(use, quoted(sign));
  }
  const last = uses.at(-1);
  const token = trace.inputs.find(({ node }) => /^(token|sid|session_?id)\b/i.test(node.text));
  if (last && token && !isRefilled(groupEnds)) return doubt(last, `who holds ${quoted(token.node.text)}`);
  // A count of recent requests starts again after every period anyway.
  const isCounter = uses.some(({ flow }) => /\b(rate limit\w*|throttl\w+)\b/.test(words(flow.labels.join(" "))));
  for (const use of uses) {
    const saved = savedBy(trace, use);
    if (saved.some((text) => DRAWN.test(text) || CREATED.test(text)))
      return doubt(use, "something that is made only once");
    if (!isCounter && saved.some((text) => COUNTED.test(text))) return doubt(use, "a count");
  }
  return last && !isCounter && isMarker(trace, groupEnds.filter(isCached))
    ? doubt(last, "only that an entry is there")
    : undefined;
}
