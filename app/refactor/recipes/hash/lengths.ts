import type { Node } from "web-tree-sitter";
import { follow } from "~/refactor/flow/follow";
import { quoted } from "~/refactor/flow/ends";
import { HEX_ENCODERS, TRUNCATIONS } from "~/refactor/flow/vocabulary";
import { weakHashOf } from "~/refactor/outcome/partners";
import { calleesOf, referencesTo } from "~/refactor/syntax/functions";
import { FUNCTIONS, LOOPS, NUMBERS, STRINGS, SUBSCRIPTS } from "~/refactor/syntax/node-types";
import * as syntax from "~/refactor/syntax/nodes";
import { ancestor, callOf, contains, field, parts, type Site } from "~/refactor/syntax/nodes";
import { roleOf } from "~/refactor/syntax/roles";
import { writesInFile } from "~/refactor/syntax/fields";
import { variableAt } from "~/refactor/syntax/variables";
import { type Write, writeAt } from "~/refactor/syntax/writes";
import { Declined, type Draft } from "./draft";
import { noteLeftovers } from "./leftovers";
import { swapToken, tokensIn } from "./names";
import type { Reach } from "./reach";
import { BASE64_LENGTHS, COMPANIONS, HEX_LENGTH, LENGTHS } from "./spellings";

type Meaning = "length" | "other" | "unclear";

const SIZED_CALLS =
  /^(CRYPTO_)?mem(cmp|cpy|move|set)$|^str[nl](cpy|cat|(case)?cmp)$|^v?snprintf$|^f?write$|^(zfill|rjust|padStart|padLeft|leftPad|PadLeft|arraycopy|string|assign|EVP_EncodeBlock|OPENSSL_buf2hexstr|resize|digest)$/;
const RADIX_CALLS =
  /^(int|parseInt|parseLong|toString|BigInteger|forDigit|Parse(Int|Uint)|Format(Int|Uint)|strtoul?l?|from_str_radix|To(U?Int\d+|String)|SetString|Text|setw)$/;
const FIXED_WIDTH =
  /^(unpack(_from)?|Guid|UUID|fromRfc4122|FromBytes|from_bytes\b(?!.*int)|try_into|try_from|copy_from_slice|from_[bln]e_bytes)$/;
const ROOMY_BYTES = 128;

function isLoopBound(reach: Reach, { file, node }: Site): boolean {
  const loop = ancestor(node, LOOPS);
  const body = loop && field(loop, "body");
  if (!loop || !body || contains(body, node)) return false;
  const counters = new Set(
    loop
      .descendantsOfType("identifier")
      .filter((name) => !contains(body, name))
      .map(({ text }) => text),
  );
  return body.descendantsOfType([...SUBSCRIPTS]).some((subscript) => {
    const [container, index] = parts(subscript);
    return (
      container &&
      index &&
      reach.holds({ file, node: container }) &&
      index.descendantsOfType("identifier").some(({ text }) => counters.has(text))
    );
  });
}

