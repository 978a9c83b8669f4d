import { categoryOf } from "~/catalog/algorithms";
import type { Finding } from "~/contracts/finding";
import type { Workspace } from "../workspace";
import { judgeCopy } from "./copies";

import { callName } from "./halves";
import { explainHash } from "./hash-reasons";

import type { Judgement } from "./judgement";
import { judgeKeyed } from "./keys";
import { judgeMaterial } from "./material";
import { judgeTransport } from "./transport";
import { judgeTrustStore } from "./trust-stores";

import { remarkAbove } from "./wording/remarks";

function judgeAnew(workspace: Workspace, finding: Finding): Judgement {
  const settled =
    judgeCopy(finding) ??
    judgeMaterial(workspace, finding) ??
    judgeTransport(workspace, finding) ??
    judgeTrustStore(workspace, finding);
  if (settled) return settled;
  const judgement =
    categoryOf(finding.algorithm) === "hash" ? explainHash(workspace, finding) : judgeKeyed(workspace, finding);
  if (finding.algorithm === "unknown" && judgement.outcome === "needs-confirmation") {
    return {
      ...judgement,
      reason: `The scan could not tell which algorithm or key ${callName(workspace, finding)} gets. Find out what reaches it when it runs.`,
    };
  }
  if (judgement.outcome !== "safe") return judgement;
  const caution = finding.suppression
    ? `A comment asks to leave it: "${finding.suppression.reason}".`
    : finding.context === "test"
      ? "It is in a test, which should follow the code that it checks."
      : undefined;
  return caution
    ? { ...judgement, outcome: "needs-confirmation", reason: `${caution} ${judgement.reason}` }
    : judgement;
}

/** Who else depends on this finding's algorithm. */
export function judge(workspace: Workspace, finding: Finding): Judgement {
  return workspace.memo(`judgement ${finding.fingerprint}`, () => {
    const judgement = judgeAnew(workspace, finding);
    const isAsked = judgement.outcome !== "safe" && !finding.key && !finding.certificate;
    const remark = isAsked ? remarkAbove(workspace, finding) : undefined;
    return remark ? { ...judgement, reason: `${judgement.reason} ${remark}` } : judgement;
  });
}
