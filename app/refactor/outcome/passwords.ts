// A digest of a password. Only one that checks logins needs a password hash, so the steps go by what takes it.
import { type End, quoted } from "../flow/ends";
import { follow } from "../flow/follow";
import type { Trace } from "../flow/trace";
import { WORDS } from "../flow/vocabulary";
import { clueAt, contains, placeOf, surroundingNames, words } from "../syntax/nodes";
import { textWithSources } from "../syntax/variables";
import type { Case } from "./case";
import { type Doubt, hasRandomInput, isOnWay, secretInput } from "./doubts";
import type { Judgement } from "./judgement";
import { helperOf, tellCallers } from "./wording/callers";
import { isDirect, isSure, pathTo, sentence } from "./wording/ends";
import { noteOf } from "./wording/notes";
import { isInSession } from "./wording/steps";

const SURE_STEPS = 2;
const FOR_LOGINS =
  "If that is a user's password and its digest is saved, SHA-256 is no better, and the swap would lock users out: it needs a password hash.";
const FOR_ANY_USE =
  "If it logs in to a service, that service sets the algorithm. If it is kept to check passwords, SHA-256 is no better: use a password hash. If it makes a key, what was encrypted or signed with that key depends on it. If it only tells records apart, SHA-256 will do.";
const NAMES_LOGIN = /pass(w|\b)|\b(pwd?|credentials?|log ?in|sign ?(in|up)|auth\w*|register)\b/;

const NAMES_STORED = /\b(set password|password (hash\w*|encoder)|(hash|encode|encrypt\w*) (user )?password)\b/;

/** A digest that only a session keeps ends that session when the password changes. It checks no password. */
function isSessionStamp({ workspace }: Trace, open: End[]): boolean {
  const isCheck = ({ kind, others }: End): boolean =>
    kind === "compared" &&
    Boolean(
      others?.every((site) => /\.session\b|\$_(SESSION|COOKIE)|\.cookies\b/.test(textWithSources(workspace, site, 1))),
    );
  return open.length > 0 && open.every((end) => isInSession(end) || isCheck(end));
}

/** A digest that also takes the time is a token. A password in it only ends the token when it changes. */
function isToken({ inputs }: Trace): boolean {
  return inputs.some(({ node }) => /\b(time|timestamp|now|expir\w+|minutes|seconds)\b/.test(words(node.text)));
}

/** An element of a buffer "may be saved" too, and is as likely on its way to a server. */
function keepsOrChecks(end: End): boolean {
  const { kind, how } = end;
  const isUntold = how === "entry" && !/pass|pwd|hash|user|account|member|session/i.test(noteOf(end));
  return kind === "compared" || (kind === "stored" && !isUntold);
}

/** The digest itself is called a password's, or is kept or checked where users log in. */
function checksLogin(end: End): boolean {
  const { note, flow, others = [] } = end;
  const names = [
    note,
    ...flow.labels,
    ...flow.slots,
    ...others.map(({ node }) => node.text),
    // A class of credentials has other digests too, such as one that finds duplicates.
    ...surroundingNames(flow.node).filter((name) => !/credential/i.test(name)),
  ];
  const said = words(names.join(" "));
  return keepsOrChecks(end) ? NAMES_LOGIN.test(said) : /^(unknown|returned)$/.test(end.kind) && NAMES_STORED.test(said);
}

/** In `md5(password + md5(salt))` the inner digest is part of the password's. */
function outerTraces({ finding, trace: { workspace } }: Case): Trace[] {
  const own = workspace.nodeOf(finding);
  return workspace.findingsIn(finding.file).flatMap((other) => {
    const node = other === finding ? undefined : workspace.nodeOf(other);
    return (own && node && contains(node, own) && follow(workspace, other)) || [];
  });
}

function unfollowedPassword({ finding, trace }: Case, { reason, clue }: Doubt): Judgement {
  const helper = helperOf(trace.workspace, finding);
  const isNamed = NAMES_STORED.test(words(helper?.name ?? ""));
  const callers = helper && tellCallers(trace.workspace, helper);
  return {
    outcome: "manual",
    reason: [reason, callers, isNamed ? FOR_LOGINS : FOR_ANY_USE].filter(Boolean).join(" "),
    clues: [clue],
    task: isNamed ? "password" : "possible password",
  };
}

/** The input may have passed through several helpers, and the field that keeps the digest still tells. */
function keptAsPassword(trace: Trace, open: End[]): Judgement | undefined {
  const kept = open.find(
    (end) =>
      isDirect(end) &&
      keepsOrChecks(end) &&
      /\b(password|passwd|pwd)$/.test(words(/`([^`]*)`/.exec(noteOf(end))?.[1] ?? "").trim()),
  );
  if (!kept || hasRandomInput(trace) || isToken(trace)) return undefined;
  const reason = `${sentence(kept)} Going by that name, it is a password's digest. ${FOR_LOGINS}`;
  return { outcome: "manual", reason, clues: pathTo(kept), task: "password" };
}

/** Where neither the input nor the result is followed, a caller's argument still shows. */
function givenPassword({ finding, trace }: Case): Doubt | undefined {
  const caller = helperOf(trace.workspace, finding)?.callers.find(({ call }) =>
    WORDS.password.test(words(call?.args[0]?.text ?? "")),
  );
  return (
    caller && {
      reason: `The caller at ${placeOf(caller)} passes ${quoted(caller.call?.args[0]?.text ?? "")}, which seems to be a password.`,
      clue: clueAt(caller, "The input seems to hold a password"),
    }
  );
}

export function judgePassword(subject: Case, open: End[]): Judgement | undefined {
  const { trace } = subject;
  const [outer] = outerTraces(subject).flatMap((other) => secretInput(other, "password") ?? []);
  const password =
    secretInput(trace, "password") ??
    (outer && { ...outer, reason: outer.reason.replace(/^Its input/, "The input of the digest around it") });
  const reached = password ? open.filter((end) => isOnWay(password, end)) : [];
  const sure = reached.filter(isSure);
  const kept = sure.find(checksLogin) ?? sure.find(keepsOrChecks) ?? reached[0];
  if (!password) {
    const given = subject.ends.length === 0 ? givenPassword(subject) : undefined;
    return given ? unfollowedPassword(subject, given) : keptAsPassword(trace, open);
  }
  if (password.isRare || isSessionStamp(trace, open) || isToken(trace)) return undefined;
  if (!kept) return subject.ends.length === 0 ? unfollowedPassword(subject, password) : undefined;
  const isTold = isSure(kept) && (checksLogin(kept) || (isDirect(kept) && kept.flow.trail.length <= SURE_STEPS));
  const advice = checksLogin(kept) ? FOR_LOGINS : FOR_ANY_USE;
  return {
    outcome: "manual",
    reason: [password.reason, isTold && sentence(kept), advice].filter(Boolean).join(" "),
    clues: [password.clue, ...(isTold ? pathTo(kept) : [])],
    task: checksLogin(kept) ? "password" : "possible password",
  };
}
