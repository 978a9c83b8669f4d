// A Java key store that only holds certificates. It neither signs nor encrypts, so it has no other half.
import type { Finding } from "~/contracts/finding";
import type { Workspace } from "../workspace";
import { withoutComments } from "./comments";
import type { Judgement } from "./judgement";

const HOLDS_KEYS = /\b(KeyManagerFactory|loadKeyMaterial|[gs]et(Key|Entry|KeyEntry)|PrivateKey|SecretKey)\b/;

export function judgeTrustStore(workspace: Workspace, { file, algorithm, match }: Finding): Judgement | undefined {
  if (algorithm !== "unknown" || !/\bKeyStore\.getInstance\b/.test(match)) return undefined;
  const code = withoutComments(workspace.text(file) ?? "");
  if (!/\bTrustManagerFactory\b/.test(code) || HOLDS_KEYS.test(code)) return undefined;
  const name = "The issuers of the trusted certificates";
  const why =
    "This key store seems to hold trusted certificates: its file uses `TrustManagerFactory`, and names no private key.";
  return {
    outcome: "dictated",
    reason: `${why} Their issuers choose the algorithms.`,
    clues: [],
    party: { name, why, ask: "When they will issue ML-DSA certificates." },
  };
}
