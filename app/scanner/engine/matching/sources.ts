import { returnedSettings } from "~/scanner/languages/php-includes";
import type { Match } from "~/scanner/rules/table";
import { lastName } from "~/scanner/rules/table";
import type { Call } from "../facts/model";
import { invoke, keywordValues } from "../resolver/calls";
import { itemsOf, membersOf } from "../resolver/members";
import { assignedTo } from "../resolver/records";
import type { Resolver } from "../resolver/resolver";
import {
  direct,
  placeOf,
  through,
  UNRESOLVED,
  type Frame,
  type Reach,
  type Setting,
  type Value,
} from "../resolver/values";
import type { Site } from "./drafts";

/** A rule, at the place where it matched. */
export interface Use {
  site: Site;
  /** The library's name that the site resolved to. */
  callee: Value;
  match: Match;
  frames?: Frame | undefined;
  /** Set where the call that reads this one looks no further than its own file's callers. */
  isNearby?: boolean;
}

const text = (value: string | undefined): Value[] => (value ? [direct({ kind: "constant", value })] : []);

function argumentValues(resolver: Resolver, call: Call, step: string, setting: Setting): Value[] {
  if (!/^\d*\*?$/.test(step)) return keywordValues(resolver, call, step, setting);
  const positional = call.args.filter(({ name }) => name === undefined);
  const index = parseInt(step, 10) || 0;
  if (step.endsWith("*")) return positional.slice(index).flatMap(({ value }) => resolver.evaluate(value, setting));
  if (positional.slice(0, index).some(({ spread }) => spread)) return UNRESOLVED;
  const argument = positional[index];
  if (argument?.spread && argument.value.kind !== "list") {
    const values = resolver.evaluate(argument.value, setting);
    return values.filter(({ kind }) => kind !== "record");
  }
  return argument ? resolver.evaluate(argument.value, setting) : [];
}

const SETTINGS = "$config/";

/** What a file of settings returns. Empty if the project has no such file. */
function settingsIn(resolver: Resolver, { scope }: Site, name: string, { reach }: Setting): Value[] {
  const { project } = resolver;
  return returnedSettings(name, scope.file.path, project).flatMap((returned) =>
    through(
      { trace: [placeOf(returned.scope.file, returned.start)], given: [] },
      resolver.evaluate(returned.value, { reach }),
    ),
  );
}

function firstStep(resolver: Resolver, { site, callee, match }: Use, step: string, setting: Setting): Value[] {
  const path = callee.kind === "symbol" ? (callee.paths[0] ?? "") : "";
  if (step === "$name") return text(lastName(path));
  if (step === "$owner") return text(path.split(/[.#/]/).at(-2));
  if (step === "$match") return text(match.wild);
  if (step.startsWith(SETTINGS)) return settingsIn(resolver, site, step.slice(SETTINGS.length), setting);
  if (step === "$receiver") {
    const head = site.kind === "call" ? site.callee : site;
    if (head.kind === "member") return resolver.evaluate(head.object, setting);
    return callee.kind === "symbol" && callee.receiver ? [callee.receiver] : [];
  }
  if (step.startsWith("$type")) return typeArgument(resolver, callee, step, setting);
  return site.kind === "call" ? argumentValues(resolver, site, step, setting) : [];
}

function typeArgument(resolver: Resolver, owner: Value, step: string, setting: Setting): Value[] {
  const type = owner.kind === "symbol" ? owner.typeArguments?.[Number(step.slice("$type".length))] : undefined;
  return type ? resolver.evaluate(type, setting) : [];
}

/** A field of an options object, which may be a library's own struct. */
function fieldOf(resolver: Resolver, { site }: Use, owner: Value, step: string, setting: Setting): Value[] {
  if (step.startsWith("$type")) return typeArgument(resolver, owner, step, setting);
  if (owner.kind === "symbol") return through(owner, UNRESOLVED);
  if (step === "*") return itemsOf(resolver, [owner], setting);
  if (step === "$result") {
    return through(owner, owner.kind === "definition" ? invoke(resolver, owner, undefined, setting) : UNRESOLVED);
  }
  if (owner.kind !== "instance") return membersOf(resolver, [owner], step, site.scope.file, setting);
  const { call, frames, derived } = owner;
  if (!call) return through(owner, UNRESOLVED);
  const inner = { reach: setting.reach, frames };
  const isTarget = (other: Value): boolean => other.kind === "instance" && other.call === call;
  const assigned = assignedTo(resolver, call.scope.file, step, isTarget, inner);
  const values = assigned.length > 0 ? assigned : argumentValues(resolver, call, step, inner);
  return through(owner, values.length > 0 || (call.form === "new" && !derived) ? values : UNRESOLVED);
}

/** The values at one source of a read, such as `2.hash.name`. Empty if the call has nothing there. */
export function valuesAt(resolver: Resolver, use: Use, source: string, reach: Reach): Value[] {
  const [first = "", ...fields] = source.trim().split(".");
  const setting = { reach, frames: use.frames };
  return fields.reduce(
    (owners, step) => owners.flatMap((owner) => fieldOf(resolver, use, owner, step, setting)),
    firstStep(resolver, use, first, setting),
  );
}

/** The ways in which a value may spell a name, most exact first. */
export function spellingsOf(value: Value): string[] {
  if (value.kind === "constant") return [String(value.value)];
  if (value.kind === "bytes") return [`${value.length} bytes`];
  if (value.kind === "object") return value.call?.label ? [value.call.label] : [];
  if (value.kind === "instance") return value.callee && !value.derived ? spellingsOf(value.callee) : [];
  if (value.kind !== "symbol" || value.receiver) return [];
  const names = (value.paths[0] ?? "").split(/[./]/);
  return [...new Set([names.slice(-1).join(), names.slice(-2).join(".")])];
}
