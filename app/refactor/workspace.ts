import type { Node, Tree } from "web-tree-sitter";
import type { Finding } from "~/contracts/finding";
import { type Grammar, grammarOf, loadParser, type Parse, ParseTimeout } from "~/scanner/engine/parser";
import { embeddedLanguageOf, sourceIn } from "~/scanner/files/embedded";
import { type Language, languageOf } from "~/scanner/files/languages";
import { DEFAULT_LIMITS } from "~/scanner/files/limits";
import { listFiles, readFile, type ScanSource } from "~/scanner/files/repository";
import { withLineFeeds } from "~/scanner/files/text";
import { contextOf } from "~/scanner/results/context";
import { cached } from "./syntax/cached-node";
import { isComponent } from "./syntax/components";
import { asTypeScript, hasFlowTypes } from "./syntax/flow-types";

/** Languages whose files call each other. */
const FAMILIES: Language[][] = [
  ["javascript", "typescript"],
  ["c", "cpp"],
  ["java", "kotlin"],
];

const MIN_BUNDLE_LENGTH = 10_000;
const MINIFIED_LINE_LENGTH = 300;
/** Entity Framework writes its whole model again for each migration, with every name as text. */
const MODEL_SNAPSHOT = /\bvoid Build(Target)?Model\(ModelBuilder /;
/** Syntax trees take tens of bytes for a character, and the parser aborts when its 2 GB are full. */
const MAX_PARSED_LENGTH = 24_000_000;

export class OutOfRoom extends Error {
  constructor(length: number) {
    super(`Its uses cannot be followed without parsing over ${length / 1e6} MB of source.`);
  }
}

export function familyOf(language: string): string[] {
  return FAMILIES.find((family) => family.some((member) => member === language)) ?? [language];
}

/** A read-only view of a folder and its findings. Text and syntax trees are cached until `close`. */
export class Workspace {
  readonly paths: readonly string[];
  readonly #known: Set<string>;
  readonly #texts = new Map<string, string | undefined>();
  readonly #trees = new Map<string, Tree | undefined>();
  readonly #parsers = new Map<Grammar, Parse>();
  readonly #findingsByFile = new Map<string, Finding[]>();
  readonly #memos = new Map<unknown, unknown>();
  #parsedLength = 0;
  maxParsedLength = MAX_PARSED_LENGTH;

  private constructor(
    readonly source: ScanSource,
    readonly findings: readonly Finding[],
  ) {
    this.paths = listFiles(source).paths;
    this.#known = new Set(this.paths);
    for (const finding of findings) {
      if (!this.#findingsByFile.get(finding.file)?.push(finding)) this.#findingsByFile.set(finding.file, [finding]);
    }
  }

  /** Loads the grammars of the languages that have findings, so that everything after is synchronous. */
  static async open(source: ScanSource, findings: readonly Finding[]): Promise<Workspace> {
    const workspace = new Workspace(source, findings);
    const languages = new Set(findings.flatMap(({ language }) => familyOf(language)));
    const files = workspace.paths.filter((path) =>
      languages.has(isComponent(path) ? "javascript" : (languageOf(path) ?? "")),
    );
    await workspace.loadGrammars([...files, ...workspace.#findingsByFile.keys()]);
    return workspace;
  }

  async loadGrammars(paths: Iterable<string>): Promise<void> {
    for (const path of paths) {
      const grammar = this.#grammarOf(path);
      if (grammar && !this.#parsers.has(grammar)) this.#parsers.set(grammar, await loadParser(grammar));
    }
  }

  has(path: string): boolean {
    return this.#known.has(path);
  }

  /** Undefined for a missing, binary or oversized file. */
  text(path: string): string | undefined {
    if (!this.#texts.has(path)) {
      const file = this.has(path) ? readFile(this.source, path, DEFAULT_LIMITS.maxSourceBytes) : undefined;
      this.#texts.set(path, file && "bytes" in file ? file.text : undefined);
    }
    return this.#texts.get(path);
  }

  lines(path: string): readonly string[] {
    return this.memo(`lines ${path}`, () => this.text(path)?.split(/\n|\r(?!\n)/) ?? []);
  }

  language(path: string): Language | undefined {
    if (isComponent(path))
      return this.memo(`language ${path}`, () => embeddedLanguageOf({ path, text: this.text(path) }));
    const scanned = this.findingsIn(path).some(({ language }) => language === "cpp");
    // A header is C by its name, unless the scanner read it as C++ or its source file is.
    if (path.endsWith(".h") && (scanned || this.has(`${path.slice(0, -2)}.cpp`) || this.has(`${path.slice(0, -2)}.cc`)))
      return "cpp";
    if (/\.[^/]*$/.test(path)) return languageOf(path);
    return languageOf(path, Buffer.from(this.text(path)?.slice(0, 100) ?? ""));
  }

  /** The root of the file's syntax tree. Undefined where there is no grammar, or parsing timed out. */
  syntax(path: string): Node | undefined {
    if (!this.#trees.has(path)) {
      this.#parsedLength += this.text(path)?.length ?? 0;
      if (this.#parsedLength > this.maxParsedLength) throw new OutOfRoom(this.maxParsedLength);
      this.#trees.set(path, this.#parse(path, this.text(path)));
    }
    const tree = this.#trees.get(path);
    return tree && this.memo(tree, () => cached(tree.rootNode, this.text(path) ?? ""));
  }

  /** Parses other text as if it were this file. No node may outlive `read`. */
  withSyntax<Result>(path: string, text: string, read: (root: Node) => Result): Result | undefined {
    const tree = this.#parse(path, text);
    try {
      return tree && read(tree.rootNode);
    } finally {
      tree?.delete();
    }
  }

  /** The call that a finding reports. */
  nodeOf({ file, range }: Finding): Node | undefined {
    return (range && this.syntax(file)?.namedDescendantForIndex(range.start, range.end)) ?? undefined;
  }

  findingsIn(path: string): readonly Finding[] {
    return this.#findingsByFile.get(path) ?? [];
  }

  /** The source files of a language and its family: JavaScript with TypeScript, C with C++. */
  sourceFiles(language: string): readonly string[] {
    return this.memo(`files ${language}`, () => {
      const family = familyOf(language);
      return this.paths.filter((path) => family.includes(this.language(path) ?? ""));
    });
  }

  /** Those of `sourceFiles` whose text holds `word`, without parsing any. Bundled libraries are left out. */
  filesMentioning(word: string, language: string): readonly string[] {
    return this.memo(`mentions ${language} ${word}`, () =>
      this.sourceFiles(language).filter((path) => this.text(path)?.includes(word) && !this.#isBundle(path)),
    );
  }

  /** A minified or vendored script, or a generated model, uses nothing of the folder's own code, and takes long to parse. */
  #isBundle(path: string): boolean {
    return this.memo(`bundle ${path}`, () => {
      const text = this.text(path) ?? "";
      if (/(\.Designer|ModelSnapshot)\.cs$/.test(path)) return MODEL_SNAPSHOT.test(text);
      if (!/\.[cm]?js$/.test(path) || text.length < MIN_BUNDLE_LENGTH) return false;
      if (this.findingsIn(path).some(({ context }) => context === "source")) return false;
      return contextOf(path, text) === "vendored" || text.length > MINIFIED_LINE_LENGTH * text.split("\n").length;
    });
  }

  /** Computes a value once for this workspace. */
  memo<Value>(key: unknown, compute: () => Value): Value {
    if (!this.#memos.has(key)) this.#memos.set(key, compute());
    return this.#memos.get(key) as Value;
  }

  /** Starts afresh if little room is left for syntax trees. No node may be held across this. */
  makeRoom(): void {
    if (this.#parsedLength > this.maxParsedLength * 0.75) this.close();
  }

  close(): void {
    this.#parsedLength = 0;
    for (const tree of this.#trees.values()) tree?.delete();
    this.#trees.clear();
    this.#memos.clear();
  }

  #grammarOf(path: string): Grammar | undefined {
    if (/\.(tf|hcl)$/.test(path)) return "hcl";
    return grammarOf(path) === "tsx" || this.#hasFlowTypes(path) ? "tsx" : this.language(path);
  }

  #hasFlowTypes(path: string): boolean {
    return languageOf(path) === "javascript" && hasFlowTypes(this.text(path) ?? "");
  }

  #parse(path: string, text: string | undefined): Tree | undefined {
    const grammar = this.#grammarOf(path);
    if (!grammar || text === undefined) return undefined;
    const code = isComponent(path) ? sourceIn(path, text) : withLineFeeds(text);
    const source = this.#hasFlowTypes(path) ? asTypeScript(code) : code;
    try {
      return this.#parsers.get(grammar)?.(source);
    } catch (error) {
      if (error instanceof ParseTimeout) return undefined;
      throw error;
    }
  }
}
