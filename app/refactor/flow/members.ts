// Fields and methods are found by name. This narrows the matches by the class of the object that they are used on.
import path from "node:path";
import type { Node } from "web-tree-sitter";
import { importsOf } from "../editing/imports";
import { calleesOf, type Reference, referencesTo } from "../syntax/functions";
import { MEMBERS } from "../syntax/node-types";
import {
  type Call,
  callNamedBy,
  callOf,
  functionName,
  keyOf,
  lastName,
  occurrences,
  ownerOf,
  ownerType,
  parametersOf,
  parts,
  type Site,
} from "../syntax/nodes";
import { fieldNamed, writesInFile } from "../syntax/fields";
import { isLocal, isSelf } from "../syntax/scopes";
import { type Variable, variableAt } from "../syntax/variables";
import type { Workspace } from "../workspace";
import { declaredTypes, relativesOf } from "./classes";
import { classAround, isPackage, typeMadeBy, typeOf } from "./types";

const plain = (name: string): string =>
  name
    .replace(/^m_|^m(?=[A-Z])/, "")
    .replaceAll("_", "")
    .toLowerCase();

/** `cache` for a `MemoryCache`, or `oldParser` for a `Parser`. */
function isNamedAfter(object: Node, type: string): boolean {
  const [name, other] = [plain(lastName(object.text)), plain(type)];
  return name.length > 2 && other.length > 2 && (other.endsWith(name) || name.endsWith(other));
}

/** Whether an object is of the type: undefined where nothing shows it either way. */
function isOfType(workspace: Workspace, object: Site, type: string): boolean | undefined {
  const language = workspace.language(object.file) ?? "";
  const types = declaredTypes(workspace, language);
  const relatives = relativesOf(workspace, language, type);
  if (isPackage(workspace, object)) return false;
  if (object.node.type === "namespace_identifier") return relatives.has(object.node.text);
  const actual = typeOf(workspace, object);
  if (actual && relatives.has(actual)) return true;
  // A name that is not declared here may be an alias, except where types are declared and nominal.
  const isClosed = actual && (types.has(actual) ? !types.get(actual)?.isOpen : /^(java|csharp|go)$/.test(language));
  if (isClosed) return false;
  return [...relatives].some((name) => types.has(name) && isNamedAfter(object.node, name)) ? true : undefined;
}

/** Where this folder declares a class. */
export function classSite(workspace: Workspace, file: string, type: string | undefined): Site | undefined {
  const declared = declaredTypes(workspace, workspace.language(file) ?? "").get(type ?? "");
  const place = declared?.places.find((other) => other.file === file) ?? declared?.places[0];
  const node = place && workspace.syntax(place.file)?.namedDescendantForIndex(place.index, place.index + 1);
  return node && !declared?.isOpen ? { file: place.file, node } : undefined;
}

/** The object whose field a use is, or the class for a bare name or a struct literal's key. */
function isUseOn(workspace: Workspace, { file, node }: Site, type: string): boolean | undefined {
  const [object] = MEMBERS.has(node.type) ? parts(node) : [];
  if (object) return isOfType(workspace, { file, node: object }, type);
  const language = workspace.language(file) ?? "";
  const literal = /^(literal_element|field_initializer)$/.test(node.parent?.type ?? "")
    ? [node.parent?.parent?.parent, node.parent?.parent?.parent?.parent].find((other) =>
        /^(composite_literal|struct_expression)$/.test(other?.type ?? ""),
      )
    : undefined;
  const around = literal ? typeMadeBy(workspace, { file, node: literal }) : classAround(node);
  if (around && relativesOf(workspace, language, type).has(around)) return true;
  // An inner class sees its outer class's fields, and a pattern takes apart any object.
  const isOwn =
    literal ?? (/^(field_declaration|assignment|\w*field_definition)$/.test(node.parent?.type ?? "") || undefined);
  const isElsewhere = !workspace.text(file)?.includes(type) && !/pattern/.test(node.type);
  return around && (isOwn || isElsewhere) ? false : undefined;
}

