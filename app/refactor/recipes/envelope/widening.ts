import type { Node } from "web-tree-sitter";
import type { Finding } from "~/contracts/finding";
import { type Edit, replace } from "~/refactor/editing/edits";
import { amountOf } from "~/refactor/keys/cuts";
import { ifAffordable } from "~/refactor/keys/flow/budget";
import type { Reference, Value } from "~/refactor/keys/flow/graph";
import { Program } from "~/refactor/keys/flow/program";
import { type Direction, type Holder, neighbours } from "~/refactor/keys/flow/trace";
import { conversionOf, isTest } from "~/refactor/keys/limits";
import { childrenOf, stringOf } from "~/refactor/keys/shapes/shape";
import { contains, type Site, unitOf } from "~/refactor/syntax/nodes";
import type { Workspace } from "~/refactor/workspace";

/** A generator of short AES keys that can make long ones, since nothing on their way depends on the length. */
export interface Widening {
  edit: Edit;
  site: Site;
  /** The key, where a cipher takes it. */
  uses: Value[];
  /** Keys from before the patch may come back from a file, a setting or a caller. */
  isStored: boolean;
}

interface Generator {
  key: Value;
  size: Value;
  unitsPerByte: 1 | 8;
}

const MAX_HOLDERS = 400;
const MAY_GENERATE =
  /urandom|token_bytes|random_bytes|randomBytes|generate_key|KeyGenerator|nextBytes|RandomNumberGenerator|RNGCrypto|crypto\/rand/;
const RANDOM_BYTES = /^(urandom|token_bytes|get_random_bytes|randomBytes)$/;
const FILLS = /^(Read|ReadFull|nextBytes|Fill|GetBytes)$/;
const WRAPS = /^(SecretKeySpec|getEncoded|createSecretKey)$/;
const STORES = /^(write(File\w*|_bytes|_text|All\w+|String|Line)?|print\w*|log|dumps?|stringify|setProperty)$/i;
const LENGTH = /^(len|length|Length|byteLength)$/;
const HARMLESS_SYNTAX = /statement|clause|block|body|not_operator|unary|interpolation|substitution/;
/** Where each library's cipher takes its key. All of them but Node's go by the key's length. */
const KEY_POSITIONS: [RegExp, number][] = [
  [/(^|\.)(algorithms\.AES|AES(GCM|CCM|OCB3)|AES\.new|Aes(Gcm|Ccm)|Create(En|De)cryptor)$|^crypto\/aes\.NewCipher$/, 0],
  [/(^|\.)(create(C|Dec)ipheriv|init)$/, 1],
];

function isFilledAtRandom(program: Program, buffer: Value): boolean {
  const variable = buffer.edges.find(({ from }) => from === buffer)?.to.declaration;
  return (variable ? program.referencesTo(variable) : []).some(
    ({ value: { feeds } }) => feeds && FILLS.test(feeds.name) && /rand|rng/i.test(unitOf(feeds.value.node).text),
  );
}

function bitsGivenTo(program: Program, generator: Value | undefined): Value | undefined {
  const [variable] = generator?.reference ? program.names.resolve(generator.reference) : [];
  const made = generator
    ? program.originsOf(generator).flatMap(({ reference }) => reference?.args?.[0]?.value ?? [])
    : [];
  if (variable?.reach !== "local" || made.flatMap((name) => program.textsOf(name)).join() !== "AES") return undefined;
  const calls = program.referencesTo(variable).flatMap(({ value }) => value.feeds ?? []);
  const init = calls.find(({ name }) => name === "init");
  // A seeded generator makes the same key again, and a longer one would be another key.
  const isSeeded =
    (init?.args?.length ?? 0) > 1 && /setSeed|SecureRandom\([^)]|SHA1PRNG/.test(variable.statement.tree.rootNode.text);
  return calls.length === 2 && !isSeeded ? init?.args?.[0]?.value : undefined;
}

