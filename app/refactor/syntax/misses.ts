// The two ways on from looking for a file or an entry: it is there, or it is not.
import type { Node } from "web-tree-sitter";
import { ancestor, contains, field, isBlank, parts, statementOf, unitOf } from "./nodes";

type Range = Pick<Node, "startIndex" | "endIndex">;

export interface Branches {
  /** Absent where nothing is done about one that is there. */
  hit?: Range;
  miss: Range;
}

const TRIES = new Set(["try_statement"]);
const HANDLER = /^(catch|except)_clause$/;
const LEAVES = /^(return|continue)\b/;
const GO_FAILURE = /\berr != nil|(?<!!)\b(os\.IsNotExist|errors\.Is)\(|\berr == \w+\.(Nil|Err\w+)/;
const IS_NOTHING =
  /^ *(is|===?) *(None|null|nil|undefined|nullptr|NULL|false|False)\b|^\.(is_?(empty|null|none|err))\(/i;
const NOTHING_TEST = /\bis(Null(Or\w+)?|Nil|Empty|Blank)\($/i;
const TARGETS = /^(?:[\w<>[\]?.*&]+ )*?(\w+(?:, *\w+)*)(?:: [^=\n]{1,60})? *:?= /;

const after = (statement: Node): Range => ({ startIndex: statement.endIndex, endIndex: unitOf(statement).endIndex });

function leaves(branch: Node): boolean {
  const last = /block|statement_list|^(compound|with|using)_statement/.test(branch.type)
    ? parts(branch).at(-1)
    : undefined;
  return last ? leaves(last) : LEAVES.test(branch.text);
}

function asTest(statement: Node | null): Node | undefined {
  const test = statement?.type === "expression_statement" ? statement.firstNamedChild : statement;
  return test && /^if_(statement|expression)$/.test(test.type) ? test : undefined;
}

/** Whether the condition holds where `found`, the look-up or its result, is missing. */
function isNegated(condition: Node, found: Node): boolean {
  if (found.text === "err") return GO_FAILURE.test(condition.text);
  let negated = false;
  for (let node: Node | null = found; node && contains(condition, node); node = node.parent) {
    const [before, behind] = [node.startIndex, node.endIndex].map((index) => index - condition.startIndex);
    const isNegation =
      (/unary|not_operator/.test(node.type) && /^(!|not )/.test(node.text)) ||
      (node.children.some(({ type }) => /^!==?$/.test(type)) && !parts(node).some(isBlank));
    const isTestedForNothing =
      node.endIndex !== node.parent?.endIndex &&
      (IS_NOTHING.test(condition.text.slice(behind)) ||
        /^ not in /.test(condition.text.slice(behind)) ||
        NOTHING_TEST.test(condition.text.slice(0, before)));
    if (isNegation !== isTestedForNothing) negated = !negated;
  }
  return negated;
}

/** The `if` that holds the look-up, or the next one if that tests its result. */
function testOf(lookUp: Node): { test: Node; isMiss: boolean } | undefined {
  const statement = statementOf(lookUp);
  const own = asTest(statement);
  const next = statement.nextNamedSibling?.type.includes("comment") ? statement.nextNamedSibling : statement;
  const test = own ?? asTest(next.nextNamedSibling);
  const condition = test && field(test, "condition");
  if (!test || !condition) return undefined;
  if (contains(condition, lookUp)) return { test, isMiss: isNegated(condition, lookUp) };
  const assignment = own ? field(own, "initializer") : statement;
  const names = assignment && contains(assignment, lookUp) ? TARGETS.exec(assignment.text)?.[1]?.split(/, */) : [];
  const found = [condition, ...condition.descendantsOfType("identifier")].find(({ text }) => names?.includes(text));
  return found && { test, isMiss: isNegated(condition, found) };
}

/** Undefined where the code does not branch on the look-up, or goes the same way on both. */
export function branchesOf(lookUp: Node): Branches | undefined {
  const { test, isMiss } = testOf(lookUp) ?? {};
  const then = test && field(test, "consequence");
  if (test && then) {
    const otherwise = field(test, "alternative");
    if (isMiss) return { miss: then, hit: otherwise };
    // A hit that is too old, or cannot be read, goes on as a miss does.
    const miss = otherwise ?? (leaves(then) || /\breturn\b/.test(then.text) ? after(test) : undefined);
    return miss && { hit: then, miss };
  }
  const attempt = ancestor(lookUp, TRIES);
  const body = attempt && contains(unitOf(lookUp), attempt) ? field(attempt, "body") : undefined;
  if (!attempt || !body || !contains(body, lookUp)) return undefined;
  const miss = leaves(body) ? after(body) : parts(attempt).find(({ type }) => HANDLER.test(type));
  return miss && { hit: body, miss };
}
