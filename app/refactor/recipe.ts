import type { Finding, Place } from "~/contracts/finding";
import type { Party, Requirement, SupportCell, Targets } from "~/contracts/refactor";
import type { Edit } from "./editing/edits";
import type { Import } from "./editing/imports";
import type { Workspace } from "./workspace";

/** A line that supports a claim. The planner adds its text. */
export interface Clue extends Place {
  note: string;
}

export interface NewFile {
  path: string;
  text: string;
}

/** One named change, applied whole or not at all. */
export interface Rewrite {
  kind: "rewrite";
  edits: Edit[];
  /** Added once all edits are in, unless present. Imports that the edits leave unused are removed unasked. */
  imports?: Import[];
  /** Several rewrites may add the same file with the same text, and it may already exist with that text. */
  newFiles?: NewFile[];
  /** Every finding that these edits remove, the one asked about included. */
  covers: Finding[];
  requirements?: Requirement[];
  /** Compatibility notes, as sentences. */
  notes?: string[];
  /** Exactly what must be rotated, re-encrypted or upgraded, as sentences. */
  rotate?: string[];
  /** A reason of the recipe's own to ask first. The outcome is then never safe. */
  confirm?: {
    reason: string;
    question?: string;
    clues?: Clue[];
    /** Worth saying only where no use of the value asks for confirmation. */
    isMinor?: boolean;
  };
  /** Only for changes that peers negotiate, such as a TLS group: the evidence that makes this one safe. */
  safe?: { reason: string; clues: Clue[] };
}

export interface Refusal {
  kind: "refusal";
  /** A sentence about this code in particular: "The key also serves key agreement in session.py:40." */
  reason: string;
  clues?: Clue[];
  /** The code is clearly this recipe's kind, so its reason stands ahead of those of other recipes that were tried. */
  isDecisive?: boolean;
  /** The recipe is not offered for this language or target, and never read the code. */
  isUnsupported?: boolean;
  /** The key was followed into a standard's code, which makes the finding dictated. */
  party?: Party;
}

/** A recipe deals with syntax. Who is on the other side is judged for it, from the findings that it covers. */
export interface Recipe {
  id: string;
  /** For the support table: "MD5 and SHA-1 to SHA-256". */
  title: string;
  /** The target that it follows. A classical target, or a library with no cell, is refused before `rewrite` is called. */
  target?: "signature" | "kex";
  support: readonly SupportCell[];
  /** Whether this is the recipe's kind of finding, in any language. The first recipe that gives a rewrite wins. */
  handles(finding: Finding): boolean;
  /** Must give the same edits for every finding that the rewrite covers. */
  rewrite(workspace: Workspace, finding: Finding, targets: Targets): Rewrite | Refusal | Promise<Rewrite | Refusal>;
}

export function refuse(reason: string, ...clues: Clue[]): Refusal {
  return { kind: "refusal", reason, clues };
}
