import path from "node:path";
import type { Finding } from "~/contracts/finding";
import type { Targets } from "~/contracts/refactor";
import { noteBuildLevels } from "~/refactor/keys/build-levels";
import { CodePatch, statementOf, Unsupported } from "~/refactor/keys/code-patch";
import { checkColumns } from "~/refactor/keys/columns";
import { type Placed, type Problem } from "~/refactor/keys/group";
import { removeLeftovers } from "~/refactor/keys/leftovers";
import { groupsIn, keyLanguages } from "~/refactor/keys/libraries";
import { checkMessageLimits } from "~/refactor/keys/messages";
import { type WholeKey, wholeKey } from "~/refactor/keys/whole-key";
import { checkStrayTypes, checkWrittenForms } from "~/refactor/keys/written-forms";
import { type Refusal, refuse, type Rewrite } from "~/refactor/recipe";
import type { Workspace } from "~/refactor/workspace";
import { isCipherSuite, isNegotiated } from "../hybrid-transport/negotiated";
import { noteOldNames } from "../signature/advice";
import { mendPemLabels } from "../signature/pem-labels";
import { clueOf, groupAt, isAt, refuseCall, refuseFor } from "../signature/plan";
import { problemOfExchanges, replaceOwnGenerators } from "./agreement";
import { type Dialect, familyOf, type KemSite, type Migration, PROBLEMS } from "./dialect";
import { DIALECTS } from "./languages";
import { checkLayout } from "./layout";
import { sealedSizeOf } from "./message-size";
import { type Kem, kemOf } from "./target";

type Part = Migration["group"];
type Key = WholeKey<Part>;

const MAX_QUOTED = 80;
const SECRET_BYTES: Record<string, number> = { "P-384": 48, "P-521": 66 };

const sitesOf = ({ parts }: Key): Placed<KemSite>[] => parts.flatMap(({ sites }) => [...sites]);

const groupsFor = (workspace: Workspace, ...languages: string[]): Part[] =>
  groupsIn<KemSite, Dialect>(workspace, DIALECTS, ...languages);

function problemOfRawKey(key: Key): Problem | undefined {
  const raw = sitesOf(key).filter(({ isRawPrivate }) => isRawPrivate);
  const [first] = raw;
  if (!first || raw.some(({ does }) => does === "store")) return undefined;
  return { ...first, text: "is made from bytes that no code here writes, and the new key needs bytes of its own kind" };
}

/** A stored key may also serve code in a library or language that has no table here. */
function strayUse(workspace: Workspace, key: Key, groups: Part[], family: string): Finding | undefined {
  const sites = sitesOf(key);
  const has = (job: KemSite["does"]): boolean => sites.some(({ does }) => does === job);
  if (has("produce") && has("consume") && has("generate") && !has("store") && !sites.some(({ stores }) => stores))
    return undefined;
  // A page may fetch the key from a server that names no file for it.
  const readable = groups.filter(({ problems }) => problems.every(({ text }) => text !== PROBLEMS.browser));
  return workspace.findings.find(
    (other) =>
      other.kind === "algorithm" &&
      other.purpose === "key-establishment" &&
      other.context === "source" &&
      !isNegotiated(other) &&
      !isCipherSuite(other) &&
      other.status !== "quantum-safe" &&
      familyOf(other.algorithm ?? "") === family &&
      !groupAt(other, readable),
  );
}

/** Code that reads the key's file for a token or for TLS leaves no flow of values to follow. */
function otherReader(workspace: Workspace, { storageNames, parts }: Key, signs: boolean): Finding | undefined {
  return workspace.findings.find(
    ({ file, purpose, context, status, algorithm }) =>
      !(
        signs &&
        algorithm === "rsa" &&
        parts.some(({ holders }) => holders.some(({ value }) => value.file === file))
      ) &&
      (purpose === "signature" || purpose === "transport") &&
      status !== "quantum-safe" &&
      context !== "test" &&
      storageNames.some((name) =>
        workspace
          .text(file)
          ?.split(/[^\w.-]+/)
          .includes(name),
      ),
  );
}

export function refusalOf(
  workspace: Workspace,
  key: Key,
  groups: Part[],
  kem: Kem,
  signs = false,
): Refusal | undefined {
  const sites = sitesOf(key);
  const families = [...new Set(sites.flatMap(({ family }) => family ?? []))];
  const exchangeProblem = problemOfExchanges(key.parts);
  // To this recipe, encryption is no other job.
  const own = key.problems.map((problem) => ({
    ...problem,
    text: problem.text.replace(
      /^also serves (encryption|key agreement)$/,
      (_, job: string) =>
        `is used for ${job} in \`${statementOf(problem.node).text.replace(/\s+/g, " ").slice(0, MAX_QUOTED)}\`, which cannot be rewritten`,
    ),
  }));
  const problems = [own, exchangeProblem ?? [], problemOfRawKey(key) ?? []].flat();
  if (problems.length > 0) return refuseFor(problems);
  if (!sites.some(({ does }) => does === "produce" || does === "consume"))
    return refuse("The key could not be followed to a call that encrypts, decrypts or agrees a secret.");
  if (families.length > 1)
    return refuse(`This code handles several kinds of key (${families.join(", ")}), so one cannot replace them all.`);
  const stray = strayUse(workspace, key, groups, families[0] ?? "rsa") ?? otherReader(workspace, key, signs);
  if (stray) {
    const { file, line } = stray;
    const reason = `The key may also be used in ${file}:${line}, which this recipe cannot rewrite.`;
    return refuse(reason, { file, line, note: "May use the same key" });
  }
  const lacking = key.parts.find(({ api }) => !api.support[0]?.targets.includes(kem.id));
  return (
    lacking && refuse(`The key is also used in ${lacking.api.language}, which lacks ${kem.name}. Choose ml-kem-768.`)
  );
}

