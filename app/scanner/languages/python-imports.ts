import type { FileTree, Handler } from "../engine/facts/adapter";
import type { FactsBuilder } from "../engine/facts/builder";
import type { Expression } from "../engine/facts/model";
import { folderOf, nearestFirst } from "../engine/file-tree";

const DJANGO_SETTINGS = "django.conf.settings";
const MAX_SETTINGS_FILES = 12;
const MAX_MANIFESTS = 100;
const LIBRARIES =
  "jwt|jose|rsa|ecdsa|Crypto|Cryptodome|OpenSSL|cryptography|nacl|paramiko|passlib|bcrypt|pyotp|gnupg|itsdangerous|oauthlib|requests_oauthlib|requests|urllib3|websocket|paho|cherrypy|tornado";
const LIBRARY = new RegExp(`^(${LIBRARIES})$`);
const NOT_PUBLISHED = /vendor|third.?party|site-packages|node_modules|test|example/i;
/** Applications that bundle their dependencies keep them in lib/. */
const COPY = new RegExp(`^((?:.*/)?lib/(?:${LIBRARIES})/)`);

const inside = (folder: string, path: string): string => [folder, path].filter(Boolean).join("/");

function moduleAt(path: string, tree: FileTree): string[] | undefined {
  const file = [`${path}.py`, inside(path, "__init__.py")].find((candidate) => tree.has(candidate));
  return file ? [file] : undefined;
}

/** Folders that may be on the import path: those above the file that are not packages, and their `src`. */
function importRoots(from: string, tree: FileTree): string[] {
  const roots: string[] = [];
  for (let folder = folderOf(from); ; folder = folderOf(folder)) {
    if (!folder || !tree.has(`${folder}/__init__.py`)) roots.push(folder, inside(folder, "src"), inside(folder, "lib"));
    if (!folder) return roots;
  }
}

/** The source folder of a package that the repository itself publishes, and that its other folders have installed. */
function publishedRoots(name: string, tree: FileTree): string[] {
  if (LIBRARY.test(name)) return [];
  return ["pyproject.toml", "setup.py"]
    .flatMap((manifest) => tree.named(manifest).slice(0, MAX_MANIFESTS))
    .filter((manifest) => !NOT_PUBLISHED.test(manifest))
    .flatMap((manifest) => [folderOf(manifest), inside(folderOf(manifest), "src")])
    .filter((root) => tree.has(inside(root, `${name}/__init__.py`)));
}

/** An environment variable chooses the module that Django's `settings` reads, so every likely one counts. */
function djangoSettings(from: string, tree: FileTree): string[] | undefined {
  const packaged = tree.named("__init__.py").filter((file) => /(^|\/)settings\/__init__\.py$/.test(file));
  const files = [...tree.named("settings.py"), ...packaged.flatMap((file) => tree.inFolder(folderOf(file)))].filter(
    (file) => file.endsWith(".py") && !/test|example|demo|views|site-packages/.test(file),
  );
  return files.length > 0 ? nearestFirst(files, from).slice(0, MAX_SETTINGS_FILES) : undefined;
}

/** The folder that an import's leading dots name, if it has any, and the path that follows them. */
function partsOf(specifier: string, from: string): { base: string | undefined; path: string } {
  const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
  const base = dots > 0 ? Array.from({ length: dots }).reduce<string>(folderOf, from) : undefined;
  return { base, path: specifier.slice(dots).replaceAll(".", "/") };
}

/** The project's own extension module has no Python to read, so it counts as a library that has no rules. */
export function pythonLibraryName(specifier: string, from: string, tree: FileTree): string {
  const { base, path } = partsOf(specifier, from);
  const isCompiled = base !== undefined && ["pyx", "pyi"].some((ending) => tree.has(inside(base, `${path}.${ending}`)));
  return isCompiled ? specifier.replace(/^\.+/, "compiled.") : specifier;
}

export function locatePythonModule(specifier: string, from: string, tree: FileTree): string[] | undefined {
  if (specifier === DJANGO_SETTINGS) return djangoSettings(from, tree);
  const { base, path } = partsOf(specifier, from);
  if (base !== undefined) {
    return (
      moduleAt(inside(base, path), tree) ?? (path && tree.inFolder(inside(base, path)).length === 0 ? undefined : [])
    );
  }
  const roots = importRoots(from, tree);
  const within = (folders: string[]): string[] | undefined =>
    folders.map((root) => moduleAt(inside(root, path), tree)).find((files) => files && files[0] !== from);
  const file = within(roots) ?? within(publishedRoots(path.split("/")[0] ?? "", tree));
  const copy = COPY.exec(file?.[0] ?? "")?.[1];
  if (copy && !from.startsWith(copy) && copy.endsWith(`/${path.split("/")[0]}/`)) return undefined;
  const isNamespace = roots.some((root) => tree.inFolder(inside(root, path)).some((name) => name.endsWith(".py")));
  // A folder with no __init__.py loses to a library of its name, which is far likelier for these.
  return (
    file ??
    (isNamespace && !/^(ssl|secrets|jwt|hashlib|hmac|rsa|ecdsa|cryptography|random)\b/.test(path) ? [] : undefined)
  );
}

/** A function that imports on first use declares the name `global`. */
function bind(name: string, value: Expression, facts: FactsBuilder): void {
  facts.alias(name, value, facts.scope.bindings?.has(`global ${name}`) ? facts.file.root : facts.scope);
}

export const importStatement: Handler = (node, facts) => {
  for (const item of node.fields("name")) {
    const alias = item.field("alias")?.text;
    const module = alias ? (item.field("name")?.text ?? "") : (item.text.split(".")[0] ?? "");
    bind(alias ?? module, facts.module(module), facts);
  }
  return undefined;
};

export const importFromStatement: Handler = (node, facts) => {
  const specifier = node.field("module_name")?.text ?? "";
  const module = facts.module(specifier);
  if (node.child("wildcard_import")) facts.wildcard(module);
  for (const item of node.fields("name")) {
    const name = (item.field("name") ?? item).text;
    const isSettings = `${specifier}.${name}` === DJANGO_SETTINGS;
    const value = isSettings ? facts.module(DJANGO_SETTINGS) : facts.member(item, module, name);
    bind(item.field("alias")?.text ?? name, value, facts);
  }
  return undefined;
};
