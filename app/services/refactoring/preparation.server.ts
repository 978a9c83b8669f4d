import { targetsFrom, workbenchQuerySchema } from "~/contracts/refactor-input";
import { selectFindingsIn } from "~/models/finding-search.server";
import { log } from "~/platform/log.server";
import { getCompletedScan, listScans } from "../scans.server";
import { assessAhead } from "./outcomes.server";
import { listedFindings } from "./workbench.server";

/** A smaller repository's outcomes come soon enough when they are asked for. */
const LARGE_FROM_FILES = 500;
const NEWEST_SCANS = 3;
const MAX_FINDINGS_IN_FILES = 500;

/** One that fails is not tried again: the page will try, and say why. */
const settled = new Set<number>();

/** The outcomes of the workbench's first view, and then of the files that it links to. */
async function prepare(scanId: number, signal: AbortSignal): Promise<void> {
  const query = workbenchQuerySchema.parse({});
  const ahead = { targets: targetsFrom(query), signal };
  const { findings, settings } = listedFindings(scanId, query);
  const listed = [...findings.rows, ...settings].map(({ fingerprint }) => fingerprint);
  await assessAhead(scanId, listed, { ...ahead, isWorthJoining: true });

  const inFiles = [...new Set(findings.rows.map(({ file }) => file))]
    .flatMap((file) => selectFindingsIn(scanId, file))
    .slice(0, MAX_FINDINGS_IN_FILES)
    .map(({ fingerprint }) => fingerprint);
  await assessAhead(scanId, inFiles, { ...ahead, isWorthJoining: false });
}

/** Makes the newest large scans open at once in the workbench. Nothing is stored, and it never fails. */
export async function prepareWorkbench(signal: AbortSignal): Promise<void> {
  for (const { id: scanId, repoUrl } of listScans({ state: "COMPLETE", limit: NEWEST_SCANS })) {
    try {
      if (settled.has(scanId) || !repoUrl || getCompletedScan(scanId).coverage.filesTotal < LARGE_FROM_FILES) continue;
      await prepare(scanId, signal);
      log.info({ scanId }, "Workbench prepared");
    } catch (err) {
      if (signal.aborted) return;
      log.warn({ err, scanId }, "The workbench could not be prepared");
    }
    settled.add(scanId);
  }
}
