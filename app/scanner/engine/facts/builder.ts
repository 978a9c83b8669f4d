import type { Language } from "~/scanner/files/languages";
import type { Syntax } from "../syntax";
import type { Adapter, Handler } from "./adapter";
import { count, COUNTS } from "./counting";
import { inert, typed } from "./expressions";
import { endsArm, EXITS, headOf, ownTestOf } from "./forks";
import { isNamedKey, meaningOf } from "./meanings";
import { ANY_KEY, enclosing, UNKNOWN } from "./model";
import type { Argument, Assignment, Binding, Branch, Call, Expression, FileFacts } from "./model";
import type { Fork, Member, Name, Parameter, Scope, Span } from "./model";
import { OpenBinding, OpenScope } from "./scopes";

/** Deeper nodes are lowered afterwards, from an empty stack. */
const MAX_DEPTH = 200;
const ALWAYS_RUN = new Set(["condition", "initializer", "init", "value", "subject", "left", "right"]);

interface BodyClaims {
  claim(node: Span, scope: Scope): boolean;
}

const handlerTables = new WeakMap<Adapter, Map<string, Handler>>();

function handlersOf(adapter: Adapter): Map<string, Handler> {
  const table = handlerTables.get(adapter) ?? new Map<string, Handler>();
  if (table.size > 0) return table;
  for (const type of COUNTS) table.set(type, count);
  for (const type of adapter.ignored ?? []) table.set(type, () => undefined);
  for (const type of adapter.transparent ?? []) table.set(type, (node, facts) => facts.lowerAll(node.children).at(-1));
  for (const type of adapter.forks ?? []) table.set(type, (node, facts) => void facts.fork(node));
  for (const [type, handler] of Object.entries(adapter.handlers)) table.set(type, handler);
  for (const type of adapter.blocks ?? []) {
    const inner = table.get(type) ?? ((node, facts) => void facts.lowerAll(node.children));
    table.set(type, (node, facts) => facts.within(facts.open("block", node), () => inner(node, facts)));
  }
  for (const [type, exit] of Object.entries(EXITS)) {
    const inner = table.get(type) ?? ((node, facts) => void facts.lowerAll(node.children));
    table.set(type, (node, facts) => (facts.leave(node, exit), inner(node, facts)));
  }
  handlerTables.set(adapter, table);
  return table;
}

/** What an adapter's handlers write to. It keeps track of the current scope and branch. */
export class FactsBuilder {
  readonly file: FileFacts;
  scope: Scope;
  private branch: Branch | undefined;
  private depth = 0;
  private bodies: BodyClaims | undefined;
  /** The nodes being lowered, by depth. */
  private readonly path: Syntax[] = [];
  private readonly handlers: Map<string, Handler>;
  private readonly deferred: [Syntax, Scope, Branch | undefined][] = [];
  private readonly unplaced: [name: string, Assignment][] = [];

  constructor(path: string, language: Language, text: string, adapter: Adapter) {
    const file: Omit<FileFacts, "root"> = {
      path,
      language,
      text,
      adapter,
      calls: new Map(),
      references: [],
      classes: [],
      namespaces: [],
    };
    this.scope = new OpenScope("file", { start: 0, end: text.length }, file as FileFacts, undefined, undefined);
    this.file = Object.assign(file, { root: this.scope });
    this.handlers = handlersOf(adapter);
  }

  build(root: Syntax, bodies?: BodyClaims): FileFacts {
    this.bodies = bodies;
    this.lower(root);
    this.bodies = undefined;
    return this.finish();
  }

  /** Lowers the current function's body, unless that waits until it is needed. */
  body(node: Syntax | undefined): void {
    if (node && !this.bodies?.claim(node, this.scope)) this.lowerAll(node.children);
  }

  /** Lowers a body that waited. */
  resume(scope: Scope, statements: Syntax[]): void {
    [this.scope, this.branch] = [scope, undefined];
    this.lowerAll(statements);
    this.finish();
  }

