import type { Node } from "web-tree-sitter";
import { type Edit, insert, remove, replace } from "~/refactor/editing/edits";
import { type Import, importsOf } from "~/refactor/editing/imports";
import { Program } from "~/refactor/keys/flow/program";
import { beside } from "~/refactor/recipes/signature/dialect";
import { packageOf } from "~/refactor/recipes/signature/languages/python";
import { type Call, callOf, contains, field, statementOf, unitOf, valueOf } from "~/refactor/syntax/nodes";
import { variableAt } from "~/refactor/syntax/variables";
import { ENVELOPE_SOURCES } from "~/scanner/helpers/envelope";
import {
  decline,
  type Dialect,
  NO_DIRECTION,
  NOT_ONE_MESSAGE,
  type OldCipher,
  RAW_BLOCKS,
  type Spot,
  UNKNOWN_API,
} from "../site";
import { requireCollected } from "../pieces";
import { gatherPieces } from "./python-loops";
import { argumentsOf, holderOf, type Member, membersOf, named, onlyCall, onlyValueOf, repeatable } from "../uses";
import { requireUnrecordedLength, requireWholeInput, requireWholeOutput } from "../uses";

/** By name, or by hand: the reader strips the zeros or spaces that the writer has added. */
const PADS = /pad|pkcs|\.rstrip\((b?["'](\\0|\\x00| )["'])\)/i;

interface Setup {
  key?: Node;
  iv?: Node;
  /** What to read the key and the IV from, where those nodes are the library's objects around them. */
  endings?: [key: string, iv: string];
  encrypts: boolean;
  decrypts: boolean;
  module: string;
  source: string;
  edits?: Edit[];
  /** The length of the nonce that the library makes when given none. */
  randomBytes?: number;
}

function argument(call: Call | undefined, index: number, name: RegExp): Node | undefined {
  const [positional, labelled] = [
    call?.args[index],
    call?.args.find((item) => name.test(field(item, "name")?.text ?? "")),
  ];
  return labelled ? valueOf(labelled) : positional?.type === "keyword_argument" ? undefined : positional;
}

/** Code may leave out `finalize` for a stream mode, where it gives nothing. An envelope needs it. */
function finishAtOnce(context: Member, steps: Member[]): Edit[] {
  const update = onlyCall(context, steps);
  const { file, node, call } = update;
  const [input] = argumentsOf(call);
  const isLocal = (holderOf(context)?.kind ?? "local") === "local" && unitOf(context.node).id === unitOf(node).id;
  if (!isLocal || !input || !call.receiver) return decline(update, NOT_ONE_MESSAGE);
  if (context.name === "encryptor") requireWholeOutput(update);
  else requireWholeInput(update, input);
  if (call.receiver.id !== context.node.id)
    return [insert(file, node.startIndex, "("), insert(file, node.endIndex, ` + ${call.receiver.text}.finalize())`)];
  const start = field(field(context.node, "function") ?? node, "attribute")?.startIndex ?? 0;
  return [{ file, start, end: input.startIndex, text: `${context.name.replace("or", "")}(` }];
}

/** The statement that makes an argument, if nothing else needs it. */
function leftoverOf(spot: Spot, name: Node | undefined): Edit[] {
  const variable = name?.type === "identifier" ? variableAt(spot.workspace, { ...spot, node: name }) : undefined;
  const statement = variable?.reads.length === 1 && variable.writes[0] && statementOf(variable.writes[0].node);
  return statement ? [remove(spot.file, spot.workspace.text(spot.file) ?? "", statement)] : [];
}

function readCryptography(spot: Spot, call: Call, old: OldCipher): Setup {
  const given = [argument(call, 0, /^algorithm$/), argument(call, 1, /^mode$/)];
  const [algorithm, mode] = given.map((node) =>
    callOf(node?.type === "identifier" ? onlyValueOf({ ...spot, node }) : node),
  );
  const [hasKey, hasIv] = [
    /^(AES(128|256)?|TripleDES|ARC4)$/.test(algorithm?.name ?? ""),
    old.ivBytes === 0 || /^(CBC|CTR|CFB8?|OFB)$/.test(mode?.name ?? ""),
  ];
  const [key, iv] = [hasKey ? argumentsOf(algorithm)[0] : given[0], hasIv ? argumentsOf(mode)[0] : given[1]];
  const isNamed = (node: Node | undefined): boolean => /^[\w.]+$/.test(node?.text ?? "");
  if ((!hasKey && !isNamed(key)) || (!hasIv && !isNamed(iv)) || (old.ivBytes > 0 && !iv)) decline(spot, UNKNOWN_API);
  const endings: Setup["endings"] = [
    hasKey ? "" : ".key",
    hasIv ? "" : old.mode === "ctr" ? ".nonce" : ".initialization_vector",
  ];
  const contexts = membersOf(spot, /^(en|de)cryptor$/);
  const edits = contexts.flatMap((context) => {
    const steps = membersOf(context, /^(update|finalize)$/);
    if (old.paddingBytes === 0 && named(steps, /^finalize$/).length === 0) return finishAtOnce(context, steps);
    requireCollected(context, "finalize", context.name === "encryptor", steps);
    return [];
  });
  const has = (name: string): boolean => contexts.some((context) => context.name === name);
  if (!has("decryptor")) edits.push(...given.flatMap((name, index) => (endings[index] ? [] : leftoverOf(spot, name))));
  const source = ENVELOPE_SOURCES.python;
  return {
    key,
    iv,
    endings,
    encrypts: has("encryptor"),
    decrypts: has("decryptor"),
    module: "aes_envelope",
    source,
    edits,
  };
}

/** Each call must take a message of its own: on a cipher made for it, or alone in its function. */
function messagesOf(spot: Spot, calls: Member[], old: OldCipher): Member[] {
  const isFresh = ({ call }: Member): boolean => call?.receiver?.type === "call";
  const isKept = ({ call }: Member): boolean => old.mode !== "ecb" && call?.receiver?.type !== "identifier";
  return calls.map((call) => {
    const others = calls.filter(
      (other) => !isFresh(other) && (isKept(call) || unitOf(other.node).id === unitOf(call.node).id),
    );
    return onlyCall(spot, isFresh(call) ? [call] : others);
  });
}

function readPyCryptodome(spot: Spot, call: Call, old: OldCipher): Setup {
  const library = importsOf(spot.workspace, spot.file)
    .map(({ module }) => /^Crypto(dome)?\b/.exec(module)?.[0])
    .find(Boolean);
  const isCounter = old.mode === "ctr";
  const iv = old.ivBytes > 0 ? argument(call, isCounter ? 9 : 2, isCounter ? /^nonce$/ : /^iv$/i) : undefined;
  const expected = old.algorithm === "rc4" ? 1 : iv ? 3 : 2;
  if (!library || call.args.length !== expected) decline(spot, UNKNOWN_API);
  const members = membersOf(
    spot,
    old.ivBytes > 0 ? /^((en|de)crypt|iv|nonce|block_size)$/ : /^((en|de)crypt|block_size)$/,
  );
  const [writes, reads] = [named(members, /^encrypt$/), named(members, /^decrypt$/)];
  // Every mode but ECB carries state from one call to the next.
  const isShared = (holderOf(spot)?.kind ?? "local") !== "local";
  if (isShared && old.mode !== "ecb") decline(spot, NOT_ONE_MESSAGE);
  const [only, other] = [...writes, ...reads];
  const gathering = only && !other && old.mode !== "ecb" ? gatherPieces(spot, only) : undefined;
  for (const write of gathering ? [] : messagesOf(spot, writes, old)) {
    requireWholeOutput(write);
    requireUnrecordedLength(write, argumentsOf(write.call)[0]);
  }
  for (const read of gathering ? [] : messagesOf(spot, reads, old)) requireWholeInput(read, argumentsOf(read.call)[0]);
  if (reads.length > 0 && old.ivBytes > 0 && !iv) decline(spot, "decrypts without an IV");
  if ([...writes, ...reads].some((member) => member.call?.args.length !== 1))
    decline(spot, "writes into a buffer of a fixed size");
  const source = ENVELOPE_SOURCES.pycryptodome.replace("from Crypto.", `from ${library}.`);
  const key = argument(call, 0, /^key$/);
  return {
    key,
    iv,
    encrypts: writes.length > 0,
    decrypts: reads.length > 0,
    edits: [
      ...named(members, /^nonce$/).map(({ file, node }) => replace(file, node.lastNamedChild ?? node, "iv")),
      ...named(members, /^block_size$/).map(({ file, node }) => replace(file, node, String(old.blockBytes))),
      ...(gathering ?? []),
    ],
    randomBytes: isCounter ? old.blockBytes / 2 : undefined,
    module: "pycryptodome_aes_envelope",
    source,
  };
}

export const python: Dialect = {
  languages: ["python"],
  uses: "cryptography, PyCryptodome",
  read(spot, old) {
    const { workspace, file, node } = spot;
    const call = callOf(node);
    if (!call || !/^(\w*Cipher|new)$/.test(call.name)) return decline(spot, UNKNOWN_API);
    const setup = (call.name === "new" ? readPyCryptodome : readCryptography)(spot, call, old);
    const { key, iv, encrypts, decrypts, module } = setup;
    if (!key) return decline(spot, UNKNOWN_API);
    if (!encrypts && !decrypts) decline(spot, NO_DIRECTION);
    if (old.paddingBytes > 0 && !PADS.test(workspace.text(file) ?? "")) decline(spot, RAW_BLOCKS);

    const from = packageOf({ program: Program.of(workspace, "python") }, file);
    const imports: Import[] = [from ? { file, module: from, name: module } : { file, module }];
    const values = [key, ...(iv ? [iv] : [])].map(
      (value, index) =>
        (decrypts || !contains(node, value)
          ? repeatable(spot, value, contains(node, value) ? value : node)
          : value.text) + (setup.endings?.[index] ?? ""),
    );
    if (old.ivBytes > 0 && !iv) {
      values.push(`os.urandom(${setup.randomBytes ?? old.ivBytes})`);
      imports.push({ file, module: "os" });
    }
    const opening = `${module}.Envelope(${values.join(", ")}`;
    const edits = decrypts
      ? [insert(file, node.startIndex, `${opening}, old=`), insert(file, node.endIndex, ")")]
      : contains(node, key) && !setup.endings?.[0]
        ? [
            { file, start: node.startIndex, end: key.startIndex, text: `${module}.Envelope(` },
            { file, start: key.endIndex, end: node.endIndex, text: `${["", ...values.slice(1)].join(", ")})` },
          ]
        : [replace(file, node, `${opening})`)];
    edits.push(...(setup.edits ?? []));
    const helper = { path: beside(file, `${module}.py`), text: setup.source };
    return { encrypts, decrypts, key, iv, edits, imports, helper };
  },
};
