// A deserialiser or a configuration binder replaces a field's initial value, though no assignment says so.
import { enclosing, type Binding, type Scope, type Span } from "../facts/model";
import { nearestFirst } from "../file-tree";
import type { Project } from "../project";
import { externalBases, partsOf } from "./classes";
import type { Resolver } from "./resolver";
import type { Value } from "./values";

const MAX_HEADER_LENGTH = 600;
const MAX_HOLDER_FILES = 12;
const MAX_NESTING = 3;

/** Annotations, attributes and Go's tags, on a class or on one of its fields. */
const MARKS = new RegExp(
  [
    /@(ConfigurationProperties|ConfigProperties|SerializedName|Serializable|Entity|dataclass_json)\b/,
    /@(Json(Property|Creator|Class|Deserialize|IgnoreProperties|Setter|Alias)|Xml(RootElement|Element|Attribute))\b/,
    /[[,]\s*(Json(Property|PropertyName|Object|Constructor)|Data(Contract|Member)|Xml(Root|Element|Attribute))\s*[(\],]/,
    /\bderive\([^)]*\b(Deserialize|Parser|Args|StructOpt|FromForm)\b/,
    /[`\s](json|yaml|toml|xml|hcl|ini|mapstructure|koanf|env|envconfig):"[^-]/,
    /\b(Bind|Populate(Object)?|readerForUpdating)\([^;\n]*\bthis\)/,
  ]
    .map(({ source }) => source)
    .join("|"),
);
const SETTINGS_NAME = /(Conf|Config|Configuration|Settings|Options|Properties|Props)$/;

/** These are given the type, as a type argument or as a value. */
const READERS = `IOptions IOptionsMonitor IOptionsSnapshot AddOptions Configure GetSection Deserialize DeserializeAsync
  DeserializeObject ReadFromJsonAsync GetFromJsonAsync XmlSerializer FromBody RequestBody readValue convertValue
  treeToValue readerFor fromJson loadAs parseObject decodeFromString from_dict plainToInstance plainToClass`.split(
  /\s+/,
);
/** These are given the object. */
const FILLERS = `Bind BindJSON ShouldBind ShouldBindJSON Populate PopulateObject readerForUpdating Unmarshal
  UnmarshalKey UnmarshalStrict UnmarshalExact Decode DecodeFile ReadConfig MapTo`.split(/\s+/);
const FILLED_VARIABLE = new RegExp(
  String.raw`\b(?:${FILLERS.join("|")})\((?:[^;\n]{0,300},\s*)?&?(?:\w+\.)*(\w+)\)`,
  "g",
);
/** Reflection and its like, by a word that the file must have. Each captures the object. */
const REFLECTIONS: Record<string, RegExp> = {
  setattr: /\bsetattr\((\w+), \w/,
  __dict__: /\b(\w+)\.__dict__\.update\(/,
  parse_args: /\bnamespace=(\w+)/,
  Reflect: /\bReflect\.set\((\w+), ?\w/,
  BeanUtils: /\bBeanUtils\.(?:populate\(|setProperty\()(\w+)/,
  getDeclaredField: /\.set\((\w+),/,
  GetProperty: /\.SetValue\((\w+),/,
  instance_variable_set: /\b(\w+)\.instance_variable_set\(/,
};
/** An option or an injected setting, marked on the field itself. */
const FIELD_MARKS = /@(?:[\w.]+\.)?(Option|Parameter|Argument|Value|ConfigProperty)\(|\[(Option|CommandOption)[(\]]/;
const NEVER_FILLED = /\b(const|static|final|transient|ClassVar)\b|\bprivate readonly\b|JsonIgnore\b/;

const filledVariables = (text: string): string[] => Array.from(text.matchAll(FILLED_VARIABLE), ([, name = ""]) => name);

/** On the JVM, methods start in lower case, and `decode` fills nothing. */
const JVM_FILLERS = FILLERS.filter((word) => /^[a-z]/.test(word));

function mayFill(project: Project, path: string): boolean {
  const language = project.files.get(path)?.language;
  const fillers = language === "java" || language === "kotlin" ? JVM_FILLERS : FILLERS;
  return fillers.some((word) => project.mayMention(path, word));
}

function reflectedVariables(project: Project, { file: { path, text }, start, end }: Scope): string[] {
  const words = project.once(`reflections ${path}`, () =>
    Object.keys(REFLECTIONS).filter((word) => project.mayMention(path, word) && text.includes(word)),
  );
  return words.flatMap((word) =>
    Array.from(text.slice(start, end).matchAll(new RegExp(REFLECTIONS[word] ?? "", "g")), ([, name = ""]) => name),
  );
}

/** With the annotations that stand before it. */
function declarationOf({ file: { text } }: Scope, { start, end }: Span): string {
  const before = text.slice(Math.max(start - MAX_HEADER_LENGTH, 0), start);
  const header = /(^[ \t]*(@|#\[|\[|\/\/).*\r?\n)*.*(?![^])/m.exec(before)?.[0] ?? "";
  return header + text.slice(start, end);
}

/** Word filters ignore case and err now and then, so this looks at the text. */
function readersIn(project: Project, path: string): { readers: string; variables: string[] } {
  const suspects = READERS.filter((word) => project.mayMention(path, word));
  return {
    readers: suspects.filter((word) => project.text(path).includes(word)).join("|"),
    variables: mayFill(project, path) ? filledVariables(project.text(path)) : [],
  };
}

function isReadIn({ project }: Resolver, path: string, name: string): boolean {
  const { readers, variables } = project.once(`readers ${path}`, () => readersIn(project, path));
  if (!readers && variables.length === 0) return false;
  const type = String.raw`(?:\w+\.)*${name}\b`;
  const forms = [
    String.raw`<(?:\w+<)?${type}`, // IOptions<Type>
    String.raw`\]? ${type}`, // [FromBody] Type
    String.raw`\(${type}[,)]`, // from_dict(Type, data)
    String.raw`\([^;]{0,200}?(?:(?:<|typeof\()${type}|\b${type}(?:\.|::)class)`, // readValue(text, Type.class)
  ];
  const reads = String.raw`\b(?:${readers})(?:${forms.join("|")})`;
  if (readers && new RegExp(reads).test(project.text(path))) return true;
  return variables.some((variable) =>
    new RegExp(String.raw`\b${variable}(?:\s*:?=\s*(?:&|new[ (])?| \*?)${type}|\b${name} ${variable}\b`).test(
      project.text(path),
    ),
  );
}

/** The classes that extend a class of settings or have a field of it. Only files that seem to hold one are parsed. */
function holdersOf({ project }: Resolver, owner: Scope, paths: string[]): Scope[] {
  const name = owner.name ?? "";
  const holds = new RegExp(
    String.raw`\b${name}[>?]* \w+\s*\{\s*get\b|\b(?:extends|class \w+\s*:) ${name}\b|\bprivate (?!final)\S*${name}>? \w+|^\s+\w+: ${name}\b`,
    "m",
  );
  return nearestFirst(paths, owner.file.path)
    .slice(0, MAX_HOLDER_FILES)
    .filter((path) => holds.test(project.text(path)))
    .flatMap((path) => project.facts(path)?.classes ?? [])
    .filter(({ file, start, end }) => holds.test(file.text.slice(start, end)));
}

/** Pydantic's settings read the environment. Its models are parsed on request, or as a route's parameter or a field. */
function isFilledModel(resolver: Resolver, scope: Scope, paths: string[]): boolean {
  const bases = externalBases(resolver, scope);
  if (bases.some((base) => base.endsWith("BaseSettings"))) return true;
  if (!bases.some((base) => /\b(BaseModel|SQLModel)$/.test(base))) return false;
  const parsed = new RegExp(String.raw`\b(${scope.name}|cls)\.(model_validate|parse_)|\w: (\w+[[.])*${scope.name}\b`);
  return paths.some((path) => parsed.test(resolver.project.text(path)));
}

function isFilledClass(resolver: Resolver, scope: Scope, depth = 0): boolean {
  const { project } = resolver;
  const { name = "", file } = scope;
  if (!/^\w+$/.test(name) || file.language === "c" || file.language === "cpp") return false;
  return resolver.memo(`filled ${depth}`, scope, false, () => {
    if ([scope, ...partsOf(resolver, scope)].some((part) => MARKS.test(declarationOf(part, part)))) return true;
    const paths = project.mentioning(name).filter((path) => !project.isTest(path));
    if (file.language === "python" && isFilledModel(resolver, scope, paths)) return true;
    if (project.once(`is read ${name}`, () => paths.some((path) => isReadIn(resolver, path, name)))) return true;
    if (depth === MAX_NESTING) return false;
    const outer = enclosing(scope.parent, "class");
    const holders = SETTINGS_NAME.test(name) ? holdersOf(resolver, scope, paths) : [];
    if (outer && SETTINGS_NAME.test(outer.name ?? "")) holders.push(outer);
    return holders.some((holder) => holder !== scope && isFilledClass(resolver, holder, depth + 1));
  });
}

function isFillable({ name, scope, assignments: [first] }: Binding): boolean {
  const { text, language } = scope.file;
  if (language === "go") return /^[A-Z]/.test(name);
  if (first?.scope !== scope) return true;
  if (first.value.kind === "call" && first.value.label !== undefined) return false;
  const line = text.slice(text.lastIndexOf("\n", first.start) + 1, first.end);
  return !NEVER_FILLED.test(line.slice(0, Math.max(line.indexOf("="), 0)));
}

function isMarked(resolver: Resolver, field: Binding): boolean {
  const [first] = field.assignments;
  if (first?.scope !== field.scope) return false;
  return resolver.memo("marked", field, false, () => FIELD_MARKS.test(declarationOf(field.scope, first)));
}

const isSetting = (value: Value): boolean =>
  value.kind === "constant" ? value.value !== null : value.kind !== "unknown" && value.kind !== "definition";

/** Whether a field with these values may hold another once its object has been read from outside. */
export function isFilledField(resolver: Resolver, field: Binding, values: Value[]): boolean {
  if (!values.some(isSetting) || values.some(({ kind }) => kind === "unknown")) return false;
  return isFillable(field) && (isFilledClass(resolver, field.scope) || isMarked(resolver, field));
}

/** Whether a variable's object is handed to a binder, as in `section.Bind(options)`. */
export function isFilledVariable(resolver: Resolver, { name, scope }: Binding, values: Value[]): boolean {
  if (!values.some(({ kind }) => kind === "object" || kind === "record")) return false;
  const { path, text } = scope.file;
  const filled = resolver.memo("filled variables", scope, [], () => [
    ...(mayFill(resolver.project, path) ? filledVariables(text.slice(scope.start, scope.end)) : []),
    ...reflectedVariables(resolver.project, scope),
  ]);
  return filled.includes(name);
}
