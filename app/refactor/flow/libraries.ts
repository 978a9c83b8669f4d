// What a library can do with a value, by the kind of package that it is.
import type { Node } from "web-tree-sitter";
import { importsOf } from "../editing/imports";
import { writesInFile } from "../syntax/fields";
import { MEMBERS, NAMES, WRAPPERS } from "../syntax/node-types";
import { type Call, callOf, field, isBlank, parts, type Site } from "../syntax/nodes";
import { isLocal, isSelf } from "../syntax/scopes";
import { variableAt } from "../syntax/variables";
import type { Write } from "../syntax/writes";
import type { Workspace } from "../workspace";
import { keyAccess } from "./access";

/** Each is matched against an origin: `module.member`, or a name that needs no import. */
const KINDS = {
  /** Functions that neither read nor write anything outside their arguments. */
  pure: /^(itertools|collections|copy|textwrap|operator|math|re|string|statistics|heapq|html|shlex|unicodedata|base(58|62)|(u|or|simple)?json(?=\.dumps)|encoding\/(json|xml)(?=\.Marshal)|asyncio(?=\.(gather|wait_for|create_task|as_completed)$)|concurrent\.futures(?=\.as_completed$)|tqdm(?=(\.auto)?\.tqdm$)|urllib\.parse|strings|strconv|bytes|slices|maps|sort|regexp|math\/(big|bits)|unicode|(node:)?util(?=\.(format|inspect)$)|slugify|bs58|base(16|32|64)ct|data_encoding|(faster|const)_hex|hex(?=\.encode)|base64(?=\.(engine|prelude|encode))|base64-js|base64url|org\.apache\.commons\.codec\.binary|org\.bouncycastle\.util\.encoders|cn\.hutool\.core\.(codec|util\.(Hex|Str)Util)|java\.util\.(Arrays|Collections|Objects|List|Set|stream\.Stream)|org\.apache\.commons\.lang3?|com\.google\.common\.(base|primitives)|java\.math|Promise(?=\.all)|Object(?=\.freeze)|structuredClone|parseFloat|fmod|pow)(?![\w-])/,
  /** Makers of objects whose methods are pure. */
  calculator:
    /^(re\.compile|regexp\.(Must)?Compile|(java\.util\.regex\.)?Pattern\.compile|Reg[eE]xp?|QRegularExpression|random\.Random|math\/rand(\/v2)?\.New(Source|PCG)?|(java\.util\.)?Random|seedrandom|math\/big\.(NewInt|Int))$/,
  /** Maps, caches and locks that end with the process. */
  memory:
    /^(async-(lock|mutex)|(quick-|tiny-)?lru(-cache)?|(node|memory)-?cache|@isaacs\/ttlcache|expiry-map|cachetools|expiringdict|weakref|moka|dashmap|lru|I?MemoryCache|Q(Pixmap)?Cache|(android\.util\.|androidx\.collection\.)?LruCache|com\.github\.benmanes\.caffeine|Caffeine|CacheBuilder|com\.google\.common\.(cache|util\.concurrent\.Striped)|cn\.hutool\.cache|net\.jodah\.expiringmap)(\.|$)|^github\.com\/[\w-]+\/(go-cache|golang-set|xsync|concurrent-map|haxmap|golang-lru|ristretto|bigcache|freecache|ttlcache|otter|groupcache\/lru)\b/,
  graphics:
    /^(PIL|cairo|colorsys|pydenticon|jdenticon|identicon(\.js)?|canvas|pngjs|jimp|chroma-js|tinycolor2|image(\/(color|draw))?|java\.awt|android\.graphics|Graphics(2D)?|SK(Canvas|Paint|Bitmap)|DrawingContext|Q(Painter|Color|Brush|Pen))(\.|$)|^github\.com\/[\w-]+\/(gg|go-colorful|svgo|\w*identicon)\b/,
  collections: /^(lodash(-es)?|underscore|_)([./]|$)/,
};

