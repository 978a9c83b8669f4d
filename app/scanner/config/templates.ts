import { type Excerpt, type Replacement, rewrite } from "./excerpt";
import { UNSETTLED, type Value } from "./values";

/** The values of a template's variable, such as `.Values.tls.size` or `key_bits`. */
export type TemplateLookup = (name: string) => Value[];

export const TEMPLATE_TAG =
  /\{#(?:[^#]|#(?!\})){0,4000}#\}|\{%[^%]{0,2000}%\}|<%(?:[^%]|%(?!>)){0,2000}%>|%\{~?\s*(?:if|else|endif|for|endfor)\b[^}]{0,500}\}|\$?\{\{(?:[^{}]|\{[^{}]*\}){0,2000}\}\}/g;
const GO_STATEMENT = /^(?:[#/^!]|(?:if|else|end|range|with|define|block|fail)\b|\$\w+\s*:?=)/;
/** Left as empty lines, these would end a continued line. */
const STATEMENTS_IN_CONTINUATION =
  /(?<=\\\r?\n)(?:[ \t]*(?:\{%[^%]{0,500}%\}|\{\{-? *(?:if|else|end|range|with)\b[^{}]{0,500}\}\})[ \t]*\r?\n)+/g;
const LITERAL = String.raw`(?:"([^"]*)"|'([^']*)'|([\d.]+))`;
const FALLBACK = new RegExp(
  String.raw`(?:\bdefault\b|\|\s*d\b|\|\||\bor\b|^getenv\s+\S+|^ENV\.fetch\([^,]*,)\s*\(?\s*${LITERAL}`,
);
const VARIABLE = /^(?:(?:quote|toYaml|toJson|join\s+"[^"]*"|default\s+\S+)\s+)?\$?([\w.]+)\s*(?:$|\|)/;
/** `'a' if condition else 'b'` reads as a list of both. A list of versions or sizes would mean something else. */
const BOTH_NAMES = /^(?!['"](?:tls|ssl))['"]([a-z][\w-]*)['"] if [^'"]{1,200} else ['"]([a-z][\w-]*)['"]$/i;
const SEPARATOR = /\bjoin\s*\(?\s*["']([^"']*)["']/;

function valueOf(expression: string, lookup: TemplateLookup | undefined): Replacement | undefined {
  const name = VARIABLE.exec(expression)?.[1];
  const values = (name && lookup?.(name)) || [];
  if (values.length > 0) {
    const text = values.map((value) => value.text).join(SEPARATOR.exec(expression)?.[1] ?? ",");
    return { text: /[\r\n]/.test(text) ? UNSETTLED : text, trace: values[0]?.trace };
  }
  const [, either, or] = BOTH_NAMES.exec(expression) ?? [];
  if (either) return { text: `${either},${or}` };
  const literal = FALLBACK.exec(expression) ?? new RegExp(`^${LITERAL}$`).exec(expression);
  const text = literal?.[1] ?? literal?.[2] ?? literal?.[3];
  return text ? { text } : undefined;
}

/** Its line holds nothing but tags. */
function standsAlone({ 0: tag, index, input }: RegExpExecArray): boolean {
  const before = input.slice(Math.max(index - 200, 0), index).replace(TEMPLATE_TAG, "");
  const after = input.slice(index + tag.length, index + tag.length + 200);
  return /(?:^|\n|\}\})[ \t]*$/.test(before) && /^[ \t]*(?:$|[\r\n]|\{\{)/.test(after);
}

function render(match: RegExpExecArray, lookup: TemplateLookup | undefined): string | Replacement {
  const [tag] = match;
  const content = tag.replace(/^\$?(?:\{\{|\{%|<%|%\{)[-=~+]*\s*|\s*[-~+]?(?:\}\}|%\}|%>)$/g, "");
  // A GitHub Actions expression names a variable that the workflow itself may define.
  const workflowVariable = /^\$\{\{\s*(?:env|matrix|inputs|parameters|variables)\.([\w-]+)\s*\}\}$/.exec(tag);
  if (workflowVariable) return `\${${workflowVariable[1]}}`;
  const isExpression = /^(?:\$?\{\{|<%=)/.test(tag) && !GO_STATEMENT.test(content);
  // Both branches of a condition are kept, and must not run together.
  if (!isExpression) return /^(?:else|elif|elsif)\b/.test(content) && !standsAlone(match) ? " " : "";
  if (/\bn?indent\b/.test(content) && !VARIABLE.test(content)) return "";
  // A variable named after a key tool is that program.
  const program = /^(?:\w*_)?(openssl|keytool)(?:_(?:bin|binary|cmd|path))?$/.exec(content)?.[1];
  return standsAlone(match) ? "" : (valueOf(content, lookup) ?? program ?? UNSETTLED);
}

/** Reads around the tags of Jinja, Go, Helm, ERB and Terraform templates. Nothing is executed. */
export function withoutTemplateTags(excerpt: Excerpt, lookup?: TemplateLookup): Excerpt {
  // In a shell script, `${#name}` is a length and not the start of a Jinja comment.
  const isShellLength = ({ 0: tag, index, input }: RegExpExecArray): boolean =>
    tag[1] === "#" && input[index - 1] === "$";
  return rewrite(rewrite(excerpt, STATEMENTS_IN_CONTINUATION, ""), TEMPLATE_TAG, (match) =>
    isShellLength(match) ? match[0] : render(match, lookup),
  );
}
