import { displayName } from "~/catalog/names";
import type { Finding } from "~/contracts/finding";
import { type Refusal, refuse, type Rewrite } from "~/refactor/recipe";
import { callOf, clueAt, placeOf, type Site, unitOf } from "~/refactor/syntax/nodes";
import type { Workspace } from "~/refactor/workspace";
import { aesEnvelope } from "~/scanner/helpers/envelope";
import { adviceFor } from "./advice";
import { requireUsedReader } from "./callers";
import {
  guardsKeyFile,
  hasOwnFormat,
  isCipher,
  isKeptForOldData,
  isNear,
  isOnlyMeasured,
  makesKey,
  mayShareData,
  oldCipherOf,
} from "./ciphers";
import { about, dialectOf, groupOf, Unread } from "./group";
import { isHardCoded, sourcesOf } from "./key-source";
import { planLongerKey } from "./longer-key";
import { checkOutput, requireFreeToDiffer } from "./outputs";
import { type CipherSite, Declined, UNKNOWN_API } from "./site";
import { findingsBeside, type Widening, wideningsIn } from "./widening";

function planGroup(workspace: Workspace, finding: Finding): Rewrite | Refusal {
  if (isOnlyMeasured(workspace, finding))
    return refuse("This cipher only gives its block size or a key, and encrypts nothing.");
  const { changing: sites, kept, left } = groupOf(workspace, finding);
  const readers = [...kept, ...sites.filter(({ decrypts }) => decrypts).map((site) => site.finding)];
  const hasWriter =
    kept.length > 0 ||
    sites.some(({ encrypts, finding: { context } }) => encrypts && (context !== "test" || finding.context === "test"));
  if (readers.length === 0 || !hasWriter) {
    const missing = hasWriter ? "decrypts" : "encrypts";
    return refuse(`No code here ${missing} with ${displayName(finding)}, and both directions must change together.`);
  }

  const sourcesFor = (part: "key" | "iv"): Site[] =>
    sourcesOf(
      workspace,
      sites.flatMap((site): Site[] => (site[part] ? [{ file: site.finding.file, node: site[part] }] : [])),
    );
  const [old, keys] = [oldCipherOf(finding), sourcesFor("key")];
  const members = [...kept, ...sites.map((site) => site.finding)];
  const isOneLanguage = members.every((member) => isNear(finding, member));
  const widenings = old.algorithm === "aes" && isOneLanguage ? wideningsFor(workspace, members) : [];
  const related = widenings
    .flatMap(({ site, uses }) => [site, ...uses].flatMap((place) => findingsBeside(workspace, place)))
    .filter((other) => makesKey(other) && (other.keySize ?? 256) < 256);
  const covers = [...new Set([...sites.map((site) => site.finding), ...related])];

  const others = workspace.findings.filter(
    (other) => !covers.includes(other) && !kept.includes(other) && other.context !== "vendored",
  );
  const isUnsettled = (other: Finding): boolean =>
    other.purpose === "encryption" &&
    !makesKey(other) &&
    !other.mode &&
    [finding.algorithm, "unknown"].includes(other.algorithm);
  // A file that picks an algorithm for both directions reads its own data.
  const hasOwnWriter = ({ file }: Finding): boolean =>
    members.every((member) => member.file !== file) &&
    workspace.findingsIn(file).some((other) => isUnsettled(other) && other.operation === "encrypt");
  const unsettled = others.find(
    (other) => isUnsettled(other) && isNear(finding, other) && other.operation === "decrypt" && !hasOwnWriter(other),
  );
  if (unsettled) {
    const { file, line } = unsettled;
    return refuse(`The cipher at ${file}:${line} is chosen at run time, and may read the same data.`, {
      file,
      line,
      note: "May read the same data",
    });
  }
  const strangers = others.filter(
    (other) =>
      (isCipher(other) && mayShareData(finding, other)) || (isUnsettled(other) && other.algorithm === "unknown"),
  );
  const ivs = sourcesFor("iv");
  const mayBeCompared =
    old.ivBytes === 0 ||
    ivs.some(isHardCoded) ||
    sites.some(({ encrypts, iv }) => encrypts && iv && !/rand/i.test(unitOf(iv).text));
  const columns = sites.flatMap((site) => about(site.finding, () => checkOutput(workspace, site, mayBeCompared)));
  // What a writer that stays gives may be compared with what a patched one has stored.
  for (const other of mayBeCompared ? left : [])
    about(other, () => requireFreeToDiffer(workspace, { finding: other, decrypts: false }));
  if (kept.length === 0 && isOneLanguage) requireUsedReader(workspace, sites);
  return {
    kind: "rewrite",
    edits: [...sites.flatMap(({ edits }) => edits), ...widenings.map(({ edit }) => edit)],
    imports: sites.flatMap(({ imports = [] }) => imports),
    newFiles: helpersOf(sites),
    covers,
    requirements: [...new Set(sites.flatMap(({ dialect }) => dialect.requirements ?? []))],
    ...adviceFor({ finding, old, keys, ivs, widenings, readers, mayBeCompared, strangers, columns }),
  };
}

