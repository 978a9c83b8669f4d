// The grammars name their branching statements alike, so one table of patterns serves every language.
import type { Syntax } from "../syntax";
import type { Branch, Fork, Span } from "./model";

export const EXITS: Record<string, NonNullable<Branch["exit"]>> = {
  return: "function",
  return_statement: "function",
  return_expression: "function",
  throw_statement: "function",
  throw_expression: "function",
  raise_statement: "function",
  break_statement: "arm",
  continue_statement: "arm",
  goto_statement: "arm",
};

const IF = /^(if|elsif|ternary|conditional)/;
const SWITCH = /switch|^match_|^when_expression$|^case$/;
const SWITCH_BODY = /^(switch_(body|block)|compound_statement)$/;
const LOOP = /^(enhanced_)?(for|foreach|while|until)(_|$)/;
const MAX_TAIL_LENGTH = 200;
const ONLY_CLOSING = /^(?:[\s;,}]|(?:\/\/|#).*(?:[\r\n]|$)|\/\*[^*]*\*\/)*$/;
/** `value ?: return` and `value || throw` leave only sometimes. */
const AFTER_OPERATOR = /(\?[:?]|\|\||&&|\bor|\band)\s*$/;

/** What kind of fork a node is, and its condition or subject. A switch may be given by its body. */
export function headOf(node: Syntax, parent: Syntax | undefined): [Fork["kind"], Span | undefined] {
  const { type } = node;
  if (IF.test(type)) return ["if", node.field("condition")];
  if (LOOP.test(type)) return ["loop", undefined];
  if (type.startsWith("unless")) return ["unless", node.field("condition")];
  const head = SWITCH_BODY.test(type) ? parent : node;
  if (!head || !SWITCH.test(head.type) || head.type === "type_switch_statement") return ["other", undefined];
  const subject =
    head.field("condition") ??
    head.field("value") ??
    head.field("subject") ??
    (head.type === "switch_expression" ? head.children[0] : head.child("when_subject"));
  // With no subject, each label is a condition.
  return ["switch", subject ?? { start: node.start, end: node.start }];
}

export function ownTestOf(arm: Syntax): Span | undefined {
  const test = arm.type === "elif_clause" || arm.type === "else_if_clause" ? arm.field("condition") : undefined;
  return test && { start: test.start, end: test.end };
}

/** Whether a statement is the last thing that an arm does. */
export function endsArm(text: string, statement: Span, arm: Span): boolean {
  return (
    arm.end - statement.end < MAX_TAIL_LENGTH &&
    ONLY_CLOSING.test(text.slice(statement.end, arm.end)) &&
    !AFTER_OPERATOR.test(text.slice(Math.max(arm.start, statement.start - 20), statement.start))
  );
}
