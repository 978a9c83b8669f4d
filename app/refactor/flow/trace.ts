import type { Node } from "web-tree-sitter";
import { contextOf } from "~/scanner/results/context";
import { CALLS, FUNCTIONS, MEMBERS, OPERATORS, STRINGS, SUBSCRIPTS } from "../syntax/node-types";
import { ancestor, contains, field, isBlank, keyOf, lastName, parts, type Site } from "../syntax/nodes";
import { literalText, roleOf } from "../syntax/roles";
import { isSelf } from "../syntax/scopes";
import type { Variable } from "../syntax/variables";
import type { Workspace } from "../workspace";
import {
  BUCKET_NOTE,
  BY_FRAMEWORK,
  CODE_NOT_FOUND,
  type End,
  type EndKind,
  ORDER_NOTE,
  quoted,
  REMADE_NOTE,
} from "./ends";
import { type Flow, isCacheKey } from "./flow";

/** `slots` are where the value sat in the variable that the rival shares with it. */
export type Rival = Site & Partial<Pick<Flow, "isRehashed" | "slots">>;

const SETTLED_NOTES = {
  temp: "names a temporary file",
  cache: "names a file in a cache folder",
  key: "names a cache's entry",
};

const MAX_STEPS = 2500;
/** Past a guess or unknown code the value is no longer safe, and only a little more evidence is worth the time. */
const MAX_DOUBTFUL_STEPS = 150;
const MAX_SETTLED_STEPS = 500;
const MAX_RIVAL_STEPS = 3;
const MAX_EVIDENCE_STEPS = 200;
const MAX_OPEN_ENDS = 25;
const MAX_TEST_STEPS = 400;
/** Matching by name strays further with each step, so a longer trail proves nothing about another party. */
export const MAX_TELLING_STEPS = 6;
const HAS_FIXED_BUFFERS = /\.(c|cc|cpp|cxx|h|hpp|go|rs)$/;
const SINKS: EndKind[] = ["stored", "request", "response", "output"];
const MAX_NESTING = 4;
const MAX_CALL_DEPTH = 8;
const KEPT_WHEN_SETTLED: EndKind[] = ["request", "labelled", "log", "temp"];

const REWORKS = new Set([...CALLS, ...MEMBERS, ...SUBSCRIPTS, ...OPERATORS, "spread_element", "list_splat"]);

