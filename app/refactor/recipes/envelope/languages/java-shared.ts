import { type Edit, insert, replace } from "~/refactor/editing/edits";
import type { Reference, Value } from "~/refactor/keys/flow/graph";
import { Program } from "~/refactor/keys/flow/program";
import { type Holder, neighbours } from "~/refactor/keys/flow/trace";
import { LOOPS } from "~/refactor/syntax/node-types";
import { ancestor, callOf, unitOf } from "~/refactor/syntax/nodes";
import { textWithSources } from "~/refactor/syntax/variables";
import { requireFinite, requireOneRoute } from "../pieces";
import { type CipherSite, decline, NO_DIRECTION, NOT_ONE_MESSAGE, type OldCipher, type Spot } from "../site";
import {
  argumentsOf,
  isDiscarded,
  type Member,
  named,
  onlyCall,
  onlyValueOf,
  requireWholeInput,
  requireWholeOutput,
} from "../uses";

export const DIRECTION = /\b(EN|DE)CRYPT_MODE$/;
const MAX_HOLDERS = 200;
const METHODS = /^(init|update|doFinal|getIV|getBlockSize|getParameters|getOutputSize)$/;
const STREAMS: Record<string, string | undefined> = {
  CipherOutputStream: "writingTo",
  CipherInputStream: "readingFrom",
};
const NEEDS_CIPHER = "is handed to other code, which needs the real cipher";

/** Whether `init` is given a source of randomness, or its IV as `AlgorithmParameters`. Only the adapter takes those. */
export function hasOtherParameters({ call, ...spot }: Member): boolean {
  const [, , iv, random] = argumentsOf(call);
  const program = Program.of(spot.workspace, "java");
  const given = iv && program.flowOf(spot.file).values.get(iv.id);
  const declared = given?.reference ? program.names.resolve(given.reference).map(({ value }) => value.type?.text) : [];
  return (
    !!random ||
    /Random\b|AlgorithmParameters\b|\.getParameters\(\)$/.test([...declared, ...program.textsOf(given)].join(" "))
  );
}

export function requireOnlyIv(init: Member): void {
  const [, , iv] = argumentsOf(init.call);
  const described = iv && textWithSources(init.workspace, { ...init, node: iv }, 2) + unitOf(iv).text;
  if (described && !described.includes("IvParameterSpec") && !hasOtherParameters(init))
    decline(init, "takes parameters other than an IV");
}

/** Every variable, parameter and result that may hold the cipher. All of them change their type. */
function holdersOf(spot: Spot, program: Program): Value[] {
  const start = program.flowOf(spot.file).values.get(spot.node.id);
  const holders: Holder[] = start ? [{ value: start, path: [], direction: "both", calls: [] }] : [];
  for (const holder of holders) {
    if (holder.value.file !== spot.file || holder.path.length > 0 || holders.length > MAX_HOLDERS)
      decline(holder.value, NEEDS_CIPHER);
    holders.push(...neighbours(program, holder).filter((next) => !holders.some(({ value }) => value === next.value)));
  }
  return holders.map(({ value }) => value);
}

/** Another cipher in the same variables is wrapped too only if it is of the same kind. */
function requireAlike(spot: Spot, program: Program, values: Value[]): void {
  const made = values.filter(({ reference }) => reference?.args && !program.linker.isSeen(reference));
  const kinds = new Set(
    made.map(({ reference }) => `${reference?.name} ${program.textsOf(reference?.args?.[0]?.value).join()}`),
  );
  if (kinds.size > 1) decline(spot, "shares a variable with a cipher of another kind");
}

function retype(program: Program, values: Value[]): Edit[] {
  // A cipher of the same kind changes in the same patch.
  const kindsOf = (value: Value): string =>
    [
      ...new Set(
        program
          .originsOf(value)
          .flatMap(({ reference }) =>
            reference?.name === "getInstance" ? program.textsOf(reference.args?.[0]?.value) : [],
          ),
      ),
    ].join();
  const isStranger = (other: Value): boolean =>
    !values.includes(other) &&
    !values.some(
      (value) => kindsOf(value) && kindsOf(value) === kindsOf(other) && other.declaration?.reach === "member",
    );
  return values.flatMap(({ file, type }) => {
    if (!type || type.text === "var") return [];
    const isShared = program.flowOf(file).typed.some((other) => other.type?.id === type.id && isStranger(other));
    if (isShared) decline({ file, node: type }, "is declared together with another variable");
    if (!/^(javax\.crypto\.)?Cipher$/.test(type.text)) decline({ file, node: type }, NEEDS_CIPHER);
    return replace(file, type, "AesEnvelopeCipher");
  });
}

