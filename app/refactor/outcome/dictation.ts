import type { Node } from "web-tree-sitter";
import { categoryOf } from "~/catalog/algorithms";
import { displayName } from "~/catalog/names";
import type { Finding } from "~/contracts/finding";
import type { End } from "../flow/ends";
import { isByName } from "../flow/flow";
import { follow } from "../flow/follow";
import { MAX_TELLING_STEPS } from "../flow/trace";
import { WORDS } from "../flow/vocabulary";
import { clueAt, contains, placeOf, unitOf, words } from "../syntax/nodes";
import { textWithSources } from "../syntax/variables";
import type { Workspace } from "../workspace";
import type { Case } from "./case";
import { withoutComments } from "./comments";
import {
  desktopThumbnail,
  type Doubt,
  fixedSalt,
  hasRandomInput,
  isOnWay,
  nameAsData,
  secretInput,
  withArguments,
} from "./doubts";
import { FOREIGN_FOLDER, HASH_STANDARDS, THUMBNAILS } from "./hash-standards";
import type { Judgement } from "./judgement";
import { judgeKeyed } from "./keys";
import { isCheckedElsewhere, twinsOf } from "./own-side";
import { partnersOf, surePartnersOf, weakHashOf } from "./partners";
import { selectorOf } from "./selectors";
import { hintOfStandard, judgeByStandard, type Passage, type Standard } from "./standards";
import {
  codeThenComments,
  functionAround,
  hostIn,
  passagesAround,
  passagesAtUse,
  receiverOf,
  serviceOf,
  statementAt,
} from "./surroundings";
import { isDirect, isSure, pathTo, sentence } from "./wording/ends";
import {
  CALLS_OUT,
  comesFromOutside,
  isOwnNonce,
  isWrittenHereOnly,
  reachesOthers,
  sentByOwnHelper,
  signedNearby,
  staysWithOwner,
} from "./outsiders";

const MAX_NEAR_STEPS = 4;
const NEAR_LINES = 20;
const SIGNATURE = /\b(sig|sign|signed|signature|auth\w*|token|mac|checksum|proof|response)\b/;
const NAMES_HEADER = /^(\w+-)+\w+$|content_?(md5|sha1)/i;
/** A receiver takes any text as an id, and computes nothing. */
const NAMES_ID = /\b(id|uid|uuid|guid|nonce|boundary|idempotency|file ?name)\b/;
const SUPPLIER = "Whoever supplies the expected value";
const ASK = "Whether they accept SHA-256 here, and how both sides can switch.";

const isReadBack = ({ kind, access }: End): boolean => kind === "compared" || (kind === "stored" && access === "read");

/** The standards that could be about this value. One that is cut short or only names files is no checksum. */
function standardsFor({ finding, ends }: Case): Standard[] {
  const isName = ends.length > 0 && ends.every(({ flow }) => flow.isCut || flow.isPath || flow.settled);
  return HASH_STANDARDS.filter(
    ({ hash, isChecksum }) => (!hash || hash === finding.algorithm) && !(isChecksum && isName),
  );
}

/** A file that this code only reads is named by whichever program writes it. */
function byFileWriter({ finding, name, trace, ends, groupEnds }: Case, open: End[]): Judgement | undefined {
  const read = ends.find(
    ({ kind, access, flow }) => access === "read" && !isByName(flow) && ["file", "cache", "temp"].includes(kind),
  );
  if (!read || groupEnds.some(({ access }) => access === "write" || access === "both")) return undefined;
  const folder = trace.folders.flatMap(({ text }) => FOREIGN_FOLDER.exec(text)?.[1] ?? [])[0];
  const isOnlyRead = open.length > 0 && open.every(({ kind, access }) => kind === "file" && access === "read");
  if (!folder && (!isOnlyRead || twinsOf(trace.workspace, finding).length > 0)) return undefined;
  const party = folder ? `The program that owns \`${folder}\`` : "Whichever program writes these files";
  const why = `It names a file that this code reads (${placeOf(read.flow)}), and the digest was not followed to a write.`;
  return {
    outcome: "dictated",
    reason: `${why} ${party} seems to name it with ${name}.`,
    clues: pathTo(read),
    party: { name: party, why, ask: "Whether it can name its files with SHA-256." },
  };
}

/**
 * A cache looks local even when a standard lays it out for several programs. The name is often made in a small helper,
 * so the signs are where its files are used, or in a test that works out the same name.
 */
