import path from "node:path";
import type { Node } from "web-tree-sitter";
import { type Edit, indentAt, indentLines, insert, remove, replace } from "~/refactor/editing/edits";
import { Program } from "~/refactor/keys/flow/program";
import { beside } from "~/refactor/recipes/signature/dialect";
import { FUNCTIONS } from "~/refactor/syntax/node-types";
import {
  ancestor,
  type Call,
  callOf,
  contains,
  field,
  functionName,
  parts,
  type Site,
  statementOf,
  unitOf,
} from "~/refactor/syntax/nodes";
import { variableAt } from "~/refactor/syntax/variables";
import { ENVELOPE_SOURCES } from "~/scanner/helpers/envelope";
import {
  type CipherSite,
  decline,
  type Dialect,
  NO_DIRECTION,
  NOT_ONE_MESSAGE,
  type OldCipher,
  RAW_BLOCKS,
  type Spot,
  UNKNOWN_API,
} from "../site";
import keyedBlock from "../sources/block.go?raw";
import streamReaders from "../sources/stream.go?raw";
import { readLoop } from "./go-loops";
import { readPiping } from "./go-streams";
import { argumentsOf, holderOf, membersOf, named, onlyCall, repeatable, requireWholeInput } from "../uses";

/** `block, err := aes.NewCipher(key)`, then `cipher.NewCBCEncrypter(block, iv).CryptBlocks(output, input)`. */
interface Chain extends Spot {
  text: string;
  block: Node;
  /** Absent where the block is made elsewhere, and keeps its key with it. */
  creation?: Call;
  /** The creation in this function, whose error check a failed decryption can share. */
  checked?: Call;
  key: Node;
  iv?: Node;
  statement: Node;
  output: Node;
  input: Node;
}

const BLOCKS = { "block.go": keyedBlock };
const STREAMS = { ...BLOCKS, "stream.go": streamReaders };
const OUTPUT_SHAPE = "writes into a buffer that is not made for this message alone, and an envelope has another length";
const terms = (sum: string): string => sum.replace(/\s/g, "").split("+").filter(Boolean).sort().join("+");

function readsOf(chain: Chain, node: Node): Node[] {
  return variableAt(chain.workspace, { file: chain.file, node })?.reads.map((read) => read.node) ?? [];
}

function sizeOf(chain: Chain, buffer: Node): string | undefined {
  const variable = variableAt(chain.workspace, { file: chain.file, node: buffer });
  const [made, again] = (variable?.kind === "local" ? variable.writes : []).filter(
    ({ node, value }) => value && node.startIndex < chain.statement.startIndex,
  );
  return again ? undefined : /^make\(\[\]byte,([^,]*)\)$/.exec(made?.value?.text ?? "")?.[1];
}

/** Whether the slice may share its bytes with a caller's, or with a larger one that is read later. */
function isBorrowed(chain: Chain, node: Node): boolean {
  const writes = variableAt(chain.workspace, { file: chain.file, node })?.writes ?? [];
  const last = writes.findLast((write) => write.node.startIndex < chain.statement.startIndex);
  return !/^(call|type_conversion)_expression$/.test(last?.value?.type ?? "");
}

/** A length taken from the input would no longer fit the output. */
function requireFreshLengths(chain: Chain): void {
  const { input, statement } = chain;
  const isLate = (node: Node): boolean => node.startIndex >= statement.endIndex;
  const buffer = input.type === "slice_expression" ? (field(input, "operand") ?? input) : input;
  for (const read of readsOf(chain, buffer)) {
    const length = callOf(read.parent?.parent);
    if (length?.name !== "len") continue;
    let value = length.node;
    while (value.parent?.type === "binary_expression") value = value.parent;
    const isStale = isLate(read)
      ? buffer.text !== chain.output.text
      : holderOf({ ...chain, node: value })?.reads.some(({ node }) => isLate(node));
    if (isStale) decline({ ...chain, node: read }, "expects its input and output to have the same length");
  }
}

const ivOf = (chain: Chain): string => (chain.iv ? repeatable(chain, chain.iv, chain.statement) : "nil");

