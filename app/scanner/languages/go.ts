import type { Adapter, Handler } from "../engine/facts/adapter";
import type { FactsBuilder } from "../engine/facts/builder";
import {
  binary,
  bytes,
  choice,
  compared,
  constant,
  inert,
  list,
  numberLiteral,
  operation,
  stringLiteral,
  typed,
} from "../engine/facts/expressions";
import { keyName } from "../engine/facts/meanings";
import { enclosing, UNKNOWN, type Expression, type Scope } from "../engine/facts/model";
import { lexicalBinding } from "../engine/resolver/names";
import type { Syntax } from "../engine/syntax";
import { counted } from "./counters";
import { checkedMethods } from "./go-key-functions";
import { goLibraryName, goMayDeclare, importSpecification, locateGoPackage } from "./go-packages";
import { declareResults, laterResult, returnStatement } from "./go-results";

const SEQUENCES = ["slice_type", "array_type", "implicit_length_array_type"];
/** In bytes. Programs size their keys with these. */
const LIBRARY_SIZES = new Map([
  ["aes.BlockSize", 16],
  ["md5.Size", 16],
  ["sha256.Size", 32],
  ["chacha20poly1305.KeySize", 32],
]);
const PREDECLARED = /^(string|bool|byte|rune|error|any|u?int\d*|float\d+)$/;

/** A type and its methods share one scope in each file. */
function scopeOfType(name: string, at: Syntax, facts: FactsBuilder): Scope {
  const known = facts.scope.bindings?.get(name)?.assignments[0]?.value;
  if (known?.kind === "definition") return known.scope;
  const scope = facts.open("class", at, name);
  facts.alias(name, { kind: "definition", scope });
  return scope;
}

const typeSpecification: Handler = (node, facts) => {
  const type = node.field("type");
  const name = node.field("name")?.text ?? "";
  // `Size(2048)` converts. A type with methods stays a class, so that they are found.
  if (PREDECLARED.test(type?.text ?? "") && !new RegExp(`func \\(\\w* ?\\*?${name}\\)`).test(facts.file.text)) {
    return void facts.define("function", node, name, () => facts.returns(facts.parameter("value")));
  }
  const scope = scopeOfType(name, node, facts);
  for (const field of type?.child("field_declaration_list")?.children ?? []) {
    const [names, fieldType] = [field.fields("name"), facts.lower(field.field("type"))];
    if (names.length === 0) (scope.bases ??= []).push(fieldType);
    // An embedded field goes by its type's name.
    const embedded = names.length === 0 && field.field("type")?.field("name");
    if (embedded) facts.declare(embedded.text, field, undefined, fieldType, scope);
    for (const { text } of names) facts.declare(text, field, undefined, fieldType, scope);
  }
  return undefined;
};

function defineFunction(node: Syntax, facts: FactsBuilder, self?: string): Expression {
  return facts.define("function", node, node.field("name")?.text, (scope) => {
    if (self) facts.alias(self, facts.self());
    for (const group of node.field("parameters")?.children ?? []) {
      const type = facts.lower(group.field("type"));
      const options = group.type === "variadic_parameter_declaration" ? { rest: "list" as const } : { type };
      for (const name of group.field("name") ? group.fields("name").map(({ text }) => text) : ["_"])
        facts.parameter(name, options);
    }
    const result = node.field("result");
    const returnType = facts.lower(result?.type === "parameter_list" ? result.children[0]?.field("type") : result);
    if (returnType.kind !== "unknown") scope.returnType = returnType;
    if (result?.type === "parameter_list") declareResults(scope, result.children, facts);
    facts.lowerAll(node.field("body")?.children);
  });
}

const method: Handler = (node, facts) => {
  const receiver = node.field("receiver")?.children[0];
  const owner = scopeOfType(/\w+/.exec(receiver?.field("type")?.text ?? "")?.[0] ?? "", node, facts);
  return facts.within(owner, () => defineFunction(node, facts, receiver?.field("name")?.text));
};

