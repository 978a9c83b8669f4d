import { categoryOf } from "~/catalog/algorithms";
import { displayName } from "~/catalog/names";
import type { Finding, Place } from "~/contracts/finding";
import { capitalised } from "~/contracts/wording";
import { follow } from "../flow/follow";
import { type End, quoted } from "../flow/ends";
import { MAX_TELLING_STEPS } from "../flow/trace";
import type { Task } from "../guides/tasks";
import { callOf, clueAt, placeOf, words } from "../syntax/nodes";
import type { Workspace } from "../workspace";
import {
  callName,
  type Counterpart,
  counterpartOf,
  type Direction,
  directionOf,
  enclosingFunction,
  type Half,
  hasKeys,
  isAgreement,
  isHalf,
  isOneOfSeveral,
  OTHER_HALF,
  possibleCounterpart,
  usersOf,
} from "./halves";
import { withoutComments } from "./comments";
import { leavesOverload, weigh } from "./evidence";
import { HASH_STANDARDS } from "./hash-standards";
import type { Judgement } from "./judgement";
import { hostBetweenHalves } from "./key-requests";
import { KEY_STANDARDS, OWNERS_OF_SECRETS, X509_CLIENTS } from "./key-standards";
import { hintOfStandard, judgeByStandard, type Passage, type Standard } from "./standards";
import { ownReceiver } from "./own-side";
import { at } from "./search";
import { functionAround, hostIn, passagesAround, receiverOf } from "./surroundings";
import { tellImporters } from "./unfollowed";
import { callerClues, helperOf, tellCallers } from "./wording/callers";
import { isDirect, isSure, pathTo } from "./wording/ends";
import { noteOf } from "./wording/notes";

