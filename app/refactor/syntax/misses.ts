// The two ways on from looking for a file: it is there, or it is not.
import type { Node } from "web-tree-sitter";
import { ancestor, contains, field, parts, statementOf, unitOf } from "./nodes";

type Range = Pick<Node, "startIndex" | "endIndex">;

export interface Branches {
  /** Absent where nothing is done about a file that is there. */
  hit?: Range;
  miss: Range;
}

const TRIES = new Set(["try_statement"]);
const LEAVES = /^(return|continue)\b/;
const GO_FAILURE = /\berr != nil|(?<!!)\b(os\.IsNotExist|errors\.Is)\(/;

const after = (statement: Node): Range => ({ startIndex: statement.endIndex, endIndex: unitOf(statement).endIndex });

function leaves(branch: Node): boolean {
  const last = /block|statement_list|^(compound|with|using)_statement/.test(branch.type)
    ? parts(branch).at(-1)
    : undefined;
  return last ? leaves(last) : LEAVES.test(branch.text);
}

/** The `if` that tests the look-up: the one that holds it, or in Go the next. */
function testOf(lookUp: Node): Node | undefined {
  const statement = statementOf(lookUp);
  const own = statement.type === "expression_statement" ? statement.firstNamedChild : statement;
  const test = /\berr :?= /.test(statement.text) && own?.type !== "if_statement" ? statement.nextNamedSibling : own;
  return test && /^if_(statement|expression)$/.test(test.type) ? test : undefined;
}

function isNegated(condition: Node, lookUp: Node): boolean {
  if (!contains(condition, lookUp)) return GO_FAILURE.test(condition.text);
  let negated = false;
  for (let node: Node | null = lookUp; node && contains(condition, node); node = node.parent)
    if (/unary|not_operator/.test(node.type) && /^(!|not )/.test(node.text)) negated = !negated;
  return negated;
}

/** Undefined where the code does not branch on the look-up, or goes the same way on both. */
export function branchesOf(lookUp: Node): Branches | undefined {
  const test = testOf(lookUp);
  const [condition, then] = test ? [field(test, "condition"), field(test, "consequence")] : [];
  if (test && condition && then && lookUp.endIndex <= then.startIndex) {
    const otherwise = field(test, "alternative");
    if (isNegated(condition, lookUp)) return { miss: then, hit: otherwise };
    const miss = otherwise ?? (leaves(then) ? after(test) : undefined);
    return miss && { hit: then, miss };
  }
  const attempt = ancestor(lookUp, TRIES);
  const body = attempt && contains(unitOf(lookUp), attempt) ? field(attempt, "body") : undefined;
  return body && contains(body, lookUp) && leaves(body) ? { hit: body, miss: after(body) } : undefined;
}
