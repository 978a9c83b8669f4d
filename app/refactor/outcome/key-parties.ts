// Signs that a standard or a protocol chose a key's or a cipher's algorithm.
import { categoryOf } from "~/catalog/algorithms";
import type { Finding } from "~/contracts/finding";
import type { End } from "../flow/ends";
import { callOf, clueAt } from "../syntax/nodes";
import type { Workspace } from "../workspace";
import { hasKeys, isHalf } from "./halves";
import { withoutComments } from "./comments";
import { HASH_STANDARDS } from "./hash-standards";
import type { Judgement } from "./judgement";
import { KEY_STANDARDS, X509_CLIENTS } from "./key-standards";
import { hintOfStandard, judgeByStandard, type Passage, type Standard } from "./standards";
import { functionAround, passagesAround } from "./surroundings";

const SIGNS_DATA = /\b((Sign|Verify)(Hash|Data|PKCS1v15|PSS|ASN1)|init(Sign|Verify))\(/;
const CERTIFICATE_WORK =
  /tbs|issuer|chain|ocsp|crl|csr|pkcs#?7|self_?signed|CreateCertificate|Certificate(Builder|Request|Generator)/i;
const MAX_IMPORT_LINES = 80;
const README_OPENING = 600;

function standardsFor({ algorithm = "unknown", components = [] }: Finding): Standard[] {
  const hashed = HASH_STANDARDS.filter(({ hash }) => !hash || components.includes(hash));
  const keyed = KEY_STANDARDS.filter(
    ({ algorithms }) => algorithm === "unknown" || algorithms?.test(algorithm) !== false,
  );
  return hasKeys(algorithm) ? keyed : [...hashed, ...keyed];
}

/** Code that serves one protocol says so in its folder's name or in its imports, and seldom at each call. */
export function pathAndImports(workspace: Workspace, { file, line }: Finding): Passage[] {
  const imports = workspace
    .lines(file)
    .slice(0, MAX_IMPORT_LINES)
    .flatMap((text, row) =>
      /^\s*(import|from|use|using|package|namespace|#include)\b|\brequire\(|^\s+(\w+ )?"[\w./-]+"$|^\s+\w+::/.test(text)
        ? { file, line: row + 1, text }
        : [],
    );
  // To import a protocol's module is to use it, unlike standing in a package of its name.
  const tieOf = (text: string): Passage["tie"] =>
    text === file || /^\s*(package|namespace)\b/.test(text) ? "name" : "value";
  return [{ file, line, text: file }, ...imports].map((passage) => ({
    ...passage,
    tie: tieOf(passage.text),
    atWordStart: true,
  }));
}

/** A certificate may only be where a key is kept, for signatures over the program's own data. */
function onlyHoldsKey(workspace: Workspace, finding: Finding): boolean {
  const node = workspace.nodeOf(finding);
  const code = node ? withoutComments(functionAround(workspace, { file: finding.file, node }).text) : "";
  return SIGNS_DATA.test(code) && !CERTIFICATE_WORK.test(code);
}

function passagesOf(workspace: Workspace, finding: Finding, ends: End[]): Passage[] {
  const { file, line, library = "", algorithm, context } = finding;
  const passages: Passage[] = [
    {
      file,
      line,
      text: `${callOf(workspace.nodeOf(finding))?.name ?? /^[\w.]+(?=\{)/.exec(finding.match)?.[0] ?? ""} ${library}`,
      tie: "call",
    },
    ...passagesAround(workspace, finding),
    // Only what takes the value counts. The rest of that statement may be about anything.
    ...ends.map(({ flow, note, kind }): Passage => ({
      ...clueAt(flow, ""),
      text: note,
      tie: kind === "returned" ? "name" : "value",
    })),
  ];
  // A key that nothing in its file signs or encrypts with is there for whatever else the file does.
  const isUsedHere = workspace.findingsIn(file).some(({ operation }) => isHalf(operation));
  if (categoryOf(algorithm) === "public-key" && !isUsedHere && context !== "config")
    passages.push({ file, line: 1, text: workspace.text(file) ?? "", tie: "name" });
  return passages.map((passage) => ({ ...passage, text: withoutComments(passage.text), atWordStart: true }));
}

export function standardsAround(workspace: Workspace, finding: Finding): Standard[] {
  const isHolder = onlyHoldsKey(workspace, finding);
  return standardsFor(finding).filter(({ name }) => !isHolder || name !== X509_CLIENTS);
}

export function byStandard(workspace: Workspace, finding: Finding, ends: End[]): Judgement | undefined {
  const standards = standardsAround(workspace, finding);
  const protocols = standards.filter(({ isProtocol }) => isProtocol);
  const passages = passagesOf(workspace, finding, ends);
  // A program that is about SSH or a payment service also encrypts its own settings, under the same names.
  const isCipher = categoryOf(finding.algorithm) === "symmetric";
  const fixing = standards.filter(({ isProtocol, algorithms }) => !isCipher || isProtocol || algorithms);
  return (
    judgeByStandard(
      workspace,
      standards,
      passages.map((passage) => ({ ...passage, needsUse: true })),
    ) ??
    judgeByStandard(workspace, fixing, passages) ??
    judgeByStandard(workspace, protocols, pathAndImports(workspace, finding))
  );
}

export function hintFromWords(workspace: Workspace, finding: Finding): string | undefined {
  const standards = standardsAround(workspace, finding);
  const protocols = standards.filter(({ isProtocol }) => isProtocol);
  const hint =
    hintOfStandard(workspace, standards, passagesOf(workspace, finding, [])) ??
    hintOfStandard(workspace, protocols, pathAndImports(workspace, finding));
  return hint?.reason;
}

/** A key, or a choice of algorithm, goes with its file's operations when they all serve a standard. */
export function byNeighbours(workspace: Workspace, finding: Finding): Judgement | undefined {
  const operates = (other: Finding): boolean => isHalf(other.operation) || other.operation === "keyderive";
  if (operates(finding) || finding.mode) return undefined;
  const [first, ...rest] = workspace
    .findingsIn(finding.file)
    .filter((other) => other.algorithm === finding.algorithm && operates(other));
  const standardOf = (other: Finding): Judgement | undefined =>
    workspace.memo(`standard of ${other.fingerprint}`, () => byStandard(workspace, other, []));
  const standard = first && rest.every(standardOf) ? standardOf(first) : undefined;
  return standard && { ...standard, reason: `It seems to go with the call on line ${first?.line}. ${standard.reason}` };
}

/** A program that exists to speak one protocol seldom names it beside a call. It may have keys of its own too. */
export function hintFromReadme(workspace: Workspace, finding: Finding): string | undefined {
  const file = workspace.memo("readme", () => workspace.paths.find((path) => /^readme(\.\w+)?$/i.test(path)));
  const text =
    (file &&
      workspace
        .text(file)
        ?.slice(0, README_OPENING)
        .replace(/\S*:\/\/\S*/g, "")) ||
    "";
  const sign = standardsFor(finding).flatMap(
    ({ isProtocol, pattern }) => (isProtocol && pattern.exec(text)?.[0]) || [],
  )[0];
  return (
    sign && `The opening of ${file} mentions ${sign}: check whether this serves that, which would fix the algorithm.`
  );
}
