// A search that finds no caller or reader proves nothing: the name's other mentions are where to look.
import { templatesOf } from "~/refactor/flow/functions";
import { lastName, type Site, unitOf } from "~/refactor/syntax/nodes";
import type { Workspace } from "~/refactor/workspace";
import { listOf } from "./lists";

const MAX_PLACES = 2;
const NO_USE = /^\s*(\/\/|#|\/?\*|(import|from|use|using)\b)/;

function linesMentioning(workspace: Workspace, file: string, word: string): number[] {
  const isUse = (text: string): boolean =>
    text.includes(word) && !NO_USE.test(text) && text.split(/[^\w$]+/).includes(word);
  return workspace.lines(file).flatMap((text, row) => (isUse(text) ? [row] : []));
}

/** What to check of a function or variable whose uses were not found. */
export function checkMentions(workspace: Workspace, site: Site, name: string): string {
  const word = lastName(name);
  const { startPosition, endPosition } = unitOf(site.node);
  const isOwn = (file: string, row: number): boolean =>
    file === site.file && startPosition.row <= row && row <= endPosition.row;
  const files = new Set([
    site.file,
    ...workspace.filesMentioning(word, workspace.language(site.file) ?? ""),
    ...templatesOf(workspace).filter((file) => workspace.text(file)?.includes(word)),
  ]);
  const places = [...files].flatMap((file) =>
    linesMentioning(workspace, file, word).flatMap((row) => (isOwn(file, row) ? [] : `${file}:${row + 1}`)),
  );
  return places.length > 0
    ? `That name also appears at ${listOf(places, MAX_PLACES)}: check whether the value is used there, and saved or sent.`
    : "It may still be in use: check for reflection, a template, a plug-in or another program.";
}
