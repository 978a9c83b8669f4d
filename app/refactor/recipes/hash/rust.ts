import path from "node:path";
import { insert, nextLineStart } from "~/refactor/editing/edits";
import { importsOf } from "~/refactor/editing/imports";
import { occurrences, type Site } from "~/refactor/syntax/nodes";
import { Declined, type Draft } from "./draft";

const CRATES = { md5: /^(md-?5)\b[^\n]*\n?/m, sha1: /^(sha-?1)\b[^\n]*\n?/m };
const SHA2 = /^sha2\b.*/m;
const versionIn = (line: string | undefined): string | undefined => /"[\^=~]?(0\.\d+)/.exec(line ?? "")?.[1];

function manifestOf(draft: Draft, file: string): string | undefined {
  const folder = path.posix.dirname(file);
  const manifest = path.posix.join(folder, "Cargo.toml");
  if (draft.workspace.has(manifest)) return manifest;
  return folder === "." ? undefined : manifestOf(draft, folder);
}

function inheritedVersion(draft: Draft, manifest: string, crate: RegExp): string | undefined {
  const folder = path.posix.dirname(manifest);
  const outer = folder === "." ? undefined : manifestOf(draft, folder);
  const text = draft.workspace.text(manifest) ?? "";
  const shared = text.split(/^\[workspace\.dependencies\]/m)[1]?.split(/^\[/m)[0];
  return shared === undefined ? outer && inheritedVersion(draft, outer, crate) : versionIn(crate.exec(shared)?.[0]);
}

/** `sha2` shares its `Digest` trait with the old crate only at the same version, so it takes that version. */
export function dependOnSha2(draft: Draft, site: Site, sharesTrait: boolean): void {
  const manifest = manifestOf(draft, site.file);
  const text = (manifest && draft.workspace.text(manifest)) ?? "";
  const old = CRATES[draft.hash].exec(text);
  const present = SHA2.exec(text)?.[0];
  // A member of a workspace may leave its versions to the root's manifest.
  const pinned = (line: string | undefined, crate: RegExp): string | undefined =>
    manifest && line?.includes("workspace") ? inheritedVersion(draft, manifest, crate) : versionIn(line);
  const installed = pinned(present, SHA2);
  const version = sharesTrait && old ? pinned(old[0], CRATES[draft.hash]) : (installed ?? "0.10");
  if (
    !version ||
    Number(version.slice(2)) < 9 ||
    (present && installed !== version) ||
    (!sharesTrait && version !== "0.10" && version !== "0.9")
  ) {
    throw new Declined(`${manifest} does not settle on a version of sha2 that fits this code`, site);
  }
  if (present) return;
  draft.requirements.push({
    kind: "dependency",
    name: "sha2",
    version,
    note: "Cargo updates Cargo.lock at the next build.",
  });
  if (!manifest) return;
  if (!old) throw new Declined(`${manifest} does not list the crate on a line that sha2 could go beside`, site);
  const offset = nextLineStart(text, old.index);
  draft.edits.push(insert(manifest, offset, `${text[offset - 1] === "\n" ? "" : "\n"}sha2 = "${version}"\n`));
}

export function swapInRust(draft: Draft, site: Site, replacement: string): void {
  const { file, node } = site;
  const parent = node.parent ?? node;
  const isQualified = /^scoped_/.test(parent.type) && parent.lastNamedChild?.id === node.id;
  if (replacement !== "Sha256") {
    if (isQualified) return draft.replace(site, replacement);
    // `md5` in `md5::Md5` is changed with the type.
    if (/::(Md5|Sha1)$/.test(parent.text)) return;
    throw new Declined(`The recipe does not know SHA-256's counterpart of \`${parent.text}\``, site);
  }
  const imports = importsOf(draft.workspace, file);
  const imported = imports.find(({ local }) => local === node.text);
  if ((isQualified ? parent.firstNamedChild?.text : imported?.module) !== draft.hash) {
    throw new Declined(`\`${node.text}\` is not from the RustCrypto crates, whose sha2 has the same interface`, site);
  }
  dependOnSha2(draft, site, true);
  const isNested = imported?.statement.parent?.type !== "source_file";
  draft.replace(isQualified ? { file, node: parent } : site, isQualified || isNested ? "sha2::Sha256" : "Sha256");
  if (isQualified || isNested || !imported) return;

  const isLastUse = draft.workspace
    .findingsIn(file)
    .every((finding) => finding.algorithm !== draft.hash || draft.covers.includes(finding));
  const crate = occurrences(draft.workspace, file, draft.hash).find(
    (name) => name.startIndex === imported.statement.startIndex + "use ".length,
  );
  if (!isLastUse || !crate || imports.some(({ module }) => module === "sha2")) {
    draft.imports.push({ file, module: "sha2", name: "Sha256" });
    return;
  }
  draft.replace({ file, node: crate }, "sha2");
  draft.replace({ file, node: imported.node.lastNamedChild ?? imported.node }, "Sha256");
}
