import type { Node } from "web-tree-sitter";
import type { Finding } from "~/contracts/finding";
import type { Targets } from "~/contracts/refactor";
import { noteBuildLevels } from "~/refactor/keys/build-levels";
import { CodePatch, Unsupported } from "~/refactor/keys/code-patch";
import { checkColumns } from "~/refactor/keys/columns";
import { type Group, type Problem } from "~/refactor/keys/group";
import { removeLeftovers } from "~/refactor/keys/leftovers";
import { groupsIn, keyLanguages } from "~/refactor/keys/libraries";
import { isTest, standardCallIn } from "~/refactor/keys/limits";
import { checkMessageLimits } from "~/refactor/keys/messages";
import { relianceOn } from "~/refactor/keys/repeats";
import { type WholeKey, wholeKey } from "~/refactor/keys/whole-key";
import { checkStrayTypes, checkWrittenForms } from "~/refactor/keys/written-forms";
import { type Clue, type Refusal, refuse, type Rewrite } from "~/refactor/recipe";
import type { Workspace } from "~/refactor/workspace";
import { adviceFor, noteOldNames } from "./advice";
import { type Dialect, type Editing, familyOf, type Migration, type SignatureSite } from "./dialect";
import { DIALECTS } from "./languages";
import { mendPemLabels } from "./pem-labels";
import { mendSizes } from "./sizes";
import { HYBRIDS, type Target, targetOf } from "./target";

type Part = Group<SignatureSite, Dialect>;

const lineOf = (node: Node): number => node.startPosition.row + 1;
export const clueOf = ({ file, node, text }: Problem): Clue => ({ file, line: lineOf(node), note: text });

export function refuseFor(problems: Problem[]): Refusal {
  const [first] = problems;
  const [claim, ...advice] = first?.text.split(/(?<=\w)\. (?=[A-Z])/) ?? [];
  const reason = [`The key ${claim} (${first?.file}:${first && lineOf(first.node)})`, ...advice].join(". ");
  const clues = problems.map((problem) => clueOf({ ...problem, text: `The key ${problem.text}` }));
  const call = standardCallIn(first?.text ?? "");
  const party = call && {
    name: `The peers of ${call}`,
    why: `${reason}.`,
    ask: "When they will accept post-quantum keys.",
  };
  return { ...refuse(`${reason}.`, ...clues), party: party || undefined };
}

