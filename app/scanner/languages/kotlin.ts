import type { Adapter, Handler } from "../engine/facts/adapter";
import type { FactsBuilder } from "../engine/facts/builder";
import {
  binary,
  bytes,
  choice,
  constant,
  inert,
  list,
  numberLiteral,
  operation,
  template,
  typed,
  unescape,
} from "../engine/facts/expressions";
import { enclosing, receiverOf, UNKNOWN, type Expression } from "../engine/facts/model";
import { lexicalBinding } from "../engine/resolver/names";
import type { Syntax } from "../engine/syntax";
import { JVM_MEANINGS } from "./jvm";
import { ownConstant } from "./jvm-calls";
import { call, navigation, statementsOf } from "./kotlin-calls";
import {
  classDeclaration,
  declareVariables,
  enumEntry,
  functionDeclaration,
  nameIn,
  property,
  secondaryConstructor,
} from "./kotlin-declarations";
import { withoutGrammarGaps } from "./kotlin-grammar-gaps";

const KEYWORDS = new Map([
  ["true", constant(true)],
  ["false", constant(false)],
  ["null", constant(null)],
]);
const dotted = (node: Syntax | undefined): string[] =>
  node?.child("qualified_identifier")?.text.replace(/[\s`]/g, "").split(".") ?? [];

/** In an enum, `name` is the constant's own unless something nearer has that name. */
function isEnumsOwnName({ scope, file }: FactsBuilder): boolean {
  const owner = enclosing(scope, "class");
  const isEnum = owner !== undefined && /^[^{(]*\benum class\b/.test(file.text.slice(owner.start, owner.end));
  return isEnum && !lexicalBinding({ name: "name", scope });
}

/** `properties["mail.host"] = value` has no `put` for a rule to name, so it is a call of the key's first word. */
function recordProperty(node: Syntax, value: Expression, facts: FactsBuilder): void {
  const [, key, word] = /\["((\w+)\.[\w.]+)"\]$/.exec(node.field("left")?.text ?? "") ?? [];
  if (key && word) facts.call(node, facts.member(node, UNKNOWN, word), [{ value: constant(key) }, { value }]);
}

/** Kotlin writes a Java setter as an assignment, so one on another object is recorded as both. */
const assignment: Handler = (node, facts) => {
  const [written, right] = [facts.lower(node.field("left")), facts.lower(node.field("right"))];
  const receiver = receiverOf(facts.scope);
  const isImplicit = written.kind === "name" && receiver && !lexicalBinding(written);
  const target = isImplicit ? facts.member(written, receiver, written.name) : written;
  const operator = node.field("operator")?.text.slice(0, -1);
  const value = operator ? binary(operator, target, right) : right;
  if (target.kind === "member" && target.object.kind !== "self") {
    const setter = facts.member(
      target,
      target.object,
      `set${target.name.charAt(0).toUpperCase()}${target.name.slice(1)}`,
    );
    setter.nameStart = target.nameStart;
    facts.call(node, setter, [{ value }]);
  }
  recordProperty(node, value, facts);
  return void facts.assign(target, node, value);
};

/** The grammar leaves a plain `$name` in the text. */
const string: Handler = (node, facts) => {
  const parts: Expression[] = [];
  let text = "";
  const flush = (): void => {
    text.split(/(?<!\\)\$([A-Za-z_]\w*)/).forEach((piece, index) => {
      if (piece)
        parts.push(
          index % 2 ? facts.name(node, piece) : constant(node.type === "string_literal" ? unescape(piece) : piece),
        );
    });
    text = "";
  };
  for (const child of node.children) {
    if (child.type !== "interpolation") text += child.text;
    else {
      flush();
      parts.push(facts.lower(child.children[0]));
    }
  }
  flush();
  return template(parts);
};

const whenExpression: Handler = (node, facts) => {
  facts.lower(node.child("when_subject"));
  return choice(facts.fork(node, node.childrenOf("when_entry")));
};

const leaves: Handler = (node, facts) => {
  const value = facts.lowerAll(node.children.filter(({ role }) => role !== "label")).at(-1);
  if (value && node.type === "return_expression") facts.returns(value);
  return choice([]);
};

export const kotlin: Adapter = {
  prepare: withoutGrammarGaps,
  implicitThis: true,
  overloads: true,
  methodsApart: true,
  extensionPattern: (name) => new RegExp(`\\bfun [^(\\n]*\\.${name}\\(`),
  transparentMembers: ["Companion", "INSTANCE", "name"],
  mayDeclare: (name, _path, text) =>
    new RegExp(
      `\\b(class|interface|object|typealias|val|var|fun)\\s+(<[^>]*>\\s*)?([\\w<>?]+\\.)?${name.replace(/\W/g, "")}\\b`,
    ).test(text()),
  meanings: {
    ...JVM_MEANINGS,
    receiver: `${JVM_MEANINGS.receiver} .toByteArray .encodeToByteArray .toTypedArray .toSet .getOrThrow .getOrNull .trimIndent .takeIf .takeUnless .orEmpty`,
    first: `${JVM_MEANINGS.first} requireNotNull`,
    numberOfReceiver: ".toInt .toIntOrNull",
    list: `${JVM_MEANINGS.list} listOf arrayOf setOf mutableListOf arrayListOf byteArrayOf intArrayOf mutableSetOf hashSetOf linkedSetOf listOfNotNull sequenceOf Pair Triple`,
    element: ".find .first .firstOrNull",
    bytes: "ByteArray .copyOf .take .takeLast .sliceArray",
    slice: ".copyOfRange .substring",
    without: ".removePrefix .removeSuffix",
    join: ".joinToString",
    formatReceiver: ".format",
    upper: ".toUpperCase .uppercase",
    lower: ".toLowerCase .lowercase",
  },
  ignored: [
    "modifiers",
    "annotation",
    "package_header",
    "type_arguments",
    "type_parameters",
    "function_type",
    "type_test",
  ],
  transparent: [
    "parenthesized_expression",
    "spread_expression",
    "property_delegate",
    "nullable_type",
    "annotated_expression",
    "block",
    "catch_block",
  ],
  blocks: ["block", "for_statement"],
  forks: ["while_statement"],
  handlers: {
    source_file: (node, facts) => {
      facts.scope.namespace = dotted(node.child("package_header")).join(".");
      return void facts.lowerAll(node.children);
    },
    import: (node, facts) => {
      const names = dotted(node);
      const target = facts.qualified(node, names);
      return node.child("*") ? facts.wildcard(target) : facts.alias(nameIn(node) || (names.at(-1) ?? ""), target);
    },
    type_alias: (node, facts) => facts.alias(nameIn(node), facts.lower(node.children.at(-1))),
    class_declaration: classDeclaration,
    object_declaration: classDeclaration,
    object_literal: classDeclaration,
    companion_object: (node, facts) => {
      if (nameIn(node)) facts.alias(nameIn(node), { kind: "definition", scope: facts.scope });
      return void facts.lowerAll(node.child("class_body")?.children);
    },
    secondary_constructor: secondaryConstructor,
    enum_entry: enumEntry,
    function_declaration: functionDeclaration,
    anonymous_function: functionDeclaration,
    property_declaration: property,
    lambda_literal: (node, facts) =>
      facts.define("function", node, undefined, () => {
        for (const name of node.child("lambda_parameters")?.children.map(nameIn) ?? ["it"]) facts.parameter(name);
        facts.returns(facts.lowerAll(statementsOf(node)).at(-1) ?? UNKNOWN);
      }),
    for_statement: (node, facts) => {
      const [variable = node, collection, ...body] = node.children.filter(({ type }) => type !== "label");
      declareVariables(variable, variable, facts.index(facts.lower(collection)), facts);
      return void facts.fork(node, body);
    },
    if_expression: (node, facts) => choice(facts.fork(node), node.field("condition")?.text),
    when_expression: whenExpression,
    when_entry: (node, facts) => {
      facts.lowerAll(node.fields("condition")).forEach(inert);
      return facts.lowerAll(node.children.filter(({ role }) => role !== "condition")).at(-1);
    },
    try_expression: (node, facts) => {
      const results = [facts.lower(node.child("block")), ...facts.fork(node, node.childrenOf("catch_block"))];
      facts.lower(node.child("finally_block"));
      return choice(results);
    },
    return_expression: leaves,
    throw_expression: leaves,
    assignment,
    call_expression: call,
    navigation_expression: navigation,
    // `::Type` is a construction that happens later.
    callable_reference: (node, facts) =>
      /^::[A-Z]/.test(node.text) ? facts.call(node, facts.lower(node.children[0]), []) : UNKNOWN,
    index_expression: (node, facts) => facts.index(facts.lower(node.children[0]), facts.lower(node.children[1])),
    unary_expression: (node, facts) => {
      const operand = facts.lower(node.field("argument"));
      return node.child("!!") ? operand : UNKNOWN;
    },
    binary_expression: (node, facts) =>
      binary(node.field("operator")?.text, facts.lower(node.field("left")), facts.lower(node.field("right"))),
    infix_expression: (node, facts) => {
      const [left, operator, right] = node.children;
      const operands = [facts.lower(left), facts.lower(right)];
      // A range stands for its length, which is all that `sliceArray` needs of it.
      if (operator?.text === "until") return operation("-", operands.toReversed());
      if (operator?.text === "shl" || operator?.text === "shr")
        return operation(operator.text === "shl" ? "<<" : ">>", operands);
      return operator?.text === "to" || operator?.text === "or" ? list(operands) : UNKNOWN;
    },
    as_expression: (node, facts) => typed(facts.lower(node.field("right")), facts.lower(node.field("left"))),
    user_type: (node, facts) => {
      const [first = "", ...rest] = node.childrenOf("identifier").map(({ text }) => text);
      return first === "ByteArray" ? bytes(UNKNOWN) : inert(facts.qualified(node, rest, facts.name(node, first)));
    },
    identifier: (node, facts) =>
      KEYWORDS.get(node.text) ??
      (node.text === "name" && isEnumsOwnName(facts) ? ownConstant(node, facts) : facts.name(node, node.text)),
    this_expression: (node, facts) => (!/@[A-Z]/.test(node.text) && receiverOf(facts.scope)) || facts.self(),
    super_expression: (_, facts) => facts.self("super"),
    string_literal: string,
    multiline_string_literal: string,
    number_literal: (node) => numberLiteral(node.text),
  },
};
