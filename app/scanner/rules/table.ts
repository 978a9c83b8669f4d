import { Prefilter } from "./prefilter";
import type { Library, Rule } from "./schema";

export interface Entry {
  library: Library;
  module: string;
  /** The module as the rules write it, with its slashes. */
  imported: string;
  rules: Rule[];
}

export interface Match extends Entry {
  /** The matched name without its module. */
  member: string;
  /** What the rule's `*` stood for. */
  wild?: string;
}

/** `a{b,c}` gives `ab` and `ac`. */
export function expand(pattern: string): string[] {
  const open = pattern.indexOf("{");
  const options: string[] = [];
  for (let [index, start, depth] = [open, open + 1, 0]; open >= 0 && index < pattern.length; index++) {
    const character = pattern[index];
    depth += character === "{" ? 1 : character === "}" ? -1 : 0;
    if (depth > 1 || (depth === 1 && character !== ",")) continue;
    options.push(...expand(pattern.slice(start, index).trim()));
    start = index + 1;
    if (depth === 1) continue;
    const endings = expand(pattern.slice(start));
    return [...new Set(options.flatMap((option) => endings.map((ending) => pattern.slice(0, open) + option + ending)))];
  }
  return [pattern];
}

export function lastName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf("#")) + 1);
}

const join = (module: string, member: string): string =>
  module && member && !member.startsWith("#") ? `${module}.${member}` : module + member;

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

const globSource = (glob: string): string => glob.replace(/[.+?^$()|[\]\\]/g, "\\$&").replaceAll("*", "([^.#]*)");
const anyOf = (globs: string[]): RegExp => new RegExp(`^(?:${globs.map(globSource).join("|") || "(?!)"})$`);

/** What a callee's rules report, leaving out those that are only parts of others. */
interface Uses {
  /** For each way to match, the further words that a file must have. */
  needs: string[];
  isReference: boolean;
}

function usesOf(rules: Rule[]): Uses {
  const reported = rules.filter((rule) => !rule.part);
  const needs = [...new Set(reported.flatMap((rule) => rule.needs ?? ""))];
  return { needs, isReference: reported.some((rule) => rule.reference) };
}

/** The rules of one family of languages, indexed for matching and for the prefilter. */
export class RuleTable {
  readonly hasInHouse: boolean;
  readonly prefilter: Prefilter;
  private readonly exact = new Map<string, Entry[]>();
  private readonly globs: (Entry & { pattern: RegExp })[] = [];
  private readonly matches = new Map<string, Match[]>();
  private readonly known = new Map<string, boolean>();
  private readonly prefixes = new Set<string>();
  private readonly names = { call: new Map<string, string[]>(), reference: new Map<string, string[]>() };
  private readonly globbedNames: { name: string; qualifier: string; isReference: boolean }[] = [];
  private readonly globbedPrefixes = new Set<string>();
  private readonly prefixPattern: RegExp;

  constructor(
    libraries: readonly Library[],
    private readonly implicitNamespaces = false,
  ) {
    this.prefilter = new Prefilter(implicitNamespaces);
    this.hasInHouse = libraries.some(({ inHouse }) => inHouse);
    for (const library of libraries) {
      for (const [modules, rules] of Object.entries(library.modules)) {
        const rows = Object.entries(rules).map(([members, rule]) => [expand(members), [rule].flat()] as const);
        for (const imported of expand(modules)) {
          const module = imported.replaceAll("/", ".");
          for (const [members, rules] of rows) {
            const entry = { library, module, imported, rules };
            const uses = usesOf(rules);
            for (const member of members) this.add(entry, member, uses);
          }
        }
      }
    }
    this.prefixPattern = anyOf([...this.globbedPrefixes]);
  }

  /** An exact rule hides those with a `*`. */
  match(path: string): Match[] {
    let found = this.matches.get(path);
    if (found) return found;
    const member = ({ module }: Entry): string =>
      path.startsWith(module) ? path.slice(module.length).replace(/^\./, "") : path;
    found = (this.exact.get(path) ?? []).map((entry) => ({ ...entry, member: member(entry) || entry.module }));
    if (found.length === 0 && this.prefixPattern.test(path)) {
      const entry = this.globs.find(({ pattern }) => pattern.test(path));
      if (entry) found = [{ ...entry, member: member(entry), wild: entry.pattern.exec(path)?.at(-1) }];
    }
    this.matches.set(path, found);
    return found;
  }

  /** Whether this is a rule's callee, or a module or type on the way to one. */
  knows(path: string): boolean {
    let isKnown = this.known.get(path);
    if (isKnown === undefined)
      this.known.set(path, (isKnown = this.prefixes.has(path) || this.prefixPattern.test(path)));
    return isKnown;
  }

  /**
   * Tells which last names are worth resolving in one file: those whose qualifier it mentions. Where a library may
   * come through another file's re-export, that is asked only of names with a `*`.
   */
  namesFor(
    use: "call" | "reference",
    mentions: (text: string) => boolean,
    mayBeReExported: boolean,
  ): (name: string) => boolean {
    const globs = this.globbedNames.filter(
      ({ qualifier, isReference }) => (use === "call" || isReference) && mentions(qualifier),
    );
    const pattern = anyOf(globs.map(({ name }) => name));
    const isExact = (qualifiers?: string[]): boolean =>
      qualifiers !== undefined && (mayBeReExported || qualifiers.some(mentions));
    return (name) => isExact(this.names[use].get(name)) || (globs.length > 0 && pattern.test(name));
  }

  private add(entry: Entry, member: string, { needs, isReference }: Uses): void {
    const path = member.startsWith("*#") ? member : join(entry.module, member);
    const isGlob = path.includes("*", path.startsWith("*#") ? 1 : 0);
    if (isGlob) this.globs.push({ ...entry, pattern: new RegExp(`^${globSource(path)}$`) });
    else append(this.exact, path, entry);

    let prefix = member.startsWith("*#") ? entry.module : path;
    for (
      ;
      prefix && !this.prefixes.has(prefix);
      prefix = prefix.slice(0, Math.max(0, prefix.length - lastName(prefix).length - 1))
    ) {
      (prefix.includes("*") ? this.globbedPrefixes : this.prefixes).add(prefix);
    }
    if (needs.length === 0) return;
    const name = lastName(path);
    const owner = member.includes("#") ? "" : member.slice(0, -name.length);
    const qualifier = `${this.implicitNamespaces ? "" : entry.module}.${isGlob ? owner.replace(/\w*\*\w*/g, "") : owner}`;
    if (name.includes("*")) this.globbedNames.push({ name, qualifier, isReference });
    else {
      append(this.names.call, name, qualifier);
      if (isReference) append(this.names.reference, name, qualifier);
    }
    for (const words of needs) this.prefilter.add(entry.module, member, words, entry.rules[0]?.needsPattern);
  }
}