function seal(chain: Chain, old: OldCipher): Edit[] {
  const { file, text, block, creation, statement, output, input } = chain;
  const isSlice = output.type === "slice_expression" && !field(output, "end");
  const [buffer = output, offset] = isSlice ? [field(output, "operand"), field(output, "start")?.text] : [];
  const before = readsOf(chain, buffer).filter((read) => read.startIndex < statement.startIndex);
  const after = readsOf(chain, buffer).filter((read) => read.startIndex >= statement.endIndex);
  const isPrefix = ({ parent }: Node): boolean => parent?.text === `${buffer.text}[:${offset}]`;
  const isInPlace =
    output.text === input.text && output.type === "identifier" && after.length > 0 && !isBorrowed(chain, output);
  const measured = /^\[\]byte\((\w+)\)$/.exec(input.text)?.[1] ?? input.text;
  const isOwn =
    [input.text, measured].some(
      (name) => terms(sizeOf(chain, buffer) ?? "") === terms(`${offset ?? ""}+len(${name})`),
    ) && before.every((read) => isPrefix(read) || callOf(read.parent?.parent)?.name === "copy");
  if (!(isOwn || isInPlace) || after.some(({ parent }) => parent && /^(slice|index)_expression$/.test(parent.type)))
    decline({ ...chain, node: statement }, OUTPUT_SHAPE);
  const values = `${ivOf(chain)}, ${input.text}`;
  const sealed = creation ? `${block.text}.Seal(${values})` : `aesenvelope.SealWith(${block.text}, ${values})`;
  const line = `${buffer.text} = ${offset ? `append(${buffer.text}[:${offset}], ${sealed}...)` : sealed}`;
  const setup = statementOf(chain.node);
  const dropped =
    setup.id === statement.id || setup.id === (creation && statementOf(creation.node).id)
      ? []
      : [remove(file, text, setup)];
  if (!creation) return [...dropped, replace(file, statement, line)];
  const blockSize = `${creation.receiver?.text ?? old.algorithm}.BlockSize`;
  const sizes = readsOf(chain, block).flatMap((read) => (read.id === block.id ? [] : (read.parent?.parent ?? [])));
  return [
    replace(file, field(creation.node, "function") ?? creation.node, "aesenvelope.NewSealer"),
    ...dropped,
    replace(file, statement, line.replaceAll(`${block.text}.BlockSize()`, blockSize)),
    ...sizes
      .filter((size) => !contains(statement, size) && !contains(setup, size))
      .map((size) => replace(file, size, blockSize)),
  ];
}

const ZERO_VALUES: [RegExp, string][] = [
  [/^(\[\]|\*|map\[|any$|interface)/, "nil"],
  [/^string$/, '""'],
  [/^bool$/, "false"],
  [/^u?int\d*$/, "0"],
];

/** What the function does when its cipher cannot be made, or else a return of the error, or a panic. */
function errorPathOf({ text, checked, statement, ...spot }: Chain): {
  error: string;
  declared: boolean;
  handler: string[];
} {
  const declaration = checked && statementOf(checked.node);
  const siblings = declaration ? parts(declaration.parent ?? declaration) : [];
  const check = siblings[siblings.findIndex(({ id }) => id === declaration?.id) + 1];
  const [, error, handler] = /^if (\w+) != nil \{\s*([^]*?)\s*\}$/.exec(check?.text ?? "") ?? [];
  if (
    check &&
    error &&
    handler &&
    declaration?.text.includes(`, ${error} `) &&
    /\b(return|panic|Fatal\w*)\b/.test(handler)
  ) {
    const margin = `${indentAt(text, check.startIndex)}\t`;
    return { error, declared: true, handler: handler.split(/\r?\n/).map((line) => line.replace(margin, "")) };
  }
  const definition = ancestor(statement, FUNCTIONS);
  const result = definition && field(definition, "result");
  const types = (result?.type === "parameter_list" ? parts(result) : []).map((item) =>
    item.childrenForFieldName("name").length > 1 ? "" : (field(item, "type")?.text ?? ""),
  );
  const zeros = types.slice(0, -1).map((type) => ZERO_VALUES.find(([pattern]) => pattern.test(type))?.[1]);
  const canReturn = types.at(-1) === "error" && !zeros.includes(undefined);
  const givingUp = definition
    ?.descendantsOfType("return_statement")
    .find(
      ({ text: line, parent }) =>
        /^return (""|nil)(, (""|nil|false))*$/.test(line) && parent?.parent?.parent?.type === "if_statement",
    );
  // A function with no error result may show how it fails: by an empty result.
  if (givingUp && !result?.text.includes("error")) return { error: "err", declared: false, handler: [givingUp.text] };
  // CryptBlocks already panics for a message that was cut.
  if (!canReturn && statement.text.includes(".CryptBlocks("))
    return { error: "err", declared: false, handler: ["panic(err)"] };
  if (!canReturn)
    decline({ ...spot, node: declaration ?? statement }, "has no error path, which a changed message needs");
  return { error: "err", declared: false, handler: [`return ${[...zeros, "err"].join(", ")}`] };
}

function open(chain: Chain): Edit[] {
  const { file, text, creation, statement, output, input } = chain;
  const isUsedAfter = readsOf(chain, output).some((read) => read.startIndex >= statement.endIndex);
  const size = terms(sizeOf(chain, output) ?? "");
  const isOwn = output.text === input.text || size.startsWith(`len(${input.text.replace(/\[.*/, "")}`);
  if (output.type !== "identifier" || !isUsedAfter || !isOwn) decline({ ...chain, node: statement }, OUTPUT_SHAPE);
  requireWholeInput(chain, input);

  const { error, declared, handler } = errorPathOf(chain);
  const from = creation ? `Open(${repeatable(chain, chain.key, statement)}` : `OpenWith(${chain.block.text}`;
  const lines = [
    `if aesenvelope.Is(${input.text}) {`,
    ...(declared ? [] : [`\tvar ${error} error`]),
    `\tif ${output.text}, ${error} = aesenvelope.${from}, ${ivOf(chain)}, ${input.text}); ${error} != nil {`,
    ...handler.map((line) => `\t\t${line}`),
    "\t}",
    "} else {",
    `\t${statement.text}`,
    "}",
  ];
  return [replace(file, statement, indentLines(text, statement.startIndex, lines))];
}

function packageFor(spot: Spot): { module: string; path: string } {
  let root = path.posix.dirname(spot.file);
  while (root !== "." && !spot.workspace.has(`${root}/go.mod`)) root = path.posix.dirname(root);
  const module = /^module\s+"?([^\s"]+)/m.exec(spot.workspace.text(path.posix.join(root, "go.mod")) ?? "")?.[1];
  if (!module) return decline(spot, "needs a helper package, and there is no go.mod to import one by");
  return { module: `${module}/pqc/aesenvelope`, path: path.posix.join(root, "pqc/aesenvelope/aesenvelope.go") };
}