type LibraryKind = keyof typeof KINDS;

const BUILT_IN = /^(structuredClone|parseFloat|fmod|pow|java|org|com|android)$/;
const MAX_DEPTH = 2;

/** A type's or a function's name, with the module that this file imports it from. */
function qualified(workspace: Workspace, file: string, path: string): string {
  const [first, ...rest] = path.replaceAll("::", ".").split(".");
  const imported = importsOf(workspace, file).find(({ local }) => local === first);
  // Without an import, `collections` or `image` is some variable. Rust names a crate without one.
  if (!imported && /^[a-z]/.test(first ?? "") && !BUILT_IN.test(first ?? "") && !file.endsWith(".rs")) return "";
  const name = imported?.name === "default" ? undefined : imported?.name;
  return [imported?.module.replaceAll("::", ".") ?? first, ...(name ? [name] : []), ...rest].join(".");
}

/** The first call or name of `a.b().c()`. */
function rootOf(node: Node): Node {
  const inner = callOf(node)?.receiver ?? (WRAPPERS.has(node.type) ? parts(node).at(-1) : undefined);
  return inner && (callOf(inner) || !callOf(node)) ? rootOf(inner) : node;
}

/** The type that a write declares, and whatever makes its value. */
export function originsOfWrite(workspace: Workspace, { file, holder, value, declares }: Write, depth = 0): string[] {
  const declaration = /declarator$/.test(holder.type) && !field(holder, "type") ? (holder.parent ?? holder) : holder;
  const type = declares ? /^[\s:*&]*(?:const )?([\w.:]+)/.exec(field(declaration, "type")?.text ?? "")?.[1] : undefined;
  const made = value && originOf(workspace, { file, node: value }, depth + 1);
  return [...(type ? [qualified(workspace, file, type)] : []), ...(made ?? [])];
}

/** Where an object comes from. Empty unless every write of its variable tells. */
function originOf(workspace: Workspace, { file, node }: Site, depth: number): string[] {
  const root = rootOf(node);
  const call = callOf(root);
  // What a cache gives back is no cache.
  if (call) return keyAccess(call.name) === "read" ? [] : calleeOrigin(workspace, file, call);
  const isVariable = NAMES.has(root.type) || (MEMBERS.has(root.type) && isSelf(parts(root)[0] ?? root));
  const variable = isVariable && depth <= MAX_DEPTH ? variableAt(workspace, { file, node: root }) : undefined;
  const origins = (variable ? writesInFile(workspace, variable, file) : [])
    .filter(({ value, declares }) => declares || !value || !isBlank(value))
    .map((write) => originsOfWrite(workspace, write, depth));
  return origins.every(({ length }) => length > 0) ? origins.flat() : [];
}

/** Whether the call is of a module's or a class's function, and no local's method. */
function isStatic(workspace: Workspace, file: string, { node, path }: Call): boolean {
  const first = node.descendantsOfType("identifier").find(({ text }) => path.split(/\W/)[0] === text);
  return (
    /^[\w$.:]+$/.test(path) && !/^(self|this)\./.test(path) && !(first && isLocal(workspace, { file, node: first }))
  );
}

export const isOfKind = (kind: LibraryKind, origins: string[]): boolean =>
  origins.some((origin) => KINDS[kind].test(origin));

/** The function that a call names, unless it is a local's method. */
export function calleeOrigin(workspace: Workspace, file: string, call: Call): string[] {
  // Go's type arguments are no part of the name.
  const path = file.endsWith(".go") ? call.path.replace(/\[.*/, "") : call.path;
  return isStatic(workspace, file, { ...call, path }) ? [qualified(workspace, file, path)] : [];
}

/** What made the object that a method is called on. */
export function receiverOrigin(workspace: Workspace, file: string, { receiver }: Call): string[] {
  return receiver ? originOf(workspace, { file, node: receiver }, 0) : [];
}
