// A finding that is a hash's own code, and no call to one.
import path from "node:path";
import { displayName } from "~/catalog/names";
import type { Finding } from "~/contracts/finding";
import { contextOf } from "~/scanner/results/context";
import type { Workspace } from "../workspace";
import type { Judgement } from "./judgement";
import { listOf } from "./wording/lists";

const SERVED_SCRIPT = /(^|\/)(static|assets|public|libs?|www|wwwroot|dist|resources)\/.*\.js$/;
/** A file that holds only the hash is far smaller. */
const LIBRARY_CHARACTERS = 50_000;
const MAX_USERS = 2;

/** The files that import or include this one, going by its name. */
function importersOf(workspace: Workspace, { file, language }: Finding): string[] {
  const { name } = path.parse(file);
  const imports = new RegExp(
    `\\b(import|require|include|from|use|mod)\\b[^\\n]{0,100}\\b${name.replace(/\W/g, "\\$&")}\\b`,
  );
  return workspace
    .filesMentioning(name, language)
    .filter((other) => path.parse(other).name !== name && contextOf(other, undefined) !== "test")
    .filter((other) => imports.test(workspace.text(other) ?? ""));
}

export function judgeImplementation(workspace: Workspace, finding: Finding): Judgement {
  const { file } = finding;
  const what = `This is the code of ${displayName(finding)} itself, so there is no call to change.`;
  if (SERVED_SCRIPT.test(file) && (workspace.text(file)?.length ?? 0) > LIBRARY_CHARACTERS) {
    const why = "By its size and folder, the file is a copy of a library, which uses the hash for its own ends.";
    const ask = "Which release does without it. Then update the copy.";
    const party = { name: `The maintainers of ${path.basename(file)}`, why, ask };
    return { outcome: "dictated", reason: `${what} ${why}`, clues: [], party };
  }
  const importers = importersOf(workspace, finding);
  const users = importers.length > 0 ? ` A module of this name is imported by ${listOf(importers, MAX_USERS)}.` : "";
  return {
    outcome: "manual",
    reason: `${what}${users} Check what each caller does with the digest, move those that are free to the platform's SHA-256, and then delete this code.`,
    clues: [],
  };
}
