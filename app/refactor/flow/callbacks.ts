// Functions as values: one that gives the value is handed on, or the value is handed to a parameter that is called.
import { FUNCTIONS } from "../syntax/node-types";
import {
  type Call,
  callOf,
  field,
  functionName,
  parametersOf,
  type Site,
  unitOf,
  valueOf,
  words,
} from "../syntax/nodes";
import { ITEM, KEY, type Role, roleOf } from "../syntax/roles";
import { isLocal } from "../syntax/scopes";
import type { Variable } from "../syntax/variables";
import { isConstruction } from "../syntax/writes";
import { endAsEtag, takesEtag } from "./etags";
import { enter } from "./functions";
import { calledBy, callersOf, holderAt } from "./members";
import { ORDER_NOTE, quoted } from "./ends";
import { type Flow, placeIn, withStep } from "./flow";
import type { Trace } from "./trace";
import { CALLBACK_METHODS, GROUPERS, KEY_SELECTORS, ORDERINGS, WORDS } from "./vocabulary";

/** The variables that a function is put in: a local, or the parameter of the functions here that it is passed to. */
function holdersOfFunction({ workspace }: Trace, { file }: Flow, role: Role): (Variable | undefined)[] {
  if (role.kind === "assigned") return role.targets.map((node) => holderAt(workspace, { file, node }));
  if (role.kind !== "argument") return [];
  return calledBy(workspace, file, role.call).map((callee) => {
    const parameters = parametersOf(callee.node);
    const node = role.label ? parameters.find(({ text }) => text === role.label) : parameters[role.index];
    return node && holderAt(workspace, { ...callee, node });
  });
}

/** After `tag = tag()` the variable holds the result, which is followed from that call. */
function readsOfFunction({ name, reads, writes }: Variable): Site[] {
  const call = writes.find(({ value }) => callOf(value)?.path === name)?.holder;
  return reads.filter(({ node }) => !call || node.startIndex < call.endIndex);
}

/** Follows the function that gives the value to where those variables are called, if all of them can be. */
function followFunction(trace: Trace, flow: Flow, role: Role): boolean {
  const variables = holdersOfFunction(trace, flow, role).map((held) =>
    held?.kind === "local" ? readsOfFunction(held) : [],
  );
  if (variables.length === 0 || variables.some(({ length }) => length === 0)) return false;
  const inside = withStep({ ...flow, stack: [] }, { kind: "handed", note: "The function that gives it is handed on" });
  for (const { file, node } of variables.flat()) {
    const next = { ...inside, file, node };
    const use = roleOf(node);
    const isTested = /^(compared|unused)$/.test(use.kind) || (use.kind === "argument" && use.call.path === "callable");
    // A Python function of the parameter's name is its default.
    const isDefault = node.parent && FUNCTIONS.has(node.parent.type) && functionName(node.parent)?.id === node.id;
    if (!isTested && !isDefault && trace.isNew(next, "function")) returnThroughCallback(trace, next);
  }
  return true;
}

