import type { Node } from "web-tree-sitter";
import type { Finding } from "~/contracts/finding";
import { importsOf } from "~/refactor/editing/imports";
import { quoted } from "~/refactor/flow/ends";
import { calleesOf } from "~/refactor/syntax/functions";
import { IMPORTS, MEMBERS, NAMES, STRINGS } from "~/refactor/syntax/node-types";
import { ancestor, callNamedBy, callOf, contains, ownerOf, type Site, valueOf } from "~/refactor/syntax/nodes";
import { literalText, roleOf } from "~/refactor/syntax/roles";
import { isLocal } from "~/refactor/syntax/scopes";
import { variableAt } from "~/refactor/syntax/variables";
import { Declined, type Draft } from "./draft";
import { swapInHutool } from "./hutool";
import { importOf, requireFree } from "./imported";
import { swapObjectHash, swapSinglePurposePackage } from "./packages";
import { swapMd5Crate } from "./md5-crate";
import { swapInRust } from "./rust";
import { swapInSpring } from "./spring";
import { CHOOSERS, HAS_SHA256, isNameOf, respelled } from "./spellings";

const TOKENS = [...NAMES, ...STRINGS, "namespace_identifier"];

const KNOWN_BY_NAME = /^(named-\w+|unlisted|spelled)[\w-]*\//;
const DJANGO = /^django\.utils\.(crypto|hashcompat)$/;

type Swap = (draft: Draft, site: Site, replacement: string) => void;

/** The first name of `a.b.name`. */
function rootOf(name: Node): Node {
  let root = ownerOf(name) ?? name;
  while (root.firstNamedChild) root = root.firstNamedChild;
  return root;
}

const swapInScript: Swap = (draft, site, replacement) => {
  const { file, node } = site;
  const imported = importOf(draft, site);
  if (!imported) {
    if (!ownerOf(node)) throw new Declined(`\`${node.text}\` is not imported in a way that can be changed`, site);
    const module = importOf(draft, { file, node: rootOf(node) })?.module;
    if (module && !module.startsWith(".") && !HAS_SHA256.test(module))
      throw new Declined(`${module} is not known to have SHA-256`, site);
    return draft.replace(site, replacement);
  }
  const module = imported.module
    .replace(/(?<=\/(hmac-)?)(md5|sha1)(?=(\.js)?$)/, "sha256")
    .replace(/(?<=hashes\/)legacy/, "sha2")
    .replace(DJANGO, "hashlib");
  if (!HAS_SHA256.test(module)) throw new Declined(`${imported.module} is not known to have SHA-256`, site);
  requireFree(draft, site, replacement, module);
  draft.imports.push(
    imported.name ? { file, module, name: replacement } : { file, module, name: "default", alias: replacement },
  );
  draft.replace(site, replacement);
};

const swapInJava: Swap = (draft, site, replacement) => {
  const imported = importOf(draft, site);
  const owner = ownerOf(site.node)?.text ?? imported?.module ?? "";
  if (replacement === "SHA_256" && !owner.includes("MessageDigestAlgorithms"))
    throw new Declined(`The recipe does not know SHA-256's counterpart of ${quoted(site.node.text)}`, site);
  if (imported) {
    const prefix = imported.statement.text.includes("static") ? "static " : "";
    draft.imports.push({ file: site.file, module: prefix + imported.module.replace(/\w+$/, replacement) });
  }
  draft.replace(site, replacement);
};

const swapInGo: Swap = (draft, site, replacement) => {
  const { file, node } = site;
  const member = node.nextNamedSibling;
  const linked = importsOf(draft.workspace, file).filter(({ module }) => module === "crypto/sha256");
  const present = linked.find(({ local }) => local);
  if (replacement === "SHA256") {
    const owner = ownerOf(node);
    if (!owner || importOf(draft, { file, node: owner })?.module !== "crypto")
      throw new Declined("This is not Go's own list of hashes", site);
    // `crypto.SHA256.New` panics unless the program links that package.
    if (linked.length === 0) draft.imports.push({ file, module: "crypto/sha256", alias: "_" });
    return draft.replace(site, replacement);
  }
  if (!member || importOf(draft, site)?.module !== `crypto/${draft.hash}`)
    throw new Declined("This is not Go's own hash package", site);
  if (!present) requireFree(draft, site, "sha256", "crypto/sha256");
  if (!present) draft.imports.push({ file, module: "crypto/sha256" });
  draft.replace(site, present?.local ?? "sha256");
  if (member.text === "Sum") draft.replace({ file, node: member }, "Sum256");
};

