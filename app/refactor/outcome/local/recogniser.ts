import type { Node } from "web-tree-sitter";
import type { End } from "~/refactor/flow/ends";
import type { Trace } from "~/refactor/flow/trace";
import { CALLS } from "~/refactor/syntax/node-types";
import { type Call, callOf, contains } from "~/refactor/syntax/nodes";
import type { Case } from "../case";

/** Completes "The value …" if the end is of this local kind. */
export type Recogniser = (subject: Case, end: End) => string | false | undefined;

/** Code in which a mismatch loses work, or tells someone. */
export const GUARDS =
  /\b(conflicts?|upload\w*|sync|notify|alert|tamper\w*|corrupt\w*|overwrit\w+|backups?|verif\w+|integrity)\b/;
/** Doing one of these twice is not the same as doing it once. */
export const ACTS =
  /\b(send|notif\w+|publish|upload\w*|charge|pay\w*|refund|transfer|register|subscribe|enqueue|deliver|alert|mail|email|sms|order|insert|commit|deploy|push|restart|migrat\w+)\b/;
/** A column has a width, and other readers. */
export const COLUMN = /execute|exec\b|query|insert|objects|a type that/i;
/** SQLite's columns have no width, but the same statements may run on a server too. */
export function isInSqlite({ workspace }: Trace, { flow }: End): boolean {
  const text = workspace.text(flow.file) ?? "";
  return /sqlite/i.test(text) && !/psycopg|postgres|npgsql|mysql|mariadb|mssql|sqlserver/i.test(text);
}

export const callsIn = (unit: Node, range: Pick<Node, "startIndex" | "endIndex">): Call[] =>
  unit.descendantsOfType([...CALLS]).flatMap((node) => (contains(range, node) && callOf(node)) || []);

/** The object that the end's call or look-up is on. */
export const storeOf = ({ note }: End): string | undefined => /`(.*?)(\.\w+)?`/.exec(note)?.[1];
