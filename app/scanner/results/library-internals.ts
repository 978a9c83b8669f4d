// A copied cryptographic library can do everything, and would bury the few things that the project asks of it.
import { judge } from "~/catalog/status";
import type { Finding } from "~/contracts/finding";

/** The folders of libraries that are copied whole, with the id of their rules. */
const COPY =
  /(?:^|\/)(?:lib)?(phpseclib|openssl|boringssl|libressl|mbedtls|wolfssl|sodium|cryptopp|botan|tomcrypt|nettle|gcrypt|cryptography|passlib|paramiko|node-forge|crypto-js|rustls|ring)[\d.-]*\//i;
const RULES_OF: Record<string, string> = {
  boringssl: "openssl",
  libressl: "openssl",
  sodium: "libsodium",
  gcrypt: "libgcrypt",
};
/** Rules for names that many libraries have. */
const SHARED_NAMES = ["spelled", "nettle", "carried"];
/** A folder with fewer may only be named for the library that it calls. */
const MIN_OWN_CALLS = 20;
const MAX_VALUES = 6;

/** The copy's folder, if this is a call of that same library. */
function copyCalling({ context, file, pattern }: Finding): string | undefined {
  const copy = context === "vendored" ? COPY.exec(file) : null;
  const name = copy?.[1]?.toLowerCase() ?? "";
  const isOwn = [RULES_OF[name] ?? name, ...SHARED_NAMES].some((id) => pattern.startsWith(`${id}/`));
  return copy && isOwn ? file.slice(0, copy.index) + name : undefined;
}

function groupsOf(findings: Finding[], keyOf: (finding: Finding) => string | undefined): Finding[][] {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) {
    const key = keyOf(finding);
    if (key && !groups.get(key)?.push(finding)) groups.set(key, [finding]);
  }
  return [...groups.values()];
}

const topOf = (path: string): string => path.split("/", 2).join("/");

/** The call, if its value comes from the copy's own tables and not from the project. A list of suites is all enabled. */
function sharedCall({ context, kind, purpose, file, range, trace }: Finding): string | undefined {
  if (context !== "vendored" || kind !== "algorithm" || purpose === "key-establishment" || !range) return undefined;
  return (trace ?? []).every((place) => topOf(place.file) === topOf(file))
    ? `${file} ${range.start} ${range.end}`
    : undefined;
}

/** `lead` starts the note, which ends with the algorithms. */
function asOne(first: Finding, all: Finding[], lead: string): Finding {
  const shared = <Name extends keyof Finding>(name: Name): Finding[Name] | undefined =>
    all.every((other) => other[name] === first[name]) ? first[name] : undefined;
  const { file, line, endLine, range, pattern, match, language, library, kind, context } = first;
  const { fingerprint, contentHash, suppression } = first;
  const names = new Set(all.flatMap(({ algorithm = "unknown", components = [] }) => [algorithm, ...components]));
  names.delete("unknown");
  const crypto = { algorithm: shared("algorithm") ?? "unknown", purpose: shared("purpose") ?? "unknown" };
  const verdict = judge(crypto);
  const operation = shared("operation");
  return {
    ...{ file, line, endLine, range, pattern, match, language, library, kind, context, fingerprint, contentHash },
    ...crypto,
    ...(verdict.status === "quantum-safe" ? judge({ algorithm: "unknown" }) : verdict),
    ...(operation && { operation }),
    ...(suppression && { suppression }),
    note: `${lead} ${[...names].sort().join(", ") || "algorithms that are not known"}.`,
  };
}

export function withoutLibraryInternals(findings: Finding[]): Finding[] {
  const copies = groupsOf(findings, copyCalling).filter(({ length }) => length >= MIN_OWN_CALLS);
  const replaced = new Map<Finding, Finding[]>();
  const merge = (group: Finding[], lead: string): void =>
    group.forEach((finding, index) => replaced.set(finding, index === 0 ? [asOne(finding, group, lead)] : []));
  for (const copy of copies)
    merge(copy, `Stands for ${copy.length} calls that a copied library makes to itself, across its files. They use`);
  const calls = groupsOf(findings, (finding) => (replaced.has(finding) ? undefined : sharedCall(finding)));
  for (const values of calls.filter(({ length }) => length > MAX_VALUES))
    merge(values, "Shared code of a copied library, whose callers choose among");
  return replaced.size === 0 ? findings : findings.flatMap((finding) => replaced.get(finding) ?? finding);
}