/** The function that gives the value is itself handed to a call, as in `files.map(digest)`. */
export function returnThroughCallback(trace: Trace, flow: Flow): void {
  const role = roleOf(flow.node);
  const isCalled = flow.node.parent && field(flow.node.parent, "function")?.id === flow.node.id;
  if (isCalled && flow.node.parent) return trace.move(flow, flow.node.parent);
  // In C++'s `Text text(digest(…));` the call parses as a parameter.
  if (role.kind === "assigned" && isConstruction(role.targets[0]?.parent)) return trace.move(flow, flow.node);
  if (role.kind === "same") return returnThroughCallback(trace, { ...flow, node: role.node });
  if (role.kind === "argument") {
    const { name, node } = role.call;
    // A listener that takes care to give the digest answers a request.
    const answers =
      flow.isDigest && /^(identifier|member_expression|statement_block)$/.test(field(flow.node, "body")?.type ?? "");
    if (/^for_?each$/i.test(name) || (/^(on|once|addListener)$/i.test(name) && !answers)) return;
    if (ORDERINGS.test(name)) return trace.end(flow, "unknown", ORDER_NOTE);
    if (name === "reduce") return trace.move(flow, node);
    // An item may bring its own key, and .NET's `ExceptBy` is handed the other keys ready made.
    const meetsOthers = /^(Except|Intersect)By$/.test(name) || /\|\||\?[^.]|\b(or|else)\b/.test(flow.node.text);
    if (KEY_SELECTORS.test(name) && meetsOthers)
      return trace.end(flow, "unknown", `is one of several keys by which ${quoted(name)} tells items apart`);
    if (KEY_SELECTORS.test(name))
      return trace.end(flow, "memory", `is the key by which ${quoted(name)} tells items apart`, { access: "both" });
    if (name === "GroupBy" && !/\.Key\b/.test(unitOf(node).text) && roleOf(node).kind === "receiver")
      return trace.end(flow, "memory", "is the key by which items are grouped in memory", { access: "both" });
    const isPair = name === "map" && placeIn(flow) !== undefined;
    // These take a function for the key, and may take a second for the value.
    if (/^(toMap|toDictionary)$/i.test(name) && role.index > 0)
      return trace.move(flow, node, { slots: [ITEM, ...flow.slots] });
    if (GROUPERS.test(name))
      trace.end(flow, "memory", "is the key by which items are grouped in memory", { access: "both", strict: true });
    if (GROUPERS.test(name)) return trace.move(flow, node, { slots: [KEY, ...flow.slots] });
    if (
      CALLBACK_METHODS.test(name) ||
      /^(imap|to_thread|run|Run|submit|supplyAsync|run_in_executor|apply|sub|Lazy|ReplaceAllStringFunc|useMemo|useCallback|computed|withInitial|(unwrap_)?or_else|orElseGet|spawn_blocking)$/i.test(
        name,
      )
    ) {
      return trace.move(flow, node, {
        slots: /map|select/i.test(name) && (flow.slots[0] !== ITEM || isPair) ? [ITEM, ...flow.slots] : flow.slots,
      });
    }
  }
  if (followFunction(trace, flow, role)) return;
  if (role.kind === "argument" && flow.slots.length === 0 && takesEtag(role.call, role.label))
    return endAsEtag(trace, flow);
  const option = role.kind === "argument" ? role.label : role.kind === "element" ? role.slot : "";
  const names = [FUNCTIONS.has(flow.node.type) ? "" : flow.node.text, option];
  const isCacheOption =
    role.kind === "argument" && /key/i.test(role.label ?? "") && WORDS.cache.test(words(role.call.path));
  if (flow.slots.length === 0 && (isCacheOption || /\bcache key\b/.test(words(names.join(" ")))))
    return trace.end(flow, "cache", "is the cache key that a framework asks for", { access: "both" });
  const call = callOf(flow.node.parent);
  if (call && role.kind !== "argument") return trace.move(flow, call.node);
  const receiver =
    role.kind === "argument" ? `to ${quoted(role.call.path)}` : `on in ${quoted(flow.node.parent?.text ?? "")}`;
  trace.end(flow, "returned", `is the result of a function that is handed ${receiver}`, { how: "callback" });
}

/** `resolve(value)` and `callback(null, value)`: the callee is a parameter. */
export function passToParameter(trace: Trace, flow: Flow, call: Call, index: number): boolean {
  const callee = call.receiver ? undefined : field(call.node, "function");
  const write =
    callee && isLocal(trace.workspace, { ...flow, node: callee })
      ? holderAt(trace.workspace, { ...flow, node: callee })?.writes.find(({ parameter }) => parameter)
      : undefined;
  if (!write?.parameter) return false;
  const { definition, index: position } = write.parameter;
  const maker = callOf(definition.parent?.parent);
  if (maker?.name === "Promise") {
    if (position === 0) trace.move(flow, maker.node);
    return true;
  }
  const callbacks = callersOf(trace.workspace, { file: flow.file, node: definition }).map(({ file, call: outer }) => {
    const argument = outer?.args[position];
    return argument && FUNCTIONS.has(valueOf(argument).type) ? { file, node: valueOf(argument) } : undefined;
  });
  if (callbacks.length === 0 || callbacks.includes(undefined)) return false;
  for (const callback of callbacks) if (callback) enter(trace, { ...flow, stack: [] }, callback, index);
  return true;
}
