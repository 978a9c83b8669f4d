// Headers, requests and responses that are known by their names.
import { unitOf, words } from "../syntax/nodes";
import { endAsEtag, ETAG_NAME } from "./etags";
import { quoted } from "./ends";
import { type Flow, withLabel } from "./flow";
import type { Trace } from "./trace";
import { SPEAKS_HTTP, WEAK_HASH_NAME, WORDS } from "./vocabulary";

/** `res` is as often a result, and `w` a watcher or a window. */
export function serves({ workspace }: Trace, { file, node }: Flow, name: string): boolean {
  if (/\br?w\b/.test(name)) return /ResponseWriter/.test(unitOf(node).text);
  return /\breq\b|[rR]equest|Response/.test(workspace.text(file) ?? "");
}

/** `response` and `reply_body` are responses, and `response_times` is not. */
function isResponseName(name: string): boolean {
  return /\b(res|resp|response|reply|w|rw)( (data|body|json|dict|obj|payload|headers?))*$/.test(
    words(name.replace(/[[(].*/s, "")).trim(),
  );
}

/** Ends the flow if a label or a container's name shows that the value is sent. */
export function endsByName(trace: Trace, flow: Flow, container: string, label = ""): boolean {
  const [name, as] = [words(container), label ? ` as ${quoted(label)}` : ""];
  if (WEAK_HASH_NAME.test(label))
    trace.end(flow, "labelled", `travels under the name ${quoted(label)}`, { how: "field name", name: label });
  const isHeader = WORDS.header.test(name);
  const isResponse =
    container.split(/\.|->/).some(isResponseName) && (/response|reply/.test(name) || serves(trace, flow, name));
  if ((isHeader || WORDS.response.test(name)) && ETAG_NAME.test(label)) endAsEtag(trace, flow);
  else if (isResponse) trace.end(withLabel(flow, label), "response", `is sent in a response${as}`);
  else if (isHeader) trace.end(flow, "request", `is sent in a header${as}`, { how: "header", name: label });
  else if (
    WORDS.request.test(name) &&
    label !== "" &&
    !WORDS.cache.test(name) &&
    !/\b(db|models?|knex|sql|search)\b/.test(name) &&
    SPEAKS_HTTP.test(trace.workspace.text(flow.file) ?? "")
  )
    trace.end(flow, "request", `is put in ${quoted(container)}${as}, whose name suggests a request`, {
      weakSign: "variable name",
      name: label,
    });
  else return false;
  return true;
}
