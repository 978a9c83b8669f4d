import type { Node } from "web-tree-sitter";
import type { Clue } from "../recipe";
import { clueAt, type Site, surroundingNames, words } from "../syntax/nodes";
import { quoted } from "./ends";
import { WORDS } from "./vocabulary";

const MAX_NAME_STEPS = 3;
const VERBS: Record<Step["kind"], string> = {
  passed: "Passed to",
  returned: "Returned by",
  kept: "Kept in",
  handed: "Handed back through",
  placed: "Made part of",
};

/** One step of a value's way. Checks go by its kind and name, and its note is for people. */
export interface Step extends Clue {
  kind: "passed" | "returned" | "kept" | "handed" | "placed";
  /** The function or the variable. */
  name: string;
}

/** The value at one place on its way. */
export interface Flow extends Site {
  /** Where it sits inside this expression, outermost first. Empty when the expression is the value. */
  slots: string[];
  /** Cut to a length that does not depend on the algorithm. */
  truncated?: boolean;
  /** Cut to a fixed number of leading or trailing characters, so that it even looks the same afterwards. */
  isCut?: boolean;
  /** Joined with the time or with random text. */
  isUnique?: boolean;
  /** One of the digest's bytes, perhaps each in turn. Masking it drops nothing. */
  isByte?: boolean;
  /** In a private field, whose reads are followed by name. Only saving or sending the whole object tells anything. */
  isHidden?: boolean;
  /** Hidden only because its object does things. A library that is handed that object can still read the field. */
  isPublic?: boolean;
  /** The class of the object that was built with it. */
  madeBy?: Node;
  /** A map's key that a loop gave, which some languages wrap in a pair with the map's value. */
  isEntry?: boolean;
  /** The number of slots at which the outermost one is a dictionary's value. */
  dictionaryDepth?: number;
  /** It went into another digest, which is what this flow now follows. */
  isRehashed?: boolean;
  /** No longer the hasher, but what it gave. */
  isDigest?: boolean;
  /** The result of unknown code that was given the value. Only a request or a label still tells anything. */
  opaque?: boolean;
  isPath?: boolean;
  /** It names one of the path's folders, and not its last part. */
  isInFolder?: boolean;
  /** It was taken from among the keys of a map in memory. */
  wasKey?: boolean;
  /** Other text comes before it. */
  hasPrefix?: boolean;
  /** Its position in a list that was written out, as in `[size, digest]`, and the number of slots at that list. */
  place?: { index: number; depth: number };
  /** Part of a sentence for people. */
  isMessage?: boolean;
  /** It names something under a temporary or cache folder. */
  settled?: { kind: "temp" | "cache"; folder: string; isRemade?: boolean; isKey?: boolean; step: number };
  /** Where the path was last joined with other text, by `keyOf`. */
  joinedAt?: string;
  /** Which part of that text it was, by `keyOf`. */
  joinedAs?: string;
  /** Reached through a name alone. */
  guessed?: boolean;
  /** The name of a method on its way that was called on an object of unknown class. */
  namesake?: string;
  /** Inside an encoder, which is entered only to find its lengths. */
  muted?: boolean;
  /** The calls that were entered, so that a result returns to its own caller. */
  stack: Site[];
  trail: Step[];
  /** The names and text that it has been given so far. */
  labels: string[];
}

/** Whether only a name, which other things have too, led here. */
export const isByName = ({ guessed, namesake }: Flow): boolean => Boolean(guessed) || namesake !== undefined;

export function withStep(
  flow: Flow,
  { kind, name = "", note }: Omit<Partial<Step>, "kind"> & Pick<Step, "kind">,
  at: Site = flow,
): Flow {
  const said = note ?? `${VERBS[kind]} ${quoted(name)}`;
  return { ...flow, trail: [...flow.trail, { ...clueAt(at, said), kind, name }] };
}

export function withLabel(flow: Flow, label: string): Flow {
  return { ...flow, labels: [...flow.labels, label.slice(0, 200)] };
}

/**
 * A path's last part is the digest again, without its folder, or else does not hold it. Far from where the path was
 * made, `name` is more likely that of something which was read from the file.
 */
export function fileNameOf({ settled, trail, isInFolder }: Flow, taker: string): Partial<Flow> | undefined {
  if (isInFolder && !/^rel/i.test(taker)) return undefined;
  return settled && trail.length - settled.step > MAX_NAME_STEPS ? {} : { settled: undefined };
}

/** Its position in the list that this expression is, if that is known. */
export const placeIn = ({ place, slots }: Flow): number | undefined =>
  place?.depth === slots.length ? place.index : undefined;

/** Whether the code itself has called the value a cache's key. */
export const isCacheKey = ({ labels }: Flow): boolean => labels.some((label) => /^\w*cache_?key/i.test(label));

/** Whether the names around this use, or those that the value was given, call it part of a cache. */
export function isAboutCache(flow: Flow): boolean {
  const place = flow.file.split("/").slice(-2);
  return WORDS.cache.test(words([...flow.labels, ...surroundingNames(flow.node), ...place].join(" ")));
}
