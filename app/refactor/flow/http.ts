// Headers, requests and responses that are known by their names.
import { words } from "../syntax/nodes";
import { type Flow, quoted, type Trace, withLabel } from "./trace";
import { SPEAKS_HTTP, WEAK_HASH_NAME, WORDS } from "./vocabulary";

export const ETAG_NOTE = "is an ETag, by which clients tell whether their copy is current";

/** `res` is as often a result, and `w` a watcher or a window. */
export function serves({ workspace }: Trace, { file }: Flow, name: string): boolean {
  const sign = /\br?w\b/.test(name) ? /ResponseWriter/ : /\breq\b|[rR]equest|Response/;
  return sign.test(workspace.text(file) ?? "");
}

/** Ends the flow if a label or a container's name shows that the value is sent. */
export function endsByName(trace: Trace, flow: Flow, container: string, label = ""): boolean {
  const [name, as] = [words(container), label ? ` as ${quoted(label)}` : ""];
  if (WEAK_HASH_NAME.test(label)) trace.end(flow, "labelled", `travels under the name ${quoted(label)}`);
  const isHeader = WORDS.header.test(name);
  const isResponse = WORDS.response.test(name) && (/response|reply/.test(name) || serves(trace, flow, name));
  if ((isHeader || WORDS.response.test(name)) && /(^|\W)e_?tag$/i.test(label)) trace.end(flow, "version", ETAG_NOTE);
  else if (isResponse) trace.end(withLabel(flow, label), "response", `is sent in a response${as}`);
  else if (isHeader) trace.end(flow, "request", `is sent in a header${as}`);
  else if (
    WORDS.request.test(name) &&
    label !== "" &&
    !WORDS.cache.test(name) &&
    SPEAKS_HTTP.test(trace.workspace.text(flow.file) ?? "")
  )
    trace.end(flow, "request", `is put in ${quoted(container)}${as}, whose name suggests a request`, {
      weakSign: "variable name",
    });
  else return false;
  return true;
}
