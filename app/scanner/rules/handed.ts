// In a typed language, a library without rules may be handed an algorithm's name as text.
import { arg, type Rule } from "./schema";
import { withHanded } from "./unlisted";

const HASH = /^(md[45]|sha-?(1|224|256|384|512)|sha3-\d{3})$/i;
/** Names that mean nothing else. A bare `RSA` or `AES` is as often a label. */
const CONSTRUCTION =
  /^((aes|des|desede|rsa|blowfish|sm4)[-/][\w/-]{3,50}|hmac-?(md5|sha[\d-]+)|(md5|sha\d+)with\w+|pbkdf2with\w+|ml-(kem|dsa)-\d+|[HREP]S(256|384|512))$/i;
const SUITES = /^(TLS_(\w+_WITH|AES|CHACHA20)_|(ECDHE|DHE)-[A-Z]+-)/;
const VERSION = /^(TLSv1(\.[0-3])?|SSLv3)$/;

export const namesAlgorithm = (text: string): boolean =>
  [HASH, CONSTRUCTION, SUITES, VERSION].some((pattern) => pattern.test(text));

const ABOUT_ALGORITHMS =
  /hash|digest|checksum|cipher|crypt|\b(h?mac|sign(er|ing|ature)?|alg(o|orithms?)?|kem|encapsulation)\b/;
/** These look a name up, print it, declare a flag, or turn an algorithm off. */
const NOT_A_USE =
  /\b(is|has|contains|equals?|find|lookup|supports?|supported|available|parse|value-of|map|put|get-(by|value)|header|column|field|property|flag|arg|exclude|excluded|disable|disabled|remove|deny|assert|mock|log|logger|error|exception)\b|hash-?(map|set|table)/;

/** `words` are those of the callee, its owner and the option. `from` is where `text` is written. */
export function rulesByHandedName(words: string, text: string, from: string): Rule[] {
  if (NOT_A_USE.test(words)) return [];
  const rule: Rule = { onlyIfKnown: true, note: "Recognised by the call's name and its argument alone" };
  const asList = (decoder: "cipher-string" | "tls-version", topic: RegExp): Rule[] =>
    topic.test(words) ? [{ ...rule, algorithm: arg(from, { decoder, split: "," }) }] : [];
  if (SUITES.test(text)) return asList("cipher-string", /cipher|suite/);
  if (VERSION.test(text)) return /\bmax/.test(words) ? [] : asList("tls-version", /protocol|version/);
  return ABOUT_ALGORITHMS.test(words) ? withHanded(rule, words, from) : [];
}