function rewriteStream(spot: Spot, { name, args = [], value: { node } }: Reference, old: OldCipher): Edit[] {
  const [inner, cipher] = args.map(({ value }) => value.node);
  if (!inner || !cipher) return decline({ ...spot, node }, NEEDS_CIPHER);
  requireFinite({ ...spot, node });
  // A padded stream must be closed anyway, by whoever gets it. A stream mode works piece by piece without that.
  const { text } = unitOf(node);
  const isClosed = /\btry\s*\(|\.close\(/.test(text) || (old.paddingBytes > 0 && /\breturn\b/.test(text));
  if (!isClosed && (name === "CipherOutputStream" || old.paddingBytes === 0))
    decline(
      { ...spot, node },
      "feeds a stream that is not closed here, and an envelope gives nothing out before its end",
    );
  return [
    { file: spot.file, start: node.startIndex, end: inner.startIndex, text: `${cipher.text}.${STREAMS[name]}(` },
    { file: spot.file, start: inner.endIndex, end: node.endIndex, text: ")" },
  ];
}

/** One `update` and one `doFinal`, or `doFinal` alone, into `new byte[cipher.getOutputSize(…)]`. */
function writesToMeasuredBuffer(step: Member, _: number, members: Member[]): boolean {
  const unit = unitOf(step.node);
  const steps = named(members, /^(update|doFinal)$/).filter(({ node }) => unitOf(node).id === unit.id);
  const buffers = steps.map(({ call }) => argumentsOf(call)[argumentsOf(call).length === 2 ? 0 : 3]);
  const made = buffers[0] && onlyValueOf({ ...step, node: buffers[0] });
  const isOneMessage =
    /^(update )?doFinal$/.test(steps.map(({ name }) => name).join(" ")) &&
    steps.every(({ node }) => !ancestor(node, LOOPS));
  return (
    steps.includes(step) &&
    isOneMessage &&
    buffers.every((buffer) => buffer?.text === buffers[0]?.text) &&
    /^new byte\[\w+\.getOutputSize\([\w.]+\)\]$/.test(made?.text ?? "")
  );
}

function checkMessages(members: Member[], encrypts: boolean, decrypts: boolean): void {
  const measured = members.filter(writesToMeasuredBuffer);
  for (const step of decrypts ? measured : [])
    if (step.name === "update") requireWholeInput(step, argumentsOf(step.call)[0]);
  const size = named(members, /^getOutputSize$/).find(
    (item) => !measured.some(({ node }) => unitOf(node).id === unitOf(item.node).id),
  );
  if (size) decline(size, "uses getOutputSize for something other than the buffer of one whole message");
  const rest = members.filter((member) => !measured.includes(member));
  const [updates, finals] = [named(rest, /^update$/), named(rest, /^doFinal$/)];
  for (const step of [...updates, ...finals]) {
    const inputs = argumentsOf(step.call);
    if (![0, 1, 3].includes(inputs.length) || (step.name === "doFinal" && /^\d+$/.test(inputs[2]?.text ?? "")))
      decline(step, "works on a buffer of a fixed size");
  }
  for (const final of finals) {
    const own = updates.filter(({ node }) => unitOf(node).id === unitOf(final.node).id);
    if (isDiscarded(final.node)) decline(final, NOT_ONE_MESSAGE);
    if (own.length > 0) requireOneRoute(own, onlyCall(own[0] ?? final, [final]));
    if (encrypts) requireWholeOutput(final);
    if (decrypts) requireWholeInput(final, argumentsOf(final.call)[0]);
  }
  const loose = updates.find((update) => !finals.some(({ node }) => unitOf(node).id === unitOf(update.node).id));
  if (loose) decline(loose, NOT_ONE_MESSAGE);
}

/** A cipher that is kept, passed around, streamed or used in both directions is wrapped and keeps its calls. */
export function readShared(spot: Spot, old: OldCipher): Omit<CipherSite, "helper"> {
  const { workspace, file, node } = spot;
  const program = Program.of(workspace, "java");
  const values = holdersOf(spot, program);
  requireAlike(spot, program, values);
  const [members, edits]: [Member[], Edit[]] = [[], retype(program, values)];
  for (const value of values) {
    const { feeds, usedIn } = value;
    if (feeds?.object === value) {
      const member = { ...spot, node: feeds.value.node, name: feeds.name, call: callOf(feeds.value.node) };
      members.push(
        METHODS.test(feeds.name)
          ? member
          : decline(member, `uses ${feeds.name}, which an envelope has no counterpart for`),
      );
    } else if (feeds?.creates && STREAMS[feeds.name]) edits.push(...rewriteStream(spot, feeds, old));
    else if (feeds ? !program.linker.isSeen(feeds) : usedIn && !/[!=]= null$|^synchronized|;$/.test(usedIn.text))
      decline(value, NEEDS_CIPHER);
  }
  const inits = named(members, /^init$/);
  const modes = inits.flatMap(({ call }) => program.textsOf(program.valueOf(argumentsOf(call)[0])));
  if (modes.length === 0 || !modes.every((mode) => DIRECTION.test(mode))) decline(spot, NO_DIRECTION);
  inits.forEach(requireOnlyIv);
  const [encrypts = false, decrypts = false] = ["ENCRYPT", "DECRYPT"].map((way) =>
    modes.some((mode) => mode.includes(way)),
  );
  checkMessages(members, encrypts, decrypts);
  const [, key, iv] = argumentsOf(inits[0]?.call);
  edits.push(
    insert(file, node.startIndex, "AesEnvelopeCipher.over("),
    insert(file, node.endIndex, `, ${old.paddingBytes}, ${old.ivBytes})`),
  );
  return { encrypts, decrypts, key, iv, edits };
}
