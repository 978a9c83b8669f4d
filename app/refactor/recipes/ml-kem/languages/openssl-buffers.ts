import { statementOf, Unsupported } from "~/refactor/keys/code-patch";
import { onwardFrom } from "~/refactor/keys/comparisons";
import { amountOf } from "~/refactor/keys/cuts";
import type { Value } from "~/refactor/keys/flow/graph";
import type { Program } from "~/refactor/keys/flow/program";
import { field } from "~/refactor/keys/shapes/shape";
import type { Use } from "~/refactor/keys/site";
import { LOOPS } from "~/refactor/syntax/node-types";
import { ancestor } from "~/refactor/syntax/nodes";
import type { KemSite, Migration } from "../dialect";
import { checkLength, isFixedSize } from "../layout";

/** Calls that write a ciphertext into no other buffer. */
const HARMLESS =
  /^((OPENSSL_)?(clear_)?free|OPENSSL_cleanse|f?(read|write)|send|recv|BIO_(read|write|dump\w*)|(CRYPTO_)?memcmp|memset)$/;
/** `sizeof` may give a buffer's room, but not the length of what it holds. */
const AS_ROOM = /[^!=<>]=\s*(\(\w+\)\s*)?(sizeof|(f?read|recv|BIO_read)\s*\()|^(memset|OPENSSL_cleanse)\b/;
const KEY_SIZE = /^(RSA|EVP_PKEY(_get)?)_size$/;
/** The ciphertexts of RSA-1024 and RSA-4096. */
const [SMALLEST_RSA_BYTES, LARGEST_RSA_BYTES] = [128, 512];
/** The least that RSA's padding takes. */
const PADDING_BYTES = 11;
/** The helper's PQ_HPKE_MAX_OVERHEAD. */
const MAX_OVERHEAD_BYTES = 1681;
const FIXED = "has its ciphertext laid out at the old, fixed size. Store the length beside it first";

function checkUse(migration: Migration, { node, feeds, usedIn }: Value): void {
  const { program, patch } = migration;
  const statement = statementOf(node).text;
  const parent = node.parent?.type === "parenthesized_expression" ? node.parent.parent : node.parent;
  if (parent?.type === "sizeof_expression" && !AS_ROOM.test(statement)) throw new Unsupported(node, FIXED);
  const isIndexed = parent?.type === "subscript_expression" && !/\b(f?printf|putchar)\s*\(|\]\s*\^=/.test(statement);
  const isOffset = usedIn?.children.some(({ type }) => /^(\+|\+=|\+\+)$/.test(type));
  const call = feeds?.args && !program.linker.isSeen(feeds) && !patch.touches(feeds.value.node) ? feeds : undefined;
  if (isIndexed || isOffset || (call && !HARMLESS.test(call.name)))
    throw new Unsupported(node, "has its ciphertext copied into a buffer that may be too small for the new one");
  if (call?.args?.some(({ value }) => isFixedSize(migration, value))) throw new Unsupported(node, FIXED);
}

function checkSize(migration: Migration, value: Value): void {
  const { node, type, reference, feeds } = value;
  if (/^(uint8_t|(unsigned )?char)$/.test(type?.text ?? ""))
    throw new Unsupported(node, "has the length of its ciphertext stored in one byte");
  const isWritten = !value.declaration && (!reference || /^[A-Z_\d]+$/.test(node.text));
  if (isWritten && isFixedSize(migration, value)) throw new Unsupported(node, FIXED);
  checkLength(migration, value, "its ciphertext");
  if (node.type !== "sizeof_expression") return;
  // The room in a buffer becomes a length only once the encryption has overwritten it.
  const name = /(\*?)(\w+)\s*=[^=]*$/.exec(
    statementOf(node).text.slice(0, node.startIndex - statementOf(node).startIndex),
  );
  if (feeds || !name || !(name[1] || node.tree.rootNode.text.includes(`&${name[2]}`)))
    throw new Unsupported(node, FIXED);
}

/** In C a ciphertext is written into the caller's memory, so every array on its way must grow. */
export function mendBuffers(migration: Migration): void {
  const { group, patch } = migration;
  for (const { value, role, path } of group.holders) {
    if (path.length > 0 || !role.startsWith("output")) continue;
    if (role === "output-length") {
      checkSize(migration, value);
      continue;
    }
    const { node, declaration } = value;
    const size = declaration && node.parent?.type === "array_declarator" ? field(node.parent, "size") : undefined;
    if (!declaration) checkUse(migration, value);
    else if (declaration.reach === "member" && size) throw new Unsupported(node, FIXED);
    else if (size && /^[\w *]+$/.test(size.text)) patch.replace(size, `${size.text} + PQ_HPKE_MAX_OVERHEAD`);
    else if (size) patch.replace(size, `(${size.text}) + PQ_HPKE_MAX_OVERHEAD`);
  }
}

/** `length > EVP_PKEY_size(key)` */
const isUpperBound = ({ usedIn, node }: Value): boolean =>
  field(usedIn, "operator")?.text === (field(usedIn, "right")?.id === node.id ? ">" : "<");

/** Whether a size only makes room, or bounds what is put in that room. */
function isOnlyRoom(program: Program, size: Value): boolean {
  return onwardFrom(program, size).every(({ value }) => {
    const { feeds, usedIn, callable } = value;
    const sum = field(usedIn, "operator")?.text === "+" ? program.valueOf(usedIn) : undefined;
    if (sum) return isOnlyRoom(program, sum);
    if (feeds) return /alloc$|^(memset|OPENSSL_cleanse)$/.test(feeds.name) || program.linker.isSeen(feeds);
    return usedIn ? isUpperBound(value) || usedIn.type === "expression_statement" : callable?.result !== value;
  });
}

/** The key's size as the room for a result, and not as its length. */
export function roomSite(use: Use): KemSite {
  const statement = statementOf(use.node);
  const name = /(\w+)\s*=\s*(\(\w+\)\s*)?$/.exec(
    statement.text.slice(0, use.node.startIndex - statement.startIndex),
  )?.[1];
  const unit = use.reference.scope.callable?.result.node ?? statement;
  const later = unit.text.slice(use.node.endIndex - unit.startIndex);
  const untilOverwritten = new RegExp(`^;([^]*?)EVP_PKEY_(en|de)crypt\\([^,]+,[^,]+,\\s*&?${name}\\s*,`).exec(
    later,
  )?.[1];
  const otherUses = untilOverwritten?.replace(/alloc\([^;]*\)/g, "");
  const isRoom =
    (name && otherUses !== undefined && !new RegExp(`\\b${name}\\b`).test(otherUses)) ||
    isOnlyRoom(use.program, use.value);
  const room = `${LARGEST_RSA_BYTES} + PQ_HPKE_MAX_OVERHEAD`;
  return {
    problem: isRoom
      ? undefined
      : "has its size taken for the ciphertext's. Use the length that the encryption gives first",
    rewrite: ({ patch }) => patch.replace(use.node, use.value.usedIn ? `(${room})` : room),
  };
}

/** The old sizes of the arrays and allocations that a pointer may lead to. One that cannot be read is NaN. */
function sizesBehind(program: Program, value: Value, grows: boolean, seen: Set<Value>): number[] {
  if (seen.has(value) || /^(NULL|nullptr)$/.test(value.node.text)) return [];
  seen.add(value);
  const { node, declaration, reference } = value;
  if (declaration && node.parent?.type === "array_declarator" && !value.callable)
    return [amountOf(program, field(node.parent, "size")) ?? NaN];
  if (reference?.args && /^(OPENSSL_)?[mzc]alloc$/.test(reference.name)) {
    const factors = reference.args
      .map((item) => item.value)
      .filter((item) => !/^(1|sizeof ?\((unsigned )?char\))$/.test(item.node.text));
    const [size] = factors.length === 1 ? factors : [];
    const base = size && /\+ 1$/.test(size.node.text) ? size.operands?.[0] : size;
    const origins = base ? program.originsOf(base) : [];
    if (origins.length > 0 && origins.every((origin) => KEY_SIZE.test(origin.reference?.name ?? "")))
      return [LARGEST_RSA_BYTES];
    // Only arrays grow.
    return [(amountOf(program, size?.node) ?? NaN) - (grows ? MAX_OVERHEAD_BYTES : 0)];
  }
  program.linker.complete(value);
  const sources = value.edges.filter(({ to, into, outOf }) => to === value && !into && !outOf);
  return sources.length === 0 ? [NaN] : sources.flatMap(({ from }) => sizesBehind(program, from, grows, seen));
}

/** The room to tell the helper, for a call that took none: RSA's result always fitted the key's size. */
export function oldRoomOf({ program }: Migration, buffer: Value, isCiphertext: boolean): string {
  const bytes = Math.min(...sizesBehind(program, buffer, isCiphertext, new Set()));
  if (!Number.isFinite(bytes) || bytes < (isCiphertext ? SMALLEST_RSA_BYTES : 1))
    throw new Unsupported(buffer.node, "has its result written to a buffer whose size cannot be read, or cannot grow");
  if (isCiphertext) return `${bytes} + PQ_HPKE_MAX_OVERHEAD`;
  // No message filled a buffer of the key's size, and code counts on that to end the text with a zero.
  const room = Math.min(bytes, LARGEST_RSA_BYTES);
  return String(room > SMALLEST_RSA_BYTES && room % SMALLEST_RSA_BYTES === 0 ? room - PADDING_BYTES : room);
}

/** A loop that reads a file piece by piece counts on ciphertexts of one size. */
export function isInBlocks({ node }: Use): string | undefined {
  const loop = ancestor(node, LOOPS);
  return loop && /\b(f?read|BIO_read)\s*\(/.test(loop.text)
    ? "encrypts in blocks of RSA's size, which the new ciphertexts have not"
    : undefined;
}
