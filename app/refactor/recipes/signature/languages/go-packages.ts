import path from "node:path";
import type { Node } from "web-tree-sitter";
import { Unsupported } from "~/refactor/keys/code-patch";
import type { Migration } from "../dialect";
import byteKeys from "../sources/mldsa65.go?raw";
import { homeFor, moduleOf } from "../home";
import { compositeSource } from "../target";

/** Ed25519's keys are byte slices, and code treats them so. A small package keeps that true of the new keys. */
export const hasByteKeys = ({ isHybrid, group }: Migration): boolean =>
  isHybrid || [...group.sites].some(({ family }) => family === "ed25519");

function imported({ patch, program }: Migration, node: Node, module: string): string {
  patch.imports.push({ file: program.fileOf(node), module });
  return path.posix.basename(module);
}

/** Imports the package that has the new key types, and gives its name. */
export function keysAt(migration: Migration, node: Node): string {
  const { patch, program, target, isHybrid } = migration;
  if (!hasByteKeys(migration)) return imported(migration, node, "crypto/mldsa");
  const rootOf = (file: string): string => moduleOf(migration, file, "go.mod");
  const root = rootOf(homeFor(migration, program.fileOf(node), rootOf));
  const module = /^module\s+"?([^\s"]+)/m.exec(program.workspace.text(path.posix.join(root, "go.mod")) ?? "")?.[1];
  if (!module) throw new Unsupported(node, "needs a helper package, and there is no go.mod to import one by");
  const name = isHybrid ? "composite" : `mldsa${target.set}`;
  const source = isHybrid ? compositeSource("go", target) : byteKeys.replaceAll("65", target.set);
  patch.addFile(path.posix.join(root, "pqc", name, `${name}.go`), source);
  return imported(migration, node, `${module}/pqc/${name}`);
}

/** The package that reads and writes the new keys. */
export const codecAt = (migration: Migration, node: Node): string =>
  hasByteKeys(migration) ? keysAt(migration, node) : imported(migration, node, "crypto/x509");

/**
 * Stands in for a PKCS #1 or SEC 1 function, whose results differ in number or type from the general one's.
 * It is added once to each package.
 */
export function adapterAt(migration: Migration, node: Node, action: "Parse" | "Marshal", half: string): string {
  const { patch, program, group } = migration;
  const name = `${action.toLowerCase()}PostQuantum${half}Key`;
  const folder = path.posix.dirname(program.fileOf(node));
  const packageOf = (inner: Node): string | undefined => /^package (\w+)/m.exec(inner.tree.rootNode.text)?.[1];
  const isOwn = (file: string): boolean => path.posix.dirname(file) === folder;
  if (program.workspace.filesMentioning(`func ${name}(`, "go").some(isOwn)) return name;
  const neighbours = [...group.sites].filter((site) => isOwn(site.file) && packageOf(site.node) === packageOf(node));
  const home = neighbours.find(({ file }) => !file.endsWith("_test.go"))?.node ?? neighbours[0]?.node ?? node;
  const type = `${hasByteKeys(migration) ? "" : "*"}${keysAt(migration, home)}.${half}Key`;
  const general = `${codecAt(migration, home)}.${action}${half === "Private" ? "PKCS8" : "PKIX"}${half}Key`;
  const lines =
    action === "Marshal"
      ? [
          `func ${name}(key ${type}) []byte {`,
          `\tder, err := ${general}(key)`,
          "\tif err != nil {",
          "\t\tpanic(err) // Only a malformed key fails.",
          "\t}",
          "\treturn der",
          "}",
        ]
      : [
          `func ${name}(der []byte) (${type}, error) {`,
          `\tparsed, err := ${general}(der)`,
          "\tif err != nil {",
          "\t\treturn nil, err",
          "\t}",
          `\tkey, ok := parsed.(${type})`,
          "\tif !ok {",
          `\t\treturn nil, ${imported(migration, home, "fmt")}.Errorf("expected an ${migration.target.name} key, but got %T", parsed)`,
          "\t}",
          "\treturn key, nil",
          "}",
        ];
  patch.append(program.fileOf(home), `func ${name}(`, lines);
  return name;
}