/** `var c tls.Config` makes a value, unless it only waits for an assignment. */
function zeroValue(name: string, node: Syntax, type: Syntax, facts: FactsBuilder): Expression | undefined {
  if (type.type === "array_type") return bytes(facts.lower(type.field("length")));
  const rest = facts.file.text.slice(node.end, (enclosing(facts.scope, "function") ?? facts.file.root).end);
  if (type.type !== "qualified_type" || new RegExp(`(?<![.\\w])${name}\\s*(,[\\w, ]+)?=[^=]`).test(rest))
    return undefined;
  return facts.call(node, facts.lower(type), [], "new");
}

const specification: Handler = (node, facts) => {
  const [values, type] = [facts.lowerAll(node.field("value")?.children), node.field("type")];
  node.fields("name").forEach(({ text }, index) => {
    const value =
      values.length > 0 ? (values[index] ?? laterResult(values[0], index)) : type && zeroValue(text, node, type, facts);
    facts.declare(text, node, value, type && facts.lower(type));
  });
  return undefined;
};

/** A constant with no value repeats the one before it, with the next `iota`. */
const constants: Handler = (node, facts) => {
  let repeated: Syntax | undefined;
  node.childrenOf("const_spec").forEach((spec, position) => {
    repeated = spec.field("value") ?? repeated;
    if (!repeated || !/\biota\b/.test(repeated.text)) return void facts.lower(spec);
    const written = repeated.children;
    const values = facts.within(facts.open("block", spec), () => {
      facts.alias("iota", constant(position));
      return facts.lowerAll(written);
    });
    spec.fields("name").forEach(({ text }, index) => facts.declare(text, spec, values[index] ?? UNKNOWN));
  });
  return undefined;
};

/** Of a library's several results, only the first is followed, and the private half of a key pair. */
const assignment: Handler = (node, facts) => {
  const values = facts.lowerAll(node.field("right")?.children);
  const operator = node.field("operator")?.text.slice(0, -1);
  const targets = node.field("left")?.children ?? [];
  const [first] = values;
  if (targets.length === 3 && values.length === 1 && first?.kind === "call" && /^GenerateKey(Pair)?$/.test(first.name))
    values.push(first);
  targets.forEach((target, index) => {
    const value = values[index] ?? laterResult(first, index);
    if (node.type === "short_var_declaration") facts.declare(target.text, node, value);
    else facts.assign(facts.lower(target), node, operator ? binary(operator, facts.lower(target), value) : value);
  });
  return undefined;
};

const unwrap = (node: Syntax | undefined): Syntax | undefined =>
  node?.type === "literal_element" ? node.children[0] : node;

function composite(at: Syntax, written: Syntax | undefined, body: Syntax | undefined, facts: FactsBuilder): Expression {
  const type = written?.type === "pointer_type" ? written.children[0] : written;
  const itemType = type?.field("element") ?? type?.field("value");
  const entries = (body?.children ?? []).map((element) => {
    const [key, value] = element.type === "keyed_element" ? element.children.map(unwrap) : [undefined, unwrap(element)];
    const name = key && (type?.type === "map_type" ? keyName(inert(facts.lower(key))) : key.text);
    return {
      at: element,
      name,
      value: value?.type === "literal_value" ? composite(value, itemType, value, facts) : facts.lower(value),
    };
  });
  if (type && SEQUENCES.includes(type.type)) return list(entries.map(({ value }) => value));
  if (!type || type.type === "map_type" || type.type === "struct_type") {
    const fields = type?.child("field_declaration_list")?.children.flatMap((field) => field.fields("name")) ?? [];
    return facts.record(entries.map(({ name, value }, index) => ({ name: name ?? fields[index]?.text ?? "", value })));
  }
  const positional = entries.flatMap(({ name, value }) => (name ? [] : [{ value }]));
  const named = entries.flatMap(({ at, name, value }) => (name ? [{ at, name, value }] : []));
  return facts.initialise(facts.call(at, facts.lower(type), positional, "new"), named);
}

