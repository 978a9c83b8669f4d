import path from "node:path";
import type { Finding } from "~/contracts/finding";
import type { Party } from "~/contracts/refactor";
import { type End, isByName } from "../flow/trace";
import type { Clue } from "../recipe";
import { clueAt, type Site, statementOf, surroundingNames, unitOf } from "../syntax/nodes";
import type { Workspace } from "../workspace";
import type { Passage } from "./standards";

const MAX_UNIT_LINES = 60;
const NOT_A_PARTY =
  /(^|\.)(w3|apache|gnu|opensource|wikipedia|stackoverflow|python|mozilla|ietf|schema|localhost|golang)\.|^(www\.)?github\.com$|^(127|0)\./;

function passageOf({ file, node }: Site): Passage {
  return { file, line: node.startPosition.row + 1, text: node.text.slice(0, 6000) };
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
  return { file, line: start + 1, text: lines.map((line) => line.slice(0, 400)).join("\n") };
}

/** What is written at and around a finding, nearest first. */
export function passagesAround(workspace: Workspace, finding: Finding): Passage[] {
  const { file, line } = finding;
  const node = workspace.nodeOf(finding);
  const own = { file, line, text: `${finding.match.replace(/\s+/g, " ")} ${finding.library ?? ""} ${finding.pattern}` };
  const names = { file, line, text: [...(node ? surroundingNames(node) : []), ...file.split("/").slice(-2)].join(" ") };
  return [own, ...(node ? [functionAround(workspace, { file, node })] : []), names];
}

export function statementAt({ flow }: End): Passage {
  return passageOf({ file: flow.file, node: statementOf(flow.node) });
}

/** The steps from the finding to one of its ends. */
export function pathTo(end: End): Clue[] {
  const subject = isByName(end.flow) ? "A value that may be this one" : "The value";
  return [...end.flow.trail.slice(-4), clueAt(end.flow, `${subject} ${end.note}`)];
}

export function hostIn(text: string): string | undefined {
  const code = text.replace(/^\s*(\/\/|#|\*|\/\*).*/gm, "");
  return [...code.matchAll(/["'`](?:https?|wss?):\/\/([a-z\d-]+(?:\.[a-z\d-]+)+)/gi)]
    .map(([, host = ""]) => host)
    .find((host) => !NOT_A_PARTY.test(host));
}

/** Names the receiver of a request by the nearest address in the code. */
export function receiverOf(workspace: Workspace, end: End, ask: string): Party {
  const { flow } = end;
  const host = [flow.labels.join("\n"), functionAround(workspace, flow).text, workspace.text(flow.file) ?? ""]
    .map(hostIn)
    .find(Boolean);
  const name = host ? `The service at ${host}` : `The service that ${path.basename(flow.file)} calls`;
  return { name, why: `The value ${end.note}, so the receiver most likely computes or checks the same thing.`, ask };
}
