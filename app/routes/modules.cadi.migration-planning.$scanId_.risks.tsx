import { useLoaderData } from "@remix-run/react";
import { AllRisks } from "~/components/planning/all-risks";
import { NoAnalysis } from "~/components/planning/no-analysis";
import { pageTitle } from "~/components/ui/page";
import { riskQuery } from "~/contracts/api/planning";
import { page } from "~/http/guard.server";
import { readQuery } from "~/http/input.server";
import { riskPage } from "~/services/report.server";
import { getCompletedScan } from "~/services/scans.server";

export const meta = () => pageTitle("All Risks");

export const loader = page(async ({ request, params }) => {
  const { tests, view: _view, ...filter } = readQuery(request, riskQuery);
  const scan = getCompletedScan(params.scanId);
  const scope = { scanId: scan.id, includesTests: tests };
  return { ...(await riskPage(scan, tests, filter)), scope, filter, project: scan.projectName };
});

export default function Risks() {
  return <AllRisks {...useLoaderData<typeof loader>()} />;
}

export const ErrorBoundary = NoAnalysis;
