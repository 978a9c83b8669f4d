// Where a name gets its value.
import type { Node } from "web-tree-sitter";
import { type Binder, BINDERS, FUNCTIONS, NAMES, PATTERNS } from "./node-types";
import { ancestor, contains, field, parametersOf, parts, type Site } from "./nodes";

/** A place where a name gets a value, or is declared without one. */
export interface Write extends Site {
  /** The assignment, declaration or parameter. */
  holder: Node;
  value?: Node;
  declares: boolean;
  iterates?: boolean;
  guessed?: boolean;
  parameter?: { definition: Node; index: number };
}

export function binderOf(node: Node): Binder | undefined {
  return Object.hasOwn(BINDERS, node.type) ? BINDERS[node.type] : undefined;
}

export function targetsOf(holder: Node): Node[] {
  return binderOf(holder)?.targets.flatMap((name) => holder.childrenForFieldName(name)) ?? [];
}

export function assignedValue(holder: Node): Node | undefined {
  if (holder.type === "as_pattern") return holder.firstNamedChild ?? undefined;
  if (holder.type === "match_arm") return field(holder.parent?.parent ?? holder, "value");
  const value = field(holder, "value", "right", "default_value");
  return value ?? (holder.children.some(({ type }) => type === "=") ? parts(holder).at(-1) : undefined);
}

function parameterWrite({ file, node }: Site): Write | undefined {
  const definition = ancestor(node, FUNCTIONS);
  const body = definition && field(definition, "body");
  if (!definition || (body && node.startIndex >= body.startIndex)) return undefined;
  const index = parametersOf(definition).findIndex((parameter) => contains(parameter, node));
  const isReceiver = ["receiver", "result"].some((name) =>
    contains(field(definition, name) ?? definition.firstChild ?? definition, node),
  );
  if (index < 0 && !(isReceiver && node.parent?.type === "parameter_declaration" && node.type === "identifier"))
    return undefined;
  let holder = node;
  while (holder.parent && /declarator|parameter$|parameter_declaration/.test(holder.parent.type))
    holder = holder.parent;
  return { file, node, holder, declares: true, parameter: { definition, index } };
}

/** The entry of a struct literal whose field this name is. */
export function structEntry(name: Node): Node | undefined {
  const key = name.parent?.type === "literal_element" ? name.parent : name;
  const entry = key.parent;
  if (!entry || !/^(keyed_element|field_initializer)$/.test(entry.type) || entry.firstNamedChild?.id !== key.id)
    return undefined;
  return entry.parent?.parent?.text.startsWith("map[") ? undefined : entry;
}

/** Inside a function, C++'s `File file(path);` makes an object, though it parses as a prototype. */
export function isConstruction(node: Node | null | undefined): boolean {
  return node?.type === "function_declarator" && node.parent?.parent?.type === "compound_statement";
}

/** How this name, or `object.name`, is written to. Undefined where it is read. */
export function writeAt(site: Site): Write | undefined {
  const entry = structEntry(site.node);
  if (entry)
    return {
      ...site,
      holder: entry,
      value: /^(literal_element|argument_list)$/.test(entry.lastNamedChild?.type ?? "")
        ? parts(entry.lastNamedChild ?? entry)[0]
        : parts(entry).at(-1),
      declares: false,
    };
  const built = site.node.parent;
  if (built?.parent && isConstruction(built) && built.firstNamedChild?.id === site.node.id)
    return { ...site, holder: built.parent, declares: true, value: field(built, "parameters") };
  let target = site.node;
  while (
    target.parent &&
    PATTERNS.has(target.parent.type) &&
    field(target.parent, "size", "key", "type", "right", "condition")?.id !== target.id
  ) {
    target = target.parent;
  }
  const holder = target.parent;
  const binder = holder && binderOf(holder);
  if (!holder || !binder || !targetsOf(holder).some(({ id }) => id === target.id)) return parameterWrite(site);
  let value = assignedValue(holder);
  if (value?.type === "expression_list") {
    const values = parts(value);
    const names = target.id === site.node.id ? targetsOf(holder) : parts(target);
    value = values[names.findIndex((name) => contains(name, site.node))] ?? values[0];
  }
  const isShared = (): boolean =>
    new RegExp(`\\b(global|nonlocal) [\\w, ]*\\b${site.node.text}\\b`).test(ancestor(holder, FUNCTIONS)?.text ?? "");
  const isName = NAMES.has(site.node.type);
  const declares =
    binder.declares === "first" || site.node.type === "variable_name" ? isName && !isShared() : binder.declares;
  return { ...site, holder, value, declares, iterates: binder.iterates };
}
