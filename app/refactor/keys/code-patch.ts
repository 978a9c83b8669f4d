import type { Node } from "web-tree-sitter";
import { type Edit, indentAt, indentLines, insert, remove } from "../editing/edits";
import type { Import } from "../editing/imports";
import type { NewFile } from "../recipe";
import { FUNCTIONS } from "../syntax/node-types";
import { ancestor } from "../syntax/nodes";
import type { Value } from "./flow/graph";
import type { Program } from "./flow/program";
import { childrenOf } from "./shapes/shape";

/** New text, or old code that stays, with whatever is replaced inside it. */
export type Piece = string | Node | Value | undefined;

/** Thrown while rewriting, for code that cannot be changed safely. */
export class Unsupported extends Error {
  constructor(
    readonly node: Node,
    /** Completes "The key …". */
    text: string,
  ) {
    super(text);
  }
}

interface Replacement {
  file: string;
  node: Node;
  pieces: (string | Node)[];
  isRemoval?: boolean;
}

const BLOCK =
  /block|compound_statement|statement_list|body$|declaration_list|^(module|program|source_file|translation_unit|preproc_if\w*|global_statement)$/;

const nodeOf = (piece: Node | Value): Node => ("edges" in piece ? piece.node : piece);

export const contains = (outer: Node, inner: Node): boolean =>
  outer.tree === inner.tree && outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;

export function callOf(callee: Piece | Piece[], ...args: (Piece | Piece[])[]): Piece[] {
  const given = args.filter((argument) => argument !== undefined);
  return [callee, "(", ...given.flatMap((argument, index) => (index > 0 ? [", ", argument] : [argument])), ")"].flat();
}

/** The whole statement or member that a node is part of. */
export function statementOf(node: Node): Node {
  return node.parent && !BLOCK.test(node.parent.type) ? statementOf(node.parent) : node;
}

