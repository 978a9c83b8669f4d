import { isBuiltin } from "node:module";
import { contextOf } from "~/scanner/results/context";
import { ifAffordable } from "./flow/budget";
import type { Reference, Value } from "./flow/graph";
import type { Program } from "./flow/program";
import { type Holder, neighbours } from "./flow/trace";
import { stringOf } from "./shapes/shape";
import type { Role } from "./site";

/** Standards and services that choose the algorithm themselves. */
const STANDARDS: [RegExp, string][] = [
  [/jwt|jose|jw[sk]|jsonwebtoken|oauth|paseto/i, "a JOSE library"],
  [/x509(?!\.(Parse|Marshal)(PK|EC)|Encoded)|certificate|keystore|pkcs(7|12)|\bcsr\b/i, "X.509 code"],
  [/ssh|paramiko/i, "SSH code"],
  [/\b(tls|ssl|https\.create|http2\.create)|SSL_|SSLContext|createSecure/i, "TLS"],
  [/saml|xml-?crypto|xmlsec|dkim|web-?push|webauthn|pgp|forge|kms/i, "a library for a fixed standard"],
];
const MUST_SUIT = "whose formats and peers limit its algorithm";
const OTHER_JOBS: [RegExp, string][] = [
  [/exchange|agreement|ecdh|derive(_|Key|Raw)|diffie|doPhase/i, "key agreement"],
  [/(en|de)crypt|cipher|seal/i, "encryption"],
];
/** Calls that work on any object, or on any collection. */
const HARMLESS_CALL =
  /^(len|bool|id|type|isinstance|delete|[pP]rint(f|ln)?|WriteLine|repr|nameof|ThrowIfNull|isNull|nonNull|assert\w*|hash|hashCode|Boolean|keys|sizeof|drop)$/;
const HARMLESS_ON_COLLECTION =
  /^(size|length|Count|has|contains\w*|Contains\w*|isEmpty|isPresent|clear|delete|keys|keySet)$/;
const EMPTY_COLLECTION = /^(dict|list|make|new|defaultdict|field|module|exports|undefined|empty|default|None)$/;
const HARMLESS_SYNTAX =
  /statement|clause|block|body|declaration|definition|program|module|source_file|translation_unit|unary|not_operator|boolean_operator|with_item|pattern|_list$|resource|sizeof|preproc|_case|ERROR/;
/** Calls that give the same bytes in another form. */
const CONVERSION =
  /^(\w*(en|de)code\w*|\w*b(ase)?64\w*|(un)?hex\w*|\w*hex(string)?|to_?string|from|bytes|getBytes|str(ing)?|trim\w*|strip|replace\w*|to_?(vec|bytes)|toByteArray|as_bytes|Uint8Array|btoa|atob)$/i;
const HANDLES_TEXT = /^(fs-extra|graceful-fs|chalk|debug|lodash|keytar|write-file-atomic)$/;
const WRITTEN_KEY = /-----BEGIN [A-Z ]+-----[\s\S]{0,200}?[A-Za-z\d+/]{40}|<[RD]SAKeyValue>|^[\w+/=-]{43,}$/;

/** Whether a problem is the end of the trail, which leaves open what the key goes on to do. */
export const isLostTrail = (problem: string): boolean =>
  /cannot be followed|not in this repository|has no counterpart|too much code/.test(problem);

/** The call of a standard's library that a problem says the key is handed to. A keystore only holds its owner's keys. */
export const standardCallIn = (problem: string): string | undefined =>
  problem.endsWith(MUST_SUIT) && !/keystore|pkcs12/i.test(problem)
    ? /^is passed to (.*\)),/.exec(problem)?.[1]
    : undefined;

export function isTest(program: Program, file: string): boolean {
  return program.workspace.memo(`is test ${file}`, () => contextOf(file, program.workspace.text(file)) === "test");
}

function nameOf(program: Program, reference: Reference): string {
  const written = reference.object
    ? `${/\w+$/.exec(reference.object.node.text)?.[0] ?? "…"}.${reference.name}`
    : reference.name;
  return program.names.qualified(reference.value) || written.replace(/\s+/g, "");
}

