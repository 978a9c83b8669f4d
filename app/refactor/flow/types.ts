import type { Node } from "web-tree-sitter";
import { importsOf } from "../editing/imports";
import { CLASSES, FUNCTIONS, MEMBERS, NAMES } from "../syntax/node-types";
import { ancestor, callOf, field, isBlank, keyOf, lastName, ownerType, parts, type Site } from "../syntax/nodes";
import { writesInFile } from "../syntax/fields";
import { isLocal, isSelf } from "../syntax/scopes";
import { variableAt } from "../syntax/variables";
import type { Write } from "../syntax/writes";
import type { Workspace } from "../workspace";
import { declaredTypes } from "./classes";

/** These say nothing about the class. */
const VAGUE = /^([A-Z]\d?|T[A-Z]\w*|[Aa]ny|[Oo]bject|Self|var|auto|dynamic|unknown|interface|void)$/;
const HOLDERS =
  /\b(Optional|Option|Arc|Rc|Box|RefCell|Mutex|RwLock|Readonly|(std::)?(unique|shared|weak)_ptr|Q(Shared|Scoped)?Pointer|None|null|undefined|const|mut|dyn|impl|struct)\b|'\w+\b(?!')/g;

function nameOfType(type: Node | undefined): string | undefined {
  const names = type?.text
    .replace(HOLDERS, "")
    .replace(/\w+(\.|::)/g, "")
    .match(/\w+/g);
  return names?.length === 1 && !VAGUE.test(names[0]) ? names[0] : undefined;
}

/** The class whose method, or whose body, a node is in. */
export function classAround(node: Node): string | undefined {
  for (let parent = node.parent; parent; parent = parent.parent) {
    if (CLASSES.has(parent.type))
      return lastName(field(parent, "name", "type")?.text.replace(/<.*/s, "") ?? "") || undefined;
    const type = FUNCTIONS.has(parent.type) ? ownerType(parent) : undefined;
    if (type) return type;
  }
  return undefined;
}

/** The type that a constructor call or a struct literal makes. */
export function typeMadeBy(workspace: Workspace, { file, node }: Site): string | undefined {
  if (/^(composite_literal|struct_expression)$/.test(node.type))
    return node.text.startsWith("Self") ? classAround(node) : nameOfType(field(node, "type", "name"));
  const call = callOf(node);
  if (!call) return undefined;
  if (/^(new_expression|object_creation_expression)$/.test(node.type)) return call.name;
  const types = declaredTypes(workspace, workspace.language(file) ?? "");
  const made = /^(new|default)$/.test(call.name) ? call.receiver?.text : call.name.replace(/^[nN]ew(?=[A-Z])/, "");
  return made && types.has(made) ? made : undefined;
}

function typeOfWrite(workspace: Workspace, { file, holder, value, iterates }: Write): string | undefined {
  const declaration = /declarator$/.test(holder.type) && !field(holder, "type") ? (holder.parent ?? holder) : holder;
  const declared = nameOfType(field(declaration, "type"));
  return declared ?? (value && !iterates ? typeOf(workspace, { file, node: value }) : undefined);
}

function findType(workspace: Workspace, site: Site): string | undefined {
  const { file, node } = site;
  if (isSelf(node)) return classAround(node);
  if (/^(parenthesized|unary|reference|pointer|non_null|try|await)_expression$/.test(node.type)) {
    const inner = parts(node).at(-1);
    return inner && typeOf(workspace, { file, node: inner });
  }
  const isOwnField = MEMBERS.has(node.type) && isSelf(parts(node)[0] ?? node);
  if (!NAMES.has(node.type) && !isOwnField) return typeMadeBy(workspace, site);
  const isShadowed = !isOwnField && isLocal(workspace, site);
  if (!isShadowed && declaredTypes(workspace, workspace.language(file) ?? "").has(node.text)) return node.text;
  // Only a field of this class is looked up, since that needs no other file.
  if (!isShadowed && !ancestor(node, CLASSES) && !isOwnField) return undefined;
  const variable = variableAt(workspace, site);
  const writes =
    variable &&
    writesInFile(workspace, variable, file).filter(
      (write) => isShadowed || classAround(write.node) === classAround(node),
    );
  const declaration = /\.(py|[cm]?jsx?)$/.test(file) ? undefined : writes?.find(({ declares }) => declares);
  const declared = declaration && typeOfWrite(workspace, declaration);
  if (declared) return declared;
  const types = new Set(
    writes?.filter(({ value }) => !value || !isBlank(value)).map((write) => typeOfWrite(workspace, write)),
  );
  return types.size === 1 ? [...types][0] : undefined;
}

/** The name of an expression's type, where a declaration or a constructor shows it. */
export function typeOf(workspace: Workspace, site: Site): string | undefined {
  const known = workspace.memo("types of expressions", () => new Map<string, string | undefined>());
  const key = keyOf(site);
  if (!known.has(key)) {
    // `node = node.next` asks for its own type.
    known.set(key, undefined);
    known.set(key, findType(workspace, site));
  }
  return known.get(key);
}

/** Whether a name stands for an imported package, whose members are no object's. */
export function isPackage(workspace: Workspace, site: Site): boolean {
  const { file, node } = site;
  if (!NAMES.has(node.type) || !/\.(py|go)$/.test(file)) return false;
  const imported = importsOf(workspace, file).find(({ local }) => local === node.text);
  return imported !== undefined && !imported.name && !isLocal(workspace, site);
}
