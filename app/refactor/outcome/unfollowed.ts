// A hash whose result cannot be followed at all: its own code, a command, or a C call that fills an argument.
import path from "node:path";
import type { Node } from "web-tree-sitter";
import { displayName } from "~/catalog/names";
import type { Finding, Place } from "~/contracts/finding";
import { contextOf } from "~/scanner/results/context";

import { quoted } from "../flow/ends";
import type { Trace } from "../flow/trace";
import { callOf, unitOf, words } from "../syntax/nodes";
import type { Workspace } from "../workspace";
import { enclosingFunction } from "./halves";
import { HASH_STANDARDS } from "./hash-standards";
import type { Judgement } from "./judgement";
import { KEY_STANDARDS } from "./key-standards";
import { at, linesWhere, ownFiles } from "./search";
import { judgeByStandard } from "./standards";
import { passagesAround } from "./surroundings";
import { helperOf, tellCallers } from "./wording/callers";
import { listOf } from "./wording/lists";

const SERVED_SCRIPT = /(^|\/)(static|assets|public|libs?|www|wwwroot|dist|resources)\/.*\.js$/;
/** A file that holds only the hash is far smaller. */
const LIBRARY_CHARACTERS = 50_000;
const MAX_USERS = 2;
const MAX_LINE_LENGTH = 200;

/** The files that import or include this one, going by its name. */
function importersOf(workspace: Workspace, { file, language }: Finding): string[] {
  const { name } = path.parse(file);
  const imports = new RegExp(
    `\\b(import|require|include|from|use|mod)\\b[^\\n]{0,100}\\b${name.replace(/\W/g, "\\$&")}(?![\\w-])`,
  );
  return workspace
    .filesMentioning(name, language)
    .filter((other) => path.parse(other).name !== name && contextOf(other, undefined) !== "test")
    .filter((other) => imports.test(workspace.text(other) ?? ""));
}

/** Sentences on the files that use this one, each after a space. */
export function tellImporters(workspace: Workspace, finding: Finding): string {
  const { file } = finding;
  const importers = importersOf(workspace, finding);
  const pages = ownFiles(workspace).filter(
    (other) =>
      other !== file && workspace.text(other)?.includes(`/${path.basename(file)}`) && !importers.includes(other),
  );
  const loaded = pages.length > 0 ? ` Its file name appears in ${listOf(pages, MAX_USERS)}.` : "";
  const users = importers.length > 0 ? ` A module of this name is imported by ${listOf(importers, MAX_USERS)}.` : "";
  return users + loaded;
}

function judgeImplementation(workspace: Workspace, finding: Finding): Judgement {
  const { file } = finding;
  const what = `This is the code of ${displayName(finding)} itself, so there is no call to change.`;
  if (SERVED_SCRIPT.test(file) && (workspace.text(file)?.length ?? 0) > LIBRARY_CHARACTERS) {
    const why = "By its size and folder, the file seems to be a copy of a library.";
    const ask = "Whether a release does without it. Then update the copy, and any of your code that takes its digests.";
    const party = { name: `The maintainers of ${path.basename(file)}`, why, ask };
    return { outcome: "dictated", reason: `${what} ${why}`, clues: [], party };
  }
  return {
    outcome: "manual",
    reason: `${what}${tellImporters(workspace, finding)} Whether it can go depends on what each caller does with the digest.`,
    clues: [],
    task: "implementation",
  };
}

/** Whether what the trace follows is only a C call's status, since it does not know which argument takes the digest. */
export function followsStatus({ workspace, reached }: Trace, finding: Finding): boolean {
  const call = /^c(pp)?$/.test(finding.language) ? callOf(workspace.nodeOf(finding)) : undefined;
  const [start] = reached.values();
  if (!call || call.receiver || start?.node.id !== call.node.id) return false;
  const opensHandle = /open|init|start|create/i.test(call.name) && call.args.some(({ text }) => text.startsWith("&"));
  return opensHandle || (call.node.parent?.type === "expression_statement" && call.args.length > 1);
}

/** The lines after the finding that have the name of a variable which holds the digest. */
function nextUses({ workspace, variables }: Trace, finding: Finding, unit: Node): string | undefined {
  const variable = [...variables.keys()].find(({ name }) => !/^(c|s|\w*(ctx|context))$/i.test(name));
  if (!variable) return undefined;
  const lines = linesWhere(
    workspace,
    finding.file,
    (text) => text.split(/\W+/).includes(variable.name) && !/final|update/i.test(text),
  )
    .filter(({ line }) => line > finding.line && line <= unit.endPosition.row + 1)
    .slice(0, MAX_USERS)
    .map((place) => `${quoted(lineAt(workspace, place))} (${at(place)})`);
  return lines.length > 0
    ? `${quoted(variable.name)} holds it, and next appears in ${listOf(lines, MAX_USERS)}.`
    : undefined;
}

