// What web servers, proxies and OpenSSL's own file say in ways that no other product does.
import { addDirective, descendants, type Directive, isNamed } from "../syntax/directive";
import { type Settings, valuesOf } from "../values";
import { readFilePair } from "./key-files";
import { withSize } from "./key-parameters";
import { decodeName, readNames } from "./lists";
import { holderFor } from "./nested-settings";
import { readSetting } from "./settings";
import { cappedAt, readVersionList, versionOf } from "./tls-versions";
import { LOADED_CERTIFICATE, type Reading, type Use } from "./use";

/** Undefined leaves the directive to the rules that all formats share. */
export type ProductRule = (settings: Settings, directive: Directive) => Use[] | undefined;

const OPENSSL_COMMAND = /^(\w+_)?ssl_conf_command$|^SSLOpenSSLConfCmd$/i;
const NGINX_HASH = /^(?:secure_link|set)_(md5|sha1|hmac_sha\d+)$/;
/** A file that has one of these reports what its listeners offer, so they are no findings of their own. */
export const DESCRIBES_LISTENER = /^(ssl_?protocols?|ssl_ecdh_curve)$/i;

const statesVersions = new WeakMap<Directive, boolean>();

/** A listener that the file gives no versions or groups for takes them from elsewhere, so TLS is all that is known. */
function openListener({ root }: Settings, directive: Directive): Use[] {
  if (!statesVersions.has(root))
    statesVersions.set(
      root,
      descendants(root).some(({ name }) => DESCRIBES_LISTENER.test(name)),
    );
  return statesVersions.get(root) ? [] : [{ algorithm: "tls", rule: "listener", at: [directive] }];
}

/** mod_md's `MDPrivateKeys RSA 3072 secp384r1`. */
function managedKeys(directive: Directive): Use[] {
  const names = directive.args
    .map(({ text }) => text)
    .join(" ")
    .replace(/ (?=\d)/g, "-");
  return readNames(names).map((key) => ({ ...key, operation: "keygen", rule: "key", at: [directive] }));
}

export const webServerRule: ProductRule = (settings, directive) => {
  const [first, ...rest] = directive.args;
  if (first && OPENSSL_COMMAND.test(directive.name)) {
    const setting = addDirective(holderFor(directive), { ...directive, text: first.text }, rest, directive.end);
    return readSetting(settings, setting, "openssltls");
  }
  // Their arguments hold a secret.
  const [hash] = decodeName(NGINX_HASH.exec(directive.name)?.[1] ?? "");
  if (hash) return [{ ...hash, rule: "algorithm", choice: directive.name, at: [directive] }];
  if (isNamed(directive, "MDPrivateKeys")) return managedKeys(directive);
  const listens = directive.name === "listen" && rest.some(({ text }) => text === "ssl" || text === "quic");
  if (listens || (isNamed(directive, "SSLEngine") && /^on$/i.test(first?.text ?? "")))
    return openListener(settings, directive);
  return undefined;
};

const HAPROXY_LINE = /^(bind|load|server|default-server|server-template|ssl-f-use|ssl-default-(bind|server)-options)$/;
const HAPROXY_OPTION = /^(ssl-(min|max)-ver|ciphers|ciphersuites|curves|ecdhe|(client-)?sigalgs)$/;

const NEWER_HAPROXY = "Current releases of HAProxy start at TLS 1.2 by default; ssl-min-ver settles it for any release";

/** `no-tlsv10` and `force-tlsv12`. Switching versions off leaves all the others on. */
function haproxySwitches(words: string[]): string {
  const forced = words.filter((word) => /^force-(ssl|tls)v\d+$/.test(word)).map((word) => word.slice(6));
  const removed = words.filter((word) => /^no-(ssl|tls)v\d+$/.test(word)).map((word) => word.slice(2));
  return (forced.length > 0 ? forced : removed).join(" ");
}

