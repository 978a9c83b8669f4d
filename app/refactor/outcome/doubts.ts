import { dirname } from "node:path";
import type { Finding } from "~/contracts/finding";
import { classifyRepository } from "~/scanner/results/classification";
import { contextOf } from "~/scanner/results/context";
import type { End } from "../flow/ends";
import type { Trace } from "../flow/trace";
import { quoted } from "../flow/ends";
import { LOGGERS, WEAK_HASH_NAME, WORDS } from "../flow/vocabulary";
import type { Clue } from "../recipe";
import { FUNCTIONS, IMPORTS, NAMES, STRINGS } from "../syntax/node-types";
import {
  ancestor,
  callNamedBy,
  callOf,
  clueAt,
  contains,
  functionName,
  keyOf,
  ownerOf,
  placeOf,
  type Site,
  unitOf,
  valueOf,
  words,
} from "../syntax/nodes";
import { literalText, roleOf } from "../syntax/roles";
import { textWithSources } from "../syntax/variables";
import { callersOf, holderAt } from "../flow/members";
import type { Workspace } from "../workspace";
import { functionAround } from "./surroundings";

const SAYS_MATCH =
  /(\/\/|#|^\s*\*|""").*(\b(must|has to|needs? to|should) (match|agree|(be|stay|remain) (the same|identical|stable|consistent))|\bin sync with|\bsame (\w+ ){0,2}as (in |the |used )|\bcompatib(le|ility) with|\b(do not|don't|never) change|github\.com\/\S+\/blob\/)/i;

const KEEPS_TAGS =
  /\b[iI][fF][-_]?(match|Match|MATCH)\b|HTTP_IF_MATCH|getetag|ListBucketResult|InitiateMultipartUploadResult/;
/** Far from the ETag, these are as likely in a client of S3 as in a server like it. */
const OBJECT_STORE = /x-amz-|PartNumber|NoSuchKey/i;
const DRAWS_RANDOM =
  /\b(urandom|uuid4|uuidv4|random_?([bB]ytes|UUID|int)|token_(bytes|hex)|[rR]andom\.(random|getrandbits)|Math\.random|NewGuid|uuid\.New(String)?|new_v4|nanoid|uniqid|(mt_)?rand)\(|\bSecureRandom\.(hex|uuid)\b/;
const CALL_LINES = 3;
const MANY_CALLERS = 6;

/** Something about the code around a digest that speaks against calling it local. */
export interface Doubt {
  reason: string;
  clue: Clue;
  /** It is about what one caller passes. */
  isPassed?: boolean;
  /** Its reason tells the use too. */
  isWhole?: boolean;
}

/** An input that is a parameter stands for whatever callers pass. */
export function withArguments(workspace: Workspace, input: Site): Site[] {
  const names = [input.node, ...input.node.descendantsOfType("identifier")]
    // The rest of an object is no part of the input `object.field`.
    .filter((node) => NAMES.has(node.type) && roleOf(node).kind !== "member")
    .slice(0, 6);
  const passed = names.flatMap((node) => {
    const parameter = holderAt(workspace, { ...input, node })?.writes.find((write) => write.parameter)?.parameter;
    const references = parameter ? callersOf(workspace, { file: input.file, node: parameter.definition }) : [];
    return references.flatMap(({ file, call, guessed }) => {
      const argument = !guessed && parameter && call?.args[parameter.index];
      return argument ? [{ file, node: valueOf(argument) }] : [];
    });
  });
  return [input, ...passed.slice(0, 20)];
}

/** `isRare`: a helper that many callers use, and only a few of them for this. */
export function secretInput(
  trace: Trace,
  kind: "password" | "secret",
): (Doubt & { isRare: boolean; sign: string }) | undefined {
  const { workspace } = trace;
  const signOf = (input: Site): string | undefined =>
    WORDS[kind].exec(words(textWithSources(workspace, input, 2)))?.[0];
  for (const own of trace.inputs) {
    const inputs = withArguments(workspace, own).filter(({ file }) => !trace.isTest(file));
    const input = inputs.find(signOf);
    if (!input) continue;
    const isRare = input !== own && inputs.length > MANY_CALLERS && inputs.filter(signOf).length * 4 < inputs.length;
    const sign = signOf(input) ?? "";
    const [start] = trace.reached.values();
    const isLater = start && (own.file !== start.file || !contains(unitOf(start.node), own.node));
    const whose =
      input !== own
        ? `What the caller at ${placeOf(input)} passes`
        : isLater
          ? `What is hashed with it at ${placeOf(own)}`
          : "Its input";
    return {
      reason: `${whose} seems to hold a ${kind}, going by the word ${quoted(sign)}.`,
      clue: clueAt(input, `The input seems to hold a ${kind}`),
      isRare,
      isPassed: input !== own,
      sign,
    };
  }
  return undefined;
}

/** A helper's result goes back to the caller that gave the input, so another caller's use says nothing of that input. */
export function isOnWay({ clue, isPassed }: Doubt, { flow }: End): boolean {
  const returns = flow.trail.filter(({ kind }) => kind === "returned");
  const isAtCaller = ({ file, line }: Clue): boolean => file === clue.file && Math.abs(line - clue.line) <= CALL_LINES;
  return !isPassed || returns.length === 0 || returns.some(isAtCaller);
}

/** Random bytes that are drawn at the call and kept nowhere, so that nobody can compute this digest again. */
export function hasRandomInput({ inputs }: Trace): boolean {
  return inputs.some(({ node: { text } }) => DRAWS_RANDOM.test(text) && !/\?|\|\||\b(if|or)\b|[^=]=[^=]/.test(text));
}

/** A long random-looking literal in the input was most likely agreed with someone. */
export function fixedSalt(trace: Trace): Doubt | undefined {
  const input = trace.inputs.find((site) =>
    /["'`](?=[^"'`\s]*\d[A-Za-z])(?=[^"'`\s]*[A-Za-z]\d)[^"'`\s{%]{12,}["'`]/.test(
      textWithSources(trace.workspace, site, 1),
    ),
  );
  return (
    input && {
      reason: "Its input holds a long literal, which seems to be a fixed salt.",
      clue: clueAt(input, "The input seems to hold a fixed salt"),
    }
  );
}

function mentionsIn(workspace: Workspace, file: string): Site[] {
  return workspace.memo(`hash mentions ${file}`, () =>
    [...(workspace.text(file) ?? "").matchAll(new RegExp(WEAK_HASH_NAME, "gi"))].flatMap(({ index, 0: { length } }) => {
      const node = workspace.syntax(file)?.namedDescendantForIndex(index, index + length);
      const literal =
        node && (STRINGS.has(node.type) ? node : STRINGS.has(node.parent?.type ?? "") ? node.parent : undefined);
      if (!node || ancestor(node, IMPORTS) || /import|include/.test(literal?.parent?.type ?? "")) return [];
      if (literal)
        return /\w \w|\n/.test(literal.text) || callOf(literal.parent?.parent)?.name === "require"
          ? []
          : [{ file, node: literal }];
      return NAMES.has(node.type) &&
        ownerOf(node) &&
        !callNamedBy(node) &&
        !/^(MD5|SHA1)|^(md5|sha1)$/.test(ownerOf(node)?.text ?? "")
        ? [{ file, node }]
        : [];
    }),
  );
}

/** The algorithm's name as data: in the finding's own function (`near`), or in one that hashes nothing itself. */
export function nameAsData(trace: Trace, finding: Finding): (Doubt & { near: boolean; text: string }) | undefined {
  const { workspace } = trace;
  const own = workspace.nodeOf(finding);
  const findings = workspace.findingsIn(finding.file);
  const calls = findings.flatMap((other) => workspace.nodeOf(other) ?? []);
  const traced = new Set(
    findings
      .flatMap((other) => other.trace ?? [])
      .filter(({ file }) => file === finding.file)
      .map(({ line }) => line),
  );
  const isCut = trace.ends.every(({ flow }) => flow.isCut);
  const namesCache = trace.ends.every(({ kind }) => kind === "cache" || kind === "log");
  const doubts = mentionsIn(workspace, finding.file).flatMap((site) => {
    const { node } = site;
    const isOwnValue =
      trace.reached.has(keyOf({ ...site, node: node.parent ?? node })) ||
      [...trace.variables.keys()].some(({ name }) => name === node.text) ||
      // The key of an entry that holds the value is judged with that end.
      (node.parent?.type === "pair" && trace.reached.has(keyOf({ ...site, node: node.parent.lastNamedChild ?? node })));
    if (calls.some((call) => contains(call, node)) || traced.has(node.startPosition.row + 1) || isOwnValue) return [];
    // A log's wording binds nobody.
    if (LOGGERS.test(callOf(node.parent?.parent)?.path ?? "")) return [];
    const unit = unitOf(node);
    // `computeSha1` is some option's name, while `sha1=` and `md5Checksum` say what a value is.
    const isLabel = /^\W*(hmac\W?|(content|file|x)\W?)?(md5|sha)|\W(md5|sha-?1)\W*$/i.test(literalText(node) ?? "");
    if (!isLabel && literalText(node) && !(finding.algorithm === "md5" ? /md5/i : /sha/i).test(node.text)) return [];
    // A few characters of a digest in a cache's file name are not what `sums-md5.json`, or another function, is about.
    const isElsewhere = !(own && contains(unit, own));
    if (isCut && namesCache && (isElsewhere || literalText(node)?.includes("."))) return [];
    const near = own !== undefined && contains(unit, own) && isLabel;
    // Elsewhere in the file, `previous_md5` is the name of a whole digest, and says nothing of a few characters of one.
    if (isElsewhere && isCut && /^\W*[a-z]+_(md5|sha1)\W*$/.test(node.text) && WORDS.earlier.test(words(node.text)))
      return [];
    if (isElsewhere && calls.some((call) => contains(unit, call))) return [];
    return [
      {
        near,
        text: literalText(node) ?? node.text,
        reason: `The algorithm's name is also data here, in ${quoted(node.text)}.`,
        clue: clueAt(site, "The algorithm's name as data"),
      },
    ];
  });
  return doubts.find(({ near }) => near) ?? doubts[0];
}

/** A published library's hash helper has callers that are not here. */
export function publicHelper(trace: Trace): Doubt | undefined {
  const { workspace } = trace;
  const isLibrary = workspace.memo("is library", () => {
    const read = (path: string) => ({ path, bytes: Buffer.alloc(0), text: workspace.text(path) });
    const isDesktopApp = workspace.paths.some(
      (path) => path.endsWith(".csproj") && workspace.text(path)?.includes(">WinExe<"),
    );
    return !isDesktopApp && classifyRepository(workspace.findings, { paths: workspace.paths, read }) === "library";
  });
  for (const { file, node, flow } of isLibrary ? trace.functions.values() : []) {
    const name = functionName(node)?.text ?? "";
    const isPublic = file.endsWith(".py")
      ? !name.startsWith("_")
      : file.endsWith(".go")
        ? /^[A-Z]/.test(name) && !/(^|\/)internal\//.test(file)
        : new RegExp(`\\b(export|exports|public|pub)\\b(?!\\(crate)[^\\n(]*\\b${name.replace(/\W/g, "\\$&")}\\b`).test(
            workspace.text(file) ?? "",
          );
    if (isPublic && !flow.settled && !ancestor(node, FUNCTIONS) && !WORDS.cache.test(words(name))) {
      return {
        reason: `${quoted(name)} is public, and this folder seems to be a library, so it may have callers elsewhere.`,
        clue: clueAt({ file, node }, "A public function returns the value"),
      };
    }
  }
  return undefined;
}

const SCRIPTS = /\.(sh|bash|ps1|conf|lua|vcl)$|(^|\/)Makefile$/;

/** A script or a web server that works out the same cache names, as with `md5sum` or nginx's `set_md5`. */
export function scriptedTwin(workspace: Workspace, algorithm: string): Doubt | undefined {
  return workspace.memo(`scripted ${algorithm}`, () => {
    const tools = [`${algorithm}sum`, `set_${algorithm}`, `ngx.${algorithm}`, `digest.hash_${algorithm}`];
    const toolIn = (line = ""): string | undefined => tools.find((tool) => line.includes(tool));
    for (const file of workspace.paths.filter((path) => SCRIPTS.test(path))) {
      const lines = workspace.lines(file);
      const index = lines.findIndex(
        (line, at) => toolIn(line) && /cache/i.test(lines.slice(Math.max(0, at - 3), at + 4).join()),
      );
      if (index >= 0)
        return {
          reason: `${file} also works out cache names with ${toolIn(lines[index])}.`,
          clue: { file, line: index + 1, note: "A script hashes for a cache too" },
        };
    }
    return undefined;
  });
}

/** A comment that says whose result this has to match. */
export function saidToMatch({ workspace }: Trace, finding: Finding): Doubt | undefined {
  const node = workspace.nodeOf(finding);
  const around = node && functionAround(workspace, { file: finding.file, node });
  const lines = around?.text.split("\n") ?? [];
  const index = lines.findIndex(
    (line, at) => Math.abs(at + (around?.line ?? 0) - finding.line) <= 12 && SAYS_MATCH.test(line),
  );
  if (!around || index < 0) return undefined;
  const clue = { file: finding.file, line: around.line + index, note: "A comment ties it to other code" };
  return {
    reason: `A comment ties it to other code (${clue.file}:${clue.line}), which may compute the same digest.`,
    clue,
  };
}

/** An ETag that guards writes, or that sync clients keep, is more than a cache's. */
export function conditionalWrites({ workspace }: Trace, ends: End[]): Doubt | undefined {
  const tag = ends.find(({ kind, note }) => kind === "version" && note.includes("ETag"));
  if (!tag) return undefined;
  const file = workspace.memo(`conditional writes ${tag.flow.file}`, () =>
    workspace
      .sourceFiles(workspace.language(tag.flow.file) ?? "")
      .find(
        (path) =>
          contextOf(path, undefined) === "source" &&
          (KEEPS_TAGS.test(workspace.text(path) ?? "") ||
            (dirname(path) === dirname(tag.flow.file) && OBJECT_STORE.test(workspace.text(path) ?? ""))),
      ),
  );
  return file === undefined
    ? undefined
    : {
        reason: `It is an ETag, and ${file} suggests that clients keep ETags to guard writes or to check content.`,
        clue: clueAt(tag.flow, "Sent as an ETag"),
      };
}

/** A cache does not mind other keys, unless one comes whole from a client that must have worked it out. */
export function keyFromClient(trace: Trace, ends: End[]): Doubt | undefined {
  if (!ends.some(({ kind }) => kind === "memory")) return undefined;
  const asked = trace.rivals.find(
    ({ node }) => /^(req|request)\.[\w.]+(\[[^\]]+\]|\([^()]+\))?$/.test(node.text) && !/url|path/i.test(node.text),
  );
  return asked
    ? {
        reason: `It is matched against ${quoted(asked.node.text)} (${placeOf(asked)}), which seems to come from a client.`,
        clue: clueAt(asked, "A client's value meets it"),
      }
    : undefined;
}

/** The desktop's shared thumbnails look like any cache: a PNG, named by the MD5 of the file's URI. */
export function desktopThumbnail(trace: Trace, finding: Finding, ends: End[]): Doubt | undefined {
  const text = trace.workspace.text(finding.file) ?? "";
  const file = ends.find(({ kind, note }) => kind === "cache" && note.startsWith("names"));
  if (!file || finding.algorithm !== "md5" || !/thumb/i.test(text + finding.file)) return undefined;
  const isOfUri = trace.inputs.some((input) =>
    /uri|file:\/\/|fromLocalFile|pathToFileURL/i.test(textWithSources(trace.workspace, input, 1)),
  );
  return isOfUri && /freedesktop|\bxdg|\.png\b|\b(normal|large)\b/i.test(text)
    ? {
        reason:
          "It names a thumbnail by the MD5 of a URI, as the freedesktop.org standard does for those that programs share.",
        clue: clueAt(file.flow, "Names a thumbnail"),
      }
    : undefined;
}
