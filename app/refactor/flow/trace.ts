import type { Node } from "web-tree-sitter";
import { contextOf } from "~/scanner/results/context";
import type { Clue } from "../recipe";
import { removeSecrets } from "../secrets";
import { STRINGS } from "../syntax/node-types";
import { clueAt, field, isBlank, keyOf, lastName, parts, type Site, surroundingNames, words } from "../syntax/nodes";
import { literalText } from "../syntax/roles";
import { isSelf } from "../syntax/scopes";
import type { Variable } from "../syntax/variables";
import type { Workspace } from "../workspace";
import { WORDS } from "./vocabulary";

/** `handed`: given to unknown code, which may do either. */
export type Access = "read" | "write" | "both" | "handed" | "none";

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
  trail: Clue[];
  /** The names and text that it has been given so far. */
  labels: string[];
}

export type EndKind =
  | "memory"
  | "temp"
  | "cache"
  | "colour"
  | "version"
  | "compared"
  | "log"
  | "request"
  | "labelled"
  | "response"
  | "stored"
  | "file"
  | "returned"
  | "output"
  | "key"
  | "unknown";

export interface End {
  kind: EndKind;
  flow: Flow;
  /** Completes "The value …". */
  note: string;
  access?: Access;
  /** Values with the same meeting place must use the same algorithm. */
  meeting?: string;
  /** What it is compared with. */
  others?: Site[];
  /** Whether it matters where the other values at the meeting place come from. A cache just misses. */
  strict?: boolean;
  /** A store that is taken for a cache's only by the key's name, or by the code around it. */
  presumedStore?: string;
  /** Returned by a hash helper that nothing mentions. */
  isUnused?: boolean;
  /**
   * Why this end fixes no algorithm: the value is only an object's name in a request, only a variable's name suggests
   * a request, an event's listeners may all be in this program, or the algorithm's name is another file's extension.
   */
  weakSign?: "object name" | "variable name" | "event" | "checksum file";
}

/** `slots` are where the value sat in the variable that the rival shares with it. */
export type Rival = Site & Partial<Pick<Flow, "isRehashed" | "slots">>;

export const DEBUG_TEXT_NOTE = "tells objects apart in their debugging text";
export const BY_FRAMEWORK = "which a framework calls";
export const ORDER_NOTE = "decides an order, which would change";
export const BUCKET_NOTE = "picks a bucket, and each input may land in another";
export const REMADE_NOTE = "names a file that is made again when it is missing";
const SETTLED_NOTES = {
  temp: "names a temporary file",
  cache: "names a file in a cache folder",
  key: "names a cache's entry",
};

const MAX_STEPS = 2500;
/** Past a guess or unknown code the value is no longer safe, and only a little more evidence is worth the time. */
const MAX_DOUBTFUL_STEPS = 150;
const MAX_SETTLED_STEPS = 500;
const MAX_NAME_STEPS = 3;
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

const PLACEHOLDER = /^([\w.:]*\b(ZERO|Empty|EMPTY|MIN_VALUE)\b[^]{0,20}|-1|true|True|new byte\[0\]|\[\]|Ok\(None\))$/;

