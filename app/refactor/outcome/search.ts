// Plain text search. The analysis can miss a use, so a reason says that something is absent only where this agrees.
import type { Place } from "~/contracts/finding";
import { contextOf } from "~/scanner/results/context";
import { templatesOf } from "../flow/functions";
import type { Workspace } from "../workspace";

const NO_USE = /^\s*(\/\/|#(?!\[)|\/?\*|(import|from|use|using)\b)/;
/** A longer line is minified, and has every short name in it. */
const MAX_LINE_LENGTH = 400;

const isSource = (workspace: Workspace, file: string): boolean =>
  /\.\w+$/.test(file) && Boolean(workspace.language(file));

/** The owner's code and templates in every language, outside tests. */
export function ownFiles(workspace: Workspace): string[] {
  return workspace.memo("own files", () => {
    const sources = workspace.paths.filter((file) => isSource(workspace, file));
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

function search(workspace: Workspace, files: string[], word: string): Place[] {
  const hasWord = (text: string): boolean => text.includes(word) && text.split(/\W+/).includes(word);
  return files
    .filter((file) => workspace.text(file)?.includes(word))
    .flatMap((file) => linesWhere(workspace, file, hasWord));
}

/** Every line of the owner's code that has this whole word. */
export function mentionsOf(workspace: Workspace, word: string): Place[] {
  return workspace.memo(`own mentions ${word}`, () => search(workspace, ownFiles(workspace), word));
}

const OTHER_TEXT =
  /\.(a?xaml|f?xml|ya?ml|json|toml|ini|cfg|conf|properties|qml|ui|glade|erb|haml|slim|twig|liquid|mustache|aspx?|ascx|lua|sh|ps1|bat|scala|groovy|gradle|swift|dart|mm?|vb|fs|pl|exs?|coffee|sql|def|map)$/;

/** The same search in what `mentionsOf` leaves out: markup, settings, other languages, and generated or copied code. */
export function otherMentionsOf(workspace: Workspace, word: string): Place[] {
  const files = workspace.memo("other files", () => {
    const own = new Set(ownFiles(workspace));
    return workspace.paths.filter(
      (file) =>
        !own.has(file) &&
        !/\.min\.js$|\.js\.map$|lock\.(json|yaml)$/.test(file) &&
        (OTHER_TEXT.test(file) || isSource(workspace, file)) &&
        contextOf(file, undefined) !== "test",
    );
  });
  return workspace.memo(`other mentions ${word}`, () => search(workspace, files, word));
}

export const at = ({ file, line }: Place): string => `${file}:${line}`;
