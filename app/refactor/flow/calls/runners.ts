// Calls that run the function which they are given, with the rest of their arguments.
import { ownFunctionsAt } from "~/refactor/syntax/functions";
import { lastName } from "~/refactor/syntax/nodes";
import { fileAccess } from "../access";
import { withStep } from "../flow";
import { enter } from "../functions";
import { RUNNERS } from "../vocabulary";
import { namesFile } from "./paths";
import { type Rule, when } from "./rule";

export const runsFunction: Rule = (passing) => {
  const { trace, flow, call, index, label } = passing;
  const position = RUNNERS.get(call.name);
  const callee = position === undefined ? undefined : call.args[position];
  if (!callee || position === undefined || index <= position) return false;
  const name = lastName(callee.text);
  const inner = index - position - 1;
  const [own, overload] = ownFunctionsAt(trace.workspace, { ...flow, node: callee });
  if (own && !overload) {
    const inside = {
      ...withStep(flow, { kind: "passed", name }),
      stack: [...flow.stack, { file: flow.file, node: call.node }],
    };
    return when(true, () => enter(trace, inside, { file: flow.file, node: own }, inner, label));
  }
  const run = { node: call.node, name, path: callee.text, args: call.args.slice(position + 1) };
  const isPlatforms = /^(fs|os(\.path)?|shutil)\.\w+$/.test(callee.text) && fileAccess(run) !== undefined;
  return isPlatforms && Boolean(flow.isPath) && namesFile({ ...passing, call: run, index: inner });
};
