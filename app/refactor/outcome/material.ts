import path from "node:path";
import { displayName } from "~/catalog/names";
import type { CertificateDetails, Finding, KeyDetails } from "~/contracts/finding";
import type { Task } from "../guides/tasks";
import type { Clue } from "../recipe";
import type { Workspace } from "../workspace";
import type { Judgement } from "./judgement";
import { ownFiles } from "./search";

const MIN_NAME_LENGTH = 6;
const NEXT_STEP: Record<KeyDetails["type"], string> = {
  public: "Only the holder of its private half can replace it.",
  private: "Anyone with this folder has it.",
  secret: "Anyone with this folder has it.",
  keystore: "It may hold private keys, or only certificates.",
};
const TASK_FOR: Record<KeyDetails["type"], Task> = {
  public: "public key",
  private: "private key",
  secret: "stored secret",
  keystore: "stored secret",
};

/** The first line of code, or of cryptographic settings, that names the finding's file. */
function mentionOf(workspace: Workspace, { file }: Finding): Clue | undefined {
  const name = path.basename(file);
  if (workspace.language(file) || name.length < MIN_NAME_LENGTH) return undefined;
  const users = workspace.memo("files that use keys", () => [
    ...new Set(workspace.findings.flatMap((use) => (use.key || use.certificate || use.dependency ? [] : use.file))),
    ...ownFiles(workspace),
  ]);
  return workspace.memo(`mention of ${name}`, () => {
    const names = (text: string): boolean => text.includes(name) && text.split(/[^\w.-]+/).includes(name);
    const user = users.find((other) => other !== file && names(workspace.text(other) ?? ""));
    return user ? { file: user, line: workspace.lines(user).findIndex(names) + 1, note: `Names ${name}` } : undefined;
  });
}

function judgeCertificate(
  name: string,
  hasKey: boolean,
  { issuer, subject, isRequest, isAuthority }: CertificateDetails,
): Omit<Judgement, "clues"> {
  const what = `This is the ${name} certificate${isRequest ? " request" : ""} of ${subject}, and a patch cannot convert it.`;
  if (issuer === subject && isAuthority && !hasKey) {
    const why = "It is an authority's root, and the scan found no private key in its folder.";
    const ask = "When it will have an ML-DSA root, to trust beside this one.";
    return {
      outcome: "dictated",
      reason: `${what} ${why} Only that authority can replace it.`,
      party: { name: subject, why, ask },
    };
  }
  if (!issuer || issuer === subject) {
    const signer = issuer ? "It is self-signed, so only" : "Only";
    return {
      outcome: "manual",
      task: "certificate",
      reason: `${what} ${signer} the holder of its private key can replace it.`,
    };
  }
  const party = {
    name: issuer,
    why: `It issued the certificate for ${subject}.`,
    ask: "When it can issue an ML-DSA certificate that your clients accept.",
  };
  return { outcome: "dictated", reason: `${what} ${issuer} issued it, and a new one needs an issuer too.`, party };
}

function judgeKey(name: string, { type, format, encrypted }: KeyDetails): Omit<Judgement, "clues"> {
  if (format === "DH parameters")
    return {
      outcome: "manual",
      task: "negotiated",
      reason: `These are the public parameters of a ${name} group, which has no post-quantum form.`,
    };
  const what = type === "keystore" ? "keystore" : `${type} key`;
  const next =
    encrypted && type !== "public"
      ? NEXT_STEP[type].replace("this folder", "this folder and its password")
      : NEXT_STEP[type];
  return {
    outcome: "manual",
    task: TASK_FOR[type],
    reason: `This is a stored ${what} (${/^unknown/i.test(name) ? "" : `${name}, `}${format}), and a patch cannot convert it. ${next}`,
  };
}

function judgeStrongName(name: string): Omit<Judgement, "clues"> {
  const why = "Strong names take only RSA keys.";
  return {
    outcome: "dictated",
    reason: `Going by its extension, this ${name} key gives .NET assemblies their strong name. ${why} Another key would change the assemblies' identity.`,
    party: { name: "The .NET runtime", why, ask: "Nothing: do not rely on a strong name for security." },
  };
}

function hasKeyBeside({ findings }: Workspace, { file }: Finding): boolean {
  return findings.some(
    (other) => other.key && other.key.type !== "public" && path.dirname(other.file) === path.dirname(file),
  );
}

const stemOf = (file: string): string =>
  file.replace(/\.(pub|pem|key|der)$/, "").replace(/[-_.]?(public|private|pub|priv)(?=[^/]*$)/i, "");

function privateKeyBeside({ findings }: Workspace, { file }: Finding): Finding | undefined {
  return findings.find(
    (other) => other.key?.type === "private" && other.file !== file && stemOf(other.file) === stemOf(file),
  );
}

/** A stored key or certificate, which only its holder can make anew. */
export function judgeMaterial(workspace: Workspace, finding: Finding): Judgement | undefined {
  const { certificate, key } = finding;
  const name = displayName(finding);
  const judgement = certificate
    ? judgeCertificate(name, hasKeyBeside(workspace, finding), certificate)
    : key && (/\.snk$/i.test(finding.file) ? judgeStrongName(name) : judgeKey(name, key));
  if (!judgement) return undefined;
  const twin = key?.type === "public" ? privateKeyBeside(workspace, finding) : undefined;
  const told = twin ? `${judgement.reason} Going by its name, that may be ${twin.file}.` : judgement.reason;
  const mention = mentionOf(workspace, finding);
  if (!mention) return { ...judgement, reason: told, clues: [] };
  const reason = `${told} A file of this name appears in ${mention.file}:${mention.line}.`;
  return { ...judgement, reason, clues: [mention] };
}
