import { type Callable, connect, lookUp, type Reference, type Value } from "./graph";
import type { Program } from "./program";

/** Library calls that only pass a value on, by the last part of their name. */
const GIVES_ARGUMENT =
  /^(requireNonNull|checkNotNull|ofNullable|freeze|resolve|move|Ok|Some|list|tuple|reversed|unmodifiable\w+|completedFuture|FromResult)$/;
const GIVES_OBJECT =
  /^(get|release|data|unwrap|clone|as_ref|values|Values|Value|iter|stream|toList|ToList|ToArray|GetAwaiter|GetResult)$/;
/** These give their object whatever their arguments are. */
const GIVES_OBJECT_ANYWAY = /^(expect|map_err|ok_or|ok_or_else|context|orElse|orElseThrow|ConfigureAwait)$/;
const STORES_ARGUMENT = /^(append|push|push_back|add|Add|TryAdd|put|putIfAbsent|set|setdefault|insert|Store)$/;
const GIVES_ELEMENT = /^(get|getOrDefault|pop|shift|remove|at|find|peek|First|Last)$/;
const COPIES =
  /^(Object\.values|Array\.from|Promise\.all|(List|Set|Map)\.copyOf|(Linked|Concurrent)?HashMap|(Array|Linked)List|HashSet|AtomicReference)$/;
const LISTS = /^(List\.of|Set\.of|Arrays\.asList|Collections\.singleton(List)?)$/;

/** Calls that run a function. Each gives the function its object's elements, or else its object or nothing. */
const MAPS = /^(map|Select)$/;
const FILTERS = /^(filter|Where)$/;
const FINDS = /^(find|First(OrDefault)?|Single(OrDefault)?)$/;
const VISITS = /^(forEach|ForEach|some|every|anyMatch|allMatch|noneMatch|Any|All)$/;
const CONTINUES = /^(then|thenApply|thenAccept|ifPresent)$/;
const SUPPLIES = /^(Lazy|ThreadLocal\.withInitial|CompletableFuture\.supplyAsync|Task\.Run)$/;
const FILLS_GAP = /^(computeIfAbsent|GetOrAdd)$/;

const pathOf = ({ object, name }: Reference): string => (object ? `${object.node.text.slice(0, 20)}.${name}` : name);

/** The function that an argument is or names. A record's accessor gives its field. */
function functionOf(program: Program, value: Value | undefined): Callable | undefined {
  if (!value?.reference || value.reference.args) return value?.defines;
  const [target, other] = program.names.resolve(value.reference);
  if (!target || other) return undefined;
  const isAccessor = value.node.type === "method_reference" && !target.class;
  return target.callable ?? (isAccessor ? { parameters: [], result: target.value } : undefined);
}

/** `new Promise((resolve) => …)` stands for whatever `resolve` is called with. */
function linkPromise(program: Program, promise: Value, { parameters }: Callable): void {
  const resolve = parameters[0]?.value.declaration;
  for (const call of resolve ? program.referencesTo(resolve) : []) {
    const result = call.args?.[0]?.value;
    if (result) connect({ from: result, to: promise });
  }
}

/** The promise that a call settles, if it calls the first parameter of that promise's function. */
export function promiseOf(program: Program, call: Reference): Reference | undefined {
  const [target] = call.args && !call.object ? program.names.resolve(call) : [];
  const callable = target?.value.callable;
  const creation = callable?.parameters[0]?.value === target?.value && program.valueOf(callable?.result.node)?.feeds;
  return creation && creation.name === "Promise" && creation.creates ? creation : undefined;
}

