import { replacementsFor, whyItMatters } from "~/catalog/advice";
import { categoryOf } from "~/catalog/algorithms";
import { algorithmName } from "~/catalog/names";
import { isClassicalPublicKey } from "~/catalog/status";
import type { LegacyAlgorithm, RecommendedReplacement, Report, TopRisk } from "~/contracts/report";
import type { Use } from "~/contracts/report-digest";
import type { RiskSummary } from "~/contracts/risk";
import { formatCount, plural } from "~/contracts/wording";
import { distinct, type Group, groupBy, sumOf } from "./grouping";
import { isUnauthenticated, PRIORITIES } from "./rating";
import { inStage, stageOf } from "./stages";
import { titleOf } from "./titles";
import { countOf, examplesOf, highestScore, rankedGroups } from "./use-lists";
import { listed } from "./wording";

const TOP_RISKS = 5;
const MEDIUM_FROM_SCORE = 6;

const isLegacyHash = (use: Use): boolean => use.status === "broken" && categoryOf(use.algorithm) === "hash";
const needsWork = (use: Use): boolean => stageOf(use) !== null;
const isKnownToNeedWork = (use: Use): boolean => needsWork(use) && use.status !== "unknown";

/** The exact name where a group has only one, and otherwise its algorithm's. */
function nameOf(group: Group<Use>): string {
  const [first] = group;
  return group.every((use) => use.name === first.name) ? first.name : algorithmName(first.algorithm);
}

export function toTopRisk(group: Group<Use>): TopRisk {
  const [worst] = group;
  const score = highestScore(group);
  const lesser = score >= MEDIUM_FROM_SCORE ? "Medium" : "Low";
  const common = { ...countOf(group), severity: score >= PRIORITIES.medium.from ? "High" : lesser } as const;
  if (isLegacyHash(worst)) {
    const names = listed(distinct(group.map((use) => use.name)));
    const why = `With ${names}, two inputs with the same digest can be made without a quantum computer.`;
    return { ...common, name: "Legacy hash functions", why_it_matters: why };
  }
  const title = titleOf(worst, worst.algorithm === "ecdsa" ? algorithmName(worst.algorithm) : nameOf(group));
  if (stageOf(worst) === "margin" && isUnauthenticated(worst)) {
    const why =
      "This mode does not detect tampering. It is safe only where a MAC covers the ciphertext, which the scan cannot see.";
    return { ...common, name: title, why_it_matters: why };
  }
  // An admitted version is no judgement on whether the key exchange is post-quantum.
  const why = whyItMatters(worst.status === "unknown" ? { ...worst, version: undefined } : worst);
  const isClassicallyUnsafe = worst.status === "broken" && isClassicalPublicKey(worst);
  return {
    ...common,
    name: isClassicallyUnsafe ? `${title}, unsafe today` : title,
    why_it_matters: why,
  };
}

/** Broken uses of one algorithm differ in their cause, so they keep their own names. */
function topRiskKey(use: Use): string {
  if (isLegacyHash(use)) return "legacy hashes";
  const name = use.status === "quantum-vulnerable" ? algorithmName(use.algorithm) : use.name;
  return `${use.status} ${titleOf(use, name)}`;
}

export function topRiskGroups(uses: readonly Use[]): Group<Use>[] {
  return rankedGroups(uses.filter(needsWork), topRiskKey);
}

export function assessRisks(uses: readonly Use[], risks: RiskSummary, isCloud: boolean): Report["riskAssessment"] {
  const { totalRisks, criticalRisks, highRisks } = risks;
  const summary =
    totalRisks === 0
      ? "No counted finding is a risk."
      : `The findings make ${plural(totalRisks, "risk")}, one for each algorithm, purpose and ${isCloud ? "asset" : "file"}: ${formatCount(criticalRisks)} critical and ${formatCount(highRisks)} high.`;
  return { summary, top_risks: topRiskGroups(uses).slice(0, TOP_RISKS).map(toTopRisk) };
}

/** What is broken, quantum-vulnerable or quantum-weakened, most frequent first. */
export function legacyAlgorithmsOf(uses: readonly Use[]): LegacyAlgorithm[] {
  const legacy = uses.filter((use) => isKnownToNeedWork(use) && use.status !== "quantum-safe");
  return groupBy(legacy, (use) => use.name)
    .sort((a, b) => sumOf(b) - sumOf(a))
    .map((group) => ({ ...countOf(group), algorithm: group[0].name, evidence_examples: examplesOf(group) }));
}

function toReplacement(group: Group<Use>): RecommendedReplacement {
  const options = replacementsFor(group[0]);
  const plain = options.filter((option) => !option.hybrid);
  const hybrids = options.filter((option) => option.hybrid).map((option) => option.name);
  const isEitherJob = distinct(options.map((option) => option.purpose)).length > 1;
  return {
    ...countOf(group),
    legacy: titleOf(group[0], nameOf(group)),
    pqc_replacement: (plain.length > 0 ? plain : options).map((option) => `${option.name} (${option.standard})`),
    hybrid_option: hybrids.join(" or ") || null,
    rationale: isEitherJob
      ? "The scan could not tell whether these keys sign or protect secrets, and each job has its own replacement."
      : (options[0]?.rationale ?? ""),
  };
}

export function replacementsOf(uses: readonly Use[]): RecommendedReplacement[] {
  const replaceable = uses.filter((use) => isKnownToNeedWork(use) && replacementsFor(use).length > 0);
  const keyOf = (use: Use): string => `${titleOf(use, algorithmName(use.algorithm))} ${replacementsFor(use)[0]?.name}`;
  return rankedGroups(replaceable, keyOf).map(toReplacement);
}

/** The controls that this scan's findings call for. */
export function controlsFor(uses: readonly Use[]): string[] {
  const classical = uses.filter((use) => isClassicalPublicKey(use) || stageOf(use) === "recordable");
  const standards = classical.flatMap((use) => replacementsFor(use)).map((option) => option.crypto.algorithm);
  const ciphers = [...inStage(uses, "broken"), ...inStage(uses, "margin")].filter(
    (use) => categoryOf(use.algorithm) === "symmetric" && use.status !== "quantum-safe",
  );
  const applies: [string, boolean][] = [
    ["ML-KEM (FIPS 203)", standards.includes("ml-kem") || classical.some((use) => use.kind === "protocol")],
    ["ML-DSA (FIPS 204)", standards.includes("ml-dsa")],
    ["AES-256 upgrade", ciphers.length > 0],
    ["Hybrid implementation", classical.length > 0],
    ["Agility framework", classical.length > 0],
  ];
  return applies.filter(([, isNeeded]) => isNeeded).map(([control]) => control);
}
