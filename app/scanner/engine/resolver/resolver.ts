import type { Call, Expression, Member, Name, Scope } from "../facts/model";
import { flatMap } from "../flat-map";
import type { Project } from "../project";
import { UNHURRIED, type Allowance } from "./allowance";
import { callingFiles, findCallers, type Callers } from "./callers";
import { evaluateCall, evaluateLaterResult, evaluateParameter } from "./calls";
import { basesOf, evaluateSelf, withSubclasses } from "./classes";
import { underGuards } from "./guards";
import { elementsOf } from "./elements";
import { membersOf, withFallback } from "./members";
import { withoutRepeats } from "./merging";
import { evaluateModule, evaluateName } from "./names";
import { narrowed } from "./narrowing";
import { evaluateOperation } from "./operations";
import { withType } from "./types";
import { DIRECT, direct, orUnresolved, symbol, through, UNRESOLVED, type Setting, type Value } from "./values";

// Past any of these bounds the answer includes `unknown`, so a bound never hides a use.
const MAX_DEPTH = 120;
const MAX_STEPS = 8000;
/** For questions that are asked often, and whose answers are near if there are any. */
const BRIEF_STEPS = 400;
/** For finishing with what a search has found, once it has taken the whole budget. */
const RESERVE_STEPS = 1500;
/** A side question that takes more than this and settles nothing is a dead end. After two, it gets only this much. */
const DEAD_END_STEPS = 40;
const MAX_DEAD_ENDS = 2;
const SHALLOW_DEPTH = 2;
const MAX_VALUES = 128;
const NO_CALLERS: Callers = { calls: [], callbacks: [], escapes: false };

/** Follows names and values across the facts of a project, in the same way for every language. */
export class Resolver {
  /** Counts reads that may have missed a value, such as a field that a deserialiser could also set. */
  doubts = 0;
  private costlyUses: number;
  private isAside = false;
  private depth = 0;
  private steps = 0;
  /** Every step so far, whichever budget paid for it. */
  private effort = 0;
  private reserve = 0;
  private isOnOneBudget = false;
  private searched = new Set<object>();
  private searchedFiles = 0;
  /** Pairs of a subject and its context. Those before `activeFrom` are another memo's. */
  private readonly active: unknown[] = [];
  private activeFrom = 0;
  private readonly deadEnds = new Map<object, number>();
  private readonly memos = new Map<string, Map<unknown, unknown>>();

  constructor(
    readonly project: Project,
    private readonly allowance: Allowance = UNHURRIED,
  ) {
    this.costlyUses = allowance.costlyUses;
  }

  /** Every value that an expression can have. */
  evaluate(expression: Expression, setting: Setting = { reach: "project" }): Value[] {
    if (expression.kind === "constant") return [direct({ kind: "constant", value: expression.value })];
    if (this.depth === 0 && !this.isOnOneBudget) this.renewBudget();
    // Late arguments of a costly call are still read where they are close at hand.
    if (this.depth > (++this.steps > MAX_STEPS ? SHALLOW_DEPTH : MAX_DEPTH)) return UNRESOLVED;
    this.depth++;
    this.effort++;
    try {
      const values = withoutRepeats(this.dispatch(expression, setting));
      return values.length > MAX_VALUES ? [...values.slice(0, MAX_VALUES), ...UNRESOLVED] : values;
    } finally {
      this.depth--;
    }
  }

  /** All that `work` evaluates shares one budget, so that what it asks first is answered best. */
  onOneBudget<Result>(work: () => Result): Result {
    this.renewBudget();
    this.isOnOneBudget = true;
    try {
      return work();
    } finally {
      this.isOnOneBudget = false;
      if (this.steps > MAX_STEPS) this.costlyUses--;
    }
  }

  /** Whether the last use ran through its budget, so that an `unknown` may only mean that the search stopped. */
  get isSpent(): boolean {
    return this.steps > MAX_STEPS;
  }

  /** In `choice.toString()`, a search for `choice` that takes the whole budget must not lose what it has found. */
  finishing<Result>(work: () => Result): Result {
    const { steps, reserve } = this;
    if (steps <= MAX_STEPS || this.depth > SHALLOW_DEPTH + 1 || reserve <= 0 || this.isAside) return work();
    [this.steps, this.reserve] = [MAX_STEPS - reserve, 0];
    try {
      return work();
    } finally {
      [this.steps, this.reserve] = [steps, MAX_STEPS - this.steps];
    }
  }

