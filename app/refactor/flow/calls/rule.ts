import type { Node } from "web-tree-sitter";
import type { Call } from "~/refactor/syntax/nodes";
import type { Flow } from "../flow";
import type { Trace } from "../trace";

export interface Passing {
  trace: Trace;
  flow: Flow;
  call: Call;
  index: number;
  /** The argument's keyword, if it has one. */
  label?: string;
  others: Node[];
}

/** True if the rule accounts for the argument. */
export type Rule = (passing: Passing) => boolean;

/** Runs `act` if the condition holds, and says whether it did. */
export function when(condition: unknown, act: () => void = () => {}): boolean {
  if (condition) act();
  return Boolean(condition);
}
