// Text that nobody can come up with a second time: random, or the time of day.
import type { Node } from "web-tree-sitter";
import { STRINGS } from "../syntax/node-types";
import { statementOf, type Site } from "../syntax/nodes";
import { roleOf } from "../syntax/roles";
import { variableAt } from "../syntax/variables";
import type { Workspace } from "../workspace";
import type { Trace } from "./trace";

const RANDOM =
  /\b(os\.urandom|uuid[14]|uuidv4|random(Bytes|UUID)|token_(bytes|hex|urlsafe)|pseudoRandomBytes|uuid\.(v4|NewV4|NewRandom)|Math\.random|random\.(random|getrandbits)|NewGuid|uuid\.New(String)?|rand\.(Int63|Uint64|Int)|UnixNano|nanoTime|time_ns|hrtime|Uuid::new_v4|nanoid|createUuid|time\.time|Date\.now|currentTimeMillis|perf_counter|random\.(sample|choices|randbytes)|microtime|currentMSecsSinceEpoch)\(|\b(Utc)?Now\.Ticks\b|\btime\.Now\(\)\.(String\(|UnixM(illi|icro)\(|Format\(time\.RFC3339Nano)|\b(datetime\.(utc)?now\([\w.]*\)(\.isoformat\(|\.timestamp\(|[})])|new Date\(\)\.(getTime|valueOf|toISOString)\()/;
const CLOCK = /time|now|date|nano(?!id)|ticks|epoch|perf_counter/i;
const FRACTIONS = /\bint\((?=time\.time\(\) *\* *1(_?000)+\))/g;
const WHOLE_FORMS =
  /^(encode|getBytes|as_bytes|to_?string|string|to(Utf8|ISOString)|isoformat|timestamp|getTime|UnixNano|hex)$/i;
const MAX_DEPTH = 2;

/** A time that is rounded, cut or divided names a period, and comes again. */
const isRandom = (text: string): boolean =>
  RANDOM.test(text) && !/\) *[/%[]|\b(int|round|floor|slice|split|substr(ing)?)\(/.test(text.replace(FRACTIONS, ""));

/** Beside a digest, the second of the clock is enough to make a name that does not come again. */
const SECONDS = /\bint\(time\.time\(\)\)|\btime\.Now\(\)\.Unix\(\)|\bnow\(\)\.strftime\([^)]*%S/;

/** `now // 60`, `now.hour` and `stamp[:10]` name a period. */
function isTakenWhole(name: Node): boolean {
  const role = roleOf(name);
  if (role.kind === "combined") return role.operator === "+" || role.others.some(({ type }) => STRINGS.has(type));
  if (role.kind === "argument")
    return !/^(round|floor|trunc|divmod|strftime|dayjs|moment|Date|\w*time)$/.test(role.call.name);
  if (role.kind === "member") return /^(hex|bytes|int)$/.test(role.name);
  if (role.kind === "receiver") return WHOLE_FORMS.test(role.call.name);
  return role.kind !== "indexed";
}

/** A variable that anything else reads may be kept, as a salt is, or sent along, as a request's time is. */
function isFresh(
  workspace: Workspace,
  { file, node }: Site,
  holds: (text: string) => boolean,
  depth = 0,
  maxReads = 1,
): boolean {
  if (/\?|\|\||:=|\b(if|or)\b/.test(node.text) || node.descendantsOfType("assignment_expression").length > 0)
    return false;
  if (holds(node.text)) return true;
  return (depth < MAX_DEPTH ? node.descendantsOfType("identifier") : []).some((name) => {
    const variable = variableAt(workspace, { file, node: name });
    return (
      variable?.kind === "local" &&
      isTakenWhole(name) &&
      variable.reads.length <= maxReads &&
      variable.writes.every(
        ({ value }) => value && isFresh(workspace, { file, node: value }, holds, depth + 1, maxReads),
      )
    );
  });
}

/** Whether this text, joined to a digest, makes a name that nobody can work out again. */
export const makesUnique = (workspace: Workspace, site: Site): boolean =>
  isFresh(workspace, site, (text) => isRandom(text) || SECONDS.test(text));

const isCertain = ({ node }: Site): boolean => !/^\s*(if|else)\b/.test(statementOf(node).parent?.parent?.text ?? "");

/** Whether the digest is of such text on every run, so that no other digest can equal it. */
export function hasFreshInput({ workspace, inputs }: Trace): boolean {
  return workspace.memo(inputs, () => inputs.some((input) => isFresh(workspace, input, isRandom) && isCertain(input)));
}

/** Whether only the clock makes the input fresh. A receiver has a clock too, and can try the last few moments. */
export function isFreshByClockAlone({ workspace, inputs }: Trace): boolean {
  const isDrawn = (text: string): boolean =>
    [...text.matchAll(new RegExp(RANDOM, "g"))].some(([call]) => !CLOCK.test(call));
  return !inputs.some((input) => isFresh(workspace, input, isDrawn));
}

/** Whether it is a digest of the present moment, which the code may also keep. Only with that can it be made again. */
export function hasTimedInput({ workspace, inputs }: Trace): boolean {
  const isMoment = (text: string): boolean =>
    (isRandom(text) && CLOCK.test(RANDOM.exec(text)?.[0] ?? "")) || (SECONDS.test(text) && !/\) *[/%[]/.test(text));
  return inputs.some((input) => isCertain(input) && isFresh(workspace, input, isMoment, 0, Infinity));
}
