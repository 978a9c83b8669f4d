import type { Adapter, Handler } from "~/scanner/engine/facts/adapter";
import type { FactsBuilder } from "~/scanner/engine/facts/builder";
import {
  binary,
  choice,
  constant,
  inert,
  list,
  numberLiteral,
  operation,
  stringLiteral,
} from "~/scanner/engine/facts/expressions";
import { UNKNOWN, type Expression, type List } from "~/scanner/engine/facts/model";
import { lexicalBinding } from "~/scanner/engine/resolver/names";
import type { Syntax } from "~/scanner/engine/syntax";
import { counted } from "../counters";
import { C_DIALECT, callExpression, construct, qualifiedName, strayCall, syntaxError } from "./calls";
import {
  declaration,
  declareParameters,
  functionDefinition,
  initialiser,
  templateDeclaration,
  typeOf,
  unwrap,
} from "./declarations";
import { noteExtraction, placeOf } from "./input";
import { mayDeclare } from "./linkage";
import { prepare, PREPROCESSOR } from "./preprocessor";
import { TYPES } from "./types";

/** Crypto++ code sizes its key arrays with these. */
const AES_KEY_LENGTH = /^(?:\w*::)*(?:AES|Rijndael)::(DEFAULT|MIN|MAX)_KEYLENGTH$/;

const POINTER_CAST = /^\(\s*L?PC?(BYTE|UCHAR|VOID|DWORD)\s*\)$/;

/** A definition does not repeat the default arguments of its prototype, so callers may pass fewer than it names. */
function allowDefaultArguments({ file }: FactsBuilder): void {
  for (const { bindings, constructors = [] } of [file.root, ...file.namespaces]) {
    const [constructor, other] = constructors;
    for (const parameter of (!other && constructor?.parameters) || []) parameter.fallback ??= UNKNOWN;
    for (const { assignments } of bindings?.values() ?? []) {
      const only = assignments.length === 1 ? assignments[0]?.value : undefined;
      if (only?.kind !== "definition" || only.scope.isPrivate) continue;
      for (const parameter of only.scope.parameters ?? []) parameter.fallback ??= UNKNOWN;
    }
  }
}

/** A local array, by its own name or by a pointer that walks it. */
function arrayNamed(name: string, facts: FactsBuilder): List | undefined {
  const first = lexicalBinding({ name, scope: facts.scope })?.assignments[0]?.value;
  const value = first?.kind === "name" ? lexicalBinding(first)?.assignments[0]?.value : first;
  return value?.kind === "list" ? value : undefined;
}

const assignment: Handler = (node, facts) => {
  const left = node.field("left");
  const [target, value] = [facts.lower(left), facts.lower(node.field("right"))];
  const isElement = left?.type === "pointer_expression" || left?.type === "subscript_expression";
  if (left && isElement) return (arrayNamed(/\w+/.exec(left.text)?.[0] ?? "", facts)?.items.push(value), value);
  const operator = node.field("operator")?.text.slice(0, -1);
  return facts.assign(placeOf(target, facts), node, operator ? binary(operator, target, value) : value);
};

const lambda: Handler = (node, facts) =>
  facts.define("function", node, undefined, () => {
    declareParameters(node.field("declarator")?.field("parameters"), facts);
    facts.lower(node.field("body"));
  });

function created(node: Syntax, args: Syntax | undefined, facts: FactsBuilder): Expression {
  if (node.field("type")?.type === "type_descriptor" && args) return initialiser(args, facts);
  return construct(node, typeOf(node, facts), facts.lowerAll(args?.children), facts);
}

/** In `(md = EVP_md5()) == NULL` the variable is compared, and the call is still a use. */
function operand(node: Syntax | undefined, facts: FactsBuilder): Expression {
  const value = facts.lower(node);
  const isAssignment = node?.type === "parenthesized_expression" && node.child("assignment_expression");
  return isAssignment ? choice([value]) : value;
}

const ONE_SHOT_HASH = /^(MD[45]|SHA(1|224|256|384|512)|RIPEMD160)$/;
const HASH_HEADER = /openssl\/(sha|md[45]|ripemd)\.h/;

const identifier: Handler = (node, facts) => {
  const { text, role } = node;
  // Elsewhere these are names of constants. Beside OpenSSL's header they are its functions, called through a pointer.
  if (role !== "function" && ONE_SHOT_HASH.test(text) && HASH_HEADER.test(facts.file.text)) {
    facts.call(node, facts.name(node, text), [{ value: UNKNOWN }, { value: UNKNOWN }, { value: UNKNOWN }]);
  }
  return C_DIALECT.name(node, text, false, facts);
};

