import type { DetectionContext, SourceFile } from "../detector";
import { sourceIn } from "../files/embedded";
import type { Language } from "../files/languages";
import type { Limits } from "../files/limits";
import { sniff } from "../files/text";
import { contextOf } from "../results/context";
import type { RuleTable } from "../rules/table";
import type { Adapter, FileTree } from "./facts/adapter";
import type { FileFacts } from "./facts/model";
import { readFacts } from "./facts/read";
import { baseName } from "./file-tree";
import { grammarOf, loadParser, ParseTimeout, type Grammar, type Parse } from "./parser";
import { parseSyntax } from "./syntax";
import { WordSearch } from "./word-search";
import { hashWord, indexWords, mayContain, wordsIn, type WordFilter } from "./words";

/** What reading a file once gives. Other threads rebuild the project from these. */
export interface IndexedFile {
  path: string;
  language: Language;
  size: number;
  words: WordFilter;
  dialect?: Grammar | undefined;
}

interface ProjectFile extends IndexedFile {
  grammar: Grammar;
  adapter: Adapter;
  isTest: boolean | undefined;
}

interface ProjectOptions {
  adapters: Partial<Record<Language, Adapter>>;
  rules: RuleTable;
  tree: FileTree;
  context: DetectionContext;
  limits: Limits;
}

const FACT_BYTES_PER_CHARACTER = 30;
const MAX_DATA_LENGTH = 256 * 1024;

/** The files of languages that can call each other. A file is parsed when something first asks for its facts. */
export class Project {
  readonly rules: RuleTable;
  readonly tree: FileTree;
  readonly context: DetectionContext;
  readonly limits: Limits;
  readonly index: IndexedFile[] = [];
  readonly files = new Map<string, ProjectFile>();
  /** The files that passed the prefilter. */
  readonly candidates: string[] = [];
  readonly parsed: string[] = [];
  /** Those of them in which the parser passed over some code. */
  readonly misparsed: string[] = [];
  /** Bytes of source whose facts are held. */
  heldBytes = 0;
  /** Data files that code imports, as the source that they stand for. */
  private readonly data = new Map<string, ProjectFile & { source: string }>();
  private readonly held = new Map<string, FileFacts | undefined>();
  private readonly hashes = new Map<string, number[]>();
  private readonly namedAfter = new Map<string, string[]>();
  private readonly everyFile = new WordSearch();
  private readonly freelyNamed = new WordSearch();
  private readonly texts = new Map<string, string>();
  private readonly parsers = new Map<Grammar, Parse>();
  private readonly mentions = new Map<string, string[]>();
  private readonly verdicts = new Map<string, boolean>();
  private readonly answers = new Map<string, unknown>();
  private readonly declarers = new Map<string, string[]>();
  private readonly declarations = new Map<string, string[]>();
  private readonly qualified = new Map<string, Map<string, string>>();

  constructor(private readonly options: ProjectOptions) {
    this.rules = options.rules;
    this.tree = options.tree;
    this.context = options.context;
    this.limits = options.limits;
  }

  add(file: SourceFile, language: Language): void {
    const { path } = file;
    const bytes = sniff(file.bytes) === "ascii-compatible" ? file.bytes : Buffer.from(file.text ?? "");
    const opened = this.options.adapters[language]
      ?.openedFor?.(path, this.tree)
      .filter((name) => this.rules.knows(name));
    const indexed = opened?.length ? Buffer.concat([bytes, Buffer.from(` ${opened.join(" ")}`)]) : bytes;
    const { filter, found } = indexWords(indexed, this.rules.prefilter.vocabulary);
    const dialect = this.options.adapters[language]?.grammarFor?.(path, bytes);
    this.include({ path, language, size: bytes.length, words: filter, dialect });
    if (this.rules.prefilter.admits(found, bytes)) this.candidates.push(path);
  }

  include(indexed: IndexedFile): void {
    const { path, language, size, words } = indexed;
    const adapter = this.options.adapters[language];
    if (!adapter) return;
    const grammar = indexed.dialect ?? (grammarOf(path) === "tsx" ? "tsx" : language);
    const entry: ProjectFile = { path, language, size, words, grammar, adapter, isTest: undefined };
    this.index.push(indexed);
    this.files.set(path, entry);
    const type = baseName(path).replace(/\.\w+$/, "");
    this.everyFile.add(path, words);
    if (!adapter.filesNamedAfterTypes) this.freelyNamed.add(path, words);
    else if (!this.namedAfter.get(type)?.push(path)) this.namedAfter.set(type, [path]);
  }

  /** Lets a data file be read as a module, in the language of a file that imports it. */
  importData(path: string, importer: string): void {
    const from = this.files.get(importer);
    if (!from?.adapter.dataAsSource || this.fileAt(path)) return;
    const text = this.text(path);
    const source = text.length > MAX_DATA_LENGTH ? undefined : from.adapter.dataAsSource(path, text);
    this.data.set(path, { ...from, path, size: source?.length ?? 0, source: source ?? "" });
  }