function bySharedLayout(subject: Case): Judgement | undefined {
  const { finding, trace, ends } = subject;
  const { workspace } = trace;
  const files = ends.filter(
    ({ kind, flow }) => kind === "cache" && !isByName(flow) && flow.trail.length <= MAX_NEAR_STEPS,
  );
  if (files.length === 0) return undefined;
  const tests = partnersOf(workspace, finding).filter(({ context }) => context === "test");
  const standards = standardsFor(subject).filter(({ namesFiles }) => namesFiles);
  const passages = [
    ...files.flatMap(({ flow }) => codeThenComments(functionAround(workspace, flow))),
    ...tests.flatMap((test) => passagesAround(workspace, test)),
  ];
  return judgeByStandard(workspace, standards, passages) ?? askAbout(subject, standards, passages);
}

/** The standard's layout shows without its name: the MD5 of a URI, as a PNG, in the folders for its sizes. */
function byThumbnailLayout({ finding, trace, ends }: Case): Judgement | undefined {
  const { workspace } = trace;
  const node = workspace.nodeOf(finding);
  const code = node ? withoutComments(functionAround(workspace, { file: finding.file, node }).text) : "";
  const isLaidOut = [/["'/]normal["'/]/, /["'/]large["'/]/, /\.png\b/].every((part) => part.test(code));
  const sign = isLaidOut ? desktopThumbnail(trace, finding, ends) : undefined;
  if (!sign) return undefined;
  const why = `${sign.reason} The folders \`normal\` and \`large\` are that standard's too.`;
  const { name, ask } = THUMBNAILS;
  return { outcome: "dictated", reason: why, clues: [sign.clue], party: { name, why, ask } };
}

/** A use that looks local is not safe beside a standard's word, though one word names no party. */
function askAbout({ trace, ends }: Case, standards: Standard[], passages: Passage[]): Judgement | undefined {
  const hint = hintOfStandard(trace.workspace, standards, passages);
  const use = ends.find(isSure);
  return (
    hint && {
      outcome: "needs-confirmation",
      reason: [use && sentence(use), hint.reason].filter(Boolean).join(" "),
      clues: [hint.clue, ...(use ? pathTo(use) : [])],
    }
  );
}

/** A digest that makes the key of a cipher in the same function, which another party dictates. */
function byCipher({ finding, trace }: Case, certain: End[]): Judgement | undefined {
  const { workspace } = trace;
  const own = workspace.nodeOf(finding);
  const isHere = (file: string, node: Node | undefined): boolean =>
    Boolean(own && node && file === finding.file && contains(unitOf(own), node));
  const key = certain.find(
    ({ kind, note, flow }) => (kind === "key" || /`key\b/.test(note)) && isHere(flow.file, flow.node),
  );
  for (const cipher of key ? workspace.findingsIn(finding.file) : []) {
    const isCipher = categoryOf(cipher.algorithm) === "symmetric" && isHere(cipher.file, workspace.nodeOf(cipher));
    const { party } = isCipher ? judgeKeyed(workspace, cipher) : {};
    if (!key || !party) continue;
    const reason = `${sentence(key)} It seems to make the key of ${displayName(cipher)} on line ${cipher.line}, whose other side must derive the same key. ${party.why}`;
    return { outcome: "dictated", reason, clues: pathTo(key), party };
  }
  return undefined;
}

/** A function that gives several digests of one input leaves the choice to its readers. */
export function successorBeside(workspace: Workspace, finding: Finding): string {
  const beside = workspace
    .findingsIn(finding.file)
    .find(
      ({ algorithm = "", line }) =>
        /^sha(256|384|512)$/.test(algorithm) && line !== finding.line && Math.abs(line - finding.line) <= 3,
    );
  return beside
    ? ` Line ${beside.line} also makes a ${displayName(beside)} digest: if its readers can use that, remove this one.`
    : "";
}

/** What is written around the call, its input and its nearest uses. */
function passagesFor({ finding, trace }: Case, ends: End[]): Passage[] {
  // What is written where a whole record goes is about the record.
  const certain = ends.filter(
    ({ kind, flow }) => kind === "request" || flow.slots.length === 0 || flow.trail.length === 0,
  );
  const { workspace } = trace;
  const inputs = trace.inputs.flatMap((input) => withArguments(workspace, input));
  return [
    ...passagesAround(workspace, finding),
    ...certain.filter(({ kind, flow }) => kind === "request" || flow.trail.length < MAX_NEAR_STEPS).map(statementAt),
    ...certain
      .filter((end) => isDirect(end) && end.flow.trail.length <= 2)
      .slice(0, 3)
      .flatMap(({ flow }) => passagesAtUse(workspace, flow)),
    ...inputs
      .filter(({ file }) => !trace.isTest(file))
      .map((input): Passage => {
        const text = textWithSources(workspace, input, 1).replace(/\s+/g, " ");
        return { ...clueAt(input, ""), text, tie: "value" };
      }),
    // The names that the value is given on its way, such as `gravatar_id`.
    ...certain.slice(0, 8).map(({ flow }): Passage => {
      const text = flow.labels.filter((label) => /^[\w.-]+$/.test(label)).join(" ");
      return { ...clueAt(flow, ""), text, tie: "value" };
    }),
  ];
}

/** A word beside the call that names a standard, and was too little to call the finding dictated. */
export function hintBeside(workspace: Workspace, finding: Finding): string | undefined {
  const standards = HASH_STANDARDS.filter(({ hash }) => !hash || hash === finding.algorithm);
  const names = passagesAround(workspace, finding).map((passage) => ({ ...passage, atWordStart: true }));
  return hintOfStandard(workspace, standards, names)?.reason;
}

/** The other party that fixes the algorithm, if the evidence shows one. `open` are the ends that are not local. */
export function dictatedBy(subject: Case, open: End[]): Judgement | undefined {
  const { finding, name, trace, groupEnds } = subject;
  const { workspace } = trace;
  if (isOwnNonce(subject)) return undefined;
  const certain = open.filter(
    ({ flow, weakSign }) => !isByName(flow) && flow.trail.length <= MAX_TELLING_STEPS && weakSign !== "checksum file",
  );
  const passages = passagesFor(subject, certain);
  const goesNowhereElse = open.length === 0 && subject.ends.length > 0;
  const standards = standardsFor(subject).filter(({ namesFiles }) => namesFiles || !goesNowhereElse);
  // What the code both saves and checks is its own record, whatever its functions and files are called.
  const isKeptHere =
    certain.some(({ kind, access }) => kind === "stored" && access !== "read") &&
    surePartnersOf(workspace, finding).some((partner) =>
      follow(workspace, partner)?.ends.some((end) => isReadBack(end) && isSure(end)),
    );
  const standard = judgeByStandard(
    workspace,
    standards,
    passages.map((passage) => (isKeptHere ? { ...passage, needsUse: true } : passage)),
  );
  if (standard) {
    // A helper has many uses, and only one at the standard's name is that standard's.
    const [{ file, line } = finding] = standard.clues;
    const use = certain
      .filter(isDirect)
      .find(
        ({ kind, flow }) =>
          kind !== "unknown" &&
          kind !== "returned" &&
          flow.file === file &&
          Math.abs(flow.node.startPosition.row - line) <= NEAR_LINES,
      );
    const reason = use ? `${sentence(use)} ${standard.reason}` : standard.reason;
    return { ...standard, reason, clues: [...standard.clues, ...(use ? pathTo(use) : [])] };
  }
  const thumbnail = byThumbnailLayout(subject);
  if (thumbnail) return thumbnail;
  const doubted = goesNowhereElse ? askAbout(subject, standards, passages) : undefined;
  if (doubted || hasRandomInput(trace)) return doubted;

  const foreign = bySharedLayout(subject) ?? byFileWriter(subject, open) ?? byCipher(subject, certain);
  if (foreign) return foreign;

  const dictated = (end: End, party: string, why: string, doubt?: Doubt): Judgement => ({
    outcome: "dictated",
    reason: `${sentence(end)} ${why}`,
    clues: [...(doubt ? [doubt.clue] : []), ...pathTo(end)],
    party: { name: party, why, ask: ASK },
  });
  const secret = secretInput(trace, "secret") ?? secretInput(trace, "password") ?? fixedSalt(trace);
  // The code's own ids are sent about too. One that it looks up again, or that has come far, is most likely its own.
  const isCheckedHere = groupEnds.some(isReadBack);
  const requests = [...certain, ...(open.length > 0 ? sentByOwnHelper(trace) : [])].filter(
    ({ kind, flow, weakSign, name: sentAs = "" }) =>
      kind === "request" &&
      (secret !== undefined || !NAMES_ID.test(words(flow.slots.findLast((slot) => slot.startsWith(".")) ?? sentAs))) &&
      weakSign !== "object name" &&
      !(weakSign && (isCheckedHere || flow.isPath || (!secret && flow.trail.length > 2))) &&
      (secret ?? (!isCheckedHere && flow.trail.length <= MAX_NEAR_STEPS)),
  );
  const sent = requests.find((end) => reachesOthers(workspace, end));
  if (sent) {
    const party = receiverOf(workspace, sent, ASK);
    const sign = secret && isOnWay(secret, sent) ? secret : undefined;
    return {
      ...dictated(sent, party.name, `${sign ? `${sign.reason} ` : ""}${party.name} most likely expects ${name}.`, sign),
      party,
    };
  }
  // `previous_md5` is the code's own note to itself.
  const isOwnRecord = groupEnds.some(({ kind, note }) => kind === "labelled" && WORDS.earlier.test(words(note)));
  const isOwnName = isOwnRecord || staysWithOwner(subject) || open.some(({ weakSign }) => weakSign === "object name");
  const check = certain.find(
    ({ kind, others }) => kind === "compared" && others?.some((site) => !subject.isOurs(site)),
  );
  // Offering an algorithm binds nobody, until its result has to equal a value from elsewhere.
  const isOffered = !check && selectorOf(workspace, finding);
  const labelled = certain.find(
    ({ kind, how, weakSign }) => kind === "labelled" && !weakSign && !(isOwnName && how === "field name"),
  );
  const expects = `most likely expects ${name}.${successorBeside(workspace, finding)}`;
  // The owner's own records and output name their algorithms too. It takes a second sign to show another party.
  const isOutside =
    check !== undefined &&
    !check.others?.some(({ node }) => WORDS.earlier.test(words(node.text))) &&
    (comesFromOutside(workspace, check) || twinsOf(workspace, finding).length === 0);
  const isShared =
    isOutside ||
    certain.some((end) => end.kind === "request" && isDirect(end) && !end.weakSign && reachesOthers(workspace, end));
  const isOnlyNamed = !isShared && !NAMES_HEADER.test(labelled?.name ?? "");
  if (labelled && !isOffered && !isOnlyNamed) {
    const label = /\w.*\w/.exec(labelled.name ?? "")?.[0] ?? name;
    return dictated(labelled, `Whoever reads it as ${label}`, `Going by that name, whoever reads it ${expects}`);
  }
  const [first] = certain;
  const named = nameAsData(trace, finding);
  const isThatName = isOwnName && certain.some((end) => end.kind === "labelled" && named?.text === end.name);
  // A stored password hash names its own algorithm, for the owner alone.
  const isLogin = check !== undefined && secretInput(trace, "password") !== undefined;
  const namesThis = /md5/i.test(named?.text ?? "") === (weakHashOf(finding) === "md5");
  if (
    first &&
    isDirect(first) &&
    named?.near &&
    namesThis &&
    isShared &&
    !isLogin &&
    !isOwnRecord &&
    !isThatName &&
    !isOffered
  )
    return dictated(
      first,
      first.kind === "compared" ? SUPPLIER : "Whoever reads the result",
      `${named.reason} So the other side ${expects}`,
      named,
    );

  const signed = open.length > 0 ? signedNearby(trace) : undefined;
  const operations = new Set(
    workspace.findings.flatMap(({ context, operation }) => (context === "source" && operation) || []),
  );
  if (signed && operations.has("sign") && operations.has("verify"))
    return {
      outcome: "manual",
      reason: `${sentence(signed)} A signature is valid only under the hash that both sides use. This folder has code that signs and code that verifies, so both may be yours.`,
      clues: pathTo(signed),
      task: "signed digest",
    };
  if (signed)
    return dictated(
      signed,
      "Whoever makes or checks the signature",
      `A signature is valid only under the hash that both sides use.`,
    );

  const isWrittenHere = groupEnds.some(
    ({ kind, access }) => !["compared", "log", "memory"].includes(kind) && access !== "read",
  );
  if (check && isOutside && !isWrittenHere && !secretInput(trace, "password")) {
    return dictated(
      check,
      SUPPLIER,
      `This digest was not followed to a place that saves or sends it, so it seems that someone else computes the other value with ${name}.`,
      secret,
    );
  }
  const login = secretInput(trace, "password");
  const host = hostIn(workspace.text(finding.file) ?? "");
  const isClient =
    host !== undefined &&
    !groupEnds.some(({ kind, how }) => kind === "compared" || kind === "key" || (kind === "stored" && how !== "entry"));
  if (login && first && isClient && CALLS_OUT.test(workspace.text(finding.file) ?? "")) {
    const party = serviceOf(workspace, finding.file);
    const why = `${login.reason} No check of the digest was found, and this file makes requests. ${party} most likely expects ${name}.`;
    return dictated(first, party, why, login);
  }
  const held = secretInput(trace, "secret");
  // A salt is the owner's own, and a secret that few of a helper's callers pass says little of the helper.
  const shared =
    (held && !held.isRare && !/^(salt|pepper|nonce)$/.test(held.sign) ? held : undefined) ?? fixedSalt(trace);
  const leaves = certain.find((end) => /^(returned|unknown)$/.test(end.kind) && shared && isOnWay(shared, end));
  // A program's own secret keys its own ids too. One that is shared makes a signature, and the code calls it so.
  const isSignature = leaves && SIGNATURE.test(words([...leaves.flow.labels, leaves.note].join(" ")));
  if (
    shared &&
    leaves &&
    (isSignature || shared !== held) &&
    !isWrittenHereOnly(groupEnds) &&
    !isCheckedElsewhere(workspace, finding)
  )
    return dictated(
      leaves,
      "Whoever shares the secret",
      `${shared.reason} If another party holds it too, they compute the same digest.`,
      shared,
    );
  return undefined;
}
