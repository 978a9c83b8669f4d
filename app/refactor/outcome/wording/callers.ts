// A helper serves each of its callers in another way, so a reason that tells of one has to name the rest.
import type { Finding, Place } from "~/contracts/finding";
import { type End, quoted } from "~/refactor/flow/ends";
import { calledBy, callersOf, isLinkedByName } from "~/refactor/flow/members";
import type { Clue } from "~/refactor/recipe";
import type { Reference } from "~/refactor/syntax/functions";
import { FUNCTIONS } from "~/refactor/syntax/node-types";
import { clueAt, functionName, ownerOf, ownerType, placeOf, type Site, unitOf } from "~/refactor/syntax/nodes";
import { familyOf, type Workspace } from "~/refactor/workspace";
import { contextOf } from "~/scanner/results/context";
import { at } from "../search";
import { inFunction, sentence } from "./ends";
import { listOf } from "./lists";
import { mentionsElsewhere } from "./mentions";

const MAX_CALLERS = 4;
const MAX_TOLD = 2;
const MAX_MENTIONS = 2;
/** A name with more mentions that are no known calls is a common word. */
const MAX_STRAY_MENTIONS = 6;
const ENTRY = /^([mM]ain|init|__\w+|constructor|exports)$/;

export interface Helper extends Site {
  name: string;
  /** Outside tests, one for each line. */
  callers: Reference[];
}

/** The named function that a finding is in, with the calls that are surely of it. */
export function helperOf(workspace: Workspace, finding: Finding): Helper | undefined {
  const own = workspace.nodeOf(finding);
  const node = own && unitOf(own);
  const name = node && FUNCTIONS.has(node.type) ? functionName(node)?.text : undefined;
  if (!node || !name || !/^\w+$/.test(name) || ENTRY.test(name) || name === ownerType(node)) return undefined;
  const { file } = finding;
  const calls = callersOf(workspace, { file, node }).filter(
    (caller) =>
      caller.call &&
      !caller.guessed &&
      !isLinkedByName(workspace, caller.file, ownerOf(caller.node), { file, node }) &&
      // A call that may as well run another file's function of this name is only a mention.
      calledBy(workspace, caller.file, caller.call).every((callee) => callee.file === file) &&
      contextOf(caller.file, undefined) !== "test" &&
      !inFunction(caller)?.startsWith("`test_") &&
      !(caller.file === file && unitOf(caller.node).id === node.id),
  );
  return { file, node, name, callers: [...new Map(calls.map((caller) => [placeOf(caller), caller])).values()] };
}

function strayMentions(workspace: Workspace, helper: Helper): Place[] {
  const known = new Set(helper.callers.map(placeOf));
  // Beside known calls, only what looks like another call in the same language adds anything.
  const family = familyOf(workspace.language(helper.file) ?? "");
  const mayCall = ({ file, line }: Place): boolean =>
    !/\.h(pp)?$/.test(file) &&
    family.includes(workspace.language(file) ?? "") &&
    new RegExp(`\\b${helper.name}\\s*\\(|[(,:=]\\s*(\\w+(\\.|::))?${helper.name}\\s*([,)]|$)`).test(
      workspace.lines(file)[line - 1] ?? "",
    );
  return mentionsElsewhere(workspace, helper, helper.name).filter(
    (place) => !known.has(at(place)) && (known.size === 0 || mayCall(place)),
  );
}

/** Where the helper is called. A text search adds what the analysis may have missed. */
export function tellCallers(workspace: Workspace, helper: Helper): string | undefined {
  const name = quoted(helper.name);
  const stray = strayMentions(workspace, helper).map(at);
  const places = helper.callers.map((caller) => {
    const home = inFunction(caller);
    return home ? `${placeOf(caller)} (in ${home})` : placeOf(caller);
  });
  const isTelling = stray.length > 0 && stray.length <= MAX_STRAY_MENTIONS;
  if (places.length === 0) {
    if (stray.length === 0) return `A text search of the code outside tests finds ${name} nowhere else.`;
    return isTelling ? `The name ${name} also appears at ${listOf(stray, MAX_MENTIONS)}.` : undefined;
  }
  const also = isTelling ? ` That name also appears at ${listOf(stray, MAX_MENTIONS)}.` : "";
  return `Calls of ${name} include ${listOf(places, MAX_CALLERS)}.${also}`;
}

export const callerClues = ({ name, callers }: Helper): Clue[] =>
  callers.slice(0, MAX_CALLERS).map((caller) => clueAt(caller, `Calls ${quoted(name)}`));

/** What other callers do with the digest, where `said` does not tell yet. `ends` are the most telling first. */
export function tellOtherUses({ callers }: Helper, ends: End[], said: string): string[] {
  const cited = new Set(said.match(/[^\s(]+:\d+/g));
  const kinds = new Set(ends.filter(({ flow }) => cited.has(placeOf(flow))).map(({ kind }) => kind));
  const told: string[] = [];
  for (const caller of callers) {
    const own = ends.filter(({ flow: { trail } }) => trail[0] && at(trail[0]) === placeOf(caller));
    const end = own.some(({ flow }) => cited.has(placeOf(flow))) ? undefined : own[0];
    if (!end || kinds.has(end.kind) || told.length === MAX_TOLD) continue;
    kinds.add(end.kind);
    const use = sentence(end);
    told.push(`From the call at ${placeOf(caller)}, ${use[0]?.toLowerCase()}${use.slice(1)}`);
  }
  return told;
}
