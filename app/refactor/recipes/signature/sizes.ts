import type { Node } from "web-tree-sitter";
import { Unsupported } from "~/refactor/keys/code-patch";
import { amountOf, isWrappedInLines, Resizer } from "~/refactor/keys/cuts";
import type { Value } from "~/refactor/keys/flow/graph";
import { mendKeySize, modulusBitsOf } from "~/refactor/keys/key-size";
import { isKeptInOneByte } from "~/refactor/keys/lengths";
import { isTest } from "~/refactor/keys/limits";
import { isPreview, onlyShortensPreview } from "~/refactor/keys/previews";
import type { Use } from "~/refactor/keys/site";
import type { Migration, SignatureSite } from "./dialect";
import { mendBuffer } from "./sizes-in-c";

const LENGTH = /^(len|length|Length|size|byteLength|Count)$/;
const CUT_SYNTAX = /^(subscript|slice_expression|element_access_expression|array_creation_expression)$/;
const CUT_OR_FIXED_CALL =
  /^(slice|subarray|substr(ing)?|Substring|copyOf(Range)?|Take(Last)?|Skip|AsSpan|Slice|read\w*|recv|make|alloc\w*|bytearray|Uint8Array|arraycopy|BlockCopy|Copy|[lr]just|pad(Start|End))$/i;
const READS_INSIDE = /dss_signature|ECDSA_SIG|asn1|ASN1|DerValue|BigInteger|from_bytes|SetBytes/;
const MOVES_IN_FILE = /^(seek|truncate|skip\w*|setLength)$/i;
const SIZE_CONSTANT = /SignatureSize$|SIGNATURE_LENGTH$|_SIG_SIZE$/;
const OLD_SIZES = [64, 72, 96, 104, 114, 128, 132, 139, 256, 384, 512];
const VARYING = "A hybrid with ECDSA varies in size: try hybrid-rsa-ml-dsa, or ML-DSA without hybrid mode";
/** No signature or key is shorter, so a smaller number means something else. */
const SMALLEST = 32;

/** The size that a value stands for: a number, or one of a library's constants. */
export function oldSizeOf({ program }: Migration, value: Value | undefined): number | undefined {
  if (!value) return undefined;
  const size = program.numberOf(value) ?? (SIZE_CONSTANT.test(program.textsOf(value).join()) ? 64 : undefined);
  if (size !== undefined) return size >= SMALLEST ? size : undefined;
  const isArithmetic = value.operands
    ? value.operands.every((operand) => program.numberOf(operand) !== undefined) && /^binary_/.test(value.node.type)
    : (amountOf(program, value.node) ?? 0) >= SMALLEST;
  return isArithmetic ? SMALLEST : undefined;
}

/** Replaces an old size. A constant that is named for signatures changes where it is defined. */
export function replaceSize({ patch, program, target }: Migration, value: Value): void {
  const [origin] = program.originsOf(value);
  const isOwn = /sig/i.test(value.node.text) && origin && program.numberOf(origin) !== undefined;
  const text = isOwn ? origin.node.text.replace(/\w+/, String(target.signatureBytes)) : String(target.signatureBytes);
  patch.replace(isOwn ? origin : value, text);
}

/** The new signature's size, for code that took the key's size for it. */
function requireSignatureSize({ target }: Migration, node: Node): number {
  if (!target.hasFixedSize) throw new Unsupported(node, `has its size taken for the signature's. ${VARYING}`);
  return target.signatureBytes;
}

/** A read of the old key's size. */
export const keySize = (use: Use, unit: "bits" | "bytes", size = use.value): SignatureSite => ({
  rewrite: (migration) =>
    mendKeySize(migration.patch, size, unit, {
      outputBytes: () => requireSignatureSize(migration, use.node),
      publicKeyBytes: migration.target.publicKeyBytes,
    }),
});

export function modulusSize(use: Use): SignatureSite | undefined {
  const bits = modulusBitsOf(use.value);
  return bits && keySize(use, "bits", bits);
}

