// Files that the owner does not write: generated ones, and copies of other people's code.
import path from "node:path";
import { displayName } from "~/catalog/names";
import type { Finding } from "~/contracts/finding";
import { quoted } from "../flow/ends";
import type { Judgement } from "./judgement";

const COPIES_FOLDER =
  /(?:^|\/)(?:_?vendor\w*|(?:third|3rd)[-_ ]?party|node_modules|bower_components|site-packages|deps|extern(?:al)?)\/((?:[\w-]+\.\w+\/[^/]+\/|@[^/]+\/)?[^/]+)/i;

const RELEASED_FILE = /^([a-z][\w-]*?)(?:[-.]v?\d+(?:\.\d+)+(?:\.min)?|\.min)\.[cm]?js$/i;

export function judgeCopy(finding: Finding): Judgement | undefined {
  const { file, context, certificate } = finding;
  const what = `${displayName(finding)} is in ${path.basename(file)}`;
  if (context === "generated") {
    const reason = `${what}, which seems to be generated or bundled, going by its path or heading. The next build would undo a patch.`;
    return { outcome: "manual", reason, clues: [], task: "generated" };
  }
  if (context !== "vendored") return undefined;
  if (certificate?.isAuthority) {
    const why = `This is the ${displayName(finding)} certificate of ${certificate.subject}, in what seems to be a copied list of trusted authorities. Only that authority can replace it.`;
    const ask = "Nothing yet: keep the list up to date, and it will gain their post-quantum roots.";
    return { outcome: "dictated", reason: why, clues: [], party: { name: certificate.subject, why, ask } };
  }
  const name = COPIES_FOLDER.exec(file)?.[1] ?? RELEASED_FILE.exec(path.basename(file))?.[1];
  const why = `${what}, which seems to be a copy of ${name ? quoted(name) : "another project's code"}, going by ${name ? "its path" : "its path, heading or form"}. Updating the copy would undo a patch.`;
  const party = {
    name: `The maintainers of ${name ?? `the project that ${file.split("/").slice(-2).join("/")} comes from`}`,
    why,
    ask: "Whether a release does without this algorithm. Then update the copy.",
  };
  return { outcome: "dictated", reason: why, clues: [], party };
}
