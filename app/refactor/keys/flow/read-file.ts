import type { Node } from "web-tree-sitter";
import type { Imported } from "~/refactor/editing/imports";
import { type Binding, childrenOf, type FunctionShape, type Shape, stringOf, type Syntax } from "../shapes/shape";
import { type Callable, connect, type Declaration, type FileFlow, lookUp } from "./graph";
import type { Reference, Scope, Value } from "./graph";

type Maybe = Node | null | undefined;
type ShapeOf<Kind> = Extract<Shape, { is: Kind }>;

function innerScope(parent: Scope, kind: Scope["kind"], own: Partial<Scope> = {}): Scope {
  return { className: parent.className, callable: parent.callable, ...own, parent, kind, names: new Map() };
}

/** Turns one file's syntax into values and the edges between them. Names that are not local stay unlinked. */
class FileReader {
  readonly flow: FileFlow = { values: new Map(), typed: [], references: [], declarations: [] };

  constructor(
    readonly file: string,
    readonly syntax: Syntax,
  ) {}

  read(node: Node, outer: Scope): Value {
    const known = this.flow.values.get(node.id);
    if (known) return known;
    const value = this.#value(node);
    this.flow.values.set(node.id, value);
    const scope = this.syntax.blocks.includes(node.type) ? innerScope(outer, "block") : outer;
    const shape = this.#shapeOf(node);
    if (shape) this.#apply(shape, value, scope);
    else value.operands = childrenOf(node).map((child) => Object.assign(this.read(child, scope), { usedIn: node }));
    return value;
  }

