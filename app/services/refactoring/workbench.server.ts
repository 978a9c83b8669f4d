import { configuredModel } from "~/connectors/llm/config.server";
import { describeModel } from "~/connectors/llm/model.server";
import { UserError } from "~/contracts/errors";
import type { FindingRow } from "~/contracts/explorer";
import type { FindingFilter } from "~/contracts/finding-filter";
import type { ModelDescription } from "~/contracts/language-model";
import type { Assessment, Library, Targets } from "~/contracts/refactor";
import { targetsFrom, type WorkbenchQuery } from "~/contracts/refactor-input";
import type { Scan } from "~/contracts/scan";
import type { OpenFile, WorkbenchFinding, WorkbenchView } from "~/contracts/workbench";
import { searchFindings, selectFindingsIn } from "~/models/finding-search.server";
import { selectProjects } from "~/models/portfolio.server";
import { selectPushedFixes } from "~/models/refactor-jobs.server";
import { needsMigration } from "~/refactor/assess";
import { librariesFor } from "~/refactor/support";
import { LANGUAGES } from "~/scanner/files/languages";
import { highlightLines } from "../highlight.server";
import { getCompletedScan, listScans } from "../scans.server";
import { readSourceText } from "../source-text.server";
import { algorithmSummaries, filteredTree } from "./file-tree.server";
import { outcomesOf } from "./outcomes.server";
import { isSourceFile } from "./selections.server";

const FILE_PAGE_SIZE = 500;
const OVERVIEW_PAGE_SIZE = 50;
const RECENT_SCANS = 50;
const MAX_SHOWN_CHARACTERS = 1_000_000;
const OFFERED: Library[] = ["cyberseq-pqc", "openssl-3.5", "openssl", "wolfssl-oqs", "aws-crypto", "google-tink"];
/** The severities leave out hashes that the code declares are not for security. */
const NEEDING_WORK: FindingFilter = {
  status: ["broken", "quantum-vulnerable", "quantum-weakened"],
  severity: ["error", "warn"],
};
const SETTINGS_TO_PATCH: FindingFilter = {
  context: ["config"],
  kind: ["protocol", "algorithm"],
  purpose: ["transport", "key-establishment"],
  severity: ["error", "warn"],
  triage: ["counted"],
};

/** One part of the page failing leaves the others usable. */
function explained(error: unknown): string {
  if (error instanceof UserError) return error.message;
  throw error;
}

async function openFile(scanId: number, path: string): Promise<OpenFile> {
  const content = await readSourceText(scanId, path).then(
    (text) =>
      text.length > MAX_SHOWN_CHARACTERS
        ? { unavailable: "This file is too large to show." }
        : { html: highlightLines(text, path) },
    (error: unknown) => ({ unavailable: explained(error) }),
  );
  return {
    path,
    content,
    isSource: isSourceFile(scanId, path),
    markedLines: selectFindingsIn(scanId, path).map(({ line }) => line),
  };
}

export function modelDescription(): ModelDescription | null {
  const config = configuredModel();
  return config && describeModel(config);
}

/** The recent scans, each repository's latest, and the one that is open. */
export function scansWithSource(openId: number | undefined): Pick<Scan, "id" | "projectName" | "commitShort">[] {
  const latest = new Set(
    selectProjects().flatMap(({ origin, latestScanId }) => (origin === "git" ? latestScanId : [])),
  );
  const recent = listScans({ state: "COMPLETE" }).filter(
    ({ id, repoUrl }, index) => id === openId || latest.has(id) || (repoUrl && index < RECENT_SCANS),
  );
  return recent.map(({ id, projectName, commitShort }) => ({ id, projectName, commitShort }));
}

/** The page of findings that a view lists, and the settings for its panel of config patches. */
export function listedFindings(
  scanId: number,
  { file, page, algorithm, language }: WorkbenchQuery,
): { findings: ReturnType<typeof searchFindings>; settings: FindingRow[] } {
  const worthRewriting: FindingFilter = {
    ...(algorithm ? { algorithm } : NEEDING_WORK),
    context: ["source"],
    triage: ["counted"],
    language: language ? [language] : LANGUAGES,
  };
  const findings = file
    ? searchFindings(scanId, { file: [file], sort: "line", page }, FILE_PAGE_SIZE)
    : searchFindings(scanId, { ...worthRewriting, sort: "severity", page }, OVERVIEW_PAGE_SIZE);
  const settings = searchFindings(scanId, { ...SETTINGS_TO_PATCH, sort: "file", page: 1 }, FILE_PAGE_SIZE).rows;
  return { findings, settings };
}

/** With `patienceMs`, outcomes that take longer are left out. Their work goes on, and a later call joins it. */
export async function workbenchView(
  scanId: number,
  query: WorkbenchQuery,
  patienceMs?: number,
): Promise<WorkbenchView> {
  const { languages } = getCompletedScan(scanId);
  const { file, language } = query;
  const targets = targetsFrom(query);
  const { findings, settings } = listedFindings(scanId, query);

  // A file with nothing to migrate opens without starting an analysis.
  const toAssess = file && !selectFindingsIn(scanId, file).some(needsMigration) ? [] : findings.rows;
  const fingerprints = [...toAssess, ...settings].map(({ fingerprint }) => fingerprint);
  const { assessments, isPending, failure } = await outcomesOf(scanId, fingerprints, targets, patienceMs);
  const pushed = selectPushedFixes(scanId);
  const assessed = (row: FindingRow): WorkbenchFinding => ({
    ...row,
    assessment: assessments.get(row.fingerprint),
    pushedInJob: pushed.get(row.fingerprint),
  });

  // One patch often covers several findings of a file, and is listed once.
  const covered = new Set<string>();
  const configPatches = settings.map(assessed).filter(({ fingerprint, assessment }) => {
    if (!assessment?.recipe || covered.has(fingerprint)) return false;
    assessment.changesWith.forEach((other) => covered.add(other));
    return true;
  });
  const supported = [
    ...(language ? [language] : languages).flatMap(librariesFor),
    "cyberseq-pqc",
    "openssl",
    targets.library,
  ];
  return {
    algorithms: algorithmSummaries(scanId),
    tree: await filteredTree(scanId, query).catch((error: unknown) => ({ error: explained(error) })),
    file: file ? await openFile(scanId, file) : undefined,
    findings: { ...findings, rows: findings.rows.map(assessed) },
    configPatches,
    outcomeError: failure && explained(failure.error),
    outcomesPending: isPending,
    targets,
    libraries: OFFERED.filter((library) => supported.includes(library)),
    languages,
  };
}

export async function outcomePage(
  scanId: number,
  file: string | undefined,
  page: number,
  targets: Targets,
): Promise<{ items: Assessment[]; nextPage: number | null }> {
  const filter = { file: file ? [file] : undefined, sort: "file", page } as const;
  const found = searchFindings(getCompletedScan(scanId).id, filter, FILE_PAGE_SIZE);
  const { assessments, failure } = await outcomesOf(
    scanId,
    found.rows.map(({ fingerprint }) => fingerprint),
    targets,
  );
  if (failure) throw failure.error;
  return {
    items: found.rows.flatMap(({ fingerprint }) => assessments.get(fingerprint) ?? []),
    nextPage: found.page * found.pageSize < found.total ? found.page + 1 : null,
  };
}