const WORDING: Record<Half, { does: string; party: string }> = {
  sign: { does: "signs", party: "Whoever verifies these signatures" },
  verify: { does: "verifies", party: "Whoever makes these signatures" },
  encrypt: { does: "encrypts", party: "Whoever decrypts this data" },
  decrypt: { does: "decrypts", party: "Whoever encrypts this data" },
};
/** What follows from a change, where the algorithm has no two directions. */
const CONSEQUENCES: Partial<Record<Finding["purpose"], string>> = {
  mac: "Whatever checks or has stored its tags must change with it.",
  kdf: "Another derivation gives other keys, so what was protected or stored under the old ones would not open or match.",
};
/** The more telling first. */
const KEPT: End["kind"][] = ["response", "stored", "returned", "output"];
const SIGNS_DATA = /\b((Sign|Verify)(Hash|Data|PKCS1v15|PSS|ASN1)|init(Sign|Verify))\(/;
const CERTIFICATE_WORK =
  /tbs|issuer|chain|ocsp|crl|csr|pkcs#?7|self_?signed|CreateCertificate|Certificate(Builder|Request|Generator)/i;
const RAW_SIGNATURE =
  /\b(encrypt (by|with|using) private|private encrypt|decrypt (by|with|using) public|public decrypt)\b/;
const MAKES_KEY = /^(new )?(SecretKeyFactory|KeyGenerator|SecretKeySpec|\w+KeySpec)\b/;
const CONTAINERS = /\b(pgp|pkcs ?(8|12)|pem|cms)\b/;
const OLD_FORMAT = /\b(legacy|old|migrat\w+|upgrade\w*)\b/;
const MAX_ENDS = 40;
const MAX_IMPORT_LINES = 80;
const README_OPENING = 600;
const MAX_PLACES = 3;

function askFor({ purpose, algorithm }: Finding, half?: Half): string {
  const wanted =
    purpose === "signature" || half === "sign" || half === "verify"
      ? "ML-DSA signatures"
      : categoryOf(algorithm) === "public-key"
        ? half
          ? "ML-KEM keys"
          : "ML-KEM or ML-DSA keys"
        : purpose === "encryption"
          ? "AES-256-GCM"
          : "an algorithm built on SHA-256";
  return `Whether they can move to ${wanted}, and how both sides can switch.`;
}

const nameOf = (finding: Finding): string =>
  finding.algorithm === "unknown" ? "an algorithm that the scan could not tell" : displayName(finding);

/** What the finding's line does, as a sentence. */
function describe(workspace: Workspace, finding: Finding, { halves, seenIn }: Direction): string {
  const [name, unit] = [nameOf(finding), enclosingFunction(workspace, finding)];
  const call = callName(workspace, finding);
  if (!callOf(workspace.nodeOf(finding)) && !(finding.operation && workspace.language(finding.file)))
    return `${quoted(finding.match)} names ${name}.`;
  const subject = unit ? `In \`${unit}\`, ${call}` : capitalised(call);
  if (isOneOfSeveral(workspace, finding))
    return `${subject} gets its algorithm at run time, and ${name} is one of those that may reach it.`;
  const actions = halves.map((half) => WORDING[half].does).join(" and ");
  if (seenIn === "call" && finding.operation !== "keygen" && finding.operation !== "load")
    return `${subject} ${callOf(workspace.nodeOf(finding))?.name === "getInstance" ? "sets up the call that " : ""}${actions} with ${name}.`;
  const verb =
    { keygen: "makes a key for", load: "loads a key for" }[finding.operation as string] ??
    (call === "this code" ? "uses" : "sets up");
  const isTold =
    finding.operation !== "keygen" && (halves.length === 1 || (halves.length === 2 && seenIn === "function"));
  const around = isTold
    ? `, and going by the names of its calls, ${seenIn === "file" ? "its file" : "the code beside it"} ${actions}`
    : "";
  return `${subject} ${verb} ${name}${around}.`;
}

function standardsFor({ algorithm = "unknown", components = [] }: Finding): Standard[] {
  const hashed = HASH_STANDARDS.filter(({ hash }) => !hash || components.includes(hash));
  const keyed = KEY_STANDARDS.filter(
    ({ algorithms }) => algorithm === "unknown" || algorithms?.test(algorithm) !== false,
  );
  return hasKeys(algorithm) ? keyed : [...hashed, ...keyed];
}

/** Code that serves one protocol says so in its folder's name or in its imports, and seldom at each call. */
function pathAndImports(workspace: Workspace, { file, line }: Finding): Passage[] {
  const imports = workspace
    .lines(file)
    .slice(0, MAX_IMPORT_LINES)
    .flatMap((text, row) =>
      /^\s*(import|from|use|using|package|namespace|#include)\b|\brequire\(|^\s+(\w+ )?"[\w./-]+"$|^\s+\w+::/.test(text)
        ? { file, line: row + 1, text }
        : [],
    );
  // To import a protocol's module is to use it, unlike standing in a package of its name.
  const tieOf = (text: string): Passage["tie"] =>
    text === file || /^\s*(package|namespace)\b/.test(text) ? "name" : "value";
  return [{ file, line, text: file }, ...imports].map((passage) => ({
    ...passage,
    tie: tieOf(passage.text),
    atWordStart: true,
  }));
}

/** A certificate may only be where a key is kept, for signatures over the program's own data. */
function onlyHoldsKey(workspace: Workspace, finding: Finding): boolean {
  const node = workspace.nodeOf(finding);
  const code = node ? withoutComments(functionAround(workspace, { file: finding.file, node }).text) : "";
  return SIGNS_DATA.test(code) && !CERTIFICATE_WORK.test(code);
}

function passagesOf(workspace: Workspace, finding: Finding, ends: End[]): Passage[] {
  const { file, line, library = "", algorithm, context } = finding;
  const passages: Passage[] = [
    {
      file,
      line,
      text: `${callOf(workspace.nodeOf(finding))?.name ?? /^[\w.]+(?=\{)/.exec(finding.match)?.[0] ?? ""} ${library}`,
      tie: "call",
    },
    ...passagesAround(workspace, finding),
    // Only what takes the value counts. The rest of that statement may be about anything.
    ...ends.map(({ flow, note, kind }): Passage => ({
      ...clueAt(flow, ""),
      text: note,
      tie: kind === "returned" ? "name" : "value",
    })),
  ];
  // A key that nothing in its file signs or encrypts with is there for whatever else the file does.
  const isUsedHere = workspace.findingsIn(file).some(({ operation }) => isHalf(operation));
  if (categoryOf(algorithm) === "public-key" && !isUsedHere && context !== "config")
    passages.push({ file, line: 1, text: workspace.text(file) ?? "", tie: "name" });
  return passages.map((passage) => ({ ...passage, text: withoutComments(passage.text), atWordStart: true }));
}

function standardsAround(workspace: Workspace, finding: Finding): Standard[] {
  const isHolder = onlyHoldsKey(workspace, finding);
  return standardsFor(finding).filter(({ name }) => !isHolder || name !== X509_CLIENTS);
}

function byStandard(workspace: Workspace, finding: Finding, ends: End[]): Judgement | undefined {
  const standards = standardsAround(workspace, finding);
  const protocols = standards.filter(({ isProtocol }) => isProtocol);
  const passages = passagesOf(workspace, finding, ends);
  // A program that is about SSH or a payment service also encrypts its own settings, under the same names.
  const isCipher = categoryOf(finding.algorithm) === "symmetric";
  const fixing = standards.filter(({ isProtocol, algorithms }) => !isCipher || isProtocol || algorithms);
  return (
    judgeByStandard(
      workspace,
      standards,
      passages.map((passage) => ({ ...passage, needsUse: true })),
    ) ??
    judgeByStandard(workspace, fixing, passages) ??
    judgeByStandard(workspace, protocols, pathAndImports(workspace, finding))
  );
}

function hintFromWords(workspace: Workspace, finding: Finding): string | undefined {
  const standards = standardsAround(workspace, finding);
  const protocols = standards.filter(({ isProtocol }) => isProtocol);
  const hint =
    hintOfStandard(workspace, standards, passagesOf(workspace, finding, [])) ??
    hintOfStandard(workspace, protocols, pathAndImports(workspace, finding));
  return hint?.reason;
}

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

/** A key, or a choice of algorithm, goes with its file's operations when they all serve a standard. */
function byNeighbours(workspace: Workspace, finding: Finding): Judgement | undefined {
  const operates = (other: Finding): boolean => isHalf(other.operation) || other.operation === "keyderive";
  if (operates(finding) || finding.mode) return undefined;
  const [first, ...rest] = workspace
    .findingsIn(finding.file)
    .filter((other) => other.algorithm === finding.algorithm && operates(other));
  const standardOf = (other: Finding): Judgement | undefined =>
    workspace.memo(`standard of ${other.fingerprint}`, () => byStandard(workspace, other, []));
  const standard = first && rest.every(standardOf) ? standardOf(first) : undefined;
  return standard && { ...standard, reason: `It seems to go with the call on line ${first?.line}. ${standard.reason}` };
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

/** A program that exists to speak one protocol seldom names it beside a call. It may have keys of its own too. */
function hintFromReadme(workspace: Workspace, finding: Finding): string | undefined {
  const file = workspace.memo("readme", () => workspace.paths.find((path) => /^readme(\.\w+)?$/i.test(path)));
  const text =
    (file &&
      workspace
        .text(file)
        ?.slice(0, README_OPENING)
        .replace(/\S*:\/\/\S*/g, "")) ||
    "";
  const sign = standardsFor(finding).flatMap(
    ({ isProtocol, pattern }) => (isProtocol && pattern.exec(text)?.[0]) || [],
  )[0];
  return (
    sign && `The opening of ${file} mentions ${sign}: check whether this serves that, which would fix the algorithm.`
  );
}

const placesOf = (places: Place[]): string[] => [...new Set(places.map(({ file, line }) => `${file}:${line}`))];

function listed(places: string[]): string {
  const more = places.length > MAX_PLACES ? ` and ${places.length - MAX_PLACES} more` : "";
  return places.slice(0, MAX_PLACES).join(", ") + more;
}

function counterpartSentence(half: Half, { places, evidence, unusedFunction }: Counterpart): string {
  const all = placesOf(places);
  const { does } = WORDING[half];
  if (evidence === "name") return `Going by its name, the call at ${all[0]} ${does}, perhaps with the same key.`;
  if (evidence === "settings")
    return `The code at ${all[0]} has the same algorithm and settings. The scan cannot tell whether it ${does}, or shares the key.`;
  if (unusedFunction) {
    return `The code at ${all[0]} ${does} with the same algorithm, but no mention of its \`${unusedFunction}\` was found in this language's code outside tests. Check whether another program does that half.`;
  }
  return all.length === 1
    ? `The code at ${all[0]} ${does} with the same algorithm, perhaps with the same key.`
    : `${all.length} places ${half} with the same algorithm, and any may share its key: ${listed(all)}.`;
}

/** What a change would affect, for a finding that has no one direction. */
function consequenceOf(workspace: Workspace, finding: Finding, { halves }: Direction): string {
  const { algorithm, purpose } = finding;
  if (!workspace.language(finding.file) && finding.language !== "shell")
    return "The program that reads it decides what it is used for, and which other values it takes.";
  if (isAgreement(finding))
    return "A key agreement needs the same algorithm at both ends, so its peer must change too.";
  if (!hasKeys(algorithm) || CONSEQUENCES[purpose]) return CONSEQUENCES[purpose] ?? "Its results would change.";
  const others =
    categoryOf(algorithm) === "symmetric"
      ? "Whatever else reads or writes the same data must change with it."
      : "Whoever holds the other half of the key pair must change with it.";
  const users = placesOf(usersOf(workspace, finding)).filter((place) => place !== at(finding));
  if (users.length > 0)
    return `The same kind of key is used at ${listed(users)}, and the scan cannot tell whether it is this one. ${others}`;
  return halves.length > 0 ? others : `Its uses were not followed. ${others}`;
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