function generatorOf(program: Program, key: Value): Generator | undefined {
  const { reference, node } = key;
  const [first, second] = reference?.args?.map(({ value }) => value) ?? [];
  const name = reference?.args ? reference.name : "";
  const of = (size: Value | undefined, unitsPerByte: 1 | 8): Generator | undefined =>
    size && [16, 24].includes((amountOf(program, size.node) ?? 0) / unitsPerByte)
      ? { key, size, unitsPerByte }
      : undefined;
  if (RANDOM_BYTES.test(name) || /^RandomNumberGenerator\.GetBytes\(/.test(node.text))
    return second ? undefined : of(first, 1);
  if (name === "generate_key") return of(first, 8);
  if (name === "generateKey") return of(bitsGivenTo(program, reference?.object), 8);
  const rank =
    node.type === "array_creation_expression"
      ? node.descendantsOfType(["dimensions_expr", "array_rank_specifier"])[0]
      : undefined;
  const made = of(name === "make" ? second : program.valueOf(childrenOf(rank)[0]), 1);
  return made && isFilledAtRandom(program, key) ? made : undefined;
}

/** Everything that holds the same bytes, in any encoding or key object. Nothing, if there is too much of it. */
function holdersOf(program: Program, start: Value, direction: Direction): Holder[] | undefined {
  const holders: Holder[] = [{ value: start, path: [], direction, calls: [] }];
  const [seen, isSpent] = [new Map<Value, Set<string>>(), program.startTrace()];
  for (const holder of holders) {
    if (holders.length > MAX_HOLDERS || isSpent()) return undefined;
    const { feeds, reference } = holder.value;
    const inner =
      holder.direction === "back" && WRAPS.test(reference?.name ?? "")
        ? (reference?.args?.[0]?.value ?? reference?.object)
        : undefined;
    const wrapped = [
      ...(feeds && WRAPS.test(feeds.name) ? [{ ...holder, value: feeds.value, direction: "forward" as const }] : []),
      ...(inner ? [{ ...holder, value: inner }] : []),
    ];
    for (const next of [...neighbours(program, holder), ...conversionOf(program, holder), ...wrapped]) {
      const [state, states] = [[next.direction, ...next.path].join(), seen.get(next.value) ?? new Set<string>()];
      if (states.has(state)) continue;
      seen.set(next.value, states.add(state));
      holders.push(next);
    }
  }
  return holders;
}

function isCipherKey(program: Program, value: Value): boolean {
  const { feeds, reference } = value;
  if (reference?.isAssigned)
    return program.language === "csharp" && reference.name === "Key" && !program.linker.isSeen(reference);
  const name = feeds?.args && !program.linker.isSeen(feeds) ? program.names.qualified(feeds.value) || feeds.name : "";
  const position = KEY_POSITIONS.find(([pattern]) => pattern.test(name))?.[1];
  const argument = feeds?.args?.find((item) => item.name === "key") ?? feeds?.args?.[position ?? -1];
  return position !== undefined && argument?.value === value;
}

function takesAnyLength(program: Program, holder: Holder, call: Reference): boolean {
  const { value, path } = holder;
  const isConverted = conversionOf(program, { ...holder, direction: "forward" }).length > 0;
  const { usedIn } = call.value;
  if (LENGTH.test(call.name))
    return path.length > 0 || !/binary|comparison/.test(usedIn?.type ?? "") || /^["']/.test(usedIn?.text ?? "");
  if (program.linker.isSeen(call) || isConverted || (path.length > 0 && call.object === value)) return true;
  const hasCount = call.args?.some((item) => amountOf(program, item.value.node) === 16);
  return !hasCount && [WRAPS, STORES, FILLS].some((pattern) => pattern.test(call.name));
}

function fitsAnyLength(program: Program, holder: Holder): boolean {
  const { value, direction } = holder;
  const { feeds, usedIn, reference, node, type } = value;
  const sizes = direction === "back" && reference?.args && !program.linker.isSeen(reference) ? reference.args : [];
  const isCutOut = direction === "back" && /slice|subscript|array_creation/.test(node.type) && !!value.operands;
  const isSized = isCutOut || sizes.some((item) => [16, 24].includes(amountOf(program, item.value.node) ?? 0));
  if ((isSized && !generatorOf(program, value)) || /^\[\w+\]byte$/.test(type?.text ?? "")) return false;
  if (isCipherKey(program, value)) return true;
  if (feeds) return takesAnyLength(program, holder, feeds);
  const others = program.valueOf(usedIn)?.operands?.filter((other) => other !== value) ?? [];
  const isBesideText =
    others.length === 1 && others.every((other) => stringOf(other.node) ?? /^(null|None|nil)$/.test(other.node.text));
  return !usedIn || isBesideText || HARMLESS_SYNTAX.test(usedIn.type);
}

/** A constant that serves this generator alone changes where it is defined. */
function editOf(program: Program, { size, unitsPerByte }: Generator): Edit {
  const [constant] = size.reference ? program.names.resolve(size.reference) : [];
  const isOwn = constant?.initial && !constant.value.callable && program.referencesTo(constant).length === 1;
  const { file, node } = (isOwn && constant.initial) || size;
  return replace(file, node, String(32 * unitsPerByte));
}

function widen(program: Program, generator: Generator): Widening | undefined {
  const { key, size } = generator;
  const onward = holdersOf(program, key, "forward") ?? [];
  const uses = [
    ...new Set(onward.flatMap(({ value, path }) => (path.length === 0 && isCipherKey(program, value) ? value : []))),
  ];
  const sources = uses.map((use) => holdersOf(program, use, "back"));
  const all = [...onward, ...sources.flatMap((holders) => holders ?? [])].filter(
    ({ value }) => !isTest(program, value.file),
  );
  const isParameter = size.reference && program.names.resolve(size.reference).some(({ value }) => value.callable);
  if (
    uses.length === 0 ||
    isParameter ||
    sources.includes(undefined) ||
    !all.every((holder) => fitsAnyLength(program, holder))
  )
    return undefined;
  const isStored = all.some(({ value, direction, path }) => {
    const { feeds, callable, reference, edges } = value;
    const hasSource = edges.some(({ to }) => to === value) || generatorOf(program, value);
    const isWrapped =
      WRAPS.test(reference?.name ?? "") || conversionOf(program, { value, direction, path, calls: [] }).length > 0;
    const isReturnedOut = callable?.result === value && !edges.some(({ leaves }) => leaves);
    return STORES.test(feeds?.name ?? "") || isReturnedOut || (direction === "back" && !hasSource && !isWrapped);
  });
  return { edit: editOf(program, generator), site: key, uses, isStored };
}

/** The generators in a language that can be widened. */
export function wideningsIn(workspace: Workspace, language: string): Widening[] {
  const program = Program.of(workspace, language);
  return workspace.memo(`widenings ${program.language}`, () => {
    const mayGenerate = (file: string): boolean => {
      const text = workspace.text(file) ?? "";
      return MAY_GENERATE.test(text) && /aes|key/i.test(text) && !isTest(program, file);
    };
    return (language === "c" ? [] : workspace.sourceFiles(language).filter(mayGenerate))
      .flatMap((file) => [...(ifAffordable(() => program.flowOf(file))?.values.values() ?? [])])
      .flatMap(
        (value) =>
          ifAffordable(() => {
            const generator = generatorOf(program, value);
            return generator && widen(program, generator);
          }) ?? [],
      );
  });
}

/** The AES findings in the function around a node. */
export function findingsBeside(workspace: Workspace, { file, node }: { file: string; node: Node }): Finding[] {
  const unit = unitOf(node);
  return workspace.findingsIn(file).filter((finding) => {
    const own = finding.algorithm === "aes" && workspace.nodeOf(finding);
    return own && contains(unit, own) && unitOf(own).id === unit.id;
  });
}
