import { isRouteErrorResponse, useRouteError } from "@remix-run/react";
import { FunnelX } from "lucide-react";
import { ButtonLink } from "~/components/ui/button";
import { Card } from "~/components/ui/card";
import { EmptyState } from "~/components/ui/empty-state";
import { BACK_TO_DASHBOARD, Page } from "~/components/ui/page";
import { useQueryLink } from "~/components/ui/use-query-link";
import type { ErrorBody } from "~/contracts/errors";

interface WrongFilter {
  parameter: string;
  message: string;
}

/** Set when the route failed because of a parameter in its address. */
export function useWrongFilter(): WrongFilter | undefined {
  const error = useRouteError();
  const body = isRouteErrorResponse(error) ? (error.data as Partial<ErrorBody> | undefined) : undefined;
  return body?.parameter && body.message ? { parameter: body.parameter, message: body.message } : undefined;
}

export function WrongFilterPage({ parameter, message }: WrongFilter) {
  const without = useQueryLink()({ [parameter]: null });
  return (
    <Page title="A filter is not valid" back={BACK_TO_DASHBOARD}>
      <Card>
        <EmptyState icon={FunnelX} title={message} action={<ButtonLink to={without}>Remove this filter</ButtonLink>} />
      </Card>
    </Page>
  );
}
