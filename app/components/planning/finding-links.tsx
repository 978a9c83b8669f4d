import { Link } from "@remix-run/react";
import { createContext, type ReactNode, useContext } from "react";
import { placeOf } from "~/contracts/cloud";
import type { Counted } from "~/contracts/report";
import type { FindingFilter } from "~/contracts/finding-filter";
import type { Evidence, Scope } from "~/contracts/risk";
import { plural } from "~/contracts/wording";
import { findingPath, findingsPath } from "~/planning/links";

export const ScopeContext = createContext<Scope>({ scanId: 0, includesTests: false });

export function FindingsLink({ filter, children }: { filter: FindingFilter; children: ReactNode }) {
  return (
    <Link to={findingsPath(useContext(ScopeContext), filter)} className="link">
      {children}
    </Link>
  );
}

export function CountLink({ of: { count, filter }, noun = "finding" }: { of: Counted; noun?: string }) {
  return (
    <span className="whitespace-nowrap tabular-nums">
      <FindingsLink filter={filter}>{plural(count, noun)}</FindingsLink>
    </span>
  );
}

/** Deep paths keep their last two parts; the whole path is the link's title. */
function shortPath(file: string): string {
  const parts = file.split("/");
  return file.length > 36 && parts.length > 2 ? `…/${parts.slice(-2).join("/")}` : file;
}

export function Places({ examples }: { examples: Evidence[] }) {
  const scope = useContext(ScopeContext);
  return (
    <span className="flex flex-wrap gap-x-3 font-mono text-xs text-muted">
      {examples.map((place) => (
        <Link
          key={place.fingerprint}
          to={findingPath(scope, place)}
          title={place.file}
          className="min-w-0 py-[3px] wrap-anywhere hover:text-accent hover:underline"
        >
          {placeOf({ ...place, file: shortPath(place.file) })}
        </Link>
      ))}
    </span>
  );
}
