import { mayEmbedSource } from "../files/embedded";
import { languageOf, unsupportedLanguageOf } from "../files/languages";
import type { ScriptHost } from "./syntax/script-hosts";

export type ConfigFormat =
  | ScriptHost
  | "nginx"
  | "apache"
  | "haproxy"
  | "caddy"
  | "ssh"
  | "ipsec"
  | "swanctl"
  | "openssl"
  | "openvpn"
  | "wireguard"
  | "php-settings"
  | "ruby-settings"
  | "properties"
  | "yaml"
  | "json"
  | "xml"
  | "terraform";

const TEMPLATE_SUFFIX =
  /(\.(j2|jinja2?|tpl|tmpl|tftpl|gotmpl|ctmpl|erb|epp|mustache|hbs|template|in|example|sample|dist|default|orig))+$/;

/** Prose, data, translations, lock files, lists of classes and media. Settings quoted in them configure nothing. */
const NOT_SETTINGS =
  /\.(md|mdx|markdown|rst|txt|adoc|asciidoc|org|tex|pod|man|\d|html?|css|s[ac]ss|less|csv|tsv|log|out|patch|diff|po|pot|xlf|resx|xsd|wsdl|svg|png|jpe?g|gif|ico|webp|pdf|woff2?|ttf|map|snap|golden|lock|sum|sarif|pem|crt|cer|der|key|pub|csr|p12|jks|jar|zip|gz|class|so|bin|dat|rsp|proto|sql|gradle|tfvars|tfstate|feature)$|\.(rst|md)\.inc$|\.(lock|assets|deps)\.json$|^(readme|changelog|changes|news|history|licen[cs]e|copying|notice|authors|install|todo|faq|package-lock|npm-shrinkwrap|pnpm-lock|verification-metadata|reachability-metadata|(reflect|jni)-config|\.terraform\.lock)\b/;
const TRANSLATIONS =
  /(^|\/)(locales?|locali[sz]ations?|i18n|l10n|langs?|translations)\/|(^|\/)(messages|bundle|strings|labels)(_\w+)?\.properties$|\/(values[\w+-]*|moko-resources\/[\w-]+)\/strings\w*\.xml$/i;
/** Traffic that tests replay. */
const RECORDINGS = /(^|\/)((vcr_)?cassettes|recordings|__recordings__|__snapshots__|__files)\/|\.har(\.json)?$/i;

const BY_NAME: [RegExp, ConfigFormat][] = [
  [/\.(ya?ml|sls)$/, "yaml"],
  [/\.json[c5]?$/, "json"],
  [/\.(tf|hcl|tofu|nomad)$/, "terraform"],
  [/\.(xml|plist|mobileconfig)$|^mobileconfig$|^(web|app)\.config$/, "xml"],
  [/\.(sh|bash|zsh|ksh|bats)$/, "shell"],
  [/^(docker|container)file\b|\.(docker|container)file$/, "dockerfile"],
  [/^(gnu)?makefile\b|^\.?justfile$|\.(ma?ke?|just)$/, "make"],
  [/\.(bat|cmd)$/, "batch"],
  [/\.psm?1$/, "powershell"],
  [/^jenkinsfile\b|\.jenkinsfile$/, "jenkins"],
  [/^caddyfile\b|\.caddy(file)?$/, "caddy"],
  [/sshd?_config$/, "ssh"],
  [/\.ovpn$/, "openvpn"],
  [/\.(properties|toml|security|service|bicep|env|defs)$|^\.env\b/, "properties"],
];

