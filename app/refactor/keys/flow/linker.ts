import { orUnmark } from "./budget";
import { type Callable, connect, type Declaration, type Reference, type Value } from "./graph";
import { linkLibrary, promiseOf } from "./library";
import type { Program } from "./program";

const MAX_PLACES = 30;

/** Adds the edges between files, calls and fields, when a trace first arrives at one of their ends. */
export class Linker {
  readonly #done = new Set<Reference | Declaration>();
  readonly #passing = new Set<Reference>();
  readonly #indirect = new Set<Reference>();
  readonly #inSight = new Map<Callable, boolean>();

  constructor(readonly program: Program) {}

  /** Makes sure that the value has all of its edges. */
  complete(value: Value): void {
    const taker = value.callable && this.program.valueOf(value.callable.result.node)?.feeds;
    for (const reference of [value.reference, value.feeds, taker]) if (reference) this.#link(reference);
    if (value.callable) this.isCalledInSight(value.callable);
    for (const declaration of [value.declaration, value.callable?.declaration]) {
      if (declaration) this.#linkUses(declaration);
    }
  }

  /** Links the calls of the variables that a function is put in, and says whether it goes nowhere else. */
  isCalledInSight(callable: Callable): boolean {
    const known = this.#inSight.get(callable);
    if (known !== undefined) return known;
    this.#inSight.set(callable, false);
    const isInSight = orUnmark(this.#inSight, callable, () => this.#linkPlacesOf(callable));
    this.#inSight.set(callable, isInSight);
    return isInSight;
  }

  #linkPlacesOf(callable: Callable): boolean {
    const start = callable.declaration ? undefined : this.program.valueOf(callable.result.node);
    const places = new Set(start ? [start] : []);
    for (const place of places) {
      this.complete(place);
      const onward = place.edges.filter(({ from }) => from === place);
      const isLost = place.feeds ? !this.isSeen(place.feeds) : place.callable?.result === place;
      if (isLost || places.size > MAX_PLACES || onward.some(({ into, outOf }) => into ?? outOf)) return false;
      for (const { to } of onward) places.add(to);
    }
    return !!start && callable.result.edges.some(({ leaves }) => leaves);
  }

  /** Whether the edges tell all that happens here. If not, it is a library's doing. */
  isSeen(reference: Reference): boolean {
    this.#link(reference);
    const targets = this.program.names.resolve(reference);
    const isOpaque = reference.args?.length && targets.every((item) => !item.callable && !item.class);
    return this.#passing.has(reference) || this.#indirect.has(reference) || (targets.length > 0 && !isOpaque);
  }

  /** Whether it is a library call that only hands its value on, such as `unwrap`. */
  isPassing(reference: Reference): boolean {
    this.#link(reference);
    return this.#passing.has(reference);
  }

  #once(item: Reference | Declaration, work: () => void): void {
    if (this.#done.has(item)) return;
    this.#done.add(item);
    orUnmark(this.#done, item, work);
  }

  #linkUses(declaration: Declaration): void {
    this.#once(declaration, () => this.#addUses(declaration));
  }

  #link(reference: Reference): void {
    this.#once(reference, () => this.#addEdges(reference));
  }

  #addUses(declaration: Declaration): void {
    for (const reference of this.program.referencesTo(declaration)) {
      this.#link(reference);
      const isCallback = !reference.args && (declaration.callable ?? reference.value.node.type === "method_reference");
      if (isCallback && reference.value.feeds) this.#link(reference.value.feeds);
    }
    if (declaration.reach === "local") return;
    // A field is also set by a literal, or by a constructor that is not written out.
    const isAssignedByHand =
      declaration.value.node.type === "attribute" ||
      (this.program.language === "java" &&
        declaration.statement.type === "field_declaration" &&
        /^(private )?static/.test(declaration.statement.text));
    const isField = declaration.owner && !declaration.callable && !isAssignedByHand;
    for (const owner of isField ? this.program.declarationsNamed(declaration.owner ?? "", declaration.owner) : [])
      this.#linkUses(owner);
    for (const other of this.program.declarationsNamed(declaration.name, declaration.owner ?? declaration.name)) {
      const isPrototype = this.program.language === "c" && other.owner === declaration.owner;
      const isOverride =
        other.owner !== declaration.owner && this.program.names.areRelated(other.owner, declaration.owner);
      const isStatic = [other, declaration].some(({ statement }) => statement.text.startsWith("static"));
      if (other === declaration || (isStatic && other.value.file !== declaration.value.file)) continue;
      if ((isPrototype || isOverride) && other.callable && declaration.callable)
        join(declaration.callable, other.callable);
    }
  }

  /** A call of a parameter or a field, every value of which is a function that is written in place. */
  #linkIndirect(call: Reference, targets: Declaration[]): boolean {
    if (!call.args || !["javascript", "python", "go"].includes(this.program.language)) return false;
    if (targets.some((target) => target.callable ?? target.class)) return false;
    const origins = targets.flatMap(({ value }) => this.program.originsOf(value));
    const callees = origins.flatMap(({ defines }) => defines ?? []);
    if (callees.length === 0 || callees.length < origins.length) return false;
    for (const callee of callees) linkCall(call, callee);
    this.#indirect.add(call);
    return true;
  }

  #addEdges(reference: Reference): void {
    const targets = this.program.names.resolve(reference);
    if (this.#linkIndirect(reference, targets)) return;
    const hasConstructor = targets.some(({ callable }) => callable);
    for (const target of targets) {
      if (target.callable && (reference.args || target.callable.isGetter)) linkCall(reference, target.callable);
      else if (target.class) linkFields(reference, target.class.fields, hasConstructor);
      else if (reference.isAssigned) connect({ from: reference.value, to: target.value });
      else if (!target.callable && !reference.args?.length) connect({ from: target.value, to: reference.value });
    }
    const promise = promiseOf(this.program, reference);
    if (promise) this.#link(promise);
    if (promise || (targets.length === 0 && linkLibrary(this.program, reference))) this.#passing.add(reference);
    const { object, value, name, args, isAssigned } = reference;
    if (object && !args)
      connect(isAssigned ? { from: value, to: object, into: name } : { from: object, to: value, outOf: name });
  }
}

function linkCall(call: Reference, { parameters, result }: Callable): void {
  const last = parameters.at(-1);
  const rest = last?.value.node.parent?.type === "variadic_parameter_declaration" ? last : undefined;
  for (const [index, { name, value }] of (call.args ?? []).entries()) {
    const parameter = name ? parameters.find((item) => item.name === name) : (parameters[index] ?? rest);
    const into = parameter === rest && value.node.type !== "variadic_argument" ? "*" : undefined;
    if (parameter) connect({ from: value, to: parameter.value, into, enters: call });
  }
  connect({ from: result, to: call.value, leaves: call });
}

function linkFields(call: Reference, fields: Declaration[], hasConstructor: boolean): void {
  for (const [index, { name, value }] of (call.args ?? []).entries()) {
    const field = name ? fields.find((item) => item.name === name) : !hasConstructor && fields[index];
    if (field) connect({ from: value, to: field.value });
  }
}

/** A prototype and its definition, or a method and its override, take and give the same values. */
function join(first: Callable, second: Callable): void {
  if (first.parameters.length !== second.parameters.length) return;
  for (const [index, { value }] of first.parameters.entries()) {
    const other = second.parameters[index];
    if (other) connect({ from: value, to: other.value });
  }
  connect({ from: first.result, to: second.result });
}
