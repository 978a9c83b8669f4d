import { displayName } from "~/catalog/names";
import type { Finding } from "~/contracts/finding";
import type { LeftOutReason, ReportDigest, Use } from "~/contracts/report-digest";
import type { Evidence, Risk, RiskPriority } from "~/contracts/risk";
import type { Triage } from "~/contracts/triage";
import { groupBy } from "./grouping";
import { tilesOf } from "./heatmap";
import { protocolOf } from "./protocols";
import { isTestOrExample, PRIORITIES, rate } from "./rating";
import { RiskRegister } from "./risks";

const EXAMPLES_PER_USE = 3;
const LEADING_RISKS = 5;

function reasonToLeaveOut(finding: Finding, triage: Triage | null, includesTests: boolean): LeftOutReason | null {
  if (!includesTests && isTestOrExample(finding)) return "tests";
  if (triage?.decision === "false-positive" || triage?.decision === "not-security-relevant") return triage.decision;
  return finding.suppression ? "suppressed" : null;
}

function identityOf(finding: Finding, triage: Triage | null): Omit<Use, "name" | "count" | "examples"> {
  const { kind, algorithm, components, keySize, curve, mode, padding, parameterSet, version, maxVersion } = finding;
  return {
    ...{ kind, algorithm, components, keySize, curve, mode, padding, parameterSet, version, maxVersion },
    purpose: finding.purpose,
    status: finding.status,
    runTimeLength: finding.runTimeLength,
    runTimeMode: finding.runTimeMode,
    notForSecurity: finding.notForSecurity,
    // Other notes vary from finding to finding, and change no verdict.
    note: /pre-standard/i.test(finding.note ?? "") ? finding.note : undefined,
    protocol: protocolOf(finding),
    rating: rate(finding),
    triage: triage?.decision === "dictated" || triage?.decision === "accepted" ? triage : null,
  };
}

/** Different files say more than one file's neighbouring lines, so a later file displaces a repeat. */
function keepExample(examples: Evidence[], evidence: Evidence): void {
  const isSeen = (other: Evidence): boolean => other.file === evidence.file;
  if (examples.length < EXAMPLES_PER_USE) {
    if (!examples.some((other) => isSeen(other) && other.line === evidence.line)) examples.push(evidence);
    return;
  }
  if (examples.some(isSeen)) return;
  const repeat = examples.findLastIndex((example, index) => examples[index - 1]?.file === example.file);
  if (repeat < 0) return;
  examples.splice(repeat, 1);
  examples.push(evidence);
}

/** Takes a scan's findings one at a time, so that they never have to be in memory together. */
export class DigestBuilder {
  private readonly uses = new Map<string, Use>();
  private readonly register = new RiskRegister();
  private readonly leftOut = { tests: 0, suppressed: 0, "false-positive": 0, "not-security-relevant": 0 };
  private confirmed = 0;

  constructor(private readonly includesTests: boolean) {}

  add(finding: Finding, triage: Triage | null): void {
    const reason = reasonToLeaveOut(finding, triage, this.includesTests);
    if (reason) {
      this.leftOut[reason] += 1;
      return;
    }
    if (triage?.decision === "confirmed") this.confirmed += 1;

    const identity = identityOf(finding, triage);
    const key = JSON.stringify(identity);
    const use = this.uses.get(key) ?? { ...identity, name: displayName(finding), count: 0, examples: [] };
    this.uses.set(key, use);
    const { file, line, fingerprint, pattern } = finding;
    const evidence = { file, line, fingerprint, pattern };
    use.count += 1;
    keepExample(use.examples, evidence);
    this.register.add(use, evidence);
  }

  finish(): { digest: ReportDigest; risks: Risk[] } {
    const risks = this.register.ranked();
    const ofPriority = (priority: RiskPriority): ReportDigest["priorities"][RiskPriority] => {
      const { from, to } = PRIORITIES[priority];
      const within = risks.filter((risk) => risk.score >= from && risk.score <= to);
      return { total: within.length, leading: within.slice(0, LEADING_RISKS) };
    };
    const digest = {
      includesTests: this.includesTests,
      uses: [...this.uses.values()],
      leftOut: this.leftOut,
      confirmed: this.confirmed,
      tiles: tilesOf(risks),
      tilesByFamily: groupBy(risks, (risk) => risk.family).map((own) => ({
        family: own[0].family,
        tiles: tilesOf(own),
      })),
      priorities: { high: ofPriority("high"), medium: ofPriority("medium"), low: ofPriority("low") },
    };
    return { digest, risks };
  }
}
