import { createHash } from "node:crypto";
import { judge, purposeOf } from "~/catalog/status";
import type { Finding, Observation } from "~/contracts/finding";
import { contextOf } from "./context";
import { inlineTests } from "./rust-tests";

const IGNORE = /(?:\/\/|#|\/\*|<!--|;|--)\s*cyberseq-ignore:[ \t]*(\S.*)/;
const COMMENT_LINE = /^\s*(\/\/|#|\/\*|<!--|;|--)/;

export function shortHash(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}

/** The comment stands on one of the finding's own lines, or alone on the line above. */
function suppressionOf({ line, endLine }: Observation, lines: string[]): Finding["suppression"] {
  const above = lines[line - 2] ?? "";
  const candidates = [lines[line - 1], lines[endLine - 1], COMMENT_LINE.test(above) ? above : ""];
  const reason = candidates.map((text) => IGNORE.exec(text ?? "")?.[1]).find(Boolean);
  const trimmed = reason?.replace(/(\*\/|-->).*/, "").trim();
  return trimmed ? { reason: trimmed.slice(0, 500) } : undefined;
}

/** No line number and no white space, so that edits elsewhere and reformatting leave it alone. */
function identityOf(observation: Observation): string {
  const { pattern, algorithm, components, keySize, curve, mode, parameterSet, version, match } = observation;
  const subject = observation.certificate?.serialNumber ?? observation.dependency?.name;
  const parameters = [algorithm, components, keySize, curve, mode, parameterSet, version, subject];
  return JSON.stringify([pattern, parameters, match.replace(/\s+/g, "")]);
}

/** Judges and identifies all the observations of one file. */
export function toFindings(path: string, text: string | undefined, observations: Observation[]): Finding[] {
  const context = contextOf(path, text);
  const tests = context === "source" || context === "example" ? inlineTests(path, text) : [];
  const testLines = tests.map(({ start, end }) => [start, end].map((at) => text?.slice(0, at).split("\n").length ?? 0));
  const isTest = ({ line }: Observation): boolean => testLines.some(([from = 0, to = 0]) => from <= line && line <= to);
  const lines = text?.includes("cyberseq-ignore") ? text.split(/\r\n|\r|\n/) : undefined;
  const seen = new Map<string, number>();
  return observations
    .toSorted((a, b) => a.line - b.line || (a.range?.start ?? 0) - (b.range?.start ?? 0))
    .map((observation) => {
      const identity = identityOf(observation);
      const ordinal = seen.get(identity) ?? 0;
      seen.set(identity, ordinal + 1);
      const contentHash = shortHash(`${identity}#${ordinal}`);
      const { status, severity } = judge(observation);
      const suppression = lines && suppressionOf(observation, lines);
      return {
        ...observation,
        purpose: purposeOf(observation),
        status,
        severity,
        context: isTest(observation) ? "test" : context,
        fingerprint: shortHash(`${path}\n${contentHash}`),
        contentHash,
        ...(suppression && { suppression }),
      };
    });
}
