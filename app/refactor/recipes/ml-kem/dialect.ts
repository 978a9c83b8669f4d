import type { Node } from "web-tree-sitter";
import type { Requirement, SupportCell } from "~/contracts/refactor";
import type { CodePatch } from "~/refactor/keys/code-patch";
import type { Resizer } from "~/refactor/keys/cuts";
import type { Value } from "~/refactor/keys/flow/graph";
import type { Program } from "~/refactor/keys/flow/program";
import type { Group } from "~/refactor/keys/group";
import type { KeyApi, Site } from "~/refactor/keys/site";
import type { Migration as Signing } from "../signature/dialect";
import type { Exchange } from "./agreement";
import type { Kem } from "./target";

/** One library's share of a key's migration. */
export interface Migration {
  patch: CodePatch;
  program: Program;
  group: Group<KemSite, Dialect>;
  kem: Kem;
  /** The length of the old curve's shared secret, which the new one keeps. */
  secretBytes: number;
  /** The length of every new ciphertext, if the messages all have one length. */
  sealedBytes?: number;
  /** Set where the key also signs, and so becomes two keys. */
  signing?: Signing;
  /** Knows the written sizes that have been mended. */
  resizer?: Resizer;
}

export interface KemSite extends Site {
  exchanges?: Exchange[];
  /** Set where the key's size is read. */
  isSize?: boolean;
  /** What is encrypted here. */
  message?: Value;
  /** Set where the private key passes as bare bytes, whose length changes. */
  isRawPrivate?: boolean;
  rewrite?(migration: Migration): void;
}

/** The thin part for one library: its calls, and what each becomes. */
export interface Dialect extends KeyApi<KemSite> {
  support: SupportCell[];
  requirement: Requirement;
  /** How to make a key pair with the helper. */
  keyGeneration: string;
  /** Names a member of the helper that keeps a signing key beside this one, and adds that helper. */
  pairAt?(migration: Migration, node: Node, member: string): string;
  /** Puts a one-time key in the place of the call that made the sender's. */
  makeOneTime?(migration: Migration, call: Node, exchange: Exchange): void;
  /** Runs after every site's own rewrite. */
  finish?(migration: Migration): void;
}

export function familyOf(text: string): string | undefined {
  if (/x25519|xdh|^XEC/i.test(text)) return "x25519";
  if (/ecdh|ellipticcurve|(^|[^a-z])ec([^a-z]|$)/i.test(text)) return "ec";
  return /rsa/i.test(text) ? "rsa" : undefined;
}

export const PROBLEMS = {
  password: "is stored under a password, which the new key cannot be. Keep it in a secret store first",
  unpadded: "is used for RSA without padding, so the code relies on RSA's arithmetic",
  label: "is used with an OAEP label, which this recipe does not carry over in this language",
  signs: "also serves signatures",
  reversed: "encrypts with its private half or decrypts with its public one, which only RSA can do",
  unsettled: "has an algorithm or options that are chosen at run time",
  browser:
    "is used through Web Crypto in code that a browser may run, and browsers have no ML-KEM. If only Node.js runs it, import `subtle` from node:crypto first",
  certificate: "belongs to an X.509 certificate",
} as const;
