import type { Finding } from "~/contracts/finding";
import type { Flow } from "../flow/flow";
import { follow } from "../flow/follow";
import { hasFreshInput } from "../flow/fresh";
import { type End, type EndKind, quoted, REMADE_NOTE } from "../flow/ends";
import { MAX_TELLING_STEPS, type Rival, type Trace } from "../flow/trace";
import { LISTS_FILES, WORDS } from "../flow/vocabulary";
import { clueAt, placeOf, type Site, words } from "../syntax/nodes";
import { textWithSources } from "../syntax/variables";
import type { Workspace } from "../workspace";
import { type Case, caseOf } from "./case";
import { asKey } from "./cipher-keys";
import { dictatedBy } from "./dictation";
import {
  conditionalWrites,
  desktopThumbnail,
  type Doubt,
  fixedSalt,
  hasRandomInput,
  keyFromClient,
  nameAsData,
  publicHelper,
  saidToMatch,
  scriptedTwin,
  secretInput,
} from "./doubts";
import { weigh } from "./evidence";
import type { Judgement } from "./judgement";
import { BUSTED, localUse } from "./local-uses";
import { SAVED } from "./local/cache-keys";
import { foreignTwin } from "./local/foreign-twins";
import { randomId } from "./local/ids";
import { isNoDigest } from "./local/other-keys";
import { MEMO } from "./local/memos";
import { sharedStore, unfilledStore } from "./local/shared-stores";
import { STAMP } from "./local/stamps";
import { counterpartsOf } from "./partners";
import { judgePassword } from "./passwords";
import { pinnedByTest } from "./pins";
import { gathered, isRefilled, remembered } from "./records";
import { byPurpose } from "./purposes";
import { chosenByCaller, offeredInTable } from "./selectors";
import { followsStatus, judgeUnfollowed, whereToLook } from "./unfollowed";
import { isSure, pathTo, sentence, tellEnds } from "./wording/ends";
import { stepsFor } from "./wording/steps";

/** The most telling first. */
const OPEN: EndKind[] = [
  "request",
  "labelled",
  "key",
  "stored",
  "response",
  "file",
  "compared",
  "output",
  "returned",
  "unknown",
];

const SURE_STEPS = 2;

const AFTERWARDS: Partial<Record<EndKind, string>> = {
  cache: "The cache misses once and fills again. Its old entries can be deleted.",
  version: "Clients fetch each resource once more.",
  colour: "The colours or shapes change once.",
};

/** A path that is handed to a library, from code that sets up the cache's folder. */
function isOwnCache({ workspace }: Trace, uses: End[]): boolean {
  return uses.some(({ flow }) =>
    /\b(mkdirs?|makedirs|MkdirAll|mkdirSync|CreateDirectory|create_dir_all|ensureDir\w*)\b/.test(
      workspace.text(flow.file) ?? "",
    ),
  );
}

