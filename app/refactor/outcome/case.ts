import { displayName } from "~/catalog/names";
import type { Finding } from "~/contracts/finding";
import { follow } from "../flow/follow";
import { DEBUG_TEXT_NOTE, type End } from "../flow/ends";
import type { Trace } from "../flow/trace";
import { ancestor, keyOf, type Site } from "../syntax/nodes";
import { withCacheKeys } from "./local/cache-keys";
import { partnersOf } from "./partners";

/** One finding's ends, seen together with those of the findings that it meets. */
export interface Case {
  finding: Finding;
  name: string;
  trace: Trace;
  /** Outside tests. */
  ends: End[];
  groupEnds: End[];
  /** Whether one of the group's own digests gets there. */
  isOurs(site: Site): boolean;
}

const MODULES = new Set(["mod_item"]);

/** Rust keeps its tests in the file that they check. */
export function isInTest(trace: Trace, { file, node }: Site): boolean {
  return trace.isTest(file) || (file.endsWith(".rs") && /^mod tests?\b/.test(ancestor(node, MODULES)?.text ?? ""));
}

export function caseOf(finding: Finding, trace: Trace): Case {
  const { workspace } = trace;
  const traces = partnersOf(workspace, finding).flatMap((partner) => follow(workspace, partner) ?? []);
  const shipped = ({ ends, inputs }: Trace): End[] => {
    const all = ends.filter(({ flow }) => finding.context === "test" || !isInTest(trace, flow));
    // A whole digest that is only shown may be there for people to check. Nobody checks a few characters of one,
    // nor a digest of several of an object's parts in its `__repr__`.
    const isMixed = new Set(inputs.map(keyOf)).size > 1;
    const isTag = all.every(
      ({ kind, flow, note }) => kind === "log" && (flow.isCut || (isMixed && note === DEBUG_TEXT_NOTE)),
    );
    const uses = all.filter(({ kind }) => kind !== "log" || isTag);
    // A helper's unused overload says nothing once the value has real uses.
    const isReal = ({ isUnused, kind, note }: End): boolean =>
      !isUnused && !(kind === "returned" && /sha_?[2-5]/i.test(note));
    return uses.some(isReal) ? uses.filter(({ isUnused }) => !isUnused) : uses;
  };
  const groupEnds = traces.flatMap(shipped);
  const ends = shipped(trace);
  return {
    finding,
    name: displayName(finding),
    trace,
    ends: withCacheKeys(trace, ends, groupEnds),
    groupEnds: withCacheKeys(trace, groupEnds, groupEnds),
    isOurs: (site) => traces.some(({ reached }) => reached.has(keyOf(site))),
  };
}
