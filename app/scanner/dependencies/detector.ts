import { cryptoPackage, type Ecosystem } from "~/catalog/libraries";
import type { Observation } from "~/contracts/finding";
import type { Detector, SourceFile } from "../detector";
import { withLineFeeds } from "../files/text";
import { withoutLockedElsewhere } from "./locked";
import { type Dependency, MalformedManifest, type ManifestReader } from "./manifest";
import type * as Readers from "./readers";

/** File names, as patterns that ignore case. */
const MANIFESTS: [name: string, Ecosystem, keyof typeof Readers][] = [
  ["package\\.json", "npm", "readPackageJson"],
  ["package-lock\\.json|npm-shrinkwrap\\.json", "npm", "readPackageLock"],
  ["yarn\\.lock", "npm", "readYarnLock"],
  ["pnpm-lock\\.yaml", "npm", "readPnpmLock"],
  ["deno\\.jsonc?", "npm", "readDenoJson"],
  ["bun\\.lock", "npm", "readBunLock"],
  [
    "(?:[\\w.-]*requirements[\\w.-]*(?:/[\\w.-]+)?|constraints)\\.(?:txt|in)|environment\\.ya?ml",
    "pypi",
    "readRequirements",
  ],
  ["pyproject\\.toml", "pypi", "readPyproject"],
  ["setup\\.py", "pypi", "readSetupPy"],
  ["setup\\.cfg", "pypi", "readSetupCfg"],
  ["Pipfile", "pypi", "readPipfile"],
  ["Pipfile\\.lock", "pypi", "readPipfileLock"],
  ["(?:poetry|uv|pdm)\\.lock", "pypi", "readTomlLock"],
  ["pom\\.xml", "maven", "readPom"],
  ["[\\w.-]+\\.(?:gradle|gradle\\.kts|sbt)", "maven", "readBuildScript"],
  ["[\\w.-]+\\.versions\\.toml", "maven", "readVersionCatalog"],
  ["gradle\\.lockfile", "maven", "readGradleLock"],
  ["ivy\\.xml", "maven", "readIvy"],
  ["go\\.mod", "go", "readGoMod"],
  ["Cargo\\.toml", "cargo", "readCargoManifest"],
  ["Cargo\\.lock", "cargo", "readTomlLock"],
  ["[^/]+\\.(?:csproj|fsproj|vbproj|props)|packages\\.config", "nuget", "readMsBuild"],
  ["packages\\.lock\\.json", "nuget", "readNugetLock"],
  ["paket\\.(?:dependencies|lock)", "nuget", "readPaket"],
  ["composer\\.json", "composer", "readComposerJson"],
  ["composer\\.lock", "composer", "readComposerLock"],
  ["Gemfile|gems\\.rb|[^/]+\\.gemspec", "gem", "readGemfile"],
  ["Gemfile\\.lock|gems\\.locked", "gem", "readGemfileLock"],
  ["CMakeLists\\.txt|[^/]+\\.cmake|meson\\.build|configure\\.(?:ac|in)|MODULE\\.bazel", "native", "readNativeBuild"],
  ["(?:GNU)?Makefile(?:\\.am)?", "native", "readMakefile"],
  ["conanfile\\.(?:txt|py)|conan\\.lock", "native", "readConanfile"],
  ["vcpkg\\.json", "native", "readVcpkg"],
];

const MANIFEST_NAME = new RegExp(`(?:^|/)(?:${MANIFESTS.map(([name]) => `(${name})`).join("|")})$`, "i");
/** A URL in place of a version may carry a token, and a variable that was not resolved says nothing. */
const PLAIN_VERSION = /^(?=.*\d)[\w.*+^~<>=!,|()[\] -]{1,60}$/;

/** The last two segments of the path are all that a name can match. */
function nameMatch({ path }: SourceFile): RegExpExecArray | null {
  return MANIFEST_NAME.exec(path.slice(path.lastIndexOf("/", path.lastIndexOf("/") - 1) + 1));
}

function observe(file: SourceFile, ecosystem: Ecosystem, dependency: Dependency): Observation[] {
  const { name, offset } = dependency;
  const known = cryptoPackage(ecosystem, name);
  if (!known) return [];
  const written = dependency.version?.trim().replace(/^(==?\s*|v)(?=\d)/, "");
  const version = written && PLAIN_VERSION.test(written) ? written : undefined;
  const line = (file.text ?? "").slice(0, typeof offset === "number" ? offset : offset()).split(/\r\n?|\n/).length;
  const match = version ? `${name} ${version}` : name;
  const details = { ecosystem, name, version, pqcSince: known.pqcSince };
  const place = { file: file.path, line, endLine: line };
  const pattern = `dependency.${ecosystem}`;
  return [
    { ...place, kind: "library", language: "manifest", pattern, match, library: known.name, dependency: details },
  ];
}

/** Finds cryptographic libraries in manifests and lock files. */
export const dependencyDetector: Detector = {
  name: "dependencies",
  wants: (file) => nameMatch(file) !== null,
  async detect(file, context) {
    const manifest = MANIFESTS[nameMatch(file)?.slice(1).findIndex(Boolean) ?? -1];
    if (!manifest || !file.text?.trim()) return [];
    const [, ecosystem, readerName] = manifest;
    const read: ManifestReader = (await import("./readers"))[readerName];
    try {
      const text = withLineFeeds(file.text);
      const found = read(text, file, context).flatMap((dependency) => observe(file, ecosystem, dependency));
      const distinct = found.filter(({ match }, index) => found.findIndex((other) => other.match === match) === index);
      return withoutLockedElsewhere(distinct, file, context);
    } catch (error) {
      if (!(error instanceof MalformedManifest)) throw error;
      context.reportFailure(file.path, "malformed-manifest", error.message);
      return [];
    }
  },
};
