import { addDirective, type Directive, type Range, rootOf, type Word } from "./directive";
import { logicalLines, unquote } from "./words";

const SECTION = /^\s*\[\[?\s*([^[\]]*?)\s*\]\]?\s*(?:[#;].*)?$/;
const ENTRY =
  /^(\s*(?:(?:export|set_var)\s+|Environment=["']?)?)("[^"]+"|[^\s=:#;!{}]+(?:::\w+)?)(\s*[=:]\s*|\s+|(?=\{)|$)/;
const VALUE = /^(?:"(?:[^"\\]|\\[^])*"|'[^']*')(?=\s*[,;]?\s*(?:$|#|;|\/\/))/;
const ARRAY_TOKEN = /#.*|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\s,[\]"'#]+|[[\]]/g;
const LONGEST_ARRAY_CHARACTERS = 20_000;

/** A TOML or HOCON array, which may run over several lines. */
function arrayAt(text: string, start: number): { items: Word[]; end: number } | undefined {
  const items: Word[] = [];
  let depth = 0;
  for (const { 0: raw, index } of text.slice(start, start + LONGEST_ARRAY_CHARACTERS).matchAll(ARRAY_TOKEN)) {
    const end = start + index + raw.length;
    if (raw === "[") depth++;
    else if (raw === "]" && --depth === 0) return { items, end };
    else if (!/^[#\]]/.test(raw)) items.push({ text: unquote(raw), start: start + index, end });
  }
  return undefined;
}

function valueOf(text: string, { start, end }: Range): Word[] {
  const rest = text.slice(start, end);
  const comment = rest.search(/(?:^|\s)#|\s(?:;|\/\/)\s/);
  const raw = VALUE.exec(rest)?.[0] ?? (comment < 0 ? rest : rest.slice(0, comment)).trimEnd();
  return raw ? [{ text: unquote(raw).replace(/\\\r?\n\s*/g, ""), start, end: start + raw.length }] : [];
}

/** `net { esp_proposals = aes128 }` is read as if each brace ended a line. */
function splitAtBraces(text: string, line: Range): Range[] {
  const raw = text.slice(line.start, line.end);
  if (raw.length > 500 || !/^\s*[\w.-]+\s*\{\s+[\w.-][^"'#$]*\}\s*$/.test(raw)) return [line];
  return Array.from(raw.matchAll(/[^{}]+\{?|\}/g), ({ 0: part, index }) => ({
    start: line.start + index,
    end: line.start + index + part.trimEnd().length,
  }));
}

/**
 * The family of `key = value` files: INI, openssl.cnf, Java properties, TOML, .env, and those with braces around
 * their sections (swanctl, Dovecot, HOCON). A value is one word that runs to the end of its line.
 */
export function parseKeyValues(text: string): Directive {
  const root = rootOf(text);
  let block = root;
  let readUpTo = 0;
  for (const line of [...logicalLines(text)].flatMap((whole) => splitAtBraces(text, whole))) {
    if (line.start < readUpTo) continue;
    const raw = text.slice(line.start, line.end);
    const section = raw.length < 500 ? SECTION.exec(raw) : null;
    const entry = ENTRY.exec(raw);
    if (section) {
      block = addDirective(root, { text: section[1] ?? "", start: line.start + raw.indexOf("["), end: line.end }, []);
    } else if (/^\s*\}/.test(raw)) {
      if (block.parent) [block.end, block] = [line.end, block.parent];
    } else if (entry && !/^\s*\/\//.test(raw)) {
      const [head, indent = "", key = ""] = entry;
      const start = line.start + indent.length;
      const name = { text: unquote(key), start, end: start + key.length };
      const rest = { start: line.start + head.length, end: line.end };
      const array = text[rest.start] === "[" ? arrayAt(text, rest.start) : undefined;
      const args = array?.items ?? valueOf(text, rest);
      const opensBlock = !array && args[0]?.text.endsWith("{");
      const directive = addDirective(block, name, opensBlock ? [] : args, array?.end);
      readUpTo = directive.end;
      if (block !== root) block.end = directive.end;
      if (opensBlock) block = directive;
    }
  }
  return root;
}
