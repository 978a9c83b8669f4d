import path from "node:path";
import type { Requirement } from "~/contracts/refactor";
import type { CodePatch } from "./code-patch";

interface Setting {
  files: RegExp;
  /** The first group is the major version. */
  level: RegExp;
}

const SETTINGS: Record<string, Setting | undefined> = {
  Java: {
    files: /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/,
    level:
      /(?:<(?:(?:maven\.compiler\.)?(?:source|release)|java\.version)>|sourceCompatibility\W+(?:JavaVersion\.VERSION_)?|JavaLanguageVersion\.of\()(?:1[._])?(\d+)/,
  },
  ".NET": {
    files: /\.csproj$|(^|\/)Directory\.Build\.props$/,
    level: /<TargetFramework(?:s|Version)?>(?:net[a-z]*|v)(\d+(?=\.)|\d)/,
  },
};

/** Names the build settings above the changed files that ask for less than the new code needs. The patch leaves them. */
export function noteBuildLevels(patch: CodePatch, requirements: Requirement[]): void {
  const { workspace } = patch.program;
  const isAbove = (settings: string): boolean =>
    patch.files.some((file) => !path.posix.relative(path.posix.dirname(settings), file).startsWith(".."));
  for (const { name, version } of requirements) {
    const setting = SETTINGS[name];
    if (!setting) continue;
    const places = workspace.paths
      .filter((file) => setting.files.test(file) && isAbove(file))
      .flatMap((file) => {
        const line = workspace
          .lines(file)
          .findIndex((text) => Number(setting.level.exec(text)?.[1]) < parseInt(version));
        return line < 0 ? [] : `${file}:${line + 1}`;
      });
    if (places.length > 0)
      patch.notes.add(
        `The build asks for an older ${name} in ${places.join(", ")}. Raise that to ${version} before you build.`,
      );
  }
}
