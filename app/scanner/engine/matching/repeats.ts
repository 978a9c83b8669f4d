// Calls that each match a rule, and together are one use.
import type { Observation } from "~/contracts/finding";
import type { Call } from "../facts/model";
import type { Resolver } from "../resolver/resolver";
import type { Value } from "../resolver/values";
import type { Harvest } from "./matcher";
import { siteKey } from "./observations";

const isLoadOrSource = ({ operation, algorithm }: Observation): boolean =>
  operation === "load" || algorithm === "csprng";

/** `new Certificate(Certificate.load(path))` is one use. */
function absorbWrapped(call: Call, { found, absorbed }: Harvest): void {
  const [wrapped, other] = call.args.map(({ value }) => value);
  const inner = wrapped?.kind === "call" && !other && call.form === "new" ? found.get(siteKey(wrapped)) : undefined;
  const outer = inner && found.get(siteKey(call));
  const isRepeated = (part: Observation): boolean =>
    isLoadOrSource(part) &&
    outer?.some(({ kind, algorithm }) => kind === part.kind && algorithm === part.algorithm) === true;
  if (wrapped?.kind === "call" && inner?.every(isRepeated)) absorbed.add(siteKey(wrapped));
}

/** In `mac.init(new SecretKeySpec(key, name))`, the key says nothing that the MAC's finding does not. */
function absorbMacKey(resolver: Resolver, call: Call, { found, absorbed }: Harvest): void {
  const keys = found.get(siteKey(call));
  if (!keys?.every(({ kind, algorithm }) => kind === "key" && (algorithm === "hmac" || algorithm === "unknown")))
    return;
  const isKey = (value: Value): boolean => value.kind === "instance" && value.call === call && !value.derived;
  const macs = (call.scope.file.calls.get("init") ?? [])
    .filter(({ args: [key] }) => key && resolver.evaluate(key.value, { reach: "type" }).some(isKey))
    .flatMap((setter) => resolver.callee(setter))
    .flatMap((callee) => (callee.kind === "symbol" && callee.receiver) || [])
    .flatMap((value) => (value.kind === "instance" && value.call && found.get(siteKey(value.call))) || []);
  const isCovered = (key: Observation): boolean =>
    macs.some((mac) => mac.algorithm === "hmac" && (key.components ?? []).every((id) => mac.components?.includes(id)));
  if (keys.every(isCovered)) absorbed.add(siteKey(call));
}

/** Call once every call of their file is matched. */
export function absorbRepeats(resolver: Resolver, constructions: Call[], harvest: Harvest): void {
  for (const call of constructions) {
    absorbWrapped(call, harvest);
    absorbMacKey(resolver, call, harvest);
  }
}
