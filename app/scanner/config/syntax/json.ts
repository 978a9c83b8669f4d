import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { addDirective, type Directive, type Range, rootOf, type Word } from "./directive";

const DEEPEST_NESTING = 100;

const rangeOf = ({ offset, length }: Node): Range => ({ start: offset, end: offset + length });
const itemsOf = (node: Node): Node[] => (node.type === "array" ? (node.children ?? []) : [node]);

/** A number stays as it is written, so that version `1.0` is not read as `1`. */
function wordsOf(node: Node, source: string): Word[] {
  if (node.children) return [];
  const range = rangeOf(node);
  const text = node.type === "string" ? String(node.value) : source.slice(range.start, range.end);
  return text ? [{ text, ...range }] : [];
}

function addObject(block: Directive, object: Node, source: string, depth: number): void {
  for (const { children: [key, value] = [] } of depth > DEEPEST_NESTING ? [] : (object.children ?? [])) {
    if (!key || !value) continue;
    const name = { text: String(key.value), ...rangeOf(key) };
    const isList = value.type === "array";
    const words = itemsOf(value).flatMap((item) => wordsOf(item, source));
    const objects = itemsOf(value).filter(({ type }) => type === "object");
    if (words.length > 0 || objects.length === 0)
      addDirective(block, name, words, isList ? rangeOf(value).end : undefined);
    for (const item of objects) {
      const child = addDirective(block, isList ? { ...name, ...rangeOf(item) } : name, [], rangeOf(item).end);
      addObject(child, item, source, depth + 1);
    }
  }
}

function wellFormedTree(text: string): Node | undefined {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    return errors.length === 0 ? tree : undefined;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** The tree that the YAML parser would give, many times sooner. Undefined for damaged text, which that one reads better. */
export function parseJson(text: string): { root: Directive; error?: undefined } | undefined {
  const tree = wellFormedTree(text);
  if (!tree) return undefined;
  const root = rootOf(text);
  for (const item of itemsOf(tree)) {
    if (item.type === "object") addObject(addDirective(root, { text: "", ...rangeOf(item) }, []), item, text, 0);
  }
  return { root };
}
