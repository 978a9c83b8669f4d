// Whether an import is of this folder's code or of a library's.
import { importsOf } from "../editing/imports";
import type { Workspace } from "../workspace";

function pathNames(workspace: Workspace): ReadonlySet<string> {
  return workspace.memo(
    "path names",
    () => new Set(workspace.paths.flatMap((file) => file.replace(/\.\w+$/, "").split("/"))),
  );
}

/** The packages of a monorepo import each other by these names. */
function packageNames(workspace: Workspace): ReadonlySet<string> {
  return workspace.memo("package names", () => {
    const manifests = workspace.paths.filter(
      (file) => file.endsWith("/package.json") && !file.includes("node_modules/"),
    );
    return new Set(manifests.flatMap((file) => /"name"\s*:\s*"([^"]+)"/.exec(workspace.text(file) ?? "")?.[1] ?? []));
  });
}

/** Whether an import names something that is not in this folder. */
export function isExternal(workspace: Workspace, module: string): boolean {
  if (/^[.~@#]\/|^\./.test(module)) return false;
  return (
    /^(node:|java\.|std::|crypto|hashlib|os$|path$|fs$)/.test(module) ||
    !(pathNames(workspace).has(module.split(/[./:]+/).at(-1) ?? "") || packageNames(workspace).has(module))
  );
}

/** `cache` from `django.core.cache` is no variable of this folder, even where one has that name. */
export function isFromLibrary(workspace: Workspace, file: string, name: string): boolean {
  const module = importsOf(workspace, file).find(({ local }) => local === name)?.module;
  if (module === undefined) return false;
  return /^(django|flask|functools)\b/.test(module) || isExternal(workspace, module);
}
