import type { Handler } from "~/scanner/engine/facts/adapter";
import type { FactsBuilder } from "~/scanner/engine/facts/builder";
import {
  binary,
  bytes,
  choice,
  compared,
  constant,
  generic,
  inert,
  list,
  numberLiteral,
  operation,
  stringLiteral,
} from "~/scanner/engine/facts/expressions";
import { UNKNOWN, type Expression, type Scope, type Span } from "~/scanner/engine/facts/model";
import { typeArgumentsOf } from "~/scanner/engine/facts/type-parameters";
import { lexicalBinding } from "~/scanner/engine/resolver/names";
import type { Syntax } from "~/scanner/engine/syntax";
import { lowerTokens, type Dialect } from "../tokens";
import { pathHead, pathMember } from "./modules";

const SAME_VALUE =
  /^(unwrap|expect|ok|ok_or|ok_or_else|map_err|context|with_context|as_(ref|mut|str|slice|bytes|mut_slice|deref)|to_(owned|string|vec)|into|try_into|parse|clone|cloned|copied|iter|into_iter|collect|borrow)$/;
const WRAPPER =
  /^(Some|Ok|(Box|Arc|Rc|Zeroizing|Mutex|RwLock|RefCell)\.new|(String|Vec)\.from|(GenericArray|Key)\.(from|from_slice|clone_from_slice))$/;
const VALUE_MACROS: Record<string, (args: Expression[]) => Expression> = {
  vec: list,
  format: (args) => operation("format", args),
  concat: (args) => operation("concat", args),
  panic: () => choice([]),
  unreachable: () => choice([]),
  unimplemented: () => choice([]),
  todo: () => choice([]),
  bail: () => choice([]),
};

export function nameOf(expression: Expression | undefined): string {
  if (expression?.kind === "generic") return nameOf(expression.base);
  return expression?.kind === "name" || expression?.kind === "member" ? expression.name : "";
}

/** Parsing text as a key's type calls its `from_str`. */
export function parsedKey(at: Span, type: Expression | undefined, facts: FactsBuilder): Expression | undefined {
  if (!type || !/(Key|Identity|Recipient)$/.test(nameOf(type))) return undefined;
  return facts.call(at, facts.member(at, inert(type), "from_str"), [{ value: UNKNOWN }]);
}

function call(at: Span, callee: Expression, args: Expression[], facts: FactsBuilder): Expression {
  const head = callee.kind === "generic" ? callee.base : callee;
  const [name, owner] = [nameOf(inert(callee)), head.kind === "member" ? head.object : undefined];
  const isMethod = head.kind === "member" && facts.file.text[head.nameStart - 1] === ".";
  const parsed =
    name === "parse" && callee.kind === "generic" ? parsedKey(at, callee.typeArguments[0], facts) : undefined;
  if (parsed) return parsed;
  if (owner && isMethod && SAME_VALUE.test(name)) {
    // `ROOTS.iter()` uses the constant as much as `ROOTS` does.
    if (owner.kind === "name" || owner.kind === "member") owner.inert = false;
    return owner;
  }
  if (owner && isMethod && name === "len") return operation("length", [owner]);
  if (WRAPPER.test(owner ? `${nameOf(owner)}.${name}` : name)) return args[0] ?? UNKNOWN;
  if (name === "random" && callee.kind === "generic")
    args = callee.typeArguments.filter(({ kind }) => kind === "bytes");
  if (name === "Err") return choice([]);
  const values = args.map((value) => ({ value }));
  return facts.call(at, callee, name === "random" ? values : [...values, ...typeArgumentsOf(callee)]);
}

function valueName(at: Span, name: string, facts: FactsBuilder): Expression {
  if (name === "self") return facts.self();
  if (name === "Self") return pathHead(at, name, facts);
  return name === "None" ? constant(null) : facts.name(at, name);
}

const DIALECT: Dialect = {
  name: (at, name, qualifies, facts) => (qualifies ? pathHead : valueName)(at, name, facts),
  call,
};

