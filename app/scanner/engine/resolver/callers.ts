import { DECODERS } from "~/catalog/decoders/index";
import { enclosing, type Call, type FileFacts, type Scope } from "../facts/model";
import { nearestFirst } from "../file-tree";
import { hasWord } from "../words";
import { callbacksOf, INVOKERS, type Callback } from "./callbacks";
import { applicable, constructorsFor } from "./calls";
import { isSameClass, lineageOf } from "./classes";
import { chooseOverloads } from "./overloads";
import { renamesIn, underOtherNames } from "./renames";
import type { Resolver } from "./resolver";

export interface Callers {
  calls: Call[];
  callbacks: Callback[];
  /** It is also handed to code that is out of sight. */
  escapes: boolean;
}

/** The names under which a file may call a function: its own, and those that it is imported or assigned as. */
function localNames(file: FileFacts, name: string): string[] {
  return [name, ...renamesIn(file.root, name)];
}

const MAX_NAME_LENGTH = 40;
const MAX_UNTYPED_FILES = 12;
const OWN_CLASS = ["cls", "self", "static", "this", "Self"];

/** Calls such as `handlers[kind](…)`, and `lambda.apply(…)`. */
function indirectSites(file: FileFacts, { name = "", parent, file: home }: Scope): Call[] {
  if (file !== home) return [];
  if (!file.adapter.overloads) return (file.calls.get("") ?? []).filter(({ callee }) => callee.kind === "index");
  const isVariable = parent?.bindings?.get(name)?.methods === undefined;
  return (isVariable ? INVOKERS : [])
    .flatMap((invoker) => file.calls.get(invoker) ?? [])
    .filter(({ callee }) => callee.kind === "member" && "name" in callee.object && callee.object.name === name);
}

function sitesIn(file: FileFacts, target: Scope, name: string): Call[] {
  const named = localNames(file, name).flatMap((local) => file.calls.get(local) ?? []);
  if (!target.isConstructor) return [...named.filter(({ form }) => form !== "assign"), ...indirectSites(file, target)];
  const delegations = file.classes.flatMap(({ constructors = [] }) =>
    constructors.flatMap(({ delegate }) => delegate ?? []),
  );
  const others = [file.adapter.constructorMember ?? "", ...(file.adapter.overloads ? [] : OWN_CLASS)];
  const byMember = others.flatMap((other) => file.calls.get(other) ?? []);
  return [...new Set([...named, ...delegations, ...byMember])];
}

function takesAll({ parameters = [] }: Scope, { args }: Call): boolean {
  return (
    parameters.some(({ rest }) => rest) ||
    args.filter(({ name, spread }) => !name && !spread).length <= parameters.length
  );
}

const isMethod = (scope: Scope): boolean => scope.parent?.kind === "class";

function passesAlgorithm({ args }: Call): boolean {
  return args.some(({ value }) => {
    const text = value.kind === "constant" ? value.value : value.kind === "member" ? value.name : undefined;
    return typeof text === "string" && text.length < MAX_NAME_LENGTH && DECODERS.algorithm(text).length > 0;
  });
}

