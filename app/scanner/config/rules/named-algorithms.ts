import { categoryOf } from "~/catalog/algorithms";
import { judge } from "~/catalog/status";
import type { Directive } from "../syntax/directive";
import { isSettled, type Settings, UNSETTLED, type Value, valuesOf } from "../values";
import { type KeyDefaults, withCurve, withDefaults, withMode, withSize, withUsage } from "./key-parameters";
import { readNames } from "./lists";
import { squeeze } from "./setting-names";
import type { Reading, Use } from "./use";

const SIZE = /^(private|ssh)?(rsa|key|rsakey)?(size|bits|length|len)$/;
const CURVE = /^(ecdsa|ec|elliptic|key)?(curve|crv)(name|id)?$/;
const SIGNATURE = /sign(ature|ing)(algorithms?|algo?|method)$/;
const MODE = /^(block|cipher|chaining)?modes?$/;
const USAGE = /^(key)?(usages?|opts|ops|purpose)$/;

interface Parameter extends Value {
  at: Directive;
}

/** `key.size` belongs to `key.algorithm`, and `ca_key_bits` to `ca_key_type`. */
function parameters(settings: Settings, block: Directive | undefined, prefix: string, suffix: RegExp): Parameter[] {
  const siblings = (block?.children ?? []).filter((sibling) => {
    const name = squeeze(sibling.name);
    // These say for themselves what they belong to.
    if (name === "rsabits" || name === "ecdsacurve") return suffix.test(name);
    return name.startsWith(prefix) && suffix.test(name.slice(prefix.length));
  });
  return siblings.flatMap((at) => valuesOf(settings, at).map((value) => ({ ...value, at })));
}

/** Adds the size, curve, mode and usage that the same block gives. */
export function describeKey(
  settings: Settings,
  block: Directive | undefined,
  key: Use,
  { prefix = "", defaults = {} }: { prefix?: string; defaults?: KeyDefaults },
): Use[] {
  const usages = parameters(settings, block, prefix, USAGE)
    .map(({ text }) => text)
    .join();
  // Oracle Cloud gives a key's length in bytes.
  const inBits = (size: Parameter): Parameter =>
    squeeze(block?.name ?? "") === "keyshape" && isSettled(size.text)
      ? { ...size, text: String(Number(size.text) * 8) }
      : size;
  const sizes = parameters(settings, block, prefix, SIZE).map(inBits);
  const curves = parameters(settings, block, prefix, CURVE);
  const apply = (use: Use, options: Parameter[], add: (use: Use, text: string) => Use): Use[] => {
    const changed = options.flatMap(({ text, trace, at }) => {
      const result = add(use, text);
      return result === use ? [] : [{ ...result, at: [...use.at, at], trace: [...(use.trace ?? []), ...trace] }];
    });
    return changed.length > 0 ? changed : [use];
  };
  // A size that is given but not settled is not the default.
  const isOpen = [...sizes, ...curves].some(({ text }) => !isSettled(text));
  return apply(withUsage(key, usages), curves, withCurve)
    .flatMap((use) => apply(use, parameters(settings, block, prefix, MODE), withMode))
    .flatMap((use) => apply(use, sizes, withSize))
    .map((use) => (isOpen ? use : { ...use, ...withDefaults(use, defaults) }));
}

/** `signatureAlgorithm: SHA256` leaves the key open, and a sound hash does not make its signature safe. */
function asSignature(reading: Reading): Reading {
  const { algorithm = "", choice } = reading;
  if (categoryOf(algorithm) !== "hash" || judge(reading).status === "broken") return reading;
  return { algorithm: "unknown", components: [algorithm], purpose: "signature", choice };
}

/** The hash that stands beside a one-time code's digits is the one inside its HMAC. */
function asOneTimeCode(reading: Reading): Reading {
  const { algorithm = "", choice } = reading;
  return categoryOf(algorithm) === "hash" ? { algorithm: "hmac", components: [algorithm], choice } : reading;
}

const isForOneTimeCode = ({ name, parent }: Directive): boolean =>
  /[th]otp/i.test(`${parent?.name} ${name}`) ||
  (parent?.children.some((sibling) => /^digits$/i.test(sibling.name)) ?? false);

/** A setting that names algorithms, such as `algorithm: ECDSA` or `key_type = "RSA"`. */
export function readNamedAlgorithms(settings: Settings, directive: Directive, defaults?: KeyDefaults): Use[] {
  const prefix = squeeze(directive.name).replace(
    /(customermaster)?(key|(?<=ecc)signature)?(pair)?(algorithms?|algo?|type|spec|cipher)$|^kty$/,
    "",
  );
  const isKey = (reading: Reading): boolean => /^(public-key|symmetric)$/.test(categoryOf(reading.algorithm) ?? "");
  const values = valuesOf(settings, directive);
  const uses = values.flatMap(({ text, trace }) =>
    readNames(text).flatMap((named) => {
      const inRole = SIGNATURE.test(squeeze(directive.name)) ? asSignature(named) : named;
      const reading = isForOneTimeCode(directive) ? asOneTimeCode(inRole) : inRole;
      const use = {
        ...reading,
        choice: reading.choice === text ? undefined : reading.choice,
        rule: "algorithm",
        at: [directive],
        trace,
      };
      return isKey(reading) ? describeKey(settings, directive.parent, use, { prefix, defaults }) : [use];
    }),
  );
  // One sound branch of a condition says nothing of another that the source leaves open.
  const looksSafe = uses.length > 0 && uses.every((use) => judge(use).status === "quantum-safe");
  const isOpen = values.some(({ text }) => text === UNSETTLED);
  return looksSafe && isOpen ? [...uses, { algorithm: "unknown", rule: "algorithm", at: [directive] }] : uses;
}
