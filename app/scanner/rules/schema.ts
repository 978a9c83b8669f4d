// Rules are plain data, so that .cyberseq.yml can hold them too. docs/extending-the-scanner.md explains them.
import type { DecoderName } from "~/catalog/decoders/index";
import type { Crypto, Kind, Operation, Purpose } from "~/contracts/finding";

export type Settled = Crypto & {
  operation?: Operation;
  /** Set by a key tool's command line, where the rule cannot tell. */
  kind?: Kind;
  /** `keySize` was measured on the key itself, which in XTS and SIV is two cipher keys. */
  isKeyLength?: boolean;
  /** The length that is read from SHAKE, where that is under 256 bits. */
  outputBits?: number;
};

/** Where a value is read, and how it is understood. */
export interface Read {
  /**
   * A position (`1`), a keyword (`key_size`), every argument from a position on (`1*`), `$receiver`, `$name` (the
   * callee's own name), `$owner` (the name before it), `$match` (what a `*` stood for) a type argument (`$type0`)
   * or one of Laravel's files of settings (`$config/app`); then any fields (`2.hash.name`), where `*` is each item of a list and `$result` is what a function
   * returns. Of alternatives (`1|key_size`)
   * the first that is understood counts. A list gives one finding for each item.
   */
  from: string;
  /** By default the field's own: `algorithm`, `curve`, `mode`, `padding` or `tls-version`. Several are tried in turn. */
  decoder?: DecoderName | DecoderName[];
  /** The library's documented default, used when the argument is absent. */
  default?: string | number;
  /** Translates a value, or a constant's name, to text for the decoder or straight to fields. Null is no finding. */
  map?: Record<string, string | number | Settled | null>;
  /** The fields that `map` gives are the library's defaults for that value. */
  mapsToDefaults?: boolean;
  /** Text put before the value: `HS` makes `256` a JOSE name. */
  prefix?: string;
  /** Words that the library puts around a name, as a regular expression. They are removed before decoding. */
  strip?: string;
  /** A regular expression for names that this call refuses. They arrive only where a shared helper mixes its callers. */
  rejects?: string;
  /** The text is a list with this separator. */
  split?: string;
  /** The algorithm to report for a run-time value, in place of `unknown`. */
  otherwise?: string;
  /** Callers in other files are not searched. For arguments that are passed around widely and seldom say anything. */
  nearby?: boolean;
  /** For `keySize`: the number counts bytes, or the value is the key itself and its length counts. */
  unit?: "bytes" | "key";
  /** For `parameters`: the value is a hash's output length, or the buffer for it. A run-time one is never safe. */
  isLength?: boolean;
  /** For `algorithm`: the values together are a command line, read as `openssl`, `ssh-keygen` or `keytool` would. */
  command?: boolean;
  /** A nested call or constant that this reads is normally no finding of its own. This keeps it. */
  keep?: boolean;
}

type Source<Fixed> = Fixed | Read;

/** What one call says. Each field is fixed, or read from the call. */
export interface Clause {
  /** A read sets every field that the name spells. A run-time value gives `unknown`. */
  algorithm?: Source<string>;
  /** Like `algorithm`, but it refines what is already known, and a run-time value changes nothing. */
  parameters?: Read | Read[];
  components?: Read | Source<string>[];
  keySize?: Source<number>;
  curve?: Source<string>;
  mode?: Source<string>;
  padding?: Source<string>;
  parameterSet?: Source<string>;
  version?: Source<string>;
  maxVersion?: Source<string>;
  /** Used unless the algorithm's name settles it. */
  purpose?: Purpose;
  operation?: Source<Operation>;
  notForSecurity?: Source<boolean>;
  note?: string;
  /** The argument that holds the object, in C style. On a rule it is an out parameter, or `$receiver`. */
  handle?: number | "$receiver";
  /** For a later call: it tells the object's purpose, and stays a finding of its own. */
  keep?: boolean;
  /** Applies only with this many arguments, or within this range. */
  arity?: number | [min: number, max: number];
  /** Applies only if this value, or a constant's name, can be one of these. `$absent` is a missing argument, `$present` any other. `isNot` rules values out. */
  when?: { from: string; is: (string | number | boolean)[]; isNot?: string[] };
  /** Applies only if the first argument's own text or name matches. For a call as common as `put`, whose keys would all be followed. */
  firstArgumentLike?: RegExp;
}

export interface Rule extends Clause {
  /** By default `protocol` for a protocol, otherwise `algorithm`. */
  kind?: Kind;
  /** Later calls and assignments on the same object, by method, property or function name. Braces expand. Several clauses apply in turn. */
  then?: Record<string, Clause | Clause[]>;
  /** In C style: setters that precede the call on the same variable, in its function. The last becomes part of the finding. */
  after?: Record<string, Clause>;
  /** No finding in a file with this text, or any of these, where another rule reports the same use. */
  unlessFileHas?: string | RegExp | (string | RegExp)[];
  /** No finding if a Python class of the project, with this word in its name or bases, replaces the method. */
  unlessOverriddenIn?: string;
  /** The library's documented defaults, for fields that nothing sets. */
  defaults?: Crypto;
  /** Also, or only, matches where it is named without being called. */
  reference?: boolean | "only";
  /** A word that a file must also have, for a callee so common that it would defeat the prefilter. */
  needs?: string | string[];
  /** The file must match this too, where a part of a name admits too many. */
  needsPattern?: RegExp;
  /** For `*#name` or `*#owner.name`: it matches a function so named in a library that has no rule for it, and no object's method. */
  inAnyLibrary?: boolean;
  /** Never a finding itself: it only carries parameters to the call that reads it. */
  part?: boolean;

  /** Later calls that use it by itself. With one of them, it stays a finding even if another call reads it. */
  usedAloneBy?: string[];
  /** Describes a step of the call, not its result, so a call that reads the result ignores it. */
  aside?: boolean;
  /** No finding unless the algorithm is recognised. For calls that may have nothing to do with cryptography. */
  onlyIfKnown?: boolean;
  /** No finding if the algorithm is recognised. For calls that are given an object whose own making is the finding. */
  onlyIfUnknown?: boolean;
  /** The result is this many bytes, which settles the size of a key made from it. */
  bytes?: Source<number>;
  /** The result's type in the same module, for `Type#method` rules, where the callee's name does not give it. */
  returns?: string;
}

/**
 * Rules by callee. `Type.member` is static or a constructor, `Type#member` is on an instance, and `*#member` on any
 * object in a file that names the module. `*#owner.member` is on a value of unknown origin that goes by that name, in
 * lower case. `{a,b}` expands, and `*` stands for part of one name. A list of rules gives
 * a finding for each that applies.
 */
export type Rules = Record<string, Rule | Rule[]>;

export interface Library {
  /** Starts each rule's id, and names the fixture folder. */
  id: string;
  /** Where the rules cover several libraries, a finding names its own module. */
  name: string | string[];
  /** Rules by package, module or namespace, with dots or slashes between names. Braces expand. The empty string is global. */
  modules: Record<string, Rules>;
  /** Declared by the scanned repository: its rules match the project's own functions. */
  inHouse?: boolean;
}

export function arg(from: number | string, options: Omit<Read, "from"> = {}): Read {
  return { from: String(from), ...options };
}

/** The callee's own name, such as `SHA256Digest` or `EVP_aes_128_gcm`. */
export const NAME = arg("$name");