/** A chain such as `Jwts.builder().signWith(key)` shows its library at the start. */
function standardOf(program: Program, reference: Reference): string | undefined {
  // These are in Go's package for X.509, and put a password on any bytes.
  if (reference.name.endsWith("PEMBlock")) return undefined;
  const names: string[] = [];
  for (let link: Reference | undefined = reference; link; link = link.object?.reference) {
    names.push(
      link.module === undefined && !link.args && link.object ? "" : program.names.qualified(link.value) || link.name,
    );
  }
  return STANDARDS.find(([pattern]) => names.some((name) => pattern.test(name)))?.[1];
}

function otherJobOf(program: Program, call: Reference): string | undefined {
  const [object] = call.object?.reference ? program.names.resolve(call.object.reference) : [];
  const text = `${program.names.qualified(call.value)} ${call.name} ${object?.value.type?.text ?? ""}`;
  const job = OTHER_JOBS.find(([pattern]) => pattern.test(text))?.[1];
  return job && `also serves ${job}`;
}

function problemOfUse(program: Program, { value, path, role }: Holder & { role: Role }): string | undefined {
  const { feeds, usedIn, callable } = value;
  if (callable?.result === value) {
    const names = callable.declaration && program.referencesTo(callable.declaration).filter(({ args }) => !args);
    const mentions = names?.map((use) => use.value) ?? [program.valueOf(value.node)];
    const isCallback = mentions.some((mention) => {
      const taker = mention?.feeds;
      if (taker?.args && program.linker.isPassing(taker)) return false;
      return !names || (!callable.isGetter && taker?.args && taker.object !== mention);
    });
    return isCallback && !program.linker.isCalledInSight(callable) && !/signer|agreement|cipher|context/.test(role)
      ? "is returned by a callback, whose caller cannot be followed"
      : undefined;
  }
  if (!feeds) {
    // The grammar leaves a Rust macro's arguments as words. These methods stay as they are.
    const next = usedIn?.type === "token_tree" && usedIn.text.slice(value.node.endIndex - usedIn.startIndex);
    if (next && (/^\s*\.(sign|verify|verifying_key)\(/.test(next) || /\.verify\(/.test(usedIn.parent?.text ?? "")))
      return undefined;
    const isPrinted =
      program.language === "java" && usedIn?.type === "binary_expression" && usedIn.text.startsWith('"');
    const isTested = program.language === "javascript" && usedIn?.children.some(({ type }) => type === "instanceof");
    // The first few bytes of one of Go's Ed25519 keys serve as its name.
    const isPrefix = usedIn?.type === "slice_expression" && /\[0?:(1[0-6]|\d)\]$/.test(usedIn.text);
    if (isPrinted || isTested || isPrefix) return undefined;
    const isComparison = usedIn?.children.some(({ type }) => /^([!=]==?|&&|\|\||is|is not|in|not in)$/.test(type));
    if (!usedIn || isComparison || HARMLESS_SYNTAX.test(usedIn.type) || isTest(program, value.file)) return undefined;
    return "is used in an expression that cannot be followed";
  }
  if (program.linker.isPassing(feeds)) return undefined;
  if (feeds.object === value) {
    if (path.length > 0 && (!feeds.args || HARMLESS_ON_COLLECTION.test(feeds.name) || program.linker.isSeen(feeds)))
      return undefined;
    const job = path.length === 0 && otherJobOf(program, feeds);
    if (job) return job;
    const isLoose = isTest(program, value.file) && ["python", "javascript"].includes(program.language);
    return isLoose ? undefined : `is used through \`${feeds.name}\`, which has no counterpart on the new key`;
  }
  const isTakenIn = value.edges.some(({ from }) => from === value);
  if (program.linker.isSeen(feeds) && !isTakenIn) return `is passed to ${feeds.name} in a way that cannot be followed`;
  const printsType = feeds.args?.some((item) => stringOf(item.value.node)?.includes("%T"));
  const isLogged = /(^|\.)_?(log(ger|ging)?|console)$/i.test(feeds.object?.node.text ?? "");
  if (program.linker.isSeen(feeds) || HARMLESS_CALL.test(feeds.name) || printsType || isLogged) return undefined;
  const standard = standardOf(program, feeds);
  if (standard) return `is passed to ${standard} (${nameOf(program, feeds)}), ${MUST_SUIT}`;
  const job = otherJobOf(program, feeds);
  if (job || isTest(program, value.file)) return job;
  return `is passed to ${nameOf(program, feeds)}, whose code is not in this repository`;
}

function problemOfOrigin(program: Program, { value, path }: Holder): string | undefined {
  const { reference } = value;
  if (!reference || program.linker.isSeen(reference) || (reference.object && !reference.args)) return undefined;
  const isEmptyBox = /^(AtomicReference|ThreadLocal)$/.test(reference.name) && reference.args?.length === 0;
  if (reference.isAssigned || EMPTY_COLLECTION.test(reference.name) || isEmptyBox) return undefined;
  const standard = standardOf(program, reference);
  if (standard) return `comes from ${standard} (${nameOf(program, reference)}), ${MUST_SUIT}`;
  if ((path.length > 0 && reference.creates) || isTest(program, value.file)) return undefined;
  return `comes from ${nameOf(program, reference)}, which this recipe cannot change`;
}

/** What stops a library's object from changing here, apart from the sites that were recognised. */
export function problemOfObject(
  program: Program,
  holder: Holder & { role: Role },
  known: { hasOrigin: boolean; hasUse: boolean },
): string | undefined {
  // A library's class is no key, where its generator is passed on uncalled.
  const isClass = known.hasUse && holder.path.length > 0 && program.names.qualified(holder.value) !== "";
  return (
    (known.hasOrigin || isClass ? undefined : problemOfOrigin(program, holder)) ??
    (known.hasUse ? undefined : problemOfUse(program, holder))
  );
}

function isWrittenKey({ node }: Value): boolean {
  const isLiteral = /string|binary_expression|text_block/.test(node.type);
  return isLiteral && WRITTEN_KEY.test(stringOf(node) ?? node.text);
}

/** JavaScript libraries take a key as its PEM text, so any package may be using it as one. */
function isForeignPackage(program: Program, call: Reference): boolean {
  const { module } = call.object?.reference ?? call;
  return program.language === "javascript" && !!module && !isBuiltin(module) && !HANDLES_TEXT.test(module);
}

export function problemOfBytes(program: Program, { value }: Holder, role: Role): string | undefined {
  if (!role.startsWith("encoded") || isTest(program, value.file)) return undefined;
  if (isWrittenKey(value))
    return "is written in the source, and the new code could not read it. Load it from a file first";
  const { feeds, reference } = value;
  const isArgument = feeds && feeds.object !== value && !program.linker.isSeen(feeds);
  if (isArgument && /^(public|private)(En|De)crypt$|^diffieHellman$/.test(feeds.name))
    return otherJobOf(program, feeds);
  const receiver = isArgument ? standardOf(program, feeds) : undefined;
  if (feeds && receiver) return `is passed to ${receiver} (${nameOf(program, feeds)}), ${MUST_SUIT}`;
  if (isArgument && isForeignPackage(program, feeds)) {
    return `is passed to ${nameOf(program, feeds)}, whose code is not in this repository`;
  }
  const source = reference?.args && !program.linker.isSeen(reference) ? standardOf(program, reference) : undefined;
  return reference && source && `comes from ${source} (${nameOf(program, reference)}), ${MUST_SUIT}`;
}

/** The same bytes on the other side of an encoding or decoding call. */
export function conversionOf(program: Program, holder: Holder): Holder[] {
  const { value, direction } = holder;
  const subjectOf = (call: Reference | undefined): Value | undefined => {
    if (!call?.args || !CONVERSION.test(call.name) || program.linker.isSeen(call)) return undefined;
    const first = call.args[0]?.value;
    const isOption = !first || /string|regex/.test(first.node.type) || /charset|utf/i.test(first.node.text);
    return isOption && call.object && !call.object.reference?.module && !/^[A-Z]\w*[a-z]/.test(call.object.node.text)
      ? call.object
      : first;
  };
  const later = value.feeds && subjectOf(value.feeds) === value ? value.feeds.value : undefined;
  const earlier = direction === "back" ? subjectOf(value.reference) : undefined;
  return [
    ...(later ? [{ ...holder, value: later, path: [], direction: "forward" as const }] : []),
    ...(earlier ? [{ ...holder, value: earlier, path: [] }] : []),
  ];
}

/** Where bytes go next, as they are or encoded. Bytes are followed only as far as is affordable. */
export const nextBytes = (program: Program, holder: Holder): Holder[] =>
  ifAffordable(() => [...neighbours(program, holder), ...conversionOf(program, holder)]) ?? [];
