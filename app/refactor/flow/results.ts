import { ownFunctionsAt } from "../syntax/functions";
import { FUNCTIONS } from "../syntax/node-types";
import { ancestor, callOf, field, isBlank, parts, type Site } from "../syntax/nodes";
import type { Workspace } from "../workspace";
import { calledBy } from "./members";

function returnedBy({ file, node }: Site): Site[] {
  const body = field(node, "body", "value");
  const statements = node
    .descendantsOfType("return_statement")
    .filter((other) => ancestor(other, FUNCTIONS)?.id === node.id);
  // An arrow's body, and a Rust block's last expression, is a result too.
  const isBlock = /block|compound_statement/.test(body?.type ?? "");
  const tail = body && (!isBlock ? body : file.endsWith(".rs") ? parts(body).at(-1) : undefined);
  return [...statements.map((statement) => parts(statement)[0]), tail].flatMap((value) =>
    value && !isBlank(value) ? [{ file, node: value }] : [],
  );
}

/** What a call of this folder's functions, or a read of its property, may give. Empty values are left out. */
export function resultsOf(workspace: Workspace, site: Site): Site[] {
  const call = callOf(site.node);
  const givers = call
    ? calledBy(workspace, site.file, call)
    : ownFunctionsAt(workspace, site).map((node) => ({ file: site.file, node }));
  return givers.flatMap(returnedBy);
}