/** A flag, a decoded file or a callee with its address may replace what a variable was given, so that value is only one possibility. */
function noteWrites(node: Syntax, callee: string, written: Syntax[], values: Expression[], facts: FactsBuilder): void {
  const isFlag = /\.(Int|Uint|String)\d*VarP?$/.test(callee);
  const isDecoder = /\.(Unmarshal\w*|Decode\w*|Scan|Process|Load\w*|Read(Env|Config\w*)|Fill|Bind\w*|Parse)$/.test(
    callee,
  );
  written.forEach((argument, index) => {
    const target = values[index];
    if (!target || !argument.text.startsWith("&")) return;
    const declared = target.kind === "name" ? lexicalBinding(target)?.assignments[0]?.value : undefined;
    const initial = isFlag ? values.at(-2) : declared;
    if (initial && (isFlag || isDecoder || initial.kind === "constant"))
      facts.assign(target, node, choice([initial, UNKNOWN]));
  });
}

const call: Handler = (node, facts) => {
  const [callee, written = []] = [node.field("function"), node.field("arguments")?.children];
  const builtIn = callee?.type === "identifier" ? callee.text : "";
  if (builtIn === "make" && written[0]?.text === "[]byte") return bytes(facts.lower(written[1]));
  if (builtIn === "new" && written[0]?.type === "array_type") return bytes(facts.lower(written[0].field("length")));
  if (builtIn === "new" && /_literal$|^call_expression$/.test(written[0]?.type ?? "")) return facts.lower(written[0]);
  if (builtIn === "new") return facts.call(node, facts.lower(written[0]), [], "new");
  if (PREDECLARED.test(builtIn)) return facts.lower(written[0]);
  const args = written.map((argument) => ({
    value: facts.lower(argument),
    spread: argument.type === "variadic_argument",
  }));
  const name = callee?.type === "selector_expression" ? `.${callee.field("field")?.text}` : "";
  noteWrites(
    node,
    name,
    written,
    args.map(({ value }) => value),
    facts,
  );
  if (builtIn === "append") return list(args.map(({ value }) => value));
  return facts.call(node, facts.lower(callee), [...args, ...checkedMethods(name, written, facts.file.text)]);
};

/** `generate[int](size)` has the form of a conversion to a generic type. */
const conversion: Handler = (node, facts) => {
  const [type, value] = [node.field("type"), facts.lower(node.field("operand"))];
  return type?.type === "generic_type" ? facts.call(node, facts.lower(type), [{ value }]) : value;
};

const slice: Handler = (node, facts) => {
  const [operand, start, end] = [facts.lower(node.field("operand")), node.field("start"), node.field("end")];
  if (!start && !end) return operand;
  return operation("slice", [operand, start ? facts.lower(start) : constant(0), ...(end ? [facts.lower(end)] : [])]);
};

const rangeClause: Handler = (node, facts) => {
  const [collection, [key, item] = []] = [facts.lower(node.field("right")), node.field("left")?.children];
  if (key) facts.declare(key.text, node, UNKNOWN);
  return item && facts.element(item.text, node, collection);
};

const selector: Handler = (node, facts) => {
  const [operand, name = ""] = [node.field("operand"), node.field("field")?.text];
  const size = name.includes("Size") ? LIBRARY_SIZES.get(node.text) : undefined;
  return size ? constant(size) : facts.member(node, facts.lower(operand), name);
};

const counter: Handler = (node, facts) => void counted(facts.lower(node.children[0]), facts);

const typeName: Handler = (node, facts) => (PREDECLARED.test(node.text) ? UNKNOWN : inert(facts.name(node, node.text)));