/** What a number that equals a digest length, or a constant that holds one, stands for. */
function meaningOf(draft: Draft, reach: Reach, site: Site, value: string): Meaning {
  const { file } = site;
  if (
    site.node.parent?.type === "array_declarator" &&
    site.node.parent.parent?.type === "array_declarator" &&
    reach.holds({ file, node: site.node.parent })
  ) {
    throw new Declined("The number of digests in this array cannot be told from their length", site);
  }
  // C++: `std::string text(bytes, 16)`.
  const list = site.node.parent;
  if (list?.type === "argument_list" && list.parent?.type === "init_declarator" && reach.holds({ file, node: list }))
    return "length";
  if (reach.declarations.some((declaration) => declaration.file === file && contains(declaration.node, site.node)))
    return "length";
  let { node } = site;
  let role = roleOf(node);
  while (role.kind === "same" || (role.kind === "combined" && /^[-+*]$/.test(role.operator)))
    role = roleOf((node = role.node));
  const holds = (other: Node | undefined): boolean => other !== undefined && reach.holds({ file, node: other });

  if (role.kind === "compared" && role.others.some((other) => holds(other) && /len|size|count/i.test(other.text)))
    return "length";
  if (isLoopBound(reach, site)) return "length";
  if (role.kind === "index" && holds(role.container)) {
    const isTerminator = writeAt({ file, node: role.node }) && Number(value) === HEX_LENGTH[draft.hash];
    return isTerminator ? "length" : /^[^:]*:|\.\./.test(role.node.text) ? "other" : "unclear";
  }
  if (role.kind === "argument") {
    const { call } = role;
    if (RADIX_CALLS.test(call.name) || TRUNCATIONS.test(call.name) || !(call.args.some(holds) || holds(call.receiver)))
      return "other";
    const isNative = /^(c|cpp)$/.test(draft.workspace.language(file) ?? "");
    const follows = holds(call.args[role.index - 1]) && isNative && calleesOf(draft.workspace, file, call).length > 0;
    return SIZED_CALLS.test(call.name) || HEX_ENCODERS.test(call.name) || follows ? "length" : "unclear";
  }
  if (role.kind === "compared") return /len|size/i.test(role.others[0]?.text ?? "") ? "unclear" : "other";
  const isArithmetic = role.kind === "combined" || /slice|range/.test(node.parent?.type ?? "");
  return !isArithmetic && holds(syntax.statementOf(node)) && /^(c|cpp)$/.test(draft.workspace.language(file) ?? "")
    ? "unclear"
    : "other";
}

/** The literal that a constant stands for. A C macro's body is one token of text. */
function constantValue(draft: Draft, site: Site): Site | undefined {
  if (site.node.type !== "identifier" || writeAt(site) || syntax.callNamedBy(site.node)) return undefined;
  // Looking a name up reads other files, so only one that may be a number is.
  const { text } = site.node;
  const isNumberHere = (): boolean =>
    new RegExp(`\\b${text.replace(/\W/g, "")}\\b[^\\n=(]{0,20}= *\\d`).test(draft.workspace.text(site.file) ?? "");
  if (
    !/^[A-Z][A-Z\d_]*$/.test(text) &&
    !/len|size/i.test(text) &&
    !draft.workspace.memo(`number ${site.file} ${text}`, isNumberHere)
  )
    return undefined;
  const variable = variableAt(draft.workspace, site);
  const isNumber = ({ value }: Write): boolean => NUMBERS.has(value?.type ?? "") || value?.type === "preproc_arg";
  if (!variable || !writesInFile(draft.workspace, variable, site.file).every(isNumber)) return undefined;
  const [write, ...others] = variable.writes;
  return write?.value && others.length === 0 && isNumber(write) ? { file: write.file, node: write.value } : undefined;
}

function mendConstant(draft: Draft, reach: Reach, use: Site, definition: Site): void {
  const { text } = definition.node;
  const mended = text.replace(
    /\b(\d+|MD5_DIGEST_LENGTH|SHA_DIGEST_LENGTH)\b/,
    (old) => LENGTHS[draft.hash][old] ?? COMPANIONS.c?.[old] ?? old,
  );
  const old = /\d+/.exec(text)?.[0] ?? "";
  if (mended === text) return;
  const meaning = /DIGEST_LENGTH/.test(text) ? "length" : meaningOf(draft, reach, use, old);
  if (meaning === "unclear") draft.doubts.push(use);
  if (meaning !== "length") return;
  const isAboutDigests = /hash|digest|md5|sha|sum|hex/i.test(use.node.text);
  const stranger = variableAt(draft.workspace, use)?.reads.find(
    (read) =>
      !read.guessed &&
      (isAboutDigests
        ? !reach.units.some(({ file, node }) => file === read.file && contains(node, read.node)) &&
          !isPrototype(read.node)
        : meaningOf(draft, reach, read, old) !== "length"),
  );
  if (stranger)
    throw new Declined(`The digest's length is ${quoted(use.node.text)}, which other code also uses`, stranger);
  if (/DIGEST_LENGTH/.test(text)) draft.imports.push({ file: definition.file, module: "<openssl/sha.h>" });
  draft.replace(definition, mended);
}

function isPrototype(node: Node): boolean {
  return ancestor(node, new Set(["function_declarator"])) !== undefined && !ancestor(node, FUNCTIONS);
}