export function refuseCall({ match, language, library = "this library" }: Finding): Refusal {
  const callee = /^(?:new )?([\w.:]{1,80})\s*\(/.exec(match)?.[1] ?? /^[^{(]{0,200}\.(\w{1,80})\s*\(/.exec(match)?.[1];
  if (callee?.endsWith(".getInstance") && language === "java")
    return refuse(`The algorithm that \`${callee}\` gets here is not one fixed name that a recipe can replace.`);
  const isLowLevel = /^(RSA|DSA|ECDSA|EC_KEY|PEM_\w+_(RSA|EC|DSA))/.test(callee ?? "") && library === "OpenSSL";
  const advice = isLowLevel ? " It works only with the old algorithm: move the code to EVP_PKEY first." : "";
  return refuse(`No recipe rewrites ${callee ? `\`${callee}\`` : "this use"} of ${library}.${advice}`);
}

const groupsFor = (workspace: Workspace, ...languages: string[]): Part[] =>
  groupsIn<SignatureSite, Dialect>(workspace, DIALECTS, ...languages);

export function isAt({ file, range, line }: Finding, site: { file: string; node: Node }): boolean {
  if (site.file !== file) return false;
  const { startIndex, endIndex } = site.node;
  return range ? range.start >= startIndex && range.end <= endIndex : line === lineOf(site.node);
}

/** The group with the innermost site around the finding. */
export function groupAt<Any extends Editing["group"]>(finding: Finding, groups: Any[]): Any | undefined {
  const matches = groups.flatMap((group) =>
    [...group.sites].flatMap((site) => (isAt(finding, site) ? { group, site } : [])),
  );
  return matches.sort((first, second) => first.site.node.text.length - second.site.node.text.length)[0]?.group;
}

/** A test may make a key of another kind, to see it turned away. That key stays. */
function withoutForeignTestKeys(key: WholeKey<Part>): WholeKey<Part> {
  const families = key.parts.flatMap(({ sites, program }) =>
    [...sites].flatMap(({ file, family }) => (!isTest(program, file) && family) || []),
  );
  for (const { sites, program } of families.length > 0 ? key.parts : []) {
    for (const site of sites)
      if (site.family && !families.includes(site.family) && isTest(program, site.file)) sites.delete(site);
  }
  return key;
}

/** The missing half may be in a library or language that has no table here. */
function strayHalf(
  workspace: Workspace,
  key: WholeKey<Part>,
  groups: Part[],
  family: string | undefined,
): Finding | undefined {
  const sites = key.parts.flatMap((part) => [...part.sites]);
  const missing = { sign: "produce", verify: "consume" } as const;
  return workspace.findings.find((other) => {
    const job = other.operation === "sign" || other.operation === "verify" ? missing[other.operation] : undefined;
    if (!job || other.context !== "source" || familyOf(other.algorithm ?? "") !== family) return false;
    return !sites.some(({ does }) => does === job) && !groupAt(other, groups);
  });
}

/** Signing a hash and signing the message give different signatures, so every site must do the same. */
function signedHashOf(key: WholeKey<Part>): string | undefined {
  const operations = key.parts.flatMap(({ sites }) =>
    [...sites].filter(({ does }) => does === "produce" || does === "consume"),
  );
  const hashed = operations.find(({ digest }) => digest === "only");
  if (!hashed) return undefined;
  const whole = operations.find(
    ({ digest, canHash, scheme }) => !digest && !(canHash && scheme && scheme === hashed.scheme),
  );
  if (whole)
    throw new Unsupported(
      whole.node,
      `signs a hash in ${hashed.file}:${lineOf(hashed.node)} and the whole message here`,
    );
  if (/^(sha1|md5)$/.test(hashed.scheme ?? ""))
    throw new Unsupported(
      hashed.node,
      "signs a broken hash, which a new signature would not mend. Move that hash to SHA-256 first",
    );
  return hashed.scheme ?? "hash";
}

/** A JSON Web Key, or a new signature in two integers, is read only by the code that one library's patch writes. */
function checkOneForm({ parts }: WholeKey<Part>): void {
  const sites = parts.flatMap((part) => [...part.sites]);
  const jwk = sites.find(({ isJwk }) => isJwk);
  if (jwk && parts.some(({ program }) => program.language !== "javascript"))
    throw new Unsupported(jwk.node, "is exchanged with another language as a JSON Web Key");
  const split = sites.find(({ keepsIntegers }) => keepsIntegers);
  if (split && sites.some(({ does, keepsIntegers }) => (does === "produce" || does === "consume") && !keepsIntegers))
    throw new Unsupported(
      split.node,
      "has its signatures handled as two integers here, and as bytes elsewhere. Use ecdsa.SignASN1 and VerifyASN1 first",
    );
}

/** The default library means each platform's own, so code that is written for another library stays with it. */
export function targetFor(parts: Part[], targets: Targets): Target | Refusal {
  const cells = parts.map(({ api }) => {
    const chosen = api.support.find(({ library }) => library === targets.library);
    return chosen ?? (targets.library === "cyberseq-pqc" ? api.support[0] : undefined);
  });
  const { to } = targets.signature;
  const lacking = parts.find((_, index) => !cells[index]?.targets.includes(to));
  if (!lacking)
    return targetOf(
      targets,
      cells.every((cell) => HYBRIDS.some((id) => cell?.targets.includes(id))),
    );
  const [site] = lacking.sites;
  const working = lacking.api.support.find((cell) => cell.targets.includes(to)) ?? lacking.api.support[0];
  const suggestion = `${working?.library} with ${working?.targets.includes(to) ? to : working?.targets[0]}`;
  return refuse(
    `The key's code in ${site?.file} cannot move to ${targets.library} with ${to}. It can move to ${suggestion}.`,
  );
}

/** RSA and EdDSA sign a message the same way each time, so code may check a signature by making it again. */
function checkNotCompared({ group, program }: Migration): void {
  for (const { does, node, follows = [] } of group.sites) {
    const made = follows.find(({ role, direction }) => role.startsWith("output") && direction === "forward");
    const place =
      does === "produce" &&
      made?.value &&
      !isTest(program, program.fileOf(node)) &&
      relianceOn(program, made.value, made.path);
    if (place)
      throw new Unsupported(
        place.value.node,
        `has a fresh signature ${place.use}, and no two of the new ones are equal`,
      );
  }
}

/** `beside` is given where the key also encrypts, and that half of the patch is made already. */
export function migrate(
  key: WholeKey<Part>,
  target: Target,
  beside?: Pick<Migration, "patch" | "pairAt">,
): CodePatch[] {
  const signedHash = signedHashOf(key);
  checkOneForm(key);
  return key.parts.map((group) => {
    const { program, sites, api } = group;
    const jobs = [...sites].map(({ does }) => does);
    const isUnsettled = [...sites].some((site) =>
      program.workspace.findingsIn(site.file).some((other) => other.algorithm === "unknown" && isAt(other, site)),
    );
    const mayGetOldKey =
      isUnsettled || group.hasUnseenCallers || !!group.isLoaded || jobs.includes("load") || !jobs.includes("generate");
    const patch = beside?.patch ?? new CodePatch(program);
    const migration: Migration = {
      patch,
      program,
      group,
      target,
      signedHash,
      mayGetOldKey,
      pairAt: beside?.pairAt,
      isHybrid: target.kind === "composite",
    };
    checkWrittenForms(group);
    checkNotCompared(migration);
    for (const site of sites) site.rewrite?.(migration);
    mendSizes(migration);
    checkMessageLimits(patch, group, target.signatureBytes);
    checkColumns(group, { output: target.signatureBytes, encoded: target.publicKeyBytes });
    mendPemLabels(migration);
    api.finish?.(migration);
    removeLeftovers(patch);
    checkStrayTypes(patch);
    noteOldNames(migration);
    // Java's own algorithms are named by strings, which any language level compiles.
    if (program.language !== "java" || patch.newFiles.length > 0) noteBuildLevels(patch, api.requirements(target));
    if (signedHash)
      patch.notes.add("The new algorithm signs the existing hash as its message. Other verifiers must hash first too.");
    return patch;
  });
}

export function coveredBy(
  workspace: Workspace,
  parts: Editing["group"][],
  patches: CodePatch[],
  finding: Finding,
): Finding[] {
  const sites = parts.flatMap((part) => [...part.sites]);
  return workspace.findings.filter((other) => {
    if (other === finding) return true;
    if (other.status === "quantum-safe" || other.kind === "library") return false;
    const isOwn =
      other.purpose !== "hash" && familyOf(other.algorithm ?? "") && sites.some((site) => isAt(other, site));
    const node = patches.some(({ files }) => files.includes(other.file)) && workspace.nodeOf(other);
    return isOwn || (node && patches.some((patch) => patch.drops(node)));
  });
}

/** Changes every site of the finding's key, or none. */
export function planSignature(workspace: Workspace, finding: Finding, targets: Targets): Rewrite | Refusal {
  const start = groupAt(finding, groupsFor(workspace, finding.language));
  if (!start) return refuseCall(finding);
  const groups = groupsFor(workspace, finding.language, ...keyLanguages(workspace));
  const key = workspace.memo(start.sites, () => withoutForeignTestKeys(wholeKey(start, groups)));
  const sites = key.parts.flatMap((part) => [...part.sites]);
  const families = [...new Set(sites.flatMap(({ family }) => family ?? []))];
  if (!groupAt(finding, key.parts) && key.problems.length === 0)
    return refuse("This test key is of another kind than the one that the code signs with.");
  if (key.problems.length > 0) return refuseFor(key.problems);
  if (families.includes("post-quantum"))
    return refuse("This code already uses a post-quantum signature. Replace the stored key.");
  if (families.length > 1)
    return refuse(`This code handles several kinds of key (${families.join(", ")}), so one cannot replace them all.`);
  if (families.length === 0 && !sites.some(({ scheme, isClassical }) => scheme ?? isClassical))
    return refuse("The code does not show which algorithm this key has.");
  const signs = sites.some(({ does }) => does === "produce" || does === "consume");
  if (!signs && !families[0]?.startsWith("ed"))
    return refuse("The key could not be followed to a call that signs or verifies.");
  const stray = strayHalf(workspace, key, groups, families[0]);
  if (stray) {
    const clue = { file: stray.file, line: stray.line, note: "The other half" };
    return refuse(`This recipe cannot rewrite ${stray.file}:${stray.line}, which may use the same key.`, clue);
  }
  const target = targetFor(key.parts, targets);
  if (target.kind === "refusal") return target;
  try {
    const patches = migrate(key, target);
    const { notes, rotate, confirm } = adviceFor(workspace, key, target, targets);
    return {
      kind: "rewrite",
      edits: patches.flatMap((patch) => patch.edits()),
      imports: patches.flatMap(({ imports }) => imports),
      newFiles: patches.flatMap(({ newFiles }) => newFiles),
      covers: coveredBy(workspace, key.parts, patches, finding),
      requirements: key.parts.flatMap(({ api }) => api.requirements(target)),
      notes: [...new Set([...notes, ...patches.flatMap((patch) => [...patch.notes])])],
      rotate,
      confirm: { reason: confirm, clues: key.inferred.map(clueOf) },
    };
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    const file = key.parts.map(({ program }) => program.fileOf(error.node)).find(Boolean) ?? finding.file;
    return refuseFor([{ file, node: error.node, text: error.message }]);
  }
}
