import type { Node } from "web-tree-sitter";
import { type CodePatch, contains, Unsupported } from "./code-patch";
import { companionsOf, onwardFrom } from "./comparisons";
import { amountOf, cutOf } from "./cuts";
import type { Value } from "./flow/graph";
import type { Program } from "./flow/program";
import type { Group } from "./group";
import { isTest } from "./limits";
import { COUNTED, COUNTS_OUTPUT, isCutByCount, isMatchedWhole } from "./patterns";
import { isPreview } from "./previews";
import { isBytes, type Site } from "./site";

/** The OIDs of Ed25519, X25519, Ed448, EC and RSA keys: in hex, as a list of bytes, and in Base64 at a key's start. */
const OLD_HEADER =
  /06032b65(70|6e|71)|06072a8648ce3d0201|06092a864886f70d010101|0x2b,\s*0x65,\s*0x(70|6e)|\\x2b\\x65\\x(70|6e)|\b43,\s*101,\s*11[02]\b|["'`](MCowBQYDK2V[wu]AyEA|MC4CAQAwBQYDK2V[wu]BCIEI\w?=*)["'`]/i;
const JWS_HEADER = /\balg\\?["']?\s*[:,=]\s*\\?["']([REP]S(256|384|512)|EdDSA)\b/;

const OLD_TYPE = /^((rsa|ecdsa|ed25519|ecdh)\.(Private|Public)Key|(RSA|DSA|EC|EdEC|XEC)(Private|Public)(Crt)?Key)$/;

/** A type that no traced value has, such as a type argument, would stay as it is and may no longer compile. */
export function checkStrayTypes(patch: CodePatch): void {
  const { program } = patch;
  for (const file of ["go", "java"].includes(program.language) ? patch.files : []) {
    const known = program.flowOf(file).typed.flatMap(({ type }) => type ?? []);
    const types = program.workspace
      .syntax(file)
      ?.descendantsOfType(program.language === "go" ? "qualified_type" : "type_identifier");
    const stray = types?.find(
      (node) =>
        OLD_TYPE.test(node.text) &&
        !patch.touches(node) &&
        !known.some((type) => contains(type, node)) &&
        node.parent?.type !== "composite_literal",
    );
    if (stray) throw new Unsupported(stray, "may be what this type stands for, and its values cannot be followed");
  }
}

const COPIES = /^(put|arraycopy|BlockCopy|Copy|CopyTo|copy|set|pack(_into)?)$/;
const ALLOCATES = /^(allocate(Direct)?|alloc(Unsafe)?|Uint8Array|bytearray)$/;
/** A buffer of this size takes any ML-DSA or ML-KEM key or output. */
const ROOMY_BYTES = 8192;

/** The calls that a value comes from, past a chain such as `buffer.putInt(n)`. */
function makersOf(program: Program, value: Value | undefined, depth = 0): Value[] {
  return (value && depth < 6 ? program.originsOf(value) : []).flatMap((origin) =>
    /^put/.test(origin.reference?.name ?? "") ? makersOf(program, origin.reference?.object, depth + 1) : origin,
  );
}

/** Whether the bytes are copied into a record, or a buffer, whose size is written down. */
function isCopiedToFixedRoom(program: Program, value: Value): boolean {
  const others = COPIES.test(value.feeds?.name ?? "") ? companionsOf(program, value) : [];
  return others
    .flatMap((other) => makersOf(program, other))
    .some((maker) => {
      const first = maker.reference?.args?.[0]?.value;
      const format = /^pack/.test(value.feeds?.name ?? "")
        ? program.textsOf(maker.reference?.name === "Struct" ? first : maker).join()
        : "";
      const isArray = maker.node.type === "array_creation_expression";
      const size =
        amountOf(
          program,
          isArray ? cutOf(maker)?.end : ALLOCATES.test(maker.reference?.name ?? "") ? first?.node : undefined,
        ) ?? 0;
      return /^[@=<>!]?[\w ]*\d\d+s/.test(format) || (size > 0 && size < ROOMY_BYTES && !/sig/i.test(maker.node.text));
    });
}

/** A few thousand random bytes often hold any short separator, where a few dozen seldom did. */
function checkSeparator(program: Program, { reference, node }: Value): void {
  const separator = /^r?(split|partition)$/.test(reference?.name ?? "") ? reference?.args?.[0]?.value : undefined;
  const [origin] = separator ? program.originsOf(separator) : [];
  if (origin && /^b(["'])(\\x..|\\?.){1,3}\1$/.test(origin.node.text))
    throw new Unsupported(
      node,
      `has its raw output split off at ${origin.node.text}, which a longer one may hold. Encode it first`,
    );
}

/** `pem.split("\n")[1]` was the whole of a short key. `[1:-1]` is the whole of any. */
function checkPemLines(program: Program, { feeds }: Value): void {
  const isByLine = /\.(splitlines\(\)|split\(.*\\n.{1,2}\))$/i.test(feeds?.value.node.text ?? "");
  for (const { value, path } of feeds && isByLine ? onwardFrom(program, feeds.value, [], true) : []) {
    const { file, node } = value;
    const after = program.workspace.text(file)?.slice(node.endIndex, node.endIndex + 20) ?? "";
    if (
      path.length === 0 &&
      /^(\[1\]|\[1 ?: ?\d+\]|\.slice\(1, ?\d+\))/.test(after) &&
      !isPreview(program, program.valueOf(node.parent))
    )
      throw new Unsupported(node, "has a fixed number of its PEM lines taken, and the new key has more");
  }
}

function firstInCode(program: Program, file: string, pattern: RegExp): Node | undefined {
  const start = isTest(program, file) ? -1 : (program.workspace.text(file)?.search(pattern) ?? -1);
  const node = start < 0 ? undefined : program.workspace.syntax(file)?.descendantForIndex(start, start + 1);
  return node && !node.isExtra ? node : undefined;
}

/** Refuses code that spells out what the old keys and outputs look like. */
export function checkWrittenForms({ program, holders, sites }: Group<Site, unknown>): void {
  const bytes = holders.filter(({ role, value }) => isBytes(role) && !isTest(program, value.file));
  for (const { value, role, path, direction } of bytes) {
    const what = role.startsWith("output") ? "output" : "bytes";
    if (role === "output" && direction === "back") checkSeparator(program, value);
    if (role === "encoded" && path.length === 0) checkPemLines(program, value);
    if (what === "output" && direction === "back" && isCutByCount(program, value, COUNTS_OUTPUT))
      throw new Unsupported(value.node, "has its output cut out by a pattern of the old length");
    if (path.length > 0 || role === "encoded-seed") continue;
    if (program.language !== "c" && isCopiedToFixedRoom(program, value))
      throw new Unsupported(value.node, `has its ${what} copied into a buffer of the old, fixed size`);
    if (isMatchedWhole(program, value, COUNTED))
      throw new Unsupported(value.node, `has its ${what} matched against a pattern of the old length`);
  }
  const files = new Set([...[...sites].map(({ file }) => file), ...bytes.map(({ value }) => value.file)]);
  for (const file of files) {
    const header = firstInCode(program, file, OLD_HEADER);
    if (header) throw new Unsupported(header, "is put together behind a DER header that names the old algorithm");
    // A library's token has a key of its own, which is refused where it is this one.
    const label = /\bjose\b/i.test(program.workspace.text(file) ?? "")
      ? undefined
      : firstInCode(program, file, JWS_HEADER);
    if (label && [...sites].some((site) => site.file === file && site.does === "produce"))
      throw new Unsupported(label, "seems to sign a JSON Web Token, whose header names the old algorithm");
  }
}