function mendUnit(draft: Draft, reach: Reach, { file, node: unit }: Site): void {
  const hexLength = HEX_LENGTH[draft.hash];
  for (const node of unit.descendantsOfType([...NUMBERS])) {
    const site = { file, node };
    const mended = LENGTHS[draft.hash][node.text];
    const meaning =
      mended || BASE64_LENGTHS[draft.hash].includes(node.text) ? meaningOf(draft, reach, site, node.text) : "other";
    if (meaning === "length" && mended) draft.replace(site, mended);
    else if (meaning !== "other") draft.doubts.push(site);
  }
  for (const node of tokensIn(unit)) {
    const site = { file, node };
    if (STRINGS.has(node.type)) {
      const width = new RegExp(`(?<=%0?\\.?|:0|^"[xX]|f\\]\\{|F\\]\\{)${hexLength}(?=[xXs}"])`);
      if (width.test(node.text) && reach.holds({ file, node: syntax.statementOf(node) }))
        draft.replace(site, node.text.replace(width, "64"));
      continue;
    }
    const isCompanion = file.endsWith(".go")
      ? /^(Size|BlockSize)$/.test(node.nextNamedSibling?.text ?? "")
      : !file.endsWith(".cs") ||
        /^HashSize/.test(node.nextNamedSibling?.text ?? "") ||
        reach.declarations.some((other) => other.file === file && contains(other.node, node));
    if (isCompanion && !draft.touches(site) && swapToken(draft, site, COMPANIONS)) continue;
    const constant = constantValue(draft, site);
    if (constant) mendConstant(draft, reach, site, constant);
  }
}

/** `type digest [16]byte` */
function namedTypes(draft: Draft, { declarations }: Reach): Site[] {
  const names = declarations.flatMap(({ file, node }) =>
    node.descendantsOfType("type_identifier").map(({ text }) => ({ file, text })),
  );
  return names.flatMap(({ file, text }) =>
    draft.workspace
      .filesMentioning(text, draft.workspace.language(file) ?? "")
      .filter((other) => other.slice(0, other.lastIndexOf("/") + 1) === file.slice(0, file.lastIndexOf("/") + 1))
      .flatMap((other) =>
        syntax.occurrences(draft.workspace, other, text).flatMap(({ parent }) => {
          const type =
            parent && /^type_(spec|alias|item)$|^array_declarator$/.test(parent.type)
              ? (field(parent, "type") ?? parent)
              : undefined;
          return type && /^(array_|map_type|generic_type)/.test(type.type) ? [{ file: other, node: type }] : [];
        }),
      ),
  );
}

