import type { Node } from "web-tree-sitter";
import { type CodePatch, statementOf, Unsupported } from "./code-patch";
import type { Value } from "./flow/graph";
import type { Program } from "./flow/program";
import type { Holder } from "./flow/trace";
import { isTest, nextBytes } from "./limits";
import { field, type Label, stringOf } from "./shapes/shape";

export const MAX_HOLDERS = 300;
const EQUALITY = /^([!=]==?|in|not in)$/;
const COMPARES =
  /^(equals?(IgnoreCase|Fold)?|isEqual|SequenceEqual|compare(_digest|To)?|ConstantTimeCompare|timingSafeEqual|FixedTimeEquals|memcmp)$/i;
const LOOKS_UP =
  /^(has|includes|indexOf|contains\w*|get|getOrDefault|TryGetValue|h?exists\w*|sismember|delete|remove|discard|find\w*|filter(_by)?|where\w*|eq|select(One|List|Count)\w*|(get|select|query|load|count|delete)\w*By\w+)$/i;
const ASSERTS = /^(assertEquals|(strict)?[eE]qual|toBe|toEqual|startsWith)$/;
const QUERY = /\bwhere\b[^]*(=|\bin\b)/i;

/** Where a value goes, through variables, calls and encodings. With `isFresh`, not into fields, collections or tests. */
export function onwardFrom(program: Program, start: Value, path: Label[] = [], isFresh = false): Holder[] {
  const holders: Holder[] = [{ value: start, path, direction: "forward", calls: [] }];
  const seen = new Map([[start, new Set([path.join(".")])]]);
  for (const holder of holders) {
    if (holders.length > MAX_HOLDERS) break;
    for (const next of nextBytes(program, holder)) {
      const { declaration, file } = next.value;
      const isKept =
        declaration?.reach === "member" || next.path.includes("*") || (file !== start.file && isTest(program, file));
      const [state, states] = [next.path.join("."), seen.get(next.value) ?? new Set<string>()];
      if ((isFresh && isKept) || states.has(state)) continue;
      seen.set(next.value, states.add(state));
      holders.push(next);
    }
  }
  return holders;
}

/** The object and the other arguments of the library call that takes this value. */
export function companionsOf(program: Program, value: Value): Value[] {
  const { feeds } = value;
  if (!feeds?.args || program.names.resolve(feeds).length > 0) return [];
  return [feeds.object, ...feeds.args.map((item) => item.value)].filter(
    (item): item is Value => item !== undefined && item !== value,
  );
}

function operandsBeside(program: Program, value: Value): Value[] {
  const isCompared = value.usedIn?.children.some(({ type }) => EQUALITY.test(type));
  return isCompared ? (program.valueOf(value.usedIn)?.operands ?? []).filter((item) => item !== value) : [];
}

const isBlank = ({ node }: Value): boolean => /^(null|None|nil|undefined|b?(""|''))$/.test(node.text);

export function isLookedUp(program: Program, { value, path }: Holder): boolean {
  const { feeds, node } = value;
  const isArgument =
    !!feeds?.args &&
    feeds.object !== value &&
    !program.names.resolve(feeds).some(({ callable }) => callable && !/^\w*By[A-Z]/.test(feeds.name));
  if (isArgument && (LOOKS_UP.test(feeds.name) || isQuery(program, value))) return true;
  if (path.length > 0) return false;
  if (feeds?.args && COMPARES.test(feeds.name)) return true;
  if (operandsBeside(program, value).some((other) => !isBlank(other))) return true;
  const isIndex = /subscript|index_expression/.test(node.parent?.type ?? "") && node.previousSibling?.type === "[";
  return isIndex && field(node.parent?.parent, "left")?.id !== node.parent?.id;
}

/** A statement that selects by a value. One that also sets columns may only be storing it. */
function isQuery(program: Program, value: Value): boolean {
  const texts = companionsOf(program, value).flatMap((other) => program.textsOf(other));
  return texts.some((text) => QUERY.test(text) && !/\b(insert|update)\b/i.test(text));
}

function switchAround(node: Node): Node | undefined {
  const around = node.parent?.type === "parenthesized_expression" ? node.parent.parent : node.parent;
  return around && /^switch_/.test(around.type) ? around : undefined;
}

/** Code that asks a key for its algorithm must expect the new answer. With no `name`, a comparison is refused. */
export function mendExpectedName(patch: CodePatch, asked: Value, isOld: RegExp, name: string | undefined): void {
  const { program } = patch;
  for (const { value } of onwardFrom(program, asked)) {
    const call = value.feeds?.name === "expect" ? value.feeds.value : value;
    const isChecked = [COMPARES, LOOKS_UP, ASSERTS].some((pattern) => pattern.test(call.feeds?.name ?? ""));
    const others = [...operandsBeside(program, value), ...(isChecked ? companionsOf(program, call) : [])];
    const branches = switchAround(value.node);
    if (branches)
      throw new Unsupported(branches, "has its algorithm tested in a `switch`, with a branch for each kind");
    for (const other of others) {
      const [text = "", ...more] = program.textsOf(other);
      if (!text.split(/[^\w-]+/).some((word) => isOld.test(word))) continue;
      if (name && more.length === 0 && isOld.test(text)) {
        patch.replace(other, stringOf(other.node) ? other.node.text.replace(text, name) : `"${name}"`);
      } else if (!isTest(program, value.file)) {
        throw new Unsupported(
          statementOf(other.node),
          "has its algorithm compared with the old one's name. Remove that check first",
        );
      }
    }
  }
}
