import { categoryOf } from "~/catalog/algorithms";
import type { Observation } from "~/contracts/finding";
import type { Match } from "~/scanner/rules/table";
import { enclosing, type Binding, type Call, type FileFacts, type Name, type Scope } from "../facts/model";
import { isTypeParameter } from "../facts/type-parameters";
import { folderOf, moduleNameOf, stemOf } from "../file-tree";
import { lexicalBinding } from "../resolver/names";
import { extensionFor } from "../resolver/extensions";
import type { Resolver } from "../resolver/resolver";
import { placeOf, symbol, union, type Value } from "../resolver/values";
import { isOnlyLookedAt } from "./compared";
import { describeUse } from "./describe";
import type { Site } from "./drafts";
import { joinHandWrittenHmacs } from "./hand-written-hmac";
import { isHandedName, matchesByHandedName } from "./handed";
import { observationsOf, siteKey } from "./observations";
import { withTrueLibrary } from "./own-code";
import { pruned, type Result } from "./pruning";
import { absorbRepeats } from "./repeats";
import { matchesBySpelling, maySpell, wordsThatMaySpell } from "./spelled";
import { isHandedAlgorithm, matchesInUnlisted } from "./unlisted";

/** What a whole scan gathers. A site in one file may be absorbed by a finding in another. */
export interface Harvest {
  found: Map<string, Observation[]>;
  absorbed: Set<string>;
  /** Names that the project gives to a library's functions. */
  aliases: Set<string>;
}

const ALIASING = new Set(["name", "member", "module", "generic", "choice", "fallback", "index", "call", "typed"]);

/** Other calls that are reported only for known values, such as `exec`, are nearly always about something else. */
const ABOUT_CRYPTOGRAPHY = /ssl|tls|cipher|protocol|algo|sign|digest|crypt|curve/i;

function mayBeAlias(binding: Binding | undefined): boolean {
  return binding?.assignments.some(({ value }) => ALIASING.has(value.kind)) ?? false;
}

/** The name that an import or a constant renames, found without resolving it. */
function renamed(binding: Binding | undefined): string | undefined {
  const value = binding?.assignments[0]?.value;
  return value?.kind === "member" || value?.kind === "name" ? value.name : undefined;
}

/** Whether a binding imports straight from a library's module, which costs no parse to resolve. */
function isFromLibrary(resolver: Resolver, { assignments }: Binding): boolean {
  return assignments.some(({ value }) => {
    let root = value;
    while (root.kind === "member") root = root.object;
    return root.kind === "module" ? resolver.evaluate(root)[0]?.kind === "symbol" : root.kind !== "root";
  });
}

/** A project's function goes by its namespace or its file's path, for the wrappers that .cyberseq.yml declares. */
function qualifiedNames(scope: Scope): string[] {
  const names: string[] = [];
  let outer: Scope | undefined = scope;
  for (; outer && outer.kind !== "file" && outer.namespace === undefined; outer = outer.parent) {
    if (outer.name && !outer.isConstructor) names.unshift(outer.name);
  }
  const { path } = scope.file;
  const modules = [
    outer?.namespace ?? [],
    path.replace(/\.\w+$/, "").replaceAll("/", "."),
    folderOf(path).replaceAll("/", "."),
  ].flat();
  return modules.flatMap((module) => {
    const full = [...module.split("."), ...names];
    const paths = full.slice(0, 1 - names.length || undefined).map((_, start) => full.slice(start).join("."));
    return paths.flatMap((path) => [path, path.replace(/\.(?=\w+$)/, "#")]);
  });
}

function matchesOf(resolver: Resolver, site: Site, callee: Value): [Match, Value][] {
  const matches = matchesInTable(resolver, site, callee);
  return matches.length > 0 ? matches : matchesBySpelling(resolver.project, site, callee);
}

/** The project has an extension method of this name, and the file does not import the library's. */
function isOwnExtension(resolver: Resolver, site: Site, module: string): boolean {
  const { adapter, path, text } = site.scope.file;
  if (site.kind !== "call" || !adapter.extensionPattern || text.includes(module)) return false;
  if (adapter.openedFor?.(path, resolver.project.tree).includes(module)) return false;
  return extensionFor(resolver, site) !== undefined;
}

