import path from "node:path";
import type { Node } from "web-tree-sitter";
import type { Requirement, SupportCell } from "~/contracts/refactor";
import { type CodePatch, Unsupported } from "~/refactor/keys/code-patch";
import type { Reference } from "~/refactor/keys/flow/graph";
import type { Program } from "~/refactor/keys/flow/program";
import type { Group } from "~/refactor/keys/group";
import { isTest } from "~/refactor/keys/limits";
import type { KeyApi, Site } from "~/refactor/keys/site";
import type { Target } from "./target";

/** What any recipe that changes a key works on. */
export interface Editing {
  patch: CodePatch;
  program: Program;
  group: Group<Site, unknown>;
}

/** One library's share of a key's migration. */
export interface Migration extends Editing {
  group: Group<SignatureSite, Dialect>;
  target: Target;
  isHybrid: boolean;
  /** Every site signs and verifies this hash of the message, because some have only the hash. */
  signedHash?: string;
  /** The source does not rule out that a key of the old kind arrives at run time. */
  mayGetOldKey: boolean;
  /** Where the key also encrypts: names a member of the helper that keeps both new keys, and imports it. */
  pairAt?(node: Node, member: string): string;
}

export interface SignatureSite extends Site {
  /** Set where the call takes a hash of the message. `recoverable` if the message itself is at hand. */
  digest?: "recoverable" | "only";
  /** The call exists only for the old algorithms, though it names none. */
  isClassical?: boolean;
  /** A call that takes the message can hash it first. */
  canHash?: boolean;
  /** The key passes here as a JSON Web Key. */
  isJwk?: boolean;
  /** The signature passes here as two integers, which the code keeps. */
  keepsIntegers?: boolean;
  /** In .NET: the call that fills a key object, the one that a creation takes in, and a need for the helper class. */
  fills?: Reference;
  merges?: Reference;
  needsHelper?: boolean;
  rewrite?(migration: Migration): void;
}

/** The thin part for one library: its calls, and what each becomes. */
export interface Dialect extends KeyApi<SignatureSite> {
  support: SupportCell[];
  requirements(target: Target): Requirement[];
  /** Runs after every site's own rewrite. */
  finish?(migration: Migration): void;
}

export function familyOf(text: string): string | undefined {
  if (/ml[-_]?dsa|slh[-_]?dsa/i.test(text)) return "post-quantum";
  if (/ed448/i.test(text)) return "ed448";
  if (/ed25519|eddsa|EdEC/i.test(text)) return "ed25519";
  if (/ecdsa|ellipticcurve|(^|[^a-z])ec([^a-z]|$)|^EC[A-Z]/i.test(text)) return "ec";
  return /[rd]sa/i.exec(text)?.[0].toLowerCase();
}

export function hashOf(text: string): string | undefined {
  return /sha[-_]?3[-_]\d{3}|sha[-_]?(1|224|256|384|512)|md5/i
    .exec(text)?.[0]
    .toLowerCase()
    .replace(/^sha[-_]/, "sha");
}

/** The file beside which a helper goes: the shallowest that is no test, and where possible one that uses the key. */
export function homeOf({ group, program }: Editing): string {
  const files = [...new Set([...group.sites].map(({ file }) => file))].sort();
  const working = [...group.sites].flatMap(({ file, does }) => (does === "produce" || does === "consume" ? file : []));
  const rank = (file: string): number =>
    (isTest(program, file) ? 1000 : 0) + (working.includes(file) ? 0 : 100) + file.split("/").length;
  return files.sort((first, second) => rank(first) - rank(second))[0] ?? "";
}

export const beside = (file: string, name: string): string => path.posix.join(path.posix.dirname(file), name);

export const relativeTo = (file: string, other: string): string => path.posix.relative(path.posix.dirname(file), other);

export function refusePassword(node: Node): never {
  throw new Unsupported(
    node,
    "is stored under a password, which a hybrid key cannot be. Choose ML-DSA without hybrid mode for it",
  );
}