/** Since Go 1.26, `new` also takes a value. The grammar expects a type, so it is shown an ordinary call. */
const NEW_OF_VALUE = /\bnew(?=\((?:["`\d]|[\w.]{1,200}\())/g;

export const go: Adapter = {
  locate: locateGoPackage,
  prepare: (source) => source.replace(NEW_OF_VALUE, "NEW"),
  libraryName: goLibraryName,
  mayDeclare: goMayDeclare,
  foldersArePackages: true,
  openClasses: true,
  meanings: {
    format: "fmt.Sprintf",
    anyArgument: "cmp.Or",
    setting: "flag.Int flag.Uint flag.String",
    length: "len",
    hex: "hex.DecodeString",
    first:
      "strings.TrimSpace strings.ToLower strings.ToUpper strconv.Itoa aws.String aws.Bool aws.Int32 aws.Int64 to.Ptr ptr.To lo.ToPtr C.int C.CString",
  },
  transparent: ["parenthesized_expression", "pointer_type", "variadic_argument"],
  ignored: ["package_clause", "interface_type", "function_type", "struct_type", "map_type", "slice_type"],
  blocks: [
    "block",
    "if_statement",
    "for_statement",
    "expression_switch_statement",
    "expression_case",
    "default_case",
    "type_case",
  ],
  forks: ["if_statement", "expression_switch_statement"],
  handlers: {
    source_file: (node, facts) => {
      facts.wildcard(facts.module("."));
      return void facts.lowerAll(node.children);
    },
    import_spec: importSpecification,
    type_spec: typeSpecification,
    type_alias: (node, facts) => facts.alias(node.field("name")?.text ?? "", facts.lower(node.field("type"))),
    function_declaration: (node, facts) => defineFunction(node, facts),
    func_literal: (node, facts) => defineFunction(node, facts),
    method_declaration: method,
    const_declaration: constants,
    const_spec: specification,
    var_spec: specification,
    short_var_declaration: assignment,
    assignment_statement: assignment,
    inc_statement: counter,
    dec_statement: counter,
    return_statement: returnStatement,
    range_clause: rangeClause,
    for_statement: (node, facts) => {
      facts.lowerAll(node.children.filter(({ role }) => role !== "body"));
      return void facts.fork(node, node.fields("body"));
    },
    expression_case: (node, facts) => {
      facts.lowerAll(node.field("value")?.children).forEach(compared);
      return void facts.lowerAll(node.children.filter(({ role }) => role !== "value"));
    },
    type_switch_statement: (node, facts) => {
      const [alias, value] = [node.field("alias")?.text, facts.lower(node.field("value"))];
      for (const arm of node.childrenOf("type_case", "default_case")) {
        facts.within(facts.open("block", arm), () => {
          if (alias)
            facts.declare(alias, { start: arm.start, end: arm.start }, typed(facts.lower(arm.field("type")), value));
          facts.fork(node, [arm]);
        });
      }
      return undefined;
    },
    call_expression: call,
    composite_literal: (node, facts) => composite(node, node.field("type"), node.field("body"), facts),
    selector_expression: selector,
    index_expression: (node, facts) =>
      facts.index(facts.lower(node.field("operand")), facts.lower(node.field("index"))),
    slice_expression: slice,
    array_type: (node, facts) =>
      node.field("element")?.text === "byte" ? bytes(facts.lower(node.field("length"))) : UNKNOWN,
    unary_expression: (node, facts) => {
      const operand = facts.lower(node.field("operand"));
      return node.child("&", "*") ? operand : UNKNOWN;
    },
    binary_expression: (node, facts) =>
      binary(node.field("operator")?.text, facts.lower(node.field("left")), facts.lower(node.field("right"))),
    type_conversion_expression: conversion,
    type_assertion_expression: (node, facts) =>
      typed(facts.lower(node.field("type")), facts.lower(node.field("operand"))),
    identifier: (node, facts) => facts.name(node, node.text),
    iota: (node, facts) => facts.name(node, "iota"),
    type_identifier: typeName,
    package_identifier: typeName,
    qualified_type: (node, facts) =>
      inert(facts.member(node, facts.lower(node.field("package")), node.field("name")?.text ?? "")),
    generic_type: (node, facts) => facts.lower(node.field("type")),
    interpreted_string_literal: (node) => stringLiteral(node.text),
    raw_string_literal: (node) => constant(node.text.slice(1, -1)),
    int_literal: (node) => numberLiteral(node.text),
    true: () => constant(true),
    false: () => constant(false),
    nil: () => constant(null),
  },
};
