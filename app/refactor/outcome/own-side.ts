// Signs that the other side of a value is the owner's too. With one of them, no other party is named.
import type { Finding, Place } from "~/contracts/finding";
import { type End, quoted } from "../flow/ends";
import { follow } from "../flow/follow";
import type { Workspace } from "../workspace";
import { withoutComments } from "./comments";
import { secretInput } from "./doubts";
import { partnersOf, weakHashOf } from "./partners";
import { at, linesWhere, ownFiles } from "./search";
import { functionAround, hostIn } from "./surroundings";

const ADDRESS_PATH = /["'`}]\/?((?:[\w-]+\/)*[\w-]+\/[\w.-]+|(?<=\/)[\w.-]{4,})\/?[?"'`]/g;
const MEDIA_TYPE = /^(application|text|image|multipart)\//;
const DECLARES_ROUTE =
  /@\w*(Mapping|Path|Get|Post|Put)\(|[@.]route\(|\[(Http\w+|Route)\(|\b(app|router|routes?|mux|bp|blueprint)\.(get|post|put|patch|delete|all|handle\w*|map\w+)\(|\bHandleFunc\(|^\s*(re_)?path\(|Route::|\b(ctx|req|request|url)\.(path|pathname|url)(\.startsWith\(| ===? )|#\[(get|post|put)\(/i;
const STAYS = /^(memory|temp|cache|colour|version|compared|log)$/;
const IN_BROWSER = /\b(window|document|localStorage)\.|\$\.(ajax|post)\(|from ["'](vue|react|@angular\/\w+)["']/;

/** A route of this folder with the path that the request's function names. */
function routeFor(workspace: Workspace, code: string): (Place & { path: string }) | undefined {
  const paths = [...code.matchAll(ADDRESS_PATH)].flatMap(([, path = ""]) => (MEDIA_TYPE.test(path) ? [] : path));
  for (const path of paths.slice(0, 3)) {
    const ending = new RegExp(`["'\`/]${path.replaceAll(".", "\\.")}/?["'\`]`);
    for (const file of ownFiles(workspace).filter((other) => workspace.text(other)?.includes(path))) {
      const [route] = linesWhere(workspace, file, (text) => DECLARES_ROUTE.test(text) && ending.test(text));
      if (route && !code.includes(workspace.lines(file)[route.line - 1] ?? "")) return { ...route, path };
    }
  }
  return undefined;
}

/** Why the receiver of a request may be the owner's own server. */
export function ownReceiver(workspace: Workspace, { flow }: End): string | undefined {
  const code = withoutComments(functionAround(workspace, flow).text);
  if (hostIn(`${flow.labels.join("\n")}\n${code}`)) return undefined;
  const route = routeFor(workspace, code);
  if (route)
    return `The path ${quoted(route.path)} is also in what looks like a route (${at(route)}), so the receiver may be your own server.`;
  const text = workspace.text(flow.file) ?? "";
  const isPage = /\.(vue|svelte|html?)$/.test(flow.file) || (/\.[jt]sx?$/.test(flow.file) && IN_BROWSER.test(text));
  return isPage && !hostIn(text)
    ? "This seems to run in a browser, and the file names no other host, so the receiver may be your own server."
    : undefined;
}

/** Whether other code of the owner's, perhaps in another language, hashes a secret too and compares the result. */
export function isCheckedElsewhere(workspace: Workspace, finding: Finding): boolean {
  return workspace.findings.some((other) => {
    const isAlike =
      other.context === "source" &&
      other.language !== finding.language &&
      other.algorithm === finding.algorithm &&
      weakHashOf(other);
    const trace = isAlike ? follow(workspace, other) : undefined;
    return trace?.ends.some(({ kind }) => kind === "compared") && secretInput(trace, "secret");
  });
}

/** The owner's other digests with this algorithm, in any language, that may be saved or sent and so come back to this one. */
export function twinsOf(workspace: Workspace, finding: Finding): Finding[] {
  const partners = partnersOf(workspace, finding);
  return workspace.findings.filter(
    (other) =>
      other.context === "source" &&
      other.algorithm === finding.algorithm &&
      weakHashOf(other) !== undefined &&
      other.confidence !== "low" &&
      !partners.includes(other) &&
      (follow(workspace, other)?.ends.some(({ kind }) => !STAYS.test(kind)) ?? true),
  );
}