/** Where a trail that reached no use most likely goes on. */
export function whereToLook(trace: Trace, finding: Finding): string {
  const node = trace.workspace.nodeOf(finding);
  const helper = helperOf(trace.workspace, finding);
  const next = node && nextUses(trace, finding, unitOf(node));
  const lead = next ? `${next} It could not be followed further.` : "The value could not be followed to any use.";
  return helper?.callers.length
    ? `${lead} Check what ${quoted(helper.name)} does with it, and whether it hands it to its callers. ${tellCallers(trace.workspace, helper)}`
    : `${lead} Check what reads it.`;
}

const lineAt = (workspace: Workspace, { file, line }: Place): string =>
  (workspace.lines(file)[line - 1] ?? "").trim().replace(/[;{]$/, "");

/** A page or a script has no syntax tree here, and its line is all that shows what is hashed. */
function asSentPassword(workspace: Workspace, finding: Finding): Judgement | undefined {
  const line = lineAt(workspace, finding);
  const sign =
    /\.html?$/.test(finding.file) &&
    line.length <= MAX_LINE_LENGTH &&
    /\b\w*(password|passwd|pwd)\b/.exec(words(line))?.[0];
  if (!sign) return undefined;
  const reason = `${quoted(line)} seems to hash a password in the browser, going by the word ${quoted(sign)}. The server that gets the digest must change with it. Code in a page is not rewritten.`;
  return { outcome: "manual", reason, clues: [], task: "sent password" };
}

/** The line, and where the variable that it sets is written again. */
function inScript(workspace: Workspace, finding: Finding): string {
  const line = lineAt(workspace, finding);
  const variable = /^(?:\[\w+\]|(?:local|export|var|let|const|val|my|set) )?\$?(\w{3,})\s*:?=(?!=)/.exec(line)?.[1];
  const later = variable
    ? linesWhere(workspace, finding.file, (text) => text.split(/\W+/).includes(variable)).filter(
        (place) => place.line > finding.line,
      )
    : [];
  const uses =
    later.length > 0 ? ` The name ${quoted(variable ?? "")} appears again at ${listOf(later.map(at), MAX_USERS)}.` : "";
  return `${quoted(line.length <= MAX_LINE_LENGTH ? line : finding.match)} uses ${displayName(finding)}, and its result is not followed in this kind of file.${uses} Check what reads the digest, and whether that is published or compared.`;
}

function whyUnfollowed(workspace: Workspace, finding: Finding): string {
  const call = callOf(workspace.nodeOf(finding));
  if (!call) return inScript(workspace, finding);
  const home = enclosingFunction(workspace, finding);
  return `${quoted(call.name)} gives its digest through an argument, which is not followed. Check whether ${home ? quoted(home) : "this code"} saves it, sends it or hands it to its callers, and widen its buffers by hand.`;
}

/** A library's call that hashes for its own ends. Its result is no digest, and the line names no algorithm. */
export function judgeInLibrary(workspace: Workspace, finding: Finding): Judgement | undefined {
  const { operation, trace, confidence, library, match, pattern, algorithm } = finding;
  if (
    operation ||
    trace?.length ||
    confidence ||
    !library ||
    /md\d|sha|hash|digest|ripemd/i.test(`${match} ${pattern}`)
  )
    return undefined;
  const hashed = HASH_STANDARDS.filter(({ hash }) => !hash || hash === algorithm);
  const what = `${quoted(match)} names no hash: ${library} uses ${displayName(finding)} inside it.`;
  const standard = judgeByStandard(workspace, hashed, passagesAround(workspace, finding).slice(0, 2));
  return standard
    ? { ...standard, reason: `${what} ${standard.reason}` }
    : {
        outcome: "manual",
        reason: `${what} So there is no call here for a patch to change.`,
        clues: [],
        task: "library",
      };
}

export function judgeUnfollowed(workspace: Workspace, finding: Finding): Judgement {
  const { file, line, algorithm, confidence } = finding;
  const hashed = HASH_STANDARDS.filter(({ hash }) => !hash || hash === algorithm);
  const protocols = KEY_STANDARDS.filter(({ isProtocol, algorithms }) => isProtocol && !algorithms);
  return (
    judgeByStandard(workspace, hashed, passagesAround(workspace, finding)) ??
    judgeByStandard(workspace, protocols, [{ file, line, text: file, tie: "name", atWordStart: true }]) ??
    asSentPassword(workspace, finding) ??
    (confidence === "low"
      ? judgeImplementation(workspace, finding)
      : { outcome: "needs-confirmation", reason: whyUnfollowed(workspace, finding), clues: [] })
  );
}
