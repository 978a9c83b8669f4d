// The analysis knows many calls only by their names. A reason says so, and claims no absence that was not searched for.
import { BY_FRAMEWORK, CODE_NOT_FOUND, type End, quoted } from "~/refactor/flow/ends";
import { roleOf } from "~/refactor/syntax/roles";

const HTTP_LIBRARY = /^is sent by `(requests|httpx|aiohttp|urllib|axios|https?|reqwest|fetch|urlopen|curl_\w+)\b/;
const BY_CALL_NAME = /^is ((stored|looked up|sent|sent out|sent to a peer|written out) by|used by .* as key material)/;
const BY_OBJECT_NAME = /^is sent in a (response|header)/;
/** The literal beside a value is its name, unless that is the address of the request. */
const ADDRESS_AS_NAME = / as `(\/|\w+:\/\/|(GET|POST|PUT)(?=`))[^`]*`/;
const LOOKS_UP = /\.(contains|has|exists|try_?get|get(?!_?or))\w*$/i;
const SOFTER: [claim: string, said: string][] = [
  [CODE_NOT_FOUND, "where the trail stops"],
  [", whose callers were not found", ", where the trail stops"],
  [", whose readers were not found", ", where the trail stops"],
  [" to callers that were not found", ", where the trail stops"],
  ["a field of a type that is saved or sent", "a field of a type that seems to be saved or sent"],
  ["is inside the object of", "is inside the object that is used for a call of"],
  [BY_FRAMEWORK, "which is marked for a framework to call"],
];

/** `row.checksum` says more than `row`. */
function withTarget({ note, flow, how, name = "" }: End): string {
  const role = roleOf(flow.node);
  const [target] = role.kind === "assigned" && role.targets.length === 1 ? role.targets : [];
  return how === "entry" && target?.text.startsWith(name)
    ? note.replace(quoted(name), () => quoted(target.text))
    : note;
}

/** Completes "The value …", with no more certainty than the end has. */
export function noteOf(end: End): string {
  const { access, name = "" } = end;
  const note = withTarget(end).replace(ADDRESS_AS_NAME, "");
  // A call that removes an entry, or asks for one, stores nothing.
  if (note.startsWith("is stored by") && (access === "none" || LOOKS_UP.test(name)))
    return note.replace("stored by", "passed to");
  const seems = note.replace(/^is /, "seems to be ");
  if (BY_CALL_NAME.test(note) && !HTTP_LIBRARY.test(note)) return `${seems}, going by that call's name`;
  if (BY_OBJECT_NAME.test(note)) return seems;
  // A template is only searched for the name.
  const plain = note.replace(/, which (\S+) uses$/, ", a name that $1 also uses");
  return SOFTER.reduce((text, [claim, said]) => text.replace(claim, said), plain);
}
