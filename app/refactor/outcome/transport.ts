// Algorithms that peers agree on for each connection. The source shows what is offered, and never who needs it.
import { displayName } from "~/catalog/names";
import { topicsOf } from "~/catalog/topics";
import type { Finding } from "~/contracts/finding";
import { quoted } from "../flow/ends";
import { isCipherSuite, isNegotiated } from "../recipes/hybrid-transport/negotiated";
import type { Workspace } from "../workspace";
import type { Judgement } from "./judgement";

const DH_PARAMETERS = /dh_?param|dh_set_prime_bits|tmp_dh|dh_auto/i;
/** Names that only SSH gives to its algorithms. */
const SSH_NAMES = /@openssh\.com|\barcfour(128|256)\b|\bdiffie-hellman-group|\bhmac-sha2-(256|512)\b/;
const SSH_LIST = /^[\w.]*(KeyExchanges|Algorithms|Ciphers|MACs|kex)\b/;
const PEERS = "The source does not show which peers need it.";

function judgeSuite(finding: Finding): Judgement {
  const isExchange = finding.purpose === "key-establishment";
  const remedy = isExchange
    ? "No suite makes a key exchange post-quantum: that takes TLS 1.3 with a hybrid group."
    : "No patch removes a suite.";
  const danger =
    finding.algorithm === "rsa" && isExchange
      ? " Whoever gets the server's key can read the traffic that used it."
      : "";
  return {
    outcome: "manual",
    reason: `${/^[\w-]{1,50}$/.test(finding.match) ? quoted(finding.match) : "This"} names a TLS cipher suite with ${displayName(finding)}.${danger} ${remedy} ${PEERS}`,
    clues: [],
  };
}

/** An entry in a list of the ciphers, MACs or key types that an SSH client or server accepts. */
function isSshOffer(workspace: Workspace, finding: Finding): boolean {
  const { file, line, pattern } = finding;
  if (topicsOf(finding).includes("ssh") && /\.ssh-\w+$/.test(pattern)) return true;
  const text = workspace.lines(file)[line - 1]?.slice(0, 1000) ?? "";
  return (
    !finding.operation && (SSH_NAMES.test(text) || (/ssh/i.test(finding.library ?? "") && SSH_LIST.test(finding.match)))
  );
}

export function judgeTransport(workspace: Workspace, finding: Finding): Judgement | undefined {
  const { algorithm, match, file } = finding;
  const name = displayName(finding);
  if (isCipherSuite(finding)) return judgeSuite(finding);
  if (isNegotiated(finding)) {
    const reason =
      finding.maxVersion && !finding.version
        ? `This line allows no version above ${name} ${finding.maxVersion}, and only TLS 1.3 has a post-quantum key exchange. Check whether the limit is there for a peer that fails with newer versions.`
        : `${quoted(match)} names ${name}. If that lets a connection use it, taking it away cuts off any peer that has nothing newer, and the source does not show the peers.`;
    return { outcome: "needs-confirmation", reason, clues: [] };
  }
  if (isSshOffer(workspace, finding)) {
    const reason = `${quoted(match)} lists ${name} among SSH's algorithms, of which the two ends agree on one for each connection. ${PEERS}`;
    return { outcome: "manual", reason, clues: [], task: "ssh" };
  }
  if (algorithm === "dh" && DH_PARAMETERS.test(match) && /tls|SSL_CTX|ssl_|https/i.test(workspace.text(file) ?? "")) {
    const reason = `${quoted(match)} is about DH parameters, in a file that mentions TLS. They seem to serve its DHE cipher suites, which have no post-quantum form.`;
    return { outcome: "manual", reason, clues: [], task: "tls key exchange" };
  }
  return undefined;
}
