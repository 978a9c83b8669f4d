import type { Node } from "web-tree-sitter";
import { type ImportDialect, type Imported, lineAfter, lineAmong, lineAtTop, lineBefore } from "./dialect";

const statementsOf = (imports: Imported[]): Node[] => imports.map(({ statement }) => statement);

export const javaImports: ImportDialect = {
  list: (root) =>
    root.descendantsOfType("import_declaration").map((statement) => {
      const module = statement.text.replace(/^import\s+(static\s+)?|[\s;]/g, "");
      return { module, local: /\.(\w+)$/.exec(module)?.[1], node: statement, statement };
    }),
  add(file, { module }, existing) {
    const line = `import ${module};`;
    const alike = statementsOf(existing).filter(
      (node) => node.text.startsWith("import static") === module.startsWith("static "),
    );
    return lineAmong(file, alike, line) ?? lineAtTop(file, line, (node) => /^(package|import)_/.test(node.type));
  },
};

export const goImports: ImportDialect = {
  list: (root) =>
    root.descendantsOfType("import_spec").map((node) => {
      const module = node.childForFieldName("path")?.text.slice(1, -1) ?? "";
      const alias = node.childForFieldName("name")?.text;
      const local = alias ?? /([^/]+?)([./]v\d+)?$/.exec(module)?.[1];
      const statement = node.parent?.type === "import_declaration" ? node.parent : node;
      return { module, alias, local: local === "_" || local === "." ? undefined : local, node, statement };
    }),
  add(file, { module, alias }, existing) {
    const spec = `${alias ? `${alias} ` : ""}"${module}"`;
    const isStandard = (path: string): boolean => !path.split("/")[0]?.includes(".");
    const grouped = existing.filter(({ statement }) => statement.type === "import_spec");
    const onOneLine = grouped.find(({ node }) => node.parent?.text.includes("\n") === false)?.node.startIndex;
    if (onOneLine !== undefined) return { file: file.path, start: onOneLine, end: onOneLine, text: `${spec}; ` };
    const alike = grouped.filter((other) => isStandard(other.module) === isStandard(module));
    const next = alike.find((other) => other.module > module);
    if (next) return lineBefore(file, next.node, spec);
    const last = alike.at(-1) ?? grouped.at(-1);
    if (last) return lineAfter(file, last.node, spec, alike.length > 0 ? "" : "\n");
    const line = `import ${spec}`;
    const single = existing.at(-1)?.statement;
    return single ? lineAfter(file, single, line) : lineAtTop(file, line, (node) => node.type === "package_clause");
  },
};

/** An include inside `#if` may not be compiled, so only those at the top level or in the header guard count. */
function isUnconditional(include: Node): boolean {
  const parent = include.parent;
  if (parent?.type === "translation_unit") return true;
  return parent?.parent?.type === "translation_unit" && /^#\s*ifndef\s+(\w+)\s+#\s*define\s+\1\b/.test(parent.text);
}

export const cImports: ImportDialect = {
  list: (root) =>
    root
      .descendantsOfType("preproc_include")
      .filter(isUnconditional)
      .map((statement) => ({ module: statement.childForFieldName("path")?.text ?? "", node: statement, statement })),
  add(file, { module }, existing) {
    const line = `#include ${module}`;
    const firstCode = file.root.descendantsOfType(["function_definition", "declaration"])[0]?.startIndex ?? Infinity;
    const header = existing.filter(({ statement }) => statement.startIndex < firstCode);
    const folder = module.slice(0, module.indexOf("/") + 1) || module.slice(0, 1);
    const last = header.findLast((other) => other.module.startsWith(folder)) ?? header.at(-1);
    return last ? lineAfter(file, last.statement, line) : lineAtTop(file, line, (node) => node.type === "preproc_call");
  },
};

export const csharpImports: ImportDialect = {
  list: (root) =>
    root.descendantsOfType("using_directive").map((statement) => ({
      module: statement.text.replace(/^(global\s+)?using\s+|[\s;]/g, ""),
      node: statement,
      statement,
    })),
  add(file, { module }, existing) {
    const line = `using ${module};`;
    const plain = existing.filter(({ statement }) => /^using\s+[\w.]+\s*;/.test(statement.text));
    const next = plain.find((other) => other.module > module);
    const last = (plain.at(-1) ?? existing.at(-1))?.statement;
    if (next) return lineBefore(file, next.statement, line);
    return last ? lineAfter(file, last, line) : lineAtTop(file, line, (node) => node.type === "extern_alias_directive");
  },
};

function listUse(node: Node, prefix: string[], statement: Node): Imported[] {
  const path = node.childForFieldName("path")?.text.split("::") ?? [];
  if (node.type === "scoped_use_list" || node.type === "use_list") {
    const items = (node.childForFieldName("list") ?? node).namedChildren;
    return items.flatMap((item) => listUse(item, [...prefix, ...path], statement));
  }
  const alias = node.childForFieldName("alias")?.text;
  const parts = [...prefix, ...(alias ? path : node.text.split("::"))].filter((part) => part !== "self");
  const name = parts.pop();
  const isReexport = statement.text.startsWith("pub");
  const local = name === "*" || isReexport ? undefined : (alias ?? name);
  return [{ module: parts.join("::"), name, alias, local, node, statement }];
}

export const rustImports: ImportDialect = {
  list: (root) =>
    root.descendantsOfType("use_declaration").flatMap((statement) => {
      const argument = statement.childForFieldName("argument");
      return argument ? listUse(argument, [], statement) : [];
    }),
  add(file, { module, name, alias }, existing) {
    const line = `use ${name ? `${module}::${name}` : module}${alias ? ` as ${alias}` : ""};`;
    // A line put ahead of a `use` that has an attribute would take the attribute.
    const topLevel = statementsOf(existing).filter(
      (node) => node.parent?.type === "source_file" && node.previousNamedSibling?.type !== "attribute_item",
    );
    const isPreamble = (node: Node): boolean => node.type === "inner_attribute_item";
    return lineAmong(file, topLevel, line) ?? lineAtTop(file, line, isPreamble);
  },
};
