// Variables that a settings file defines for itself.
import type { Excerpt } from "../excerpt";
import { ancestors, descendants, type Directive, isNamed, select, type Word } from "../syntax/directive";
import { type Defaults, definedBy, type Lookup, orFallback, type Settings } from "../values";

type Definitions = (name: string, from: Directive) => Directive[];

/** `${NAME:fallback}` is Spring's spelling, `${NAME:-fallback}` Compose's and HAProxy's `${NAME-fallback}`. */
function withVariables(excerpt: Excerpt, root: Directive, defaults: Defaults, definitionsOf: Definitions): Settings {
  const lookup: Lookup = (reference, from, depth) => {
    const [, name = "", fallback] = /^(.*?)(?:(?:(?<!:):(?!:)-?|(?<=^[A-Z\d_]+)-)(.*))?$/s.exec(reference) ?? [];
    const definitions = definitionsOf(name, from).filter((definition) => definition !== from);
    return orFallback(
      definitions.slice(0, 16).flatMap((definition) => definedBy(settings, definition, depth)),
      fallback,
      defaults,
    );
  };
  const settings = { excerpt, root, lookup };
  return settings;
}

/** Apache's `Define NAME value`, HAProxy's `setenv NAME value` and nginx's `set $name value`. */
export function withDefines(excerpt: Excerpt, root: Directive, defaults: Defaults): Settings {
  const defines = descendants(root).filter(({ name }) => /^(define|setenv|presetenv|set)$/i.test(name));
  return withVariables(excerpt, root, defaults, (name) =>
    defines
      .filter(({ args }) => args[0]?.text.replace("$", "") === name)
      .map((define) => ({ ...define, args: define.args.slice(1) })),
  );
}

/** One key names another: in its own section, at the top of the file, or as `section::key`. */
export function withKeyReferences(excerpt: Excerpt, root: Directive, defaults: Defaults): Settings {
  return withVariables(excerpt, root, defaults, (reference, from) => {
    const [section = "", key] = reference.split("::");
    if (key) return section === "ENV" ? select(root, key) : select(root, section, key);
    const blocks = [...ancestors(from), ...select(root, "default")];
    return blocks.map((block) => select(block, reference).slice(-1)).find((found) => found.length > 0) ?? [];
  });
}

const VARIABLE_BLOCKS = [
  ["env"],
  ["variables"],
  ["environment"],
  ["vars"],
  ["strategy", "matrix"],
  ["strategy", "matrix", "include"],
];

/** Follows a dotted name through keys that may hold dots themselves. */
function atDottedPath(block: Directive, name: string): Directive[] {
  return block.children.flatMap((child) => {
    if (isNamed(child, name)) return [child];
    return child.name && name.startsWith(`${child.name}.`)
      ? atDottedPath(child, name.slice(child.name.length + 1))
      : [];
  });
}

/** CloudFormation's `FindInMap`. A key that is chosen at deployment may be any. */
export const mappingReference = (keys: (string | undefined)[]): string =>
  `\${Mappings ${keys
    .slice(0, 3)
    .map((key) => key ?? "*")
    .join(" ")}}`;

function inMappings(from: Directive, keys: string[]): Directive[] {
  return keys.reduce(
    (blocks, key) => blocks.flatMap(({ children }) => children.filter(({ name }) => key === "*" || name === key)),
    ancestors(from).slice(-2, -1),
  );
}

/** A CloudFormation or ARM parameter can be any of its allowed values, and without such a list anything. */
function parameterValues(parameter: Directive, defaults: Defaults): Directive[] {
  const allowed = select(parameter, "AllowedValues").filter(({ args }) => args.length > 0);
  if (allowed.length > 0) return allowed;
  return defaults === "kept" ? [...select(parameter, "Default"), ...select(parameter, "defaultValue")] : [];
}

function yamlDefinitions(name: string, from: Directive, defaults: Defaults): Directive[] {
  if (name.startsWith("Mappings ")) return inMappings(from, name.split(" "));
  for (const block of ancestors(from)) {
    const lists = VARIABLE_BLOCKS.flatMap((path) => select(block, ...path));
    const entries = lists.filter((list) => select(list, "name")[0]?.args[0]?.text === name);
    const found = [
      ...lists.flatMap((list) => list.children.filter((child) => child.name === name)),
      ...entries.flatMap((entry) => select(entry, "value")),
      ...select(block, "Parameters", name).flatMap((parameter) => parameterValues(parameter, defaults)),
      ...(block.parent?.parent || !block.parent ? [] : atDottedPath(block, name)),
    ];
    if (found.length > 0) return found;
  }
  return [];
}

const INTRINSIC = /^(Ref|Fn::\w+)$/;

function referenceTo(call: Directive): Word {
  return { ...call, text: call.name === "Ref" ? `\${${call.args[0]?.text}}` : "${}" };
}

/** `Fn::If` is parsed as its plain items, and one more directive for each branch that is a call. */
const isBranchOfValue = ({ name, children }: Directive): boolean =>
  name === "Fn::If" && children.every((call) => INTRINSIC.test(call.name));

/** CI variables, CloudFormation and ARM parameters, and Spring's placeholders. */
export function withYamlVariables(excerpt: Excerpt, root: Directive, defaults: Defaults): Settings {
  for (const directive of descendants(root)) {
    // The long forms `{Ref: Name}` and `[parameters('name')]` become `${name}`, like the short ones.
    const [only, other] = directive.children;
    if (only?.name === "Fn::FindInMap" && only.args.length > 0) {
      const keys = directive.children.flatMap((part): { start: number; text?: string }[] =>
        part.args.length > 0 ? part.args : [{ start: part.start }],
      );
      const text = mappingReference(keys.sort((a, b) => a.start - b.start).map((key) => key.text));
      [directive.args, directive.children] = [[{ ...only, text }], []];
    } else if (other && directive.children.every(isBranchOfValue)) {
      const [condition, ...branches] = directive.children;
      const references = branches.flatMap(({ children: [call] }) => (call ? referenceTo(call) : []));
      [directive.args, directive.children] = [[...(condition?.args.slice(1) ?? []), ...references], []];
    } else if (only && !other && INTRINSIC.test(only.name) && only.name !== "Fn::Base64") {
      const keepsValues = only.name === "Fn::Sub" || only.name === "Fn::If";
      directive.args = keepsValues ? only.args.slice(only.name === "Fn::If" ? 1 : 0) : [referenceTo(only)];
      directive.children = [];
    }
    // CloudFormation wraps each item of some lists as `{Value: …}`.
    if (only?.name === "Value" && !other && only.args.length > 0)
      [directive.args, directive.children] = [only.args, []];
    for (const word of directive.args)
      word.text = word.text.replace(/^\[(?:parameters|variables)\('(\w+)'\)\]$/, "${$1}");
  }
  return withVariables(excerpt, root, defaults, (name, from) => yamlDefinitions(name, from, defaults));
}
