import path from "node:path";
import { ifAffordable } from "./flow/budget";
import { absorb, type Group, type Problem } from "./group";
import { isLostTrail, isTest } from "./limits";
import type { Site } from "./site";
import { stemOf, storageNames } from "./storage";

type AnyGroup = Group<Site, unknown>;

/** What groups have in common when a key passes between them through a file or a caller that is out of sight. */
interface Traits {
  does: Set<Site["does"]>;
  families: Set<string>;
  schemes: Set<string>;
  names: Set<string>;
  files: Set<string>;
  languages: Set<string>;
  isStored: boolean;
  isSelfContained: boolean;
  isTest: boolean;
  hasProblem: boolean;
  /** The key goes where it cannot be followed, so it may come back anywhere. */
  isLost: boolean;
}

function traitsOf(groups: AnyGroup[]): Traits {
  const sites = groups.flatMap((group) => [...group.sites]);
  const does = new Set(
    sites.flatMap((site): Site["does"][] => [site.does, site.alsoDoes, site.stores ? "store" : undefined]),
  );
  const names = (group: AnyGroup): Set<string> =>
    group.program.workspace.memo(group, () => ifAffordable(() => storageNames(group)) ?? new Set());
  const isOperating = does.has("produce") && does.has("consume");
  const isStored = does.has("load") || does.has("store") || groups.some(({ isLoaded }) => isLoaded);
  return {
    does,
    families: new Set(sites.flatMap(({ family }) => family ?? [])),
    schemes: new Set(sites.flatMap(({ scheme }) => scheme?.toLowerCase().replace(/\W/g, "") ?? [])),
    names: new Set(groups.flatMap((group) => [...names(group)])),
    files: new Set(sites.map(({ file }) => file)),
    languages: new Set(groups.map(({ program }) => program.language)),
    isStored,
    isSelfContained:
      does.has("generate") && isOperating && !isStored && !groups.some((group) => group.hasUnseenCallers),
    isTest: groups.every(({ program, sites: own }) => [...own].every(({ file }) => isTest(program, file))),
    hasProblem: groups.some(({ problems }) => problems.length > 0),
    isLost: groups.some(({ problems }) => problems.some(({ text }) => isLostTrail(text))),
  };
}

const share = <Item>(first: Set<Item>, second: Set<Item>): boolean => [...first].some((item) => second.has(item));
const differ = <Item>(first: Set<Item>, second: Set<Item>): boolean =>
  first.size > 0 && second.size > 0 && !share(first, second);
const mapped = (items: Set<string>, change: (item: string) => string): Set<string> => new Set([...items].map(change));

/** A verifier cannot be checking the signatures of a signer that uses another hash. */
function cannotCheck(consumer: Traits, producer: Traits): boolean {
  const isOnlyConsumer =
    consumer.does.has("consume") && !consumer.does.has("produce") && !consumer.does.has("generate");
  const isComparable = producer.does.has("produce") && share(consumer.languages, producer.languages);
  return isOnlyConsumer && isComparable && differ(consumer.schemes, producer.schemes);
}

function relation(ours: Traits, other: Traits): "same" | "different" | "unclear" {
  if (share(ours.names, other.names)) return "same";
  if (ours.isSelfContained || other.isSelfContained || differ(ours.families, other.families)) return "different";
  if (cannotCheck(ours, other)) return "different";
  const isWorking = ({ does, hasProblem }: Traits): boolean => does.has("produce") || does.has("consume") || hasProblem;
  const hasOwnKey = (traits: Traits): boolean => traits.does.has("generate") && isWorking(traits);
  if (hasOwnKey(ours) && hasOwnKey(other)) return "different";
  const lacksSource = !ours.does.has("generate") && ours.names.size === 0 && share(ours.languages, other.languages);
  if (lacksSource && other.does.has("generate") && other.isLost && !other.isTest) return "same";
  // A key that is made for another job and never written out cannot be the one that is read here.
  if (hasOwnKey(other) && other.hasProblem && !other.does.has("store")) return "different";

  const completes = (["generate", "produce", "consume"] as const).some(
    (job) => other.does.has(job) && !ours.does.has(job),
  );
  if (differ(mapped(ours.names, stemOf), mapped(other.names, stemOf))) {
    return completes && !other.does.has("generate") && !ours.does.has("generate") ? "unclear" : "different";
  }
  if (!share(ours.languages, other.languages) && !completes) return "different";
  if (other.isTest)
    return other.hasProblem || differ(ours.schemes, other.schemes) || hasOwnKey(other) ? "different" : "same";
  if (cannotCheck(other, ours)) return "different";
  if (completes || share(ours.files, other.files)) return "same";
  if (!ours.isStored && (other.hasProblem || other.families.size === 0)) return "different";
  if (other.hasProblem) return other.isStored ? "unclear" : "different";
  const isAlike = share(ours.names.size > 0 ? mapped(ours.names, stemOf) : ours.names, mapped(other.names, stemOf));
  return isAlike || !isWorking(other) || share(mapped(ours.files, path.dirname), mapped(other.files, path.dirname))
    ? "same"
    : "unclear";
}

