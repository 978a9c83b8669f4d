import { Form, useSubmit } from "@remix-run/react";
import { Button } from "~/components/ui/button";
import { Card } from "~/components/ui/card";
import { Facts } from "~/components/ui/facts";
import { SelectField } from "~/components/ui/fields";
import { Notice } from "~/components/ui/notice";
import type { ModelDescription } from "~/contracts/language-model";
import type { RecentJob } from "~/contracts/refactor-job";
import type { Scan } from "~/contracts/scan";
import { AlgorithmFilter } from "./algorithm-filter";
import { ConfigPatches } from "./config-patches";
import { FilePanel } from "./file-panel";
import { FileTree } from "./file-tree";
import { type JobSummary, PreviewAndApply, PushedBanner } from "./job-panels";
import { RecentJobs } from "./recent-jobs";
import { RefactorSettings } from "./refactor-settings";
import { ReviewChecklist } from "./review-checklist";
import { SelectionBar } from "./selection-bar";
import { type LoadedView, useViewWithOutcomes } from "./use-outcomes";
import { useSelection } from "./use-selection";

interface WorkbenchProps extends LoadedView {
  scanId: number;
  scans: Pick<Scan, "id" | "projectName" | "commitShort">[];
  job?: JobSummary;
  recent: RecentJob[];
  model: ModelDescription | null;
}

/** Its form holds nothing else, so choosing another scan clears every filter and selection. */
function ProjectChooser({ scanId, scans }: Pick<WorkbenchProps, "scanId" | "scans">) {
  const submit = useSubmit();
  return (
    <Form key={scanId} onChange={({ currentTarget }) => submit(currentTarget)} className="flex min-w-0 items-end gap-2">
      <SelectField label="Project" name="scan" defaultValue={scanId} className="flex-1">
        {scans.map(({ id, projectName, commitShort }) => (
          <option key={id} value={id}>{`${projectName} #${id} (${commitShort})`}</option>
        ))}
      </SelectField>
      <Button className="scripted:hidden">Open</Button>
    </Form>
  );
}

function Methodology({ scanId, view }: Pick<WorkbenchProps, "scanId" | "view">) {
  const { count } = useSelection();
  return (
    <Card title="Methodology">
      <Facts
        items={[
          ["Scan", `#${scanId}`],
          ["Selections", count],
          ["Library", view.targets.library],
        ]}
      />
      <p className="mt-2 text-xs text-muted">
        Recipes edit the syntax tree, and the result is parsed and scanned again. Your code is never run. Asset value at
        risk is out of scope unless deployment context is provided.
      </p>
    </Card>
  );
}

export function Workbench({ scanId, scans, job, recent, model, ...loaded }: WorkbenchProps) {
  const view = useViewWithOutcomes(loaded);
  return (
    <>
      {job?.pushedAt && <PushedBanner job={job} />}
      {view.outcomeError && (
        <Notice tone="danger" title="Not every finding could be assessed">
          {view.outcomeError}
        </Notice>
      )}
      <div className="grid items-start gap-4 xl:grid-cols-[17rem_minmax(0,1fr)_19rem] xl:grid-rows-[auto_1fr]">
        <ProjectChooser scanId={scanId} scans={scans} />
        <div className="min-w-0 space-y-4 xl:row-span-2">
          <FilePanel scanId={scanId} view={view} model={model} />
          <ConfigPatches scanId={scanId} view={view} />
          <SelectionBar />
        </div>
        <div className="min-w-0 space-y-4 xl:col-start-1 xl:row-start-2">
          <AlgorithmFilter algorithms={view.algorithms} />
          <FileTree tree={view.tree} />
        </div>
        <div className={`min-w-0 space-y-4 xl:row-span-2 ${job && !job.pushedAt ? "max-xl:order-first" : ""}`}>
          {job && !job.pushedAt && <PreviewAndApply job={job} />}
          <RefactorSettings {...view} />
          <ReviewChecklist checklist={job?.checklist} />
          <RecentJobs jobs={recent} />
          <Methodology scanId={scanId} view={view} />
        </div>
      </div>
    </>
  );
}