const macro: Handler = (node, facts) => {
  const [name = "", tokens] = [node.field("macro")?.text.split("::").at(-1), node.child("token_tree")];
  if (!tokens || name === "stringify") return undefined;
  const args = lowerTokens({ start: tokens.start + 1, end: tokens.end - 1 }, facts, DIALECT);
  if (name === "matches") args.forEach(inert);
  if (name.includes("crypt")) return call(node, facts.lower(node.field("macro")), args, facts);
  if (name === "vec" && /^.\s*\w+\s*;/.test(tokens.text)) return bytes(args[1] ?? UNKNOWN);
  return Object.hasOwn(VALUE_MACROS, name) ? VALUE_MACROS[name]?.(args) : undefined;
};

function qualifier(node: Syntax, facts: FactsBuilder): Expression {
  return node.children.length === 0 ? pathHead(node, node.text, facts) : facts.lower(node);
}

/** A type that is named only to reach one of these is not put to use. */
const SAYS_ONLY_SIZE = /^(generate_nonce|[A-Z_]+_(SIZE|LEN|LENGTH)|\w+Size|\w+_size)$/;

const path: Handler = (node, facts) => {
  const [owner, name] = [node.field("path"), node.field("name")?.text ?? ""];
  if (!owner) return facts.module(name);
  const type = qualifier(owner, facts);
  if (type.kind === "generic" && SAYS_ONLY_SIZE.test(name)) type.typeArguments.forEach(inert);
  return pathMember(node, type, name, facts);
};

/** The libraries' own generic types. Their arguments count where such a type is constructed. */
const LIBRARY_GENERIC =
  /^((Simple)?(Hmac|Hkdf)(Reset)?|Cmac|(Buf)?(En|De)cryptor|Ctr\d+\w+|AesGcm\w*|Ccm|Eax|Cbc|Ecb|Cfb|Ofb|Xts128|Oaep|Pss|\w*Key|\w*Array)$/;

/** `type Sealed = Envelope<Aes256Gcm>`, whose generic code names no algorithm. */
function isOwnAlias({ start }: Syntax, name: string, { file }: FactsBuilder): boolean {
  return /\btype \w+\s*=\s*$/.test(file.text.slice(Math.max(0, start - 80), start)) && !LIBRARY_GENERIC.test(name);
}

/** The argument of a turbofish is a choice of algorithm. One in a signature or an annotation is not. */
const withTypeArguments: Handler = (node, facts) => {
  const base = facts.lower(node.field("type") ?? node.field("function"));
  const types = facts.lowerAll(node.field("type_arguments")?.children.filter(({ type }) => type !== "lifetime"));
  if (/^(Option|Result|Box|Arc|Rc)$/.test(nameOf(base)) && !node.child("::")) return types[0];
  const isChoice =
    (node.child("::") || isOwnAlias(node, nameOf(base), facts)) &&
    !/^(Key|Nonce|Iv|Tag|Block|Output|size_of)$/.test(nameOf(base));
  const applied = generic(base, isChoice ? types : types.map(inert));
  if (node.type === "generic_function" && (base.kind === "name" || base.kind === "member")) base.applied = applied;
  return applied;
};

/** A token's `Header { kid, ..Default::default() }` has its base's algorithm. A project's struct needs its own fields. */
const CONSTRUCTING_TRAITS = /^(Mac|KeyInit|KeyIvInit|Digest|Default|Decode\w*Key)$/;

/** In `let mac: Hmac<Sha1> = Mac::new_from_slice(key)`, the annotation says what is constructed. */
export function inferCallee(value: Expression, type: Expression): void {
  if (value.kind !== "call" || value.callee.kind !== "member" || value.callee.object.kind === "generic") return;
  const owner = nameOf(value.callee.object);
  if (CONSTRUCTING_TRAITS.test(owner) || (owner && owner === nameOf(type))) value.callee.object = type;
}

