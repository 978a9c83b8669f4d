import { Link } from "@remix-run/react";
import clsx from "clsx";
import type { ReactNode } from "react";

export interface LinkTab {
  label: ReactNode;
  to: string;
  current: boolean;
}

/**
 * Tabs that are links, so that the choice lives in the URL and works with JavaScript off.
 * They wrap, because a strip that scrolls can hide the current one.
 */
export function LinkTabs({ label, tabs, className }: { label: string; tabs: LinkTab[]; className?: string }) {
  return (
    <nav aria-label={label} className={clsx("flex flex-wrap sm:gap-x-1 print:hidden", className ?? "border-b")}>
      {tabs.map(({ label: text, to, current }) => (
        <Link
          key={to}
          to={to}
          preventScrollReset={to.includes("?")}
          aria-current={current ? "page" : undefined}
          className={clsx(
            "border-b-2 p-1.5 whitespace-nowrap -outline-offset-2 sm:px-2.5 sm:py-2",
            current ? "border-accent font-medium" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {text}
        </Link>
      ))}
    </nav>
  );
}
