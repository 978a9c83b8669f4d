// Rust keeps tests among the product's code, and marks them with attributes.
import { posix } from "node:path";
import type { DetectionContext } from "../detector";

const ONLY_IN_TESTS = String.raw`cfg\((?:all\((?:[^()\n]{0,100}, ?)?)?test\b`;
const TEST_ATTRIBUTE = String.raw`#!?\[(?:${ONLY_IN_TESTS}|(?:\w+::)?(?:test|rstest|bench|test_case|wasm_bindgen_test)[\](])`;
/** Comments, strings and characters are tokens too, so that a bracket inside one does not count. */
const TOKEN = new RegExp(
  String.raw`//.*|/\*[^]*?(?:\*/|$)|\bb?r(#{0,8})"[^]*?(?:"\1|$)|"(?:\\[^]|[^"\\])*"?|'(?:\\.|[^'\\])'|${TEST_ATTRIBUTE}|[[\]{}();,]`,
  "g",
);
/** The commas of its generics and bounds do not end such an item, as they end a field or a match arm. */
const ITEM = /\b(fn|impl|struct|enum|trait|type|const|static|let)\b/;
const MAX_HEAD_LENGTH = 400;

interface Span {
  start: number;
  end: number;
}

/** The offsets of the items that are compiled for tests alone. */
export function inlineTests(path: string, text = ""): Span[] {
  if (!path.endsWith(".rs") || !/test|bench/.test(text)) return [];
  const tests: Span[] = [];
  let open: { start: number; depth: number; isInner: boolean } | undefined;
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.startsWith("#")) open ??= { start: index, depth, isInner: token[1] === "!" };
    if (/^[#[{(]/.test(token)) depth += token.split(/[[{(]/).length - token.split("]").length;
    else if (/^[\]})]/.test(token)) depth--;
    if (!open || depth > open.depth) continue;
    const isLast =
      token === ","
        ? !ITEM.test(text.slice(open.start, Math.min(index, open.start + MAX_HEAD_LENGTH)))
        : /^[;}]/.test(token);
    if (depth === open.depth && (open.isInner || !isLast)) continue;
    tests.push({ start: open.start, end: index });
    open = undefined;
  }
  return open?.isInner ? [...tests, { start: open.start, end: text.length }] : tests;
}

/** Whether this file, or a module above it, is declared for tests alone: `#[cfg(test)] mod doubles;`. */
export function isTestModule(path: string, { read }: Pick<DetectionContext, "read">): boolean {
  const module = path.replace(/(\/mod)?\.rs$/, "");
  const [folder, name] = [posix.dirname(module), posix.basename(module)];
  if (!/^\w+$/.test(name) || /^(lib|main)$/.test(name)) return false;
  const declaration = new RegExp(String.raw`\bmod ${name};`, "g");
  return [`${folder}.rs`, ...["mod", "lib", "main"].map((root) => posix.join(folder, `${root}.rs`))].some((parent) => {
    const text = parent === path ? "" : (read(parent)?.text ?? "");
    const places = Array.from(text.matchAll(declaration), ({ index }) => index);
    if (places.length === 0) return false;
    const tests = inlineTests(parent, text);
    return (
      places.every((at) => tests.some(({ start, end }) => start <= at && at < end)) || isTestModule(parent, { read })
    );
  });
}
