import { categoryOf } from "~/catalog/algorithms";
import { DECODERS } from "~/catalog/decoders/index";
import type { Crypto } from "~/contracts/finding";
import type { Directive } from "../syntax/directive";
import { isSettled, REPORTED_ELSEWHERE, type Settings, valuesOf } from "../values";
import { isPath, keyFileAt, readMaterialFile } from "./key-files";
import {
  readGroups,
  readJoseList,
  readKerberosTypes,
  readNames,
  readProposals,
  readSignatureSchemes,
  readSshList,
  readSuites,
} from "./lists";
import { readNamedAlgorithms } from "./named-algorithms";
import { ABOUT_TLS, type SettingKind, settingNameOf, squeeze } from "./setting-names";
import { cappedAt, readVersionList, versionOf } from "./tls-versions";
import { LOADED_CERTIFICATE, type Reading, type Use } from "./use";
import {
  fromNssSuites,
  readKeySizes,
  readPeerAuthentication,
  readProfile,
  readSuiteSwitch,
  readVersionSwitch,
} from "./vendor-settings";

/** True where a bare `1.2` can only be a TLS version: `tls.minVersion`, but not `openssl_version` or `tls_chart_version`. */
function isTlsVersionName(path: string): boolean {
  const ending =
    /(ssl|tls)(options|config|params|settings|policy|default)*(min|max|minimum|maximum|enabled|supported)?(protocols?|versions?)+(min|max|enforced)?$|(min|max|minimum)tls$/;
  const found = ending.exec(path);
  return found !== null && ABOUT_TLS.test(path.slice(Math.max(found.index - 7, 0)));
}

function readBound(text: string, path: string): Crypto | undefined {
  // OpenLDAP counts as the wire does: 3.1 is TLS 1.0.
  const minor = path.endsWith("tlsprotocolmin") ? /^3\.([1-4])$/.exec(text)?.[1] : undefined;
  return versionOf(minor ? `1.${Number(minor) - 1}` : text, isTlsVersionName(path));
}

/** The setting for the other end of the range: its name differs only in `min` and `max`. */
function otherBound({ name, parent }: Directive): Directive | undefined {
  const wanted = squeeze(name).replace(/min(?!.*(min|max))|max(?!.*(min|max))/, (word) =>
    word === "min" ? "max" : "min",
  );
  return wanted === squeeze(name) ? undefined : parent?.children.find((sibling) => squeeze(sibling.name) === wanted);
}

/** Envoy's and Istio's `TLS_AUTO` leaves the version to the release. */
const isOpenVersion = (text: string): boolean => !isSettled(text) || text === "TLS_AUTO";

/** A minimum gives one finding, which carries the maximum. A maximum is a finding only when it stands alone. */
function readRange(settings: Settings, directive: Directive, kind: SettingKind, path: string): Use[] {
  const other = otherBound(directive);
  const otherVersion =
    other &&
    valuesOf(settings, other)
      .map(({ text }) => readBound(text, path))
      .find(Boolean);
  return valuesOf(settings, directive).flatMap(({ text, trace }): Use[] => {
    const bound = readBound(text, path);
    const use = { rule: kind, at: [directive], trace };
    if (!bound)
      return kind === "min-version" && isOpenVersion(text) && ABOUT_TLS.test(path)
        ? [{ ...use, algorithm: "tls" }]
        : [];
    if (kind === "max-version") return otherVersion ? [] : [{ ...use, ...cappedAt({ algorithm: "tls" }, bound) }];
    const at = other && otherVersion && other.start > directive.start ? [directive, other] : [directive];
    return [{ ...use, ...cappedAt(bound, otherVersion), at }];
  });
}

/** `ssl.protocol` and `tls_version` name one version, which in most products admits later ones too. */
function mayAdmitLater(text: string, path: string): boolean {
  return (
    !isSettled(text) ||
    (/(protocol|version|algorithm)$/.test(path) && !/^(apache|openssl)/.test(path) && /^[\w.]+$/.test(text))
  );
}

function readProtocols(text: string, path: string): Reading[] {
  if (/^ssh.*protocol$/.test(path)) return /\b1\b/.test(text) ? [{ algorithm: "ssh", version: "1" }] : [];
  const isTls = isTlsVersionName(path);
  const readings = readVersionList(text, isTls);
  if (readings.length === 0) return isTls && !isSettled(text) ? [{ algorithm: "tls" }] : [];
  return mayAdmitLater(text, path) ? readings.map(({ maxVersion: _cap, ...reading }) => reading) : readings;
}

