import { categoryOf } from "~/catalog/algorithms";
import { displayName } from "~/catalog/names";
import type { Finding } from "~/contracts/finding";
import { isCipherSuite, isNegotiated } from "../recipes/hybrid-transport/negotiated";
import type { Workspace } from "../workspace";
import { callName } from "./halves";
import { judgeHash } from "./hashes";
import type { Judgement } from "./judgement";
import { judgeKeyed } from "./keys";
import { judgeMaterial } from "./material";
import { originOf } from "./wording/origin";
import { remarkAbove } from "./wording/remarks";

function judgeCopy({ file, context }: Finding): Judgement | undefined {
  if (context === "generated") {
    return {
      outcome: "manual",
      reason: "This file is generated, so a patch would be lost. Change its source and generate it again.",
      clues: [],
    };
  }
  if (context !== "vendored") return undefined;
  const name =
    /(?:^|\/)(?:_?vendor\w*|third[-_]?party|node_modules|site-packages|deps|external)\/((?:[\w-]+\.\w+\/[^/]+\/|@[^/]+\/)?[^/]+)/i.exec(
      file,
    )?.[1];
  const why = "This is a copy of their code, and the next update would undo a patch.";
  const party = {
    name: `The maintainers of ${name ?? "this dependency"}`,
    why,
    ask: "Which release replaces this algorithm. Then update the copy.",
  };
  return { outcome: "dictated", reason: `It is in vendored code. ${why}`, clues: [], party };
}

const DH_PARAMETERS = /dh_?param|dh_set_prime_bits|tmp_dh|dh_auto/i;

function isHandshakeParameters(workspace: Workspace, { algorithm, match, file }: Finding): boolean {
  return algorithm === "dh" && DH_PARAMETERS.test(match) && /tls|SSL_CTX|ssl_|https/i.test(workspace.text(file) ?? "");
}

function withOrigin(workspace: Workspace, finding: Finding): Judgement {
  const judgement = judgeHash(workspace, finding);
  const origin = originOf(workspace, finding, judgement.reason);
  return origin ? { ...judgement, reason: `${origin} ${judgement.reason}` } : judgement;
}

function judgeAnew(workspace: Workspace, finding: Finding): Judgement {
  const settled = judgeCopy(finding) ?? judgeMaterial(workspace, finding);
  if (settled) return settled;
  if (isCipherSuite(finding)) {
    const remedy =
      finding.purpose === "key-establishment"
        ? "No suite makes a key exchange post-quantum: that takes TLS 1.3 with a hybrid group."
        : "No patch removes a suite.";
    const danger =
      finding.algorithm === "rsa" && finding.purpose === "key-establishment"
        ? " Whoever gets the server's key can read all recorded traffic."
        : "";
    return {
      outcome: "manual",
      reason: `This allows a TLS cipher suite with ${displayName(finding)}.${danger} ${remedy} Remove the suite once no peer needs it, which the source does not show.`,
      clues: [],
    };
  }
  if (finding.purpose === "transport" || isNegotiated(finding)) {
    return {
      outcome: "needs-confirmation",
      reason: `This lets a connection use ${displayName(finding)}. Taking that away cuts off any peer that has nothing newer, and the source does not show the peers.`,
      clues: [],
    };
  }
  if (isHandshakeParameters(workspace, finding)) {
    return {
      outcome: "manual",
      reason: `This gives TLS the parameters of its DHE cipher suites, which have no post-quantum form. Offer TLS 1.3 with a hybrid group, and remove the parameters once no peer needs DHE.`,
      clues: [],
    };
  }
  const judgement =
    categoryOf(finding.algorithm) === "hash" ? withOrigin(workspace, finding) : judgeKeyed(workspace, finding);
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
