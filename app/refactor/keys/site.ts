import type { Node } from "web-tree-sitter";
import type { Reference, Value } from "./flow/graph";
import type { Program } from "./flow/program";
import type { Direction } from "./flow/trace";
import type { Label } from "./shapes/shape";

/**
 * What a traced value is. Three roles are bytes, which any code may handle: `encoded` (a key), `output`
 * (a signature or ciphertext) and `output-text` (the same in hex or Base64). `encoded-seed` is a key of 32 raw bytes.
 * Any other role, such as `key`,
 * is a library's object, and each thing that is done with it must be a site.
 */
export type Role = string;

export const isBytes = (role: Role): boolean => role.startsWith("encoded") || role.startsWith("output");

export interface Follow {
  value: Value | undefined;
  role: Role;
  path?: Label[];
  direction?: Direction;
}

/** One place in the code that deals with a key. */
export interface Site {
  /** `produce` is signing or encrypting, and `consume` is verifying or decrypting. */
  does?: "generate" | "load" | "store" | "produce" | "consume";
  /** A second job, where one site serves both sides. */
  alsoDoes?: "consume";
  /** It gives the key in encoded form as well. */
  stores?: boolean;
  /** For a type: what its values are, if not keys. */
  role?: Role;
  /** A catalog id, where this site shows it. Every curve algorithm but EdDSA is `ec`. */
  family?: string;
  /** The hash or padding, where this site names one. */
  scheme?: string;
  /** The values that belong to the same key. */
  follows?: Follow[];
  /** The files that the key is read from or written to, where no traced value leads there. */
  places?: (Value | undefined)[];
  /** Why the key cannot change, completing "The key …". */
  problem?: string;
  /** A problem that does not end the trace, since the key's source tells whether it is another site's key too. */
  sideJob?: string;
}

/** A name, member or call, as a table's row sees it. */
export class Use {
  readonly qualified: string;

  constructor(
    readonly program: Program,
    readonly reference: Reference,
    /** The role of the value by which a trace came here. */
    readonly role?: Role,
  ) {
    this.qualified = program.names.qualified(reference.value);
  }

  get value(): Value {
    return this.reference.value;
  }

  get node(): Node {
    return this.value.node;
  }

  get object(): Value | undefined {
    return this.reference.object;
  }

  get name(): string {
    return this.qualified.split(/[./]/).at(-1) || this.reference.name;
  }

  get count(): number {
    return this.reference.args?.length ?? 0;
  }

  /** By name if the call names it, or else by position. */
  argument(index: number, name?: string): Value | undefined {
    const args = this.reference.args ?? [];
    return (args.find((item) => name && item.name === name) ?? (args[index]?.name ? undefined : args[index]))?.value;
  }

  /** The library calls and constants that the argument can be, by qualified name. */
  sources(index: number, name?: string): string {
    const argument = this.argument(index, name);
    return (argument ? this.program.originsOf(argument) : [])
      .map((origin) => this.program.names.qualified(origin))
      .join(" ");
  }

  /** Everything that the argument can be, as one text to match against. */
  text(index: number, name?: string): string {
    return this.program.textsOf(this.argument(index, name)).join(" ");
  }
}

export type Row<Kind> = [pattern: RegExp, read: (use: Use) => Kind | undefined];

/** One library's way of handling keys. */
export interface KeyApi<Kind extends Site> {
  language: string;
  /** A file without any of these words has no row of `calls`. */
  markers: readonly string[];
  /** Where those words are common: what such a file must also hold. */
  narrowedBy?: RegExp;
  /** Whether a trace of bytes that stops before its end is a problem. By default it is so only in C. */
  needsAllBytes?: boolean;
  /** Recognised wherever they stand, by qualified name, or else by `.name`. */
  calls: Row<Kind>[];
  /** Recognised once a trace is there: `role.member`, `role>call` for an argument and `role<call` for a result. */
  members: Row<Kind>[];
  /** A declared type or cast that names the algorithm. */
  type?(value: Value, type: Node, program: Program): Kind | undefined;
}

export const key = (value: Value | undefined, ...path: Label[]): Follow => ({ value, role: "key", path });
export const as = (role: Role, value: Value | undefined): Follow => ({ value, role });
export const from = (role: Role, value: Value | undefined): Follow => ({ value, role, direction: "back" });
export const onward = (role: Role, value: Value | undefined, ...path: Label[]): Follow => ({
  value,
  role,
  path,
  direction: "forward",
});
