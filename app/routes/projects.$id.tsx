import { Form, useLoaderData } from "@remix-run/react";
import { RefreshCw } from "lucide-react";
import { z } from "zod";
import { useLiveScans } from "~/components/cadi/use-live-scans";
import { TotalStats } from "~/components/dashboard/total-stats";
import { ProjectHistory } from "~/components/projects/project-history";
import { ProjectSettings } from "~/components/projects/project-settings";
import { ScanComparison } from "~/components/projects/scan-comparison";
import { Button, ButtonLink } from "~/components/ui/button";
import { Page, pageTitle } from "~/components/ui/page";
import { StatGrid } from "~/components/ui/stat";
import { pageNumber } from "~/contracts/finding-filter";
import { CHANGES } from "~/contracts/portfolio";
import { diffQuerySchema, projectChangeSchema } from "~/contracts/portfolio-input";
import { isFinished, scanStartedToast } from "~/contracts/scan";
import { page } from "~/http/guard.server";
import { readForm, readId, readQuery } from "~/http/input.server";
import { orFailureToast, redirectWithToast } from "~/http/toast.server";
import { changeProject, getProject, projectHistory } from "~/services/projects.server";
import { rescanProject } from "~/services/rescans.server";
import { diffScans } from "~/services/scan-comparison.server";

export const meta = () => pageTitle("Project");

export const loader = page(({ request, params }) => {
  const query = readQuery(request, diffQuerySchema.extend({ history: pageNumber, show: z.enum(CHANGES).optional() }));
  const project = getProject(readId(params.id, "project"));
  const history = { ...projectHistory(project.id, query.history), page: query.history };
  return { project, history, diff: history.completedIds.length > 1 ? diffScans(project.id, query) : undefined };
});

export const action = page(async ({ request, params, user }) => {
  const id = readId(params.id, "project");
  const { intent, ...change } = await readForm(
    request,
    projectChangeSchema.extend({ intent: z.enum(["save", "rescan"]) }),
  );
  if (intent === "rescan") {
    return orFailureToast("Failed to start scan", async () => {
      const scan = await rescanProject(id, user);
      return redirectWithToast(`/projects/${id}`, scanStartedToast(scan.id));
    });
  }
  return orFailureToast("Not saved", () => {
    changeProject(id, change, user.username);
    return redirectWithToast(`/projects/${id}`, { title: "Project saved" });
  });
});

const ORIGINS = { import: "Imported from a CBOM", cloud: "Cloud assets" };

export default function ProjectPage() {
  const { project, history, diff } = useLoaderData<typeof loader>();
  const live = useLiveScans(history.scans.filter(({ state }) => !isFinished(state)).map(({ id }) => id));
  const { name, origin, repoName, branch, latestScanId, totals } = project;
  const actions = (
    <>
      <ButtonLink to={`/modules/cadi?scan=${latestScanId}`} disabled={!latestScanId}>
        Latest findings
      </ButtonLink>
      <ButtonLink to={`/modules/cadi/migration-planning/${latestScanId}`} disabled={!latestScanId}>
        Migration plan
      </ButtonLink>
      {origin === "git" && (
        <Form method="post">
          <Button name="intent" value="rescan" variant="primary" icon={RefreshCw}>
            Rescan now
          </Button>
        </Form>
      )}
    </>
  );
  return (
    <Page
      title={name}
      description={origin === "git" ? `${repoName}, on ${branch || "its default branch"}` : ORIGINS[origin]}
      back={{ to: "/projects", label: "Projects" }}
      actions={actions}
    >
      {totals && (
        <StatGrid>
          <TotalStats totals={totals} scope={{ project: [project.id] }} />
        </StatGrid>
      )}
      <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,1fr)_22rem]">
        <div className="min-w-0 space-y-4">
          <ScanComparison diff={diff} completedIds={history.completedIds} />
          <ProjectHistory {...history} scans={history.scans.map((scan) => ({ ...scan, ...live(scan) }))} />
        </div>
        <ProjectSettings project={project} />
      </div>
    </Page>
  );
}
