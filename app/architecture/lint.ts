import { algorithmById } from "~/catalog/algorithms";
import { algorithmName } from "~/catalog/names";
import { isPostQuantum } from "~/catalog/status";
import type { ArchitectureDocument, Control, Diagnostic, ProtocolMapping, Tab } from "~/contracts/architecture";
import type { Use } from "~/contracts/report-digest";
import { placeOf } from "~/contracts/cloud";
import { plural } from "~/contracts/wording";
import { groupBy, sumOf } from "~/planning/grouping";
import type { Policy } from "~/planning/policies";
import { stageOf } from "~/planning/stages";
import { examplesOf } from "~/planning/use-lists";
import { protocolNamed, squeezed } from "./catalogs";
import { type Problem, slotProblems } from "./lint-slots";
import { recogniseAll } from "./recognise";

export interface LintContext {
  /** What the scan found. */
  uses: readonly Use[];
  policy: Policy;
  /** Today, as YYYY-MM-DD. */
  day: string;
}

const SEVERITY_ORDER = ["error", "warning", "info"];

function protocolProblems({ protocol, pqcCandidates }: ProtocolMapping): Problem[] {
  if (/^(ssl|d?tlsv?1[012])/.test(squeezed(protocol))) {
    return [
      ["protocol-too-old", "error", "cannot use a post-quantum key exchange", "Move to version 1.3 of TLS or DTLS."],
    ];
  }
  if (pqcCandidates.flatMap(recogniseAll).some(isPostQuantum)) return [];
  const suggestion = protocolNamed(protocol)
    ? "Use Apply Catalog to fill in the recommended ones."
    : "Add one, such as ML-KEM-768 or ML-DSA-65.";
  return [["no-pqc-candidate", "error", "has no post-quantum candidate", suggestion]];
}

function controlProblems({ evidence }: Control): Problem[] {
  if (!/^(tb[acd]|na|none|)$/.test(squeezed(evidence))) return [];
  return [
    [
      "control-without-evidence",
      "warning",
      "has no evidence",
      "Name the scan, test or record that shows whether it is met.",
    ],
  ];
}

function documentedAlgorithms({ logical, protocolView, operational }: ArchitectureDocument): Set<string | undefined> {
  const cells = [
    ...logical.primitives.flatMap(({ name, variant }) => [name, variant]),
    ...protocolView.flatMap(({ classical, pqcCandidates }) => [...classical, ...pqcCandidates]),
    ...operational.agility.flatMap(({ classical, pqc }) => [classical, pqc]),
  ];
  return new Set(cells.flatMap(recogniseAll).flatMap(({ algorithm, components = [] }) => [algorithm, ...components]));
}

function omissions(document: ArchitectureDocument, uses: readonly Use[]): Diagnostic[] {
  const algorithms = documentedAlgorithms(document);
  const protocols = document.protocolView.map(({ protocol }) => protocolNamed(protocol.replace(/1\.[012]/, "")));
  const omitted = uses.filter((use) => {
    const category = algorithmById(use.algorithm)?.category;
    if (category === "protocol") return !protocols.includes(use.protocol);
    return category !== undefined && !algorithms.has(use.algorithm);
  });
  return groupBy(omitted, (use) => use.algorithm).map((group) => {
    const [place] = examplesOf(group);
    const isProtocol = algorithmById(group[0].algorithm)?.category === "protocol";
    return {
      rule: "algorithm-omitted",
      severity: group.some((use) => stageOf(use) !== null) ? "warning" : "info",
      message: `The document omits ${algorithmName(group[0].algorithm)}, which the scan found (${plural(sumOf(group), "finding")}).`,
      suggestion: `Use Seed from CADI, or add it yourself. See ${place && placeOf(place)}.`,
      tab: isProtocol ? "protocol" : "logical",
    };
  });
}

function about(tab: Tab, kind: string, name: string, index: number, problems: Problem[]): Diagnostic[] {
  const subject = name.trim() ? `${kind} "${name.trim()}"` : `${kind} ${index + 1}`;
  return problems.map(([rule, severity, fault, suggestion]) => ({
    rule,
    severity,
    message: `${subject} ${fault}.`,
    suggestion,
    tab,
  }));
}

/** Worst first. */
export function lintDocument(document: ArchitectureDocument, { uses, policy, day }: LintContext): Diagnostic[] {
  const { protocolView, operational, compliance } = document;
  return [
    ...protocolView.flatMap((row, index) => about("protocol", "Protocol", row.protocol, index, protocolProblems(row))),
    ...operational.agility.flatMap((row, index) =>
      about("operational", "Slot", row.slot, index, slotProblems(row, policy, day)),
    ),
    ...compliance.controls.flatMap((row, index) =>
      about("compliance", "Control", `${row.framework} ${row.citation}`, index, controlProblems(row)),
    ),
    ...omissions(document, uses),
  ].sort((a, b) => SEVERITY_ORDER.indexOf(a.severity) - SEVERITY_ORDER.indexOf(b.severity));
}