const HAPROXY_CONVERTER = /,(sha1)\b|,(digest|hmac|jwt_verify)\(\W?([\w-]+)/g;

/** Only a converter's name and algorithm are quoted, since its other argument is a key. */
function haproxyConverters(directive: Directive): Use[] {
  const text = directive.args.map((word) => word.text).join(" ");
  return [...text.matchAll(HAPROXY_CONVERTER)].flatMap(([, plain, converter, name = plain ?? ""]) =>
    decodeName(converter === "hmac" ? `hmac-${name}` : name).map((reading) => ({
      ...reading,
      rule: "algorithm",
      choice: converter ? `${converter}(${name})` : name,
      at: [directive],
    })),
  );
}

export const haproxyRule: ProductRule = (settings, directive) => {
  if (/^(http-|tcp-re|acl$)/.test(directive.name)) return haproxyConverters(directive);
  if (!HAPROXY_LINE.test(directive.name)) return undefined;
  const words = directive.args.map(({ text }) => text);
  const holder = holderFor(directive);
  for (const [index, word] of directive.args.entries()) {
    const value = directive.args[index + 1];
    const name = word.text === "ecdhe" ? "curves" : word.text;
    if (value && HAPROXY_OPTION.test(word.text)) addDirective(holder, { ...word, text: name }, [value]);
  }
  const at = [directive];
  const uses = holder.children.flatMap((option) => readSetting(settings, option, "haproxytls"));
  const switches = words.some((word) => word.endsWith("-ver")) ? [] : readVersionList(haproxySwitches(words), true);
  const mayBeRaised = ({ choice, algorithm, version = "" }: Reading): boolean =>
    !choice && directive.name.includes("bind") && (algorithm === "ssl" || version < "1.2");
  for (const reading of switches)
    uses.push({ ...reading, ...(mayBeRaised(reading) && { note: NEWER_HAPROXY }), rule: "protocols", at });
  if (words.some((word) => /^(crt|crt-list|ca-file)$/.test(word)))
    uses.push({ ...LOADED_CERTIFICATE, rule: "certificate", at });
  return uses;
};

/** Caddy's `protocols` takes a minimum and a maximum. */
export const caddyRule: ProductRule = (_settings, directive) => {
  const [lowest, highest] = directive.args.map(({ text }) => text);
  const at = [directive];
  if (directive.name === "key_type") return decodeName(lowest ?? "").map((key) => ({ ...key, rule: "algorithm", at }));
  if (directive.name === "tls")
    return readFilePair(directive.args.map(({ text }) => text)).map((file) => ({ ...file, rule: "certificate", at }));
  const minimum = directive.name === "protocols" ? versionOf(lowest ?? "", false) : undefined;
  if (minimum) return [{ ...cappedAt(minimum, versionOf(highest ?? "", false)), rule: "protocols", at }];
  return undefined;
};

/** A WireGuard interface or peer. Its key stays out of the finding. */
export const wireguardRule: ProductRule = (_settings, directive) =>
  /^(Private|Public)Key$/.test(directive.name)
    ? [
        {
          kind: "key",
          algorithm: "x25519",
          operation: "load",
          rule: "key",
          choice: `${directive.name} = …`,
          at: [directive],
        },
      ]
    : [];

/** Every version starts enabled, so naming one in `Protocol` switches none off. `MinProtocol` does. */
function opensslProtocols(settings: Settings, directive: Directive): Use[] | undefined {
  if (directive.parent?.children.some((sibling) => isNamed(sibling, "MinProtocol"))) return undefined;
  const values = valuesOf(settings, directive);
  if (!values.every(({ text }) => /\b(ssl|tls)v\d/i.test(text))) return undefined;
  return values.flatMap(({ text, trace }) =>
    readVersionList(`ALL,${text}`, true).map((reading) => ({ ...reading, rule: "protocols", at: [directive], trace })),
  );
}

/** `openssl req` makes an RSA key unless it is told otherwise, and `default_bits` is its size. */
export const opensslRule: ProductRule = (settings, directive) => {
  if (isNamed(directive, "Protocol")) return opensslProtocols(settings, directive);
  if (directive.name !== "default_bits") return undefined;
  return valuesOf(settings, directive).map(({ text, trace }) => ({
    ...withSize({ algorithm: "rsa" }, text),
    operation: "keygen",
    rule: "key-size",
    at: [directive],
    trace,
  }));
};
