import type { Node } from "web-tree-sitter";
import { contains, Unsupported } from "~/refactor/keys/code-patch";
import { companionsOf } from "~/refactor/keys/comparisons";
import type { Value } from "~/refactor/keys/flow/graph";
import { isTest } from "~/refactor/keys/limits";
import { stringOf } from "~/refactor/keys/shapes/shape";
import type { Editing } from "./dialect";

const OLD_LABEL =
  /^(\^?-*(?:(?:BEGIN|END) )?)(?:RSA|EC|ECDSA|DSA|ED25519) ((?:(?:PRIVATE|PUBLIC) KEY)-*(?:\\[rn])*\$?)$/i;

const OLD_ARMOUR = /(BEGIN|END)\)? (RSA|EC|DSA) (PRIVATE|PUBLIC) KEY/;
const GENERAL_ARMOUR = /(BEGIN|END)\)? (PRIVATE|PUBLIC) KEY/;

const textOf = (node: Node): string => stringOf(node) ?? (node.type === "regex" ? (node.child(1)?.text ?? "") : "");

function mendAmong({ program, patch }: Editing, values: Value[]): void {
  const literals = values.flatMap((value) =>
    value.reference?.args ? [] : value.reference ? program.originsOf(value) : [value],
  );
  for (const { node } of literals) {
    const [label, start = "", rest] = OLD_LABEL.exec(textOf(node)) ?? [];
    // Code that tells the labels apart already has a branch for the new one.
    if (!label || literals.some((other) => textOf(other.node) === start + rest)) continue;
    patch.replace(
      node,
      node.text.replace(label, () => start + rest),
    );
  }
}

/** Code that strips a key's PEM lines or puts them back, in a pattern or a template, would keep the old label. */
function checkLabelsLeft({ group, program, patch }: Editing): void {
  const units = group.holders.flatMap(({ value: { reference, file }, role }) =>
    role.startsWith("encoded") && !isTest(program, file) ? (reference?.scope.callable?.result.node ?? []) : [],
  );
  const texts = group.holders.flatMap(({ value, role }) =>
    role.startsWith("encoded") && value.operands ? value.node : [],
  );
  for (const unit of new Set([...units, ...texts])) {
    const start = GENERAL_ARMOUR.test(unit.text) ? -1 : unit.text.search(OLD_ARMOUR);
    const node = start < 0 ? undefined : unit.descendantForIndex(unit.startIndex + start, unit.startIndex + start + 1);
    if (node && !node.isExtra && !patch.drops(node) && !isTest(program, program.fileOf(node)))
      throw new Unsupported(node, "has its PEM lines taken off or put on with the old algorithm's label");
  }
}

/** The new keys are PKCS #8 and SubjectPublicKeyInfo, whose PEM labels name no algorithm. */
export function mendPemLabels(editing: Editing): void {
  const { group, program } = editing;
  const isBesideText = (value: Value): boolean =>
    [...companionsOf(program, value), ...(program.valueOf(value.usedIn)?.operands ?? [])].some((other) =>
      program.originsOf(other).some(({ node }) => OLD_LABEL.test(textOf(node))),
    );
  const places = [
    ...[...group.sites].flatMap(
      ({ does, node }) => ((does === "load" || does === "store") && program.valueOf(node)) || [],
    ),
    ...group.holders.flatMap(({ value, role }) => (role.startsWith("encoded") && isBesideText(value) ? value : [])),
  ];
  for (const { file, node, reference } of places) {
    const around = reference?.scope.callable?.result.node ?? node.tree.rootNode;
    mendAmong(
      editing,
      [...program.flowOf(file).values.values()].filter((value) => contains(around, value.node)),
    );
  }
  checkLabelsLeft(editing);
}