/** Mends `length != 64` and the like. `isPlain` is false for a key, or a signature that has been encoded. */
export function mendComparison(migration: Migration, length: Value, isPlain: boolean): void {
  const { patch, program, target } = migration;
  const comparison = program.valueOf(length.usedIn);
  const operator = length.usedIn?.children.find(({ type }) => /^([!=]==?|[<>]=?)$/.test(type));
  const other = comparison?.operands?.find((operand) => operand !== length);
  if (!operator || !other || oldSizeOf(migration, other) === undefined || onlyShortensPreview(program, length)) return;
  const isLengthFirst = length.node.startIndex < other.node.startIndex;
  const isLowerBound = operator.type.startsWith(isLengthFirst ? "<" : ">") && !operator.type.endsWith("=");
  const isKeptConstant = other.reference && patch.touches(other.node) && target.hasFixedSize;
  if (isKeptConstant || (isLowerBound && program.numberOf(other) !== undefined)) return;
  if (!isPlain)
    throw new Unsupported(other.node, "or its encoded signature has its length checked against the old size");
  if ((program.numberOf(other) ?? 0) > target.signatureBytes) return;
  if (isLowerBound && !target.hasFixedSize)
    throw new Unsupported(other.node, "has signatures of one size here, and a hybrid with ECDSA varies in size");
  replaceSize(migration, other);
  if (target.hasFixedSize || /^[<>]/.test(operator.type)) return;
  const [within, beyond] = isLengthFirst ? ["<=", ">"] : [">=", "<"];
  patch.replace(operator, operator.type.startsWith("=") ? within : beyond);
}

function mendLength(migration: Migration, length: Value, isPlain: boolean): void {
  const { program } = migration;
  if (isKeptInOneByte(program, length)) {
    throw new Unsupported(length.node, "has the length of its signatures stored in one byte");
  }
  const variables = length.edges.flatMap(({ from, to }) => (from === length && to.declaration) || []);
  const copies = variables.flatMap((variable) => program.referencesTo(variable).map(({ value }) => value));
  for (const value of [length, ...copies]) mendComparison(migration, value, isPlain);
}

/** Whether the expression cuts, or makes, bytes at a size that is written down as a number. */
function isCutAtFixedSize(
  migration: Migration,
  node: Node | undefined,
  name: string | undefined,
  resizer?: Resizer,
): boolean {
  const { program, target } = migration;
  if (
    !node ||
    migration.patch.drops(node) ||
    !(name === undefined ? CUT_SYNTAX.test(node.type) : CUT_OR_FIXED_CALL.test(name))
  )
    return false;
  if (isPreview(program, program.valueOf(node))) return false;
  const inside = (parent: Node): Node[] => parent.namedChildren.flatMap((child) => [child, ...inside(child)]);
  const object = program.valueOf(node)?.reference?.object?.node;
  return inside(node).some((child) => {
    const value = object && child.endIndex <= object.endIndex ? undefined : program.valueOf(child);
    return (
      oldSizeOf(migration, value) !== undefined &&
      !resizer?.owns(value) &&
      !(target.hasFixedSize && SIZE_CONSTANT.test(child.text))
    );
  });
}

function checkLayout(migration: Migration, value: Value, what: string, resizer?: Resizer): void {
  const { feeds, reference, usedIn, node } = value;
  const { linker, names } = migration.program;
  const isSite = ({ id }: Node): boolean => [...migration.group.sites].some((site) => site.node.id === id);
  const [call, source] = [feeds, reference].map((item) =>
    item?.args && !linker.isSeen(item) && !isSite(item.value.node) && !migration.patch.drops(item.value.node)
      ? item
      : undefined,
  );
  const isCut = (cut: Node | undefined, name?: string): boolean => isCutAtFixedSize(migration, cut, name, resizer);
  const isFixed =
    isCut(usedIn) ||
    isCut(node, source?.name === "from" && source.args?.length === 3 ? "slice" : source?.name) ||
    (call && isCut(call.value.node, call.name)) ||
    [call, source].some((item) => /^(un)?pack/.test(item?.name ?? "") && /\d\d+s/.test(item?.value.node.text ?? "")) ||
    /^\[\w+\]byte$/.test(value.type?.text ?? "") ||
    (call?.name === "copy" && call.args?.[1]?.value === value && migration.program.language === "go");
  const advice = what === "its signatures" && !migration.target.hasFixedSize ? `. ${VARYING}` : "";
  if (isFixed) throw new Unsupported(node, `has ${what} laid out at the old, fixed size${advice}`);
  if (what === "its signatures" && call && READS_INSIDE.test(names.qualified(call.value))) {
    throw new Unsupported(node, "has its signatures taken apart as numbers");
  }
}