function readPolicies(text: string, path: string): Reading[] {
  const policies = text.split(" ").filter((name) => /^[a-z][\w.-]+$/i.test(name));
  const readings = policies.flatMap((name) =>
    DECODERS["tls-policy"](name).filter(() => !/policyname$/.test(path) || /Policy/.test(name)),
  );
  return readings.length === 0 && !isSettled(text) && path.endsWith("sslpolicy") ? [{ algorithm: "tls" }] : readings;
}

/** AWS writes `SHA2-256` and `AES256-GCM-16`, and Azure `GCMAES256` and `PFS14`, for what strongSwan names otherwise. */
function readCloudProposals(text: string): Reading[] {
  return readProposals(
    text
      .replace(/\b(SHA2)-(?=\d)/gi, "$1_")
      .replace(/(AES\d+)-(GCM)-(\d+)/gi, "$1$2$3")
      .replace(/\bGCM(AES\d+)/gi, "$1gcm")
      .replace(/\b(DHGroup|PFS)2048\b/gi, "modp2048")
      .replace(/\bPFS(?=\d\d?\b)/gi, ""),
  );
}

/** The same word names TLS suites, SSH ciphers and a plain cipher such as OpenVPN's. */
function readCiphers(text: string, path: string): Reading[] {
  // OpenLDAP and others hand the same setting to whichever library they were built with.
  if (/[-+!]VERS-/.test(text)) return DECODERS["gnutls-priority"](text);
  const suites = readSuites(path.endsWith("nssciphersuite") ? fromNssSuites(text) : text);
  if (
    suites.some(({ components }) => components) ||
    (ABOUT_TLS.test(path) && !path.includes("srtp")) ||
    /[!+]/.test(text)
  )
    return suites;
  const names = text.includes("@") ? readSshList(text) : readNames(text);
  return names.filter(({ algorithm }) => categoryOf(algorithm) === "symmetric");
}

/** `SCRAM-SHA-256` is PBKDF2 and HMAC over that hash. Of a plain `method`, only a full cipher's name is certain. */
function readMechanisms(text: string, path: string): Reading[] {
  if (/(?<!auth)method$/.test(path) && !path.includes("hba"))
    return readNames(text).filter(({ mode, components }) => mode ?? components?.includes("poly1305"));
  return text.split(/[\s,]+/).flatMap((choice): Reading[] => {
    const [, scheme = "", hash = ""] =
      /^(scram|cram|digest|)-?(sha-?\d+|md5)(?:-plus)?$/i.exec(choice.toLowerCase()) ?? [];
    const components = DECODERS.hash(hash).flatMap(({ algorithm }) => algorithm ?? []);
    if (components.length === 0) return [];
    if (scheme === "scram") return [{ algorithm: "pbkdf2", components: ["hmac", ...components], choice }];
    return [scheme === "cram" ? { algorithm: "hmac", components, choice } : { algorithm: components[0], choice }];
  });
}

/** `mac` and `signature` have other meanings, so only a whole construction or a curve counts. */
function readFullName(text: string): Reading[] {
  return readNames(text).filter(
    ({ components, curve, algorithm }) => components ?? curve ?? categoryOf(algorithm) === "kdf",
  );
}

/** What follows `host` or `local` in PostgreSQL's `pg_hba.conf`: a database, a user, any address, and the method. */
const ACCESS_RULE = /^(?:\S+\s+){2,4}(md5|scram-sha-256)(?:\s+\w+=\S+)*$/;

const readRsaSize = (text: string): Reading[] =>
  /^(512|768|\d{4,5})$/.test(text) ? [{ algorithm: "rsa", keySize: Number(text) }] : [];