  private finish(): FileFacts {
    for (const [node, scope, branch] of this.deferred) {
      [this.scope, this.branch] = [scope, branch];
      this.lower(node);
    }
    // A field may be declared below the method that assigns it, so these wait until every declaration is known.
    for (const [name, assignment] of this.unplaced) {
      let owner: Scope | undefined = assignment.scope;
      while (owner && !(owner.bindings?.has(name) && (owner.kind !== "class" || this.file.adapter.implicitThis))) {
        owner = owner.parent;
      }
      const { assignments } = this.bind(name, owner ?? enclosing(assignment.scope, "function", "file"));
      assignments.splice(assignments.findLastIndex(({ end }) => end <= assignment.end) + 1, 0, assignment);
    }
    this.deferred.length = this.unplaced.length = 0;
    return this.file;
  }

  lower(node: Syntax | undefined): Expression {
    if (!node) return UNKNOWN;
    if (this.depth >= MAX_DEPTH) {
      this.deferred.push([node, this.scope, this.branch]);
      return UNKNOWN;
    }
    this.path[this.depth++] = node;
    const handler = this.handlers.get(node.type);
    const value = handler ? handler(node, this) : void this.lowerAll(node.children);
    this.depth--;
    return value ?? UNKNOWN;
  }

  lowerAll(nodes: Syntax[] = []): Expression[] {
    return nodes.map((node) => this.lower(node));
  }

  /** Lowers each arm as code that may not run, and returns their values. */
  fork(node: Syntax, arms = node.children, lower = (arm: Syntax): Expression => this.lower(arm)): Expression[] {
    if (arms.length === 0) return [];
    const isCurrent = this.path[this.depth - 1] === node;
    const [kind, test] = headOf(node, this.path[this.depth - (isCurrent ? 2 : 1)]);
    const fork = this.openFork(kind, node, test);
    const values: Expression[] = [];
    for (const arm of arms) {
      if (ALWAYS_RUN.has(arm.role ?? "")) this.lower(arm);
      else values.push(this.arm(fork, arm, () => this.guarded(arm.start, lower(arm)), ownTestOf(arm)));
    }
    return values;
  }

  /** `yes if test else no`, in a grammar that does not name the parts. */
  conditional(node: Syntax, test: Syntax | undefined, arms: (Syntax | undefined)[]): Expression[] {
    const fork = this.openFork("if", node, test);
    return arms.map((arm) => (arm ? this.arm(fork, arm, () => this.guarded(arm.start, this.lower(arm))) : UNKNOWN));
  }

  /** For arms that are not single nodes, which `arm` then lowers in order. */
  openFork(kind: Fork["kind"], { start, end }: Span, test?: Span): Fork {
    return { kind, start, end, test: test && { start: test.start, end: test.end }, scope: this.scope, last: undefined };
  }

  arm<Result>(fork: Fork, { start, end }: Span, lower: () => Result, test?: Span): Result {
    const parent = this.branch;
    this.branch = { start, end, fork, parent, previous: fork.last, test, exit: undefined, condition: undefined };
    fork.last = this.branch;
    const result = lower();
    this.branch = parent;
    return result;
  }

  /** Notes a statement after which the rest of the function, or only of the arm, does not run. */
  leave(statement: Span, exit: NonNullable<Branch["exit"]>): void {
    const { branch } = this;
    const body = branch && enclosing(this.scope, "function");
    if (!branch || (body && body.start >= branch.start) || !endsArm(this.file.text, statement, branch)) return;
    branch.exit = exit;
    if (body && exit === "function" && branch.fork.test) (body.exits ??= []).push(branch);
  }

  /** A new scope inside the current one. `within` enters it. */
  open(kind: Scope["kind"], at: Span, name?: string): Scope {
    const scope = new OpenScope(kind, at, this.file, this.scope, name);
    if (kind === "class") this.file.classes.push(scope);
    if (kind === "class" || kind === "namespace") this.file.namespaces.push(scope);
    return scope;
  }

  within<Result>(scope: Scope, lower: () => Result): Result {
    const outer = this.scope;
    this.scope = scope;
    const result = lower();
    this.scope = outer;
    return result;
  }

