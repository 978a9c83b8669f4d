import type { Handler } from "~/scanner/engine/facts/adapter";
import type { FactsBuilder } from "~/scanner/engine/facts/builder";
import { bytes, choice, compared, constant, generic, inert, list, operation } from "~/scanner/engine/facts/expressions";
import { INSTANTIATION, UNKNOWN, type Expression, type Span } from "~/scanner/engine/facts/model";
import { typeArgumentsOf } from "~/scanner/engine/facts/type-parameters";
import { lexicalBinding } from "~/scanner/engine/resolver/names";
import type { Syntax } from "~/scanner/engine/syntax";
import { lowerTokens, type Dialect } from "../tokens";
import { noteInput } from "./input";

const SAME_VALUE = /^(c_str|data|get|release|constData|toStdString|toLatin1|toUtf8)$/;
const FIRST_ARGUMENT =
  /^((static|reinterpret|const|dynamic)_cast|\w+_CAST|move|to_string|string|string_view|QString|QStringLiteral|TEXT|_T|EVP_(MAC|KDF)_CTX_new)$/;
/** Owners of a C handle, which are often behind an alias. */
const SMART_POINTER = /ptr|pointer|^unique|^scoped/i;
const HASH_TYPE = /^(SHA|MD|RIPEMD|BLAKE|SM|Keccak_)\d/;
const BYTE_BUFFER = /^(vector|secure_vector)$/;
/** Asking an algorithm's size or name is no use of it. */
const INQUIRY =
  /^(EVP_(MD|CIPHER)_(?!CTX|fetch)\w*(size|length|type|nid|name)|(gcry|gnutls|g_checksum)_\w*(len|length|size|name)|gcry_md_(read|test_algo)|HASH_ResultLen\w*|PK11_Get(BlockSize|IVLength)|hashLength)$/;
/** A function or constant that a template is given, as in `Digest<EVP_md5>`. The grammar takes it for a type. */
const LIBRARY_VALUE = /^(EVP_[a-z]|GCRY_|GNUTLS_|CKM_|nettle_|\w+_[Ii]nit$)/;
/** These fill their second argument with a key that has the parameters of their first. */
const FILLS_SECOND = /^EVP_PKEY_(keygen|generate|paramgen|fromdata)$/;

/** These replace what their first argument holds with their last. */
const WRAPS_KEY = /^EVP_PKEY_(assign|set1)_(RSA|DSA|DH|EC_KEY)$/;
const COPIES_TEXT = /^(str[nl]?cpy|g_strlcpy)$/;

export function nameOf(expression: Expression | undefined): string {
  if (expression?.kind === "generic") return nameOf(expression.base);
  return expression?.kind === "name" || expression?.kind === "member" ? expression.name : "";
}

export function construct(at: Span, type: Expression, args: Expression[], facts: FactsBuilder): Expression {
  const [name, [first]] = [nameOf(type), args];
  if (first && (SMART_POINTER.test(name) || FIRST_ARGUMENT.test(name))) return first;
  if (first && BYTE_BUFFER.test(name)) return bytes(first);
  if (name === "array" && type.kind === "generic") return bytes(type.typeArguments[1] ?? UNKNOWN);
  const values = args.map((value) => ({ value }));
  return facts.call(at, type, values, "new");
}

/** Only a rule knows the length of a library's own buffer, so that buffer stands for its length. */
function lengthOf(buffer: Expression): Expression {
  const isBlock = buffer.kind === "name" && nameOf(lexicalBinding(buffer)?.type).endsWith("Block");
  return isBlock ? buffer : operation("length", [buffer]);
}

function askedAbout(algorithm: Expression): void {
  compared(algorithm);
  if (algorithm.kind === "call" && algorithm.name.startsWith("EVP_get_")) algorithm.isCompared = true;
}

function call(at: Span, callee: Expression, args: Expression[], facts: FactsBuilder): Expression {
  const [name, [first]] = [nameOf(inert(callee)), args];
  if (callee.kind === "member" && !first && SAME_VALUE.test(name)) return callee.object;
  if (callee.kind === "member" && !first && /^(size|length)$/.test(name)) return lengthOf(callee.object);
  if (callee.kind === "member" && first && name === "reset") return facts.assign(callee.object, at, first);
  if (first && FIRST_ARGUMENT.test(name)) return first;
  if (callee.kind === "generic" && first && SMART_POINTER.test(name)) return first;
  if (callee.kind === "generic" && /^make_(unique|shared)$/.test(name)) {
    return construct(at, callee.typeArguments[0] ?? UNKNOWN, args, facts);
  }
  const declared = callee.kind === "generic" && callee.base.kind === "name" && lexicalBinding(callee.base);
  const template = declared ? declared.assignments[0]?.value : undefined;
  if (template?.kind === "definition" && template.scope.kind === "function") {
    return facts.call(at, callee, [...args.map((value) => ({ value })), ...typeArgumentsOf(callee)]);
  }
  // `checksum<SHA1>(data)`, of a template that this file does not define: the use is where the hash is named.
  if (callee.kind === "generic" && (/^[a-z]/.test(name) || declared)) {
    for (const type of callee.typeArguments) if (HASH_TYPE.test(nameOf(type))) construct(at, type, [], facts);
  }
  if (/^make_(tuple|pair)$/.test(name)) return list(args);
  if (callee.kind === "generic" && first && name === "get") return facts.index(first, callee.typeArguments[0]);
  if (INQUIRY.test(name)) args.forEach(askedAbout);
  if (name === "sizeof" || name === "strlen") return operation("length", args);
  const values = args.map((value) => ({ value }));
  return facts.call(at, callee, values);
}

