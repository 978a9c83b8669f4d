import type { Node } from "web-tree-sitter";
import { ifAffordable } from "./flow/budget";
import type { Reference, Value } from "./flow/graph";
import type { Program } from "./flow/program";
import { type Holder, neighbours } from "./flow/trace";
import { conversionOf, problemOfBytes, problemOfObject } from "./limits";
import { type Follow, isBytes, type KeyApi, type Role, type Row, type Site, Use } from "./site";

export type Placed<Kind> = Kind & { file: string; node: Node; isType?: boolean };

export interface Problem {
  file: string;
  node: Node;
  /** Completes "The key …". */
  text: string;
}

/** Everything in one language that the flow of values ties to one key. */
export interface Group<Kind extends Site, Api = KeyApi<Kind>> {
  api: Api;
  program: Program;
  sites: Set<Placed<Kind>>;
  /** The values that hold the key or something made with it, and as what. */
  holders: (Holder & { role: Role })[];
  problems: Problem[];
  /** Some of its values come from callers outside the repository. */
  hasUnseenCallers: boolean;
  /** The key's bytes come from a file, a setting or a request, with or without a call that parses them. */
  isLoaded?: boolean;
}

const MAX_HOLDERS = 3000;
/** Bytes can go anywhere. Outside C, where a buffer could overflow, the nearest uses are enough. */
const MAX_BYTES_HOLDERS = 600;
const TOO_FAR = "cannot be followed to its end: the search reached its limit here";
const TEXT_TYPE = /^([sS]tring|byte\[\]|File|Path)$/;

/** Grows groups from the calls that a library's table recognises. */
class Grouper<Kind extends Site, Api extends KeyApi<Kind>> {
  groups: Group<Kind, Api>[] = [];
  readonly #sites = new Map<Reference | Node["id"], Placed<Kind>>();

  constructor(
    readonly program: Program,
    readonly api: Api,
  ) {}

