import path from "node:path";
import type { Node } from "web-tree-sitter";
import { childOfType } from "~/refactor/keys/shapes/shape";
import { type Editing, homeOf } from "../dialect";
import { homeFor, moduleOf } from "../home";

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

/** The file beside which this file's helper goes. Modules share one copy only where an import shows that one sees the other. */
export function javaHomeFor(editing: Editing, node: Node): string {
  const { program, patch, group } = editing;
  const rootOf = (file: string): string =>
    /^(.*?)(^|\/)src\//.exec(file)?.[1] ?? moduleOf(editing, file, "pom.xml", "build.gradle", "build.gradle.kts");
  const [file, home] = [program.fileOf(node), homeOf(editing)];
  const shared = `import ${packageOf(program.workspace.syntax(home))}.${path.posix.basename(home, ".java")}`;
  const seesHome = [...group.sites].some(
    (site) => rootOf(site.file) === rootOf(file) && patch.textOf(site.file).includes(shared),
  );
  return seesHome ? home : homeFor(editing, file, rootOf);
}
