// The formats whose parsers are ours, and so cost nothing to load.
import type { Excerpt } from "./excerpt";
import type { ConfigFormat } from "./recognise";
import { caddyRule, haproxyRule, opensslRule, type ProductRule, webServerRule, wireguardRule } from "./rules/servers";
import { parseApache } from "./syntax/apache";
import { parseBraced } from "./syntax/braced";
import { parsePhpSettings, parseRubySettings } from "./syntax/code-settings";
import type { Directive } from "./syntax/directive";
import { parseKeyValues } from "./syntax/key-values";
import { parseNginx } from "./syntax/nginx";
import { parseHaproxy, parseIpsec, parseSsh } from "./syntax/sections";
import { parseXml } from "./syntax/xml";
import type { Defaults, Settings } from "./values";
import { withDefines, withKeyReferences } from "./variables/settings";

export interface Dialect {
  /** What the format says about every setting in it, for the rules that go by a setting's name. */
  product: string;
  rule?: ProductRule;
  /** Whether values may hold flags, `KEY=value` items, or a name and a value. */
  nests?: boolean;
}

interface LineFormat extends Dialect {
  parse(text: string, path: string): Directive;
  variables?(excerpt: Excerpt, root: Directive, defaults: Defaults): Settings;
}

const KEY_VALUES = { parse: parseKeyValues, variables: withKeyReferences };

export const LINE_FORMATS: Partial<Record<ConfigFormat, LineFormat>> = {
  nginx: { product: "nginx", parse: parseNginx, variables: withDefines, rule: webServerRule },
  apache: { product: "apache", parse: parseApache, variables: withDefines, rule: webServerRule },
  haproxy: { product: "haproxy", parse: parseHaproxy, variables: withDefines, rule: haproxyRule },
  caddy: { product: "caddy", parse: parseBraced, rule: caddyRule },
  ssh: { product: "ssh", parse: parseSsh },
  ipsec: { product: "strongswan", parse: parseIpsec },
  swanctl: { product: "strongswan", ...KEY_VALUES },
  openssl: { product: "openssltls", ...KEY_VALUES, rule: opensslRule },
  openvpn: { product: "openvpn", ...KEY_VALUES },
  wireguard: { product: "", parse: parseKeyValues, rule: wireguardRule },
  "php-settings": { product: "", parse: parsePhpSettings },
  "ruby-settings": { product: "", parse: parseRubySettings },
  properties: { product: "", ...KEY_VALUES, nests: true },
  xml: { product: "", parse: parseXml, variables: withKeyReferences, nests: true },
};
