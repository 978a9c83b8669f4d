// Names that look like a library's, and lead to the project's own code. That code has its own findings.
import type { Observation } from "~/contracts/finding";
import { baseName, folderOf } from "../file-tree";
import type { Project } from "../project";
import type { Site } from "./drafts";

const PYTHON_MANIFESTS = ["setup.py", "setup.cfg", "pyproject.toml"];

function isOwnInPython({ tree }: Project, name: string): boolean {
  // A script may put any folder on its path, but a package inside another is reached only through that.
  const isTopPackage = (init: string): boolean =>
    baseName(folderOf(init)) === name && !tree.has(init.replace(/[^/]+\/__init__\.py$/, "__init__.py"));
  // A manifest may install a folder such as `src` under the project's name.
  const declaration = new RegExp(String.raw`\bname ?= ?["']?${name.replace(/[\W_]/g, "[-_]")}["'\r\n]`, "i");
  const declares = (path: string): boolean => declaration.test(tree.text(path) ?? "");
  return (
    tree.named(`${name}.py`).length > 0 ||
    tree.named("__init__.py").some(isTopPackage) ||
    PYTHON_MANIFESTS.flatMap((manifest) => tree.named(manifest)).some(declares)
  );
}

/** A bundler may resolve `modules/keys` from `src`. No manifest then asks for a package of that name. */
function isSourceFolder({ tree }: Project, name: string): boolean {
  const manifests = tree.named("package.json");
  const holds = (manifest: string): boolean =>
    tree.inFolder(manifest.replace(/package\.json$/, `src/${name}`)).length > 0;
  return manifests.some(holds) && !manifests.some((path) => tree.text(path)?.includes(`"${name}":`));
}

function isOwnInJavaScript(project: Project, name: string): boolean {
  if (isSourceFolder(project, name)) return true;
  const { tree } = project;
  const declaration = new RegExp(String.raw`^(\{| {2}| {4}|\t) ?"name": ?"${name.replace(/[^\w@-]/g, ".")}"`, "m");
  return tree
    .named("package.json")
    .some(
      (path) => !/(^|\/)(node_modules|vendor|third[-_]?party)\//.test(path) && declaration.test(tree.text(path) ?? ""),
    );
}

export function isOwnPackage(project: Project, name: string, language: string): boolean {
  if (language === "php" || language === "ruby") return false;
  const isOwn = language === "python" ? isOwnInPython : isOwnInJavaScript;
  return project.once(`own package ${language} ${name}`, () => isOwn(project, name));
}

/** The Python classes with this word in their name or bases that replace the method, and do not hand on to their base. */
function overriders(project: Project, method: string, word: string): string[] {
  const replaces = (body: string): boolean =>
    /^class [^:]*/.exec(body)?.[0].includes(word) === true &&
    body.includes(` def ${method}(`) &&
    ![`).${method}(`, `.${method}(self`].some((call) => body.includes(call));
  return project.once(`overriders ${word} ${method}`, () =>
    project
      .mentioning(method)
      .filter((path) => !project.isTest(path))
      .flatMap((path) => project.text(path).split(/^(?=class )/m))
      .filter(replaces)
      .flatMap((body) => /^class (\w+)/.exec(body)?.[1] ?? []),
  );
}

function userModels(project: Project): string[] {
  return project.once("user models", () =>
    project
      .mentioning("AUTH_USER_MODEL")
      .flatMap((path) => /^\s{0,8}AUTH_USER_MODEL ?= ?["']\w+\.(\w+)/m.exec(project.text(path))?.[1] ?? []),
  );
}

/** Such a class answers the call if it is Django's user model, or if the calling file names it and not Django's own. */
export function isOverridden(project: Project, { name, scope }: Site, word: string): boolean {
  const { text } = scope.file;
  const isNamed = (type: string): boolean =>
    new RegExp(String.raw`\b${type}\b`).test(text) &&
    !new RegExp(String.raw`auth\.models import .*\b${type}\b`).test(text);
  return overriders(project, name, word).some((type) => userModels(project).includes(type) || isNamed(type));
}

/** A Ruby project may put its own method in front of a gem's macro, and pass other options on. */
export function isRedefined(project: Project, site: Site): boolean {
  if (site.scope.file.language !== "ruby" || site.kind !== "call" || site.callee.kind !== "name") return false;
  const definition = new RegExp(String.raw`\bdef (self\.)?${site.name.replace(/\W/g, ".")}[ (]`);
  return project.once(`redefined ${site.name}`, () =>
    project.mentioning(site.name).some((path) => !project.isTest(path) && definition.test(project.text(path))),
  );
}

/** Nettle's `sha1_init` and PolarSSL's `sha1_starts` are also the names in other libraries and in single-file copies. */
export function withTrueLibrary(project: Project, observation: Observation): Observation {
  const { library, ...rest } = observation;
  const sharesNames = library === "Nettle" || library === "PolarSSL";
  return sharesNames && project.mentioning(library.toLowerCase()).length === 0 ? rest : observation;
}
