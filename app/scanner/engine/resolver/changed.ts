// Changes that no assignment shows. Each puts an `unknown` beside the value that the source gives.
import type { Language } from "~/scanner/files/languages";
import type { Binding, Expression, FileFacts } from "../facts/model";
import { folderOf, moduleNameOf, nearestFirst } from "../file-tree";
import type { Project } from "../project";
import { hasWord } from "../words";
import { lexicalBinding } from "./names";

const MAX_LEAD_LENGTH = 80;
const MAX_FILES_READ = 30;
const MAX_FILES_PARSED = 6;

/** What stands before a variable's name, or after it, or both, where it is changed. `before` must end at the name. */
interface Change {
  before?: RegExp;
  after?: RegExp;
}

/** `memset` is not among them: it wipes a buffer, and puts no other name in it. */
const C_COPY: Change = { before: /\b(mem(cpy|move)(_s)?|strl?cat|strncat|CopyMemory)\s*\(\s*&?$/ };

const IN_PLACE: Partial<Record<Language, Change[]>> = {
  c: [C_COPY],
  cpp: [C_COPY, { after: /\.(assign|append|insert|replace|swap|erase)\(/y }],
  go: [{ before: /[(,]\s*&$/ }],
  rust: [{ before: /&mut $/ }, { after: /\.(push_str|push|insert_str|replace_range|truncate|clone_from)\(/y }],
  // `out << name << ":"` changes only `out`, and `size << 3` nothing.
  ruby: [{ after: /\.((g?sub|tr|slice|delete|reverse)!|(concat|insert|prepend)\()|(?<!<< @?\w+) << (?!\d)/y }],
  php: [{ before: /(=\s*|use \([^)]*)&\s*\$?$/ }],
  python: [{ after: /["']\]\s*=[^=]/y, before: /globals\(\)\[["']$/ }],
};

/** Rewrites of a list or a table whose new content we do not follow. */
const REWRITES: Change[] = [
  // The only argument, as in `names.extend(table)`, is the source.
  {
    before: /\b(merge(With|Deep|Into)?|deepmerge|extend|assignIn|assignWith|Arrays\.fill|maps\.Copy)\(\s*(true,\s*)?$/i,
    after: /\s*,(?!\s*\))/y,
  },
  { after: /\.(splice|fill|copyWithin|deep_merge!|map!|transform_values!)[( ]/y },
];

/** Any change of a list or a table, as another file would write it. */
const FROM_OUTSIDE: Change[] = [
  ...REWRITES,
  { before: /\bObject\.assign\(\s*(\w+\.)*$/ },
  { after: /\.(update|put|putAll|set|insert|append|push|add|extend|unshift|merge!|replace)\(/iy },
  { after: /\[(?!["':])[^[\]\n]{1,60}\]\s*=(?![=>~])/y },
];

/** The offsets at which the name ends, wherever the text seems to change it. */
function changesIn(text: string, name: string, changes: Change[], start = 0, end = text.length): number[] {
  const found: number[] = [];
  const part = text.slice(start, end);
  for (let at = part.indexOf(name); at >= 0; at = part.indexOf(name, at + name.length)) {
    const next = at + name.length;
    if (/\w/.test(part.charAt(at - 1) + part.charAt(next))) continue;
    const fits = ({ before, after }: Change): boolean =>
      (!after || ((after.lastIndex = next), after.test(part))) &&
      (!before || before.test(part.slice(Math.max(0, at - MAX_LEAD_LENGTH), at)));
    if (changes.some(fits)) found.push(start + next);
  }
  return found;
}

const ALIASES: Expression["kind"][] = ["name", "member", "index", "module", "choice", "fallback"];

/** A parameter, or a variable with a value of its own, or a part of either. An import may stand for anything. */
function isOtherVariable(expression: Expression, binding: Binding): boolean {
  if (expression.kind === "member") return isOtherVariable(expression.object, binding);
  if (expression.kind === "self") return binding.scope.kind !== "class";
  const found = expression.kind === "name" ? lexicalBinding(expression) : undefined;
  if (!found || found === binding || found.hoisted || found.assignments.length === 0) return false;
  return found.assignments.every(({ value }) => !ALIASES.includes(value.kind));
}

/** Names such as `options` are common, so the facts tell which of the text's changes are to a namesake. */
function mayBeOf(binding: Binding, file: FileFacts | undefined, ends: number[]): boolean {
  if (!file || ends.length === 0) return ends.length > 0;
  file.readBodiesWith?.((name) => name === binding.name);
  const namesakes = file.references.filter(
    (reference) =>
      reference.name === binding.name &&
      // A field is also reached through whatever holds its object.
      (reference.kind === "name" || binding.scope.kind !== "class") &&
      isOtherVariable(reference, binding),
  );
  const ruledOut = new Set(namesakes.map(({ end }) => end));
  return ends.some((end) => !ruledOut.has(end));
}

function isChangedInScope(binding: Binding, changes: Change[]): boolean {
  const { file, start, end } = binding.scope;
  return mayBeOf(binding, file, changesIn(file.text, binding.name, changes, start, end));
}

/** PHP's `weaken($name)`, where its file declares `function weaken(&$name)`. */
function referenceArguments(text: string): Change[] {
  return Array.from(text.matchAll(/\bfunction (\w+)\(([^()]*)/g)).flatMap(([, name = "", parameters = ""]) =>
    parameters.split(",").flatMap((parameter, index) => {
      if (!parameter.includes("&$")) return [];
      const earlier = String.raw`(?:(?:[^(),]|\([^()]*\))*,){${index}}`;
      return { before: new RegExp(String.raw`(?<!function )\b${name}\(${earlier}\s*\$?$`) };
    }),
  );
}

/** Whether a variable that holds a name or a number is lent out, or edited where it lies. */
export function isChangedInPlace(project: Project, binding: Binding): boolean {
  const { language, path, text } = binding.scope.file;
  const changes = IN_PLACE[language];
  if (!changes || binding.name === "") return false;
  const lent = language === "php" ? project.once(`references ${path}`, () => referenceArguments(text)) : [];
  return isChangedInScope(binding, [...changes, ...lent]);
}

function isChangedFromOutside(project: Project, binding: Binding): boolean {
  const { name, scope } = binding;
  const { path: home, adapter, text } = scope.file;
  if (scope.kind === "function" || scope.kind === "block" || !/^\w+$/.test(name)) return false;
  // A field of an object has too common a name to be told by its text.
  if (scope.kind === "class" && !/^[A-Z]/.test(name)) return false;
  const owner = scope.name || moduleNameOf(home);
  const isInPackage = (path: string): boolean =>
    adapter.foldersArePackages === true && folderOf(path) === folderOf(home);
  const changes = (other: string, isSeen: boolean): number[] =>
    isSeen || hasWord(other, owner) ? changesIn(other, name, FROM_OUTSIDE) : [];
  if (changes(text.slice(0, scope.start) + text.slice(scope.end), isInPackage(home)).length > 0) return true;
  const others = project
    .mentioning(name)
    .filter((path) => path !== home && !project.isTest(path) && (isInPackage(path) || project.mayMention(path, owner)));
  const suspects = nearestFirst(others, home)
    .slice(0, MAX_FILES_READ)
    .map((path) => ({ path, ends: changes(project.text(path), isInPackage(path)) }))
    .filter(({ ends }) => ends.length > 0);
  return (
    suspects.length > MAX_FILES_PARSED || suspects.some(({ path, ends }) => mayBeOf(binding, project.facts(path), ends))
  );
}

/** Whether a list or a table may get other entries than those that its own file is seen to put in. */
export function isRewritten(project: Project, binding: Binding): boolean {
  return isChangedInScope(binding, REWRITES) || isChangedFromOutside(project, binding);
}
