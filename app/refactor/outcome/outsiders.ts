// Whether a digest reaches someone other than the owner, or comes from them.
import { type End, quoted } from "../flow/ends";
import type { Trace } from "../flow/trace";
import { literalText } from "../syntax/roles";
import { textWithSources, variableAt } from "../syntax/variables";
import type { Workspace } from "../workspace";
import type { Case } from "./case";
import { withoutComments } from "./comments";
import { callsGiven } from "./evidence";
import { ownReceiver } from "./own-side";
import { functionAround, hostIn } from "./surroundings";

const SIGNS = /^(sign|verify)(Hash|_?digest|_?prehash|PKCS1v15|PSS|ASN1)?$/i;
export const CALLS_OUT =
  /\b(requests|httpx|axios|reqwest|urlopen|HttpClient|okhttp3?|api_?url)\b|\bfetch\(|\bpost=|http\.(Post|NewRequest)/i;
const MAKES_REQUESTS = new RegExp(
  `${CALLS_OUT.source}|\\b(urllib|aiohttp|curl\\w*|QNetwork\\w+|WebClient|RestTemplate|openConnection|http\\.Get)\\b`,
  "i",
);
const ADDS_TO_REQUEST = /\breq(uest)?\w*\.(add|set|with)_?(query|form|header|param)\w*$/i;
const OWN_RECORDS = /\b(db|session|cursor|objects|repo(sitory)?|dao)\.(add|commit|execute|create|insert|save)\w*\(/i;
const RANDOM_BYTES = /\b(urandom|randomBytes|token_bytes)\(/;

/** A few characters of a digest of random bytes that go nowhere else: no protocol around it can compute them again. */
export function isOwnNonce({ trace }: Case): boolean {
  const [first] = trace.variables.values();
  if (!first?.isCut) return false;
  return trace.inputs.some((input) => {
    const variable = input.node.type === "identifier" ? variableAt(trace.workspace, input) : undefined;
    return (
      variable?.kind === "local" &&
      variable.writes.some(({ holder }) => RANDOM_BYTES.test(holder.text)) &&
      variable.reads.every(
        ({ node }) => node.id === input.node.id || variable.writes.some((write) => write.node.id === node.id),
      )
    );
  });
}

/** The folder's own `addQueryString(name, value)` is entered like any function, and its name says more than its inside. */
export function sentByOwnHelper(trace: Trace): End[] {
  return callsGiven(trace).flatMap(({ flow, call, index }) => {
    const name = ADDS_TO_REQUEST.test(call.path) ? literalText(call.args[index - 1]) : undefined;
    const note = `is added to a request by ${quoted(call.path)} as ${quoted(name ?? "")}`;
    return name && !/e_?tag/i.test(name) ? { kind: "request" as const, flow, note } : [];
  });
}

/** A digest that is signed, close to where it is made. */
export function signedNearby(trace: Trace): End | undefined {
  const given = callsGiven(trace).find(
    ({ flow, call }) => SIGNS.test(call.name) && flow.trail.every(({ kind }) => kind === "returned"),
  );
  return given && { kind: "unknown", flow: given.flow, note: `is passed to ${quoted(given.call.path)}` };
}

/** A program also builds addresses of its own pages, and sends requests to its own server. */
export function reachesOthers(workspace: Workspace, end: End): boolean {
  const { how, flow } = end;
  const text = workspace.text(flow.file) ?? "";
  const isOnlyBuilt = how === "url" && !hostIn(`${flow.labels.join("\n")}\n${text}`) && !MAKES_REQUESTS.test(text);
  return !isOnlyBuilt && !ownReceiver(workspace, end);
}

/** The digest has to equal a value that is written out in the code, or that comes with a download or a request. */
export function comesFromOutside(workspace: Workspace, { flow, others = [] }: End): boolean {
  const code = withoutComments(functionAround(workspace, flow).text);
  const isLiteral = others.some(
    (site) => literalText(site.node) || /["'`][\da-f]{32}/i.test(textWithSources(workspace, site, 1)),
  );
  return isLiteral || MAKES_REQUESTS.test(code) || /download/i.test(code);
}

/** A name such as `sha1sum` binds nobody else while the value goes only to the owner's own records or cache. */
export function staysWithOwner({ trace, groupEnds }: Case): boolean {
  const sure = groupEnds.filter(({ flow }) => !flow.guessed && !flow.opaque);
  return (
    sure.some(
      ({ kind, flow }) =>
        kind === "cache" || (kind === "labelled" && OWN_RECORDS.test(functionAround(trace.workspace, flow).text)),
    ) && !sure.some(({ kind }) => kind === "request" || kind === "response" || kind === "output")
  );
}

export function isWrittenHereOnly(ends: End[]): boolean {
  return ends.some(({ kind, weakSign }) => kind === "stored" || kind === "compared" || weakSign === "object name");
}
