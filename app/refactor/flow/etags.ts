// An ETag is local only when this code gives it out. One that it sends with an upload is checked by the receiver.
import type { Node } from "web-tree-sitter";
import { FUNCTIONS, LISTS } from "../syntax/node-types";
import { ancestor, type Call, parts, unitOf, words } from "../syntax/nodes";
import type { Flow } from "./flow";
import type { Trace } from "./trace";

export const ETAG_NOTE = "is an ETag, by which clients tell whether their copy is current";
export const ETAG_NAME = /(^|\W)e_?tag$/i;

/** The functions of web frameworks that take the ETag of a response, as their only argument or by its keyword. */
const TAKERS = /^(checkNotModified|evaluatePreconditions|EntityTag(HeaderValue)?|quote_etag)$/i;
const KEYWORD_TAKERS = /^(send_(file|from_directory)|get_conditional_response|condition|static_file|\w*Response)$/;
const HEADER = /-|\b(etag|vary|expires|date|server|location|pragma|connection|link|age)\b/i;
const SENDS_REQUEST =
  /["'](PUT|POST|PATCH)["'],|\bmethod\W{1,4}(PUT|POST|PATCH)\b|\bNewRequest\w*\(|\b(requests|httpx|axios|client|session|http|api)\w*\.(put|post|patch)\w*\(|\b(req|request|conn\w*)\.(Headers?\.(Set|Add)|(set|add|put)(Request)?(Header|Property))\(|\.If(None)?Match\.Add|\b(put_?object|upload\w*)\(/i;
const SERVES =
  /if.?none.?match|\b304\b|not.?modified|cache.?control|respons|\b(res|resp|reply|ctx)\b|send_file|etag_func|@etag|gin\.|echo\.|fiber\.|ActionResult/i;

export function takesEtag({ name, node, receiver }: Call, keyword: string | undefined): boolean {
  if (keyword) return /^etag(_func)?$/.test(keyword) && KEYWORD_TAKERS.test(name);
  if (node.parent?.type === "decorator") return name === "etag";
  // A saved record may have a setter of the same name. Werkzeug's is known by its spelling.
  const isOfResponse = name === "set_etag" || /\b(res|resp|response)\b/.test(words(receiver?.text.slice(0, 100) ?? ""));
  return TAKERS.test(name) || (isOfResponse && /^(set|with)?_?e_?tag$/i.test(name));
}

/** Whether a literal with an `ETag` key is a set of headers, and not a row of some listing. */
export function isHeaders(literal: Node): boolean {
  const keys = parts(literal).flatMap((entry) => (entry.type === "pair" ? (parts(entry)[0]?.text ?? []) : []));
  return !LISTS.has(literal.parent?.type ?? "") && keys.every((key) => HEADER.test(key));
}

export function endAsEtag(trace: Trace, flow: Flow): void {
  const around = ancestor(flow.node, FUNCTIONS) ?? unitOf(flow.node);
  if (SENDS_REQUEST.test(around.text)) trace.end(flow, "request", "is the ETag header of a request");
  else if (SERVES.test(trace.workspace.text(flow.file) ?? "")) trace.end(flow, "version", ETAG_NOTE);
  else trace.end(flow, "unknown", "is an ETag, in a file that is not seen to answer requests");
}
