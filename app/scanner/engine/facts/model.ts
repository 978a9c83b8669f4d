// What every language is reduced to. The resolver and the rules see nothing else.
import type { Language } from "~/scanner/files/languages";
import type { Adapter } from "./adapter";

/** UTF-16 offsets in the decoded text. */
export interface Span {
  start: number;
  end: number;
}

/** A place in the flow of a function. */
export interface Point {
  start: number;
  scope: Scope;
  branch: Branch | undefined;
}

interface Written extends Span, Point {
  /** The last identifier: `c` in `a.b.c` and in `a.b.c()`. */
  name: string;
  nameStart: number;
}

interface Reference extends Written {
  /** Not a use in itself: a callee, a qualifier, a type, an import or one side of a comparison. */
  inert: boolean;
  called: boolean;
  /** The same function with its type arguments, as in `derive::<Sha1>`. */
  applied?: Expression;
  /** Those of this very variable or field that hold here. Filled on first use. */
  comparisons?: Comparison[] | undefined;
}

export interface Name extends Reference {
  kind: "name";
}

export interface Member extends Reference {
  kind: "member";
  object: Expression;
}

export interface Argument {
  /** The keyword or field name. */
  name?: string;
  value: Expression;
  /** `*args` or `...rest`: it stands for any number of arguments. */
  spread?: boolean;
  /** For a table's entry that is named `ANY_KEY`: the key, which is not written out. */
  key?: Expression;
}

/** Also a construction, and `object.name = value`, which is a call of `object.name` with one argument. */
export interface Call extends Written {
  kind: "call";
  form: "call" | "new" | "assign";
  callee: Expression;
  args: Argument[];
  /** What it evaluates to unless the project or a rule defines the callee: `List.of(a, b)` means a list. */
  meaning: Expression | undefined;
  /** A call with no arguments that only supplies one side of a comparison, as in `curve == elliptic.P256()`. */
  isCompared?: boolean;
  /** The name of the enum constant that it constructs. */
  label?: string;
}

export interface Parameter {
  kind: "parameter";
  scope: Scope;
  index: number;
  name: string;
  type?: Expression;
  fallback?: Expression;
  /** Collects the remaining positional arguments, or keyword arguments. */
  rest?: "list" | "record";
}

export interface List {
  kind: "list";
  items: Expression[];
}

export interface RecordLiteral {
  kind: "record";
  /** An entry with no name is spread into the record. */
  entries: Argument[];
  scope: Scope;
  /** For a table that later statements fill: the literal as it was written, and what they put in. */
  origin?: RecordLiteral;
  added?: Argument[];
}

/** `concat` joins text; `format` fills the `%s` or `{}` of its first operand; `join` is (list, separator); `slice` is (subject, from, to?). */
export type Operator =
  /** (data, length): cut or padded to that many bytes. */
  | "resize"
  | ("+" | "-" | "*" | "/" | "**" | "<<" | ">>" | "%")
  | ("concat" | "format" | "upper" | "lower" | "replace" | "split" | "join" | "length" | "number" | "slice" | "keys");

export type Expression =
  | Name
  | Member
  | Call
  | Parameter
  | List
  | RecordLiteral
  | { kind: "constant"; value: string | number | boolean | null }
  /** The outermost namespace, where a fully qualified name starts. */
  | { kind: "root"; scope: Scope }
  | { kind: "module"; specifier: string; scope: Scope }
  | { kind: "generic"; base: Expression; typeArguments: Expression[] }
  /** With an unknown key, any element. */
  | { kind: "index"; object: Expression; key: Expression; scope: Scope }
  /** Choices with the same `condition` take the same option. */
  | { kind: "choice"; options: Expression[]; condition?: string }
  /** `value ?? otherwise` */
  | { kind: "fallback"; value: Expression; otherwise: Expression }
  /** A value that is produced only where the conditions on the way to this point hold. */
  | ({ kind: "guarded"; value: Expression } & Point)
  | { kind: "operation"; operator: Operator; operands: Expression[] }
  | { kind: "bytes"; length: Expression }
  /** One of a call's several results. The call itself stands for the first. */
  | { kind: "result"; call: Call; position: number }
  | { kind: "typed"; type: Expression; value: Expression }
  | { kind: "definition"; scope: Scope }
  | { kind: "self" | "super"; scope: Scope }
  | { kind: "unknown" };

/** A statement whose arms exclude each other. `build` is `#if`, and `other` has no condition that we read. */
export interface Fork extends Span {
  kind: "if" | "unless" | "switch" | "build" | "loop" | "other";
  /** The condition, or the value that a switch looks at. */
  test: Span | undefined;
  scope: Scope;
  last: Branch | undefined;
}

/** Code that may not run: one arm of an `if` or a `switch`, or the body of a loop. */
export interface Branch extends Span {
  fork: Fork;
  parent: Branch | undefined;
  previous: Branch | undefined;
  /** An `elif` arm's own condition. */
  test: Span | undefined;
  /** What its last statement leaves. */
  exit: "function" | "arm" | undefined;
  /** Read from the text on first use. */
  condition: Condition | undefined;
}

