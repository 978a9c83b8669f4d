import type { Node } from "web-tree-sitter";
import type { Finding } from "~/contracts/finding";
import { directionOf } from "~/refactor/outcome/halves";
import { mayServeOthers, protocolOf } from "~/refactor/outcome/keys";
import { referencesTo } from "~/refactor/syntax/functions";
import { functionName, keyOf, unitOf } from "~/refactor/syntax/nodes";
import type { Workspace } from "~/refactor/workspace";
import { isUnusedReader } from "./callers";
import { isCipher, isKeptForOldData, isNear, isOnlyMeasured, mayShareData, oldCipherOf } from "./ciphers";
import { sourcesOf } from "./key-source";
import { DIALECTS } from "./languages";
import { requireRealIv } from "./limits";
import { type CipherSite, decline, Declined, type Dialect, NO_DIRECTION, type Spot } from "./site";
import { requireWholeSources } from "./uses";

export interface Member extends CipherSite {
  finding: Finding;
  spot: Spot;
  dialect: Dialect;
}

/** The ciphers that may handle the same data as one finding. */
export interface CipherGroup {
  changing: Member[];
  /** Those that read envelopes already. */
  kept: Finding[];
  /** Writers that stay as they are. The patched readers still read them. */
  left: Finding[];
}

/** A cipher that may read the same data, in a language or a place that no dialect reads. */
export class Unread extends Error {
  constructor(readonly cipher: Finding) {
    super("The cipher is not read");
  }
}

const KEY_SETTING = /\b[A-Z][A-Z\d]*_[A-Z\d_]*(?:KEY|SECRET)\b/g;

export const dialectOf = ({ language }: Finding): Dialect | undefined =>
  DIALECTS.find(({ languages }) => languages.includes(language));

/** Marks what `read` declines as being about this cipher. */
export function about<Result>(cipher: Finding, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof Declined) error.cipher = cipher;
    throw error;
  }
}

function readSite(workspace: Workspace, finding: Finding): Member {
  const node = workspace.nodeOf(finding);
  const dialect = dialectOf(finding);
  if (!node || !dialect) throw new Unread(finding);
  const spot = { workspace, file: finding.file, node };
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
  return { ...site, finding, spot, dialect };
}

const settingsIn = (workspace: Workspace, { file }: Finding): string[] =>
  workspace.text(file)?.match(KEY_SETTING) ?? [];

