import type { End, Trace } from "~/refactor/flow/trace";
import type { Case } from "../case";

/** Completes "The value …" if the end is of this local kind. */
export type Recogniser = (subject: Case, end: End) => string | false | undefined;

/** Code in which a mismatch loses work, or tells someone. */
export const GUARDS =
  /\b(conflicts?|upload\w*|sync|notify|alert|tamper\w*|corrupt\w*|overwrit\w+|backups?|verif\w+|integrity)\b/;
/** A column has a width, and other readers. */
export const COLUMN = /execute|exec\b|query|insert|objects|a type that/i;
/** SQLite's columns have no width. */
export const isInSqlite = ({ workspace }: Trace, { flow }: End): boolean =>
  /sqlite/i.test(workspace.text(flow.file) ?? "");