/** The fields of a struct that this file declares. */
function fieldsOf(type: Expression): Scope["bindings"] {
  const declared = type.kind === "name" ? lexicalBinding(type)?.assignments[0]?.value : type;
  return declared?.kind === "definition" ? declared.scope.bindings : undefined;
}

const structLiteral: Handler = (node, facts) => {
  const type = facts.lower(node.field("name"));
  const fields = (node.field("body")?.children ?? []).map((field) => ({
    at: field,
    name: field.type === "base_field_initializer" ? ".." : (field.field("field") ?? field).text,
    value: facts.lower(field.field("value") ?? field.children.at(-1)),
  }));
  for (const { name, value } of fields) {
    const declared = fieldsOf(type)?.get(name)?.type;
    if (declared) inferCallee(value, declared);
  }
  const base = fields.at(-1)?.name === ".." ? fields.at(-1)?.value : undefined;
  if (base?.kind === "call" && base.callee.kind === "member" && nameOf(type) === "Header") {
    if (nameOf(base.callee.object) === "Default") base.callee.object = type;
    return facts.initialise(base, fields.slice(0, -1));
  }
  return facts.initialise(facts.call(node, type, [], "new"), fields);
};

const field: Handler = (node, facts) => {
  const [owner, name] = [facts.lower(node.field("value")), node.field("field")?.text ?? ""];
  // A certificate verifier borrows this list from a provider of rustls, which then sets up no connection.
  if (name === "signature_verification_algorithms") compared(owner);
  return facts.member(node, owner, name);
};

const index: Handler = (node, facts) => {
  const [object, key] = [facts.lower(node.children[0]), node.children[1]];
  if (key?.type !== "range_expression") return facts.index(object, facts.lower(key));
  const [first, second] = facts.lowerAll(key.children);
  if (!first) return object;
  if (key.text.includes("=") || key.text.endsWith("..")) return UNKNOWN;
  return bytes(second ? operation("-", [second, first]) : first);
};

const array: Handler = (node, facts) => {
  const length = node.field("length");
  return length ? bytes(facts.lower(length)) : list(facts.lowerAll(node.children));
};

const identifier: Handler = (node, facts) => valueName(node, node.text, facts);

export const EXPRESSIONS: Record<string, Handler> = {
  call_expression: (node, facts) =>
    call(node, facts.lower(node.field("function")), facts.lowerAll(node.field("arguments")?.children), facts),
  macro_invocation: macro,
  macro_rule: (node, facts) => void lowerTokens(node.field("right") ?? node, facts, DIALECT),
  scoped_identifier: path,
  scoped_type_identifier: path,
  generic_type: withTypeArguments,
  generic_type_with_turbofish: withTypeArguments,
  generic_function: withTypeArguments,
  qualified_type: (node, facts) => facts.lower(node.field("type")),
  field_expression: field,
  struct_expression: structLiteral,
  index_expression: index,
  array_expression: array,
  array_type: array,
  tuple_expression: (node, facts) => list(facts.lowerAll(node.children)),
  assignment_expression: (node, facts) =>
    facts.assign(facts.lower(node.field("left")), node, facts.lower(node.field("right"))),
  compound_assignment_expr: (node, facts) => {
    facts.lower(node.field("right"));
    return facts.assign(facts.lower(node.field("left")), node, UNKNOWN);
  },
  binary_expression: (node, facts) =>
    binary(node.field("operator")?.text, facts.lower(node.field("left")), facts.lower(node.field("right"))),
  unary_expression: (node, facts) => {
    const operand = facts.lower(node.children[0]);
    return node.child("*") ? operand : UNKNOWN;
  },
  type_cast_expression: (node, facts) => facts.lower(node.field("value")),
  identifier,
  type_identifier: identifier,
  self: identifier,
  string_literal: (node) => stringLiteral(node.text),
  raw_string_literal: (node) => constant(node.child("string_content")?.text ?? ""),
  integer_literal: (node) => numberLiteral(node.text),
  boolean_literal: (node) => constant(node.text === "true"),
};
