// Any store is a cache if one function looks into it, and on a miss works the entry out and puts it there.
import type { Node } from "web-tree-sitter";
import { UNREPEATABLE } from "~/refactor/flow/remade";
import type { End } from "~/refactor/flow/ends";
import type { Trace } from "~/refactor/flow/trace";
import { branchesOf } from "~/refactor/syntax/misses";
import { contains, functionName, type Site, statementOf, unitOf, words } from "~/refactor/syntax/nodes";
import { roleOf } from "~/refactor/syntax/roles";
import { textWithSources, variableAt } from "~/refactor/syntax/variables";
import { isMarker, sitesOf } from "../records";
import { ACTS, callsIn, COLUMN, type Recogniser, storeOf } from "./recogniser";

export const MEMO = "is the key of a saved result that is worked out again when it is missing";

/** The stems of verbs that work something out, or fetch a copy of it. */
const COMPUTES =
  /\b(comput|calculat|translat|render|fetch|query|search|embed|encod|pars|compil|transpil|minif|conver|transform|resiz|scrap|look ?up|resolv|extract|summari[sz]|analy[sz]|classif|predict|detect|recogni[sz]|ocr\b|synthes|geocod|highlight|markdown|completion|infer)/;

const HANDS_OUT = /\b(next|sequence|serial|allocate|assign|reserve)\b/;
/** People write the entries of these, and the code only fills their gaps. */
const CURATED = /\b(locales?|i18n|l10n|catalog(ue)?|glossary|overrides?)\b/;

function isCurated({ workspace }: Trace, { flow }: End): boolean {
  const role = roleOf(flow.node);
  const store = role.kind === "argument" ? role.call.receiver : flow.node.parent?.firstNamedChild;
  return Boolean(store && CURATED.test(words(textWithSources(workspace, { ...flow, node: store }, 1))));
}

const isAtStore = ({ kind }: End): boolean => kind === "stored" || kind === "cache";

/** Whether the call's result is what the write keeps, and the function goes on to use it too. */
function isKeptAndUsed({ workspace }: Trace, { file, node }: Site, write: Node): boolean {
  let role = roleOf(node);
  while (role.kind === "same") role = roleOf(role.node);
  const [target] = role.kind === "assigned" ? role.targets : [];
  const name = target?.type === "expression_list" ? target.firstNamedChild : target;
  const reads = (name && variableAt(workspace, { file, node: name })?.reads) ?? [];
  const isKept = ({ node: read }: Site): boolean => contains(statementOf(write), read);
  return reads.some(isKept) && reads.some((read) => !isKept(read) && read.node.startIndex > node.endIndex);
}

function fillsOnMiss(trace: Trace, { file, node }: Site, writes: End[]): boolean {
  const miss = branchesOf(node)?.miss;
  if (!miss) return false;
  const unit = unitOf(node);
  const work = callsIn(unit, miss);
  const names = words([functionName(unit)?.text, ...work.map(({ path }) => path)].join(" "));
  if ([ACTS, UNREPEATABLE, HANDS_OUT].some((sign) => sign.test(names))) return false;
  const results = work.filter(({ path }) => COMPUTES.test(words(path)));
  return writes.every((write) => {
    const place = sitesOf(write).find((site) => site.file === file && contains(miss, site.node));
    return place && results.some((call) => isKeptAndUsed(trace, { file, node: call.node }, place.node));
  });
}

/** The ends at a store that only such a function uses. */
function memoEnds(trace: Trace, ends: End[]): End[] {
  const uses = ends.filter(isAtStore);
  const writes = uses.filter(({ access }) => access === "write");
  const [first] = writes;
  // A table's rows have other readers, and a digest that is kept is no key.
  const isKey = (use: End): boolean =>
    !use.flow.guessed && !use.note.startsWith("is kept in") && !COLUMN.test(use.note) && use.flow.slots.length === 0;
  const isMemo =
    first &&
    uses.every((use) => isKey(use) && storeOf(use) === storeOf(first)) &&
    !isMarker(trace, uses) &&
    !isCurated(trace, first) &&
    uses.some((use) => use.access !== "write" && sitesOf(use).some((site) => fillsOnMiss(trace, site, writes)));
  return isMemo ? uses : [];
}

export const memo: Recogniser = ({ trace, ends }, end) =>
  isAtStore(end) && trace.workspace.memo(ends, () => memoEnds(trace, ends)).includes(end) && MEMO;
