import {
  enclosing,
  type Binding,
  type Call,
  type Expression,
  type Name,
  type Parameter,
  type Scope,
} from "../facts/model";
import { flatMap } from "../flat-map";
import { evaluateBinding } from "./names";
import type { Resolver } from "./resolver";
import { direct, through, UNRESOLVED, type Setting, type Value } from "./values";

const MAX_ENUM_CONSTANTS = 40;
const PLAIN_TYPES =
  /^(string|charsequence|str|string_view|char|byte|u?int\w*|integer|u?long|short|size_t|unsigned|bool(ean)?|optional|auto|var)$|list|set$|array|collection|iterable|enumerable|span|vector/i;
/** Libraries' enums, such as `CipherMode` or `mbedtls_md_type_t`. No rule names them, as only their values are read. */
const CHOICE_TYPES = /(Mode|Algorithms?|Protocols|ProtocolType|Padding|Curve|Prf|KeySpec|Oid|OID|ALG_ID|STR|_t|_id)$/;

function resolveType(resolver: Resolver, typeName: Expression): Value | undefined {
  return resolver.memo("type", typeName, [], () => resolver.evaluate(typeName, { reach: "type" }))[0];
}

const constantsByClass = new WeakMap<Scope, Binding[]>();

function enumConstants(scope: Scope): Binding[] {
  const isConstant = ({ assignments: [first] }: Binding): boolean =>
    first?.value.kind === "call" && first.value.label !== undefined;
  let constants = constantsByClass.get(scope);
  if (!constants) constantsByClass.set(scope, (constants = [...(scope.bindings?.values() ?? [])].filter(isConstant)));
  return constants;
}

/** A class of the project that is no enum. */
export function isProjectClass(resolver: Resolver, typeName: Expression): boolean {
  const type = resolveType(resolver, typeName);
  return type?.kind === "definition" && type.scope.kind === "class" && enumConstants(type.scope).length === 0;
}

/**
 * Where every parameter has a type, callers matter only for text, numbers, enums and a library's own types. For an
 * object of the project, its class's constructors tell as much, and following it from caller to caller would parse
 * half the repository.
 */
export function dependsOnCallers(resolver: Resolver, { type: typeName, scope }: Parameter): boolean {
  if (
    !typeName ||
    !scope.file.adapter.overloads ||
    ((typeName.kind === "name" || typeName.kind === "member") && PLAIN_TYPES.test(typeName.name))
  ) {
    return true;
  }
  const type = resolveType(resolver, typeName);
  if (type?.kind === "definition") return type.scope.kind !== "class" || enumConstants(type.scope).length > 0;
  if (type?.kind !== "symbol") return true;
  const [path = ""] = type.paths;
  if (scope.file.adapter.implicitNamespaces && CHOICE_TYPES.test(path)) return true;
  const { rules } = resolver.project;
  const namespace = path.slice(0, Math.max(0, path.lastIndexOf(".")));
  return namespace
    ? rules.knows(namespace) || PLAIN_TYPES.test(path.slice(namespace.length + 1))
    : !scope.file.adapter.methodsApart || rules.knows(path);
}

/** A run-time value of an enum is one of its constants. */
function instancesOf(
  resolver: Resolver,
  scope: Scope,
  value: Value,
  typeName: Expression,
  { reach }: Setting,
): Value[] {
  const constants = reach === "project" ? enumConstants(scope) : [];
  if (constants.length === 0 || constants.length > MAX_ENUM_CONSTANTS)
    return [{ kind: "object", scope, trace: value.trace, given: value.given }];
  const options = flatMap(constants, (constant) =>
    through({ trace: [], given: [[typeName, constant]] }, evaluateBinding(resolver, constant, { reach })),
  );
  return through(value, options);
}

