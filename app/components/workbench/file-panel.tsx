import { Form, Link, useSearchParams } from "@remix-run/react";
import { Button, ButtonLink } from "~/components/ui/button";
import { Card } from "~/components/ui/card";
import { CodeLines } from "~/components/ui/code-lines";
import { EmptyState, Loading } from "~/components/ui/empty-state";
import { LinkTabs } from "~/components/ui/link-tabs";
import { Notice } from "~/components/ui/notice";
import { Pagination } from "~/components/ui/pagination";
import { useQueryLink } from "~/components/ui/use-query-link";
import type { ModelDescription } from "~/contracts/language-model";
import { OUTCOME_LABELS, OUTCOMES } from "~/contracts/refactor";
import { formatCount, plural } from "~/contracts/wording";
import { NOT_SOURCE, type OpenFile, type WorkbenchFinding, type WorkbenchView } from "~/contracts/workbench";
import { FindingItem } from "./finding-item";
import { useSelection } from "./use-selection";

interface PanelProps {
  scanId: number;
  view: WorkbenchView;
  model: ModelDescription | null;
}

/** Only when the page holds every finding: a count of one page would read as the total. */
function outcomeSummary({ rows, total }: WorkbenchView["findings"]): string | undefined {
  if (rows.length < total) return undefined;
  return OUTCOMES.flatMap((outcome) => {
    const count = rows.filter(({ assessment }) => assessment?.outcome === outcome).length;
    return count > 0 ? `${OUTCOME_LABELS[outcome]}: ${count}` : [];
  }).join(" · ");
}

function Findings({ scanId, view: { findings, file, outcomesPending }, model }: PanelProps) {
  if (findings.total === 0) {
    return (
      <EmptyState title={file ? "No findings in this file" : "No source file has a use to list here"}>
        Choose a file from the tree to see all of its findings. Keys, certificates, tests and what the scan could not
        judge are in{" "}
        <Link to={`/modules/cadi?scan=${scanId}#explorer`} className="link">
          the scan's full list
        </Link>
        .
      </EmptyState>
    );
  }
  return (
    <>
      {file && !file.isSource && (
        <Notice
          tone="neutral"
          className="m-4 mb-0"
        >{`${NOT_SOURCE} Settings that can be patched are under Config patches.`}</Notice>
      )}
      {outcomesPending && (
        <>
          <Loading>Following each value through the code, to see who depends on it...</Loading>
          <noscript>
            <meta httpEquiv="refresh" content="1" />
          </noscript>
        </>
      )}
      <ul className="divide-y">
        {findings.rows.map((finding) => (
          <FindingItem
            key={finding.fingerprint}
            scanId={scanId}
            finding={finding}
            selectable={file?.isSource ?? true}
            model={model}
          />
        ))}
      </ul>
      <Pagination {...findings} />
    </>
  );
}

function SelectSafe({ rows }: { rows: WorkbenchFinding[] }) {
  const { withSelected } = useSelection();
  const safe = rows.filter(
    ({ assessment, pushedInJob, triage }) => assessment?.outcome === "safe" && !pushedInJob && triage !== "dictated",
  );
  if (safe.length === 0) return null;
  return (
    <ButtonLink to={withSelected(safe.map(({ fingerprint }) => fingerprint))} replace preventScrollReset size="sm">
      {`Select safe changes (${formatCount(safe.length)})`}
    </ButtonLink>
  );
}

function Content({ file: { content, markedLines } }: { file: OpenFile }) {
  if ("unavailable" in content)
    return <EmptyState title="Failed to fetch file content">{content.unavailable}</EmptyState>;
  const marked = new Set(markedLines);
  return <CodeLines label="File Content" html={content.html} isMarked={(line) => marked.has(line)} />;
}

export function FilePanel({ scanId, view, model }: PanelProps) {
  const { file, findings } = view;
  const link = useQueryLink();
  const [query] = useSearchParams();
  const showsFindings = query.get("tab") === "findings";
  const listed = query.has("algorithm") ? "of the picked algorithms" : "to migrate";
  const actions = (
    <>
      {file && (
        <Link to={link({ file: null, tab: null, page: null })} className="link text-xs">
          All files
        </Link>
      )}
      {!file && <SelectSafe rows={findings.rows} />}
      <Form method="post" preventScrollReset>
        <Button name="intent" value="add-file" size="sm">
          Add all findings in this file
        </Button>
      </Form>
    </>
  );
  const tabs = [
    { label: "File Content", to: link({ tab: null }), current: !showsFindings },
    { label: `Findings (${formatCount(findings.total)})`, to: link({ tab: "findings" }), current: showsFindings },
  ];
  return (
    <Card
      title={file?.path ?? `${plural(findings.total, "use")} ${listed} in source files`}
      description={view.outcomesPending ? undefined : outcomeSummary(findings)}
      actions={actions}
      flush
    >
      {file && <LinkTabs label="File" tabs={tabs} className="border-b px-2" />}
      {file && !showsFindings ? <Content file={file} /> : <Findings scanId={scanId} view={view} model={model} />}
    </Card>
  );
}
