import type { Clause, Rule, Rules } from "../schema";

export const TLS: Rule = { algorithm: "tls" };
/** Given nil, the library makes a `tls.Config` itself. */
export const tlsWithoutConfig = (from: number | string): Rule => ({
  ...TLS,
  when: { from: String(from), is: ["$absent"] },
});
/** A switch, unless it is plainly off or the file has the settings that it turns on. */
export const tlsIfOn = (from: number | string): Rule => ({
  ...TLS,
  when: { from: String(from), is: ["$present"], isNot: ["false"] },
  unlessFileHas: "tls.Config",
});

/** The digests that are commonly used as cipher keys. */
const DIGEST_BYTES: Record<string, number> = { md5: 16, sha256: 32 };

/** Hash constructors are passed as values as often as they are called. */
export function hashFunctions(names: string, algorithm: string, parameterSet?: string): Rules {
  const bytes = DIGEST_BYTES[algorithm + (parameterSet ?? "")];
  return { [names]: { algorithm, parameterSet, bytes, operation: "digest", reference: true } };
}

export const MODE_CONSTRUCTORS = {
  "NewGCM{,WithNonceSize,WithTagSize,WithRandomNonce}": "gcm",
  "NewCBC{En,De}crypter": "cbc",
  "NewCFB{En,De}crypter": "cfb",
  NewCTR: "ctr",
  NewOFB: "ofb",
};

const MODES: Record<string, Clause> = {
  ...Object.fromEntries(Object.entries(MODE_CONSTRUCTORS).map(([names, mode]) => [names, { handle: 0, mode }])),
  // Calling the block itself encrypts each block on its own.
  "{Encrypt,Decrypt}": { arity: 2, mode: "ecb" },
};

/** A `cipher.Block` gets its mode from the call that it is passed to. */
export const blockCipher = (algorithm: string): Rule => ({ algorithm, then: MODES });

/** Rules by package under one import path, so that a rule's id reads as Go does: `md5.New`. */
export function packages(rulesByPackage: Record<string, Rules>): Rules {
  return Object.fromEntries(
    Object.entries(rulesByPackage).flatMap(([name, rules]) =>
      Object.entries(rules).map(([members, rule]) => [name ? `${name}.${members}` : members, rule]),
    ),
  );
}
