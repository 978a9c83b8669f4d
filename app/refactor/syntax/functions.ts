import path from "node:path";
import type { Node } from "web-tree-sitter";
import { importsOf } from "../editing/imports";
import { relativesOf } from "../flow/classes";
import type { Workspace } from "../workspace";
import { isExternal } from "./modules";
import { CLASSES, FUNCTIONS, IMPORTS, MEMBERS, NAMES } from "./node-types";
import {
  ancestor,
  type Call,
  callNamedBy,
  contains,
  field,
  functionName,
  occurrences,
  ownerOf,
  ownerType,
  parametersOf,
  parts,
  type Site,
} from "./nodes";
import { declaringScope, filesThatSee, isLocal, isSelf, typeOfMethodAround } from "./scopes";
import { variableAt } from "./variables";
import { writeAt } from "./writes";

/** A mention of a function: a call, or the function as a value. */
export interface Reference extends Site {
  call?: Call;
  /** Only the name matches. It counts against safety, and never as proof of another party. */
  guessed: boolean;
}

const CONSTRUCTORS = /^(__init__|constructor)$/;
/** Methods of every platform's collections, strings and streams: a match on such a name alone means nothing. */
const COMMONPLACE =
  /^(get|set|put|add|has|append|push|insert|remove|delete|update|write|read|open|close|join|format|encode|decode|to_?string|equals|contains|hash|key|name|id|run|load|save|new|create|parse|send|post|sum|digest|string|path|next|value|execute(many)?|request|dump|log|info|debug|error|warn)$/i;

const stemOf = (file: string): string => {
  const { name, dir } = path.parse(file);
  return /^(index|__init__|mod)$/.test(name) ? path.basename(dir) : name;
};

function definitionNamedBy(name: Node): Node | undefined {
  let node = name.parent;
  for (let depth = 0; node && depth < 4; depth++, node = node.parent) {
    const value = field(node, "value", "right");
    const candidate = [node, value, value?.firstNamedChild].find((other) => other && FUNCTIONS.has(other.type));
    if (candidate) return functionName(candidate)?.id === name.id ? candidate : undefined;
    if (CLASSES.has(node.type)) {
      const methods = field(node, "name")?.id === name.id ? node.descendantsOfType([...FUNCTIONS]) : [];
      return methods.find((method) => CONSTRUCTORS.test(functionName(method)?.text ?? ""));
    }
  }
  return undefined;
}

function definitionsIn(workspace: Workspace, file: string, name: string): Node[] {
  return workspace.memo(`definitions ${file} ${name}`, () =>
    occurrences(workspace, file, name)
      .flatMap((node) => (callNamedBy(node) ? [] : (definitionNamedBy(node) ?? [])))
      .filter((definition) => field(definition, "body", "value", "accessors") ?? /\.kts?$/.test(file)),
  );
}

/** `shop.covers.upload_to` spells out a Python module, so it is that module's own function and no namesake. */
function namesOtherModule(workspace: Workspace, owner: Node, name: string, definition: Site): boolean {
  const file = `${owner.text.replaceAll(".", "/")}.py`;
  return (
    file !== definition.file &&
    definition.file.endsWith(".py") &&
    new RegExp(`^def ${name}\\(`, "m").test(workspace.text(file) ?? "")
  );
}

/** The files that an import can name: by its relative path, or by its end where it starts with an alias or a package. */
function isModuleOf(module: string, importer: string, file: string): boolean {
  const target = file.replace(/(\/(index|__init__))?\.\w+$/, "");
  const spelled = importer.endsWith(".py")
    ? module.replace(/^\.+|\./g, (dots, at) => (at > 0 ? "/" : `./${"../".repeat(dots.length - 1)}`))
    : module.replace(/(\/index)?(\.[cm]?[jt]sx?)?$/, "");
  if (spelled.startsWith("."))
    return path.posix.join(path.posix.dirname(importer), spelled).replace(/\/$/, "") === target;
  return spelled.includes("/") && `/${target}`.endsWith(`/${spelled.replace(/^[@~]\/|^[@~]/, "")}`);
}

/** Whether the name is imported from another file, which defines it itself. */
function isImportedElsewhere(workspace: Workspace, use: Site, module: string, definition: Site): boolean {
  if (!/\.(py|[cm]?[jt]sx?)$/.test(use.file) || isModuleOf(module, use.file, definition.file)) return false;
  const name = use.node.text;
  return filesDefining(workspace, name, workspace.language(use.file) ?? "").some(
    (file) =>
      isModuleOf(module, use.file, file) &&
      definitionsIn(workspace, file, name).some((other) => !ownerType(other) && !ancestor(other, FUNCTIONS)),
  );
}

