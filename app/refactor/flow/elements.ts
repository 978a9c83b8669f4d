// The ids of elements that a script makes in a page, and finds again.
import type { Node } from "web-tree-sitter";
import { MEMBERS } from "../syntax/node-types";
import { type Call, parts } from "../syntax/nodes";
import { textWithSources } from "../syntax/variables";
import type { Flow } from "./flow";
import type { Trace } from "./trace";

export const ELEMENT_IDS = "element ids";

/** Ends the flow at `element.id = value`. */
export function endsAsElementId(trace: Trace, flow: Flow, target: Node): boolean {
  const [owner, name] = MEMBERS.has(target.type) ? parts(target) : [];
  if (!owner || name?.text !== "id") return false;
  const isNew = textWithSources(trace.workspace, { ...flow, node: owner }, 1).includes("\ndocument.createElement(");
  if (isNew)
    trace.end(flow, "unknown", "is an element's id, which links and styles may name", {
      access: "write",
      meeting: ELEMENT_IDS,
    });
  return isNew;
}

export function findsElement({ trace, flow, call }: { trace: Trace; flow: Flow; call: Call }): boolean {
  const isLookUp = call.path === "document.getElementById";
  if (isLookUp)
    trace.end(flow, "unknown", "finds an element, whose id may be set elsewhere", {
      access: "read",
      meeting: ELEMENT_IDS,
    });
  return isLookUp;
}