/** `label` is a literal or a constant's name. `in` looks among the items or keys of a collection. */
export interface Comparison {
  kind: "comparison";
  subject: Name | Member | Call | (Expression & { kind: "self" });
  /** The subject as text, such as `options.kind`. */
  path: string;
  relation: "is" | "in" | "starts" | "ends" | "contains" | "<" | ">" | "truthy";
  labels: Expression[];
  ignoresCase: boolean;
  holds: boolean;
  at: Point;
}

/** `row.name == wanted`, in a search through a table. */
export interface Search {
  kind: "search";
  sides: [Expression, Expression];
  holds: boolean;
}

export type Condition =
  | Comparison
  | Search
  | { kind: "all" | "any"; parts: Condition[] }
  /** A preprocessor's condition, which is the same wherever it is written. */
  | { kind: "build"; text: string; holds: boolean }
  | { kind: "opaque" };

/** It is written from `start`, and takes effect at `end`. */
export interface Assignment extends Span, Point {
  value: Expression;
}

export interface Binding {
  name: string;
  scope: Scope;
  type?: Expression;
  /** Imports, functions and classes hold throughout their scope, and are left out of traces. */
  hoisted?: boolean;
  assignments: Assignment[];
  /** Functions of this name, in a language where a variable may have it too. */
  methods?: Scope[];
  isVariable?: boolean;
  /** A property that a subclass may override, where a field would only be hidden. */
  isOverridable?: boolean;
  complete?: (() => void) | undefined;
}

export interface Scope extends Span {
  kind: "file" | "namespace" | "class" | "function" | "block";
  name: string | undefined;
  file: FileFacts;
  parent: Scope | undefined;
  bindings: Map<string, Binding> | undefined;
  /** Modules, namespaces and classes whose members are all in scope. */
  wildcards?: Expression[];
  /** The dotted name under which other files see these bindings. Empty for the global namespace. */
  namespace?: string;
  /** The object that otherwise unknown names belong to, as in Kotlin's `apply`. */
  receiver?: Expression;
  bases?: Expression[];
  /** For an enum of plain values: any one of them. */
  literals?: Expression;
  constructors?: Scope[];
  parameters?: Parameter[];
  returns?: Expression[];
  returnType?: Expression;
  /** Of a function with several results: what it returns at each position from the second on. */
  laterReturns?: Expression[][];
  /** A function's arms that end by returning or throwing. */
  exits?: Branch[];
  isConstructor?: boolean;
  /** Only its own file can call it. */
  isPrivate?: boolean;
  /** Called like a method of a type that does not declare it. Its first parameter is that object. */
  isExtension?: boolean;
  /** Only announces a function whose body stands elsewhere. */
  isPrototype?: boolean;
  /** Reading it calls it. */
  isGetter?: boolean;
  /** The call that this function is written as an argument of. */
  givenTo?: Call;
  /** A constructor's call of another, such as `super(…)`. */
  delegate?: Call;
  complete?: (() => void) | undefined;
}

export interface FileFacts {
  path: string;
  language: Language;
  text: string;
  adapter: Adapter;
  root: Scope;
  /** What importers see, where that differs from `root`. The binding `default` stands for the module itself. */
  exports?: Scope;
  /** By `name`. A callee that has none, such as `table[key]`, is under the empty string. */
  calls: Map<string, Call[]>;
  references: (Name | Member)[];
  classes: Scope[];
  /** Scopes other than `root` that may have a `namespace`. */
  namespaces: Scope[];
  /** Functions that are only announced here, and given default arguments that their definitions do not repeat. */
  prototypes?: Scope[];
  /** Where bodies are parsed on demand, call this before a loop over `calls` or `references`. */
  readBodiesWith?(isWanted: (name: string) => boolean): void;
  /** Offsets at which lines start. Filled on first use. */
  lineStarts?: number[];
}

/** `table[key] = value` is also kept under this name, with the key and the value as its arguments. */
export const ANY_KEY = "[]";

/** `Template<A, B>` is also kept as a call of this member, with the type arguments as its arguments. */
export const INSTANTIATION = "<>";

export const UNKNOWN: Expression = { kind: "unknown" };

export function enclosing(scope: Scope | undefined, ...kinds: Scope["kind"][]): Scope | undefined {
  let current = scope;
  while (current && !kinds.includes(current.kind)) current = current.parent;
  return current;
}

/** The object that `this` means in an extension or in a block such as Kotlin's `apply`. */
export function receiverOf(scope: Scope | undefined): Expression | undefined {
  return scope && scope.kind !== "class" ? (scope.receiver ?? receiverOf(scope.parent)) : undefined;
}

function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (const lineBreak = /\r\n?|\n/g; lineBreak.test(text);) starts.push(lineBreak.lastIndex);
  return starts;
}

/** 1-based. */
export function lineAt(file: FileFacts, offset: number): number {
  const starts = (file.lineStarts ??= lineStartsOf(file.text));
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return low + 1;
}
