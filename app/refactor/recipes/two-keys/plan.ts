import type { Node } from "web-tree-sitter";
import type { Finding } from "~/contracts/finding";
import { CLASSICAL_TARGETS, type Targets } from "~/contracts/refactor";
import { CodePatch, Unsupported } from "~/refactor/keys/code-patch";
import { absorb, type Group, type Placed, type Problem } from "~/refactor/keys/group";
import { groupsIn, keyLanguages } from "~/refactor/keys/libraries";
import type { Site } from "~/refactor/keys/site";
import { type WholeKey, wholeKey } from "~/refactor/keys/whole-key";
import type { Recipe, Refusal, Rewrite } from "~/refactor/recipe";
import { familyOf, type Workspace } from "~/refactor/workspace";
import type { Dialect as KemDialect, KemSite } from "../ml-kem/dialect";
import { DIALECTS as KEM_DIALECTS } from "../ml-kem/languages";
import * as sealing from "../ml-kem/plan";
import { kemOf } from "../ml-kem/target";
import { adviceFor } from "../signature/advice";
import type { Dialect, SignatureSite } from "../signature/dialect";
import { DIALECTS } from "../signature/languages";
import * as signing from "../signature/plan";

type AnyGroup = Group<Site, unknown>;
type SealingPart = Group<KemSite, KemDialect>;
type SigningPart = Group<SignatureSite, Dialect>;
type Keys = { seals: WholeKey<SealingPart>; signs: WholeKey<SigningPart>; groups: SealingPart[] };

const LANGUAGES = ["python", "java", "javascript", "typescript"];

const sitesOf = <Kind extends Site>(parts: Group<Kind, unknown>[]): Placed<Kind>[] =>
  parts.flatMap(({ sites }) => [...sites]);
const isAmong = ({ node }: Placed<Site>, sites: Placed<Site>[]): boolean =>
  sites.some((other) => other.node.id === node.id);
const operates = ({ does }: Site): boolean => does === "produce" || does === "consume";

/** Here the other job is no problem. */
function tolerant<Part extends AnyGroup>(group: Part): Part {
  const isSideJob = ({ node, text }: Problem): boolean =>
    [...group.sites].some((site) => site.sideJob === text && site.node.id === node.id);
  return { ...group, problems: group.problems.filter((problem) => !isSideJob(problem)) };
}

/** The whole key of every group that has one of these sites. */
function keyWith<Part extends AnyGroup>(groups: Part[], sites: Placed<Site>[]): WholeKey<Part> | undefined {
  const [first, ...others] = groups.filter((group) => sitesOf([group]).some((site) => isAmong(site, sites)));
  if (!first) return undefined;
  const same = others.filter(({ api }) => api === first.api);
  const start = { ...first, sites: new Set(first.sites) };
  for (const other of same) absorb(start, other);
  return wholeKey(start, [start, ...groups.filter((group) => group !== first && !same.includes(group))]);
}

/** The key as each recipe sees it. Either view may reach sites that the other lacks, so each is widened by the other. */
function bothViews(workspace: Workspace, finding: Finding): Keys | undefined {
  const languages = [finding.language, ...keyLanguages(workspace)];
  const groups = groupsIn<KemSite, KemDialect>(workspace, KEM_DIALECTS, ...languages).map(tolerant);
  const others = groupsIn<SignatureSite, Dialect>(workspace, DIALECTS, ...languages).map(tolerant);
  const start = signing.groupAt<AnyGroup>(finding, [...groups, ...others]);
  let sites = sitesOf(start ? [start] : []);
  for (let known = -1; ;) {
    const [seals, signs] = [keyWith(groups, sites), keyWith(others, sites)];
    sites = [...sitesOf(seals?.parts ?? []), ...sitesOf(signs?.parts ?? [])];
    if (sites.length <= known) return seals && signs && { seals, signs, groups };
    known = sites.length;
  }
}

