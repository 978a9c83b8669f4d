import { type CodePatch, Unsupported } from "./code-patch";
import { amountOf, cutOf } from "./cuts";
import type { Value } from "./flow/graph";
import type { Program } from "./flow/program";
import type { Holder } from "./flow/trace";
import type { Group } from "./group";
import { isTest, nextBytes } from "./limits";
import { COUNTS_OUTPUT, isMatchedWhole } from "./patterns";
import { onlyShortensPreview } from "./previews";
import { isBytes, type Site } from "./site";

const MAX_HOLDERS = 300;
/** A smaller number counts a message's parts, or asks for a header. */
const SMALLEST_LIMIT = 64;
const TAKES_APART = /^(r?split\w*|r?partition|SplitN?|Cut|parse|loads|Fields|removeprefix|TrimPrefix)$/i;
const PUTS_TOGETHER = /^(dumps|stringify|concat|join|format|Sprintf)$/i;
const JOINING_SYNTAX = /^(interpolation|template_substitution|string|template_string|interpolated_string_expression)$/;
const RECEIVES = /^(recv(from)?|read|readline)$/;
const MAKES_ROOM = /^(make|bytearray|alloc(Unsafe|ate)?)$/;

/** The larger value that this one is taken out of. */
function messageOf(program: Program, value: Value): Value | undefined {
  const { reference } = value;
  if (!reference?.args || !TAKES_APART.test(reference.name) || program.linker.isSeen(reference))
    return program.valueOf(cutOf(value)?.whole);
  const isMethod = /split|partition|removeprefix/.test(reference.name) && !reference.object?.reference?.module;
  return isMethod ? reference.object : reference.args[0]?.value;
}

/** The larger value that this one is put into. */
export function messageWith(program: Program, { feeds, usedIn }: Value): Value | undefined {
  if (feeds?.args && PUTS_TOGETHER.test(feeds.name) && !program.linker.isSeen(feeds)) return feeds.value;
  return usedIn && (usedIn.child(1)?.type === "+" || JOINING_SYNTAX.test(usedIn.type))
    ? program.valueOf(usedIn)
    : undefined;
}

/** The number that the value's length may not pass, as in `len(token) > 512`. */
function boundOf(program: Program, { feeds }: Value): Value | undefined {
  const length = feeds && /^(len|length|Length|byteLength)$/.test(feeds.name) ? feeds.value : undefined;
  const other = program.valueOf(length?.usedIn)?.operands?.find((operand) => operand !== length);
  const operator = length?.usedIn?.children.find(({ type }) => /^([!=]==?|[<>])$/.test(type))?.type;
  if (!length || !other || !operator || onlyShortensPreview(program, length)) return undefined;
  return operator === (length.node.startIndex < other.node.startIndex ? "<" : ">") ? undefined : other;
}

/** The size of the one read, or of the buffer, that the value comes from. */
function roomOf(program: Program, value: Value): Value | undefined {
  const { reference, node } = value;
  if (node.type === "array_creation_expression" || MAKES_ROOM.test(reference?.name ?? ""))
    return program.valueOf(cutOf(value)?.end);
  return reference?.args && RECEIVES.test(reference.name) && !program.linker.isSeen(reference)
    ? reference.args[0]?.value
    : undefined;
}

/**
 * A signature, a ciphertext or a public key often travels inside a token or a packet. Refuses where that is held to a size
 * that the new `outputBytes` may not fit, as bytes or as hex. Run it after the sizes that can be mended have been.
 */
export function checkMessageLimits(patch: CodePatch, group: Group<Site, unknown>, outputBytes: number): void {
  const { program } = patch;
  if (program.language === "c") return;
  const pending: Holder[] = [];
  const seen = new Set<Value>();
  const visit = (holder: Holder): void => {
    if (!seen.has(holder.value) && !isTest(program, holder.value.file)) pending.push(holder);
    seen.add(holder.value);
  };
  const visitMessage = (holder: Holder): void => {
    const message = (holder.direction === "back" ? messageOf : messageWith)(program, holder.value);
    if (message) visit({ ...holder, value: message, path: [] });
  };
  for (const holder of group.holders) if (isBytes(holder.role) && holder.role !== "encoded-seed") visitMessage(holder);
  for (const holder of pending) {
    if (pending.length > MAX_HOLDERS) return;
    const { value, path, direction } = holder;
    const limits = path.length > 0 ? [] : [boundOf(program, value), direction === "back" && roomOf(program, value)];
    if (path.length === 0 && isMatchedWhole(program, value, COUNTS_OUTPUT))
      throw new Unsupported(
        value.node,
        "or its output travels in a text that is matched against a pattern of the old length",
      );
    for (const limit of limits) {
      const bytes = (limit && !patch.touches(limit.node) && amountOf(program, limit.node)) || 0;
      const isMended = limit && program.originsOf(limit).some(({ node }) => patch.touches(node));
      if (limit && bytes > SMALLEST_LIMIT && bytes < 2 * outputBytes && !isMended) {
        const size = outputBytes.toLocaleString("en-US");
        throw new Unsupported(
          limit.node,
          `or its output travels in a message that is held to a length of ${bytes}, and a new output takes about ${size} bytes before any encoding. Raise that limit first`,
        );
      }
    }
    nextBytes(program, holder).forEach(visit);
    visitMessage(holder);
  }
}
