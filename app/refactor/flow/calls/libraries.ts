// Calls of libraries that are known by their kind, and not one function at a time.
import { FUNCTIONS } from "~/refactor/syntax/node-types";
import { field, parts, words } from "~/refactor/syntax/nodes";
import { ITEM, literalText, roleOf } from "~/refactor/syntax/roles";
import { assign } from "../holders";
import { calleeOrigin, isOfKind, receiverOrigin } from "../libraries";
import { holderAt } from "../members";
import { readElement } from "../methods";
import * as known from "../vocabulary";
import { type Rule, when } from "./rule";

/** These hand their arguments to another function, or write them into one of the others. */
const PASSES_ON =
  /\b(partial|reduce|star ?map|accumulate|call|apply|write|copy to|func|push|insort|setitem|add|fill)\b/;
const DRAWS_TEXT = /text|bytes|string|save|open|load|read|write|encode|meta|info/i;

/** A pure function's result is the only way on. */
export const isWorkedOn: Rule = ({ trace, flow, call, others }) => {
  const { workspace } = trace;
  const isUsed = roleOf(call.node).kind !== "unused";
  const callee = calleeOrigin(workspace, flow.file, call);
  // Sorting bare digests leaves the same digests.
  if (!isUsed)
    return flow.slots.join() === ITEM && /^(sort|slices|java\.util\.\w+)\.(sort|Strings)$/i.test(callee.join());
  if (
    [PASSES_ON, known.SEARCHES].some((names) => names.test(words(call.name))) ||
    others.some(({ type }) => FUNCTIONS.has(type))
  )
    return false;
  if (isOfKind("calculator", callee)) {
    const isSeed = /rand/i.test(callee.join());
    return when(true, () => trace.move(flow, call.node, { isDigest: true, truncated: flow.truncated || isSeed }));
  }
  const isPure = isOfKind("pure", callee) || isOfKind("calculator", receiverOrigin(workspace, flow.file, call));
  if (isPure && flow.slots.length > 0 && /^(chain|merge|concat|union)$/i.test(call.name))
    for (const other of others) trace.rival(flow.file, other, flow.slots);
  const gathers = /^(gather|asList|of)$/.test(call.name) && !/splat/.test(flow.node.type);
  const slots = known.SERIALISERS.test(call.name) ? [] : gathers ? [ITEM, ...flow.slots] : flow.slots;
  return when(isPure, () => trace.move(flow, call.node, { slots, isDigest: true }));
};

export const isDrawn: Rule = ({ trace, flow, call }) => {
  if (flow.isPath || DRAWS_TEXT.test(call.name)) return false;
  const origins = [
    ...calleeOrigin(trace.workspace, flow.file, call),
    ...receiverOrigin(trace.workspace, flow.file, call),
  ];
  const isFigure = flow.truncated || flow.isByte || origins.some((origin) => /denticon/.test(origin));
  return when(isFigure && isOfKind("graphics", origins), () => trace.end(flow, "colour", "shapes a generated picture"));
};

/** Whatever the logger is called, a level's name with no result is a message. So is a thread's name. */
export const isLogged: Rule = ({ trace, flow, call, label }) => {
  const isLevel = /^(debug|trace|info|warn(ing)?|verbose)(f|w|ln|Context)?$/i.test(call.name);
  const isThreadName = label === "name" && /^(Thread|create_task)$/.test(call.name);
  return when(isThreadName || (isLevel && roleOf(call.node).kind === "unused"), () =>
    trace.end(flow, "log", "is shown in a message"),
  );
};

/** `getattr(object, "name")` reads a field. */
export const readsAttribute: Rule = ({ trace, flow, call, index }) => {
  if (!/^(get|has)attr$/.test(call.path) || index === 1) return false;
  if (index === 2) trace.move(flow, call.node);
  else if (call.name === "getattr" && flow.slots.length > 0) readElement(trace, flow, call.node, call.args[1]);
  return index === 2 || flow.slots.length > 0 || literalText(call.args[1]) !== undefined;
};

/** React's `const [state, setState] = useState()`. */
export const setsState: Rule = ({ trace, flow, call }) => {
  const setter = /^set[A-Z]\w*$/.test(call.path) ? field(call.node, "function") : undefined;
  const [write] = (setter && holderAt(trace.workspace, { ...flow, node: setter })?.writes) ?? [];
  const state =
    /^(React\.)?useState\b/.test(write?.value?.text ?? "") && write?.node.parent && parts(write.node.parent)[0];
  return when(state, () => state && assign(trace, flow, [state], state));
};
