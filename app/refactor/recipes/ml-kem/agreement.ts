import type { Node } from "web-tree-sitter";
import { indentAt } from "~/refactor/editing/edits";
import { contains, statementOf, Unsupported } from "~/refactor/keys/code-patch";
import { onwardFrom } from "~/refactor/keys/comparisons";
import type { Callable, Declaration, Reference, Value } from "~/refactor/keys/flow/graph";
import type { Program } from "~/refactor/keys/flow/program";
import type { Problem } from "~/refactor/keys/group";
import { isTest } from "~/refactor/keys/limits";
import { Use } from "~/refactor/keys/site";
import type { KemSite, Migration } from "./dialect";

/** One side's computation of an ECDH secret. */
export interface Exchange {
  node: Node;
  peer: Value | undefined;
  /** The encoding in which the peer's key is given, where the library takes one. */
  peerEncoding?: Value;
  /** The variable of the sender's key, if that is made for this exchange alone. */
  oneTime?: Declaration;
}

const GENERATES = /^(generate(_private_key|Key|KeyPair(Sync)?)?|genKeyPair|createECDH|EVP_PKEY_Q_keygen)$/i;
const PUBLIC_HALF = /^(get)?public_?(key)?$|^generateKeys$/i;
const REPEATS = /for_|while|do_statement|function|lambda|func_literal|comprehension/;

/** C has no methods, so its key is an argument, or is tested for null. */
const isHarmlessInC = ({ feeds, usedIn }: Value): boolean =>
  feeds
    ? /^EVP_PKEY_(get_raw_public_key|free)$/.test(feeds.name)
    : /^(unary|binary)_expression$/.test(usedIn?.type ?? "");

function rootOf(value: Value | undefined): Value | undefined {
  return value?.reference?.object ? rootOf(value.reference.object) : value;
}

/** The call that gives a variable its value, past a pattern or a tuple. */
function makerOf(program: Program, { statement, value }: Declaration): Reference | undefined {
  return program.flowOf(value.file).references.findLast((call) => call.args && contains(statement, call.value.node));
}

/** The `key` of Python's `return key, key.public_key()`. */
export function privateHalfOf(program: Program, result: Value | undefined): Value | undefined {
  const [pair, other] = result?.edges.flatMap(({ from, to }) => (to === result ? from : [])) ?? [];
  const [first, second, third] = pair?.edges.flatMap(({ from, to, into }) => (to === pair && into ? from : [])) ?? [];
  const isPair = !other && !third && program.textsOf(second).join() === `${first?.node.text}.public_key()`;
  return isPair ? first : undefined;
}