/** Takes a comment on the same line with it, and leaves no doubled blank line. */
function removal(file: string, text: string, { startIndex, endIndex }: Node): Edit {
  const comment = /^[ \t]*(\/\/|# ).*/.exec(text.slice(endIndex, endIndex + 200))?.[0] ?? "";
  const edit = remove(file, text, { startIndex, endIndex: endIndex + comment.length });
  const isAfterGap = /(\n[ \t]*|\{)\r?\n$/.test(text.slice(Math.max(0, edit.start - 40), edit.start));
  const gap = isAfterGap ? /^[ \t]*\r?\n/.exec(text.slice(edit.end, edit.end + 40))?.[0] : undefined;
  return { ...edit, end: edit.end + (gap?.length ?? 0) };
}

/** Edits that may nest: a replaced call keeps its arguments, and they may be replaced in turn. */
export class CodePatch {
  readonly imports: Import[] = [];
  readonly newFiles: NewFile[] = [];
  readonly notes = new Set<string>();
  readonly #replacements = new Map<number, Replacement>();
  readonly #insertions: Edit[] = [];

  constructor(readonly program: Program) {}

  /** A line break in the new text continues at the statement's indentation, and tabs after it add levels. */
  replace(target: Node | Value | undefined, ...pieces: Piece[]): void {
    if (!target) return;
    const node = nodeOf(target);
    const file = this.program.fileOf(node);
    const fit = (text: string): string => indentLines(this.textOf(file), node.startIndex, text.split("\n"));
    const fitted = pieces.flatMap((piece) => (piece ? (typeof piece === "string" ? fit(piece) : nodeOf(piece)) : []));
    this.#replacements.set(node.id, { file, node, pieces: fitted });
  }

  /** Replaces the largest parts of the node whose whole text matches. */
  replaceWithin(node: Node, pattern: RegExp, replacement: (match: RegExpExecArray) => string): void {
    const match = pattern.exec(node.text);
    if (match?.[0] === node.text) this.replace(node, replacement(match));
    else if (match) for (const child of childrenOf(node)) this.replaceWithin(child, pattern, replacement);
  }

  /** Gives a call a new callee and arguments. */
  replaceCall(call: Node, callee: Piece | Piece[], ...args: (Piece | Piece[])[]): void {
    this.replace(call, ...callOf(callee, ...args));
  }

  /** Removes the statement, which must consist of this node. */
  removeStatement(node: Node): void {
    const statement = statementOf(node);
    const isAlone = statement.parent?.type === "block" && childrenOf(statement.parent).length === 1;
    const isWhole =
      /^((expression|local_declaration)_statement|\w*(declaration|definition|assignment|_def|_item))$/.test(
        statement.type,
      );
    const callback = ancestor(node, FUNCTIONS);
    if (!isWhole || (callback && contains(statement, callback)) || (isAlone && this.program.language === "python")) {
      throw new Unsupported(node, "has a setting that cannot be taken out of its statement");
    }
    this.remove(statement);
  }

  remove(node: Node): void {
    this.#replacements.set(node.id, { file: this.program.fileOf(node), node, pieces: [], isRemoval: true });
  }

  /** Puts one statement in the place of another. */
  move(statement: Node, replaced: Node): void {
    this.replace(replaced, statement);
    this.remove(statement);
  }

  insertBefore(statement: Node, line: string): void {
    const file = this.program.fileOf(statement);
    this.insert(file, statement.startIndex, `${line}\n${indentAt(this.textOf(file), statement.startIndex)}`);
  }

  insertAfter(statement: Node, line: string): void {
    const file = this.program.fileOf(statement);
    this.insert(file, statement.endIndex, `\n${indentAt(this.textOf(file), statement.startIndex)}${line}`);
  }

  /** Adds a definition after another, with a blank line between them. */
  insertBlockAfter(member: Node, lines: string[]): void {
    const file = this.program.fileOf(member);
    const text = this.textOf(file);
    const block = indentLines(text, member.startIndex, lines);
    this.insert(file, member.endIndex, `\n\n${indentAt(text, member.startIndex)}${block}`);
  }

  insert(file: string, offset: number, text: string): void {
    this.#insertions.push(insert(file, offset, text));
  }

  /** Adds a definition at the end of the file, unless an earlier migration did. */
  append(file: string, heading: string, lines: string[]): void {
    const text = this.textOf(file);
    if (text.includes(heading)) return;
    this.insert(file, text.length, `${text.endsWith("\n") ? "" : "\n"}\n${indentLines(text, 0, lines)}\n`);
  }

  addFile(path: string, text: string): void {
    if (!this.newFiles.some((file) => file.path === path)) this.newFiles.push({ path, text });
  }

  textOf(file: string): string {
    return this.program.workspace.text(file) ?? "";
  }

  /** Whether the old code is gone from the result. */
  drops(node: Node): boolean {
    const all = [...this.#replacements.values()];
    const keeping = (item: Replacement): Node[] =>
      item.pieces.filter((piece): piece is Node => typeof piece !== "string" && contains(piece, node));
    const isMoved = all.some((item) => keeping(item).some((piece) => !contains(item.node, piece)));
    return !isMoved && all.some((item) => contains(item.node, node) && keeping(item).length === 0);
  }

  /** Whether anything in the node changes. */
  touches(node: Node): boolean {
    return this.drops(node) || [...this.#replacements.values()].some((item) => contains(node, item.node));
  }

  get files(): string[] {
    return [...new Set([...this.#replacements.values()].map(({ file }) => file))];
  }

  edits(): Edit[] {
    const outermost = this.#outermost([...this.#replacements.values()]);
    const edits = outermost.map((item) => {
      const { file, node } = item;
      if (item.isRemoval) return removal(file, this.textOf(file), node);
      return { file, start: node.startIndex, end: node.endIndex, text: this.#render(item, []) };
    });
    return [...edits, ...this.#insertions];
  }

  #outermost(items: Replacement[]): Replacement[] {
    const encloses = (outer: Replacement, inner: Replacement): boolean =>
      outer !== inner &&
      contains(outer.node, inner.node) &&
      (!contains(inner.node, outer.node) || inner.node.parent?.id === outer.node.id);
    return items
      .filter((item) => !items.some((other) => encloses(other, item)))
      .sort((a, b) => a.node.startIndex - b.node.startIndex);
  }

  #render(item: Replacement, around: Replacement[]): string {
    const active = [...around, item];
    const kept = (node: Node): string => {
      const text = this.textOf(item.file);
      const inside = [...this.#replacements.values()].filter(
        (other) =>
          !active.includes(other) && contains(node, other.node) && !(other.isRemoval && other.node.id === node.id),
      );
      let [result, position] = ["", node.startIndex];
      for (const inner of this.#outermost(inside)) {
        result += text.slice(position, inner.node.startIndex) + this.#render(inner, active);
        position = inner.node.endIndex;
      }
      return result + text.slice(position, node.endIndex);
    };
    return item.pieces.map((piece) => (typeof piece === "string" ? piece : kept(piece))).join("");
  }
}
