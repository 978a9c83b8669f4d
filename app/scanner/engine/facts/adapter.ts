import type { Excerpt, Syntax } from "../syntax";
import type { FactsBuilder } from "./builder";
import type { Meanings } from "./meanings";
import type { Expression, Span } from "./model";

/** Records what a node declares, and returns its value if it has one. It must lower the children it wants read. */
export type Handler = (node: Syntax, facts: FactsBuilder) => Expression | undefined;

/** The repository's files, for finding the one that an import names. */
export interface FileTree {
  has(path: string): boolean;
  /** Paths directly in a folder. The root is the empty string. */
  inFolder(folder: string): readonly string[];
  /** Paths with this last segment. */
  named(name: string): readonly string[];
  /** Cached, so meant for small files such as go.mod. */
  text(path: string): string | undefined;
}

/** Lets function bodies be parsed only when they are needed. Handlers must lower them with `facts.body`. */
export interface Outline {
  /** With their braces, in order. None may declare a class or a field. */
  bodies(source: string): Span[];
  /** A part of the source, in which the `omitted` bodies are empty. */
  excerpt(source: string, part: Span, omitted: Span[]): Excerpt;
}

/** All that is particular to one language. */
export interface Adapter {
  /** By node type. A node with no handler has its children lowered, and an unknown value. */
  handlers: Record<string, Handler>;
  /** Nodes that have the value of their last child, such as parentheses. */
  transparent?: string[];
  /** Nodes that are not read at all. */
  ignored?: string[];
  /** Nodes that open a block scope. */
  blocks?: string[];
  /** Nodes whose children, other than a condition or an initialiser, may not run. */
  forks?: string[];
  /** Standard-library calls that only build or pass on a value. */
  meanings?: Meanings;
  /** Changes the text before parsing. It must keep every offset. */
  prepare?(text: string): string;
  outline?: Outline;
  /** Another grammar than the language's own, for a dialect that only the content shows. */
  grammarFor?(path: string, bytes: Buffer): "tsx" | undefined;

  /** A method sees its class's members without `this`. */
  implicitThis?: boolean;
  /** Functions of one name coexist, and the arguments choose between them. */
  overloads?: boolean;
  /** A function and a variable may share a name: a call means the one, and any other use the other. */
  methodsApart?: boolean;
  /** Matches where a function of this name is declared as an extension. */
  extensionPattern?(name: string): RegExp;
  /** A class may have members in several files. */
  openClasses?: boolean;
  /** Members that stand for their owner where it does not define them, such as `default` or `Companion`. */
  transparentMembers?: string[];
  /** The member that constructs a class that does not define it, such as `new`. */
  constructorMember?: string;

  /** The project's files for an import, or undefined for a library. An empty list is a package with only submodules. */
  locate?(specifier: string, from: string, tree: FileTree): readonly string[] | undefined;
  /** The same, in a language that has no imports of files, for one that is read for the value that it returns. */
  locateIncluded?: Adapter["locate"];
  /** An import spells the name of the file that it reads, or for an index file, may be in its folder. */
  importsNameFiles?: boolean;
  /** The source that an imported data file stands for, with the same lines. */
  dataAsSource?(path: string, text: string): string | undefined;
  /** There are no namespaces: `mayDeclare` only narrows the files of a package that `locate` found. */
  foldersArePackages?: boolean;
  /** A module's missing member `b` may be the module `a.b`. */
  submodules?: boolean;
  /** The name that rules use for a library's import, such as `crypto` for `node:crypto`. */
  libraryName?(specifier: string, from: string, tree: FileTree): string;
  /** Tells, without parsing, whether a file may declare `name` for other files. Needed for namespaces. */
  mayDeclare?(name: string, path: string, text: () => string): boolean;
  /** A file declares for others only the type that it is named after. This replaces `mayDeclare`. */
  filesNamedAfterTypes?: boolean;
  /** A namespace may be opened by another file, so the prefilter must not require its name. */
  implicitNamespaces?: boolean;
  /** The namespaces that other files open for this one. They count as written in it. */
  openedFor?(path: string, tree: FileTree): string[];
  /** A global name that a rule knows is the library's, even if another file of the project declares it. */
  libraryGlobalsWin?: boolean;
}