/** False for a placeholder, and for text such as "unknown" that no hash gives. */
function couldBeDigest(node: Node): boolean {
  const text = literalText(node);
  if (text !== undefined) return /^(0x)?[\da-f]+$|[\w+/]{20}|[\da-f]{6}|\\x\w\w\\x/i.test(text);
  if (STRINGS.has(node.type) && /^.{1,2}[A-Za-z]{3,} [A-Za-z]{3}/.test(node.text)) return false;
  return !isBlank(node) && !PLACEHOLDER.test(node.text);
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
  /** The variables that hold the value, and the functions that return it. */
  readonly variables = new Map<Variable, Flow>();
  readonly functions = new Map<string, Site & { flow: Flow }>();
  /** Some of its ways were not followed, since it was known not to be local. */
  isPartial = false;
  #leaves = false;
  #openEnds = 0;
  readonly #seen = new Set<string>();
  readonly #pending: Flow[] = [];

  /** `remade` are the paths, by `joinedAt`, whose files are known to be made again when they are missing. */
  constructor(
    readonly workspace: Workspace,
    readonly remade: ReadonlySet<string> = new Set(),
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
      flow.dictionaryDepth,
    ].join();
    return this.#seen.size < this.#seen.add(state).size;
  }

  /** The value is also in `node`. */
  move(flow: Flow, node: Node, change: Partial<Flow> = {}): void {
    const next = { ...flow, node, ...change };
    if (next.slots.length === 0) Object.assign(next, { isHidden: false, isPublic: false, madeBy: undefined });
    if (next.slots.length < (next.dictionaryDepth ?? 0)) next.dictionaryDepth = undefined;
    if (!this.isNew(next)) return;
    if (next.slots.length > MAX_NESTING || next.stack.length > MAX_CALL_DEPTH) {
      return this.end(flow, "unknown", "is passed on further than can be followed");
    }
    if (!next.opaque && !this.reached.has(keyOf(next))) this.reached.set(keyOf(next), next);
    this.files.add(next.file);
    this.#pending.push(next);
  }

  end(flow: Flow, kind: EndKind, note: string, details: Partial<End> = {}): void {
    if (flow.muted || (flow.opaque && kind !== "request" && kind !== "labelled")) return;
    const isReadable = flow.isPublic && !flow.guessed && note.includes("whose code was not found");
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

  compare(flow: Flow, comparison: Node, operands: Node[]): void {
    const others = operands.filter(couldBeDigest).map((node) => ({ file: flow.file, node }));
    const meeting = `comparison ${keyOf({ file: flow.file, node: comparison })}`;
    const note = `is compared with ${quoted(others[0]?.node.text ?? "")}`;
    const isBucket = operands.some(
      ({ text }) => /^([\d.]+|0x[\da-f]+)$/i.test(text) && (text !== "0" || flow.truncated),
    );
    const isOrdered = comparison.children.some(({ type }) => /^[<>]=?$/.test(type));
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
      const isFar = this.isPartial && (flow.guessed || flow.trail.length > MAX_RIVAL_STEPS);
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
    for (const flow of this.#pending) {
      this.#current = flow;
      const isNoEvidence = flow.guessed || flow.isHidden || flow.trail.length > MAX_TELLING_STEPS;
      if (this.#isBeyondNeed(flow) || (isForEvidence && isNoEvidence)) {
        this.isPartial = true;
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
        break;
      }
    }
    this.#pending.length = 0;
    return this;
  }
}

/** Whether only a name, which other things have too, led here. */
export const isByName = ({ guessed, namesake }: Flow): boolean => Boolean(guessed) || namesake !== undefined;

export function withClue(flow: Flow, note: string, at: Site = flow): Flow {
  return { ...flow, trail: [...flow.trail, clueAt(at, note)] };
}

export function withLabel(flow: Flow, label: string): Flow {
  return { ...flow, labels: [...flow.labels, label.slice(0, 200)] };
}

/**
 * A path's last part is the digest again, without its folder. Far from where the path was made,
 * `name` is more likely that of something which was read from the file.
 */
export function fileNameOf({ settled, trail }: Flow): Partial<Flow> {
  return settled && trail.length - settled.step > MAX_NAME_STEPS ? {} : { settled: undefined };
}

/** Whether the code itself has called the value a cache's key. */
export const isCacheKey = ({ labels }: Flow): boolean => labels.some((label) => /^\w*cache_?key/i.test(label));

/** Whether the names around this use, or those that the value was given, call it part of a cache. */
export function isAboutCache(flow: Flow): boolean {
  const place = flow.file.split("/").slice(-2);
  return WORDS.cache.test(words([...flow.labels, ...surroundingNames(flow.node), ...place].join(" ")));
}

/** Code in a sentence. */
export function quoted(text: string): string {
  const line = removeSecrets(text.slice(0, 400)).replace(/\s+/g, " ").replaceAll("`", '"');
  return `\`${line.length > 50 ? `${line.slice(0, 49)}…` : line}\``;
}
