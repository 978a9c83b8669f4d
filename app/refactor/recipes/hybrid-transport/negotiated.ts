import type { Finding } from "~/contracts/finding";

/** The rules, in settings and in code, that report a TLS group or an SSH algorithm. */
const GROUP_RULES = /\.(groups|ssh-algorithms)$|^tls\/(Curve|X25519)|^node-tls\/|\/SSL_\w*(groups|curves)/;

/** A protocol, or a key exchange that one offers. Peers agree on these each time, so a choice can be added safely. */
export function isNegotiated({ kind, purpose, pattern, components, padding }: Finding): boolean {
  if (kind === "protocol" || purpose === "transport") return true;
  // A cipher suite is built on a cipher, and a TLS group is not.
  return (
    purpose === "key-establishment" && !padding && GROUP_RULES.test(pattern) && (pattern.includes("ssh") || !components)
  );
}

/** A part of a TLS cipher suite that a list allows. */
export function isCipherSuite(finding: Finding): boolean {
  const { kind, match, pattern } = finding;
  const isSuite =
    /\b(TLS|SSL)_\w{1,30}_WITH_|\b(EC)?DHE?-(RSA|ECDSA|DSS)-/.test(match) || /\.(tls-|ssl-)?ciphers$/.test(pattern);
  return kind === "algorithm" && isSuite && !pattern.includes("ssh") && !isNegotiated(finding);
}
