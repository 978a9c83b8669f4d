import { FUNCTIONS } from "../syntax/node-types";
import { type Call, field, ownerType, parametersOf, type Site, valueOf } from "../syntax/nodes";
import { roleOf } from "../syntax/roles";
import { fileAccess } from "./access";
import { asMethod, fillsRecord, goesIntoCollection, matchesElements } from "./calls/containers";
import { isCompared, isConverted } from "./calls/conversions";
import { leaveSight } from "./calls/foreign";
import { feedsHasher, isHashedAgain, startsContext, writesThroughArgument } from "./calls/hashers";
import { isDrawn, isLogged, isWorkedOn, readsAttribute, setsState } from "./calls/libraries";
import { buildsPath, joinsToFolder, namesFile, namesFileInFolder, namesSocket } from "./calls/paths";
import {
  fillsAssetName,
  isOnlyShown,
  namesInProcess,
  picksColour,
  shapesPicture,
  showsFileName,
} from "./calls/presentation";
import { type Rule, when } from "./calls/rule";
import { runsFunction } from "./calls/runners";
import { givesEtag, isSent } from "./calls/sending";
import { relativesOf } from "./classes";
import { findsElement } from "./elements";
import { passToParameter } from "./callbacks";
import { enter, takes } from "./functions";
import { calledBy, isLinkedByName } from "./members";
import { callOn } from "./methods";
import { type Flow, withStep } from "./flow";
import type { Trace } from "./trace";
import * as known from "./vocabulary";

/** An encoder that returns its text needs no following inside. One that writes it to a buffer does. */
const mayFillArgument = ({ file }: Flow, { args, node }: Call): boolean =>
  args.length > 1 && (/\.(c|cc|cpp|cxx|h|hpp)$/.test(file) || roleOf(node).kind === "unused");

/** Methods of classes that share no base: a call runs one of them, and nothing showed which. */
export function areUnrelated({ workspace }: Trace, file: string, callees: Site[]): boolean {
  const [first, ...rest] = callees.flatMap(({ node }) => ownerType(node) ?? []);
  if (!first || rest.length === 0) return false;
  const relativesFor = (type: string): string[] => [...relativesOf(workspace, workspace.language(file) ?? "", type)];
  const family = relativesFor(first);
  return rest.some((type) => !relativesFor(type).some((relative) => family.includes(relative)));
}

const entersFunction: Rule = ({ trace, flow, call, index, label }) => {
  if (flow.isPath && known.PATH_EXTENSIONS.test(call.name)) return true;
  if (known.TYPE_TESTS.test(call.name)) return true;
  if (known.GUARDS.test(call.name)) return when(true, () => trace.move(flow, call.node));
  // A project's own `requests` wraps the library's, and where it is called says more than its inside.
  if ((flow.isPath && fileAccess(call)) || /^(requests|httpx|axios)\.(get|post|put)$/.test(call.path)) return false;
  const literal = field(call.node, "function");
  if (literal && FUNCTIONS.has(literal.type))
    return when(true, () =>
      enter(
        trace,
        { ...flow, stack: [...flow.stack, { ...flow, node: call.node }] },
        { ...flow, node: literal },
        index,
      ),
    );
  if (passToParameter(trace, flow, call, index)) return true;
  // The folder's own `Concat` is not the one that `string.Concat` calls.
  const isPlatforms = /^(string|String|Math|Convert|BitConverter|Integer|Long|Arrays|Objects)\.\w+$/.test(call.path);
  const named = (isPlatforms ? [] : calledBy(trace.workspace, flow.file, call)).filter(
    ({ file }) => !trace.isTest(file) || trace.isTest(flow.file),
  );
  // Of several overloads or namesakes, only those that take this argument can be meant.
  const fitting = named.filter(({ node }) => takes(node, index, label));
  const callees = fitting.length > 0 ? fitting : named;
  const isEncoder = known.HEX_ENCODERS.test(call.name);
  const isUnshown =
    callees.length > 0 && callees.every((callee) => isLinkedByName(trace.workspace, flow.file, call.receiver, callee));
  const namesake = flow.namesake ?? (isUnshown || areUnrelated(trace, flow.file, callees) ? call.name : undefined);
  for (const callee of callees) {
    const inside = {
      ...withStep(flow, { kind: "passed", name: call.name }),
      namesake,
      muted: flow.muted || (isEncoder && !mayFillArgument(flow, call)),
      stack: [...flow.stack, { file: flow.file, node: call.node }],
    };
    // A C# extension method takes its receiver as the first parameter.
    const isExtension =
      call.receiver &&
      parametersOf(callee.node)[0]?.parent?.text.startsWith("this ") &&
      parametersOf(callee.node).length > call.args.length;
    enter(trace, inside, callee, isExtension ? index + 1 : index, label);
  }
  if (isEncoder) trace.move(flow, call.node);
  // Libraries are full of methods of one word, so the call is taken for one of those too.
  return isEncoder || (callees.length > 0 && !(isUnshown && /^[A-Z]?[a-z]+$/.test(call.name)));
};

const RULES = [
  feedsHasher,
  startsContext,
  writesThroughArgument,
  isOnlyShown,
  namesSocket,
  namesInProcess,
  findsElement,
  fillsAssetName,
  picksColour,
  shapesPicture,
  isCompared,
  matchesElements,
  goesIntoCollection,
  isHashedAgain,
  joinsToFolder,
  entersFunction,
  runsFunction,
  givesEtag,
  fillsRecord,
  isSent,
  buildsPath,
  namesFileInFolder,
  namesFile,
  isConverted,
  isLogged,
  showsFileName,
  readsAttribute,
  setsState,
  isDrawn,
  isWorkedOn,
];

/** The value is an argument of a call. */
export function passAsArgument(trace: Trace, flow: Flow, call: Call, index: number, label?: string): void {
  const [slot = "", ...inner] = flow.slots;
  // Python's `f(**options)` passes each entry by its name.
  if (flow.node.type === "dictionary_splat" && !label && slot.startsWith(".") && call.name !== "dict")
    return passAsArgument(trace, { ...flow, slots: inner }, call, index, slot.slice(1));
  // In C#'s `FileInfo file = new(path)` the declaration names the class.
  const declaration = call.path === "new" ? call.node.parent?.parent : undefined;
  const type = declaration?.type === "variable_declaration" ? field(declaration, "type")?.text : undefined;
  if (type && /^(File(Info|Stream)|Uri)$/.test(type))
    return passAsArgument(trace, flow, { ...call, name: type, path: type }, index, label);
  const method = asMethod(trace.workspace, flow.file, call);
  const position = method?.args.findIndex(({ id }) => id === call.args[index]?.id) ?? -1;
  if (method) return position < 0 ? callOn(trace, flow, method) : passAsArgument(trace, flow, method, position, label);
  const others = call.args.filter((_, position) => position !== index).map(valueOf);
  const passing = { trace, flow, call, index, label, others };
  if (!RULES.some((rule) => rule(passing))) leaveSight(passing);
}