/** Directives that only one product has. The first match wins. */
const BY_CONTENT: [RegExp, ConfigFormat][] = [
  [/^#!.*\b(?:ba|da|z|k|a)?sh\b/, "shell"],
  [
    /^[ \t]*(?:ssl-default-(?:bind|server)-\w+|tune\.ssl\.\S+|(?:bind|server|default-server)[ \t][^;\n]*[ \t]ssl\b[^;\n]*$)/m,
    "haproxy",
  ],
  [
    /(?:^|[;{])[ \t]*(?:(?:proxy_|grpc_|uwsgi_)?ssl_(?:protocols|ciphers|ecdh_curve|conf_command|certificate\w*)\s+[^\s=][^;=]{0,4000}(?:=\d)?;|listen\s[^;\n]*\bssl\b[^;\n]*;|secure_link_md5\s)/m,
    "nginx",
  ],
  [
    /^[ \t]*(?:SSL|NSS)(?:Proxy)?(?:Engine|Protocol|CipherSuite|OpenSSLConfCmd|Certificate\w*File)[ \t]+[^\s=]/im,
    "apache",
  ],
  [
    /^[ \t]*(?:(?:KexAlgorithms|HostKeyAlgorithms|PubkeyAccepted\w+|MACs)[ \t=]+[-+^"\w\uE000]|HostKey[ \t]+\/|Ciphers[ \t=]+["+^]?(?:aes\d+-[cg]|chacha20-poly1305@|3des-cbc|arcfour|blowfish-cbc))/im,
    "ssh",
  ],
  [/^\[Interface\][^]{0,2000}?^PrivateKey[ \t]*=/m, "wireguard"],
  [/^(?:Key-Type:[ \t]|TLS(?:CA)?Certificate\w*File[ \t]|set_var[ \t]+EASYRSA_)/m, "properties"],
  [/^conn[ \t]+\S/m, "ipsec"],
  [/^(?:local|host(?:ssl)?)(?:[ \t]+\S+){2,4}[ \t]+(?:md5|scram-sha-256)\b/m, "properties"],
  [/^[ \t]*(?:esp_|ah_)?proposals[ \t]*=/m, "swanctl"],
  [
    /^[ \t]*(?:default_(?:bits|md)|openssl_conf|(?:TLS\.)?M(?:in|ax)Protocol|CipherString|system_default)[ \t]*=/m,
    "openssl",
  ],
  [/^(?:dev[ \t]+t[ua][np]|data-ciphers[ \t]|remote-cert-tls[ \t]|tls-(?:auth|crypt|version-min)[ \t])/m, "openvpn"],
];

const SETTINGS_NAME =
  /\.(conf|cfg|cnf|cf|ini|config|options|opts|vars|inc|params|conf\.ext)$|^(config|tarsnaprc|\.?(curl|wget|ldap|msmtp)rc)$/;
const BY_FOLDER: [RegExp, ConfigFormat][] = [
  [/(^|\/)(sshd?_config\.d\/|\.?ssh\/config$)/, "ssh"],
  [/(^|\/)(openssl|ssl)[^/]*\.c(o?nf)$/, "openssl"],
  [/(^|\/)ipsec(\.d\/.*)?\.conf$/, "ipsec"],
];

function plainName(path: string): string {
  return path
    .slice(path.lastIndexOf("/") + 1)
    .toLowerCase()
    .replace(TEMPLATE_SUFFIX, "");
}

/** Laravel's and Rails' `config` folders, and files such as `config.inc.php`. */
function settingsInCode(path: string): ConfigFormat | undefined {
  const name = path.replace(TEMPLATE_SUFFIX, "");
  if (/(^|\/)(config\/[^/]+|config(\.\w+)?)\.php$/i.test(name)) return "php-settings";
  if (name.endsWith(".cfg.lua")) return "properties";
  // A class has a capital letter.
  if (/(^|\/)([a-z]+_)?settings([_.][a-z]+)?\.php$/.test(name)) return "php-settings";
  return /(^|\/)config\/((initializers|environments)\/)?[^/]+\.rb$/.test(name) ? "ruby-settings" : undefined;
}

/** False for a file that cannot hold settings, judged by its name alone. */
export function mayHoldSettings(path: string): boolean {
  const isCode = (name: string): boolean =>
    Boolean(languageOf(name) ?? unsupportedLanguageOf(name) ?? mayEmbedSource(name)) && !/\.psm?1$/i.test(name);
  if (settingsInCode(path)) return true;
  if (isCode(path)) return false;
  const name = plainName(path);
  // `sites-available/shop.org` and `app.example.pl` are named for their host.
  if (/(^|\/)sites-(available|enabled)\//.test(path)) return true;
  return (
    !isCode(name) &&
    !TRANSLATIONS.test(path) &&
    !RECORDINGS.test(path) &&
    (!NOT_SETTINGS.test(name) || /^install\.(sh|ps1|bat|ya?ml)$/.test(name))
  );
}

export function formatByContent(text: string): ConfigFormat | undefined {
  return BY_CONTENT.find(([pattern]) => pattern.test(text))?.[1];
}

/** By name where the name is decisive, and otherwise by content. */
export function recogniseFormat(path: string, text: string): ConfigFormat | undefined {
  const name = plainName(path);
  const named = settingsInCode(path) ?? BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
  if (named) return named;
  if (text.startsWith("<?php")) return undefined;
  if (/^\s*<\?xml/.test(text)) return "xml";
  if (/^(?:apiVersion|AWSTemplateFormatVersion):/m.test(text)) return "yaml";
  if (/^\s*\{\s*"AWSTemplateFormatVersion"/.test(text)) return "json";
  const place = path.toLowerCase().replace(TEMPLATE_SUFFIX, "");
  if (/(^|\/)(group|host)_vars\//.test(path)) return "yaml";
  const known = formatByContent(text) ?? BY_FOLDER.find(([pattern]) => pattern.test(place))?.[1];
  return known ?? (SETTINGS_NAME.test(name) ? "properties" : undefined);
}
