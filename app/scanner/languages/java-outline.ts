// Finds Java's method bodies by their braces alone, and cuts out of the text what the parser need not see.
import type { Outline } from "../engine/facts/adapter";
import type { Span } from "../engine/facts/model";
import type { Excerpt } from "../engine/syntax";

const code = (character: string): number => character.charCodeAt(0);
const [QUOTE, APOSTROPHE, SLASH, STAR, BACKSLASH] = [code('"'), code("'"), code("/"), code("*"), code("\\")];
const [OPEN_BRACE, CLOSE_BRACE, OPEN, CLOSE, SEMICOLON] = [code("{"), code("}"), code("("), code(")"), code(";")];
const [NEWLINE, RETURN, SPACE, DOT, EQUALS, LAST_ASCII] = [10, 13, code(" "), code("."), code("="), 126];

const COMMENTS_AND_STRINGS = /\/\*[^]*?\*\/|\/\/.*|"(?:[^"\\\n]|\\.)*"/g;
const TYPE_HEADER = /(?<![\w$.])(?:class|interface|enum|record)\s+[\w$]/;
/** A return type, and a name that is not a constructor's or an enum constant's. */
const METHOD_HEADER = /[\w$>\]]\s+[a-z_$][\w$]*\s*\(/;
const STATEMENT_WITH_BLOCK = /(?<=(?<![\w$])(?:if|for|while|switch|catch|try|synchronized)\s*)/y;
/** Such a body may add a field or a class to its file, so it cannot wait. */
const DECLARES = /this\s*\.\s*[\w$]+\s*[-+*/%&|^<>]*=(?!=)|(?<![\w$.])(?:class|interface|enum)\s+[A-Z]/;
const IMPORT = /import\s+(?:static\s+)?([\w.]*\w)(?=(?:\.\*)?;)/y;

const PLACEHOLDER = code("x");
const [DIGIT, LOWER_CASE, OTHER_LETTER] = [1, 2, 4];
/** What each ASCII character is in a word, or 0. */
const KINDS = Uint8Array.from({ length: 128 }, (_, character) => {
  const written = String.fromCharCode(character);
  return /\d/.test(written) ? DIGIT : /[a-z]/.test(written) ? LOWER_CASE : /[\w$]/.test(written) ? OTHER_LETTER : 0;
});

/** The offset after the comment or literal that starts here, or `at` itself if none does. */
function skipLiteral(text: string, at: number): number {
  const first = text.charCodeAt(at);
  let end = at + 1;
  if (first === SLASH) {
    const second = text.charCodeAt(end);
    if (second === STAR) return (end = text.indexOf("*/", at + 2)) < 0 ? text.length : end + 2;
    if (second !== SLASH) return at;
    while (end < text.length && text.charCodeAt(end) !== NEWLINE && text.charCodeAt(end) !== RETURN) end++;
    return end;
  }
  const isBlock = text.startsWith('"""', at);
  for (end += isBlock ? 2 : 0; end < text.length; end++) {
    const next = text.charCodeAt(end);
    if (next === BACKSLASH) end++;
    else if (next === first && (!isBlock || text.startsWith('"""', end))) return end + (isBlock ? 3 : 1);
    else if (next === NEWLINE && !isBlock) return end;
  }
  return text.length;
}

const mayStartLiteral = (character: number): boolean =>
  character === QUOTE || character === SLASH || character === APOSTROPHE;

/** The block that opens at `start`, if it closes. */
function blockAt(text: string, start: number): { end: number; hasClass: boolean } | undefined {
  const opened: number[] = [];
  let [depth, lastOpen, previous, hasClass] = [0, 0, 0, false];
  for (let at = start; at < text.length; at++) {
    const character = text.charCodeAt(at);
    if (character <= SPACE) continue;
    if (mayStartLiteral(character)) at = Math.max(at, skipLiteral(text, at) - 1);
    else if (character === OPEN) opened.push(at);
    else if (character === CLOSE) lastOpen = opened.pop() ?? 0;
    else if (character === CLOSE_BRACE && --depth === 0) return { end: at + 1, hasClass };
    else if (character === OPEN_BRACE) {
      depth++;
      STATEMENT_WITH_BLOCK.lastIndex = lastOpen;
      hasClass ||= previous === CLOSE && !STATEMENT_WITH_BLOCK.test(text);
    }
    if (character !== SLASH) previous = character;
  }
  return undefined;
}

function methodBodies(text: string): Span[] {
  const bodies: Span[] = [];
  let [member, parentheses, isInitialised, hasLiteral] = [0, 0, false, false];
  const startMember = (at: number): void => void ([member, isInitialised, hasLiteral] = [at, false, false]);
  for (let at = 0; at < text.length; at++) {
    const character = text.charCodeAt(at);
    if (character <= SPACE) {
      if (member === at) member++;
    } else if (mayStartLiteral(character)) {
      const end = Math.max(at + 1, skipLiteral(text, at));
      if (member === at) member = end;
      else hasLiteral = true;
      at = end - 1;
    } else if (character === OPEN) parentheses++;
    else if (character === CLOSE) parentheses--;
    else if (parentheses > 0 && character !== OPEN_BRACE) continue;
    else if (character === EQUALS) isInitialised = true;
    else if (character === SEMICOLON || character === CLOSE_BRACE) startMember(at + 1);
    else if (character === OPEN_BRACE) {
      const isDeclaration = parentheses === 0 && !isInitialised;
      const written = isDeclaration ? text.slice(member, at) : "";
      const header = hasLiteral ? written.replace(COMMENTS_AND_STRINGS, " ") : written;
      if (!TYPE_HEADER.test(header)) {
        const block = blockAt(text, at);
        if (!block) return [];
        const { end, hasClass } = block;
        if (!hasClass && METHOD_HEADER.test(header) && !DECLARES.test(text.slice(at, end)))
          bodies.push({ start: at, end });
        at = end - 1;
      }
      if (isDeclaration) startMember(at + 1);
    }
  }
  return bodies;
}

/** The offset of the last character of the word that starts here, if it cannot be a keyword or part of a number. */
function nameEnd(source: string, at: number): number {
  if (
    KINDS[source.charCodeAt(at - 1)] ||
    (source.charCodeAt(at - 1) === DOT && KINDS[source.charCodeAt(at - 2)] === DIGIT)
  )
    return at;
  let [end, kinds] = [at, 0];
  for (let kind; (kind = KINDS[source.charCodeAt(end)]); end++) kinds |= kind;
  return kinds === LOWER_CASE ? at : end - 1;
}

/**
 * Drops comments and indentation, and cuts strings, names and what is imported to their two ends. Adapters read those
 * from the source, and the parser's time goes by characters.
 */
function excerpt(source: string, { start, end }: Span, omitted: Span[]): Excerpt {
  const room = omitted.reduce((length, body) => length - (body.end - body.start - 2), end - start);
  const [bytes, offsets] = [Buffer.allocUnsafe(room), new Int32Array(room)];
  let [length, next, importStart, importEnd] = [0, 0, -1, 0];
  let nextOmitted = omitted[0]?.start ?? -1;
  for (let at = start; at < end; at++) {
    let character = source.charCodeAt(at);
    let last = at;
    if (character <= SPACE) character = SPACE;
    else if (at === nextOmitted) {
      last = (omitted[next++]?.end ?? end) - 1;
      nextOmitted = omitted[next]?.start ?? -1;
    } else if (character === QUOTE || character === APOSTROPHE) last = skipLiteral(source, at) - 1;
    else if (character === SLASH) {
      const after = skipLiteral(source, at);
      if (after > at) [at, last, character] = [after - 1, 0, SPACE];
    } else if (character > LAST_ASCII) character = PLACEHOLDER;
    else if ((KINDS[character] ?? 0) > DIGIT) {
      last = at === importStart ? importEnd - 1 : nameEnd(source, at);
      if (last > at) character = PLACEHOLDER;
      else if (omitted.length > 0 && character === code("i") && bytes[length - 2] === SEMICOLON) {
        IMPORT.lastIndex = at;
        const [written = "", name = ""] = IMPORT.exec(source) ?? [];
        [importStart, importEnd] = [at + written.length - name.length, at + written.length];
      }
    }
    if (character === SPACE && (length === 0 || bytes[length - 1] === SPACE)) continue;
    offsets[length] = at;
    bytes[length++] = character;
    if (last <= at) continue;
    if (character === APOSTROPHE && last > at + 1) [offsets[length], bytes[length++]] = [at + 1, PLACEHOLDER];
    offsets[length] = at = last;
    bytes[length++] = character === OPEN_BRACE ? CLOSE_BRACE : character;
  }
  return { source, text: bytes.toString("latin1", 0, length), offsets };
}

export const JAVA_OUTLINE: Outline = { bodies: methodBodies, excerpt };