function matchesInTable(resolver: Resolver, site: Site, callee: Value): [Match, Value][] {
  const { project } = resolver;
  const { rules } = project;
  const paths =
    callee.kind === "symbol"
      ? callee.paths
      : callee.kind === "definition" && rules.hasInHouse
        ? qualifiedNames(callee.scope)
        : [];
  for (const path of paths) {
    const matches = rules.match(path).filter(({ library }) => callee.kind === "symbol" || library.inHouse);
    const named = callee.kind === "symbol" ? { ...callee, paths: [path] } : symbol(path);
    if (matches.length > 0) return matches.map((match) => [match, named]);
  }
  const head = site.kind === "call" ? site.callee : site;
  // Where namespaces are implicit, a member inherited from a library's class looks like one of its types.
  const mayBeInherited = site.scope.file.adapter.implicitNamespaces === true && head.kind === "member";
  const isOnInstance =
    callee.kind === "unknown" || (callee.kind === "symbol" && (callee.receiver !== undefined || mayBeInherited));
  const isFunction = !isOnInstance && callee.kind === "symbol" && (site.kind !== "call" || site.form !== "assign");
  if (!isFunction && (!isOnInstance || (head.kind !== "member" && callee.kind === "unknown"))) return [];
  const holder = callee.kind === "unknown" && head.kind === "member" && "name" in head.object ? head.object.name : "";
  // A package such as `futoin-hkdf` ends in the name of what it does.
  const [name, owner] = isFunction
    ? (paths[0] ?? "")
        .replace(/[^.]*-/g, "")
        .split(".")
        .reverse()
    : [site.name, holder];
  for (const path of owner ? [`*#${owner.toLowerCase()}.${name}`, `*#${name}`] : [`*#${name}`]) {
    const matches = rules
      .match(path)
      .filter(({ rules: [rule] }) => isFunction === Boolean(rule?.inAnyLibrary))
      .filter(({ module }) => project.mayMention(site.scope.file.path, module))
      .filter(({ module }) => !isOwnExtension(resolver, site, module));
    const named = site.kind !== "call" && callee.kind === "symbol" ? { ...callee, paths: [path] } : symbol(path);
    if (matches.length > 0) return matches.map((match) => [match, named]);
  }
  return [];
}

/** The `D` of `D::new()`. */
function typeParameterOf(site: Site): Name | undefined {
  const owner = site.kind === "call" && site.callee.kind === "member" ? site.callee.object : undefined;
  return owner?.kind === "name" && isTypeParameter(lexicalBinding(owner)) ? owner : undefined;
}

/** Where callers name the type that a call is made on. */
function typesGivenTo(resolver: Resolver, site: Site): Site[] {
  const owner = typeParameterOf(site);
  const types = owner ? resolver.evaluate(owner, { reach: "type" }) : [];
  return types.flatMap((type) => (type.kind === "symbol" && type.site) || []);
}

function placesOfCallers({ given }: Value): Value["trace"] {
  const calls = given.flatMap(([, choice]) => ((choice as Call | undefined)?.kind === "call" ? (choice as Call) : []));
  return calls.map(({ scope, nameStart }) => placeOf(scope.file, nameStart));
}

const FUNCTION_NAME = /^_?(create|generate)[A-Z_]|^(connect|randomBytes|randomUUID|getRandomValues|urandom)$/;

/** A polyfill or a test double that takes a library function's place is no use of it. */
function replacesFunction(site: Site): boolean {
  const value = site.kind === "call" && site.form === "assign" ? site.args[0]?.value : undefined;
  if (value?.kind === "definition")
    return value.scope.kind === "function" && site.scope.file.adapter.importsNameFiles === true;
  if (value && FUNCTION_NAME.test(site.name) && site.scope.file.adapter.importsNameFiles) return true;
  return value?.kind === "member" && value.name === site.name && /^(create|generate|get)[A-Z]/.test(site.name);
}

