import { posix } from "node:path";
import type { Finding } from "~/contracts/finding";
import type { DetectionContext } from "../detector";

const LICENCE = /^(?:licen[cs]e|copying)(?:\.(?:md|txt))?$/i;
const IN_LIBRARY_FOLDER = /^((?:.*\/)?(?:libs?|libraries)\/[^/]+\/)([^/]+)$/i;
/** A workspace's own packages are often kept under `libs` too. */
const MANIFEST =
  /^(package\.json|Cargo\.toml|pyproject\.toml|setup\.py|go\.mod|pom\.xml|build\.gradle(\.kts)?|.*\.(csproj|gemspec))$/;

/** Folders such as `libs/name/` that have no manifest, and a licence that is not the repository's. */
function copiedFolders({ paths, read }: DetectionContext): string[] {
  const ownLicences = paths.filter((path) => LICENCE.test(path)).map((path) => read(path)?.text);
  const [licensed, packages] = [new Set<string>(), new Set<string>()];
  for (const path of paths) {
    const [, folder, name = ""] = (/lib/i.test(path) && IN_LIBRARY_FOLDER.exec(path)) || [];
    if (folder && MANIFEST.test(name)) packages.add(folder);
    if (folder && LICENCE.test(name) && !ownLicences.includes(read(path)?.text)) licensed.add(folder);
  }
  return [...licensed].filter((folder) => !packages.has(folder));
}

/** Composer can install packages beside the project's own code, each under its `vendor/package` name. */
function composerFolders({ paths, read }: DetectionContext): string[] {
  return paths
    .filter((path) => path === "composer.json" || path.endsWith("/composer.json"))
    .flatMap((path) => {
      const text = read(path)?.text ?? "";
      const [, target] = /"vendor-dir"\s*:\s*"([^"]*)"/.exec(text) ?? [];
      if (target === undefined) return [];
      const required = Array.from(text.matchAll(/"require(?:-dev)?"\s*:\s*\{([^}]*)/g), ([, list]) => list).join();
      const names = Array.from(required.matchAll(/"([\w.-]+\/[\w.-]+)"\s*:/g), ([, name = ""]) => name);
      return names.map((name) => posix.join(posix.dirname(path), target, name, "/"));
    });
}

/** A path alone does not show these to be vendored. */
export function withCopiedLibraries(findings: Finding[], context: DetectionContext): Finding[] {
  const folders = [...copiedFolders(context), ...composerFolders(context)];
  return findings.map((finding) =>
    folders.some((folder) => finding.file.startsWith(folder)) ? { ...finding, context: "vendored" } : finding,
  );
}
