import type { Finding } from "~/contracts/finding";
import type { Requirement } from "~/contracts/refactor";
import { type Edit, replace } from "~/refactor/editing/edits";
import type { Import } from "~/refactor/editing/imports";
import type { Trace } from "~/refactor/flow/trace";
import type { WeakHash } from "~/refactor/outcome/partners";
import type { Clue } from "~/refactor/recipe";
import { clueAt, placeOf, type Site } from "~/refactor/syntax/nodes";
import type { Workspace } from "~/refactor/workspace";

/** Stops the rewrite, from however deep. The message is the refusal's reason. */
export class Declined extends Error {
  readonly clues: Clue[];

  constructor(reason: string, at?: Site) {
    super(at ? `${reason} (${placeOf(at)}).` : `${reason}.`);
    this.clues = at ? [clueAt(at, reason)] : [];
  }
}

/** The rewrite of a group of findings, as it is put together. */
export class Draft {
  readonly edits: Edit[] = [];
  readonly imports: Import[] = [];
  readonly requirements: Requirement[] = [];
  readonly notes = new Set<string>();
  /** Lengths that may belong to the digest, and were left. */
  readonly doubts: Site[] = [];

  /** A reason to ask first that lies in the patch itself. */
  caution: string | undefined;

  constructor(
    readonly workspace: Workspace,
    readonly hash: WeakHash,
    readonly covers: Finding[],
    readonly traces: Trace[],
  ) {}

  replace({ file, node }: Site, text: string): void {
    if (!this.touches({ file, node })) this.edits.push(replace(file, node, text));
  }

  touches({ file, node }: Site): boolean {
    return this.edits.some((edit) => edit.file === file && edit.start < node.endIndex && node.startIndex < edit.end);
  }
}
