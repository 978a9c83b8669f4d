import { categoryOf } from "~/catalog/algorithms";
import { displayName } from "~/catalog/names";
import type { Finding } from "~/contracts/finding";
import { follow } from "../flow/follow";
import { type End, quoted } from "../flow/ends";
import { MAX_TELLING_STEPS } from "../flow/trace";
import type { Task } from "../guides/tasks";
import { callOf, placeOf, words } from "../syntax/nodes";
import type { Workspace } from "../workspace";
import {
  callName,
  type Counterpart,
  counterpartOf,
  type Direction,
  directionOf,
  enclosingFunction,
  type Half,
  isAgreement,
  OTHER_HALF,
  possibleCounterpart,
} from "./halves";
import { leavesOverload, weigh } from "./evidence";
import type { Judgement } from "./judgement";
import { hostBetweenHalves } from "./key-requests";
import { KEY_STANDARDS, OWNERS_OF_SECRETS } from "./key-standards";
import { hintOfStandard } from "./standards";
import { ownReceiver } from "./own-side";
import { at } from "./search";
import { hostIn, receiverOf } from "./surroundings";
import { tellImporters } from "./unfollowed";
import { callerClues, helperOf, tellCallers } from "./wording/callers";
import { isDirect, isSure, pathTo } from "./wording/ends";
import { noteOf } from "./wording/notes";
import { MAX_PLACES, WORDING, askFor, consequenceOf, counterpartSentence, describe } from "./wording/keyed";
import {
  byNeighbours,
  byStandard,
  hintFromReadme,
  hintFromWords,
  pathAndImports,
  standardsAround,
} from "./key-parties";

/** The more telling first. */
const KEPT: End["kind"][] = ["response", "stored", "returned", "output"];
const RAW_SIGNATURE =
  /\b(encrypt (by|with|using) private|private encrypt|decrypt (by|with|using) public|public decrypt)\b/;
const MAKES_KEY = /^(new )?(SecretKeyFactory|KeyGenerator|SecretKeySpec|\w+KeySpec)\b/;
const CONTAINERS = /\b(pgp|pkcs ?(8|12)|pem|cms)\b/;
const OLD_FORMAT = /\b(legacy|old|migrat\w+|upgrade\w*)\b/;
const MAX_ENDS = 40;