function linkCallback(program: Program, call: Reference): boolean {
  const { name, object, args = [], value } = call;
  const callback = functionOf(program, args[FILLS_GAP.test(name) ? 1 : 0]?.value);
  if (!callback || args.length > (FILLS_GAP.test(name) || call.creates ? 2 : 1)) return false;
  const { result, parameters } = callback;
  // A Java map gives its key first.
  const given = (program.language === "java" ? parameters.at(-1) : parameters[0])?.value;
  const give = (outOf?: string): void => given && object && connect({ from: object, to: given, outOf });
  if (name === "Promise" && call.creates) linkPromise(program, value, callback);
  else if (SUPPLIES.test(pathOf(call)))
    connect({ from: result, to: value, into: name === "Lazy" ? "Value" : undefined });
  else if (!object) return false;
  else if (FILLS_GAP.test(name)) {
    connect({ from: result, to: value });
    connect({ from: value, to: object, into: "*" });
    connect({ from: object, to: value, outOf: "*" });
  } else if (CONTINUES.test(name) || (name === "map" && /^Optional\./.test(object.node.text))) {
    give();
    connect({ from: result, to: value });
  } else if (name === "catch" || name === "finally") connect({ from: object, to: value });
  else if ([MAPS, FILTERS, FINDS, VISITS].some((pattern) => pattern.test(name))) {
    give("*");
    if (MAPS.test(name)) connect({ from: result, to: value, into: "*" });
    else if (!VISITS.test(name)) connect({ from: object, to: value, outOf: FINDS.test(name) ? "*" : undefined });
  } else return false;
  return true;
}

function linkPairs(map: Value, pairs: Value): void {
  const pair: Value = { file: pairs.file, node: pairs.node, edges: [] };
  const element: Value = { ...pair, edges: [] };
  connect({ from: map, to: element, outOf: "*" });
  connect({ from: element, to: pair, into: "1" });
  connect({ from: pair, to: pairs, into: "*" });
}

/** The variable that `out var name` declares, or that `out name` names. */
function outTarget(program: Program, argument: Value): Value {
  const declared = argument.node.type === "declaration_expression" && argument.node.childForFieldName("name");
  const named = declared
    ? lookUp(argument.feeds?.scope, declared.text, false)
    : argument.reference && program.names.resolve(argument.reference);
  return named?.[0]?.value ?? argument;
}

function linkMethod(program: Program, { name, args = [], value }: Reference, object: Value): boolean {
  const [first, last] = [args[0]?.value, args.at(-1)?.value];
  const isMerge = name === "putAll" || (name === "update" && /^dictionary/.test(first?.node.type ?? ""));
  if (name === "TryGetValue" && last) connect({ from: object, to: outTarget(program, last), outOf: "*" });
  else if (
    first &&
    (name === "reset" || (name === "set" && args.length === 1 && !/^\d/.test(first.node.text)) || isMerge)
  )
    connect({ from: first, to: object });
  else if (last && STORES_ARGUMENT.test(name)) connect({ from: last, to: object, into: "*" });
  else if (GIVES_ELEMENT.test(name) && (first || name !== "get")) {
    connect({ from: object, to: value, outOf: /^["'](\w+)["']$/.exec(first?.node.text ?? "")?.[1] ?? "*" });
  } else if (/^(items|entries)$/.test(name) && !first) linkPairs(object, value);
  else if ((GIVES_OBJECT.test(name) && !first) || GIVES_OBJECT_ANYWAY.test(name)) connect({ from: object, to: value });
  else return false;
  return true;
}

/** Adds the edges of a library call that only hands values on, and says whether it is one. */
export function linkLibrary(program: Program, call: Reference): boolean {
  const { name, object, args, value } = call;
  if (!args) return false;
  if (linkCallback(program, call)) return true;
  const factory = args.find((item) => item.name === "default_factory")?.value;
  if (factory) {
    connect({ from: functionOf(program, factory)?.result ?? factory, to: value });
    return true;
  }
  const [first, last] = [args[0]?.value, args.at(-1)?.value];
  const isWrapper = /^(Optional|Arc|Rc|Box)$/.test(object?.node.text ?? "");
  const isCopy = args.length === 1 && (COPIES.test(pathOf(call)) || (name === "sorted" && !object));
  if (first && (GIVES_ARGUMENT.test(name) || isWrapper || isCopy)) connect({ from: first, to: value });
  else if (first && (pathOf(call) === "Object.entries" || pathOf(call) === "enumerate")) linkPairs(first, value);
  else if (LISTS.test(pathOf(call))) for (const item of args) connect({ from: item.value, to: value, into: "*" });
  else if (first && last && name === "append" && !object) {
    connect({ from: first, to: value });
    connect({ from: last, to: value, into: last.node.type === "variadic_argument" ? undefined : "*" });
  } else return !!object && linkMethod(program, call, object);
  return true;
}