const PLACEHOLDER =
  /^([\w.:]*\b(ZERO|Empty|EMPTY|MIN_VALUE)\b[^]{0,20}|-1|true|True|new byte\[0\]|\[\]|Ok\(None\))$|^make\((map)?\[/;

/** False for a placeholder, and for text such as "unknown" that no hash gives. */
function couldBeDigest(node: Node): boolean {
  const text = literalText(node);
  if (text !== undefined) return /^(0x)?[\da-f]+$|[\w+/]{20}|[\da-f]{6}|\\x\w\w\\x/i.test(text);
  if (STRINGS.has(node.type) && /^.{1,2}[A-Za-z]{3,} [A-Za-z]{3}/.test(node.text)) return false;
  return !isBlank(node) && !PLACEHOLDER.test(node.text);
}

function isInComparator(node: Node): boolean {
  const around = ancestor(node, FUNCTIONS);
  const role = around && roleOf(around);
  return role?.kind === "argument" && /sort|order/i.test(role.call.path) && /compare/i.test(node.text);
}

/** Everything learnt by following one value forward. */
export class Trace {
  readonly ends: End[] = [];
  /** Each expression that the value reaches, by `keyOf`. */
  readonly reached = new Map<string, Flow>();
  readonly files = new Set<string>();
  /** What is fed to the hasher. */
  readonly inputs: Site[] = [];
  readonly #rivals: Rival[] = [];
  #current: Flow | undefined;
  readonly #unfoundRivals: { flow: Flow; find: () => Site[] }[] = [];
  /** What is written beside the value in each path that it is part of. */
  readonly folders: { flow: Flow; text: string }[] = [];
  /** The places that only what unknown code made of the value gets to. */
  readonly derived: Flow[] = [];
  /** The variables that hold the value, and the functions that return it. */
  readonly variables = new Map<Variable, Flow>();
  readonly functions = new Map<string, Site & { flow: Flow }>();
  /** The ways that were not followed, since it was known to leave or had gone too far. */
  readonly skipped: Flow[] = [];
  #leaves = false;
  #openEnds = 0;
  readonly #seen = new Set<string>();
  readonly #pending: Flow[] = [];

  /**
   * `fates` tell, by `joinedAt`, the paths whose files are made again when they are missing, or removed after use.
   * At `cutAt`, the patch will cut the digest to its old length.
   */
  constructor(
    readonly workspace: Workspace,
    readonly fates: ReadonlyMap<string, "cache" | "temp"> = new Map(),
    readonly cutAt?: Site,
  ) {}

  /** True the first time that this state is met. */
  isNew(flow: Flow, purpose = ""): boolean {
    const caller = flow.stack.at(-1);
    const state = [
      purpose,
      keyOf(flow),
      flow.node.type,
      flow.slots,
      caller && keyOf(caller),
      flow.settled?.kind,
      flow.truncated,
      flow.muted,
      flow.guessed,
      flow.opaque,
      flow.isHidden,
      flow.isPublic,
      flow.isCut,
      flow.isPath,
      flow.isUnique,
      flow.isEntry,
      flow.isInFolder,
      flow.hasPrefix,
      flow.wasKey,
      flow.place?.index,
      flow.dictionaryDepth,
    ].join();
    return this.#seen.size < this.#seen.add(state).size;
  }

  /** The value is also in `node`. */
  move(flow: Flow, node: Node, change: Partial<Flow> = {}): void {
    const next = { ...flow, node, ...change };
    if (this.cutAt?.node.id === node.id && this.cutAt.file === next.file) next.isCut = next.truncated = true;
    if (next.slots.length === 0) Object.assign(next, { isHidden: false, isPublic: false, madeBy: undefined });
    if (next.slots.length < (next.dictionaryDepth ?? 0)) next.dictionaryDepth = undefined;
    // A call or a slice may cut a path short, or move a list's elements.
    const isChoice = /^(\|\||\?\?|&&)$/.test(field(node, "operator")?.text ?? "");
    const isReworked = REWORKS.has(node.type) && !isChoice && next.file === flow.file && contains(node, flow.node);
    const isWhole = isReworked && next.slots.length === flow.slots.length;
    if (isWhole && next.slots.length === 0 && !("isInFolder" in change)) next.isInFolder = false;
    if (isWhole && next.slots.length === 0 && !("hasPrefix" in change)) next.hasPrefix = false;
    if (next.slots.length < (next.place?.depth ?? 0) + (isWhole ? 1 : 0)) next.place = undefined;
    if (!this.isNew(next)) return;
    if (next.slots.length > MAX_NESTING || next.stack.length > MAX_CALL_DEPTH) {
      return this.end(flow, "unknown", "is passed on further than can be followed");
    }
    if (!next.opaque && !this.reached.has(keyOf(next))) this.reached.set(keyOf(next), next);
    if (next.opaque) this.derived.push(next);
    this.files.add(next.file);
    this.#pending.push(next);
  }

  end(flow: Flow, kind: EndKind, note: string, details: Partial<End> = {}): void {
    if (flow.muted || (flow.opaque && kind !== "request" && kind !== "labelled")) return;
    const isReadable = flow.isPublic && !flow.guessed && note.includes(CODE_NOT_FOUND);
    const isExposed = isReadable || SINKS.includes(kind) || note.endsWith(BY_FRAMEWORK);
    if (flow.isHidden && flow.slots.length > 0 && !isExposed) return;
    const { settled } = flow;
    if (settled && flow.guessed) return;
    if (!settled || (KEPT_WHEN_SETTLED.includes(kind) && kind !== settled.kind)) {
      this.ends.push({ kind, flow, note, ...details });
      if (/^(stored|unknown|labelled)$/.test(kind) && !this.isTest(flow.file) && !isCacheKey(flow))
        this.#leaves ||= ++this.#openEnds > MAX_OPEN_ENDS;
      // These ends are never local, unless the value is a random id.
      this.#leaves ||=
        /^(request|response|output|key)$/.test(kind) && !flow.guessed && !flow.isCut && !this.isTest(flow.file);
      return;
    }
    // Whoever is handed a finished path need not know how its name was made.
    const isHandedOn = kind === "unknown" || kind === "returned" || kind === "response";
    const isKept = kind === "stored" || kind === "memory" || (kind === "cache" && settled.kind === "temp");
    this.ends.push({
      kind: settled.kind,
      flow,
      note: settled.isRemade ? REMADE_NOTE : SETTLED_NOTES[settled.isKey ? "key" : settled.kind],
      access: (isKept ? "none" : details.access) ?? (isHandedOn ? "handed" : "none"),
      meeting: `${settled.kind} ${settled.folder}`,
    });
  }

  /** The flow that `act` would go on with, for a caller that has another place for it. */
  capture(act: () => void): Flow | undefined {
    const count = this.#pending.length;
    act();
    return this.#pending.splice(count)[0];
  }

  /** Goes on with a flow that was captured. */
  resume(flow: Flow): void {
    this.#pending.push(flow);
  }

  compare(flow: Flow, comparison: Node, operands: Node[]): void {
    const others = operands.filter(couldBeDigest).map((node) => ({ file: flow.file, node }));
    const meeting = `comparison ${keyOf({ file: flow.file, node: comparison })}`;
    const note = `is compared with ${quoted(others[0]?.node.text ?? "")}`;
    const isBucket = operands.some(
      ({ text }) => /^([\d.]+|0x[\da-f]+)$/i.test(text) && (text !== "0" || flow.truncated),
    );
    const isOrdered = comparison.children.some(({ type }) => /^[<>]=?$/.test(type)) || isInComparator(comparison);
    if (isBucket) this.end(flow, "unknown", BUCKET_NOTE);
    // Flow's type arguments, in a JavaScript file, parse as comparisons.
    else if (isOrdered && /\.[cm]?jsx?$/.test(flow.file) && comparison.tree.rootNode.hasError)
      this.end(flow, "unknown", "is used in code that cannot be parsed");
    else if (isOrdered && others.length > 0) this.end(flow, "unknown", ORDER_NOTE, { meeting });
    else if (others.length > 0) this.end(flow, "compared", note, { others, meeting, strict: true });
  }

  isTest(file: string): boolean {
    return this.workspace.memo(`is test ${file}`, () => contextOf(file, undefined) === "test");
  }

  rival(file: string, node: Node | undefined, slots?: string[]): void {
    if (node && /^assignment(_expression)?$/.test(node.type)) return this.rival(file, field(node, "right"), slots);
    const entries = node && slots?.[0]?.startsWith(".") && /^(object|dictionary)$/.test(node.type) && parts(node);
    if (entries && slots && entries.every(({ type }) => type === "pair")) {
      const entry = entries.find((pair) => `.${lastName(field(pair, "key")?.text ?? "")}` === slots[0]);
      return this.rival(file, entry && field(entry, "value"), slots.slice(1));
    }
    // An object's own fields are compared through their writes, whichever object they are of.
    const isObject = slots?.[0]?.startsWith(".") && node && (isSelf(node) || node.type.includes("new_expression"));
    if (node && couldBeDigest(node) && !isObject && !this.#current?.opaque)
      this.#rivals.push({ file, node, slots, isRehashed: this.#current?.isRehashed });
  }

  /** Finding a function's other callers parses their files, so it waits until the answer is needed. */
  rivalsLater(flow: Flow, find: () => Site[]): void {
    this.#unfoundRivals.push({ flow, find });
  }

  /** Other values that are put in the same variables, or looked up in the same collections. */
  get rivals(): readonly Rival[] {
    for (const { flow, find } of this.#unfoundRivals.splice(0)) {
      const isFar = this.skipped.length > 0 && (flow.guessed || flow.trail.length > MAX_RIVAL_STEPS);
      this.#current = flow;
      if (!isFar) for (const { file, node } of find()) this.rival(file, node, flow.slots);
    }
    return this.#rivals;
  }

  /** Once the value is known to leave, only evidence of who gets it and buffers to widen are worth finding. */
  #isBeyondNeed(flow: Flow): boolean {
    if (!this.#leaves || (flow.isCut && this.#openEnds <= MAX_OPEN_ENDS)) return false;
    return Boolean(flow.guessed) || (flow.trail.length > MAX_TELLING_STEPS && !HAS_FIXED_BUFFERS.test(flow.file));
  }

  run(step: (trace: Trace, flow: Flow) => void, isForEvidence = false): this {
    const maxSteps = isForEvidence ? MAX_EVIDENCE_STEPS : MAX_STEPS;
    const taken = { sure: 0, doubtful: 0, hidden: 0, test: 0, settled: 0 };
    for (const [position, flow] of this.#pending.entries()) {
      this.#current = flow;
      const isNoEvidence = flow.guessed || flow.isHidden || flow.trail.length > MAX_TELLING_STEPS;
      if (this.#isBeyondNeed(flow) || (isForEvidence && isNoEvidence)) {
        this.skipped.push(flow);
        continue;
      }
      if (this.isTest(flow.file) && flow.file !== this.#pending[0]?.file) {
        // Tests have no say, and are read only for a pinned value or a digest of their own.
        if (!flow.guessed && ++taken.test <= MAX_TEST_STEPS) step(this, flow);
      } else if (flow.settled) {
        // A finished path that goes all over the program is in use, and its name matters no further.
        if (!flow.guessed && ++taken.settled <= MAX_SETTLED_STEPS) step(this, flow);
      } else if (flow.isHidden) {
        if (++taken.hidden <= MAX_DOUBTFUL_STEPS) step(this, flow);
      } else if (flow.guessed || flow.opaque) {
        if (++taken.doubtful <= MAX_DOUBTFUL_STEPS) step(this, flow);
        else this.end(flow, "unknown", "reaches more places than can be followed");
      } else if (++taken.sure <= maxSteps) {
        step(this, flow);
      } else {
        this.ends.push({ kind: "unknown", flow, note: "reaches more places than can be followed" });
        for (const rest of this.#pending.slice(position)) this.skipped.push(rest);
        break;
      }
    }
    this.#pending.length = 0;
    return this;
  }
}
