import type { Node } from "web-tree-sitter";
import { childOfType } from "~/refactor/keys/shapes/shape";
import type { Editing } from "../dialect";

export function imported({ patch, program }: Editing, node: Node, module: string): string {
  patch.imports.push({ file: program.fileOf(node), module });
  return module.slice(module.lastIndexOf(".") + 1);
}

export const packageOf = (root: Node | undefined): string =>
  childOfType(root, /^package_decl/)?.lastNamedChild?.text ?? "";

/** Writes code for a new file, and gives the import lines that it needs in the place of adding them to an old file. */
export function withOwnImports({ patch }: Editing, write: () => string): { text: string; imports: string } {
  const known = patch.imports.length;
  const text = write();
  return {
    text,
    imports: [...new Set(patch.imports.splice(known).map(({ module }) => `import ${module};\n`))].join(""),
  };
}
