// Shorthand for libraries that have a function or a type for each algorithm, as those of C, C# and Rust do.
import { decodeAlgorithm } from "~/catalog/decoders/algorithm";
import { arg, type Clause, type Read, type Rule, type Rules } from "./schema";
import { hashLength, KEY_LOAD } from "./shapes";
import { expand } from "./table";

export const loads = (algorithm: string | Read, more?: Rule): Rule => ({ ...KEY_LOAD, algorithm, ...more });
export const part = (rule: Rule): Rule => ({ ...rule, part: true });
export const bytesAt = (from: number | string, map?: Read["map"]): Read => arg(from, { unit: "bytes", map });
/** A list of suites, groups or schemes. One that is set at run time adds nothing to the finding for its context. */
export const choices = (from: number | string, decoder: Read["decoder"], more?: Rule): Rule => ({
  algorithm: arg(from, { decoder }),
  onlyIfKnown: true,
  ...more,
});

export const SIGN: Clause = { purpose: "signature", operation: "sign" };
export const VERIFY: Clause = { purpose: "signature", operation: "verify" };
export const ENCRYPT: Clause = { purpose: "encryption", operation: "encrypt" };
export const DECRYPT: Clause = { purpose: "encryption", operation: "decrypt" };
export const AGREE: Clause = { purpose: "key-establishment", operation: "keyderive" };

/** A later call in C style, whose object is the argument at `handle`. */
export const on = (handle: number, clause: Clause = {}): Clause => ({ handle, ...clause });

/**
 * What flags that switch TLS versions off leave on. `flags` name versions 1.0 to 1.3. Where the newest two are both
 * among them, a setting chooses between the flags, and nothing is settled.
 */
export function versionFlags(from: number, [v10 = "", v11 = "", v12 = "", v13 = ""]: string[]): Clause[] {
  const given = (flag: string, isNot: string[]): Clause["when"] => ({ from: String(from), is: [flag], isNot });
  return [
    { version: "1.1", when: given(v10, [v11, v12]) },
    { version: "1.2", when: given(v11, [v12]) },
    { version: "1.3", when: given(v12, [v13]) },
    { maxVersion: "1.2", when: given(v13, [v12]) },
  ];
}

/** Functions that settle their algorithm by name are also a use where they are put in a table or passed on. */
export function alsoByPointer(rules: Rules): Rules {
  const isSettled = ({ algorithm, arity, kind }: Rule): boolean =>
    typeof algorithm === "string" && !["unknown", "csprng", "tls"].includes(algorithm) && !arity && !kind;
  return Object.fromEntries(
    Object.entries(rules).map(([names, rule]) => [
      names,
      !Array.isArray(rule) && isSettled(rule) ? { ...rule, reference: true } : rule,
    ]),
  );
}

/** One rule for each of the space-separated names, which stands for `<>` in the callee and spells the algorithm. */
export function named(callee: string, names: string, rule: Rule = {}): Rules {
  const spellings = names.trim().split(/\s+/).flatMap(expand);
  return Object.fromEntries(
    spellings.map((name) => {
      const [crypto = { algorithm: name }] = decodeAlgorithm(name);
      return [callee.replaceAll("<>", name), { ...crypto, ...rule }];
    }),
  );
}

function shortDigest(prefix: string, from: number | string): Read {
  const lengths = Array.from({ length: 31 }, (_, index) => index + 1);
  const short = lengths.flatMap((bytes) =>
    [bytes, `${bytes} bytes`].map((spelling) => [spelling, { parameterSet: `${prefix}${bytes * 8}` }]),
  );
  return hashLength(from, Object.fromEntries(short));
}

/** For `parameters`: a digest of fewer than 32 bytes, given as a number or as the buffer for it. */
export const blake2Length = (variant: "b" | "s", from: number | string): Read => shortDigest(`${variant}-`, from);
export const blake3Length = (from: number): Read => shortDigest("", from);

/** For a library with one setter, whose second argument says what the third is. */
export const option = (names: string, rule: Rule): Rule => ({ ...rule, when: { from: "1", is: expand(names) } });
