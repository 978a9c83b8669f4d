import type { Node } from "web-tree-sitter";
import { companionsOf } from "~/refactor/keys/comparisons";
import { amountOf, cutOf } from "~/refactor/keys/cuts";
import { ifAffordable } from "~/refactor/keys/flow/budget";
import type { Value } from "~/refactor/keys/flow/graph";
import { Program } from "~/refactor/keys/flow/program";
import type { Holder } from "~/refactor/keys/flow/trace";
import { isTest, nextBytes } from "~/refactor/keys/limits";
import { isCutByCount } from "~/refactor/keys/patterns";
import { LOOPS } from "~/refactor/syntax/node-types";
import { ancestor, contains, unitOf } from "~/refactor/syntax/nodes";
import { textWithSources } from "~/refactor/syntax/variables";
import { decline, FIXED_LENGTH, type OldCipher, type Spot } from "./site";

/** A pattern that counts characters and has no part of open length. */
const ALL_COUNTED = /^(?![^]*([\])\w.][+*]|,\}))[^]*\{(\d+,)?\d\d+\}/;
const MAX_HOLDERS = 200;
/** Above this, 48 bytes are a small part of the limit, and the notes cover it. */
const ROOMY_BYTES = 4096;

function hasTightLimit(program: Program, { feeds }: Value): boolean {
  const length = feeds && /^(len|length|Length|byteLength)$/.test(feeds.name) ? feeds.value : undefined;
  const other = program.valueOf(length?.usedIn)?.operands?.find((operand) => operand !== length);
  const operator = length?.usedIn?.children.find(({ type }) => /^([!=]==?|[<>]=?)$/.test(type))?.type;
  const limit = amountOf(program, other?.node) ?? 0;
  if (!length || !other || !operator || limit >= ROOMY_BYTES) return false;
  // `length > 16` asks for more than an IV, so only a larger number is a limit.
  const isUpper = operator === (length.node.startIndex < other.node.startIndex ? ">" : "<");
  return isUpper ? limit > 64 : /^[!=]/.test(operator) && limit >= 16;
}

/** `data[at : at + 16]` */
function hasFixedWidth(program: Program, start: Node | undefined, end: Node | undefined): boolean {
  const [first, width] = program.valueOf(end)?.operands ?? [];
  if (!width || first?.node.text !== start?.text || end?.child(1)?.text !== "+") return false;
  return amountOf(program, width.node) !== undefined || /block_?size$/i.test(width.node.text);
}

/** However large, a size is one message's where a loop reads so much each time, or where it adds an IV to a chunk. */
function isRecordSize(program: Program, { node, reference }: Value, size: Node | undefined): boolean {
  const value = program.valueOf(size);
  const origins = (value && ifAffordable(() => program.originsOf(value))) ?? [];
  const isSum = origins.some((origin) => origin.node.child(1)?.text === "+" && /chunk/i.test(origin.node.text));
  const isReadInLoop = /^read/i.test(reference?.name ?? "") && !!ancestor(node, LOOPS);
  return isSum || (isReadInLoop && amountOf(program, size) !== undefined);
}

function isMatchedByCount(program: Program, value: Value): boolean {
  const texts = companionsOf(program, value).flatMap((other) => program.textsOf(other));
  return texts.some((text) => /\{(\d+,)?\d\d+\}/.test(text) && text.includes("$") && !/[\])][+*]|,\}/.test(text));
}

/** Follows a ciphertext back to the messages that it is cut from. None of them may be held to its old length. */
export function requireNoLimit({ workspace, file }: Spot, input: Node): void {
  const program = Program.of(workspace, workspace.language(file) ?? "");
  const start = program.flowOf(file).values.get(input.id);
  const holders: Holder[] = start ? [{ value: start, path: [], direction: "back", calls: [] }] : [];
  const seen = new Set(holders.map(({ value }) => value));
  for (const holder of holders) {
    if (holders.length > MAX_HOLDERS) break;
    const { value, direction, path } = holder;
    if (path.length === 0 && !isTest(program, value.file) && hasTightLimit(program, value))
      decline(value, "has the length of its input checked, and an envelope is 48 bytes longer");
    const cut = direction === "back" && path.length === 0 ? cutOf(value) : undefined;
    const end = amountOf(program, cut?.end) ?? 0;
    if (end > 0 && end < ROOMY_BYTES && !isTest(program, value.file)) decline(value, FIXED_LENGTH);
    const isFixed =
      cut && (cut.whole ? hasFixedWidth(program, cut.start, cut.end) : isRecordSize(program, value, cut.end));
    if (isFixed && !isTest(program, value.file)) decline(value, FIXED_LENGTH);
    if (path.length === 0 && !isTest(program, value.file) && ifAffordable(() => isMatchedByCount(program, value)))
      decline(value, "has its output matched against a pattern of the old length");
    if (
      direction === "back" &&
      !isTest(program, value.file) &&
      ifAffordable(() => isCutByCount(program, value, ALL_COUNTED))
    )
      decline(value, "has its output cut out by a pattern of the old length");
    const whole = program.valueOf(cut?.whole);
    for (const next of [...nextBytes(program, holder), ...(whole ? [{ ...holder, value: whole }] : [])]) {
      if (!seen.has(next.value)) holders.push(next);
      seen.add(next.value);
    }
  }
}

/** `data = cipher.decrypt(data[16:])` cuts the input, though the name later holds the output. */
const isOwnSource = (unit: Node, cut: Node): boolean =>
  ["decrypt", "update", "doFinal"].some((name) => unit.text.includes(`.${name}(${cut.text}`));

/** In CBC and CFB a wrong IV spoils only the first block, so some readers use any IV and drop that block. */
export function requireRealIv(spot: Spot, old: OldCipher): void {
  const { workspace, file } = spot;
  const program = Program.of(workspace, workspace.language(file) ?? "");
  const unit = unitOf(spot.node);
  for (const value of old.mode === "cbc" || old.mode === "cfb" ? program.flowOf(file).values.values() : []) {
    const { whole, start } = (contains(unit, value.node) && cutOf(value)) || {};
    if (!whole || !start || (amountOf(program, start) !== old.blockBytes && !/^[\w.]*block_?size$/i.test(start.text)))
      continue;
    const step = unit.text.search(/\.(CryptBlocks|XORKeyStream)\(/);
    const isGoOutput =
      step >= 0 &&
      unit.text.includes(`(${whole.text}, `, step) &&
      unit.text.indexOf("\n", step) < whole.startIndex - unit.startIndex;
    const isLater = whole.endIndex > spot.node.endIndex;
    const sources = textWithSources(workspace, { file, node: whole }, isOwnSource(unit, value.node) ? 0 : 2);
    if (isGoOutput || (isLater && /\.(decrypt|final(ize)?|doFinal|TransformFinalBlock)\(/.test(sources)))
      decline(
        value,
        "drops the first block that it decrypts, so it may not have the writer's IV, which an envelope needs",
      );
  }
}