/** CTR, OFB and RC4 decrypt by encrypting again. */
function directionByName({ name, node }: Call): string | undefined {
  const around = /^New(CTR|OFB|Cipher)$/.test(name) ? (functionName(unitOf(node))?.text ?? "") : "";
  const [encrypts, decrypts] = [/encrypt|(?<!un)seal/i.test(around), /decrypt|open|unseal/i.test(around)];
  return encrypts === decrypts ? undefined : encrypts ? "En" : "De";
}

const CREATION = /^(aes|des|rc4)\.New(TripleDES)?Cipher$/;

/** The calls that make a block which is kept in a field or passed in. Each of them keeps its key from now on. */
function creationsBehind(spot: Spot, block: Node): (Site & { key: Node })[] {
  const program = Program.of(spot.workspace, "go");
  const value = program.flowOf(spot.file).values.get(block.id);
  const origins = value ? program.callsBehind(value).filter(({ node }) => node.text !== "nil") : [];
  const definition = unitOf(block);
  const isPublic =
    /^[A-Z]/.test(functionName(definition)?.text ?? "") &&
    /cipher\.Block\b/.test(field(definition, "parameters")?.text ?? "");
  if (origins.length === 0 || isPublic)
    decline(spot, "gets its block from a caller that may be outside this repository");
  return origins.map((origin) => {
    const creation = callOf(origin.node);
    const [key] = argumentsOf(creation);
    const place = { ...spot, file: origin.file, node: origin.node };
    if (!key || !CREATION.test(creation?.path ?? ""))
      return decline(place, "gets its block from code that does not show the key");
    repeatable(place, key);
    return { ...place, key };
  });
}

/** The calls that choose the mode. For RC4 that is the creation itself. */
function modeCallsOf(origin: Spot, creation: Call, old: OldCipher): Call[] {
  const variable = holderOf(origin);
  const uses = (variable?.reads ?? [])
    .map(({ node }) => callOf(node.parent?.parent))
    .filter((use) => use?.name !== "BlockSize");
  const calls = uses.flatMap((use) => use ?? []);
  const isOneMode = calls.every(({ path }) => path.toLowerCase().startsWith(`cipher.new${old.mode}`));
  const isWhole = calls.length === uses.length && (calls.length === 1 || (calls.length > 1 && isOneMode));
  if (variable?.kind !== "local" || variable.writes.filter(({ value }) => value).length > 1 || !isWhole)
    return decline(origin, "is not set up in the one function that uses it");
  return old.algorithm === "rc4" ? [creation] : calls;
}

