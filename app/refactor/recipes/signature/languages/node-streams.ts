import { callOf, type Piece, statementOf, Unsupported } from "~/refactor/keys/code-patch";
import { onwardFrom } from "~/refactor/keys/comparisons";
import type { Reference, Value } from "~/refactor/keys/flow/graph";
import type { Use } from "~/refactor/keys/site";
import type { Migration } from "../dialect";
import { chunkListType, guarded, oneShot } from "./node-modules";

const isFinal = (call: Reference | undefined): boolean => call?.name === "sign" || call?.name === "verify";

/** The methods that are called on the value one after another, up to the one that signs or verifies. */
function chainOf(start: Value): Reference[] {
  const next = start.feeds;
  return next?.object === start && next.args ? [next, ...(isFinal(next) ? [] : chainOf(next.value))] : [];
}

function chunksOf(chain: Reference[]): Piece[][] {
  return chain.flatMap(({ args = [], name }) =>
    args.length > 0 && name !== "sign" && name !== "verify"
      ? [callOf("Buffer.from", ...args.map(({ value }) => value))]
      : [],
  );
}

const listOf = (items: Piece[][]): Piece[] => [
  "[",
  ...items.flatMap((item, index) => (index > 0 ? [", ", ...item] : item)),
  "]",
];

function finish(migration: Migration, call: Reference, message: Piece[]): void {
  const { node } = call.value;
  const [key, second, third] = call.args?.map(({ value }) => value) ?? [];
  const encoding = call.name === "sign" ? second : third;
  // With no encoding Node gives bytes. A default rules that out, and so do TypeScript's overloads.
  const texts = migration.program.textsOf(encoding);
  const isNamed =
    texts.some((text) => /^(hex|base64(url)?|latin1|binary)$/.test(text)) || chunkListType(call.value.file);
  if (encoding && call.name === "sign" && (!isNamed || texts.some((text) => /^(buffer|undefined|null|)$/.test(text)))) {
    throw new Unsupported(node, "has its signatures encoded in a way that is chosen at run time");
  }
  const [callee, ...first] = oneShot(migration, node, call.name);
  const signature = call.name === "sign" ? undefined : encoding ? callOf("Buffer.from", second, encoding) : second;
  const ending = call.name === "sign" && encoding ? callOf(".toString", encoding) : [];
  migration.patch.replace(
    node,
    ...callOf(callee, ...first, message, guarded(migration, node, key), signature),
    ...ending,
  );
}

function collectorFor(file: string): string[] {
  const typed = (text: string): string => (chunkListType(file) ? text : "");
  return [
    "/** The new algorithm signs a whole message at once, so this stream collects it. */",
    "function createMessageStream() {",
    `\tconst chunks${typed(": Buffer[]")} = [];`,
    "\tconst stream = new Writable({",
    "\t\twrite(chunk, _encoding, done) {",
    "\t\t\tchunks.push(Buffer.from(chunk));",
    "\t\t\tdone();",
    "\t\t},",
    "\t});",
    "\treturn Object.assign(stream, {",
    `\t\tupdate(data${typed(": string | Uint8Array")}, encoding${typed("?: BufferEncoding")}) {`,
    '\t\t\tchunks.push(typeof data === "string" ? Buffer.from(data, encoding) : Buffer.from(data));',
    "\t\t\treturn this;",
    "\t\t},",
    "\t\tmessage: () => Buffer.concat(chunks),",
    "\t});",
    "}",
  ];
}

