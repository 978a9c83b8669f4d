import path from "node:path";
import type { Finding } from "~/contracts/finding";
import { clueAt, functionName, placeOf, surroundingNames } from "../syntax/nodes";
import { type Case, isInTest } from "./case";
import type { Doubt } from "./doubts";
import { follow } from "../flow/follow";
import { partnersOf } from "./partners";
import { statementAt } from "./surroundings";
import { testTwinsOf } from "./test-twins";

const DIGEST_LITERAL = /["'`][0-9a-f]{8,}["'`]|["'`][\w+/]{22,27}={1,2}["'`]/i;
/** A test that checks each character against these holds for any hash. */
const HEX_ALPHABET = /(?<=\bin |\bset\()["']0123456789abcdef["']/gi;
const VERSIONED_NAME =
  /[?&](v|ver|h)=(?=\d*[a-f])[\da-f]{6,}\b|[.-](?=\d*[a-f])(?=[a-f]*\d)[\da-f]{6,}(\.min)?\.(m?js|css)\b/;
const NEARBY_LINES = 12;

/** A test may reach the value in ways that are not followed. It then holds a whole digest near the code's own names. */
function pinnedOutOfSight({ finding, trace, ends }: Case): Doubt | undefined {
  const { workspace } = trace;
  const own = workspace.nodeOf(finding);
  const names = [
    ...(own ? surroundingNames(own) : []),
    ...[...trace.functions.values()].map(({ node }) => functionName(node)?.text ?? ""),
  ].filter((name) => /^\w{8,}$/.test(name));
  const whole = new RegExp(
    `(?<![\\da-zA-Z])(?=\\d*[a-f])[\\da-f]{${finding.algorithm === "md5" ? 32 : 40}}(?![\\da-zA-Z])`,
  );
  const isWhole = ends.some(({ flow }) => !flow.isCut);
  const isVersioned = ends.some(({ kind, note }) => kind === "version" && !note.includes("ETag"));
  const leavesMemory = ends.some(({ kind }) => kind !== "memory" && kind !== "compared");
  const tests = [
    ...workspace.sourceFiles(finding.language),
    ...workspace.paths.filter((file) => file.endsWith(".snap")),
  ].filter((file) => trace.isTest(file) || file.endsWith(".snap"));
  for (const file of leavesMemory ? tests : []) {
    const text = workspace.text(file) ?? "";
    if (
      !(isVersioned && VERSIONED_NAME.test(text)) &&
      !(isWhole && whole.test(text) && names.some((name) => text.includes(name)))
    )
      continue;
    const lines = workspace.lines(file);
    const isItsTest = path.basename(file).includes(path.parse(finding.file).name);
    const isNear = (at: number): boolean => {
      const around = lines.slice(Math.max(0, at - NEARBY_LINES), at + NEARBY_LINES).join();
      return isItsTest || names.some((name) => around.includes(name));
    };
    const index = lines.findIndex(
      (line, at) => (isVersioned && VERSIONED_NAME.test(line)) || (isWhole && whole.test(line) && isNear(at)),
    );
    if (index >= 0)
      return {
        reason: `A test may pin its value (${file}:${index + 1}).`,
        clue: { file, line: index + 1, note: "A test holds a fixed digest" },
      };
  }
  return undefined;
}

/** A test's own digest that is not seen to meet this one would keep the old algorithm. */
function workedOutByTest({ finding, trace }: Case): Doubt | undefined {
  const partners = partnersOf(trace.workspace, finding);
  const twin = testTwinsOf(trace, finding).find((test) => !partners.includes(test));
  return (
    twin && {
      reason: `A test calls this code, and may work out the same digest for itself (${twin.file}:${twin.line}).`,
      clue: { file: twin.file, line: twin.line, note: "A test computes a digest" },
    }
  );
}

const packageOf = ({ file }: Finding): string | undefined => /^(.*\/)?(packages|apps|crates)\/[^/]+\//.exec(file)?.[0];

/** A test of the cache may lay out its files by digests of its own, and then run the whole program on them. */
function laidOutByTest({ finding, trace, ends }: Case): Doubt | undefined {
  const { workspace } = trace;
  if (!ends.some(({ kind, flow }) => kind === "cache" && flow.isPath)) return undefined;
  const partners = partnersOf(workspace, finding);
  const twin = workspace.findings.find(
    (test) =>
      test.context === "test" &&
      test.algorithm === finding.algorithm &&
      /cache/i.test(test.file) &&
      packageOf(test) === packageOf(finding) &&
      !partners.includes(test) &&
      [...(follow(workspace, test)?.reached.values() ?? [])].some(({ isPath }) => isPath),
  );
  return (
    twin && {
      reason: `A test of a cache names files by its own digest (${twin.file}:${twin.line}), and may have to change too.`,
      clue: { file: twin.file, line: twin.line, note: "A test names files by a digest" },
    }
  );
}

export function pinnedByTest(subject: Case): Doubt | undefined {
  const { trace } = subject;
  const pinned = trace.ends.find(
    (end) =>
      isInTest(trace, end.flow) &&
      !end.flow.guessed &&
      DIGEST_LITERAL.test(statementAt(end).text.replace(HEX_ALPHABET, "")),
  );
  if (!pinned) return pinnedOutOfSight(subject) ?? workedOutByTest(subject) ?? laidOutByTest(subject);
  return {
    reason: `A test pins its value (${placeOf(pinned.flow)}).`,
    clue: clueAt(pinned.flow, "A test expects a fixed digest"),
  };
}