/** `creation` is given where the block serves this call alone, and `checked` wherever it is made in this function. */
function readMode(origin: Spot, call: Call, old: OldCipher, creation?: Call, checked?: Call): CipherSite {
  const { workspace, file } = origin;
  const text = workspace.text(file) ?? "";
  const spot = { ...origin, node: call.node };
  const direction = /^New(?:CBC|CFB)(En|De)crypter$/.exec(call.name)?.[1] ?? directionByName(call);
  if (!direction) return decline(spot, NO_DIRECTION);
  if ((holderOf(spot)?.kind ?? "local") !== "local") decline(spot, NOT_ONE_MESSAGE);
  if (old.paddingBytes > 0 && !/pad|pkcs|Repeat\(\[\]byte\{byte\(/i.test(text)) decline(spot, RAW_BLOCKS);
  const piping = readPiping(spot, direction === "En") ?? readLoop(spot, direction === "En");
  if (piping) {
    const [block = call.node, iv] = argumentsOf(call);
    return siteOf(spot, { encrypts: direction === "En", iv, edits: piping }, creationsBehind(spot, block), STREAMS);
  }
  const members = membersOf(spot, /^(CryptBlocks|XORKeyStream|BlockSize)$/);
  const step = onlyCall(spot, named(members, /Crypt|XOR/));
  const [block, iv] = call === creation ? [step.call.receiver] : argumentsOf(call);
  const [output, input] = argumentsOf(step.call);
  const statement = step.node.parent;
  if (!block || !output || !input || statement?.type !== "expression_statement") return decline(step, UNKNOWN_API);
  const distant = creation ? [] : creationsBehind(spot, block);
  const key = argumentsOf(creation)[0] ?? block;

  const chain = { ...spot, text, block, creation, checked, key, iv, statement, output, input };
  const encrypts = direction === "En";
  requireFreshLengths(chain);
  // A writer's mode goes, and a reader's stays for old data.
  const sizes = named(members, /^BlockSize$/).map(({ node }) => replace(file, node, String(old.blockBytes)));
  const edits = encrypts ? [...seal(chain, old), ...sizes] : open(chain);
  return siteOf(spot, { encrypts, key: creation && key, iv, edits }, distant);
}

/** Adds the helper's package, and makes each of the `distant` blocks keep its key. */
function siteOf(
  spot: Spot,
  site: Pick<CipherSite, "encrypts" | "key" | "iv" | "edits">,
  distant: (Site & { key: Node })[],
  adapters: Record<string, string> = distant.length > 0 ? BLOCKS : {},
): CipherSite {
  const home = packageFor(spot);
  const stranger = distant.find((place) => packageFor({ ...spot, ...place }).module !== home.module);
  if (stranger) decline(stranger, "is made in another module, which cannot share the helper");
  const kept = distant.flatMap((place) => [
    insert(place.file, place.node.startIndex, `aesenvelope.Key(${place.key.text}).Keep(`),
    insert(place.file, place.node.endIndex, ")"),
  ]);
  const edits = [...site.edits, ...kept];
  return {
    ...site,
    decrypts: !site.encrypts,
    key: site.key ?? distant.find((place) => place.file === spot.file)?.key,
    edits,
    imports: edits.map((edit) => ({ file: edit.file, module: home.module })),
    helper: { path: home.path, text: ENVELOPE_SOURCES.go },
    adapters: Object.entries(adapters).map(([name, text]) => ({ path: beside(home.path, name), text })),
  };
}

export const go: Dialect = {
  languages: ["go"],
  uses: "crypto/cipher",
  read(origin, old) {
    const first = callOf(origin.node) ?? decline(origin, UNKNOWN_API);
    if (/^cipher\.New(CBC|CFB|CTR|OFB)/.test(first.path)) return readMode(origin, first, old);
    if (!CREATION.test(first.path)) return decline(origin, UNKNOWN_API);
    const calls = modeCallsOf(origin, first, old);
    // A block that is declared apart keeps its type.
    const isOwn = calls.length === 1 && holderOf(origin)?.writes.length === 1;
    if (!isOwn && old.algorithm === "rc4") decline(origin, "is not set up in the one function that uses it");
    return calls
      .map((call) => readMode(origin, call, old, isOwn ? first : undefined, first))
      .reduce((site, other) => ({
        ...site,
        encrypts: site.encrypts || other.encrypts,
        decrypts: site.decrypts || other.decrypts,
        edits: [...site.edits, ...other.edits],
        adapters: [site, other].flatMap(({ adapters = [] }) => adapters),
      }));
  },
};
