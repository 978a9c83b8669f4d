// Source that stands inside another format. Everything around it is blanked, so that each line keeps its place.
import type { Language } from "./languages";
import { withLineFeeds } from "./text";

const PAGE = /\.(vue|svelte|astro|html?|ejs)$/i;
const COMPONENT = /\.(vue|svelte|astro)$/i;
/** Nearly every page has a script, generated documentation too. One counts as source only with such a word in it. */
const TELLING = /crypt|subtle|md5|sha\d|jssha|hmac|pbkdf|forge\.|nacl\.|sodium|jose|openpgp|sjcl|aesjs|kjur|otpauth/i;
const NOTEBOOK = /\.ipynb$/i;
/** A comment is matched too, so that a script inside it is passed over. */
const OPENING =
  /<!--|<script(?=[\s>])((?:"(?:(?!<script)[^"]){0,500}"|'(?:(?!<script)[^']){0,500}'|[^<>"']){0,500})>/gi;
const OTHER_TYPE =
  /\b(?:type\s*=\s*(?!["']?(?:module|\w+\/(?:java|ecma|type)script|text\/babel))|lang\s*=\s*["']?coffee)/i;
const FRONT_MATTER = /^(\s*---)([^]*?\n)---/;
/** Jupyter writes each line of a cell as one string on a line of its own. */
const CELL_LINE = /^\s*(".*"),?\s*$/;

const blank = (text: string): string => text.replace(/[^\r\n]+/g, (run) => " ".repeat(run.length));

function scriptsIn(path: string, text: string): [start: number, end: number][] {
  const [, fence, setUp] = (/\.astro$/i.test(path) && FRONT_MATTER.exec(text)) || [];
  const scripts: [number, number][] = fence && setUp ? [[fence.length, fence.length + setUp.length]] : [];
  const opening = new RegExp(OPENING);
  opening.lastIndex = scripts[0]?.[1] ?? 0;
  for (let tag = opening.exec(text); tag; tag = opening.exec(text)) {
    const [, attributes] = tag;
    const closing = attributes === undefined ? /-->/g : /<\/script/gi;
    const start = (closing.lastIndex = opening.lastIndex);
    const end = closing.exec(text)?.index ?? text.length;
    const isCode = attributes !== undefined && !OTHER_TYPE.test(attributes);
    if (isCode && text.slice(start, end).trim()) scripts.push([start, end]);
    opening.lastIndex = end;
  }
  return scripts;
}

function pageSource(path: string, text: string): string {
  let source = "";
  for (const [start, end] of scriptsIn(path, text)) {
    // The semicolon, in place of the tag's last character, keeps one script from running on into the next.
    source += `${blank(text.slice(source.length, start - 1))};${text.slice(start, end)}`;
  }
  return source + blank(text.slice(source.length));
}

function cellLine(line: string): string {
  try {
    const code = String(JSON.parse(CELL_LINE.exec(line)?.[1] ?? '""')).replace(/[\r\n]+/g, "");
    // A magic or a shell command is not Python.
    return /^\s*[%!]/.test(code) ? "" : code;
  } catch {
    // A line that is no JSON string, as a merge conflict leaves, holds no code.
    return "";
  }
}

function notebookSource(text: string): string {
  let [isCode, inSource] = [false, false];
  return text.replace(/[^\r\n]+/g, (line) => {
    const type = /^\s*"cell_type": *"(\w+)"/.exec(line)?.[1];
    if (type) isCode = type === "code";
    const code = isCode && inSource ? cellLine(line) : "";
    inSource = inSource ? !/^\s*\]/.test(line) : /^\s*"source": *\[\s*$/.test(line);
    return code.padEnd(line.length);
  });
}

const ERB = /\.html\.erb$/i;
const ERB_CODE = /<%[=-]{0,2}(?![#%])((?:[^%]|%(?!>)){0,20000}?)-?%>/dg;
const BLADE = /\.blade\.php$/i;
const BLADE_TAG = /\{\{--[^]{0,20000}?--\}\}|(?<!@)(\{\{|\{!!|@php(?!\s*\())([^]{0,5000}?)(\}\}|!!\}|@endphp)/g;

function erbSource(text: string): string {
  let source = "";
  for (const { indices } of text.matchAll(ERB_CODE)) {
    const [start = 0, end = 0] = indices?.[1] ?? [];
    source += `${blank(text.slice(source.length, start - 1))};${text.slice(start, end)}`;
  }
  return source + blank(text.slice(source.length));
}

/** Blade's tags become PHP's short ones, of the same length. */
function bladeSource(text: string): string {
  return text.replace(BLADE_TAG, (whole, opening?: string, code = "", closing = "") =>
    opening ? "<?".padEnd(opening.length) + code + "?>".padStart(closing.length) : blank(whole),
  );
}

export const mayEmbedSource = (path: string): boolean => PAGE.test(path) || NOTEBOOK.test(path) || ERB.test(path);

/** The language of the scripts in a page or component, or of a notebook's cells. Undefined if none can be read. */
export function embeddedLanguageOf(file: { path: string; text: string | undefined }): Language | undefined {
  const { path } = file;
  if (!mayEmbedSource(path)) return undefined;
  const text = file.text ?? "";
  if (ERB.test(path)) return "ruby";
  if (NOTEBOOK.test(path)) {
    return /^\s*"source": *\[\r?$/m.test(text) && !/"language": *"(?!python)/i.test(text) ? "python" : undefined;
  }
  const isTelling = ([start, end]: [number, number]): boolean => TELLING.test(text.slice(start, end));
  if (!COMPONENT.test(path) && !(TELLING.test(text) && scriptsIn(path, text).some(isTelling))) return undefined;
  return /\.astro$/i.test(path) || /<script\b[^<>]{0,200}\blang=["']?ts/i.test(text) ? "typescript" : "javascript";
}

/** The text that is parsed for a file. */
export function sourceIn(path: string, saved: string): string {
  const text = withLineFeeds(saved);
  if (ERB.test(path)) return erbSource(text);
  if (BLADE.test(path)) return bladeSource(text);
  return NOTEBOOK.test(path) ? notebookSource(text) : PAGE.test(path) ? pageSource(path, text) : text;
}
