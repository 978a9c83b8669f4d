// Into a function of this folder, and out of it.
import type { Node } from "web-tree-sitter";
import { importsOf } from "../editing/imports";
import { isInMarkup } from "../syntax/components";
import type { Reference } from "../syntax/functions";
import { CLASSES, FUNCTIONS, STRINGS } from "../syntax/node-types";
import {
  ancestor,
  field,
  functionName,
  keyOf,
  ownerOf,
  ownerType,
  parametersOf,
  parts,
  type Site,
  statementOf,
  words,
} from "../syntax/nodes";
import { ITEM } from "../syntax/roles";
import type { Workspace } from "../workspace";
import { returnThroughCallback } from "./callbacks";
import { endsAsColour } from "./colours";
import { endAsEtag } from "./etags";
import { assign } from "./holders";
import { callersOf, isLinkedByName } from "./members";
import { isOfSavedType } from "./storage";
import { BY_FRAMEWORK, DEBUG_TEXT_NOTE, quoted } from "./ends";
import { type Flow, isAboutCache, withStep, withLabel } from "./flow";
import type { Trace } from "./trace";

const NO_CALLER = "whose callers were not found";
const HANDLER =
  /@[\w.]*(route|get|post|put|api|task|command|filter|tag|mapping|bean)|\[(Http|Route)|#\[(get|post|tauri|wasm|pyfunction|no_mangle)/i;
/** With words of its own, such a method's text is for people. */
const IMPLICIT = /^(__str__|[tT]oString|String|toJSON|Marshal(JSON|Text))$/;
const DESCRIBES = /\b(stats|statistics|metrics|(debug|cache) (info|status))$/;
const SPREADS = new Set(["list_splat", "dictionary_splat", "spread_element"]);
const MEMOISES = /^@((functools\.)?(lru_)?cache|alru_cache|st\.cache(_data|_resource)?)(\(|$)/;
const HANDLERS = new Set(["catch_clause", "except_clause"]);
const TEMPLATE = /\.(html?|j2|jinja2?|tmpl|tpl|gohtml|ejs|hbs|pug|vue|svelte|cshtml|razor|jsp|ftl|xaml)$/;

const isRest = ({ type, parent, previousSibling }: Node): boolean =>
  previousSibling?.previousSibling?.type === "params" ||
  /splat|rest|spread|variadic/.test(`${parent?.type} ${parent?.parent?.type} ${type}`);

/** Whether a function has a parameter for this argument. */
export function takes(definition: Node, index: number, label?: string): boolean {
  const parameters = parametersOf(definition);
  return parameters.some((node, at) => isRest(node) || (label ? node.text === label : at === index));
}

/** Binds the value to a parameter of a function in this folder. */
export function enter(trace: Trace, flow: Flow, definition: Site, index: number, label?: string): void {
  const parameters = parametersOf(definition.node);
  const parameter = label ? parameters.find(({ text }) => text === label) : parameters[index];
  const isByKeyword = label !== undefined || flow.node.type === "dictionary_splat";
  // Python gathers positional arguments and named ones apart.
  const rest = parameters.findLast(
    (node) => isRest(node) && (isByKeyword || node.parent?.type !== "dictionary_splat_pattern"),
  );
  const inside = { ...flow, file: definition.file };
  const head = definition.node.previousNamedSibling;
  if (head?.type === "decorator" && MEMOISES.test(head.text) && flow.slots.length === 0)
    trace.end(flow, "memory", "tells the calls of a memoised function apart", { access: "both" });
  if (!label && flow.slots[0] === ITEM && SPREADS.has(flow.node.type)) {
    // Any element may be the value, so any parameter from here on may get it.
    for (const other of parameters.slice(isByKeyword ? 0 : index))
      assign(trace, isRest(other) ? inside : { ...inside, slots: flow.slots.slice(1) }, [other], definition.node);
    return;
  }
  if (
    parameter &&
    parameter.previousSibling?.previousSibling?.type !== "params" &&
    !/splat|rest|spread|variadic/.test(parameter.parent?.type ?? "")
  ) {
    assign(trace, inside, [parameter], definition.node);
  } else if (rest) {
    assign(trace, { ...inside, slots: [label ? `.${label}` : ITEM, ...flow.slots] }, [rest], definition.node);
  } else if (functionName(definition.node)) {
    trace.end(
      flow,
      "unknown",
      `is passed to ${quoted(functionName(definition.node)?.text ?? "")} in a way that cannot be followed`,
    );
  }
}

export const templatesOf = (workspace: Workspace): string[] =>
  workspace.memo("templates", () => workspace.paths.filter((path) => TEMPLATE.test(path)));

function calledFromOutside(trace: Trace, { file, node }: Site, name: string): string | undefined {
  const { workspace } = trace;
  const head = node.parent?.type === "decorated_definition" ? node.parent : node;
  const marks =
    head.text.slice(0, (field(node, "body") ?? node).startIndex - head.startIndex) +
    (node.previousNamedSibling?.type === "attribute_item" ? node.previousNamedSibling.text : "");
  if (HANDLER.test(marks.replace(/\bdef [\s\S]*/, ""))) return BY_FRAMEWORK;
  const hasWords = ({ text }: Node): boolean =>
    /[A-Za-z]{3}/.test(text.replace(/\{[^}]*\}|^.(hex|md5|sha1|utf-?8).$/gi, ""));
  if (IMPLICIT.test(name) && !node.descendantsOfType([...STRINGS]).some(hasWords))
    return "which the language calls to write the object out";
  const isGetter = node.type === "property_declaration" || (file.endsWith(".java") && /^get[A-Z]/.test(name));
  if (
    isGetter &&
    /\bpublic\b/.test(marks) &&
    parametersOf(node).length === 0 &&
    !/JsonIgnore|NotMapped|Transient/.test(marks)
  )
    if (isOfSavedType(workspace, [{ file, holder: node }])) return "which is read when its object is saved or sent";
  if (isInMarkup(workspace, file, name)) return "which the component's markup uses";
  // A template reads a method as a field, but has to call a module's function.
  const isPlainFunction = file.endsWith(".py") && !ownerType(node) && head === node;
  const template =
    name.length > 5 &&
    templatesOf(workspace).find((path) =>
      new RegExp(`[.| ]${name.replace(/\W/g, "\\$&")}\\b *${isPlainFunction ? "\\(" : "[(}|]"}`).test(
        workspace.text(path) ?? "",
      ),
    );
  return template && template !== file ? `which ${template} uses` : undefined;
}

/** In the file that defines `speak`, `settings.speak` is a field of the imported settings. */
function isImportsField(workspace: Workspace, { file, node, call }: Reference, definition: Site): boolean {
  const owner = call || file !== definition.file || ownerType(definition.node) ? undefined : ownerOf(node);
  return owner !== undefined && importsOf(workspace, file).some(({ local }) => local === owner.text);
}

/** Follows a returned value to the caller that it came from, or else to every caller. */
export function leave(trace: Trace, flow: Flow, definition: Node): void {
  const site = { file: flow.file, node: definition };
  const name = functionName(definition)?.text;
  if (!name) return returnThroughCallback(trace, { ...flow, node: definition });
  if (endsAsColour(trace, flow, name)) return;
  const outer = name === "name" ? statementOf(definition) : undefined;
  if (outer && /\b(splitChunks|cacheGroups)\b/.test(outer.text.slice(0, definition.startIndex - outer.startIndex)))
    return trace.end(flow, "version", "names a chunk, which the bundler both writes and links to");
  if (name === "__repr__") return trace.end(flow, "log", DEBUG_TEXT_NOTE);
  if (/^(__hash__|hashCode|GetHashCode)$/.test(name))
    return trace.end(flow, "memory", "is an object's hash code in memory", { access: "both" });
  trace.functions.set(keyOf(site), { ...site, flow });
  const named = withLabel(flow, name);
  const caller = flow.stack.at(-1);
  if (caller)
    return trace.move(named, caller.node, { file: caller.file, stack: flow.stack.slice(0, -1), muted: false });

  for (const statement of definition.descendantsOfType("return_statement")) {
    const value = parts(statement)[0];
    // What a helper gives when the algorithm is missing is nobody's digest.
    if (
      ancestor(statement, FUNCTIONS)?.id === definition.id &&
      !ancestor(statement, HANDLERS) &&
      !/^(""|nil|Err\()/.test(value?.text ?? "")
    )
      trace.rival(flow.file, value, flow.slots);
  }
  const mentions = callersOf(trace.workspace, site);
  const references = mentions.filter((mention) => !isImportsField(trace.workspace, mention, site));
  if (references.length < mentions.length)
    trace.end({ ...named, guessed: true }, "returned", `is returned by ${quoted(name)}, which is also a field's name`);
  const outside =
    calledFromOutside(trace, site, name) ??
    (references.some(({ file, guessed }) => !guessed && !trace.isTest(file)) ? undefined : NO_CALLER);
  const isUnused =
    outside === NO_CALLER &&
    (references.length === 0
      ? /md5|sha1/i.test(name)
      : references.every(({ file }) => trace.isTest(file)) && !/^(get|to|is)/i.test(name)) &&
    parametersOf(definition).length > 0;
  // Jest, Metro, Glide, Spring and Django REST framework ask a plug-in for its cache key.
  const isHook =
    /^get_?cache_?key$/i.test(name) &&
    ((/^(method_definition|arrow_function|function_expression)$/.test(definition.type) &&
      definition.parent?.type !== "variable_declarator") ||
      /@Override/.test(definition.text) ||
      Boolean(ownerType(definition) && field(ancestor(definition, CLASSES) ?? definition, "superclasses")));
  // Memoisers and data loaders take the function as an option.
  const isOption = /^cache_?key(fn|func(tion)?)?$/i.test(name) && definition.parent?.type === "pair";
  const isKeyGenerator =
    name === "generate" && /^[^{]*\bKeyGenerator\b/.test(ancestor(definition, CLASSES)?.text ?? "");
  // Tornado asks a handler for its ETag.
  if (outside && name === "compute_etag" && parametersOf(definition).length === 0) endAsEtag(trace, named);
  else if (outside && (isHook || isOption || isKeyGenerator))
    trace.end(named, "cache", "is the cache key that a framework asks for", { access: "both" });
  else if (outside && flow.wasKey && flow.slots.length > 0 && DESCRIBES.test(words(name)) && isAboutCache(flow))
    trace.end(named, "log", "is listed in a cache's statistics");
  // ComfyUI runs a node again when this differs from the last time.
  else if (outside && name === "IS_CHANGED" && ownerType(definition))
    trace.end(named, "memory", "tells a framework whether an input has changed", { access: "both" });
  else if (outside === NO_CALLER && flow.isCut && flow.slots.length === 0 && /\bcache key$/.test(words(name)))
    trace.end(named, "cache", "is a cache key, cut to a length that does not change", { access: "both" });
  else if (outside)
    trace.end(named, "returned", `is returned by ${quoted(name)}, ${outside}`, {
      isUnused,
      name,
      how: outside === NO_CALLER ? "unclaimed" : undefined,
    });
  const isProperty =
    definition.type === "property_declaration" ||
    /^(@\w*\.?\w*property|(static )?get )/.test(
      (definition.parent?.type === "decorated_definition" ? definition.parent : definition).text,
    );
  const isGenerator =
    /\byield\b/.test(definition.text) && !/contextmanager/.test(definition.parent?.text.slice(0, 60) ?? "");
  for (const reference of references) {
    const { file, node, call } = reference;
    const slots = isGenerator ? [ITEM, ...flow.slots] : flow.slots;
    const next = {
      ...withStep(named, { kind: "returned", name }, reference),
      file,
      node,
      slots,
      guessed: flow.guessed || reference.guessed,
      namesake: flow.namesake ?? (isLinkedByName(trace.workspace, file, ownerOf(node), site) ? name : undefined),
    };
    if (call || isProperty || node.nextSibling?.type === "token_tree")
      trace.move({ ...next, node: flow.node }, call?.node ?? node);
    // `other.key` with no call is some object's field, unless more than the name says that it is this method.
    else if (!reference.guessed || !ownerOf(node)) returnThroughCallback(trace, next);
  }
}