/** The protocol or format that a cipher's code names, unless a program may just as well store its secrets there. */
export function protocolOf(workspace: Workspace, finding: Finding): string | undefined {
  return workspace.memo(`format of ${finding.fingerprint}`, () => {
    const name = byStandard(workspace, finding, [])?.party?.name.replace(/ \([^(]*\)$/, "");
    return name && !OWNERS_OF_SECRETS.includes(name) ? name : undefined;
  });
}

/** Whether another party dictates it, or a protocol's or a service's name is in its file's path or imports. */
export function mayServeOthers(workspace: Workspace, finding: Finding): boolean {
  const parties = standardsAround(workspace, finding).filter(({ name }) => !OWNERS_OF_SECRETS.includes(name));
  return workspace.memo(
    `serves others ${finding.fingerprint}`,
    () =>
      !!hintOfStandard(workspace, parties, pathAndImports(workspace, finding)) ||
      judgeKeyed(workspace, finding).outcome === "dictated",
  );
}

/** Where the finding's key or output goes. What a decryption gives is plain text, which says nothing of the algorithm. */
function endsOf(workspace: Workspace, finding: Finding, { halves }: Direction): End[] {
  const { operation, language, purpose } = finding;
  const isConsumer = operation !== "keygen" && halves.some((half) => half === "decrypt" || half === "verify");
  // A C function returns a status or a length, and writes its result through a pointer.
  const isStatus = /^c(pp)?$/.test(language) && !callOf(workspace.nodeOf(finding))?.receiver;
  if (operation === "load" || isConsumer || isStatus || purpose === "kdf") return [];
  const trace = follow(workspace, finding);
  const isTelling = ({ flow }: End): boolean =>
    !flow.guessed && !flow.opaque && flow.trail.length <= MAX_TELLING_STEPS && !trace?.isTest(flow.file);
  const found = trace?.ends.filter(isTelling).slice(0, MAX_ENDS) ?? [];
  return trace ? found.map((end) => weigh(trace, end)).filter((end) => isSure(end) && !leavesOverload(trace, end)) : [];
}

/** Plain text says nothing of a protocol, so a cipher goes with one like it in its file whose output does. */
function byTwin(workspace: Workspace, { file, algorithm, mode, fingerprint }: Finding): Judgement | undefined {
  const twins = workspace
    .findingsIn(file)
    .filter(
      (other) => mode && other.algorithm === algorithm && other.mode === mode && other.fingerprint !== fingerprint,
    );
  for (const twin of twins.slice(0, MAX_PLACES)) {
    const standard = workspace.memo(`protocol of ${twin.fingerprint}`, () =>
      byStandard(workspace, twin, endsOf(workspace, twin, directionOf(workspace, twin))),
    );
    if (KEY_STANDARDS.some(({ isProtocol, name }) => isProtocol && standard?.party?.name.startsWith(name)))
      return (
        standard && { ...standard, reason: `It seems to go with the call on line ${twin.line}. ${standard.reason}` }
      );
  }
  return undefined;
}

/** A look-up or a far step is more likely the cipher object's, or another value's. */
const isOutput = (end: End): boolean =>
  isDirect(end) && end.access !== "read" && end.how !== "callback" && end.how !== "unclaimed";

const wordForOld = (workspace: Workspace, finding: Finding): string | undefined =>
  OLD_FORMAT.exec(words([enclosingFunction(workspace, finding), ...finding.file.split("/").slice(-2)].join(" ")))?.[0];

/** What the code around a call shows of its job, where the call itself does not. */
function taskFor(workspace: Workspace, finding: Finding, { halves, seenIn }: Direction): Task | undefined {
  if (!workspace.language(finding.file) && finding.language !== "shell") return "setting";

  if (categoryOf(finding.algorithm) === "symmetric" && MAKES_KEY.test(finding.match)) return "key of a cipher";
  if (finding.algorithm === "unknown" || seenIn === "file" || halves.length === 0) return undefined;
  const isOnly = (...wanted: Half[]): boolean => halves.every((half) => wanted.includes(half));
  if (categoryOf(finding.algorithm) === "symmetric")
    return isOnly("decrypt") ? (wordForOld(workspace, finding) ? "old reader" : "decryption") : undefined;
  if (categoryOf(finding.algorithm) !== "public-key") return undefined;
  if (isOnly("sign", "verify")) return isOnly("verify") ? "verification" : "signature";
  return isOnly("encrypt", "decrypt") ? "kem" : undefined;
}

/** Where the folder seems to hold both halves, there is nobody to find or to agree with. */
function withOwnOtherHalf(task: Task | undefined, counterpart: Counterpart | undefined): Task | undefined {
  if (counterpart?.evidence !== "finding" || counterpart.unusedFunction) return task;
  return task === "decryption" ? "cipher" : task === "verification" ? "signature" : task;
}

/** Why a half with no counterpart may still have none but the owner on its other side. */
function otherHalfHere(workspace: Workspace, finding: Finding, half: Half): string | undefined {
  const { does } = WORDING[OTHER_HALF[half]];
  const place = possibleCounterpart(workspace, finding, half);
  if (place)
    return `The code at ${at(place)} may be what ${does}, though the scan could not match the two. Check that, since the other half must change too.`;
  const old = half === "decrypt" && wordForOld(workspace, finding);
  return old
    ? `The scan found no call that ${does} in the same way, and the word ${quoted(old)} in its name or path suggests that it reads what an earlier version wrote. If so, it must stay until no such data is left.`
    : undefined;
}

/** A standard binds the owner too, who then waits for its libraries and for nobody else. */
function bothSidesHere(workspace: Workspace, { algorithm, operation, library }: Finding): string | undefined {
  if (operation !== "sign" && operation !== "verify") return undefined;
  const half = OTHER_HALF[operation];
  const other = workspace.findings.find(
    (peer) =>
      peer.context === "source" && peer.algorithm === algorithm && peer.library === library && peer.operation === half,
  );
  return (
    other &&
    `The code at ${at(other)} ${WORDING[half].does} with the same algorithm. If both sides are yours, only the format and its library stand in the way.`
  );
}

const isConstant = ({ match }: Finding): boolean => /^[{[(\s]*(0x[\da-f]+|-?\d)/i.test(match);

/** An algorithm that is known by its constants has no call, and no direction. */
function judgeCipherCode(workspace: Workspace, finding: Finding): Judgement {
  const what = `This line has a constant of ${displayName(finding)}, so it seems to be that algorithm's own code, with no call to change.`;
  const standard = byStandard(workspace, finding, []);
  if (standard) return { ...standard, reason: `${what} ${standard.reason}` };
  const reason = `${what}${tellImporters(workspace, finding)} Whether it can go depends on what each caller protects with it.`;
  return { outcome: "manual", reason, clues: [], task: "cipher code" };
}

/** Keys, signatures and ciphertexts outlive the code that made them, so none of these is ever safe. */
export function judgeKeyed(workspace: Workspace, finding: Finding): Judgement {
  const { file, line, operation, algorithm } = finding;
  if (finding.confidence === "low" && isConstant(finding)) return judgeCipherCode(workspace, finding);
  const direction = directionOf(workspace, finding);
  const ends = endsOf(workspace, finding, direction);
  const [name, what] = [displayName(finding), describe(workspace, finding, direction)];
  const standard =
    byStandard(workspace, finding, ends) ?? byNeighbours(workspace, finding) ?? byTwin(workspace, finding);
  const helper = helperOf(workspace, finding);
  const callers = helper && tellCallers(workspace, helper);
  if (standard) {
    // A call nearby may check a certificate, and the standard says more than it.
    const reason = [
      describe(workspace, finding, direction.seenIn === "call" ? direction : { ...direction, halves: [] }),
      standard.reason,
      bothSidesHere(workspace, finding),
      helper?.callers.length && callers,
    ];
    return { ...standard, reason: reason.filter(Boolean).join(" ") };
  }

  const names = words(`${enclosingFunction(workspace, finding)} ${callName(workspace, finding)}`);
  if (algorithm === "rsa" && RAW_SIGNATURE.test(names)) {
    const why =
      "Going by that name, the key encrypts with its private half or decrypts with its public one, which only RSA can do.";
    const reason = [what, why, callers].filter(Boolean).join(" ");
    return {
      outcome: "manual",
      reason,
      clues: helper ? [{ file, line, note: name }, ...callerClues(helper)] : [],
      task: "raw signature",
    };
  }

  const container = categoryOf(algorithm) === "symmetric" && CONTAINERS.exec(words(callName(workspace, finding)))?.[0];
  if (container) {
    const why = `Going by ${quoted(container)} in that name, the cipher is an option of that format, and a patch must not change the format itself.`;
    return {
      outcome: "manual",
      reason: [what, why, callers].filter(Boolean).join(" "),
      clues: [],
      task: "format option",
    };
  }

  const host = helper && direction.halves.length === 1 && hostBetweenHalves(helper, direction.halves[0]);
  if (host) {
    const why = `Each known caller encrypts, addresses ${host} and then decrypts, so that service most likely reads the request and writes the reply.`;
    const party = { name: `The service at ${host}`, why, ask: askFor(finding) };
    return {
      outcome: "dictated",
      reason: [what, callers, why].filter(Boolean).join(" "),
      clues: callerClues(helper),
      party,
    };
  }

  const outputs = operation === "keygen" || isAgreement(finding) ? [] : ends;
  const sent = outputs.find(({ kind, weakSign }) => kind === "request" && weakSign !== "object name");
  const receiver = sent && ownReceiver(workspace, sent);
  if (sent && !receiver) {
    const party = receiverOf(workspace, sent, askFor(finding));
    const reason = `${what} Its output ${noteOf(sent)} (${placeOf(sent.flow)}), so the receiver most likely expects the same algorithm.`;
    const hint = /^The service at (.*)/.exec(party.name)?.[1];
    const address = hint ? ` The nearest address in the code is ${hint}.` : "";
    return { outcome: "dictated", reason: reason + address, clues: pathTo(sent), party };
  }

  // A stream cipher decrypts by encrypting again.
  const isOwnInverse = /^(rc4|salsa20|chacha20)$/.test(algorithm ?? "") || /^(ctr|ofb)$/.test(finding.mode ?? "");
  const half = direction.halves.length === 1 && operation !== "keygen" ? direction.halves[0] : undefined;
  const counterpart = half && counterpartOf(workspace, finding, half);
  const doubt = half && !counterpart ? otherHalfHere(workspace, finding, half) : undefined;
  if (half && !counterpart && !doubt && !receiver && (!isOwnInverse || direction.seenIn === "call")) {
    const { party } = WORDING[half];
    const hint = hintFromWords(workspace, finding);
    const host = hostIn(workspace.text(file) ?? "");
    const why = `The scan found no call that ${WORDING[OTHER_HALF[half]].does} with the same algorithm and settings, so that half seems to be another program's.`;
    return {
      outcome: "dictated",
      reason: `${what} ${why} ${party} would have to change too.${[host && `The file mentions ${host}.`, callers, hint].map((text) => (text ? ` ${text}` : "")).join("")}`,
      clues: [{ file, line, note: `The only half that was found: ${half}` }],
      party: { name: party, why, ask: askFor(finding, half) },
    };
  }

  const [kept = sent] = KEPT.flatMap((wanted) => outputs.filter((end) => end.kind === wanted && isOutput(end)));
  const reason = [
    what,
    callers,
    kept && `Its output ${noteOf(kept)} (${placeOf(kept.flow)}).`,
    receiver,
    counterpart
      ? counterpartSentence(OTHER_HALF[half], counterpart)
      : (doubt ?? consequenceOf(workspace, finding, direction)),
    hintFromWords(workspace, finding) ?? hintFromReadme(workspace, finding),
  ];
  const clues = [
    { file, line, note: name },
    ...(counterpart?.places.slice(0, MAX_PLACES) ?? []).map((place) => ({
      file: place.file,
      line: place.line,
      note: "Perhaps the other half",
    })),
    ...(kept ? pathTo(kept) : []),
    ...(helper ? callerClues(helper) : []),
  ];
  return {
    outcome: "needs-confirmation",
    reason: reason.filter(Boolean).join(" "),
    clues,
    task: withOwnOtherHalf(taskFor(workspace, finding, direction), counterpart),
  };
}
