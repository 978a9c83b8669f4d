// Code that offers MD5 or SHA-1 to whichever caller asks for it by name.
import type { Node } from "web-tree-sitter";
import type { Finding } from "~/contracts/finding";
import { holderAt } from "../flow/members";
import { type End, quoted } from "../flow/ends";
import { isByName } from "../flow/flow";
import { FUNCTIONS } from "../syntax/node-types";
import { clueAt, contains, field, placeOf, type Site } from "../syntax/nodes";
import type { Workspace } from "../workspace";
import type { Judgement } from "./judgement";
import { weakHashOf } from "./partners";

const NAME = /["'](md5|sha-?1)["']|^\w+(\.|::)(md5|sha_?1)$|(case|==) \w+(\.|::)(md5|sha_?1)\b/i;
/** A case's label may be a bare constant: `case MD5`, `HASH_SHA1`, `Algorithm::Md5`. */
const LABEL = /^(case )?[\w.:]*(md5|sha_?1)$/i;
const CASES =
  /^(\w*_case|case_clause|case_statement|switch_(section|rule|block_statement_group|expression_arm)|match_arm)$/;
const SWITCHES = /^(\w*switch_(statement|expression)|match_(statement|expression))$/;

/** The name in the branch's condition, and what it is compared with. */
function conditionOf(branch: Node, call: Node): { name: Node; subject: Node } | undefined {
  if (CASES.test(branch.type)) {
    let choice = branch.parent;
    while (choice && !SWITCHES.test(choice.type)) choice = choice.parent;
    const name = branch.namedChildren.find(
      (child) => !contains(child, call) && (NAME.test(child.text) || LABEL.test(child.text)),
    );
    const subject = choice && (field(choice, "value", "condition", "subject") ?? choice.firstNamedChild);
    return name && subject ? { name, subject } : undefined;
  }
  const condition = /^(if_|elif_)/.test(branch.type) ? field(branch, "condition") : undefined;
  const body = field(branch, "consequence");
  return condition && body && contains(body, call) && NAME.test(condition.text)
    ? { name: condition, subject: condition }
    : undefined;
}

const namesOwn = (finding: Finding, { text }: Node): boolean =>
  (weakHashOf(finding) === "md5" ? /md5/i : /sha[-_]?1(?!\d)/i).test(text);

/** The test of a parameter against the algorithm's name, which leads to this call. `orSetting`: of any other value too. */
export function selectorOf(workspace: Workspace, finding: Finding, orSetting = false): Site | undefined {
  const { file } = finding;
  const call = workspace.nodeOf(finding);
  for (let branch = call?.parent; call && branch && !FUNCTIONS.has(branch.type); branch = branch.parent) {
    const found = conditionOf(branch, call);
    const isAsked = (node: Node): boolean =>
      node.type === "identifier" &&
      Boolean(holderAt(workspace, { file, node })?.writes.some(({ parameter }) => parameter));
    // A test for whether the library has the algorithm is nobody's choice.
    const isChoice = found && (CASES.test(branch.type) || /==|\.equals/i.test(found.name.text));
    if (orSetting && isChoice && namesOwn(finding, found.name)) return { file, node: found.name };
    if (found && [found.subject, ...found.subject.descendantsOfType("identifier")].some(isAsked))
      return { file, node: found.name };
  }
  return undefined;
}

const ENTRY = /^["'`]?((?:hmac\W?)?(?:md5|sha-?1))["'`]?\s*(?::|=>)\s*[\w.:]+,?$/i;

/** The hash, or a function that only gives it, is listed under the algorithm's name for callers to pick. */
export function offeredInTable(workspace: Workspace, finding: Finding, ends: End[]): Judgement | undefined {
  const own = workspace.nodeOf(finding);
  const sites = [
    ...(own ? [{ file: finding.file, node: own }] : []),
    ...ends.filter(({ how, flow }) => how === "callback" && !isByName(flow)).map(({ flow }) => flow),
  ];
  for (const site of sites) {
    const { parent } = site.node;
    const name = [parent, parent?.parent].map((entry) => entry && ENTRY.exec(entry.text)?.[1]).find(Boolean);
    if (!name || /md5/i.test(name) !== (weakHashOf(finding) === "md5")) continue;
    return {
      outcome: "manual",
      reason: `It is listed under the name ${quoted(name)} (${placeOf(site)}), so whoever asks for that name must keep getting that algorithm.`,
      task: "offer",
      clues: [clueAt(site, "Listed under the algorithm's name")],
    };
  }
  return undefined;
}

/** A patch would give SHA-256 to a caller that asked for the old algorithm. */
export function chosenByCaller(workspace: Workspace, finding: Finding): Judgement | undefined {
  const asked = selectorOf(workspace, finding);
  const selector = asked ?? selectorOf(workspace, finding, true);
  return (
    selector && {
      outcome: "manual",
      reason: `This branch runs when ${asked ? "a caller" : "a setting or other code"} asks for ${quoted(selector.node.text)} (${placeOf(selector)}), so it must keep giving that algorithm.`,
      task: "offer",
      clues: [clueAt(selector, "The algorithm is chosen by its name")],
    }
  );
}
