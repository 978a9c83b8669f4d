import type { Node } from "web-tree-sitter";
import { as, from, onward, type Row } from "~/refactor/keys/site";
import { beside, type Migration, type SignatureSite } from "../dialect";
import source from "../sources/signature_integers.go?raw";

/** Adds the two functions that carry a new signature in the integers of an old one, to the node's package. */
export function addIntegerForm({ patch, program }: Migration, node: Node): void {
  const name = /^package (\w+)/m.exec(node.tree.rootNode.text)?.[1] ?? "main";
  const file = name.endsWith("_test") ? "signature_integers_test.go" : "signature_integers.go";
  patch.addFile(beside(program.fileOf(node), file), source.replace("package main", `package ${name}`));
  patch.notes.add(
    "The integers r and s now each carry half of the new signature, in a form that only signature_integers.go reads.",
  );
}

/** What may be done with r and s: anything that keeps them whole, at any length. */
export const INTEGER_MEMBERS: Row<SignatureSite>[] = [
  [
    /^integer\.(Bytes|String|Text)$/,
    (use) => ({ follows: [onward(use.name === "Bytes" ? "output" : "output-text", use.value)] }),
  ],
  [
    /^integer(\.|<.*\.)Set(Bytes|String)$/,
    (use) => {
      const isText = use.name === "SetString";
      const result = { ...as("integer", use.value), path: isText ? ["0"] : [] };
      return { follows: [as("integer", use.object), result, from(isText ? "output-text" : "output", use.argument(0))] };
    },
  ],
  [/^integer<math\/big\.(Int|NewInt)$/, () => ({})],
];
