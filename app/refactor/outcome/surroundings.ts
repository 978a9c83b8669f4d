import path from "node:path";
import type { Finding } from "~/contracts/finding";
import type { Party } from "~/contracts/refactor";
import type { End } from "../flow/ends";
import { type Site, statementOf, surroundingNames, unitOf } from "../syntax/nodes";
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
  const own = { file, line, text: finding.match.replace(/\s+/g, " ") };
  const library = { file, line, text: finding.library ?? "", isCall: true };
  const names = { file, line, text: [...(node ? surroundingNames(node) : []), ...file.split("/").slice(-2)].join(" ") };
  return [own, library, ...(node ? [functionAround(workspace, { file, node })] : []), names];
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
  return { name, why: `The value ${end.note}, so the receiver most likely computes or checks the same thing.`, ask };
}

/** An address elsewhere in the file may be that of a manual, or of another service. */
export function serviceOf(workspace: Workspace, file: string): string {
  const host = hostIn(workspace.text(file) ?? "");
  return `The service that ${path.basename(file)} calls${host ? ` (the file mentions ${host})` : ""}`;
}
