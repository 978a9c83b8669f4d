import { categoryOf } from "~/catalog/algorithms";
import type { Finding } from "~/contracts/finding";
import { familyOf, type Workspace } from "../workspace";
import { Program } from "./flow/program";
import { type Group, groupsOf } from "./group";
import type { KeyApi, Site } from "./site";

const mayUseKeyPair = ({ algorithm, purpose, kind, context }: Finding): boolean =>
  (kind === "algorithm" || kind === "key") &&
  context !== "generated" &&
  (algorithm === "unknown"
    ? ["signature", "key-establishment", "unknown"].includes(purpose)
    : categoryOf(algorithm) === "public-key");

/** The groups of the libraries for these languages. */
export function groupsIn<Kind extends Site, Api extends KeyApi<Kind>>(
  workspace: Workspace,
  apis: readonly Api[],
  ...languages: string[]
): Group<Kind, Api>[] {
  const wanted = new Set(languages.flatMap(familyOf));
  return apis
    .filter(({ language }) => wanted.has(language))
    .flatMap((api) => groupsOf<Kind, Api>(Program.of(workspace, api.language), api));
}

/** The languages in which the scan saw a key pair at work. No other can hold a key's other half. */
export const keyLanguages = (workspace: Workspace): string[] =>
  workspace.memo("key languages", () => [
    ...new Set(workspace.findings.filter(mayUseKeyPair).map(({ language }) => language)),
  ]);
