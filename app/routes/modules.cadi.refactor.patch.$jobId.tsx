import type { LinksFunction } from "@remix-run/node";
import { Form, useLoaderData } from "@remix-run/react";
import diffStyles from "diff2html/bundles/css/diff2html.min.css?url";
import { Download } from "lucide-react";
import { z } from "zod";
import diffTheme from "~/components/patch/diff-theme.css?url";
import { JobErrorPage } from "~/components/patch/job-error-page";
import { Acknowledgements, JobResults, ModelNotice } from "~/components/patch/job-results";
import { PatchFile } from "~/components/patch/patch-file";
import { RescanResult } from "~/components/patch/rescan-result";
import { Button, ButtonLink } from "~/components/ui/button";
import { useIsSending } from "~/components/ui/form-state";
import { Notice } from "~/components/ui/notice";
import { Page, pageTitle } from "~/components/ui/page";
import { commitPath, patchPath, workbenchPath } from "~/contracts/refactor-paths";
import { anyOf } from "~/contracts/finding-filter";
import { plural } from "~/contracts/wording";
import { page } from "~/http/guard.server";
import { readForm, readId } from "~/http/input.server";
import { orFailureToast, redirectWithToast } from "~/http/toast.server";
import { acknowledge, getJob } from "~/services/refactoring/jobs.server";
import { withKeysMasked } from "~/services/refactoring/masked-text.server";
import { savePatchFiles } from "~/services/refactoring/patch-files.server";
import { diffHtmlOf } from "~/services/refactoring/patch-view.server";

const formSchema = z
  .object({ intent: z.enum(["accept", "check"]), acknowledged: anyOf(z.string()) })
  .catchall(z.string());

export const meta = () => pageTitle("Patch");
export const links: LinksFunction = () => [diffStyles, diffTheme].map((href) => ({ rel: "stylesheet", href }));

export const loader = page(({ params }) => {
  const job = getJob(readId(params.jobId, "job"));
  return {
    ...job,
    files: job.files.map(withKeysMasked).map((file) => ({
      ...file,
      before: null,
      isNew: file.before === null,
      diffHtml: diffHtmlOf(file),
    })),
  };
});

export const action = page(async ({ request, params }) => {
  const { id, files } = getJob(readId(params.jobId, "job"));
  const form = await readForm(request, formSchema);
  const saved = files.map(({ path }, index) => ({
    originalPath: path,
    oldFileName: form[`oldFileName.${index}`],
    newFileName: form[`newFileName.${index}`],
    newContent: form[`newContent.${index}`],
    keepBackup: `keepBackup.${index}` in form,
  }));
  return orFailureToast(
    "Error Saving Files",
    async () => {
      const job = await savePatchFiles(id, saved, form.basedOn);
      const [problem] = job.verification.syntaxProblems;
      if (problem) {
        const description = `Your edits are saved, but ${problem.file} does not parse at line ${problem.line}.`;
        return redirectWithToast(patchPath(id), { title: "Syntax error", description, variant: "destructive" });
      }
      if (form.intent === "accept") acknowledge(job, form.acknowledged ?? []);
      return redirectWithToast(form.intent === "accept" ? commitPath(id) : patchPath(id), {
        title: "Files Saved Successfully",
      });
    },
    form,
  );
});

export function ErrorBoundary() {
  return <JobErrorPage notFound="Patch Not Found" failed="Error Loading Patch" />;
}

function Decision({ cancelTo }: { cancelTo: string }) {
  const sending = [useIsSending("accept"), useIsSending("check")].includes(true);
  return (
    <div className="flex flex-wrap gap-2">
      <ButtonLink to={cancelTo}>Cancel</ButtonLink>
      <Button name="intent" value="check" formNoValidate disabled={sending}>
        Save and check again
      </Button>
      <Button name="intent" value="accept" variant="primary" disabled={sending}>
        Accept & Save Files
      </Button>
    </div>
  );
}

export default function Patch() {
  const job = useLoaderData<typeof loader>();
  const isOpen = job.files.length > 0 && !job.pushedAt;
  const patched = job.results.filter((result) => result.patched).length;
  const actions = (
    <>
      {job.pushedAt && <ButtonLink to={commitPath(job.id)}>Branch and pull request</ButtonLink>}
      <ButtonLink
        to={`/api/cadi/refactor/${job.id}/patch`}
        reloadDocument
        icon={Download}
        disabled={job.files.length === 0}
      >
        Download patch
      </ButtonLink>
    </>
  );
  return (
    <Page
      title={`Patch #${job.id}`}
      description={`${patched} of ${plural(job.results.length, "selection")} patched, in ${plural(job.files.length, "file")}.${job.pushedAt ? ` Pushed to ${job.branchName}.` : ""}`}
      back={{ to: workbenchPath(job), label: "Refactoring" }}
      actions={actions}
    >
      {job.files.length === 0 && (
        <Notice title="Nothing in this plan has a patch">
          A manual finding has steps under its evidence. One that another party dictates is patched only if you overrule
          it in the workbench.
        </Notice>
      )}
      <ModelNotice model={job.model} />
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <JobResults {...job} />
        {job.files.length > 0 && <RescanResult {...job} />}
      </div>
      <Form key={job.updatedAt} method="post" className="space-y-4">
        <input type="hidden" name="basedOn" value={job.updatedAt} />
        {job.files.map((file, index) => (
          <PatchFile key={file.path} jobId={job.id} file={file} index={index} editable={isOpen} />
        ))}
        {isOpen && <Acknowledgements {...job} />}
        {isOpen && <Decision cancelTo={workbenchPath(job)} />}
      </Form>
    </Page>
  );
}