/** Whether the call makes a fresh key: a library's generator, or a function that only returns what one gives. */
function generates(program: Program, call: Reference | undefined): boolean {
  if (!call) return false;
  const [target, other] = program.names.resolve(call);
  if (!target) return GENERATES.test(call.name);
  const result = !other && target.callable?.result;
  if (!result || program.language === "c") return false;
  const [made, another] = program.originsOf(privateHalfOf(program, result) ?? result);
  const inner = made?.reference;
  if (!inner || another || program.names.resolve(inner).length > 0 || !contains(result.node, made.node)) return false;
  const isKept = onwardFrom(program, made).some(
    ({ value: { node, feeds, reference } }) =>
      contains(result.node, node) && (feeds ? feeds.name !== "public_key" : reference?.isAssigned),
  );
  return GENERATES.test(inner.name) && !isKept && !/Encoding|ECDH\(/.test(result.node.text);
}

/** A local that is generated once, and of which nothing but the public half goes anywhere else. */
function oneTimeKey(program: Program, own: Value | undefined): Declaration | undefined {
  const root = rootOf(own);
  const [variable] = root?.reference && !root.reference.args ? program.names.resolve(root.reference) : [];
  if (variable?.reach !== "local" || variable.value.callable || !generates(program, makerOf(program, variable)))
    return undefined;
  if (program.language === "python" && !variable.statement.text.replace(/^\(/, "").startsWith(variable.name))
    return undefined;
  const isPrivate = program
    .referencesTo(variable)
    .every(
      ({ value }) =>
        value === root ||
        (program.language === "c" && isHarmlessInC(value)) ||
        (value.feeds?.object === value && PUBLIC_HALF.test(value.feeds.name)),
    );
  return isPrivate && variable.value.edges.filter(({ to }) => to === variable.value).length === 1
    ? variable
    : undefined;
}

/** The place of a parameter that nothing but this use, or a read of its public half, touches. */
function parameterOf(program: Program, value: Value | undefined): { callable: Callable; index: number } | undefined {
  const [variable] = value?.reference && !value.reference.object ? program.names.resolve(value.reference) : [];
  const callable = variable?.value.callable;
  if (!variable || !callable?.declaration || program.referencesTo(variable).some(({ isAssigned }) => isAssigned))
    return undefined;
  return { callable, index: callable.parameters.findIndex((item) => item.value === variable.value) };
}

/** A function that is given both keys, and serves the sender and the recipient, makes one exchange for each caller. */
function exchangesAtCallers({ program }: Use, own: Value | undefined, peer: Value | undefined): Exchange[] | undefined {
  const [first, second] = [parameterOf(program, own), parameterOf(program, peer)];
  const { declaration, parameters = [] } = first?.callable ?? {};
  const variable = first && parameters[first.index]?.value.declaration;
  if (!first || !declaration || !variable || first.callable !== second?.callable || program.language === "c")
    return undefined;
  const isPrivate = program
    .referencesTo(variable)
    .every(({ value }) => value === own || (value.feeds?.object === value && PUBLIC_HALF.test(value.feeds.name)));
  const calls = program.referencesTo(declaration).filter(({ args, value }) => args ?? value.feeds);
  const exchanges = calls.map((call): Exchange => {
    const [given, other] = [first, second].map(({ index }) =>
      new Use(program, call).argument(index, parameters[index]?.name),
    );
    return { node: call.value.node, peer: other, oneTime: oneTimeKey(program, given) };
  });
  return isPrivate && exchanges.some(({ oneTime }) => oneTime) ? exchanges : undefined;
}

/** The side with a one-time key will seal a secret, and the other side will open it. */
export function exchangeSite(use: Use, own: Value | undefined, peer: Value | undefined, peerEncoding?: Value): KemSite {
  const exchanges = (peerEncoding ? undefined : exchangesAtCallers(use, own, peer)) ?? [
    { node: use.node, peer, peerEncoding, oneTime: oneTimeKey(use.program, own) },
  ];
  const [seals, opens] = [exchanges.some(({ oneTime }) => oneTime), exchanges.some(({ oneTime }) => !oneTime)];
  return { does: seals ? "produce" : "consume", alsoDoes: seals && opens ? "consume" : undefined, exchanges };
}

/** A KEM fits only a sender with a one-time key and one recipient that answers it. */
export function problemOfExchanges(parts: Migration["group"][]): Problem | undefined {
  const operations = parts.flatMap(({ sites, program }) =>
    [...sites]
      .flatMap(({ exchanges = [] }) => exchanges)
      .map(({ node, oneTime }) => {
        const file = program.fileOf(node);
        return { file, node, does: oneTime ? "produce" : "consume", isTest: isTest(program, file) };
      }),
  );
  const own = operations.some((site) => !site.isTest) ? operations.filter((site) => !site.isTest) : operations;
  const [first] = own;
  if (!first) return undefined;
  const [recipient, second] = own.filter(({ does }) => does === "consume");
  if (!own.some(({ does }) => does === "produce")) {
    const text =
      "agrees a secret with no sender's key made in the same function for one message. Static-static ECDH needs a new protocol";
    return { ...first, text };
  }
  if (!recipient)
    return { ...first, text: "is made for one exchange, and no code here opens the secret with a lasting key" };
  const extra = second ?? operations.find((site) => site.does === "consume" && site.isTest && !recipient.isTest);
  return extra && { ...extra, text: "serves more than one exchange, and another may be between two lasting keys" };
}

/** Whether the recipient's key can be read at `position` and is the same there as in the exchange. */
function isSettledAt(
  { program, patch, group }: Migration,
  { node, peer, peerEncoding }: Exchange,
  position: number,
): boolean {
  const file = program.fileOf(node);
  const between = patch.textOf(file).slice(position, statementOf(node).startIndex);
  const inside = program
    .flowOf(file)
    .references.filter(({ value }) => [peer, peerEncoding].some((item) => item && contains(item.node, value.node)));
  return inside.every((reference) => {
    const isSite = [...group.sites].some((site) => site.node.id === reference.value.node.id);
    if (reference.args) return isSite || /^(get[A-Z]\w*|from|fromhex|\w*decode|SECP\w+)$/.test(reference.name);
    const [declaration] = reference.object ? [] : program.names.resolve(reference);
    const isLater = declaration?.reach === "local" && declaration.value.node.startIndex > position;
    return !isLater && !new RegExp(`\\b${reference.name.replace(/\W/g, "\\$&")}\\b[\\w, ]*:?=(?!=)`).test(between);
  });
}

/**
 * The exchange that a generated key is made for, if it is a one-time key. The new one needs the recipient's key
 * from the start, so its statement moves down to its first use if it has to.
 */
export function oneTimeExchangeOf(migration: Migration, generation: Node): Exchange | undefined {
  const { group, program, patch } = migration;
  const exchange = [...group.sites]
    .flatMap(({ exchanges = [] }) => exchanges)
    .find((item) => item.oneTime && contains(item.oneTime.statement, generation));
  if (!exchange?.oneTime) return undefined;
  for (let around = exchange.node.parent; around && !contains(around, generation); around = around.parent) {
    if (REPEATS.test(around.type))
      throw new Unsupported(around, "of one sender serves several exchanges. Generate one for each");
  }
  const statement = statementOf(generation);
  if (isSettledAt(migration, exchange, statement.endIndex)) return exchange;
  const siblings = statement.parent?.namedChildren.filter(({ startIndex }) => startIndex >= statement.endIndex) ?? [];
  const uses = program.referencesTo(exchange.oneTime).map(({ value }) => value.node);
  const firstUse = siblings.find((sibling) => uses.some((node) => contains(sibling, node)));
  // Go and C check for an error in the next statement, and a pattern declares a second name.
  const isMovable =
    !["go", "c"].includes(program.language) && !exchange.oneTime.takenFrom && !/^[^=]*,/.test(statement.text);
  if (!firstUse || !isMovable || !isSettledAt(migration, exchange, firstUse.startIndex)) {
    throw new Unsupported(
      generation,
      "of the sender is made before the recipient's is at hand. Read the recipient's key first",
    );
  }
  patch.replace(
    firstUse,
    statement,
    "\n",
    indentAt(patch.textOf(program.fileOf(firstUse)), firstUse.startIndex),
    firstUse,
  );
  patch.remove(statement);
  return exchange;
}

/** Where the sender's key comes from the project's own generator, that one call gives way to a one-time key. */
export function replaceOwnGenerators(migration: Migration): void {
  const { group, program } = migration;
  for (const { oneTime } of [...group.sites].flatMap(({ exchanges = [] }) => exchanges)) {
    const call = oneTime && makerOf(program, oneTime);
    const node = call && program.names.resolve(call).length > 0 ? call.value.node : undefined;
    const exchange = node && oneTimeExchangeOf(migration, node);
    if (node && exchange) group.api.makeOneTime?.(migration, node, exchange);
  }
}
