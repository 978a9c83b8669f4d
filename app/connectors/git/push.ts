import { messageOf, UserError } from "~/contracts/errors";
import { redact } from "~/platform/redact";
import { explainGitFailure } from "./failures";
import { type Remote, runRemoteGit } from "./remote";
import type { GitOptions } from "./run-git";

const KEPT = "The patch and your edits are kept.";

function explainPushFailure(error: unknown, remote: Remote, branch: string): UserError {
  const output = redact(messageOf(error));
  if (/\[remote rejected\]/.test(output)) {
    const said = [...output.matchAll(/^remote: *(\S.*)$|\[remote rejected\].*\((.*)\)/gm)].map(([, line, why = ""]) =>
      (line ?? why).replace(/^(error: *)+/, ""),
    );
    const reason = said
      .join(" ")
      .replace(/\p{Cc}|\s+/gu, " ")
      .trim()
      .slice(0, 400);
    return new UserError(
      409,
      "PUSH_REJECTED",
      `The host refused the branch ${branch}, which may be protected: "${reason}". Choose another name. ${KEPT}`,
    );
  }
  const { status, code, message } = explainGitFailure(error, remote);
  const scope = code === "TOKEN_REFUSED" ? " It needs write access." : "";
  return new UserError(status, code === "CLONE_STALLED" ? "PUSH_STALLED" : code, `${message}${scope} ${KEPT}`);
}

/** Creates the branch at this commit. An existing branch is never moved, not even forwards. */
export async function pushNewBranch(
  remote: Remote,
  commit: string,
  branch: string,
  options: GitOptions,
): Promise<void> {
  const ref = `refs/heads/${branch}`;
  try {
    const listed = await runRemoteGit(remote, (url) => ["ls-remote", "--", url, ref], options);
    const existing = listed.split("\n").find((line) => line.endsWith(`\t${ref}`));
    // An earlier try may have arrived although its answer did not.
    if (existing?.startsWith(commit)) return;
    if (existing)
      throw new UserError(409, "BRANCH_EXISTS", `The branch ${branch} exists already. Choose another name.`);
    await runRemoteGit(remote, (url) => ["push", "--progress", "--", url, `${commit}:${ref}`], options);
  } catch (error) {
    throw explainPushFailure(error, remote, branch);
  }
}
