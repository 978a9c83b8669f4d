import type { Node } from "web-tree-sitter";
import { childOfType } from "~/refactor/keys/shapes/shape";
import type { Editing } from "../dialect";

export function imported({ patch, program }: Editing, node: Node, module: string): string {
  patch.imports.push({ file: program.fileOf(node), module });
  return module.slice(module.lastIndexOf(".") + 1);
}

export const packageOf = (root: Node | undefined): string =>
  childOfType(root, /^package_decl/)?.lastNamedChild?.text ?? "";