  briefly<Result>(work: () => Result, allowance = BRIEF_STEPS): Result {
    const { steps } = this;
    const start = (this.steps = Math.max(steps, MAX_STEPS - allowance));
    try {
      return work();
    } finally {
      this.steps = steps + (this.steps - start);
    }
  }

  /** For a question that only sharpens another's answer: it is brief, costs that one nothing, and starts no search. */
  aside<Result>(otherwise: Result, work: () => Result): Result {
    const { steps, searchedFiles, isAside, doubts } = this;
    if (steps > MAX_STEPS) return otherwise;
    if (isAside) return work();
    const start = MAX_STEPS - BRIEF_STEPS;
    this.steps = start;
    this.searchedFiles = this.allowance.searchedFiles;
    this.isAside = true;
    this.depth++;
    try {
      return work();
    } finally {
      this.depth--;
      this.steps = steps + Math.min((this.steps - start) >> 2, BRIEF_STEPS);
      this.searchedFiles = searchedFiles;
      this.isAside = false;
      this.doubts = doubts;
    }
  }

  /**
   * For a side question that may go unanswered, which `work` tells by returning nothing. The conditions inside a parser
   * or a registry are met again on every route through it, and would take each use's whole budget.
   */
  sparingly<Result>(question: object, work: () => Result | undefined): Result | undefined {
    const failures = this.deadEnds.get(question) ?? 0;
    if (failures >= MAX_DEAD_ENDS) return this.briefly(work, DEAD_END_STEPS >> 2);
    const { steps } = this;
    const answer = work();
    const isCostly = this.steps - steps > DEAD_END_STEPS;
    if (answer === undefined && isCostly) this.deadEnds.set(question, failures + 1);
    return answer;
  }

  /**
   * Inside a library, the objects that a parser returns could be followed for ever. Once budgets are lean, a function
   * that has twice been costly is no longer entered, and this gives nothing.
   */
  unlessCostly(factory: Scope, work: () => Value[]): Value[] | undefined {
    const failures = this.deadEnds.get(factory) ?? 0;
    if (failures >= MAX_DEAD_ENDS && this.costlyUses <= 0) return undefined;
    const { effort } = this;
    const values = work();
    if (this.effort - effort > BRIEF_STEPS) this.deadEnds.set(factory, failures + 1);
    return values;
  }

  /** What a call calls, whoever called the function that it stands in. */
  callee(call: Call): Value[] {
    return this.memo("callee", call, UNRESOLVED, () => this.evaluate(call.callee, { reach: "type" }));
  }

  /** The project's calls of a function or constructor. `complete` is false if a bound cut the search short. */
  callers(scope: Scope, reach: "file" | "project" = "project"): Callers & { complete: boolean } {
    const most = this.allowance.callingFiles;
    // One more than will be searched, to tell whether there are more.
    const limit = reach === "project" ? most + 1 : 1;
    const topic = reach === "project" ? "calling files" : "first calling file";
    const others = this.memo(topic, scope, [], () => callingFiles(this, scope, limit));
    const isWide = reach === "project" && this.affords(scope, others.length);
    const search = (): Callers => findCallers(this, scope, isWide ? others.slice(0, most) : [], isWide);
    const found = this.memo(
      isWide && (others.length > 0 || scope.file.exports) ? "callers" : "callers in file",
      scope,
      NO_CALLERS,
      search,
    );
    return { ...found, complete: !found.escapes && others.length <= (isWide ? most : 0) };
  }

  /** Whether the current value may still pay for a search through this many files. It pays once for each subject. */
  affords(subject: object, files: number): boolean {
    if (files === 0 || this.searched.has(subject)) return true;
    if (this.searchedFiles + files > this.allowance.searchedFiles) return false;
    this.searched.add(subject);
    this.searchedFiles += files;
    return true;
  }

  /** Computes once, with a budget of its own so that the result does not depend on who asked first. */
  memo<Result>(topic: string, key: unknown, meanwhile: Result, compute: () => Result): Result {
    const results = this.memos.get(topic) ?? new Map<unknown, unknown>();
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as Result;
    if (this.depth > MAX_DEPTH) return meanwhile;
    this.memos.set(topic, results.set(key, meanwhile));
    const { steps, activeFrom, depth, doubts, isAside, searched, searchedFiles } = this;
    this.depth++;
    this.steps = MAX_STEPS - BRIEF_STEPS;
    this.activeFrom = this.active.length;
    this.isAside = false;
    if (isAside) [this.searched, this.searchedFiles] = [new Set(), 0];
    try {
      const result = compute();
      results.set(key, result);
      return result;
    } finally {
      this.steps = steps;
      this.activeFrom = activeFrom;
      this.depth = depth;
      this.doubts = doubts;
      this.isAside = isAside;
      if (isAside) [this.searched, this.searchedFiles] = [searched, searchedFiles];
    }
  }

