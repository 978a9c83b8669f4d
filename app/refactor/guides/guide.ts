import { categoryOf } from "~/catalog/algorithms";
import { topicsOf } from "~/catalog/topics";
import type { Finding } from "~/contracts/finding";
import type { ManualGuide, Targets } from "~/contracts/refactor";
import { isAgreement } from "../outcome/halves";
import { isCipherSuite, isNegotiated } from "../recipes/hybrid-transport/negotiated";
import { EXAMPLES } from "./examples";
import { type Task, TASKS } from "./tasks";

const SAME_PLATFORM: Record<string, string> = { typescript: "javascript", cpp: "c", kotlin: "java" };
const BY_PURPOSE: Partial<Record<Finding["purpose"], Task>> = { mac: "mac", kdf: "derivation", rng: "random" };

function transportTask(finding: Finding): Task {
  const topics = topicsOf(finding);
  if (topics.includes("ssh")) return "ssh";
  if (isCipherSuite(finding)) return isAgreement(finding) ? "tls key exchange" : "tls suite";
  if (topics.includes("ipsec") || !topics.includes("tls")) return "negotiated";
  return finding.kind === "protocol" && finding.status === "broken" ? "tls version" : "tls key exchange";
}

/** The task as far as the finding alone shows it. */
function taskOf(finding: Finding): Task {
  const { kind, purpose, algorithm, operation } = finding;
  if (kind === "certificate") return "certificate";
  if (isNegotiated(finding) || isCipherSuite(finding)) return transportTask(finding);
  if (algorithm === "unknown") return "unknown";
  if (purpose === "signature") return operation === "verify" ? "verification" : "signature";
  if (isAgreement(finding)) return "agreement";
  if (categoryOf(algorithm) === "public-key") return purpose === "unknown" ? "key" : "kem";
  return BY_PURPOSE[purpose] ?? (categoryOf(algorithm) === "symmetric" ? "cipher" : "hash");
}

/** Steps for a finding that no recipe rewrites, with code for the chosen library or else the platform's own. */
export function guideFor(
  finding: Finding,
  targets: Targets,
  task = taskOf(finding),
  after: string[] = [],
): ManualGuide {
  const { steps, example: topic } = TASKS[task];
  const language = SAME_PLATFORM[finding.language] ?? finding.language;
  const onTopic = EXAMPLES.filter((example) => example.topic === topic);
  const example =
    onTopic.find((candidate) => candidate.language === language && candidate.target === targets.library) ??
    onTopic.find((candidate) => candidate.language === language && !candidate.target) ??
    onTopic.find((candidate) => candidate.language === "shell");
  return {
    steps: [...steps, ...after],
    example: example && { language: example.language, library: example.library, code: example.code },
  };
}
