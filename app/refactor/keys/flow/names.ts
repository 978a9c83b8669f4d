import path from "node:path";
import { SYNTAXES } from "../shapes";
import { stringOf } from "../shapes/shape";
import { orUnmark } from "./budget";
import type { Declaration, Reference, Value } from "./graph";
import type { Program } from "./program";
import { lexical } from "./read-file";

/** The class of a value that the repository does not define. */
const EXTERNAL = "(external)";
const UNTYPED = /^:?\s*(var|auto|any|unknown|object|Any|dynamic|interface\{\})$/;
/** On an object of unknown class, these names more likely mean something else. */
const EVERYDAY =
  /^(key|keys|value|data|get|set|add|put|update|write|read|close|encode|decode|load|toString|String|equals)$/;

/** Says which of the repository's declarations a name means, and what a library calls the rest. */
export class Names {
  readonly #resolved = new Map<Reference, Declaration[]>();
  readonly #classes = new Map<Value, string | undefined>();

  constructor(readonly program: Program) {}

  resolve(reference: Reference): Declaration[] {
    let found = this.#resolved.get(reference);
    if (!found) {
      // Set first, so that a cycle ends.
      this.#resolved.set(reference, []);
      const { object } = reference;
      found = orUnmark(this.#resolved, reference, () =>
        object ? this.#member(reference, object) : this.#bare(reference),
      );
      const fitting = found.filter(({ callable }) => callable?.parameters.length === reference.args?.length);
      if (fitting.length > 0 && reference.args && SYNTAXES[this.program.language]?.hasImplicitSelf) found = fitting;
      this.#resolved.set(reference, found);
    }
    return found;
  }

  /** The full name, through imports and aliases: `crypto.sign`, `crypto/rsa.SignPSS`. Empty for anything else. */
  qualified(value: Value | undefined, depth = 0): string {
    const reference = value?.reference;
    if (!reference || depth > 8) return "";
    const { name, object, module, args } = reference;
    if (module !== undefined) return name && !module.endsWith(`.${name}`) ? `${module}.${name}` : module;
    if (name === "require" && !object) return stringOf(args?.[0]?.value.node)?.replace(/^node:/, "") ?? "";
    if (object) {
      const isResult = object.reference?.args && object.reference.name !== "require";
      const base = isResult ? "" : this.qualified(object, depth + 1);
      return base && `${base}.${name}`;
    }
    const [declaration] = this.#lexical(reference);
    if (!declaration) return name;
    const source = declaration.takenFrom?.object ?? declaration.initial;
    if (source?.reference?.name === "promisify")
      return `${this.qualified(source.reference.args?.[0]?.value, depth + 1)}Async`;
    const isAlias = !source?.reference?.args || source.reference.name === "require";
    const base = isAlias ? this.qualified(source, depth + 1) : "";
    return base && declaration.takenFrom ? `${base}.${declaration.takenFrom.name}` : base;
  }

  /** Whether one class is the other, or extends it, in either direction. */
  areRelated(first: string | undefined, second: string | undefined): boolean {
    if (!first || !second) return false;
    const isStructural = [first, second].some((name) =>
      this.#definitions(name).some((item) => item.class?.isStructural),
    );
    return isStructural || this.#lineage(first).has(second) || this.#lineage(second).has(first);
  }

  #lineage(name: string, found = new Set<string>()): Set<string> {
    if (found.has(name)) return found;
    found.add(name);
    for (const base of this.#definitions(name).flatMap((item) => item.class?.bases ?? [])) this.#lineage(base, found);
    return found;
  }