const swapInC: Swap = (draft, site, replacement) => {
  const { workspace } = draft;
  if (replacement.startsWith("SHA256")) {
    const call = callNamedBy(site.node);
    const isOpenSsl =
      workspace.filesMentioning("openssl/", "c").length > 0 &&
      !/CryptoPP|cryptopp/.test(workspace.text(site.file) ?? "");
    if (!isOpenSsl || (call && calleesOf(workspace, site.file, call).length > 0)) {
      throw new Declined(`\`${site.node.text}\` is not OpenSSL's, so there may be no SHA-256 beside it`, site);
    }
    draft.imports.push({ file: site.file, module: "<openssl/sha.h>" });
  }
  draft.replace(site, replacement);
};

const swapInCsharp: Swap = (draft, site, replacement) => {
  const creation = ancestor(site.node, new Set(["object_creation_expression"]));
  const type = creation?.childForFieldName("type");
  // SHA256 is abstract, and its `…Managed` and `…Provider` classes are obsolete.
  if (replacement === "SHA256" && creation && type && contains(type, site.node)) {
    return draft.replace({ file: site.file, node: creation }, `${type.text.replace(/\w+$/, "SHA256")}.Create()`);
  }
  if (replacement === "SHA256" && /= *new\(\)/.test(site.node.parent?.text ?? ""))
    throw new Declined("SHA256 cannot be made with `new()`", site);
  draft.replace(site, replacement);
};

const SWAPS: Record<string, Swap> = {
  c: swapInC,
  cpp: swapInC,
  csharp: swapInCsharp,
  go: swapInGo,
  java: swapInJava,
  javascript: swapInScript,
  python: swapInScript,
  rust: swapInRust,
  typescript: swapInScript,
};

/** Changes one name or string if it spells the old algorithm, and says whether it did. */
export function swapToken(draft: Draft, site: Site, tables = CHOOSERS): boolean {
  const { node, file } = site;
  const language = draft.workspace.language(file) ?? "";
  const text = literalText(node);
  if (text !== undefined) {
    const spelling = tables === CHOOSERS ? respelled(draft.hash, text, language) : undefined;
    if (spelling) draft.replace(site, node.text.replace(text, spelling));
    return spelling !== undefined;
  }
  const imported = importOf(draft, site);
  const name = imported?.alias
    ? (imported.name ?? /(?:^|[/-])(md5|sha1)(\.js)?$/.exec(imported.module)?.[1] ?? node.text)
    : node.text;
  const table = tables[language] ?? {};
  const replacement = Object.hasOwn(table, name) && isNameOf(draft.hash, name) ? table[name] : undefined;
  if (replacement)
    SWAPS[language]?.(
      draft,
      site,
      /^(MD5|SHA1)$/.test(node.text) ? replacement.replace("sha256", "SHA256") : replacement,
    );
  return replacement !== undefined;
}

export function tokensIn(node: Node): Node[] {
  return node.descendantsOfType(TOKENS);
}

/** The callee's names, or else the arguments that are a bare name or string. Data that is named `md5` is neither. */
function swapAtCall(draft: Draft, { file, node }: Site, start: number | undefined): boolean {
  if (node.type === "token_tree")
    return tokensIn(node).some((token) => token.startIndex === start && swapToken(draft, { file, node: token }));
  const call = callOf(node);
  const args = call?.args ?? [];
  const swapAll = (tokens: Node[]): boolean =>
    tokens.filter((token) => swapToken(draft, { file, node: token })).length > 0;
  const isVariable = (token: Node): boolean =>
    !file.endsWith(".go") &&
    !ownerOf(token) &&
    isLocal(draft.workspace, { file, node: token }) &&
    !importOf(draft, { file, node: token });
  if (
    swapAll(
      tokensIn(node).filter(
        (token) =>
          !args.some((argument) => contains(argument, token)) &&
          !isVariable(token) &&
          !(STRINGS.has(token.type) && call),
      ),
    )
  )
    return true;
  const choices = args.map(valueOf).filter((argument) => !/\([^)]/.test(argument.text));
  return choices.some((argument) =>
    swapAll(
      tokensIn(argument).filter(
        (token) =>
          !isLocal(draft.workspace, { file, node: token }) &&
          !(
            variableAt(draft.workspace, { file, node: token })?.writes.some(({ value }) => value) &&
            !importOf(draft, { file, node: token }) &&
            !ownerOf(token)
          ),
      ),
    ),
  );
}

