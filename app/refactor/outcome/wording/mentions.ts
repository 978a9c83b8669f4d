// A trail that finds no caller or reader proves nothing: the name's other mentions are where to look.
import type { Place } from "~/contracts/finding";
import { quoted } from "~/refactor/flow/ends";
import { lastName, type Site, unitOf } from "~/refactor/syntax/nodes";
import type { Workspace } from "~/refactor/workspace";
import { at, mentionsOf, otherMentionsOf } from "../search";
import { listOf } from "./lists";

const MAX_PLACES = 3;

/** Where a name is written outside the function around `site`, those in its file first. */
export function mentionsElsewhere(workspace: Workspace, site: Site, name: string): Place[] {
  const { startPosition, endPosition } = unitOf(site.node);
  const word = lastName(name).replace(/^[$#]/, "");
  const isElsewhere = ({ file, line }: Place): boolean =>
    file !== site.file || line <= startPosition.row || line > endPosition.row + 1;
  const own = mentionsOf(workspace, word).filter(isElsewhere);
  return own.length > 0
    ? own.sort((a, b) => Number(b.file === site.file) - Number(a.file === site.file))
    : otherMentionsOf(workspace, word).filter(isElsewhere);
}

/** What to check of a function or variable whose uses were not followed. */
export function checkMentions(workspace: Workspace, site: Site, name: string): string {
  const places = mentionsElsewhere(workspace, site, name).map(at);
  return places.length > 0
    ? `That name also appears at ${listOf(places, MAX_PLACES)}: check whether the value is used there, and saved or sent.`
    : `A text search of the code outside tests finds ${quoted(name)} nowhere else. It may still be in use: check for reflection, a setting or another program.`;
}