/** The old cipher is still set up with the same key, and no cipher outside this change may get the longer one. */
function wideningsFor(workspace: Workspace, members: Finding[]): Widening[] {
  const isOurs = (other: Finding): boolean =>
    members.includes(other) || !other.mode || other.pattern === aesEnvelope.pattern;
  const isAlone = workspace.findings.every(
    (other) => other.algorithm !== "aes" || other.context !== "source" || isOurs(other),
  );
  return wideningsIn(workspace, members[0]?.language ?? "").filter(({ uses, isStored }) => {
    const ciphers = uses.map((use) => findingsBeside(workspace, use));
    return (
      (isAlone || !isStored) &&
      ciphers.every((beside) => beside.every(isOurs) && beside.some((other) => members.includes(other)))
    );
  });
}

function helpersOf(sites: CipherSite[]): CipherSite["helper"][] {
  const files = sites.flatMap(({ helper, adapters = [] }) => [helper, ...adapters]);
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

function refusalFor({ site, message, cipher }: Declined, finding: Finding): Refusal {
  const subject =
    cipher && cipher !== finding
      ? `The cipher at ${cipher.file}:${cipher.line}, whose data could not be told apart from this one's,`
      : "The cipher";
  const [claim, ...advice] = message.split(". ");
  const call = message === UNKNOWN_API && callOf(site.node);
  if (call)
    advice.push(
      `It reads the usual calls of ${dialectOf(cipher ?? finding)?.uses}, and not this \`${call.path.slice(-60)}\``,
    );
  return refuse(
    `${[`${subject} ${claim} (${placeOf(site)})`, ...advice].join(". ")}.`,
    clueAt(site, "Stops the rewrite"),
  );
}

function planCipher(workspace: Workspace, finding: Finding): Rewrite | Refusal {
  if (!dialectOf(finding)) return refuse(`This recipe does not rewrite ${finding.language}.`);
  if (isKeptForOldData(workspace, finding)) {
    return refuse(
      "This only reads data from before the move to AES-256-GCM. Remove it once that data is re-encrypted.",
    );
  }
  try {
    return planGroup(workspace, finding);
  } catch (error) {
    if (error instanceof Declined) return refusalFor(error, finding);
    if (!(error instanceof Unread)) throw error;
    const { file, line } = error.cipher;
    return refuse(`The cipher at ${file}:${line} may read the same data, and this recipe cannot rewrite it.`, {
      file,
      line,
      note: "May read the same data",
    });
  }
}

export function planEnvelope(workspace: Workspace, finding: Finding): Rewrite | Refusal {
  if (finding.pattern === aesEnvelope.pattern) {
    return refuse(
      "This is already AES-256-GCM, and as strong as the keys that it is given. Check that they are 32 random bytes.",
    );
  }
  if (isCipher(finding)) return planCipher(workspace, finding);
  if (guardsKeyFile(finding))
    return refuse("This cipher guards a key file, whose format fixes the choices. Use AES-256 and a long password.");
  if (hasOwnFormat(finding)) return refuse("Fernet's format fixes its cipher, and this recipe does not replace it.");
  const longer = planLongerKey(workspace, finding);
  if (finding.mode || longer.kind === "rewrite") return longer;
  const fed = wideningsIn(workspace, finding.language)
    .filter(({ site }) => findingsBeside(workspace, site).includes(finding))
    .flatMap(({ uses }) => uses.flatMap((use) => findingsBeside(workspace, use)));
  const distance = ({ line }: Finding): number => Math.abs(line - finding.line);
  const nearby = workspace.findingsIn(finding.file).toSorted((first, second) => distance(first) - distance(second));
  const ciphers = [...fed, ...nearby].filter((other) => isCipher(other) && other.algorithm === finding.algorithm);
  const attempts = ciphers.map((cipher) => planCipher(workspace, cipher));
  const [near] = ciphers;
  const advice = near
    ? `If it serves the cipher at ${near.file}:${near.line}, select that to move it to AES-256-GCM. That leaves this key as it is, since old data needs it.`
    : "No cipher in this file that the recipe can change takes it.";
  return (
    attempts.find((attempt) => attempt.kind === "rewrite" && attempt.covers.includes(finding)) ??
    attempts.find(({ kind }) => kind === "refusal") ??
    refuse(`This is a key or a bare block cipher, with no mode of its own. ${advice}`)
  );
}
