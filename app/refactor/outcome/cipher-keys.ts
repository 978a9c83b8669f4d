// A digest that makes a cipher's key. Any other hash makes what was encrypted unreadable.
import { categoryOf } from "~/catalog/algorithms";
import { displayName } from "~/catalog/names";
import { type End, quoted } from "../flow/ends";
import { isByName } from "../flow/flow";
import { MAX_TELLING_STEPS, type Trace } from "../flow/trace";
import { NAMES } from "../syntax/node-types";
import { clueAt, contains, placeOf, words } from "../syntax/nodes";
import type { Judgement } from "./judgement";
import { pathTo, sentence } from "./wording/ends";

export const DECRYPT_FIRST = "Decrypt the old data with the old key first.";

/** A library's decoder often stands between the digest and the cipher, so the argument's own name has to agree. */
function givenToCipher(trace: Trace): Judgement | undefined {
  const { workspace } = trace;
  for (const flow of [...trace.reached.values(), ...trace.derived]) {
    const { file, node, slots, trail } = flow;
    if (isByName(flow) || slots.length > 0 || trail.length > MAX_TELLING_STEPS || trace.isTest(file)) continue;
    if (!NAMES.has(node.type) || !/\b(key|iv|secret)\b/.test(words(node.text))) continue;
    const cipher = workspace.findingsIn(file).find((other) => {
      const call = categoryOf(other.algorithm) === "symmetric" && workspace.nodeOf(other);
      return call && contains(call, node);
    });
    if (cipher)
      return {
        outcome: "manual",
        reason: `It seems to make the key or IV of ${displayName(cipher)}, which gets it as ${quoted(node.text)} (${placeOf(flow)}). Another hash gives another key, and what was encrypted could no longer be read. ${DECRYPT_FIRST}`,
        clues: [...trail.slice(-4), clueAt(flow, "What is made from it goes into a cipher")],
        task: "cipher key",
      };
  }
  return undefined;
}

/** `open` are the ends that are not local. */
export function asKey(trace: Trace, open: End[]): Judgement | undefined {
  const key = open.find(({ kind, flow }) => kind === "key" && !isByName(flow));
  if (!key) return open.length > 0 ? givenToCipher(trace) : undefined;
  const reason = `${sentence(key)} If it is the key or IV there, another hash gives another key, and what was made with the old one could no longer be read or checked. Decrypt any old data with the old key first.`;
  return { outcome: "manual", reason, clues: pathTo(key), task: "cipher key" };
}
