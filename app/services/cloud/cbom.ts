import type { Cbom, Coverage } from "~/contracts/cbom";
import { CLOUD_ENGINE, CLOUD_LABELS, type CloudFailure } from "~/contracts/cloud";
import type { Finding } from "~/contracts/finding";
import { PRODUCT_NAME, PRODUCT_VERSION } from "~/contracts/product";
import { emptyCoverage, groupGaps } from "~/scanner/results/coverage";
import { shortHash } from "~/scanner/results/findings";
import { summarise } from "~/scanner/results/summary";

/** Each asset counts as a file, and each listing that failed as a gap in coverage. */
export function cloudCbom(name: string, findings: Finding[], failures: CloudFailure[], regions: string[] = []): Cbom {
  const gaps = failures.map(({ provider, account, scope, message }) => ({
    path: `${CLOUD_LABELS[provider]} ${account}: ${scope}`,
    outcome: "failed" as const,
    reason: `cloud-listing-${shortHash(message).slice(0, 8)}`,
    description: message,
  }));
  const warnings = [
    "This is a scan of cloud settings. Each finding is one key, certificate or TLS endpoint, and no source was read.",
  ];
  if (failures.length > 0)
    warnings.push("Some services could not be listed. Their assets are missing here; they have not been fixed.");
  return {
    repo: { name },
    meta: {
      fingerprint: shortHash(findings.map(({ fingerprint }) => fingerprint).join()),
      engine: `${PRODUCT_NAME} ${PRODUCT_VERSION} ${CLOUD_ENGINE}`,
      generatedAt: new Date().toISOString(),
    },
    summary: summarise(findings, { filesRead: findings.length, classification: "application" }),
    coverage: {
      ...emptyCoverage(findings.length + gaps.length),
      filesRead: findings.length,
      failed: groupGaps(gaps, "failed"),
      warnings,
      ...(regions.length > 0 && { regions }),
    },
    findings,
  };
}

/** Whether a cloud scan may have missed an asset. After a failed listing, a missing asset may not have been deleted. */
export function unreadAssetsIn(
  { failed, regions }: Coverage,
  findings: Pick<Finding, "file" | "status">[],
): (assetId: string) => boolean {
  const statuses = new Map(findings.map(({ file, status }) => [file, status]));
  return (assetId) => {
    if (statuses.has(assetId)) return statuses.get(assetId) === "unknown";
    const region = /^arn:[^:]*:[^:]*:([^:]+):/.exec(assetId)?.[1];
    return failed.length > 0 || Boolean(region && regions && !regions.includes(region));
  };
}
