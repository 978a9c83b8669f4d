// Names that look like a library's, and lead to the project's own code. That code has its own findings.
import { baseName, folderOf } from "../file-tree";
import type { Project } from "../project";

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

function isOwnInJavaScript({ tree }: Project, name: string): boolean {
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

/** Whether a Python class with this word in its name or bases replaces the method, and does not hand on to its base. */
export function isOverridden(project: Project, method: string, word: string): boolean {
  const replaces = (body: string): boolean =>
    /^class [^:]*/.exec(body)?.[0].includes(word) === true &&
    body.includes(` def ${method}(`) &&
    ![`).${method}(`, `.${method}(self`].some((call) => body.includes(call));
  const overrides = (path: string): boolean =>
    !project.isTest(path) &&
    project
      .text(path)
      .split(/^(?=class )/m)
      .some(replaces);
  return project.once(`overridden ${word} ${method}`, () => project.mentioning(method).some(overrides));
}
