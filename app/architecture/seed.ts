import { replacementsFor } from "~/catalog/advice";
import { type Category, categoryOf } from "~/catalog/algorithms";
import { algorithmName } from "~/catalog/names";
import { isHybrid, isPostQuantum } from "~/catalog/status";
import type {
  AgilitySlot,
  ArchitectureDocument,
  ArchitectureRisk,
  Control,
  Primitive,
  ProtocolMapping,
} from "~/contracts/architecture";
import type { Use } from "~/contracts/report-digest";
import { plural, STATUS_NAMES } from "~/contracts/wording";
import { topRiskGroups, toTopRisk } from "~/planning/assessment";
import { deadlinesOf } from "~/planning/deadlines";
import { distinct, groupBy, sumOf } from "~/planning/grouping";
import { isSigning } from "~/planning/rating";
import { adviceOn } from "~/planning/risks";
import { placeOf } from "~/contracts/cloud";
import { examplesOf, rankedGroups } from "~/planning/use-lists";
import { dayName } from "~/planning/wording";
import { protocolNamed, squeezed } from "./catalogs";
import type { LintContext } from "./lint";

interface SeedContext extends LintContext {
  scanId: number;
}

const CLASS_OF_CATEGORY: Partial<Record<Category, Primitive["class"]>> = {
  symmetric: "symmetric",
  mac: "symmetric",
  hash: "hash",
  kdf: "kdf",
  random: "rng",
};
const RISKS_SEEDED = 8;

const isPublicKey = (use: Use): boolean => categoryOf(use.algorithm) === "public-key";

function namesOf(uses: readonly Use[]): string[] {
  return distinct(uses.toSorted((a, b) => b.count - a.count).map((use) => use.name));
}

function evidenceOf(uses: readonly Use[], scanId: number): string {
  const [place] = examplesOf(uses);
  const count = sumOf(uses);
  return `${plural(count, "finding")} in scan #${scanId}, ${count > 1 ? "such as" : "at"} ${place && placeOf(place)}.`;
}

function classOf(use: Use): Primitive["class"] | undefined {
  const category = categoryOf(use.algorithm);
  if (category !== "public-key" && category !== "post-quantum") return category && CLASS_OF_CATEGORY[category];
  return isSigning(use) || use.purpose === "unknown" ? "signature" : "kem";
}

function primitivesOf({ uses, scanId }: SeedContext): Primitive[] {
  return rankedGroups(uses, (use) => `${use.algorithm} ${classOf(use)}`).flatMap((group) => {
    const kind = classOf(group[0]);
    if (!kind) return [];
    const name = algorithmName(group[0].algorithm);
    const statuses = distinct(group.map((use) => STATUS_NAMES[use.status])).join(", ");
    const isGuess = group.every((use) => isPublicKey(use) && use.purpose === "unknown" && !isSigning(use));
    const doubt = isGuess ? " The scan could not tell its purpose: check the class." : "";
    const variant = namesOf(group)
      .filter((other) => other !== name)
      .join(", ");
    return [{ class: kind, name, variant, rationale: `${statuses}. ${evidenceOf(group, scanId)}${doubt}` }];
  });
}

function protocolsOf({ uses, scanId }: SeedContext): ProtocolMapping[] {
  return groupBy(uses, (use) => use.protocol).flatMap((group) => {
    const { protocol } = group[0];
    if (!protocol) return [];
    const postQuantum = group.filter(isPostQuantum);
    const versions = namesOf(group.filter((use) => use.kind === "protocol" && use.version));
    const admitted = versions.length > 0 ? ` Lowest versions admitted: ${versions.join(", ")}.` : "";
    return [
      {
        protocol,
        classical: namesOf(group.filter(isPublicKey)),
        pqcCandidates: namesOf(postQuantum.filter((use) => use.kind !== "protocol")),
        hybrid: postQuantum.some(isHybrid),
        notes: evidenceOf(group, scanId) + admitted,
      },
    ];
  });
}

function slotName(use: Use): string {
  const exchange = use.purpose === "unknown" ? "keys of unknown purpose" : "key establishment";
  return `${algorithmName(use.algorithm)} ${isSigning(use) ? "signatures" : exchange}`;
}

/** The cutover is left empty: a date is a decision, which a scan cannot make. */
function slotsOf({ uses }: SeedContext): AgilitySlot[] {
  return rankedGroups(uses.filter(isPublicKey), slotName).map((group) => {
    const pure = replacementsFor(group[0]).filter((option) => !option.hybrid);
    const pqc = groupBy(pure, (option) => option.purpose).map(([best]) => best.name);
    return {
      slot: slotName(group[0]),
      classical: namesOf(group).join(", "),
      pqc: pqc.join(", "),
      mode: "hybrid",
      cutover: "",
    };
  });
}

function risksOf({ uses, scanId }: SeedContext): ArchitectureRisk[] {
  return topRiskGroups(uses)
    .slice(0, RISKS_SEEDED)
    .map((group) => {
      const { name, severity, why_it_matters: why } = toTopRisk(group);
      return {
        title: name,
        impact: ({ High: "high", Medium: "medium", Low: "low" } as const)[severity],
        scenario: `${why} ${evidenceOf(group, scanId)}`,
        mitigation: adviceOn(group[0]),
      };
    });
}

function controlsOf({ uses, policy, day, scanId }: SeedContext): Control[] {
  return [
    {
      framework: policy.name,
      citation: policy.sources.map((source) => source.title).join("; "),
      statement: policy.milestones.map(({ date, requirement }) => `${dayName(date)}: ${requirement}.`).join("\n"),
      evidence: `Scan #${scanId}: ${deadlinesOf(uses, policy, day, 0).summary}`,
    },
    {
      framework: "PCI DSS 4.0.1",
      citation: "12.3.3",
      statement:
        "Where card data is handled: keep an inventory of cryptography, with purpose and location, and review it every year.",
      evidence: `The CBOM of scan #${scanId} covers this repository's code and configuration.`,
    },
  ];
}

/** The rows that are there stay as they are. */
function extended<Row>(rows: Row[], found: Row[], keyOf: (row: Row) => string): Row[] {
  const present = new Set(rows.map((row) => squeezed(keyOf(row))));
  return [...rows, ...found.filter((row) => !present.has(squeezed(keyOf(row))))];
}

/** Adds what the scan found and the document lacks. Seeding again adds nothing. */
export function seedDocument(document: ArchitectureDocument, context: SeedContext): ArchitectureDocument {
  const { logical, protocolView, operational, compliance } = document;
  return {
    ...document,
    logical: {
      ...logical,
      primitives: extended(logical.primitives, primitivesOf(context), (row) => row.class + row.name),
    },
    protocolView: extended(protocolView, protocolsOf(context), (row) => protocolNamed(row.protocol) ?? row.protocol),
    operational: {
      agility: extended(operational.agility, slotsOf(context), (row) => row.slot),
      risk: extended(operational.risk, risksOf(context), (row) => row.title),
    },
    compliance: { controls: extended(compliance.controls, controlsOf(context), (row) => row.framework + row.citation) },
  };
}