function rewriteBoth(
  workspace: Workspace,
  finding: Finding,
  targets: Targets,
  { seals, signs, groups }: Keys,
): Rewrite | Refusal {
  const kem = kemOf(targets.kex);
  const refusal =
    sealing.refusalOf(workspace, seals, groups, kem, true) ??
    (signs.problems.length > 0 && signing.refuseFor(signs.problems));
  const target = refusal || signing.targetFor(signs.parts, targets);
  if (target.kind === "refusal") return target;
  // Making, loading, storing and declaring the key are the encryption recipe's to change.
  const shared = sitesOf(seals.parts).filter(({ sideJob }) => !sideJob);
  const parts = signs.parts.map((part) => ({
    ...part,
    sites: new Set([...part.sites].filter((site) => !isAmong(site, shared))),
  }));
  const apart = sitesOf(parts).find((site) => site.isType ?? (site.does && !operates(site)));
  if (apart)
    return signing.refuseFor([{ ...apart, text: "is handled here in a way that only one of its two jobs allows" }]);
  const [first] = parts;
  if (!first) return signing.refuseCall(finding);
  const patch = new CodePatch(first.program);
  try {
    const signer = {
      patch,
      program: first.program,
      group: first,
      target,
      isHybrid: target.kind === "composite",
      mayGetOldKey: true,
    };
    const [sealer] = sealing.migrate(
      seals,
      { ...kem, publicKeyBytes: kem.publicKeyBytes + target.publicKeyBytes },
      [],
      signer,
    );
    const pairAt = (node: Node, member: string): string =>
      (sealer && sealer.group.api.pairAt?.(sealer, node, member)) ?? member;
    signing.migrate({ ...signs, parts }, target, { patch, pairAt });
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    return signing.refuseFor([{ file: first.program.fileOf(error.node), node: error.node, text: error.message }]);
  }
  const [forSealing, forSigning] = [
    sealing.adviceFor(workspace, seals, kem, true),
    adviceFor(workspace, signs, target, targets),
  ];
  const note = `The key both signed and encrypted, so it becomes two that are stored together: ${target.name}, then ${kem.name}. Only the helper reads that form.`;
  return {
    kind: "rewrite",
    edits: patch.edits(),
    imports: patch.imports,
    newFiles: patch.newFiles,
    covers: signing.coveredBy(workspace, [...seals.parts, ...signs.parts], [patch], finding),
    requirements: [
      ...signs.parts.flatMap(({ api }) => api.requirements(target)),
      ...seals.parts.map(({ api }) => api.requirement),
    ]
      .toSorted((one, other) => other.version.localeCompare(one.version, "en", { numeric: true }))
      .filter(({ name }, index, all) => all.findIndex((other) => other.name === name) === index),
    notes: [...new Set([note, ...(forSealing.notes ?? []), ...forSigning.notes, ...patch.notes])],
    rotate: [...(forSealing.rotate ?? []), ...forSigning.rotate.slice(-1)],
    confirm: {
      reason: "What was encrypted to the old key will no longer decrypt, and its signatures will no longer verify.",
      clues: [...seals.inferred, ...signs.inferred].map(signing.clueOf),
    },
  };
}

/** Where a recipe turns down an RSA key because it both signs and encrypts, the key becomes one for each job. */
export const orTwoKeys =
  (plan: (...args: Parameters<Recipe["rewrite"]>) => Rewrite | Refusal): typeof plan =>
  (workspace, finding, targets) => {
    const result = plan(workspace, finding, targets);
    const isCandidate =
      LANGUAGES.includes(finding.language) &&
      targets.library === "cyberseq-pqc" &&
      !CLASSICAL_TARGETS.includes(targets.kex.to) &&
      !CLASSICAL_TARGETS.includes(targets.signature.to);
    if (result.kind === "rewrite" || !isCandidate || !/also serves (signatures|encryption)/.test(result.reason))
      return result;
    const keys = bothViews(workspace, finding);
    const parts: AnyGroup[] = keys ? [...keys.seals.parts, ...keys.signs.parts] : [];
    const isAlike = parts.every(
      ({ program, sites, holders }) =>
        familyOf(finding.language).includes(program.language) &&
        [...sites].every(({ family = "rsa" }) => family === "rsa") &&
        // python-rsa has exceptions and results of its own.
        holders.every(({ role }) => role !== "rsa"),
    );
    if (!keys || !isAlike || ![keys.seals, keys.signs].every((key) => sitesOf<Site>(key.parts).some(operates)))
      return result;
    const both = rewriteBoth(workspace, finding, targets, keys);
    return both.kind === "rewrite"
      ? both
      : { ...result, reason: `${result.reason} It cannot become two keys either. ${both.reason}` };
  };
