import type { Adapter, Handler } from "../engine/facts/adapter";
import type { FactsBuilder } from "../engine/facts/builder";
import { binary, choice, constant, inert, list, numberLiteral, stringLiteral } from "../engine/facts/expressions";
import { operation, template, unescape } from "../engine/facts/expressions";
import { enclosing, UNKNOWN, type Expression, type Scope, type Span } from "../engine/facts/model";
import type { Syntax } from "../engine/syntax";
import { argumentOf, call } from "./python-calls";
import { importFromStatement, importStatement, locatePythonModule, pythonLibraryName } from "./python-imports";
import { withWritten } from "./written-options";

/** Reading these of a new hash or curve object computes nothing. */
const DESCRIPTION = /^[\w.]+\(\)\.((digest|block|key)_size|name)$/;
/** Django's settings name hashers, session stores and authentication backends by import path. */
const IMPORT_PATH =
  /^["'](django\.contrib\.(?:auth\.hashers|sessions\.backends)|mozilla_django_oidc\.auth|djangosaml2\.backends|social_core\.backends\.\w+)\.(\w+)["']$/;
/** Variables that a framework reads from a settings module, so that no call of the project receives them. */
const FRAMEWORK_SETTING = /^(SIMPLE_JWT|JWT_AUTH|OAUTH2_PROVIDER|OIDC_RP_SIGN_ALGO|SECURITY_PASSWORD_HASH)$/;
/** Attributes that Paramiko and Twisted read, wherever a project sets them: on a class, a subclass or an object. */
const INHERITED_SETTING = /^(_preferred_(kex|ciphers|macs|keys)|supported(Ciphers|MACs|KeyExchanges|PublicKeys))$/;
const PATTERNS = ["pattern_list", "tuple_pattern", "list_pattern", "tuple"];

/** Assigning to a plain name declares it in the current function, unless `global` bound it elsewhere. */
function bindTarget(
  target: Syntax | undefined,
  at: Span,
  value: Expression | undefined,
  facts: FactsBuilder,
  type?: Expression,
): void {
  const property = target?.field("attribute") ?? (facts.scope.kind === "class" ? target : undefined);
  if (target && value && property && INHERITED_SETTING.test(property.text)) {
    facts.call(at, facts.member(target, UNKNOWN, property.text), [{ value }], "assign");
    if (property !== target) return;
  }
  if (target?.type === "identifier") {
    if (value && FRAMEWORK_SETTING.test(target.text))
      facts.call(at, facts.qualified(target, [target.text]), [{ value }], "assign");
    if (value && facts.scope.bindings?.has(`nonlocal ${target.text}`)) {
      return void facts.assign(facts.name(target, target.text), at, value);
    }
    const isGlobal = facts.scope.bindings?.has(`global ${target.text}`);
    facts.declare(target.text, at, value, type, isGlobal ? facts.file.root : facts.scope);
  } else if (target && value && PATTERNS.includes(target.type)) {
    target.children.forEach((item, index) => bindTarget(item, at, facts.index(value, constant(index)), facts));
  } else if (target && value) facts.assign(facts.lower(target), at, value);
}

function declareParameters(parameters: Syntax[], facts: FactsBuilder): void {
  for (const parameter of parameters) {
    const target =
      parameter.field("name") ?? (parameter.type === "typed_parameter" ? parameter.children[0] : parameter);
    if (!target || target.type.endsWith("separator")) continue;
    const [value, type] = [parameter.field("value"), parameter.field("type")];
    const rest = { list_splat_pattern: "list" as const, dictionary_splat_pattern: "record" as const }[target.type];
    // A default is evaluated outside the function, where its parameters hide nothing.
    const fallback = value && facts.within(facts.scope.parent ?? facts.scope, () => facts.lower(value));
    facts.parameter(target.text.replace(/^\*+/, ""), { type: type && facts.lower(type), fallback, rest });
  }
}

function defineFunction(node: Syntax, facts: FactsBuilder, decorators = ""): undefined {
  const name = node.field("name")?.text;
  const isMethod = facts.scope.kind === "class" && !decorators.includes("staticmethod");
  const lowerBody = (scope: Scope): void => {
    const parameters = node.field("parameters")?.children ?? [];
    const self = isMethod ? parameters.shift() : undefined;
    const owner: Expression = scope.parent ? { kind: "definition", scope: scope.parent } : UNKNOWN;
    if (self) facts.alias(self.text.replace(/\W.*/s, ""), decorators.includes("classmethod") ? owner : facts.self());
    scope.isGetter = /property\b/.test(decorators);
    declareParameters(parameters, facts);
    facts.lower(node.field("body"));
  };
  if (isMethod && name === "__init__") facts.defineConstructor(node, lowerBody);
  else facts.define("function", node, name, lowerBody);
}

const classDefinition: Handler = (node, facts) => {
  const bases = facts.lowerAll(node.field("superclasses")?.children).map(inert);
  facts.define("class", node, node.field("name")?.text, (scope) => {
    scope.bases = bases;
    facts.lower(node.field("body"));
    if (!bases.some((base) => "name" in base && base.name.endsWith("Enum"))) return;
    const values = [...(scope.bindings?.values() ?? [])].flatMap(({ assignments }) => assignments[0]?.value ?? []);
    scope.literals = choice(values.filter(({ kind }) => kind !== "definition"));
  });
  return undefined;
};

const string: Handler = (node, facts) => {
  const [, module, name] = IMPORT_PATH.exec(node.text) ?? [];
  if (module && name) {
    const inside = { start: node.start + 1, end: node.end - 1 };
    facts.call(inside, facts.member(inside, facts.module(module), name), []);
  }
  if (!node.child("interpolation")) return stringLiteral(node.text);
  const parts = node.childrenOf("string_content", "interpolation");
  return template(
    parts.map((part) =>
      part.type === "interpolation" ? facts.lower(part.field("expression")) : constant(unescape(part.text)),
    ),
  );
};

/** `Literal[…]` is a choice of its values, and `Optional[…]` only adds `None`. */
function specialType(name: string, items: Syntax[], facts: FactsBuilder): Expression | undefined {
  if (/^(\w+\.)?(Optional|Final|ClassVar|Annotated)$/.test(name)) return annotation(items[0], facts);
  if (!/^(\w+\.)?Literal$/.test(name)) return undefined;
  return choice(items.map((item) => facts.lower(item.type === "type" ? item.children[0] : item)));
}

function annotation(written: Syntax | undefined, facts: FactsBuilder): Expression {
  const node = written?.type === "type" ? written.children.at(-1) : written;
  if (node?.type === "string") {
    const [first = "", ...rest] = /^["']([\w.]+)["']$/.exec(node.text)?.[1]?.split(".") ?? [];
    return first ? inert(facts.qualified(node, rest, facts.name(node, first))) : UNKNOWN;
  }
  if (node?.text === "Any") return UNKNOWN;
  const [left, right] = node?.children ?? [];
  if (/^(union_type|binary_operator)$/.test(node?.type ?? "") && right?.text === "None") return annotation(left, facts);
  const special = node?.type === "generic_type" && specialType(left?.text ?? "", right?.children ?? [], facts);
  return special || inert(facts.lower(node));
}

const attribute: Handler = (node, facts) => {
  const text = node.end - node.start < 80 ? node.text : "";
  if (DESCRIPTION.test(text)) return UNKNOWN;
  const member = facts.member(node, facts.lower(node.field("object")), node.field("attribute")?.text ?? "");
  // PyCryptodome's users often make a key as long as a block.
  return text === "AES.block_size" ? constant(16) : member;
};

/** In a `StrEnum`, `auto()` is the member's name in lower case. */
function automaticValue(node: Syntax, { scope }: FactsBuilder): Expression | undefined {
  const isStringEnum = scope.bases?.some((base) => "name" in base && base.name === "StrEnum");
  if (!isStringEnum || !/^(enum\.)?auto\(\)$/.test(node.field("right")?.text ?? "")) return undefined;
  return constant(node.field("left")?.text.toLowerCase() ?? "");
}

const comprehension: Handler = (node, facts) => {
  facts.lowerAll(node.children.slice(1));
  return list([facts.lower(node.children[0])]);
};

const loop: Handler = (node, facts) => {
  const [target, collection] = [node.field("left"), facts.lower(node.field("right"))];
  bindTarget(target, target ?? node, facts.index(collection), facts);
  return void facts.fork(node, [...node.fields("body"), ...node.fields("alternative")]);
};

const sequence: Handler = (node, facts) => list(facts.lowerAll(node.children));
const operator: Handler = (node, facts) =>
  binary(node.field("operator")?.text, facts.lower(node.field("left")), facts.lower(node.field("right")));

export const python: Adapter = {
  locate: locatePythonModule,
  libraryName: pythonLibraryName,
  submodules: true,
  importsNameFiles: true,
  transparentMembers: ["value", "__dict__", "__class__"],
  meanings: {
    receiver: ".strip .encode .decode .copy .values",
    first:
      "shutil.which str list tuple set frozenset sorted staticmethod functools.partial partial sync_to_async MappingProxyType shlex.split shlex.quote shutil.which",
    second: "cast typing.cast",
    without: ".removeprefix .removesuffix",
    zipped: "zip",
    keywords: "dict SimpleNamespace types.SimpleNamespace",
    keys: ".keys",
    rows: ".items",
    rowsOfFirst: "enumerate",
    lookup: ".get .pop",
    lookupIn: "getattr",
    setting: "getenv os.getenv environ.get config env env.str env.int env.list",
    bytes: "bytes bytearray",
    hex: "bytes.fromhex bytearray.fromhex unhexlify binascii.unhexlify",
    formatReceiver: ".format",
    upper: ".upper",
    lower: ".lower .casefold",
    replace: ".replace",
    split: ".split",
    joinWith: ".join",
    length: "len",
    number: "int",
  },
  transparent: ["parenthesized_expression", "await", "list_splat", "dictionary_splat"],
  blocks: ["list_comprehension", "set_comprehension", "generator_expression", "dictionary_comprehension"],
  forks: ["if_statement", "while_statement", "except_clause"],
  handlers: {
    import_statement: importStatement,
    import_from_statement: importFromStatement,
    class_definition: classDefinition,
    function_definition: (node, facts) => defineFunction(node, facts),
    decorated_definition: (node, facts) => {
      const [decorators, definition] = [node.childrenOf("decorator"), node.field("definition")];
      facts.lowerAll(decorators);
      if (definition?.type !== "function_definition") return facts.lower(definition);
      return defineFunction(definition, facts, decorators.map(({ text }) => text).join());
    },
    lambda: (node, facts) =>
      facts.define("function", node, undefined, () => {
        declareParameters(node.field("parameters")?.children ?? [], facts);
        facts.returns(facts.lower(node.field("body")));
      }),
    global_statement: (node, facts) => void node.children.forEach(({ text }) => facts.declare(`global ${text}`, node)),
    nonlocal_statement: (node, facts) =>
      void node.children.forEach(({ text }) => facts.declare(`nonlocal ${text}`, node)),
    unary_operator: (node, facts) => {
      const operand = facts.lower(node.field("argument"));
      return node.text.startsWith("-") ? binary("-", constant(0), operand) : undefined;
    },
    return_statement: (node, facts) => node.children[0] && facts.returns(facts.lower(node.children[0])),
    assignment: (node, facts) => {
      const [right, type] = [node.field("right"), node.field("type")];
      const value = automaticValue(node, facts) ?? (right && facts.lower(right));
      bindTarget(node.field("left"), node, value, facts, type && facts.lower(type));
      return value;
    },
    augmented_assignment: (node, facts) => {
      const [left, right] = [facts.lower(node.field("left")), facts.lower(node.field("right"))];
      const value = binary(node.field("operator")?.text.slice(0, -1), left, right);
      return void bindTarget(
        node.field("left"),
        node,
        left.kind === "member" && value.kind === "list" ? right : value,
        facts,
      );
    },
    named_expression: (node, facts) => {
      const value = facts.lower(node.field("value"));
      bindTarget(node.field("name"), node, value, facts);
      return value;
    },
    as_pattern: (node, facts) =>
      void bindTarget(node.field("alias")?.children[0], node, facts.lower(node.children[0]), facts),
    for_statement: loop,
    for_in_clause: loop,
    list_comprehension: comprehension,
    set_comprehension: comprehension,
    generator_expression: comprehension,
    dictionary_comprehension: comprehension,
    call,
    identifier: (node, facts) =>
      node.text === "self" && enclosing(facts.scope, "class") ? facts.self() : facts.name(node, node.text),
    attribute,
    subscript: (node, facts) => {
      const special = specialType(node.field("value")?.text ?? "", node.fields("subscript"), facts);
      if (special) return special;
      const [object, key] = [facts.lower(node.field("value")), node.field("subscript")];
      if (key?.type !== "slice") return facts.index(object, facts.lower(key));
      const bounds = facts.lowerAll(key.children);
      if (key.text.split(":").length !== 2) return UNKNOWN;
      return operation("slice", [object, ...(key.text.startsWith(":") ? [constant(0)] : []), ...bounds]);
    },
    conditional_expression: (node, facts) => {
      const [yes, test, no] = node.children;
      facts.lower(test);
      return choice(facts.conditional(node, test, [yes, no]), test?.text);
    },
    match_statement: (node, facts) => {
      facts.lower(node.field("subject"));
      return void facts.fork(node, node.field("body")?.children ?? []);
    },
    comparison_operator: (node, facts) => void facts.lowerAll(node.children).forEach(inert),
    binary_operator: (node, facts) => {
      const [left, right] = [facts.lower(node.field("left")), facts.lower(node.field("right"))];
      const value = binary(node.field("operator")?.text.replace("//", "/"), left, right);
      // Classes joined by `|` are a type, and no use of any of them.
      return value.kind === "list" ? inert(value) : value;
    },
    boolean_operator: operator,
    list: sequence,
    tuple: sequence,
    set: sequence,
    expression_list: sequence,
    dictionary: (node, facts) => facts.record(withWritten(node.children.map((entry) => argumentOf(entry, facts)))),
    string,
    concatenated_string: (node, facts) => template(facts.lowerAll(node.children)),
    integer: (node) => numberLiteral(node.text),
    type: annotation,
    true: () => constant(true),
    false: () => constant(false),
    none: () => constant(null),
  },
};
