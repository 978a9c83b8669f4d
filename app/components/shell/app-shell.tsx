import { Form, Link, useLocation, useNavigation } from "@remix-run/react";
import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "~/components/ui/badge";
import { Button } from "~/components/ui/button";
import { LinkTabs } from "~/components/ui/link-tabs";
import { PRODUCT_NAME } from "~/contracts/product";
import { displayNameOf, type User } from "~/contracts/user";
import { Brand } from "./brand";
import { currentSection, SECTIONS } from "./navigation";

const COLUMN = "mx-auto w-full max-w-[100rem] px-4 sm:px-6";

export function AppShell({ user, children }: { user: User; children: ReactNode }) {
  const section = currentSection(useLocation().pathname);
  const busy = useNavigation().state !== "idle";
  return (
    <div className="flex min-h-screen flex-col">
      <a href="#main" className="sr-only bg-surface focus:not-sr-only focus:absolute focus:z-50 focus:p-3">
        Skip to content
      </a>
      {busy && (
        <div
          aria-hidden
          data-navigating
          className="fixed inset-x-0 top-0 z-50 h-0.5 bg-accent motion-safe:animate-pulse"
        />
      )}
      <header className="border-b bg-surface print:hidden">
        <div className={COLUMN}>
          <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 pt-3 pb-1">
            <Link to="/">
              <Brand />
            </Link>
            <div className="flex items-center gap-3 max-sm:w-full">
              <Link to="/settings" className="min-w-0 max-sm:mr-auto sm:text-right">
                <span className="block max-w-48 truncate font-medium">{displayNameOf(user)}</span>
                <span className="block text-xs text-muted">Administrator</span>
              </Link>
              <Badge tone="success">Active Session</Badge>
              <Form method="post" action="/logout">
                <Button variant="ghost" icon={LogOut}>
                  Logout
                </Button>
              </Form>
            </div>
          </div>
          <LinkTabs
            label="Main"
            className="-mx-1.5 sm:-mx-2.5"
            tabs={SECTIONS.map((tab) => ({ ...tab, current: tab.to === section }))}
          />
        </div>
      </header>
      <main id="main" className={`${COLUMN} flex-1 py-5 print:p-0`}>
        {children}
      </main>
      <footer className={`${COLUMN} py-4 text-xs text-muted print:hidden`}>© {PRODUCT_NAME}</footer>
    </div>
  );
}