  /** Opens a class or function, binds it to its name if it has one, and lowers its parameters and body in it. */
  define(kind: "class" | "function", at: Span, name: string | undefined, lower: (scope: Scope) => void): Expression {
    const scope = this.open(kind, at, name);
    const definition: Expression = { kind: "definition", scope };
    if (name && kind === "function" && this.file.adapter.methodsApart) (this.bind(name).methods ??= []).push(scope);
    else if (name) this.alias(name, definition);
    this.within(scope, () => lower(scope));
    return definition;
  }

  /** Like `define`, for a constructor of the enclosing class. */
  defineConstructor(at: Span, lower: (scope: Scope) => void): void {
    const owner = enclosing(this.scope, "class");
    this.define("function", at, undefined, (scope) => {
      Object.assign(scope, { name: owner?.name, isConstructor: true });
      if (owner) (owner.constructors ??= []).push(scope);
      lower(scope);
    });
  }

  /** Adds the current function's next parameter. The caller leaves out an explicit `self`. */
  parameter(name: string, options: Pick<Parameter, "type" | "fallback" | "rest"> = {}): Parameter {
    const { scope } = this;
    const parameters = (scope.parameters ??= []);
    const parameter: Parameter = { kind: "parameter", scope, index: parameters.length, name, ...options };
    parameters.push(parameter);
    this.declare(name, { start: scope.start, end: scope.start }, parameter, options.type);
    return parameter;
  }

  returns(value: Expression): undefined {
    const owner = enclosing(this.scope, "function");
    if (!owner) return;
    const isConditional = owner.exits !== undefined || (this.branch?.start ?? -1) > owner.start;
    (owner.returns ??= []).push(
      isConditional ? this.guarded(this.path[this.depth - 1]?.end ?? owner.end, value) : value,
    );
  }

  /** A variable, constant or field of `scope`. `at` is the whole declaration. Declaring it again assigns it. */
  declare(name: string, at: Span, value?: Expression, type?: Expression, scope = this.scope): undefined {
    const binding = this.bind(name, scope);
    binding.isVariable = true;
    if (type && type.kind !== "unknown") binding.type = inert(type);
    if (value) binding.assignments.push(this.assignment(name, at, value));
  }

  /** Marks a property of the current class as open to subclasses. */
  overridable(name: string): undefined {
    const binding = this.scope.kind === "class" ? this.scope.bindings?.get(name) : undefined;
    if (binding) binding.isOverridable = true;
  }

  /** An import or another name for a type. It holds throughout `scope`. */
  alias(name: string, value: Expression, scope = this.scope): undefined {
    const binding = this.bind(name, scope);
    binding.hoisted = true;
    binding.assignments.push(this.assignment(name, value.kind === "definition" ? value.scope : scope, inert(value)));
  }

  wildcard(source: Expression, scope = this.scope): undefined {
    (scope.wildcards ??= []).push(inert(source));
  }

  /** `target = value`, for a name declared anywhere, a field of `self`, a property or a constant index. */
  assign(target: Expression, at: Span, value: Expression): Expression {
    const owner = enclosing(this.scope, "class");
    inert(target);
    if (target.kind === "name") this.unplaced.push([target.name, this.assignment(target.name, at, value)]);
    else if (target.kind === "member" && target.object.kind === "self" && owner) {
      this.declare(target.name, at, value, undefined, owner);
    } else if (target.kind === "member") this.call(at, target, [{ value }], "assign");
    else if (target.kind === "index" && target.key.kind === "constant") {
      this.call(at, this.member(at, target.object, String(target.key.value)), [{ value }], "assign");
    }
    // Numbered elements are written all over cryptographic code, and are never a table of choices.
    if (target.kind === "index" && isNamedKey(target.key)) {
      this.call(at, this.member(at, target.object, ANY_KEY), [{ value: target.key }, { value }], "assign");
    }
    return value;
  }

