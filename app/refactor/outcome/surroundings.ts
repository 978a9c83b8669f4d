import path from "node:path";
import type { Finding } from "~/contracts/finding";
import type { Party } from "~/contracts/refactor";
import type { End } from "../flow/ends";
import { type Site, statementOf, surroundingNames, unitOf } from "../syntax/nodes";
import type { Workspace } from "../workspace";
import { withoutComments } from "./comments";
import type { Passage } from "./standards";
import { noteOf } from "./wording/notes";

const MAX_UNIT_LINES = 60;
const LINES_AT_USE = 8;
const NOT_A_PARTY =
  /(^|\.)(w3|apache|gnu|opensource|wikipedia|stackoverflow|python|mozilla|ietf|schema|localhost|golang)\.|^(www\.)?github\.com$|^(127|0)\./;

function passageOf({ file, node }: Site): Passage {
  return { file, line: node.startPosition.row + 1, text: node.text.slice(0, 6000), tie: "code" };
}

/** The function around a place with the comment above it, or only the nearby lines of a long one. */
export function functionAround(workspace: Workspace, { file, node }: Site): Passage {
  let first = unitOf(node);
  const { row: last } = first.endPosition;
  while (
    first.previousNamedSibling?.type.includes("comment") &&
    first.previousNamedSibling.endPosition.row + 1 >= first.startPosition.row
  ) {
    first = first.previousNamedSibling;
  }
  const { row } = node.startPosition;
  const start = Math.max(first.startPosition.row, row - MAX_UNIT_LINES / 2);
  const lines = workspace.lines(file).slice(start, Math.min(last, row + MAX_UNIT_LINES / 2) + 1);
  const text = lines.map((line) => line.slice(0, 400)).join("\n");
  return { file, line: start + 1, text, tie: "code", defines: surroundingNames(node) };
}

/** A function's code, and then its comments, which are worth no more than a name. */
export function codeThenComments(passage: Passage): Passage[] {
  return [
    { ...passage, text: withoutComments(passage.text) },
    { ...passage, tie: "name" },
  ];
}

/** Where a value is used: the lines beside that place, and the names of the function and type that it is in. */
export function passagesAtUse(workspace: Workspace, { file, node }: Site): Passage[] {
  const { row } = node.startPosition;
  const unit = unitOf(node);
  const start = Math.max(unit.startPosition.row, row - LINES_AT_USE);
  const lines = workspace.lines(file).slice(start, Math.min(unit.endPosition.row, row + LINES_AT_USE) + 1);
  const defines = surroundingNames(node);
  return [
    {
      file,
      line: start + 1,
      text: withoutComments(lines.map((line) => line.slice(0, 400)).join("\n")),
      tie: "code",
      defines,
      needsUse: true,
    },
    { file, line: row + 1, text: defines.join(" "), tie: "name" },
  ];
}

/** What is written at and around a finding, nearest first. */
export function passagesAround(workspace: Workspace, finding: Finding): Passage[] {
  const { file, line } = finding;
  const node = workspace.nodeOf(finding);
  const names = [...(node ? surroundingNames(node) : []), ...file.split("/").slice(-2)];
  return [
    { file, line, text: finding.library ?? "", tie: "call" },
    { file, line, text: finding.match.replace(/\s+/g, " "), tie: "value" },
    ...(node ? codeThenComments(functionAround(workspace, { file, node })) : []),
    { file, line, text: names.join(" "), tie: "name" },
  ];
}

export function statementAt({ flow }: End): Passage {
  return passageOf({ file: flow.file, node: statementOf(flow.node) });
}

export function hostIn(text: string): string | undefined {
  const code = text.replace(/^\s*(\/\/|#|\*|\/\*).*/gm, "");
  return [...code.matchAll(/["'`](?:https?|wss?):\/\/([a-z\d-]+(?:\.[a-z\d-]+)+)/gi)]
    .map(([, host = ""]) => host)
    .find((host) => !NOT_A_PARTY.test(host));
}

/** Names the receiver of a request by an address that the value meets, or that stands in the same function. */
export function receiverOf(workspace: Workspace, end: End, ask: string): Party {
  const { flow } = end;
  const host = hostIn(flow.labels.join("\n")) ?? hostIn(functionAround(workspace, flow).text);
  const name = host ? `The service at ${host}` : serviceOf(workspace, flow.file);
  return { name, why: `The value ${noteOf(end)}, so the receiver most likely computes or checks the same thing.`, ask };
}

/** An address elsewhere in the file may be that of a manual, or of another service. */
export function serviceOf(workspace: Workspace, file: string): string {
  const host = hostIn(workspace.text(file) ?? "");
  return `The service that ${path.basename(file)} calls${host ? ` (the file mentions ${host})` : ""}`;
}
