import { useFetcher, useLocation } from "@remix-run/react";
import { useEffect } from "react";
import type { WorkbenchView } from "~/contracts/workbench";

export interface LoadedView {
  view: WorkbenchView;
  /** The same for two loads that show the same findings with the same targets. */
  viewKey: string;
}

const PAUSE_MS = 300;

/** A view that lacks some outcomes is asked for again and again, and shows each as it comes. */
export function useViewWithOutcomes({ view, viewKey }: LoadedView): WorkbenchView {
  const { pathname, search } = useLocation();
  const { load, data, state } = useFetcher<LoadedView>();
  const latest = view.outcomesPending && data?.viewKey === viewKey ? data.view : view;
  const address = latest.outcomesPending && state === "idle" ? `${pathname}${search}&index` : undefined;
  useEffect(() => {
    const timer = address && setTimeout(() => load(address), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [address, load]);
  return latest;
}