/** The values that a type such as `"md5" | "sha1"`, or an enum of plain values, admits. Empty for any other type. */
function literalsOf(resolver: Resolver, typeName: Expression): Value[] {
  return resolver.memo("literals", typeName, [], () => {
    const values = resolver
      .evaluate(typeName, { reach: "type" })
      .flatMap((type) =>
        type.kind === "definition" && type.scope.literals ? resolver.evaluate(type.scope.literals) : type,
      );
    const isText = (value: Value): boolean => value.kind === "constant" && /^(string|number)$/.test(typeof value.value);
    return values.length <= MAX_ENUM_CONSTANTS && values.every(isText) ? values : [];
  });
}

/** A declared type says what an otherwise unknown value is, and which `Type#member` rules apply to it. */
export function withType(resolver: Resolver, values: Value[], typeName: Expression, setting: Setting): Value[] {
  const isOpen = (value: Value): boolean =>
    value.kind === "unknown" ||
    value.kind === "instance" ||
    (value.kind === "symbol" && value.receiver !== undefined) ||
    (value.kind === "object" && !value.call && setting.reach === "project" && enumConstants(value.scope).length > 0);
  if (!values.some(isOpen)) return values;
  const type = typeName.kind === "choice" ? undefined : resolveType(resolver, typeName);
  const mayBeLiteral = !type || type.kind === "constant" || (type.kind === "definition" && type.scope.literals);
  const literals = mayBeLiteral ? literalsOf(resolver, typeName) : [];
  if (literals.length > 0) {
    const options = literals.flatMap((literal, index) => through({ trace: [], given: [[typeName, index]] }, [literal]));
    return [...values.filter((value) => !isOpen(value)), ...options];
  }
  let isExpanded = false;
  return flatMap(values, (value): Value | Value[] => {
    const { trace, given } = value;
    if (!isOpen(value)) return value;
    if (type?.kind === "definition" && type.scope.kind === "class") {
      if (value.kind === "instance" && value.types.some((path) => resolver.project.rules.knows(path))) return value;
      if (isExpanded) return [];
      isExpanded = true;
      return instancesOf(resolver, type.scope, { kind: "unknown", trace, given: [] }, typeName, setting);
    }
    if (type?.kind === "bytes") return { ...type, trace, given };
    if (type?.kind !== "symbol") return value;
    const held =
      value.kind === "symbol" && value.receiver?.kind === "instance" ? { ...value.receiver, derived: true } : value;
    if (held.kind !== "instance") return { kind: "instance", types: type.paths, callee: type, trace, given };
    return { ...held, types: [...new Set([...held.types, ...type.paths])], trace, given };
  });
}

/** The name of the class around a name, as if it were written there. */
function ownType(resolver: Resolver, at: Name): Name | undefined {
  const name = enclosing(at.scope, "class")?.name;
  return resolver.memo("own type", at, undefined, () =>
    name ? { ...at, name, called: false, inert: true } : undefined,
  );
}

/** The methods that Java and Kotlin give every enum. Undefined for any other call. */
export function enumLookup(resolver: Resolver, call: Call, setting: Setting): Value[] | undefined {
  const { callee, name, args } = call;
  if ((name !== "valueOf" && name !== "values") || setting.reach !== "project") return undefined;
  const own = callee.kind === "name" && callee.scope.file.adapter.implicitThis ? callee : undefined;
  const type = callee.kind === "member" ? callee.object : own && ownType(resolver, own);
  if (type?.kind !== "name" && type?.kind !== "member") return undefined;
  const owner = /^[A-Z]/.test(type.name) ? resolveType(resolver, type) : undefined;
  const constants = owner?.kind === "definition" && !owner.scope.bindings?.has(name) ? enumConstants(owner.scope) : [];
  if (constants.length === 0 || constants.length > MAX_ENUM_CONSTANTS) return undefined;
  const items = resolver.memo("constants", call, [], () =>
    constants.flatMap(({ assignments }) => assignments[0]?.value ?? []),
  );
  if (!args[0]) return [direct({ kind: "list", items })];
  return flatMap(resolver.evaluate(args[0].value, setting), (text) => {
    const named = text.kind === "constant" ? constants.find((constant) => constant.name === text.value) : undefined;
    if (named) return through(text, evaluateBinding(resolver, named, setting));
    return through(text, withType(resolver, UNRESOLVED, type, setting));
  });
}