/** `256 + message.length` beside a signature makes room for one of the old size. */
function checkArithmetic({ program }: Migration, value: Value, resizer: Resizer): void {
  for (const sum of value.reference?.scope.callable?.result.node.descendantsOfType([
    "binary_expression",
    "binary_operator",
  ]) ?? []) {
    const operands = program.valueOf(sum)?.operands?.filter((operand) => !resizer.owns(operand)) ?? [];
    const sizes = operands.map((operand) => program.numberOf(operand));
    if (
      /^[+-]$/.test(sum.child(1)?.text ?? "") &&
      /len|size/i.test(sum.text) &&
      sizes.some((size) => OLD_SIZES.includes(size ?? 0))
    ) {
      throw new Unsupported(sum, "has its signatures laid out at the old, fixed size");
    }
  }
}

/** `file.seek(-64, 2)` beside a signature finds one of the old size. */
function checkFilePositions({ program, patch }: Migration, { file, reference }: Value): void {
  const moves = program
    .flowOf(file)
    .references.filter(({ name, scope }) => MOVES_IN_FILE.test(name) && scope.callable === reference?.scope.callable);
  for (const { value } of moves.flatMap(({ args = [] }) => args)) {
    const isMended = program.originsOf(value.operands?.at(-1) ?? value).some(({ node }) => patch.touches(node));
    if (!isMended && OLD_SIZES.includes(Math.abs(amountOf(program, value.node) ?? 0)))
      throw new Unsupported(value.node, "has its signatures laid out at the old, fixed size");
  }
}

/** Grows the pieces that are cut out and verified as signatures. */
function resizeCuts({ patch, group, program, target }: Migration): Resizer {
  const refusal = "has its signatures laid out at the old, fixed size";
  const resizer = new Resizer(patch, {
    oldSizes: OLD_SIZES,
    size: target.signatureBytes,
    constantName: /sig/i,
    refusal,
  });
  if (!target.hasFixedSize || program.language === "c") return resizer;
  const signatures = group.holders.filter(
    ({ role, path, direction }) => role === "output" && path.length === 0 && direction === "back",
  );
  for (const value of new Set(signatures.map((holder) => holder.value))) resizer.mend(value);
  resizer.checkRest([...group.sites].map(({ file }) => file));
  return resizer;
}

/** Mends the checks and buffers that assume the old signature's size, and refuses layouts that depend on it. */
export function mendSizes(migration: Migration): void {
  const { group, program } = migration;
  const resizer = resizeCuts(migration);
  for (const { value, role, path, direction } of group.holders) {
    // An ML-DSA seed is as long as Ed25519's.
    const isKeyBytes =
      role === "encoded" ||
      (role === "encoded-seed" && migration.isHybrid) ||
      (role === "key" && program.language === "go");
    const isRead = role === "output" && direction === "back" && !isTest(program, value.file);
    if (isRead && /^read/i.test(value.reference?.name ?? "")) checkFilePositions(migration, value);
    if (path.length > 0 || !(isKeyBytes || role.startsWith("output"))) continue;
    if (role === "encoded" && direction === "forward" && isWrappedInLines(value)) continue;
    if (program.language === "c") {
      if (!isKeyBytes) mendBuffer(migration, value, role);
    } else if (!isTest(program, value.file))
      checkLayout(migration, value, isKeyBytes ? "its bytes" : "its signatures", resizer);
    if (role === "output" && !isTest(program, value.file)) checkArithmetic(migration, value, resizer);
    const isPinned = isTest(program, value.file) && role !== "output";
    if (!isPinned && value.feeds && LENGTH.test(value.feeds.name))
      mendLength(migration, value.feeds.value, role === "output");
  }
}
