import type { Workspace } from "~/refactor/workspace";

const CLASS_HEADING =
  /\b(?:class|struct|interface|record|enum|trait|impl)\s+(\w+)|\b(\w+)\s+(?:struct|interface)\s*\{/g;
const MAX_HEADING_LENGTH = 600;

function add(map: Map<string, Set<string>>, key: string, value: string): void {
  map.set(key, (map.get(key) ?? new Set<string>()).add(value));
}

/** Which files define which classes, from their text alone. */
export class ClassFiles {
  readonly #files = new Map<string, Set<string>>();
  /** Every word of a class's heading, of which its bases are some, and the same the other way round. */
  readonly #above = new Map<string, Set<string>>();
  readonly #below = new Map<string, Set<string>>();
  readonly #related = new Map<string, Set<string>>();

  constructor(workspace: Workspace, language: string) {
    for (const file of workspace.sourceFiles(language)) {
      const text = workspace.text(file) ?? "";
      for (const { 0: whole, 1: first, 2: second, index } of text.matchAll(CLASS_HEADING)) {
        const name = first ?? second ?? "";
        add(this.#files, name, file);
        const [heading = ""] = text.slice(index + whole.length, index + MAX_HEADING_LENGTH).split(/[{;]/, 1);
        // Type arguments and a record's fields name classes that it does not extend.
        for (const base of heading.replace(/<[^<>]*>|\([^()]*\)/g, "").match(/\b[A-Z]\w*/g) ?? []) {
          add(this.#above, name, base);
          add(this.#below, base, name);
        }
      }
    }
  }

  defining(name: string): ReadonlySet<string> {
    return this.#files.get(name) ?? new Set();
  }

  /** The files that may define the class, one that it extends, or one that extends it. */
  relatedTo(name: string): ReadonlySet<string> {
    let files = this.#related.get(name);
    if (!files) {
      const names = [this.#above, this.#below].flatMap((links) => {
        const found = new Set([name]);
        for (const known of found) for (const next of links.get(known) ?? []) found.add(next);
        return [...found];
      });
      files = new Set(names.flatMap((known) => [...this.defining(known)]));
      this.#related.set(name, files);
    }
    return files;
  }
}
