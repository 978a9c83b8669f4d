import type { Handler } from "~/scanner/engine/facts/adapter";
import type { FactsBuilder } from "~/scanner/engine/facts/builder";
import { bytes, constant, inert, list, operation } from "~/scanner/engine/facts/expressions";
import { enclosing, UNKNOWN, type Argument, type Expression, type Scope } from "~/scanner/engine/facts/model";
import { declareTypeParameters, isTypeParameter } from "~/scanner/engine/facts/type-parameters";
import { lexicalBinding } from "~/scanner/engine/resolver/names";
import type { Syntax } from "~/scanner/engine/syntax";
import { construct, nameOf, segmentsOf, strayCall } from "./calls";
import { BUFFER_SIZES } from "./library-sizes";
import { isInternal, isLibraryName } from "./linkage";
import { declareTemplateParameters, ownerScope } from "./types";

const MAX_ROW_LENGTH = 8;
const BYTE_TYPE = /\b(char|uint8_t|u8|byte|u_char|uchar|guint8|UCHAR|BYTE)$/;

interface Declarator {
  name: Syntax | undefined;
  isPointer: boolean;
  array?: Syntax;
  parameters?: Syntax;
}

export function unwrap(declarator: Syntax | undefined): Declarator {
  const found: Declarator = { name: declarator, isPointer: false };
  for (let node = declarator; node?.type.endsWith("_declarator"); node = found.name) {
    if (node.type === "function_declarator") found.parameters = node.field("parameters");
    else if (node.type === "array_declarator") found.array = node;
    else if (node.type === "parenthesized_declarator") found.parameters = undefined;
    else if (node.type !== "init_declarator") found.isPointer = true;
    found.name = node.field("declarator") ?? node.children.at(-1);
  }
  return found;
}

const hasSpecifier = (node: Syntax, word: string): boolean =>
  node.childrenOf("storage_class_specifier").some(({ text }) => text === word);

export function typeOf(node: Syntax, facts: FactsBuilder): Expression {
  return inert(facts.lower(node.field("type")));
}

function fieldNames(type: Expression): string[] {
  const value = type.kind === "name" ? lexicalBinding(type)?.assignments[0]?.value : type;
  const members = value?.kind === "definition" ? [...(value.scope.bindings?.values() ?? [])] : [];
  return members.filter((member) => !isTypeParameter(member)).map(({ name }) => name);
}

/** `.a.b = 1, .a.c = 2` fills one record under `a`. */
function addEntry(
  entries: Argument[],
  [name, ...rest]: (string | undefined)[],
  value: Expression,
  facts: FactsBuilder,
): void {
  if (rest.length === 0) return void entries.push({ name, value });
  const known = entries.find((entry) => entry.name === name)?.value;
  const inner = known?.kind === "record" ? known.entries : [];
  if (known?.kind !== "record") entries.push({ name, value: facts.record(inner) });
  addEntry(inner, rest, value, facts);
}

/** Braces give a record where the fields are named, in the initialiser or by a struct of this file. */
export function initialiser(node: Syntax, facts: FactsBuilder, fields: string[] = []): Expression {
  const items = node.children.filter(({ type }) => !type.startsWith("preproc"));
  const entries: Argument[] = [];
  for (const [index, item] of items.entries()) {
    const path = item.childrenOf("field_designator").map(({ children }) => children[0]?.text);
    const value = facts.lower(item.type === "initializer_pair" ? item.field("value") : item);
    addEntry(entries, path.length > 0 ? path : [fields[index]], value, facts);
  }
  // A row that pairs a constant with its own name is for printing.
  for (const { value } of entries.length <= MAX_ROW_LENGTH ? entries : [])
    if (value.kind === "name" && items.some(({ text }) => text === `"${value.name}"`)) inert(value);
  const isRecord = entries.length > 0 && entries.every(({ name }) => name);
  return isRecord ? facts.record(entries) : list(entries.map(({ value }) => value));
}

function bracedValue(braces: Syntax, type: Expression, isArray: boolean, facts: FactsBuilder): Expression {
  const fields = fieldNames(type);
  if (!isArray) return initialiser(braces, facts, fields);
  return list(
    braces.children.map((row) => (row.type === braces.type ? initialiser(row, facts, fields) : facts.lower(row))),
  );
}

