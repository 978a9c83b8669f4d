import type { Node, Tree } from "web-tree-sitter";
import { languageName } from "~/contracts/wording";
import { importsOf } from "~/refactor/editing/imports";
import { familyOf, type Workspace } from "~/refactor/workspace";
import { statementOf } from "../code-patch";
import { SYNTAXES } from "../shapes";
import { stringOf } from "../shapes/shape";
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
const IN_CLASSES = ["java", "csharp"];
const MAX_DEPTH = 8;
/** A megabyte of source takes seconds to read, and over a hundred megabytes to hold. */
const MAX_SOURCE_LENGTH = 3_000_000;
const MINIFIED_LINE_LENGTH = 500;

/** Thrown when following values would read more of a language's files than is affordable. */
export class TooMuchCode extends Error {
  constructor(language: string) {
    super(
      `Following this repository's keys and ciphers would mean reading over ${MAX_SOURCE_LENGTH / 1e6} MB of its ${languageName(language)}, so no patch is made. Run this on the folder that holds the key's code.`,
    );
  }
}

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
    const program = workspace.memo(`program ${first}`, () => new Program(workspace, first));
    // A search that was cut short left its links half made.
    if (program.#sourceLength > MAX_SOURCE_LENGTH) throw new TooMuchCode(first);
    return program;
  }

  flowOf(file: string): FileFlow {
    let flow = this.#flows.get(file);
    if (!flow) {
      const text = this.workspace.text(file) ?? "";
      if (this.workspace.memo(`minified ${file}`, () => isMinified(text))) return EMPTY;
      this.#sourceLength += text.length;
      if (this.#sourceLength > MAX_SOURCE_LENGTH) throw new TooMuchCode(this.language);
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
      flows = files.filter((file) => word.test(this.workspace.text(file) ?? "")).map((file) => this.flowOf(file));
      this.#mentions.set(key, flows);
    }
    return flows;
  }

  get classFiles(): ClassFiles {
    return this.workspace.memo(`classes ${this.language}`, () => new ClassFiles(this.workspace, this.language));
  }

  /** Where everything is in a class, `owner` leaves out the files of classes that are not related to it or so named. */
  declarationsNamed(name: string, owner?: string): Declaration[] {
    const before = DECLARING[this.language] ?? "(?<![.>])";
    const files =
      owner && IN_CLASSES.includes(this.language)
        ? new Set([...this.classFiles.relatedTo(owner), ...this.classFiles.defining(name)])
        : undefined;
    return this.#mentioning(name, before, files && { key: owner ?? "", files }).flatMap((flow) =>
      flow.declarations.filter((item) => item.name === name),
    );
  }

  /** Every name, member and call that means this declaration. */
  referencesTo(declaration: Declaration): Reference[] {
    const { name, reach, value } = declaration;
    const isPrivate =
      this.language === "java" &&
      reach === "member" &&
      /^private\b/.test(statementOf(declaration.statement).text) &&
      !declaration.value.node.parent?.type.includes("parameter");
    const flows = reach === "local" || isPrivate ? [this.flowOf(value.file)] : this.#mentioning(name);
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