/** C checks no bounds: every array that the digest is written into must have grown, or be roomy already. */
function requireRoom(draft: Draft, reach: Reach): void {
  const arrays = reach.declarations.filter(
    ({ file, node }) =>
      /^(c|cpp)$/.test(draft.workspace.language(file) ?? "") &&
      // An array of maps or strings counts those, and not bytes.
      !/<|\b(QString|string)$/.test(field(node.parent ?? node, "type")?.text ?? "") &&
      (node.type === "array_declarator" || /alloc\(|^new /.test(node.text)),
  );
  for (const array of arrays) {
    const size = field(array.node, "size") ?? (array.node.type === "array_declarator" ? undefined : array.node);
    if (!size || draft.touches({ ...array, node: size }) || /MAX|BUFSIZ|len\b|sizeof|_size\(/.test(size.text)) continue;
    const constants = tokensIn(size).flatMap((node) => constantValue(draft, { ...array, node }) ?? []);
    const bytes = Math.max(
      ...[size, ...constants.map(({ node }) => node)].flatMap(({ text }) => text.match(/\b\d+\b/g) ?? []).map(Number),
    );
    const name = syntax.declaredName(array.node)?.text;
    const isRaw = reach.flows.some(
      ({ node }) => node.text === name && /^(EVP_Digest|MD5|SHA1)/.test(callOf(node.parent?.parent)?.name ?? ""),
    );
    if (constants.some((constant) => draft.touches(constant)) || bytes >= (isRaw ? 32 : ROOMY_BYTES)) continue;
    // Its size counts pointers to structs, and says nothing of the room in those.
    const { parent } = array.node;
    if (parent?.type === "pointer_declarator" && field(parent.parent ?? parent, "type")?.type === "struct_specifier") {
      draft.caution ??= `It may be reached through the pointers in ${quoted(array.node.text)} (${syntax.placeOf(array)}). Check that any buffer behind them has room for SHA-256.`;
      draft.notes.add(draft.caution);
      continue;
    }
    throw new Declined(`The buffer ${quoted(array.node.text)} may be too small for SHA-256`, array);
  }
}

/** A function whose lengths change must serve this digest alone. Its C prototypes change with it. */
function requireOwnFunctions(draft: Draft, reach: Reach, changed: Site[]): void {
  const { workspace } = draft;
  // Where the algorithm has types and constants of its own, those change throughout a function.
  const isShared = (flow: Site): boolean =>
    Object.hasOwn(COMPANIONS, workspace.language(flow.file) ?? "") || reach.holds(flow);
  for (const other of workspace.findings.filter(
    (finding) => weakHashOf(finding) === draft.hash && !draft.covers.includes(finding),
  )) {
    const shared = [...(follow(workspace, other)?.reached.values() ?? [])].find(
      (flow) =>
        !flow.truncated &&
        !flow.guessed &&
        isShared(flow) &&
        changed.some(({ file, node }) => file === flow.file && contains(node, flow.node)),
    );
    if (shared)
      throw new Declined(
        `The digest of ${other.file}:${other.line} would have to change with it, since the same code fixes the length of both`,
        shared,
      );
  }
  for (const unit of changed.filter(({ node }) => FUNCTIONS.has(node.type))) {
    const isFedHere = draft.covers.some(
      ({ file, range }) =>
        file === unit.file && range && unit.node.startIndex <= range.start && range.end <= unit.node.endIndex,
    );
    const takesDigest = reach.variables.some(({ writes }) =>
      writes.some(({ parameter }) => parameter?.definition.id === unit.node.id),
    );
    const stranger =
      takesDigest &&
      !isFedHere &&
      referencesTo(workspace, unit).find(
        ({ file, call, guessed }) => !guessed && !(call && reach.holds({ file, node: call.node })),
      );
    if (stranger)
      throw new Declined(
        "A number that may be its length is in a function that other values also go through",
        stranger,
      );
    const parameters = syntax.parameterList(unit.node);
    const name = syntax.functionName(unit.node)?.text ?? "";
    if (
      !parameters ||
      !draft.touches({ ...unit, node: parameters }) ||
      !/^(c|cpp)$/.test(workspace.language(unit.file) ?? "")
    )
      continue;
    for (const file of workspace.filesMentioning(name, "c")) {
      for (const { parent } of syntax.occurrences(workspace, file, name).filter(isPrototype)) {
        if (parent)
          mendUnit(
            draft,
            { ...reach, declarations: [{ file, node: parent }], units: [...reach.units, { file, node: parent }] },
            { file, node: parent },
          );
      }
    }
  }
}

/** Mends the lengths, buffers and types that held the old digest. */
export function mendLengths(draft: Draft, found: Reach): void {
  const fixed = found.flows.find(({ file, node, slots }) => {
    const role = roleOf(node);
    return (
      slots.length === 0 &&
      (role.kind === "argument" || role.kind === "receiver") &&
      FIXED_WIDTH.test(role.call.name) &&
      !/^(int\.from_bytes|(?!System)\w+\.Guid)$/.test(role.call.path) &&
      !(role.call.name === "FromBytes" && calleesOf(draft.workspace, file, role.call).length > 0)
    );
  });
  if (fixed) throw new Declined("The whole digest goes to code that takes a fixed number of bytes", fixed);

  const types = namedTypes(draft, found);
  const reach = { ...found, declarations: [...found.declarations, ...types], units: [...found.units, ...types] };
  const changed = reach.units.filter((unit) => {
    const count = draft.edits.length;
    mendUnit(draft, reach, unit);
    return draft.edits.length > count;
  });
  requireOwnFunctions(draft, reach, changed);
  requireRoom(draft, reach);
  noteLeftovers(draft, reach);
}
