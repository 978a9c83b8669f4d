import type { Node } from "web-tree-sitter";
import { type Edit, replace } from "~/refactor/editing/edits";
import { LOOPS } from "~/refactor/syntax/node-types";
import { ancestor, type Call, callOf, contains, statementOf } from "~/refactor/syntax/nodes";
import { variableAt } from "~/refactor/syntax/variables";
import { requireFinite, requireReadToEnd } from "../pieces";
import { decline, NOT_ONE_MESSAGE, type Spot } from "../site";
import { argumentsOf, repeatable, repeats } from "../uses";

const ONE_BYTE = /^(1|sizeof ?\((unsigned char|char|uint8_t)\))$/;

/** The file that the steps' results are written to, as they come and with nothing else done to them. */
function sinkOf(spot: Spot, steps: Call[]): Node {
  const readsOf = (node: Node | undefined): Node[] =>
    (node && variableAt(spot.workspace, { ...spot, node }))?.reads.map((read) => read.node) ??
    decline(spot, NOT_ONE_MESSAGE);
  const isInStep = (node: Node): boolean => steps.some((step) => contains(step.node, node));
  const writes = steps.flatMap((step) => {
    const [, buffer, given] = argumentsOf(step);
    const length = given?.text.startsWith("&") ? (given.lastNamedChild ?? undefined) : undefined;
    const uses = readsOf(buffer).filter((read) => !isInStep(read));
    const calls = uses
      .map((read) => callOf(read.parent?.parent))
      .filter((call) => !/free$|cleanse|memset/.test(call?.name ?? ""));
    const own = calls.map((call) => {
      const [, unit, count] = argumentsOf(call);
      const isWrite =
        call?.name === "fwrite" &&
        ONE_BYTE.test(unit?.text ?? "") &&
        count?.text.replace(/^\(\w+\) ?/, "") === length?.text;
      return isWrite ? call : decline({ ...spot, node: step.node }, NOT_ONE_MESSAGE);
    });
    const isCounted = readsOf(length).some(
      (read) => !isInStep(read) && !own.some(({ node }) => contains(statementOf(node), read)),
    );
    return isCounted || !own.some(({ node }) => node.startIndex > step.node.endIndex)
      ? decline({ ...spot, node: step.node }, NOT_ONE_MESSAGE)
      : own;
  });
  const sinks = writes.flatMap((write) => argumentsOf(write)[3] ?? []);
  const [sink] = sinks;
  return sink && sinks.every(({ text }) => text === sink.text) ? sink : decline(spot, NOT_ONE_MESSAGE);
}

/** A loop that writes each piece to a file holds the pieces, and its last call writes the whole result. */
export function redirectToFile(spot: Spot, init: Call, update: Call, final: Call, state: string): Edit[] {
  const { file, workspace } = spot;
  if (repeats(init.node, final.node)) decline(spot, NOT_ONE_MESSAGE);
  requireFinite(spot);
  if (!update.name.includes("Encrypt")) requireReadToEnd(spot, ancestor(update.node, LOOPS) ?? update.node);
  const sink = sinkOf(spot, [update, final]);
  const between = workspace.text(file)?.slice(update.node.startIndex, final.node.startIndex) ?? "";
  if (between.split(/\bf(?:write|put[cs]|printf)\b(?!\(stderr)/).length > 2)
    decline({ file, node: update.node }, NOT_ONE_MESSAGE);
  const [[, , length, input, size], [context, , last]] = [argumentsOf(update), argumentsOf(final)];
  return [
    replace(file, update.node, `aes_envelope_hold(&${state}, ${length?.text}, ${input?.text}, ${size?.text})`),
    replace(
      file,
      final.node,
      `aes_envelope_flush(&${state}, ${context?.text}, ${repeatable(spot, sink)}, ${last?.text})`,
    ),
  ];
}
