import path from "node:path";
import type { Place } from "~/contracts/finding";
import type { DetectionContext } from "~/scanner/detector";
import type { Parse } from "~/scanner/engine/parser";
import { withLineFeeds } from "~/scanner/files/text";
import { type Excerpt, placeOf, wholeFile } from "../excerpt";
import { ancestors, type Directive, select, textAt } from "../syntax/directive";
import { readHcl } from "../syntax/hcl";
import { type Defaults, definedBy, expand, type Lookup, type Settings } from "../values";

/** A definition, its file, and the definitions that led to it. */
interface Bound {
  file: Settings;
  directive: Directive;
  trace: Place[];
}

const STEP = /\.([\w-]+)|\["([^"]*)"\]|\[([^\]]*)\]/g;
const PURE_REFERENCE = /^\$\{([^{}]+)\}$/;
const SAMPLE_CALLER = /(^|\/)(examples?|tests?)\//;
const DEEPEST_REFERENCE = 8;
const MOST_DEFINITIONS = 64;

const { dirname, join } = path.posix;

/** Terraform's variables, locals, `for_each` values and the arguments of local modules, across a repository. */
export class TerraformFiles {
  readonly #parsed = new Map<string, Settings>();
  readonly #byFolder = new Map<string, string[]>();
  #callers: Map<string, string[]> | undefined;

  constructor(
    private readonly context: DetectionContext,
    private readonly parse: Parse,
    private readonly defaults: Defaults,
  ) {
    for (const file of context.paths.filter((name) => /\.(tf|tfvars)$/i.test(name))) {
      if (!this.#byFolder.get(dirname(file))?.push(file)) this.#byFolder.set(dirname(file), [file]);
    }
  }

  settingsOf(excerpt: Excerpt): Settings & { hasErrors: boolean } {
    // Each replacement is one character for one, so no offset moves.
    const tree = this.parse(withLineFeeds(excerpt.text).replaceAll("\u00A0", " "));
    try {
      const lookup: Lookup = (reference, from, depth) =>
        this.#resolve(reference, { file, directive: from, trace: [] }, depth).flatMap((bound) =>
          definedBy(bound.file, bound.directive, depth).map(({ text, trace }) => ({
            text,
            trace: [...bound.trace, ...trace],
          })),
        );
      const file = { excerpt, root: readHcl(tree.rootNode, excerpt.text), lookup, hasErrors: tree.rootNode.hasError };
      return file;
    } finally {
      tree.delete();
    }
  }

