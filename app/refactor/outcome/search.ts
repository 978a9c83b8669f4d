// Plain text search. The analysis can miss a use, so a reason says that something is absent only where this agrees.
import type { Place } from "~/contracts/finding";
import { contextOf } from "~/scanner/results/context";
import { templatesOf } from "../flow/functions";
import type { Workspace } from "../workspace";

const NO_USE = /^\s*(\/\/|#(?!\[)|\/?\*|(import|from|use|using)\b)/;
/** A longer line is minified, and has every short name in it. */
const MAX_LINE_LENGTH = 400;

/** The owner's code and templates in every language, outside tests. */
export function ownFiles(workspace: Workspace): string[] {
  return workspace.memo("own files", () => {
    const sources = workspace.paths.filter((file) => /\.\w+$/.test(file) && workspace.language(file));
    return [...new Set([...sources, ...templatesOf(workspace)])].filter(
      (file) => !["test", "vendored", "generated"].includes(contextOf(file, undefined)),
    );
  });
}

/** The lines of code that pass the test. Comments and imports use nothing. */
export function linesWhere(workspace: Workspace, file: string, test: (text: string) => boolean): Place[] {
  return workspace
    .lines(file)
    .flatMap((text, row) =>
      text.length <= MAX_LINE_LENGTH && !NO_USE.test(text) && test(text) ? { file, line: row + 1 } : [],
    );
}

/** Every line that has this whole word. */
export function mentionsOf(workspace: Workspace, word: string): Place[] {
  const hasWord = (text: string): boolean => text.includes(word) && text.split(/\W+/).includes(word);
  return workspace.memo(`own mentions ${word}`, () =>
    ownFiles(workspace)
      .filter((file) => workspace.text(file)?.includes(word))
      .flatMap((file) => linesWhere(workspace, file, hasWord)),
  );
}

export const at = ({ file, line }: Place): string => `${file}:${line}`;
