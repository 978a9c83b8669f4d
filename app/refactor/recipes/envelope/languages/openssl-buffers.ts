import type { Node } from "web-tree-sitter";
import { type Edit, insert, replace } from "~/refactor/editing/edits";
import { onwardFrom } from "~/refactor/keys/comparisons";
import { amountOf } from "~/refactor/keys/cuts";
import type { Value } from "~/refactor/keys/flow/graph";
import { Program } from "~/refactor/keys/flow/program";
import { type Holder, neighbours } from "~/refactor/keys/flow/trace";
import { field } from "~/refactor/syntax/nodes";
import { decline, type Spot } from "../site";

const MAX_HOLDERS = 300;
/** Calls that take a buffer of any length, and copy it to no other. */
const TAKES_ANY_LENGTH =
  /^(EVP_(Encrypt|Decrypt|Cipher)(Update|Final|Init)(_ex)?|RAND_bytes|(OPENSSL_)?(free|cleanse)|BIO_(dump\w*|write)|f?write|send|f?printf|memcmp|memset|f?read)$/;
const COPIES = /^(mem(cpy|move)|sn?printf|EVP_EncodeBlock)$/;
const TOO_SMALL = "writes into a buffer whose size cannot be followed, and an envelope is 48 bytes longer";

function holdersOf(program: Program, start: Value): Value[] {
  const holders: Holder[] = [{ value: start, path: [], direction: "both", calls: [] }];
  for (const holder of holders) {
    const { value, path } = holder;
    if (path.length > 0 || holders.length > MAX_HOLDERS) decline(value, TOO_SMALL);
    // A pointer into the buffer is the buffer.
    const sum =
      value.usedIn && field(value.usedIn, "operator")?.text === "+" ? program.valueOf(value.usedIn) : undefined;
    const next = [...neighbours(program, holder), ...(sum ? [{ ...holder, value: sum }] : [])];
    holders.push(...next.filter((item) => !holders.some((known) => known.value === item.value)));
  }
  return holders.map(({ value }) => value);
}

function grown(file: string, size: Node): Edit {
  const isTight =
    /^(number_literal|identifier|call_expression|sizeof_expression)$/.test(size.type) ||
    !/[?<>&|]/.test(size.text.replaceAll("->", ""));
  return isTight
    ? insert(file, size.endIndex, " + AES_ENVELOPE_OVERHEAD")
    : replace(file, size, `(${size.text}) + AES_ENVELOPE_OVERHEAD`);
}

const isArray = ({ node, callable }: Value): boolean => node.parent?.type === "array_declarator" && !callable;

/** The fixed arrays that a pointer can lead into. */
function arraysBehind(program: Program, pointer: Value | undefined): Value[] {
  const base =
    pointer?.operands?.[0] ??
    program.valueOf(pointer && field(pointer.node.lastNamedChild ?? pointer.node, "argument")) ??
    pointer;
  return (base ? program.originsOf(base) : []).filter(isArray);
}

/** A copy of the ciphertext, whole or byte by byte, must not land in an array that keeps its size. */
export function requireNoFixedCopy(spot: Spot, buffer: Node): void {
  const program = Program.of(spot.workspace, "c");
  const [origin] = program.originsOf(program.flowOf(spot.file).values.get(buffer.id) ?? decline(spot, TOO_SMALL));
  const values = origin ? onwardFrom(program, origin).map(({ value }) => value) : [];
  const elements = values.flatMap((value) =>
    value.edges.flatMap(({ from, to, outOf }) => (from === value && outOf ? to : [])),
  );
  for (const value of [...values, ...elements]) {
    const { feeds, node, usedIn } = value;
    const target = feeds && COPIES.test(feeds.name) ? feeds.args?.[0]?.value : undefined;
    const isCopied = target && target !== value && arraysBehind(program, target).some((array) => array !== origin);
    const isSpread =
      elements.includes(value) &&
      (/^(>>|&)$/.test((usedIn && field(usedIn, "operator")?.text) ?? "") ||
        (node.parent && field(node.parent, "right")?.id === node.id && /\]\s*=[^=]/.test(node.parent.text)));
    if (isCopied || isSpread)
      decline(value, "has its output copied to a buffer that may not have room for an envelope's 48 more bytes");
  }
}

/** An array that a ciphertext is read into must take an envelope too. */
export function growInput(spot: Spot, input: Node): Edit[] {
  const program = Program.of(spot.workspace, "c");
  const arrays = arraysBehind(program, program.flowOf(spot.file).values.get(input.id));
  return arrays.some(({ declaration }) => !declaration?.initial)
    ? growBuffers(spot, input.type === "binary_expression" ? (field(input, "left") ?? input) : input)
    : [];
}

function hasFixedCount(program: Program, buffer: Value): boolean {
  const args = buffer.feeds?.args?.map(({ value }) => value) ?? [];
  const after = args.slice(args.indexOf(buffer) + 1, args.indexOf(buffer) + 3);
  const isOfAnother = /^(RAND_bytes|memset|EVP_.*|.*cleanse)$/.test(buffer.feeds?.name ?? "");
  return (
    !isOfAnother && after.some(({ node }) => node.type !== "sizeof_expression" && (amountOf(program, node) ?? 0) >= 8)
  );
}

/** Grows every array and allocation that a ciphertext is written to or read from, in the callers too. */
export function growBuffers(spot: Spot, buffer: Node): Edit[] {
  const program = Program.of(spot.workspace, "c");
  const start = program.flowOf(spot.file).values.get(buffer.id) ?? decline({ ...spot, node: buffer }, TOO_SMALL);
  const values = holdersOf(program, start);
  const edits = values.flatMap((value) => {
    const { file, node, feeds, reference, declaration, operands } = value;
    if (feeds && !program.linker.isSeen(feeds) && !TAKES_ANY_LENGTH.test(feeds.name))
      decline(value, `has its output passed to ${feeds.name}, which may not have room for an envelope's 48 more bytes`);
    if (hasFixedCount(program, value))
      decline(value, "has its output handled at a fixed length, and an envelope is 48 bytes longer");
    if (declaration?.reach === "member") decline(value, TOO_SMALL);
    if (reference?.args && !program.linker.isSeen(reference)) {
      const size = /^(OPENSSL_)?malloc$/.test(reference.name) ? reference.args[0]?.value.node : undefined;
      return size ? grown(file, size) : decline(value, TOO_SMALL);
    }
    const isPointerSum = operands?.some((operand) => values.includes(operand));
    if (operands?.length && !isPointerSum && node.type !== "null") decline(value, TOO_SMALL);
    if (!declaration || !node.parent || !isArray(value)) return [];
    return grown(file, field(node.parent, "size") ?? decline(value, TOO_SMALL));
  });
  const isPublic = values.some(
    ({ callable, edges }) =>
      callable &&
      callable.parameters.length > 0 &&
      !edges.some(({ enters, leaves }) => enters ?? leaves) &&
      edges.every(({ from, to }) => !(from.callable && to.callable)),
  );
  return edits.length > 0 && !isPublic
    ? edits
    : decline(
        { ...spot, node: buffer },
        "writes into its caller's buffer, and no caller here shows its size. An envelope is 48 bytes longer",
      );
}
