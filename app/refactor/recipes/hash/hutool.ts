// Hutool has a class for MD5 and none for SHA-256, and spells its constants without an underscore.
import { ownerOf, type Site, callOf } from "~/refactor/syntax/nodes";
import { Declined, type Draft } from "./draft";

const FACTORY = "cn.hutool.crypto.SecureUtil";
const MD5_ONLY = /\bMD5 \w+ *[=;,)]|\b(digest|md5)Hex16\(/;

export function swapInHutool(draft: Draft, site: Site, library: string | undefined): boolean {
  if (library !== "Hutool") return false;
  const { file, node } = site;
  if (MD5_ONLY.test(draft.workspace.text(file) ?? "") && draft.hash === "md5")
    throw new Declined("The code depends on Hutool's MD5 class, which has no counterpart for SHA-256", site);
  if (/^(new MD5|MD5\.create)\(/.test(node.text)) {
    if (callOf(node)?.args.length !== 0) throw new Declined("Hutool's SHA-256 is not made with a salt", site);
    draft.imports.push({ file, module: FACTORY });
    draft.replace(site, "SecureUtil.sha256()");
    return true;
  }
  const constant = node
    .descendantsOfType("identifier")
    .find((name) => /^(MD5|SHA1)$/.test(name.text) && ownerOf(name)?.text === "DigestAlgorithm");
  if (constant) draft.replace({ file, node: constant }, "SHA256");
  return constant !== undefined;
}
