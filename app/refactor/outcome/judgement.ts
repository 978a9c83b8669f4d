import type { Outcome, Party } from "~/contracts/refactor";
import type { Task } from "../guides/tasks";
import type { Clue } from "../recipe";

/** Who depends on a finding's algorithm, whether or not a recipe can rewrite it. */
export interface Judgement {
  outcome: Outcome;
  reason: string;
  clues: Clue[];
  party?: Party;
  rotate?: string[];
  /** What the manual steps are for, where the judgement knows more than the finding's own purpose. */
  task?: Task;
}
