import { areUnrelated } from "../flow/arguments";
import { calledBy } from "../flow/members";
import { type End, isByName, MAX_TELLING_STEPS, type Trace } from "../flow/trace";
import type { Clue } from "../recipe";
import { callNamedBy, occurrences } from "../syntax/nodes";

/** The method's name, if this step returns to a call that may as well run another class's method of that name. */
function sharedNameAt(trace: Trace, { file, line, note }: Clue): string | undefined {
  const { workspace } = trace;
  const name = /^Returned by `(\w+)`/.exec(note)?.[1];
  const isShared = (method: string): boolean =>
    occurrences(workspace, file, method).some((node) => {
      const call = node.startPosition.row + 1 === line ? callNamedBy(node) : undefined;
      return call?.receiver !== undefined && areUnrelated(trace, file, calledBy(workspace, file, call));
    });
  return name && workspace.memo(`shared name ${file} ${line} ${name}`, () => isShared(name)) ? name : undefined;
}

/** A result is followed to every call that may give it, as safety needs. Only some of those are evidence. */
export function withNamesakes(trace: Trace, end: End): End {
  const { flow } = end;
  if (isByName(flow) || flow.trail.length > MAX_TELLING_STEPS) return end;
  for (const step of flow.trail) {
    const namesake = sharedNameAt(trace, step);
    if (namesake) return { ...end, flow: { ...flow, namesake } };
  }
  return end;
}
