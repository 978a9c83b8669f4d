import type { Node } from "web-tree-sitter";
import { displayName } from "~/catalog/names";
import type { Finding } from "~/contracts/finding";
import { type Refusal, refuse, type Rewrite } from "~/refactor/recipe";
import { referencesTo } from "~/refactor/syntax/functions";
import { callOf, clueAt, functionName, placeOf, type Site, unitOf } from "~/refactor/syntax/nodes";
import { familyOf, type Workspace } from "~/refactor/workspace";
import { aesEnvelope } from "~/scanner/helpers/envelope";
import { adviceFor } from "./advice";
import { isHardCoded, sourcesOf } from "./key-source";
import { DIALECTS } from "./languages";
import { requireRealIv } from "./limits";
import { planLongerKey } from "./longer-key";
import { checkOutput } from "./outputs";
import {
  type CipherSite,
  decline,
  Declined,
  type Dialect,
  NO_DIRECTION,
  type OldCipher,
  type Spot,
  UNKNOWN_API,
} from "./site";
import { holderOf, requireWholeSources } from "./uses";
import { findingsBeside, type Widening, wideningsIn } from "./widening";

const PADDED_MODES = ["cbc", "ecb"];
const STREAM_MODES = ["ctr", "cfb", "ofb"];

const makesKey = ({ operation }: Finding): boolean => operation === "keygen" || operation === "load";

/** Fernet authenticates, and no other cipher reads its tokens. */
const hasOwnFormat = ({ pattern, match }: Finding): boolean => /fernet/i.test(`${pattern} ${match.split("(")[0]}`);

