// Text that nobody can come up with a second time: random, or the time of day.
import type { Node } from "web-tree-sitter";
import * as TYPES from "../syntax/node-types";
import { callOf, contains, field, lastName, type Site, statementOf } from "../syntax/nodes";
import { variableAt } from "../syntax/variables";
import type { Workspace } from "../workspace";
import type { Trace } from "./trace";

const RANDOM =
  /\b(os\.urandom|uuid[14]|uuidv4|random(Bytes|UUID)|token_(bytes|hex|urlsafe)|pseudoRandomBytes|uuid\.(v4|NewV4|NewRandom)|Math\.random|random\.(random|getrandbits)|NewGuid|uuid\.New(String)?|rand\.(Int63|Uint64|Int)|UnixNano|nanoTime|time_ns|hrtime|Uuid::new_v4|nanoid|createUuid|time\.time|Date\.now|currentTimeMillis|perf_counter|random\.(sample|choices|randbytes)|microtime|currentMSecsSinceEpoch)\(|\b(Utc)?Now\.Ticks\b|\btime\.Now\(\)\.(String\(|UnixM(illi|icro)\(|Format\(time\.RFC3339Nano)|\b(datetime\.(utc)?now\([\w.]*\)(\.isoformat\(|\.timestamp\(|[})])|new Date\(\)\.(getTime|valueOf|toISOString)\()/g;
/** Beside a digest, the second of the clock is enough to make a name that does not come again. */
const SECONDS = /\bint\(time\.time\(\)( *\* *1(_?000)+)?\)|\btime\.Now\(\)\.Unix\(\)|\bnow\(\)\.strftime\([^)]*%S/g;
const FRACTIONS = /\bint\(time\.time\(\) *\* *1(_?000)+\)/g;
const CLOCK = /time|now|date|nano(?!id)|ticks|epoch|perf_counter/i;
const SEEDS = /\brandom\.seed\(\w|\brand\.Seed\((?!time)|\bseedrandom\b/;
/** Calls and members that give all of a value again, alone or with other text. */
const WHOLE_FORMS =
  /^(str|repr|string|bytes?|from|encode|get_?bytes|as_bytes|to_?(string|utf8|latin1|ISOString|ByteArray|owned)|valueOf|number|itoa|format(int|uint)?|sprintf?|join|concat|append|arg|dumps|stringify|isoformat|timestamp|getTime|UnixNano|hex|int(?=64)\w+)$/i;
const CUTS = /^(slice|substr(ing)?|replace(All)?)$/;
const MAX_DEPTH = 2;

/** Whether the expression holds all of its part. `now // 60` names a period, and `row.get("id", uuid4())` is often not random. */
function keepsPart(whole: Node, isClock: boolean): boolean {
  const { type } = whole;
  const call = callOf(whole);
  if (call) return WHOLE_FORMS.test(call.name) || (!isClock && CUTS.test(call.name));
  if (TYPES.MEMBERS.has(type))
    return WHOLE_FORMS.test(lastName(whole.text)) || (!isClock && CUTS.test(lastName(whole.text)));
  if (TYPES.SUBSCRIPTS.has(type)) return !isClock && whole.text.includes(":");
  if (TYPES.OPERATORS.has(type)) {
    const operator = field(whole, "operator")?.text ?? "";
    return /^[+*]$/.test(operator) || (operator === "%" && TYPES.STRINGS.has(whole.firstNamedChild?.type ?? ""));
  }
  const holders = [TYPES.STRINGS, TYPES.WRAPPERS, TYPES.ARGUMENT_LISTS, TYPES.ARGUMENTS, TYPES.TUPLES];
  return (
    /^(list|array|pair|object|dictionary)$/.test(type) ||
    (type !== "boolean_operator" && holders.some((types) => types.has(type)))
  );
}

function isCarriedBy(whole: Node, part: Node, isClock: boolean): boolean {
  for (let node = part; node.id !== whole.id; node = node.parent)
    if (!node.parent || !keepsPart(node.parent, isClock)) return false;
  return true;
}

interface Search {
  sources: RegExp[];
  /** A variable that anything else reads may be kept, as a salt is, or sent along, as a request's time is. */
  mayBeKept?: boolean;
  withoutClock?: boolean;
}

function isFresh(workspace: Workspace, { file, node }: Site, search: Search, depth = 0): boolean {
  const isSource = ({ 0: text, index }: RegExpExecArray): boolean => {
    const start = node.startIndex + index;
    const call = workspace
      .syntax(file)
      ?.namedDescendantForIndex(
        start,
        start + text.replace(/(?<=\))[})]$/, (end) => (text.startsWith("int(") ? end : "")).length,
      );
    const isClock = CLOCK.test(text);
    if (!call || !contains(node, call) || (isClock && search.withoutClock) || /string|comment/.test(call.type))
      return false;
    return (
      !(/^(Math\.)?rand(om)?[.(]/.test(text) && SEEDS.test(workspace.text(file) ?? "")) &&
      isCarriedBy(node, call, isClock)
    );
  };
  if (search.sources.some((source) => [...node.text.matchAll(source)].some(isSource))) return true;
  return (depth < MAX_DEPTH ? node.descendantsOfType("identifier") : []).some((name) => {
    const variable = isCarriedBy(node, name, true) ? variableAt(workspace, { file, node: name }) : undefined;
    return (
      variable?.kind === "local" &&
      (variable.reads.length === 1 || search.mayBeKept) &&
      variable.writes.every(
        ({ value, iterates }) => value && !iterates && isFresh(workspace, { file, node: value }, search, depth + 1),
      )
    );
  });
}

/** Whether this text, joined to a digest, makes a name that nobody can work out again. */
export const makesUnique = (workspace: Workspace, site: Site): boolean =>
  isFresh(workspace, site, { sources: [RANDOM, SECONDS] });

const isCertain = ({ node }: Site): boolean => !/^\s*(if|else)\b/.test(statementOf(node).parent?.parent?.text ?? "");

const hasInput = ({ workspace, inputs }: Trace, search: Search): boolean =>
  inputs.some((input) => isFresh(workspace, input, search) && isCertain(input));

/** Whether the digest is of such text on every run, so that no other digest can equal it. */
export const hasFreshInput = (trace: Trace): boolean =>
  trace.workspace.memo(trace.inputs, () => hasInput(trace, { sources: [RANDOM, FRACTIONS] }));

/** Whether only the clock makes the input fresh. A receiver has a clock too, and can try the last few moments. */
export const isFreshByClockAlone = (trace: Trace): boolean =>
  !hasInput(trace, { sources: [RANDOM], withoutClock: true });

/** Whether it is a digest of the present moment, which the code may also keep. Only with that can it be made again. */
export function hasTimedInput(trace: Trace): boolean {
  const isDrawn = hasInput(trace, { sources: [RANDOM], mayBeKept: true, withoutClock: true });
  return !isDrawn && hasInput(trace, { sources: [RANDOM, SECONDS], mayBeKept: true });
}
