// What a digest is made from, and what the code calls it. All of it is read at the call or a step from it.
import type { Node } from "web-tree-sitter";
import type { Finding } from "~/contracts/finding";
import { follow } from "~/refactor/flow/follow";
import { callersOf, holderAt } from "~/refactor/flow/members";
import { quoted } from "~/refactor/flow/ends";
import { isByName } from "~/refactor/flow/flow";
import type { Trace } from "~/refactor/flow/trace";
import { FUNCTIONS, NAMES } from "~/refactor/syntax/node-types";
import {
  type Call,
  callOf,
  lastName,
  statementOf,
  contains,
  functionName,
  ownerType,
  parts,
  type Site,
  unitOf,
  valueOf,
  words,
} from "~/refactor/syntax/nodes";
import { literalText } from "~/refactor/syntax/roles";
import type { Variable } from "~/refactor/syntax/variables";
import type { Workspace } from "~/refactor/workspace";
import { followsStatus } from "../unfollowed";
import { listOf } from "./lists";

const MAX_INPUTS = 3;
const MAX_ARGUMENTS = 2;
const MAX_JOINED_LENGTH = 50;
const TAKES_NAME = /(createHash|getInstance|getDigest|hashlib\.new|subtle\.digest|^hash)$/;
const FEEDS = /md[245]|sha|hash|digest|sum|^new$|update|^write|append|transform|add_?data|^copy|fprint|^put|input/i;
/** The text is on the left of these, and on the right of the next. */
const ENCODES_RECEIVER =
  /^(encode|getBytes|toByteArray|as_bytes|into_bytes|as_ref|as_str|as_slice|to(Utf8|Latin1|Local8Bit)|c_str|(const)?[dD]ata|Bytes)$/;
const ENCODES_ARGUMENT =
  /^(GetBytes|from|bytes|str|(force|smart|to)_?(bytes|str|text)|toBytes|utf8(ToBytes)?|getBytesUtf8)$/;
