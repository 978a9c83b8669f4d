import path from "node:path";
import type { Node } from "web-tree-sitter";
import { categoryOf } from "~/catalog/algorithms";
import type { Finding, Place } from "~/contracts/finding";
import { contextOf } from "~/scanner/results/context";
import { isCipherSuite } from "../recipes/hybrid-transport/negotiated";
import { FUNCTIONS } from "../syntax/node-types";
import { callOf, functionName, statementOf, unitOf, words } from "../syntax/nodes";
import type { Workspace } from "../workspace";
import { withoutComments } from "./comments";
import { KEY_STANDARDS } from "./key-standards";
import { linesWhere, ownFiles } from "./search";
import { functionAround } from "./surroundings";

export type Half = "sign" | "verify" | "encrypt" | "decrypt";

export const OTHER_HALF: Record<Half, Half> = {
  sign: "verify",
  verify: "sign",
  encrypt: "decrypt",
  decrypt: "encrypt",
};

const CALLS: Record<Half, RegExp> = {
  sign: /((?<![a-z])sign|Sign|SIGN)(?!ature|al|ed|er|ing|[iI]n\b|[uU]p|[oO]ut|\w{0,30}([vV]erify|open|keypair|_to_))\w{0,40}\s*\(|([gG]enerate|[cC]reate)Signature\(|SignatureFormatter\(/,
  verify: /verif(y|ier)\w{0,40}\s*\(|sign_open\(|SignatureDeformatter\(/i,
  encrypt:
    /encrypt(?!ed|ion)\w{0,40}\s*\(|encrypt_mode|(_|\.|::)encrypt\s*[,)]|createCipher|mcrypt_generic\(|\bSeal\w{0,40}\(|\bWRAP_MODE|(?<!un)wrap_?key/i,
  decrypt:
    /decrypt(?!ed|ion)\w{0,40}\s*\(|decrypt_mode|(_|\.|::)decrypt\s*[,)]|createDecipher|(gcm|aead|box)\w{0,40}\.Open\w{0,40}\(|UNWRAP_MODE|unwrap_?key/i,
};
/** OpenSSL's older functions are all named `encrypt`, and their last argument says what they do. */
const TOLD_DIRECTION = /^(BF|DES|AES|CAST|RC2|IDEA|Camellia|SEED)_\w*(ecb|cbc|cfb)\w*_encrypt$/;
const DIRECTION_FLAGS = { encrypt: /^(1|[A-Z\d]+_ENCRYPT)$/, decrypt: /^(0|[A-Z\d]+_DECRYPT)$/ };
const DEFINITION = /^\s*(?:\w+ ){0,3}(?:def|func|fn|fun|function|public|private|protected|internal|static) [^=]*$/;
const MAX_LINE_LENGTH = 400;
/** A file's name that more files than this mention is a common word. */
const MAX_USERS = 12;

/** What a finding does, and how near the evidence is: its own call, its function, or only its file. */
export interface Direction {
  halves: Half[];
  seenIn: "call" | "function" | "file";
}

/** Code that may undo or check what a finding does. Nothing here proves that the two share a key. */
export interface Counterpart {
  /** Nearest first. */
  places: Place[];
  /**
   * `finding`: the same algorithm and settings, in the other direction. `settings`: the same, in a direction
   * that does not show. `name`: only a call's name says so.
   */
  evidence: "finding" | "settings" | "name";
  /** The function that it is in, if nothing outside tests mentions that. */
  unusedFunction?: string;
}

export const isHalf = (operation: string | undefined): operation is Half =>
  operation !== undefined && Object.hasOwn(CALLS, operation);

export const hasKeys = (algorithm: string | undefined): boolean =>
  ["public-key", "symmetric"].includes(categoryOf(algorithm) ?? "public-key");

/** Two parties each combine their key with the other's, so there is no direction. */
export const isAgreement = ({ algorithm = "", purpose }: Finding): boolean =>
  /^(dh|ecdh|x25519|x448|srp|spake2|mqv|ecmqv)$/.test(algorithm) ||
  (algorithm === "ec" && purpose === "key-establishment");

/** `encryptAesGcm(…)` says nothing of what a public key does, unlike `encryptAesKey(…)`. */
const withoutCipherCalls = (text: string): string =>
  text.replace(/\b\w+\(/g, (call) => (/aes|gcm|chacha/i.test(call) && !/rsa|ecies|key/i.test(call) ? "(" : call));

const codeOf = (workspace: Workspace, file: string): string =>
  workspace.memo(`code ${file}`, () => withoutComments(workspace.text(file) ?? ""));

/** The finding's call, for a sentence. */
export function callName(workspace: Workspace, finding: Finding): string {
  const call = callOf(workspace.nodeOf(finding));
  const written = /^(?:new )?([\w.:$]{1,80})\s*\(/.exec(finding.match)?.[1];
  // In `key().sign(…)` the first call is not the finding's.
  const name = written && (!call || written.endsWith(call.name) || call.name === "new") ? written : call?.name;
  return name && name !== "new" ? `\`${name}\`` : "this code";
}

export function enclosingFunction(workspace: Workspace, finding: Finding): string | undefined {
  const node = workspace.nodeOf(finding);
  const unit = node && unitOf(node);
  return unit && FUNCTIONS.has(unit.type) ? functionName(unit)?.text : undefined;
}

function possibleHalves(finding: Finding): Half[] {
  const { algorithm, purpose, operation, padding } = finding;
  if (operation === "sign" || operation === "verify") return ["sign", "verify"];
  if (!hasKeys(algorithm) || isAgreement(finding)) return [];
  if (purpose === "signature" || (algorithm === "ec" && purpose === "unknown")) return ["sign", "verify"];
  if (purpose === "mac" || purpose === "kdf") return [];
  const isOpen = purpose === "unknown" && categoryOf(algorithm) !== "symmetric" && !/oaep/i.test(padding ?? "");
  return isOpen ? ["sign", "verify", "encrypt", "decrypt"] : ["encrypt", "decrypt"];
}

/** The statement that makes a cipher or a signer, from the call on, and the lines that mention its variable. */
function linesOfObject(node: Node, around: string): string {
  const statement = statementOf(node);
  const start = node.startIndex - statement.startIndex;
  const name = /(\w{1,60}) ?:?= ?$/.exec(statement.text.slice(Math.max(0, start - 80), start))?.[1];
  const uses = name ? around.split("\n").filter((line) => line.split(/\W+/).includes(name)) : [];
  return [statement.text.slice(start, start + MAX_LINE_LENGTH), ...uses].join("\n");
}

/** Whether the scan found that several algorithms can reach the finding's call. */
export const isOneOfSeveral = (workspace: Workspace, { file, range, algorithm, purpose }: Finding): boolean =>
  workspace
    .findingsIn(file)
    .some(
      (other) =>
        range !== undefined &&
        other.range?.start === range.start &&
        other.range.end === range.end &&
        other.algorithm !== algorithm &&
        hasKeys(other.algorithm) &&
        (other.purpose === purpose || [other.purpose, purpose].includes("encryption")),
    );

/** A call that only picks the algorithm goes by its function, and failing that by its file. */
export function directionOf(workspace: Workspace, finding: Finding): Direction {
  return workspace.memo(`direction ${finding.fingerprint}`, (): Direction => {
    const { file, operation, match } = finding;
    const own = isHalf(operation) ? [operation] : [];
    if (own.length > 0 && categoryOf(finding.algorithm) !== "symmetric") return { halves: own, seenIn: "call" };
    const node = workspace.nodeOf(finding);
    const call = callOf(node);
    if (call && TOLD_DIRECTION.test(call.name)) {
      const flag = call.args.at(-1)?.text ?? "";
      const told = (["encrypt", "decrypt"] as const).filter((half) => DIRECTION_FLAGS[half].test(flag));
      return { halves: told.length > 0 ? told : ["encrypt", "decrypt"], seenIn: "call" };
    }
    const halvesIn = (text: string): Half[] => {
      const code = categoryOf(finding.algorithm) === "public-key" ? withoutCipherCalls(text) : text;
      return possibleHalves(finding).filter((half) => CALLS[half].test(code));
    };
    const inCall = halvesIn(match.split("(")[0] + "(");
    if (inCall.length > 0) return { halves: inCall, seenIn: "call" };
    const around = node ? withoutComments(functionAround(workspace, { file, node }).text) : "";
    const onObject = node && operation !== "keygen" ? halvesIn(linesOfObject(node, around)) : [];
    // `client_verify_new` need not verify. A stream cipher's function, though, has only its name to tell.
    const unit = categoryOf(finding.algorithm) === "symmetric" ? undefined : enclosingFunction(workspace, finding);
    const near = onObject.length > 0 ? onObject : halvesIn(unit ? around.replace(`${unit}(`, "(") : around);
    // A function may do both with two ciphers, and the scanner followed this one.
    if (own.length > 0 && near.length === 1 && near[0] === own[0]) return { halves: own, seenIn: "call" };
    if (near.length > 0) return { halves: near, seenIn: "function" };
    // A cipher that is set up here is used here. Only a key is loaded for the rest of its file.
    const far = operation === "load" ? halvesIn(codeOf(workspace, file)) : [];
    return { halves: far.length > 0 ? far : own, seenIn: "file" };
  });
}

const familyOf = (id = ""): string => (/^ec(dsa|dh|ies)?$/.test(id) ? "ec" : id);

function agree(first: Finding, second: Finding): boolean {
  // RSA's padding names a hash too, and an unnamed one is the library's choice.
  const settings = ({ mode, keySize, components, purpose, defaulted = [] }: Finding): unknown[] => [
    mode,
    !defaulted.includes("keySize") && keySize,
    purpose === "signature" && components?.[0],
    purpose !== "unknown" && purpose,
  ];
  const own = settings(first);
  return settings(second).every((value, index) => !value || !own[index] || value === own[index]);
}

const servesStandard = (workspace: Workspace, { library, pattern: rule }: Finding): boolean =>
  workspace.memo(`serves ${library} ${rule}`, () =>
    KEY_STANDARDS.some(({ pattern }) => pattern.test(`${library} ${rule}`)),
  );

/** Nearest first. A finding that serves a standard belongs to that standard's peers. */
function peersOf(workspace: Workspace, finding: Finding): Finding[] {
  const distance = ({ file, language }: Finding): number =>
    file === finding.file ? 0 : language === finding.language ? 1 : 2;

  // A call that only loads a key has no settings, so its file's other calls speak for it.
  const isOutvoted = (peer: Finding): boolean =>
    !isHalf(peer.operation) &&
    !peer.mode &&
    !peer.padding &&
    !peer.components &&
    workspace.findingsIn(peer.file).some((other) => other.algorithm === peer.algorithm && !agree(finding, other));
  return workspace.findings
    .filter(
      (other) =>
        (finding.algorithm === "unknown"
          ? hasKeys(other.algorithm)
          : [familyOf(finding.algorithm), "unknown"].includes(familyOf(other.algorithm))) &&
        !other.certificate &&
        !other.key &&
        !isCipherSuite(other) &&
        (other.context === finding.context || other.context === "source") &&
        agree(finding, other) &&
        !servesStandard(workspace, other) &&
        !isOutvoted(other),
    )
    .sort((a, b) => distance(a) - distance(b));
}

/** The first call that is named for `half`, outside the functions whose cryptography is known and calls of those. */
function namedCall(workspace: Workspace, file: string, half: Half): number | undefined {
  return workspace.memo(`named call ${half} ${file}`, () => {
    const known = workspace
      .findingsIn(file)
      .filter(({ algorithm, operation, mode }) => algorithm !== "unknown" && (isHalf(operation) || mode))
      .flatMap((other) => workspace.nodeOf(other) ?? [])
      .map(unitOf);
    const isC = /^c(pp)?$/.test(workspace.language(file) ?? "");
    const calls = codeOf(workspace, file)
      .split("\n")
      .flatMap((whole, row) => {
        const text = whole.slice(0, MAX_LINE_LENGTH);
        const match = CALLS[half].exec(text);
        if (!match || /^\s*(import|from|use|using)\b|\brequire\(/.test(text)) return [];
        const before = text.slice(0, match.index);
        const [, lead = "", start = ""] = /^(.*?)(\w{0,40})$/.exec(before) ?? [];
        const isMethod = /(?<!this|self)(\.|->|::)$/.test(lead);
        const isDefinition = isC ? /^\w/.test(text) : DEFINITION.test(before) && !isMethod;
        return { row, name: start + match[0], isMethod, isDefinition };
      });
    const own = new Set(calls.filter(({ isDefinition }) => isDefinition).map(({ name }) => name));
    const call = calls.find(
      ({ row, name, isMethod, isDefinition }) =>
        !isDefinition &&
        (isMethod || !own.has(name)) &&
        !known.some(({ startPosition, endPosition }) => startPosition.row <= row && row <= endPosition.row),
    );
    return call && call.row + 1;
  });
}

/** Whether the finding's function is mentioned outside tests, apart from where it is defined. */
function isMentioned(workspace: Workspace, finding: Finding, name: string): boolean {
  const count = workspace
    .filesMentioning(name, finding.language)
    .filter((file) => file === finding.file || contextOf(file, undefined) !== "test")
    .flatMap((file) => codeOf(workspace, file).split(/[^\w$]+/))
    .filter((word) => word === name).length;
  return count > 1;
}

function unusedFunctionOf(workspace: Workspace, finding: Finding): string | undefined {
  const name = enclosingFunction(workspace, finding);
  const isEntry = !name || !/^\w+$/.test(name) || /^([mM]ain|__\w+__|constructor)$/.test(name);
  return isEntry || workspace.memo(`mentioned ${finding.file} ${name}`, () => isMentioned(workspace, finding, name))
    ? undefined
    : name;
}

/** For a call that only loads or sets up a key: the nearest in its file that uses one in the same direction. */
function operationBeside(workspace: Workspace, finding: Finding, half: Half): Finding {
  if (isHalf(finding.operation) || finding.mode) return finding;
  const [nearest = finding] = workspace
    .findingsIn(finding.file)
    .filter((other) => other.algorithm === finding.algorithm && other.operation === half && agree(finding, other))
    .sort((a, b) => Math.abs(a.line - finding.line) - Math.abs(b.line - finding.line));
  return nearest;
}

/** The code that undoes or checks `half` with the finding's algorithm and settings. */
export function counterpartOf(workspace: Workspace, start: Finding, own: Half): Counterpart | undefined {
  const [finding, half] = [operationBeside(workspace, start, own), OTHER_HALF[own]];
  const peers = peersOf(workspace, finding).filter((peer) => peer !== finding);
  const sureness = (peer: Finding): number => {
    const { halves, seenIn } = directionOf(workspace, peer);
    if (peer.algorithm === "unknown" || !halves.includes(half) || seenIn === "file") return 0;
    if (isOneOfSeveral(workspace, peer)) return 1;
    if (seenIn === "call" || peer.mode || peer.padding) return 2;
    return halves.every((other) => other === half || other === own) ? 1 : 0;
  };
  const best = Math.max(1, ...new Set(peers.map(sureness)));
  const places = peers.filter((peer) => sureness(peer) === best);
  const [nearest] = places;
  if (nearest) {
    const isIdle = !unusedFunctionOf(workspace, finding) && places.every((peer) => unusedFunctionOf(workspace, peer));
    return { places, evidence: "finding", unusedFunction: isIdle ? unusedFunctionOf(workspace, nearest) : undefined };
  }
  const isUnread = (peer: Finding): boolean =>
    !!(peer.mode ?? peer.padding) && directionOf(workspace, peer).halves.length === 0;
  const unread = peers.find(isUnread);
  if (unread) return { places: [unread], evidence: "settings" };
  const open = peers.find(({ operation }) => operation === half);
  if (open) return { places: [open], evidence: "name" };
  // A library's object may do both halves, and whoever is handed it need not import that library.
  const { name } = path.parse(finding.file);
  const users = workspace
    .filesMentioning(name, finding.language)
    .filter((file) => contextOf(file, undefined) !== "test");
  for (const file of [finding.file, ...peers.map((peer) => peer.file), ...(users.length <= MAX_USERS ? users : [])]) {
    const line = namedCall(workspace, file, half);
    if (line) return { places: [{ file, line }], evidence: "name" };
  }
  return undefined;
}

/**
 * Code that may be the other half although its settings or direction do not show it: any use of the algorithm
 * that is not seen to go the same way, or else a call of that name in a file that mentions the algorithm.
 */
export function possibleCounterpart(workspace: Workspace, finding: Finding, own: Half): Place | undefined {
  const half = OTHER_HALF[own];
  const isAlike = (other: Finding): boolean =>
    other.context === "source" &&
    !other.key &&
    !other.certificate &&
    !isCipherSuite(other) &&
    familyOf(other.algorithm) === familyOf(finding.algorithm);
  const alike = workspace.findings.filter(isAlike);
  const untold = alike.find(
    (other) =>
      other.file !== finding.file &&
      other.purpose !== "unknown" &&
      other.operation !== "keygen" &&
      other.operation !== "load" &&
      (!other.mode || !finding.mode || other.mode === finding.mode) &&
      possibleHalves(other).includes(half) &&
      !servesStandard(workspace, other) &&
      directionOf(workspace, other).halves.length === 0,
  );
  if (untold || !finding.algorithm) return untold;
  // A second signature beside one that the folder checks is most likely for an older version of that check.
  const [checked] = alike.flatMap((other) => {
    const isBeside =
      other.file === finding.file && other.line !== finding.line && other.operation === "sign" && own === "sign";
    const counterpart = isBeside ? counterpartOf(workspace, other, own) : undefined;
    return counterpart?.evidence === "finding" ? counterpart.places : [];
  });
  if (checked) return checked;
  // One of Java's objects can be set up for each half in turn.
  const [setUp] = linesWhere(workspace, finding.file, (text) => text.toLowerCase().includes(`.init${half}(`));
  if (setUp) return setUp;
  // The scan has read the files with findings. The others may use a library that it does not know.
  const read = new Set([finding.file, ...alike.map(({ file }) => file)]);
  const name = new RegExp(`\\b${finding.algorithm.replace(/\W/g, ".?")}\\b`);
  return workspace.memo(`unread ${half} ${finding.algorithm}`, () =>
    ownFiles(workspace)
      .filter((file) => !read.has(file) && new RegExp(half, "i").test(workspace.text(file) ?? ""))
      .filter((file) => name.test(words(codeOf(workspace, file))))
      .flatMap((file) => linesWhere(workspace, file, (text) => CALLS[half].test(text)))
      .at(0),
  );
}

/** The calls that sign, verify, encrypt or decrypt with the finding's kind of key, nearest first. */
export function usersOf(workspace: Workspace, finding: Finding): Finding[] {
  return peersOf(workspace, finding).filter((peer) => {
    const { halves, seenIn } = directionOf(workspace, peer);
    const isKey = peer.operation === "keygen" || peer.operation === "load";
    const isOpen = peer.algorithm === "unknown" && (finding.algorithm !== "unknown" || !isHalf(peer.operation));
    return peer !== finding && !isOpen && !isKey && halves.length > 0 && seenIn !== "file";
  });
}
