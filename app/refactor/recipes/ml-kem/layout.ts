import type { Node } from "web-tree-sitter";
import { contains, statementOf, Unsupported } from "~/refactor/keys/code-patch";
import { cutOf, isWrappedInLines, Resizer, type Resizing } from "~/refactor/keys/cuts";
import type { Value } from "~/refactor/keys/flow/graph";
import { isTest } from "~/refactor/keys/limits";
import { isPreview } from "~/refactor/keys/previews";
import { isBytes } from "~/refactor/keys/site";
import type { Migration } from "./dialect";

/** No ciphertext or public key is shorter, so a smaller number means something else. */
const SMALLEST = 32;
const ROOMY_BYTES = 4096;
const LENGTH = /^(len|length|size|byteLength)$/;
const CUT_SYNTAX = /^(subscript|slice_expression|array_creation_expression)$/;
const CUT_CALL =
  /^(slice|subarray|substr(ing)?|copyOf(Range)?|read\w*|recv\w*|make|\w*alloc\w*|bytearray|arraycopy|copy|put|set|Uint8Array|from|[lr]just|pad(Start|End))$/i;
const ONE_BYTE =
  /\(byte\)|\b(byte|uint8|chr)\(|(bytes|from|of|Uint8Array)\(\[|(write|put)(Byte|UInt8)|\.write\(\w+\.length\)|pack\(.[<>!=]?B|to_bytes\(1\b|\]\s*=[^=]/i;
const AS_NUMBER = /BigInteger|from_bytes|SetBytes|bytes_to_long|BigInt|BN_bin2bn/;
const FOREIGN_FILE = /cert\w*\.pem|\.(crt|cer)["']|\bid_rsa|\.ssh\b/i;
const RSA_SIZES = [128, 256, 384, 512];
const POINT_SIZES = [32, 33, 49, 65, 97, 133];
const BARE_KEY = /^(from_public_bytes|from_encoded_point|NewPublicKey)$/;
const LAID_OUT = "laid out at the old, fixed size. Store the length beside it first";

/** The key's own size, which its site turns into the new ciphertext's. */
function isKeySize({ group }: Migration, { node, operands }: Value): boolean {
  const isInBytes = operands && /(\/\s*8|>>\s*3)$/.test(node.text);
  return !!isInBytes && [...group.sites].some((site) => site.isSize && contains(node, site.node));
}

/** Whether a size is written down as a number, or is taken from a key's own length. */
export function isFixedSize(migration: Migration, value: Value | undefined, seen = new Set<Value>()): boolean {
  const { program, group } = migration;
  if (!value || seen.has(value) || migration.resizer?.owns(value)) return false;
  seen.add(value);
  const number = program.numberOf(value);
  if (number !== undefined) return number >= SMALLEST;
  const { reference, operands = [], node } = value;
  if (isKeySize(migration, value) || /&\s*0xf+$/i.test(node.text)) return false;
  if (operands.length > 0 && /(\/\s*8|>>\s*3)$/.test(node.text)) return true;
  if (node.type === "preproc_arg") return /\d/.test(node.text);
  if ((reference?.args ?? reference?.object) && LENGTH.test(reference?.name ?? "")) {
    const subject = reference?.args?.[0]?.value ?? reference?.object;
    return group.holders.some((holder) => holder.value === subject && holder.role.startsWith("encoded"));
  }
  const isProduct = operands.length > 1 && operands.every((item) => program.numberOf(item) !== undefined);
  const wrapped = reference?.args && /^(make|int|floor|ceil|min|max)$/.test(reference.name) ? reference.args : [];
  const containers = value.edges.flatMap(({ from, to, into, outOf }) =>
    to === value && (into ?? outOf) === "*" ? from : [],
  );
  const elements = /tuple|list|array$/.test(node.type)
    ? value.edges.flatMap(({ from, to }) => (to === value ? from : []))
    : [];
  const sources = [
    ...containers,
    ...elements,
    ...operands,
    ...wrapped.map((item) => item.value),
    ...program.originsOf(value),
  ];
  return (isProduct && /[*<]/.test(node.text)) || sources.some((source) => isFixedSize(migration, source, seen));
}

function isFixedCut(migration: Migration, node: Node | null): boolean {
  if (!node || !CUT_SYNTAX.test(node.type) || isPreview(migration.program, migration.program.valueOf(node)))
    return false;
  return node.namedChildren.some((child) => isFixedSize(migration, migration.program.valueOf(child)));
}

function hasFixedLayout(migration: Migration, value: Value, isSource: boolean): boolean {
  const { node, type, reference, feeds } = value;
  const { group, program } = migration;
  const calls = [reference, feeds].flatMap((call) =>
    call?.args && ![...group.sites].some((site) => site.node.id === call.value.node.id) ? call : [],
  );
  return (
    isFixedCut(migration, node) ||
    (node.parent?.firstNamedChild?.id === node.id && isFixedCut(migration, node.parent)) ||
    /^\[\w+\]byte$/.test(type?.text ?? "") ||
    calls.some((call) => {
      const sizes = (call.args ?? []).map((item) => item.value).filter((item) => item !== value);
      if (/^(un)?pack/.test(call.name)) return /\d\d+s/.test(program.textsOf(sizes[0]).join());
      if (/^recv/.test(call.name) && sizes.some((size) => (program.numberOf(size) ?? 0) >= ROOMY_BYTES)) return false;
      if (call.name === "copy" && program.language === "go") return call.args?.[1]?.value === value;
      const isCut =
        CUT_CALL.test(call.name) || (isSource && call === reference && /chunk|block|split|wrap/i.test(call.name));
      // A copy may give its own length, which is no fixed size.
      const given =
        isSource && call === reference ? sizes : sizes.filter(({ node: size }) => !/\.length$|^len\(/.test(size.text));
      return isCut && given.some((size) => isFixedSize(migration, size)) && !isPreview(program, call.value);
    })
  );
}

/** `data[: len(data) // 2]` */
function isEqualShare({ program }: Migration, value: Value): boolean {
  const { whole, start, end } = cutOf(value) ?? {};
  const bounds = whole ? [start, end].flatMap((bound) => program.textsOf(program.valueOf(bound))) : [];
  return bounds.some((text) => /\b(len|length)\b/.test(text) && /\/ ?[2-7]\)?$/.test(text));
}

/** Follows a length into the variables that hold it. */
export function checkLength(migration: Migration, length: Value, what: string): void {
  const { program } = migration;
  const variables = length.edges.flatMap(({ from, to }) => (from === length && to.declaration) || []);
  for (const use of [length, ...variables.flatMap((item) => program.referencesTo(item).map(({ value }) => value))]) {
    const line = program.workspace.lines(use.file)[use.node.startPosition.row] ?? "";
    if (ONE_BYTE.test(line.replace(/\[\]byte\(/g, "")))
      throw new Unsupported(use.node, `has the length of ${what} stored in one byte`);
    const operator = use.usedIn?.children.find(({ type }) => /^([!=]==?|[<>]=?)$/.test(type));
    const other = program.valueOf(use.usedIn)?.operands?.find((operand) => operand !== use);
    if (!operator || !other) continue;
    const isLowerBound = operator.type === (use.node.startIndex < other.node.startIndex ? "<" : ">");
    if (!isLowerBound && isFixedSize(migration, other))
      throw new Unsupported(
        other.node,
        `has the length of ${what} checked against the old size. Remove that check first`,
      );
  }
}

/** The values that are read back as a wrapped key, or as the sender's bare public key. */
function piecesOf({ group, kem, secretBytes, sealedBytes }: Migration): [Value[], Pick<Resizing, "size" | "oldSizes">] {
  const sites = [...group.sites];
  const isExchange = sites.some(({ exchanges }) => exchanges);
  const read = group.holders.filter(({ direction, path }) => direction === "back" && path.length === 0);
  const valuesOf = (role: string): Value[] => read.flatMap((holder) => (holder.role === role ? holder.value : []));
  if (!isExchange) return [sealedBytes ? valuesOf("output") : [], { size: sealedBytes ?? 0, oldSizes: RSA_SIZES }];
  const senders = sites
    .flatMap(({ exchanges = [] }) => exchanges)
    .flatMap(({ oneTime, peer }) => (!oneTime && peer) || []);
  const bare = senders
    .flatMap((peer) => group.program.callsBehind(peer))
    .flatMap((origin) => {
      const call = origin.reference;
      const data = call && BARE_KEY.test(call.name) ? call.args?.at(-1)?.value : undefined;
      return data ? group.program.originsOf(data) : [];
    });
  return [bare, { size: secretBytes + kem.overheadBytes, oldSizes: POINT_SIZES }];
}

/** Grows the pieces whose new size is known. */
function resizeCuts(migration: Migration): Resizer {
  const { patch, group, program } = migration;
  const [pieces, sizes] = piecesOf(migration);
  const refusal = `has its ciphertext ${LAID_OUT}`;
  const resizer = new Resizer(patch, { ...sizes, constantName: /wrap|enc|rsa|pub|eph|point/i, refusal });
  const mended = program.language === "c" ? [] : [...new Set(pieces)].filter((value) => resizer.mend(value));
  resizer.checkRest([...group.sites].map(({ file }) => file));
  if (mended.length > 0) patch.notes.add(`The code now cuts ${sizes.size} bytes from a message, for its key.`);
  return resizer;
}

/** Ciphertexts and keys grow, and a ciphertext's size now follows its message's, so nothing may assume the old size. */
export function checkLayout(migration: Migration): void {
  const { group, program } = migration;
  migration.resizer = resizeCuts(migration);
  for (const { value, role, direction, path } of group.holders) {
    if (!isBytes(role) || isTest(program, value.file)) continue;
    if (role === "encoded" && direction === "forward" && isWrappedInLines(value)) continue;
    const { node, feeds } = value;
    const what = role.startsWith("output") ? "its ciphertext" : "its bytes";
    if (hasFixedLayout(migration, value, direction === "back")) throw new Unsupported(node, `has ${what} ${LAID_OUT}`);
    if (role.startsWith("encoded") && direction === "back" && value.reference?.args && FOREIGN_FILE.test(node.text))
      throw new Unsupported(node, "is read from a certificate or an SSH key, which cannot hold the new one");
    if (path.length > 0) continue;
    if (role === "output" && direction === "back" && isEqualShare(migration, value))
      throw new Unsupported(node, "has its ciphertexts cut apart as equal in length, which the new ones are not");
    const use = feeds?.args && !program.linker.isSeen(feeds) ? program.names.qualified(feeds.value) || feeds.name : "";
    if (AS_NUMBER.test(use)) throw new Unsupported(node, `has ${what} handled as a number`);
    if (feeds && LENGTH.test(feeds.name)) checkLength(migration, feeds.value, what);
    const isInspected = /^\[\s*0\s*\]\s*[!=]=/.test(
      statementOf(node).text.slice(node.endIndex - statementOf(node).startIndex),
    );
    if (isInspected) throw new Unsupported(node, `has the first byte of ${what} checked, as for a curve point`);
  }
}