function sharesTempFolder({ workspace }: Trace, { file }: Finding): boolean {
  return (workspace.text(file)?.match(/(te?mp_?dir|GetTempPath)\w*\(|java\.io\.tmpdir/gi)?.length ?? 0) > 1;
}

/** What keeps a value whose every end looks local from being safe. */
function lastDoubt(subject: Case): Doubt | undefined {
  const { finding, trace, ends, groupEnds } = subject;
  const last = ends.at(-1);
  const isLost = (flow: Flow): boolean => !randomId(subject, { kind: "unknown", flow, note: "" });
  if (last && trace.skipped.some(isLost))
    return {
      reason: "The value reaches more places than can be followed.",
      clue: clueAt(last.flow, "One of many uses"),
    };
  // A cache just misses on other keys, unless those are the only ones that it is asked for.
  const isLookedUp = groupEnds.some(({ access }) => access === "read" || access === "both");
  const isMatched = (end: End): boolean =>
    Boolean(end.strict || (end.kind === "memory" && !isLookedUp)) &&
    (end.kind === "memory" || Boolean(end.others?.every(subject.isOurs)));
  const isStamped = ends.some((end) => localUse(subject, end) === STAMP);
  const strangers = ends.some(isMatched) && !isStamped ? counterpartsOf(trace, isMatched) : [];
  // A sweep of the cache's own folder only finds that the old entries are no longer wanted.
  const isSwept = (site: Site): boolean =>
    ends.some(({ kind, flow }) => kind === "cache" && flow.settled) &&
    textWithSources(trace.workspace, site, 1)
      .split("\n")
      .some((line) => LISTS_FILES.test(line) && WORDS.cache.test(words(line)));
  const isOtherKey = (site: Rival): boolean =>
    isLookedUp && !site.slots?.length && !ends.some(({ kind }) => kind === "compared") && isNoDigest(trace, site);
  const stranger = strangers.find((site) => !subject.isOurs(site) && !isSwept(site) && !isOtherKey(site));
  if (stranger) {
    return {
      reason: `It may be matched against ${quoted(stranger.node.text)} (${placeOf(stranger)}), which was not traced to this code's digests. Check whether that can hold a digest from elsewhere.`,
      clue: clueAt(stranger, "A value from elsewhere meets it"),
    };
  }
  for (const kind of ["cache", "temp"] as const) {
    const uses = groupEnds.filter((end) => end.kind === kind);
    const does = (...kinds: string[]): boolean => uses.some(({ access = "" }) => [...kinds, "both"].includes(access));
    // Unknown code may fill a temporary file, but a cache that is only looked into belongs to another program.
    const isWritten =
      kind === "temp" ? does("write", "handed") : does("write") || (does("handed") && isOwnCache(trace, uses));
    // A temporary file that is only written matters where other code here builds temporary names too.
    const mayGoUnread =
      kind === "temp" && (trace.ends.some((end) => end.kind === "log") || !sharesTempFolder(trace, finding));
    const missing = !isWritten ? "writes" : !does("read", "handed") && !mayGoUnread ? "reads" : undefined;
    const use = uses.findLast(isSure) ?? uses.at(-1);
    if (use && missing)
      return {
        reason: `${sentence(use)} The name was not followed to code that ${missing} that entry: check whether another program does.`,
        clue: clueAt(use.flow, `No code that ${missing} it was found`),
        isWhole: true,
      };
  }
  const twin = ends.some(({ kind }) => kind === "cache")
    ? scriptedTwin(trace.workspace, finding.algorithm ?? "")
    : undefined;
  // A secret matters only where the digest leaves the process, or names something that a miss does not bring back.
  const staysInMemory = ends.every(
    ({ kind }) => kind === "memory" || kind === "colour" || (kind === "compared" && !isStamped),
  );
  // Clients only echo an ETag, so a secret in it is shared with nobody.
  const isEtag = ends.every((end) => /ETag|cached response/.test(localUse(subject, end) ?? ""));
  const secret =
    staysInMemory || isEtag || isRefilled(groupEnds)
      ? undefined
      : (secretInput(trace, "secret") ?? secretInput(trace, "password") ?? fixedSalt(trace));
  return (
    pinnedByTest(subject) ??
    secret ??
    keyFromClient(trace, ends) ??
    remembered(subject) ??
    (hasFreshInput(trace) ? undefined : gathered(subject)) ??
    unfilledStore(subject) ??
    (ends.some((end) => end.note === SAVED || localUse(subject, end) === MEMO) ? sharedStore(subject) : undefined) ??
    saidToMatch(trace, finding) ??
    desktopThumbnail(trace, finding, ends) ??
    conditionalWrites(trace, ends) ??
    nameAsData(trace, finding) ??
    publicHelper(trace) ??
    foreignTwin(subject) ??
    twin
  );
}

/** Safe only when every end of the value is known to be local, and nothing else raises a doubt. */
export function judgeHash(workspace: Workspace, finding: Finding): Judgement {
  const trace = follow(workspace, finding);
  if (!trace || followsStatus(trace, finding)) return judgeUnfollowed(workspace, finding);
  if (/PasswordEncoder\(|PasswordHasher\b/.test(finding.match))
    return {
      outcome: "manual",
      reason:
        "It checks stored passwords. SHA-256 is no better for them, and the swap would lock users out. Rehash each with a password hash at its next login.",
      clues: [],
      task: "password",
    };
  const subject = caseOf(finding, trace);
  // One call may serve `md5sum` and `sha1sum`, and each finding's reason should name its own.
  const sibling = finding.algorithm === "md5" ? /sha-?_?\d/i : /md5|sha-?_?[2-5]/i;
  const rank = ({ kind, flow, note, weakSign }: End): number =>
    OPEN.indexOf(weakSign === "checksum file" ? "file" : kind) +
    (sibling.test(note) ? 0.5 : 0) +
    // An export names the function, and its callers say more.
    (note.includes("is handed on in") ? SURE_STEPS * 2 : 0) +
    // Each step is matched by name, so a nearer end is more surely this value's.
    Math.max(0, Math.min(flow.trail.length, MAX_TELLING_STEPS) - SURE_STEPS) * 2 +
    (flow.guessed ? 4 : flow.namesake || flow.trail.length > MAX_TELLING_STEPS ? 2 : 0) * OPEN.length;
  const outside = subject.ends.filter((end) => !localUse(subject, end));
  // A field that is named `md5` tells nobody anything while it stays in memory.
  const isInMemory =
    subject.ends.length > outside.length &&
    outside.every(({ kind }) => kind === "labelled") &&
    subject.ends.every(({ kind }) => ["labelled", "memory", "compared"].includes(kind));
  const open = isInMemory ? [] : outside.map((end) => weigh(trace, end)).sort((a, b) => rank(a) - rank(b));
  const settled =
    (open.length > 0 ? offeredInTable(workspace, finding, open) : undefined) ??
    dictatedBy(subject, open) ??
    asKey(trace, open) ??
    judgePassword(subject, open) ??
    chosenByCaller(workspace, finding) ??
    byPurpose(subject, open);
  if (settled) return settled;

  const [first, ...rest] = open;
  if (first) {
    const isRandom = hasRandomInput(trace);
    const rotate = stepsFor(
      open.filter(({ note }) => !sibling.test(note)),
      isRandom,
    );
    const told = tellEnds(trace, [first, ...rest], isRandom);
    // Where the trail only stops, a use that is known says what the digest is for.
    const known = /^(returned|unknown)$/.test(first.kind)
      ? subject.ends.find(
          (end) =>
            /^(file|cache|temp)$/.test(end.kind) &&
            !outside.includes(end) &&
            end.flow.trail.every(({ kind }) => kind === "placed") &&
            isSure(end),
        )
      : undefined;
    const reason = known ? `${sentence(known)} That use alone would be local. ${told.reason}` : told.reason;
    return { outcome: "needs-confirmation", reason, clues: told.clues, rotate };
  }
  const uses = new Map(
    subject.ends.flatMap((end) => (outside.includes(end) ? [] : [[localUse(subject, end), end] as const])),
  );
  const clues = [...uses.values()].flatMap(pathTo);
  if (uses.size === 0)
    return {
      outcome: "needs-confirmation",
      reason:
        trace.ends.length > 0
          ? "No use of the value could be followed beyond messages and tests. Check what else reads it, and whether anyone compares what is shown."
          : whereToLook(trace, finding),
      clues: trace.ends.slice(0, 2).flatMap(pathTo),
    };
  const doubt = lastDoubt(subject);
  if (doubt) {
    const reason = `The value ${[...uses.keys()][0]}. That use alone would be local. ${doubt.reason}`;
    return {
      outcome: "needs-confirmation",
      reason: doubt.isWhole ? doubt.reason : reason,
      clues: [doubt.clue, ...clues],
    };
  }
  const rotate = new Set(
    [...uses].flatMap(
      ([use, { kind }]) =>
        AFTERWARDS[
          use === STAMP || use === REMADE_NOTE || use === SAVED ? "cache" : use === BUSTED ? "version" : kind
        ] ?? [],
    ),
  );
  return {
    outcome: "safe",
    reason: `Every use is local: the value ${[...uses.keys()].slice(0, 3).join(", and ")}.`,
    clues,
    rotate: [...rotate],
  };
}