  #shapeOf(node: Node): Shape | undefined {
    return Object.hasOwn(this.syntax.shapes, node.type) ? this.syntax.shapes[node.type]?.(node) : undefined;
  }

  #value(node: Node, type?: Maybe): Value {
    return this.#typed({ file: this.file, node, edges: [] }, type);
  }

  #typed(value: Value, type: Maybe): Value {
    if (type && !value.type) this.flow.typed.push(Object.assign(value, { type }));
    return value;
  }

  #readAll(nodes: Maybe[] | undefined, scope: Scope): Value[] {
    return nodes?.flatMap((node) => (node ? this.read(node, scope) : [])) ?? [];
  }

  #apply(shape: Shape, value: Value, scope: Scope): void {
    switch (shape.is) {
      case "self":
        value.selfOf = scope.className ?? "";
        return;
      case "name":
      case "member":
      case "call":
        return this.#refer(shape, value, scope);
      case "same":
        this.#readAll(shape.others, scope);
        for (const from of this.#readAll(shape.inner, scope)) connect({ from, to: this.#typed(value, shape.type) });
        return;
      case "holder":
        this.#typed(value, shape.type);
        this.#readAll(shape.others, scope);
        for (const [label, part] of shape.parts) {
          if (part) connect({ from: this.read(part, scope), to: value, into: label || undefined });
        }
        return;
      case "element":
        this.#readAll([shape.index], scope);
        for (const from of this.#readAll([shape.object], scope)) connect({ from, to: value, outOf: labelOf(shape) });
        return;
      case "bind":
        for (const binding of shape.bindings) this.#bind(binding, shape, value, scope);
        this.#readAll(shape.others, scope);
        return;
      case "return":
        for (const from of this.#readAll([shape.value], scope)) connect({ from, to: scope.callable?.result ?? value });
        return;
      case "function":
        return this.#define(shape, value, scope);
      case "class":
        return this.#defineClass(shape, value, scope);
    }
  }

  #refer(shape: ShapeOf<"name" | "member" | "call">, value: Value, scope: Scope): void {
    const name = shape.name === "Self" ? (scope.className ?? "") : shape.name;
    const reference: Reference = { name, value, scope };
    const feed = (node: Node): Value => Object.assign(this.read(node, scope), { feeds: reference });
    if (shape.is !== "name" && shape.object) reference.object = feed(shape.object);
    if (shape.is === "call") {
      reference.args = shape.args.map((argument) => ({ name: argument.name, value: feed(argument.node) }));
      reference.creates = shape.creates;
    }
    value.reference = reference;
    this.flow.references.push(reference);
  }

  #declare(name: string, value: Value, scope: Scope, statement: Node, extra: Partial<Declaration> = {}): Declaration {
    const earlier = scope.names.get(name) ?? [];
    const variable = !extra.callable && !extra.class && earlier.findLast((other) => !other.class && !other.callable);
    // Rust's `let` makes a new variable of an old name. Elsewhere the old one is assigned again.
    const isRebinding = !!variable && rebindsParameter(variable, statement);
    if (variable && statement.type !== "let_declaration" && !isRebinding) return variable;
    const reach = scope.kind === "module" ? "global" : scope.kind === "class" ? "member" : "local";
    const owner = reach === "member" ? scope.className : undefined;
    const declaration: Declaration = { name, value, reach, owner, statement, isRebinding, ...extra };
    value.declaration = declaration;
    scope.names.set(name, [...earlier, declaration]);
    if (declaration.reach !== "local") this.flow.declarations.push(declaration);
    return declaration;
  }

  /** The place that a pattern stands for. What flows into it flows on to the names in it. */
  #target(node: Node, scope: Scope, statement: Node, declares: boolean, source?: Value): Value {
    const shape = this.#shapeOf(node);
    if (shape?.is === "name" && declares) return this.#declare(shape.name, this.#value(node), scope, statement).value;
    if (shape?.is === "holder") {
      const pattern = this.#value(node);
      for (const [label, part] of shape.parts) {
        const to = part && this.#target(part, scope, statement, declares);
        if (to) connect({ from: pattern, to, outOf: label || undefined });
        if (to?.declaration && source) to.declaration.takenFrom = { object: source, name: label };
      }
      return pattern;
    }
    if (shape?.is === "same" && shape.inner[0]) {
      const to = this.#target(shape.inner[0], scope, statement, declares);
      for (const from of this.#readAll(shape.inner.slice(1), scope)) connect({ from, to });
      return to;
    }
    if (shape?.is === "element" && shape.object) {
      const element = this.#value(node);
      this.#readAll([shape.index], scope);
      connect({ from: element, to: this.#target(shape.object, scope, statement, false), into: labelOf(shape) });
      return element;
    }
    const value = this.read(node, scope);
    if (value.reference) value.reference.isAssigned = true;
    if (shape?.is === "member") this.#declareByAssignment(shape, value, scope, statement);
    return value;
  }

  /** Python and JavaScript declare a field, or an export, by assigning to it. */
  #declareByAssignment(shape: ShapeOf<"member">, value: Value, scope: Scope, statement: Node): void {
    const isExport = /^(module\.)?exports$/.test(shape.object?.text ?? "");
    if (this.syntax.hasImplicitSelf || !(isExport || value.reference?.object?.selfOf)) return;
    let home: Scope | undefined = scope;
    while (home && home.kind !== (isExport ? "module" : "class")) home = home.parent;
    if (!home) return;
    const declaration = this.#declare(shape.name, this.#value(value.node), home, statement);
    connect({ from: value, to: declaration.value });
    declaration.initial ??= value;
  }

  #bind(binding: Binding, shape: { declares: boolean; each?: boolean }, whole: Value, scope: Scope): Value {
    const [from] = this.#readAll([binding.value], scope);
    const { target, type } = binding;
    const to = target ? this.#target(target, scope, whole.node, shape.declares, from) : this.#value(type ?? whole.node);
    this.#typed(to, type);
    if (from) connect({ from, to, outOf: shape.each ? "*" : undefined });
    const isChained = whole.node.type === "assignment" && whole.node.parent?.type === "assignment";
    if (isChained || /assignment_expression|named_expression/.test(whole.node.type))
      connect({ from: (isChained && from) || to, to: whole });
    const { declaration } = to;
    if (declaration && from && !shape.each) {
      declaration.initial ??= from;
      const callable = from.defines;
      if (callable) Object.assign(declaration, { callable }).callable.declaration ??= declaration;
    }
    return to;
  }

  #define(shape: FunctionShape, value: Value, outer: Scope): void {
    const className = shape.owner ?? outer.className;
    const [only] = shape.results.length === 1 ? shape.results : [];
    const callable: Callable = { parameters: [], result: this.#value(value.node), isGetter: shape.isGetter };
    callable.result.callable = callable;
    value.defines = callable;
    const scope = innerScope(outer, "function", { className, callable });
    const declare = (binding: Binding): Value => this.#bind(binding, { declares: true }, value, scope);

    const name = shape.isConstructor ? className : shape.name;
    if (name) {
      const placed = shape.owner ? { reach: "member" as const, owner: shape.owner } : {};
      const home = shape.isConstructor ? { reach: "global" as const, owner: undefined } : placed;
      callable.declaration = this.#declare(name, value, outer, value.node, { callable, ...home });
    }
    if (shape.receiver) declare(shape.receiver);
    for (const binding of shape.parameters) {
      const parameter = Object.assign(declare(binding), { callable });
      callable.parameters.push({ name: parameter.declaration?.name ?? "", value: parameter });
      if (!binding.isField || !binding.target) continue;
      const member = this.#declare(binding.target.text, this.#value(binding.target, binding.type), outer, value.node);
      connect({ from: parameter, to: member.value });
    }
    if (only && !only.target) this.#typed(callable.result, only.type);
    else {
      for (const [index, binding] of shape.results.entries()) {
        connect({ from: declare(binding), to: callable.result, into: only ? undefined : String(index) });
      }
    }
    this.#readAll(shape.body, scope);
    for (const from of this.#readAll([shape.returns], scope)) connect({ from, to: callable.result });
  }

  #defineClass(shape: ShapeOf<"class">, value: Value, outer: Scope): void {
    const scope = innerScope(outer, "class", { className: shape.name, callable: undefined });
    for (const binding of shape.fields ?? []) this.#bind(binding, { declares: true }, value, scope);
    this.#readAll(shape.members, scope);
    const fields = [...scope.names.values()].flat().filter(({ callable, class: inner }) => !callable && !inner);
    const details = { bases: shape.bases, fields, isStructural: shape.isStructural };
    this.#declare(shape.name, value, outer, value.node, { class: details, reach: "global", owner: undefined });
  }
}

