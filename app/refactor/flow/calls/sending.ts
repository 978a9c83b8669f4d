// Calls that put a value in a request or a response.
import { type Call, unitOf, words } from "~/refactor/syntax/nodes";
import { literalText } from "~/refactor/syntax/roles";
import { textWithSources } from "~/refactor/syntax/variables";
import { endAsEtag, ETAG_NAME, takesEtag } from "../etags";
import { endsByName, serves } from "../http";
import { isKeyValueServer } from "../storage";
import { quoted } from "../ends";
import { withLabel } from "../flow";
import * as known from "../vocabulary";
import { type Rule, when } from "./rule";

const CONNECTION = /\b(\w*socket\w*|sock|s?io|ws|clients?|conn|connection)\b/;
const IN_PROCESS = /\b(signals?|events?|emitter|bus|dispatcher|tx|sender)\b/;

/** Signals, event emitters and channels use the verbs of sockets, and mostly stay in the program. */
function raisesEvent({ name, receiver }: Call): boolean {
  const through = words(receiver?.text.slice(0, 100) ?? "");
  const isEvent = /^emit$/i.test(name) || (/^(send|publish)$/i.test(name) && IN_PROCESS.test(through));
  return isEvent && !CONNECTION.test(through);
}

export const givesEtag: Rule = ({ trace, flow, call, label }) =>
  when(
    flow.slots.length === 0
      ? takesEtag(call, label)
      : ETAG_NAME.test(flow.slots.join()) &&
          (label === "headers" ? /Response$/.test(call.name) : /^res\w*\.(writeHead|set|headers)$/.test(call.path)),
    () => endAsEtag(trace, flow),
  );

export const isSent: Rule = ({ trace, flow, call, index, label, others }) => {
  const name =
    label ??
    (index > 0 && /e_?tag$/i.test(others[0]?.text ?? "") ? "ETag" : undefined) ??
    (index > 0 ? literalText(others.find((node) => literalText(node) !== undefined)) : undefined) ??
    flow.slots.findLast((slot) => slot.startsWith("."))?.slice(1);
  const receiver = call.receiver?.text.slice(0, 100) ?? "";
  const as = name ? ` as ${quoted(name)}` : "";
  if (flow.settled || (flow.isPath && !known.REQUESTS.test(call.path))) return false;
  if (known.HEADER_SETTERS.test(call.name)) return endsByName(trace, flow, `${receiver} header`, name);
  if (known.PARAMETER_SETTERS.test(call.name)) return endsByName(trace, flow, "params", name);
  // Making an address sends nothing, and `new Uri(path)` is also how a local path is tidied.
  if (/^(URL|Uri)$/i.test(call.path))
    return when(
      !flow.isPath &&
        [known.SPEAKS_HTTP, /\bopen(Connection|Stream)\(/].some((sign) => sign.test(unitOf(call.node).text)),
      () => trace.end(withLabel(flow, call.node.text), "request", "is put in a URL", { how: "url" }),
    );
  if (known.OBJECT_CALLS.test(call.name) && known.OBJECT_NAMES.test(name ?? ""))
    return when(true, () =>
      trace.end(flow, "request", `names a stored object, in ${quoted(call.path)}${as}`, { weakSign: "object name" }),
    );
  if (known.REQUESTS.test(call.path) && !isKeyValueServer(trace.workspace, flow.file, call))
    return when(true, () =>
      trace.end(withLabel(flow, call.node.text), "request", `is sent by ${quoted(call.path)}${as}`, {
        how: "call",
        name,
      }),
    );
  if (/^(set|add|put|append|insert)$/i.test(call.name) && call.receiver) {
    const source = textWithSources(trace.workspace, { ...flow, node: call.receiver }, 1);
    if ((/\.Header\(\)$/.test(source) || receiver === "ctx") && ETAG_NAME.test(name ?? ""))
      return when(true, () => endAsEtag(trace, flow));
    return endsByName(
      trace,
      flow,
      /url\.Values|SearchParams|FormData|\.Query\(\)/.test(source) ? "params" : receiver,
      name,
    );
  }
  return when(
    known.RESPONSES.test(call.path) &&
      !(call.name === "Ok" && flow.file.endsWith(".rs")) &&
      (!/^w\./.test(call.path) || serves(trace, flow, "w")),
    () => {
      if (known.WEAK_HASH_NAME.test(name ?? ""))
        trace.end(flow, "labelled", `travels under the name ${quoted(name ?? "")}`, { how: "field name", name });
      const named = withLabel(flow, name ?? "");
      if (raisesEvent(call))
        trace.end(named, "response", `is handed to the listeners of ${quoted(call.path)}${as}`, { weakSign: "event" });
      else trace.end(named, "response", `is sent out by ${quoted(call.path)}${as}`);
    },
  );
};