/** False if none of the matches says anything. */
function report(resolver: Resolver, site: Site, matches: [Match, Value][], { found, absorbed }: Harvest): boolean {
  const seen = new Set<string>();
  const described: Result[] = [];
  for (const [match, callee] of matches) {
    const types = callee.kind === "symbol" ? callee.typeArguments?.map((type) => "start" in type && type.start) : [];
    const id = `${match.module} ${match.member} ${match.library.id} ${types?.join() ?? ""}`;
    const isReported = site.kind === "call" && seen.has(id) && described.length > 0;
    if (isReported && callee.kind === "symbol" && callee.site) absorbed.add(siteKey(callee.site));
    // A variable that holds a library's name is no second use of it.
    if (seen.has(id) || (site.kind !== "call" && callee.kind === "symbol" && callee.site !== site)) continue;
    seen.add(id);
    const use = { site, callee, match };
    // A value that the budget left unread may well be one that the rule knows.
    const results = resolver
      .onOneBudget(() => describeUse(resolver, use))
      .filter(
        ({ rule, draft }) =>
          !((draft.crypto.algorithm ?? "unknown") === "unknown" && !draft.crypto.kind
            ? rule.onlyIfKnown && !(resolver.isSpent && match.rules.length === 1 && ABOUT_CRYPTOGRAPHY.test(site.name))
            : rule.onlyIfUnknown),
      );
    const parts = results.flatMap(({ draft }) => draft.absorbed);
    if (results.length > 0 && callee.kind === "symbol" && callee.site) parts.push(callee.site);
    for (const part of parts) if (part !== site) absorbed.add(siteKey(part));
    const callers = typeParameterOf(site) ? placesOfCallers(callee) : [];
    for (const { rule, draft } of results)
      described.push({ rule, match, draft: { ...draft, trace: union(callers, draft.trace) } });
  }
  if (described.length === 0) return false;
  for (const named of typesGivenTo(resolver, site)) absorbed.add(siteKey(named));
  const isUsedAlone = described.some(({ rule, draft }) =>
    draft.absorbed.some(({ name }) => rule.usedAloneBy?.includes(name)),
  );
  // Under a key of its own, no other finding absorbs it.
  found.set(
    `${siteKey(site)}${isUsedAlone ? " alone" : ""}`,
    observationsOf(site, pruned(site, described)).map((one) => withTrueLibrary(resolver.project, one)),
  );
  return true;
}

function matchSite(resolver: Resolver, site: Site, callees: Value[], harvest: Harvest): void {
  if ((site.kind === "call" && site.isCompared) || replacesFunction(site)) return;
  const listed = callees.flatMap((value) => matchesOf(resolver, site, value));
  if (listed.length > 0 && report(resolver, site, listed, harvest)) return;
  const unlisted = callees.flatMap((value) => [
    ...matchesInUnlisted(resolver.project, site, value),
    ...matchesByHandedName(resolver.project, site, value),
  ]);
  if (unlisted.length > 0) report(resolver, site, unlisted, harvest);
}

/** A function that only names an algorithm, such as `jwa.RS256()`. */
function standsForConstant(resolver: Resolver, call: Call, callees: Value[], { found }: Harvest): boolean {
  if (call.args.length > 0 || call.scope.file.language !== "go") return false;
  if (found.get(siteKey(call))?.some(({ algorithm }) => categoryOf(algorithm) === "hash")) return false;
  return callees.some((callee) =>
    matchesInTable(resolver, call, callee).some(([{ rules }]) => rules.every(({ reference }) => reference)),
  );
}

