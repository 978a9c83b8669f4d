// The variable that a name stands for.
import path from "node:path";
import { importsOf } from "../editing/imports";
import type { Workspace } from "../workspace";
import { fieldNamed, writesInFile } from "./fields";
import { isFromLibrary } from "./modules";
import { CLASSES, FUNCTIONS, IMPORTS, MEMBERS, NAMES } from "./node-types";
import { ancestor, callNamedBy, contains, occurrences, ownerOf, parts, type Site } from "./nodes";
import { declaringScope, filesThatSee, isBare, isLocal, isSelf, typeOfMethodAround, wholeUse } from "./scopes";
import { type Write, writeAt } from "./writes";

export interface Variable {
  name: string;
  kind: "local" | "field" | "global";
  reads: (Site & { guessed?: boolean })[];
  writes: Write[];
}

function collect(name: string, kind: Variable["kind"], sites: Variable["reads"]): Variable {
  const variable: Variable = { name, kind, reads: [], writes: [] };
  for (const site of sites) {
    const write = writeAt(site);
    if (write) variable.writes.push(write);
    else variable.reads.push(site);
  }
  return variable;
}

function globalNamed(workspace: Workspace, origin: Site, name: string): Variable {
  const own = occurrences(workspace, origin.file, name);
  const declaration = own.find(
    (node) => writeAt({ ...origin, node })?.declares && !isLocal(workspace, { ...origin, node }),
  );
  const stem = path.parse(origin.file).name;
  const needsImport = /^(python|javascript|typescript)$/.test(workspace.language(origin.file) ?? "");
  const atTopLevel = new RegExp(`^((export|const|let|var) )*${name.replace(/\W/g, "\\$&")} *[:=;]`, "m");
  const isDeclared =
    needsImport &&
    !declaration &&
    workspace.memo(`top level ${workspace.language(origin.file)} ${name}`, () =>
      workspace
        .filesMentioning(name, workspace.language(origin.file) ?? "")
        .some((file) => atTopLevel.test(workspace.text(file) ?? "")),
    );
  const hasOwn = (file: string, text: string): boolean =>
    atTopLevel.test(text) &&
    (file.endsWith(".py") || new RegExp(`^(export )?(const|let) ${name.replace(/\W/g, "\\$&")}\\b`, "m").test(text)) &&
    !importsOf(workspace, file).some(({ local }) => local === name);
  const isLibrarys = needsImport && isFromLibrary(workspace, origin.file, name);
  const sites = (isLibrarys ? [origin.file] : filesThatSee(workspace, origin.file, name, declaration)).flatMap(
    (file) => {
      const isHome = file === origin.file;
      const text = workspace.text(file) ?? "";
      const isSamePackage = file.endsWith(".go") && path.dirname(file) === path.dirname(origin.file);
      if (!isHome && needsImport && !declaration && !isDeclared) return [];
      if (!isHome && needsImport && declaration && !text.includes(stem) && !/^(index|__init__)$/.test(stem)) return [];
      // A module that declares the name itself reaches this variable only as a member of its module.
      const isAnothers =
        !isHome && needsImport && (isFromLibrary(workspace, file, name) || (declaration && hasOwn(file, text)));
      return occurrences(workspace, file, name).flatMap((node) => {
        if (isAnothers && !ownerOf(node)) return [];
        const scope = ownerOf(node) ? undefined : declaringScope(workspace, { file, node }, name);
        if (ancestor(node, IMPORTS) || node.parent?.type === "global_statement" || scope?.parent) return [];
        if (ownerOf(node) ? isHome : !isBare(node)) return [];
        return [{ file, node: wholeUse(node), guessed: !isHome && !text.includes(stem) && !isSamePackage }];
      });
    },
  );
  return collect(name, "global", sites);
}

/** A C++ method is defined outside its class, whose fields are declared in this file or in its header. */
function isMemberName(workspace: Workspace, { file, node }: Site): boolean {
  const homes = [file, ...[".h", ".hpp", ".hh"].map((ending) => file.replace(/\.\w+$/, ending))];
  return homes.some((home) =>
    occurrences(workspace, home, node.text).some(
      (use) => use.type === "field_identifier" && writeAt({ file: home, node: use })?.declares,
    ),
  );
}

/** The variable or field that a name, or `object.name`, stands for. */
export function variableAt(workspace: Workspace, site: Site): Variable | undefined {
  const { file, node } = site;
  if (MEMBERS.has(node.type)) {
    const name = parts(node).at(-1)?.text.replace(/^\./, "") ?? "";
    return workspace.memo(`field ${file} ${name}`, () => fieldNamed(workspace, site, name));
  }
  if (!NAMES.has(node.type)) return undefined;
  const name = node.text;
  const scope = declaringScope(workspace, site, name);
  // In Java such a name is a class.
  if (!scope && file.endsWith(".java") && /^[A-Z]\w*[a-z]/.test(name)) return undefined;
  // Rust's statics are in capitals, so any other name is a module, a type or a function.
  if (!scope && file.endsWith(".rs") && node.type === "identifier" && /[a-z]/.test(name)) return undefined;
  const isField = scope
    ? CLASSES.has(scope.type)
    : node.type === "property_identifier" ||
      (typeOfMethodAround(node) !== undefined && /\.(cc|cpp|cxx)$/.test(file) && isMemberName(workspace, site)) ||
      (ancestor(node, CLASSES) && !/\.(py|[cm]?[jt]sx?|rs)$/.test(file));
  if (isField) return workspace.memo(`field ${file} ${name}`, () => fieldNamed(workspace, site, name));
  if (!scope?.parent) return workspace.memo(`global ${file} ${name}`, () => globalNamed(workspace, site, name));
  return workspace.memo(`local ${file} ${scope.id} ${name}`, () => {
    const uses = occurrences(workspace, file, name).filter(
      (use) =>
        contains(scope, use) && isBare(use) && declaringScope(workspace, { file, node: use }, name)?.id === scope.id,
    );
    return collect(
      name,
      "local",
      uses.map((use) => ({ file, node: use })),
    );
  });
}

/** An expression's text, followed by that of the values which its names were given, `depth` steps back. */
export function textWithSources(workspace: Workspace, site: Site, depth: number): string {
  const text = site.node.text.slice(0, 400);
  if (depth === 0) return text;
  const names = [site.node, ...site.node.descendantsOfType([...NAMES])].filter(
    (node) => NAMES.has(node.type) && !callNamedBy(node),
  );
  const sources = [...new Map(names.map((name) => [name.text, name])).values()].slice(0, 8).flatMap((name) => {
    const owner = ownerOf(name);
    if (owner ? !isSelf(owner) : !isBare(name) || isSelf(name)) return [];
    const variable = variableAt(workspace, { file: site.file, node: wholeUse(name) });
    const writes = !variable
      ? []
      : variable.kind === "global"
        ? variable.writes
        : writesInFile(workspace, variable, site.file);
    return writes
      .slice(0, 3)
      .flatMap(({ file, value }) =>
        value && !FUNCTIONS.has(value.type) && !contains(value, name)
          ? [textWithSources(workspace, { file, node: value }, depth - 1)]
          : [],
      );
  });
  return [text, ...sources].join("\n");
}