/** Whether a name may mean this function: `undefined` for no, and otherwise whether that is only a guess. */
function guessAbout(workspace: Workspace, use: Site, definition: Site): boolean | undefined {
  const name = use.node.text;
  const owner = ownerOf(use.node);
  const type = CONSTRUCTORS.test(functionName(definition.node)?.text ?? "") ? undefined : ownerType(definition.node);
  const isHome = use.file === definition.file;
  const text = workspace.text(use.file) ?? "";
  const imports = importsOf(workspace, use.file);
  const imported = imports.find(({ local }) => local === (owner?.text.split(".")[0] ?? name));
  if (imported && isExternal(workspace, imported.module)) return undefined;
  const language = workspace.language(use.file) ?? "";
  const needsImport = /^(python|javascript|typescript|go|rust)$/.test(language);
  const sharesFolder = path.dirname(use.file) === path.dirname(definition.file);

  if (!owner) {
    if (isLocal(workspace, use) && !isHome) return undefined;
    if (type && needsImport) return undefined;
    if (isHome) return false;
    if (definitionsIn(workspace, use.file, name).length > 0) return undefined;
    if (imported && isImportedElsewhere(workspace, use, imported.module, definition)) return undefined;
    if (language === "go") return sharesFolder ? false : undefined;
    if (needsImport && !imported && !/import \*|::\*|require\(|import\(/.test(text) && language !== "javascript")
      return undefined;
    return type ? !text.includes(type) : needsImport && !imported;
  }
  // A base class calls the method that a subclass overrides.
  if (isSelf(owner) && type && relativesOf(workspace, language, type).has(typeOfMethodAround(use.node) ?? ""))
    return false;
  if (isSelf(owner) && !isHome && definitionsIn(workspace, use.file, name).length > 0 && !text.includes(type ?? "\0"))
    return undefined;
  if (isSelf(owner) && (isHome || (language === "go" && sharesFolder)))
    return type || language !== "go" ? false : undefined;
  if (!type) {
    if (
      imported?.module.split(".")[0] === owner.text.split(".")[0] &&
      namesOtherModule(workspace, owner, name, definition)
    )
      return undefined;
    if (imported)
      return language === "go" && !imported.module.endsWith(path.basename(path.dirname(definition.file)))
        ? undefined
        : false;
    return language === "go" || (COMMONPLACE.test(name) && !owner.text.includes(stemOf(definition.file)))
      ? undefined
      : !text.includes(stemOf(definition.file));
  }
  if (owner.text === type) return false;
  if (!COMMONPLACE.test(name)) return false;
  const variable =
    NAMES.has(owner.type) || !owner.text.includes("(") ? variableAt(workspace, { ...use, node: owner }) : undefined;
  const declared = [
    owner,
    ...(variable?.writes ?? []).map(({ holder }) =>
      holder.type === "variable_declarator" ? (holder.parent ?? holder) : holder,
    ),
  ];
  return !declared.some((node) => node.text.includes(type));
}

function fits(call: Call | undefined, definition: Site): boolean {
  // Only these languages overload by the number of arguments, with no defaults to make up the difference.
  if (!call || !definition.file.endsWith(".java")) return true;
  return (
    parametersOf(definition.node).length === call.args.length ||
    definition.node.descendantsOfType("spread_parameter").length > 0
  );
}

/** The names under which other files import the function. */
function aliasesOf(workspace: Workspace, definition: Site, name: string): Site[] {
  const language = workspace.language(definition.file) ?? "";
  const stem = stemOf(definition.file);
  const isDefault =
    new RegExp(`(export default|module\\.exports =) *(async )?(function )?${name}\\b`).test(
      workspace.text(definition.file) ?? "",
    ) ||
    name === "exports" ||
    name === "";
  return workspace.filesMentioning(isDefault ? stem : name, language).flatMap((file) => {
    if (!isDefault && !new RegExp(`\\b${name}( as |: ?)\\w`).test(workspace.text(file) ?? "")) return [];
    return importsOf(workspace, file)
      .filter(
        (item) =>
          item.alias &&
          item.alias !== name &&
          (item.name ? item.name === name : isDefault && stemOf(item.module) === stem),
      )
      .flatMap(({ alias = "" }) => occurrences(workspace, file, alias).map((node) => ({ file, node })));
  });
}

/** Naming a function in an import, an export or a prototype does not use it. */
function isPlumbing(site: Site): boolean {
  const { node } = site;
  if (ancestor(node, IMPORTS) || definitionNamedBy(node) || writeAt(site)) return true;
  if (
    /^(export_|function_declarator|method_elem|(abstract_)?method_signature|method_declaration|function_signature|property_signature|type_query)/.test(
      node.parent?.type ?? "",
    )
  )
    return true;
  const statement = ancestor(node, new Set(["expression_statement"]));
  return /^(module\.)?exports\b/.test(statement?.text ?? "") && !callNamedBy(node) && !ancestor(node, FUNCTIONS);
}

/** Whether a local of the same name, in a scope that does not hold the inner function, hides it. */
function isShadowed(workspace: Workspace, use: Site, definition: Node): boolean {
  const scope = declaringScope(workspace, use, use.node.text);
  return scope !== undefined && !contains(scope, definition);
}

export function referencesTo(workspace: Workspace, definition: Site): Reference[] {
  return workspace.memo(`references ${definition.file} ${definition.node.id}`, () => {
    const own = functionName(definition.node)?.text ?? "";
    const name = CONSTRUCTORS.test(own) ? (ownerType(definition.node) ?? own) : own;
    // `module.exports = function` has no name but the one that each importer gives it.
    const files = name && name !== "exports" ? filesThatSee(workspace, definition.file, name, definition.node) : [];
    const direct = files.flatMap((file) =>
      occurrences(workspace, file, name).flatMap((node) => {
        const guessed = guessAbout(workspace, { file, node }, definition);
        const isVariable =
          !callNamedBy(node) &&
          !ownerOf(node) &&
          isLocal(workspace, { file, node }) &&
          (!ancestor(definition.node, FUNCTIONS) || isShadowed(workspace, { file, node }, definition.node));
        const isLabel =
          /^(pair|keyword_argument)$/.test(node.parent?.type ?? "") && node.parent?.firstNamedChild?.id === node.id;
        return guessed === undefined || isVariable || isLabel ? [] : [{ file, node, guessed }];
      }),
    );
    return [...direct, ...aliasesOf(workspace, definition, name).map((site) => ({ ...site, guessed: false }))]
      .filter((site) => !isPlumbing(site))
      .map((site) => ({ ...site, call: callNamedBy(site.node) }))
      .filter(({ call }) => fits(call, definition));
  });
}

/** The functions in this folder that a call surely may run. Several where it is overloaded or overridden. */
export function calleesOf(workspace: Workspace, file: string, call: Call): Site[] {
  return workspace.memo(`callees ${file} ${call.node.id}`, () => findCallees(workspace, file, call));
}

/** The functions of the same file that `name`, `this.name` or `this::name` stands for. */
export function ownFunctionsAt(workspace: Workspace, { file, node }: Site): Node[] {
  const [owner, name] = MEMBERS.has(node.type) ? parts(node) : [undefined, node];
  const isOwn = owner ? isSelf(owner) : NAMES.has(node.type) && !isLocal(workspace, { file, node });
  return name && isOwn ? definitionsIn(workspace, file, name.text) : [];
}

/** The files with a line that looks like the function's definition. */
function filesDefining(workspace: Workspace, name: string, language: string): readonly string[] {
  return workspace.memo(`defining ${language} ${name}`, () => {
    const word = name.replace(/\W/g, "\\$&");
    const isDefined = new RegExp(
      `(\\b(def|func|fn|function|class|fun)\\b.*|[\\w>\\]*&][ *&]+(\\w+::)?|^[ \\t]*)(?<!\\b(return|new|await|else) )\\b${word}\\b\\s*[(<:={[]|(exports|prototype)\\.${word}\\b`,
      "m",
    );
    return workspace.filesMentioning(name, language).filter((file) => {
      const text = workspace.text(file) ?? "";
      for (let at = text.indexOf(name); at >= 0;) {
        const end = text.indexOf("\n", at) + 1 || text.length + 1;
        const line = text.slice(text.lastIndexOf("\n", at) + 1, end - 1);
        if (line.length < 400 && isDefined.test(line)) return true;
        at = text.indexOf(name, end);
      }
      return false;
    });
  });
}

function findCallees(workspace: Workspace, file: string, call: Call): Site[] {
  const name = occurrences(workspace, file, call.name).find((node) => callNamedBy(node)?.node.id === call.node.id);
  if (!name) return [];
  const files = filesDefining(workspace, call.name, workspace.language(file) ?? "");
  const text = workspace.text(file) ?? "";
  // A commonplace name is defined all over, and only a file that this one names could be meant.
  const near = files.filter(
    (other) => other === file || (!COMMONPLACE.test(call.name) && files.length < 30) || text.includes(stemOf(other)),
  );
  return near.flatMap((other) =>
    definitionsIn(workspace, other, call.name)
      .map((node) => ({ file: other, node }))
      .filter((definition) => filesThatSee(workspace, other, call.name, definition.node).includes(file))
      .filter(
        (definition) => guessAbout(workspace, { file, node: name }, definition) === false && fits(call, definition),
      ),
  );
}