/** In a function, `Cipher cipher(key, size);` has the form of a prototype. */
function argumentsInDisguise(parameters: Syntax, facts: FactsBuilder): Expression[] {
  return parameters.children.map((parameter) => {
    const [name, rest] = [parameter.field("type"), parameter.field("declarator")];
    if (!name) return UNKNOWN;
    const value = name.type === "type_identifier" ? facts.name(name, name.text) : facts.lower(name);
    const inner = rest?.type === "abstract_function_declarator" ? rest.field("parameters") : undefined;
    const args = inner && argumentsInDisguise(inner, facts).map((argument) => ({ value: argument }));
    if (args?.[0] && name.text === "sizeof") return operation("length", [args[0].value]);
    return args ? facts.call(parameter, value, args) : value;
  });
}

function valueOf(node: Syntax, declarator: Syntax, type: Expression, facts: FactsBuilder): Expression | undefined {
  const { isPointer, array, parameters } = unwrap(declarator);
  const written = declarator.field("value") ?? node.field("default_value");
  const at = { start: node.field("type")?.start ?? node.start, end: (written ?? declarator).end };
  const isObject =
    facts.file.language === "cpp" &&
    !isPointer &&
    !array &&
    /identifier|template|dependent/.test(node.field("type")?.type ?? "");
  const size = array?.field("size");
  if (size && BYTE_TYPE.test(node.field("type")?.text ?? "") && !isPointer && written?.type !== "string_literal") {
    const known = BUFFER_SIZES.get(size.text);
    return bytes(known ? constant(known) : facts.lower(size));
  }
  if (array && !written) return list([]);
  if (parameters) return construct(at, type, argumentsInDisguise(parameters, facts), facts);
  if (written?.type === "argument_list") {
    const args = facts.lowerAll(written.children);
    return isObject ? construct(at, type, args, facts) : args[0];
  }
  if (written?.type !== "initializer_list") {
    return written ? facts.lower(written) : isObject ? construct(at, type, [], facts) : undefined;
  }
  const isAggregate = array !== undefined || written.child("initializer_pair", "initializer_list") !== undefined;
  if (isAggregate || /^(vector|array|set|list)$/.test(nameOf(type)) || facts.file.language === "c") {
    const isSized = nameOf(type) === "array" && written.children.length < 2;
    return isSized ? construct(at, type, [], facts) : bracedValue(written, type, array !== undefined, facts);
  }
  const args = facts.lowerAll(written.children);
  return isObject && !/_t$/.test(nameOf(type)) ? construct(at, type, args, facts) : args[0];
}

const isIndented = ({ start }: Syntax, { file }: FactsBuilder): boolean =>
  /\n[ \t]+$/.test(file.text.slice(Math.max(0, start - 80), start));

function notePrototype(name: Syntax, parameters: Syntax, facts: FactsBuilder): void {
  if (!parameters.child("optional_parameter_declaration")) return;
  const scope = facts.open("function", parameters, name.text);
  facts.within(scope, () => declareParameters(parameters, facts));
  (facts.file.prototypes ??= []).push(scope);
}

/** Prototypes and `extern` names are not bound, so that a use finds the definition, wherever that is. */
export const declaration: Handler = (node, facts) => {
  const type = typeOf(node, facts);
  const isLocal = facts.scope.kind === "block" || facts.scope.kind === "function";
  const isElsewhere = hasSpecifier(node, "extern") || (facts.scope.kind === "class" && hasSpecifier(node, "static"));
  facts.lowerAll(node.childrenOf("ERROR"));
  for (const declarator of node.fields("declarator")) {
    const { name, parameters } = unwrap(declarator);
    const hasValue = (declarator.field("value") ?? node.field("default_value") ?? node.field("value")) !== undefined;
    // A macro with no semicolon turns the call after it into a prototype.
    const isStatement =
      isLocal || (name && isInternal(facts) && facts.scope.kind === "file" && isIndented(name, facts));
    if (name && parameters && isStatement && (facts.file.language === "c" || isLibraryName(name.text)))
      strayCall(name, facts);
    else if (name && parameters && !isLocal) notePrototype(name, parameters, facts);
    else if (name && (hasValue || !isElsewhere)) {
      const value = node.field("value") ? facts.lower(node.field("value")) : valueOf(node, declarator, type, facts);
      const segments = segmentsOf(name);
      const owner = ownerScope(segments.slice(0, -1), facts);
      const isUnset = value?.kind === "call" && value.form === "new" && /^(string|QString)$/.test(value.name);
      facts.declare(segments.at(-1)?.text ?? "", declarator, isUnset ? undefined : value, type, owner);
    }
  }
  return undefined;
};

