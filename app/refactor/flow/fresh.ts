// Text that nobody can come up with a second time: random, or the time of day.
import { statementOf, type Site } from "../syntax/nodes";
import { variableAt } from "../syntax/variables";
import type { Workspace } from "../workspace";
import type { Trace } from "./trace";

const RANDOM =
  /\b(os\.urandom|uuid[14]|uuidv4|random(Bytes|UUID)|token_(bytes|hex)|Math\.random|random\.(random|getrandbits)|NewGuid|uuid\.New(String)?|rand\.(Int63|Uint64|Int)|UnixNano|nanoTime|time_ns|hrtime|Uuid::new_v4|nanoid|createUuid|time\.time|Date\.now|currentTimeMillis|perf_counter|random\.(sample|choices|randbytes)|microtime|currentMSecsSinceEpoch)\(|\bNow\.Ticks\b|\btime\.Now\(\)\.String\(|\b(datetime\.(utc)?now\(\)(\.isoformat\(|\.timestamp\(|[})])|new Date\(\)\.(getTime|toISOString)\()/;
const CLOCK = /time|now|date|nano(?!id)|ticks|epoch|perf_counter/i;
const MAX_DEPTH = 2;

/** A time that is rounded, cut or divided names a period, and comes again. */
const isRandom = (text: string): boolean =>
  RANDOM.test(text) && !/\) *[/%[]|\b(int|round|floor|slice|split|substr(ing)?)\(/.test(text);

/** Beside a digest, the second of the clock is enough to make a name that does not come again. */
const SECONDS = /\bint\(time\.time\(\)\)|\btime\.Now\(\)\.Unix\(\)|\bnow\(\)\.strftime\([^)]*%S/;

/** A variable that anything else reads may be kept, as a salt is, or sent along, as a request's time is. */
function isFresh(workspace: Workspace, { file, node }: Site, holds: (text: string) => boolean, depth = 0): boolean {
  if (/\?|\|\||\b(if|or)\b/.test(node.text)) return false;
  if (holds(node.text)) return true;
  return (depth < MAX_DEPTH ? node.descendantsOfType("identifier") : []).some((name) => {
    const variable = variableAt(workspace, { file, node: name });
    return (
      variable?.kind === "local" &&
      variable.reads.length === 1 &&
      variable.writes.every(({ value }) => value && isFresh(workspace, { file, node: value }, holds, depth + 1))
    );
  });
}

/** Whether this text, joined to a digest, makes a name that nobody can work out again. */
export const makesUnique = (workspace: Workspace, site: Site): boolean =>
  isFresh(workspace, site, (text) => isRandom(text) || SECONDS.test(text));

/** Whether the digest is of such text on every run, so that no other digest can equal it. */
export function hasFreshInput({ workspace, inputs }: Trace): boolean {
  const isCertain = ({ node }: Site): boolean => !/^\s*(if|else)\b/.test(statementOf(node).parent?.parent?.text ?? "");
  return workspace.memo(inputs, () => inputs.some((input) => isFresh(workspace, input, isRandom) && isCertain(input)));
}

/** Whether only the clock makes the input fresh. A receiver has a clock too, and can try the last few moments. */
export function isFreshByClockAlone({ workspace, inputs }: Trace): boolean {
  const isDrawn = (text: string): boolean =>
    [...text.matchAll(new RegExp(RANDOM, "g"))].some(([call]) => !CLOCK.test(call));
  return !inputs.some((input) => isFresh(workspace, input, isDrawn));
}