  /** What the current function has assigned to a name so far. These join their binding when the file ends. */
  assignedSoFar(name: string): Assignment[] {
    const from = enclosing(this.scope, "function")?.start ?? 0;
    const first = this.unplaced.findLastIndex(([, { start }]) => start < from) + 1;
    return this.unplaced.slice(first).flatMap(([target, assignment]) => (target === name ? assignment : []));
  }

  name(at: Span, name: string): Name {
    const { start, end } = at;
    const reference: Name = {
      kind: "name",
      name,
      start,
      end,
      nameStart: start,
      scope: this.scope,
      branch: this.branch,
      inert: false,
      called: false,
      comparisons: undefined,
    };
    this.file.references.push(reference);
    return reference;
  }

  /** `at` runs from the start of `object` to the end of `name`. */
  member({ start, end }: Span, object: Expression, name: string): Member {
    const [nameStart, scope] = [Math.max(start, end - name.length), this.scope];
    const reference: Member = {
      kind: "member",
      object: inert(object),
      name,
      start,
      end,
      nameStart,
      scope,
      branch: this.branch,
      inert: false,
      called: false,
      comparisons: undefined,
    };
    this.file.references.push(reference);
    return reference;
  }

  /** Members of `from` in turn. By default it starts outside every scope, as an import does. */
  qualified(at: Span, names: string[], from: Expression = { kind: "root", scope: this.scope }): Expression {
    return names.reduce((object, name) => this.member(at, object, name), from);
  }

  module(specifier: string): Expression {
    return { kind: "module", specifier, scope: this.scope };
  }

  self(kind: "self" | "super" = "self"): Expression {
    return { kind, scope: this.scope };
  }

  index(object: Expression, key: Expression = UNKNOWN): Expression {
    return { kind: "index", object, key: inert(key), scope: this.scope };
  }

  record(entries: Argument[]): Expression {
    return { kind: "record", entries, scope: this.scope };
  }

  call({ start, end }: Span, callee: Expression, args: Argument[], form: Call["form"] = "call"): Call {
    const head = inert(callee).kind === "generic" && "base" in callee ? callee.base : callee;
    const { name, nameStart } = head.kind === "name" || head.kind === "member" ? head : { name: "", nameStart: start };
    const { scope, branch, file } = this;
    if (form === "call" && (head.kind === "name" || head.kind === "member")) head.called = true;
    const call: Call = {
      kind: "call",
      form,
      callee,
      args,
      name,
      nameStart,
      start,
      end,
      scope,
      branch,
      meaning: undefined,
    };
    if (form !== "assign" && file.adapter.meanings) call.meaning = meaningOf(call, file.adapter.meanings);
    for (const { value } of args) if (value.kind === "definition") value.scope.givenTo = call;
    if (!file.calls.get(name)?.push(call)) file.calls.set(name, [call]);
    return call;
  }

  /** A struct literal or object initialiser: each field is both a named argument and a later assignment. */
  initialise(call: Call, fields: { at: Span; name: string; value: Expression }[]): Call {
    for (const { at, name, value } of fields) {
      call.args.push({ name, value });
      const target = this.member({ start: at.start, end: at.start + name.length }, call, name);
      this.call(at, target, [{ value }], "assign");
    }
    return call;
  }

  /** The variable of a loop over `collection`. */
  element(name: string, at: Span, collection: Expression, type?: Expression): undefined {
    this.declare(name, at, typed(type, this.index(collection)));
  }

  private guarded(start: number, value: Expression): Expression {
    return value.kind === "unknown" ? value : { kind: "guarded", value, start, scope: this.scope, branch: this.branch };
  }

  private bind(name: string, scope = this.scope): Binding {
    const bindings = (scope.bindings ??= new Map<string, Binding>());
    const binding = bindings.get(name) ?? new OpenBinding(name, scope);
    bindings.set(name, binding);
    return binding;
  }

  private assignment(name: string, { start, end }: Span, value: Expression): Assignment {
    // Callers are found by name, so an anonymous function takes the name that it is given.
    if (value.kind === "definition") value.scope.name ??= name;
    return { value, start, end, scope: this.scope, branch: this.branch };
  }
}
