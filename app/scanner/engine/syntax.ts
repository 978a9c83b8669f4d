import type { Language as TreeSitterLanguage, Tree } from "web-tree-sitter";
import { cursorFunctions as wasm, type Parse } from "./parser";

/** A syntax tree as numbers, in document order: cheap to build and to walk. */
type FlatTree = Int32Array<ArrayBuffer>;

// Each node is its type and field, its start, its end, and the position that follows its last descendant.
const [START, END, NEXT, NODE_SIZE] = [1, 2, 3, 4];
const [DROPPED, TOKEN, NAMED] = [0, 1, 2];
const ERROR_TYPE = 0xffff;
const PUNCTUATION = new Set(["(", ")", "{", "}", ",", ";", ".", '"']);

interface NodeTypes {
  names: string[];
  roles: Uint8Array;
  fields: (string | null)[];
}

const nodeTypes = new WeakMap<TreeSitterLanguage, NodeTypes>();

function nodeTypesOf(language: TreeSitterLanguage): NodeTypes {
  const known = nodeTypes.get(language);
  if (known) return known;
  const roles = new Uint8Array(ERROR_TYPE + 1);
  language.types.forEach((name, id) => {
    if (language.nodeTypeIsNamed(id)) roles[id] = name.endsWith("comment") ? DROPPED : NAMED;
    else roles[id] = PUNCTUATION.has(name) ? DROPPED : TOKEN;
  });
  roles[ERROR_TYPE] = NAMED;
  const types = { names: language.types, roles, fields: language.fields };
  nodeTypes.set(language, types);
  return types;
}

/** Leaves out comments and punctuation. Uses no recursion, so any depth is safe. */
function flatten(tree: Tree): FlatTree {
  const { roles } = nodeTypesOf(tree.language);
  const nodes = new Int32Array(tree.rootNode.descendantCount * NODE_SIZE);
  const address = (tree as unknown as number[])[0] ?? 0;
  // The cursor starts at the node that was used last, which is the root.
  wasm._ts_tree_cursor_new_wasm(address);
  const open: number[] = [];
  let size = 0;
  do {
    const type = wasm._ts_tree_cursor_current_node_type_id_wasm(address);
    const role = roles[type];
    if (role !== DROPPED) {
      const node = size;
      size += NODE_SIZE;
      nodes[node] = type | (wasm._ts_tree_cursor_current_field_id_wasm(address) << 16);
      nodes[node + NEXT] = size;
      if (role === NAMED) {
        nodes[node + START] = wasm._ts_tree_cursor_start_index_wasm(address);
        nodes[node + END] = wasm._ts_tree_cursor_end_index_wasm(address);
        if (wasm._ts_tree_cursor_goto_first_child_wasm(address)) {
          open.push(node);
          continue;
        }
      }
    }
    while (open.length > 0 && !wasm._ts_tree_cursor_goto_next_sibling_wasm(address)) {
      wasm._ts_tree_cursor_goto_parent_wasm(address);
      nodes[(open.pop() ?? 0) + NEXT] = size;
    }
  } while (open.length > 0);
  wasm._ts_tree_cursor_delete_wasm(address);
  return nodes.subarray(0, size);
}

/** What the parser is given in place of a file's `source`. */
export interface Excerpt {
  source: string;
  text: string;
  /** Where in the source each character of the text stands. Without it, they stand at the same offsets. */
  offsets?: Int32Array;
}

export function parseSyntax(parse: Parse, { source, text, offsets }: Excerpt, maxMilliseconds: number): Syntax {
  const tree = parse(text, maxMilliseconds);
  try {
    const nodes = flatten(tree);
    if (offsets) relocate(nodes, offsets, text.length);
    const hasErrors = tree.rootNode.hasError && hasErrorNode(nodes);
    return new Syntax({ nodes, types: nodeTypesOf(parse.language), text: source, hasErrors });
  } finally {
    tree.delete();
  }
}

/** A token that the parser only had to assume, such as a semicolon, loses no code. */
function hasErrorNode(nodes: FlatTree): boolean {
  for (let node = 0; node < nodes.length; node += NODE_SIZE) {
    if (((nodes[node] ?? 0) & 0xffff) === ERROR_TYPE) return true;
  }
  return false;
}

function relocate(nodes: FlatTree, offsets: Int32Array, length: number): void {
  for (let node = 0; node < nodes.length; node += NODE_SIZE) {
    const start = nodes[node + START] ?? 0;
    const end = nodes[node + END] ?? 0;
    if (end === 0) continue;
    const after = (offsets[Math.min(end, length) - 1] ?? 0) + 1;
    nodes[node + START] = start < end ? (offsets[start] ?? 0) : after;
    nodes[node + END] = after;
  }
}

interface Source {
  nodes: FlatTree;
  types: NodeTypes;
  text: string;
  hasErrors: boolean;
}

/** A node as adapters see it. It needs no freeing. */
export class Syntax {
  readonly type: string;
  readonly start: number;
  readonly end: number;

  constructor(
    private readonly source: Source,
    private readonly position = 0,
  ) {
    this.type = this.typeAt(position);
    this.start = source.nodes[position + START] ?? 0;
    this.end = source.nodes[position + END] ?? 0;
  }

  /** For a keyword or an operator, its type. */
  get text(): string {
    return this.end === 0 ? this.type : this.source.text.slice(this.start, this.end);
  }

  /** Whether the parser passed over some part of the whole tree. */
  get treeHasErrors(): boolean {
    return this.source.hasErrors;
  }

  /** The field of its parent that it fills. */
  get role(): string | undefined {
    return this.fieldAt(this.position);
  }

  /** Named children, without comments. */
  get children(): Syntax[] {
    const { nodes, types } = this.source;
    const children: Syntax[] = [];
    for (let at = this.position + NODE_SIZE, end = this.next(this.position); at < end; at = this.next(at)) {
      if (types.roles[(nodes[at] ?? 0) & 0xffff] === NAMED) children.push(new Syntax(this.source, at));
    }
    return children;
  }

  field(name: string): Syntax | undefined {
    for (let at = this.position + NODE_SIZE, end = this.next(this.position); at < end; at = this.next(at)) {
      if (this.fieldAt(at) === name) return new Syntax(this.source, at);
    }
    return undefined;
  }

  fields(name: string): Syntax[] {
    return this.children.filter(({ role }) => role === name);
  }

  /** The first child of one of these types. Keywords and operators count: `child("static")`. */
  child(...types: string[]): Syntax | undefined {
    for (let at = this.position + NODE_SIZE, end = this.next(this.position); at < end; at = this.next(at)) {
      if (types.includes(this.typeAt(at))) return new Syntax(this.source, at);
    }
    return undefined;
  }

  childrenOf(...types: string[]): Syntax[] {
    return this.children.filter(({ type }) => types.includes(type));
  }

  private next(at: number): number {
    return this.source.nodes[at + NEXT] ?? 0;
  }

  private typeAt(at: number): string {
    return this.source.types.names[(this.source.nodes[at] ?? 0) & 0xffff] ?? "ERROR";
  }

  private fieldAt(at: number): string | undefined {
    return this.source.types.fields[(this.source.nodes[at] ?? 0) >>> 16] ?? undefined;
  }
}