/** The cipher that a library puts on a key file, which no code here reads itself. */
const guardsKeyFile = ({ match }: Finding): boolean =>
  /^[^(]*(export(_?[kK]ey)?|generateKeyPair\w*|PEM_write\w*|(En|De)cryptPEMBlock|PbeParameters)\s*\(/.test(match);

/** A finding that sets up a whole unauthenticated cipher, as opposed to its key or its block function. */
const isCipher = (finding: Finding): boolean =>
  finding.kind === "algorithm" &&
  !makesKey(finding) &&
  !hasOwnFormat(finding) &&
  !guardsKeyFile(finding) &&
  (finding.algorithm === "rc4" || [...PADDED_MODES, ...STREAM_MODES].includes(finding.mode ?? ""));

/** Which data goes where cannot be proved, so ciphers that could read each other's output change together. */
function mayShareData(first: Finding, second: Finding): boolean {
  return first.algorithm === second.algorithm && first.mode === second.mode;
}

const isNear = (first: Finding, second: Finding): boolean =>
  familyOf(first.language).includes(second.language) &&
  (second.context === "vendored") === (first.context === "vendored");

function isKeptForOldData(workspace: Workspace, finding: Finding): boolean {
  const node = workspace.nodeOf(finding);
  // In C# the cipher may be made in one method and wrapped in others.
  const isWrapped =
    /AesEnvelopeCalls\.CreateSealer/.test(workspace.text(finding.file) ?? "") &&
    !/\.Create(En|De)cryptor\(/.test(workspace.text(finding.file) ?? "");
  return (
    isWrapped ||
    (node !== undefined && /aes_?envelope(\.|_open|_hold|Cipher\.over|Calls\.Open)/i.test(unitOf(node).text))
  );
}

function isOnlyMeasured(workspace: Workspace, finding: Finding): boolean {
  const node = finding.language === "java" ? workspace.nodeOf(finding) : undefined;
  const variable = node && holderOf({ workspace, file: finding.file, node });
  const calls = variable?.kind === "local" ? variable.reads.map((read) => callOf(read.node.parent)?.name) : [];
  return calls.length > 0 && calls.every((name) => name === "getBlockSize");
}

function oldCipherOf({ algorithm = "", mode, keySize }: Finding): OldCipher {
  const blockBytes = algorithm === "aes" ? 16 : 8;
  const paddingBytes = PADDED_MODES.includes(mode ?? "") ? blockBytes : 0;
  const ivBytes = algorithm === "rc4" || mode === "ecb" ? 0 : blockBytes;
  return { algorithm, mode, keySize, blockBytes, paddingBytes, ivBytes };
}

/** Marks what `read` declines as being about this cipher. */
function about<Result>(cipher: Finding, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof Declined) error.cipher = cipher;
    throw error;
  }
}

function readSite(spot: Spot, finding: Finding, dialect: Dialect): CipherSite & { finding: Finding } {
  const isOneOfSeveral = spot.workspace
    .findingsIn(finding.file)
    .some(
      (other) =>
        other.kind === "algorithm" &&
        other.range?.start === finding.range?.start &&
        other.range?.end === finding.range?.end &&
        !mayShareData(finding, other),
    );
  if (isOneOfSeveral) decline(spot, "is one of several that are chosen at run time");
  const site = dialect.read(spot, oldCipherOf(finding));
  // A stream cipher decrypts by encrypting again, so only the name of the function, or of all its callers, tells which is meant.
  const isOwnInverse = finding.algorithm === "rc4" || finding.mode === "ctr" || finding.mode === "ofb";
  const isTelling = (node: Node): boolean =>
    (site.encrypts ? /enc|seal/i : /dec|open|unseal/i).test(functionName(unitOf(node))?.text ?? "");
  const isNamedSo = (): boolean => {
    if (isTelling(spot.node)) return true;
    const callers = referencesTo(spot.workspace, { ...spot, node: unitOf(spot.node) });
    return callers.length > 0 && callers.every(({ node, guessed }) => !guessed && isTelling(node));
  };
  if (isOwnInverse && (site.encrypts === site.decrypts || !isNamedSo())) decline(spot, NO_DIRECTION);
  if (site.decrypts) {
    requireRealIv(spot, oldCipherOf(finding));
    requireWholeSources(spot);
  }
  return { ...site, finding };
}

function planGroup(workspace: Workspace, finding: Finding, dialect: Dialect): Rewrite | Refusal {
  const group = workspace.findings.filter(
    (other) => isNear(finding, other) && isCipher(other) && mayShareData(finding, other),
  );
  const kept = group.filter((other) => isKeptForOldData(workspace, other));
  const changing = group.filter((other) => !kept.includes(other) && !isOnlyMeasured(workspace, other));
  if (isOnlyMeasured(workspace, finding)) return refuse("This cipher only gives its block size, and encrypts nothing.");
  const unread = changing.find((member) => !workspace.nodeOf(member));
  if (unread) return refuse(`The cipher at ${unread.file}:${unread.line} ${UNKNOWN_API}.`);
  const sites = changing.flatMap((member) => {
    const node = workspace.nodeOf(member);
    return node ? about(member, () => readSite({ workspace, file: member.file, node }, member, dialect)) : [];
  });
  const readers = [...kept, ...sites.filter(({ decrypts }) => decrypts).map((site) => site.finding)];
  const hasWriter =
    kept.length > 0 ||
    sites.some(({ encrypts, finding: { context } }) => encrypts && (context !== "test" || finding.context === "test"));
  if (readers.length === 0 || !hasWriter) {
    const missing = hasWriter ? "decrypts" : "encrypts";
    return refuse(
      `No ${finding.language} code here ${missing} with ${displayName(finding)}, and both directions must change together.`,
    );
  }

  const sourcesFor = (part: "key" | "iv"): Site[] =>
    sourcesOf(
      workspace,
      sites.flatMap((site): Site[] => (site[part] ? [{ file: site.finding.file, node: site[part] }] : [])),
    );
  const [old, keys] = [oldCipherOf(finding), sourcesFor("key")];
  const members = [...kept, ...sites.map((site) => site.finding)];
  const widenings = old.algorithm === "aes" ? wideningsFor(workspace, members) : [];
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
  const unsettled = others.find(
    (other) => isUnsettled(other) && isNear(finding, other) && other.operation === "decrypt",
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
  for (const site of sites) about(site.finding, () => checkOutput(workspace, site, mayBeCompared));
  return {
    kind: "rewrite",
    edits: [...sites.flatMap(({ edits }) => edits), ...widenings.map(({ edit }) => edit)],
    imports: sites.flatMap(({ imports = [] }) => imports),
    newFiles: helpersOf(sites),
    covers,
    requirements: dialect.requirements,
    ...adviceFor({ finding, old, keys, ivs, widenings, readers, mayBeCompared, strangers }),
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

function refusalFor({ site, message, cipher }: Declined, dialect: Dialect, finding: Finding): Refusal {
  const subject =
    cipher && cipher !== finding
      ? `The cipher at ${cipher.file}:${cipher.line}, whose data could not be told apart from this one's,`
      : "The cipher";
  const [claim, ...advice] = message.split(". ");
  const call = message === UNKNOWN_API && callOf(site.node);
  if (call) advice.push(`It reads the usual calls of ${dialect.uses}, and not this \`${call.path.slice(-60)}\``);
  return refuse(
    `${[`${subject} ${claim} (${placeOf(site)})`, ...advice].join(". ")}.`,
    clueAt(site, "Stops the rewrite"),
  );
}

function planCipher(workspace: Workspace, finding: Finding): Rewrite | Refusal {
  const dialect = DIALECTS.find(({ languages }) => languages.includes(finding.language));
  if (!dialect) return refuse(`This recipe does not rewrite ${finding.language}.`);
  if (isKeptForOldData(workspace, finding)) {
    return refuse(
      "This only reads data from before the move to AES-256-GCM. Remove it once that data is re-encrypted.",
    );
  }
  try {
    return planGroup(workspace, finding, dialect);
  } catch (error) {
    if (!(error instanceof Declined)) throw error;
    return refusalFor(error, dialect, finding);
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