/** OpenSSL's format for a password, which CryptoJS writes and reads where it is given no IV. */
function isSalted(workspace: Workspace, { file, match }: Finding): boolean {
  const text = workspace.text(file) ?? "";
  return (
    /Salted__|U2FsdGVkX1/.test(text) ||
    (/^[\w.]*\b(AES|\w*DES)\.(en|de)crypt\(/.test(match) &&
      /crypto-js|CryptoJS/.test(text) &&
      !/\biv\b|\bECB\b/i.test(text))
  );
}

/** Node's removed `createCipher` derived its own key and IV. Code keeps its reader for older data. */
const takesPassword = ({ match }: Finding): boolean => /^[\w.]*\bcreate(C|Dec)ipher\(/.test(match);

/** Whether two files show that their data is not the same: by the length of the key, or by the format that one serves. */
function isApart(workspace: Workspace, first: Finding, second: Finding): boolean {
  if (takesPassword(first) !== takesPassword(second)) return true;
  if (first.file === second.file) return false;
  const alike = (finding: Finding): Finding[] =>
    workspace.findingsIn(finding.file).filter((other) => isCipher(other) && mayShareData(finding, other));
  // The scan may have seen only one of the keys that reach a call, but a name such as aes-128-cbc settles it.
  const sizesOf = (finding: Finding): (number | undefined)[] =>
    alike(finding).map(({ keySize, language }) => (/script$/.test(language) ? keySize : undefined));
  const [sizes, otherSizes] = [sizesOf(first), sizesOf(second)];
  if (sizes.every((size) => size && otherSizes.every((other) => other && other !== size))) return true;
  const formatOf = (finding: Finding): string | undefined =>
    alike(finding)
      .map((other) => protocolOf(workspace, other))
      .find(Boolean);
  if (isSalted(workspace, first) !== isSalted(workspace, second)) return true;
  const sharesSetting = settingsIn(workspace, first).some((name) => settingsIn(workspace, second).includes(name));
  return !sharesSetting && formatOf(first) !== formatOf(second);
}

function onlyWrites(workspace: Workspace, finding: Finding): boolean {
  const { halves, seenIn } = directionOf(workspace, finding);
  const isOwnInverse = finding.algorithm === "rc4" || finding.mode === "ctr" || finding.mode === "ofb";
  const node = workspace.nodeOf(finding);
  // A function that is given its direction may read as well.
  const isOpen = !node || /decrypt/i.test(unitOf(node).text);
  return halves.join() === "encrypt" && seenIn !== "file" && !isOwnInverse && !isOpen;
}

const nameAround = ({ spot }: Member): string => functionName(unitOf(spot.node))?.text.toLowerCase() ?? "";

/** `encryptToken` and `decryptToken` in one file. */
const isMirror = (writer: Member, reader: Member): boolean =>
  writer === reader ||
  (writer.spot.file === reader.spot.file &&
    nameAround(writer).includes("enc") &&
    nameAround(writer).replace("enc", "dec") === nameAround(reader));

function sharesKey(workspace: Workspace, first: Member, second: Member): boolean {
  const [own = [], others = []] = [first, second].map(({ key, spot }) =>
    (key ? sourcesOf(workspace, [{ file: spot.file, node: key }]) : []).map((site) =>
      // A bare name is a parameter, and says nothing of another of that name.
      /^\w+$/.test(site.node.text) ? keyOf(site) : site.node.text,
    ),
  );
  return own.some((source) => others.includes(source));
}

/** Where each reader has a writer of its own, a further writer with a key of its own writes for someone else. */
function loneWriters(workspace: Workspace, members: Member[]): Member[] {
  const own = members.filter(({ finding }) => finding.context !== "test");
  const [writers, readers] = [own.filter(({ encrypts }) => encrypts), own.filter(({ decrypts }) => decrypts)];
  if (readers.length === 0 || !readers.every((reader) => writers.some((writer) => isMirror(writer, reader)))) return [];
  return writers.filter((writer) =>
    readers.every((reader) => !isMirror(writer, reader) && !sharesKey(workspace, writer, reader)),
  );
}

/** Beside a writer that is plainly the program's own, one that may be writing for another party stays. */
function doubtfulWriters(workspace: Workspace, members: Member[]): Member[] {
  const writers = members.filter(({ encrypts, finding }) => encrypts && finding.context !== "test");
  if (writers.length < 2) return [];
  const doubtful = writers.filter(({ decrypts, finding }) => !decrypts && mayServeOthers(workspace, finding));
  return doubtful.length < writers.length ? doubtful : [];
}

/**
 * Every reader that could get the finding's data must change, in any language. A writer may stay, since old data is still read.
 * Throws `Declined` or `Unread` for a cipher that must change and cannot.
 */
export function groupOf(workspace: Workspace, finding: Finding): CipherGroup {
  const isInReach = (other: Finding): boolean =>
    isNear(finding, other) || (other.context === "source" && finding.context === "source" && !!other.range);
  const peers = workspace.findings.filter(
    (other) =>
      isCipher(other) && mayShareData(finding, other) && isInReach(other) && !isApart(workspace, finding, other),
  );
  const kept = peers.filter((other) => isKeptForOldData(workspace, other));
  const [members, left]: [Member[], Finding[]] = [[], []];
  const obstacles: Error[] = [];
  for (const peer of peers.filter((other) => !kept.includes(other) && !isOnlyMeasured(workspace, other))) {
    try {
      members.push(about(peer, () => readSite(workspace, peer)));
    } catch (error) {
      if (!(error instanceof Declined || error instanceof Unread) || peer.file === finding.file) throw error;
      if (onlyWrites(workspace, peer)) left.push(peer);
      else if (!isUnusedReader(workspace, peer)) throw error;
      obstacles.push(error);
    }
  }
  // Without a reader of its own, the finding's data may well belong with the cipher that stays.
  const hasOwnReader = [...kept, ...members.flatMap((member) => (member.decrypts ? member.finding : []))].some(
    ({ file }) => file === finding.file,
  );
  if (obstacles[0] && !hasOwnReader) throw obstacles[0];
  const lone = kept.length > 0 ? [] : loneWriters(workspace, members);
  const selected = lone.find((member) => member.finding === finding);
  if (selected)
    decline(
      selected.spot,
      "has no reader here: the code that decrypts has a writer of its own, and shows no key in common",
    );
  const doubtful = doubtfulWriters(workspace, members);
  const foreign = doubtful.find((member) => member.finding === finding);
  if (foreign)
    decline(foreign.spot, "may be writing for another party, so it stays while the program's own ciphers change");
  const staying = [...new Set([...lone, ...doubtful])];
  return {
    changing: members.filter((member) => !staying.includes(member)),
    kept,
    left: [...left, ...staying.map((member) => member.finding)],
  };
}
