// Rust's md5 crate has an interface of its own, unlike RustCrypto's md-5.
import { importsOf } from "~/refactor/editing/imports";
import type { Flow } from "~/refactor/flow/flow";
import { ancestor, callOf, occurrences, type Site } from "~/refactor/syntax/nodes";
import { roleOf } from "~/refactor/syntax/roles";
import { variableAt } from "~/refactor/syntax/variables";
import { Declined, type Draft } from "./draft";
import { dependOnSha2 } from "./rust";

const OWN_TYPES = "The code depends on the md5 crate's own types, which sha2 does not mirror";
const CALLEE = /^(md5::)?(compute|Context::new)(?=\()/;
const GIVES_DIGEST = /^(compute|finalize)$/;
const METHODS: Record<string, string> = { consume: "update", compute: "finalize" };

/** The md5 crate's digest shows itself in hex for `{:?}`, where sha2's would show a list of numbers. */
function keepHex(draft: Draft, site: Site): void {
  const { file, node } = site;
  const tokens = node.parent?.type === "token_tree" ? node.parent : undefined;
  const format = tokens?.firstNamedChild;
  if (format?.type !== "string_literal" || !format.text.includes(":?}")) return;
  const isBare =
    /^(md5|compute)\b/.test(node.text) ||
    GIVES_DIGEST.test(node.nextSibling?.nextSibling?.text ?? "") ||
    variableAt(draft.workspace, site)?.writes.some(({ value }) => GIVES_DIGEST.test(callOf(value)?.name ?? ""));
  if (!isBare) return;
  if (format.text.split("{").length > 2)
    throw new Declined("`{:?}` may show the digest, and sha2's is not in hex", { file, node });
  draft.replace({ file, node: format }, format.text.replace(":?}", ":x}"));
}

/** Renames the calls on a `Context`. Inside a macro those are only tokens. */
function renameMethods(draft: Draft, flows: Flow[]): void {
  for (const { file, node } of flows) {
    const role = roleOf(node);
    const isToken = node.parent?.type === "token_tree" && node.nextSibling?.text === ".";
    const name = isToken ? node.nextSibling?.nextSibling : role.kind === "receiver" ? node.nextNamedSibling : undefined;
    if (name && Object.hasOwn(METHODS, name.text)) draft.replace({ file, node: name }, METHODS[name.text] ?? "");
  }
}

/** Whether the crate's types are written anywhere on the value's way, other than to make a context. */
function namesTypes({ workspace, traces }: Draft): boolean {
  return traces
    .flatMap(({ files }) => [...files])
    .some((file) => {
      const imported = importsOf(workspace, file).filter(
        ({ module, name }) => module === "md5" && /^[A-Z]/.test(name ?? ""),
      );
      const text = (workspace.text(file) ?? "").replace(/^use .*/gm, "");
      return (
        /md5::(Digest|Context)\b(?!::new\()/.test(text) ||
        imported.some(({ local }) => new RegExp(`\\b${local}\\b(?!::new\\()`).test(text))
      );
    });
}

/** Whether a macro's tokens take the array out of the digest that starts here. */
function isUnwrapped({ workspace }: Draft, { file, node }: Site): boolean {
  const text = workspace.text(file) ?? "";
  const rest = text.slice(node.startIndex, node.startIndex + 300);
  return text[node.startIndex - 1] === "*" || /^[\w:.]+(\([^\n]*?\))?\.0\b/.test(rest);
}

/** Swaps `md5::compute` or `md5::Context`, and says whether the call that starts `at` is one of those. */
export function swapMd5Crate(draft: Draft, site: Site, at = 0): boolean {
  const { file, node } = site;
  const text = draft.workspace.text(file) ?? "";
  const [callee, qualifier, member = ""] = CALLEE.exec(text.slice(at, at + 30)) ?? [];
  const imports = importsOf(draft.workspace, file);
  const isImported = imports.some(({ module, local }) => module === "md5" && local === member.split("::")[0]);
  if (!file.endsWith(".rs") || !callee || !(qualifier ?? isImported)) return false;
  const flows = draft.traces.flatMap(({ reached }) => [...reached.values()]).filter(({ slots }) => slots.length === 0);
  const isContext = member !== "compute";
  // `.0` and `*` give the crate's array.
  const arrays = flows.filter(
    (flow) => /^(field|unary)_expression$/.test(flow.node.type) && /^\*|\.0$/.test(flow.node.text),
  );
  const array = arrays.find((flow) => flow.file === file && flow.node.firstNamedChild?.startIndex === at)?.node;
  const isArrayInMacro = flows.some((flow) => flow.node.parent?.type === "token_tree" && isUnwrapped(draft, flow));
  // A context's methods need the trait in scope.
  const canImport = !ancestor(node, new Set(["mod_item"])) && occurrences(draft.workspace, file, "Digest").length === 0;
  const isElsewhere = (flow: Flow): boolean => isContext || !/^\*?(md5::)?compute\(/.test(flow.node.text);
  if (namesTypes(draft) || isArrayInMacro || arrays.some(isElsewhere) || (isContext && !canImport))
    throw new Declined(OWN_TYPES, site);
  dependOnSha2(draft, site, false);
  if (canImport) draft.imports.push({ file, module: "sha2", name: "Digest" }, { file, module: "sha2", name: "Sha256" });
  const replacement = isContext
    ? "Sha256::new"
    : canImport
      ? "Sha256::digest"
      : "<sha2::Sha256 as sha2::Digest>::digest";
  draft.edits.push({
    file,
    start: array?.startIndex ?? at,
    end: at + callee.length,
    text: `${array ? "<[u8; 32]>::from(" : ""}${replacement}`,
  });
  if (array?.firstNamedChild)
    draft.edits.push({ file, start: array.firstNamedChild.endIndex, end: array.endIndex, text: ")" });
  if (isContext) renameMethods(draft, flows);
  for (const flow of array ? [] : flows) keepHex(draft, flow);
  return true;
}