  /** Must finish before `facts` is called, which is synchronous so that the resolver can be. */
  async loadGrammars(): Promise<void> {
    for (const grammar of new Set(Array.from(this.files.values(), (file) => file.grammar))) {
      this.parsers.set(grammar, await loadParser(grammar));
    }
  }

  text(path: string): string {
    let text = this.data.get(path)?.source ?? this.texts.get(path);
    if (text === undefined) {
      this.texts.set(path, (text = sourceIn(path, this.context.read(path)?.text ?? "")));
      this.heldBytes += text.length / FACT_BYTES_PER_CHARACTER;
    }
    return text;
  }

  /** Undefined for a file that is not in this project or cannot be parsed. */
  facts(path: string): FileFacts | undefined {
    if (!this.held.has(path)) this.held.set(path, this.lower(path));
    return this.held.get(path);
  }

  /** Frees all facts. Nothing that was resolved from them may be used again. */
  release(): void {
    for (const [path, facts] of this.held) if (facts) this.held.delete(path);
    this.texts.clear();
    this.heldBytes = 0;
  }

  /** May say yes wrongly, about one time in a hundred. */
  mayMention(path: string, name: string): boolean {
    const file = this.files.get(path);
    return file !== undefined && this.hashesOf(name).every((hash) => mayContain(file.words, hash));
  }

  /** `mayMention` for one file, and many names that repeat. */
  mentionsOf(path: string): (name: string) => boolean {
    const known = new Map<string, boolean>();
    return (name) => {
      let verdict = known.get(name);
      if (verdict === undefined) known.set(name, (verdict = this.mayMention(path, name)));
      return verdict;
    };
  }

  /** Every file that has this name in it, and a few that do not. */
  mentioning(name: string): readonly string[] {
    let paths = this.mentions.get(name);
    if (!paths) this.mentions.set(name, (paths = this.everyFile.withAll(this.hashesOf(name))));
    return paths;
  }

  mayDeclare(path: string, name: string): boolean {
    const key = `${name} ${path}`;
    const verdict =
      this.verdicts.get(key) ?? this.files.get(path)?.adapter.mayDeclare?.(name, path, () => this.text(path)) ?? true;
    this.verdicts.set(key, verdict);
    return verdict;
  }

  /** The same string each time, because looking up a newly joined one costs far more. */
  qualify(namespace: string, name: string): string {
    let names = this.qualified.get(namespace);
    if (!names) this.qualified.set(namespace, (names = new Map()));
    let path = names.get(name);
    if (path === undefined) names.set(name, (path = `${namespace}.${name}`));
    return path;
  }

  /** The files that may declare `name` in a namespace. */
  declaring(namespace: string, name: string): readonly string[] {
    const qualified = this.qualify(namespace, name);
    let found = this.declarations.get(qualified);
    if (found) return found;
    let paths = this.declarers.get(name);
    if (!paths) this.declarers.set(name, (paths = this.freelyNamed.withAll(this.hashesOf(name))));
    const inNamespace = (path: string): boolean => this.mayMention(path, namespace);
    const named = this.namedAfter.get(name)?.filter(inNamespace) ?? [];
    found = [...named, ...paths.filter((path) => inNamespace(path) && this.mayDeclare(path, name))];
    this.declarations.set(qualified, found);
    return found;
  }

  /** For what the files' text alone decides. It outlasts a resolver, so it must hold no facts. */
  once<Result>(question: string, compute: () => Result): Result {
    if (!this.answers.has(question)) this.answers.set(question, compute());
    return this.answers.get(question) as Result;
  }

  isTest(path: string): boolean {
    const file = this.files.get(path);
    return file !== undefined && (file.isTest ??= contextOf(path, undefined) === "test");
  }

  private fileAt(path: string): ProjectFile | undefined {
    return this.files.get(path) ?? this.data.get(path);
  }

  private hashesOf(text: string): number[] {
    let hashes = this.hashes.get(text);
    if (!hashes) this.hashes.set(text, (hashes = wordsIn(text).map(hashWord).reverse()));
    return hashes;
  }

  private lower(path: string): FileFacts | undefined {
    const file = this.fileAt(path);
    const parse = file && this.parsers.get(file.grammar);
    if (!file || !parse) return undefined;
    try {
      const facts = readFacts(file, this.text(path), (excerpt) => {
        this.heldBytes += excerpt.text.length;
        const root = parseSyntax(parse, excerpt, this.limits.maxParseMilliseconds);
        if (root.treeHasErrors && this.files.has(path)) this.misparsed.push(path);
        return root;
      });
      this.parsed.push(path);
      return facts;
    } catch (error) {
      if (error instanceof ParseTimeout) this.context.reportFailure(path, "parse-timeout", error.message);
      else this.context.reportFailure(path, "parse-error", `Could not be parsed: ${String(error)}`);
      return undefined;
    }
  }
}
