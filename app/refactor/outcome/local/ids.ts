// Nobody can work out a digest of fresh input again, so only its length could matter: not once it is cut, nor in a file's name.
import type { Finding } from "~/contracts/finding";
import type { End } from "~/refactor/flow/ends";
import { follow } from "~/refactor/flow/follow";
import { hasFreshInput, hasTimedInput, isFreshByClockAlone } from "~/refactor/flow/fresh";
import type { Trace } from "~/refactor/flow/trace";
import { words } from "~/refactor/syntax/nodes";
import { textWithSources } from "~/refactor/syntax/variables";
import type { Workspace } from "~/refactor/workspace";
import type { Case } from "../case";
import { inputOf } from "../partners";
import type { Recogniser } from "./recogniser";

const PROOF = /\b(sig|sign(ed|ature)?|check ?sum|auth|mac)\b/;
const MOMENT = /\b(time(stamp)?|stamp|ts|created|started|issued|when)\b/;

const tracesLike = (workspace: Workspace, { algorithm }: Finding): Trace[] =>
  workspace.findings.flatMap(
    (other) => (other.algorithm === algorithm && other.context === "source" && follow(workspace, other)) || [],
  );

/** Whether any digest of the algorithm is compared with something. */
const isChecked = ({ trace, finding }: Case): boolean =>
  tracesLike(trace.workspace, finding).some((other) =>
    other.ends.some(({ kind, flow }) => kind === "compared" && !flow.guessed),
  );

/** Another digest of the same input finds such names by their start. */
const isWorkedOutAgain = ({ trace, finding }: Case): boolean =>
  tracesLike(trace.workspace, finding).some(
    (twin) => twin !== trace && inputOf(twin) === inputOf(trace) && twin.ends.some(({ flow }) => !flow.isUnique),
  );

const isCalledId = ({ reached }: Trace): boolean =>
  [...reached.values()].some(
    ({ labels, trail }) =>
      trail.length < 2 && labels.slice(0, 3).some((name) => /^\w+$/.test(name) && /\bid$/.test(words(name))),
  );

/** The code calls it an id, and makes it from the present moment. No other digest is of a moment that was kept. */
function isTimedId({ trace, finding, ends }: Case): boolean {
  const { workspace } = trace;
  // Whoever gets it from this function may get the moment too, and check the id.
  const leavesHere = ({ kind, flow }: End): boolean =>
    flow.trail.length === 0 && /^(unknown|response|request|output)$/.test(kind);
  const isOfKeptMoment = (other: Trace): boolean =>
    !hasTimedInput(other) &&
    other.ends.some(({ kind }) => /^(compared|stored|file|returned|unknown)$/.test(kind)) &&
    other.inputs.some((input) => MOMENT.test(words(textWithSources(workspace, input, 1))));
  return workspace.memo(
    `timed id ${finding.fingerprint}`,
    () =>
      hasTimedInput(trace) &&
      !ends.some(leavesHere) &&
      isCalledId(trace) &&
      !tracesLike(workspace, finding).some(isOfKeptMoment),
  );
}

export const randomId: Recogniser = (subject, { flow, kind, weakSign }) => {
  const { trace } = subject;
  const isFresh = hasFreshInput(trace);
  // What unknown code or another hash makes of a random value is as random. The step into that code has its own end.
  const hasOwnLength = flow.isCut || (isFresh && (flow.opaque || flow.isRehashed));
  if (!(hasOwnLength || kind === "file") || kind === "key" || kind === "labelled") return false;
  const isName = flow.isPath || /\b(id|(file)?name)\b/.test(words(flow.labels.join(" ")));
  const isSent = kind === "request" && !weakSign;
  const mayBeProof = PROOF.test(words(flow.labels.join(" "))) || (isSent && !isName);
  if (isFresh) {
    if (mayBeProof && isFreshByClockAlone(trace)) return false;
    return hasOwnLength ? "is a random id, cut to a fixed length" : "is a file's random name";
  }
  if (isSent) return false;
  if (!mayBeProof && isTimedId(subject))
    return "is an id that is made from the present time, and never worked out again";
  // A name that holds the digest beside the time can be taken apart, and the digest checked.
  return (
    flow.isUnique &&
    isName &&
    !isChecked(subject) &&
    !isWorkedOutAgain(subject) &&
    "is part of a name that also holds the time or random text, and is never worked out again"
  );
};
