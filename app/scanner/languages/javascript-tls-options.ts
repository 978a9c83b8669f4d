// Most clients hand an options object on to `node:tls`, so its keys identify it whichever library receives it.
import type { FactsBuilder } from "../engine/facts/builder";
import { constant } from "../engine/facts/expressions";
import type { Argument, Expression } from "../engine/facts/model";
import type { Syntax } from "../engine/syntax";

const TELLING = /^(rejectUnauthorized|secureProtocol|ecdhCurve|checkServerIdentity)$/;
/** These tell only in an object that goes by a name such as `ssl`. */
const COMMON = /^(minVersion|maxVersion|ciphers|pfx|cert|ca)$/;
const OTHER = /^(key|passphrase|servername|require|requestCert|secureOptions|honorCipherOrder|dhparam|crl|sigalgs)$/;
const HOLDER = /(ssl|tls|https)(_?(opt|conf)[a-z]{0,5})?["']?\s?[:=]\s?$/i;
const HOLDER_LENGTH = 24;
/** Schemas have the same keys, and describe them. */
const DESCRIBES = /^(z|Joi|joi|yup|Yup|Type|t|v|schema|PropTypes|Boolean$|String$)\b/;

function isDescription(node: Syntax, key: string, value: Expression): boolean {
  if (value.kind === "record" || (key === "rejectUnauthorized" && value.kind === "constant")) {
    return value.kind === "record" || (value.kind === "constant" && typeof value.value === "string");
  }
  return node.children.some((entry) => DESCRIBES.test(entry.field("value")?.text.slice(0, 12) ?? ""));
}

/** For an object of TLS options alone, an entry `$options` that is a call of its telling key. A rule that reads it takes it over. */
export function tlsOptionsEntry(node: Syntax, entries: Argument[], facts: FactsBuilder): Argument[] {
  const isOption = ({ name = "" }: Argument): boolean => TELLING.test(name) || COMMON.test(name) || OTHER.test(name);
  if (entries.length === 0 || !entries.every(isOption)) return [];
  const isHeld = HOLDER.test(facts.file.text.slice(Math.max(0, node.start - HOLDER_LENGTH), node.start));
  const telling = entries.find(({ name = "" }) => TELLING.test(name) || (isHeld && COMMON.test(name)));
  if (!telling?.name || isDescription(node, telling.name, telling.value)) return [];
  const args = [{ value: facts.record([...entries]) }, { name: "$literal", value: constant(true) }];
  const callee = facts.qualified({ start: node.start, end: node.start }, [telling.name]);
  return [{ name: "$options", value: facts.call(node, callee, args) }];
}