  /** A cycle adds no values. `subject` may be entered again in another `context`. */
  guard(subject: object, context: unknown, compute: () => Value[]): Value[] {
    const { active } = this;
    for (let at = this.activeFrom; at < active.length; at += 2) {
      if (active[at] === subject && active[at + 1] === context) return [];
    }
    active.push(subject, context);
    try {
      return compute();
    } finally {
      active.pop();
      active.pop();
    }
  }

  private renewBudget(): void {
    this.steps = this.costlyUses > 0 ? 0 : MAX_STEPS - this.allowance.leanSteps;
    this.reserve = this.costlyUses > 0 ? RESERVE_STEPS : BRIEF_STEPS;
    this.searchedFiles = 0;
    if (this.searched.size > 0) this.searched.clear();
  }

  private dispatch(expression: Exclude<Expression, { kind: "constant" }>, setting: Setting): Value[] {
    const { frames } = setting;
    switch (expression.kind) {
      case "name":
        return narrowed(this, expression, noteSite(expression, evaluateName(this, expression, setting)), setting);
      case "member": {
        const owners = this.evaluate(expression.object, setting);
        if (owners.length === 0) return owners;
        const found = orUnresolved(
          this.finishing(() => membersOf(this, owners, expression.name, expression.scope.file, setting)),
        );
        const members = withSubclasses(this, expression, owners, found, setting);
        return narrowed(this, expression, noteSite(expression, members), setting);
      }
      case "call":
        return evaluateCall(this, expression, setting);
      case "result":
        return evaluateLaterResult(this, expression.call, expression.position, setting);
      case "parameter":
        return evaluateParameter(this, expression, setting);
      case "index":
        return elementsOf(this, expression, setting);
      case "operation":
        return evaluateOperation(this, expression.operator, expression.operands, setting);
      case "choice":
        return flatMap(expression.options, (option, index) => {
          const given = expression.condition ? [[expression.condition, index] as const] : [];
          return through({ ...DIRECT, given }, this.evaluate(option, setting));
        });
      case "guarded":
        return underGuards(this, expression, this.evaluate(expression.value, setting), setting);
      case "fallback":
        return withFallback(this, expression.value, expression.otherwise, setting);
      case "bytes":
        return this.evaluate(expression.length, setting).map((length) => bytesOf(length));
      case "generic":
        return this.evaluate(expression.base, setting).map((base) => {
          return base.kind === "symbol" ? { ...base, typeArguments: expression.typeArguments } : base;
        });
      case "typed":
        return withType(this, this.evaluate(expression.value, setting), expression.type, setting);
      case "module":
        return evaluateModule(this, expression.specifier, expression.scope.file);
      case "self":
        return evaluateSelf(expression.scope, setting);
      case "super":
        return orUnresolved(basesOf(this, expression.scope));
      case "list":
        return [direct({ kind: "list", items: expression.items, frames })];
      case "record":
        return [direct({ kind: "record", literal: expression, frames })];
      case "definition":
        return [direct({ kind: "definition", scope: expression.scope, frames })];
      case "root":
        return [symbol("")];
      case "unknown":
        return UNRESOLVED;
    }
  }
}

/** `new Uint8Array(x)` takes a length, or the bytes themselves. */
function bytesOf(length: Value): Value {
  const { trace, given } = length;
  if (length.kind === "constant" && typeof length.value === "number") {
    return { kind: "bytes", length: length.value, trace, given };
  }
  return length.kind === "bytes" || length.kind === "list" ? length : { kind: "unknown", trace, given };
}

const isFunction = (value: Value): boolean => value.kind === "definition" && value.scope.kind === "function";

const isUnsited = (value: Value): boolean => value.kind === "symbol" && !value.site;

/** Remembers where a library's name was written, so that the call that reads it can absorb that finding. */
function noteSite(site: Name | Member, found: Value[]): Value[] {
  const isMixed = site.scope.file.adapter.methodsApart && found.some(isFunction) && !found.every(isFunction);
  const values = isMixed ? found.filter((value) => isFunction(value) === site.called) : found;
  if (site.inert || !values.some(isUnsited)) return values;
  return values.map((value) => (isUnsited(value) ? { ...value, site } : value));
}
