import { isDeepStrictEqual } from "node:util";
import type { Finding } from "~/contracts/finding";
import type { SupportCell } from "~/contracts/refactor";
import { type Recipe, type Refusal, refuse, type Rewrite } from "~/refactor/recipe";
import type { Workspace } from "~/refactor/workspace";
import { rewriteAwsListener } from "./aws-listeners";
import type { Change, Rewriter } from "./change";
import { rewriteC, rewriteGo, rewriteNode } from "./code";
import { rewriteHaproxy, rewriteOpensslConfig, rewriteSsh } from "./daemons";
import { isNegotiated } from "./negotiated";
import { rewriteApache, rewriteNginx } from "./web-servers";

const PLATFORMS: Record<string, { rewrite: Rewriter; uses: string; runInCi: boolean }> = {
  nginx: { rewrite: rewriteNginx, uses: "nginx with OpenSSL 3.5", runInCi: true },
  apache: { rewrite: rewriteApache, uses: "mod_ssl with OpenSSL 3.5", runInCi: false },
  haproxy: { rewrite: rewriteHaproxy, uses: "HAProxy with OpenSSL 3.5", runInCi: false },
  ssh: { rewrite: rewriteSsh, uses: "OpenSSH 9.9", runInCi: true },
  openssl: { rewrite: rewriteOpensslConfig, uses: "OpenSSL 3.5", runInCi: true },
  terraform: { rewrite: rewriteAwsListener, uses: "Elastic Load Balancing's PQ policies", runInCi: false },
  go: { rewrite: rewriteGo, uses: "crypto/tls of Go 1.24", runInCi: true },
  javascript: { rewrite: rewriteNode, uses: "node:tls of Node.js 24.5", runInCi: true },
  typescript: { rewrite: rewriteNode, uses: "node:tls of Node.js 24.5", runInCi: false },
  c: { rewrite: rewriteC, uses: "OpenSSL 3.5", runInCi: true },
  cpp: { rewrite: rewriteC, uses: "OpenSSL 3.5", runInCi: false },
};

const handles = (finding: Finding): boolean =>
  isNegotiated(finding) && !/^(dtls|ssh|ipsec)$/.test(finding.algorithm ?? "");

async function changeFor(workspace: Workspace, finding: Finding): Promise<Change | Refusal | undefined> {
  return workspace.memo(`transport ${finding.fingerprint}`, () =>
    PLATFORMS[finding.language]?.rewrite(workspace, finding),
  );
}

/** One setting often has several findings, such as a version and each group, and they all give the same change. */
async function findingsWith(workspace: Workspace, finding: Finding, change: Change): Promise<Finding[]> {
  const same: Finding[] = [];
  for (const other of workspace.findingsIn(finding.file)) {
    const isAlike =
      handles(other) && other.status !== "quantum-safe" && !other.suppression && other.context === finding.context;
    if (
      other.fingerprint === finding.fingerprint ||
      (isAlike && isDeepStrictEqual(await changeFor(workspace, other), change))
    )
      same.push(other);
  }
  return same;
}

function toRewrite(change: Change, covers: Finding[]): Rewrite {
  const { groups, versions, requirement, risk, check, pin, notes = [] } = change;
  const needs = requirement && `${requirement.name} ${requirement.version} or later`;
  const rewrite: Rewrite = {
    kind: "rewrite",
    edits: [...groups, ...versions],
    covers,
    requirements: requirement ? [requirement] : [],
    notes: [
      "The classical groups stay as fallbacks, so old peers still connect and a rescan still lists them.",
      ...notes,
      ...(check ? [`Check with \`${check}\` before you deploy.`] : []),
    ],
  };
  // Someone chose the cap, perhaps for a peer or an inspection device that fails on TLS 1.3.
  if (pin && versions.length === 0) {
    return {
      ...rewrite,
      safe: { reason: `Peers negotiate the group, and ${pin.file}:${pin.line} pins ${needs}.`, clues: [pin] },
    };
  }
  const reasons = [
    groups.length > 0 ? "The patch offers the hybrid group first, and keeps the others for older peers." : undefined,
    pin ? undefined : risk,
    versions.length > 0 ? "The hybrid needs TLS 1.3, which this also allows." : undefined,
  ];
  const question =
    !pin && needs ? `Does this run on ${needs} everywhere?` : "Can every peer and device on the way cope with TLS 1.3?";
  const reason = [...reasons, check && `Check with \`${check}\`.`].filter(Boolean).join(" ");
  return { ...rewrite, confirm: { reason, question, clues: pin && [pin] } };
}

export const hybridTransportRecipe: Recipe = {
  id: "hybrid-transport",
  title: "Hybrid key exchange in TLS and SSH settings",
  support: Object.entries(PLATFORMS).map(([language, { uses, runInCi }]): SupportCell => {
    return { language, library: "cyberseq-pqc", targets: ["hybrid-x25519-ml-kem-768"], uses, runInCi };
  }),
  handles,
  async rewrite(workspace, finding) {
    const change = await changeFor(workspace, finding);
    if (!change)
      return refuse(
        `TLS and SSH settings in ${finding.language} are not rewritten. Put the hybrid group first by hand.`,
      );
    if (change.kind === "refusal") return change;
    if (change.groups.length + change.versions.length > 0)
      return toRewrite(change, await findingsWith(workspace, finding, change));
    const runtime = change.requirement && ` on ${change.requirement.name} ${change.requirement.version} or later`;
    return refuse(
      `Hybrid key exchange is already offered here${runtime ?? ""}. What is left serves older peers: remove it once they have upgraded.`,
    );
  },
};
