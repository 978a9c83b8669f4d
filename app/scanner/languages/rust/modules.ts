import type { FileTree } from "~/scanner/engine/facts/adapter";
import type { FactsBuilder } from "~/scanner/engine/facts/builder";
import { enclosing, UNKNOWN, type Expression, type Span } from "~/scanner/engine/facts/model";
import { baseName, folderOf } from "~/scanner/engine/file-tree";
import { lexicalBinding } from "~/scanner/engine/resolver/names";
import type { Syntax } from "~/scanner/engine/syntax";

const join = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);
const ownsFolder = (path: string): boolean => /(^|\/)(mod|lib|main|(bin|tests|examples|benches)\/\w+)\.rs$/.test(path);

function firstOf(paths: string[], tree: FileTree): string[] | undefined {
  const found = paths.find((path) => tree.has(path));
  return found ? [found] : undefined;
}

const rootsIn = (folder: string): string[] => [join(folder, "lib.rs"), join(folder, "main.rs")];

function crateRoot(from: string, tree: FileTree): string[] {
  if (/(^|\/)(lib|main)\.rs$/.test(from)) return [from];
  for (let folder = folderOf(from); ; folder = folderOf(folder)) {
    const root = firstOf(rootsIn(folder), tree);
    if (root || !folder) return root ?? [from];
  }
}

const workspaces = new WeakMap<FileTree, Map<string, string>>();

function workspaceCrates(tree: FileTree): Map<string, string> {
  const crates =
    workspaces.get(tree) ??
    new Map(
      tree.named("Cargo.toml").flatMap((manifest): [string, string][] => {
        const name = /^\[package\][^[]*?^name\s*=\s*"([\w-]+)"/m.exec(tree.text(manifest) ?? "")?.[1];
        const isCopy = /(^|\/)(vendor|third[_-]party)\//.test(manifest);
        return name && !isCopy ? [[name.replaceAll("-", "_"), join(folderOf(manifest), "src/lib.rs")]] : [];
      }),
    );
  workspaces.set(tree, crates);
  return crates;
}

/** `./name` is a child module, `./` the crate's root and `..` the parent. Anything else is a crate. */
export function locate(specifier: string, from: string, tree: FileTree): string[] | undefined {
  const own = ownsFolder(from) ? folderOf(from) : from.slice(0, -".rs".length);
  if (specifier === "./") return crateRoot(from, tree);
  if (specifier === "..") {
    const parent = baseName(from) === "mod.rs" ? folderOf(folderOf(from)) : folderOf(from);
    return firstOf([join(parent, "mod.rs"), `${parent}.rs`, ...rootsIn(parent)], tree);
  }
  if (!specifier.startsWith("./")) return firstOf([workspaceCrates(tree).get(specifier) ?? ""], tree);
  const child = join(own, specifier.slice(2));
  return firstOf([`${child}.rs`, `${child}/mod.rs`], tree);
}

/** Modules and values do not share names, so `let rsa = rsa::…` works. A module is also bound under this key. */
const moduleKey = (name: string): string => `${name}::`;

export function bindItem(name: string, value: Expression, facts: FactsBuilder): undefined {
  if (/^[a-z]/.test(name)) facts.alias(moduleKey(name), value);
  return facts.alias(name, value);
}

/** The first segment of a path. */
export function pathHead(at: Span, name: string, facts: FactsBuilder): Expression {
  const module = enclosing(facts.scope, "namespace", "file") ?? facts.file.root;
  const owner = name === "Self" ? enclosing(facts.scope, "class") : undefined;
  if (owner) return { kind: "definition", scope: owner };
  if (name === "crate" || name === "$crate") return facts.module("./");
  if (name === "self") return { kind: "definition", scope: module };
  if (name === "super") {
    const parent = enclosing(module.parent, "namespace", "file");
    return parent ? { kind: "definition", scope: parent } : facts.module("..");
  }
  if (!/^[a-z]/.test(name)) return facts.name(at, name);
  const bound = lexicalBinding({ name: moduleKey(name), scope: facts.scope });
  return bound ? facts.name(at, moduleKey(name)) : facts.module(name);
}

/** Crates that others pass on under the same name, whoever does it. */
const PASSED_ON = /^(rand_core|rustls|ssh_key|native_tls|cookie)$/;
/** These names are also modules of ring and openssl, so only some owners count. */
const PRIMITIVES_PASSED_ON = /^(rsa|aes_gcm|aes_gcm_siv|aes_siv|hkdf|pbkdf2|k256|p256)\.(sha1|sha2|aes|hmac)$/;

function startsInCrate(path: Expression): boolean {
  return path.kind === "member"
    ? startsInCrate(path.object)
    : path.kind === "module" && !path.specifier.startsWith(".");
}

/** The next segment of a path. `tokio_rustls::rustls::…` and `rsa::sha2::…` continue in the crate that is passed on. */
export function pathMember(at: Span, owner: Expression, name: string, facts: FactsBuilder): Expression {
  if (name === "OsRng") return facts.member(at, facts.module("rand_core"), name);
  const isCrate =
    (PASSED_ON.test(name) && startsInCrate(owner)) ||
    (owner.kind === "module" && PRIMITIVES_PASSED_ON.test(`${owner.specifier}.${name}`));
  return isCrate ? facts.module(name) : facts.member(at, owner, name);
}

function lowerPath(at: Span, [head, ...rest]: string[], facts: FactsBuilder): Expression {
  if (!head) return UNKNOWN;
  return rest.reduce(
    (owner, name) => {
      return name === "super" && owner.kind === "module" ? facts.module("./") : pathMember(at, owner, name, facts);
    },
    pathHead(at, head, facts),
  );
}

const segments = (node: Syntax | undefined): string[] => node?.text.split(/\s*::\s*/).filter(Boolean) ?? [];

/** Binds what one `use` tree names. */
export function lowerUse(node: Syntax | undefined, facts: FactsBuilder, prefix: string[] = []): undefined {
  if (!node) return undefined;
  if (node.type === "scoped_use_list")
    return lowerUse(node.field("list"), facts, [...prefix, ...segments(node.field("path"))]);
  if (node.type === "use_list") return void node.children.forEach((child) => lowerUse(child, facts, prefix));
  if (node.type === "use_wildcard")
    return facts.wildcard(lowerPath(node, [...prefix, ...segments(node.children[0])], facts));

  const written = segments(node.type === "use_as_clause" ? node.field("path") : node);
  const path = [...prefix, ...written].filter((segment, index) => segment !== "self" || index === 0);
  const name = node.field("alias")?.text ?? path.at(-1) ?? "";
  const value = lowerPath(node, path, facts);
  // After `use scrypt::scrypt`, the path `scrypt::…` still starts at the crate.
  return name === path[0] ? facts.alias(name, value) : bindItem(name, value, facts);
}