function migrationsOf(key: Key, kem: Kem, findings: Finding[], signing?: Migration["signing"]): Migration[] {
  const secretBytes = Math.max(32, ...findings.map(({ curve = "" }) => SECRET_BYTES[curve] ?? 0));
  // RSA's ciphertexts and signatures had one size, so where a key made both, no written size is known to mean this one.
  const sealedBytes = signing ? undefined : sealedSizeOf(key.parts, kem.overheadBytes);
  return key.parts.map((group) => {
    const { program } = group;
    return { patch: signing?.patch ?? new CodePatch(program), program, group, kem, secretBytes, sealedBytes, signing };
  });
}

export function migrate(key: Key, kem: Kem, findings: Finding[], signing?: Migration["signing"]): Migration[] {
  return migrationsOf(key, kem, findings, signing).map((migration) => {
    const { group, patch } = migration;
    checkWrittenForms(group);
    checkLayout(migration);
    for (const site of group.sites) site.rewrite?.(migration);
    replaceOwnGenerators(migration);
    checkMessageLimits(patch, group, kem.overheadBytes);
    checkColumns(group, { output: kem.overheadBytes, encoded: kem.publicKeyBytes });
    mendPemLabels(migration);
    group.api.finish?.(migration);
    removeLeftovers(patch);
    checkStrayTypes(patch);
    noteOldNames(migration);
    noteBuildLevels(patch, [group.api.requirement]);
    return migration;
  });
}

export function adviceFor(workspace: Workspace, key: Key, kem: Kem, signs = false): Pick<Rewrite, "notes" | "rotate"> {
  const sites = sitesOf(key);
  const places = key.storageNames.map((name) => workspace.paths.find((file) => path.basename(file) === name) ?? name);
  const isStored =
    key.parts.some(({ isLoaded }) => isLoaded) ||
    sites.some(({ does, stores }) => stores ?? /load|store/.test(does ?? ""));
  const generation = key.parts[0]?.api.keyGeneration ?? "";
  const [kind, generator] = signs
    ? ["", generation.replace("pq_hpke", "pq_key_pair").replace("PqHpke", "PqKeyPair")]
    : [`${kem.name} `, generation];
  const growth = kem.overheadBytes.toLocaleString("en-US");
  const when = (condition: boolean, sentence: string): string[] => (condition ? [sentence] : []);
  return {
    notes: [
      sites.some(({ exchanges }) => exchanges)
        ? `The sender now sends a secret that is sealed with ${kem.name}, ${growth} bytes longer than the secret, in the place of its public key. The sender alone chooses that secret.`
        : `A ciphertext with ${kem.name} is ${growth} bytes longer than its message, and so shows the message's length.`,
      "Check the columns, headers, cookies and URLs that carry one.",
      ...when(
        key.parts.some(({ hasUnseenCallers }) => hasUnseenCallers),
        "Code outside this repository that passes keys in must pass the new kind.",
      ),
    ],
    rotate: [
      "Decrypt what is stored with the old code first, and encrypt it again with the new: the new code cannot read it.",
      ...when(
        isStored,
        `Generate a new ${kind}key pair${places.length > 0 ? ` for ${places.join(", ")}` : ""} with ${generator}.`,
      ),
      "Give the new public key to every sender.",
    ],
  };
}

/** Changes every site of the finding's key, or none. */
export function planMlKem(workspace: Workspace, finding: Finding, targets: Targets): Rewrite | Refusal {
  const start = groupAt(finding, groupsFor(workspace, finding.language));
  if (!start) return refuseCall(finding);
  const groups = groupsFor(workspace, finding.language, ...keyLanguages(workspace));
  const key = workspace.memo(start.sites, () => wholeKey(start, groups));
  const result = rewriteKey(workspace, finding, key, groups, kemOf(targets.kex));
  const isSealing = sitesOf(key).some(({ does }) => does === "produce" || does === "consume");
  return result.kind === "refusal" ? { ...result, isDecisive: isSealing } : result;
}

function rewriteKey(workspace: Workspace, finding: Finding, key: Key, groups: Part[], kem: Kem): Rewrite | Refusal {
  const refusal = refusalOf(workspace, key, groups, kem);
  if (refusal) return refusal;
  const sites = sitesOf(key);
  const open = workspace.findings.filter(({ status, kind }) => status !== "quantum-safe" && kind !== "library");
  const own = open.filter(
    (other) => other === finding || (familyOf(other.algorithm ?? "") && sites.some((site) => isAt(other, site))),
  );
  try {
    const patches = migrate(key, kem, own).map(({ patch }) => patch);
    const isDropped = (other: Finding): boolean => {
      const node = patches.some(({ files }) => files.includes(other.file)) && workspace.nodeOf(other);
      return !!node && patches.some((patch) => patch.drops(node));
    };
    const { notes = [], rotate } = adviceFor(workspace, key, kem);
    return {
      kind: "rewrite",
      edits: patches.flatMap((patch) => patch.edits()),
      imports: patches.flatMap(({ imports }) => imports),
      newFiles: patches.flatMap(({ newFiles }) => newFiles),
      covers: open.filter((other) => own.includes(other) || isDropped(other)),
      requirements: key.parts.map(({ api }) => api.requirement),
      notes: [...new Set([...notes, ...patches.flatMap((patch) => [...patch.notes])])],
      rotate,
      confirm: { reason: "What was encrypted to the old key will no longer decrypt.", clues: key.inferred.map(clueOf) },
    };
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    const file = key.parts.map(({ program }) => program.fileOf(error.node)).find(Boolean) ?? finding.file;
    return refuseFor([{ file, node: error.node, text: error.message }]);
  }
}
