import type { Node } from "web-tree-sitter";
import { type Edit, indentAt, insert, remove, replace } from "~/refactor/editing/edits";
import { ancestor, type Call, callOf, contains, field, statementOf, unitOf } from "~/refactor/syntax/nodes";
import { requireFinite, requireReadToEnd } from "../pieces";
import { decline, NOT_ONE_MESSAGE, type Spot } from "../site";
import { argumentsOf, holderOf, repeatable, repeats } from "../uses";

const [LOOP, CHECK] = [new Set(["for_statement"]), new Set(["if_statement"])];

const mentionsOf = (scope: Node, name: string): Node[] =>
  scope.descendantsOfType(["identifier", "selector_expression"]).filter(({ text }) => text === name);

/** A changed message shows only as the reader's error, so the loop must tell that from the end of its input. */
function passesErrorOn(loop: Node, error: string): boolean {
  const checks = loop.descendantsOfType("if_statement").filter((check) => {
    const condition = field(check, "condition")?.text.replace(/\s/g, "") ?? "";
    return [`${error}!=nil`, `${error}!=io.EOF`, `!errors.Is(${error},io.EOF)`].some((test) =>
      condition.split("&&").includes(test),
    );
  });
  const reports = new RegExp(`\\b(return|panic|Fatal\\w*)\\b.*\\b${error}\\b`);
  const check = checks.find((item) => reports.test(field(item, "consequence")?.text ?? ""));
  const exits = loop.descendantsOfType(["break_statement", "return_statement"]);
  const isAtEnd = (exit: Node): boolean =>
    /^(\w+ == io\.EOF|errors\.Is\(\w+, io\.EOF\)|\w+ != nil)$/.test(
      ancestor(exit, CHECK)?.childForFieldName("condition")?.text ?? "",
    );
  return !!check && exits.every((exit) => exit.startIndex > check.startIndex || isAtEnd(exit));
}

/** `n, err := source.Read(buffer)`, where the loop reads nothing else and the cipher takes `buffer[:n]`. */
function readOf(loop: Node, input: Node): { read: Call; buffer: string; count: string; error: string } | undefined {
  const [read, other] = loop
    .descendantsOfType("call_expression")
    .flatMap((node) => callOf(node) ?? [])
    .filter(({ name }) => /^Read/.test(name));
  const [, count, error, buffer] =
    /^(\w+), (\w+) :?= [\w.]+\.Read\((\w+)\)$/.exec(read ? statementOf(read.node).text : "") ?? [];
  if (!read || other || !buffer || !count || !error || read.node.startIndex > input.startIndex) return undefined;
  return input.text.replace("[0:", "[:") === `${buffer}[:${count}]` ? { read, buffer, count, error } : undefined;
}

/**
 * A loop that reads a piece, passes it through the stream and writes it stays as it is.
 * It reads from the whole result in the place of its source, and its cipher step becomes a copy.
 */
export function readLoop(spot: Spot, encrypts: boolean): Edit[] | undefined {
  const { workspace, file } = spot;
  const [use, other] = holderOf(spot)?.reads ?? [];
  const step = callOf(use?.node.parent?.parent);
  const [output, input] = argumentsOf(step);
  const loop = step && ancestor(step.node, LOOP);
  if (!use || other || !loop || step.name !== "XORKeyStream" || !output || !input || !repeats(spot.node, step.node))
    return undefined;
  const { read, buffer, count, error } = readOf(loop, input) ?? decline({ file, node: step.node }, NOT_ONE_MESSAGE);
  const source = read.receiver ?? read.node;
  const isInPlace = output.text.replace(/\[.*/, "") === buffer;
  // The buffer now holds the result from the start, and the count is no longer the input's.
  const isSeenEarly = mentionsOf(loop, buffer).some(
    (node) =>
      !contains(read.node, node) &&
      !contains(step.node, node) &&
      (!isInPlace || node.startIndex < step.node.startIndex),
  );
  const isCounted = mentionsOf(loop, count).some(
    (node) =>
      !contains(statementOf(read.node), node) &&
      !/^(\w+\[0?:\w+\]|\w+ (>|==|!=|<=) 0|\(\[\]byte, \w+\))$/.test(node.parent?.text ?? ""),
  );
  const isNested = repeats(spot.node, loop.parent ?? loop) || loop.parent?.type === "labeled_statement";
  if (isSeenEarly || isCounted || isNested || mentionsOf(loop, source.text).length > 1)
    decline({ file, node: loop }, NOT_ONE_MESSAGE);
  requireFinite(spot);
  if (!encrypts) requireReadToEnd(spot, unitOf(spot.node));
  if (!encrypts && !passesErrorOn(loop, error))
    decline({ file, node: read.node }, "ignores failure, so a changed message would go unnoticed");

  const text = workspace.text(file) ?? "";
  const [block, iv] = argumentsOf(callOf(spot.node)).map((value) => repeatable(spot, value, loop));
  const name = encrypts ? "sealedInput" : "openedInput";
  const reader = encrypts
    ? `SealReader(${block}, ${iv}, ${source.text})`
    : `OpenReader(${block}, ${iv}, ${use.node.text}, ${source.text})`;
  return [
    ...(encrypts ? [remove(file, text, statementOf(spot.node))] : []),
    insert(file, loop.startIndex, `${name} := aesenvelope.${reader}\n${indentAt(text, loop.startIndex)}`),
    replace(file, source, name),
    isInPlace
      ? remove(file, text, statementOf(step.node))
      : replace(file, step.node, `copy(${output.text}, ${input.text})`),
  ];
}