export const C_DIALECT: Dialect = {
  name: (at, name, _qualifies, facts) =>
    name === "NULL" || name === "nullptr" ? constant(null) : facts.name(at, name),
  call,
};

/** What a call of the C library or OpenSSL leaves in its first argument. */
function contentWritten(name: string, [, second, ...rest]: Expression[]): Expression | undefined {
  if (WRAPS_KEY.test(name) || COPIES_TEXT.test(name)) return second;
  if (name === "snprintf") return operation("format", rest);
  return name === "sprintf" && second ? operation("format", [second, ...rest]) : undefined;
}

/** A callee may overwrite a number or a pointer whose address it is given. */
function noteWrites(node: Syntax, name: string, args: Expression[], facts: FactsBuilder): void {
  const content = contentWritten(name, args);
  if (content && args[0]?.kind === "name") facts.assign(args[0], node, content);
  node.field("arguments")?.children.forEach((argument, index) => {
    const target = args[index];
    if (argument.field("operator")?.text !== "&" || target?.kind !== "name") return;
    const initial = lexicalBinding(target)?.assignments[0]?.value;
    if (index === 1 && FILLS_SECOND.test(name)) facts.assign(target, node, facts.index(args[0] ?? UNKNOWN));
    else if (initial?.kind === "constant" && typeof initial.value !== "string") {
      facts.assign(target, node, initial.value ? choice([initial, UNKNOWN]) : UNKNOWN);
    }
  });
}

export const callExpression: Handler = (node, facts) => {
  const callee = facts.lower(node.field("function"));
  const args = facts.lowerAll(node.field("arguments")?.children.filter(({ type }) => type !== "ERROR"));
  facts.lowerAll(node.field("arguments")?.childrenOf("ERROR"));
  noteWrites(node, nameOf(callee), args, facts);
  noteInput(node, callee, args, facts);
  return call(node, callee, args, facts);
};

/** An algorithm that the project's own template is given is also a use where it is named, whatever the template does with it. */
function templateArgument(node: Syntax, template: Expression, facts: FactsBuilder): Expression {
  const written = node.text.replace(/^&/, "");
  if (LIBRARY_VALUE.test(written)) return facts.name(node, written);
  const type = inert(facts.lower(node));
  const isOwn = /^CryptoPP::\w+$/.test(node.text) && template.kind === "name" && /^[A-Z]/.test(template.name);
  if (isOwn && !facts.file.text.includes("namespace CryptoPP")) construct(node, type, [], facts);
  return type;
}

/** `a::b<c>::d`, which the grammar nests to the right. */
export function qualifiedName(node: Syntax, facts: FactsBuilder): Expression {
  let value: Expression | undefined;
  for (const segment of segmentsOf(node)) {
    const name = segment.field("name") ?? segment;
    const at = { start: node.start, end: name.end };
    value = value ? facts.member(at, value, name.text) : facts.name(name, name.text);
    const typeArguments = segment.field("arguments")?.children;
    const template = value;
    if (!typeArguments) continue;
    value = generic(
      template,
      typeArguments.map((argument) => templateArgument(argument, template, facts)),
    );
    if (!node.text.startsWith("std::"))
      facts.call(at, facts.member(at, { ...template }, INSTANTIATION), typeArgumentsOf(value));
  }
  return value ?? UNKNOWN;
}

export function segmentsOf(node: Syntax): Syntax[] {
  const segments: Syntax[] = [];
  let rest: Syntax | undefined = node;
  for (; rest?.type === "qualified_identifier"; rest = rest.field("name")) segments.push(...rest.fields("scope"));
  return rest ? [...segments, rest] : segments;
}

const MAX_STRAY_CALL_LENGTH = 2000;

/** The call that starts with a name which the grammar could not place, if there is one. */
export function strayCall({ start, end }: Span, facts: FactsBuilder): Span | undefined {
  const following = facts.file.text.slice(end, end + MAX_STRAY_CALL_LENGTH);
  if (!/^\s*\(/.test(following)) return undefined;
  let depth = 0;
  for (const { 0: token, index } of following.matchAll(/"(?:[^"\\\n]|\\.)*"|[()]/g)) {
    depth += token === "(" ? 1 : token === ")" ? -1 : 0;
    if (depth > 0) continue;
    const span = { start, end: end + index + 1 };
    lowerTokens(span, facts, C_DIALECT);
    return span;
  }
  return undefined;
}

/** The parts of a syntax error are still read, and the calls that it took apart are put together again. */
export const syntaxError: Handler = (node, facts) => {
  let done = 0;
  for (const child of node.children) {
    if (child.end <= done) continue;
    const name = child.type === "function_declarator" ? child.field("declarator") : child;
    const span = name?.type.endsWith("identifier") ? strayCall(name, facts) : undefined;
    if (span) done = span.end;
    else inert(facts.lower(child));
  }
  return undefined;
};
