// What a confirmed patch leaves at the old algorithm, though it may have to match: other digests, lists and tests.
import path from "node:path";
import type { Finding } from "~/contracts/finding";
import type { End } from "../flow/ends";
import { follow } from "../flow/follow";
import type { Trace } from "../flow/trace";
import type { Clue } from "../recipe";
import { lastName, surroundingNames, words } from "../syntax/nodes";
import type { Workspace } from "../workspace";
import { caseOf } from "./case";
import { hasRandomInput } from "./doubts";
import { partnersOf, weakHashOf } from "./partners";
import { pinnedByTest } from "./pins";
import { at } from "./search";
import { functionAround } from "./surroundings";
import { isSought, isSure } from "./wording/ends";
import { listOf } from "./wording/lists";
import { inputsOf } from "./wording/origin";

export interface LeftBehind {
  step: string;
  clues: Clue[];
}

const MAX_PLACES = 3;
/** A shorter input, such as `data` or `path`, is hashed all over a program. */
const MIN_INPUT_LENGTH = 13;
const COMMON_WORDS =
  /^(hash\w*|digest\w*|checksum\w*|files?|utils?|helpers?|main|index|data|service|manager|string|compute|calculate|create|check|write|read|from|with)$/;
const DATA_FILE = /["'`/]([\w.-]+\.(?:json|txt|csv|tsv|ya?ml|xml|toml|ini|properties|lst))["'`]/g;

interface Use {
  finding: Finding;
  ends: End[];
  input: string;
  /** The telling words in the names of its file, type and function. */
  topics: string[];
}

function useOf(workspace: Workspace, finding: Finding): Use | undefined {
  return workspace.memo(`use ${finding.fingerprint}`, () => {
    const [trace, node] = [follow(workspace, finding), workspace.nodeOf(finding)];
    if (!trace || !node || hasRandomInput(trace)) return undefined;
    const inputs = inputsOf(trace, { file: finding.file, node }).map((input) => input.node.text);
    return {
      finding,
      ends: trace.ends.filter((end) => isSure(end) && !trace.isTest(end.flow.file)),
      input: inputs.join().replace(/\s/g, ""),
      topics: words([path.parse(finding.file).name, ...surroundingNames(node)].join(" "))
        .split(" ")
        .filter((word) => word.length > 3 && !COMMON_WORDS.test(word)),
    };
  });
}

const keeps = ({ ends }: Use): boolean => ends.some(({ kind }) => /^(stored|file|cache|temp)$/.test(kind));
const checks = ({ ends }: Use): boolean => ends.some((end) => end.kind === "compared" || isSought(end));
const writes = ({ ends }: Use): boolean =>
  ends.some(({ kind, access }) => kind === "output" || (kind === "stored" && access !== "read"));
const storesOf = ({ ends }: Use): string[] =>
  ends.flatMap(({ kind, name, flow }) => (kind === "stored" && name ? `${flow.file} ${lastName(name)}` : []));

/** What makes the other digest look like this one's counterpart. */
function likeness(own: Use, other: Use): string | undefined {
  if (own.input.length >= MIN_INPUT_LENGTH && own.input === other.input && keeps(own) && keeps(other))
    return "hashes the same expression";
  if (storesOf(own).some((store) => storesOf(other).includes(store))) return "is stored by a like call";
  if (own.finding.file !== other.finding.file && !own.topics.some((word) => other.topics.includes(word)))
    return undefined;
  if (checks(own) && writes(other)) return "may write what this one is checked against";
  return writes(own) && checks(other) ? "may be checked against what this one writes" : undefined;
}

function otherDigests(workspace: Workspace, finding: Finding): LeftBehind | undefined {
  const own = useOf(workspace, finding);
  const partners = partnersOf(workspace, finding);
  const twins = workspace.findings.flatMap((other) => {
    const isLeft =
      other.context === "source" &&
      other.algorithm === finding.algorithm &&
      weakHashOf(other) === weakHashOf(finding) &&
      !partners.includes(other);
    const use = own && isLeft ? useOf(workspace, other) : undefined;
    const how = own && use && likeness(own, use);
    return how ? { file: other.file, line: other.line, how } : [];
  });
  if (twins.length === 0) return undefined;
  const places = [...new Set(twins.map((twin) => `${at(twin)} (which ${twin.how})`))];
  return {
    step: `The same algorithm is also used at ${listOf(places, MAX_PLACES)}. If the digests must match, change all of them or none.`,
    clues: twins.slice(0, MAX_PLACES).map(({ file, line }) => ({ file, line, note: "May have to match it" })),
  };
}

/** Digests that are written out in the function, as in a doctest, or in a data file that it names. */
function writtenDigests(workspace: Workspace, finding: Finding): LeftBehind | undefined {
  const node = workspace.nodeOf(finding);
  if (!node) return undefined;
  const whole = new RegExp(
    `(?<![\\da-z])(?=\\d*[a-f])[\\da-f]{${weakHashOf(finding) === "md5" ? 32 : 40}}(?![\\da-z])`,
    "i",
  );
  const around = functionAround(workspace, { file: finding.file, node });
  const names = new Set([...around.text.matchAll(DATA_FILE)].map(([, name]) => name));
  const files = names.size > 0 ? workspace.paths.filter((file) => names.has(path.basename(file))) : [];
  const clues = [around, ...files.map((file) => ({ file, line: 1, text: workspace.text(file) ?? "" }))].flatMap(
    ({ file, line, text }) => {
      const row = text.split("\n").findIndex((other) => whole.test(other) && !other.includes("://"));
      return row < 0 ? [] : { file, line: line + row, note: "Holds a value of the old digest's length" };
    },
  );
  if (clues.length === 0) return undefined;
  return {
    step: `A value of the old digest's length is written at ${listOf(clues.map(at), MAX_PLACES)}. If it is such a digest, work it out again with SHA-256.`,
    clues,
  };
}

export function leftBehind(trace: Trace, finding: Finding): LeftBehind[] {
  const { workspace } = trace;
  if (finding.context !== "source" || !weakHashOf(finding)) return [];
  const pin = pinnedByTest(caseOf(finding, trace));
  return [
    otherDigests(workspace, finding),
    writtenDigests(workspace, finding),
    pin && { step: pin.reason, clues: [pin.clue] },
  ].filter((left) => left !== undefined);
}