/** A signer that is piped into, or passed around, becomes a stream that keeps what it is given. */
function collectInStream(migration: Migration, creation: Use): void {
  const { patch, program, group } = migration;
  const { file } = creation.value;
  for (const { role, value } of group.holders) {
    if (role !== "signer" || !value.type) continue;
    if (value.file !== file || !/^(: *)?(\w+\.)?(Sign|Verify)$/.test(value.type.text))
      throw new Unsupported(value.type, "has a signer with a declared type. Remove that type first");
    patch.replaceWithin(value.type, /(\w+\.)?\b(Sign|Verify)\b/, () => "ReturnType<typeof createMessageStream>");
  }
  const reached = new Set(onwardFrom(program, creation.value).map(({ value }) => value));
  const calls = [...reached].flatMap((value) => chainOf(value).at(-1) ?? []).filter(isFinal);
  const isPiped = [...reached].some(({ feeds }) => feeds?.name === "pipe" && feeds.value.edges.length > 0);
  if (calls.length === 0 || isPiped)
    throw new Unsupported(creation.node, "signs a stream that cannot be followed to its end");
  patch.notes.add("The message is now held in memory until it is signed or verified.");
  patch.imports.push({ file, module: "node:stream", name: "Writable" });
  patch.append(file, "function createMessageStream", collectorFor(file));
  patch.replace(creation.node, "createMessageStream()");
  for (const call of new Set(calls)) finish(migration, call, [call.object, ".message()"]);
}

/** ML-DSA signs a whole message at once, so what was streamed is collected first. */
export function rewriteStream(migration: Migration, creation: Use): void {
  const { patch, program } = migration;
  const whole = (chunks: Piece[][]): Piece[] =>
    (chunks.length === 1 && chunks[0]) || callOf("Buffer.concat", listOf(chunks));
  const opening = chainOf(creation.value);
  const last = opening.at(-1);
  if (last && isFinal(last)) return finish(migration, last, whole(chunksOf(opening)));

  const made = last?.value ?? creation.value;
  const variable = made.edges.find(({ from }) => from === made)?.to.declaration;
  const chains = variable ? program.referencesTo(variable).map(({ value }) => chainOf(value)) : [];
  const isStatement = (chain: Reference[]): boolean =>
    chain.every(({ name }) => /^(update|write|end)$/.test(name)) &&
    /^(expression_statement|arrow_function)$/.test(chain.at(-1)?.value.node.parent?.type ?? "");
  if (
    !variable ||
    variable.value.type ||
    variable.reach === "member" ||
    !opening.every(({ name }) => /^(update|write|end)$/.test(name)) ||
    !chains.every((chain) => isFinal(chain.at(-1)) || isStatement(chain))
  ) {
    return collectInStream(migration, creation);
  }
  const statements = [made, ...chains.map((chain) => chain.at(-1)?.value ?? made)].map(({ node }) => statementOf(node));
  const isStraight = statements.every(
    (statement, index) => index === 0 || statement.previousNamedSibling?.id === statements[index - 1]?.id,
  );
  const final = chains.at(-1)?.at(-1);
  const isPlain = statements
    .slice(0, -1)
    .every(({ type, namedChildCount }) => /^expression_s|declaration$/.test(type) && namedChildCount === 1);
  // A callback may run many times, and its parameter means nothing outside it.
  const hasCallback = chains.some((chain) => chain.at(-1)?.scope.callable !== creation.reference.scope.callable);
  if (
    final &&
    isStraight &&
    isPlain &&
    !hasCallback &&
    chains.filter((chain) => isFinal(chain.at(-1))).length === 1 &&
    isFinal(final)
  ) {
    for (const statement of statements.slice(0, -1)) patch.removeStatement(statement);
    return finish(migration, final, whole(chunksOf([...opening, ...chains.flat()])));
  }

  patch.notes.add("The message is now held in memory until it is signed or verified.");
  patch.replace(made, ...listOf(chunksOf(opening)), chunkListType(made.file));
  for (const chain of chains) {
    const [end, chunks] = [chain.at(-1), chunksOf(chain)];
    if (!end) continue;
    const list = chain[0]?.object;
    const all = chunks.length > 0 ? listOf([["...", list], ...chunks]) : list;
    if (isFinal(end)) finish(migration, end, callOf("Buffer.concat", all));
    else if (chunks.length > 0) patch.replaceCall(end.value.node, [list, ".push"], ...chunks);
    else if (end.value.node.parent?.type === "arrow_function") patch.replace(end.value, "{}");
    else patch.removeStatement(end.value.node);
  }
}
