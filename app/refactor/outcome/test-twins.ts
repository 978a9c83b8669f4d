// A test may work out for itself the digest that it expects, without ever holding the code's own.
import type { Finding } from "~/contracts/finding";
import type { Trace } from "../flow/trace";
import { functionName, unitOf } from "../syntax/nodes";

const MIN_NAME = 6;
const NAME_PART = /[a-z]{3,}(?:[-_.][a-z]+)+[-_.]/gi;

/** The tests' digests of this algorithm whose test calls a function that handles the value. */
export function testTwinsOf(trace: Trace, { algorithm }: Finding): Finding[] {
  const { workspace } = trace;
  return workspace.memo(trace.reached, () => {
    const tests = workspace.findings.filter((other) => other.context === "test" && other.algorithm === algorithm);
    const flows = tests.length > 0 ? [...trace.reached.values()] : [];
    const names = new Set(
      flows
        .filter(({ file, guessed, settled }) => !guessed && !settled && !trace.isTest(file))
        .map(({ node }) => functionName(unitOf(node))?.text ?? "")
        .filter(({ length }) => length >= MIN_NAME),
    );
    const callsOurs = (text = ""): boolean => [...names].some((name) => text.includes(`${name}(`));
    return tests.filter((test) => {
      const node = callsOurs(workspace.text(test.file)) ? workspace.nodeOf(test) : undefined;
      return node && callsOurs(unitOf(node).text);
    });
  });
}

/** The names of the private maps in which the code keeps its digest as a key. */
export function privateMapsOf({ ends }: Trace): string[] {
  const names = ends.flatMap(
    ({ kind, note }) => (kind === "memory" && /^is a key of `(?:\w+\.)?(_\w+)`/.exec(note)?.[1]) || [],
  );
  return [...new Set(names)].filter(({ length }) => length >= MIN_NAME);
}

/** Whether a test's digest is a key of one of those. Python puts the class's name before a private one. */
export const reachesInto = ({ ends }: Trace, maps: string[]): boolean =>
  ends.some(({ note }) =>
    maps.some((name) => new RegExp(`(key of( the cache)?|looked up in) \`[\\w.]*${name}\``).test(note)),
  );

/** Whether both put their digest in file names with the same fixed words, such as `page-preview-`. */
export function spellSameName(one: Trace, other: Trace): boolean {
  const partsOf = ({ ends }: Trace): string[] =>
    ends
      .filter(({ flow }) => flow.isPath && !flow.guessed)
      .flatMap(({ flow }) => flow.labels.filter((label) => !/^\w+$/.test(label)))
      .flatMap((label) => label.match(NAME_PART) ?? []);
  const ours = new Set(partsOf(one));
  return partsOf(other).some((part) => ours.has(part));
}