/** C and C++ share one adapter: the grammar of the second extends that of the first. */
export const c: Adapter = {
  implicitThis: true,
  openClasses: true,
  implicitNamespaces: true,
  prepare,
  mayDeclare,
  meanings: { lookup: ".at", either: ".value_or" },
  ignored: ["preproc_include", "preproc_call", "template_parameter_list", "attribute_specifier", "friend_declaration"],
  transparent: [
    "parenthesized_expression",
    "pointer_expression",
    "cast_expression",
    "comma_expression",
    "dependent_type",
  ],
  blocks: ["compound_statement", "for_statement", "for_range_loop"],
  forks: ["if_statement", "while_statement", "catch_clause"],
  handlers: {
    ...PREPROCESSOR,
    ...TYPES,
    translation_unit: (node, facts) => {
      facts.scope.namespace = "";
      facts.lowerAll(node.children);
      if (facts.file.language === "cpp") allowDefaultArguments(facts);
      return undefined;
    },
    ERROR: syntaxError,
    macro_type_specifier: (node, facts) => void strayCall(node.field("name") ?? node, facts),
    declaration,
    field_declaration: declaration,
    function_definition: functionDefinition,
    template_declaration: templateDeclaration,
    lambda_expression: lambda,
    call_expression: callExpression,
    assignment_expression: assignment,
    update_expression: (node, facts) => counted(facts.lower(node.field("argument")), facts),
    new_expression: (node, facts) => created(node, node.field("arguments"), facts),
    compound_literal_expression: (node, facts) => created(node, node.field("value"), facts),
    initializer_list: (node, facts) => initialiser(node, facts),
    for_range_loop: (node, facts) => {
      const variable = node.field("declarator");
      facts.element(unwrap(variable).name?.text ?? "", variable ?? node, facts.lower(node.field("right")));
      return void facts.fork(node, node.fields("body"));
    },
    switch_statement: (node, facts) => {
      facts.lower(node.field("condition"));
      const body = node.field("body");
      return body && void facts.fork(body);
    },
    case_statement: (node, facts) => void facts.lowerAll(node.children.filter(({ role }) => role !== "value")),
    return_statement: (node, facts) => node.children[0] && facts.returns(facts.lower(node.children[0])),
    conditional_expression: (node, facts) => choice(facts.fork(node), node.field("condition")?.text),
    binary_expression: (node, facts) => {
      facts.lowerAll(node.childrenOf("ERROR"));
      // `(PBYTE)&size` casts an address, and the grammar takes it for a conjunction.
      if (node.field("operator")?.text === "&" && POINTER_CAST.test(node.field("left")?.text ?? ""))
        return facts.lower(node.field("right"));
      const [left, right] = [node.field("left"), node.field("right")].map((side) => operand(side, facts));
      if (right && node.field("operator")?.text === ">>") noteExtraction(node, right, facts);
      // A flag that is tested or masked is not chosen.
      if (node.field("operator")?.text === "&") inert(list([left ?? UNKNOWN, right ?? UNKNOWN]));
      return binary(node.field("operator")?.text, left ?? UNKNOWN, right ?? UNKNOWN);
    },
    field_expression: (node, facts) => {
      const field = node.field("field");
      return facts.member(node, facts.lower(node.field("argument")), (field?.field("name") ?? field)?.text ?? "");
    },
    subscript_expression: (node, facts) =>
      facts.index(
        facts.lower(node.field("argument")),
        facts.lower(node.field("index") ?? node.field("indices")?.children[0]),
      ),
    sizeof_expression: (node, facts) => {
      const operand = facts.lower(node.field("value") ?? node.field("type"));
      return operation("length", [inert(operand)]);
    },
    type_descriptor: typeOf,
    qualified_identifier: (node, facts) => {
      const limit = AES_KEY_LENGTH.exec(node.text)?.[1];
      return limit ? constant(limit === "MAX" ? 32 : 16) : qualifiedName(node, facts);
    },
    template_type: qualifiedName,
    template_function: qualifiedName,
    identifier,
    type_identifier: (node, facts) => inert(facts.name(node, node.text)),
    this: (_, facts) => facts.self(),
    concatenated_string: (node, facts) => operation("concat", facts.lowerAll(node.children)),
    string_literal: (node) => stringLiteral(node.text),
    user_defined_literal: (node, facts) => facts.lower(node.child("string_literal")),
    raw_string_literal: (node) => constant(node.child("raw_string_content")?.text ?? ""),
    number_literal: (node) => numberLiteral(node.text),
    true: () => constant(true),
    false: () => constant(false),
    null: () => constant(null),
  },
};

export const cpp: Adapter = { ...c, overloads: true };
