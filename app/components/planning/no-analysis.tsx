import { FileQuestion } from "lucide-react";
import { useRouteErrorMessage } from "~/components/shell/error-page";
import { useWrongFilter, WrongFilterPage } from "~/components/shell/wrong-filter-page";
import { ButtonLink } from "~/components/ui/button";
import { Card } from "~/components/ui/card";
import { EmptyState } from "~/components/ui/empty-state";
import { Page } from "~/components/ui/page";

export function NoAnalysis() {
  const message = useRouteErrorMessage();
  const wrongFilter = useWrongFilter();
  if (wrongFilter) return <WrongFilterPage {...wrongFilter} />;
  return (
    <Page title="No Analysis Available">
      <Card>
        <EmptyState
          icon={FileQuestion}
          title="Unable to generate migration analysis from scan data."
          action={<ButtonLink to="/modules/cadi">Back to CADI</ButtonLink>}
        >
          {message}
        </EmptyState>
      </Card>
    </Page>
  );
}
