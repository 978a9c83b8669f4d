import type { Node } from "web-tree-sitter";
import type { Finding } from "~/contracts/finding";
import type { Requirement } from "~/contracts/refactor";
import type { Edit } from "~/refactor/editing/edits";
import type { Import } from "~/refactor/editing/imports";
import type { NewFile } from "~/refactor/recipe";
import type { Site } from "~/refactor/syntax/nodes";
import type { Workspace } from "~/refactor/workspace";

/** A node, with what is needed to follow it. */
export interface Spot extends Site {
  workspace: Workspace;
}

export interface OldCipher {
  algorithm: string;
  mode?: string;
  keySize?: number;
  blockBytes: number;
  /** The block that messages are padded to. Zero for a stream. */
  paddingBytes: number;
  ivBytes: number;
}

/** One place that sets the old cipher up, and what it becomes. */
export interface CipherSite {
  encrypts: boolean;
  decrypts: boolean;
  key?: Node;
  iv?: Node;
  edits: Edit[];
  imports?: Import[];
  helper: NewFile;
  /** Further files, which fit the helper to the calls at this site. */
  adapters?: NewFile[];
}

export interface Dialect {
  languages: string[];
  uses: string;
  requirements?: Requirement[];
  /** Throws `Declined` for anything that it cannot prove right. */
  read(spot: Spot, old: OldCipher): CipherSite;
}

export class Declined extends Error {
  /** The one of a group that it is about. */
  cipher?: Finding;

  constructor(
    readonly site: Site,
    predicate: string,
  ) {
    super(predicate);
  }
}

/** `predicate` follows "The cipher", and `site` is the place that shows it. */
export function decline(site: Site, predicate: string): never {
  throw new Declined(site, predicate);
}

export const UNKNOWN_API = "is set up in a way that this recipe does not read";
export const RAW_BLOCKS = "shows no standard padding, so it may be a building block that depends on exact lengths";
export const NOT_ONE_MESSAGE =
  "does not take one whole message, or treats its pieces in different ways, and an envelope comes out all at once";
export const NO_DIRECTION = "does not show whether it encrypts or decrypts";
export const FIXED_LENGTH = "reads a ciphertext of a fixed length, and an envelope is 48 bytes longer";
