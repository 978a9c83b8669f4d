import type { Node } from "web-tree-sitter";
import type { Clue } from "../recipe";
import type { Workspace } from "../workspace";
import { ARGUMENT_LISTS, ARGUMENTS, CALLS, CLASSES, FUNCTIONS, MEMBERS, NAMES, PARAMETER_LISTS } from "./node-types";

/** A node and the file that it is in. */
export interface Site {
  file: string;
  node: Node;
}

export interface Call {
  node: Node;
  /** The last name of the callee: `join`. */
  name: string;
  /** The callee without white space or inner arguments: `os.path.join`, `cache().get`. */
  path: string;
  receiver?: Node;
  args: Node[];
}

export function keyOf({ file, node }: Site): string {
  return `${file}:${node.startIndex}:${node.endIndex}`;
}

export function clueAt({ file, node }: Site, note: string): Clue {
  return { file, line: node.startPosition.row + 1, note };
}

export function placeOf({ file, node }: Site): string {
  return `${file}:${node.startPosition.row + 1}`;
}

/** `getHTTPCache_dir` becomes `get http cache dir`, so that `\b` finds the words in any naming style. */
export function words(text: string): string {
  return text
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3 $2$4")
    .replace(/[^A-Za-z\d]+/g, " ")
    .toLowerCase();
}

export function contains(outer: Pick<Node, "startIndex" | "endIndex">, inner: Node): boolean {
  return outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;
}

export function parts(node: Node): Node[] {
  return node.namedChildren.filter(({ type }) => !type.includes("comment"));
}

export function field(node: Node, ...names: string[]): Node | undefined {
  for (const name of names) {
    const child = node.childForFieldName(name);
    if (child) return child;
  }
  return undefined;
}

export function ancestor(node: Node, types: ReadonlySet<string>): Node | undefined {
  for (let parent = node.parent; parent; parent = parent.parent) if (types.has(parent.type)) return parent;
  return undefined;
}