  #definitions(name: string): Declaration[] {
    const declarations = [...this.program.classFiles.defining(name)].flatMap(
      (file) => this.program.flowOf(file).declarations,
    );
    return declarations.filter((item) => item.class && item.name === name);
  }

  #lexical(reference: Reference): Declaration[] {
    const syntax = SYNTAXES[this.program.language];
    return syntax ? lexical(reference, syntax) : [];
  }

  #bare(reference: Reference): Declaration[] {
    const { name, module, localName = "", scope, value } = reference;
    const { language } = this.program;
    if (module !== undefined) return this.#exported(module, name || localName);
    const own = this.#lexical(reference);
    if (own.some(({ reach }) => reach === "local")) return own;
    if (name === "super") {
      const bases = this.#definitions(scope.className ?? "").flatMap((item) => item.class?.bases ?? []);
      return bases.flatMap((base) =>
        this.#definitions(base).length > 0 ? this.program.declarationsNamed(base, base) : [],
      );
    }
    const isClass = this.#definitions(name).length > 0;
    if (own.length > 0 && !isClass && language !== "c") return own;
    if (["python", "javascript"].includes(language) && !isClass) return [];
    if (["java", "csharp"].includes(language) && !isClass && /^[A-Z]/.test(name) && reference.creates) return [];
    return this.program.declarationsNamed(name, scope.className).filter((item) => {
      if (item.owner) return SYNTAXES[language]?.hasImplicitSelf && this.areRelated(item.owner, scope.className);
      if (language === "go") return path.dirname(item.value.file) === path.dirname(value.file);
      const isElsewhere = item.value.file !== value.file;
      if (language === "c")
        return !(isElsewhere && !/\.h\w*$/.test(item.value.file) && /^static\b/.test(item.statement.text));
      return !isElsewhere || own.length === 0;
    });
  }

  /** What one of the repository's own modules offers under this name. */
  #exported(module: string, name: string): Declaration[] {
    if (!this.#isOwnModule(module, name)) return [];
    const isModule = (file: string): boolean => path.basename(file) === `${name}.py`;
    const segments = module.split(/[./:]+/).filter(Boolean);
    // Java imports a class, or a static member of one.
    const home = [name, segments.at(-2) ?? ""].find((item) => this.#definitions(item).length > 0);
    const all = this.program
      .declarationsNamed(name, this.program.language === "java" ? home : undefined)
      .filter((item) => !item.owner || this.program.language === "java");
    const inModule = all.filter(({ value }) => {
      const { name: stem, dir } = path.parse(value.file);
      return segments.slice(-2).includes(stem) || segments.at(-1) === path.basename(dir);
    });
    return inModule.length > 0 || this.program.workspace.paths.some(isModule) ? inModule : all;
  }

  #isOwnModule(module: string, name: string): boolean {
    const { workspace, language } = this.program;
    if (/^(\.|[~#@]\/|crate\b|super\b|self\b)/.test(module)) return true;
    const roots = workspace.memo(`module roots ${language}`, () => {
      const manifests = workspace.paths.filter((file) => /(^|\/)(go\.mod|package\.json|Cargo\.toml)$/.test(file));
      const declared = manifests.flatMap(
        (file) => /^\s*(?:module\s+|"name":\s*"|name\s*=\s*")([^\s"]+)/m.exec(workspace.text(file) ?? "")?.[1] ?? [],
      );
      const named = ["python", "rust"].includes(language) ? workspace.sourceFiles(language) : [];
      return new Set([...declared, ...named.flatMap((file) => file.replace(/\.\w+$/, "").split("/"))]);
    });
    if (language === "java")
      return [name, module.split(".").at(-2) ?? ""].some((item) => this.#definitions(item).length > 0);
    if (language === "python" || language === "rust") return roots.has(module.split(/[.:]/)[0] ?? "");
    return [...roots].some((root) => module === root || module.startsWith(`${root}/`));
  }

  #member(reference: Reference, object: Value): Declaration[] {
    const { name, value } = reference;
    if (/^(globalThis\.)?crypto\.(webcrypto\.)?subtle$/.test(this.qualified(object))) return [];
    const owner = this.#classOf(object);
    const module = owner === EXTERNAL && !object.reference?.args && this.qualified(object);
    if (module && this.program.language === "c") {
      return module === "std" ? [] : this.program.declarationsNamed(name);
    }
    if (module && this.program.language !== "java") return this.#exported(module, name);
    if (owner === EXTERNAL) return [];
    const getter = reference.args?.length === 0 && /^get([A-Z])(.*)/.exec(name);
    const named = this.program.declarationsNamed(name, owner);
    // Lombok writes getters that the source does not show.
    if (getter && named.length === 0)
      named.push(...this.program.declarationsNamed(`${getter[1]?.toLowerCase()}${getter[2]}`, owner));
    if (owner) return named.filter((item) => this.areRelated(item.owner, owner) || (item.class && !item.owner));
    return named.filter((item) => {
      const isNear =
        item.value.file === value.file || this.program.workspace.text(value.file)?.includes(item.owner ?? "\0");
      if (!isNear && (EVERYDAY.test(name) || /^[^=({]*\bprivate\b/.test(item.statement.text))) return false;
      if (item.value.node.text.startsWith("#") && !value.node.text.includes(`#${name}`)) return false;
      if (!item.owner) return this.program.language === "javascript" && item.callable && reference.args;
      return !reference.args || this.#accepts(item, reference.args);
    });
  }

  /** Python has no call with fewer arguments than the parameters that lack a default. */
  #accepts({ callable }: Declaration, args: NonNullable<Reference["args"]>): boolean {
    const parameters = callable?.parameters ?? [];
    const isSpread = ({ value: { node } }: { value: Value }): boolean =>
      /splat/.test(`${node.type} ${node.parent?.type}`);
    const required = parameters.filter((item) => !item.value.declaration?.initial && !isSpread(item));
    const isEnough = this.program.language !== "python" || args.some(isSpread) || args.length >= required.length;
    return parameters.length >= args.length && isEnough;
  }

  #classOf(value: Value | undefined): string | undefined {
    if (!value) return undefined;
    if (!this.#classes.has(value)) {
      this.#classes.set(value, undefined);
      this.#classes.set(
        value,
        orUnmark(this.#classes, value, () => this.#inferClass(value)),
      );
    }
    return this.#classes.get(value);
  }

  #inferClass(value: Value): string | undefined {
    if (value.selfOf !== undefined) return value.selfOf || undefined;
    if (value.type && !UNTYPED.test(value.type.text)) {
      const own = value.type.text.match(/\w+/g)?.find((word) => this.#definitions(word).length > 0);
      const isOpen = ["javascript", "c"].includes(this.program.language) || value.type.text.includes("Self");
      if (own || !isOpen) return own ?? EXTERNAL;
    }
    const { reference } = value;
    if (reference && !reference.isAssigned) {
      const made = this.program.language === "go" && reference.name === "new" && reference.args?.[0]?.value.node.text;
      const type = made ? made.replace(/^\w+\./, "") : "";
      if (type && this.#definitions(type).length > 0) return type;
      const [target] = this.resolve(reference);
      if (target && this.#definitions(target.name).length > 0) return target.name;
      if (target) return this.#classOf(target.callable?.result ?? target.value);
      const isOfLibrary = !reference.object || this.qualified(value) !== "";
      const isLookup = /^(get|pop|find|next|first|at)/i.test(reference.name);
      return isOfLibrary && !(isLookup && reference.args && !reference.object) ? EXTERNAL : undefined;
    }
    const sources = value.edges.filter(({ to, into, outOf, enters }) => to === value && !into && !outOf && !enters);
    const classes = sources.map(({ from }) => this.#classOf(from));
    return classes.find((item) => item && item !== EXTERNAL) ?? classes.find(Boolean);
  }
}
