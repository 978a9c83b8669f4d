import { z } from "zod";
import { CONTEXTS, KINDS, PURPOSES, SEVERITIES, STATUSES } from "~/contracts/finding";
import { PHASES, type Scan, type ScanProgress, type ScanStep } from "~/contracts/scan";
import type { ApiOperation } from "./operation";

const time = z.iso.datetime();
const state = z.enum([...PHASES, "COMPLETE", ...PHASES.map((phase) => `ERROR_${phase}` as const)]);
const counts = z.record(z.string(), z.int());
const started = z.object({ scan_id: z.int() });

const scan: z.ZodType<Scan> = z.object({
  id: z.int(),
  repoId: z.int().describe("The project's id"),
  repoName: z.string(),
  repoUrl: z.string(),
  projectName: z.string(),
  branch: z.string().nullable(),
  engineRef: z.string().nullable(),
  commit: z.string().nullable(),
  commitShort: z.string().nullable(),
  state,
  percent: z.int(),
  languages: z.array(z.string()),
  findingsCount: z.int().nullable(),
  startedBy: z.string(),
  startedAt: time,
  finishedAt: time.nullable(),
  errorCode: z.string().nullable(),
  errorDetail: z.string().nullable(),
  reusedFromScanId: z.int().nullable().describe("The scan of the same commit and rules whose findings were taken over"),
});

const step: z.ZodType<ScanStep> = z.object({
  id: z.int(),
  state: z.enum([...PHASES, "COMPLETE"]),
  ok: z.boolean().nullable().describe("Null while the step runs"),
  startedAt: time,
  finishedAt: time.nullable(),
});

const progress: z.ZodType<ScanProgress> = z.object({ scanId: z.int(), state, percent: z.int(), ts: time });

const finding = z.looseObject({
  file: z.string(),
  line: z.int(),
  endLine: z.int(),
  pattern: z.string(),
  match: z.string(),
  severity: z.enum(SEVERITIES),
  language: z.string(),
  fingerprint: z.string(),
  kind: z.enum(KINDS),
  algorithm: z.string().optional(),
  components: z.array(z.string()).optional(),
  keySize: z.int().optional(),
  curve: z.string().optional(),
  mode: z.string().optional(),
  parameterSet: z.string().optional(),
  version: z.string().optional(),
  purpose: z.enum(PURPOSES),
  status: z.enum(STATUSES),
  context: z.enum(CONTEXTS),
  trace: z.array(z.object({ file: z.string(), line: z.int() })).optional(),
});

const gap = z.object({
  reason: z.string(),
  description: z.string(),
  count: z.int(),
  examples: z.array(z.string()),
  paths: z.array(z.string()).optional(),
});

const cbom = z.object({
  repo: z.object({ name: z.string(), url: z.string(), branch: z.string(), commit: z.string() }).partial(),
  meta: z.object({ fingerprint: z.string(), engine: z.string(), generatedAt: time }),
  summary: z.looseObject({
    algorithm_families: z.object({ vulnerable_total: z.int(), asymmetric_total: z.int(), pqc_total: z.int() }),
    top_rules: z.array(z.object({ rule: z.string(), count: z.int(), file: z.string(), line: z.int() })),
    top_files: z.array(z.object({ file: z.string(), count: z.int() })),
    indexed_files_count: z.int(),
    findings_count: z.int(),
    repo_classification: z.enum(["application", "library", "demo"]),
  }),
  coverage: z.looseObject({
    filesTotal: z.int(),
    filesRead: z.int(),
    languages: counts,
    unsupportedLanguages: counts,
    skipped: z.array(gap),
    failed: z.array(gap),
    syntaxErrors: gap.optional().describe("Files that count as read, but in which the parser passed over some code"),
  }),
  findings: z.array(finding),
});

export const discoverQuery = z.object({
  projectName: z.string("Please enter a project name"),
  repoUrl: z.string("Please enter a repository URL"),
  branch: z.string().optional(),
});

export const scanListQuery = z.object({
  projectId: z.coerce.number().int().positive().optional(),
  state: state.optional(),
  limit: z.coerce.number().int().positive().optional(),
  offset: z.coerce.number().int().nonnegative().optional(),
});

export const cbomQuery = z.object({
  format: z.string().optional().describe("json (the default), cyclonedx, cyclonedx-1.6, cyclonedx-1.7, sarif or csv"),
});

const ONE = "/api/cadi/scan/{id}";

export const scanOperations: ApiOperation[] = [
  { method: "POST", path: "/api/cadi/discover", summary: "Start a scan", query: discoverQuery, response: started },
  { method: "POST", path: "/api/cadi/sample", summary: "Start a scan of the sample project", response: started },
  {
    method: "GET",
    path: "/api/cadi/scans",
    summary: "Scans, newest first",
    query: scanListQuery,
    response: z.array(scan),
  },
  { method: "GET", path: ONE, summary: "One scan", response: scan },
  { method: "DELETE", path: ONE, summary: "Stop and delete a scan", response: z.object({ message: z.string() }) },
  { method: "GET", path: `${ONE}/steps`, summary: "A scan's timeline", response: z.array(step) },
  { method: "GET", path: `${ONE}/progress`, summary: "A scan's state and percent", response: progress },
  { method: "GET", path: `${ONE}/events`, summary: "`progress` events, then `end`", produces: ["text/event-stream"] },
  {
    method: "GET",
    path: `${ONE}/cbom`,
    summary: "A completed scan's CBOM",
    query: cbomQuery,
    response: cbom,
    produces: ["application/vnd.cyclonedx+json", "application/sarif+json", "text/csv"],
  },
];
