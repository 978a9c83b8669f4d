import type { Node } from "web-tree-sitter";
import type { Label } from "../shapes/shape";

/** A value passes from one place to another: as it is, into a part of the other, or out of a part of itself. */
export interface Edge {
  from: Value;
  to: Value;
  into?: Label;
  outOf?: Label;
  /** The call whose function the value enters, or leaves. */
  enters?: Reference;
  leaves?: Reference;
}

/** An expression, a variable, a parameter or a function's result. */
export interface Value {
  file: string;
  node: Node;
  edges: Edge[];
  /** As declared, or as cast. */
  type?: Node;
  /** Set for a name, a member or a call. */
  reference?: Reference;
  declaration?: Declaration;
  /** Set for a parameter or result. */
  callable?: Callable;
  /** Set for a function's own syntax. */
  defines?: Callable;
  /** The member or call that has this as its object or as an argument. */
  feeds?: Reference;
  /** The syntax around it, where that is none of the shapes: a comparison, a slice, a statement. */
  usedIn?: Node;
  /** The inner values, where this is none of the shapes itself. */
  operands?: Value[];
  /** The class that `this` stands for. */
  selfOf?: string;
}

export interface Scope {
  parent?: Scope;
  names: Map<string, Declaration[]>;
  kind: "module" | "class" | "function" | "block";
  className?: string;
  callable?: Callable;
}

export interface Reference {
  name: string;
  value: Value;
  object?: Value;
  /** Present for a call. */
  args?: { name?: string; value: Value }[];
  creates?: boolean;
  scope: Scope;
  /** The module that a bare name is imported from. `name` is then its name there, or empty for the whole module. */
  module?: string;
  /** What the file calls the import. */
  localName?: string;
  isAssigned?: boolean;
}

export interface Callable {
  parameters: { name: string; value: Value }[];
  result: Value;
  isGetter?: boolean;
  declaration?: Declaration;
}

export interface Declaration {
  name: string;
  value: Value;
  /** Local names are linked with their file. The others may be reached from anywhere. */
  reach: "local" | "global" | "member";
  owner?: string;
  /** The syntax that declares it. */
  statement: Node;
  initial?: Value;
  /** It takes over a parameter's name for the rest of the function. */
  isRebinding?: boolean;
  /** For a name taken out of an object by a pattern: that object, and the property. */
  takenFrom?: { object: Value; name: string };
  callable?: Callable;
  class?: { bases: string[]; fields: Declaration[]; isStructural?: boolean };
}

export interface FileFlow {
  values: Map<number, Value>;
  /** Everything that has a declared type. */
  typed: Value[];
  references: Reference[];
  /** Those that are not local. */
  declarations: Declaration[];
}

export function connect(edge: Edge): void {
  edge.from.edges.push(edge);
  edge.to.edges.push(edge);
}

/** The innermost declarations of a name. A class's members count only where bare names reach them. */
export function lookUp(scope: Scope | undefined, name: string, hasImplicitSelf: boolean): Declaration[] {
  for (let current = scope; current; current = current.parent) {
    const found = current.names.get(name);
    if (found && (current.kind !== "class" || hasImplicitSelf || current === scope)) return found;
  }
  return [];
}
