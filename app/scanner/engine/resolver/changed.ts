// Changes that no assignment shows. Each puts an `unknown` beside the value that the source gives.
import type { Language } from "~/scanner/files/languages";
import type { Binding } from "../facts/model";
import { baseName, folderOf, nearestFirst } from "../file-tree";
import type { Project } from "../project";
import { hasWord } from "../words";

const MAX_LEAD_LENGTH = 80;
const MAX_FILES_READ = 30;

/** What stands before or after a variable's name where it is changed. `before` must end at the name. */
interface Change {
  before?: RegExp;
  after?: RegExp;
}

const C_COPY: Change = { before: /\b(mem(cpy|move|set)(_s)?|strl?cat|strncat|CopyMemory)\s*\(\s*&?$/ };

const IN_PLACE: Partial<Record<Language, Change>> = {
  c: C_COPY,
  cpp: { ...C_COPY, after: /\.(assign|append|insert|replace|swap|erase)\(/y },
  go: { before: /[(,]\s*&$/ },
  rust: { before: /&mut $/, after: /\.(push_str|push|insert_str|replace_range|truncate|clone_from)\(/y },
  ruby: { after: /\.((g?sub|tr|slice|delete|reverse)!|(concat|insert|prepend)\()| << /y },
  php: { before: /(=\s*|use \([^)]*)&\s*\$?$/ },
  python: { after: /(?<=globals\(\)\[["']\w+)["']\]\s*=[^=]/y },
};

/** Rewrites of a list or a table whose new content we do not follow. */
const REWRITE: Change = {
  before: /\b(merge(With|Deep|Into)?|deepmerge|extend|assignIn|assignWith|Arrays\.fill|maps\.Copy)\(\s*(true,\s*)?$/i,
  after: /\.(splice|fill|copyWithin|deep_merge!|map!|transform_values!)[( ]/y,
};

/** Any change of a list or a table, as another file would write it. */
const FROM_OUTSIDE: Change = {
  before: /\bObject\.assign\(\s*(\w+\.)*$/,
  after:
    /\.(update|put|putAll|set|insert|append|push|add|extend|unshift|merge!|replace)\(|\[(?!["':])[^[\]\n]{1,60}\]\s*=(?![=>~])/iy,
};

function occursWith(text: string, name: string, { before, after }: Change): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
    const end = at + name.length;
    if (/\w/.test(text.charAt(at - 1) + text.charAt(end))) continue;
    if (after && ((after.lastIndex = end), after.test(text))) return true;
    if (before?.test(text.slice(Math.max(0, at - MAX_LEAD_LENGTH), at))) return true;
  }
  return false;
}

const textOf = ({ scope: { file, start, end } }: Binding): string => file.text.slice(start, end);

/** PHP's `weaken($name)`, where its file declares `function weaken(&$name)`. */
function isPassedByReference(binding: Binding): boolean {
  const takers = Array.from(binding.scope.file.text.matchAll(/\bfunction (\w+)\([^()]*&\$/g), ([, name]) => name);
  const before = new RegExp(String.raw`(?<!function )\b(${takers.join("|")})\(([^()]*, ?)?\$?$`);
  return takers.length > 0 && occursWith(textOf(binding), binding.name, { before });
}

/** Whether a variable that holds a name or a number is lent out, or edited where it lies. */
export function isChangedInPlace(binding: Binding): boolean {
  const { language } = binding.scope.file;
  const change = IN_PLACE[language];
  if (!change || binding.name === "") return false;
  return occursWith(textOf(binding), binding.name, change) || (language === "php" && isPassedByReference(binding));
}

function isChangedFromOutside(project: Project, { name, scope }: Binding): boolean {
  const { path: home, adapter, text } = scope.file;
  if (scope.kind === "function" || scope.kind === "block" || !/^\w+$/.test(name)) return false;
  // A field of an object has too common a name to be told by its text.
  if (scope.kind === "class" && !/^[A-Z]/.test(name)) return false;
  const owner = scope.name ?? baseName(home).replace(/\.\w+$/, "");
  const maySee = (path: string): boolean =>
    project.mayMention(path, owner) || (adapter.foldersArePackages === true && folderOf(path) === folderOf(home));
  const others = project.mentioning(name).filter((path) => path !== home && !project.isTest(path) && maySee(path));
  const besideClass = text.slice(0, scope.start) + text.slice(scope.end);
  return [
    besideClass,
    ...nearestFirst(others, home)
      .slice(0, MAX_FILES_READ)
      .map((path) => project.text(path)),
  ]
    .filter((other) => adapter.foldersArePackages === true || hasWord(other, owner))
    .some((other) => occursWith(other, name, FROM_OUTSIDE) || occursWith(other, name, REWRITE));
}

/** Whether a list or a table may get other entries than those that its own file is seen to put in. */
export function isRewritten(project: Project, binding: Binding): boolean {
  return occursWith(textOf(binding), binding.name, REWRITE) || isChangedFromOutside(project, binding);
}
