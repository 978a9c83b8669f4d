import path from "node:path";
import type { Node, Tree } from "web-tree-sitter";
import { importsOf } from "~/refactor/editing/imports";
import { familyOf, type Workspace } from "~/refactor/workspace";
import { statementOf } from "../code-patch";
import { SYNTAXES } from "../shapes";
import { stringOf } from "../shapes/shape";
import { MAX_SOURCE_LENGTH, NAME_SOURCE_LENGTH, SMALL_SOURCE_LENGTH, TooMuchCode, TRACE_SOURCE_LENGTH } from "./budget";
import { ClassFiles } from "./class-files";
import type { Declaration, FileFlow, Reference, Value } from "./graph";
import { Linker } from "./linker";
import { Names } from "./names";
import { readFile } from "./read-file";

const EMPTY: FileFlow = { values: new Map(), typed: [], references: [], declarations: [] };
/** What stands ahead of a name where it is declared. Most files that only use a name are then never parsed. */
const DECLARING: Record<string, string | undefined> = {
  python: String.raw`(?:(?:def|class) +|(?:self|cls)\.(?=\w+ *[:=,])|(?<![^\n])[ \t]*(?:\w+, *)*(?=\w+ *[:=,]))`,
  javascript: String.raw`(?:(?<!\.)|(?:this|exports)\.)`,
  go: String.raw`(?:func (?:\([^)]*\) )?|(?:type|var|const) |(?<![^\n])\s*(?:\w+, )*(?=\w+[ \t,(])|\{ *|; *)`,
};
/** Deeper lines are nearly all locals and arguments, so a large repository's files are not read for them. */
const SHALLOW_PYTHON = DECLARING.python?.replace("[ \\t]*", "(?: {0,4}|\\t)");
const IN_CLASSES = ["java", "csharp"];
const MAX_DEPTH = 8;
const MINIFIED_LINE_LENGTH = 500;

/** A build's output is not patched, and its short names match everything. */
const isMinified = (text: string): boolean =>
  text.length > 20 * MINIFIED_LINE_LENGTH && text.length / text.split("\n").length > MINIFIED_LINE_LENGTH;

/** How values move through one language's files. A file is read only once a name leads to it. */
export class Program {
  readonly names = new Names(this);
  readonly linker = new Linker(this);
  readonly #flows = new Map<string, FileFlow>();
  readonly #files = new Map<Tree, string>();
  readonly #mentions = new Map<string, FileFlow[]>();

  #sourceLength = 0;

  private constructor(
    readonly workspace: Workspace,
    readonly language: string,
  ) {}

  static of(workspace: Workspace, language: string): Program {
    const [first = language] = familyOf(language);
    return workspace.memo(`program ${first}`, () => new Program(workspace, first));
  }

  #lengthOf(files: readonly string[]): number {
    return files.reduce(
      (sum, file) => sum + (this.#isMinified(file) ? 0 : (this.workspace.text(file)?.length ?? 0)),
      0,
    );
  }

