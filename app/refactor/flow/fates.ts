// What becomes of a file tells more than its folder's name: it is made again when missing, or removed after use.
import type { Node } from "web-tree-sitter";
import { FUNCTIONS } from "../syntax/node-types";
import { ancestor, contains, field, statementOf, words } from "../syntax/nodes";
import { roleOf } from "../syntax/roles";
import type { End } from "./ends";
import { isHandedOver, isRemade, isWrite } from "./remade";
import type { Trace } from "./trace";

const REMOVES = /unlink|remove|^rm|^del/i;
/** Another process looks for these by name while they last. */
const SIGNALS = /\b(lock(file)?|pid|marker|flag|busy|running|sentinel|spool|inbox|outbox|queue)\b/;
/** These may keep the file's name along with its content. */
const KEEPS_NAME =
  /upload|publish|deliver|transfer|submit|ftp|mail|send|post|put|push|sync|attach|\b(add|zip|tar|scp|cp|mv|ln)\b|archive|store|(?<!un)link/i;
const CERTAIN = new Set(["finally_clause", "defer_statement"]);
const ONLY_IF_THERE = /^\(?[\w.]*(exists|is_?file|is_?dir)\w*\([\w.]*\)\)?$/i;

function isRemoval({ kind, access, flow }: End): boolean {
  const role = roleOf(flow.node);
  return kind === "file" && access === "none" && "call" in role && REMOVES.test(role.call.name);
}

/** Whether the removal runs whenever `first` has: it is in no branch or handler that `first` is not in too. */
function alwaysFollows(removal: Node, first: Node): boolean {
  for (let node = removal.parent; node && !contains(node, first); node = node.parent) {
    const isDeferred = FUNCTIONS.has(node.type) && node.parent?.parent?.type === "defer_statement";
    const isGuard = /^if_/.test(node.type) && ONLY_IF_THERE.test(field(node, "condition")?.text ?? "");
    const isBranch = /^(if|else|elif|catch|except|case|switch|match|conditional|ternary)_/.test(node.type);
    if (!isDeferred && !isGuard && (isBranch || FUNCTIONS.has(node.type))) return false;
    // The two arms of one `if`.
    if (/^if_/.test(node.parent?.type ?? "") && node.parent && contains(node.parent, first)) return false;
  }
  if (ancestor(removal, CERTAIN)) return true;
  const unit = ancestor(removal, FUNCTIONS) ?? removal;
  const between = unit.text.slice(first.startIndex - unit.startIndex, removal.startIndex - unit.startIndex);
  return between !== "" && !/\b(return|continue|break|goto)\b/.test(between);
}

/** One function makes the file, uses it and removes it, and nothing looks for it before. */
function isRemovedAfterUse(trace: Trace, uses: End[]): boolean {
  const removal = uses.find(isRemoval)?.flow;
  const unit = removal && (ancestor(removal.node, FUNCTIONS) ?? undefined);
  if (!removal || !unit) return false;
  const home = unit.parent?.parent?.type === "defer_statement" ? (ancestor(unit, FUNCTIONS) ?? unit) : unit;
  const placed = uses
    .filter(({ kind }) => kind !== "log")
    .map((use) => ({
      use,
      node: [use.flow, ...use.flow.stack].find(({ file, node }) => file === removal.file && contains(home, node))?.node,
    }));
  const isHarmless = ({ use, node }: (typeof placed)[number]): boolean =>
    node !== undefined &&
    (use.kind === "file" || isHandedOver(use)) &&
    !KEEPS_NAME.test(
      statementOf(node)
        .text.split("\n", 1)[0]
        ?.replace(/output|input|A?Sync\(/gi, "") ?? "",
    );
  const [first] = placed
    .filter(({ use }) => !isRemoval(use))
    .sort((a, b) => (a.node?.startIndex ?? 0) - (b.node?.startIndex ?? 0));
  const joins = trace.folders.filter(({ flow }) => flow.joinedAt === removal.joinedAt);
  return (
    placed.every(isHarmless) &&
    first?.node !== undefined &&
    (isWrite(first.use) || isHandedOver(first.use)) &&
    // A file that nothing here uses is a sign to another process.
    placed.some(({ use }) => use.access === "read" || isHandedOver(use)) &&
    alwaysFollows(removal.node, first.node) &&
    !SIGNALS.test(words([...removal.labels, ...joins.map(({ text }) => text)].join(" ")))
  );
}

/** The paths, by `joinedAt`, that only their uses show to be a cache's or temporary. */
export function fatesOfPaths(trace: Trace): Map<string, "cache" | "temp"> {
  const ends = trace.ends.filter(({ flow }) => flow.isPath && !flow.guessed && !trace.isTest(flow.file));
  const fates = new Map<string, "cache" | "temp">();
  for (const path of new Set(ends.flatMap(({ kind, flow }) => (kind === "file" && flow.joinedAt) || []))) {
    const uses = ends.filter(({ flow }) => flow.joinedAt === path);
    if (uses.some((use) => isRemade(trace, use, uses))) fates.set(path, "cache");
    else if (isRemovedAfterUse(trace, uses)) fates.set(path, "temp");
  }
  return fates;
}
