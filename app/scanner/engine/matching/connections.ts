// Several calls that set up one TLS or SSH connection.
import { judge } from "~/catalog/status";
import type { Observation } from "~/contracts/finding";
import type { Call, Expression } from "../facts/model";
import type { Resolver } from "../resolver/resolver";
import { branchAssumptions, compatible, type Provenance, type Value } from "../resolver/values";
import { isSamePlace } from "./later-calls";
import type { Harvest } from "./matcher";
import { siteKey } from "./observations";
import { areNeighbours, originsOf } from "./origins";

const MAX_BOUNDS_APART = 200;

/** A setter with a key, such as `setProperty`, may serve several connections. */
const isSetter = ({ form, name, args }: Call): boolean =>
  form === "assign" ||
  (args.length < 2 && /^(set|use|enable|with)|^(protocols|ciphers|cipherSuites|tlsVersions)$/i.test(name));
const isBareProtocol = ({ kind, version, maxVersion, components, curve }: Observation): boolean =>
  kind === "protocol" && !version && !maxVersion && !components && !curve;
const subjectOf = ({ callee }: Call): Expression | undefined => (callee.kind === "member" ? callee.object : undefined);
const armsOf = ({ branch }: Call): Provenance => ({ trace: [], given: branchAssumptions(branch) });

/** Several switches on one connection's options are one use. The one that says most, or else the first, stays. */
function absorbSwitch(resolver: Resolver, call: Call, others: Call[], { found, absorbed }: Harvest): void {
  const [own] = found.get(siteKey(call)) ?? [];
  const isOnObject = (value: Value): boolean => value.kind !== "symbol" || value.receiver !== undefined;
  const saysAsMuch = (other: Call): boolean => {
    const said = found.get(siteKey(other)) ?? [];
    if (absorbed.has(siteKey(other)) || said.some((use) => judge(use).status === "quantum-safe")) return false;
    const same = said.filter(({ algorithm }) => algorithm === own?.algorithm);
    return other.nameStart < call.nameStart ? same.length > 0 : !same.every(isBareProtocol);
  };
  // The same method called again opens another connection.
  const isRepeat = others.some(
    (other) =>
      other.name !== call.name &&
      areNeighbours(call, other) &&
      (isSamePlace(subjectOf(call), subjectOf(other)) || originsOf(resolver, call.callee).includes(other)) &&
      compatible(armsOf(call), armsOf(other)) &&
      saysAsMuch(other),
  );
  if (isRepeat && resolver.callee(call).every(isOnObject)) absorbed.add(siteKey(call));
}

/** `Builder.forServer(keys).protocols("TLSv1.3")` is one use, which starts where its chain does. */
function absorbChainStart(call: Call, others: Call[], { found, absorbed }: Harvest): void {
  const [own] = found.get(siteKey(call)) ?? [];
  const link = others.find((other) => other.start === call.start && other.end > call.end);
  const said = link && !absorbed.has(siteKey(link)) ? (found.get(siteKey(link)) ?? []) : [];
  if (!own || said.every(isBareProtocol) || said.some(({ algorithm }) => algorithm !== own.algorithm)) return;
  for (const use of said) use.line = own.line;
  absorbed.add(siteKey(call));
}

const isOnly = (bound: "version" | "maxVersion", uses: Observation[] = []): boolean =>
  uses.length === 1 && uses.every((use) => use[bound] && isBareProtocol({ ...use, [bound]: undefined }));
/** C passes the context first. */
const holderOf = (call: Call): Expression | undefined => subjectOf(call) ?? call.args[0]?.value;

/** A floor and a cap that are set side by side, on a context that is made elsewhere, are one range. */
function joinBounds(floor: Call, others: Call[], { found, absorbed }: Harvest): void {
  const cap = others.find(
    (other) =>
      /max/i.test(other.name) &&
      other.scope === floor.scope &&
      other.branch === floor.branch &&
      Math.abs(other.start - floor.start) < MAX_BOUNDS_APART &&
      !absorbed.has(siteKey(other)) &&
      isOnly("maxVersion", found.get(siteKey(other))) &&
      isSamePlace(holderOf(floor), holderOf(other)),
  );
  const [low] = found.get(siteKey(floor)) ?? [];
  const [high] = (cap && found.get(siteKey(cap))) || [];
  if (!cap || !low || !high || low.algorithm !== high.algorithm || absorbed.has(siteKey(floor))) return;
  const lines = { line: Math.min(low.line, high.line), endLine: Math.max(low.endLine, high.endLine) };
  found.set(siteKey(floor), [{ ...low, ...lines, maxVersion: high.maxVersion }]);
  absorbed.add(siteKey(cap));
}

/** Options add up, so a version that the next line switches off too is never the lowest. */
function absorbLowerFloor(call: Call, others: Call[], { found, absorbed }: Harvest): void {
  const floorOf = (site: Call): string => found.get(siteKey(site))?.[0]?.version ?? "";
  const raises = (other: Call): boolean =>
    other.name === call.name &&
    other.scope === call.scope &&
    other.branch === call.branch &&
    isOnly("version", found.get(siteKey(other))) &&
    isSamePlace(holderOf(call), holderOf(other)) &&
    Number(floorOf(other)).toFixed(1) === (Number(floorOf(call)) + 0.1).toFixed(1);
  if (others.some(raises)) absorbed.add(siteKey(call));
}

const SERVES = /^(ListenAnd)?ServeTLS$/;
/** The default context is often asked what the platform offers, and then dropped. */
const QUERY = /^\s*\.get(Default|Supported)(SSLParameters|CipherSuites)\(/;

/** Beside the `tls.Config` of its server, Go's `ListenAndServeTLS` only adds the certificate. */
function asCertificateLoad(call: Call, others: Call[], { found }: Harvest): void {
  const isConfigured = others.some(
    (other) => other.name === "Config" && other.end < call.start && areNeighbours(call, other),
  );
  if (!isConfigured || !/\bTLSConfig\b/.test(call.scope.file.text)) return;
  const load = { kind: "certificate", algorithm: "unknown", operation: "load", purpose: "unknown" } as const;
  found.set(siteKey(call), found.get(siteKey(call))?.map((use) => ({ ...use, ...load })) ?? []);
}

export function absorbRepeatedConnections(resolver: Resolver, calls: Call[], harvest: Harvest): void {
  const protocols = calls.filter((call) => harvest.found.get(siteKey(call))?.some(({ kind }) => kind === "protocol"));
  for (const call of protocols) {
    const own = harvest.found.get(siteKey(call));
    if (call.name.endsWith("_set_options") && isOnly("version", own)) absorbLowerFloor(call, protocols, harvest);
    if (/min/i.test(call.name) && isOnly("version", own)) joinBounds(call, protocols, harvest);
    if (!own?.every(isBareProtocol)) continue;
    if (QUERY.test(call.scope.file.text.slice(call.end, call.end + 80))) harvest.absorbed.add(siteKey(call));
    else if (SERVES.test(call.name) && own[0]?.pattern.includes("Server#")) asCertificateLoad(call, protocols, harvest);
    else if (isSetter(call)) absorbSwitch(resolver, call, protocols, harvest);
    else absorbChainStart(call, protocols, harvest);
  }
}
