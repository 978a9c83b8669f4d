import { json, type LinksFunction } from "@remix-run/node";
import {
  isRouteErrorResponse,
  Links,
  Meta,
  Outlet,
  Scripts,
  ScrollRestoration,
  type ShouldRevalidateFunction,
  useRouteError,
  useRouteLoaderData,
} from "@remix-run/react";
import { type ReactNode, useContext } from "react";
import { useHydrated } from "remix-utils/use-hydrated";
import { AppShell } from "~/components/shell/app-shell";
import { ErrorPage, useRouteErrorMessage } from "~/components/shell/error-page";
import { NonceContext } from "~/components/shell/nonce";
import { changesOnlyQuery } from "~/components/shell/revalidation";
import { useWrongFilter, WrongFilterPage } from "~/components/shell/wrong-filter-page";
import { PRODUCT_NAME } from "~/contracts/product";
import { publicPage } from "~/http/guard.server";
import { sessionUser } from "~/http/session.server";
import { takeToast } from "~/http/toast.server";
import styles from "./styles.css?url";

export const links: LinksFunction = () => [
  { rel: "stylesheet", href: styles },
  { rel: "icon", href: "/favicon.svg" },
];

export const meta = () => [{ title: PRODUCT_NAME }];

export const loader = publicPage(async ({ request }) => {
  const { toast, headers } = await takeToast(request);
  return json({ user: await sessionUser(request), toast }, { headers });
});

/** A filter or a selection changes neither the user nor the toast, and must not wait for the server. */
export const shouldRevalidate: ShouldRevalidateFunction = (args) =>
  !changesOnlyQuery(args) && args.defaultShouldRevalidate;

export function Layout({ children }: { children: ReactNode }) {
  const nonce = useContext(NonceContext);
  const user = useRouteLoaderData<typeof loader>("root")?.user;
  return (
    <html lang="en" data-hydrated={useHydrated()}>
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <Meta />
        <Links />
      </head>
      <body>
        {user ? <AppShell user={user}>{children}</AppShell> : <main className="mx-auto max-w-xl p-4">{children}</main>}
        <ScrollRestoration nonce={nonce} />
        <Scripts nonce={nonce} />
      </body>
    </html>
  );
}

export default function App() {
  return <Outlet />;
}

export function ErrorBoundary() {
  const error = useRouteError();
  const notFound = isRouteErrorResponse(error) && error.status === 404;
  const message = useRouteErrorMessage();
  const wrongFilter = useWrongFilter();
  if (wrongFilter) return <WrongFilterPage {...wrongFilter} />;
  return <ErrorPage title={notFound ? "Not Found" : "This page could not be shown"} message={message} />;
}