/** Tries the rules on every call and constant of a file whose name makes it worth resolving. */
export function matchFile(resolver: Resolver, file: FileFacts, harvest: Harvest): void {
  const { project } = resolver;
  const mentions = project.mentionsOf(file.path);
  const mayBeReExported = file.adapter.locate !== undefined || (harvest.aliases.size > 0 && !file.adapter.methodsApart);
  const mayCall = project.rules.namesFor("call", mentions, mayBeReExported);
  const mayRefer = project.rules.namesFor("reference", mentions, mayBeReExported);
  const isWorthy = ({ callee }: Call): boolean => {
    const binding = callee.kind === "name" ? lexicalBinding(callee) : undefined;
    if (!binding || !mayBeAlias(binding)) return false;
    const original = binding.hoisted && binding.assignments.length === 1 ? renamed(binding) : undefined;
    if (original === undefined || mayCall(original) || harvest.aliases.has(original)) return true;
    // Resolving every import would parse every file that is imported.
    return isFromLibrary(resolver, binding);
  };
  const mayBeUnlisted = (call: Call): boolean =>
    isHandedAlgorithm(project.rules, call) || maySpell(project, call) || isHandedName(project, call);
  const isSpelling = wordsThatMaySpell(project, file);
  file.readBodiesWith?.((name) => isSpelling(name) || mayCall(name) || mayRefer(name) || harvest.aliases.has(name));
  const matched: Call[] = [];
  for (const [name, calls] of file.calls) {
    const isNamed = name === "" || mayCall(name) || harvest.aliases.has(name);
    for (const call of calls) {
      if (!isNamed && !isWorthy(call) && !mayBeUnlisted(call)) continue;
      const count = harvest.found.size;
      const callees = resolver.callee(call);
      matchSite(resolver, call, callees, harvest);
      if (harvest.found.size === count) continue;
      matched.push(call);
      if (standsForConstant(resolver, call, callees, harvest) && isOnlyLookedAt(resolver, file, call))
        harvest.absorbed.add(siteKey(call));
    }
  }
  absorbRepeats(resolver, matched, harvest);
  joinHandWrittenHmacs(matched, harvest);
  for (const reference of file.references) {
    if (reference.inert) continue;
    const original = reference.kind === "name" ? renamed(file.root.bindings?.get(reference.name)) : undefined;
    if (!mayRefer(reference.name) && !(original && mayRefer(original)) && !maySpell(project, reference)) continue;
    const count = harvest.found.size;
    matchSite(resolver, reference, resolver.evaluate(reference.applied ?? reference, { reach: "type" }), harvest);
    if (harvest.found.size > count && isOnlyLookedAt(resolver, file, reference))
      harvest.absorbed.add(siteKey(reference));
  }
}

export interface AliasUser {
  path: string;
  /** The alias was not known when the file was analysed, if it was. */
  again: boolean;
}

/** Files that may use a library only through this file's re-exports, and so did not pass the prefilter. */
export function filesUsingAliases(resolver: Resolver, file: FileFacts, { aliases }: Harvest): AliasUser[] {
  const { project } = resolver;
  const scopes = [
    file.exports ?? file.root,
    ...file.namespaces.filter((scope) => !enclosing(scope, "function") && scope.kind === "namespace"),
  ];
  const folder = folderOf(file.path);
  const moduleName = moduleNameOf(file.path);
  const isModule = file.adapter.importsNameFiles === true;
  const isSeenInFolder = !isModule || moduleName !== stemOf(file.path);
  const mayImport = (path: string): boolean =>
    project.mayMention(path, moduleName) || (isSeenInFolder && folderOf(path) === folder);
  return scopes
    .flatMap((scope) => [...(scope.bindings?.values() ?? [])])
    .filter((binding) => mayBeAlias(binding) && (!binding.hoisted || file.adapter.locate !== undefined))
    .filter((binding) => !binding.hoisted || isFromLibrary(resolver, binding) || aliases.has(renamed(binding) ?? ""))
    .flatMap(({ name, assignments }) => {
      const values = assignments.flatMap(({ value }) =>
        value.kind === "call" ? [] : resolver.evaluate(value, { reach: "type" }),
      );
      const paths = values.flatMap((value) => (value.kind === "symbol" ? value.paths : []));
      // A file that uses a module under its own name, as after `import os`, has the words that the prefilter wants.
      if (!paths.some((path) => project.rules.knows(path) && !(isModule && path === name))) return [];
      const isNew = !aliases.has(name) && !project.rules.prefilter.vocabulary.has(name);
      aliases.add(name);
      const users = project.mentioning(name === "default" ? moduleName : name).filter(mayImport);
      return users.filter((path) => path !== file.path).map((path) => ({ path, again: isNew }));
    });
}
