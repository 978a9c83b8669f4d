import type { Finding } from "./finding";
import type { Assessment, Checklist, FileChange, ModelPatch, Plan, Selection, Targets, Verification } from "./refactor";

export interface JobFile extends FileChange {
  /** Differs from `path` if the user renamed the file. */
  newPath: string;
  /** Where the old content goes, if `keepBackup` asks for it. Null for a new file. */
  backupPath: string | null;
  keepBackup: boolean;
  edited: boolean;
}

/** A patch on its way from a plan to a pushed branch. */
export interface Job extends Omit<Plan, "changes"> {
  id: number;
  scanId: number;
  /** What it migrates to: "ml-dsa-65, sha256". */
  algorithm: string;
  files: JobFile[];
  verification: Verification;
  checklist: Checklist;
  /** Set when a language model wrote the patch. */
  model: Pick<ModelPatch, "model" | "explanation"> | null;
  /** Fingerprints of the changes whose consequences the user has acknowledged. */
  acknowledged: string[];
  branchName: string;
  commitHash: string | null;
  userId: number;
  updatedAt: string;
  pushedAt: string | null;
  /** The pull or merge request, once one is open. */
  requestUrl: string | null;
}

export interface RecentJob extends Pick<Job, "id" | "scanId" | "algorithm" | "pushedAt"> {
  projectName: string;
  fileCount: number;
}

/** Each outcome is reported as progress, as soon as it is known. */
export interface AssessTask {
  kind: "assess";
  fingerprints: string[];
  targets: Targets;
}

/** `waiting` are the finding that is begun, and those that most likely need the same work. */
export type AssessProgress = { waiting: string[] } | { assessment: Assessment };

/** What the refactoring worker is asked, about a folder and its findings. */
export type RefactorTask =
  | AssessTask
  | { kind: "plan"; selections: Selection[]; targets: Targets }
  | { kind: "ask-model"; fingerprints: string[]; targets: Targets }
  | { kind: "verify"; changes: FileChange[]; selected: string[] };

export type Checked = Pick<Job, "verification" | "checklist">;

export interface TaskResults {
  assess: null;
  plan: Plan & Checked & Pick<Job, "model">;
  "ask-model": TaskResults["plan"];
  verify: Checked;
}

export type WorkerInput = { findings: Finding[] } | { root: string; task: RefactorTask };

/** The changes that the user must answer for: those not known to be safe, once for findings that change together. */
export function needingAcknowledgement({ results }: Pick<Job, "results">): Job["results"] {
  const doubtful = results.filter(({ patched, outcome }) => patched && outcome !== "safe");
  return doubtful.filter(
    ({ fingerprint }, index) => !doubtful.slice(0, index).some(({ changesWith }) => changesWith.includes(fingerprint)),
  );
}

type Result = Job["results"][number];

/** The findings that a selection's patch also replaced, though they were not selected themselves. */
export function changedAlongWith(
  { patched, changesWith }: Result,
  { results, verification }: Pick<Job, "results" | "verification">,
): Finding[] {
  if (!patched) return [];
  return verification.removed.filter(
    ({ fingerprint }) =>
      changesWith.includes(fingerprint) && !results.some((result) => result.fingerprint === fingerprint),
  );
}

/** What overruling another party's choice costs. */
export function overruleWarning({ outcome, party }: Pick<Result, "outcome" | "party">): string | undefined {
  return outcome === "dictated"
    ? `This breaks unless the other side changes too${party ? `: ${party.name}` : ""}.`
    : undefined;
}

/** All that may be shown of a credential. */
export interface GitCredentialSummary {
  origin: string;
  username: string;
  email: string | null;
  savedAt: string;
}

export interface CommitDetails {
  jobId: number;
  algorithm: string;
  repoUrl: string;
  branchName: string;
  commitMessage: string;
  files: { oldPath: string; newPath: string }[];
  /** Empty for a repository on this machine. */
  hostname: string;
  /** An SSH or local repository is reached with the server's own access. */
  needsToken: boolean;
  saved?: GitCredentialSummary;
}