  #isMinified(file: string): boolean {
    return this.workspace.memo(`minified ${file}`, () => isMinified(this.workspace.text(file) ?? ""));
  }

  get #isLarge(): boolean {
    const { workspace, language } = this;
    return workspace.memo(
      `is large ${language}`,
      () => this.#lengthOf(workspace.sourceFiles(language)) > SMALL_SOURCE_LENGTH,
    );
  }

  /** Gives a test of whether a trace that starts now has read its share. */
  startTrace(): () => boolean {
    const start = this.#sourceLength;
    return () => this.#sourceLength - start > TRACE_SOURCE_LENGTH && this.#isLarge;
  }

  flowOf(file: string): FileFlow {
    let flow = this.#flows.get(file);
    if (!flow) {
      if (this.#isMinified(file)) return EMPTY;
      const length = this.#sourceLength + this.#lengthOf([file]);
      if (length > MAX_SOURCE_LENGTH) throw new TooMuchCode(this.language);
      this.#sourceLength = length;
      const [root, syntax] = [this.workspace.syntax(file), SYNTAXES[this.workspace.language(file) ?? ""]];
      if (root) this.#files.set(root.tree, file);
      flow = root && syntax ? readFile(file, root, syntax, importsOf(this.workspace, file)) : EMPTY;
      this.#flows.set(file, flow);
    }
    return flow;
  }

  fileOf(node: Node): string {
    return this.#files.get(node.tree) ?? "";
  }

  valueOf(node: Node | null | undefined): Value | undefined {
    return node ? this.flowOf(this.fileOf(node)).values.get(node.id) : undefined;
  }

  /** `before` narrows the text that may stand ahead of the name. */
  #mentioning(name: string, before = "", among?: { key: string; files: Iterable<string> }): FileFlow[] {
    const key = `${before} ${name} ${among?.key}`;
    let flows = this.#mentions.get(key);
    if (!flows) {
      const word = new RegExp(`${before}\\b${name.replace(/\W/g, "\\$&")}\\b`);
      const files = name ? [...(among?.files ?? this.workspace.filesMentioning(name, this.language))] : [];
      const wanted = files.filter((file) => word.test(this.workspace.text(file) ?? ""));
      const unread = this.#lengthOf(wanted.filter((file) => !this.#flows.has(file)));
      if (unread > NAME_SOURCE_LENGTH && this.#isLarge) throw new TooMuchCode(this.language, name);
      flows = wanted.map((file) => this.flowOf(file));
      this.#mentions.set(key, flows);
    }
    return flows;
  }

  get classFiles(): ClassFiles {
    return this.workspace.memo(`classes ${this.language}`, () => new ClassFiles(this.workspace, this.language));
  }

  /** Where everything is in a class, `owner` leaves out the files of classes that are not related to it or so named. */
  declarationsNamed(name: string, owner?: string): Declaration[] {
    const before =
      (this.language === "python" && this.#isLarge ? SHALLOW_PYTHON : DECLARING[this.language]) ?? "(?<![.>])";
    const files =
      owner && IN_CLASSES.includes(this.language)
        ? new Set([...this.classFiles.relatedTo(owner), ...this.classFiles.defining(name)])
        : undefined;
    return this.#mentioning(name, before, files && { key: owner ?? "", files }).flatMap((flow) =>
      flow.declarations.filter((item) => item.name === name),
    );
  }

  /** The files that can name a declaration, going by its visibility and by how its language writes a use. */
  #usersOf(declaration: Declaration): FileFlow[] {
    const { name, reach, value, owner, callable } = declaration;
    if (reach === "local") return [this.flowOf(value.file)];
    const among = (key: string, files: Iterable<string>): FileFlow[] => this.#mentioning(name, "", { key, files });
    const isOwnLine = reach === "member" && !value.node.parent?.type.includes("parameter");
    if (IN_CLASSES.includes(this.language) && isOwnLine && /^private\b/.test(statementOf(declaration.statement).text))
      // The parts of a C# class may be in several files.
      return this.language === "java"
        ? [this.flowOf(value.file)]
        : among(`parts ${owner}`, this.classFiles.defining(owner ?? ""));
    if (this.language === "go" && !/^[A-Z]/.test(name)) {
      const folder = path.posix.dirname(value.file);
      const files = this.workspace.filesMentioning(name, "go");
      return among(
        `in ${folder}`,
        files.filter((file) => path.posix.dirname(file) === folder),
      );
    }
    if (!owner || !["java", "python"].includes(this.language)) return this.#mentioning(name);
    // Outside its class and that class's relatives, a member stands after a dot or in a static import.
    const after = isOwnLine && !callable && this.language === "java" ? String.raw`(?!\w+\()` : "";
    const outside = this.#mentioning(name, String.raw`(?:\.|::)\s*${after}`);
    const imports = this.language === "java" ? this.workspace.filesMentioning(`${owner}.*`, "java") : [];
    return [
      ...new Set([
        ...among(`near ${owner} ${value.file}`, [value.file, ...this.classFiles.relatedTo(owner), ...imports]),
        ...outside,
      ]),
    ];
  }

  /** Every name, member and call that means this declaration. */
  referencesTo(declaration: Declaration): Reference[] {
    const { name, reach } = declaration;
    const flows = this.#usersOf(declaration);
    const getter = `get${name.charAt(0).toUpperCase()}${name.slice(1)}`;
    const isField = reach === "member" && !declaration.callable && this.language === "java";
    // A getter that is written out reads the field itself.
    const hasGetter = isField && this.declarationsNamed(getter, declaration.owner).length > 0;
    const named = (list: FileFlow[], ...wanted: string[]): Reference[] =>
      list.flatMap((flow) => flow.references.filter((item) => wanted.includes(item.name || (item.localName ?? ""))));
    const candidates = [
      ...named(flows, name, "super"),
      ...(isField && !hasGetter ? named(this.#mentioning(getter), getter) : []),
    ];
    return candidates.filter((reference) => this.names.resolve(reference).includes(declaration));
  }

  /** The expressions that a value can come from, past variables, parameters, results and the parts of objects. */
  originsOf(value: Value, seen = new Set<Value>()): Value[] {
    if (seen.has(value) || seen.size > MAX_DEPTH * MAX_DEPTH) return [];
    seen.add(value);
    this.linker.complete(value);
    const sources = value.edges.filter(({ to, into, outOf }) => to === value && !into && !outOf);
    const isOwn = sources.length === 0 || value.edges.some(({ to, into }) => to === value && into);
    const parts = sources.length === 0 ? this.#parallelSources(value) : [];
    if (parts.length > 0) return parts.flatMap((part) => this.originsOf(part, seen));
    return isOwn ? [value] : sources.flatMap(({ from }) => this.originsOf(from, seen));
  }

  /** What `a, b = x, y` gives one of its names. */
  #parallelSources(variable: Value): Value[] {
    const [taken, other] = variable.edges.filter(({ to }) => to === variable);
    const list = taken?.from.edges.find(({ to }) => to === taken.from)?.from;
    if (other || !variable.declaration || list?.node.type !== "expression_list") return [];
    return list.edges.flatMap(({ from, to, into }) => (to === list && into === taken?.outOf ? from : []));
  }

  /** The origins, and for the first of a Go call's results, that call. */
  callsBehind(value: Value): Value[] {
    return this.originsOf(value).flatMap((origin) => {
      const wholes = origin.edges.flatMap(({ from, to, outOf }) => (to === origin && outOf === "0" ? from : []));
      return wholes.length > 0 ? wholes.flatMap((whole) => this.originsOf(whole)) : origin;
    });
  }

  /** The text of each literal or library constant that a value can be. Anything else gives its source text. */
  textsOf(value: Value | undefined): string[] {
    return (value ? this.originsOf(value) : []).map((origin) => {
      const { node } = origin;
      return (
        this.#stringOf(origin) ??
        (node.type === "preproc_arg" ? node.text.replace(/\/[/*].*|["()]/g, "").trim() : node.text)
      );
    });
  }

  /** A string literal, or a sum of settled ones. */
  #stringOf({ node, operands }: Value, depth = 0): string | undefined {
    if (operands?.length !== 2 || node.child(1)?.type !== "+" || depth > MAX_DEPTH) return stringOf(node);
    const parts = operands.map((operand) => {
      const [origin, other] = this.originsOf(operand);
      return origin && !other ? this.#stringOf(origin, depth + 1) : undefined;
    });
    return parts.includes(undefined) ? undefined : parts.join("");
  }

  /** The one whole number that a value is, if it is settled. */
  numberOf(value: Value | undefined): number | undefined {
    const [text = "", ...others] = new Set(this.textsOf(value));
    return others.length === 0 && /^(0x[\da-f]+|\d+)[ul]*$/i.test(text)
      ? Number(text.replace(/[ul]+$/i, ""))
      : undefined;
  }
}