function calls(resolver: Resolver, call: Call, target: Scope): boolean {
  const owner = target.parent?.kind === "class" ? target.parent : undefined;
  return applicable(resolver, resolver.callee(call), call).some((callee) => {
    if (target.isExtension && callee.kind !== "definition") return chooseOverloads([target], call).length > 0;
    if (callee.kind === "unknown") {
      // Without types, the best evidence is a method's name, in a file that knows the class or with an algorithm's name.
      const knowsClass = owner?.name !== undefined && resolver.project.mayMention(call.scope.file.path, owner.name);
      return (
        (knowsClass || (isMethod(target) && call.callee.kind === "member" && passesAlgorithm(call))) &&
        takesAll(target, call) &&
        !target.isConstructor &&
        call.name !== "" &&
        !call.meaning &&
        !call.scope.file.adapter.overloads
      );
    }
    if (callee.kind !== "definition") return false;
    const { scope } = callee;
    if (scope === target) return true;
    if (scope.kind === "class") {
      if (!target.isConstructor) return false;
      // In C++, the class that a caller sees only announces the constructor.
      const isElsewhere = owner !== undefined && owner !== scope && isSameClass(owner, scope);
      return (isElsewhere ? chooseOverloads([target], call) : constructorsFor(resolver, scope, call)).includes(target);
    }
    // A call through an interface, or through a prototype in a header, reaches this body too.
    if (scope.name !== target.name || chooseOverloads([target], call).length === 0) return false;
    if (!owner || !scope.parent) return scope.isPrototype === true;
    if (scope.parent === owner) return scope.isPrototype === true;
    return lineageOf(resolver, owner).some((base) => scope.parent && isSameClass(base, scope.parent));
  });
}

/** `return { hash, verify }` */
function handsOut({ returns = [] }: Scope, name: string): boolean {
  return returns.some((result) => {
    const value = result.kind === "guarded" ? result.value : result;
    return value.kind === "record" && value.entries.some((entry) => entry.name === name);
  });
}

/** Other files that may call it. A test's values say nothing about what the product runs, so tests are left out. */
function otherFiles(resolver: Resolver, target: Scope, name: string): string[] {
  const { project } = resolver;
  const home = target.file.path;
  const maker = enclosing(target.parent, "function");
  if (target.isPrivate || (maker && !(maker.name && target.file.adapter.importsNameFiles && handsOut(maker, name)))) {
    return [];
  }
  const owner = target.parent?.kind === "class" && target.file.adapter.overloads ? target.parent : undefined;
  const paths = project
    .mentioning(name)
    .filter((path) => path !== home && (project.isTest(home) || !project.isTest(path)));
  if (maker) return paths.filter((path) => project.mayMention(path, maker.name ?? ""));
  const outer = enclosing(owner?.parent, "class")?.name;
  if (outer && target.isConstructor) return paths.filter((path) => project.mayMention(path, outer));
  if (!owner || paths.length < 4) return paths;
  // Where types are written out, a caller of a common name names the class or one of its bases.
  const types = target.isConstructor ? [] : lineageOf(resolver, owner).flatMap((type) => type.name ?? []);
  if (types.length === 0) return paths;
  // One that gets the object from a getter shows by the text that it passes.
  const takesText = target.parameters?.some(({ type }) => type?.kind === "name" && /^string$/i.test(type.name));
  const passesText =
    takesText && paths.length <= MAX_UNTYPED_FILES
      ? new RegExp(`\\.${name.replace(/\W/g, "")}\\([^()\\n]*"`)
      : undefined;
  return paths.filter(
    (path) => types.some((type) => project.mayMention(path, type)) || passesText?.test(project.text(path)),
  );
}

/** Other files that seem to call a function, nearest first. */
export function callingFiles(resolver: Resolver, target: Scope, limit: number): string[] {
  const { name, file } = target;
  if (!name) return [];
  const found: string[] = [];
  for (const path of nearestFirst(otherFiles(resolver, target, name), file.path)) {
    if (hasWord(resolver.project.text(path), name) && found.push(path) === limit) break;
  }
  return found;
}

/** The calls of a function in its own file and in `others`. */
export function findCallers(resolver: Resolver, target: Scope, others: string[], isWide: boolean): Callers {
  const { name, file } = target;
  const files = [file, ...others.flatMap((path) => resolver.project.facts(path) ?? [])];
  const sites = name ? files.flatMap((other) => sitesIn(other, target, name)) : [];
  const renamed = isWide ? underOtherNames(resolver, target, files) : [];
  sites.push(...renamed.flatMap(([other, alias]) => sitesIn(other, target, alias)));
  const direct = [...new Set(sites)].filter((call) => calls(resolver, call, target));
  return { calls: direct, ...callbacksOf(resolver, target, files, direct) };
}