  #file(name: string): Settings {
    const file = this.#parsed.get(name) ?? this.settingsOf(wholeFile(name, this.context.read(name)?.text ?? ""));
    this.#parsed.set(name, file);
    return file;
  }

  #find(files: string[], pick: (root: Directive, file: string) => Directive[]): Bound[] {
    return files.flatMap((name) => {
      const file = this.#file(name);
      return pick(file.root, name).map((directive) => ({ file, directive, trace: [] }));
    });
  }

  #filesIn(folder: string, pattern: RegExp): string[] {
    return (this.#byFolder.get(folder) ?? []).filter((name) => pattern.test(name));
  }

  #callsOf(folder: string): Bound[] {
    if (!this.#callers) {
      this.#callers = new Map();
      for (const file of [...this.#byFolder.values()].flat()) {
        for (const [, source = ""] of (this.context.read(file)?.text ?? "").matchAll(/\bsource\s*=\s*"(\.[^"]*)"/g)) {
          const target = join(dirname(file), source, ".").replace(/\/$/, "");
          this.#callers.set(target, [...new Set([...(this.#callers.get(target) ?? []), file])]);
        }
      }
    }
    const isCall = (block: Directive, file: string): boolean =>
      join(dirname(file), textAt(block, "source") ?? "/", ".").replace(/\/$/, "") === folder;
    return this.#find(this.#callers.get(folder) ?? [], (root, file) =>
      select(root, "module").filter((block) => isCall(block, file)),
    );
  }

  #variable(name: string, folder: string): Bound[] {
    const assigned = (pattern: RegExp): Bound[] =>
      this.#find(this.#filesIn(folder, pattern), (root) => select(root, name));
    const loadedAlways = /(^|\/)terraform\.tfvars$|\.auto\.tfvars$/i;
    const callers = this.#callsOf(folder);
    // A module that only its examples call is published for others to call.
    const isDeployed = callers.every(({ file }) => SAMPLE_CALLER.test(file.excerpt.path));
    if (this.defaults === "replaced" && isDeployed) return [];
    const calls = callers.map((call) => select(call.directive, name).map((directive) => ({ ...call, directive })));
    const isOverridden =
      assigned(loadedAlways).length > 0 || (calls.length > 0 && calls.every((given) => given.length > 0));
    const defaults = this.#find(isOverridden ? [] : this.#filesIn(folder, /\.tf$/i), (root) =>
      select(root, "variable").flatMap((block) => (block.args[0]?.text === name ? select(block, "default") : [])),
    );
    return [...defaults, ...assigned(/\.tfvars$/i), ...calls.flat()];
  }

  /** A definition that only refers to others stands for them. */
  #follow(bound: Bound, depth: number): Bound[] {
    const { file, directive } = bound;
    if (directive.children.length > 0) return [bound];
    return directive.args.flatMap((word) => {
      const reference = PURE_REFERENCE.exec(word.text)?.[1];
      if (!reference) return [{ ...bound, directive: { ...directive, args: [word] } }];
      const trace = [...bound.trace, placeOf(file.excerpt, directive)];
      const targets = this.#resolve(reference, bound, depth + 1);
      return targets.flatMap((target) => this.#follow({ ...target, trace: [...trace, ...target.trace] }, depth + 1));
    });
  }

  #step(bounds: Bound[], names: string[] | undefined, depth: number): Bound[] {
    return bounds
      .flatMap((bound) => this.#follow(bound, depth))
      .flatMap((bound) => {
        const { children } = bound.directive;
        if (!names && children.length === 0) return [bound];
        return children
          .filter(({ name }) => !names || names.includes(name))
          .map((directive) => ({ ...bound, directive }));
      })
      .slice(0, MOST_DEFINITIONS);
  }

  #start(head: string, name: string, from: Bound, depth: number): Bound[] {
    const folder = dirname(from.file.excerpt.path);
    if (head === "var") return this.#variable(name, folder);
    if (head === "local") return this.#find(this.#filesIn(folder, /\.tf$/i), (root) => select(root, "locals", name));
    const loops = ancestors(from.directive).flatMap((block) => select(block, "for_each"));
    if (head !== "each" || loops.some((loop) => loop.start === from.directive.start)) return [];
    const items = this.#step(
      loops.map((directive) => ({ ...from, directive })),
      undefined,
      depth,
    );
    if (name === "value") return items;
    // The key of a set's member is the member, and that of a map's entry is its name.
    return items.map((item) => {
      const { directive } = item;
      const isEntry = !/^(for_each|default)$/.test(directive.name) && directive.parent?.name !== "locals";
      return isEntry
        ? { ...item, directive: { ...directive, children: [], args: [{ ...directive, text: directive.name }] } }
        : item;
    });
  }

  #resolve(reference: string, from: Bound, depth: number): Bound[] {
    const [, head = "", name = "", rest = ""] = /^(\w+)\.([\w-]+)([.[].*)?$/.exec(reference) ?? [];
    if (depth > DEEPEST_REFERENCE || !head) return [];
    let bounds = this.#start(head, name, from, depth);
    for (const [, attribute, key, index = ""] of rest.matchAll(STEP)) {
      if (/^\d+$/.test(attribute ?? index)) {
        const item = bounds.flatMap((bound) => this.#follow(bound, depth))[Number(attribute ?? index)];
        bounds = item ? [item] : [];
        continue;
      }
      const named = attribute ?? key;
      const keys = named
        ? [named]
        : expand(`\${${index}}`, from.directive, from.file.lookup, depth + 1).map(({ text }) => text);
      const chosen = this.#step(bounds, keys, depth);
      bounds = chosen.length > 0 || named ? chosen : this.#step(bounds, undefined, depth);
    }
    return bounds;
  }
}