const READERS: Partial<Record<SettingKind, (text: string, path: string) => Reading[]>> = {
  protocols: readProtocols,
  ciphers: readCiphers,
  groups: readGroups,
  "signature-schemes": readSignatureSchemes,
  "ssh-algorithms": (text, path) => (/ssh|sftp|kex/.test(path) || /-/.test(text) ? readSshList(text) : []),
  // strongSwan's log levels are also called `ike` and `esp`.
  proposals: (text, path) => (/(ike|esp|ah)$/.test(path) && !/[a-z]/i.test(text) ? [] : readCloudProposals(text)),
  jose: readJoseList,
  kerberos: readKerberosTypes,
  mechanism: readMechanisms,
  "access-rule": (text) => readMechanisms(ACCESS_RULE.exec(text)?.[1] ?? "", ""),
  // OpenVPN's `auth` names the hash of an HMAC.
  "hmac-hash": (text) => DECODERS.hash(text).flatMap(({ algorithm }) => DECODERS.algorithm(`hmac-${algorithm}`)),
  "full-name": readFullName,
  "version-switch": readVersionSwitch,
  "suite-switch": readSuiteSwitch,
  profile: readProfile,
  "peer-authentication": readPeerAuthentication,
  "key-sizes": readKeySizes,
  "rsa-size": readRsaSize,
  "acme-key": (text) => [...readRsaSize(text), ...readNames(text)],
  "gnutls-priority": DECODERS["gnutls-priority"],
  "material-file": readMaterialFile,
  "key-path": (text, path) =>
    /^[^:]*\/.*\.(pem|key)$/.test(text) && !/s3|object/.test(path) ? readMaterialFile(text, path) : [],
  "tls-policy": readPolicies,
  "dh-size": (text) => (/^\d{3,5}$/.test(text) ? [{ algorithm: "dh", keySize: Number(text) }] : []),
  certificate: (text) => (isPath(text) ? [LOADED_CERTIFICATE] : []),
  "private-key": (text, path) => (isPath(text) ? [keyFileAt(path)] : []),
};

/** A JSON Web Key is one finding, as key material. */
function isPartOfWebKey({ name, parent }: Directive): boolean {
  const has = (pattern: RegExp): boolean => parent?.children.some((sibling) => pattern.test(sibling.name)) ?? false;
  return name === "alg" && has(/^kty$/) && has(/^(n|x|k|pub)$/);
}

/** A size or a curve is part of the finding for the key's type, where its block gives one. */
function hasKeyType({ name, parent }: Directive): boolean {
  const prefix = squeeze(name).replace(/rsa(key)?(size|bits|length)$|(ecdsa|ec|elliptic|key)?curve(name)?$/, "");
  const type = new RegExp(`^${prefix || "(\\w*(?=key))?"}(key|signature)?(algorithm|algo?|type|kty|spec)$`);
  return parent?.children.some((sibling) => type.test(squeeze(sibling.name))) ?? false;
}

/** What one setting enables, judged by its name and its value. */
export function readSetting(settings: Settings, directive: Directive, product: string): Use[] {
  const named = directive.args.length > 0 ? settingNameOf(directive, product) : undefined;
  if (!named || isPartOfWebKey(directive)) return [];
  const { kind, path } = named;
  if ((kind === "rsa-size" || /curve(name)?$/.test(path)) && hasKeyType(directive)) return [];
  // Beside a bucket, `key` is the name of an object.
  if (kind === "key-path" && directive.parent?.children.some(({ name }) => /^bucket$/i.test(name))) return [];
  const values = valuesOf(settings, directive);
  if (values.every(({ text }) => text === REPORTED_ELSEWHERE)) return [];
  if (kind === "min-version" || kind === "max-version") return readRange(settings, directive, kind, path);
  const trace = values.flatMap((value) => value.trace);
  const texts = values.map(({ text }) => text);
  // A variable can give one file several names, which are no list.
  const choices = kind === "material-file" ? texts : [texts.join(" ")];
  const readings = choices.map((text) => READERS[kind]?.(text, path) ?? []).find(({ length }) => length > 0) ?? [];
  if (readings.length === 0 && (kind === "algorithm" || kind === "jose"))
    return readNamedAlgorithms(settings, directive);
  const fileRule = readings[0]?.kind === "key" ? "private-key" : "certificate";
  const rule = kind === "material-file" || kind === "key-path" ? fileRule : kind === "full-name" ? "algorithm" : kind;
  const cap = kind === "protocols" ? capOfWholeList(settings, directive, path) : undefined;
  return readings.map((reading) => ({ ...reading, ...cap, rule, at: [directive], trace }));
}

/** In `protocols[0]=…` and `versions.1 = …`, each line holds one item, and the others decide the highest version. */
function capOfWholeList(settings: Settings, { name, parent }: Directive, path: string): Crypto | undefined {
  const stem = (text: string): string | undefined => /^(.*)(?:\[\d+\]|\.\d+)$/.exec(text)?.[1];
  if (!stem(name)) return undefined;
  const items = (parent?.children ?? []).filter((sibling) => stem(sibling.name) === stem(name));
  const texts = items.flatMap((item) => valuesOf(settings, item)).map(({ text }) => text);
  return { maxVersion: readProtocols(texts.join(" "), path).at(-1)?.maxVersion };
}

/** Whether a variable's definition gives findings of its own. A file's name or a size is reported where it is used. */
export function isReportedSetting(settings: Settings, directive: Directive): boolean {
  return readSetting(settings, directive, "").some(
    ({ operation, rule }) => operation !== "load" && rule !== "rsa-size",
  );
}
