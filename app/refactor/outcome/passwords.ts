// A digest of a password. Only one that checks logins needs a password hash, so the steps go by what takes it.
import type { End } from "../flow/ends";
import { follow } from "../flow/follow";
import type { Trace } from "../flow/trace";
import { contains, surroundingNames, words } from "../syntax/nodes";
import { textWithSources } from "../syntax/variables";
import type { Case } from "./case";
import { type Doubt, isOnWay, secretInput } from "./doubts";
import type { Judgement } from "./judgement";
import { helperOf, tellCallers } from "./wording/callers";
import { isSure, pathTo, sentence } from "./wording/ends";
import { isInSession } from "./wording/steps";

const SURE_STEPS = 2;
const FOR_LOGINS =
  "If that is a user's password, SHA-256 is no better, and the swap would lock users out: it needs a password hash.";
const FOR_ANY_USE =
  "If it logs in to a service, that service sets the algorithm. If it is kept to check passwords, SHA-256 is no better: use a password hash. If it only tells records apart, SHA-256 will do.";
const NAMES_LOGIN = /pass(w|\b)|\b(pwd?|credentials?|log ?in|sign ?(in|up)|auth\w*|register)\b/;

const NAMES_STORED = /\b(set password|password (hash\w*|encoder)|(hash|encode|encrypt\w*) (user )?password)\b/;

/** A digest that only a session keeps ends that session when the password changes. It checks no password. */
function isSessionStamp({ workspace }: Trace, open: End[]): boolean {
  const isCheck = ({ kind, others }: End): boolean =>
    kind === "compared" && Boolean(others?.every((site) => /\.session\b/.test(textWithSources(workspace, site, 1))));
  return open.some(isInSession) && open.every((end) => isInSession(end) || isCheck(end));
}

/** A digest that also takes the time is a token. A password in it only ends the token when it changes. */
function isToken({ inputs }: Trace): boolean {
  return inputs.some(({ node }) => /\b(time|timestamp|now|expir\w+|minutes|seconds)\b/.test(words(node.text)));
}

/** An element of a buffer "may be saved" too, and is as likely on its way to a server. */
function keepsOrChecks({ kind, how, name = "" }: End): boolean {
  const isUntold = how === "entry" && !/pass|pwd|hash|user|account|member|session/i.test(name);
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
    ...surroundingNames(flow.node),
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

export function judgePassword(subject: Case, open: End[]): Judgement | undefined {
  const { trace } = subject;
  const [outer] = outerTraces(subject).flatMap((other) => secretInput(other, "password") ?? []);
  const password =
    secretInput(trace, "password") ??
    (outer && { ...outer, reason: outer.reason.replace(/^Its input/, "The input of the digest around it") });
  const reached = password ? open.filter((end) => isOnWay(password, end)) : [];
  const sure = reached.filter(isSure);
  const kept = sure.find(checksLogin) ?? sure.find(keepsOrChecks) ?? reached[0];
  if (!password || password.isRare || isSessionStamp(trace, open) || isToken(trace)) return undefined;
  if (!kept) return subject.ends.length === 0 ? unfollowedPassword(subject, password) : undefined;
  const isTold = isSure(kept) && (kept.flow.trail.length <= SURE_STEPS || checksLogin(kept));
  const advice = checksLogin(kept) ? FOR_LOGINS : FOR_ANY_USE;
  return {
    outcome: "manual",
    reason: [password.reason, isTold && sentence(kept), advice].filter(Boolean).join(" "),
    clues: [password.clue, ...(isTold ? pathTo(kept) : [])],
    task: checksLogin(kept) ? "password" : "possible password",
  };
}
