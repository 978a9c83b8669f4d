import { redirect } from "@remix-run/node";
import { type ShouldRevalidateFunction, useLoaderData } from "@remix-run/react";
import { Wrench } from "lucide-react";
import { z } from "zod";
import { NoCompletedScans } from "~/components/cadi/scan-prompts";
import { changesOnlyQuery } from "~/components/shell/revalidation";
import { BACK_TO_DASHBOARD, Page, pageTitle } from "~/components/ui/page";
import { withQuery } from "~/components/ui/use-query-link";
import { PlanButton } from "~/components/workbench/selection-bar";
import { Workbench } from "~/components/workbench/workbench";
import { UserError } from "~/contracts/errors";
import { targetsFrom, workbenchQuerySchema } from "~/contracts/refactor-input";
import { readIds, writeIds } from "~/contracts/workbench";
import { page } from "~/http/guard.server";
import { isFromScript, readForm, readQuery } from "~/http/input.server";
import { orFailureToast, redirectWithToast } from "~/http/toast.server";
import { getJob, planJob, planModelJob, recentJobs } from "~/services/refactoring/jobs.server";
import { chosenInQuery, inLanguage, shortIdsIn } from "~/services/refactoring/selections.server";
import { modelDescription, scansWithSource, workbenchView } from "~/services/refactoring/workbench.server";

const RECENT_JOBS = 3;
/** Selections live in the address, and Node refuses a request whose headers pass 16 KB. */
const MAX_SELECTIONS = 600;
/** Parameters that only the page reads, so changing one needs nothing from the server. */
const PAGE_ONLY = ["selected", "overruled", "tab"];

/** How long a page that can fetch outcomes later waits for them. */
const PATIENCE_MS = 700;
/** A browser that runs no script gets the rest by loading the whole page again. */
const FIRST_LOAD_PATIENCE_MS = 10_000;

const querySchema = workbenchQuerySchema.extend({ wait: z.stringbool().default(false) });
const formSchema = z.object({ intent: z.enum(["plan", "add-file", "ask-model"]), fingerprint: z.string().default("") });

/** Only a browser comes back for the rest. */
function patienceFor(request: Request): number | undefined {
  if (isFromScript(request)) return PATIENCE_MS;
  return request.headers.get("accept")?.includes("text/html") ? FIRST_LOAD_PATIENCE_MS : undefined;
}

export const meta = () => pageTitle("Refactoring");

export const loader = page(async ({ request }) => {
  const { wait, ...query } = readQuery(request, querySchema);
  const scans = scansWithSource(query.scan);
  const scanId = query.scan ?? scans[0]?.id;
  if (scanId === undefined) return null;
  // The address names its scan, so that a newer one cannot take over the selections.
  if (!query.scan) throw redirect(withChanges(request, { scan: String(scanId) }));
  const job = query.job ? getJob(query.job) : undefined;
  return {
    scanId,
    scans,
    view: await workbenchView(scanId, query, wait ? undefined : patienceFor(request)),
    viewKey: JSON.stringify({ ...query, selected: null, overruled: null, job: null }),
    job: job && { ...job, files: job.files.map(({ newPath }) => newPath) },
    recent: recentJobs(RECENT_JOBS),
    model: modelDescription(),
  };
});

export const shouldRevalidate: ShouldRevalidateFunction = (args) => {
  const [before, after] = [args.currentUrl, args.nextUrl].map(({ searchParams }) =>
    JSON.stringify([...searchParams].filter(([name]) => !PAGE_ONLY.includes(name))),
  );
  return changesOnlyQuery(args) && before === after ? false : args.defaultShouldRevalidate;
};

function withChanges(request: Request, changes: Record<string, string | null>): string {
  const { pathname, searchParams } = new URL(request.url);
  return withQuery(pathname, searchParams, { ...changes, index: null });
}

export const action = page(async ({ request, user }) => {
  const { intent, fingerprint } = await readForm(request, formSchema);
  const query = readQuery(request, workbenchQuerySchema.required({ scan: true }));
  const { scan, file, selected, overruled, language } = query;

  if (intent === "add-file") {
    return orFailureToast(file ? "Selection Invalid" : "No File Selected", () => {
      if (!file) throw new UserError(400, "NO_FILE", "Please select a file first.");
      const ids = [...new Set([...readIds(selected), ...shortIdsIn(scan, file)])];
      if (ids.length > MAX_SELECTIONS) {
        const advice = `The workbench holds ${MAX_SELECTIONS} selections at a time. Make several plans, or use the API or cyberseq fix.`;
        throw new UserError(400, "TOO_MANY_SELECTIONS", advice);
      }
      return redirect(withChanges(request, { selected: writeIds(ids) }));
    });
  }
  return orFailureToast(
    intent === "plan" && !selected && !overruled ? "No Selections" : "Plan Generation Failed",
    async () => {
      const job = await (intent === "plan"
        ? planJob(scan, inLanguage(chosenInQuery(scan, query), language), targetsFrom(query), user)
        : planModelJob(scan, [fingerprint], targetsFrom(query), user));
      const description = job.model
        ? "AI has analyzed your selections and generated a refactoring plan."
        : "A refactoring plan was generated from your selections.";
      return redirectWithToast(withChanges(request, { job: String(job.id) }), {
        title: "Refactor Plan Generated",
        description,
      });
    },
  );
});

export default function Refactoring() {
  const data = useLoaderData<typeof loader>();
  return (
    <Page
      title="Refactoring"
      description="Select findings, review the patch, and push it to a new branch. Each finding says whether it is yours to change."
      back={BACK_TO_DASHBOARD}
      actions={data && <PlanButton />}
    >
      {data ? (
        <Workbench {...data} />
      ) : (
        <NoCompletedScans icon={Wrench}>The workbench rewrites the code of a scanned repository.</NoCompletedScans>
      )}
    </Page>
  );
}