export function lastName(text: string): string {
  return /([\w$#]+)\W*$/.exec(text.replace(/<[^<>]*(<[^<>]*>[^<>]*)*>$/, "").slice(-200))?.[1] ?? "";
}

function withoutArguments(text: string): string {
  let rest = text.slice(-2000).replace(/\s+/g, "");
  for (let depth = 0; depth < 6; depth++) rest = rest.replace(/\([^()]*\)/g, "\0");
  return rest.replaceAll("\0", "()");
}

export function callOf(node: Node | null | undefined): Call | undefined {
  if (!node || !CALLS.has(node.type)) return undefined;
  const list = field(node, "arguments") ?? node.namedChildren.find(({ type }) => ARGUMENT_LISTS.has(type));
  const args = !list ? [] : ARGUMENT_LISTS.has(list.type) ? parts(list) : [list];
  const callee = field(node, "function", "constructor", "type", "macro", "name", "method") ?? node.firstNamedChild;
  if (!callee || callee.id === list?.id) return { node, name: "new", path: "new", args };
  const member = callee.type === "generic_function" ? (callee.firstNamedChild ?? callee) : callee;
  const receiver =
    field(node, "object", "receiver", "scope") ?? (MEMBERS.has(member.type) ? parts(member)[0] : undefined);
  const name = lastName(member.text);
  return { node, name, path: receiver ? `${withoutArguments(receiver.text)}.${name}` : name, receiver, args };
}

/** An argument without its label. */
export function valueOf(argument: Node): Node {
  return ARGUMENTS.has(argument.type) ? (argument.lastNamedChild ?? argument) : argument;
}

/** The call whose function this name is. */
export function callNamedBy(name: Node): Call | undefined {
  let node = name;
  while (node.parent?.endIndex === node.endIndex && !CALLS.has(node.parent.type)) node = node.parent;
  if (/^generic_|^template_function/.test(node.parent?.type ?? ""))
    return node.parent ? callNamedBy(node.parent) : undefined;
  const call = callOf(node.parent);
  return call && call.receiver?.id !== node.id && !call.args.some((arg) => contains(arg, name)) ? call : undefined;
}

/** The object in `object.name`, given the name. */
export function ownerOf(name: Node): Node | undefined {
  const holder = /^(member_binding_expression|generic_name)$/.test(name.parent?.type ?? "") ? name.parent : name;
  const parent = holder?.parent;
  if (!parent || !holder) return undefined;
  const owner = MEMBERS.has(parent.type)
    ? parts(parent)[0]
    : CALLS.has(parent.type)
      ? field(parent, "object", "receiver")
      : undefined;
  return owner?.id === holder.id ? undefined : owner;
}

/** The name inside a declarator or a parameter. */
export function declaredName(node: Node): Node | undefined {
  if (NAMES.has(node.type)) return node;
  const inner =
    field(node, "declarator", "pattern", "name", "left") ??
    parts(node).find(({ type }) => type === "variable_declarator") ??
    parts(node).find((child) => child.id !== field(node, "type")?.id && /identifier|declarator/.test(child.type));
  return inner && declaredName(inner);
}

/** An anonymous function takes the name of what it is assigned to. */
export function functionName(definition: Node): Node | undefined {
  const own = field(definition, "name", "declarator");
  if (own) return declaredName(own);
  const parent = definition.parent?.type === "expression_list" ? definition.parent.parent : definition.parent;
  if (!parent || !/declarator|assignment|pair|field_definition|var_|let_declaration/.test(parent.type))
    return undefined;
  const target = field(parent, "name", "left", "key", "property", "declarator", "pattern");
  return target && (NAMES.has(target.type) ? target : (target.lastNamedChild ?? undefined));
}

export function parameterList(definition: Node): Node | undefined {
  for (let node: Node | undefined = definition; node; node = field(node, "declarator") ?? innerDeclarator(node)) {
    const list =
      field(node, "parameters", "parameter") ?? node.namedChildren.find(({ type }) => PARAMETER_LISTS.has(type));
    if (list) return list;
  }
  return undefined;
}

function innerDeclarator(node: Node): Node | undefined {
  return node.type === "reference_declarator" ? (node.lastNamedChild ?? undefined) : undefined;
}

/** The parameters that a caller fills, in order: each one's name, or its pattern. */
export function parametersOf(definition: Node): Node[] {
  const list = parameterList(definition);
  if (!list || NAMES.has(list.type)) return list ? [list] : [];
  return parts(list)
    .filter(({ type, previousSibling }) => !/separator|self_parameter/.test(type) && previousSibling?.type !== "params")
    .flatMap((parameter) => {
      const names = parameter.childrenForFieldName("name");
      if (names.length > 0) return names;
      const pattern = field(parameter, "pattern") ?? parameter;
      return [/^(object|array|tuple)_pattern$/.test(pattern.type) ? pattern : (declaredName(parameter) ?? parameter)];
    })
    .filter(({ text }, index) => index > 0 || !/^(self|cls)$/.test(text));
}

/** The type that a function is a method of. */
export function ownerType(definition: Node): string | undefined {
  const receiver =
    field(definition, "receiver") ??
    field(field(field(definition, "declarator") ?? definition, "declarator") ?? definition, "scope");
  if (receiver) return lastName(receiver.text.replace(/\[.*\]/, ""));
  const type = ancestor(definition, CLASSES);
  const outer = ancestor(definition, FUNCTIONS);
  return type && !(outer && contains(type, outer)) ? lastName(field(type, "name", "type")?.text ?? "") : undefined;
}

/** The class of `Shelf.prototype.take = function () {}`. */
const prototypeOf = ({ parent }: Node): string | undefined =>
  parent?.type === "assignment_expression"
    ? /^(\w+)\.prototype\./.exec(field(parent, "left")?.text ?? "")?.[1]
    : undefined;

/** The names of the functions and types around a node. */
export function surroundingNames(node: Node): string[] {
  const names: (string | undefined)[] = [];
  for (let parent = node.parent; parent; parent = parent.parent) {
    if (FUNCTIONS.has(parent.type)) names.push(functionName(parent)?.text, ownerType(parent) ?? prototypeOf(parent));
    else if (CLASSES.has(parent.type)) names.push(field(parent, "name")?.text);
  }
  return names.filter((name): name is string => Boolean(name));
}

/** The nearest named function, or else the statement. */
export function unitOf(node: Node): Node {
  let unit = node;
  for (let parent = node.parent; parent?.parent; parent = parent.parent) {
    if (FUNCTIONS.has(parent.type) && functionName(parent)) return parent;
    if (CLASSES.has(parent.type) || /^(class_body|declaration_list)$/.test(parent.type)) break;
    unit = parent;
  }
  return unit;
}

export function statementOf(node: Node): Node {
  let statement = node;
  while (
    statement.parent?.parent &&
    !/block|body$|statement_list|compound_statement|declaration_list/.test(statement.parent.type)
  ) {
    statement = statement.parent;
  }
  return statement;
}

/** Every use of a name in a file, outside comments and strings. */
export function occurrences(workspace: Workspace, file: string, name: string): Node[] {
  return workspace.memo(`occurrences ${file} ${name}`, () => {
    const text = workspace.text(file);
    if (!text || !name) return [];
    const found: Node[] = [];
    for (let index = text.indexOf(name); index >= 0; index = text.indexOf(name, index + name.length)) {
      if (/\w/.test((text[index - 1] ?? "") + (text[index + name.length] ?? ""))) continue;
      const node = workspace.syntax(file)?.namedDescendantForIndex(index, index + name.length);
      // Rust's format strings name variables: "{key}".
      const isFormatted = file.endsWith(".rs") && node?.type === "string_content" && text[index - 1] === "{";
      if (node && (isFormatted || (NAMES.has(node.type) && node.text === name))) found.push(node);
    }
    return found;
  });
}

/** Nothing, or an empty value of some type: it cannot be another party's digest. */
export function isBlank(node: Node): boolean {
  return /^(null|nil|None|undefined|NULL|nullptr|default|false|False|0|'\\0'|b?(""|''|``)|[sS]tring(\.Empty|::new\(\))|(\[[\w.]+\]byte)?\{ ?0? ?\})(,|$)/.test(
    node.text,
  );
}