  #match(rows: Row<Kind>[], text: string, use: Use): Placed<Kind> | undefined {
    for (const [pattern, read] of rows) {
      // Every field of a site is optional, so a problem alone is a site of any kind.
      const [site] = pattern.test(text) ? (ifAffordable(() => [read(use)]) ?? [{ problem: TOO_FAR } as Kind]) : [];
      if (!site) continue;
      const placed = { ...site, file: use.value.file, node: use.node };
      this.#sites.set(use.reference, placed);
      return placed;
    }
    return undefined;
  }

  call(reference: Reference): Placed<Kind> | undefined {
    if (this.#sites.has(reference)) return this.#sites.get(reference);
    const use = new Use(this.program, reference);
    const texts = [use.qualified, reference.object && reference.args ? `.${reference.name}` : ""];
    for (const text of texts.filter(Boolean)) {
      const site = this.#match(this.api.calls, text, use);
      if (site) return site;
    }
    return undefined;
  }

  #reached(reference: Reference, role: Role, way: "." | ">" | "<"): Placed<Kind> | undefined {
    const use = new Use(this.program, reference, role);
    const name = way === "." ? reference.name : use.qualified || `.${reference.name}`;
    return way === "." && !reference.object ? undefined : this.#match(this.api.members, `${role}${way}${name}`, use);
  }

  type(value: Value): Placed<Kind> | undefined {
    const { type, file } = value;
    if (!type) return undefined;
    const known = this.#sites.get(type.id);
    const site = known ?? this.api.type?.(value, type, this.program);
    if (site && !known) this.#sites.set(type.id, { ...site, file, node: type, isType: true });
    return this.#sites.get(type.id);
  }

  grow(seed: Placed<Kind>, ...follows: Follow[]): void {
    if (this.groups.some(({ sites }) => sites.has(seed))) return;
    const { api, program } = this;
    const group: Group<Kind, Api> = {
      api,
      program,
      sites: new Set(),
      holders: [],
      problems: [],
      hasUnseenCallers: false,
    };
    const [objects, bytes]: [Group<Kind>["holders"], Group<Kind>["holders"]] = [[], []];
    const seen = new Map<Value, Set<string>>();
    const visit = (holder: Holder, role: Role): void => {
      const { value, path, direction, calls } = holder;
      // Overloads are told apart only by their number of arguments, and one for text or a secret key gets no key pair.
      const isText = ["java", "csharp"].includes(program.language) && TEXT_TYPE.test(value.type?.text ?? "");
      const isSecretKey = role === "key" && /^SecretKey(Spec)?$/.test(value.type?.text ?? "");
      if ((isText || isSecretKey) && !isBytes(role) && path.length === 0) return;
      const state = [role, direction, path.join("."), calls.at(-1)?.value.node.id].join();
      const states = seen.get(value) ?? new Set();
      if (states.has(state)) return;
      seen.set(value, states.add(state));
      (isBytes(role) ? bytes : objects).push({ ...holder, role });
    };
    const follow = ({ value, role, path = [], direction = "both" }: Follow): void =>
      value && visit({ value, path, direction, calls: [] }, role);
    const add = (site: Placed<Kind> | undefined): void => {
      if (!site || group.sites.has(site)) return;
      group.sites.add(site);
      if (site.problem) group.problems.push({ file: site.file, node: site.node, text: site.problem });
      site.follows?.forEach(follow);
    };
    add(seed);
    follows.forEach(follow);
    // Objects come first, nearest first: that is where a problem shows, and one problem settles the matter.
    const [needsAllBytes, isSpent] = [api.needsAllBytes ?? program.language === "c", program.startTrace()];
    const inspect = (holder: Holder & { role: Role }): true => {
      for (const next of neighbours(program, holder)) visit(next, holder.role);
      if (!isBytes(holder.role)) this.#inspectObject(group, holder).forEach(add);
      else {
        this.#inspectBytes(group, holder).forEach(add);
        for (const next of conversionOf(program, holder)) visit(next, holder.role.replace(/^output$/, "output-text"));
      }
      return true;
    };
    for (let bytesRead = 0; group.problems.length === 0;) {
      const holder = objects.shift() ?? bytes.shift();
      if (!holder) break;
      const isFar = isSpent() || (isBytes(holder.role) && bytesRead++ >= MAX_BYTES_HOLDERS);
      const isFollowed = !isFar && ifAffordable(() => inspect(holder));
      if (isFollowed) group.holders.push(holder);
      if (group.holders.length > MAX_HOLDERS || (!isFollowed && (needsAllBytes || !isBytes(holder.role))))
        group.problems.push({ file: holder.value.file, node: holder.value.node, text: TOO_FAR });
    }
    for (const { file, node, sideJob } of group.sites) if (sideJob) group.problems.push({ file, node, text: sideJob });
    this.#merge(group);
  }

  #inspectObject(group: Group<Kind, Api>, holder: Holder & { role: Role }): (Placed<Kind> | undefined)[] {
    const { value, role, path } = holder;
    const { reference, feeds, callable, edges } = value;
    // In Go a private key embeds its public key, and has its methods.
    const isItself = path.length === 0 || (this.program.language === "go" && path.join() === "PublicKey");
    const isUnseen = (call: Reference): boolean => !this.program.linker.isSeen(call);
    let [origin, use] = [reference, feeds].map((call) => call && this.call(call));
    if (reference && isUnseen(reference)) {
      origin ??= (isItself ? this.#reached(reference, role, ".") : undefined) ?? this.#reached(reference, role, "<");
    }
    if (feeds && isItself && (feeds.object === value || isUnseen(feeds))) {
      use ??= this.#reached(feeds, role, feeds.object === value ? "." : ">");
    }
    const text = problemOfObject(this.program, holder, { hasOrigin: !!origin, hasUse: !!use });
    if (text) group.problems.push({ file: value.file, node: value.node, text });
    if (callable && callable.result !== value && !edges.some(({ enters }) => enters)) group.hasUnseenCallers = true;
    return [this.type(value), origin, use];
  }

  #inspectBytes(group: Group<Kind, Api>, holder: Holder & { role: Role }): (Placed<Kind> | undefined)[] {
    const { value, role } = holder;
    const sites = [value.reference, value.feeds]
      .map((reference) => reference && this.call(reference))
      .filter((site) =>
        site?.follows?.some(
          (item) => item.value === value && item.role.startsWith("output") === role.startsWith("output"),
        ),
      );
    const text = sites.length > 0 ? undefined : problemOfBytes(this.program, holder, role);
    if (text) group.problems.push({ file: value.file, node: value.node, text });
    if (role.startsWith("encoded") && value.callable && !value.edges.some(({ to }) => to === value))
      group.hasUnseenCallers = true;
    const isRead = holder.direction === "back" && value.reference && !this.program.linker.isSeen(value.reference);
    const isWhole = value.reference?.args || !value.reference?.object;
    if (role.startsWith("encoded") && isRead && isWhole && !sites.some((site) => site?.node === value.node))
      group.isLoaded = true;
    return sites;
  }

  #merge(group: Group<Kind, Api>): void {
    const overlapping = this.groups.filter((other) => [...other.sites].some((site) => group.sites.has(site)));
    for (const other of overlapping) absorb(group, other);
    this.groups = [...this.groups.filter((other) => !overlapping.includes(other)), group];
  }
}

export function absorb<Kind extends Site>(group: Group<Kind, unknown>, other: Group<Kind, unknown>): void {
  for (const site of other.sites) group.sites.add(site);
  group.holders = group.holders.concat(other.holders);
  group.problems = group.problems.concat(other.problems);
  group.hasUnseenCallers ||= other.hasUnseenCallers;
  group.isLoaded ||= other.isLoaded;
}

/** Every use of the library in the repository, grouped by the flow of values. */
export function groupsOf<Kind extends Site, Api extends KeyApi<Kind>>(program: Program, api: Api): Group<Kind, Api>[] {
  return program.workspace.memo(api, () => {
    const grouper = new Grouper<Kind, Api>(program, api);
    const files = new Set(api.markers.flatMap((word) => program.workspace.filesMentioning(word, api.language)));
    const isHelper = (file: string): boolean =>
      program.workspace.findingsIn(file).some(({ pattern }) => pattern.startsWith("helper."));
    const isWanted = (file: string): boolean =>
      api.narrowedBy?.test(program.workspace.text(file) ?? "") !== false && !isHelper(file);
    const flows = [...files]
      .sort()
      .filter(isWanted)
      .map((file) => program.flowOf(file));
    for (const reference of flows.flatMap(({ references }) => references)) {
      const site = grouper.call(reference);
      if (site) grouper.grow(site);
    }
    for (const value of flows.flatMap(({ typed }) => typed)) {
      const site = grouper.type(value);
      const isCollection =
        /[[<]/.test(value.type?.text.replace(/^Optional\[/, "") ?? "") || value.type?.previousSibling?.type === "...";
      if (site?.family) grouper.grow(site, { value, role: site.role ?? "key", path: isCollection ? ["*"] : [] });
    }
    return grouper.groups;
  });
}
