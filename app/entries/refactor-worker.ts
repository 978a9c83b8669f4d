// One refactoring task, in a process of its own. It is sent a scan's findings in batches, and then the task.
import { Worker } from "node:worker_threads";
import { messageOf, UserError } from "~/contracts/errors";
import type { Finding } from "~/contracts/finding";
import type { FileChange } from "~/contracts/refactor";
import type {
  AssessProgress,
  AssessTask,
  Checked,
  RefactorTask,
  TaskResults,
  WorkerInput,
} from "~/contracts/refactor-job";
import { packagePath } from "~/platform/package-root";
import { redact } from "~/platform/redact";
import { assess, needsMigration, propose } from "~/refactor/assess";
import { reviewChecklist } from "~/refactor/checklist";
import { plan } from "~/refactor/plan";
import { verify } from "~/refactor/verify";
import { Workspace } from "~/refactor/workspace";

async function check(workspace: Workspace, changes: FileChange[], selected: string[]): Promise<Checked> {
  await workspace.loadGrammars(changes.map(({ path }) => path));
  const verification = await verify(workspace, changes, selected);
  return { verification, checklist: reviewChecklist(changes, verification) };
}

/** Waits until it is sent, since the next finding may keep this thread for minutes. */
const report = (progress: AssessProgress): Promise<unknown> =>
  new Promise((resolve) => process.send?.({ progress }, undefined, undefined, resolve));

async function assessInTurn(workspace: Workspace, { fingerprints, targets }: AssessTask): Promise<null> {
  const wanted = new Set(fingerprints);
  const findings = workspace.findings.filter((finding) => wanted.has(finding.fingerprint) && needsMigration(finding));
  for (const finding of findings) {
    // Digests of one algorithm are followed together, and keys in one reading of the program.
    const alike = findings.filter(
      ({ algorithm, language }) => algorithm === finding.algorithm && language === finding.language,
    );
    await report({ waiting: alike.map(({ fingerprint }) => fingerprint) });
    await report({ assessment: (await propose(workspace, finding, targets)).assessment });
  }
  return null;
}

async function perform(workspace: Workspace, task: RefactorTask): Promise<TaskResults[RefactorTask["kind"]]> {
  if (task.kind === "verify") return check(workspace, task.changes, task.selected);
  if (task.kind === "assess") return assessInTurn(workspace, task);
  const { targets } = task;
  if (task.kind === "plan") {
    const planned = await plan(workspace, task.selections, targets);
    const selected = planned.results.map(({ fingerprint }) => fingerprint);
    return { ...planned, ...(await check(workspace, planned.changes, selected)), model: null };
  }

  const wanted = new Set(task.fingerprints);
  const assessments = await assess(
    workspace,
    targets,
    workspace.findings.filter(({ fingerprint }) => wanted.has(fingerprint)),
  );

  const { proposeModelPatch } = await import("~/services/model-patch.server");
  const { changes, verification, ...model } = await proposeModelPatch(workspace, task.fingerprints, targets);
  const results = assessments.map((assessment) => ({ ...assessment, patched: true }));
  return {
    targets,
    results,
    changes,
    requirements: [],
    verification,
    checklist: reviewChecklist(changes, verification),
    model,
  };
}

const [memoryMb, parentPid] = process.argv.slice(2).map(Number);
const workerData = { memoryMb, parentPid, leadsGroup: false };
new Worker(packagePath("build/node/scan-watchdog.js"), { workerData, env: {} });

const findings: Finding[] = [];

process.once("disconnect", () => process.exit(0));
process.on("message", async (input: WorkerInput) => {
  if ("findings" in input) return void findings.push(...input.findings);
  try {
    process.send?.({ result: await perform(await Workspace.open({ root: input.root }, findings), input.task) });
  } catch (error) {
    const unexpected = { status: 500, code: "REFACTOR_FAILED" };
    const { status, code } = error instanceof UserError ? error : unexpected;
    process.send?.({ failure: { status, code, message: redact(messageOf(error)) } });
  }
});
