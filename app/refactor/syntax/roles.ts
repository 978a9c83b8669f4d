import type { Node } from "web-tree-sitter";
import * as TYPES from "./node-types";
import { ancestor, type Call, callOf, field, lastName, parts } from "./nodes";
import { assignedValue, binderOf, isConstruction, targetsOf } from "./writes";

/** What the code around an expression does with its value. */
export type Role =
  | { kind: "same"; node: Node }
  | { kind: "combined"; node: Node; operator: string; others: Node[] }
  | { kind: "compared"; node: Node; others: Node[] }
  | { kind: "sought"; container: Node }
  | { kind: "searched"; key: Node }
  | { kind: "assigned"; holder: Node; targets: Node[]; iterates: boolean }
  | { kind: "argument"; call: Call; index: number; label?: string }
  | { kind: "receiver"; call: Call }
  | { kind: "member"; node: Node; name: string }
  | { kind: "indexed"; node: Node; index?: Node; isSlice: boolean }
  | { kind: "index"; node: Node; container: Node }
  | { kind: "element"; node: Node; slot: string }
  | { kind: "matched"; arms: Node[] }
  | { kind: "returned"; definition: Node }
  | { kind: "thrown" | "unused" | "unknown" };

/** Where in a container or object the value is: `key`, `item`, `#0` or `.name`. */
export const KEY = "key";
export const ITEM = "item";

