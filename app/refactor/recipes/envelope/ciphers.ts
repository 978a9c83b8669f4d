import type { Finding } from "~/contracts/finding";
import { unitOf } from "~/refactor/syntax/nodes";
import { familyOf, type Workspace } from "~/refactor/workspace";
import type { OldCipher } from "./site";
import { holderOf } from "./uses";

const PADDED_MODES = ["cbc", "ecb"];
const STREAM_MODES = ["ctr", "cfb", "ofb"];
const WITHOUT_DATA: Record<string, RegExp | undefined> = {
  java: /^\.getBlockSize\(\)$/,
  csharp: /^\.(Key|IV|KeySize|BlockSize|Mode|Padding|Generate(Key|IV)|Dispose|Clear)$/,
};

export const makesKey = ({ operation }: Finding): boolean => operation === "keygen" || operation === "load";

/** Fernet authenticates, and no other cipher reads its tokens. */
export const hasOwnFormat = ({ pattern, match }: Finding): boolean =>
  /fernet/i.test(`${pattern} ${match.split("(")[0]}`);

/** The cipher that a library puts on a key file, which no code here reads itself. */
export const guardsKeyFile = ({ match }: Finding): boolean =>
  /^[^(]*(export(_?[kK]ey)?|generateKeyPair\w*|PEM_write\w*|(En|De)cryptPEMBlock|PbeParameters)\s*\(/.test(match);

/** A finding that sets up a whole unauthenticated cipher, as opposed to its key or its block function. */
export const isCipher = (finding: Finding): boolean =>
  finding.kind === "algorithm" &&
  !makesKey(finding) &&
  !hasOwnFormat(finding) &&
  !guardsKeyFile(finding) &&
  (finding.algorithm === "rc4" || [...PADDED_MODES, ...STREAM_MODES].includes(finding.mode ?? ""));

/** Whether one could read the other's output. */
export function mayShareData(first: Finding, second: Finding): boolean {
  return first.algorithm === second.algorithm && first.mode === second.mode;
}

export const isNear = (first: Finding, second: Finding): boolean =>
  familyOf(first.language).includes(second.language) &&
  (second.context === "vendored") === (first.context === "vendored");

export function isKeptForOldData(workspace: Workspace, finding: Finding): boolean {
  const node = workspace.nodeOf(finding);
  // In C# the cipher may be made in one method and wrapped in others.
  const text = workspace.text(finding.file) ?? "";
  const isWrapped =
    (text.includes("AesEnvelopeCalls.CreateSealer") && !/\.Create(En|De)cryptor\(/.test(text)) ||
    (finding.mode === "ecb" &&
      text.includes("AesEnvelopeEcb.Open") &&
      !/\.(Create(En|De)cryptor|EncryptEcb)\(/.test(text));
  return (
    isWrapped ||
    (node !== undefined && /aes_?envelope(\.|_open|_hold|Cipher\.over|(Calls|Ecb)\.Open)/i.test(unitOf(node).text))
  );
}

/** A cipher object that only gives its block size, or makes or holds a key. */
export function isOnlyMeasured(workspace: Workspace, finding: Finding): boolean {
  const harmless = WITHOUT_DATA[finding.language];
  const node = harmless && workspace.nodeOf(finding);
  const variable = node && holderOf({ workspace, file: finding.file, node });
  const reads = variable?.kind === "local" ? variable.reads : [];
  const names = reads.map(({ node: { parent, text } }) => parent?.text.slice(text.length) ?? "");
  return names.length > 0 && names.every((name) => harmless?.test(name));
}

export function oldCipherOf({ algorithm = "", mode, keySize }: Finding): OldCipher {
  const blockBytes = algorithm === "aes" ? 16 : 8;
  const paddingBytes = PADDED_MODES.includes(mode ?? "") ? blockBytes : 0;
  const ivBytes = algorithm === "rc4" || mode === "ecb" ? 0 : blockBytes;
  return { algorithm, mode, keySize, blockBytes, paddingBytes, ivBytes };
}