export interface WholeKey<Part> {
  /** One for each library. */
  parts: Part[];
  problems: Problem[];
  storageNames: string[];
  /** Whether some of it was joined by likeness, with no flow of values or file name to prove it. */
  inferred: Problem[];
}

/**
 * Joins a group with the others that use the same key. A key that goes through a file leaves no flow of
 * values, so this goes by file names, by algorithm, and by which jobs each group lacks. Doubt is a problem.
 */
export function wholeKey<Part extends AnyGroup>(start: Part, all: Part[]): WholeKey<Part> {
  const produces = (group: Part): boolean => [...group.sites].some(({ does }) => does === "produce");
  const first = gather(start, all);
  // A lone verifier fits any signer, so the signer's view decides. That also gives one answer for every site.
  const signer = produces(start) ? undefined : first.joined.find(produces);
  const second = signer && gather(signer, all);
  return second && (second.joined.includes(start) || second.problems.length > 0) ? second : first;
}

function isTypeAlone({ sites }: AnyGroup): boolean {
  return [...sites].every(
    ({ isType, node }) =>
      isType && (node.type === "function_type" || /^type_(spec|alias)$/.test(node.parent?.type ?? "")),
  );
}

function gather<Part extends AnyGroup>(start: Part, all: Part[]): WholeKey<Part> & { joined: Part[] } {
  const joined = [start];
  const inferred: Problem[] = [];
  const placeOf = (group: Part, text: string): Problem[] => {
    const sites = [...group.sites];
    const site = sites.find(({ does }) => does) ?? sites[0];
    return site ? [{ file: site.file, node: site.node, text }] : [];
  };
  const candidates = all.filter((group) => group !== start).map((group) => ({ group, traits: traitsOf([group]) }));
  const pending = (): typeof candidates => candidates.filter(({ group }) => !joined.includes(group));
  let ours = traitsOf(joined);
  for (;;) {
    const related = pending().filter(({ traits }) => relation(ours, traits) === "same");
    const rank = ({ names, files, hasProblem, isTest: inTests }: Traits): number =>
      (share(ours.names, names) ? 8 : 0) +
      (inTests ? 0 : 4) +
      (share(ours.files, files) ? 2 : 0) +
      (hasProblem ? 0 : 1);
    const [next] = related.sort((first, second) => rank(second.traits) - rank(first.traits));
    if (!next) break;
    if (!share(ours.names, next.traits.names)) inferred.push(...placeOf(next.group, "Taken to use the same key"));
    joined.push(next.group);
    ours = traitsOf(joined);
  }
  // No value has a named type or a function's type, so those go with their family's only key.
  const alike = pending().filter(
    ({ traits }) => share(ours.families, traits.families) && share(ours.languages, traits.languages),
  );
  const types = alike.filter(({ group }) => isTypeAlone(group));
  const isOnlyKey = alike.every((item) => types.includes(item) || item.traits.isTest);
  if (isOnlyKey) joined.push(...types.map(({ group }) => group));
  const doubts = pending().filter(
    (item) =>
      relation(ours, item.traits) === "unclear" || (types.includes(item) && share(ours.files, item.traits.files)),
  );
  const parts = [...new Set(joined.map(({ api }) => api))].flatMap((api) => {
    const [first, ...rest] = joined.filter((group) => group.api === api);
    const part = first && { ...first, sites: new Set(first.sites) };
    if (part) for (const other of rest) absorb(part, other);
    return part ?? [];
  });
  const problems = [
    ...parts.flatMap((part) => part.problems),
    ...doubts.flatMap(({ group }) =>
      placeOf(group, "may also be the one that other code loads, and the source does not settle it"),
    ),
  ];
  return { parts, problems, storageNames: [...ours.names].sort(), inferred, joined };
}