/** A constant may change only if nothing but these findings reads it. */
function requireUnshared(draft: Draft, site: Site, name: Node): void {
  const lines = draft.covers.flatMap(({ file, line, endLine, trace = [] }) => [
    { file, line, endLine },
    ...trace.map((place) => ({ ...place, endLine: place.line })),
  ]);
  const stranger = variableAt(draft.workspace, { ...site, node: name })?.reads.find(
    ({ file, node, guessed }) =>
      !guessed &&
      !ancestor(node, IMPORTS) &&
      !lines.some(
        (place) =>
          place.file === file && place.line <= node.startPosition.row + 1 && node.startPosition.row < place.endLine,
      ),
  );
  if (stranger)
    throw new Declined(`The algorithm comes from ${quoted(name.text)}, which other code also reads`, stranger);
}

/** The name is written elsewhere: in a constant, a default, or a caller's argument. */
function swapAlongTrace(draft: Draft, finding: Finding): boolean {
  const swapped = (finding.trace ?? []).flatMap(({ file, line }) => {
    const tokens =
      draft.workspace.syntax(file)?.descendantsOfType(TOKENS, { row: line - 1, column: 0 }, { row: line, column: 0 }) ??
      [];
    return tokens.filter((node) => {
      const whole = ownerOf(node) ? (node.parent ?? node) : node;
      const role = roleOf(whole);
      const isValue =
        role.kind === "assigned" ||
        role.kind === "argument" ||
        (/default_parameter|assignment_pattern|_parameter$/.test(whole.parent?.type ?? "") &&
          whole.parent?.lastNamedChild?.id === whole.id);
      const isConstant = !ownerOf(node) && NAMES.has(node.type) && !importOf(draft, { file, node });
      if (!isValue || isConstant || node.startPosition.row !== line - 1 || !swapToken(draft, { file, node }))
        return false;
      if (role.kind === "assigned" && role.targets[0]) requireUnshared(draft, { file, node }, role.targets[0]);
      return true;
    });
  });
  return swapped.length > 0;
}

/** `digest = hashlib.md5`, called later as `digest(data)`. */
function swapAtAlias(draft: Draft, { file, node }: Site): boolean {
  const callee = node.childForFieldName("function");
  const writes = (callee && variableAt(draft.workspace, { file, node: callee })?.writes) ?? [];
  const swapped = writes.filter(({ file: home, value }) => {
    const name = value && MEMBERS.has(value.type) ? value.lastNamedChild : undefined;
    return name && swapToken(draft, { file: home, node: name });
  });
  for (const write of swapped) requireUnshared(draft, write, write.node);
  return swapped.length > 0;
}

/** Only its name shows that the call hashes, so nothing shows that its library has a SHA-256 to match. */
function requireKnownModule(draft: Draft, site: Site): void {
  const [first = site.node] = tokensIn(site.node);
  const module = importOf(draft, { ...site, node: first })?.module ?? "";
  if (![HAS_SHA256, DJANGO].some((known) => known.test(module)))
    throw new Declined(
      `${module || `The library behind ${quoted(site.node.text)}`} is not known to have SHA-256`,
      site,
    );
}

export function swapAlgorithm(draft: Draft, finding: Finding): void {
  const node = draft.workspace.nodeOf(finding);
  if (!node && finding.confidence !== "low") throw new Declined("Code in this kind of file is not rewritten");
  if (!node || finding.confidence === "low")
    throw new Declined(
      "This file holds the hash's own code, so there is no call to change. If it is a copy of a library, update that library",
    );
  const site = { file: finding.file, node };
  if (!CHOOSERS[finding.language])
    throw new Declined(`It may have to change together with ${finding.language} code that no recipe rewrites`, site);
  if (swapSinglePurposePackage(draft, site) || swapMd5Crate(draft, site, finding.range?.start)) return;
  if (KNOWN_BY_NAME.test(finding.pattern)) requireKnownModule(draft, site);
  if (swapInSpring(draft, site) || swapInHutool(draft, site, finding.library) || swapObjectHash(draft, site)) return;
  if (swapAtCall(draft, site, finding.range?.start) || swapAlongTrace(draft, finding) || swapAtAlias(draft, site))
    return;
  throw new Declined(`The recipe does not know how to write SHA-256 in place of ${quoted(finding.match)}`, site);
}