function narrowReads(workspace: Workspace, home: Site, all: Variable, writes: Variable["writes"]): Variable["reads"] {
  const word = all.name.replace(/\W/g, "");
  const getter = new RegExp(`\\bget ${word}\\(|property\\s+def ${word}\\(`);
  const isShared =
    writes.length < all.writes.length ||
    workspace
      .filesMentioning(all.name, workspace.language(home.file) ?? "")
      .some((file) => file !== home.file && getter.test(workspace.text(file) ?? ""));
  return all.reads.flatMap((read) => {
    const isOurs = isUseOn(workspace, read, home.node.text);
    // Another class has a field of this name, and this file shows no sign of ours.
    if (isOurs === false || (isOurs === undefined && read.guessed && isShared)) return [];
    return [{ ...read, guessed: isOurs ? false : read.guessed || isShared }];
  });
}

/** Most callers want only the writes, or neither. */
function narrowField(workspace: Workspace, home: Site, name: string): Variable {
  const all = fieldNamed(workspace, home, name);
  let reads: Variable["reads"] | undefined;
  let writes: Variable["writes"] | undefined;
  return {
    name,
    kind: "field",
    get reads() {
      return (reads ??= narrowReads(workspace, home, all, this.writes));
    },
    get writes() {
      return (writes ??= all.writes.filter((write) => isUseOn(workspace, write, home.node.text) !== false));
    },
  };
}

/** The class in this folder that a field, or `object.field`, belongs to. */
export function classOfField(workspace: Workspace, { file, node }: Site): Site | undefined {
  const [object] = MEMBERS.has(node.type) ? parts(node) : [];
  return classSite(workspace, file, object ? typeOf(workspace, { file, node: object }) : classAround(node));
}

/** A field of the class whose name is at `home`. */
export function fieldOf(workspace: Workspace, home: Site, name: string): Variable {
  return workspace.memo(`field of ${keyOf(home)} ${name}`, () => narrowField(workspace, home, name));
}

/** The reads of a field that do not spell its name as code: Python's `getattr`, and the getter that Lombok makes. */
export function indirectReads(workspace: Workspace, site: Site, name: string): Variable["reads"] {
  if (site.file.endsWith(".py")) {
    const asked = (workspace.text(site.file) ?? "").matchAll(new RegExp(`\\bgetattr\\([\\w.]+, ["']${name}["']`, "g"));
    return [...asked].flatMap(({ index }) => {
      const node = workspace.syntax(site.file)?.namedDescendantForIndex(index, index + 1)?.parent;
      return node ? [{ file: site.file, node }] : [];
    });
  }
  const type = site.file.endsWith(".java") ? classOfField(workspace, site) : undefined;
  if (!type || !/@(Data|Getter|Value)\b/.test(type.node.parent?.text ?? "")) return [];
  const getter = `get${name.charAt(0).toUpperCase()}${name.slice(1)}`;
  return workspace.filesMentioning(getter, "java").flatMap((file) =>
    occurrences(workspace, file, getter).flatMap((node) => {
      const call = callNamedBy(node);
      const isOurs = call?.receiver && isOfType(workspace, { file, node: call.receiver }, type.node.text);
      return call && isOurs !== false ? [{ file, node: call.node, guessed: !isOurs }] : [];
    }),
  );
}

/** The variable that a name stands for. A field keeps only the uses that may be on its own class. */
export function holderAt(workspace: Workspace, site: Site): Variable | undefined {
  const variable = variableAt(workspace, site);
  if (variable?.kind !== "field") return variable;
  // A bare name may be the field of an outer class.
  const declaration = MEMBERS.has(site.node.type)
    ? undefined
    : writesInFile(workspace, variable, site.file).filter(({ declares }) => declares);
  const isInherited = declaration?.every(({ node }) => classAround(node) !== classAround(site.node));
  const home = classOfField(workspace, (isInherited && declaration?.[0]) || site);
  return home ? fieldOf(workspace, home, variable.name) : variable;
}