/** An algorithm, an encoding, a length or an option. */
const SETTING =
  /^[\w.:]*(MD[245]|Md[245]|SHA_?1|Sha1|UTF_?8)\w*$|^(-?\d+|true|false|True|False|nil|null|NULL|nullptr)$|^(str)?len\(|^sizeof|\.(length|Length|size)(\(\))?$|^(\w+_)?(len|length|size|n)$|^\w+[lL]en(gth)?$|Provider|^(algo\w*|method|done|cb|callback)$/;
const NAMED_SETTING = /^["']?(hmac)?\W?(md[245]|sha-?1?|utf-?8|hex|ascii|latin-?1|binary|base64|ucs-?2)["']?$/i;
const ENCODING = /\.(encode|getBytes|toUtf8|as_bytes)\((["'][\w-]+["']|[\w.]*UTF_8)?\)/g;
const PLAIN_WORDS =
  /^(md[245]?\w?|sha1?|hash(e[dr]|es)?|digest(er)?|hex|sum|checksum|res(ult)?|ret|rv|val(ue)?|out(put)?|str(ing)?|bytes?|buf(fer)?|data|sb|builder|message|ctx|context|provider|algo(rithm)?|te?mp|raw|arr(ay)?|obj|instance|text|input|encoded|new|\w{1,2})$/;

/** A hasher, a search or a measure of a digest is no digest. */
const COUNTS = /\b(ctx|context|state|hasher|index|idx|pos|count|len|length|size|err|error|ok)\b/;

const isSetting = (text: string): boolean =>
  SETTING.test(text) || NAMED_SETTING.test(text) || /^["'`].{0,2}["'`]$/.test(text);

const isTelling = (name: string): boolean =>
  words(name)
    .trim()
    .split(" ")
    .some((word) => !PLAIN_WORDS.test(word));

/** `name.encode("utf-8")` is `name`. */
function bare(node: Node): Node {
  const call = callOf(node);
  const inner =
    call?.receiver &&
    ENCODES_RECEIVER.test(call.name) &&
    call.args.every(({ text }) => /utf|ascii|charset|latin|replace|ignore/i.test(text))
      ? call.receiver
      : call && ENCODES_ARGUMENT.test(call.name)
        ? call.args[0]
        : /^(parenthesized|type_conversion|cast|reference)_expression$|^(keyword_)?argument$/.test(node.type)
          ? parts(node).at(-1)
          : undefined;
  return inner ? bare(inner) : node;
}

/** A local that is set once stands for what it is set to, where that says more than its name. */
function resolved(workspace: Workspace, { file, node }: Site, depth = 3): Site {
  const site = { file, node: bare(node) };
  const variable = depth > 0 && NAMES.has(site.node.type) ? holderAt(workspace, site) : undefined;
  const [write, ...others] = variable?.kind === "local" ? variable.writes : [];
  const { value, holder } = (others.length === 0 && write) || {};
  if (!value || !holder || /for|range/.test(`${holder.type} ${holder.parent?.type} ${holder.parent?.parent?.type}`))
    return site;
  const isFilledLater = /^(new |make\(|\[|\{|["'`][^{$]*$)|::new\(|malloc/.test(value.text);
  const isAppendedTo = variable?.reads.some((read) =>
    /^\s*(\.(append|push|write|add|insert)|\+=|<<)/i.test(read.node.parent?.text.slice(read.node.text.length) ?? ""),
  );
  const isJoined =
    /^binary_|string$/.test(bare(value).type) && value.text.replace(ENCODING, "").length <= MAX_JOINED_LENGTH;
  const saysMore = !isTelling(site.node.text) || isJoined || bare(value).id !== value.id;
  return saysMore && !isFilledLater && !isAppendedTo ? resolved(workspace, { file, node: value }, depth - 1) : site;
}

/** The variable that the finding's own statement sets: a hasher, or already a digest. */
function firstHolder({ variables }: Trace, node: Node): Variable | undefined {
  const statement = statementOf(node);
  return [...variables.keys()].find(({ writes }) => writes.some((write) => contains(statement, write.node)));
}

/** Whether a call surely feeds this input to the finding's hasher. The trace also lists what later digests take. */
function isFed(input: Node, start: Node, hasher: string | undefined): boolean {
  let call: Call | undefined;
  for (let node: Node | null = input.parent; node && !call; node = node.parent) call = callOf(node);
  if (!call || !FEEDS.test(call.name) || FUNCTIONS.has(input.type)) return false;
  if (call.name === "digest" && literalText(input) !== undefined) return false;
  const [first] = call.args;
  const isHasher = (node: Node | undefined): boolean =>
    node !== undefined &&
    (contains(node, start) || /^[&*]?(?:mut )?(?:self\.|this\.)?(\w+)/.exec(node.text)?.[1] === hasher);
  // What follows a method's data is an offset and a length.
  if (isHasher(call.receiver) && call.node.id !== start.id) return first !== undefined && contains(first, input);
  if (TAKES_NAME.test(call.path) && first && contains(first, input)) return false;
  // C gives a context, the data and then its length.
  if (isHasher(first) && call.args.length === 3 && /update/i.test(call.name)) return call.args[1]?.id === input.id;
  return call.node.id === start.id || call.args.some(isHasher);
}

export function inputsOf(trace: Trace, { file, node }: Site): Site[] {
  const { workspace, inputs } = trace;
  // A C call fills one of its arguments, and the trace then starts at that one.
  const [[start], [filled]] = [trace.reached.values(), trace.variables.keys()];
  const hasher = (start?.node.id === node.id ? firstHolder(trace, node) : filled)?.name;
  // One hasher may be set up anew for each of several digests.
  const starts = workspace
    .findingsIn(file)
    .flatMap((other) => workspace.nodeOf(other) ?? [])
    .filter((other) => other.text === node.text && other.id !== node.id && contains(unitOf(node), other))
    .map(({ startIndex }) => startIndex);
  const next = Math.min(...starts.filter((index) => index > node.startIndex));
  const isThisRound = ({ node: { startIndex } }: Site): boolean =>
    starts.length === 0 || (node.startIndex <= startIndex && startIndex < next);
  const own = inputs
    .filter(isThisRound)
    .filter((input) => input.file === file && contains(unitOf(node), input.node) && isFed(input.node, node, hasher))
    .filter(
      (input) => input.node.parent?.type !== "keyword_argument" || /^(data|string)\b/.test(input.node.parent.text),
    )
    .filter((input) => !contains(input.node, node) && lastName(input.node.text) !== hasher)
    // C passes a length beside the data, and what that is set to would not look like one.
    .filter(
      (input) => !(/^(c|cpp)$/.test(workspace.language(file) ?? "") && /(^|_)(len|length|size)$/.test(input.node.text)),
    )
    .map((input) => resolved(workspace, input))
    .filter(({ node: { text } }) => !isSetting(text) && !/^[ijk]$/.test(text));
  return [...new Map(own.map((input) => [input.node.text, input])).values()];
}

/** What the callers that are surely this function's pass for a parameter. */
function passedFor(trace: Trace, input: Site): string[] {
  const { workspace } = trace;
  const writes = NAMES.has(input.node.type) ? (holderAt(workspace, input)?.writes ?? []) : [];
  const { definition, index = -1 } = writes.find((write) => write.parameter)?.parameter ?? {};
  const callers = definition ? callersOf(workspace, { file: input.file, node: definition }) : [];
  const isExtension = /^[^{]*\(this /.test(definition?.text ?? "");
  const passed = callers.flatMap(({ file, call, guessed }) => {
    const argument = isExtension && index === 0 ? call?.receiver : call?.args[index];
    const isOwn = !guessed && !trace.isTest(file) && argument && argument.type !== "keyword_argument";
    return isOwn ? resolved(workspace, { file, node: valueOf(argument) }).node.text : [];
  });
  return [...new Set(passed)].filter(isTelling).map(quoted);
}

/** The first name that says more than `digest`, in the finding's function or in its only caller. */
function nameOf(trace: Trace, start: Site, inputs: Site[]): string | undefined {
  const unit = unitOf(start.node);
  const callers = (): number =>
    callersOf(trace.workspace, { file: start.file, node: unit }).filter(({ file }) => !trace.isTest(file)).length;
  const first = firstHolder(trace, start.node);
  const isDigest = first?.writes.some(({ holder }) =>
    trace.inputs.some(({ file, node }) => file === start.file && contains(holder, node) && !isSetting(node.text)),
  );
  const hasher = isDigest ? undefined : first;
  return [...trace.variables].find(([variable, flow]) => {
    const { name, writes } = variable;
    const isWhole =
      flow.slots.length === 0 && !flow.opaque && !flow.muted && !flow.isByte && !flow.isMessage && !flow.isEntry;
    const [step, ...further] = flow.trail;
    return (
      isWhole &&
      variable !== hasher &&
      isTelling(name) &&
      !COUNTS.test(words(name)) &&
      !isByName(flow) &&
      !trace.isTest(flow.file) &&
      !writes.some(({ parameter, holder }) => parameter || /for|range/.test(holder.type)) &&
      !inputs.some(({ node }) => node.text === name) &&
      (!step || (further.length === 0 && step.kind === "returned" && FUNCTIONS.has(unit.type) && callers() === 1))
    );
  })?.[0].name;
}

/** A sentence to put before `rest`, or nothing where the code shows neither. */
export function originOf(workspace: Workspace, finding: Finding, rest: string): string | undefined {
  const [node, trace] = [workspace.nodeOf(finding), follow(workspace, finding)];
  if (!node || !trace || followsStatus(trace, finding)) return undefined;
  const unit = unitOf(node);
  // A macro before a function can parse as its name.
  const own = FUNCTIONS.has(unit.type) ? functionName(unit)?.text.replace(/^[A-Z]+_[A-Z_]+$/, "") : undefined;
  const home = /^(__init__|constructor|exports)$/.test(own ?? "") ? ownerType(unit) : own;
  const inputs = inputsOf(trace, { file: finding.file, node });
  const subject = home ? quoted(home) : "This code";
  const [only] = inputs.length === 1 ? inputs : [];
  const passed = only && !isTelling(only.node.text) ? passedFor(trace, only) : [];
  const shown = inputs.map((input) => quoted(input.node.text.replace(ENCODING, "")));
  const what =
    passed.length > 0
      ? `hashes what it is given (${listOf(passed, MAX_ARGUMENTS)})`
      : inputs.length > 0
        ? `hashes ${listOf(shown, MAX_INPUTS)}`
        : undefined;
  const called = nameOf(trace, { file: finding.file, node }, inputs);
  const name = called && !rest.includes(`${called}\``) ? called : undefined;
  if (what) return `${subject} ${what}${name ? `, and the result goes into ${quoted(name)}` : ""}.`;
  return name && `${subject} puts this digest in ${quoted(name)}.`;
}
