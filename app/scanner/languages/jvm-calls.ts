// Standard calls of Java and Kotlin whose meaning depends on more than their name.
import type { FactsBuilder } from "../engine/facts/builder";
import { bytes, choice, constant, fallback, inert, list, operation, typed } from "../engine/facts/expressions";
import { keyName } from "../engine/facts/meanings";
import { enclosing, UNKNOWN, type Argument, type Call, type Expression, type Span } from "../engine/facts/model";
import { lexicalBinding } from "../engine/resolver/names";
import { fromBase64 } from "./encoded-bytes";

type Meaning = (call: Call, facts: FactsBuilder) => Expression | undefined;

const WIDTHS = new Map(Object.entries({ Byte: 8, Short: 16, Integer: 32, Int: 32, Long: 64 }));
/** With these near, a builder's text is more than what was appended, in order. */
const REWORKS_TEXT = /\b(for|while|forEach|repeat)\b|\.(insert|setLength|delete\w*|replace|reverse|clear)\(/;
/** A builder that no variable holds. */
const WHOLE_CHAIN = /^\s*\.append\([^;={]{0,400}?\)\s*\.toString\(\)/;

const valuesOf = ({ args }: Call): Expression[] => args.map(({ value }) => value);
const objectOf = ({ callee }: Call): Expression => (callee.kind === "member" ? callee.object : UNKNOWN);
const nameOf = (value: Expression): string => ("nameStart" in value ? value.name : "");

/** `Byte.SIZE`, `Long.SIZE_BYTES` and the like. */
export function primitiveWidth(owner: Expression, name: string): Expression | undefined {
  const bits = owner.kind === "name" ? WIDTHS.get(owner.name) : undefined;
  return bits && /^(SIZE|BYTES)/.test(name) ? constant(name.endsWith("BYTES") ? bits / 8 : bits) : undefined;
}

/** In an enum's method, the constant that it is called on: any of them, unless the caller is in sight. */
export const ownConstant = (at: Span, facts: FactsBuilder): Expression =>
  typed(facts.name(at, enclosing(facts.scope, "class")?.name ?? ""), facts.self());

const newBuilder: Meaning = (call) => {
  const rest = call.scope.file.text.slice(call.end, (enclosing(call.scope, "function") ?? call).end);
  // Only what happens until its text is last read can change that text.
  const lastRead = rest.lastIndexOf(".toString()");
  const isReadLast = lastRead > rest.lastIndexOf(".append(");
  if (REWORKS_TEXT.test(WHOLE_CHAIN.exec(rest)?.[0] ?? (isReadLast ? rest.slice(0, lastRead) : rest))) return undefined;
  const [first = constant("")] = valuesOf(call);
  return first.kind === "constant" && typeof first.value === "number" ? constant("") : first;
};

const append: Meaning = (call, facts) => {
  let root = objectOf(call);
  while (root.kind === "call" && root.name === "append") root = objectOf(root);
  const variable = root.kind === "name" ? lexicalBinding(root) : undefined;
  const made = variable && variable.scope.kind !== "class" ? variable.assignments[0]?.value : root;
  if (made?.kind !== "call" || !made.meaning || !/^(StringB|append$)/.test(made.name)) return undefined;
  const text = operation("concat", [objectOf(call), call.args.length === 1 ? (valuesOf(call)[0] ?? UNKNOWN) : UNKNOWN]);
  return variable ? facts.assign(root, call, text) : text;
};

const entry = ([key = UNKNOWN, value = UNKNOWN]: Expression[]): Argument => ({ name: keyName(inert(key)), value });

/** `ImmutableMap.builder().put(…).build()` */
const builtMap: Meaning = (call, facts) => {
  const puts: Call[] = [];
  let step = objectOf(call);
  for (; step.kind === "call" && step.name === "put"; step = objectOf(step)) puts.unshift(step);
  const isMap = step.kind === "call" && nameOf(objectOf(step)).endsWith("Map");
  return isMap && puts.length > 0 ? facts.record(puts.map((put) => entry(valuesOf(put)))) : undefined;
};

const mapOf: Meaning = (call, facts) =>
  facts.record(
    valuesOf(call).map((pair) => entry(pair.kind === "list" ? pair.items : pair.kind === "call" ? valuesOf(pair) : [])),
  );

/** `new HashMap<>(Map.of(…))`. Any other argument may be a capacity. */
const copiedMap: Meaning = ({ args: [source] }) =>
  source?.value.kind === "call" && source.value.meaning?.kind === "record" ? source.value : undefined;

const orComputed: Meaning = (call) => {
  const [supplier] = valuesOf(call);
  const results = supplier?.kind === "definition" ? supplier.scope.returns : undefined;
  return results && fallback(objectOf(call), choice(results));
};

const base64: Meaning = (call) =>
  /^(Base64|get(Url)?Decoder)$/.test(nameOf(objectOf(call))) ? fromBase64(valuesOf(call)[0] ?? UNKNOWN) : undefined;

const MEANINGS = new Map<string, Meaning>(
  Object.entries<Meaning>({
    StringBuilder: newBuilder,
    StringBuffer: newBuilder,
    append,
    build: builtMap,
    HashMap: copiedMap,
    LinkedHashMap: copiedMap,
    TreeMap: copiedMap,
    ConcurrentHashMap: copiedMap,
    ofEntries: mapOf,
    mapOf,
    mutableMapOf: mapOf,
    hashMapOf: mapOf,
    linkedMapOf: mapOf,
    getValue: (call, facts) => call.args[0] && facts.index(objectOf(call), call.args[0].value),
    name: (call, facts) =>
      call.callee.kind === "name" && call.args.length === 0 ? ownConstant(call, facts) : undefined,
    // Kotlin's way to throw.
    error: ({ callee, scope }) => (callee.kind === "name" && scope.file.language === "kotlin" ? choice([]) : undefined),
    orElseGet: orComputed,
    ifEmpty: orComputed,
    ifBlank: orComputed,
    decode: base64,
    decodeBase64: base64,
    copyOfRange: (call) => call.meaning ?? bytes(operation("-", valuesOf(call).slice(-2).toReversed())),
    join: (call) => {
      const [separator = UNKNOWN, ...parts] = valuesOf(call);
      const items = parts.length === 1 ? (parts[0] ?? UNKNOWN) : list(parts);
      return nameOf(objectOf(call)) === "String" ? operation("join", [items, separator]) : undefined;
    },
    // A data class's copy with some properties changed.
    copy: (call, facts) =>
      call.args.every(({ name }) => name) && call.scope.file.language === "kotlin"
        ? facts.record([{ value: objectOf(call) }, ...call.args])
        : undefined,
  }),
);

export function withMeaning(call: Call, facts: FactsBuilder): Call {
  call.meaning = MEANINGS.get(call.name)?.(call, facts) ?? call.meaning;
  return call;
}
