import type { Finding } from "~/contracts/finding";
import type { RefactorLanguage } from "~/contracts/refactor";
import { insert } from "~/refactor/editing/edits";
import { follow } from "~/refactor/flow/follow";
import { quoted } from "~/refactor/flow/ends";
import { judge } from "~/refactor/outcome/judge";
import { type WeakHash, weakHashOf } from "~/refactor/outcome/partners";
import { type Recipe, type Refusal, refuse, type Rewrite } from "~/refactor/recipe";
import { NAMES } from "~/refactor/syntax/node-types";
import { clueAt, contains, functionName, keyOf, occurrences, ownerOf, placeOf, unitOf } from "~/refactor/syntax/nodes";
import type { Workspace } from "~/refactor/workspace";
import { Declined, Draft } from "./draft";
import { groupOf } from "./group";
import { mendLengths } from "./lengths";
import { swapAlgorithm } from "./names";
import { reachOf } from "./reach";
import { HEX_LENGTH, isNameOf } from "./spellings";

const USES: Record<RefactorLanguage, string> = {
  c: "OpenSSL",
  cpp: "OpenSSL",
  csharp: "System.Security.Cryptography",
  go: "crypto/sha256",
  java: "MessageDigest, Mac",
  javascript: "node:crypto, Web Crypto",
  python: "hashlib, hmac",
  rust: "sha2",
  typescript: "node:crypto, Web Crypto",
};

const CUTS: Record<string, string> = {
  python: "[:N]",
  go: "[:N]",
  java: ".substring(0, N)",
  csharp: ".Substring(0, N)",
};

/** A local named `md5` should not hold SHA-256. Functions and fields keep their names, since other code may use them. */
function renameLocals(draft: Draft): void {
  const { workspace, traces, hash } = draft;
  const isNamedSo = (name: string): boolean => isNameOf(hash, name) && /md5|sha_?1/i.test(name);
  for (const trace of traces) {
    for (const [{ name, kind, reads, writes }] of trace.variables) {
      const [first] = writes;
      if (!first || kind !== "local" || !isNamedSo(name)) continue;
      const renamed = name.replace(/md5|sha_?1/i, (old) =>
        /^[A-Z]{2}/.test(old) ? "SHA256" : /^[A-Z]/.test(old) ? "Sha256" : "sha256",
      );
      const isTaken =
        occurrences(workspace, first.file, renamed).some(
          (node) => !ownerOf(node) && contains(unitOf(first.node), node),
        ) || draft.imports.some((item) => item.name === renamed || item.module.endsWith(`/${renamed}`));
      const isPlain = [...reads, ...writes].every(
        ({ node }) =>
          NAMES.has(node.type) &&
          !/shorthand/.test(`${node.type} ${node.parent?.type}`) &&
          node.parent?.type !== "literal_element",
      );
      const isOnlyOurs = writes.every(
        ({ file, value, parameter }) => !parameter && (!value || trace.reached.has(keyOf({ file, node: value }))),
      );
      if (!isTaken && isPlain && isOnlyOurs) for (const site of [...reads, ...writes]) draft.replace(site, renamed);
    }
    for (const { node } of trace.functions.values()) {
      const name = functionName(node)?.text ?? "";
      if (isNamedSo(name)) draft.notes.add(`${quoted(name)} now gives SHA-256, and keeps its name. Rename it.`);
    }
  }
}

/** An id that is stored or sent may have to fit a column or a pattern. */
function keepLengths(draft: Draft): void {
  const length = HEX_LENGTH[draft.hash];
  for (const { file, node } of draft.traces.flatMap(({ cutAt }) => cutAt ?? [])) {
    const cut = CUTS[draft.workspace.language(file) ?? ""] ?? ".slice(0, N)";
    draft.edits.push(insert(file, node.endIndex, cut.replace("N", String(length))));
    draft.notes.add(`The id keeps its length of ${length} hex digits.`);
  }
}

function cautionAbout(workspace: Workspace, spared: Finding[]): Rewrite["confirm"] {
  if (spared.length === 0) return undefined;
  const places = spared.map(({ file, line }) => `${file}:${line}`).join(", ");
  const areDictated = spared.every((other) => judge(workspace, other).outcome === "dictated");
  return {
    reason: `Only a name or a likeness links it to ${places}, which ${areDictated ? "another party dictates and " : ""}this patch leaves alone. If the digests must match, change both or neither.`,
    clues: spared.map(({ file, line }) => ({ file, line, note: "May have to match it" })),
  };
}

function finish(draft: Draft, caution: Rewrite["confirm"]): Rewrite {
  const { workspace, covers, edits, imports, requirements, doubts } = draft;
  const choice = covers.find(({ file, range }) =>
    workspace
      .findingsIn(file)
      .some(
        (other) => other.range?.start === range?.start && other.range?.end === range?.end && !covers.includes(other),
      ),
  );
  const [doubt] = doubts;
  const confirm = doubt
    ? {
        reason: `${quoted((/^\d+$/.test(doubt.node.text) && doubt.node.parent?.text) || doubt.node.text)} (${placeOf(doubt)}) may be the old digest's length, and was not changed.`,
        clues: doubts.map((site) => clueAt(site, "May be the digest's length")),
        isMinor: true,
      }
    : choice && { reason: `The call at ${choice.file}:${choice.line} can be given other algorithms too.` };
  const own = draft.caution === undefined ? undefined : { reason: draft.caution, clues: [], isMinor: true };
  const notes = [...draft.notes, ...(confirm && doubt ? [confirm.reason] : []), ...(caution ? [caution.reason] : [])];
  return { kind: "rewrite", edits, imports, covers, requirements, notes, confirm: caution ?? confirm ?? own };
}

function rewrite(workspace: Workspace, finding: Finding): Rewrite | Refusal {
  const { covers, spared } = groupOf(workspace, finding);
  const traces = covers.flatMap((member) => follow(workspace, member) ?? []);
  const draft = new Draft(workspace, weakHashOf(finding) as WeakHash, covers, traces);
  try {
    for (const member of covers) swapAlgorithm(draft, member);
    mendLengths(draft, reachOf(draft));
    keepLengths(draft);
    renameLocals(draft);
    return finish(draft, cautionAbout(workspace, spared));
  } catch (error) {
    if (error instanceof Declined) return refuse(error.message, ...error.clues);
    throw error;
  }
}

export const hashRecipe: Recipe = {
  id: "sha256",
  title: "MD5 and SHA-1 to SHA-256",
  support: Object.entries(USES).map(([language, uses]) => ({
    language,
    library: "cyberseq-pqc",
    targets: ["sha256"],
    uses,
    runInCi: language !== "rust",
  })),
  handles: (finding) => weakHashOf(finding) !== undefined,
  rewrite,
};
