import type { Finding } from "~/contracts/finding";
import { removeSecrets } from "~/refactor/secrets";
import type { Workspace } from "~/refactor/workspace";

const COMMENT = /^\s*(?:\/\/+|#(?![a-z![])|\/\*+|\*(?=\s))\s*(.*?)(?:\s*\*\/)?\s*$/;
const TELLS_WHY =
  /\b(must|required?|requires|expects?|mandat\w+|compatib\w+|interop\w*|legacy|protocol|spec(ification)?|rfc ?\d+|(servers?|clients?|devices?|api|they) (only )?(uses?|needs?|wants?|supports?|accepts?|sends?))\b/i;
const IS_CODE = /[;{}]$|\w\(.*\)$|nosec|noqa|nolint|eslint|cyberseq-ignore/i;
const MAX_LINES = 3;
const MAX_LENGTH = 160;

/** The comment just above a finding, where it says why the algorithm is used. It is the author's word, and is quoted as that. */
export function remarkAbove(workspace: Workspace, { file, line }: Finding): string | undefined {
  const lines: string[] = [];
  for (const text of workspace
    .lines(file)
    .slice(Math.max(0, line - 2 - MAX_LINES), line - 1)
    .reverse()) {
    const said = text.length <= 2 * MAX_LENGTH ? COMMENT.exec(text)?.[1] : undefined;
    if (said === undefined) break;
    lines.unshift(said);
  }
  const remark = removeSecrets(lines.join(" ")).trim();
  const isWhole = lines.length <= MAX_LINES && remark.length <= MAX_LENGTH;
  return isWhole && TELLS_WHY.test(remark) && !lines.some((text) => IS_CODE.test(text))
    ? `The comment above it says: "${remark}"`
    : undefined;
}