/** Python's `key = load(key)`, where it always runs: from there on the name is no longer the parameter. */
function rebindsParameter({ name, value }: Declaration, statement: Node): boolean {
  if (statement.type !== "assignment" || !value.callable) return false;
  const block = statement.parent?.parent;
  const isTried = block?.parent?.type === "try_statement";
  const unit = isTried ? block.parent?.parent?.parent : block?.parent;
  if (!block || unit?.type !== "function_definition" || statement.childForFieldName("right")?.type !== "call")
    return false;
  // After a failed `try` the name may still be the parameter.
  return (
    !isTried ||
    !unit.text
      .slice(block.endIndex - unit.startIndex)
      .split(/\W+/)
      .includes(name)
  );
}

function labelOf({ index }: ShapeOf<"element">): string {
  return stringOf(index) ?? (/^\d+$/.test(index?.text ?? "") ? (index?.text ?? "*") : "*");
}

/** The declarations that a bare name means in its own file. */
export function lexical(reference: Reference, syntax: Syntax): Declaration[] {
  if (reference.object || reference.module !== undefined) return [];
  const isCall = reference.args !== undefined;
  const { startIndex } = reference.value.node;
  for (let scope: Scope | undefined = reference.scope; scope; scope = scope.parent) {
    if (scope.kind === "class" && !syntax.hasImplicitSelf && scope !== reference.scope) continue;
    const found = (scope.names.get(reference.name) ?? []).filter(
      ({ statement, callable, class: type, owner, isRebinding }) => {
        if (isRebinding || statement.type === "let_declaration") return statement.endIndex <= startIndex;
        // A Go method stands in the file's scope, and Java keeps methods and variables apart.
        if (owner && !syntax.hasImplicitSelf) return scope?.kind === "class";
        return !syntax.hasImplicitSelf || type !== undefined || isCall === (callable !== undefined);
      },
    );
    if (found.length > 0)
      return found[0]?.statement.type === "let_declaration" || found.at(-1)?.isRebinding ? found.slice(-1) : found;
  }
  return [];
}

export function readFile(file: string, root: Node, syntax: Syntax, imports: Imported[]): FileFlow {
  const reader = new FileReader(file, syntax);
  reader.read(root, { kind: "module", names: new Map() });
  for (const reference of reader.flow.references) {
    const imported = !reference.object && imports.find(({ local }) => local === reference.name);
    if (!imported || lookUp(reference.scope, reference.name, false).some(({ reach }) => reach === "local")) continue;
    // Python's `import a.b` binds `a`.
    const isDotted = root.type === "module" && !imported.name && !imported.alias;
    reference.module = isDotted ? reference.name : imported.module.replace(/^node:/, "");
    reference.localName = reference.name;
    reference.name = imported.name ?? (root.type === "program" && !imported.alias ? reference.name : "");
  }
  return reader.flow;
}