function isMethodOf(
  workspace: Workspace,
  file: string,
  object: Node | undefined,
  definition: Site,
): boolean | undefined {
  const type = ownerType(definition.node);
  const name = functionName(definition.node)?.text ?? "";
  // Constructors are called on a package, and C#'s extension methods on any type.
  const isSpecial =
    name === type || /^(__init__|constructor)$/.test(name) || /^[^{]*\(this /.test(definition.node.text);
  if (!object || isSpecial) return undefined;
  if (type) return classSite(workspace, definition.file, type) && isOfType(workspace, { file, node: object }, type);
  // A Python function outside any class is reached through its module, and is no object's method.
  return file.endsWith(".py") && (isSelf(object) || isLocal(workspace, { file, node: object })) ? false : undefined;
}

/**
 * Whether only its name ties a method to this object: the file shows neither the class, nor a relative, nor its module.
 * Even if no other class here has such a method, a library's class may.
 */
export function isLinkedByName(
  workspace: Workspace,
  file: string,
  object: Node | undefined,
  definition: Site,
): boolean {
  const type = ownerType(definition.node);
  if (!object || !type || isSelf(object) || isMethodOf(workspace, file, object, definition)) return false;
  if (isNamedFor(workspace, file, object, definition)) return false;
  if (/^(__init__|constructor)$/.test(functionName(definition.node)?.text ?? "")) return false;
  const text = workspace.text(file) ?? "";
  const { name, dir } = path.parse(definition.file);
  const isImported = importsOf(workspace, file).some(({ module }) =>
    [name, ...(file.endsWith(".go") ? [path.basename(dir)] : [])].includes(
      lastName(module.replace(/\.([jt]s|h|hpp)\W?$/, "")),
    ),
  );
  const isExtension = parametersOf(definition.node)[0]?.parent?.text.startsWith("this ");
  const relatives = relativesOf(workspace, workspace.language(file) ?? "", type);
  return !isImported && !isExtension && ![...relatives].some((relative) => text.includes(relative));
}

/** Go has no default arguments, so `file.Sum()` is no call of `Sum(text)`. */
function lacksArguments(call: Call | undefined, { file, node }: Site): boolean {
  const isRequired = (parameter: Node): boolean => !/variadic/.test(`${parameter.type} ${parameter.parent?.type}`);
  return file.endsWith(".go") && call?.args.length === 0 && parametersOf(node).some(isRequired);
}

/** A C++ method cannot be called from a file that does not name its class, if it is private or the class is in no header. */
function isOutOfReach(workspace: Workspace, file: string, definition: Site): boolean {
  const type = workspace.language(definition.file) === "cpp" ? ownerType(definition.node) : undefined;
  if (!type || file === definition.file || workspace.text(file)?.includes(type)) return false;
  const declared = declaredTypes(workspace, "cpp").get(type);
  const home = declared?.places.length === 1 ? classSite(workspace, definition.file, type) : undefined;
  const body = home?.node.parent?.text ?? "";
  const name = (functionName(definition.node)?.text ?? "").replace(/\W/g, "\\$&");
  const mentions = [...body.matchAll(new RegExp(`.*\\b${name}\\s*\\(.*`, "g"))];
  if (!home || mentions.length === 0 || /\bfriend\b/.test(body)) return false;
  // A virtual method is called through its base class, which may be declared here without the keyword on this one.
  const isInherited = [...relativesOf(workspace, "cpp", type)].some(
    (other) => other !== type && classSite(workspace, file, other)?.node.parent?.text.includes(name),
  );
  if (isInherited || mentions.some(([line]) => /\b(virtual|override|final)\b/.test(line))) return false;
  const isPrivate = ({ index }: RegExpExecArray): boolean =>
    body
      .slice(0, index)
      .match(/\b(public|protected|private|signals|slots|Q_SLOTS|Q_SIGNALS)\s*:/g)
      ?.at(-1)
      ?.startsWith("private") ?? false;
  return /\.(cc|cpp|cxx)$/.test(home.file) || mentions.every(isPrivate);
}

/** Whether the call is shown to be of another class's method of the same name. */
function meansAnother(workspace: Workspace, { file, call }: Reference, definition: Site): boolean {
  if (!call || !isLinkedByName(workspace, file, call.receiver, definition)) return false;
  const callees = calledBy(workspace, file, call);
  return (
    callees.some((callee) => ownerType(callee.node) && !isLinkedByName(workspace, file, call.receiver, callee)) &&
    !callees.some((callee) => keyOf(callee) === keyOf(definition))
  );
}

/** In `clip.load()`, `clip` is the module that defines `load`, even if that has a function `clip` too. */
function isItsModule(workspace: Workspace, { file, node }: Reference, definition: Site): boolean {
  if (file === definition.file || path.basename(definition.file) !== `${node.text}.py`) return false;
  const [object, member] = node.parent?.type === "attribute" ? parts(node.parent) : [];
  return object?.id === node.id && Boolean(workspace.text(definition.file)?.includes(`\ndef ${member?.text}(`));
}

/** The mentions of a function, without those on an object of another class. */
export function callersOf(workspace: Workspace, definition: Site): Reference[] {
  return workspace.memo(`callers ${keyOf(definition)}`, () =>
    referencesTo(workspace, definition).flatMap((reference) => {
      const isOurs = isMethodOf(workspace, reference.file, ownerOf(reference.node), definition);
      return isOurs === false ||
        isItsModule(workspace, reference, definition) ||
        lacksArguments(reference.call, definition) ||
        isOutOfReach(workspace, reference.file, definition) ||
        (!isOurs && meansAnother(workspace, reference, definition))
        ? []
        : [{ ...reference, guessed: reference.guessed && !isOurs }];
    }),
  );
}

/** `albums` for an `AlbumsTable`, or for a class that one is related to. */
function isNamedFor(workspace: Workspace, file: string, object: Node, { node }: Site): boolean {
  const name = plain(lastName(object.text));
  const relatives = relativesOf(workspace, workspace.language(file) ?? "", ownerType(node) ?? "");
  const isOwn = (type: string): boolean => plain(type).startsWith(name);
  return !isSelf(object) && !callOf(object) && name.length > 3 && [...relatives].some(isOwn);
}

/** The functions that a call may run, without the methods of other classes. */
export function calledBy(workspace: Workspace, file: string, call: Call): Site[] {
  // `folder.resolve(name)` is the platform's, unless the object is known to be of a class in this folder.
  const isPathMethod = call.name === "resolve" && call.receiver !== undefined;
  const named = calleesOf(workspace, file, call).filter(
    (definition) => isMethodOf(workspace, file, call.receiver, definition) ?? !isPathMethod,
  );
  const { receiver } = call;
  // Any class may stand behind a parameter, or behind one of Go's interfaces.
  const isOpen = (node: Node): boolean =>
    file.endsWith(".go") ||
    (isLocal(workspace, { file, node }) &&
      Boolean(variableAt(workspace, { file, node })?.writes.some(({ parameter }) => parameter)));
  if (!receiver || named.length < 2 || isOpen(receiver)) return named;
  // Of several classes, an object is of the one that it is named for, or else of one that this file knows.
  const typed = named.filter((definition) => isNamedFor(workspace, file, receiver, definition));
  const shown = named.filter((definition) => !isLinkedByName(workspace, file, receiver, definition));
  return [typed, shown].find((some) => some.some(({ node }) => ownerType(node))) ?? named;
}