export function literalText(node: Node | undefined): string | undefined {
  const inner =
    node && (TYPES.ARGUMENTS.has(node.type) || node.type === "literal_element" || /argument_list$/.test(node.type))
      ? node.lastNamedChild
      : node;
  if (
    !inner ||
    !TYPES.STRINGS.has(inner.type) ||
    inner.namedChildren.some(({ type }) => /interpolation$|substitution/.test(type))
  )
    return undefined;
  return inner.text.replace(/^[a-zA-Z@$]*["'`]+|["'`]+$/g, "");
}

function operatorRole(node: Node, parent: Node): Role {
  const operator = parent.children
    .filter((child) => !child.isNamed)
    .map(({ text }) => text)
    .join(" ");
  const others = parts(parent).filter(({ id }) => id !== node.id);
  const [other] = others;
  if (/^(not )?in$/.test(operator) && other) {
    return other.startIndex > node.startIndex ? { kind: "sought", container: other } : { kind: "searched", key: other };
  }
  if (/^([=!]==?|[<>]=?|is( not)?)( |$)/.test(operator)) return { kind: "compared", node: parent, others };
  if (/^(&&|\|\||\?\?)$/.test(operator)) return { kind: "same", node: parent };
  return { kind: "combined", node: parent, operator, others };
}

function argumentRole(node: Node, list: Node, label?: string): Role {
  const call = callOf(list.parent);
  if (call) return { kind: "argument", call, index: call.args.findIndex(({ id }) => id === node.id), label };
  // A call inside a Rust macro is only tokens.
  const callee =
    list.type === "token_tree" && list.previousSibling?.type === "identifier" ? list.previousSibling.text : undefined;
  if (callee && !/^(encode|from|join|Some|Ok)$/.test(callee)) return { kind: "unknown" };
  // Nested macro tokens, and C++'s `Type name(arguments)`.
  return { kind: "same", node: list };
}

function entryRole(node: Node, entry: Node): Role {
  const [key] = parts(entry);
  const whole = entry.parent ?? entry;
  if (key?.id === node.id && entry.namedChildCount > 1) return { kind: "element", node: whole, slot: KEY };
  const isVariableKey = whole.type.startsWith("dictionary") && literalText(key) === undefined;
  const name = literalText(key) ?? lastName(key?.text ?? "");
  return {
    kind: "element",
    node: whole,
    slot: isVariableKey || key?.type === "computed_property_name" ? ITEM : `.${name}`,
  };
}

function bindingRole(node: Node, holder: Node): Role | undefined {
  const binder = binderOf(holder);
  if (!binder || assignedValue(holder)?.id !== node.id) return undefined;
  const targets = targetsOf(holder);
  // C#'s `new Item { Name = value }` and `{ ["name"] = value }`.
  if (holder.parent?.type === "initializer_expression") {
    return { kind: "element", node: holder.parent, slot: `.${lastName(targets[0]?.text ?? "")}` };
  }
  return { kind: "assigned", holder, targets, iterates: binder.iterates ?? false };
}

/** In Rust, Ruby and arrow functions, the last expression is the value of what holds it. */
function tailRole(node: Node, parent: Node): Role | undefined {
  if (TYPES.FUNCTIONS.has(parent.type)) {
    return field(parent, "body", "value")?.id === node.id || node.type === "function_body"
      ? { kind: "returned", definition: parent }
      : undefined;
  }
  const isLast = parts(parent).at(-1)?.id === node.id;
  if (/^(block|body_statement|match_arm|function_body)$/.test(parent.type))
    return isLast ? { kind: "same", node: parent } : { kind: "unused" };
  if (/^(if|match)_expression$/.test(parent.type)) {
    if (field(parent, "value")?.id === node.id) return undefined;
    return field(parent, "condition")?.id === node.id ? { kind: "unused" } : { kind: "same", node: parent };
  }
  const isTailStatement = parent.type === "expression_statement" && /^(if_|match_)expression$|block$/.test(node.type);
  return isTailStatement && parent.lastChild?.type !== ";" ? { kind: "same", node: parent } : undefined;
}

function accessRole(node: Node, parent: Node): Role | undefined {
  const isFirst = parts(parent)[0]?.id === node.id;
  if (TYPES.MEMBERS.has(parent.type)) {
    if (!isFirst) return { kind: "same", node: parent };
    const call = callOf(parent.parent?.type === "generic_function" ? parent.parent.parent : parent.parent);
    if (call?.receiver?.id === node.id) return { kind: "receiver", call };
    return { kind: "member", node: parent, name: lastName(parent.text) };
  }
  if (TYPES.SUBSCRIPTS.has(parent.type)) {
    const [container, index] = parts(parent);
    const isSlice =
      parent.type === "slice_expression" || index?.type === "slice" || /^\[?[\w^ ]*\.\./.test(index?.text ?? "");
    if (isFirst) return { kind: "indexed", node: parent, index, isSlice };
    return container && { kind: "index", node: parent, container };
  }
  const call = callOf(parent);
  if (!call) return undefined;
  if (call.receiver?.id === node.id) return { kind: "receiver", call };
  // A callee here is a constructor passed by name; the other case is Python's bare generator argument.
  return call.args[0]?.id === node.id ? { kind: "argument", call, index: 0 } : { kind: "same", node: parent };
}

export function roleOf(node: Node): Role {
  const parent = node.parent;
  if (!parent) return { kind: "unused" };
  const { type } = parent;
  const built = type === "parameter_declaration" ? parent.parent?.parent : undefined;
  if (built?.parent && isConstruction(built))
    return { kind: "assigned", holder: built.parent, targets: parts(built).slice(0, 1), iterates: false };
  const found = bindingRole(node, parent) ?? accessRole(node, parent) ?? tailRole(node, parent);
  if (found) return found;

  if (TYPES.ARGUMENT_LISTS.has(type)) return argumentRole(node, parent);
  if (TYPES.ARGUMENTS.has(type) && TYPES.ARGUMENT_LISTS.has(parent.parent?.type ?? "")) {
    return argumentRole(parent, parent.parent ?? parent, field(parent, "name")?.text);
  }
  if (TYPES.OPERATORS.has(type)) return operatorRole(node, parent);
  if (TYPES.STRINGS.has(type)) {
    const others = parts(parent).filter(({ id }) => id !== node.id);
    // A Rust format string holds the name and the text around it in one node.
    return { kind: "combined", node: parent, operator: "+", others: node.type === "string_content" ? [node] : others };
  }
  if (TYPES.CHOICES.has(type)) {
    const condition = field(parent, "condition") ?? parts(parent)[1];
    return condition?.id === node.id ? { kind: "unused" } : { kind: "same", node: parent };
  }
  if (TYPES.ENTRIES.has(type)) return entryRole(node, parent);
  if (/^(spread_element|\w+_splat)$/.test(node.type) && /^(object|array|dictionary|list|set)$/.test(type))
    return { kind: "same", node: parent };
  if (type === "anonymous_object_creation_expression") {
    const name = node.previousSibling?.type === "=" ? node.previousNamedSibling : node;
    return { kind: "element", node: parent, slot: `.${lastName(name?.text ?? "")}` };
  }
  if (type === "match_expression") return { kind: "matched", arms: parts(field(parent, "body") ?? parent) };
  if (node.type === "shorthand_property_identifier") return { kind: "element", node: parent, slot: `.${node.text}` };
  if (TYPES.TUPLES.has(type)) {
    const position = parts(parent).findIndex(({ id }) => id === node.id);
    const isSingle = type === "expression_list" && parent.namedChildCount === 1;
    return isSingle ? { kind: "same", node: parent } : { kind: "element", node: parent, slot: `#${position}` };
  }
  if (type === "set_comprehension") return { kind: "element", node: parent, slot: KEY };
  if (TYPES.LISTS.has(type)) {
    return TYPES.LISTS.has(node.type) && type.includes("creation")
      ? { kind: "same", node: parent }
      : { kind: "element", node: parent, slot: ITEM };
  }
  if (TYPES.RETURNS.has(type)) {
    const definition = ancestor(parent, TYPES.FUNCTIONS);
    return definition ? { kind: "returned", definition } : { kind: "unknown" };
  }
  // C#'s `value is not null`.
  if (
    type === "is_pattern_expression" &&
    /^ is (not )?(null\b|\{ Length: (> )?0 \})/.test(parent.text.slice(node.text.length))
  )
    return { kind: "unused" };
  if (TYPES.THROWS.has(type)) return { kind: "thrown" };
  if (TYPES.DISCARDS.has(type) || (/^(!|typeof |delete )/.test(parent.text.slice(0, 7)) && type.includes("unary")))
    return { kind: "unused" };
  return TYPES.WRAPPERS.has(type) || TYPES.ARGUMENTS.has(type) ? { kind: "same", node: parent } : { kind: "unknown" };
}