export function declareParameters(parameters: Syntax | undefined, facts: FactsBuilder): void {
  for (const parameter of parameters?.children ?? []) {
    if (parameter.text === "void") continue;
    const fallback = parameter.field("default_value");
    const name = unwrap(parameter.field("declarator")).name?.text ?? "";
    facts.parameter(name, { type: typeOf(parameter, facts), fallback: fallback && facts.lower(fallback) });
  }
  if (parameters?.child("...") ?? parameters?.child("variadic_parameter")) facts.parameter("...", { rest: "list" });
}

function initialiseFields(node: Syntax, owner: Scope, facts: FactsBuilder): void {
  for (const field of node.child("field_initializer_list")?.children ?? []) {
    const [name, args] = field.children;
    const values = facts.lowerAll(args?.children);
    if (name?.type !== "field_identifier") continue;
    const type = owner.bindings?.get(name.text)?.type;
    const isBase = !type && /^[A-Z]\w*[a-z]/.test(name.text) && values.length > 0;
    const base = isBase ? construct(field, inert(facts.name(name, name.text)), values, facts) : undefined;
    const made = type && values.length > 1 ? construct(field, type, values, facts) : undefined;
    const isDeclaredBase = isBase && owner.bases?.some((written) => nameOf(written) === name.text);
    if (isDeclaredBase && base?.kind === "call") facts.scope.delegate ??= base;
    if (made || (values.length === 1 && !isDeclaredBase))
      facts.declare(name.text, field, made ?? values[0], undefined, owner);
  }
}

export const templateDeclaration: Handler = (node, facts) => {
  const definition = node.child("function_definition");
  const parameters = node.field("parameters")?.children ?? [];
  const names = parameters.map(
    (parameter) => unwrap(parameter.field("declarator")).name?.text ?? /(\w+)\s*(=|$)/.exec(parameter.text)?.[1] ?? "",
  );
  if (definition) return defineFunction(definition, facts, names);
  const type = node.child("class_specifier", "struct_specifier");
  const name = type?.field("body") && type.field("name");
  if (name?.type === "type_identifier") {
    const defaults = parameters.map((parameter) =>
      inert(facts.lower(parameter.field("default_value") ?? parameter.field("default_type"))),
    );
    declareTemplateParameters(name, names, facts, defaults);
  }
  return void facts.lowerAll(node.children);
};

export const functionDefinition: Handler = (node, facts) => defineFunction(node, facts);

function defineFunction(node: Syntax, facts: FactsBuilder, typeParameters: string[] = []): undefined {
  // A class that a macro has cut short passes for the result type of what follows it.
  if (node.field("type")?.field("body")) facts.lower(node.field("type"));
  const { name, parameters } = unwrap(node.field("declarator"));
  const segments = name ? segmentsOf(name) : [];
  const [last, owner] = [segments.at(-1), ownerScope(segments.slice(0, -1), facts)];
  // `MACRO if (call()) {…}` has the form of a definition too.
  const isMisread = enclosing(facts.scope, "function") !== undefined && facts.scope.kind !== "class";
  if (isMisread && name) strayCall(name, facts);
  if (isMisread && /^(if|while|for|switch)$/.test(name?.text ?? "")) return void facts.lower(node.field("body"));

  // In `template <class H> void Hasher<H>::run()`, the parameters are those of the class.
  const qualifier = segments.at(-2);
  const isOfClass = qualifier?.type === "template_type";
  if (isOfClass && !owner.parameters) facts.within(owner, () => declareTypeParameters(typeParameters, facts));

  const lowerBody = (scope: Scope): void => {
    scope.isPrivate = owner.kind !== "class" && hasSpecifier(node, "static") && isInternal(facts);
    declareParameters(isMisread ? undefined : parameters, facts);
    declareTypeParameters(isOfClass ? [] : typeParameters, facts);
    initialiseFields(node, owner, facts);
    facts.lowerAll([...node.childrenOf("ERROR", "try_statement"), ...node.fields("body")]);
  };
  // Where braces do not balance, one function seems to lie in another.
  facts.within(isMisread ? facts.file.root : owner, () => {
    if (owner.kind === "class" && last?.text === owner.name) facts.defineConstructor(node, lowerBody);
    else facts.define("function", node, last && !isLibraryName(last.text) ? last.text : undefined, lowerBody);
  });
  return undefined;
}
